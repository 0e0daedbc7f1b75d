/* The rows under the header: which are data, and which are notes, totals or another table. */
#include "formats/weather/reading.h"

#include "base/error.h"
#include "base/text.h"
#include "formats/file/number.h"
#include "formats/table/words.h"

#include <string.h>

/* Whether the row heads a table that is not the wind's, such as one of daily totals. */
static bool starts_other_table(const burgh_wind_reading *reading) {
    const burgh_table_row *row = &reading->row;
    if (reading->rows.count == 0 || row->count < 2 || burgh_table_row_has_number(row) ||
        burgh_table_rows_match(row, &reading->header)) {
        return false;
    }
    burgh_columns columns =
        burgh_wind_columns_find(burgh_table_names(row), &(burgh_wind_file_def){0});
    burgh_columns_choose(&columns, BURGH_COLUMN_LATITUDE, BURGH_COLUMN_LATITUDE);
    return reading->format->has_many_tables ||
           (!burgh_wind_is_header(row, &reading->settings) &&
            row->line > reading->rows.items[reading->rows.count - 1].line + 1 &&
            (burgh_wind_columns_have_time(&columns) ||
             burgh_columns_have(&columns, BURGH_COLUMN_LATITUDE)));
}

/* It runs until the wind's header comes again, as in files that were joined. */
static burgh_status pass_over_table(burgh_wind_reading *reading, burgh_error *error) {
    uint32_t line = reading->row.line;
    do {
        BURGH_TRY(burgh_table_next(&reading->table, &reading->row, error));
    } while (reading->row.count > 0 && !burgh_table_rows_match(&reading->row, &reading->header));
    if (reading->row.count == 0) {
        burgh_input_warn(reading->log,
                         "%s:%u: a second table starts here, and is passed over. The rows are "
                         "from the one under line %u.",
                         reading->name, line, reading->header.line);
    }
    return BURGH_OK;
}

/* A total, a summary of a day, or the title of another year that was joined on. */
static bool is_aside(const burgh_wind_reading *reading) {
    const burgh_wind_format *format = reading->format;
    const char *type = burgh_wind_cell(reading, BURGH_COLUMN_REPORT_TYPE);
    return (reading->rows.count > 0 && burgh_table_row_is_total(&reading->row)) ||
           (format->summary_reports != NULL && burgh_is_one_of(type, format->summary_reports)) ||
           (format->is_own_line != NULL && burgh_wind_has_titles(format) &&
            format->is_own_line(&reading->row));
}

/* A row with no time: units, a note, or the header of another file that was joined on. */
static burgh_status pass_over_row(burgh_wind_reading *reading, burgh_error *error) {
    const burgh_table_row *row = &reading->row;
    if (burgh_table_rows_match(row, &reading->header) || row->count == 1) {
        return BURGH_OK;
    }
    if (reading->rows.count > 0 && burgh_wind_is_header(row, &reading->settings)) {
        return BURGH_FAIL(error, BURGH_ERROR_BAD_DATA,
                          "%s:%u: a second table starts here, with other columns than on line %u. "
                          "Keep one table in the file.",
                          reading->name, row->line, reading->header.line);
    }
    const char *speed = burgh_wind_cell(reading, burgh_wind_speed_column(&reading->columns));
    double number = 0;
    if (burgh_number_scan(speed, strlen(speed), '.', &number) == 0 ||
        (reading->rows.count == 0 && burgh_speed_unit_in(speed) != BURGH_SPEED_UNIT_AUTOMATIC)) {
        if (reading->rows.count == 0) {
            burgh_wind_note_units(reading);
        }
        return BURGH_OK;
    }
    burgh_wind_row unused = {0};
    return burgh_wind_read_time(reading, &unused, error);
}

