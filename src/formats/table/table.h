/* The rows of a text table, through libcsv, and the search for its separator and header. */
#ifndef BURGH_FORMATS_TABLE_TABLE_H
#define BURGH_FORMATS_TABLE_TABLE_H

#include "formats/file/input.h"
#include "formats/table/columns.h"

#define BURGH_TABLE_MAX_COLUMNS 1024
#define BURGH_TABLE_MAX_ROW_BYTES 65536
#define BURGH_TABLE_MAX_TITLE_LINES 200

/* Cells are trimmed, and empty ones at the end are not counted. */
typedef struct burgh_table_row {
    uint32_t line; /* Where it starts, from 1. */
    uint32_t count;
    uint32_t written_count; /* With the empty cells at the end. */
    const char *cells[BURGH_TABLE_MAX_COLUMNS];
    char text[BURGH_TABLE_MAX_ROW_BYTES + BURGH_TABLE_MAX_COLUMNS];
} burgh_table_row;

/* A place in a table. Copy it to come back there. */
typedef struct burgh_table {
    const char *name; /* The file's, for messages. */
    const char *text; /* Decoded, and ending with a zero. */
    const char *next; /* In the text. */
    uint32_t line;    /* Lines read so far. */
    uint32_t width;   /* Cells written in the last row. */
    char separator;   /* A space stands for any run of blanks. */
} burgh_table;

typedef struct burgh_header_search {
    bool (*is_header)(const burgh_table_row *row, const void *context);
    const void *context;
    uint32_t line;  /* Where the header is, or 0 to look for it. */
    char separator; /* Or 0 to look for it. */
} burgh_header_search;

/* Finds the header under any title lines, and leaves the table at the line after it. If there is
 * none, this returns false, and `header` is the line that looks most like one. */
bool burgh_table_open(const char *name, const char *text, const burgh_header_search *search,
                      burgh_table *table, burgh_table_row *header);

/* Makes a line, counted from 1, the next to be read. Past the last, that is the end. */
void burgh_table_go_to(burgh_table *table, uint32_t line);

/* For when that finds no header. Fails if a line where one may be is past the limits of a row. */
burgh_status burgh_table_check_limits(const char *name, const char *text, burgh_error *error);

/* Reads the next row that is not blank, a # comment or Markdown's fence or rule. At the end its
 * count is 0. Fails for a quote that never closes, a last row that is cut off, or a row past the
 * limits. */
burgh_status burgh_table_next(burgh_table *table, burgh_table_row *row, burgh_error *error);

/* Whether the very next line is a # comment, which is then read as a row. The table stays put. */
bool burgh_table_peek_comment(const burgh_table *table, burgh_table_row *row);

/* Fails if the row's cells cannot be matched to the header's names. */
burgh_status burgh_table_check_width(const burgh_table *table, const burgh_table_row *header,
                                     const burgh_table_row *row, burgh_error *error);

/* A cell, or "" for a column that is negative or past the row's end. */
const char *burgh_table_cell(const burgh_table_row *row, int column);

/* The row's cells as the names of columns. They last as long as the row does. */
static inline burgh_column_names burgh_table_names(const burgh_table_row *header) {
    return (burgh_column_names){header->cells, header->count, true};
}

/* Whether two rows have the same cells, as where joined files repeat their header. */
bool burgh_table_rows_match(const burgh_table_row *left, const burgh_table_row *right);

/* Whether it has two cells or more, of which one starts as a number does. */
bool burgh_table_row_has_number(const burgh_table_row *row);

/* Whether the row starts with a label such as "Total" or "Mean". */
bool burgh_table_row_is_total(const burgh_table_row *row);

/* Joins the cells with commas, for a message, and returns `text`. */
const char *burgh_table_row_quote(const burgh_table_row *row, char *text, size_t size);

#endif
