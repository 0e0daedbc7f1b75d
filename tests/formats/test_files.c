/* Reading, decoding and writing files, and numbers as text. */
#include "scratch.h"

#include "formats/file/csv_writer.h"
#include "formats/file/input.h"
#include "formats/file/number.h"

#include <dirent.h>
#include <fcntl.h>
#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#define BYTES(literal) (literal), sizeof(literal) - 1

static void assert_holds(const char *path, const char *expected) {
    burgh_bytes bytes;
    assert_ok(burgh_input_read(path, BURGH_MEGABYTE, &bytes, &error));
    assert_string_equal(bytes.data, expected);
    burgh_bytes_release(&bytes);
}

static void assert_decodes(const char *bytes, size_t size, const char *expected) {
    burgh_bytes text;
    assert_ok(burgh_input_decode("a.txt", bytes, size, &text, &error));
    assert_string_equal(text.data, expected);
    burgh_bytes_release(&text);
}

static int count_entries(const char *folder) {
    DIR *listing = opendir(folder);
    assert_non_null(listing);
    int count = -2;
    while (readdir(listing) != NULL) {
        count++;
    }
    closedir(listing);
    return count;
}

static void a_file_that_cannot_be_read_is_named_with_the_cause(void **state) {
    scratch *place = *state;
    burgh_bytes bytes;
    assert_fails(burgh_input_read(scratch_path(place, "gone"), 99, &bytes, &error),
                 BURGH_ERROR_SYSTEM, "gone: there is no such file");
    assert_fails(burgh_input_read(place->folder, 99, &bytes, &error), BURGH_ERROR_SYSTEM, "folder");
    assert_fails(burgh_input_read(scratch_text(place, "void", ""), 99, &bytes, &error),
                 BURGH_ERROR_BAD_DATA, "void: the file is empty");
    assert_fails(burgh_input_read_text(scratch_text(place, "void", " \r\n"), 99, &bytes, &error),
                 BURGH_ERROR_BAD_DATA, "empty");
    assert_fails(burgh_input_read(scratch_sparse(place, "x", 1, UINT64_C(1) << 36),
                                  2 * BURGH_MEGABYTE, &bytes, &error),
                 BURGH_ERROR_LIMIT, "over 2 MB");
    assert_fails(burgh_input_read_text(scratch_bytes(place, "a.xlsx", BYTES("PK\x03\x04\x14\0\0")),
                                       99, &bytes, &error),
                 BURGH_ERROR_BAD_DATA, "workbook");
}

static void every_encoding_gives_the_same_text(void **state) {
    (void)state;
    assert_decodes(BYTES("5°€\n"), "5°€\n");
    assert_decodes(BYTES("\xEF\xBB\xBF"
                         "5°€\r\n"),
                   "5°€\n");
    assert_decodes(BYTES("5\xB0\x80\r"), "5°€\n");
    assert_decodes(BYTES("5°\x80\r\r\n\x1A"), "5°€\n");
    assert_decodes(BYTES("\xFF\xFE"
                         "5\0\xB0\0\xAC\x20\r\0\n\0"),
                   "5°€\n");
    assert_decodes(BYTES("\xFE\xFF\0"
                         "5\0\xB0\x20\xAC\0\n"),
                   "5°€\n");
    assert_decodes(BYTES("5\0\xB0\0\xAC\x20\n\0"), "5°€\n");
    assert_decodes(BYTES("\xFF\xFE\x3D\xD8\x15\xDC"), "\xF0\x9F\x90\x95");
    assert_decodes(BYTES("\xFF\xFE\0\0\xAC\x20\0\0"), "€");
    assert_decodes(BYTES("\xFF\xFE\x3D\xD8\xAC\x20"), "\uFFFD€");
    assert_decodes(BYTES("\x81\xED\xA0\x80\xC3"), "\uFFFDí\u00A0€Ã");
    assert_decodes(BYTES("a\r\n\r\nb"), "a\n\nb");
}

