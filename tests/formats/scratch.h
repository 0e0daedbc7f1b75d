/* Files that last for one test program, and a log that keeps its warnings. */
#ifndef BURGH_TESTS_FORMATS_SCRATCH_H
#define BURGH_TESTS_FORMATS_SCRATCH_H

#include "support/check.h"

#include <burgh/io.h>

/* The group's state. */
typedef struct scratch {
    void *folder; /* The path, as the scratch folder's own state. */
    char path[512];
    char warnings[8192];
    burgh_log log;
} scratch;

int scratch_set_up(void **state);
int scratch_tear_down(void **state);

/* These return a path that lasts until the next of them. Writing also clears the warnings. */
const char *scratch_path(scratch *place, const char *name);
const char *scratch_bytes(scratch *place, const char *name, const void *bytes, size_t size);
const char *scratch_text(scratch *place, const char *name, const char *text);

/* A file of `size` bytes that takes no room, and starts with `count` given ones. */
const char *scratch_sparse(scratch *place, const void *start, size_t count, uint64_t size);

#define SEED(name) BURGH_SOURCE_FOLDER "/tests/product/fuzz/seeds/" name

#endif
