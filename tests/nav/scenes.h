/* Worlds, streets and walls for the tests of this layer. */
#ifndef BURGH_TESTS_NAV_SCENES_H
#define BURGH_TESTS_NAV_SCENES_H

#include "support/check.h"

#include <burgh/nav.h>
#include <burgh/steer.h>

#define POINTS(...)                                                                                \
    (const burgh_point2[]){__VA_ARGS__}, BURGH_COUNT(((const burgh_point2[]){__VA_ARGS__}))

/* With ticks of 0.1 s. */
burgh_world *scene_world(uint32_t thread_count);

burgh_street scene_street(burgh_world *world, const burgh_point2 *points, uint32_t count);
void scene_wall(burgh_world *world, uint64_t id, const burgh_point2 *points, uint32_t count);

/* A square lattice of streets 100 m apart. With `rough`, junctions are moved, and there are gaps,
 * bends, loops, twin streets and bridges. */
void scene_lattice(burgh_world *world, uint32_t side, bool rough, uint64_t seed);

/* A place on any street that is open. One in four is at an end. */
burgh_place scene_any_place(const burgh_world *world, burgh_random *random);

burgh_point2 scene_position(const burgh_world *world, burgh_entity entity);

/* Runs `work` on a fresh world again and again, refusing each of its allocations in turn. It must
 * then fail for that reason or do without, succeed when tried again, and leak nothing. */
void scene_refuse_each_allocation(burgh_status (*work)(burgh_world *world, burgh_error *error));

#endif