static void packed_text_is_unpacked_within_its_limit(void **state) {
    (void)state;
    burgh_bytes plain, packed, text;
    assert_ok(burgh_input_read(SEED("map/town.osm"), BURGH_MEGABYTE, &plain, &error));
    const char *const paths[] = {SEED("map/town.osm.gz"), SEED("map/town.osm.bz2")};
    for (size_t index = 0; index < BURGH_COUNT(paths); index++) {
        assert_ok(burgh_input_read(paths[index], BURGH_MEGABYTE, &packed, &error));
        assert_ok(burgh_input_text("a", packed.data, packed.size, plain.size, &text, &error));
        assert_string_equal(text.data, plain.data);
        burgh_bytes_release(&text);
        assert_fails(burgh_input_text("a", packed.data, packed.size, plain.size - 1, &text, &error),
                     BURGH_ERROR_LIMIT, "limit");
        assert_fails(burgh_input_text("a", packed.data, packed.size - 3, plain.size, &text, &error),
                     BURGH_ERROR_BAD_DATA, "cut off");
        burgh_bytes_release(&packed);
    }
    burgh_bytes_release(&plain);
}

static void joined_packs_are_read_whole_and_a_wrong_checksum_is_refused(void **state) {
    (void)state;
    const struct {
        const char *path;
        size_t checksum_from_end;
    } cases[] = {{SEED("map/town.osm.gz"), 8}, {SEED("map/town.osm.bz2"), 2}};
    burgh_bytes plain, packed, text;
    assert_ok(burgh_input_read(SEED("map/town.osm"), BURGH_MEGABYTE, &plain, &error));
    for (size_t index = 0; index < BURGH_COUNT(cases); index++) {
        char twice[16384];
        assert_ok(burgh_input_read(cases[index].path, sizeof twice / 2, &packed, &error));
        memcpy(twice, packed.data, packed.size);
        memcpy(twice + packed.size, packed.data, packed.size);
        assert_ok(burgh_input_text("a", twice, 2 * packed.size, BURGH_MEGABYTE, &text, &error));
        assert_int_equal(text.size, 2 * plain.size);
        burgh_bytes_release(&text);
        packed.data[packed.size - cases[index].checksum_from_end] ^= 1;
        assert_fails(burgh_input_text("a", packed.data, packed.size, BURGH_MEGABYTE, &text, &error),
                     BURGH_ERROR_BAD_DATA, "damaged");
        burgh_bytes_release(&packed);
    }
    burgh_bytes_release(&plain);
}

/* one.zip also holds a folder, and the notes that macOS adds. */
static void a_zip_archive_is_read_if_it_is_whole_and_holds_one_file(void **state) {
    (void)state;
    burgh_bytes packed, text;
    assert_ok(burgh_input_read_text(SEED("text/one.zip"), BURGH_MEGABYTE, &text, &error));
    assert_string_equal(text.data, "time,speed,direction\n00:00,3,270\n");
    burgh_bytes_release(&text);
    assert_fails(burgh_input_read_text(SEED("text/two.zip"), BURGH_MEGABYTE, &text, &error),
                 BURGH_ERROR_BAD_DATA, "two.zip: this is a ZIP archive of several files");
    assert_ok(burgh_input_read(SEED("text/one.zip"), BURGH_MEGABYTE, &packed, &error));
    assert_int_equal(burgh_input_kind(packed.data, packed.size), BURGH_FILE_TABLE);
    assert_fails(burgh_input_text("a", packed.data, packed.size, 32, &text, &error),
                 BURGH_ERROR_LIMIT, "limit");
    assert_fails(burgh_input_text("a", packed.data, packed.size - 30, 99, &text, &error),
                 BURGH_ERROR_BAD_DATA, "cut off");
    char *name_end = memmem(packed.data, packed.size, "n.csv", 5);
    name_end[10] ^= 1;
    assert_fails(burgh_input_text("a", packed.data, packed.size, 99, &text, &error),
                 BURGH_ERROR_BAD_DATA, "damaged");
    burgh_bytes_release(&packed);
}

static void a_file_is_known_by_its_content(void **state) {
    const struct {
        const char *path;
        burgh_file_kind kind;
    } cases[] = {
        {SEED("map/town.osm"), BURGH_FILE_MAP},
        {SEED("map/town.osm.gz"), BURGH_FILE_MAP},
        {SEED("map/town.osm.bz2"), BURGH_FILE_MAP},
        {SEED("map/town.osm.pbf"), BURGH_FILE_MAP},
        {SEED("wind/weather.epw"), BURGH_FILE_TABLE},
        {SEED("grid/corner.asc"), BURGH_FILE_GRID},
        {SEED("sources/shapes.geojson"), BURGH_FILE_GEOJSON},
        {scratch_text(*state, "a.osm", " {\"burgh\": 1}"), BURGH_FILE_JSON},
    };
    for (size_t index = 0; index < BURGH_COUNT(cases); index++) {
        burgh_file_kind kind = BURGH_FILE_UNKNOWN;
        assert_ok(burgh_file_identify(cases[index].path, &kind, &error));
        assert_int_equal(kind, cases[index].kind);
    }
}

