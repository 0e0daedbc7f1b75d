/* Records from the rows of a table. */
#include "formats/features/records.h"

#include "base/error.h"
#include "formats/table/table.h"
#include "formats/table/words.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

/* The format of point sources that SMOKE calls ORL has no header, and these columns first. */
static const char *const orl_names[] = {
    "FIPS",    "PLANTID", "POINTID", "STACKID", "SEGMENT", "PLANT",   "SCC",     "ERPTYPE",
    "SRCTYPE", "STKHGT",  "STKDIAM", "STKTEMP", "STKFLOW", "STKVEL",  "SIC",     "MACT",
    "NAICS",   "CTYPE",   "XLOC",    "YLOC",    "UTMZ",    "POLCODE", "ANN_EMIS"};

typedef struct record_table {
    burgh_records *records;
    burgh_table table;
    burgh_table_row header, row;
    burgh_columns columns;
    bool has_header;
    char renamed[BURGH_TABLE_MAX_COLUMNS][BURGH_NAME_SIZE]; /* Empty to keep the header's name. */
} record_table;

static bool is_header(const burgh_table_row *row, const void *records) {
    burgh_columns columns = burgh_records_columns(records, burgh_table_names(row));
    bool is_of_roads =
        burgh_columns_have(&columns, BURGH_KEY_ROAD) &&
        (burgh_columns_have(&columns, BURGH_KEY_VEHICLES) ||
         burgh_unit_of(BURGH_EMISSION, "", burgh_columns_name(&columns, BURGH_KEY_RATE), 0, 0)
                 .kind == BURGH_UNIT_PER_METRE ||
         ((const burgh_records *)records)->settings->columns[BURGH_KEY_ROAD][0]);
    return is_of_roads || burgh_columns_have(&columns, BURGH_KEY_LONGITUDE) ||
           burgh_columns_have(&columns, BURGH_KEY_X) ||
           burgh_columns_have(&columns, BURGH_KEY_SHAPE);
}

static bool has_a_number(const record_table *from, const burgh_table_row *row, burgh_key last) {
    for (burgh_key key = 0; key <= last; key++) {
        burgh_amount amount = burgh_amount_read(burgh_table_cell(row, from->columns.at[key]));
        if (!isnan(fmin(amount.by_point, amount.by_comma))) {
            return true;
        }
    }
    return false;
}

static const char *cell_of(const record_table *from, burgh_key key) {
    return burgh_table_cell(&from->row, from->columns.at[key]);
}

/* A repeated header, a note or a total. */
static bool is_no_record(const record_table *from) {
    burgh_words first = burgh_words_of(from->row.cells[0]);
    bool is_placed = cell_of(from, BURGH_KEY_SHAPE)[0] != '\0';
    for (burgh_key key = 0; key <= BURGH_KEY_Y; key++) {
        is_placed |= cell_of(from, key)[0] != '\0';
    }
    bool is_total = from->records->records.count > 0 && burgh_table_row_is_total(&from->row);
    if (is_total && is_placed) {
        burgh_input_warn(&from->records->log,
                         "%s:%u: this looks like a row of totals, and is left out. If it is not, "
                         "give it a longer name.",
                         from->table.name, from->row.line);
    }
    bool is_note =
        from->row.written_count == 1 && from->header.count > 1 && !burgh_is_digit(first.text[1]);
    return burgh_table_rows_match(&from->row, &from->header) || is_note ||
           (!is_placed && from->row.count == 1) || is_total;
}

/* "NOx" over "kg/h" is a rate, though its name alone does not show that. */
static void name_rates_by_their_units(record_table *from) {
    for (uint32_t column = 0; column < BURGH_MIN(from->header.count, from->row.count); column++) {
        if (burgh_unit_is_in(BURGH_EMISSION, from->row.cells[column])) {
            snprintf(from->renamed[column], BURGH_NAME_SIZE, "%.40s (%.20s)",
                     from->header.cells[column], from->row.cells[column]);
        }
    }
}

