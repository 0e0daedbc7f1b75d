/* Matching the names of columns, or of a feature's properties, to what they mean. */
#include "formats/table/columns.h"

#include "base/error.h"
#include "base/text.h"
#include "formats/file/number.h"
#include "formats/table/amount.h"
#include "formats/table/words.h"

#include <assert.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#define LISTED_FIT 10000 /* Above what any meaning's own function gives. */

static bool starts_with(const burgh_words *words, const char *list) {
    return burgh_is_listed(words->text + 1, strcspn(words->text + 1, " "), list);
}

/* The first number that is not a period, a scale, a power or a sensor's, as in "10 min", "0.1 m/s",
 * "s-1" or "set_2". */
double burgh_column_height(const char *name) {
    for (const char *at = name; *(at += strcspn(at, BURGH_DIGITS)) != '\0';) {
        double number = 0;
        size_t length = strspn(at, BURGH_DIGITS);
        char mark = at[length] == ',' ? ',' : '.';
        length += at[length] == mark && burgh_is_digit(at[length + 1])
                      ? 1 + strspn(at + length + 1, BURGH_DIGITS)
                      : 0;
        (void)burgh_number_scan(at, length, mark, &number);
        bool is_sensor = at - name >= 4 && burgh_is_listed(at - 4, 4, "set_");
        at += length;
        burgh_words after = burgh_words_of(at);
        bool is_in_metres = starts_with(&after, "m") && strncmp(after.text, " m s", 4) != 0 &&
                            strncmp(after.text, " m per", 6) != 0;
        if (number > (is_in_metres ? 0 : 1) && !is_sensor &&
            !starts_with(&after, "min|mins|minute|minutes|h|hr|hour|hours|s|sec")) {
            return number * (starts_with(&after, "ft|feet") ? BURGH_FOOT
                             : starts_with(&after, "cm")    ? 0.01
                                                            : 1);
        }
    }
    return 0;
}

/* The place of the words among the meaning's names, or -1. */
static int place_among_names(const burgh_meaning *meaning, const burgh_words *words) {
    size_t length = strlen(words->text);
    if (length <= 2) {
        return -1;
    }
    const char *first = words->text + 1, *last = memrchr(first, ' ', length - 2);
    int place = burgh_place_in_list(first, length - 2, meaning->names);
    if (place < 0 && last != NULL && meaning->units != NULL &&
        burgh_is_listed(last + 1, strlen(last) - 2, meaning->units)) {
        place = burgh_place_in_list(first, (size_t)(last - first), meaning->names);
    }
    return place;
}

static int fit_by_meaning(const burgh_columns *columns, int index, int column) {
    const burgh_meaning *meaning = &columns->meanings[index];
    const char *name = columns->names.items[column];
    if (meaning->names != NULL) {
        burgh_words words = burgh_words_before_brackets(name);
        int place = place_among_names(meaning, &words);
        if (place >= 0) {
            return LISTED_FIT - (meaning->is_ranked ? place : 0);
        }
    }
    if (meaning->names_after != NULL && column > 0 && columns->at[index - 1] == column - 1) {
        burgh_words words = burgh_words_before_brackets(name);
        return burgh_words_are(&words, meaning->names_after) ? LISTED_FIT : 0;
    }
    return meaning->fit != NULL ? meaning->fit(meaning, name) : 0;
}

/* By its name, by its name in any spelling, by its name without the unit, or by its number. */
static int fit_by_setting(burgh_column_names names, const char *wanted, int column) {
    const char *name = names.items[column];
    double number = 0;
    return strcmp(name, wanted) == 0                                  ? 4
           : burgh_names_match(name, strlen(name), wanted)            ? 3
           : burgh_names_match(name, strcspn(name, "([{"), wanted)    ? 2
           : names.is_numbered && burgh_number_parse(wanted, &number) ? floor(number) == column + 1
                                                                      : 0;
}

