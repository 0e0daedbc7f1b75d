/* Saves as files: killed writers, full disks, damaged files and autosaves. */
#include <burgh/io.h>

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>
#include <zstd.h>

#include "formats/saves/packed.h"
#include "support/check.h"
#include "support/scratch_folder.h"

/* Random numbers, so that the file is about as large as the state. */
static burgh_world *noisy_world(uint64_t seed, uint32_t count) {
    burgh_world *world;
    assert_ok(burgh_world_create(BURGH_DEF(burgh_world_def, .seed = seed), &world, &error));
    burgh_random random = burgh_random_stream(seed, 0, 0);
    for (uint32_t index = 0; index < count; index++) {
        burgh_value value = {BURGH_PSEUDO_RANDOM_SEED, &(uint64_t){burgh_random_bits(&random)}};
        assert_ok(burgh_entity_create(world, BURGH_NO_ENTITY, &value, 1, NULL, &error));
    }
    return world;
}

static uint64_t hash_in(const char *path) {
    burgh_save_summary summary = {.struct_size = sizeof summary};
    assert_ok(burgh_save_file_summarise(path, NULL, NULL, &summary, &error));
    return summary.state_hash;
}

static size_t size_of(const char *path) {
    struct stat facts;
    assert_int_equal(stat(path, &facts), 0);
    return (size_t)facts.st_size;
}

static int wait_for(pid_t child) {
    int outcome = 0;
    assert_true(child > 0);
    assert_int_equal(waitpid(child, &outcome, 0), child);
    return outcome;
}

/* Saves in a child that may write only `limit` bytes of a file. Past that the write fails, or if
   `dies` the kernel ends the process on the spot. */
static int save_with_limit(const burgh_world *world, const char *path, size_t limit, bool dies) {
    pid_t child = fork();
    if (child == 0) {
        burgh_error error;
        (void)signal(SIGXFSZ, dies ? SIG_DFL : SIG_IGN);
        (void)setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
        (void)setrlimit(RLIMIT_FSIZE, &(struct rlimit){limit, limit});
        bool told = burgh_save_file_write(world, path, &error) == BURGH_ERROR_SYSTEM &&
                    strstr(error.message, path) != NULL && strstr(error.message, "space") != NULL;
        _exit(told ? 0 : 1);
    }
    return wait_for(child);
}

static void full_disk_or_death_at_any_byte_leaves_the_earlier_save(void **state) {
    (void)state;
    enum { POINTS = 24 };
    burgh_world *earlier = noisy_world(1, 100);
    burgh_world *later = noisy_world(2, 30000);
    assert_ok(burgh_save_file_write(later, "city.burgh", &error));
    size_t size = size_of("city.burgh");
    assert_ok(burgh_save_file_write(earlier, "city.burgh", &error));
    for (size_t point = 0; point <= POINTS; point++) {
        size_t limit = (size - 1) * point / POINTS;
        assert_int_equal(save_with_limit(later, "city.burgh", limit, false), 0);
        int outcome = save_with_limit(later, "city.burgh", limit, true);
        assert_true(WIFSIGNALED(outcome) && WTERMSIG(outcome) == SIGXFSZ);
        assert_int_equal(hash_in("city.burgh"), burgh_world_hash(earlier));
    }
    assert_ok(burgh_save_file_write(later, "city.burgh", &error));
    assert_int_equal(hash_in("city.burgh"), burgh_world_hash(later));
    burgh_world_destroy(earlier);
    burgh_world_destroy(later);
}

static void writer_killed_at_any_moment_leaves_one_whole_save(void **state) {
    (void)state;
    burgh_world *worlds[] = {noisy_world(3, 20000), noisy_world(4, 20000)};
    assert_ok(burgh_save_file_write(worlds[0], "killed.burgh", &error));
    for (long round = 0; round < 60; round++) {
        pid_t child = fork();
        if (child == 0) {
            for (uint32_t turn = 1; turn < 10000; turn++) {
                (void)burgh_save_file_write(worlds[turn % 2], "killed.burgh", NULL);
            }
            _exit(1);
        }
        assert_true(child > 0);
        (void)nanosleep(&(struct timespec){0, round * 300000}, NULL);
        assert_int_equal(kill(child, SIGKILL), 0);
        assert_true(WIFSIGNALED(wait_for(child)));
        uint64_t hash = hash_in("killed.burgh");
        assert_true(hash == burgh_world_hash(worlds[0]) || hash == burgh_world_hash(worlds[1]));
    }
    burgh_world_destroy(worlds[0]);
    burgh_world_destroy(worlds[1]);
}

