/* Makes sources of the town's chimneys, works and main roads, and shelters it from the wind. */
#include "town/air/air.h"

#include <burgh/field.h>

#include "base/error.h"
#include "base/sort.h"
#include "field/air/layer.h"
#include "field/weather/wind.h"
#include "traffic/factors.h"

#include <assert.h>

#define INDUSTRY_GRAMS_PER_SECOND_PER_HECTARE 0.1

static double grams_per_km_second(const burgh_town_street_def *street) {
    if (street->level < 0 || street->grams_per_km_second > 0) {
        return street->level < 0 ? 0 : street->grams_per_km_second;
    }
    return street->traffic_known
               ? burgh_traffic_grams_per_km_second(BURGH_NOX_FACTORS, street->vehicles_per_day,
                                                   street->lorry_share)
               : street->vehicles_per_day / 86400.0 * BURGH_NOX_FACTORS.car;
}

/* Roads are expected to leave the map, and only air that drifts is lost at its edge. */
static void warn_if_off_the_map(const burgh_world *world, const burgh_air_source_def *source) {
    double reach = burgh_extent_reach(burgh_extent_around(source->points, source->point_count));
    if (source->shape != BURGH_SOURCE_LINE && burgh_air_standing(burgh_air_of(world), 0) == NULL &&
        reach > burgh_air_size(world) / 2) {
        burgh_error notice;
        burgh_error_format(&notice,
                           "the source at (%.0f, %.0f) reaches past the air, which is %.0f m "
                           "across, so what it emits there is lost. Make the air larger.",
                           source->points[0].x, source->points[0].y, burgh_air_size(world));
        burgh_world_notice(world, notice.message);
    }
}

static burgh_status keep_source(burgh_world *world, burgh_air_source_def source,
                                bool allows_assumed, bool *emitting, burgh_error *error) {
    source.struct_size = sizeof source;
    bool is_allowed = allows_assumed || !source.assumed;
    if (*emitting && !is_allowed) {
        (void)burgh_air_source_remove(world, source.id, NULL);
        *emitting = false;
    } else if (!*emitting && is_allowed && source.grams_per_second > 0) {
        BURGH_TRY(burgh_air_source_add(world, &source, error));
        *emitting = true;
        warn_if_off_the_map(world, &source);
    }
    return BURGH_OK;
}

static burgh_air_source_def traffic_of(const burgh_street_row *row) {
    burgh_town_street_def street = burgh_street_row_describe(row);
    double metres = burgh_polyline_metres(street.points, street.point_count);
    return (burgh_air_source_def){.shape = BURGH_SOURCE_LINE,
                                  .id = row->serial,
                                  .points = street.points,
                                  .point_count = street.point_count,
                                  .hourly = burgh_traffic_by_hour(),
                                  .width = street.width,
                                  .assumed = !street.traffic_known,
                                  .grams_per_second = grams_per_km_second(&street) * metres / 1000};
}

static burgh_air_source_def fumes_of(const burgh_building_row *building) {
    burgh_outline whole = burgh_building_outline(building);
    burgh_outline outline = burgh_outline_largest_ring(&whole);
    double hectares = building->use == BURGH_USE_INDUSTRY ? building->footprint / 1e4 : 0;
    return (burgh_air_source_def){.shape = BURGH_SOURCE_AREA,
                                  .id = building->serial,
                                  .points = outline.points,
                                  .point_count = outline.point_count,
                                  .height = building->height,
                                  .assumed = true,
                                  .grams_per_second =
                                      hectares * INDUSTRY_GRAMS_PER_SECOND_PER_HECTARE};
}

static burgh_air_source_def smoke_of(const burgh_chimney_row *chimney) {
    return (burgh_air_source_def){.shape = BURGH_SOURCE_POINT,
                                  .id = chimney->serial,
                                  .name = chimney->name.items,
                                  .points = &chimney->position,
                                  .point_count = 1,
                                  .height = chimney->height,
                                  .diameter = chimney->diameter,
                                  .exit_temperature = chimney->exit_temperature,
                                  .exit_velocity = chimney->exit_velocity,
                                  .assumed = chimney->assumed,
                                  .grams_per_second = chimney->grams_per_second};
}

static uint32_t wind_cell(double metres, double size) {
    double cell = (metres / size + 0.5) * BURGH_WIND_CELLS;
    return (uint32_t)BURGH_CLAMP(cell, 0, BURGH_WIND_CELLS - 1);
}

typedef struct wind_cells {
    uint32_t west, east, south, north;
} wind_cells;

static wind_cells cells_under(burgh_extent box, double size) {
    return (wind_cells){wind_cell(box.low.x, size), wind_cell(box.high.x, size),
                        wind_cell(box.low.y, size), wind_cell(box.high.y, size)};
}

