/* Flow fields against plane geometry, and agents that follow them. */
#include "scenes.h"

#include "base/vector.h"

#include <burgh/spatial.h>

enum { SIDE = 80 }; /* Cells of 0.25 m, from -10 to 10. */

static burgh_flow_field_def field_to(const burgh_point2 *goals, uint32_t goal_count) {
    return (burgh_flow_field_def){.struct_size = sizeof(burgh_flow_field_def),
                                  .name = "exit",
                                  .goals = goals,
                                  .goal_count = goal_count,
                                  .origin = {-10, -10},
                                  .columns = SIDE,
                                  .rows = SIDE};
}

static void set_field(burgh_world *world, const burgh_point2 *goals, uint32_t goal_count) {
    burgh_flow_field_def def = field_to(goals, goal_count);
    assert_ok(burgh_flow_field_define(world, &def, &error));
}

static burgh_flow flow_at(const burgh_world *world, double x, double y) {
    burgh_flow flow = {0};
    assert_true(burgh_flow_field_sample(world, "exit", (burgh_point2){x, y}, &flow));
    return flow;
}

static void open_ground_leads_straight_to_the_nearest_goal(void **state) {
    (void)state;
    burgh_world *world = scene_world(1);
    set_field(world, POINTS({0, 0}, {-9, -9}));
    burgh_flow flow = flow_at(world, 6, 8);
    assert_near(flow.cost, 10, 0.3);
    assert_near(flow.direction.x, -0.6, 0.03);
    assert_near(flow.direction.y, -0.8, 0.03);
    assert_near(flow_at(world, -9, -6).cost, 3, 0.15);
    assert_near(burgh_vector2_length(flow_at(world, 0.05, 0).direction), 0, 0);
    assert_false(burgh_flow_field_sample(world, "exit", (burgh_point2){10.1, 0}, &flow));
    assert_ok(burgh_flow_field_remove(world, "exit", &error));
    assert_false(burgh_flow_field_sample(world, "exit", (burgh_point2){1, 0}, &flow));
    burgh_world_destroy(world);
}

static void field_follows_the_walls_as_they_change(void **state) {
    (void)state;
    burgh_world *world = scene_world(1);
    set_field(world, POINTS({4, 0}));
    scene_wall(world, 1, POINTS({0.06, -11}, {0.06, 3}));
    assert_ok(burgh_world_step(world, 1, &error));
    assert_between(flow_at(world, -4, 0).cost, 10, 11.3);
    assert_true(flow_at(world, -4, 0).direction.y > 0.55);
    /* Two points that share a cell have the wall between them. */
    assert_true(flow_at(world, 0.04, 0).direction.x < 0);
    assert_true(flow_at(world, 0.08, 0).direction.x > 0);

    scene_wall(world, 2, POINTS({0.06, 3}, {0.06, 11}));
    assert_ok(burgh_world_step(world, 1, &error));
    burgh_flow flow;
    assert_false(burgh_flow_field_sample(world, "exit", (burgh_point2){-4, 0}, &flow));
    burgh_world_destroy(world);
}

static void costly_ground_counts_for_more(void **state) {
    (void)state;
    float costs[SIDE * SIDE];
    for (uint32_t cell = 0; cell < SIDE * SIDE; cell++) {
        costs[cell] = cell % SIDE >= 36 && cell % SIDE < 44 ? 5 : 1;
    }
    burgh_world *world = scene_world(1);
    burgh_flow_field_def def = field_to(&(burgh_point2){5, 0}, 1);
    def.costs = costs;
    assert_ok(burgh_flow_field_define(world, &def, &error));
    assert_near(flow_at(world, -5, 0).cost, 8 + 2 * 5, 0.2);

    uint64_t hash = burgh_world_hash(world);
    costs[7] = 0;
    assert_fails(burgh_flow_field_define(world, &def, &error), BURGH_ERROR_INVALID_ARGUMENT,
                 "costs");
    def = field_to(&(burgh_point2){50, 0}, 1);
    assert_fails(burgh_flow_field_define(world, &def, &error), BURGH_ERROR_INVALID_ARGUMENT,
                 "outside the field");
    def.columns = 100000;
    assert_fails(burgh_flow_field_define(world, &def, &error), BURGH_ERROR_INVALID_ARGUMENT,
                 "columns");
    assert_fails(burgh_flow_field_remove(world, "way in", &error), BURGH_ERROR_NOT_FOUND, "way in");
    assert_int_equal(burgh_world_hash(world), hash);
    burgh_world_destroy(world);
}

static void agents_follow_it_round_a_pillar_and_out_of_a_trap(void **state) {
    (void)state;
    burgh_world *world = scene_world(1);
    assert_ok(burgh_obstacle_add(
        world, BURGH_DEF(burgh_obstacle_def, .centre = {3, 0}, .radius = 1.5F), &error));
    scene_wall(world, 1, POINTS({-6, 3}, {-3, 3}, {-3, -3}, {-6, -3}));
    set_field(world, POINTS({8, 0}));
    const burgh_steering_part part = {.kind = "follow-flow-field",
                                      BURGH_PARAMETERS({.name = "field", .text = "exit"})};
    assert_ok(burgh_steering_define(
        world, BURGH_DEF(burgh_steering_def, .name = "leaver", .parts = &part, .part_count = 1),
        &error));
    const burgh_point3 starts[] = {{-2, 0, 0}, {-4, 0, 0}, {-9.9, 9.9, 0}};
    burgh_entity agents[3];
    for (uint32_t index = 0; index < 3; index++) {
        burgh_transform transform = {starts[index], {0, 0, 0, 1}};
        assert_ok(burgh_entity_create(world, BURGH_NO_ENTITY,
                                      &(burgh_value){BURGH_TRANSFORM, &transform}, 1,
                                      &agents[index], &error));
        assert_ok(burgh_steering_attach(world, agents[index], "leaver", &error));
    }
    assert_ok(burgh_world_step(world, 200, &error));
    burgh_point2 rest = scene_position(world, agents[0]);
    assert_ok(burgh_world_step(world, 20, &error));
    assert_near(burgh_point2_distance(scene_position(world, agents[0]), rest), 0, 0);
    for (uint32_t index = 0; index < 3; index++) {
        assert_near(
            burgh_point2_distance(scene_position(world, agents[index]), (burgh_point2){8, 0}), 0,
            0.36);
    }
    burgh_world_destroy(world);
}

static burgh_status set_a_small_field(burgh_world *world, burgh_error *error) {
    burgh_flow_field_def def = field_to(&(burgh_point2){-9, -9}, 1);
    def.columns = def.rows = 8;
    return burgh_flow_field_define(world, &def, error);
}

static void any_allocation_may_fail(void **state) {
    (void)state;
    scene_refuse_each_allocation(set_a_small_field);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(open_ground_leads_straight_to_the_nearest_goal),
        cmocka_unit_test(field_follows_the_walls_as_they_change),
        cmocka_unit_test(costly_ground_counts_for_more),
        cmocka_unit_test(agents_follow_it_round_a_pillar_and_out_of_a_trap),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
