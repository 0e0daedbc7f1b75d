/* The table of measures, and reading a world by it. To add a measure, add a row. */
#include "report/measures.h"

#include "assets/print.h"
#include "base/error.h"
#include "report/air_grid.h"
#include "report/basis.h"
#include "report/page/html.h"
#include "scenario/stage.h"
#include "town/contents.h"

#include <assert.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>

#define AIR_PREFIX "air."
#define LAYERS_PREFIX "air.layers."
#define MONITORS_PREFIX "monitors."

enum {
    OF_A_LAYER = BURGH_OF_PLUME | BURGH_OF_MEAN_MAP | BURGH_OF_POLLUTANT | BURGH_OF_HOMES |
                 BURGH_OF_ADDED | BURGH_OF_SCHOOLS | BURGH_OF_HOUR_LIMIT | BURGH_OF_DAY_LIMIT
};

typedef enum member_type { COUNT_32, COUNT_64, FLOAT, DOUBLE, TEXT, TEXT_POINTER } member_type;

typedef struct measure {
    const char *key, *title;
    uint32_t subject;
    /* It is either a member of the readings, or what a function gives. */
    member_type type;
    size_t offset;
    json_t *(*get)(const burgh_readings *at);
    burgh_measure_role role;
    uint32_t tile;    /* Its place among the report's tiles, from 1. */
    const char *unit; /* NULL for a count or a text. */
    double divisor;   /* The member's units in one of the measure's. 0 means 1. */
    double steps;     /* It is rounded to this many in a unit, unless 0. */
    /* For a measure that every layer of air has: its title in a further layer, named at the "*". */
    const char *layer_title;
} measure;

static json_t *rounded(double number, double steps) {
    return burgh_json_number(steps > 0 ? floor(number * steps + 0.5) / steps : number);
}

static json_t *side(const burgh_readings *at, double in_town) {
    return at->subjects & BURGH_OF_TOWN_MAP ? rounded(in_town, 10)
                                            : burgh_json_number(burgh_air_size(at->world));
}

static json_t *further_layers(const burgh_readings *at);
static json_t *list_monitors(const burgh_readings *at);

static json_t *worst_of(const burgh_readings *at, const burgh_place_survey *places) {
    return burgh_json_string(
        places->worst.count > 0
            ? burgh_building_words(at->world, places->worst.places[0].building).text
            : "");
}

static json_t *lines_of(const char *text) {
    json_t *lines = json_array();
    while (*text != '\0') {
        size_t length = strcspn(text, "\n");
        lines = burgh_json_append(lines, burgh_json_text(text, length));
        text += length + (text[length] != '\0');
    }
    return lines;
}

/* clang-format off */
#define GETTER(name, value) static json_t *name(const burgh_readings *at) { (void)at; return value; }
GETTER(version, json_string(burgh_version()))
GETTER(seed, burgh_json_unsigned(burgh_world_seed(at->world)))
GETTER(ticks, json_integer((json_int_t)burgh_world_tick(at->world)))
GETTER(tick_seconds, burgh_json_number(burgh_world_tick_seconds(at->world)))
GETTER(threads, json_integer(burgh_world_thread_count(at->world)))
GETTER(simd, json_string(burgh_simd_name(burgh_world_simd(at->world))))
GETTER(state_hash, json_sprintf("%016" PRIx64, burgh_world_hash(at->world)))
GETTER(width, side(at, at->town.maximum.x - at->town.minimum.x))
GETTER(height, side(at, at->town.maximum.y - at->town.minimum.y))
GETTER(cell_size, rounded(burgh_air_size(at->world) / at->layer.cells, 1e3))
GETTER(projection, json_string("transverse Mercator on WGS 84"))
GETTER(choices, lines_of(at->wind_file.choices))
GETTER(model, json_string(at->layer.model == BURGH_AIR_PLUME ? "plume" : "cells"))
GETTER(pollutant, json_string(burgh_pollutant_of(&at->layer)->name))
GETTER(worst_home, worst_of(at, &at->homes))
GETTER(worst_school, worst_of(at, &at->schools))
GETTER(sources, burgh_list_sources(at->world))
GETTER(assumed, burgh_list_assumptions(at->world, &at->run))
GETTER(period, burgh_describe_period(at->world, &at->run))
GETTER(settings, burgh_scenario_export(at->run.scenario))

