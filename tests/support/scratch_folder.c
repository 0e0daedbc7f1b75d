/* A folder for a test's own files. */
#include "support/scratch_folder.h"

#include "support/check.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { PATH_SIZE = 4096, OPEN_FOLDERS = 8 };

int burgh_test_enter_scratch_folder(void **state) {
    const char *parent = getenv("TMPDIR");
    char *path = malloc(PATH_SIZE);
    assert_non_null(path);
    snprintf(path, PATH_SIZE, "%s/burgh-test-XXXXXX", parent != NULL ? parent : "/tmp");
    *state = path;
    return mkdtemp(path) != NULL ? chdir(path) : -1;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status;
    (void)kind;
    (void)walk;
    return remove(path);
}

int burgh_test_leave_scratch_folder(void **state) {
    int failed = nftw(*state, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
    free(*state);
    return failed;
}

void burgh_test_write_bytes(const char *path, const void *bytes, size_t size) {
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    bool is_written = fwrite(bytes, 1, size, file) == size;
    assert_true(fclose(file) == 0 && is_written);
}

void burgh_test_write_file(const char *path, const char *text) {
    burgh_test_write_bytes(path, text, strlen(text));
}

char *burgh_test_read_file(const char *path) {
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    long size = fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
    char *text = size >= 0 && fseek(file, 0, SEEK_SET) == 0 ? calloc((size_t)size + 1, 1) : NULL;
    bool is_read = text != NULL && fread(text, 1, (size_t)size, file) == (size_t)size;
    assert_true(fclose(file) == 0 && is_read);
    return text;
}

bool burgh_test_file_exists(const char *path) {
    return access(path, F_OK) == 0;
}
