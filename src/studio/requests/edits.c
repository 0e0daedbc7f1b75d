/* Changes to the world. Each is an ordinary call between ticks, which goes into the input log. */
#include "base/error.h"
#include "field/source_ids.h"
#include "studio/requests/requests.h"
#include "town/reach.h"

#include <burgh/field.h>
#include <burgh/town.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

burgh_status burgh_answer_steering(burgh_studio *studio, burgh_request *request,
                                   burgh_error *error) {
    const json_t *asset = json_object_get(request->question, "asset");
    const char *name = json_string_value(json_object_get(asset, "name"));
    uint32_t id = burgh_steering_id(name != NULL ? name : "");
    BURGH_TRY(burgh_own_values_note(&studio->own_values, studio->world, id, error));
    char *text = json_dumps(asset, 0);
    if (text == NULL) {
        return BURGH_FAIL(error, BURGH_ERROR_INVALID_ARGUMENT, "\"asset\" must be an object.");
    }
    burgh_status status = burgh_steering_from_json(
        studio->world, &(burgh_json){.name = "asset", .text = text}, error);
    free(text);
    BURGH_TRY(status);
    return burgh_own_values_restore(&studio->own_values, studio->world, id, error);
}

burgh_status burgh_answer_routine(burgh_studio *studio, burgh_request *request,
                                  burgh_error *error) {
    json_t *file = json_pack("{s[O]}", "routines", json_object_get(request->question, "routine"));
    char *text = json_dumps(file, 0);
    json_decref(file);
    if (text == NULL) {
        return BURGH_FAIL(error, BURGH_ERROR_INVALID_ARGUMENT, "\"routine\" must be an object.");
    }
    burgh_status status =
        burgh_assets_load(studio->world, &(burgh_json){.name = "routine", .text = text}, error);
    free(text);
    return status;
}

static burgh_status read_source(const burgh_request *request, burgh_air_source_def *def,
                                burgh_point2 *place, burgh_error *error) {
    const double reach = BURGH_TOWN_MAX_METRES;
    def->points = place;
    def->assumed &= json_object_get(request->question, "grams_per_second") == NULL;
    BURGH_TRY(burgh_question_number(request, "x", -reach, reach, &place->x, error));
    BURGH_TRY(burgh_question_number(request, "y", -reach, reach, &place->y, error));
    BURGH_TRY(burgh_question_number(request, "height", 0, 1e4, &def->height, error));
    BURGH_TRY(burgh_question_number(request, "diameter", 0, 200, &def->diameter, error));
    BURGH_TRY(
        burgh_question_number(request, "exit_temperature", 0, 3000, &def->exit_temperature, error));
    BURGH_TRY(burgh_question_number(request, "exit_velocity", 0, 500, &def->exit_velocity, error));
    return burgh_question_number(request, "grams_per_second", 0, 1e9, &def->grams_per_second,
                                 error);
}

static bool is_name_taken(const burgh_world *world, const char *name) {
    burgh_air_source_def def = {.struct_size = sizeof def};
    for (uint32_t index = 0; burgh_air_source_at(world, index, &def); index++) {
        if (def.name != NULL && strcmp(def.name, name) == 0) {
            return true;
        }
    }
    return false;
}

/* A scenario takes no name twice, and one that was downloaded holds such names already. */
static void name_chimney(const burgh_world *world, char name[BURGH_NAME_SIZE]) {
    uint32_t number = 0;
    do {
        snprintf(name, BURGH_NAME_SIZE, "chimney %u", ++number);
    } while (is_name_taken(world, name));
}

static burgh_status add_source(burgh_world *world, burgh_request *request, burgh_error *error) {
    burgh_air_source_def def = {.struct_size = sizeof def};
    uint64_t id = BURGH_STUDIO_IDS + 1;
    while (burgh_air_source_find(world, id, &def)) {
        id++;
    }
    uint32_t layer;
    BURGH_TRY(burgh_question_layer(request, &layer, error));
    char name[BURGH_NAME_SIZE];
    name_chimney(world, name);
    burgh_point2 place = {0, 0};
    def = (burgh_air_source_def){
        .struct_size = sizeof def, .id = id, .name = name, .point_count = 1, .layer = layer};
    BURGH_TRY(read_source(request, &def, &place, error));
    burgh_answer_set(request, "id", burgh_json_unsigned(id));
    return burgh_air_source_add(world, &def, error);
}

burgh_status burgh_answer_source(burgh_studio *studio, burgh_request *request, burgh_error *error) {
    const char *id = burgh_question_text(request, "id");
    if (id[0] == '\0') {
        return add_source(studio->world, request, error);
    }
    burgh_air_source_def def = {.struct_size = sizeof def};
    if (!burgh_air_source_find(studio->world, strtoull(id, NULL, 10), &def) ||
        def.shape != BURGH_SOURCE_POINT) {
        return BURGH_FAIL(error, BURGH_ERROR_NOT_FOUND, "that source is no longer there.");
    }
    if (json_is_true(json_object_get(request->question, "remove"))) {
        return burgh_air_source_remove(studio->world, def.id, error);
    }
    burgh_point2 place = def.points[0];
    BURGH_TRY(read_source(request, &def, &place, error));
    return burgh_air_source_change(studio->world, &def, error);
}

