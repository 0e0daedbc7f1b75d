/* The rows of a text table, through libcsv, and the search for its separator and header. */
#include "formats/table/table.h"

#include "base/error.h"
#include "formats/table/words.h"

#include <assert.h>
#include <csv.h>
#include <stdio.h>
#include <string.h>

#define ROWS_BEFORE_DATA 4 /* Under a header there may be rows of units and notes. */

typedef enum row_outcome { ROW_READ, ROW_TOO_BIG, ROW_UNCLOSED, ROW_NO_MEMORY } row_outcome;

typedef struct row_builder {
    burgh_table_row *row;
    size_t used;
    bool merges_blanks;
    bool ended, too_wide;
} row_builder;

/* Spaces, tabs and no-break spaces. */
static size_t blank_at(const char *text, size_t length) {
    if (length >= 1 && (text[0] == ' ' || text[0] == '\t')) {
        return 1;
    }
    return length >= 2 && memcmp(text, "\xC2\xA0", 2) == 0 ? 2 : 0;
}

static void add_cell(row_builder *builder, const char *cell, size_t length) {
    for (size_t blank = 0; (blank = blank_at(cell, length)) > 0; length -= blank) {
        cell += blank;
    }
    while (length > 0 && (blank_at(cell + length - 1, 1) == 1 ||
                          (length > 1 && blank_at(cell + length - 2, 2) == 2))) {
        length -= cell[length - 1] == '\xA0' ? 2 : 1;
    }
    burgh_table_row *row = builder->row;
    if (length == 0 && builder->merges_blanks) {
        return;
    }
    if (row->written_count == BURGH_TABLE_MAX_COLUMNS) {
        builder->too_wide |= length > 0;
        return;
    }
    assert(builder->used + length < sizeof row->text);
    row->cells[row->written_count++] = memcpy(row->text + builder->used, cell, length);
    row->text[builder->used + length] = '\0';
    builder->used += length + 1;
    row->count = length > 0 ? row->written_count : row->count;
}

static void take_cell(void *data, size_t length, void *context) {
    row_builder *builder = context;
    const char *cell = length > 0 ? data : "";
    for (const char *tab = NULL; builder->merges_blanks && (tab = memchr(cell, '\t', length));) {
        add_cell(builder, cell, (size_t)(tab - cell));
        length -= (size_t)(tab - cell) + 1;
        cell = tab + 1;
    }
    add_cell(builder, cell, length);
}

static void end_row(int last, void *context) {
    (void)last;
    ((row_builder *)context)->ended = true;
}

static size_t line_length(const char *text) {
    const char *end = strchrnul(text, '\n');
    return (size_t)(end - text) + (*end == '\n');
}

void burgh_table_go_to(burgh_table *table, uint32_t line) {
    table->next = table->text;
    for (table->line = 0; table->line + 1 < line && *table->next != '\0'; table->line++) {
        table->next += line_length(table->next);
    }
}

/* libcsv is fed a line at a time, so that each row knows where it is. */
static row_outcome read_row(burgh_table *table, bool one_line, burgh_table_row *row) {
    row->line = table->line + 1;
    row->count = row->written_count = 0;
    row_builder builder = {.row = row, .merges_blanks = table->separator == ' '};
    struct csv_parser parser;
    csv_init(&parser, CSV_REPALL_NL);
    csv_set_delim(&parser, (unsigned char)table->separator);
    row_outcome outcome = ROW_READ;
    for (size_t fed = 0; !builder.ended && outcome == ROW_READ && *table->next != '\0';) {
        size_t length = line_length(table->next);
        fed += length;
        if (fed > BURGH_TABLE_MAX_ROW_BYTES) {
            outcome = fed > length ? ROW_UNCLOSED : ROW_TOO_BIG;
        } else if (csv_parse(&parser, table->next, length, take_cell, end_row, &builder) !=
                       length ||
                   (table->next[length - 1] != '\n' &&
                    csv_parse(&parser, "\n", 1, take_cell, end_row, &builder) != 1)) {
            outcome = ROW_NO_MEMORY;
        } else if (!builder.ended && (one_line || table->next[length] == '\0')) {
            outcome = ROW_UNCLOSED;
        }
        table->next += length;
        table->line++;
    }
    csv_free(&parser);
    return builder.too_wide ? ROW_TOO_BIG : outcome;
}

