/* Which format a weather file is in: its header, its columns and the units of its wind. */
#include "formats/weather/reading.h"

#include "base/error.h"
#include "base/vector.h"
#include "formats/file/number.h"
#include "formats/table/words.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>

static bool names_the_wind(const burgh_wind_file_def *settings) {
    return settings->speed_column[0] != '\0' || settings->u_column[0] != '\0';
}

/* A row of bare numbers is only a hint, which gives way to settings that name the columns. */
static bool is_own_line(const burgh_wind_format *format, const burgh_table_row *row,
                        const burgh_wind_file_def *settings) {
    return format->is_own_line != NULL &&
           (burgh_wind_has_titles(format) || !names_the_wind(settings)) && format->is_own_line(row);
}

/* Columns that go by their numbers fit any line, even one that is split at its decimal commas. */
static bool is_split_wrongly(const burgh_table_row *row) {
    for (uint32_t column = 0; column < row->count; column++) {
        if (burgh_is_digit(row->cells[column][0]) && strpbrk(row->cells[column], ";\t") != NULL) {
            return true;
        }
    }
    return false;
}

static bool names_wind(const burgh_table_row *row, const void *settings) {
    burgh_columns columns = burgh_wind_columns_find(burgh_table_names(row), settings);
    return row->count > 2 && burgh_wind_columns_have_wind(&columns) && !is_split_wrongly(row);
}

static bool is_above_data(const burgh_table_row *row, const void *settings) {
    for (size_t index = 0; index < burgh_wind_format_count; index++) {
        if (is_own_line(&burgh_wind_formats[index], row, settings)) {
            return true;
        }
    }
    return row->count > 1 && burgh_wind_is_header(row, settings) && !is_split_wrongly(row);
}

static bool has_column(const burgh_table_row *header, const char *names) {
    return names == NULL || burgh_wind_listed_column(header, names) != BURGH_NO_COLUMN;
}

/* The current row is the first under the header. */
static bool is_of_format(const burgh_wind_reading *reading, const burgh_wind_format *format) {
    return (format->is_own_line == NULL ||
            is_own_line(format, &reading->header, &reading->settings)) &&
           (!format->has_packed_wind ||
            burgh_columns_have(&reading->columns, BURGH_COLUMN_PACKED)) &&
           has_column(&reading->header, format->has_columns[0]) &&
           has_column(&reading->header, format->has_columns[1]) &&
           (format->has_data == NULL || format->has_data(&reading->header, &reading->row)) &&
           (format->has_text == NULL ||
            memmem(reading->text, (size_t)(reading->table.next - reading->text), format->has_text,
                   strlen(format->has_text)) != NULL);
}

static burgh_status check_titles(const burgh_wind_reading *reading, burgh_error *error) {
    for (size_t index = 0; index < burgh_wind_format_count; index++) {
        const char *first = burgh_wind_formats[index].first_title;
        if (first != NULL && !burgh_columns_have(&reading->columns, BURGH_COLUMN_SPEED) &&
            burgh_is_listed(reading->text, strnlen(reading->text, strlen(first)), first)) {
            return BURGH_FAIL(error, BURGH_ERROR_BAD_DATA,
                              "%s: this starts as an %s file, but its %s line is missing, so it is "
                              "cut off or damaged. Download it again.",
                              reading->name, burgh_wind_formats[index].name,
                              burgh_wind_formats[index].last_title);
        }
    }
    return BURGH_OK;
}