burgh_status burgh_answer_wind(burgh_studio *studio, burgh_request *request, burgh_error *error) {
    burgh_wind_settings settings = {.struct_size = sizeof settings};
    if (!burgh_wind_settings_get(studio->world, &settings)) {
        return BURGH_FAIL(error, BURGH_ERROR_NOT_FOUND, "this world has no wind.");
    }
    /* What is not asked for stays as it blows now, also when that came from a record. */
    json_t *now = burgh_json_wind(studio->world);
    if (now == NULL) {
        return BURGH_FAIL_MEMORY(error);
    }
    settings.speed = json_number_value(json_object_get(now, "speed"));
    settings.from = json_number_value(json_object_get(now, "from"));
    json_decref(now);
    BURGH_TRY(burgh_question_number(request, "speed", 0, 150, &settings.speed, error));
    BURGH_TRY(burgh_question_number(request, "from", -360, 360, &settings.from, error));
    BURGH_TRY(burgh_wind_configure(studio->world, &settings, error));
    return burgh_wind_set_record(studio->world, NULL, 0, error);
}

burgh_status burgh_answer_weather(burgh_studio *studio, burgh_request *request,
                                  burgh_error *error) {
    burgh_weather_settings settings = {.struct_size = sizeof settings};
    if (!burgh_weather_settings_get(studio->world, &settings)) {
        return BURGH_FAIL(error, BURGH_ERROR_NOT_FOUND, "this world has no weather.");
    }
    const burgh_layout *layout = burgh_weather_settings_layout();
    for (uint32_t index = 0; index < layout->field_count; index++) {
        const burgh_field *field = &layout->fields[index];
        void *item = (char *)&settings + field->offset;
        double number = burgh_field_get_number(field, item);
        BURGH_TRY(burgh_question_number(request, field->name, field->minimum, field->maximum,
                                        &number, error));
        BURGH_TRY(burgh_field_set_number(field, item, number, error));
    }
    return burgh_weather_configure(studio->world, &settings, error);
}

/* The way that "way" gives, or else that of the street within "reach" of "x" and "y". */
static burgh_status find_way(const burgh_world *world, const burgh_request *request, uint64_t *way,
                             burgh_error *error) {
    const char *given = burgh_question_text(request, "way");
    if (given[0] != '\0') {
        *way = strtoull(given, NULL, 10);
        return BURGH_OK;
    }
    const double far = BURGH_TOWN_MAX_METRES;
    burgh_point2 place = {0, 0};
    double reach = 0;
    BURGH_TRY(burgh_question_number(request, "x", -far, far, &place.x, error));
    BURGH_TRY(burgh_question_number(request, "y", -far, far, &place.y, error));
    BURGH_TRY(burgh_question_number(request, "reach", 0, far, &reach, error));
    uint64_t id;
    burgh_town_street_def street = {.struct_size = sizeof street};
    if (!burgh_town_street_pick(world, place, reach, &id) ||
        !burgh_town_street_find(world, id, &street)) {
        return BURGH_FAIL(error, BURGH_ERROR_NOT_FOUND, "There is no street there.");
    }
    *way = street.way;
    return BURGH_OK;
}

burgh_status burgh_answer_street(burgh_studio *studio, burgh_request *request, burgh_error *error) {
    uint64_t way;
    double modes = 0;
    BURGH_TRY(burgh_question_number(request, "closed", 0, BURGH_MODE_ALL, &modes, error));
    BURGH_TRY(find_way(studio->world, request, &way, error));
    burgh_town_street_def street = {.struct_size = sizeof street};
    for (uint32_t index = 0; burgh_town_street_at(studio->world, index, &street); index++) {
        if (street.way == way) {
            BURGH_TRY(
                burgh_town_street_set_closed(studio->world, street.id, (uint32_t)modes, error));
        }
    }
    return burgh_town_commit(studio->world, error);
}

/* With no radius, there is no focus. */
burgh_status burgh_answer_focus(burgh_studio *studio, burgh_request *request, burgh_error *error) {
    const double far = BURGH_TOWN_MAX_METRES;
    burgh_focus_circle circle = {{0, 0}, 0};
    BURGH_TRY(burgh_question_number(request, "x", -far, far, &circle.centre.x, error));
    BURGH_TRY(burgh_question_number(request, "y", -far, far, &circle.centre.y, error));
    BURGH_TRY(burgh_question_number(request, "radius", 0, far, &circle.radius, error));
    return burgh_town_set_focus(studio->world, &circle, circle.radius > 0, error);
}

burgh_status burgh_answer_trip(burgh_studio *studio, burgh_request *request, burgh_error *error) {
    burgh_entity traveller;
    burgh_entity building;
    BURGH_TRY(burgh_question_entity(studio->world, request, "traveller", &traveller, error));
    BURGH_TRY(burgh_question_entity(studio->world, request, "building", &building, error));
    if (burgh_trip_is_cut_off(studio->world, traveller, building)) {
        return BURGH_FAIL(error, BURGH_ERROR_NOT_FOUND, "There is no way there.");
    }
    return burgh_trip_request(studio->world, traveller, building, error);
}
