/* A creature that is Unrouted gets a path from where it stands to its Target's door. If there is
 * none, its trip ends as unreachable. Only so many get one in a tick, and the rest wait their turn.
 */
#include "town/trips/path.h"

#include <burgh/spatial.h>

#include "base/sort.h"
#include "ecs/install.h"
#include "town/map/access.h"

#define NARROWEST_SIDE 0.4
#define HEEL_METRES 0.55f
#define ROUTES_PER_JOB 1

/* A tick finds this many routes, and enough more to serve every traveller within so many seconds.
 * So its routes cost in proportion to its steering, and keep up with trips of any usual length. */
#define FEWEST_ROUTES 8
#define LONGEST_WAIT 200.0

/* Searches for a way round a wall in one tick. Each costs as much as many routes. */
#define WALLED_ROUTES 2

/* The groups of the queue: those who stand with no path, those who have an old one, the walled. */
#define HAS_PATH ((uint64_t)1 << 62)
#define IS_WALLED ((uint64_t)1 << 63)

/* Metres from a new wall at which a walker is put down. */
#define STEP_ASIDE 0.6

/* Less than any body's radius, since a creature may be standing against a wall. */
#define SQUEEZE 0.05f

static burgh_approach approach_of(const burgh_building_row *building) {
    return (burgh_approach){building->door, building->bends.items, building->bends.count,
                            building->place, true};
}

/* `access` holds the bends, and so must outlive the approach. */
static burgh_approach approach_from(const burgh_path_plan *plan, burgh_point2 point, int32_t level,
                                    burgh_access *access) {
    burgh_access_search search = {.world = burgh_job_world(plan->job),
                                  .map = plan->map,
                                  .starts = &point,
                                  .start_count = 1,
                                  .level = level,
                                  .clearance = SQUEEZE,
                                  .may_bend = true};
    if (!burgh_access_find(&search, access)) {
        /* The bridge or the tunnel that it was on may have gone. */
        search.level = 0;
        if (level == 0 || !burgh_access_find(&search, access)) {
            return (burgh_approach){.door = point};
        }
    }
    return (burgh_approach){point, access->bends, access->bend_count, access->place, false};
}

/* A target need not be a building: anything with a Transform will do. */
static burgh_approach approach_to(const burgh_path_plan *plan, const burgh_town_ids *ids,
                                  burgh_entity target, burgh_access *access) {
    const burgh_world *world = burgh_job_world(plan->job);
    const burgh_building_row *building = burgh_town_map_building_of(world, ids, plan->map, target);
    if (building != NULL) {
        return approach_of(building);
    }
    const burgh_transform *place = burgh_entity_get(world, target, BURGH_TRANSFORM);
    return place != NULL ? approach_from(plan, burgh_ground_point(place), 0, access)
                         : (burgh_approach){.bend_count = 0};
}

/* A dog takes its leader's habits, and so its leader's way. */
static void apply_habits(burgh_path_plan *plan, const burgh_town_ids *ids, burgh_entity creature) {
    const burgh_world *world = burgh_job_world(plan->job);
    const burgh_entity *leader = burgh_entity_get(world, creature, ids->leash);
    burgh_entity chooser = leader != NULL ? *leader : creature;
    const uint64_t *stored = burgh_entity_get(world, chooser, BURGH_PSEUDO_RANDOM_SEED);
    uint64_t seed = stored != NULL ? *stored : burgh_entity_key(chooser);
    bool minds_air =
        burgh_entity_has(world, chooser, ids->pets.person) &&
        burgh_trait_of(seed, BURGH_TRAIT_CLEAN_WAY) < burgh_town_life(world, ids)->clean_way_share;
    plan->weighting = minds_air ? BURGH_WEIGHTING_CLEANEST : BURGH_WEIGHTING_SHORTEST;
    plan->side =
        (float)(NARROWEST_SIDE + (1 - NARROWEST_SIDE) * burgh_trait_of(seed, BURGH_TRAIT_SIDE));
    plan->inset = leader != NULL ? HEEL_METRES : 0;
}

static burgh_place turning_place(const burgh_path_plan *plan, const burgh_town_ids *ids,
                                 burgh_entity creature) {
    const burgh_world *world = burgh_job_world(plan->job);
    const burgh_stroll *stroll =
        burgh_entity_get(world, burgh_linked(world, creature, BURGH_OWNER), ids->stroll);
    const burgh_building_row *via =
        stroll != NULL ? burgh_town_map_building_of(world, ids, plan->map, stroll->via) : NULL;
    return via != NULL ? via->place : (burgh_place){0, 0};
}

static burgh_point2 nearest_on_outline(const burgh_building_row *building, burgh_point2 point) {
    burgh_outline outline = burgh_building_outline(building);
    burgh_point2 nearest = building->door;
    for (burgh_edge edge = {0}; burgh_outline_next(&outline, &edge);) {
        burgh_vector2 along = burgh_direction(edge.from, edge.to);
        double length = burgh_point2_distance(edge.from, edge.to);
        double metres = burgh_vector2_dot(burgh_point2_offset(edge.from, point), along);
        for (int side = -1; side <= 1; side += 2) {
            burgh_point2 beside = burgh_point_beside(
                edge.from, along, BURGH_CLAMP(metres, 0, length), side * STEP_ASIDE);
            if (burgh_point2_distance(beside, point) < burgh_point2_distance(nearest, point) &&
                !burgh_outline_contains(&outline, beside)) {
                nearest = beside;
            }
        }
    }
    return nearest;
}

