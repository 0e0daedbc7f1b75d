/* What the vehicles put into the air, and what travellers take from it. */
#include "town/travel/travel.h"

#include "town/air/air.h"

/* A street gets a source once it emits this many grams a kilometre in a second, as about 20 cars an
 * hour do. Thousands of quieter ones would cost a plume far more than they add to it. */
#define LEAST_RATE 0.0025

/* Seconds for which streets keep their rates, at the least. New ones have cells sum every source
 * again, and cost plumes an hour's work. */
#define CELLS_PERIOD 240.0
#define PLUME_PERIOD 900.0

static bool has_plumes(const burgh_world *world) {
    burgh_air_settings air = {.struct_size = sizeof air};
    return burgh_air_settings_get(world, 0, &air) && air.model == BURGH_AIR_PLUME;
}

static burgh_status set_source(burgh_world *world, burgh_street_row *row, double grams_per_second,
                               burgh_error *error) {
    burgh_air_source_def source = {.struct_size = sizeof source};
    bool exists = row->emitting && burgh_air_source_find(world, row->serial, &source);
    if (exists && !source.assumed) {
        return burgh_air_source_set_rate(world, row->serial, grams_per_second, error);
    }
    bool is_plume = has_plumes(world);
    double metres = burgh_polyline_metres(row->points.items, row->points.count);
    if (!exists &&
        (grams_per_second == 0 || (is_plume && grams_per_second * 1000 < LEAST_RATE * metres))) {
        return BURGH_OK;
    }
    source = (burgh_air_source_def){.struct_size = sizeof source,
                                    .shape = BURGH_SOURCE_LINE,
                                    .id = row->serial,
                                    .points = row->points.items,
                                    .point_count = row->points.count,
                                    .width = is_plume ? row->width : 0,
                                    .grams_per_second = grams_per_second};
    BURGH_TRY((exists ? burgh_air_source_change : burgh_air_source_add)(world, &source, error));
    row->emitting = true;
    return BURGH_OK;
}

static bool streets_emit(const burgh_world *world, const burgh_travel_ids *ids) {
    const burgh_town_settings *town = burgh_resource_get(world, ids->town.settings);
    return town->air_started && burgh_town_air_of(world)->settings.roads;
}

static bool follows_vehicles(const burgh_street_row *row) {
    return !row->traffic_known && row->level >= 0;
}

burgh_status burgh_travel_take_over_air(burgh_world *world, const burgh_travel_ids *ids,
                                        const burgh_list *streets, burgh_error *error) {
    burgh_town_map *map = burgh_resource_edit(world, ids->town.map);
    uint32_t count = (streets != NULL ? streets : &map->streets.rows)->count;
    for (uint32_t index = 0; streets_emit(world, ids) && index < count; index++) {
        burgh_street_row *row = streets != NULL
                                    ? burgh_id_table_find(&map->streets, sizeof *row,
                                                          ((const uint64_t *)streets->items)[index])
                                    : (burgh_street_row *)map->streets.rows.items + index;
        burgh_air_source_def source = {.struct_size = sizeof source};
        if (row != NULL && row->emitting && follows_vehicles(row) &&
            burgh_air_source_find(world, row->serial, &source) && source.assumed) {
            BURGH_TRY(set_source(world, row, 0, error));
        }
    }
    return BURGH_OK;
}

burgh_status burgh_travel_feed_air(burgh_world *world, const burgh_travel_ids *ids,
                                   burgh_error *error) {
    burgh_travel *travel = burgh_resource_edit(world, ids->travel);
    uint64_t tick = burgh_world_tick(world);
    double seconds = (double)(tick - travel->emitted_at) * burgh_world_tick_seconds(world);
    if (seconds < (has_plumes(world) ? PLUME_PERIOD : CELLS_PERIOD)) {
        return BURGH_OK;
    }
    burgh_traffic_context context;
    BURGH_TRY(burgh_traffic_open(world, &context, error));
    burgh_town_map *map = burgh_resource_edit(world, ids->town.map);
    const burgh_allocator *allocator = burgh_world_allocator(world);
    double *grams = burgh_allocate_zeroed(allocator, map->streets.rows.count + 1, sizeof *grams);
    if (grams == NULL) {
        return BURGH_FAIL_MEMORY(error);
    }
    for (uint32_t row = 0; row < context.traffic->roads.rows.count; row++) {
        burgh_road_row *road = burgh_road_row_at(context.traffic, row);
        const burgh_street_row *street =
            road->grams > road->grams_taken
                ? burgh_id_table_find(&map->streets, sizeof *street, road->street)
                : NULL;
        if (street != NULL) {
            grams[street - (const burgh_street_row *)map->streets.rows.items] +=
                road->grams - road->grams_taken;
        }
        road->grams_taken = road->grams;
    }
    travel->emitted_at = tick;
    uint32_t count = streets_emit(world, ids) ? map->streets.rows.count : 0;
    burgh_status status = BURGH_OK;
    for (uint32_t index = 0; status == BURGH_OK && index < count; index++) {
        burgh_street_row *row = (burgh_street_row *)map->streets.rows.items + index;
        status = follows_vehicles(row) ? set_source(world, row, grams[index] / seconds, error)
                                       : BURGH_OK;
    }
    burgh_release(allocator, grams);
    return status;
}

typedef struct breath {
    burgh_component ride;
    burgh_travel *travel;
    double seconds;
} breath;

static void breathe(burgh_job *job, void *context) {
    const breath *now = context;
    const burgh_ride *rides = burgh_job_read(job, now->ride);
    uint32_t count = burgh_job_count(job);
    float *values = burgh_job_scratch(job, count, sizeof *values);
    burgh_transform *places = burgh_job_scratch(job, count, sizeof *places);
    for (uint32_t row = 0; places != NULL && row < count; row++) {
        places[row] = burgh_place_or_ride(burgh_job_world(job), burgh_job_entity(job, row));
    }
    if (values == NULL || places == NULL ||
        burgh_air_sample(burgh_job_world(job), 0, places, sizeof *places, count, values, NULL) !=
            BURGH_OK) {
        return;
    }
    for (uint32_t row = 0; row < count; row++) {
        uint32_t mode = rides[row].stage == BURGH_RIDE_RIDING ? rides[row].mode % BURGH_TRAVEL_MODES
                                                              : BURGH_TRAVEL_WALK;
        now->travel->seconds[mode] += now->seconds;
        now->travel->doses[mode] += now->seconds * values[row];
    }
}

burgh_status burgh_travel_breathe(burgh_world *world, const burgh_travel_ids *ids, double seconds,
                                  burgh_error *error) {
    breath now = {ids->ride, burgh_resource_edit(world, ids->travel), seconds};
    return burgh_query_each(world, ids->riders, breathe, &now, error);
}
