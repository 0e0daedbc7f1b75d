/* Traffic counts: what they emit, and laying them on the roads of a town's map. */
#include "formats/features/roads.h"

#include "assets/suggest.h"
#include "base/error.h"
#include "base/polygon.h"
#include "formats/file/number.h"
#include "formats/table/words.h"

#include <burgh/town.h>

#include <stdio.h>
#include <string.h>

/* Metres. */
#define TWO_LANES 7
#define EXHAUST_HEIGHT 1.3 /* Once the vehicles' wakes have stirred it. */
#define WAKE_DEPTH 1.2
#define WIDEST_MEDIAN 60 /* Between the carriageways of one road. */

burgh_emission_factors burgh_factors_for(const burgh_world *world, uint32_t layer, double car,
                                         double lorry) {
    burgh_words words = burgh_words_of(burgh_air_layer_name(world, layer));
    burgh_emission_factors factors = burgh_words_have(&words, "pm|particles|particulates|soot|dust")
                                         ? BURGH_PARTICLE_FACTORS
                                         : BURGH_NOX_FACTORS;
    factors.car = car > 0 ? car : factors.car;
    factors.lorry = lorry > 0 ? lorry : factors.lorry;
    return factors;
}

void burgh_shape_as_road(const burgh_world *world, burgh_air_source_def *line) {
    burgh_air_settings settings = {.struct_size = sizeof settings};
    (void)burgh_air_settings_get(world, line->layer, &settings);
    line->hourly = line->hourly != NULL ? line->hourly : burgh_traffic_by_hour();
    if (settings.model == BURGH_AIR_PLUME) {
        line->width = line->width > 0 ? line->width : TWO_LANES;
        line->height = line->height > 0 ? line->height : EXHAUST_HEIGHT;
        line->initial_depth = line->initial_depth > 0 ? line->initial_depth : WAKE_DEPTH;
    }
}

bool burgh_roads_are_assumed(const burgh_world *world) {
    burgh_air_source_def source = {.struct_size = sizeof source};
    for (uint32_t index = 0; burgh_air_source_at(world, index, &source); index++) {
        if (source.assumed && source.shape == BURGH_SOURCE_LINE) {
            return true;
        }
    }
    return false;
}

static bool enter(json_t *index, const char *key, uint64_t id) {
    if (json_object_get(index, key) == NULL) {
        json_object_set_new_nocheck(index, key, json_array());
    }
    return json_array_append_new(json_object_get(index, key), json_integer((json_int_t)id)) == 0;
}

json_t *burgh_road_index(const burgh_world *world) {
    json_t *index = json_pack("{s{}s{}}", "ways", "names");
    bool has_room = index != NULL;
    burgh_town_street_def street = {.struct_size = sizeof street};
    for (uint32_t at = 0; has_room && burgh_town_street_at(world, at, &street); at++) {
        char way[24];
        snprintf(way, sizeof way, "%lld", (long long)street.way);
        has_room = enter(json_object_get(index, "ways"), way, street.id) &&
                   (street.name == NULL || street.name[0] == '\0' ||
                    enter(json_object_get(index, "names"), street.name, street.id));
    }
    if (!has_room) {
        json_decref(index);
    }
    return has_room ? index : NULL;
}

burgh_status burgh_road_find(json_t *index, const char *name_or_id, burgh_road *road,
                             burgh_error *error) {
    const char *id = name_or_id + (strncmp(name_or_id, "way/", 4) == 0 ? 4 : 0), *name;
    json_t *names = json_object_get(index, "names"), *streets;
    /* A column of ids that has a gap comes out of pandas as "11.0". */
    char digits[BURGH_NUMBER_SIZE];
    double number = 0;
    if (strchr(id, '.') != NULL && burgh_number_parse(id, &number)) {
        id = burgh_number_format(digits, number);
    }
    *road = (burgh_road){json_object_get(json_object_get(index, "ways"), id), false};
    if (road->streets == NULL) {
        *road = (burgh_road){json_object_get(names, name_or_id), true};
    }
    if (road->streets != NULL) {
        return BURGH_OK;
    }
    burgh_suggestion suggestion = {.typed = name_or_id};
    json_object_foreach(names, name, streets) {
        if (burgh_names_match(name, strlen(name), name_or_id)) {
            road->streets = streets;
            return BURGH_OK;
        }
        if (error != NULL) {
            burgh_suggestion_offer(&suggestion, name);
        }
    }
    if (suggestion.nearest[0] != '\0' && !burgh_is_digit(id[0])) {
        burgh_suggestion_write(&suggestion, "road", error);
        return BURGH_ERROR_NOT_FOUND;
    }
    return BURGH_FAIL(error, BURGH_ERROR_NOT_FOUND,
                      "the map has no road with the name or id \"%.60s\".", name_or_id);
}

