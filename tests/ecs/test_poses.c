/* Poses for a renderer. */
#include "base/vector.h"
#include "ecs/playground.h"

/* Each tick goes (4, 8, 12) metres and turns a quarter to the left. */
static void stride_and_turn(burgh_job *job, void *context) {
    (void)context;
    burgh_transform *transform = burgh_job_write(job, BURGH_TRANSFORM);
    double ticks = (double)burgh_world_tick(burgh_job_world(job)) + 1;
    *transform = (burgh_transform){{7000 + 4 * ticks, 8 * ticks, 12 * ticks},
                                   burgh_quaternion_from_heading(ticks * BURGH_PI / 2)};
}

typedef struct host_instance {
    burgh_pose pose;
    uint32_t colour;
} host_instance;

static void assert_vector(burgh_vector3 actual, burgh_vector3 expected) {
    assert_near(burgh_vector3_length(burgh_vector3_subtract(actual, expected)), 0, 1e-5);
}

static void poses_are_interpolated_into_the_hosts_buffer_and_axes(void **state) {
    (void)state;
    burgh_world *world = playground_create(NULL);
    burgh_entity prefab;
    burgh_entity walker;
    assert_ok(burgh_prefab_create(world, "walker", &(burgh_value){BURGH_TRANSFORM, NULL}, 1,
                                  &prefab, &error));
    assert_ok(burgh_entity_create(world, prefab, NULL, 0, &walker, &error));
    add_system(world, (burgh_system_def){.name = "walk",
                                         .function = stride_and_turn,
                                         TERMS({BURGH_TRANSFORM, BURGH_WRITE})});
    burgh_poses_def def = {.struct_size = sizeof def,
                           .query = add_query(world, NULL, 0),
                           .fraction = 0.5,
                           .origin = {7000, 0, 0},
                           .stride = sizeof(host_instance)};
    uint32_t count = 0;
    assert_ok(burgh_poses_read(world, &def, NULL, 0, &count, &error));
    assert_int_equal(count, 1);
    step(world, 5);
    assert_ok(burgh_entity_create(world, prefab, NULL, 0, NULL, &error));
    uint64_t hash = burgh_world_hash(world);

    /* Half way from tick 4 to tick 5, it is at (18, 36, 54) and faces north-east. */
    const float half = 0.70710678F;
    const burgh_vector3 places[] = {{18, 36, 54}, {18, -36, 54}, {18, 54, -36}, {18, 54, 36}};
    const burgh_vector3 ahead[] = {
        {half, half, 0}, {half, -half, 0}, {half, 0, -half}, {half, 0, half}};
    for (int axes = 0; axes < 4; axes++) {
        host_instance instances[2] = {{.colour = 11}, {.colour = 22}};
        def.axes = (burgh_axes)axes;
        assert_ok(burgh_poses_read(world, &def, instances, 2, &count, &error));
        assert_int_equal(count, 2);
        assert_same_entity(instances[0].pose.entity, walker);
        assert_same_entity(instances[0].pose.prefab, prefab);
        assert_vector(instances[0].pose.position, places[axes]);
        assert_vector(burgh_quaternion_rotate(instances[0].pose.rotation, (burgh_vector3){1, 0, 0}),
                      ahead[axes]);
        assert_vector(instances[1].pose.position, (burgh_vector3){-7000, 0, 0});
        assert_int_equal(instances[0].colour + instances[1].colour, 33);
    }
    assert_int_equal(burgh_world_hash(world), hash);
    burgh_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(poses_are_interpolated_into_the_hosts_buffer_and_axes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
