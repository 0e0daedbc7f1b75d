/* A world to steer in, and short ways to put agents in it and look at them. */
#ifndef BURGH_TESTS_STEER_STAGE_H
#define BURGH_TESTS_STEER_STAGE_H

#include <burgh/steer.h>

#include <math.h>

#include "support/check.h"

/* Defines an asset from the parts that follow its name. */
#define DEFINITION(asset, ...)                                                                     \
    BURGH_DEF(burgh_steering_def, .name = (asset),                                                 \
              .parts = (const burgh_steering_part[]){__VA_ARGS__},                                 \
              .part_count = BURGH_COUNT(((const burgh_steering_part[]){__VA_ARGS__})))
#define DEFINE(world, asset, ...) define_asset((world), DEFINITION(asset, __VA_ARGS__))

#define NUMBER(parameter, value)                                                                   \
    { .name = (parameter), .number = (value) }
#define ITEM(parameter, place, value)                                                              \
    { .name = (parameter), .number = (value), .item = (place) }
#define TEXT(parameter, value)                                                                     \
    { .name = (parameter), .text = (value) }
#define MERGER(merger)                                                                             \
    { .role = BURGH_ROLE_MERGER, .kind = (merger) }
#define MOVER(mover)                                                                               \
    { .role = BURGH_ROLE_MOVER, .kind = (mover) }
#define GROUP(group, ...)                                                                          \
    {                                                                                              \
        .role = BURGH_ROLE_NEIGHBOURS, .kind = "nearest", .name = (group),                         \
        BURGH_PARAMETERS(__VA_ARGS__)                                                              \
    }

/* A checked, strict world with steering installed. */
burgh_world *open_stage(double tick_seconds);

/* cmocka's fixtures for one of those with ticks of 0.1 s. */
int set_stage(void **state);
int strike_stage(void **state);
#define STAGE_TEST(test) cmocka_unit_test_setup_teardown(test, set_stage, strike_stage)

void define_asset(burgh_world *world, const burgh_steering_def *def);
burgh_component add_tag(burgh_world *world, const char *name);
void add_wall(burgh_world *world, burgh_point2 from, burgh_point2 to);

/* It faces east. With no asset, it is only a body. */
burgh_entity add_agent(burgh_world *world, const char *asset, double x, double y, double z);

void put(burgh_world *world, burgh_entity entity, const char *component, const void *value);
const void *look(const burgh_world *world, burgh_entity entity, const char *component);
void set_goal(burgh_world *world, burgh_entity entity, double x, double y);
void set_velocity(burgh_world *world, burgh_entity entity, float x, float y, float z);
void run(burgh_world *world, uint64_t ticks);

burgh_point3 place_of(const burgh_world *world, burgh_entity entity);
burgh_vector3 velocity_of(const burgh_world *world, burgh_entity entity);
burgh_vector3 desire_of(const burgh_world *world, burgh_entity entity);
burgh_vector3 facing_of(const burgh_world *world, burgh_entity entity);
double speed_of(const burgh_world *world, burgh_entity entity);
double distance_to(const burgh_world *world, burgh_entity entity, double x, double y);
double distance_between(const burgh_world *world, burgh_entity one, burgh_entity other);
double closest_pair(const burgh_world *world, const burgh_entity *entities, uint32_t count);

#define assert_vector(vector, want_x, want_y, want_z)                                              \
    do {                                                                                           \
        burgh_vector3 checked = (vector);                                                          \
        assert_near(checked.x, want_x, 1e-4);                                                      \
        assert_near(checked.y, want_y, 1e-4);                                                      \
        assert_near(checked.z, want_z, 1e-4);                                                      \
    } while (0)

#endif
