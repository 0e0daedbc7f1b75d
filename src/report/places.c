/* The air at a town's homes and schools, and at monitors. */
#include "report/places.h"

#include "base/bits.h"
#include "base/vector.h"
#include "report/basis.h"
#include "report/tables/inhabitants.h"
#include "town/uses.h"

#include <inttypes.h>
#include <math.h>

enum { HOURS_PER_YEAR = 8760, NEAR_A_STREET_METRES = 150 };

const burgh_pollutant *burgh_layer_pollutant(const burgh_world *world, uint32_t layer) {
    burgh_air_settings settings = {.struct_size = sizeof settings};
    return burgh_air_settings_get(world, layer, &settings) ? burgh_pollutant_of(&settings) : NULL;
}

bool burgh_building_air(const burgh_world *world, burgh_entity building, uint32_t layer,
                        burgh_air_place_summary *air) {
    air->struct_size = sizeof *air;
    if (burgh_building_air_summarise(world, building, layer, air, NULL) == BURGH_OK) {
        return true;
    }
    burgh_exposure exposure = burgh_exposure_or_none(world, building, layer);
    *air =
        (burgh_air_place_summary){.hours = (uint32_t)ceil(exposure.hours), .mean = exposure.mean};
    return false;
}

double burgh_place_share(const burgh_air_place_summary *air, uint32_t groups) {
    double sum = 0;
    for (uint32_t group = 0; group < BURGH_MAX_SOURCE_GROUPS; group++) {
        sum += groups >> group & 1 ? air->groups[group] : 0;
    }
    return sum;
}

/* Shares are floats, so a millionth that is left over is their rounding. */
double burgh_place_background(const burgh_air_place_summary *air) {
    double rest = air->mean - burgh_place_share(air, UINT32_MAX);
    return rest > air->mean * 1e-5 ? rest : 0;
}

double burgh_place_against(const burgh_air_place_summary *air, const burgh_limit *limit) {
    if (limit->averaging == BURGH_YEARLY) {
        return air->mean;
    }
    double years = fmax(1, round((double)air->hours / HOURS_PER_YEAR));
    double passed = limit->allowed * years;
    bool is_hourly = limit->averaging == BURGH_HOURLY;
    if (air->days == 0 ||
        passed >= BURGH_MIN(BURGH_AIR_HIGHEST_KEPT, is_hourly ? air->hours : air->days)) {
        return NAN;
    }
    return (is_hourly ? air->highest_hours : air->highest_days)[(uint32_t)passed];
}

static void rank(burgh_ranking *ranking, burgh_entity building, double value) {
    if (!(value > 0)) {
        return;
    }
    uint32_t place = ranking->count;
    for (; place > 0 && ranking->places[place - 1].value < value; place--) {
        ranking->places[place] = ranking->places[place - 1];
    }
    ranking->places[place] = (burgh_ranked_place){building, value};
    ranking->count += ranking->count < BURGH_WORST_KEPT;
}

/* The means are sums until the end. */
static void add_place(burgh_place_survey *survey, const burgh_pollutant *pollutant,
                      burgh_entity building, const burgh_air_place_summary *air) {
    if (air->hours == 0) {
        return;
    }
    double added = burgh_place_share(air, survey->added_groups);
    survey->count++;
    survey->mean += air->mean;
    survey->highest = fmax(survey->highest, air->mean);
    survey->added_mean += added;
    survey->added_highest = fmax(survey->added_highest, added);
    survey->background += burgh_place_background(air);
    for (uint32_t group = 0; group < BURGH_MAX_SOURCE_GROUPS; group++) {
        survey->groups[group] += air->groups[group];
    }
    rank(&survey->worst, building, air->mean);
    rank(&survey->most_added, building, added);
    for (uint32_t index = 0; pollutant != NULL && pollutant->limits[index].standard != NULL;
         index++) {
        double value = burgh_place_against(air, &pollutant->limits[index]);
        survey->limits[index].over += value > pollutant->limits[index].level;
        survey->limits[index].highest = fmax(survey->limits[index].highest, value);
    }
}