static void the_checksum_is_that_of_xxhsum(void **state) {
    uint64_t checksum = 0;
    assert_ok(burgh_file_checksum(scratch_text(*state, "abc", "abc"), &checksum, &error));
    assert_true(checksum == UINT64_C(0x44BC2CF5AD770999));
}

static void numbers_are_read_as_the_c_library_reads_them(void **state) {
    (void)state;
    burgh_random random = burgh_random_stream(1, 2, 3);
    for (int trial = 0; trial < 20000; trial++) {
        char text[64], again[BURGH_NUMBER_SIZE];
        double number = burgh_random_normal(&random), read = 0;
        number = ldexp(number, (int)burgh_random_below(&random, trial % 2 ? 40 : 2000) - 20 -
                                   (trial % 2 ? 0 : 1000));
        snprintf(text, sizeof text, "%.*g", 1 + trial % 25, number);
        assert_true(burgh_number_parse(text, &read) && read == strtod(text, NULL));
        assert_true(strtod(burgh_number_format(again, number), NULL) == number);
    }
    double tiny = 1;
    assert_true(burgh_number_parse("1e-999", &tiny) && tiny == 0);
    const char *const wrong[] = {"",     "-",   ".",   "1e999", "nan", "inf",
                                 "0x10", "1,5", "1 2", "1e",    "--1"};
    for (size_t index = 0; index < BURGH_COUNT(wrong); index++) {
        assert_false(burgh_number_parse(wrong[index], &(double){0}));
    }
}

static void numbers_are_written_short(void **state) {
    (void)state;
    char text[BURGH_NUMBER_SIZE];
    assert_string_equal(burgh_number_format(text, 0.1), "0.1");
    assert_string_equal(burgh_number_format(text, -0.0), "0");
    assert_string_equal(burgh_number_format(text, 1234567.5), "1234567.5");
    assert_string_equal(burgh_number_format(text, 2.5e-7), "2.5e-07");
    assert_string_equal(burgh_number_format_digits(text, -1234567, 3), "-1234567");
    assert_string_equal(burgh_number_format_digits(text, 2.0 / 3, 3), "0.667");
    assert_string_equal(burgh_number_format_fixed(text, -0.001, 2), "0.00");
}

static void a_file_is_replaced_only_at_the_commit(void **state) {
    scratch *place = *state;
    assert_ok(burgh_folder_make(scratch_path(place, "one/two/"), &error));
    assert_ok(burgh_folder_make(scratch_path(place, "one/two"), &error));
    const char *path = scratch_text(place, "one/two/file", "old");
    burgh_output *output = NULL;
    assert_ok(burgh_output_open(path, &output, &error));
    burgh_output_text(output, "lost");
    burgh_output_abandon(output);
    assert_ok(burgh_output_open(path, &output, &error));
    burgh_output_print(output, "new %d", 7);
    assert_holds(path, "old");
    assert_ok(burgh_output_commit(output, &error));
    assert_holds(path, "new 7");
    assert_fails(burgh_folder_make(path, &error), BURGH_ERROR_SYSTEM, "this is a file");
    assert_int_equal(count_entries(scratch_path(place, "one/two")), 1);
    assert_fails(burgh_output_save(scratch_path(place, "none/file"), "x", 1, &error),
                 BURGH_ERROR_SYSTEM, "Make its folder");
}

static void a_full_disk_is_an_error_that_keeps_the_old_file(void **state) {
    scratch *place = *state;
    assert_ok(burgh_folder_make(scratch_path(place, "full"), &error));
    const char *path = scratch_text(place, "full/file", "old");
    struct rlimit usual;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &usual), 0);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, usual.rlim_max});
    burgh_error cause;
    burgh_status status = burgh_output_save(path, BYTES("more than fits"), &cause);
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_int_equal(status, BURGH_ERROR_SYSTEM);
    assert_contains(cause.message, "Free some space");
    assert_holds(path, "old");
    assert_int_equal(count_entries(scratch_path(place, "full")), 1);
}