static bool is_taken(const burgh_columns *columns, int column) {
    for (int index = 0; index < BURGH_MAX_MEANINGS; index++) {
        if (columns->at[index] == column) {
            return true;
        }
    }
    return false;
}

/* Of the columns that fit, the one nearest the height, and then the best fit. */
static void choose(burgh_columns *columns, int index) {
    assert(index >= 0 && index < BURGH_MAX_MEANINGS && !burgh_columns_have(columns, index));
    const burgh_meaning *meaning = &columns->meanings[index];
    assert(index > 0 || meaning->names_after == NULL);
    const char *wanted = burgh_columns_wanted(columns, index);
    bool is_set = wanted[0] != '\0';
    int best = BURGH_NO_COLUMN, best_fit = 0, *rival = &columns->rival[index];
    double nearest = INFINITY;
    for (int column = 0; column < (int)columns->names.count; column++) {
        int fit = is_set ? fit_by_setting(columns->names, wanted, column)
                         : fit_by_meaning(columns, index, column);
        if (fit == 0 || (!is_set && !meaning->may_share && is_taken(columns, column))) {
            continue;
        }
        double distance = 0;
        if (!is_set && meaning->height > 0) {
            double named = burgh_column_height(columns->names.items[column]);
            distance = fabs((named > 0 ? named : meaning->height) - columns->height);
        }
        bool wins = distance < nearest || (distance == nearest && fit > best_fit);
        int loser = wins ? best : column;
        if (is_set || meaning->is_rival == NULL) {
            bool ties = distance == nearest && fit == best_fit;
            *rival = wins ? BURGH_NO_COLUMN : ties ? column : *rival;
        } else if (loser != BURGH_NO_COLUMN && meaning->is_rival(columns->names.items[loser])) {
            *rival = loser;
        }
        if (wins) {
            best = column;
            best_fit = fit;
            nearest = distance;
        }
    }
    columns->at[index] = best;
}

burgh_columns burgh_columns_start(const burgh_meaning *meanings, int count, const void *settings,
                                  burgh_column_names names) {
    assert(count <= BURGH_MAX_MEANINGS);
    burgh_columns columns = {.meanings = meanings, .settings = settings, .names = names};
    for (int index = 0; index < BURGH_MAX_MEANINGS; index++) {
        columns.at[index] = columns.rival[index] = BURGH_NO_COLUMN;
    }
    for (int index = 0; index < count; index++) {
        if (burgh_columns_wanted(&columns, index)[0] != '\0') {
            choose(&columns, index);
        }
    }
    return columns;
}

void burgh_columns_choose(burgh_columns *columns, int first, int last) {
    for (int index = first; index <= last; index++) {
        if (burgh_columns_wanted(columns, index)[0] == '\0' &&
            !burgh_columns_have(columns, index)) {
            choose(columns, index);
        }
    }
}

const char *burgh_columns_wanted(const burgh_columns *columns, int meaning) {
    const burgh_meaning *row = &columns->meanings[meaning];
    return row->setting != NULL && columns->settings != NULL
               ? (const char *)columns->settings + row->setting_offset
               : "";
}

const char *burgh_columns_name(const burgh_columns *columns, int meaning) {
    int column = columns->at[meaning];
    return column >= 0 && column < (int)columns->names.count ? columns->names.items[column] : "";
}

int burgh_column_named(burgh_column_names names, const char *wanted) {
    int best = BURGH_NO_COLUMN;
    for (int column = 0, best_fit = 0; column < (int)names.count; column++) {
        int fit = fit_by_setting(names, wanted, column);
        if (fit > best_fit) {
            best = column;
            best_fit = fit;
        }
    }
    return best;
}

/* ---- Picking rows ---- */

static char *trimmed(char *text) {
    for (size_t length = strlen(text); length > 0 && text[length - 1] == ' ';) {
        text[--length] = '\0';
    }
    return text + strspn(text, " ");
}

