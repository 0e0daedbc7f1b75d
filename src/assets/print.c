/* Building and printing JSON. Jansson's own printer gives 0.1 seventeen digits, and each number of
 * a vector a line, so it is used here for single values only. */
#include "assets/print.h"

#include "base/error.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LINE_WIDTH = 100, INDENT = 2, NUMBER_SIZE = 40 };
#define LARGEST_EXACT_INTEGER 9007199254740992.0

typedef struct printer {
    char *text;
    size_t size, capacity;
    size_t line_start;
    bool failed;
} printer;

/* Writes `digits` significant digits, and returns the number that they stand for. */
static double spell(double number, int digits, char text[NUMBER_SIZE]) {
    json_t *real = json_real(number);
    size_t size =
        json_dumpb(real, text, NUMBER_SIZE - 1, JSON_ENCODE_ANY | JSON_REAL_PRECISION(digits));
    text[size] = '\0';
    json_t *read_back = json_loads(text, JSON_DECODE_ANY, NULL);
    double result = json_number_value(read_back);
    json_decref(real);
    json_decref(read_back);
    return result;
}

json_t *burgh_json_number(double number) {
    if (!isfinite(number)) {
        return json_null();
    }
    bool whole = number == floor(number) && fabs(number) <= LARGEST_EXACT_INTEGER;
    bool negative_zero = number == 0 && signbit(number);
    return whole && !negative_zero ? json_integer((json_int_t)number) : json_real(number);
}

json_t *burgh_json_float(float number) {
    for (int digits = 6; digits <= 9 && isfinite(number); digits++) {
        char text[NUMBER_SIZE];
        double shorter = spell(number, digits, text);
        if ((float)shorter == number) {
            return burgh_json_number(shorter);
        }
    }
    return burgh_json_number(number);
}

json_t *burgh_json_unsigned(uint64_t number) {
    return number <= (uint64_t)LARGEST_EXACT_INTEGER ? json_integer((json_int_t)number)
                                                     : json_sprintf("%" PRIu64, number);
}

json_t *burgh_json_text(const char *text, size_t length) {
    json_t *string = json_stringn(text, length);
    char *plain = string == NULL ? malloc(length + 1) : NULL;
    if (plain != NULL) {
        for (size_t index = 0; index < length; index++) {
            plain[index] = (unsigned char)text[index] < 0x80 ? text[index] : '?';
        }
        string = json_stringn(plain, length);
        free(plain);
    }
    return string;
}

json_t *burgh_json_string(const char *text) {
    return burgh_json_text(text, strlen(text));
}

json_t *burgh_json_with(json_t *object, const char *key, json_t *value) {
    if (json_object_set_new(object, key, value) != 0) {
        json_decref(object);
        return NULL;
    }
    return object;
}

json_t *burgh_json_append(json_t *array, json_t *value) {
    if (json_array_append_new(array, value) != 0) {
        json_decref(array);
        return NULL;
    }
    return array;
}

static int put_bytes(const char *bytes, size_t size, void *context) {
    printer *out = context;
    if (!out->failed && out->size + size >= out->capacity) {
        size_t capacity = 2 * (out->size + size) + 256;
        char *text = realloc(out->text, capacity);
        out->failed = text == NULL;
        if (text != NULL) {
            out->text = text;
            out->capacity = capacity;
        }
    }
    if (!out->failed) {
        memcpy(out->text + out->size, bytes, size);
        out->size += size;
        out->text[out->size] = '\0';
    }
    return 0;
}

static void put(printer *out, const char *text) {
    put_bytes(text, strlen(text), out);
}

static void put_new_line(printer *out, size_t depth) {
    put(out, "\n");
    out->line_start = out->size;
    for (size_t index = 0; index < depth * INDENT; index++) {
        put(out, " ");
    }
}

static void put_single(printer *out, const json_t *value) {
    if (!json_is_real(value)) {
        out->failed |= json_dump_callback(value, put_bytes, out, JSON_ENCODE_ANY) != 0;
        return;
    }
    char text[NUMBER_SIZE];
    int digits = 15;
    while (spell(json_real_value(value), digits, text) != json_real_value(value) && digits < 17) {
        digits++;
    }
    out->failed |= text[0] == '\0';
    put(out, text);
}

static void put_key(printer *out, const char *key) {
    json_t *string = json_string(key);
    put_single(out, string);
    json_decref(string);
    put(out, ": ");
}

static bool line_is_full(const printer *out) {
    return out->size - out->line_start >= LINE_WIDTH;
}

static void put_value(printer *out, json_t *value, size_t depth, bool on_one_line);

/* On one line, this gives up as soon as the line is full. */
static void put_container(printer *out, json_t *value, size_t depth, bool on_one_line) {
    bool is_object = json_is_object(value);
    size_t count = is_object ? json_object_size(value) : json_array_size(value);
    void *member = json_object_iter(value);
    put(out, is_object ? "{" : "[");
    for (size_t index = 0; index < count && !(on_one_line && line_is_full(out)); index++) {
        put(out, index == 0 ? "" : on_one_line ? ", " : ",");
        if (!on_one_line) {
            put_new_line(out, depth + 1);
        }
        if (is_object) {
            put_key(out, json_object_iter_key(member));
            put_value(out, json_object_iter_value(member), depth + 1, on_one_line);
            member = json_object_iter_next(value, member);
        } else {
            put_value(out, json_array_get(value, index), depth + 1, on_one_line);
        }
    }
    if (!on_one_line && count > 0) {
        put_new_line(out, depth);
    }
    put(out, is_object ? "}" : "]");
}

static void put_value(printer *out, json_t *value, size_t depth, bool on_one_line) {
    if (!json_is_object(value) && !json_is_array(value)) {
        put_single(out, value);
        return;
    }
    size_t start = out->size;
    put_container(out, value, depth, true);
    if (!on_one_line && line_is_full(out)) {
        out->size = start;
        put_container(out, value, depth, false);
    }
}

burgh_status burgh_json_print(json_t *value, char **json, burgh_error *error) {
    printer out = {.failed = value == NULL};
    if (value != NULL) {
        put_value(&out, value, 0, false);
        put(&out, "\n");
        json_decref(value);
    }
    if (out.failed) {
        free(out.text);
        *json = NULL;
        return BURGH_FAIL_MEMORY(error);
    }
    *json = out.text;
    return BURGH_OK;
}

void burgh_json_release(char *json) {
    free(json);
}