#define AT(member) .offset = offsetof(burgh_readings, member), .type = _Generic( \
    ((burgh_readings *)NULL)->member, uint32_t: COUNT_32, uint64_t: COUNT_64, float: FLOAT, \
    double: DOUBLE, char *: TEXT, const char *: TEXT_POINTER)
#define SETTING .role = BURGH_MEASURE_SETTING
#define RAW .role = BURGH_MEASURE_RAW
#define IN_AIR .unit = BURGH_AIR_UNIT
#define REMARK .role = BURGH_MEASURE_REMARK

static const measure measures[] = {
    {"version", "Version of Burgh", BURGH_OF_WORLD, .get = version, REMARK},
    {"seed", "Seed", BURGH_OF_WORLD, .get = seed, REMARK},
    {"ticks", "Ticks", BURGH_OF_WORLD, .get = ticks, SETTING},
    {"first_tick", "First tick", BURGH_OF_RUNNING, AT(run.first_tick), REMARK},
    {"tick_seconds", "Length of a tick", BURGH_OF_WORLD, .get = tick_seconds, SETTING, .unit = "s"},
    {"threads", "Threads", BURGH_OF_RUNNING, .get = threads, REMARK},
    {"simd", "Vector instructions", BURGH_OF_RUNNING, .get = simd, REMARK},
    {"state_hash", "Hash of the state", BURGH_OF_WORLD, .get = state_hash, REMARK},
    {"wall_seconds", "Time taken", BURGH_OF_RUNNING, AT(run.wall_seconds), REMARK, .unit = "s", .steps = 1e6},

    {"map.buildings", "Buildings", BURGH_OF_MAP, AT(town.buildings), SETTING, .tile = 3},
    {"map.street_km", "Streets", BURGH_OF_MAP, AT(town.street_metres), SETTING, .tile = 4,
     .unit = "km", .divisor = 1000, .steps = 1e3},
    {"map.width_m", "Width", BURGH_OF_MAP, .get = width, SETTING, .unit = "m"},
    {"map.height_m", "Height", BURGH_OF_MAP, .get = height, SETTING, .unit = "m"},
    {"map.streets", "Streets", BURGH_OF_TOWN_MAP, AT(town.streets), SETTING},
    {"map.parks", "Parks", BURGH_OF_TOWN_MAP, AT(town.parks), SETTING},
    {"map.chimneys", "Chimneys", BURGH_OF_TOWN_MAP, AT(town.chimneys), SETTING},
    {"map_file.homes", "Buildings with homes", BURGH_OF_MAP_FILE, AT(map_file.homes), SETTING},
    {"map_file.incomplete_buildings", "Buildings left out", BURGH_OF_MAP_FILE,
     AT(map_file.incomplete_buildings), SETTING},

    /* A weather record holds floats, so seven digits are all that it can vouch for. */
    {"wind.records", "Rows of wind", BURGH_OF_WIND, AT(wind.records), SETTING},
    {"wind.missing", "Missing rows", BURGH_OF_WIND, AT(wind.missing), SETTING},
    {"wind.calms", "Calm rows", BURGH_OF_WIND, AT(wind.calms), SETTING},
    {"wind.mean_speed", "Mean speed", BURGH_OF_WIND, AT(wind.mean_speed), SETTING, .unit = "m/s", .steps = 1e6},
    {"wind.mean_from", "Mean direction", BURGH_OF_WIND, AT(wind.mean_from), SETTING, .unit = "°", .steps = 1e4},
    {"wind_file.format", "Format", BURGH_OF_WIND_FILE, AT(wind_file.format), REMARK},
    {"wind_file.first", "First time", BURGH_OF_WIND_FILE, AT(wind_file.first), REMARK},
    {"wind_file.last", "Last time", BURGH_OF_WIND_FILE, AT(wind_file.last), REMARK},
    {"wind_file.days", "Days", BURGH_OF_WIND_FILE, AT(wind_file.days), SETTING},
    {"wind_file.time_shift", "Added to its times", BURGH_OF_WIND_FILE, AT(wind_file.time_shift), SETTING, .unit = "h"},
    {"wind_file.height", "Height of the mast", BURGH_OF_WIND_FILE, AT(wind_file.height), SETTING, .unit = "m"},
    {"wind_file.variable", "Rows with a variable direction", BURGH_OF_WIND_FILE, AT(wind_file.variable), SETTING},
    {"wind_file.choices", "The reader's choices", BURGH_OF_WIND_FILE, .get = choices, REMARK},

    {"air.name", "Layer", BURGH_OF_AIR, AT(layer.name), REMARK, .layer_title = "*"},
    {"air.updates", "Updates", BURGH_OF_AIR, AT(air.updates), SETTING, .layer_title = "Updates of *"},
    {"air.total", "Sum of the air's cells at the end", BURGH_OF_AIR, AT(air.total), RAW,
     .layer_title = "Sum of the cells of * at the end"},
    {"air.peak", "Highest cell of the air at the end", BURGH_OF_AIR, AT(air.peak), RAW,
     .layer_title = "Highest cell of * at the end"},
    {"air.saturated_cells", "Cells that were too full", BURGH_OF_AIR, AT(air.saturated_cells),
     .layer_title = "Cells of * that were too full"},
    {"air.unit", "Unit", BURGH_OF_AIR, AT(layer.unit), SETTING, .unit = BURGH_AIR_UNIT, .layer_title = "Unit of *"},
    {"air.cells", "Cells along a side", BURGH_OF_AIR, AT(layer.cells), SETTING, .layer_title = "Cells of *"},
    {"air.cell_m", "Size of a cell", BURGH_OF_AIR, .get = cell_size, SETTING, .unit = "m",
     .layer_title = "Size of a cell of *"},
    {"air.spread", "Spread", BURGH_OF_AIR, AT(air.spread), SETTING, .layer_title = "Spread of *"},
    {"air.interval_ticks", "Ticks between updates", BURGH_OF_AIR, AT(air.interval), SETTING,
     .layer_title = "Ticks between updates of *"},
    {"air.diffusivity", "Diffusivity", BURGH_OF_AIR, AT(air.diffusivity), SETTING, .unit = "m²/s",
     .steps = 1e3, .layer_title = "Diffusivity of *"},
    {"air.model", "Model", BURGH_OF_AIR, .get = model, REMARK, .layer_title = "Model of *"},
    {"air.pollutant", "Pollutant", BURGH_OF_POLLUTANT, .get = pollutant, REMARK, .layer_title = "Pollutant of *"},
    {"air.background", "Background", BURGH_OF_AIR, AT(background), SETTING, IN_AIR, .steps = 1e4,
     .layer_title = "Background of *"},
    {"air.hours", "Hours of weather", BURGH_OF_PLUME, AT(air.hours), SETTING, .layer_title = "Hours of weather for *"},
    {"air.calm_hours", "Calm hours", BURGH_OF_PLUME, AT(air.calm_hours), SETTING, .layer_title = "Calm hours for *"},
    {"air.missing_hours", "Missing hours", BURGH_OF_PLUME, AT(air.missing_hours), SETTING,
     .layer_title = "Missing hours for *"},
    {"air.skipped_hours", "Skipped hours", BURGH_OF_PLUME, AT(air.skipped_hours), SETTING,
     .layer_title = "Skipped hours for *"},
    {"air.map_mean", "Mean over the map", BURGH_OF_MEAN_MAP, AT(mean_map.mean), IN_AIR,
     .layer_title = "Mean of * over the map"},
    {"air.map_highest", "Highest mean on the map", BURGH_OF_MEAN_MAP, AT(mean_map.highest), IN_AIR,
     .layer_title = "Highest mean of * on the map"},
    {"air.layers", "Further layers", BURGH_OF_MORE_AIR, .get = further_layers},

    {"households", "Households", BURGH_OF_LIFE, AT(town.households)},
    {"residents", "Residents", BURGH_OF_LIFE, AT(town.residents), .tile = 1},
    {"pets", "Pets", BURGH_OF_LIFE, AT(town.pets), .tile = 2},
    {"creatures_spawned", "Creatures spawned", BURGH_OF_LIFE, AT(town.creatures_spawned)},
    {"unreachable_buildings", "Unreachable buildings", BURGH_OF_LIFE, AT(town.unreachable_buildings)},
    {"trips.started", "Trips started", BURGH_OF_LIFE, AT(town.trips_started)},
    {"trips.finished", "Trips finished", BURGH_OF_LIFE, AT(town.trips_finished), .tile = 5},
    {"trips.under_way", "Trips under way", BURGH_OF_LIFE, AT(town.trips_under_way)},
    {"trips.stuck", "Trips stuck", BURGH_OF_LIFE, AT(town.trips_stuck), .tile = 6},
    {"trips.unreachable", "Trips unreachable", BURGH_OF_LIFE, AT(town.trips_unreachable)},
    {"trips.abandoned", "Trips abandoned", BURGH_OF_LIFE, AT(town.trips_abandoned)},
    {"traffic.trips.walk", "Trips on foot", BURGH_OF_TRAFFIC, AT(travel.trips[BURGH_TRAVEL_WALK])},
    {"traffic.trips.bicycle", "Trips by bicycle", BURGH_OF_TRAFFIC, AT(travel.trips[BURGH_TRAVEL_BICYCLE])},
    {"traffic.trips.car", "Trips by car", BURGH_OF_TRAFFIC, AT(travel.trips[BURGH_TRAVEL_CAR])},
    {"traffic.trips.bus", "Trips by bus", BURGH_OF_TRAFFIC, AT(travel.trips[BURGH_TRAVEL_BUS])},
    {"traffic.vehicle_km", "Distance driven", BURGH_OF_TRAFFIC, AT(traffic.vehicle_km), .unit = "km", .steps = 1e3},
    {"traffic.emitted", "Emitted by vehicles", BURGH_OF_TRAFFIC, AT(traffic.grams), .unit = "g", .steps = 1e3},
    {"traffic.vehicle_trips", "Trips of vehicles", BURGH_OF_TRAFFIC, AT(traffic.sent)},
    {"traffic.stuck", "Vehicles stuck", BURGH_OF_TRAFFIC, AT(traffic.stuck)},
    {"traffic.no_route", "Vehicles with no route", BURGH_OF_TRAFFIC, AT(traffic.no_route)},
    {"traffic.turned_away", "Vehicles kept outside by queues", BURGH_OF_TRAFFIC, AT(traffic.turned_away)},
    {"traffic.hours.walk", "Time on foot", BURGH_OF_TRAFFIC, AT(travel.hours[BURGH_TRAVEL_WALK]), .unit = "h", .steps = 10},
    {"traffic.hours.bicycle", "Time by bicycle", BURGH_OF_TRAFFIC, AT(travel.hours[BURGH_TRAVEL_BICYCLE]), .unit = "h", .steps = 10},
    {"traffic.hours.car", "Time by car", BURGH_OF_TRAFFIC, AT(travel.hours[BURGH_TRAVEL_CAR]), .unit = "h", .steps = 10},
    {"traffic.hours.bus", "Time by bus", BURGH_OF_TRAFFIC, AT(travel.hours[BURGH_TRAVEL_BUS]), .unit = "h", .steps = 10},
    {"traffic.exposure.walk", "Mean exposure on foot", BURGH_OF_TRAFFIC, AT(travel.exposure[BURGH_TRAVEL_WALK]), IN_AIR},
    {"traffic.exposure.bicycle", "Mean exposure by bicycle", BURGH_OF_TRAFFIC, AT(travel.exposure[BURGH_TRAVEL_BICYCLE]), IN_AIR},
    {"traffic.exposure.car", "Mean exposure by car", BURGH_OF_TRAFFIC, AT(travel.exposure[BURGH_TRAVEL_CAR]), IN_AIR},
    {"traffic.exposure.bus", "Mean exposure by bus", BURGH_OF_TRAFFIC, AT(travel.exposure[BURGH_TRAVEL_BUS]), IN_AIR},
    {"exposure.mean", "Residents' mean exposure", BURGH_OF_LIFE, AT(exposure.mean),
     .unit = BURGH_AIR_UNIT, .layer_title = "Residents' mean exposure to *"},
    {"exposure.p95", "95th percentile of residents' exposure", BURGH_OF_LIFE, AT(exposure.percentile_95),
     .unit = BURGH_AIR_UNIT, .layer_title = "95th percentile of residents' exposure to *"},
    {"homes.count", "Homes", BURGH_OF_HOMES, AT(homes.count), SETTING, .layer_title = "Homes in *"},
    {"homes.mean", "Mean over homes", BURGH_OF_HOMES, AT(homes.mean), IN_AIR, .layer_title = "Mean of * over homes"},
    {"homes.highest", "Mean at the worst home", BURGH_OF_HOMES, AT(homes.highest), IN_AIR,
     .layer_title = "Mean of * at the worst home"},
    {"homes.worst", "The worst home", BURGH_OF_HOMES, .get = worst_home, REMARK, .layer_title = "The worst home for *"},
    {"homes.added_mean", "From the added sources, over homes", BURGH_OF_ADDED, AT(homes.added_mean), IN_AIR,
     .layer_title = "* from the added sources, over homes"},
    {"homes.added_highest", "From the added sources, at the home that gets most", BURGH_OF_ADDED,
     AT(homes.added_highest), IN_AIR, .layer_title = "* from the added sources, at the home that gets most"},
    {"schools.highest", "Mean at the worst school", BURGH_OF_SCHOOLS, AT(schools.highest), IN_AIR,
     .layer_title = "Mean of * at the worst school"},
    {"schools.worst", "The worst school", BURGH_OF_SCHOOLS, .get = worst_school, REMARK,
     .layer_title = "The worst school for *"},
    {"monitors", "Monitors", BURGH_OF_MONITORS, .get = list_monitors},
    {"agents.made", "Agents made", BURGH_OF_AGENTS, AT(agents_made)},
    {"agents.present", "Agents left at the end", BURGH_OF_AGENTS, AT(agents_present)},

    {"period", "Dates", BURGH_OF_AIR, .get = period, REMARK},
    {"sources", "Sources", BURGH_OF_AIR, .get = sources, REMARK},
    {"assumed", "What was assumed", BURGH_OF_AIR, .get = assumed, REMARK},
    {"warnings", "Warnings", BURGH_OF_WORLD, .get = burgh_list_warnings, REMARK},
    {"projection.name", "Projection", BURGH_OF_EARTH, .get = projection, REMARK},
    {"projection.longitude", "Longitude", BURGH_OF_EARTH, AT(origin.longitude), SETTING, .unit = "°"},
    {"projection.latitude", "Latitude", BURGH_OF_EARTH, AT(origin.latitude), SETTING, .unit = "°"},
    {"credit", "The map's credit", BURGH_OF_EARTH, AT(origin.credit), REMARK},
    {"settings", "The scenario", BURGH_OF_SCENARIO, .get = settings, REMARK},
    {"inputs", "Files read", BURGH_OF_INPUTS, .get = burgh_list_inputs, REMARK},
};

