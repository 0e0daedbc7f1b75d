/* Makes sources of the town's chimneys, works and main roads, and fits the air to the town. */
#include "town/air/air.h"

#include <burgh/field.h>

#include "base/array.h"
#include "base/error.h"
#include "base/float_mode.h"

#define GRAMS_PER_VEHICLE_KILOMETRE 0.4
#define INDUSTRY_GRAMS_PER_SECOND_PER_HECTARE 0.1

/* The size that the field has until someone sets it. */
#define FIRST_FIELD_SIZE 14336.0
#define FIELD_MARGIN 1.1
#define SMALLEST_FIELD 1000.0

static double vehicles_per_day(const burgh_street_row *street) {
    static const double by_class[BURGH_STREET_MOTORWAY + 1] = {[BURGH_STREET_SECONDARY] = 6000,
                                                               [BURGH_STREET_MAIN] = 15000,
                                                               [BURGH_STREET_MOTORWAY] = 30000};
    return street->level >= 0 ? by_class[street->street_class] : 0;
}

/* From midnight. The factors have a mean of 1. */
static const float traffic_by_hour[BURGH_HOURS_PER_DAY] = {
    0.2f, 0.1f, 0.1f, 0.1f, 0.2f, 0.5f, 1.1f, 1.9f, 1.9f, 1.3f, 1.2f, 1.2f,
    1.3f, 1.3f, 1.4f, 1.6f, 1.9f, 2.0f, 1.5f, 1.1f, 0.8f, 0.6f, 0.4f, 0.3f};

static burgh_status start_source(burgh_world *world, burgh_air_source_def source, bool *emitting,
                                 burgh_error *error) {
    source.struct_size = sizeof source;
    if (!*emitting && source.grams_per_second > 0) {
        BURGH_TRY(burgh_air_source_add(world, &source, error));
        *emitting = true;
    }
    return BURGH_OK;
}

static burgh_air_source_def traffic_of(const burgh_street_row *street) {
    const burgh_point2 *points = street->points.items;
    double metres = burgh_polyline_metres(points, street->points.count);
    return (burgh_air_source_def){.shape = BURGH_SOURCE_LINE,
                                  .id = street->serial,
                                  .points = points,
                                  .point_count = street->points.count,
                                  .hourly = traffic_by_hour,
                                  .grams_per_second = vehicles_per_day(street) / 86400 *
                                                      GRAMS_PER_VEHICLE_KILOMETRE * metres / 1000};
}

static burgh_air_source_def fumes_of(const burgh_building_row *building) {
    burgh_outline outline = burgh_building_outline(building);
    double hectares = building->use == BURGH_USE_INDUSTRY ? building->footprint / 1e4 : 0;
    return (burgh_air_source_def){
        .shape = BURGH_SOURCE_AREA,
        .id = building->serial,
        .points = outline.points,
        .point_count = outline.ring_sizes ? outline.ring_sizes[0] : outline.point_count,
        .height = building->height,
        .grams_per_second = hectares * INDUSTRY_GRAMS_PER_SECOND_PER_HECTARE};
}

static burgh_air_source_def smoke_of(const burgh_chimney_row *chimney) {
    return (burgh_air_source_def){.shape = BURGH_SOURCE_POINT,
                                  .id = chimney->serial,
                                  .name = chimney->name.items,
                                  .points = &chimney->position,
                                  .point_count = 1,
                                  .height = chimney->height,
                                  .grams_per_second = chimney->grams_per_second};
}

static uint32_t wind_cell(double metres, double size) {
    double cell = (metres / size + 0.5) * BURGH_WIND_CELLS;
    return (uint32_t)BURGH_CLAMP(cell, 0, BURGH_WIND_CELLS - 1);
}

/* Spreads a footprint evenly over the cells that its box touches. */
static void add_footprint(float *density, double size, const burgh_building_row *building) {
    burgh_extent box = burgh_building_box(building);
    uint32_t west = wind_cell(box.low.x, size), east = wind_cell(box.high.x, size);
    uint32_t south = wind_cell(box.low.y, size), north = wind_cell(box.high.y, size);
    double side = size / BURGH_WIND_CELLS;
    double share = building->footprint / (side * side * (east - west + 1) * (north - south + 1));
    for (uint32_t row = south; row <= north; row++) {
        for (uint32_t column = west; column <= east; column++) {
            float *cell = &density[row * BURGH_WIND_CELLS + column];
            *cell = (float)BURGH_MIN(*cell + share, 1);
        }
    }
}