static burgh_status keep_row(record_table *from, burgh_error *error) {
    burgh_records *records = from->records;
    bool is_units = records->records.count == 0 && records->units.count == 0 &&
                    !has_a_number(from, &from->row, BURGH_KEY_RESIDENTS) &&
                    strchr(cell_of(from, BURGH_KEY_SHAPE), '(') == NULL;
    if (!is_units && from->has_header) {
        BURGH_TRY(burgh_table_check_width(&from->table, &from->header, &from->row, error));
    }
    for (uint32_t column = 0; column < from->header.count; column++) {
        const char *name = from->renamed[column];
        BURGH_TRY(burgh_records_add_cell(records,
                                         name[0] != '\0' ? name : from->header.cells[column],
                                         burgh_table_cell(&from->row, (int)column), 0, error));
    }
    BURGH_TRY(burgh_records_end(records, from->row.line, error));
    if (is_units) {
        records->units = records->records.items[--records->records.count].cells;
    }
    if (is_units && !burgh_columns_have(&from->columns, BURGH_KEY_RATE)) {
        name_rates_by_their_units(from);
    }
    return BURGH_OK;
}

/* Settings that give columns by number find the first row, which is then data like the rest. */
static void number_the_columns(record_table *from) {
    burgh_table_row *header = &from->header;
    header->count = header->written_count;
    char *text = header->text;
    for (uint32_t column = 0; column < header->count; column++) {
        header->cells[column] = text;
        text += snprintf(text, 16, "column %u", column + 1) + 1;
    }
}

static burgh_status read_header(record_table *from, const char *text, burgh_error *error) {
    burgh_records *records = from->records;
    burgh_table_row *header = &from->header;
    burgh_header_search search = {.is_header = is_header,
                                  .context = records,
                                  .separator = records->format == BURGH_RECORDS_SHEET ? ',' : 0};
    from->has_header = burgh_table_open(records->shapes.name, text, &search, &from->table, header);
    if (!from->has_header && strncmp(text, "#ORL", 4) == 0) {
        memcpy(header->cells, orl_names, sizeof orl_names);
        header->count = header->written_count = BURGH_COUNT(orl_names);
        from->table = (burgh_table){from->table.name, text, .next = text, .separator = ','};
    } else if (!from->has_header) {
        BURGH_TRY(burgh_table_check_limits(records->shapes.name, text, error));
        char names[160];
        return BURGH_FAIL(error, BURGH_ERROR_BAD_DATA,
                          "%s:%u: no columns for a place are among: %s. Name two of them lon and "
                          "lat, or set \"x_column\" and \"y_column\" to their names or numbers.",
                          records->shapes.name, header->line,
                          burgh_table_row_quote(header, names, sizeof names));
    }
    header->cells[0] += strncmp(header->cells[0], "#DESC ", 6) == 0 ? 6 : 0;
    from->columns = burgh_records_columns(records, burgh_table_names(header));
    if (has_a_number(from, header, BURGH_KEY_Y)) {
        from->has_header = false;
        number_the_columns(from);
        burgh_table_go_to(&from->table, header->line);
    }
    records->header_line = header->line;
    records->separator = from->table.separator;
    return BURGH_OK;
}

static burgh_status read_rows(record_table *from, const char *text, burgh_error *error) {
    BURGH_TRY(read_header(from, text, error));
    for (;;) {
        BURGH_TRY(burgh_table_next(&from->table, &from->row, error));
        if (from->row.count == 0) {
            return BURGH_OK;
        }
        BURGH_TRY(is_no_record(from) ? BURGH_OK : keep_row(from, error));
    }
}

burgh_status burgh_records_read_table(burgh_records *records, const char *text,
                                      burgh_error *error) {
    record_table *from = burgh_allocate_zeroed(NULL, 1, sizeof *from);
    if (from == NULL) {
        return burgh_input_out_of_memory(records->shapes.name, error);
    }
    from->records = records;
    burgh_status status = read_rows(from, text, error);
    burgh_release(NULL, from);
    return status;
}
