/* The mergers of VelocityResult, fed by a behaviour that says just what it is told to. */
#include "stage.h"

typedef struct script {
    float x, y, direction_desire, speed, speed_desire, priority;
} script;

typedef struct script_settings {
    uint32_t line;
} script_settings;

static const char *const names[] = {"first", "second", "third", "fourth"};

static void recite(const burgh_batch *batch) {
    const script *line =
        (const script *)batch->context + ((const script_settings *)batch->parameters)->line;
    burgh_velocity_results *result = batch->result;
    for (uint32_t agent = 0; agent < batch->count; agent++) {
        result->direction.x[agent] = line->x;
        result->direction.y[agent] = line->y;
        result->direction_desire[agent] = line->direction_desire;
        result->speed[agent] = line->speed;
        result->speed_desire[agent] = line->speed_desire;
        result->priority[agent] = line->priority;
    }
}

static burgh_entity stage_script(burgh_world *world, const char *merger, script *lines,
                                 uint32_t count) {
    static const burgh_field fields[] = {{BURGH_FIELD(script_settings, line, BURGH_TYPE_UINT32)}};
    assert_ok(burgh_kind_register(
        world,
        BURGH_DEF(burgh_kind_def, .name = "recite", .result = "VelocityResult", .function = recite,
                  .context = lines, .parameters = {BURGH_LAYOUT(script_settings, fields)}),
        &error));
    burgh_parameter parameters[BURGH_COUNT(names)];
    burgh_steering_part parts[BURGH_COUNT(names) + 1] = {MERGER(merger)};
    for (uint32_t line = 0; line < count; line++) {
        parameters[line] = (burgh_parameter)NUMBER("line", line);
        parts[line + 1] = (burgh_steering_part){.kind = "recite",
                                                .name = names[line],
                                                .parameters = &parameters[line],
                                                .parameter_count = 1};
    }
    define_asset(world, BURGH_DEF(burgh_steering_def, .name = "actor", .parts = parts,
                                  .part_count = count + 1));
    burgh_entity actor = add_agent(world, "actor", 0, 0, 0);
    put(world, actor, "DesiredVelocity", &(burgh_vector3){7, 7, 7});
    return actor;
}

static burgh_vector3 merge(const char *merger, script *lines, uint32_t count) {
    burgh_world *world = open_stage(0.1);
    burgh_entity actor = stage_script(world, merger, lines, count);
    run(world, 1);
    burgh_vector3 desired = desire_of(world, actor);
    burgh_world_destroy(world);
    return desired;
}

#define MERGE(merger, ...)                                                                         \
    merge(merger, (script[]){__VA_ARGS__}, BURGH_COUNT(((script[]){__VA_ARGS__})))
#define COMBINE(...) MERGE("combine_velocities", __VA_ARGS__)

static void desires_within_the_budget_all_count(void **state) {
    (void)state;
    assert_vector(COMBINE({1, 0, 0.3F, 2, 0.1F, 0}, {0, 1, 0.4F, 6, 0.3F, 1}), 3, 4, 0);
}

static void direction_and_speed_spend_separate_budgets(void **state) {
    (void)state;
    assert_vector(COMBINE({1, 0, 0.6F, 0, 0, 2}, {0, 1, 0.8F, 10, 0.5F, 1}, {-1, 0, 0.5F, 4, 1, 0}),
                  5.8244, 3.8829, 0);
}

static void a_full_desire_leaves_nothing_for_lower_priorities(void **state) {
    (void)state;
    assert_vector(COMBINE({1, 0, 1, 3, 1, 5}, {0, 1, 1, 9, 1, 4}), 3, 0, 0);
}

static void a_level_over_budget_is_scaled_alike(void **state) {
    (void)state;
    assert_vector(COMBINE({1, 0, 0.9F, 2, 1, 1}, {0, 1, 0.3F, 6, 1, 1}, {-1, 0, 1, 9, 1, 0}),
                  3.7947, 1.2649, 0);
}

static void directions_that_cancel_go_to_the_one_listed_first(void **state) {
    (void)state;
    assert_vector(COMBINE({1, 0, 0.5F, 2, 1, 0}, {-1, 0, 0.5F, 2, 1, 0}), 2, 0, 0);
}

static void directions_that_cancel_go_to_the_highest_level_then_the_most_desired(void **state) {
    (void)state;
    assert_vector(COMBINE({1, 0, 0.5F, 2, 1, 0}, {-1, 0, 0.5F, 2, 1, 3}), -2, 0, 0);
    assert_vector(COMBINE({1, 0, 0.2F, 2, 1, 0}, {1, 0, 0.2F, 2, 1, 0}, {-1, 0, 0.4F, 2, 1, 0}), -2,
                  0, 0);
    assert_vector(COMBINE({0, 0, 0.2F, 2, 1, 9}, {0, 1, 0.3F, 2, 1, 0}, {0, -1, 0.3F, 2, 1, 0}), 0,
                  2, 0);
}

