/* What a page can edit, as JSON with the keys that a scenario has for it. */
#include "assets/record.h"
#include "studio/requests/requests.h"
#include "town/contents.h"
#include "town/uses.h"

#include <burgh/town.h>

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

enum { ID_SIZE = 24, EVERY_DAY = BURGH_ON_WORKDAYS | BURGH_ON_WEEKENDS };

json_t *burgh_json_wind(const burgh_world *world) {
    burgh_wind_settings settings = {.struct_size = sizeof settings};
    if (!burgh_wind_settings_get(world, &settings)) {
        return json_null();
    }
    burgh_wind_summary record = {.struct_size = sizeof record};
    bool is_recorded = burgh_wind_summarise(world, &record, NULL) == BURGH_OK && record.records > 0;
    double speed = settings.speed;
    double from = settings.from;
    if (is_recorded) {
        double seconds = (double)burgh_world_tick(world) * burgh_world_tick_seconds(world);
        burgh_vector2 wind = burgh_wind_velocity(world, seconds);
        speed = hypotf(wind.x, wind.y);
        from = atan2f(-wind.x, -wind.y) * 180 / M_PI;
    }
    return json_pack("{so so sb}", "speed", burgh_json_number(speed), "from",
                     burgh_json_number(from < 0 ? from + 360 : from), "recorded", is_recorded);
}

json_t *burgh_json_weather(const burgh_world *world) {
    burgh_weather_settings settings = {.struct_size = sizeof settings};
    return burgh_world_has_plume(world) && burgh_weather_settings_get(world, &settings)
               ? burgh_record_write(world, burgh_weather_settings_layout(), &settings)
               : json_null();
}

json_t *burgh_json_weather_now(const burgh_world *world) {
    burgh_weather_summary hour = {.struct_size = sizeof hour};
    double seconds = (double)burgh_world_tick(world) * burgh_world_tick_seconds(world);
    if (!burgh_world_has_plume(world) ||
        burgh_weather_summarise(world, seconds, &hour, NULL) != BURGH_OK) {
        return json_null();
    }
    return json_pack("{so sb so so sb}", "temperature", burgh_json_number(hour.temperature),
                     "isTemperatureAssumed", (hour.flags & BURGH_WEATHER_ASSUMED_TEMPERATURE) != 0,
                     "mixingHeight", burgh_json_number(hour.mixing_height), "obukhovLength",
                     burgh_json_number(hour.obukhov_length), "isCalm",
                     (hour.flags & BURGH_WEATHER_CALM) != 0);
}

static json_t *source_of(const burgh_air_source_def *def) {
    return json_pack("{so so so so so so so so sb}", "name", burgh_json_label(def->name), "x",
                     burgh_json_number(def->points[0].x), "y", burgh_json_number(def->points[0].y),
                     "grams_per_second", burgh_json_number(def->grams_per_second), "height",
                     burgh_json_number(def->height), "diameter", burgh_json_number(def->diameter),
                     "exit_temperature", burgh_json_number(def->exit_temperature), "exit_velocity",
                     burgh_json_number(def->exit_velocity), "assumed", def->assumed);
}

json_t *burgh_json_sources(const burgh_world *world) {
    json_t *sources = json_object();
    burgh_air_source_def def = {.struct_size = sizeof def};
    for (uint32_t index = 0; burgh_air_source_at(world, index, &def); index++) {
        if (def.shape == BURGH_SOURCE_POINT) {
            char id[ID_SIZE];
            snprintf(id, sizeof id, "%" PRIu64, def.id);
            sources = burgh_json_with(sources, id, source_of(&def));
        }
    }
    return sources;
}

/* The choices whose bits are set. */
static json_t *names_of(uint32_t bits, const char *choices) {
    json_t *names = json_array();
    char name[BURGH_NAME_SIZE];
    for (uint32_t bit = 0; burgh_field_choice(&(burgh_field){.choices = choices}, bit, name);
         bit++) {
        names = (bits >> bit & 1) != 0 ? burgh_json_append(names, json_string(name)) : names;
    }
    return names;
}

static json_t *activity_of(const burgh_activity *activity) {
    char place[BURGH_NAME_SIZE] = "";
    burgh_field_choice(&(burgh_field){.choices = BURGH_ACTIVITY_CHOICES}, activity->place, place);
    return json_pack("{ss so so so so so}", "place", place, "start",
                     burgh_json_float(activity->start), "hours", burgh_json_float(activity->hours),
                     "spread", burgh_json_float(activity->spread), "chance",
                     burgh_json_float(activity->chance > 0 ? activity->chance : 1), "days",
                     names_of(activity->days != 0 ? activity->days : EVERY_DAY,
                              "monday|tuesday|wednesday|thursday|friday|saturday|sunday"));
}

json_t *burgh_json_routines(const burgh_world *world) {
    json_t *routines = json_object();
    burgh_routine_def def = {.struct_size = sizeof def};
    for (uint32_t index = 0; burgh_routine_at(world, index, &def); index++) {
        json_t *activities = json_array();
        for (uint32_t slot = 0; slot < def.activity_count; slot++) {
            activities = burgh_json_append(activities, activity_of(&def.activities[slot]));
        }
        json_t *routine = json_pack("{so so so}", "name", burgh_json_label(def.name), "occupations",
                                    names_of(def.occupations, "none|worker|pupil|retired"),
                                    "activities", activities);
        if (def.share > 0) {
            routine = burgh_json_with(routine, "share", burgh_json_float(def.share));
        }
        routines = burgh_json_with(routines, def.name, routine);
    }
    return routines;
}

static json_t *line_of(const burgh_town_street_def *street) {
    json_t *line = json_array();
    for (uint32_t index = 0; index < street->point_count; index++) {
        line = burgh_json_append(
            line, burgh_json_triple(street->points[index].x, street->points[index].y, 0));
    }
    return line;
}

json_t *burgh_json_closed_streets(const burgh_world *world) {
    json_t *ways = json_object();
    burgh_town_street_def street = {.struct_size = sizeof street};
    for (uint32_t index = 0; burgh_town_street_at(world, index, &street); index++) {
        if (street.closed == 0) {
            continue;
        }
        char id[ID_SIZE];
        snprintf(id, sizeof id, "%" PRIu64, street.way);
        if (json_object_get(ways, id) == NULL) {
            ways = burgh_json_with(ways, id,
                                   json_pack("{so si s[]}", "name", burgh_json_label(street.name),
                                             "modes", street.closed, "lines"));
        }
        json_t *lines = json_object_get(json_object_get(ways, id), "lines");
        if (json_array_append_new(lines, line_of(&street)) != 0) {
            json_decref(ways);
            return NULL;
        }
    }
    return ways;
}
