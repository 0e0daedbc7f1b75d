/* What a run's figures rest on: its sources, its dates, and what was assumed. */
#include "report/basis.h"

#include "assets/print.h"
#include "field/source_ids.h"
#include "formats/file/paths.h"
#include "formats/weather/wind_file.h"
#include "report/wind_so_far.h"
#include "scenario/scenario.h"
#include "town/contents.h"

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

enum { MOST_NAMED_SOURCES = 12, ID_RANGE_BITS = 56 };

static bool is_in_range(uint64_t id, uint64_t first) {
    return id >> ID_RANGE_BITS == first >> ID_RANGE_BITS;
}

bool burgh_source_is_added(const burgh_air_source_def *source) {
    return !source->assumed &&
           (source->shape == BURGH_SOURCE_POINT || source->id >> 60 != BURGH_TOWN_IDS >> 60);
}

uint32_t burgh_added_groups(const burgh_world *world, uint32_t layer) {
    uint32_t groups[2] = {0, 0};
    burgh_air_source_def source = {.struct_size = sizeof source};
    for (uint32_t index = 0; burgh_air_source_at(world, index, &source); index++) {
        uint32_t group = 0;
        while (group + 1 < BURGH_MAX_SOURCE_GROUPS &&
               strcmp(burgh_air_group_name(world, group), source.group) != 0) {
            group++;
        }
        bool is_added = burgh_source_is_added(&source);
        groups[is_added] |=
            (uint32_t)(source.layer == layer && (is_added || source.grams_per_second > 0)) << group;
    }
    return groups[false] & groups[true] ? BURGH_MIXED_GROUPS : groups[true];
}

static double emission_scale(const burgh_world *world) {
    const burgh_pollution_parameters *parameters =
        burgh_singleton_get(world, burgh_component_find(world, "PollutionParameters"));
    return parameters != NULL ? parameters->emission_scale : 0;
}

static json_t *start_item(const burgh_world *world, const burgh_air_source_def *source) {
    return json_pack("{so so si sf sb sb}", "layer",
                     burgh_json_string(burgh_air_layer_name(world, source->layer)), "group",
                     burgh_json_string(source->group), "count", 0, "grams_per_second", 0.0, "added",
                     burgh_source_is_added(source), "assumed", source->assumed);
}

static void count_in(json_t *item, double grams_per_second) {
    json_t *count = json_object_get(item, "count"),
           *rate = json_object_get(item, "grams_per_second");
    json_integer_set(count, json_integer_value(count) + 1);
    json_real_set(rate, json_real_value(rate) + grams_per_second);
}

static json_t *describe_source(const burgh_world *world, const burgh_air_source_def *source) {
    static const char *const shapes[] = {
        [BURGH_SOURCE_POINT] = "point", [BURGH_SOURCE_LINE] = "line", [BURGH_SOURCE_AREA] = "area"};
    json_t *item = json_pack(
        "{so ss so so so}", "name", burgh_json_string(source->name != NULL ? source->name : ""),
        "shape", shapes[source->shape], "x", burgh_json_number(source->points[0].x), "y",
        burgh_json_number(source->points[0].y), "height", burgh_json_number(source->height));
    if (json_object_update_new(item, start_item(world, source)) != 0) {
        json_decref(item);
        return NULL;
    }
    return item;
}

/* The item of `groups` that counts the source, which is made if need be. */
static json_t *item_of_group(const burgh_world *world, json_t *groups,
                             const burgh_air_source_def *source) {
    char key[128];
    snprintf(key, sizeof key, "%u %d %d %s", source->layer, burgh_source_is_added(source),
             source->assumed, source->group);
    if (json_object_get(groups, key) == NULL) {
        json_object_set_new_nocheck(groups, key, start_item(world, source));
    }
    return json_object_get(groups, key);
}

json_t *burgh_list_sources(const burgh_world *world) {
    burgh_air_source_def source = {.struct_size = sizeof source};
    uint32_t added = 0;
    for (uint32_t index = 0; burgh_air_source_at(world, index, &source); index++) {
        added += burgh_source_is_added(&source);
    }
    json_t *list = json_array(), *groups = json_object(), *item;
    double scale = emission_scale(world);
    for (uint32_t index = 0; list != NULL && burgh_air_source_at(world, index, &source); index++) {
        /* An inventory must not crowd out the plant that the scenario is about. */
        if (burgh_source_is_added(&source) && json_array_size(list) < MOST_NAMED_SOURCES &&
            (added <= MOST_NAMED_SOURCES || !is_in_range(source.id, BURGH_SOURCE_FILE_IDS))) {
            item = describe_source(world, &source);
            count_in(item, source.grams_per_second * scale);
            list = burgh_json_append(list, item);
        } else if (source.grams_per_second > 0) {
            item = item_of_group(world, groups, &source);
            count_in(item, source.grams_per_second * scale);
            list = item != NULL ? list : burgh_json_append(list, NULL);
        }
    }
    const char *key;
    json_object_foreach(groups, key, item) {
        list = burgh_json_append(list, json_incref(item));
    }
    json_decref(groups);
    return list;
}

static json_t *assumed_emissions(const burgh_world *world) {
    json_t *names = json_array();
    const char *group;
    for (uint32_t number = 0; (group = burgh_air_group_name(world, number)) != NULL; number++) {
        burgh_air_source_def source = {.struct_size = sizeof source};
        bool is_assumed = false;
        for (uint32_t index = 0; !is_assumed && burgh_air_source_at(world, index, &source);
             index++) {
            is_assumed =
                source.assumed && source.grams_per_second > 0 && strcmp(source.group, group) == 0;
        }
        names = is_assumed ? burgh_json_append(names, burgh_json_string(group)) : names;
    }
    return names;
}

