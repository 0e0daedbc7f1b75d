/* Worlds with walls in them, and plain geometry to check the answers against. */
#include "scene.h"

#include "base/vector.h"
#include "support/check.h"

burgh_world *scene_create(void) {
    burgh_world *world;
    assert_ok(burgh_world_create(NULL, &world, &error));
    assert_ok(burgh_spatial_install(world, &error));
    return world;
}

void scene_add_wall(burgh_world *world, uint64_t id, burgh_point2 from, burgh_point2 to) {
    const burgh_point2 points[] = {from, to};
    assert_ok(burgh_wall_add(
        world, BURGH_DEF(burgh_wall_def, .id = id, .points = points, .point_count = 2), &error));
}

void scene_add_box(burgh_world *world, uint64_t id, burgh_point2 centre, double half_side) {
    const burgh_point2 points[] = {{centre.x - half_side, centre.y - half_side},
                                   {centre.x + half_side, centre.y - half_side},
                                   {centre.x + half_side, centre.y + half_side},
                                   {centre.x - half_side, centre.y + half_side}};
    assert_ok(burgh_wall_add(world,
                             BURGH_DEF(burgh_wall_def, .flags = BURGH_WALL_CLOSED, .id = id,
                                       .points = points, .point_count = 4),
                             &error));
}

void scene_add_obstacle(burgh_world *world, uint64_t id, burgh_point2 centre, float radius) {
    assert_ok(burgh_obstacle_add(
        world, BURGH_DEF(burgh_obstacle_def, .id = id, .centre = centre, .radius = radius),
        &error));
}

burgh_point2 scene_random_place(burgh_random *random, burgh_point2 centre, double half_side) {
    double x = centre.x + (2 * burgh_random_unit(random) - 1) * half_side;
    double y = centre.y + (2 * burgh_random_unit(random) - 1) * half_side;
    return (burgh_point2){x, y};
}

void scene_scatter(burgh_world *world, burgh_random *random, burgh_point2 centre, uint32_t first_id,
                   uint32_t count) {
    for (uint32_t id = first_id; id < first_id + count; id++) {
        burgh_point2 from = scene_random_place(random, centre, 150);
        if (id % 5 == 0) {
            scene_add_obstacle(world, id, from, (float)(0.1 + 5 * burgh_random_unit(random)));
        } else if (id % 5 == 1) {
            /* These lie along the borders of the index's cells and tiles. */
            scene_add_box(world, id, (burgh_point2){floor(from.x / 4) * 4, floor(from.y / 4) * 4},
                          4);
        } else {
            scene_add_wall(world, id, from, scene_random_place(random, from, id % 7 ? 8 : 120));
        }
    }
}

double scene_distance(const burgh_segment *segment, burgh_point2 place) {
    double share = burgh_segment_share(segment->from, segment->to, place);
    return burgh_point2_distance(burgh_point2_between(segment->from, segment->to, share), place) -
           segment->radius;
}

double scene_clearance(const burgh_world *world, burgh_point2 place) {
    const burgh_walls *walls = burgh_walls_get(world);
    double least = HUGE_VAL;
    burgh_segment segment;
    for (uint64_t cursor = 0; burgh_walls_next(walls, &cursor, &segment);) {
        least = fmin(least, scene_distance(&segment, place));
    }
    return least;
}
