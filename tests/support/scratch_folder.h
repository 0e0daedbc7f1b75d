/* A folder for a test's own files, which is also the working folder while the tests run. */
#ifndef BURGH_TESTS_SCRATCH_FOLDER_H
#define BURGH_TESTS_SCRATCH_FOLDER_H

#include <stdbool.h>
#include <stddef.h>

/* A group's set-up and tear-down: cmocka_run_group_tests(tests, enter, leave). */
int burgh_test_enter_scratch_folder(void **state);
int burgh_test_leave_scratch_folder(void **state);

void burgh_test_write_bytes(const char *path, const void *bytes, size_t size);
void burgh_test_write_file(const char *path, const char *text);

/* The whole file, with a zero after it. The caller frees it. */
char *burgh_test_read_file(const char *path);

bool burgh_test_file_exists(const char *path);

#endif
