/* The man page, against what the command says of itself. */
#include "process.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WORDS_SIZE = 128 };

/* Without quotes, the spaces that they add, and the escapes of hyphens. The caller frees it. */
static char *read_page(void) {
    char *page = burgh_test_read_file(BURGH_SOURCE_FOLDER "/docs/burgh.1"), *to = page;
    for (const char *from = page; *from != '\0'; from++) {
        if (*from != '"' && strncmp(from, "\\-", 2) != 0 && strncmp(from, " \" ", 3) != 0) {
            *to++ = *from;
        }
    }
    *to = '\0';
    return page;
}

/* A set of what follows `start` on each line up to `end`, as far as two spaces. */
static json_t *collect(const char *text, const char *end, const char *start) {
    json_t *found = json_object();
    assert_true(text != NULL && end != NULL);
    while ((text = strstr(text, start)) != NULL && text < end) {
        text += strlen(start);
        size_t length = 0;
        while (text[length] != '\n' && strncmp(text + length, "  ", 2) != 0) {
            length++;
        }
        json_object_setn_new(found, text, length, json_true());
    }
    return found;
}

/* Such as "map FILE", in a part of the page. */
static json_t *options_between(const char *start, const char *end) {
    json_t *options = collect(start, end, "\n.OP --");
    json_object_update_new(options, collect(start, end, "\n.BI --"));
    json_object_update_new(options, collect(start, end, "\n.TP\n.B --"));
    return options;
}

static json_t *listed_by_help(const char *const *words, const char *start) {
    burgh_test_expect(words, 0, "");
    char *help = burgh_test_read_file("stdout");
    json_t *listed = collect(help, help + strlen(help), start);
    json_object_del(listed, "help");
    free(help);
    return listed;
}

/* Takes over `in_page`. */
static void expect_same(json_t *in_page, const json_t *in_help) {
    char *page = json_dumps(in_page, JSON_SORT_KEYS), *help = json_dumps(in_help, JSON_SORT_KEYS);
    assert_string_equal(page, help);
    free(page);
    free(help);
    json_decref(in_page);
}

static void it_has_every_command_and_option_and_no_other(void **state) {
    (void)state;
    char *page = read_page();
    json_t *commands = listed_by_help(BURGH("--help"), "\n  "), *all = json_object(), *unused;
    assert_non_null(json_object_get(commands, "run"));
    expect_same(collect(page, strstr(page, ".SH DESCRIPTION"), "\n.SY burgh "), commands);
    expect_same(collect(strstr(page, ".SH COMMANDS"), strstr(page, ".SH OPTIONS"), "\n.TP\n.B "),
                commands);
    const char *command;
    json_object_foreach(commands, command, unused) {
        char heading[WORDS_SIZE];
        snprintf(heading, sizeof heading, ".SY burgh %s\n", command);
        const char *synopsis = strstr(page, heading);
        assert_non_null(synopsis);
        json_t *options = listed_by_help(BURGH(command, "--help"), "\n  --");
        expect_same(options_between(synopsis, strstr(synopsis, ".YS")), options);
        json_object_update_new(all, options);
    }
    assert_non_null(json_object_get(all, "set PATH=VALUE"));
    expect_same(options_between(strstr(page, ".SH OPTIONS"), strstr(page, ".SH EXIT")), all);
    json_decref(all);
    json_decref(commands);
    free(page);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_has_every_command_and_option_and_no_other),
    };
    return cmocka_run_group_tests(tests, burgh_test_enter_scratch_folder,
                                  burgh_test_leave_scratch_folder);
}