/* A saved world cannot say if its wind was chosen, unless that differs from the default. */
static bool has_default_wind(const burgh_world *world, const burgh_run_def *run) {
    burgh_wind_settings usual, set = {.struct_size = sizeof set};
    burgh_wind_summary record = {.struct_size = sizeof record};
    burgh_wind_settings_init(&usual, sizeof usual);
    const json_t *given =
        run->scenario != NULL ? json_object_get(run->scenario->document.root, "wind") : NULL;
    return burgh_wind_settings_get(world, &set) &&
           burgh_wind_summarise(world, &record, NULL) == BURGH_OK && record.records == 0 &&
           set.speed == usual.speed && set.from == usual.from &&
           json_object_get(given, "speed") == NULL && json_object_get(given, "from") == NULL;
}

static uint32_t weather_flags(const burgh_world *world) {
    burgh_weather_summary hour = {.struct_size = sizeof hour};
    return burgh_world_has_plume(world) &&
                   burgh_weather_summarise(world, 0, &hour, NULL) == BURGH_OK
               ? hour.flags
               : 0;
}

json_t *burgh_list_assumptions(const burgh_world *world, const burgh_run_def *run) {
    static const struct {
        uint32_t flag;
        const char *word;
    } parts[] = {{BURGH_WEATHER_ASSUMED_TEMPERATURE, "temperature"},
                 {BURGH_WEATHER_ASSUMED_CLOUD, "cloud"},
                 {BURGH_WEATHER_ASSUMED_ROUGHNESS, "roughness"},
                 {BURGH_WEATHER_ASSUMED_PLACE, "latitude"},
                 {BURGH_WEATHER_ASSUMED_DATE, "date"},
                 {BURGH_WEATHER_ASSUMED_POPULATION, "population"}};
    json_t *weather = has_default_wind(world, run) ? json_pack("[s]", "wind") : json_array();
    uint32_t flags = weather_flags(world);
    for (uint32_t index = 0; index < BURGH_COUNT(parts); index++) {
        if (flags & parts[index].flag) {
            weather = burgh_json_append(weather, json_string(parts[index].word));
        }
    }
    return json_pack("{so so}", "emissions", assumed_emissions(world), "weather", weather);
}

/* The day at the time 0 of the record. A typical year's is put in 2001, which is no leap year. */
typedef struct first_day {
    struct tm date;
    bool is_known, has_year;
} first_day;

static first_day first_day_of(const burgh_world *world, const burgh_wind_file *file) {
    burgh_weather_settings weather = {.struct_size = sizeof weather};
    first_day day = {0};
    if (file != NULL) {
        char first[32];
        burgh_wind_file_date(file, 0, first);
        day.has_year = strptime(first, "%Y-%m-%d", &day.date) != NULL;
        day.date.tm_year = day.has_year ? day.date.tm_year : 101;
        day.is_known = day.has_year || strptime(first, "%m-%d", &day.date) != NULL;
    }
    if (!day.is_known && burgh_weather_settings_get(world, &weather) && weather.month > 0) {
        day = (first_day){{.tm_year = weather.year > 0 ? (int)weather.year - 1900 : 101,
                           .tm_mon = (int)weather.month - 1,
                           .tm_mday = weather.day > 0 ? (int)weather.day : 1},
                          true,
                          weather.year > 0};
    }
    return day;
}

static json_t *date_at(first_day day, double seconds) {
    time_t time = timegm(&day.date) + (time_t)floor(seconds);
    char text[32] = "";
    if (gmtime_r(&time, &day.date) != NULL) {
        strftime(text, sizeof text, day.has_year ? "%Y-%m-%d" : "%m-%d", &day.date);
    }
    return json_string(text);
}

json_t *burgh_describe_period(const burgh_world *world, const burgh_run_def *run) {
    const burgh_wind_file *file = NULL;
    if (run->scenario != NULL) {
        (void)burgh_scenario_wind(run->scenario, NULL, &file, NULL);
    }
    double seconds = burgh_seconds_run(world), start_hour = burgh_air_start_hour(world);
    json_t *period = json_pack("{so so}", "hours", burgh_json_number(seconds / 3600), "start_hour",
                               burgh_json_number(start_hour));
    burgh_wind_settings wind = {.struct_size = sizeof wind};
    first_day day = first_day_of(world, file);
    /* Weather that was changed on the way has no one run of dates. */
    if (day.is_known && burgh_wind_settings_get(world, &wind) &&
        burgh_wind_last_change(world) == 0) {
        double start = wind.start_seconds + start_hour * 3600;
        period = burgh_json_with(period, "first_day", date_at(day, start));
        period = burgh_json_with(period, "last_day", date_at(day, start + fmax(seconds - 1, 0)));
    }
    if (burgh_wind_last_change(world) > 0) {
        period = burgh_json_with(period, "wind_changed",
                                 burgh_json_number(burgh_wind_last_change(world) / 3600));
    }
    if (file != NULL) {
        const json_t *path =
            json_object_get(json_object_get(run->scenario->document.root, "wind"), "record");
        period = burgh_json_with(period, "record",
                                 burgh_json_string(burgh_name_in_path(json_string_value(path))));
    }
    return period;
}