/* For a creature with no way to the streets: if a building has been put down on it, the way from
 * beside that. */
static burgh_approach approach_from_under(const burgh_path_plan *plan, const burgh_town_ids *ids,
                                          burgh_point2 here, burgh_access *access) {
    const burgh_world *world = burgh_job_world(plan->job);
    const burgh_vector2 offsets[] = {{0, 0}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}};
    for (uint32_t index = 0; index < BURGH_COUNT(offsets); index++) {
        burgh_point2 probe = {here.x + 2 * SQUEEZE * offsets[index].x,
                              here.y + 2 * SQUEEZE * offsets[index].y};
        const burgh_building_row *building =
            burgh_town_map_building_of(world, ids, plan->map, burgh_building_pick(world, probe));
        if (building != NULL && building->use != BURGH_USE_PARK && !building->no_walls) {
            burgh_approach beside =
                approach_from(plan, nearest_on_outline(building, here), 0, access);
            return beside.place.street != 0 || building->place.street == 0 ? beside
                                                                           : approach_of(building);
        }
    }
    return (burgh_approach){.door = here};
}

/* Tries the other side of the street, and then other streets. If nothing is clear the creature has
 * its usual path, in case the wall goes. NOT_FOUND if it is sure that there is no way round. */
static burgh_status lay_past_walls(burgh_path_plan *plan, int32_t level, burgh_path *path,
                                   burgh_trip *trip) {
    const struct {
        float side;
        bool minds_walls;
    } tries[] = {
        {plan->side, false}, {0, false}, {-plan->side, false}, {plan->side, true}, {0, true}};
    for (uint32_t index = 0; index < BURGH_COUNT(tries); index++) {
        burgh_path_plan attempt = *plan;
        attempt.side = tries[index].side;
        attempt.minds_walls = tries[index].minds_walls;
        burgh_status status = burgh_path_lay(&attempt, path, &trip->streets, NULL);
        if (status == BURGH_ERROR_LIMIT) {
            break;
        }
        BURGH_TRY(status);
        if (burgh_path_is_clear(plan, level, path, &trip->streets)) {
            trip->walled = false;
            trip->stalled = 0;
            return BURGH_OK;
        }
    }
    return burgh_path_lay(plan, path, &trip->streets, NULL);
}

static void route_creature(burgh_job *job, const burgh_town_ids *ids, uint32_t row) {
    const burgh_world *world = burgh_job_world(job);
    burgh_transform place = ((const burgh_transform *)burgh_job_read(job, BURGH_TRANSFORM))[row];
    burgh_entity target = ((const burgh_entity *)burgh_job_read(job, ids->pets.target))[row];
    int32_t level = ((const burgh_level *)burgh_job_read(job, ids->level))[row].level;
    burgh_trip *trip = (burgh_trip *)burgh_job_write(job, ids->trip) + row;
    burgh_path *path = (burgh_path *)burgh_job_write(job, ids->path) + row;
    burgh_commands *commands = burgh_job_commands(job, row);
    burgh_entity creature = burgh_job_entity(job, row);

    burgh_point2 here = burgh_ground_point(&place);
    burgh_path_plan plan = {.job = job, .map = burgh_resource_get(world, ids->map)};
    const burgh_building_row *left = burgh_town_map_building_of(world, ids, plan.map, trip->source);
    bool at_door = left != NULL && burgh_same_point(here, left->door);
    burgh_access way_out, way_in;
    plan.from = at_door ? approach_of(left) : approach_from(&plan, here, level, &way_out);
    if (plan.from.place.street == 0 && !at_door) {
        plan.from = approach_from_under(&plan, ids, here, &way_out);
    }
    if (!burgh_same_point(here, plan.from.door)) {
        place.position.x = plan.from.door.x;
        place.position.y = plan.from.door.y;
        burgh_commands_set(commands, creature, BURGH_TRANSFORM, &place);
    }
    plan.to = approach_to(&plan, ids, target, &way_in);
    if (!burgh_is_entity(trip->goal) && burgh_entity_equal(trip->source, target)) {
        plan.turn = turning_place(&plan, ids, creature);
    }
    apply_habits(&plan, ids, creature);

    burgh_status status = trip->walled ? lay_past_walls(&plan, level, path, trip)
                                       : burgh_path_lay(&plan, path, &trip->streets, NULL);
    if (status == BURGH_ERROR_OUT_OF_MEMORY) {
        burgh_job_fail(job, status, "out of memory for a path.");
        return;
    }
    burgh_trip_take_path(world, trip, target, plan.from.door, path);
    if (status != BURGH_OK && trip->outcome == BURGH_TRIP_BEGAN &&
        burgh_entity_alive(world, target)) {
        trip->outcome = BURGH_TRIP_UNREACHABLE;
    }
    burgh_commands_remove(commands, creature, ids->unrouted);
}