/* A setting that names a column settles any doubt about it. */
static burgh_status check_columns(const burgh_wind_reading *reading, bool found,
                                  burgh_error *error) {
    const burgh_columns *columns = &reading->columns;
    char names[160];
    burgh_table_row_quote(&reading->header, names, sizeof names);
    for (int meaning = 0; meaning < BURGH_COLUMN_COUNT; meaning++) {
        const char *wanted = burgh_columns_wanted(columns, meaning);
        bool is_list = meaning == BURGH_COLUMN_TIME && strchr(wanted, ',') != NULL && found;
        if (wanted[0] != '\0' && !burgh_columns_have(columns, meaning) && !is_list) {
            return BURGH_FAIL(error, BURGH_ERROR_BAD_DATA,
                              "%s:%u: wind.%s is \"%s\", but no such column is among: %s.",
                              reading->name, reading->header.line,
                              columns->meanings[meaning].setting, wanted, names);
        }
    }
    int first = (int)burgh_wind_speed_column(columns);
    for (int meaning = first + 1; found && first != BURGH_COLUMN_PACKED && meaning >= first;
         meaning--) {
        int rival = columns->rival[meaning];
        if (rival != BURGH_NO_COLUMN && burgh_columns_wanted(columns, meaning)[0] == '\0') {
            return BURGH_FAIL(error, BURGH_ERROR_BAD_DATA,
                              "%s:%u: column %d (\"%.60s\") and column %d (\"%.60s\") could each "
                              "be the wind. Set wind.%s to the name or the number of one.",
                              reading->name, reading->header.line, columns->at[meaning] + 1,
                              burgh_columns_name(columns, meaning), rival + 1,
                              reading->header.cells[rival], columns->meanings[meaning].setting);
        }
    }
    if (found) {
        return BURGH_OK;
    }
    const char *lacking = "time", *remedy = "wind.time_column";
    if (!burgh_wind_columns_have_wind(&reading->columns)) {
        bool has_speed = reading->columns.at[BURGH_COLUMN_SPEED] != BURGH_NO_COLUMN;
        lacking = has_speed ? "direction" : "speed";
        remedy = has_speed ? "wind.direction_column"
                           : "wind.speed_column and wind.direction_column (or u_column and "
                             "v_column), and wind.header_line if this is not the header";
    }
    return BURGH_FAIL(error, BURGH_ERROR_BAD_DATA,
                      "%s:%u: no column for the wind's %s is among: %s. Name it in the header, or "
                      "set %s.",
                      reading->name, reading->header.line, lacking, names, remedy);
}

static void note_units_in(burgh_wind_reading *reading, const burgh_table_row *row,
                          const char *origin) {
    const int *at = reading->columns.at;
    burgh_speed_unit unit =
        burgh_speed_unit_in(burgh_table_cell(row, at[burgh_wind_speed_column(&reading->columns)]));
    if (unit != BURGH_SPEED_UNIT_AUTOMATIC) {
        reading->unit = unit;
        reading->unit_origin = origin;
    }
    burgh_conditions_note_units(reading, row);
    burgh_words direction = burgh_words_of(burgh_table_cell(row, at[BURGH_COLUMN_DIRECTION]));
    if (burgh_words_have(&direction, "rad|radian|radians")) {
        reading->direction_scale = 180 / BURGH_PI;
    } else if (burgh_words_have(&direction, "10 s deg|10 s of degrees|tens")) {
        reading->direction_scale = 10;
    } else if (burgh_words_have(&direction, "8 points|16 points|32 points|36 points|16 point")) {
        reading->direction_counts_points = true;
    }
    reading->direction_is_towards |=
        burgh_words_have(&direction, "to|towards|toward") &&
        !burgh_words_have(
            &direction,
            "from|0 to|1 to|relative to|respect to|to north|to true|to magnetic|to grid");
}

void burgh_wind_note_units(burgh_wind_reading *reading) {
    note_units_in(reading, &reading->row, "from the row under the header");
}

/* With columns that go by their numbers, the line that was found may well be the first row. */
static bool header_is_data(burgh_wind_reading *reading) {
    const burgh_columns *columns = &reading->columns;
    const char *speed = burgh_columns_name(columns, burgh_wind_speed_column(columns));
    uint32_t numbers = 0;
    for (uint32_t column = 0; column < reading->header.count; column++) {
        const char *cell = reading->header.cells[column];
        numbers += burgh_is_digit(cell[cell[0] == '-']) && strpbrk(cell, "(_[") == NULL;
    }
    double number = 0;
    return names_the_wind(&reading->settings) && numbers >= 2 &&
           (burgh_number_scan(speed, strlen(speed), '.', &number) > 0 ||
            burgh_wind_is_marked_missing(reading, speed));
}

