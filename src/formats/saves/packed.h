/* Files that hold a save or an input log in a zstd frame. */
#ifndef BURGH_FORMATS_SAVES_PACKED_H
#define BURGH_FORMATS_SAVES_PACKED_H

#include <burgh/ecs.h>

#include "formats/file/input.h"

#define BURGH_MAX_SAVE_BYTES ((uint64_t)16 << 30)

/* Gives all that a file is to hold to `write`. */
typedef burgh_status burgh_packed_source(const void *source, burgh_write_function *write,
                                         void *context, burgh_error *error);

/* Compresses the bytes as they come. Atomic and durable. */
burgh_status burgh_packed_write(const char *path, burgh_packed_source *produce, const void *source,
                                burgh_error *error);

/* A file that is not compressed is taken as it is. `bytes` is to be released, also on failure. */
burgh_status burgh_packed_read(const char *path, burgh_bytes *bytes, burgh_error *error);

/* burgh_world_diff for two files. A difference is no failure: look at its kind. */
burgh_status burgh_save_file_diff(const char *left_path, const char *right_path,
                                  burgh_difference *difference, burgh_error *error);

#endif
