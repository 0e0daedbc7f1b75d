/* burgh replay, on logs that a host program recorded. */
#include "process.h"

#include <burgh/field.h>
#include <burgh/io.h>

static burgh_world *start_recording(void) {
    burgh_scenario *scenario;
    burgh_world *world;
    assert_ok(burgh_scenario_read(BURGH_SOURCE_FOLDER "/scenarios/room.json", &scenario, &error));
    assert_ok(burgh_scenario_build(scenario, NULL, &world, &error));
    burgh_scenario_destroy(scenario);
    assert_ok(burgh_recording_start(world, 1, &error));
    return world;
}

static void edit(burgh_world *world) {
    assert_ok(burgh_air_source_add(world,
                                   BURGH_DEF(burgh_air_source_def, .id = 1,
                                             .points = &(burgh_point2){1, 2}, .point_count = 1,
                                             .grams_per_second = 2),
                                   &error));
}

static void a_log_replays_to_the_recorded_state_on_any_thread_count(void **state) {
    (void)state;
    burgh_world *world = start_recording();
    assert_ok(burgh_world_step(world, 10, &error));
    edit(world);
    assert_ok(burgh_world_step(world, 5, &error));
    uint64_t midway = burgh_world_hash(world);
    assert_ok(burgh_world_step(world, 15, &error));
    assert_ok(burgh_recording_file_write(world, "a.log", &error));
    assert_ok(burgh_save_file_write(world, "a.burgh", &error));

    assert_int_equal(burgh_test_hash(BURGH("replay", "a.log", "--threads", "3", "--json")),
                     burgh_world_hash(world));
    burgh_test_expect_file("stdout", "\"finished\": true");
    burgh_test_expect(BURGH("replay", "a.log", "--save", "b.burgh"), 0, "to the end of the log");
    burgh_test_expect(BURGH("diff", "a.burgh", "b.burgh"), 0, "same state");
    assert_int_equal(burgh_test_hash(BURGH("replay", "a.log", "--ticks", "15", "--json")), midway);
    burgh_test_expect_file("stdout", "\"finished\": false");
    burgh_world_destroy(world);
}

static void add_one(burgh_job *job, void *context) {
    burgh_counter_add(burgh_job_world(job), *(burgh_counter *)context, 1);
}

static void a_system_that_the_command_lacks_stops_it_at_that_tick(void **state) {
    (void)state;
    burgh_world *world = start_recording();
    burgh_counter counter;
    assert_ok(burgh_counter_register(world, "own", &counter, &error));
    assert_ok(burgh_world_step(world, 7, &error));
    assert_ok(burgh_system_register(
        world, BURGH_DEF(burgh_system_def, .name = "own", .function = add_one, .context = &counter),
        NULL, &error));
    assert_ok(burgh_world_step(world, 7, &error));
    assert_ok(burgh_recording_file_write(world, "own.log", &error));
    burgh_world_destroy(world);

    burgh_test_expect(BURGH("replay", "own.log", "--save", "parted.burgh"), 1,
                      "own.log: the replay stopped at tick 8");
    burgh_test_expect(BURGH("inspect", "parted.burgh"), 0, "at tick 8,");
}

static void a_log_that_goes_back_before_its_start_ran_no_ticks(void **state) {
    (void)state;
    burgh_world *world = start_recording();
    assert_ok(burgh_save_file_write(world, "start.burgh", &error));
    assert_ok(burgh_world_step(world, 5, &error));
    assert_ok(burgh_recording_start(world, 1, &error));
    assert_ok(burgh_save_file_load(world, "start.burgh", &error));
    assert_ok(burgh_recording_file_write(world, "back.log", &error));
    burgh_world_destroy(world);
    burgh_test_expect(BURGH("replay", "back.log"), 0, "(0 ticks)");
}

static void what_is_not_a_whole_log_is_refused_by_name(void **state) {
    (void)state;
    burgh_test_expect(BURGH("run", "--set", "map.size=9", "--ticks", "0", "--save", "s.burgh"), 0,
                      "");
    burgh_test_expect(BURGH("replay", "s.burgh"), 1, "s.burgh: this is a Burgh save");
    burgh_test_write_file("cut.log", "BURGHLOG\x01");
    burgh_test_expect(BURGH("replay", "cut.log", "--save", "never.burgh"), 1, "cut.log");
    assert_false(burgh_test_file_exists("never.burgh"));
    burgh_test_expect(BURGH("replay", "gone.log"), 1, "gone.log");
    burgh_test_expect(BURGH("replay", "cut.log", "--ticks", "-1"), 1, "--ticks -1");
    burgh_test_expect(BURGH("replay"), 2, "FILE is missing");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_log_replays_to_the_recorded_state_on_any_thread_count),
        cmocka_unit_test(a_system_that_the_command_lacks_stops_it_at_that_tick),
        cmocka_unit_test(a_log_that_goes_back_before_its_start_ran_no_ticks),
        cmocka_unit_test(what_is_not_a_whole_log_is_refused_by_name),
    };
    return cmocka_run_group_tests(tests, burgh_test_enter_scratch_folder,
                                  burgh_test_leave_scratch_folder);
}
