/* Running the real burgh command. */
#include "process.h"

#include <fcntl.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static pid_t start_with_errors_to(const char *const *words, const char *errors) {
    posix_spawn_file_actions_t actions;
    int flags = O_WRONLY | O_CREAT | O_TRUNC | O_NOCTTY;
    pid_t process;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "stdout", flags, 0666);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, errors, flags, 0666);
    int failed = posix_spawn(&process, BURGH_COMMAND, &actions, NULL, (char **)words, environ);
    posix_spawn_file_actions_destroy(&actions);
    assert_true(failed == 0);
    return process;
}

pid_t burgh_test_start(const char *const *words) {
    return start_with_errors_to(words, "stderr");
}

pid_t burgh_test_start_on_terminal(const char *const *words, int *terminal) {
    *terminal = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC);
    if (*terminal < 0 || grantpt(*terminal) != 0 || unlockpt(*terminal) != 0) {
        print_message("This system has no pseudo-terminals.\n");
        skip();
    }
    setenv("TERM", "xterm", 1);
    return start_with_errors_to(words, ptsname(*terminal));
}

int burgh_test_wait(pid_t process) {
    int status;
    assert_int_equal(waitpid(process, &status, 0), process);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
}

void burgh_test_expect_file(const char *path, const char *text) {
    char *content = burgh_test_read_file(path);
    bool is_there = burgh_test_contains(content, text);
    free(content);
    assert_true(is_there);
}

void burgh_test_expect(const char *const *words, int exit_status, const char *text) {
    int actual = burgh_test_wait(burgh_test_start(words));
    if (actual != exit_status) {
        char *errors = burgh_test_read_file("stderr");
        print_error("burgh %s ended with %d: %s\n", words[1], actual, errors);
        free(errors);
    }
    assert_int_equal(actual, exit_status);
    burgh_test_expect_file(exit_status == 0 ? "stdout" : "stderr", text);
}

json_t *burgh_test_json(const char *const *words) {
    burgh_test_expect(words, 0, "");
    json_t *summary = json_load_file("stdout", 0, NULL);
    assert_true(json_is_object(summary));
    return summary;
}

double burgh_test_figure(const json_t *summary, const char *path) {
    for (const char *step = path; *step != '\0';) {
        size_t length = strcspn(step, ".");
        summary = json_object_getn(summary, step, length);
        step += length + (step[length] == '.');
    }
    if (!json_is_number(summary)) {
        fail_msg("The summary has no number at %s.", path);
    }
    return json_number_value(summary);
}

uint64_t burgh_test_hash(const char *const *words) {
    json_t *summary = burgh_test_json(words);
    const char *digits = json_string_value(json_object_get(summary, "state_hash"));
    assert_non_null(digits);
    assert_int_equal(strlen(digits), 16);
    uint64_t hash = strtoull(digits, NULL, 16);
    json_decref(summary);
    return hash;
}
