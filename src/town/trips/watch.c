/* Watches the creatures on the street. One whose Target has changed, that has been put elsewhere,
 * or that is getting nowhere looks for its way again. One whose Target has gone makes for home. One
 * at the end of its path has arrived, and one that takes far too long gives up. Either way its pet
 * or resident is put indoors. The clock stands for one that is held still on purpose. */
#include "town/trips/trips.h"

#include <burgh/spatial.h>

#include "base/bits.h"
#include "ecs/install.h"

#include <assert.h>
#include <float.h>

#define STALL_SECONDS 15.0f
#define PROGRESS_METRES 0.3f

/* Between two looks nobody gets further than this many metres, and so many times its own speed. */
#define JUMP_METRES 5.0
#define JUMP_PACES 4.0

/* Ticks between looks at what misses the cache and is seldom amiss: the target, and progress. */
#define CLOSE_LOOK_INTERVAL 32

/* Ticks between looks at a routed creature that has not arrived. It cannot stray by itself. */
#define ROUTED_INTERVAL 16
#define ROUTED_CLOSE_LOOK_INTERVAL 128

#define ROWS_AT_ONCE 256

/* What one call knows of the tick. */
typedef struct watch {
    const burgh_world *world;
    const burgh_town_ids *ids;
    const burgh_town_map *map;
    uint64_t tick;
    uint32_t host_parts;
    uint32_t interval; /* Ticks since the last look. */
    double seconds;    /* Likewise. */
} watch;

/* One creature's columns. */
typedef struct walker {
    burgh_entity record;
    burgh_point2 position;
    const burgh_path *path;
    burgh_trip *trip;
    burgh_entity *target;
    burgh_level *level;
    burgh_current_lane *lane;
    float speed;
    bool looks_closely, is_paused, is_steered;
} walker;

static bool is_overdue(const burgh_world *world, const burgh_trip *trip) {
    return burgh_trip_seconds(world, trip) > 3.0 * trip->free_seconds + 300;
}

static bool is_at_end(const burgh_path *path) {
    return path->next >= path->waypoints.count;
}

/* A creature keeps off the ground until the way on is clear there. Otherwise one that cut the last
 * corner of a tunnel could come up inside a building. */
static void follow_lane(const watch *now, const walker *one) {
    const burgh_street *streets = one->trip->streets.items;
    uint32_t next = one->path->next;
    burgh_street street = next < one->trip->streets.count ? streets[next] : 0;
    const burgh_segment_row *segment = burgh_town_map_segment_of(now->map, street);
    int32_t level = segment != NULL ? segment->level : 0;
    one->lane->street = street;
    if (level != 0 || one->level->level == 0 ||
        burgh_walls_line_of_sight(burgh_walls_get(now->world), one->position,
                                  burgh_waypoint_point(one->path, next), 0, 0)) {
        one->level->level = level;
    }
}

static bool has_stalled(const burgh_world *world, const walker *one) {
    burgh_trip *trip = one->trip;
    float distance = (float)burgh_point2_distance(one->position,
                                                  burgh_waypoint_point(one->path, one->path->next));
    if (distance < trip->closest - PROGRESS_METRES) {
        trip->closest = distance;
        trip->stalled = 0;
    } else {
        trip->stalled += (float)(CLOSE_LOOK_INTERVAL * burgh_world_tick_seconds(world));
    }
    if (trip->stalled <= STALL_SECONDS) {
        return false;
    }
    trip->walled |= !burgh_walls_line_of_sight(burgh_walls_get(world), one->position,
                                               burgh_waypoint_point(one->path, one->path->next),
                                               one->level->level, 0);
    return true;
}

static bool has_jumped(double seconds, const walker *one) {
    float *seen_at = one->trip->seen_at;
    double x = one->position.x - seen_at[0], y = one->position.y - seen_at[1];
    double most = JUMP_METRES + JUMP_PACES * seconds * BURGH_MAX(one->speed, one->trip->pace);
    bool was_seen = seen_at[0] != 0 || seen_at[1] != 0;
    seen_at[0] = (float)one->position.x;
    seen_at[1] = (float)one->position.y;
    return was_seen && x * x + y * y > most * most;
}

static void turn_for_home(const burgh_world *world, const burgh_town_ids *ids, const walker *one) {
    burgh_entity home = burgh_town_home_of(world, ids, one->record);
    if (burgh_entity_alive(world, home)) {
        *one->target = home;
    } else if (one->trip->outcome == BURGH_TRIP_BEGAN) {
        one->trip->outcome = BURGH_TRIP_UNREACHABLE;
    }
}

