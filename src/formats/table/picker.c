/* Picking a table's rows by their values, and listing the columns that nothing uses. */
#include "formats/table/picker.h"

#include "base/error.h"
#include "base/text.h"
#include "formats/file/number.h"
#include "formats/table/words.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>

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
            burgh_column_names_list(names, list, sizeof list);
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

bool burgh_column_is_used(const burgh_columns *columns, const burgh_row_picker *picker,
                          int column) {
    for (uint32_t index = 0; picker != NULL && index < picker->count; index++) {
        if (picker->tests[index].column == column) {
            return true;
        }
    }
    return burgh_column_is_taken(columns, column);
}

uint32_t burgh_columns_passed_over(const burgh_columns *columns, const burgh_row_picker *picker,
                                   char *text, size_t size) {
    assert(size > sizeof " and 4294967295 more");
    uint32_t count = 0, listed = 0;
    size_t used = 0, room = size - sizeof " and 4294967295 more";
    text[0] = '\0';
    for (int column = 0; column < (int)columns->names.count; column++) {
        const char *name = columns->names.items[column];
        if (name[0] == '\0' || burgh_column_is_used(columns, picker, column)) {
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

uint32_t burgh_column_names_list(burgh_column_names names, char *text, size_t size) {
    burgh_columns none = burgh_columns_start(NULL, 0, NULL, names);
    return burgh_columns_passed_over(&none, NULL, text, size);
}
