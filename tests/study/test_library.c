/* Whole runs and sweeps through their defs, with no command. */
#include "study.h"
#include "support/check.h"

#include <burgh/io.h>

#include <string.h>

static burgh_scenario *read_square(void) {
    burgh_scenario *scenario;
    assert_ok(burgh_scenario_read("square.json", &scenario, &error));
    return scenario;
}

/* With one thread and three runs, a third is reached when the first has ended. */
static bool stop_after_a_third(void *context, double share) {
    (void)context;
    return share < 1.0 / 3;
}

static void a_callback_stops_a_sweep_and_the_same_def_resumes_it(void **state) {
    (void)state;
    burgh_scenario *scenario = read_square();
    burgh_sweep_def def = {.struct_size = sizeof def,
                           .scenario = scenario,
                           .folder = "library",
                           .varied = (const char *[]){"ticks=0,1e12,2e12"},
                           .varied_count = 1,
                           .progress = stop_after_a_third,
                           .thread_count = 1};
    assert_ok(burgh_sweep_run(&def, &error));
    burgh_test_expect_column("library/runs.csv", "status", "ok|pending|pending");

    def.varied = (const char *[]){"wind.speed=1,2,4"};
    assert_int_equal(burgh_sweep_run(&def, NULL), BURGH_ERROR_MISMATCH);
    def.flags = BURGH_SWEEP_RESTART;
    assert_ok(burgh_sweep_run(&def, &error));
    def.flags = 0;
    def.progress = NULL;
    assert_ok(burgh_sweep_run(&def, &error));
    burgh_test_expect_column("library/runs.csv", "status", "ok|ok|ok");
    burgh_scenario_destroy(scenario);
}

static void a_def_without_a_scenario_is_refused(void **state) {
    (void)state;
    assert_int_equal(burgh_sweep_run(NULL, NULL), BURGH_ERROR_INVALID_ARGUMENT);
}

static const char *one_message(void *context, uint32_t index) {
    return index == 0 ? context : NULL;
}

static void a_whole_run_writes_what_the_command_does(void **state) {
    (void)state;
    burgh_scenario *scenario = read_square();
    burgh_world *world;
    char *summary;
    assert_ok(burgh_scenario_build(scenario, NULL, &world, &error));
    assert_ok(burgh_world_run(world,
                              BURGH_DEF(burgh_world_run_def, .scenario = scenario,
                                        .ticks = burgh_scenario_ticks(scenario, world),
                                        .folder = "ours", .save = "ours.burgh",
                                        .message_at = one_message, .context = "heard earlier"),
                              &summary, &error));
    assert_non_null(strstr(summary, "heard earlier"));
    assert_int_equal(
        burgh_test_shell("\"$0\" run square.json --out theirs --save theirs.burgh && "
                         "cmp ours.burgh theirs.burgh && cmp ours/map.png theirs/map.png"),
        0);
    burgh_json_release(summary);
    burgh_world_destroy(world);
    burgh_scenario_destroy(scenario);
}

static bool never_go_on(void *context, double share) {
    (void)context, (void)share;
    return false;
}

static void a_run_takes_no_tick_if_it_is_stopped_or_would_replace_its_input(void **state) {
    (void)state;
    burgh_scenario *scenario = read_square();
    burgh_world *world;
    char *summary;
    assert_ok(burgh_scenario_build(scenario, NULL, &world, &error));
    burgh_world_run_def def = {
        .struct_size = sizeof def, .scenario = scenario, .ticks = 10, .save = "square.json"};
    assert_int_equal(burgh_world_run(world, &def, &summary, NULL), BURGH_ERROR_ALREADY_EXISTS);
    assert_null(summary);
    def.save = NULL;
    def.progress = never_go_on;
    assert_ok(burgh_world_run(world, &def, &summary, &error));
    assert_int_equal(burgh_world_tick(world), 0);
    burgh_json_release(summary);
    burgh_world_destroy(world);
    burgh_scenario_destroy(scenario);
}

static void a_path_for_the_wind_sets_only_its_record(void **state) {
    (void)state;
    burgh_scenario *scenario = read_square();
    char *json;
    assert_ok(burgh_scenario_set(scenario, "wind", "{\"shelter\": 0.25}", &error));
    assert_ok(burgh_scenario_set(scenario, "wind", "wind.csv", &error));
    assert_ok(burgh_scenario_get(scenario, "wind", &json, &error));
    assert_non_null(strstr(json, "0.25"));
    assert_non_null(strstr(json, "/wind.csv"));
    burgh_json_release(json);
    burgh_scenario_destroy(scenario);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_callback_stops_a_sweep_and_the_same_def_resumes_it),
        cmocka_unit_test(a_def_without_a_scenario_is_refused),
        cmocka_unit_test(a_whole_run_writes_what_the_command_does),
        cmocka_unit_test(a_run_takes_no_tick_if_it_is_stopped_or_would_replace_its_input),
        cmocka_unit_test(a_path_for_the_wind_sets_only_its_record),
    };
    return cmocka_run_group_tests(tests, burgh_test_enter_study, burgh_test_leave_scratch_folder);
}