static void go_indoors(burgh_job *job, const burgh_town_ids *ids, uint32_t row, const walker *one) {
    burgh_world *world = burgh_job_world(job);
    burgh_commands *commands = burgh_job_commands(job, row);
    burgh_entity creature = burgh_job_entity(job, row);
    const burgh_trip *trip = one->trip;
    assert(trip->outcome != BURGH_TRIP_BEGAN);
    burgh_entity building = trip->outcome == BURGH_TRIP_UNREACHABLE ? trip->source : *one->target;
    if (!burgh_entity_alive(world, building)) {
        building = burgh_town_home_of(world, ids, one->record);
    }
    burgh_commands_set(commands, creature, BURGH_DELETED, NULL);
    burgh_commands_remove(commands, one->record, ids->pets.current_transport);
    if (burgh_entity_has(world, one->record, ids->stroll)) {
        burgh_commands_remove(commands, one->record, ids->stroll);
    }
    if (burgh_entity_alive(world, building)) {
        burgh_commands_set(commands, one->record, ids->pets.current_building, &building);
        burgh_shelter_note(world, ids, commands, one->record, building);
    }
    burgh_announce_trip(commands, ids,
                        (burgh_trip_event){one->record, creature, *one->target, trip->outcome});
    if (trip->outcome == BURGH_TRIP_ARRIVED) {
        burgh_counter_add(world, ids->finished, 1);
        burgh_counter_add(world, ids->late, trip->free_seconds > 0 && is_overdue(world, trip));
    } else if (trip->outcome == BURGH_TRIP_UNREACHABLE) {
        burgh_counter_add(world, ids->unreachable, 1);
    }
}

/* Returns whether the creature needs a new path. */
static bool judge(const watch *now, const walker *one) {
    burgh_trip *trip = one->trip;
    if (!burgh_entity_equal(*one->target, trip->goal)) {
        trip->stalled = 0;
        return true;
    }
    if (now->host_parts & BURGH_TOWN_MOVEMENT) {
        return false;
    }
    if (has_jumped(now->seconds, one) && !(now->host_parts & BURGH_TOWN_ROUTING)) {
        trip->stalled = 0;
        return true;
    }
    if (one->is_paused || (one->speed <= 0 && !is_at_end(one->path))) {
        trip->began = BURGH_MIN(trip->began + now->interval, now->tick);
        return false;
    }
    if (is_at_end(one->path)) {
        trip->outcome = BURGH_TRIP_ARRIVED;
        return false;
    }
    if (one->looks_closely && is_overdue(now->world, trip)) {
        /* Only a crowd is a reason to let it through. */
        trip->outcome = trip->walled ? BURGH_TRIP_UNREACHABLE : BURGH_TRIP_ABANDONED;
        return false;
    }
    if (trip->heading_for != one->path->next || one->level->level != 0) {
        follow_lane(now, one);
    }
    if (trip->heading_for != one->path->next) {
        trip->heading_for = one->path->next;
        trip->closest = FLT_MAX;
    }
    return one->looks_closely && one->is_steered && !(now->host_parts & BURGH_TOWN_ROUTING) &&
           has_stalled(now->world, one);
}

/* By its record, so that every look costs about the same. */
static bool gets_close_look(uint64_t tick, burgh_entity record, bool is_steered) {
    return is_steered ? (tick / BURGH_WATCH_INTERVAL + record.index) %
                                (CLOSE_LOOK_INTERVAL / BURGH_WATCH_INTERVAL) ==
                            0
                      : (tick / ROUTED_INTERVAL + record.index) %
                                (ROUTED_CLOSE_LOOK_INTERVAL / ROUTED_INTERVAL) ==
                            0;
}

/* Each creature's lists, and its segment, are somewhere else in memory. So all that a batch of rows
 * needs is asked for first. */
