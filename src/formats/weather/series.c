/* A table of concentrations in time, such as a background. Its times are read as the weather's are.
 */
#include "formats/weather/reading.h"

#include "base/error.h"
#include "formats/table/amount.h"
#include "formats/table/words.h"

#include <math.h>
#include <string.h>

#define MAX_CONCENTRATION 1e6 /* µg/m³ */

enum { ROWS_TO_JUDGE = 200 };

#define SETTING(member, type) BURGH_FIELD(burgh_wind_file_def, member, type)

static const burgh_field settings_fields[] = {
    {.name = "column",
     .type = BURGH_TYPE_TEXT,
     .offset = offsetof(burgh_wind_file_def, speed_column),
     .size = BURGH_NAME_SIZE,
     .description = "The name or number of the column of concentrations."},
    {SETTING(time_column, BURGH_TYPE_TEXT), .description = "As for a wind record."},
    {SETTING(rows, BURGH_TYPE_TEXT), .description = BURGH_ROWS_DESCRIPTION},
    {SETTING(missing, BURGH_TYPE_TEXT), .description = "One more mark for a missing value."},
    {SETTING(time_shift, BURGH_TYPE_DOUBLE), .minimum = -24, .maximum = 24, .unit = "h",
     .description = "Added to every time."},
    {SETTING(date_order, BURGH_TYPE_UINT32), .maximum = 3, .choices = "automatic|ymd|dmy|mdy",
     .description = "As for a wind record."},
    {SETTING(time_unit, BURGH_TYPE_UINT32), .maximum = 5,
     .choices = "automatic|seconds|minutes|hours|days|clock",
     .description = "As for a wind record."},
};

const burgh_layout *burgh_series_def_layout(void) {
    static const burgh_layout layout = {BURGH_LAYOUT(burgh_wind_file_def, settings_fields)};
    return &layout;
}

/* ---- Columns ---- */

static burgh_columns find_time_columns(const burgh_table_row *row,
                                       const burgh_wind_file_def *settings) {
    burgh_columns columns = burgh_wind_columns_find(burgh_table_names(row), settings);
    for (int meaning = BURGH_COLUMN_SPEED; meaning <= BURGH_COLUMN_PACKED; meaning++) {
        columns.at[meaning] = BURGH_NO_COLUMN;
    }
    return columns;
}

static bool is_all_names(const burgh_table_row *row, const void *unused) {
    (void)unused;
    for (uint32_t column = 0; column < row->count; column++) {
        const char *cell = row->cells[column];
        if (burgh_is_digit(cell[0]) && cell[strspn(cell, "0123456789+-.,:/ TZ")] == '\0') {
            return false;
        }
    }
    return row->count > 1;
}

static bool names_a_time(const burgh_table_row *row, const void *settings) {
    burgh_columns columns = find_time_columns(row, settings);
    return is_all_names(row, NULL) && burgh_wind_columns_have_time(&columns);
}

static int only_column_of_numbers(burgh_wind_reading *reading) {
    bool is_spare[BURGH_TABLE_MAX_COLUMNS];
    memset(is_spare, true, sizeof is_spare);
    for (int meaning = 0; meaning < BURGH_COLUMN_COUNT; meaning++) {
        if (burgh_columns_have(&reading->columns, meaning)) {
            is_spare[reading->columns.at[meaning]] = false;
        }
    }
    int found = BURGH_NO_COLUMN;
    burgh_table below = reading->table;
    const burgh_table_row *row = &reading->row;
    for (int step = 0;
         step < ROWS_TO_JUDGE && burgh_table_next(&below, &reading->row, NULL) == BURGH_OK;
         step++) {
        for (int column = 0; column < (int)row->count; column++) {
            double number = 0;
            const char *rest =
                burgh_amount_scan(row->cells[column], BURGH_DECIMAL_AUTOMATIC, &number);
            if (is_spare[column] && column != found && rest != NULL && rest[0] == '\0') {
                if (found != BURGH_NO_COLUMN) {
                    return BURGH_NO_COLUMN;
                }
                found = column;
            }
        }
    }
    return found;
}

static int value_column(burgh_wind_reading *reading) {
    burgh_column_names names = reading->columns.names;
    if (reading->settings.speed_column[0] != '\0') {
        return burgh_column_named(names, reading->settings.speed_column);
    }
    const char *const likely[] = {reading->series, "background", "concentration", "value"};
    int column = BURGH_NO_COLUMN;
    names.is_numbered = false;
    for (size_t index = 0; index < BURGH_COUNT(likely) && column == BURGH_NO_COLUMN; index++) {
        column = burgh_column_named(names, likely[index]);
    }
    return column != BURGH_NO_COLUMN ? column : only_column_of_numbers(reading);
}

