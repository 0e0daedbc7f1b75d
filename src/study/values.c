/* The values of a varied key: a list, any item of which may be a range. */
#include "study/plan.h"

#include "base/error.h"
#include "formats/file/number.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define RANGE_DIGITS 14 /* Few enough that three steps of 0.1 make 0.3. */
#define EXACT_BELOW 0x1p53

static burgh_status add_value(burgh_axis *axis, const char *value, burgh_error *error) {
    json_t *change = json_pack("{ss}", json_string_value(axis->name), value);
    return burgh_axis_add(axis, value, change, error);
}

/* How many numbers the text holds between colons, or 0 if it is anything else. */
static uint32_t scan_range(const char *text, double numbers[3]) {
    for (uint32_t count = 0; count < 3; count++) {
        size_t length = burgh_number_scan(text, strlen(text), '.', &numbers[count]);
        if (length == 0 || text[length] != ':') {
            return length > 0 && text[length] == '\0' ? count + 1 : 0;
        }
        text += length + 1;
    }
    return 0;
}

static burgh_status add_range(burgh_axis *axis, double from, double to, double step,
                              burgh_error *error) {
    if (step == 0 || (to - from) / step < 0) {
        return BURGH_FAIL(error, BURGH_ERROR_INVALID_ARGUMENT,
                          "steps of %g never get from %g to %g. A range is from:to:step.", step,
                          from, to);
    }
    double count = floor((to - from) / step + 1e-9) + 1;
    if (count > BURGH_SWEEP_MAX_RUNS) {
        return BURGH_FAIL(error, BURGH_ERROR_LIMIT,
                          "that makes %.15g values, and a sweep may have up to %d runs. Take a "
                          "bigger step.",
                          count, BURGH_SWEEP_MAX_RUNS);
    }
    double largest = fmax(fmax(fabs(from), fabs(to)), fabs(step));
    /* Such as seeds, of which every digit counts. */
    bool is_whole = from == floor(from) && step == floor(step);
    if (is_whole && largest >= EXACT_BELOW) {
        return BURGH_FAIL(error, BURGH_ERROR_LIMIT,
                          "a range cannot count exactly from 2^53 up. List the values.");
    }
    double scale = pow(10, fmin(fmax(RANGE_DIGITS - ceil(log10(largest)), 0), 300));
    for (uint32_t index = 0; index < (uint32_t)count; index++) {
        char text[BURGH_NUMBER_SIZE];
        double value = from + index * step;
        if (is_whole) {
            burgh_number_format_fixed(text, value, 0);
        } else {
            burgh_number_format_digits(text, floor(value * scale + 0.5) / scale, RANGE_DIGITS);
        }
        BURGH_TRY(add_value(axis, text, error));
    }
    return BURGH_OK;
}

static burgh_status add_item(burgh_axis *axis, const char *item, burgh_error *error) {
    double numbers[3] = {0};
    uint32_t count = scan_range(item, numbers);
    if (item[0] == '\0') {
        return BURGH_FAIL(error, BURGH_ERROR_INVALID_ARGUMENT,
                          "a value is empty. Write a list as 1,2,5 with no spaces.");
    }
    if (count == 2) {
        return BURGH_FAIL(error, BURGH_ERROR_INVALID_ARGUMENT,
                          "the range has no step. Write it as from:to:step.");
    }
    return count == 3 ? add_range(axis, numbers[0], numbers[1], numbers[2], error)
                      : add_value(axis, item, error);
}

/* A comma inside JSON's brackets or quotes belongs to the value. */
static size_t item_length(const char *text) {
    size_t length = 0;
    int depth = 0;
    for (bool is_quoted = false; text[length] != '\0'; length++) {
        char letter = text[length];
        if (is_quoted) {
            is_quoted = letter != '"';
            length += letter == '\\' && text[length + 1] != '\0';
        } else if (letter == ',' && depth <= 0) {
            break;
        } else {
            is_quoted = letter == '"';
            depth += (letter == '[' || letter == '{') - (letter == ']' || letter == '}');
        }
    }
    return length;
}

static char *trimmed(char *text, size_t length) {
    while (length > 0 && text[length - 1] == ' ') {
        length--;
    }
    text[length] = '\0';
    return text + strspn(text, " ");
}

static burgh_status add_items(burgh_axis *axis, char *text, burgh_error *error) {
    size_t length = strcspn(text, "=");
    if (length == 0 || text[length] == '\0') {
        return BURGH_FAIL(error, BURGH_ERROR_INVALID_ARGUMENT,
                          "expected a path and its values, as in wind.speed=2,4,8 or "
                          "wind.from=0:315:45.");
    }
    axis->name = json_string(trimmed(text, length));
    for (bool is_last = false; !is_last;) {
        text += length + 1;
        length = item_length(text);
        is_last = text[length] == '\0';
        BURGH_TRY(add_item(axis, trimmed(text, length), error));
    }
    return BURGH_OK;
}

burgh_status burgh_axis_parse(const char *text, burgh_axis *axis, burgh_error *error) {
    char *copy = strdup(text);
    burgh_status status = copy != NULL ? add_items(axis, copy, error) : BURGH_FAIL_MEMORY(error);
    if (status != BURGH_OK) {
        burgh_error_format(error, "varying %.200s: %s", text, error->message);
    }
    free(copy);
    return status;
}