static burgh_status shelter_wind(burgh_world *world, const burgh_town_map *map,
                                 burgh_error *error) {
    float density[BURGH_WIND_CELLS * BURGH_WIND_CELLS] = {0};
    double size = burgh_air_size(world);
    const burgh_building_row *buildings = map->buildings.rows.items;
    for (uint32_t i = 0; i < map->buildings.rows.count; i++) {
        burgh_point2 middle = buildings[i].middle;
        if (buildings[i].use != BURGH_USE_PARK && fabs(middle.x) < size / 2 &&
            fabs(middle.y) < size / 2) {
            add_footprint(density, size, &buildings[i]);
        }
    }
    return burgh_wind_set_density(world, density, error);
}

burgh_status burgh_emissions_update(burgh_world *world, const burgh_town_ids *ids,
                                    burgh_town_map *map, burgh_error *error) {
    (void)ids;
    burgh_street_row *streets = map->streets.rows.items;
    for (uint32_t i = 0; i < map->streets.rows.count; i++) {
        BURGH_TRY(start_source(world, traffic_of(&streets[i]), &streets[i].emitting, error));
    }
    burgh_building_row *buildings = map->buildings.rows.items;
    for (uint32_t i = 0; i < map->buildings.rows.count; i++) {
        BURGH_TRY(start_source(world, fumes_of(&buildings[i]), &buildings[i].emitting, error));
    }
    burgh_chimney_row *chimneys = map->chimneys.rows.items;
    for (uint32_t i = 0; i < map->chimneys.rows.count; i++) {
        BURGH_TRY(start_source(world, smoke_of(&chimneys[i]), &chimneys[i].emitting, error));
    }
    return shelter_wind(world, map, error);
}

static burgh_status fit_field(burgh_world *world, const burgh_town_map *map, burgh_error *error) {
    if (burgh_air_size(world) == FIRST_FIELD_SIZE) {
        burgh_extent box = burgh_town_map_bounds(map);
        double reach =
            BURGH_MAX(BURGH_MAX(-box.low.x, box.high.x), BURGH_MAX(-box.low.y, box.high.y));
        double size = 100 * ceil(2 * reach * FIELD_MARGIN / 100);
        BURGH_TRY(burgh_air_set_size(world, BURGH_MAX(size, SMALLEST_FIELD), error));
    }
    burgh_air_settings usual;
    burgh_air_settings_init(&usual, sizeof usual);
    for (uint32_t layer = 0; layer < burgh_air_layer_count(world); layer++) {
        const burgh_air_settings given = *burgh_air_settings_get(world, layer);
        if (given.diffusivity == 0 && given.spread == 0 && given.updates_per_day == 0) {
            burgh_air_settings suited = given;
            burgh_air_settings_suit_town(&suited, burgh_air_size(world));
            suited.cells = given.cells == usual.cells ? suited.cells : given.cells;
            BURGH_TRY(burgh_air_configure(world, layer, &suited, error));
        }
    }
    return BURGH_OK;
}

static burgh_status start_air(burgh_world *world, burgh_error *error) {
    const burgh_town_ids *ids;
    BURGH_TRY(burgh_town_require(world, &ids, error));
    BURGH_TRY(fit_field(world, burgh_resource_get(world, ids->map), error));
    burgh_town_settings *settings = burgh_resource_edit(world, ids->settings);
    if (!settings->air_started) {
        settings->air_started = true;
        settings->air_since = burgh_world_tick(world);
    }
    BURGH_TRY(burgh_town_schedule(world, settings, error));
    return burgh_town_commit(world, error);
}

burgh_status burgh_town_start_air(burgh_world *world, burgh_error *error) {
    BURGH_RETURN_IN_IEEE_MODE(start_air(world, error));
}
