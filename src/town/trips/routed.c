/* Routed movement. A creature with a TownPassage goes along its path at its own pace, less what a
 * crowd costs it, and minds neither bodies nor walls. Between waypoints any number of ticks is one
 * addition, so the system rests until someone looks. */
#include "town/trips/trips.h"

#include <burgh/spatial.h>

#include "base/bits.h"
#include "ecs/rest.h"
#include "spatial/ground.h"

/* Metres after which it looks at its path again, in case the host has written that or its place. */
#define LONGEST_STRETCH 32.0

/* Adding the rounder and taking it off again leaves a multiple of the step. Within the reach, sums
 * of those are exact, so n strides at once come to the same bits as one at a time. */
#define GRID_STEP 0x1p-24
#define GRID_ROUNDER (0x1.8p52 * GRID_STEP)
#define GRID_REACH 1e8

#define ROWS_AT_ONCE 512
#define CROWD_INTERVAL 32

/* Kladek's formula as Weidmann fitted it (Transporttechnik der Fussgänger, 1993), in people a
 * square metre. */
#define KLADEK_GAMMA 1.913
#define JAM_DENSITY 5.4

/* Below this density the formula is within 0.1% of free walking. */
#define FREE_DENSITY 0.25

/* The formula stops a jam for good, where a real one drains from its front. */
#define MOST_HINDRANCE 0.85

/* Metres. People on a shorter segment are as close to those on the next as to each other. */
#define SHORTEST_CROWD 5.0

/* Metres of street beyond the lane on each side, in which the lane's walkers have their bodies. */
#define LANE_MARGIN 0.35

/* So many, with the walker itself, are free even on the least of segments. */
#define MOST_UNCROWDED                                                                             \
    (1 + FREE_DENSITY * SHORTEST_CROWD * 2 * (BURGH_NARROWEST_LANE + LANE_MARGIN))

static double on_grid(double metres) {
    return metres + GRID_ROUNDER - GRID_ROUNDER;
}

static burgh_quaternion facing(burgh_vector2 direction) {
    float sine = sqrtf(fabsf(1 - direction.x) / 2);
    return (burgh_quaternion){0, 0, copysignf(sine, direction.y),
                              sqrtf(fabsf(1 + direction.x) / 2)};
}

/* Goes `metres` along the path, round its corners, and notes the straight stretch that follows. */
static void take_corners(burgh_path *path, double metres, burgh_transform *place,
                         burgh_passage *passage) {
    const burgh_waypoint *waypoints = path->waypoints.items;
    passage->ahead = 0;
    for (; path->next < path->waypoints.count; path->next++) {
        const burgh_waypoint *next = &waypoints[path->next];
        double x = next->x - place->position.x, y = next->y - place->position.y;
        double distance = sqrt(x * x + y * y);
        bool is_last = path->next + 1 == path->waypoints.count;
        if (distance <= metres && !is_last) {
            place->position.x = next->x;
            place->position.y = next->y;
            metres -= distance;
            continue;
        }
        /* As in steering, it has arrived once it is near the end. */
        double left = distance - (is_last ? next->radius : 0);
        if (!(left > 0 && distance > 0)) {
            continue;
        }
        double stride = BURGH_MIN(metres, left);
        x /= distance;
        y /= distance;
        place->position.x += x * stride;
        place->position.y += y * stride;
        if (left > metres) {
            passage->direction = (burgh_vector2){(float)x, (float)y};
            passage->ahead = BURGH_MIN(left - metres, LONGEST_STRETCH);
            place->rotation = facing(passage->direction);
            return;
        }
    }
    passage->direction = (burgh_vector2){0, 0};
}

static float speed_of(const burgh_body *body, const burgh_passage *passage) {
    float speed = body->speed * (1 - passage->hindrance);
    return speed > 0 ? speed : 0;
}

static burgh_vector3 velocity_of(const burgh_passage *passage, float speed) {
    return (burgh_vector3){passage->direction.x * speed, passage->direction.y * speed, 0};
}

/* Metres for which it may go straight on: none, if that could not be added up exactly. */
static inline double room_ahead(const burgh_point3 *place, const burgh_passage *passage,
                                double stride) {
    double ahead = on_grid(passage->ahead);
    return fabs(place->x) + fabs(place->y) + 2 * ahead + stride < GRID_REACH &&
                   fabsf(passage->direction.x) + fabsf(passage->direction.y) < 2
               ? ahead
               : 0;
}

static inline void go_straight(double stride, double strides, burgh_point3 *place,
                               burgh_passage *passage) {
    passage->ahead = on_grid(passage->ahead) - stride * strides;
    place->x = on_grid(place->x) + on_grid(passage->direction.x * stride) * strides;
    place->y = on_grid(place->y) + on_grid(passage->direction.y * stride) * strides;
}