static void writing_through_a_link_keeps_the_link_and_the_mode(void **state) {
    scratch *place = *state;
    assert_int_equal(chmod(scratch_text(place, "private", "old"), 0600), 0);
    assert_int_equal(symlink("private", scratch_path(place, "link")), 0);
    assert_ok(burgh_output_save(place->path, BYTES("new"), &error));
    struct stat facts;
    assert_int_equal(lstat(scratch_path(place, "private"), &facts), 0);
    assert_int_equal(facts.st_mode & 0777, 0600);
    assert_holds(place->path, "new");
}

static void text_in_a_table_is_never_a_formula(void **state) {
    const char *path = scratch_path(*state, "table.csv");
    burgh_csv_writer writer = {0};
    assert_ok(burgh_output_open(path, &writer.output, &error));
    const char *const texts[] = {"plain", "=1+1", " @A1", "a;=b", "say \"hi\"", "-x,y"};
    for (size_t index = 0; index < BURGH_COUNT(texts); index++) {
        burgh_csv_text(&writer, texts[index]);
    }
    burgh_csv_end_row(&writer);
    burgh_csv_number(&writer, -2.5, 0);
    burgh_csv_number(&writer, NAN, 3);
    burgh_csv_integer(&writer, -7);
    burgh_csv_unsigned(&writer, UINT64_MAX);
    burgh_csv_end_row(&writer);
    assert_ok(burgh_output_commit(writer.output, &error));
    assert_holds(path, "plain,'=1+1,' @A1,\"a;=b\",\"say \"\"hi\"\"\",\"'-x,y\"\n"
                       "-2.5,,-7,18446744073709551615\n");
}

static void a_file_that_the_shell_opened_is_added_to_and_not_replaced(void **state) {
    const char *path = scratch_text(*state, "log.txt", "earlier\n");
    int descriptor = open(path, O_WRONLY | O_APPEND);
    char name[32];
    snprintf(name, sizeof name, "/dev/fd/%d", descriptor);
    assert_ok(burgh_output_save(name, "later\n", 6, &error));
    assert_int_equal(close(descriptor), 0);
    assert_holds(path, "earlier\nlater\n");
}

static void the_checksum_of_a_pipe_does_not_wait_for_a_writer(void **state) {
    const char *path = scratch_path(*state, "pipe");
    assert_int_equal(mkfifo(path, 0600), 0);
    uint64_t checksum;
    assert_fails(burgh_file_checksum(path, &checksum, &error), BURGH_ERROR_UNSUPPORTED, "a pipe");
    assert_int_equal(unlink(path), 0);
}

static void a_zero_in_a_short_table_is_reported_at_its_line(void **state) {
    (void)state;
    static const char table[] = "name,x,y,rate\nmi\0ll,1,2,3\n";
    burgh_bytes text;
    assert_fails(burgh_input_decode("t", table, sizeof table - 1, &text, &error),
                 BURGH_ERROR_BAD_DATA, "t:2: the text holds a zero byte");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_that_cannot_be_read_is_named_with_the_cause),
        cmocka_unit_test(every_encoding_gives_the_same_text),
        cmocka_unit_test(packed_text_is_unpacked_within_its_limit),
        cmocka_unit_test(joined_packs_are_read_whole_and_a_wrong_checksum_is_refused),
        cmocka_unit_test(a_zip_archive_is_read_if_it_is_whole_and_holds_one_file),
        cmocka_unit_test(a_file_is_known_by_its_content),
        cmocka_unit_test(the_checksum_is_that_of_xxhsum),
        cmocka_unit_test(numbers_are_read_as_the_c_library_reads_them),
        cmocka_unit_test(numbers_are_written_short),
        cmocka_unit_test(a_file_is_replaced_only_at_the_commit),
        cmocka_unit_test(a_full_disk_is_an_error_that_keeps_the_old_file),
        cmocka_unit_test(writing_through_a_link_keeps_the_link_and_the_mode),
        cmocka_unit_test(text_in_a_table_is_never_a_formula),
        cmocka_unit_test(a_file_that_the_shell_opened_is_added_to_and_not_replaced),
        cmocka_unit_test(the_checksum_of_a_pipe_does_not_wait_for_a_writer),
        cmocka_unit_test(a_zero_in_a_short_table_is_reported_at_its_line),
    };
    return cmocka_run_group_tests(tests, scratch_set_up, scratch_tear_down);
}
