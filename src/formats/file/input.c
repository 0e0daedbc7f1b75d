/* What every reader starts from: a file's bytes under a size limit, its settings and its log. */
#include "formats/file/input.h"

#include "base/error.h"
#include "formats/file/paths.h"

#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

void burgh_bytes_release(burgh_bytes *bytes) {
    free(bytes->data);
    *bytes = (burgh_bytes){0};
}

static burgh_status refused(const char *path, burgh_error *error) {
    if (errno == ENOENT) {
        return BURGH_FAIL(error, BURGH_ERROR_SYSTEM, "%s: there is no such file. Check the path.",
                          path);
    }
    return BURGH_FAIL(error, BURGH_ERROR_SYSTEM, "%s: the file cannot be read: %s.", path,
                      strerror(errno));
}

static burgh_status empty(const char *path, burgh_error *error) {
    return BURGH_FAIL(error, BURGH_ERROR_BAD_DATA,
                      "%s: the file is empty. Download or save it again.", path);
}

burgh_status burgh_input_too_big(const char *name, size_t limit, burgh_error *error) {
    return BURGH_FAIL(error, BURGH_ERROR_LIMIT,
                      "%s: the file holds over %zu MB, the limit for its kind. Use a part of it.",
                      name, limit / BURGH_MEGABYTE);
}

burgh_status burgh_input_out_of_memory(const char *name, burgh_error *error) {
    return BURGH_FAIL(error, BURGH_ERROR_OUT_OF_MEMORY,
                      "%s: there is not enough memory to read it.", name);
}

burgh_status burgh_blame_file(const char *name, burgh_status status, burgh_error *error) {
    size_t length = strlen(name);
    if (status != BURGH_OK && error != NULL &&
        !(strncmp(error->message, name, length) == 0 && error->message[length] == ':')) {
        burgh_error_format(error, "%s: %s", name, error->message);
    }
    return status;
}

/* Gives a size of 0 for a pipe or a device, whose size is not known. */
static burgh_status open_input(const char *path, int *descriptor, uint64_t *size,
                               burgh_error *error) {
    if (path == NULL || path[0] == '\0') {
        return BURGH_FAIL(error, BURGH_ERROR_INVALID_ARGUMENT, "The file's name is empty.");
    }
    int opened = open(path, O_RDONLY | O_CLOEXEC);
    if (opened < 0) {
        return refused(path, error);
    }
    struct stat facts;
    burgh_status status = BURGH_OK;
    if (fstat(opened, &facts) != 0) {
        status = refused(path, error);
    } else if (S_ISDIR(facts.st_mode)) {
        status = BURGH_FAIL(error, BURGH_ERROR_SYSTEM, "%s: this is a folder. Name a file.", path);
    } else if (S_ISREG(facts.st_mode) && facts.st_size == 0) {
        status = empty(path, error);
    } else {
        *descriptor = opened;
        *size = S_ISREG(facts.st_mode) ? (uint64_t)facts.st_size : 0;
        return BURGH_OK;
    }
    close(opened);
    return status;
}

/* Stops short of `capacity` only at the end of the file. */
static bool fill(int descriptor, char *data, size_t capacity, size_t *count) {
    while (*count < capacity) {
        ssize_t got = read(descriptor, data + *count, capacity - *count);
        if (got == 0) {
            break;
        }
        if (got < 0 && errno != EINTR) {
            return false;
        }
        *count += got > 0 ? (size_t)got : 0;
    }
    return true;
}

static burgh_status read_all(const char *path, int descriptor, size_t expected, size_t limit,
                             burgh_bytes *bytes, burgh_error *error) {
    for (size_t capacity = expected > 0 ? expected + 1 : 65536;; capacity *= 2) {
        capacity = capacity > limit ? limit + 1 : capacity;
        char *grown = realloc(bytes->data, capacity);
        if (grown == NULL) {
            return burgh_input_out_of_memory(path, error);
        }
        bytes->data = grown;
        if (!fill(descriptor, bytes->data, capacity, &bytes->size)) {
            return refused(path, error);
        }
        if (bytes->size < capacity) {
            bytes->data[bytes->size] = '\0';
            return bytes->size > 0 ? BURGH_OK : empty(path, error);
        }
        if (bytes->size > limit) {
            return burgh_input_too_big(path, limit, error);
        }
    }
}