static void no_results_give_zero(void **state) {
    (void)state;
    assert_vector(merge("combine_velocities", NULL, 0), 0, 0, 0);
}

static void no_desire_for_direction_or_for_speed_gives_zero(void **state) {
    (void)state;
    assert_vector(COMBINE({1, 0, 0, 2, 1, 0}), 0, 0, 0);
    assert_vector(COMBINE({1, 0, 1, 2, 0, 0}), 0, 0, 0);
}

static void results_that_are_not_finite_are_ignored_and_counted(void **state) {
    burgh_world *world = *state;
    script lines[] = {
        {NAN, 0, 1, 9, 1, 9}, {1, 0, 1, INFINITY, 1, 9}, {1, 0, NAN, 9, 1, 9}, {0, 1, 1, 2, 1, 0}};
    burgh_entity actor = stage_script(world, "combine_velocities", lines, 4);
    run(world, 2);
    assert_vector(desire_of(world, actor), 0, 2, 0);
    assert_int_equal(
        burgh_counter_get(world, burgh_counter_find(world, "warning.steering_not_finite")), 6);
}

static void a_weighted_blend_ignores_priorities(void **state) {
    (void)state;
    assert_vector(MERGE("weighted_blend", {1, 0, 0.75F, 2, 1, 9}, {0, 1, 1, 8, 1, 0}), 3, 4, 0);
}

static void first_by_priority_obeys_one_result_for_each_of_direction_and_speed(void **state) {
    (void)state;
    assert_vector(MERGE("first_by_priority", {1, 0, 1, 2, 1, 0}, {0, 1, 0.1F, 5, 0.1F, 1}), 0, 5,
                  0);
    assert_vector(MERGE("first_by_priority", {1, 0, 1, 2, 1, 0}, {0, 1, 0.1F, 5, 0, 1}), 0, 2, 0);
    assert_vector(MERGE("first_by_priority", {1, 0, 0.2F, 2, 1, 4}, {0, 1, 1, 5, 1, 4}), 2, 0, 0);
    assert_vector(MERGE("first_by_priority", {1, 0, 0, 2, 0, 4}), 0, 0, 0);
}

static void explaining_gives_each_result_and_the_weight_that_it_got(void **state) {
    burgh_world *world = *state;
    script lines[] = {{1, 0, 0.6F, 0, 0, 2}, {0, 1, 0.8F, 10, 0.5F, 1}, {-1, 0, 0.5F, 4, 1, 0}};
    burgh_entity actor = stage_script(world, "combine_velocities", lines, 3);
    burgh_explanation *why;
    assert_ok(burgh_steering_explain(world, actor, &why, &error));
    const double weights[3][2] = {{0.6, 0}, {0.4, 0.5}, {0, 0.5}};
    assert_int_equal(why->behaviour_count, 3);
    assert_string_equal(why->result->channels[4], "speed");
    for (uint32_t line = 0; line < 3; line++) {
        assert_string_equal(why->behaviours[line].name, names[line]);
        assert_true(why->behaviours[line].channels[4] == lines[line].speed);
        assert_near(why->behaviours[line].direction_weight, weights[line][0], 1e-6);
        assert_near(why->behaviours[line].speed_weight, weights[line][1], 1e-6);
    }
    assert_int_equal(why->outcome_count, 1);
    assert_int_equal(why->outcomes[0].component, burgh_component_find(world, "DesiredVelocity"));
    assert_vector(*(const burgh_vector3 *)why->outcomes[0].data, 5.8244, 3.8829, 0);
    burgh_explanation_destroy(why);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(desires_within_the_budget_all_count),
        cmocka_unit_test(direction_and_speed_spend_separate_budgets),
        cmocka_unit_test(a_full_desire_leaves_nothing_for_lower_priorities),
        cmocka_unit_test(a_level_over_budget_is_scaled_alike),
        cmocka_unit_test(directions_that_cancel_go_to_the_one_listed_first),
        cmocka_unit_test(directions_that_cancel_go_to_the_highest_level_then_the_most_desired),
        cmocka_unit_test(no_results_give_zero),
        cmocka_unit_test(no_desire_for_direction_or_for_speed_gives_zero),
        STAGE_TEST(results_that_are_not_finite_are_ignored_and_counted),
        cmocka_unit_test(a_weighted_blend_ignores_priorities),
        cmocka_unit_test(first_by_priority_obeys_one_result_for_each_of_direction_and_speed),
        STAGE_TEST(explaining_gives_each_result_and_the_weight_that_it_got)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