/* Those of each monitor, whose name stands at the "*". */
static const measure monitor_measures[] = {
    {"mean", "Mean at *", BURGH_OF_AIR, AT(place.mean), IN_AIR},
    {"peak", "Highest hour at *", BURGH_OF_AIR, AT(place.peak), IN_AIR},
    {"p99_8", "99.8th percentile of hours at *", BURGH_OF_AIR, AT(place.p99_8), IN_AIR},
    {"hours_over", "Hours over the limit at *", BURGH_OF_HOUR_LIMIT, AT(place.hours_over)},
    {"days_over", "Days over the limit at *", BURGH_OF_DAY_LIMIT, AT(place.days_over)},
};
/* clang-format on */

static const measure *const end_of_measures = measures + BURGH_COUNT(measures);

static uint32_t subjects_of_settings(const burgh_air_settings *layer) {
    return (layer->model == BURGH_AIR_PLUME ? BURGH_OF_PLUME : 0) |
           (burgh_pollutant_of(layer) != NULL ? BURGH_OF_POLLUTANT : 0) |
           (layer->hour_limit > 0 ? BURGH_OF_HOUR_LIMIT : 0) |
           (layer->day_limit > 0 ? BURGH_OF_DAY_LIMIT : 0);
}

static burgh_status read_mean_map(burgh_readings *at, uint32_t layer, burgh_error *error) {
    burgh_air_grid grid;
    BURGH_TRY(burgh_air_grid_read(at->world, layer, BURGH_AIR_MEAN, &grid, error));
    double sum = 0;
    for (size_t cell = 0; cell < (size_t)grid.cells * grid.cells; cell++) {
        sum += grid.values[cell];
    }
    at->mean_map.mean = sum / grid.cells / grid.cells;
    at->mean_map.highest = burgh_air_grid_extreme(&grid);
    at->subjects |= BURGH_OF_MEAN_MAP;
    burgh_release(NULL, grid.values);
    return BURGH_OK;
}