/* Text that is pasted from Markdown brings its code fences, and the rule under a table's header. */
static bool is_markdown(const char *line) {
    size_t rule = strspn(line, "|-: ");
    return strncmp(line, "```", 3) == 0 || strncmp(line, "~~~", 3) == 0 ||
           (line[rule] == '\n' && memchr(line, '|', rule) != NULL &&
            memmem(line, rule, "---", 3) != NULL);
}

static void skip_blank_lines_and_comments(burgh_table *table) {
    for (;;) {
        const char *first = table->next + strspn(table->next, " \t");
        bool comment =
            first[0] == '#' && !burgh_is_digit(first[1]) && strncmp(first, "#N/A", 4) != 0;
        if (first[0] != '\n' && !comment && !is_markdown(first)) {
            return;
        }
        table->next += line_length(table->next);
        table->line++;
    }
}

burgh_status burgh_table_next(burgh_table *table, burgh_table_row *row, burgh_error *error) {
    row_outcome outcome = ROW_READ;
    do {
        skip_blank_lines_and_comments(table);
        outcome = read_row(table, false, row);
    } while (outcome == ROW_READ && row->count == 0 && *table->next != '\0');
    if (outcome == ROW_NO_MEMORY) {
        return burgh_input_out_of_memory(table->name, error);
    }
    if (outcome == ROW_TOO_BIG) {
        return BURGH_FAIL(error, BURGH_ERROR_LIMIT,
                          "%s:%u: a row may have up to %d cells and %d bytes. Remove the columns "
                          "that are not needed.",
                          table->name, row->line, BURGH_TABLE_MAX_COLUMNS,
                          BURGH_TABLE_MAX_ROW_BYTES);
    }
    if (outcome == ROW_UNCLOSED) {
        return BURGH_FAIL(error, BURGH_ERROR_BAD_DATA,
                          "%s:%u: a quotation mark opens here and never closes. Add the second, "
                          "or check that the file is not cut off.",
                          table->name, row->line);
    }
    if (row->count > 0 && *table->next == '\0' && table->next[-1] != '\n' &&
        row->written_count < table->width &&
        (row->written_count > 1 || burgh_is_digit(row->cells[0][0]))) {
        return BURGH_FAIL(error, BURGH_ERROR_BAD_DATA,
                          "%s:%u: the file is cut off: its last row has %u of %u cells. Download "
                          "it again, or remove that row.",
                          table->name, row->line, row->written_count, table->width);
    }
    table->width = row->written_count;
    return BURGH_OK;
}

bool burgh_table_peek_comment(const burgh_table *table, burgh_table_row *row) {
    burgh_table ahead = *table;
    if (ahead.next[0] != '#') {
        return false;
    }
    ahead.next++;
    return read_row(&ahead, true, row) == ROW_READ;
}

burgh_status burgh_table_check_width(const burgh_table *table, const burgh_table_row *header,
                                     const burgh_table_row *row, burgh_error *error) {
    bool by_blanks = table->separator == ' ';
    if (row->count <= header->written_count && (!by_blanks || row->count == header->count)) {
        return BURGH_OK;
    }
    return BURGH_FAIL(error, BURGH_ERROR_BAD_DATA,
                      "%s:%u: the row has %u cells, but line %u names %u columns. %s", table->name,
                      row->line, row->count, header->line, header->count,
                      table->separator == ','
                          ? "Put quotation marks round values that hold a comma, or write decimal "
                            "points."
                          : "Give each column one name, and each row one cell for it.");
}

const char *burgh_table_cell(const burgh_table_row *row, int column) {
    return column >= 0 && (uint32_t)column < row->count ? row->cells[column] : "";
}

bool burgh_table_rows_match(const burgh_table_row *left, const burgh_table_row *right) {
    bool same = left->count == right->count;
    for (uint32_t column = 0; same && column < left->count; column++) {
        same = strcmp(left->cells[column], right->cells[column]) == 0;
    }
    return same;
}

bool burgh_table_row_is_total(const burgh_table_row *row) {
    uint32_t column = 0;
    while (column < row->count && row->cells[column][0] == '\0') {
        column++;
    }
    burgh_words label = burgh_words_of(burgh_table_cell(row, (int)column));
    return burgh_words_are(&label, "total|totals|grand total|subtotal|sum|mean|average|avg|min|"
                                   "minimum|max|maximum|count|summe|gesamt|mittel|mittelwert");
}

