/* The world in words and figures: what changes only with edits, and what the charts plot. */
#include "base/error.h"
#include "report/warnings.h"
#include "studio/requests/requests.h"
#include "town/contents.h"

#include <burgh/field.h>
#include <burgh/town.h>

#include <inttypes.h>
#include <math.h>

enum { MAX_CIRCLES = 64 };

/* The groups that have a source whose rate is a guess, for each layer. */
static json_t *assumed_groups(const burgh_world *world) {
    json_t *layers = json_array();
    for (uint32_t layer = 0; layer < burgh_air_layer_count(world); layer++) {
        json_t *groups = json_object();
        burgh_air_source_def def = {.struct_size = sizeof def};
        for (uint32_t index = 0; burgh_air_source_at(world, index, &def); index++) {
            if (def.assumed && def.layer == layer && def.grams_per_second > 0) {
                groups = burgh_json_with(groups, def.group, json_true());
            }
        }
        layers = burgh_json_append(layers, groups);
    }
    return layers;
}

/* The circles in which a routed town steers, or null if its movement is not routed. */
static json_t *focus_of(const burgh_world *world) {
    burgh_daily_life_settings life = {.struct_size = sizeof life};
    if (!burgh_daily_life_settings_get(world, &life) || life.movement != BURGH_MOVEMENT_ROUTED) {
        return json_null();
    }
    burgh_focus_circle circles[MAX_CIRCLES];
    uint32_t count = burgh_town_focus(world, circles, MAX_CIRCLES);
    json_t *list = json_array();
    for (uint32_t index = 0; index < count && index < MAX_CIRCLES; index++) {
        const burgh_focus_circle *circle = &circles[index];
        list = burgh_json_append(
            list, burgh_json_triple(circle->centre.x, circle->centre.y, circle->radius));
    }
    return list;
}

burgh_status burgh_answer_state(burgh_studio *studio, burgh_request *request, burgh_error *error) {
    (void)error;
    const burgh_world *world = studio->world;
    burgh_town_origin_def origin = {.struct_size = sizeof origin};
    burgh_town_get_origin(world, &origin);
    bool has_town = burgh_world_has_town(world);
    double elapsed = (double)burgh_world_tick(world) * burgh_world_tick_seconds(world);
    json_t *layers = json_array();
    for (uint32_t index = 0; index < burgh_air_layer_count(world); index++) {
        layers = burgh_json_append(layers, burgh_json_label(burgh_air_layer_name(world, index)));
    }
    json_t *snapshots = json_array();
    for (uint32_t index = 0; index < studio->rewind_point_count; index++) {
        const burgh_rewind_point *point = &studio->rewind_points[index];
        snapshots = burgh_json_append(
            snapshots, json_pack("{sI sI}", "tick", (json_int_t)point->tick, "editsSince",
                                 (json_int_t)studio->change_count - point->change_count));
    }
    burgh_answer_set(request, "title", burgh_json_label(studio->title));
    burgh_answer_set(request, "credit", burgh_json_label(origin.credit));
    burgh_answer_set(request, "hasTown", json_boolean(has_town));
    burgh_answer_set(request, "hasClock", json_boolean(studio->has_clock));
    burgh_answer_set(request, "hasScenario", json_boolean(studio->scenario != NULL));
    burgh_answer_set(request, "tickSeconds", json_real(burgh_world_tick_seconds(world)));
    burgh_answer_set(
        request, "startSeconds",
        burgh_json_number(has_town ? round(burgh_town_hour(world) * 3600 - elapsed) : 0));
    burgh_answer_set(request, "layers", layers);
    burgh_answer_set(request, "assumed", assumed_groups(world));
    burgh_answer_set(request, "snapshots", snapshots);
    burgh_answer_set(request, "sources", burgh_json_sources(world));
    burgh_answer_set(request, "mostSnapshots", json_integer(BURGH_MAX_STUDIO_SNAPSHOTS));
    burgh_answer_set(request, "weather", burgh_json_weather(world));
    burgh_answer_set(request, "focus", focus_of(world));
    burgh_answer_set(request, "routines", burgh_json_routines(world));
    burgh_answer_set(request, "closed", burgh_json_closed_streets(world));
    return BURGH_OK;
}