/* Takes up to `ticks` strides, as far as they keep it on its stretch, and returns how many. */
static inline uint32_t go_to_corner(double stride, uint32_t ticks, burgh_point3 *place,
                                    burgh_passage *passage) {
    double room = room_ahead(place, passage, stride);
    if (!(room > 0)) {
        return 0;
    }
    /* Half a step of the grid keeps the quotient clear of whole numbers. */
    uint32_t strides = room > stride * ticks ? ticks : (uint32_t)((room - GRID_STEP / 2) / stride);
    go_straight(stride, strides, place, passage);
    return strides;
}

/* A row that has come to a corner, and the ticks that it has left. */
typedef struct turner {
    uint32_t row, ticks;
} turner;

/* One call's columns. */
typedef struct routed_rows {
    const burgh_body *bodies;
    burgh_passage *passages;
    burgh_transform *places;
    burgh_vector3 *velocities;
    burgh_path *paths;
    double tick_seconds;
    bool may_turn; /* They wait for new paths, and so look at theirs in every tick. */
} routed_rows;

/* Takes one corner of each in a round, so that the processor can work on several at once. */
static void see_turners_through(routed_rows rows, turner *turners, uint32_t count) {
    for (turner *one = turners; !rows.may_turn && one < turners + count; one++) {
        burgh_passage *passage = &rows.passages[one->row];
        double stride = on_grid(speed_of(&rows.bodies[one->row], passage) * rows.tick_seconds);
        one->ticks -= go_to_corner(stride, one->ticks, &rows.places[one->row].position, passage);
    }
    while (count > 0) {
        uint32_t again = 0;
        for (uint32_t index = 0; index < count; index++) {
            turner one = turners[index];
            burgh_passage *passage = &rows.passages[one.row];
            burgh_transform *place = &rows.places[one.row];
            burgh_path *path = &rows.paths[one.row];
            float speed = speed_of(&rows.bodies[one.row], passage);
            double stride = on_grid(speed * rows.tick_seconds);
            take_corners(path, stride, place, passage);
            passage->ahead = rows.may_turn ? 0 : passage->ahead;
            one.ticks -= 1 + go_to_corner(stride, one.ticks - 1, &place->position, passage);
            rows.velocities[one.row] = velocity_of(passage, speed);
            turners[again] = one;
            again += one.ticks > 0 && path->next < path->waypoints.count;
        }
        count = again;
    }
}

/* Each path is somewhere else in memory, so corners wait until all have been asked for. */
static void move_rows(routed_rows rows, uint32_t first, uint32_t end, uint32_t ticks) {
    turner turners[ROWS_AT_ONCE];
    uint32_t count = 0;
    double strides[ROWS_AT_ONCE];
    for (uint32_t row = first; row < end; row++) {
        float speed = speed_of(&rows.bodies[row], &rows.passages[row]);
        strides[row - first] = on_grid(speed * rows.tick_seconds);
        rows.velocities[row] = velocity_of(&rows.passages[row], speed);
    }
    /* Who is near a corner cannot be guessed, so there is no branch on it. */
    const double taken[] = {0, ticks};
    for (uint32_t row = first; row < end; row++) {
        burgh_passage *passage = &rows.passages[row];
        burgh_point3 *place = &rows.places[row].position;
        double stride = strides[row - first];
        double room = rows.may_turn ? 0 : room_ahead(place, passage, stride);
        bool is_clear = room > stride * ticks;
        if (room > 0) {
            go_straight(stride, taken[is_clear], place, passage);
        }
        turners[count] = (turner){row, ticks};
        count += !is_clear;
    }
    for (uint32_t index = 0; index < count; index++) {
        const burgh_path *path = &rows.paths[turners[index].row];
        if (path->next + 1 < path->waypoints.count) {
            BURGH_PREFETCH((const burgh_waypoint *)path->waypoints.items + path->next);
            BURGH_PREFETCH((const burgh_waypoint *)path->waypoints.items + path->next + 1);
        }
    }
    see_turners_through(rows, turners, count);
}

static void follow_routes(burgh_job *job, void *context) {
    const burgh_town_ids *ids = context;
    const burgh_world *world = burgh_job_world(job);
    uint32_t count = burgh_job_count(job);
    if (burgh_job_read(job, ids->steering) != NULL) {
        for (uint32_t row = 0; row < count; row++) {
            burgh_commands_remove(burgh_job_commands(job, row), burgh_job_entity(job, row),
                                  ids->passage);
        }
        /* Steering takes a tick to equip a creature, through which it must not stand still. */
        if (burgh_job_read(job, ids->desired_velocity) != NULL) {
            return;
        }
    }
    const routed_rows rows = {.bodies = burgh_job_read(job, ids->body),
                              .passages = burgh_job_write(job, ids->passage),
                              .places = burgh_job_write(job, BURGH_TRANSFORM),
                              .velocities = burgh_job_write(job, ids->velocity),
                              .paths = burgh_job_write(job, ids->path),
                              .tick_seconds = burgh_world_tick_seconds(world),
                              .may_turn = burgh_job_read(job, ids->unrouted) != NULL};
    for (uint32_t first = 0; first < count; first += ROWS_AT_ONCE) {
        move_rows(rows, first, BURGH_MIN(first + ROWS_AT_ONCE, count), burgh_job_ticks(job));
    }
    const burgh_ground *ground = burgh_resource_get(world, ids->ground);
    for (uint32_t row = 0; ground->columns > 0 && row < count; row++) {
        burgh_transform *place = &rows.places[row];
        place->position.z = burgh_ground_height(ground, burgh_ground_point(place));
    }
}

