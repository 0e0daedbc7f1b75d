/* A world to steer in, and short ways to put agents in it and look at them. */
#include "stage.h"

#include "base/vector.h"

burgh_world *open_stage(double tick_seconds) {
    burgh_world *world;
    assert_ok(burgh_world_create(BURGH_DEF(burgh_world_def, .seed = 5, .tick_seconds = tick_seconds,
                                           .flags = BURGH_WORLD_CHECKED | BURGH_WORLD_STRICT),
                                 &world, &error));
    assert_ok(burgh_steer_install(world, &error));
    return world;
}

int set_stage(void **state) {
    *state = open_stage(0.1);
    return 0;
}

int strike_stage(void **state) {
    burgh_world_destroy(*state);
    return 0;
}

void define_asset(burgh_world *world, const burgh_steering_def *def) {
    assert_ok(burgh_steering_define(world, def, &error));
}

burgh_component add_tag(burgh_world *world, const char *name) {
    burgh_component tag;
    assert_ok(burgh_component_register(world, BURGH_DEF(burgh_component_def, .name = name), &tag,
                                       &error));
    return tag;
}

void add_wall(burgh_world *world, burgh_point2 from, burgh_point2 to) {
    const burgh_point2 points[] = {from, to};
    assert_ok(burgh_wall_add(world, BURGH_DEF(burgh_wall_def, .points = points, .point_count = 2),
                             &error));
}

burgh_entity add_agent(burgh_world *world, const char *asset, double x, double y, double z) {
    burgh_transform transform = {{x, y, z}, {0, 0, 0, 1}};
    burgh_entity entity;
    assert_ok(burgh_entity_create(world, BURGH_NO_ENTITY,
                                  &(burgh_value){BURGH_TRANSFORM, &transform}, 1, &entity, &error));
    if (asset != NULL) {
        assert_ok(burgh_steering_attach(world, entity, asset, &error));
    } else {
        put(world, entity, "Body", NULL);
    }
    return entity;
}

void put(burgh_world *world, burgh_entity entity, const char *component, const void *value) {
    assert_ok(
        burgh_entity_set(world, entity, burgh_component_find(world, component), value, &error));
}

const void *look(const burgh_world *world, burgh_entity entity, const char *component) {
    const void *value = burgh_entity_get(world, entity, burgh_component_find(world, component));
    assert_non_null(value);
    return value;
}

void set_goal(burgh_world *world, burgh_entity entity, double x, double y) {
    put(world, entity, "Goal", &(burgh_goal){.position = {x, y, 0}});
}

void set_velocity(burgh_world *world, burgh_entity entity, float x, float y, float z) {
    put(world, entity, "Velocity", &(burgh_vector3){x, y, z});
}

void run(burgh_world *world, uint64_t ticks) {
    assert_ok(burgh_world_step(world, ticks, &error));
}

burgh_point3 place_of(const burgh_world *world, burgh_entity entity) {
    return ((const burgh_transform *)look(world, entity, "Transform"))->position;
}

burgh_vector3 velocity_of(const burgh_world *world, burgh_entity entity) {
    return *(const burgh_vector3 *)look(world, entity, "Velocity");
}

burgh_vector3 desire_of(const burgh_world *world, burgh_entity entity) {
    return *(const burgh_vector3 *)look(world, entity, "DesiredVelocity");
}

burgh_vector3 facing_of(const burgh_world *world, burgh_entity entity) {
    const burgh_transform *transform = look(world, entity, "Transform");
    return burgh_quaternion_rotate(transform->rotation, (burgh_vector3){1, 0, 0});
}

double speed_of(const burgh_world *world, burgh_entity entity) {
    return burgh_vector3_length(velocity_of(world, entity));
}

double distance_to(const burgh_world *world, burgh_entity entity, double x, double y) {
    burgh_point3 place = place_of(world, entity);
    return hypot(place.x - x, place.y - y);
}

double distance_between(const burgh_world *world, burgh_entity one, burgh_entity other) {
    return burgh_vector3_length(burgh_point3_offset(place_of(world, one), place_of(world, other)));
}

double closest_pair(const burgh_world *world, const burgh_entity *entities, uint32_t count) {
    double closest = INFINITY;
    for (uint32_t one = 0; one < count; one++) {
        for (uint32_t other = 0; other < one; other++) {
            double distance = distance_between(world, entities[one], entities[other]);
            assert_true(isfinite(distance));
            closest = fmin(closest, distance);
        }
    }
    return closest;
}