static burgh_status read_layer(burgh_readings *at, uint32_t layer, burgh_error *error) {
    at->layer = (burgh_air_settings){.struct_size = sizeof at->layer};
    at->air = (burgh_air_summary){.struct_size = sizeof at->air};
    at->exposure = (burgh_exposure_summary){.struct_size = sizeof at->exposure};
    (void)burgh_air_settings_get(at->world, layer, &at->layer);
    (void)burgh_air_summarise(at->world, layer, &at->air, NULL);
    (void)burgh_exposure_summarise(at->world, layer, &at->exposure, NULL);
    at->homes = burgh_places_survey(at->world, layer, BURGH_HOMES);
    at->schools = burgh_places_survey(at->world, layer, BURGH_SCHOOLS);
    /* Only a place knows what an hourly background came to. */
    burgh_place_survey places =
        at->homes.count > 0 ? at->homes : burgh_places_survey(at->world, layer, BURGH_MONITORS);
    at->background = at->layer.model == BURGH_AIR_PLUME && places.count > 0 ? places.background
                                                                            : at->layer.background;
    at->subjects = (at->subjects & ~(uint32_t)OF_A_LAYER) | subjects_of_settings(&at->layer) |
                   (at->homes.count > 0 ? BURGH_OF_HOMES : 0) |
                   (at->homes.count > 0 && at->homes.has_shares ? BURGH_OF_ADDED : 0) |
                   (at->schools.count > 0 ? BURGH_OF_SCHOOLS : 0);
    return at->layer.statistics ? read_mean_map(at, layer, error) : BURGH_OK;
}

