/* Worlds with walls in them, and plain geometry to check the answers against. */
#ifndef BURGH_TESTS_SPATIAL_SCENE_H
#define BURGH_TESTS_SPATIAL_SCENE_H

#include <burgh/spatial.h>

burgh_world *scene_create(void);
void scene_add_wall(burgh_world *world, uint64_t id, burgh_point2 from, burgh_point2 to);
void scene_add_box(burgh_world *world, uint64_t id, burgh_point2 centre, double half_side);
void scene_add_obstacle(burgh_world *world, uint64_t id, burgh_point2 centre, float radius);

burgh_point2 scene_random_place(burgh_random *random, burgh_point2 centre, double half_side);

/* Adds walls of all lengths and some obstacles within 150 m, with ids from `first_id`. */
void scene_scatter(burgh_world *world, burgh_random *random, burgh_point2 centre, uint32_t first_id,
                   uint32_t count);

/* From a place to a segment's surface. */
double scene_distance(const burgh_segment *segment, burgh_point2 place);

/* The least of those distances, by trying every segment. */
double scene_clearance(const burgh_world *world, burgh_point2 place);

#endif