static bool find_header(burgh_wind_reading *reading, uint32_t line) {
    const burgh_wind_file_def *settings = &reading->settings;
    burgh_header_search search = {is_above_data, settings, line,
                                  BURGH_WIND_SEPARATORS[settings->separator]};
    bool found =
        burgh_table_open(reading->name, reading->text, &search, &reading->table, &reading->header);
    if (!found) {
        search.is_header = names_wind;
        burgh_table_open(reading->name, reading->text, &search, &reading->table, &reading->header);
    }
    reading->columns = burgh_wind_columns_find(burgh_table_names(&reading->header), settings);
    burgh_table below = reading->table;
    if (burgh_table_next(&below, &reading->row, NULL) != BURGH_OK) {
        reading->row.count = 0;
    }
    for (reading->format = burgh_wind_formats; !is_of_format(reading, reading->format);) {
        reading->format++;
        assert(reading->format < burgh_wind_formats + burgh_wind_format_count);
    }
    return found;
}

/* The line of the header that follows a table of one row, such as the present weather, or 0. */
static uint32_t header_after_one_row(burgh_wind_reading *reading) {
    burgh_table below = reading->table;
    bool is_read = true;
    for (int step = 0; step < 2 && is_read; step++) {
        is_read = burgh_table_next(&below, &reading->row, NULL) == BURGH_OK;
    }
    return is_read && burgh_wind_is_header(&reading->row, &reading->settings) ? reading->row.line
                                                                              : 0;
}

static void take_columns_by_place(burgh_wind_reading *reading) {
    reading->columns.names.count = 0;
    for (int meaning = 0; meaning < BURGH_COLUMN_COUNT; meaning++) {
        reading->columns.at[meaning] = reading->format->cells[meaning] - 1;
    }
    if (!burgh_wind_has_titles(reading->format)) {
        burgh_table_go_to(&reading->table, reading->header.line);
    }
}

/* A provider's own name outranks the usual ones, but not a setting. */
static void take_columns_by_custom(burgh_wind_reading *reading) {
    burgh_columns *columns = &reading->columns;
    for (int meaning = 0; meaning < BURGH_COLUMN_COUNT; meaning++) {
        int column = burgh_wind_listed_column(&reading->header, reading->format->names[meaning]);
        if (column != BURGH_NO_COLUMN && burgh_columns_wanted(columns, meaning)[0] == '\0') {
            columns->at[meaning] = column;
            columns->rival[meaning] = BURGH_NO_COLUMN;
        }
    }
}

/* The first row's cells must not pass for names: a speed of 3 is not column 3. */
static void take_columns_by_number(burgh_wind_reading *reading) {
    burgh_column_names names = {reading->no_names, reading->header.written_count, true};
    for (uint32_t column = 0; column < names.count; column++) {
        reading->no_names[column] = "";
    }
    reading->columns = burgh_wind_columns_find(names, &reading->settings);
    burgh_table_go_to(&reading->table, reading->header.line);
}

burgh_status burgh_wind_make_picker(burgh_wind_reading *reading, burgh_error *error) {
    burgh_error cause;
    if (burgh_row_picker_make("rows", reading->settings.rows, reading->columns.names,
                              &reading->picker, &cause) == BURGH_OK) {
        return BURGH_OK;
    }
    return BURGH_FAIL(error, BURGH_ERROR_BAD_DATA, "%s:%u: %s.%s", reading->name,
                      reading->header.line, reading->key, cause.message);
}

