/* The key "weather", and the place and the date that a run takes from its map and its record. */
#include "scenario/stage.h"

#include "base/error.h"
#include "formats/weather/wind_file.h"
#include "town/contents.h"

#include <burgh/field.h>

#include <math.h>

#define UNKNOWN (-999.0)
#define COMMON_YEAR 2001

typedef struct weather_keys {
    bool urban;
} weather_keys;

static const burgh_field weather_fields[] = {
    {BURGH_FIELD(weather_keys, urban, BURGH_TYPE_BOOL),
     .description = "A city's warm nights and rough ground. Unless it is set, true in a town."},
};
static const burgh_layout weather_layout = {BURGH_LAYOUT(weather_keys, weather_fields)};
const burgh_form burgh_weather_form = {.layout = &weather_layout,
                                       .borrowed = {burgh_weather_settings_layout}};

static burgh_weather_settings weather_of(const burgh_world *world) {
    burgh_weather_settings settings = {.struct_size = sizeof settings};
    (void)burgh_weather_settings_get(world, &settings);
    return settings;
}

burgh_status burgh_scenario_time_zone(const burgh_scenario *scenario, const burgh_world *world,
                                      double *zone, burgh_error *error) {
    json_t *set = json_object_get(json_object_get(scenario->document.root, "weather"), "time_zone");
    const burgh_map *map;
    burgh_geographic origin;
    *zone = 0;
    if (set != NULL && json_number_value(set) >= -12) {
        *zone = json_number_value(set);
    } else if (world != NULL) {
        *zone = burgh_projection_find(world, &origin) ? burgh_time_zone_at(origin) : 0;
    } else {
        BURGH_TRY(burgh_scenario_map(scenario, NULL, &map, error));
        *zone = map != NULL ? burgh_time_zone_at(burgh_map_describe(map)->origin) : 0;
    }
    return BURGH_OK;
}

bool burgh_stage_first_day(const burgh_stage *stage, int32_t *day) {
    burgh_weather_settings weather = weather_of(stage->world);
    burgh_wind_settings wind = {.struct_size = sizeof wind};
    if (weather.month == 0 || !burgh_wind_settings_get(stage->world, &wind)) {
        return false;
    }
    burgh_date date = {weather.year > 0 ? (int)weather.year : COMMON_YEAR, (int)weather.month,
                       weather.day > 0 ? (int)weather.day : 1};
    *day = burgh_date_days(date) + (int32_t)floor(wind.start_seconds / BURGH_SECONDS_PER_DAY);
    return true;
}

static bool has_background_file(const json_t *air) {
    bool found = json_object_get(air, "background_file") != NULL;
    const json_t *layers = json_object_get(air, "layers");
    for (size_t index = 0; !found && index < json_array_size(layers); index++) {
        found = json_object_get(json_array_get(layers, index), "background_file") != NULL;
    }
    return found;
}

/* A world that has no use for them is given no place or date, and so hashes as it always has. */
static bool needs_place_and_date(const burgh_stage *stage, const burgh_node *node) {
    bool needs = node->value != NULL || burgh_world_has_plume(stage->world) ||
                 weather_of(stage->world).month != 0 ||
                 has_background_file(json_object_get(node->parent->value, "air"));
    burgh_air_source_def source = {.struct_size = sizeof source};
    for (uint32_t index = 0; !needs && burgh_air_source_at(stage->world, index, &source); index++) {
        needs = source.weekdays != NULL || source.monthly != NULL;
    }
    return needs;
}

/* The record's clock is taken to be the town's, so the zone of one from far away does not count. */
static void move_to_map(const burgh_world *world, burgh_weather_settings *settings) {
    burgh_geographic origin;
    if (burgh_projection_find(world, &origin)) {
        double zone = burgh_time_zone_at(origin);
        bool is_near = fabs(settings->time_zone - zone) <= 2;
        settings->latitude = origin.latitude;
        settings->longitude = origin.longitude;
        settings->time_zone = is_near ? settings->time_zone : zone;
    }
}

burgh_status burgh_stage_weather(burgh_stage *stage, const burgh_node *node, burgh_error *error) {
    if (!needs_place_and_date(stage, node)) {
        return BURGH_OK;
    }
    const burgh_wind_file *file;
    burgh_weather_settings settings = weather_of(stage->world);
    BURGH_TRY(burgh_scenario_wind_for(stage->scenario, stage->world, NULL, &file, error));
    if (file != NULL) {
        burgh_wind_file_place(file, &settings);
    }
    if (file != NULL || settings.latitude == UNKNOWN) {
        move_to_map(stage->world, &settings);
    }
    /* A record that was left in UTC on purpose keeps the sun on that clock. */
    if (file != NULL && file->is_in_utc && fabs(file->station.zone) <= 12) {
        settings.time_zone = file->station.zone;
    }
    bool is_dated = file != NULL && file->has_dates;
    BURGH_TRY(burgh_stage_read_but(stage, node, burgh_weather_settings_layout(),
                                   is_dated ? "urban|year|month|day" : "urban", &settings, error));
    if (is_dated && (burgh_node_has(node, "year") || burgh_node_has(node, "month") ||
                     burgh_node_has(node, "day"))) {
        burgh_stage_warn(stage, node,
                         "the date has no effect, as the record has its own. Set wind.start.");
    }
    burgh_node urban = burgh_node_member(node, "urban");
    if (urban.value != NULL) {
        settings.urban = json_is_true(urban.value);
    }
    if (urban.value != NULL && !burgh_world_has_plume(stage->world)) {
        burgh_stage_warn(stage, &urban, "this has no effect unless air.model is \"plume\".");
    }
    return burgh_node_blame(node, burgh_weather_configure(stage->world, &settings, error), error);
}
