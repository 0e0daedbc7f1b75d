/* Picking a table's rows by their values, and listing the columns that nothing uses. */
#ifndef BURGH_FORMATS_TABLE_PICKER_H
#define BURGH_FORMATS_TABLE_PICKER_H

#include "formats/table/columns.h"

#define BURGH_MAX_ROW_TESTS 8
#define BURGH_ROWS_SIZE 256 /* Bytes in the setting. */
#define BURGH_ROWS_DESCRIPTION                                                                     \
    "Keeps only the rows with these values, as in \"year=2020; kind=mill|works\". A column goes "  \
    "by its name or number."

/* A setting such as "year=2020; kind=mill|works", matched to columns. Zeroed, it keeps all. */
typedef struct burgh_row_picker {
    uint32_t count;
    struct {
        int column;
        uint16_t values; /* Where they start in `text`. */
    } tests[BURGH_MAX_ROW_TESTS];
    char text[BURGH_ROWS_SIZE];
} burgh_row_picker;

/* Fails with INVALID_ARGUMENT if the setting is badly formed, and with NOT_FOUND if a column is not
 * there. The message starts with `key`, the setting's name, and leaves the file to the caller. */
burgh_status burgh_row_picker_make(const char *key, const char *setting, burgh_column_names names,
                                   burgh_row_picker *picker, burgh_error *error);

/* Values match in any ASCII letter case, or as numbers: 2020 picks "2020.0". */
bool burgh_row_picker_keeps(const burgh_row_picker *picker, const char *const *cells,
                            uint32_t count);

/* Whether a column has a meaning, or picks rows. The picker may be NULL. */
bool burgh_column_is_used(const burgh_columns *columns, const burgh_row_picker *picker, int column);

/* Lists the names of the columns that have no meaning and pick no rows, as in `"a", "b" and 3
 * more`, and returns how many there are. The picker may be NULL. */
uint32_t burgh_columns_passed_over(const burgh_columns *columns, const burgh_row_picker *picker,
                                   char *text, size_t size);

/* The same for all of some names. */
uint32_t burgh_column_names_list(burgh_column_names names, char *text, size_t size);

#endif