burgh_status burgh_wind_open(burgh_wind_reading *reading, burgh_error *error) {
    bool found = find_header(reading, reading->settings.header_line);
    if (reading->format->has_many_tables && reading->settings.header_line == 0) {
        uint32_t next = header_after_one_row(reading);
        found = next > 0 ? find_header(reading, next) : found;
    }
    reading->direction_scale = reading->format->has_directions_in_tens ? 10 : 1;
    if (reading->format->is_own_line != NULL) {
        take_columns_by_place(reading);
        return burgh_wind_make_picker(reading, error);
    }
    BURGH_TRY(found ? BURGH_OK : burgh_table_check_limits(reading->name, reading->text, error));
    BURGH_TRY(found ? BURGH_OK : check_titles(reading, error));
    reading->has_names = !header_is_data(reading);
    if (reading->has_names) {
        take_columns_by_custom(reading);
    } else {
        take_columns_by_number(reading);
    }
    if (burgh_wind_columns_have_wind(&reading->columns)) {
        burgh_wind_find_times(reading);
        found = burgh_wind_columns_have_time(&reading->columns);
    }
    BURGH_TRY(check_columns(reading, found, error));
    BURGH_TRY(burgh_wind_make_picker(reading, error));
    burgh_conditions_find(reading);
    note_units_in(reading, &reading->header, "from the column's name");
    /* Buoy records put their units in a comment, with a cell for each column. */
    if (burgh_table_peek_comment(&reading->table, &reading->row) &&
        reading->row.count == reading->header.count) {
        burgh_wind_note_units(reading);
    }
    return BURGH_OK;
}

/* The unit of the title lines that speak of wind, speed or units, if they agree on one. */
static burgh_speed_unit title_unit(const burgh_wind_reading *reading) {
    burgh_speed_unit found = BURGH_SPEED_UNIT_AUTOMATIC;
    const char *line = reading->text;
    for (uint32_t number = 1; number < reading->header.line; number++) {
        char title[160];
        size_t length = strcspn(line, "\n");
        snprintf(title, sizeof title, "%.*s", (int)length, line);
        burgh_words words = burgh_words_of(title);
        burgh_speed_unit unit = burgh_speed_unit_in(title);
        if (unit != BURGH_SPEED_UNIT_AUTOMATIC &&
            burgh_words_have(&words, "wind|speed|speeds|unit|units")) {
            found = found == BURGH_SPEED_UNIT_AUTOMATIC || found == unit ? unit
                                                                         : BURGH_SPEED_UNIT_OTHER;
        }
        line += length + 1;
    }
    return found;
}

burgh_status burgh_wind_settle_units(burgh_wind_reading *reading, burgh_error *error) {
    if (reading->settings.unit != BURGH_SPEED_UNIT_AUTOMATIC && !reading->format->has_packed_wind) {
        reading->unit = reading->settings.unit;
        reading->unit_origin = "as set";
    }
    if (reading->unit == BURGH_SPEED_UNIT_AUTOMATIC) {
        reading->unit = reading->format->unit;
        reading->unit_origin = "as in all files of this kind";
    }
    if (reading->unit == BURGH_SPEED_UNIT_AUTOMATIC) {
        reading->unit = title_unit(reading);
        reading->unit_origin = "from the title";
    }
    if (reading->unit == BURGH_SPEED_UNIT_AUTOMATIC) {
        reading->unit = BURGH_SPEED_UNIT_METRES_PER_SECOND;
        reading->unit_origin = NULL;
    }
    if (reading->unit == BURGH_SPEED_UNIT_OTHER) {
        return BURGH_FAIL(
            error, BURGH_ERROR_BAD_DATA,
            "%s:%u: the unit of \"%.60s\" is unclear, or is not m/s, km/h, knots or "
            "mph. Convert the column, or set wind.unit.",
            reading->name, reading->header.line,
            burgh_columns_name(&reading->columns, burgh_wind_speed_column(&reading->columns)));
    }
    return BURGH_OK;
}
