/* Saving, loading, branching and comparing from the command line. */
#include "process.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#define SMALL_SQUARE "run", "--set", "map.size=64", "--set", "air.cells=8", "--ticks", "5"
#define SMALL_TOWN "run", "--set", "population.residents=200", "--set", "start_hour=7.5", "--json"

static void a_resumed_run_ends_on_the_hash_of_one_that_never_stopped(void **state) {
    (void)state;
    uint64_t whole = burgh_test_hash(BURGH(SMALL_TOWN, "--ticks", "1500", "--save", "whole.burgh"));
    uint64_t half = burgh_test_hash(BURGH(SMALL_TOWN, "--ticks", "777", "--save", "half.burgh"));
    assert_int_equal(burgh_test_hash(BURGH("inspect", "half.burgh", "--json")), half);
    burgh_test_expect_file("stdout", "\"residents\": 200,");
    assert_int_equal(burgh_test_hash(BURGH("run", "--load", "half.burgh", "--ticks", "723",
                                           "--threads", "3", "--save", "resumed.burgh", "--json")),
                     whole);
    burgh_test_expect(BURGH("diff", "whole.burgh", "resumed.burgh"), 0, "same state");
}

static void a_scenarios_own_tags_and_steering_come_back_from_its_save(void **state) {
    (void)state;
    const char *herd = BURGH_SOURCE_FOLDER "/scenarios/wolves-and-sheep.json";
    uint64_t whole = burgh_test_hash(BURGH("run", herd, "--ticks", "150", "--json"));
    burgh_test_expect(BURGH("run", herd, "--ticks", "100", "--save", "a.burgh"), 0, "a.burgh");
    assert_int_equal(burgh_test_hash(BURGH("run", "--load", "a.burgh", "--ticks", "50", "--json")),
                     whole);
    burgh_test_expect_file("stdout", "\"warnings\": []");
}

static void a_setting_after_a_load_branches_and_diff_shows_where(void **state) {
    (void)state;
    burgh_test_expect(BURGH("run", "--set", "map.size=640", "--set", "air.cells=8", "--ticks", "5",
                            "--save", "a.burgh"),
                      0, "");
    burgh_test_expect(BURGH("run", "--load", "a.burgh", "--ticks", "0", "--set", "air.fade=12.5",
                            "--save", "b.burgh"),
                      0, "");
    burgh_test_expect(BURGH("diff", "a.burgh", "b.burgh"), 1, "");
    burgh_test_expect_file("stdout", "air");
    burgh_test_expect(BURGH("diff", "a.burgh", "b.burgh", "--json"), 1, "");
    burgh_test_expect_file("stdout", "\"same\": false");
    burgh_test_expect(BURGH("run", "--load", "a.burgh", "--ticks", "0", "--seed", "9"), 0,
                      "seed 9");
    burgh_test_expect(BURGH("run", "--load", "a.burgh", "--set", "map.size=9"), 1, "cannot change");
    burgh_test_expect(BURGH("run", "a.burgh"), 1, "Give it after --load");
    burgh_test_expect(BURGH("diff", "a.burgh", "gone.burgh"), 1, "gone.burgh");
}

static void autosaves_come_on_the_hour_and_the_last_three_stay(void **state) {
    (void)state;
    burgh_test_expect(BURGH("run", "--set", "map.size=640", "--set", "air.cells=8", "--hours", "16",
                            "--autosave", "3", "--save", "day.burgh"),
                      0, "");
    assert_false(burgh_test_file_exists("day.auto-2.burgh"));
    assert_true(burgh_test_file_exists("day.auto-3.burgh"));
    burgh_test_expect(BURGH("inspect", "day.auto-5.burgh"), 0, "at tick 163,840");
}

static void a_save_over_the_loaded_file_leaves_its_checksum_in_the_summary(void **state) {
    (void)state;
    burgh_test_expect(BURGH(SMALL_SQUARE, "--save", "same.burgh"), 0, "");
    json_t *before = burgh_test_json(BURGH("inspect", "same.burgh", "--json"));
    json_t *run = burgh_test_json(
        BURGH("run", "--load", "same.burgh", "--ticks", "5", "--save", "same.burgh", "--json"));
    assert_true(json_equal(json_object_get(run, "inputs"), json_object_get(before, "inputs")));
    json_decref(before);
    json_decref(run);
}

static void a_save_that_fails_does_not_cost_the_other_outputs(void **state) {
    (void)state;
    if (!burgh_test_file_exists("/dev/full")) {
        skip();
    }
    burgh_test_expect(BURGH(SMALL_SQUARE, "--save", "/dev/full", "--out", "kept"), 1, "/dev/full");
    burgh_test_expect_file("kept/summary.json", "state_hash");
    burgh_test_expect_file("stdout", "at tick 5");
}

static void a_save_goes_whole_into_a_named_pipe(void **state) {
    (void)state;
    assert_int_equal(mkfifo("pipe", 0600), 0);
    pid_t process = burgh_test_start(BURGH(SMALL_TOWN, "--ticks", "200", "--save", "pipe"));
    char bytes[4096];
    FILE *copy = fopen("piped.burgh", "wb");
    int pipe_end = open("pipe", O_RDONLY);
    assert_true(copy != NULL && pipe_end >= 0);
    for (ssize_t count; (count = read(pipe_end, bytes, sizeof bytes)) > 0;) {
        fwrite(bytes, 1, (size_t)count, copy);
    }
    fclose(copy);
    assert_int_equal(burgh_test_wait(process), 0);
    close(pipe_end);
    burgh_test_expect(BURGH("inspect", "piped.burgh"), 0, "at tick 200");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_resumed_run_ends_on_the_hash_of_one_that_never_stopped),
        cmocka_unit_test(a_scenarios_own_tags_and_steering_come_back_from_its_save),
        cmocka_unit_test(a_setting_after_a_load_branches_and_diff_shows_where),
        cmocka_unit_test(autosaves_come_on_the_hour_and_the_last_three_stay),
        cmocka_unit_test(a_save_over_the_loaded_file_leaves_its_checksum_in_the_summary),
        cmocka_unit_test(a_save_that_fails_does_not_cost_the_other_outputs),
        cmocka_unit_test(a_save_goes_whole_into_a_named_pipe),
    };
    return cmocka_run_group_tests(tests, burgh_test_enter_scratch_folder,
                                  burgh_test_leave_scratch_folder);
}