BURGH_INLINE void prefetch_ways(const watch *now, const burgh_path *paths, const burgh_trip *trips,
                                uint32_t count) {
    const burgh_town_map *map = now->map;
    uint32_t turned[ROWS_AT_ONCE], turned_count = 0;
    for (uint32_t row = 0; row < count; row++) {
        turned[turned_count] = row;
        turned_count += (trips[row].heading_for != paths[row].next) &
                        (paths[row].next < trips[row].streets.count);
    }
    for (uint32_t index = 0; index < turned_count; index++) {
        uint32_t row = turned[index];
        BURGH_PREFETCH((const burgh_street *)trips[row].streets.items + paths[row].next);
    }
    for (uint32_t index = 0; index < turned_count; index++) {
        uint32_t row = turned[index];
        uint32_t segment = ((const burgh_street *)trips[row].streets.items)[paths[row].next] - 1;
        if (segment < map->segments.count) {
            BURGH_PREFETCH(&((const burgh_segment_row *)map->segments.items)[segment].level);
        }
    }
}

/* Whether all who get a close look still have their targets. Asked in one loop, the answers come
 * side by side, as do the waypoints that the steered are measured against. */
static bool prepare_close_looks(const watch *now, const burgh_entity *records,
                                const burgh_entity *targets, const burgh_path *paths,
                                uint32_t count, bool is_steered) {
    uint32_t rows[ROWS_AT_ONCE], listed = 0;
    for (uint32_t row = 0; row < count; row++) {
        rows[listed] = row;
        listed += gets_close_look(now->tick, records[row], is_steered);
    }
    bool have_targets = true;
    for (uint32_t index = 0; index < listed; index++) {
        const burgh_path *path = &paths[rows[index]];
        if (is_steered && !is_at_end(path)) {
            BURGH_PREFETCH((const burgh_waypoint *)path->waypoints.items + path->next);
        }
        have_targets &= burgh_entity_alive(now->world, targets[rows[index]]);
    }
    return have_targets;
}

static void watch_trips(burgh_job *job, void *context) {
    const burgh_town_ids *ids = context;
    const burgh_world *world = burgh_job_world(job);
    const burgh_town_settings *settings = burgh_resource_get(world, ids->settings);
    const burgh_entity *records = burgh_job_read(job, BURGH_OWNER);
    const burgh_transform *transforms = burgh_job_read(job, BURGH_TRANSFORM);
    const burgh_path *paths = burgh_job_read(job, ids->path);
    burgh_trip *trips = burgh_job_write(job, ids->trip);
    burgh_entity *targets = burgh_job_write(job, ids->pets.target);
    burgh_level *levels = burgh_job_write(job, ids->level);
    burgh_current_lane *lanes = burgh_job_write(job, ids->pets.human_lane);
    lanes = lanes != NULL ? lanes : burgh_job_write(job, ids->pets.animal_lane);
    bool routed = burgh_job_read(job, ids->unrouted) == NULL;
    bool is_paused = burgh_job_read(job, ids->pause) != NULL;
    const burgh_body *bodies = burgh_job_read(job, ids->body);
    bool is_steered = burgh_job_read(job, ids->passage) == NULL;
    uint32_t routed_interval = is_paused ? BURGH_BEAT_INTERVAL : ROUTED_INTERVAL;
    uint32_t interval = is_steered ? BURGH_WATCH_INTERVAL : routed_interval;
    const watch now = {world,
                       ids,
                       burgh_resource_get(world, ids->map),
                       burgh_world_tick(world),
                       settings->host_parts,
                       interval,
                       interval * burgh_world_tick_seconds(world)};

    bool have_targets = false;
    bool looks_at_all = now.tick % interval < BURGH_WATCH_INTERVAL;
    for (uint32_t row = 0, count = burgh_job_count(job); row < count; row++) {
        if (looks_at_all && row % ROWS_AT_ONCE == 0) {
            uint32_t ahead = BURGH_MIN(count - row, ROWS_AT_ONCE);
            have_targets = prepare_close_looks(&now, records + row, targets + row, paths + row,
                                               ahead, is_steered);
            prefetch_ways(&now, paths + row, trips + row, ahead);
        }
        if (!looks_at_all && !is_at_end(&paths[row])) {
            continue;
        }
        const walker one = {.record = records[row],
                            .position = burgh_ground_point(&transforms[row]),
                            .path = &paths[row],
                            .trip = &trips[row],
                            .target = &targets[row],
                            .level = &levels[row],
                            .lane = &lanes[row],
                            .speed = bodies != NULL ? bodies[row].speed : trips[row].pace,
                            .looks_closely = gets_close_look(now.tick, records[row], is_steered),
                            .is_steered = is_steered,
                            .is_paused = is_paused};
        if (((!have_targets && one.looks_closely) || is_at_end(one.path)) && !is_paused &&
            !burgh_entity_alive(world, targets[row])) {
            turn_for_home(world, ids, &one);
        }
        if (routed && one.trip->outcome == BURGH_TRIP_BEGAN && judge(&now, &one)) {
            burgh_commands_set(burgh_job_commands(job, row), burgh_job_entity(job, row),
                               ids->unrouted, NULL);
        }
        if (one.trip->outcome == BURGH_TRIP_ARRIVED &&
            burgh_plan_reach_stop(job, row, ids, one.record, *one.target)) {
            one.trip->outcome = BURGH_TRIP_BEGAN;
        }
        if (one.trip->outcome != BURGH_TRIP_BEGAN) {
            go_indoors(job, ids, row, &one);
        }
    }
}

