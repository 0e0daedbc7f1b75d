/* Help, wrong usage and bad input: what the command says, and its exit status. */
#include "process.h"

#include <sys/stat.h>

static void help_and_version_go_to_standard_output(void **state) {
    (void)state;
    burgh_test_expect(BURGH("--help"), 0, "inspect");
    burgh_test_expect(BURGH("--version"), 0, burgh_version());
    burgh_test_expect(BURGH("run", "--help"), 0, "--set PATH=VALUE");
    burgh_test_expect(BURGH("help", "inspect"), 0, "Usage: burgh inspect FILE");
}

static void wrong_usage_ends_with_2_and_says_what_was_meant(void **state) {
    (void)state;
    burgh_test_expect(BURGH(NULL), 2, "Usage");
    burgh_test_expect(BURGH("rnu"), 2, "Did you mean \"run\"?");
    burgh_test_expect(BURGH("run", "--huors", "1"), 2, "Did you mean \"hours\"?");
    burgh_test_expect(BURGH("run", "-json"), 2, "two dashes");
    burgh_test_expect(BURGH("run", "--hours"), 2, "--hours needs a value");
    burgh_test_expect(BURGH("run", "--out", "--json"), 2, "--out needs a value");
    burgh_test_expect(BURGH("run", "--json=yes"), 2, "takes no value");
    burgh_test_expect(BURGH("run", "--hours", "1", "--ticks", "5"), 2, "only one of");
    burgh_test_expect(BURGH("run", "--set", "seed"), 2, "a path and a value");
    burgh_test_expect(BURGH("run", "a.json", "b.json"), 2, "\"b.json\" is one argument too many");
    burgh_test_expect(BURGH("run", "a.json", "--load", "b.burgh"), 2, "takes no scenario");
    burgh_test_expect(BURGH("inspect"), 2, "FILE is missing");
    burgh_test_expect(BURGH("diff", "a.burgh"), 2, ": B.burgh is missing");
    burgh_test_write_file("town.json", "{}");
    burgh_test_expect(BURGH("town.json"), 2, "Put a command before it");
}

static void a_bad_value_or_an_unknown_key_ends_with_1(void **state) {
    (void)state;
    burgh_test_expect(BURGH("run", "--hours", "-1"), 1, "hours=-1");
    burgh_test_expect(BURGH("run", "--hours", "soon"), 1, "expected a number");
    burgh_test_expect(BURGH("run", "--threads", "0"), 1, "from 1 to 256");
    burgh_test_expect(BURGH("run", "--threads=1.5"), 1, "whole number");
    burgh_test_expect(BURGH("run", "--set", "air.sprad=3"), 1, "Did you mean \"spread\"?");
    burgh_test_write_file("s.json", "{\"burgh\": 1,\n  \"wind\": {\"speed\": 900}}");
    burgh_test_expect(BURGH("run", "s.json"), 1, "s.json:2:12: wind.speed: ");
    burgh_test_write_file("s.json", "{\"burgh\": 1, \"\\u001b[2J\": 1}");
    burgh_test_expect(BURGH("run", "s.json"), 1, "unknown key \"?[2J\"");
}

static void a_missing_empty_cut_off_or_wrong_file_ends_with_1_and_is_named(void **state) {
    (void)state;
    static const char *const files[] = {"gone", "empty", "folder", "cut.json", "cut.osm", "binary"};
    assert_int_equal(mkdir("folder", 0777), 0);
    burgh_test_write_file("empty", "");
    burgh_test_write_file("cut.json", "{\"burgh\": 1, \"map\": {\"si");
    burgh_test_write_file("cut.osm", "<?xml version='1.0'?><osm version='0.6'><node id='1' la");
    burgh_test_write_file("binary", "\x89PNG\r\n\x1A\n\x01\x02\x03\x04");
    for (uint32_t index = 0; index < BURGH_COUNT(files); index++) {
        burgh_test_expect(BURGH("run", files[index]), 1, files[index]);
        burgh_test_expect(BURGH("run", "--map", files[index]), 1, files[index]);
        burgh_test_expect(BURGH("run", "--set", "map.size=9", "--wind", files[index]), 1,
                          files[index]);
        burgh_test_expect(BURGH("run", "--load", files[index]), 1, files[index]);
        burgh_test_expect(BURGH("inspect", files[index]), 1, files[index]);
    }
    burgh_test_expect(BURGH("run", "cut.osm"), 1, "Give it after --map");
}

static void a_place_that_cannot_be_written_is_refused_before_the_run(void **state) {
    (void)state;
    static const char *const options[] = {"--out", "--trace", "--save", "--animation",
                                          "--chrome-trace"};
    burgh_test_write_file("file", "x");
    for (uint32_t index = 0; index < BURGH_COUNT(options); index++) {
        burgh_test_expect(
            BURGH("run", "--set", "map.size=9", "--ticks", "1e15", options[index], "file/x"), 1,
            "file");
    }
}

static void inspect_refuses_what_it_would_have_to_ignore(void **state) {
    (void)state;
    burgh_test_write_file("g.asc", "ncols 1\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 1\n5\n");
    burgh_test_expect(BURGH("inspect", "g.asc", "--set", "air.fade=1"), 1, "Leave out --set");
    assert_int_equal(mkfifo("pipe", 0600), 0);
    burgh_test_expect(BURGH("inspect", "pipe"), 1, "Save it as a file first");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(help_and_version_go_to_standard_output),
        cmocka_unit_test(wrong_usage_ends_with_2_and_says_what_was_meant),
        cmocka_unit_test(a_bad_value_or_an_unknown_key_ends_with_1),
        cmocka_unit_test(a_missing_empty_cut_off_or_wrong_file_ends_with_1_and_is_named),
        cmocka_unit_test(a_place_that_cannot_be_written_is_refused_before_the_run),
        cmocka_unit_test(inspect_refuses_what_it_would_have_to_ignore),
    };
    return cmocka_run_group_tests(tests, burgh_test_enter_scratch_folder,
                                  burgh_test_leave_scratch_folder);
}