burgh_status burgh_readings_take(burgh_readings *readings, const burgh_world *world,
                                 burgh_error *error) {
    readings->world = world;
    readings->town.struct_size = sizeof readings->town;
    readings->origin.struct_size = sizeof readings->origin;
    readings->wind.struct_size = sizeof readings->wind;
    bool has_town = burgh_world_has_town(world);
    BURGH_TRY(has_town ? burgh_town_summarise(world, &readings->town, error) : BURGH_OK);
    bool is_on_earth = burgh_town_get_origin(world, &readings->origin) && readings->origin.on_earth;
    (void)burgh_wind_summarise(world, &readings->wind, NULL);
    BURGH_TRY(read_layer(readings, 0, error));
    readings->travel.struct_size = sizeof readings->travel;
    readings->traffic.struct_size = sizeof readings->traffic;
    if (burgh_travel_summarise(world, &readings->travel, NULL) == BURGH_OK) {
        BURGH_TRY(burgh_traffic_summarise(world, &readings->traffic, error));
        readings->subjects |= BURGH_OF_TRAFFIC;
    }
    readings->monitor.struct_size = sizeof readings->monitor;
    readings->subjects |=
        burgh_air_monitor_at(world, 0, &readings->monitor) ? BURGH_OF_MONITORS : 0;
    burgh_counter made = burgh_counter_find(world, BURGH_AGENTS_COUNTER);
    readings->agents_made = made != 0 ? burgh_counter_get(world, made) : 0;
    readings->agents_present = readings->agents_made > 0 ? burgh_agents_present(world) : 0;
    uint32_t layers = burgh_air_layer_count(world);
    readings->subjects |=
        BURGH_OF_WORLD | BURGH_OF_MAP | (has_town ? BURGH_OF_TOWN_MAP | BURGH_OF_LIFE : 0) |
        (layers > 0 ? BURGH_OF_WIND | BURGH_OF_AIR : 0) | (layers > 1 ? BURGH_OF_MORE_AIR : 0) |
        (readings->agents_made > 0 ? BURGH_OF_AGENTS : 0) | (is_on_earth ? BURGH_OF_EARTH : 0);
    return BURGH_OK;
}