burgh_status burgh_input_read(const char *path, size_t limit, burgh_bytes *bytes,
                              burgh_error *error) {
    *bytes = (burgh_bytes){0};
    int descriptor = -1;
    uint64_t size = 0;
    BURGH_TRY(open_input(path, &descriptor, &size, error));
    burgh_status status = size > limit
                              ? burgh_input_too_big(path, limit, error)
                              : read_all(path, descriptor, (size_t)size, limit, bytes, error);
    close(descriptor);
    if (status != BURGH_OK) {
        burgh_bytes_release(bytes);
    }
    return status;
}

burgh_status burgh_input_read_text(const char *path, size_t limit, burgh_bytes *text,
                                   burgh_error *error) {
    *text = (burgh_bytes){0};
    burgh_bytes raw;
    BURGH_TRY(burgh_input_read(path, limit, &raw, error));
    burgh_status status = burgh_input_text(path, raw.data, raw.size, limit, text, error);
    burgh_bytes_release(&raw);
    return status;
}

burgh_status burgh_input_peek(const char *path, char *start, size_t capacity, size_t *count,
                              uint64_t *file_size, burgh_error *error) {
    *count = 0;
    *file_size = 0;
    if (burgh_is_pipe(path)) {
        return BURGH_OK;
    }
    int descriptor = -1;
    BURGH_TRY(open_input(path, &descriptor, file_size, error));
    burgh_status status =
        fill(descriptor, start, capacity, count) ? BURGH_OK : refused(path, error);
    close(descriptor);
    return status == BURGH_OK && *count == 0 ? empty(path, error) : status;
}

bool burgh_input_sidecar(const char *path, const char *ending, char found[BURGH_SIDECAR_SIZE]) {
    const char *dot = strrchr(burgh_name_in_path(path), '.');
    int stem = (int)(dot != NULL ? (size_t)(dot - path) : strlen(path));
    if (snprintf(found, BURGH_SIDECAR_SIZE, "%.*s.%s", stem, path, ending) >= BURGH_SIDECAR_SIZE) {
        return false;
    }
    if (access(found, F_OK) == 0) {
        return true;
    }
    for (char *letter = found + stem + 1; *letter != '\0'; letter++) {
        *letter = (char)(*letter - 'a' + 'A');
    }
    return access(found, F_OK) == 0;
}

static burgh_status add_to_checksum(const char *path, uint64_t *checksum, burgh_error *error) {
    if (burgh_is_pipe(path)) {
        return BURGH_FAIL(error, BURGH_ERROR_UNSUPPORTED, "%s: a pipe has no checksum.", path);
    }
    int descriptor = -1;
    uint64_t size = 0;
    BURGH_TRY(open_input(path, &descriptor, &size, error));
    void *bytes = mmap(NULL, (size_t)size, PROT_READ, MAP_PRIVATE, descriptor, 0);
    burgh_status status = bytes == MAP_FAILED ? refused(path, error) : BURGH_OK;
    close(descriptor);
    if (status == BURGH_OK) {
        *checksum = burgh_hash_bytes(bytes, (size_t)size, *checksum);
        munmap(bytes, (size_t)size);
    }
    return status;
}

burgh_status burgh_file_checksum(const char *path, uint64_t *checksum, burgh_error *error) {
    static const char *const parts[] = {"dbf", "prj"};
    *checksum = 0;
    BURGH_TRY(add_to_checksum(path, checksum, error));
    const char *ending = strrchr(path, '.');
    for (size_t index = 0;
         ending != NULL && strcasecmp(ending, ".shp") == 0 && index < BURGH_COUNT(parts); index++) {
        char part[BURGH_SIDECAR_SIZE];
        if (burgh_input_sidecar(path, parts[index], part)) {
            BURGH_TRY(add_to_checksum(part, checksum, error));
        }
    }
    return BURGH_OK;
}

/* ---- Settings and warnings ---- */

void burgh_input_warn(const burgh_log *log, const char *format, ...) {
    if (log == NULL || log->write == NULL) {
        return;
    }
    char message[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    burgh_error warning;
    burgh_error_format(&warning, "%s", message);
    log->write(log->context, warning.message);
}

static void write_to_world(void *world, const char *message) {
    burgh_world_notice(world, message);
}

burgh_log burgh_input_log_of(burgh_world *world) {
    return (burgh_log){write_to_world, world};
}

burgh_status burgh_input_settings(const burgh_layout *layout, const void *given, void *settings,
                                  burgh_error *error) {
    memcpy(settings, layout->defaults, layout->size);
    BURGH_TRY(burgh_def_read(settings, layout->size, given, "the reader's settings", error));
    return burgh_layout_check(layout, settings, error);
}