static json_t *reading_of(float value) {
    return isnan(value) ? json_null() : burgh_json_number(value);
}

static json_t *sample_of(const burgh_sample *sample, uint32_t layer) {
    return json_pack("{sI sI sI sI sI sI so so}", "tick", (json_int_t)sample->tick, "buildings",
                     (json_int_t)sample->buildings, "residents", (json_int_t)sample->residents,
                     "pets", (json_int_t)sample->pets, "tripsUnderWay",
                     (json_int_t)sample->trips_under_way, "tripsFinished",
                     (json_int_t)sample->trips_finished, "meanExposure",
                     reading_of(sample->mean_exposure[layer]), "highExposure",
                     reading_of(sample->high_exposure[layer]));
}

/* The history, and then the present. Empty where there is no town. */
static json_t *samples_of(burgh_studio *studio, uint32_t layer) {
    json_t *samples = json_array();
    burgh_sample now;
    if (!burgh_sample_take(&studio->history, studio->world, &now)) {
        return samples;
    }
    const burgh_history *history = &studio->history;
    for (uint32_t index = 0; index < history->count && history->samples[index].tick < now.tick;
         index++) {
        samples = burgh_json_append(samples, sample_of(&history->samples[index], layer));
    }
    return burgh_json_append(samples, sample_of(&now, layer));
}

/* A scenario warns of its own sources as it is read, so these are the ones placed or moved since.
 */
static json_t *add_strays(const burgh_studio *studio, json_t *warnings) {
    double half = burgh_air_size(studio->world) / 2;
    json_t *sources = burgh_json_sources(studio->world);
    const char *id;
    json_t *source;
    json_object_foreach(sources, id, source) {
        const json_t *first = json_object_get(json_object_get(studio->baseline, "sources"), id);
        json_t *x = json_object_get(source, "x"), *y = json_object_get(source, "y");
        bool has_moved = !json_equal(x, json_object_get(first, "x")) ||
                         !json_equal(y, json_object_get(first, "y"));
        if (has_moved && fmax(fabs(json_number_value(x)), fabs(json_number_value(y))) > half) {
            warnings = burgh_json_append(
                warnings, json_sprintf("The source at (%.0f, %.0f) is off the map, which reaches "
                                       "%.0f m from its centre.",
                                       json_number_value(x), json_number_value(y), half));
        }
    }
    json_decref(sources);
    return warnings;
}

static json_t *warnings_of(const burgh_studio *studio) {
    json_t *warnings = add_strays(studio, json_array());
    const char *logged;
    for (uint32_t index = 0; studio->message_at != NULL &&
                             (logged = studio->message_at(studio->context, index)) != NULL;
         index++) {
        warnings = burgh_json_append(warnings, burgh_json_label(logged));
    }
    json_t *found = burgh_world_warnings(studio->world);
    bool is_whole = json_array_extend(warnings, found) == 0;
    json_decref(found);
    return is_whole ? warnings : burgh_json_append(warnings, NULL);
}

burgh_status burgh_answer_measures(burgh_studio *studio, burgh_request *request,
                                   burgh_error *error) {
    const burgh_world *world = studio->world;
    uint32_t layer;
    BURGH_TRY(burgh_question_layer(request, &layer, error));
    json_t *systems = json_object();
    burgh_timing timing;
    for (uint32_t index = 0; burgh_timing_at(world, index, &timing); index++) {
        systems = burgh_json_with(systems, timing.name, json_real((double)timing.nanoseconds));
    }
    burgh_answer_set(request, "tick", burgh_json_unsigned(burgh_world_tick(world)));
    burgh_answer_set(request, "agents", json_integer(burgh_query_count(world, studio->agents)));
    burgh_answer_set(request, "samples", samples_of(studio, layer));
    burgh_answer_set(request, "systems", systems);
    burgh_answer_set(request, "warnings", warnings_of(studio));
    return BURGH_OK;
}

burgh_status burgh_answer_hash(burgh_studio *studio, burgh_request *request, burgh_error *error) {
    (void)error;
    burgh_answer_set(request, "tick", burgh_json_unsigned(burgh_world_tick(studio->world)));
    burgh_answer_set(request, "hash", json_sprintf("%016" PRIx64, burgh_world_hash(studio->world)));
    return BURGH_OK;
}