/* Spreads a footprint evenly over the cells that its box touches, and keeps what is `within`. */
static void add_footprint(float *density, double size, wind_cells within,
                          const burgh_building_row *building) {
    if (building->use == BURGH_USE_PARK || fabs(building->middle.x) >= size / 2 ||
        fabs(building->middle.y) >= size / 2) {
        return;
    }
    wind_cells own = cells_under(burgh_building_box(building), size);
    double side = size / BURGH_WIND_CELLS;
    double share = building->footprint /
                   (side * side * (own.east - own.west + 1) * (own.north - own.south + 1));
    for (uint32_t row = BURGH_MAX(own.south, within.south);
         row <= BURGH_MIN(own.north, within.north); row++) {
        for (uint32_t column = BURGH_MAX(own.west, within.west);
             column <= BURGH_MIN(own.east, within.east); column++) {
            float *cell = &density[row * BURGH_WIND_CELLS + column];
            *cell = (float)BURGH_MIN(*cell + share, 1);
        }
    }
}

/* Measures the cells under a box afresh. `rows` is room for twice the buildings. */
static void measure_density(const burgh_town_map *map, double size, burgh_extent box,
                            uint64_t *rows, float *density) {
    wind_cells within = cells_under(box, size);
    for (uint32_t row = within.south; row <= within.north; row++) {
        memset(&density[row * BURGH_WIND_CELLS + within.west], 0,
               (within.east - within.west + 1) * sizeof *density);
    }
    double side = size / BURGH_WIND_CELLS;
    burgh_extent near = {{box.low.x - side, box.low.y - side},
                         {box.high.x + side, box.high.y + side}};
    burgh_box_search search = burgh_box_index_search(&map->building_boxes, near);
    size_t count = 0;
    for (uint32_t row = 0; burgh_box_search_next(&search, &row);) {
        rows[count++] = row;
    }
    burgh_sort_keys(rows, rows + count, count);
    for (size_t index = 0; index < count; index++) {
        add_footprint(density, size, within,
                      (const burgh_building_row *)map->buildings.rows.items + rows[index]);
    }
}

static burgh_status shelter_wind(burgh_world *world, const burgh_town_map *map,
                                 const burgh_extent *boxes, uint32_t count, burgh_error *error) {
    const burgh_allocator *allocator = burgh_world_allocator(world);
    uint64_t *rows =
        burgh_allocate(allocator, 2 * (size_t)map->buildings.rows.count + 1, sizeof *rows);
    if (rows == NULL) {
        return BURGH_FAIL_MEMORY(error);
    }
    float density[BURGH_WIND_CELL_COUNT];
    const burgh_weather *weather = burgh_weather_of(world);
    assert(weather != NULL);
    memcpy(density, weather->density, sizeof density);
    for (uint32_t index = 0; index < count; index++) {
        measure_density(map, burgh_air_size(world), boxes[index], rows, density);
    }
    burgh_release(allocator, rows);
    return burgh_wind_follow_town(world, density, error);
}

/* The row of a table that has an edited id, if it still exists, or with no list the row `index`. */
static void *row_at(const burgh_id_table *table, size_t size, const burgh_list *edited,
                    uint32_t index) {
    return edited != NULL
               ? burgh_id_table_find(table, size, ((const uint64_t *)edited->items)[index])
               : (char *)table->rows.items + index * size;
}

static burgh_status keep_sources(burgh_world *world, burgh_town_map *map, const burgh_list *streets,
                                 const burgh_list *buildings, burgh_error *error) {
    const burgh_town_air_settings *assumes = &burgh_town_air_of(world)->settings;
    for (uint32_t index = 0; index < (streets != NULL ? streets : &map->streets.rows)->count;
         index++) {
        burgh_street_row *row = row_at(&map->streets, sizeof *row, streets, index);
        BURGH_TRY(row != NULL
                      ? keep_source(world, traffic_of(row), assumes->roads, &row->emitting, error)
                      : BURGH_OK);
    }
    for (uint32_t index = 0; index < (buildings != NULL ? buildings : &map->buildings.rows)->count;
         index++) {
        burgh_building_row *row = row_at(&map->buildings, sizeof *row, buildings, index);
        BURGH_TRY(row != NULL
                      ? keep_source(world, fumes_of(row), assumes->industry, &row->emitting, error)
                      : BURGH_OK);
    }
    burgh_chimney_row *chimneys = map->chimneys.rows.items;
    for (uint32_t index = 0; index < map->chimneys.rows.count; index++) {
        BURGH_TRY(keep_source(world, smoke_of(&chimneys[index]), assumes->chimneys,
                              &chimneys[index].emitting, error));
    }
    return BURGH_OK;
}

burgh_status burgh_emissions_update_all(burgh_world *world, burgh_town_map *map,
                                        burgh_error *error) {
    double half = burgh_air_size(world) / 2;
    BURGH_TRY(keep_sources(world, map, NULL, NULL, error));
    return shelter_wind(world, map, &(burgh_extent){{-half, -half}, {half, half}}, 1, error);
}

burgh_status burgh_emissions_update(burgh_world *world, burgh_town_map *map, burgh_error *error) {
    bool has_built = map->edited_buildings.count + map->ruins.count > 0;
    /* An older save that was written in the middle of an edit does not list it. */
    if (!has_built && map->edited_streets.count + map->recut.count == 0 &&
        (map->streets_changed || map->changed.count > 0)) {
        return burgh_emissions_update_all(world, map, error);
    }
    BURGH_TRY(keep_sources(world, map, &map->edited_streets, &map->edited_buildings, error));
    return has_built ? shelter_wind(world, map, map->changed.items, map->changed.count, error)
                     : BURGH_OK;
}
