/* Matching the names of columns, or of a feature's properties, to what they mean. */
#include "formats/table/columns.h"

#include "formats/file/number.h"
#include "formats/table/amount.h"
#include "formats/table/words.h"

#include <assert.h>
#include <math.h>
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

bool burgh_column_is_taken(const burgh_columns *columns, int column) {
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
        if (fit == 0 ||
            (!is_set && !meaning->may_share && burgh_column_is_taken(columns, column))) {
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
