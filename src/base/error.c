/* Statuses, messages, and the size-prefixed structs of the public API. */
#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/text.h"

const char *burgh_version(void) {
    return BURGH_VERSION;
}

const char *burgh_status_name(burgh_status status) {
    static const char *const names[] = {
        [BURGH_OK] = "ok",
        [BURGH_ERROR_INVALID_ARGUMENT] = "invalid argument",
        [BURGH_ERROR_OUT_OF_MEMORY] = "out of memory",
        [BURGH_ERROR_STALE_HANDLE] = "stale handle",
        [BURGH_ERROR_NOT_FOUND] = "not found",
        [BURGH_ERROR_ALREADY_EXISTS] = "already exists",
        [BURGH_ERROR_LIMIT] = "limit reached",
        [BURGH_ERROR_ACCESS] = "access not allowed",
        [BURGH_ERROR_BAD_DATA] = "bad data",
        [BURGH_ERROR_SYSTEM] = "refused by the operating system",
        [BURGH_ERROR_UNSUPPORTED] = "unsupported",
        [BURGH_ERROR_MISMATCH] = "mismatch",
    };
    return (uint32_t)status < BURGH_COUNT(names) ? names[status] : "unknown status";
}

void burgh_error_format(burgh_error *error, const char *format, ...) {
    if (error == NULL || format == NULL) {
        return;
    }
    /* A few bytes longer than the message, so that the cut can fall between characters. */
    char message[sizeof error->message + 4] = "";
    va_list arguments;
    va_start(arguments, format);
    if (vsnprintf(message, sizeof message, format, arguments) < 0) {
        message[0] = '\0';
    }
    va_end(arguments);
    burgh_text_copy(error->message, sizeof error->message, message);
}

burgh_status burgh_def_read(void *local, size_t local_size, const void *def, const char *type_name,
                            burgh_error *error) {
    uint32_t size = (uint32_t)local_size;
    if (def != NULL) {
        uint32_t given;
        memcpy(&given, def, sizeof given);
        if (given < sizeof given || given > local_size) {
            return BURGH_FAIL(error, BURGH_ERROR_INVALID_ARGUMENT,
                              "%s.struct_size is %u, but this library's struct has %u bytes. Set "
                              "it to sizeof(%s), from a header no newer than the library.",
                              type_name, given, size, type_name);
        }
        memcpy(local, def, given);
    }
    memcpy(local, &size, sizeof size);
    return BURGH_OK;
}

void burgh_def_write(void *def, size_t size, const void *local, size_t local_size) {
    uint32_t written = (uint32_t)(size < local_size ? size : local_size);
    if (def != NULL && written >= sizeof written) {
        memcpy(def, local, written);
        memcpy(def, &written, sizeof written);
    }
}

burgh_status burgh_summary_write(void *summary, const void *local, size_t local_size,
                                 const char *type_name, burgh_error *error) {
    uint32_t size = 0;
    if (summary != NULL) {
        memcpy(&size, summary, sizeof size);
    }
    if (size < sizeof size || size > local_size) {
        return BURGH_FAIL(error, BURGH_ERROR_INVALID_ARGUMENT,
                          "Give a %s whose struct_size is sizeof(%s), from a header no newer than "
                          "the library.",
                          type_name, type_name);
    }
    burgh_def_write(summary, size, local, local_size);
    return BURGH_OK;
}
