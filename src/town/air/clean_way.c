/* The cleaner way: a metre of street costs more the worse its air is than the town's. */
#include "town/air/air.h"

#include <burgh/field.h>

#include "ecs/install.h"
#include "nav/streets/claim.h"

/* Micrograms a cubic metre. In air as clean as this, a detour is hardly worth making. */
#define SLIGHTEST_WORRY 1.0

/* Costs are renewed every three quarters of an hour, by default, and a slice of them at a time. */
enum { RENEWAL_TICKS = 8192, FIRST_RENEWAL = RENEWAL_TICKS / 4, STREETS_A_SLICE = 2048 };

typedef struct weighing {
    const burgh_world *world;
    const burgh_town_map *map;
    burgh_cell_map cells;
    double usual; /* 0 until it is needed: most slices only wait for the index. */
} weighing;

static double concentration_on(const weighing *work, burgh_street street) {
    const burgh_segment_row *segment = burgh_town_map_segment_of(work->map, street);
    if (segment == NULL) {
        return 0;
    }
    const burgh_point2 places[] = {burgh_point2_between(segment->from, segment->to, 0.25),
                                   burgh_point2_between(segment->from, segment->to, 0.75)};
    float values[BURGH_COUNT(places)];
    burgh_cell_map_sample(&work->cells, 0, places, 0, BURGH_COUNT(places), values, NULL);
    return (values[0] + values[1]) / 2 * work->cells.scale;
}

/* Of the open streets, or in a big town of an even sample of them. */
static double mean_concentration(const weighing *work) {
    const burgh_world *world = work->world;
    burgh_streets_summary graph = {.struct_size = sizeof graph};
    (void)burgh_streets_summarise(world, &graph, NULL);
    double sum = 0;
    uint32_t count = 0;
    for (burgh_street street = 1; street <= graph.last_street;
         street += 1 + graph.last_street / STREETS_A_SLICE) {
        if (burgh_street_part(world, street) != 0) {
            sum += concentration_on(work, street);
            count++;
        }
    }
    return count > 0 ? sum / count : 0;
}

static float factor_of(burgh_street street, void *context) {
    weighing *work = context;
    if (work->usual == 0) {
        double mean = mean_concentration(work);
        work->usual = BURGH_MAX(mean, SLIGHTEST_WORRY);
    }
    return (float)(1 + concentration_on(work, street) / work->usual);
}

static void weigh_streets(burgh_job *job, void *context) {
    const burgh_town_ids *ids = context;
    burgh_world *world = burgh_job_world(job);
    weighing work = {.world = world, .map = burgh_resource_get(world, ids->map)};
    bool is_due = burgh_world_tick(world) % RENEWAL_TICKS - FIRST_RENEWAL < BURGH_WEIGHING_INTERVAL;
    if (!(is_due || burgh_streets_weighing(world, BURGH_WEIGHTING_CLEANEST)) ||
        burgh_town_life(world, ids)->clean_way_share == 0 ||
        burgh_cell_map_find(world, burgh_air_layer_name(world, 0), &work.cells, NULL) != BURGH_OK) {
        return;
    }
    burgh_error error;
    burgh_status status = burgh_streets_weigh_slice(world, BURGH_WEIGHTING_CLEANEST,
                                                    STREETS_A_SLICE, factor_of, &work, &error);
    if (status != BURGH_OK) {
        burgh_job_fail(job, status, error.message);
    }
}

burgh_status burgh_clean_way_register(burgh_world *world, const burgh_town_ids *ids,
                                      burgh_error *error) {
    const burgh_system_def system = {
        .name = "town.weigh_streets",
        .function = weigh_streets,
        .phase = BURGH_PHASE_OBSERVE,
        BURGH_TERMS({ids->daily_life, BURGH_SINGLETON}, {ids->air, BURGH_RESOURCE},
                    {ids->map, BURGH_RESOURCE}, {ids->streets, BURGH_RESOURCE | BURGH_WRITE})};
    return burgh_install_systems(world, &system, 1, ids, sizeof *ids, error);
}