static bool street_of(const burgh_world *world, burgh_road road, size_t index,
                      burgh_town_street_def *street) {
    *street = (burgh_town_street_def){.struct_size = sizeof *street};
    return burgh_town_street_find(
        world, (uint64_t)json_integer_value(json_array_get(road.streets, index)), street);
}

static bool is_driven(const burgh_town_street_def *street, int direction) {
    return street->street_class != BURGH_STREET_PATH &&
           (street->barred[direction] & BURGH_MODE_MOTOR) == 0;
}

/* 1 or -1 for a one-way street, by whether it runs as its points do. Otherwise 0. */
static float sense_of(const burgh_town_street_def *street) {
    return (float)(is_driven(street, BURGH_DIRECTION_FORWARD) -
                   is_driven(street, BURGH_DIRECTION_BACKWARD));
}

/* Whether the road has a one-way piece that runs against this one beside its middle. */
static bool is_carriageway(const burgh_world *world, burgh_road road,
                           const burgh_town_street_def *street) {
    const burgh_point2 *ends = &street->points[(street->point_count - 1) / 2];
    burgh_point2 middle = burgh_point2_between(ends[0], ends[1], 0.5);
    burgh_vector2 along = burgh_direction(ends[0], ends[1]);
    burgh_point2 left = burgh_point_beside(middle, along, 0, -WIDEST_MEDIAN);
    burgh_point2 right = burgh_point_beside(middle, along, 0, WIDEST_MEDIAN);
    burgh_town_street_def other;
    for (size_t index = 0; sense_of(street) != 0 && index < json_array_size(road.streets);
         index++) {
        for (uint32_t point = 1,
                      count = street_of(world, road, index, &other) ? other.point_count : 0;
             point < count; point++) {
            burgh_point2 from = other.points[point - 1], to = other.points[point];
            double share = 0;
            if (burgh_segments_cross(left, right, from, to, &share) &&
                burgh_vector2_dot(along, burgh_direction(from, to)) * sense_of(street) *
                        sense_of(&other) <
                    0) {
                return true;
            }
        }
    }
    return false;
}

burgh_status burgh_road_set_traffic(burgh_world *world, burgh_road road, burgh_road_traffic traffic,
                                    burgh_error *error) {
    uint32_t changed = 0;
    for (size_t index = 0; index < json_array_size(road.streets); index++) {
        burgh_town_street_def street;
        /* A pavement often bears the name of its road. */
        if (!street_of(world, road, index, &street) ||
            !(is_driven(&street, BURGH_DIRECTION_FORWARD) ||
              is_driven(&street, BURGH_DIRECTION_BACKWARD))) {
            continue;
        }
        double share = road.is_by_name && is_carriageway(world, road, &street) ? 0.5 : 1;
        street.traffic_known = true;
        street.vehicles_per_day = (float)(traffic.vehicles_per_day * share);
        street.lorry_share = (float)traffic.lorry_share;
        street.grams_per_km_second = (float)(traffic.grams_per_km_second * share);
        BURGH_TRY(burgh_town_street_change(world, &street, error));
        changed++;
    }
    return changed > 0 ? BURGH_OK
                       : BURGH_FAIL(error, BURGH_ERROR_BAD_DATA,
                                    "the map lets no motor vehicle use this road. To have it emit "
                                    "all the same, list it as a source with a line.");
}

burgh_status burgh_road_remove(burgh_world *world, burgh_road road, burgh_error *error) {
    for (size_t index = 0; index < json_array_size(road.streets); index++) {
        burgh_town_street_def street;
        if (street_of(world, road, index, &street)) {
            BURGH_TRY(burgh_town_street_remove(world, street.id, error));
        }
    }
    return BURGH_OK;
}