/* Before it is rounded. */
static double number_of(const measure *row, const burgh_readings *at) {
    assert(row->get == NULL && row->type <= DOUBLE);
    const void *member = (const char *)at + row->offset;
    static const burgh_type types[] = {BURGH_TYPE_UINT32, BURGH_TYPE_UINT64, BURGH_TYPE_FLOAT,
                                       BURGH_TYPE_DOUBLE};
    burgh_field field = {.type = types[row->type]};
    double number = burgh_field_get_number(&field, member);
    return row->divisor > 0 ? number / row->divisor : number;
}

static json_t *value_of(const measure *row, const burgh_readings *at) {
    const void *member = (const char *)at + row->offset;
    return row->get != NULL            ? row->get(at)
           : row->type == COUNT_64     ? json_integer((json_int_t) * (const uint64_t *)member)
           : row->type == TEXT         ? burgh_json_string(member)
           : row->type == TEXT_POINTER ? burgh_json_string(*(const char *const *)member)
                                       : rounded(number_of(row, at), row->steps);
}

/* As burgh_json_with, for a key such as "trips.stuck". */
static json_t *with_key(json_t *object, const char *key, json_t *value) {
    const char *dot = strchr(key, '.');
    if (dot == NULL) {
        assert(json_object_get(object, key) == NULL);
        return burgh_json_with(object, key, value);
    }
    burgh_phrase group = burgh_say("%.*s", (int)(dot - key), key);
    json_t *inner = json_incref(json_object_get(object, group.text));
    return burgh_json_with(object, group.text,
                           with_key(inner != NULL ? inner : json_object(), dot + 1, value));
}