/* A pet or resident record is left nowhere if the host destroys its creature. */
static void bring_home_strays(burgh_job *job, void *context) {
    const burgh_town_ids *ids = context;
    const burgh_world *world = burgh_job_world(job);
    for (uint32_t row = 0; row < burgh_job_count(job); row++) {
        burgh_entity record = burgh_job_entity(job, row);
        burgh_entity home = burgh_town_home_of(world, ids, record);
        burgh_commands *commands = burgh_job_commands(job, row);
        burgh_commands_set(commands, record, ids->pets.current_building, &home);
        burgh_commands_remove(commands, record, ids->stroll);
    }
}

#define WATCHING_TERMS(ids)                                                                        \
    {(ids)->trip, BURGH_WRITE}, {(ids)->pets.target, BURGH_WRITE}, {(ids)->level, BURGH_WRITE},    \
        {(ids)->pets.human_lane, BURGH_WRITE | BURGH_ANY},                                         \
        {(ids)->pets.animal_lane, BURGH_WRITE | BURGH_ANY}, {(ids)->path, BURGH_READ},             \
        {BURGH_TRANSFORM, BURGH_READ}, {BURGH_OWNER, BURGH_READ},                                  \
        {(ids)->unrouted, BURGH_OPTIONAL}, {(ids)->pause, BURGH_OPTIONAL},                         \
        {(ids)->body, BURGH_OPTIONAL}, {(ids)->pets.unspawned, BURGH_WITHOUT},                     \
        {BURGH_OWNER, BURGH_LOOKUP}, {(ids)->household, BURGH_LOOKUP},                             \
        {BURGH_TRANSFORM, BURGH_LOOKUP}, {(ids)->plan, BURGH_LOOKUP | BURGH_WRITE},                \
        {(ids)->map, BURGH_RESOURCE}, {(ids)->settings, BURGH_RESOURCE},                           \
        {(ids)->walls, BURGH_RESOURCE}, BURGH_IN_PLAY

burgh_status burgh_watching_register(burgh_world *world, const burgh_town_ids *ids,
                                     burgh_error *error) {
    const burgh_system_def systems[] = {
        /* Never in the tick after spawning, when a ResetTrip may be on its way to the creature. */
        {.name = "town.watch_trips",
         .function = watch_trips,
         .phase = BURGH_PHASE_OBSERVE,
         .interval = BURGH_WATCH_INTERVAL,
         .offset = BURGH_BEAT_OFFSET,
         BURGH_TERMS(WATCHING_TERMS(ids), {ids->passage, BURGH_WITHOUT})},
        {.name = "town.watch_routed_trips",
         .function = watch_trips,
         .phase = BURGH_PHASE_OBSERVE,
         .interval = BURGH_BEAT_INTERVAL,
         .offset = BURGH_BEAT_OFFSET,
         BURGH_TERMS(WATCHING_TERMS(ids), {ids->passage, BURGH_READ})},
        {.name = "town.bring_home_strays",
         .function = bring_home_strays,
         .interval = BURGH_SPAWN_INTERVAL,
         .offset = BURGH_SPAWN_INTERVAL / 2 + 1,
         BURGH_TERMS({ids->traits, BURGH_READ}, {ids->pets.current_building, BURGH_WITHOUT},
                     {ids->pets.current_transport, BURGH_WITHOUT}, BURGH_IN_PLAY,
                     {BURGH_OWNER, BURGH_LOOKUP}, {ids->household, BURGH_LOOKUP})}};
    return burgh_install_systems(world, systems, BURGH_COUNT(systems), ids, sizeof *ids, error);
}