burgh_status burgh_row_picker_make(const char *key, const char *setting, burgh_column_names names,
                                   burgh_row_picker *picker, burgh_error *error) {
    *picker = (burgh_row_picker){0};
    burgh_text_copy(picker->text, sizeof picker->text, setting);
    char *rest = NULL;
    for (char *test = strtok_r(trimmed(picker->text), ";", &rest); test != NULL;
         test = strtok_r(NULL, ";", &rest)) {
        char *equals = strchr(test, '=');
        if (equals == NULL || picker->count == BURGH_MAX_ROW_TESTS) {
            return BURGH_FAIL(error, BURGH_ERROR_INVALID_ARGUMENT,
                              "%s is \"%s\". Write up to %d columns and their values, as in "
                              "\"year=2020; kind=mill|works\".",
                              key, setting, BURGH_MAX_ROW_TESTS);
        }
        *equals = '\0';
        const char *name = trimmed(test);
        int column = name[0] != '\0' ? burgh_column_named(names, name) : BURGH_NO_COLUMN;
        if (column == BURGH_NO_COLUMN) {
            char list[240];
            burgh_columns none = burgh_columns_start(NULL, 0, NULL, names);
            burgh_columns_passed_over(&none, NULL, list, sizeof list);
            return BURGH_FAIL(error, BURGH_ERROR_NOT_FOUND,
                              "%s names \"%s\", but no such column is among: %s.", key, name, list);
        }
        picker->tests[picker->count].column = column;
        picker->tests[picker->count++].values = (uint16_t)(equals + 1 - picker->text);
    }
    return BURGH_OK;
}

static bool is_same_value(const char *value, const char *cell) {
    double wanted = 0, found = 0;
    size_t same = 0;
    while (value[same] != '\0' && burgh_lower(value[same]) == burgh_lower(cell[same])) {
        same++;
    }
    return (value[same] == '\0' && cell[same] == '\0') ||
           (burgh_number_parse(value, &wanted) && burgh_number_parse(cell, &found) &&
            wanted == found);
}

static bool is_among_values(const char *values, const char *cell) {
    for (;; values++) {
        char value[BURGH_ROWS_SIZE];
        size_t length = strcspn(values, "|");
        snprintf(value, sizeof value, "%.*s", (int)length, values);
        if (is_same_value(trimmed(value), cell)) {
            return true;
        }
        values += length;
        if (*values == '\0') {
            return false;
        }
    }
}

bool burgh_row_picker_keeps(const burgh_row_picker *picker, const char *const *cells,
                            uint32_t count) {
    for (uint32_t index = 0; index < picker->count; index++) {
        uint32_t column = (uint32_t)picker->tests[index].column;
        if (!is_among_values(picker->text + picker->tests[index].values,
                             column < count ? cells[column] : "")) {
            return false;
        }
    }
    return true;
}

static bool picks_by(const burgh_row_picker *picker, int column) {
    for (uint32_t index = 0; picker != NULL && index < picker->count; index++) {
        if (picker->tests[index].column == column) {
            return true;
        }
    }
    return false;
}

uint32_t burgh_columns_passed_over(const burgh_columns *columns, const burgh_row_picker *picker,
                                   char *text, size_t size) {
    assert(size > sizeof " and 4294967295 more");
    uint32_t count = 0, listed = 0;
    size_t used = 0, room = size - sizeof " and 4294967295 more";
    text[0] = '\0';
    for (int column = 0; column < (int)columns->names.count; column++) {
        const char *name = columns->names.items[column];
        if (name[0] == '\0' || is_taken(columns, column) || picks_by(picker, column)) {
            continue;
        }
        count++;
        if (used + strlen(name) + sizeof ", \"\"" <= room) {
            used += (size_t)snprintf(text + used, size - used, "%s\"%s\"", listed++ > 0 ? ", " : "",
                                     name);
        }
    }
    if (count > listed) {
        snprintf(text + used, size - used, listed > 0 ? " and %u more" : "%u unlisted",
                 count - listed);
    }
    return count;
}