json_t *burgh_measures_add(json_t *object, const burgh_readings *readings, uint32_t subjects) {
    for (const measure *row = measures; row < end_of_measures; row++) {
        if (row->subject & subjects & readings->subjects) {
            object = with_key(object, row->key, value_of(row, readings));
        }
    }
    return object;
}

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

static const char *key_in_layer(const measure *row) {
    return row->key + (starts_with(row->key, AIR_PREFIX) ? strlen(AIR_PREFIX) : 0);
}

static json_t *further_layers(const burgh_readings *at) {
    burgh_readings other = *at;
    uint32_t subjects = BURGH_OF_AIR | (at->town.residents > 0 ? BURGH_OF_LIFE : 0);
    json_t *layers = json_array();
    for (uint32_t layer = 1; layer < burgh_air_layer_count(at->world); layer++) {
        json_t *object = read_layer(&other, layer, NULL) == BURGH_OK ? json_object() : NULL;
        for (const measure *row = measures; row < end_of_measures; row++) {
            if (row->layer_title != NULL &&
                (row->subject & (subjects | (other.subjects & OF_A_LAYER)))) {
                object = with_key(object, key_in_layer(row), value_of(row, &other));
            }
        }
        layers = burgh_json_append(layers, object);
    }
    return layers;
}

