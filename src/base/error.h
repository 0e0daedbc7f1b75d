/* Reporting failures, and reading the size-prefixed structs that callers hand in. */
#ifndef BURGH_BASE_ERROR_H
#define BURGH_BASE_ERROR_H

#include <burgh/base.h>

/* An expression that writes the message and has the status as its value. */
#define BURGH_FAIL(error, status, ...) (burgh_error_format((error), __VA_ARGS__), (status))

#define BURGH_FAIL_MEMORY(error) BURGH_FAIL((error), BURGH_ERROR_OUT_OF_MEMORY, "out of memory")

/* Returns from the calling function unless the call succeeds. */
#define BURGH_TRY(call)                                                                            \
    do {                                                                                           \
        burgh_status burgh_tried = (call);                                                         \
        if (burgh_tried != BURGH_OK) {                                                             \
            return burgh_tried;                                                                    \
        }                                                                                          \
    } while (0)

/* Fails with INVALID_ARGUMENT unless the pointer that `call` takes as `name` was given. */
static inline burgh_status burgh_require_argument(bool given, const char *call, const char *name,
                                                  burgh_error *error) {
    return given ? BURGH_OK
                 : BURGH_FAIL(error, BURGH_ERROR_INVALID_ARGUMENT, "%s was given NULL for `%s`.",
                              call, name);
}

/* Copies a caller's def or settings over `local`, which holds the defaults, so that a program
   built against an older header gets defaults for the newer members. A NULL def copies nothing. */
burgh_status burgh_def_read(void *local, size_t local_size, const void *def, const char *type_name,
                            burgh_error *error);

/* The other way: copies at most `size` bytes of `local` to the caller, and sets struct_size. */
void burgh_def_write(void *def, size_t size, const void *local, size_t local_size);

/* Fills a caller's summary as far as its struct_size goes, which must be set. */
burgh_status burgh_summary_write(void *summary, const void *local, size_t local_size,
                                 const char *type_name, burgh_error *error);

#endif