static void cut_or_altered_file_is_refused_by_name_and_changes_nothing(void **state) {
    (void)state;
    burgh_world *saved = noisy_world(5, 20);
    burgh_world *world = noisy_world(6, 3);
    uint64_t before = burgh_world_hash(world);
    assert_ok(burgh_save_file_write(saved, "whole.burgh", &error));
    size_t size = size_of("whole.burgh");
    char *bytes = burgh_test_read_file("whole.burgh");
    for (size_t place = 0; place <= size; place++) {
        /* At the last, a zero too many. */
        burgh_test_write_bytes("bad.burgh", bytes, place < size ? place : size + 1);
        assert_fails(burgh_save_file_load(world, "bad.burgh", &error), BURGH_ERROR_BAD_DATA,
                     "bad.burgh");
    }
    for (size_t place = 0; place < size; place++) {
        bytes[place] = (char)~bytes[place];
        burgh_test_write_bytes("bad.burgh", bytes, size);
        bytes[place] = (char)~bytes[place];
        burgh_error refusal;
        assert_int_not_equal(burgh_save_file_load(world, "bad.burgh", &refusal), BURGH_OK);
        assert_contains(refusal.message, "bad.burgh");
    }
    assert_int_equal(burgh_world_hash(world), before);
    assert_ok(burgh_save_file_load(world, "whole.burgh", &error));
    assert_int_equal(burgh_world_hash(world), burgh_world_hash(saved));
    free(bytes);
    burgh_world_destroy(saved);
    burgh_world_destroy(world);
}

static void write_claim(const char *path, uint32_t format, uint64_t size) {
    char plain[100] = "BURGHSAV";
    char packed[200];
    memcpy(plain + 8, &format, sizeof format);
    memcpy(plain + 12, &size, sizeof size);
    burgh_test_write_bytes(path, packed,
                           ZSTD_compress(packed, sizeof packed, plain, sizeof plain, 1));
}

static void wrong_files_are_told_apart(void **state) {
    (void)state;
    write_claim("huge.burgh", 1, (uint64_t)1 << 50);
    write_claim("large.burgh", 1, (uint64_t)15 << 30);
    write_claim("newer.burgh", 2, 100);
    burgh_test_write_file("scenario.json", "{\"burgh\": 1}");
    static const struct {
        const char *path;
        burgh_status status;
        const char *text;
    } cases[] = {{"huge.burgh", BURGH_ERROR_BAD_DATA, "the limit is 16 GiB"},
                 {"large.burgh", BURGH_ERROR_BAD_DATA, "large.burgh: the save is cut short"},
                 {"newer.burgh", BURGH_ERROR_UNSUPPORTED, "newer.burgh: the save is in format 2"},
                 {"scenario.json", BURGH_ERROR_BAD_DATA, "not a Burgh save"}};
    for (uint32_t index = 0; index < BURGH_COUNT(cases); index++) {
        assert_fails(burgh_save_file_summarise(cases[index].path, NULL, NULL, NULL, &error),
                     cases[index].status, cases[index].text);
    }
}

static void diff_reads_files_compressed_or_not(void **state) {
    (void)state;
    burgh_world *world = noisy_world(7, 5);
    char plain[4096];
    size_t size;
    assert_ok(burgh_world_save(world, plain, sizeof plain, &size, &error));
    burgh_test_write_bytes("plain.burgh", plain, size);
    burgh_difference difference;
    assert_ok(burgh_save_file_write(world, "packed.burgh", &error));
    assert_ok(burgh_save_file_diff("plain.burgh", "packed.burgh", &difference, &error));
    assert_int_equal(difference.kind, BURGH_PART_NONE);
    assert_ok(burgh_entity_set(world, (burgh_entity){4, 1}, BURGH_TEMP, NULL, &error));
    assert_ok(burgh_save_file_write(world, "packed.burgh", &error));
    assert_ok(burgh_save_file_diff("plain.burgh", "packed.burgh", &difference, &error));
    assert_string_equal(difference.message, "entity 4, component Temp: absent against present");
    burgh_world_destroy(world);
}