/* With no hour counted, a monitor has no figures. */
static json_t *list_monitors(const burgh_readings *at) {
    burgh_readings one = *at;
    json_t *monitors = json_array();
    for (uint32_t index = 0; burgh_air_monitor_at(at->world, index, &one.monitor); index++) {
        one.place = (burgh_air_place_summary){.struct_size = sizeof one.place};
        (void)burgh_air_monitor_summarise(at->world, index, &one.place, NULL);
        (void)burgh_air_settings_get(at->world, one.monitor.layer, &one.layer);
        json_t *object = json_pack("{so so}", "name", burgh_json_string(one.monitor.name), "layer",
                                   burgh_json_string(one.layer.name));
        for (uint32_t number = 0; number < BURGH_COUNT(monitor_measures); number++) {
            const measure *row = &monitor_measures[number];
            if (row->subject & (BURGH_OF_AIR | subjects_of_settings(&one.layer))) {
                object = burgh_json_with(object, row->key,
                                         one.place.hours > 0 ? value_of(row, &one) : json_null());
            }
        }
        monitors = burgh_json_append(monitors, object);
    }
    return monitors;
}

/* Whether a key is a prefix, an item's name, which may hold dots itself, a dot and an ending. */
static bool names_item(const char *key, const char *prefix, const char *ending,
                       burgh_phrase *name) {
    int length = (int)strlen(key) - (int)strlen(prefix) - (int)strlen(ending) - 1;
    const char *rest = key + (length > 0 ? strlen(prefix) : 0);
    if (length <= 0 || !starts_with(key, prefix) || rest[length] != '.' ||
        strcmp(rest + length + 1, ending) != 0) {
        return false;
    }
    *name = burgh_say("%.*s", length, rest);
    return true;
}

/* The row for a key or for the object that holds it, or NULL. `item` gets the name of a further
 * layer or of a monitor. */
static const measure *find(const char *key, burgh_phrase *item) {
    *item = (burgh_phrase){{0}};
    for (uint32_t index = 0; index < BURGH_COUNT(monitor_measures); index++) {
        if (names_item(key, MONITORS_PREFIX, monitor_measures[index].key, item)) {
            return &monitor_measures[index];
        }
    }
    for (const measure *row = measures; row < end_of_measures; row++) {
        if (starts_with(key, LAYERS_PREFIX)
                ? row->layer_title != NULL &&
                      names_item(key, LAYERS_PREFIX, key_in_layer(row), item)
                : starts_with(key, row->key) && strcspn(key + strlen(row->key), ".") == 0) {
            return row;
        }
    }
    return NULL;
}

const char *burgh_measure_unit(const char *key) {
    burgh_phrase item;
    const measure *row = find(key, &item);
    return row != NULL && row->unit != NULL ? row->unit : "";
}

burgh_measure_role burgh_measure_role_of(const char *key) {
    burgh_phrase layer;
    const measure *row = find(key, &layer);
    return row != NULL ? row->role : BURGH_MEASURE_OUTCOME;
}

burgh_phrase burgh_measure_title(const char *key) {
    burgh_phrase layer;
    const measure *row = find(key, &layer);
    if (row == NULL) {
        return burgh_say("%s", key);
    }
    const char *title =
        layer.text[0] != '\0' && row->layer_title != NULL ? row->layer_title : row->title;
    int before = (int)strcspn(title, "*");
    return burgh_say("%.*s%s%s%s%s", before, title, layer.text,
                     title + before + (title[before] != '\0'), row->unit != NULL ? ", " : "",
                     row->unit != NULL ? row->unit : "");
}

void burgh_measures_write_tiles(burgh_output *page, const burgh_town_summary *town) {
    burgh_readings at = {.town = *town};
    for (uint32_t tile = 1; tile <= BURGH_COUNT(measures); tile++) {
        for (const measure *row = measures; row < end_of_measures; row++) {
            if (row->tile == tile) {
                assert(row->title[0] >= 'A' && row->title[0] <= 'Z');
                burgh_phrase noun = burgh_say("%c%s", row->title[0] - 'A' + 'a', row->title + 1);
                burgh_page_tile(page, burgh_figure(number_of(row, &at)).text,
                                row->unit != NULL ? burgh_say("%s of %s", row->unit, noun.text).text
                                                  : noun.text);
            }
        }
    }
}
