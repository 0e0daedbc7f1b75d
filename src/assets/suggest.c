/* Answering a name that is not known with the nearest one that is. */
#include "assets/suggest.h"

#include <stdio.h>
#include <string.h>

static size_t smaller(size_t left, size_t right) {
    return left < right ? left : right;
}

static bool alike(char left, char right) {
    return (left | 0x20) == (right | 0x20);
}

/* Edits from one name to the other, where a swap of neighbours is one and letter case is free. */
static size_t edit_distance(const char *from, const char *to) {
    size_t rows = smaller(strlen(from), BURGH_NAME_SIZE);
    size_t columns = smaller(strlen(to), BURGH_NAME_SIZE);
    uint8_t edits[BURGH_NAME_SIZE + 1][BURGH_NAME_SIZE + 1] = {{0}};
    for (size_t row = 0; row <= rows; row++) {
        for (size_t column = 0; column <= columns; column++) {
            size_t best = row + column;
            if (row > 0 && column > 0) {
                best = smaller(smaller(edits[row - 1][column], edits[row][column - 1]) + 1,
                               edits[row - 1][column - 1] +
                                   (size_t)!alike(from[row - 1], to[column - 1]));
            }
            if (row > 1 && column > 1 && alike(from[row - 1], to[column - 2]) &&
                alike(from[row - 2], to[column - 1])) {
                best = smaller(best, edits[row - 2][column - 2] + (size_t)1);
            }
            edits[row][column] = (uint8_t)best;
        }
    }
    return edits[rows][columns];
}

static void list_as_known(burgh_suggestion *suggestion, const char *name) {
    size_t length = strlen(suggestion->known);
    if (suggestion->known_is_full || length + strlen(name) + 3 > sizeof suggestion->known) {
        suggestion->known_is_full = true;
        return;
    }
    snprintf(suggestion->known + length, sizeof suggestion->known - length, "%s%s",
             length > 0 ? ", " : "", name);
}

void burgh_suggestion_offer(burgh_suggestion *suggestion, const char *name) {
    const char *typed = suggestion->typed;
    size_t distance = edit_distance(typed, name);
    /* "grams" is many edits from "grams_per_second", yet clearly means it. */
    if (smaller(strlen(typed), strlen(name)) >= 3 && (strstr(name, typed) || strstr(typed, name))) {
        distance = smaller(distance, 2);
    }
    if (suggestion->nearest[0] == '\0' || distance < suggestion->distance) {
        suggestion->distance = distance;
        snprintf(suggestion->nearest, sizeof suggestion->nearest, "%s", name);
    }
    list_as_known(suggestion, name);
}

void burgh_suggestion_offer_fields(burgh_suggestion *suggestion, const burgh_layout *layout) {
    for (uint32_t index = 0; index < layout->field_count; index++) {
        burgh_suggestion_offer(suggestion, layout->fields[index].name);
    }
}

void burgh_suggestion_write(const burgh_suggestion *suggestion, const char *kind,
                            burgh_error *error) {
    if (suggestion->nearest[0] == '\0') {
        burgh_error_format(error, "unknown %s \"%.64s\". There are none here.", kind,
                           suggestion->typed);
    } else if (suggestion->distance <= 1 + strlen(suggestion->typed) / 3) {
        burgh_error_format(error, "unknown %s \"%.64s\". Did you mean \"%s\"?", kind,
                           suggestion->typed, suggestion->nearest);
    } else {
        burgh_error_format(error, "unknown %s \"%.64s\". The nearest is \"%s\", of: %s%s.", kind,
                           suggestion->typed, suggestion->nearest, suggestion->known,
                           suggestion->known_is_full ? " and more" : "");
    }
}