static burgh_status check_row(const burgh_wind_reading *reading, const char *first_station,
                              burgh_error *error) {
    const burgh_table_row *row = &reading->row;
    if (reading->format->is_own_line == NULL) {
        BURGH_TRY(burgh_table_check_width(&reading->table, &reading->header, row, error));
    } else if ((int)row->written_count <= reading->columns.at[BURGH_COLUMN_SPEED]) {
        return BURGH_FAIL(error, BURGH_ERROR_BAD_DATA,
                          "%s:%u: the row has %u cells, but an %s file has its wind in cells %d "
                          "and %d. The file is cut off or damaged, so download it again.",
                          reading->name, row->line, row->written_count, reading->format->name,
                          reading->format->cells[BURGH_COLUMN_DIRECTION],
                          reading->format->cells[BURGH_COLUMN_SPEED]);
    }
    char station[BURGH_NAME_SIZE];
    burgh_text_copy(station, sizeof station, burgh_wind_cell(reading, BURGH_COLUMN_STATION));
    if (station[0] != '\0' && first_station[0] != '\0' &&
        !burgh_names_match(station, strlen(station), first_station)) {
        return BURGH_FAIL(error, BURGH_ERROR_BAD_DATA,
                          "%s:%u: the station changes from \"%s\" to \"%s\". Pick one with "
                          "%s.rows, as in \"%.60s=%s\".",
                          reading->name, row->line, first_station, station, reading->key,
                          burgh_columns_name(&reading->columns, BURGH_COLUMN_STATION),
                          first_station);
    }
    if (reading->rows.count == BURGH_WIND_MAX_ROWS) {
        return BURGH_FAIL(error, BURGH_ERROR_LIMIT,
                          "%s:%u: a record may have up to %d rows. Keep the years you need.",
                          reading->name, row->line, BURGH_WIND_MAX_ROWS);
    }
    return BURGH_OK;
}

static burgh_status settle_by_first_row(burgh_wind_reading *reading, burgh_error *error) {
    BURGH_TRY(reading->series == NULL ? burgh_wind_settle_units(reading, error) : BURGH_OK);
    BURGH_TRY(burgh_wind_settle_time_style(reading, error));
    /* Only now is it known whether a column "T" is the time. */
    if (!burgh_columns_have(&reading->columns, BURGH_COLUMN_TEMPERATURE)) {
        burgh_columns_choose(&reading->columns, BURGH_COLUMN_TEMPERATURE, BURGH_COLUMN_TEMPERATURE);
        burgh_conditions_note_units(reading, &reading->header);
    }
    burgh_wind_find_station(reading);
    return BURGH_OK;
}

burgh_status burgh_wind_read_rows(burgh_wind_reading *reading, burgh_error *error) {
    char station[BURGH_NAME_SIZE] = "";
    for (;;) {
        BURGH_TRY(burgh_table_next(&reading->table, &reading->row, error));
        if (reading->row.count == 0) {
            break;
        }
        if (is_aside(reading)) {
            continue;
        }
        if (!burgh_wind_row_has_time(reading)) {
            BURGH_TRY(starts_other_table(reading) ? pass_over_table(reading, error)
                                                  : pass_over_row(reading, error));
            continue;
        }
        if (!burgh_row_picker_keeps(&reading->picker, reading->row.cells, reading->row.count)) {
            reading->unpicked++;
            continue;
        }
        BURGH_TRY(reading->rows.count == 0 ? settle_by_first_row(reading, error) : BURGH_OK);
        if (station[0] == '\0') {
            burgh_text_copy(station, sizeof station,
                            burgh_wind_cell(reading, BURGH_COLUMN_STATION));
        }
        burgh_wind_row row = {.line = reading->row.line, .place = reading->rows.count};
        BURGH_TRY(check_row(reading, station, error));
        BURGH_TRY(burgh_wind_read_time(reading, &row, error));
        BURGH_TRY(reading->series == NULL ? burgh_wind_read_values(reading, &row, error)
                                          : burgh_series_read_value(reading, &row, error));
        if (!burgh_conditions_read(reading) || !BURGH_ARRAY_PUSH(NULL, &reading->rows, row)) {
            return burgh_input_out_of_memory(reading->name, error);
        }
    }
    if (reading->rows.count == 0 && reading->unpicked > 0) {
        return BURGH_FAIL(error, BURGH_ERROR_BAD_DATA,
                          "%s: %s.rows is \"%s\", which picks none of the %u rows.", reading->name,
                          reading->key, reading->settings.rows, reading->unpicked);
    }
    if (reading->rows.count == 0) {
        return BURGH_FAIL(error, BURGH_ERROR_BAD_DATA,
                          "%s:%u: no rows with a time follow the header. Check that the file is "
                          "not cut off.",
                          reading->name, reading->header.line);
    }
    return BURGH_OK;
}