/* Those who wait for a path in this tick. The arrays go by their places in the query. */
typedef struct route_queue {
    const burgh_town_ids *ids;
    uint64_t *ranks;
    const burgh_list **first_paths; /* The streets of those who have just got their first. */
    uint64_t last_served, last_walled;
} route_queue;

/* By the start of the trip and then by record, so that the order of rows decides nothing. */
static void rank_creatures(burgh_job *job, void *context) {
    route_queue *queue = context;
    const burgh_trip *trips = burgh_job_read(job, queue->ids->trip);
    const burgh_entity *records = burgh_job_read(job, BURGH_OWNER);
    for (uint32_t row = 0, first = burgh_job_first(job); row < burgh_job_count(job); row++) {
        uint64_t group =
            trips[row].walled ? IS_WALLED : (burgh_is_entity(trips[row].goal) ? HAS_PATH : 0);
        queue->ranks[first + row] = group | (trips[row].began << 32) % HAS_PATH |
                                    (records != NULL ? records[row].index : 0);
        queue->first_paths[first + row] = NULL;
    }
}

static void serve_creatures(burgh_job *job, void *context) {
    route_queue *queue = context;
    const burgh_trip *trips = burgh_job_read(job, queue->ids->trip);
    for (uint32_t row = 0, first = burgh_job_first(job); row < burgh_job_count(job); row++) {
        uint64_t rank = queue->ranks[first + row];
        if (rank <= (rank < IS_WALLED ? queue->last_served : queue->last_walled)) {
            route_creature(job, queue->ids, row);
            queue->first_paths[first + row] = rank < HAS_PATH ? &trips[row].streets : NULL;
        }
    }
}

static void count_footfall(burgh_world *world, const route_queue *queue, uint32_t count) {
    burgh_footfall_counts *footfall = burgh_resource_edit(world, queue->ids->footfall);
    uint32_t *counts = footfall->trips.items;
    for (uint32_t place = 0; place < count; place++) {
        const burgh_list *path = queue->first_paths[place];
        for (uint32_t index = 0; path != NULL && index < path->count; index++) {
            burgh_street street = ((const burgh_street *)path->items)[index];
            if (street - 1 < footfall->trips.count) {
                counts[street - 1]++;
            }
        }
    }
}

static void route_creatures(burgh_job *job, void *context) {
    const burgh_town_ids *ids = context;
    burgh_world *world = burgh_job_world(job);
    uint32_t count = burgh_query_count(world, ids->unrouted_creatures);
    route_queue queue = {.ids = ids,
                         .ranks = burgh_job_scratch(job, 3 * (size_t)count, sizeof(uint64_t)),
                         .first_paths =
                             (const burgh_list **)burgh_job_scratch(job, count, sizeof(void *))};
    if (queue.ranks == NULL || queue.first_paths == NULL) {
        return;
    }
    burgh_job_each(job, ids->unrouted_creatures, 0, rank_creatures, &queue);
    uint64_t *sorted = memcpy(queue.ranks + count, queue.ranks, count * sizeof *sorted);
    burgh_sort_keys(sorted, sorted + count, count);
    uint32_t unwalled = count;
    while (unwalled > 0 && sorted[unwalled - 1] >= IS_WALLED) {
        unwalled--;
    }
    double budget = FEWEST_ROUTES + burgh_query_count(world, ids->travellers) *
                                        burgh_world_tick_seconds(world) / LONGEST_WAIT;
    queue.last_served = sorted[(uint32_t)BURGH_MIN(budget, count) - 1];
    queue.last_walled = sorted[BURGH_MIN(unwalled + WALLED_ROUTES, count) - 1];
    burgh_job_each(job, ids->unrouted_creatures, ROUTES_PER_JOB, serve_creatures, &queue);
    count_footfall(world, &queue, count);
}

burgh_status burgh_routing_register(burgh_world *world, const burgh_town_ids *ids,
                                    burgh_error *error) {
    const burgh_system_def system = {
        .name = "town.route",
        .function = route_creatures,
        .flags = BURGH_SYSTEM_ONCE,
        .phase = BURGH_PHASE_ROUTE,
        BURGH_TERMS(BURGH_UNROUTED_TERMS(ids), {BURGH_TRANSFORM, BURGH_LOOKUP},
                    {BURGH_OWNER, BURGH_LOOKUP}, {BURGH_PSEUDO_RANDOM_SEED, BURGH_LOOKUP},
                    {ids->leash, BURGH_LOOKUP}, {ids->stroll, BURGH_LOOKUP},
                    {ids->building, BURGH_LOOKUP},
                    {ids->daily_life, BURGH_SINGLETON | BURGH_OPTIONAL}, {ids->map, BURGH_RESOURCE},
                    {ids->streets, BURGH_RESOURCE}, {ids->walls, BURGH_RESOURCE},
                    {ids->footfall, BURGH_RESOURCE | BURGH_WRITE})};
    return burgh_install_systems(world, &system, 1, ids, sizeof *ids, error);
}