static void autosaves_keep_the_last_few_and_touch_nothing_else(void **state) {
    (void)state;
    static const char *const bystanders[] = {"town.burgh", "town.auto-01.burgh",
                                             "town.auto-1.burgh.old", "downtown.auto-1.burgh"};
    for (uint32_t index = 0; index < BURGH_COUNT(bystanders); index++) {
        burgh_test_write_file(bystanders[index], "mine");
    }
    burgh_world *world = noisy_world(8, 5);
    char path[64];
    for (uint32_t turn = 1; turn <= 11; turn++) {
        assert_ok(burgh_world_step(world, 1, &error));
        assert_ok(burgh_save_file_autosave(world, "./town.burgh", 0, path, sizeof path, &error));
    }
    assert_string_equal(path, "./town.auto-11.burgh");
    assert_int_equal(hash_in(path), burgh_world_hash(world));
    for (uint32_t number = 1; number <= 11; number++) {
        (void)snprintf(path, sizeof path, "town.auto-%u.burgh", number);
        assert_int_equal(burgh_test_file_exists(path), number >= 9);
    }
    for (uint32_t index = 0; index < BURGH_COUNT(bystanders); index++) {
        assert_true(burgh_test_file_exists(bystanders[index]));
    }
    burgh_world_destroy(world);
}

static void a_snapshot_is_saved_as_the_world_was_when_it_was_taken(void **state) {
    (void)state;
    burgh_world *world = noisy_world(11, 5);
    uint64_t hash = burgh_world_hash(world);
    burgh_snapshot *snapshot = NULL;
    assert_ok(burgh_snapshot_take(world, &snapshot, &error));
    assert_ok(burgh_world_step(world, 1, &error));
    burgh_world_destroy(world);
    assert_ok(burgh_snapshot_file_write(snapshot, "shot.burgh", &error));
    assert_int_equal(hash_in("shot.burgh"), hash);
    char path[64];
    for (uint32_t turn = 1; turn <= 3; turn++) {
        assert_ok(
            burgh_snapshot_file_autosave(snapshot, "shot.burgh", 2, path, sizeof path, &error));
    }
    assert_string_equal(path, "shot.auto-3.burgh");
    assert_int_equal(hash_in(path), hash);
    assert_true(burgh_test_file_exists("shot.auto-2.burgh") &&
                !burgh_test_file_exists("shot.auto-1.burgh"));
    assert_fails(burgh_snapshot_file_write(snapshot, "nowhere/shot.burgh", &error),
                 BURGH_ERROR_SYSTEM, "nowhere");
    burgh_snapshot_destroy(snapshot);
}

static void input_log_goes_through_a_file(void **state) {
    (void)state;
    burgh_world *world = noisy_world(9, 10000);
    burgh_world *other = noisy_world(10, 0);
    assert_ok(burgh_recording_start(world, 1, &error));
    assert_ok(burgh_world_step(world, 3, &error));
    assert_ok(burgh_entity_destroy(world, (burgh_entity){2, 1}, &error));
    assert_ok(burgh_recording_file_write(world, "match.log", &error));
    burgh_replay *replay;
    assert_ok(burgh_replay_file_read(other, "match.log", &replay, &error));
    assert_ok(burgh_replay_step(replay, UINT64_MAX, &error));
    assert_int_equal(burgh_world_hash(other), burgh_world_hash(world));
    burgh_replay_destroy(replay);
    burgh_world_destroy(world);
    burgh_world_destroy(other);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(full_disk_or_death_at_any_byte_leaves_the_earlier_save),
        cmocka_unit_test(writer_killed_at_any_moment_leaves_one_whole_save),
        cmocka_unit_test(cut_or_altered_file_is_refused_by_name_and_changes_nothing),
        cmocka_unit_test(wrong_files_are_told_apart),
        cmocka_unit_test(diff_reads_files_compressed_or_not),
        cmocka_unit_test(autosaves_keep_the_last_few_and_touch_nothing_else),
        cmocka_unit_test(a_snapshot_is_saved_as_the_world_was_when_it_was_taken),
        cmocka_unit_test(input_log_goes_through_a_file),
    };
    return cmocka_run_group_tests(tests, burgh_test_enter_scratch_folder,
                                  burgh_test_leave_scratch_folder);
}
