/* Watches a world's driving vehicles through burgh_poses_read, as a game's camera would. */
#include "support/onlooker.h"

#include "support/check.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_VEHICLES = 4096, MOST_ENTITIES = 1 << 18 };

/* A rectangle of the size that docs/traffic.md gives. */
typedef struct outline {
    burgh_entity entity;
    float x, y, z, east, north, length, width;
    float stride; /* Metres since the tick before, or -1. */
    uint64_t tick;
} outline;

static uint32_t read_poses(burgh_world *world, bool only_driving, burgh_pose *poses) {
    const burgh_term terms[] = {
        {burgh_component_find(world, BURGH_VEHICLE_COMPONENT), BURGH_READ},
        {burgh_component_find(world, BURGH_PARKED_COMPONENT), BURGH_WITHOUT}};
    burgh_poses_def def = {.struct_size = sizeof def, .fraction = 1};
    uint32_t count = 0;
    assert_ok(burgh_query_register(world, terms, only_driving ? 2 : 1, &def.query, &error));
    assert_ok(burgh_poses_read(world, &def, poses, MOST_VEHICLES, &count, &error));
    assert_true(count <= MOST_VEHICLES);
    return count;
}

static outline outline_of(const burgh_world *world, burgh_pose pose) {
    static const float sizes[][2] = {{4.5f, 1.8f}, {5.5f, 2}, {12, 2.5f}, {12, 2.5f}, {1.8f, 0.6f}};
    const burgh_vehicle *vehicle =
        burgh_entity_get(world, pose.entity, burgh_component_find(world, BURGH_VEHICLE_COMPONENT));
    burgh_quaternion turn = pose.rotation;
    float east = 1 - 2 * (turn.y * turn.y + turn.z * turn.z);
    float north = 2 * (turn.x * turn.y + turn.z * turn.w), level = hypotf(east, north);
    assert_true(level > 0.1f && pose.entity.index < MOST_ENTITIES);
    return (outline){.entity = pose.entity,
                     .x = pose.position.x,
                     .y = pose.position.y,
                     .z = pose.position.z,
                     .east = east / level,
                     .north = north / level,
                     .length = sizes[vehicle->kind][0],
                     .width = sizes[vehicle->kind][1],
                     .stride = -1,
                     .tick = burgh_world_tick(world)};
}

/* Whether one of the first's sides has all of the second beyond it. */
static bool is_beyond_a_side(const outline *one, const outline *other) {
    float cosine = fabsf(one->east * other->east + one->north * other->north);
    float sine = fabsf(one->east * other->north - one->north * other->east);
    float x = other->x - one->x, y = other->y - one->y;
    return 2 * fabsf(x * one->east + y * one->north) >
               one->length + other->length * cosine + other->width * sine ||
           2 * fabsf(x * one->north - y * one->east) >
               one->width + other->length * sine + other->width * cosine;
}

static bool overlap(const outline *first, const outline *second) {
    return fabsf(first->x - second->x) < 13 && fabsf(first->z - second->z) < 1.5f &&
           !is_beyond_a_side(first, second) && !is_beyond_a_side(second, first);
}

/* No vehicle gains more than 1 g, and a metre is allowed for the swing of a long one. */
static void compare(const outline *before, outline *now, double seconds,
                    burgh_test_sightings *seen) {
    float x = now->x - before->x, y = now->y - before->y;
    now->stride = hypotf(x, y);
    seen->metres += now->stride;
    seen->jumps +=
        before->stride >= 0 &&
        (now->stride > before->stride + 10 * seconds * seconds + 1 ||
         (x * now->east + y * now->north < -1 && x * before->east + y * before->north < -1));
}

burgh_test_sightings burgh_test_watch_vehicles(burgh_world *world, uint32_t ticks) {
    burgh_pose *poses = calloc(MOST_VEHICLES, sizeof *poses);
    outline *last = calloc(MOST_ENTITIES, sizeof *last);
    burgh_test_sightings seen = {0};
    for (uint32_t tick = 0; tick < ticks; tick++) {
        assert_ok(burgh_world_step(world, 1, &error));
        uint32_t count = read_poses(world, true, poses);
        for (uint32_t index = 0; index < count; index++) {
            outline now = outline_of(world, poses[index]), *before = &last[now.entity.index];
            if (burgh_entity_equal(before->entity, now.entity) && before->tick + 1 == now.tick) {
                compare(before, &now, burgh_world_tick_seconds(world), &seen);
            }
            *before = now;
            for (uint32_t other = 0; other < index; other++) {
                seen.overlaps += overlap(&now, &last[poses[other].entity.index]);
            }
        }
        seen.most = count > seen.most ? count : seen.most;
    }
    free(poses);
    free(last);
    return seen;
}

burgh_pose burgh_test_vehicle_pose(burgh_world *world, burgh_entity vehicle) {
    burgh_pose *poses = calloc(MOST_VEHICLES, sizeof *poses), found = {0};
    for (uint32_t index = read_poses(world, false, poses); index-- > 0;) {
        found = burgh_entity_equal(poses[index].entity, vehicle) ? poses[index] : found;
    }
    free(poses);
    assert_same_entity(found.entity, vehicle);
    return found;
}
