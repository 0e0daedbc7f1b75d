/* Files that last for one test program, and a log that keeps its warnings. */
#include "scratch.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void keep_warning(void *context, const char *message) {
    scratch *place = context;
    size_t used = strlen(place->warnings);
    snprintf(place->warnings + used, sizeof place->warnings - used, "%s\n", message);
}

int scratch_set_up(void **state) {
    scratch *place = calloc(1, sizeof *place);
    assert_non_null(place);
    const char *parent = getenv("TMPDIR");
    snprintf(place->folder, sizeof place->folder, "%s/burgh-inputs-XXXXXX",
             parent != NULL ? parent : "/tmp");
    place->log = (burgh_log){keep_warning, place};
    *state = place;
    return mkdtemp(place->folder) != NULL ? 0 : -1;
}

static int remove_entry(const char *path, const struct stat *facts, int kind, struct FTW *walk) {
    (void)facts;
    (void)kind;
    (void)walk;
    return remove(path);
}

int scratch_tear_down(void **state) {
    scratch *place = *state;
    int result = nftw(place->folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    free(place);
    return result;
}

const char *scratch_path(scratch *place, const char *name) {
    snprintf(place->path, sizeof place->path, "%s/%s", place->folder, name);
    return place->path;
}

const char *scratch_bytes(scratch *place, const char *name, const void *bytes, size_t size) {
    FILE *file = fopen(scratch_path(place, name), "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
    place->warnings[0] = '\0';
    return place->path;
}

const char *scratch_text(scratch *place, const char *name, const char *text) {
    return scratch_bytes(place, name, text, strlen(text));
}

const char *scratch_sparse(scratch *place, const void *start, size_t count, uint64_t size) {
    assert_int_equal(truncate(scratch_bytes(place, "huge", start, count), (off_t)size), 0);
    return place->path;
}
