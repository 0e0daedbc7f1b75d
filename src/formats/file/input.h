/* Reading a whole file, as bytes or as text. */
#ifndef BURGH_FORMATS_FILE_INPUT_H
#define BURGH_FORMATS_FILE_INPUT_H

#include <burgh/io.h>

#include "formats/file/identify.h"

#define BURGH_MEGABYTE ((size_t)1 << 20)

/* Bytes from the C library's heap. A zero follows the last, and `size` does not count it. */
typedef struct burgh_bytes {
    char *data;
    size_t size;
} burgh_bytes;

void burgh_bytes_release(burgh_bytes *bytes);

/* Fails, naming the file, if it is missing, unreadable, a folder, empty or over `limit` bytes.
 * Pipes work too. */
burgh_status burgh_input_read(const char *path, size_t limit, burgh_bytes *bytes,
                              burgh_error *error);

/* The same, followed by burgh_input_text. */
burgh_status burgh_input_read_text(const char *path, size_t limit, burgh_bytes *text,
                                   burgh_error *error);

/* Reads the first bytes of a file, and gives the size of the whole. A pipe can be read only once,
 * so it is left alone, and both come back 0. */
burgh_status burgh_input_peek(const char *path, char *start, size_t capacity, size_t *count,
                              uint64_t *file_size, burgh_error *error);

/* Turns UTF-8, UTF-16 or Windows-1252 into valid UTF-8 with no byte-order mark, no zero and "\n"
 * at the end of each line. Fails if the bytes are not text. `name` is for messages. */
burgh_status burgh_input_decode(const char *name, const void *bytes, size_t size, burgh_bytes *text,
                                burgh_error *error);

/* burgh_input_decode, after unpacking gzip, bzip2 or a ZIP archive of one file to at most `limit`
 * bytes. */
burgh_status burgh_input_text(const char *name, const void *bytes, size_t size, size_t limit,
                              burgh_bytes *text, burgh_error *error);

bool burgh_input_is_packed(const void *bytes, size_t size);

/* Unpacks as much of the start of packed data as it can, and returns how many bytes. */
size_t burgh_input_unpack_start(const void *bytes, size_t size, char *start, size_t capacity);

/* The place in `endings`, such as "shp|gpkg", of the first that ends the name of a file in a ZIP
 * archive, or -1. The bytes are its start, and with a path, the rest is looked at too. */
int burgh_input_find_in_archive(const char *path, const void *bytes, size_t size,
                                const char *endings);

/* Finds the file of the same name with another ending, in lower or in upper case. */
#define BURGH_SIDECAR_SIZE 4096
bool burgh_input_sidecar(const char *path, const char *ending, char found[BURGH_SIDECAR_SIZE]);

/* Sends a warning to a log, which may be NULL. */
void burgh_input_warn(const burgh_log *log, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* A log that writes to a world's. */
burgh_log burgh_input_log_of(burgh_world *world);

/* Copies a caller's settings over the layout's defaults, and checks them. */
burgh_status burgh_input_settings(const burgh_layout *layout, const void *given, void *settings,
                                  burgh_error *error);

/* Fails, saying what the bytes are, unless they are of that kind. `wanted` is its name in words. */
burgh_status burgh_input_expect(const char *name, const void *start, size_t size,
                                burgh_file_kind kind, const char *wanted, burgh_error *error);

/* Puts the file's name before the cause in `error`, unless it is there. BURGH_OK passes through, so
 * this can wrap a call. */
burgh_status burgh_blame_file(const char *name, burgh_status status, burgh_error *error);

/* The failures that every reader shares. */
burgh_status burgh_input_too_big(const char *name, size_t limit, burgh_error *error);
burgh_status burgh_input_out_of_memory(const char *name, burgh_error *error);

/* What the first bytes of a file say that it is. */
burgh_file_kind burgh_input_kind(const void *start, size_t size);

/* The same for a message: "an OpenStreetMap file", "a ZIP archive or an Excel workbook". */
const char *burgh_input_kind_words(const void *start, size_t size);

/* The same for bytes that are known not to be text. */
const char *burgh_input_binary_words(const void *start, size_t size);

#endif