static bool is_of_kind(const burgh_building_def *building, burgh_place_kind kind) {
    return kind == BURGH_HOMES ? building->use == BURGH_USE_HOME || building->use == BURGH_USE_MIXED
                               : kind == BURGH_SCHOOLS && building->use == BURGH_USE_SCHOOL;
}

burgh_place_survey burgh_places_survey(const burgh_world *world, uint32_t layer,
                                       burgh_place_kind kind) {
    const burgh_pollutant *pollutant = burgh_layer_pollutant(world, layer);
    burgh_place_survey survey = {.added_groups = burgh_added_groups(world, layer)};
    for (uint32_t index = 0; index < BURGH_MAX_LIMITS; index++) {
        survey.limits[index].highest = NAN;
    }
    burgh_air_place_summary air = {.struct_size = sizeof air};
    burgh_building_def building = {.struct_size = sizeof building};
    burgh_entity entity = {0};
    for (uint32_t index = 0;
         kind != BURGH_MONITORS && burgh_building_at(world, index, &building, &entity); index++) {
        if (is_of_kind(&building, kind)) {
            survey.has_detail = burgh_building_air(world, entity, layer, &air);
            survey.has_shares = survey.has_detail && survey.added_groups != BURGH_MIXED_GROUPS;
            add_place(&survey, pollutant, entity, &air);
        }
    }
    burgh_air_monitor_def monitor = {.struct_size = sizeof monitor};
    for (uint32_t index = 0; kind == BURGH_MONITORS && burgh_air_monitor_at(world, index, &monitor);
         index++) {
        if (monitor.layer == layer &&
            burgh_air_monitor_summarise(world, index, &air, NULL) == BURGH_OK) {
            add_place(&survey, pollutant, entity, &air);
        }
    }
    double count = BURGH_MAX(survey.count, 1);
    survey.mean /= count;
    survey.added_mean /= count;
    survey.background /= count;
    for (uint32_t group = 0; group < BURGH_MAX_SOURCE_GROUPS; group++) {
        survey.groups[group] /= count;
    }
    return survey;
}

burgh_point2 burgh_building_place(const burgh_world *world, burgh_entity building) {
    const burgh_transform *transform = burgh_entity_get(world, building, BURGH_TRANSFORM);
    return transform != NULL ? (burgh_point2){transform->position.x, transform->position.y}
                             : (burgh_point2){0, 0};
}

/* NULL if no street near it has a name. */
static const char *nearest_street_name(const burgh_world *world, burgh_point2 place) {
    const char *name = NULL;
    double least = NEAR_A_STREET_METRES;
    burgh_town_street_def street = {.struct_size = sizeof street};
    for (uint32_t index = 0; burgh_town_street_at(world, index, &street); index++) {
        for (uint32_t point = 1; street.name[0] != '\0' && point < street.point_count; point++) {
            double metres =
                burgh_segment_distance(street.points[point - 1], street.points[point], place);
            name = metres < least ? street.name : name;
            least = fmin(least, metres);
        }
    }
    return name;
}

burgh_phrase burgh_building_words(const burgh_world *world, burgh_entity building) {
    burgh_building_def def = {.struct_size = sizeof def, .name = ""};
    (void)burgh_building_describe(world, building, &def);
    if (def.name[0] != '\0') {
        return burgh_say("%s", def.name);
    }
    burgh_point2 place = burgh_building_place(world, building);
    const char *street = nearest_street_name(world, place);
    const char *use = burgh_use_names_of(def.use).one;
    return street != NULL
               ? burgh_say("%s by %.180s (map id %" PRId64 ")", use, street, (int64_t)def.id)
               : burgh_say("%s %" PRId64, use, (int64_t)def.id);
}