/* Its only event is letting go of those who are to be steered. */
static uint32_t ticks_of_following(burgh_job *job, void *context) {
    const burgh_town_ids *ids = context;
    return burgh_job_read(job, ids->steering) != NULL ? 0 : UINT32_MAX;
}

/* The share of its speed that a walker loses to `others` on the same segment. */
static float hindrance_on(const burgh_segment_row *segment, uint32_t others) {
    double length = BURGH_MAX(burgh_point2_distance(segment->from, segment->to), SHORTEST_CROWD);
    double density = others / (length * 2 * (segment->lane + LANE_MARGIN));
    if (!(density > FREE_DENSITY)) {
        return 0;
    }
    double lost = burgh_exponential(-KLADEK_GAMMA * (1 / density - 1 / JAM_DENSITY));
    return (float)BURGH_MIN(lost, MOST_HINDRANCE);
}

typedef struct census {
    const burgh_town_ids *ids;
    const burgh_town_map *map;
    uint32_t *people; /* For each segment. */
} census;

static void hinder_walkers(burgh_job *job, void *context) {
    const census *streets = context;
    const burgh_current_lane *lanes = burgh_job_read(job, streets->ids->pets.human_lane);
    lanes = lanes != NULL ? lanes : burgh_job_read(job, streets->ids->pets.animal_lane);
    burgh_passage *passages = burgh_job_write(job, streets->ids->passage);
    for (uint32_t row = 0, count = burgh_job_count(job); row < count; row++) {
        burgh_street street = lanes[row].street;
        uint32_t people =
            street - 1 < streets->map->segments.count ? streets->people[street - 1] : 0;
        const burgh_segment_row *segment =
            people > MOST_UNCROWDED ? burgh_town_map_segment_of(streets->map, street) : NULL;
        passages[row].hindrance = segment != NULL ? hindrance_on(segment, people - 1) : 0;
    }
}

static void count_people(burgh_job *job, void *context) {
    const census *streets = context;
    const burgh_current_lane *lanes = burgh_job_read(job, streets->ids->pets.human_lane);
    for (uint32_t row = 0, count = burgh_job_count(job); row < count; row++) {
        if (lanes[row].street - 1 < streets->map->segments.count) {
            streets->people[lanes[row].street - 1]++;
        }
    }
}

/* Those who are steered count too, so a focus changes nothing for the rest. */
static void feel_crowds(burgh_job *job, void *context) {
    const burgh_town_ids *ids = context;
    const burgh_world *world = burgh_job_world(job);
    census streets = {ids, burgh_resource_get(world, ids->map), NULL};
    size_t segments = (size_t)streets.map->segments.count + 1;
    streets.people = burgh_job_scratch(job, segments, sizeof *streets.people);
    if (streets.people != NULL) {
        memset(streets.people, 0, segments * sizeof *streets.people);
        (void)burgh_query_each(world, ids->people_on_streets, count_people, &streets, NULL);
        burgh_job_each(job, ids->routed_creatures, 0, hinder_walkers, &streets);
    }
}

burgh_status burgh_routed_register(burgh_world *world, const burgh_town_ids *ids,
                                   burgh_error *error) {
    const burgh_system_def systems[] = {
        {.name = "town.follow_routes",
         .function = follow_routes,
         .phase = BURGH_PHASE_MOVE,
         BURGH_TERMS({ids->passage, BURGH_WRITE}, {BURGH_TRANSFORM, BURGH_WRITE},
                     {ids->velocity, BURGH_WRITE}, {ids->path, BURGH_WRITE},
                     {ids->body, BURGH_READ}, {ids->unrouted, BURGH_OPTIONAL},
                     {ids->steering, BURGH_OPTIONAL}, {ids->desired_velocity, BURGH_OPTIONAL},
                     {ids->pets.unspawned, BURGH_WITHOUT}, {ids->pets.trip_source, BURGH_WITHOUT},
                     BURGH_IN_PLAY, {ids->ground, BURGH_RESOURCE})},
        {.name = "town.feel_crowds",
         .function = feel_crowds,
         .flags = BURGH_SYSTEM_ONCE,
         .phase = BURGH_PHASE_OBSERVE,
         .after = "town.watch_routed_trips",
         .interval = CROWD_INTERVAL,
         .offset = BURGH_BEAT_OFFSET,
         BURGH_TERMS(BURGH_ROUTED_TERMS(ids), {ids->pets.human_lane, BURGH_LOOKUP},
                     {ids->map, BURGH_RESOURCE})}};
    BURGH_TRY(burgh_install_systems(world, systems, BURGH_COUNT(systems), ids, sizeof *ids, error));
    burgh_system_let_rest(world, systems[0].name, ticks_of_following);
    return BURGH_OK;
}
