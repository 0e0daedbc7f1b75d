/* Saving, loading, branching and comparing from the command line. */
#include "process.h"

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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_resumed_run_ends_on_the_hash_of_one_that_never_stopped),
        cmocka_unit_test(a_scenarios_own_tags_and_steering_come_back_from_its_save),
        cmocka_unit_test(a_setting_after_a_load_branches_and_diff_shows_where),
        cmocka_unit_test(autosaves_come_on_the_hour_and_the_last_three_stay),
    };
    return cmocka_run_group_tests(tests, burgh_test_enter_scratch_folder,
                                  burgh_test_leave_scratch_folder);
}