const char *burgh_table_row_quote(const burgh_table_row *row, char *text, size_t size) {
    text[0] = '\0';
    for (size_t column = 0, used = 0; column < row->count; column++) {
        if (used + strlen(row->cells[column]) + sizeof ", , ..." > size) {
            snprintf(text + used, size - used, "%s...", column > 0 ? ", " : "");
            break;
        }
        used += (size_t)snprintf(text + used, size - used, "%s%s", column > 0 ? ", " : "",
                                 row->cells[column]);
    }
    return text;
}

/* ---- Finding the header ---- */

bool burgh_table_row_has_number(const burgh_table_row *row) {
    for (uint32_t column = 0; row->count > 1 && column < row->count; column++) {
        if (burgh_is_digit(row->cells[column][strspn(row->cells[column], "+-.")])) {
            return true;
        }
    }
    return false;
}

typedef struct candidate {
    burgh_table at; /* Just before the line. */
    uint32_t rank;
} candidate;

/* A title may use a header's words, so a header with data under it outranks one without. Blanks
 * part the words of any title, so they are the last resort. Below all of those, the widest line. */
enum {
    RANK_HEADER = 2 * BURGH_TABLE_MAX_COLUMNS,
    RANK_NOT_BY_BLANKS = 1,
    RANK_HAS_DATA = 2,
    RANK_BEST = RANK_HEADER + RANK_NOT_BY_BLANKS + RANK_HAS_DATA
};

static uint32_t rank_line(burgh_table *table, const burgh_header_search *search,
                          burgh_table_row *row) {
    if (read_row(table, search->line == 0, row) != ROW_READ) {
        return 0;
    }
    if (!search->is_header(row, search->context)) {
        return table->separator == ' ' ? row->count > 0 : 1 + row->count;
    }
    uint32_t rank = RANK_HEADER + (table->separator != ' ' ? RANK_NOT_BY_BLANKS : 0);
    burgh_table below = *table;
    for (int step = 0; step < ROWS_BEFORE_DATA && burgh_table_next(&below, row, NULL) == BURGH_OK &&
                       !search->is_header(row, search->context);
         step++) {
        if (burgh_table_row_has_number(row)) {
            return rank + RANK_HAS_DATA;
        }
    }
    return rank;
}

bool burgh_table_open(const char *name, const char *text, const burgh_header_search *search,
                      burgh_table *table, burgh_table_row *header) {
    burgh_table start = {.name = name, .text = text, .separator = ','};
    burgh_table_go_to(&start, search->line);
    uint32_t end = search->line > 0 ? search->line : BURGH_TABLE_MAX_TITLE_LINES;
    candidate best = {start, 0};
    char only[] = {search->separator, '\0'};
    for (const char *separator = only[0] != '\0' ? only : ",;\t| "; *separator != '\0';
         separator++) {
        burgh_table next = start;
        next.separator = *separator;
        while (best.rank < RANK_BEST && next.line < end && *next.next != '\0') {
            candidate line = {next, 0};
            line.rank = rank_line(&next, search, header);
            best = line.rank > best.rank ? line : best;
        }
    }
    *table = best.at;
    read_row(table, search->line == 0, header);
    return best.rank >= RANK_HEADER;
}

burgh_status burgh_table_check_limits(const char *name, const char *text, burgh_error *error) {
    burgh_table_row *row = burgh_allocate(NULL, 1, sizeof *row);
    if (row == NULL) {
        return burgh_input_out_of_memory(name, error);
    }
    burgh_status status = BURGH_OK;
    for (const char *separator = ",;\t| "; *separator != '\0' && status != BURGH_ERROR_LIMIT;
         separator++) {
        burgh_table table = {name, text, .next = text, .separator = *separator};
        do {
            status = burgh_table_next(&table, row, error);
        } while (status == BURGH_OK && row->count > 0 && table.line < BURGH_TABLE_MAX_TITLE_LINES);
    }
    burgh_release(NULL, row);
    return status == BURGH_ERROR_LIMIT ? status : BURGH_OK;
}