burgh_status burgh_series_open(burgh_wind_reading *reading, burgh_error *error) {
    burgh_header_search search = {.is_header = names_a_time, .context = &reading->settings};
    bool found =
        burgh_table_open(reading->name, reading->text, &search, &reading->table, &reading->header);
    search.is_header = is_all_names;
    found = found || burgh_table_open(reading->name, reading->text, &search, &reading->table,
                                      &reading->header);
    BURGH_TRY(found ? BURGH_OK : burgh_table_check_limits(reading->name, reading->text, error));
    reading->format = &burgh_wind_formats[burgh_wind_format_count - 1];
    reading->columns = find_time_columns(&reading->header, &reading->settings);
    burgh_columns_choose(&reading->columns, BURGH_COLUMN_LATITUDE, BURGH_COLUMN_LONGITUDE);
    burgh_wind_find_times(reading);
    reading->columns.at[BURGH_COLUMN_SPEED] = value_column(reading);
    bool has_time = found && burgh_wind_columns_have_time(&reading->columns);
    if (has_time && burgh_columns_have(&reading->columns, BURGH_COLUMN_SPEED)) {
        return burgh_wind_make_picker(reading, error);
    }
    char names[160];
    return BURGH_FAIL(error, BURGH_ERROR_BAD_DATA,
                      "%s:%u: no one column for the %s is among: %s. Name it in a header, or set "
                      "%s.%s.",
                      reading->name, reading->header.line, has_time ? "concentration" : "time",
                      burgh_table_row_quote(&reading->header, names, sizeof names), reading->key,
                      has_time ? "column" : "time_column");
}

/* ---- Values ---- */

/* Words lose a µ, or the sign that a wrong encoding made of it, so that is looked for here. */
static bool has_bare_grams(const char *text) {
    for (const char *letter = text; (letter = strpbrk(letter, "gG")) != NULL; letter++) {
        if (letter == text || strchr(" ([_,", letter[-1]) != NULL) {
            burgh_words rest = burgh_words_of(letter);
            if (strncmp(rest.text, " g m ", 5) == 0) {
                return true;
            }
        }
    }
    return false;
}

/* The µg/m³ in one of the unit that the text mentions: 0 for none, and NaN for parts by volume. */
static double unit_in(const char *text) {
    burgh_words words = burgh_words_of(text);
    return burgh_words_have(&words, "ppb|ppm|ppbv|ppmv|parts per|nmol") ? NAN
           : burgh_words_have(&words, "mg|mgm")                         ? 1e3
           : burgh_words_have(&words, "ng|ngm")                         ? 1e-3
           : has_bare_grams(text)                                       ? 1e6
           : burgh_words_have(&words, "ug|ugm|g|gm")                    ? 1
                                                                        : 0;
}

burgh_status burgh_series_read_value(burgh_wind_reading *reading, burgh_wind_row *row,
                                     burgh_error *error) {
    const char *cell = burgh_wind_cell(reading, BURGH_COLUMN_SPEED);
    row->speed = NAN;
    if (burgh_wind_is_marked_missing(reading, cell)) {
        return BURGH_OK;
    }
    double number = 0;
    const char *rest = burgh_amount_scan(cell, BURGH_DECIMAL_AUTOMATIC, &number);
    double unit = rest != NULL ? unit_in(rest) : 0;
    bool is_number = rest != NULL && (rest[0] == '\0' || unit != 0);
    unit = unit != 0 ? unit : unit_in(burgh_wind_cell(reading, BURGH_COLUMN_UNIT));
    unit = unit != 0 ? unit : unit_in(burgh_columns_name(&reading->columns, BURGH_COLUMN_SPEED));
    double value = number * (unit != 0 ? unit : 1);
    if (!is_number || !(value <= MAX_CONCENTRATION)) {
        return BURGH_FAIL(
            error, BURGH_ERROR_BAD_DATA,
            "%s:%u: the concentration is \"%.40s\", which is %s. Write it in µg/m³, or "
            "set %s.missing to it if it marks a missing value.",
            reading->name, reading->row.line, cell,
            !is_number    ? "not a number"
            : isnan(unit) ? "in parts by volume"
                          : "over 1 g/m³",
            reading->key);
    }
    /* An analyser reads a little below zero in clean air. */
    bool is_mark = number <= -9 || number == 999 || number == 9999 || number == 99999;
    row->speed = is_mark ? NAN : (float)fmax(value, 0);
    return BURGH_OK;
}

/* A row holds until the next is due, or, where midnight is 24:00, since the last was. */
uint32_t burgh_series_hours(const burgh_wind_file *file, float *hours) {
    const burgh_wind_sample *samples = file->samples, *end = samples + file->summary.records;
    double step = INFINITY;
    for (const burgh_wind_sample *row = samples + 1; row < end; row++) {
        step = row->seconds > row[-1].seconds ? fmin(step, row->seconds - row[-1].seconds) : step;
    }
    step = isinf(step) ? BURGH_SECONDS_PER_HOUR : step;
    double back = file->counts_to_24 ? step : 0;
    uint32_t missing = 0;
    for (uint32_t hour = 0; hour < file->summary.days * BURGH_HOURS_PER_DAY; hour++) {
        while (samples < end && samples->seconds - back + step <= hour * BURGH_SECONDS_PER_HOUR) {
            samples++;
        }
        double sum = 0, weight = 0;
        for (const burgh_wind_sample *row = samples;
             row < end && row->seconds - back < (hour + 1) * BURGH_SECONDS_PER_HOUR; row++) {
            double start = row->seconds - back;
            double share = fmin(start + step, (hour + 1) * BURGH_SECONDS_PER_HOUR) -
                           fmax(start, hour * BURGH_SECONDS_PER_HOUR);
            sum += isnan(row->speed) ? 0 : share * row->speed;
            weight += isnan(row->speed) ? 0 : share;
        }
        hours[hour] = weight > 0 ? (float)(sum / weight) : NAN;
        missing += !(weight > 0);
    }
    return missing;
}
