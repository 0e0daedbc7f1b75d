/* The time of one row, from whichever columns hold it. */
#include "formats/weather/reading.h"

#include "base/error.h"
#include "formats/file/number.h"
#include "formats/table/amount.h"
#include "formats/table/words.h"

#include <math.h>
#include <string.h>

#define SPREADSHEET_DAY_OF_1970 25569
#define MAX_ELAPSED 1e10

/* A spreadsheet's time of day may be exported with the date of its day 0. */
static const char *cell_of(const burgh_wind_reading *reading, burgh_wind_column meaning) {
    const char *cell = burgh_wind_cell(reading, meaning);
    size_t length = strnlen(cell, strlen("1899-12-30 "));
    return cell + (burgh_is_listed(cell, length, "1899-12-30 |1899-12-31 |1899-12-30t|1899-12-31t")
                       ? length
                       : 0);
}

static bool has(const burgh_wind_reading *reading, burgh_wind_column meaning) {
    return burgh_columns_have(&reading->columns, meaning);
}

static bool is_date(const char *cell) {
    burgh_stamp stamp = {0};
    return burgh_stamp_parse(cell, &stamp) && stamp.orders != 0;
}

/* A spreadsheet takes 2020071523 for a number, and may group its digits or add ".0". */
static const char *time_cell(const burgh_wind_reading *reading, char digits[BURGH_NUMBER_SIZE]) {
    const char *cell = cell_of(reading, BURGH_COLUMN_TIME);
    burgh_amount amount = burgh_amount_read(cell);
    double number = burgh_amount_value(amount, BURGH_DECIMAL_AUTOMATIC);
    bool is_packed = amount.rest[0] == '\0' && number >= 1e7 && number == floor(number);
    return is_packed ? burgh_number_format(digits, number) : cell;
}

bool burgh_wind_row_has_time(const burgh_wind_reading *reading) {
    for (burgh_wind_column meaning = BURGH_COLUMN_TIME; meaning <= BURGH_COLUMN_MINUTE; meaning++) {
        const char *cell = cell_of(reading, meaning);
        if ((burgh_is_digit(cell[cell[0] == '\'']) && reading->row.count > 1) || is_date(cell)) {
            return true;
        }
    }
    return false;
}

enum { HOLDS_DATES = 1, HOLDS_CLOCKS = 2, ROWS_TO_JUDGE = 8 };

/* A bare number could be anything, unless it is as long as 2020071523. */
static uint8_t kind_of_time(const char *cell) {
    burgh_stamp stamp = {0};
    double number = 0;
    if ((burgh_amount_is_plain(cell, &number) && number < 1e9) ||
        !burgh_stamp_parse(cell, &stamp)) {
        return 0;
    }
    return (stamp.orders != 0 ? HOLDS_DATES : 0) |
           (stamp.has_clock && (stamp.orders != 0 || strchr(cell, ':') != NULL) ? HOLDS_CLOCKS : 0);
}

static int only_column_of(const burgh_wind_reading *reading, const uint8_t *kinds, uint8_t kind) {
    int found = BURGH_NO_COLUMN;
    for (int column = 0; column < (int)reading->header.count; column++) {
        if (kinds[column] == kind && !burgh_wind_is_look_alike(reading->header.cells[column])) {
            if (found != BURGH_NO_COLUMN) {
                return BURGH_NO_COLUMN;
            }
            found = column;
        }
    }
    return found;
}

/* Beside times under another name, "T" is a temperature. */
static bool is_named_t(const burgh_wind_reading *reading, burgh_wind_column meaning) {
    burgh_words name = burgh_words_of(burgh_columns_name(&reading->columns, meaning));
    return burgh_words_have(&name, "t");
}

void burgh_wind_find_times(burgh_wind_reading *reading) {
    int *at = reading->columns.at;
    uint8_t kinds[BURGH_TABLE_MAX_COLUMNS] = {0};
    burgh_table below = reading->table;
    for (int step = 0;
         step < ROWS_TO_JUDGE && burgh_table_next(&below, &reading->row, NULL) == BURGH_OK;
         step++) {
        for (uint32_t column = 0; column < reading->row.count; column++) {
            kinds[column] |= kind_of_time(reading->row.cells[column]);
        }
    }
    int whole = only_column_of(reading, kinds, HOLDS_DATES | HOLDS_CLOCKS);
    int date = only_column_of(reading, kinds, HOLDS_DATES);
    int clock = only_column_of(reading, kinds, HOLDS_CLOCKS);
    int best = whole != BURGH_NO_COLUMN ? whole : date != BURGH_NO_COLUMN ? date : clock;
    bool lacks_date = has(reading, BURGH_COLUMN_HOUR) && !has(reading, BURGH_COLUMN_TIME) &&
                      !has(reading, BURGH_COLUMN_DAY) && !has(reading, BURGH_COLUMN_DAY_OF_YEAR);
    if (reading->settings.time_column[0] == '\0' && best != BURGH_NO_COLUMN &&
        (!burgh_wind_columns_have_time(&reading->columns) || (lacks_date && best != clock) ||
         (is_named_t(reading, BURGH_COLUMN_TIME) && kinds[at[BURGH_COLUMN_TIME]] == 0))) {
        at[BURGH_COLUMN_TIME] = best;
    }
    if (!has(reading, BURGH_COLUMN_TIME) || has(reading, BURGH_COLUMN_HOUR) ||
        (has(reading, BURGH_COLUMN_SECOND_TIME) &&
         !is_named_t(reading, BURGH_COLUMN_SECOND_TIME))) {
        return;
    }
    uint8_t kind = kinds[at[BURGH_COLUMN_TIME]];
    int other = kind == HOLDS_DATES                                       ? clock
                : kind == HOLDS_CLOCKS && !has(reading, BURGH_COLUMN_DAY) ? date
                                                                          : BURGH_NO_COLUMN;
    at[BURGH_COLUMN_SECOND_TIME] = other != BURGH_NO_COLUMN ? other : at[BURGH_COLUMN_SECOND_TIME];
}

/* Seconds for each unit, by the setting or the column's name, or 0. */
static double stated_time_scale(const burgh_wind_reading *reading) {
    static const char *const names[] = {"", "s|sec|secs|seconds", "min|mins|minute|minutes",
                                        "h|hr|hrs|hour|hours"};
    burgh_words words = burgh_words_of(burgh_columns_name(&reading->columns, BURGH_COLUMN_TIME));
    uint32_t unit = reading->settings.time_unit;
    for (uint32_t named = 1; unit == 0 && named < BURGH_COUNT(names); named++) {
        unit = burgh_words_have(&words, names[named]) ? named : 0;
    }
    return burgh_time_unit_seconds(unit);
}

/* A spreadsheet's number for a day from 1927 to 2118. */
static bool is_day_number(const char *cell) {
    double number = 0;
    return burgh_amount_is_plain(cell, &number) && number >= 10000 && number < 80000;
}

/* With such a date, the setting is about the time of day beside it. */
static bool has_day_number_and_clock(const burgh_wind_reading *reading, burgh_wind_column meaning) {
    burgh_words name = burgh_words_of(burgh_columns_name(&reading->columns, meaning));
    return is_day_number(cell_of(reading, meaning)) &&
           burgh_words_have(&name, "date|datum|fecha") &&
           (has(reading, BURGH_COLUMN_SECOND_TIME) || has(reading, BURGH_COLUMN_HOUR));
}

static void settle_plain_numbers(burgh_wind_reading *reading, double first) {
    bool is_dated = has_day_number_and_clock(reading, BURGH_COLUMN_TIME);
    if (!is_dated && reading->settings.time_unit == BURGH_TIME_UNIT_CLOCK) {
        return;
    }
    reading->time_style = BURGH_TIME_ELAPSED;
    reading->time_scale = is_dated ? 0 : stated_time_scale(reading);
    if (first >= 1e8 && reading->time_scale <= 1) {
        reading->time_style = BURGH_TIME_SINCE_1970;
        reading->time_scale = first >= 1e11 ? 0.001 : 1;
    } else if (is_day_number(cell_of(reading, BURGH_COLUMN_TIME)) &&
               (reading->time_scale == 0 || reading->time_scale == BURGH_SECONDS_PER_DAY)) {
        reading->time_style = BURGH_TIME_SPREADSHEET;
        reading->time_scale = BURGH_SECONDS_PER_DAY;
    }
}

/* A month and a day, or a year and a day of that year. */
static bool is_dated_apart(const burgh_wind_reading *reading) {
    return has(reading, BURGH_COLUMN_DAY) &&
           (has(reading, BURGH_COLUMN_MONTH) || has(reading, BURGH_COLUMN_YEAR));
}

/* "T" and "T2M" are temperatures where another column gives the time, unless they look like one. */
static bool is_temperature(const burgh_wind_reading *reading, burgh_wind_column meaning) {
    burgh_words name = burgh_words_of(burgh_columns_name(&reading->columns, meaning));
    const char *cell = cell_of(reading, meaning);
    bool is_chosen = meaning == BURGH_COLUMN_TIME && reading->settings.time_column[0] != '\0';
    return burgh_words_have(&name, "t") && !is_chosen && strchr(cell, ':') == NULL &&
           !is_date(cell) && !burgh_words_have(&name, "time|date|s|min|h|hours|utc");
}

static void pass_over_temperatures(burgh_wind_reading *reading) {
    int *at = reading->columns.at;
    if (is_temperature(reading, BURGH_COLUMN_SECOND_TIME)) {
        at[BURGH_COLUMN_SECOND_TIME] = BURGH_NO_COLUMN;
    }
    if (is_temperature(reading, BURGH_COLUMN_TIME) &&
        (has(reading, BURGH_COLUMN_SECOND_TIME) || has(reading, BURGH_COLUMN_HOUR) ||
         is_dated_apart(reading) || is_date(cell_of(reading, BURGH_COLUMN_DAY)))) {
        at[BURGH_COLUMN_TIME] = at[BURGH_COLUMN_SECOND_TIME];
        at[BURGH_COLUMN_SECOND_TIME] = BURGH_NO_COLUMN;
    }
}

/* The one column that holds the time of day apart from the date, if there is one. */
static int day_column(const burgh_wind_reading *reading, bool time_is_date) {
    const int *at = reading->columns.at;
    if (!time_is_date && has(reading, BURGH_COLUMN_TIME)) {
        bool is_clock = reading->settings.time_unit == BURGH_TIME_UNIT_CLOCK;
        return reading->time_style == BURGH_TIME_WRITTEN && (is_dated_apart(reading) || is_clock)
                   ? at[BURGH_COLUMN_TIME]
                   : BURGH_NO_COLUMN;
    }
    if (has(reading, BURGH_COLUMN_SECOND_TIME)) {
        return at[BURGH_COLUMN_SECOND_TIME];
    }
    return (time_is_date || is_dated_apart(reading)) && !has(reading, BURGH_COLUMN_MINUTE)
               ? at[BURGH_COLUMN_HOUR]
               : BURGH_NO_COLUMN;
}

burgh_status burgh_wind_settle_time_style(burgh_wind_reading *reading, burgh_error *error) {
    int *at = reading->columns.at;
    pass_over_temperatures(reading);
    if (is_date(cell_of(reading, BURGH_COLUMN_SECOND_TIME)) ||
        has_day_number_and_clock(reading, BURGH_COLUMN_SECOND_TIME)) {
        int first = at[BURGH_COLUMN_TIME];
        bool both = is_date(cell_of(reading, BURGH_COLUMN_TIME));
        at[BURGH_COLUMN_TIME] = both ? first : at[BURGH_COLUMN_SECOND_TIME];
        at[BURGH_COLUMN_SECOND_TIME] = both ? BURGH_NO_COLUMN : first;
    }
    if (!is_date(cell_of(reading, BURGH_COLUMN_TIME)) &&
        is_date(cell_of(reading, BURGH_COLUMN_DAY))) {
        at[BURGH_COLUMN_SECOND_TIME] = at[BURGH_COLUMN_TIME];
        at[BURGH_COLUMN_TIME] = at[BURGH_COLUMN_DAY];
    }
    double number = 0;
    char digits[BURGH_NUMBER_SIZE];
    const char *time = time_cell(reading, digits);
    if (has(reading, BURGH_COLUMN_DAY_OF_YEAR) &&
        !(has(reading, BURGH_COLUMN_MONTH) && has(reading, BURGH_COLUMN_DAY))) {
        at[BURGH_COLUMN_DAY] = at[BURGH_COLUMN_DAY_OF_YEAR];
        at[BURGH_COLUMN_MONTH] = BURGH_NO_COLUMN;
    }
    if (!burgh_amount_is_plain(cell_of(reading, BURGH_COLUMN_DAY), &number) &&
        !has(reading, BURGH_COLUMN_MONTH)) {
        at[BURGH_COLUMN_DAY] = BURGH_NO_COLUMN;
    }
    if (is_date(time)) {
        at[BURGH_COLUMN_YEAR] = at[BURGH_COLUMN_MONTH] = at[BURGH_COLUMN_DAY] = BURGH_NO_COLUMN;
    } else if (is_dated_apart(reading)) {
        reading->is_typical_year = !has(reading, BURGH_COLUMN_YEAR);
    } else if (burgh_amount_is_plain(time, &number) && strspn(time, "0") < 4) {
        settle_plain_numbers(reading, number);
    }
    reading->day_column =
        day_column(reading, is_date(time) || reading->time_style == BURGH_TIME_SPREADSHEET);
    return burgh_wind_settle_day_numbers(reading, error);
}

static bool read_whole(const burgh_wind_reading *reading, burgh_wind_column meaning, int *whole) {
    double number = 0;
    const char *cell = cell_of(reading, meaning);
    if (meaning == BURGH_COLUMN_MONTH && (*whole = burgh_month_named(cell, strlen(cell))) > 0) {
        return true;
    }
    bool sound = burgh_amount_is_plain(cell, &number) && number >= 0 && number < 1e6 &&
                 number == floor(number);
    *whole = sound ? (int)number : 0;
    return sound;
}

static bool read_date_columns(const burgh_wind_reading *reading, burgh_stamp *stamp) {
    burgh_date date = {.year = BURGH_LEAP_YEAR};
    if ((has(reading, BURGH_COLUMN_YEAR) && !read_whole(reading, BURGH_COLUMN_YEAR, &date.year)) ||
        !read_whole(reading, BURGH_COLUMN_DAY, &date.day)) {
        return false;
    }
    if (has(reading, BURGH_COLUMN_MONTH)) {
        return read_whole(reading, BURGH_COLUMN_MONTH, &date.month) &&
               burgh_stamp_set_date(stamp, date);
    }
    if (date.day < 1 || date.day > 366 ||
        !burgh_stamp_set_date(stamp, (burgh_date){date.year, 1, 1})) {
        return false;
    }
    burgh_date new_year = burgh_stamp_date(stamp, BURGH_DATE_ORDER_YMD);
    date = burgh_date_from_days(burgh_date_days(new_year) + date.day - 1);
    return date.year == new_year.year && burgh_stamp_set_date(stamp, date);
}

/* With no date, hours and minutes may run on past a day. */
static bool read_clock_columns(const burgh_wind_reading *reading, burgh_stamp *stamp) {
    double hours = 0, seconds = 0;
    int minutes = 0;
    const char *hour = cell_of(reading, BURGH_COLUMN_HOUR);
    if (has(reading, BURGH_COLUMN_MINUTE) && !read_whole(reading, BURGH_COLUMN_MINUTE, &minutes)) {
        return false;
    }
    if (has(reading, BURGH_COLUMN_SECOND) &&
        !(burgh_amount_is_plain(cell_of(reading, BURGH_COLUMN_SECOND), &seconds) && seconds >= 0 &&
          seconds <= 60)) {
        return false;
    }
    if (has(reading, BURGH_COLUMN_HOUR) && !(burgh_amount_is_plain(hour, &hours) && hours >= 0 &&
                                             hours <= (stamp->orders != 0 ? 24 : 1e6))) {
        return burgh_stamp_parse(hour, stamp);
    }
    bool counts_back = reading->format->hours_are_ends && minutes > 0 && hours >= 1;
    stamp->seconds = (hours - counts_back) * 3600 + minutes * 60 + seconds;
    return stamp->orders == 0 || stamp->seconds <= BURGH_SECONDS_PER_DAY;
}

static bool read_plain_number(const burgh_wind_reading *reading, const char *time,
                              burgh_stamp *stamp) {
    double number = 0;
    if (!burgh_amount_is_plain(time, &number) || number < 0) {
        return false;
    }
    if (reading->time_style == BURGH_TIME_ELAPSED) {
        stamp->seconds = number;
        return number * (reading->time_scale > 0 ? reading->time_scale : 1) < MAX_ELAPSED;
    }
    if (reading->time_style == BURGH_TIME_SINCE_1970) {
        return burgh_stamp_set_moment(stamp, floor(number * reading->time_scale + 0.5));
    }
    /* A spreadsheet shows a day's fraction to about five places, which is good to a second. */
    double seconds = (number - SPREADSHEET_DAY_OF_1970) * BURGH_SECONDS_PER_DAY;
    bool sound = burgh_stamp_set_moment(stamp, floor(seconds / 10 + 0.5) * 10);
    stamp->has_clock = stamp->seconds != 0;
    return sound;
}

static bool read_half_day(const burgh_wind_reading *reading, burgh_stamp *stamp) {
    const double half = BURGH_SECONDS_PER_DAY / 2.0;
    burgh_words words = burgh_words_of(cell_of(reading, BURGH_COLUMN_HALF_DAY));
    bool is_afternoon = burgh_words_are(&words, "pm|p m|p");
    if (has(reading, BURGH_COLUMN_HALF_DAY) && stamp->seconds < half + 3600) {
        stamp->seconds = fmod(stamp->seconds, half) + (is_afternoon ? half : 0);
    }
    return !has(reading, BURGH_COLUMN_HALF_DAY) || is_afternoon ||
           burgh_words_are(&words, "am|a m|a");
}

static bool has_day_number(const burgh_wind_reading *reading, double *number) {
    return reading->day_unit != BURGH_TIME_UNIT_AUTOMATIC &&
           burgh_amount_is_plain(burgh_table_cell(&reading->row, reading->day_column), number);
}

static bool read_clock_apart(const burgh_wind_reading *reading, burgh_stamp *stamp) {
    double number = 0;
    bool is_read = has_day_number(reading, &number)
                       ? burgh_wind_read_day_number(reading, number, stamp)
                   : has(reading, BURGH_COLUMN_SECOND_TIME)
                       ? burgh_stamp_parse(cell_of(reading, BURGH_COLUMN_SECOND_TIME), stamp)
                       : read_clock_columns(reading, stamp);
    return is_read && read_half_day(reading, stamp);
}

static bool read_stamp(const burgh_wind_reading *reading, burgh_wind_row *row) {
    burgh_stamp *stamp = &row->stamp;
    char digits[BURGH_NUMBER_SIZE];
    const char *time = time_cell(reading, digits);
    double number = 0;
    bool is_written = has(reading, BURGH_COLUMN_TIME) &&
                      !(reading->day_column == reading->columns.at[BURGH_COLUMN_TIME] &&
                        has_day_number(reading, &number));
    if (reading->time_style != BURGH_TIME_WRITTEN) {
        if (!read_plain_number(reading, time, stamp)) {
            return false;
        }
    } else if ((is_dated_apart(reading) && !read_date_columns(reading, stamp)) ||
               (is_written && !burgh_stamp_parse(time, stamp))) {
        return false;
    }
    int day = 0;
    if (stamp->orders == 0 && read_whole(reading, BURGH_COLUMN_DAY, &day) && day <= INT16_MAX) {
        stamp->numbers[0] = (int16_t)day;
    }
    if (reading->time_style == BURGH_TIME_ELAPSED) {
        return true;
    }
    if (!stamp->has_clock) {
        return read_clock_apart(reading, stamp);
    }
    burgh_stamp apart = *stamp;
    apart.has_clock = false;
    if (stamp->seconds == 0 && stamp->orders != 0 && read_clock_apart(reading, &apart)) {
        row->clock_apart = (float)apart.seconds;
    }
    return read_half_day(reading, stamp);
}

burgh_status burgh_wind_read_time(const burgh_wind_reading *reading, burgh_wind_row *row,
                                  burgh_error *error) {
    row->clock_apart = NAN;
    if (read_stamp(reading, row) &&
        (reading->rows.count == 0 ||
         (row->stamp.orders == 0) == (reading->rows.items[0].stamp.orders == 0))) {
        return BURGH_OK;
    }
    burgh_error written = {""};
    for (burgh_wind_column meaning = BURGH_COLUMN_TIME; meaning <= BURGH_COLUMN_HALF_DAY;
         meaning++) {
        const char *cell = cell_of(reading, meaning);
        burgh_error_format(&written, "%s%s%.40s", written.message,
                           written.message[0] != '\0' && cell[0] != '\0' ? " " : "", cell);
    }
    return BURGH_FAIL(error, BURGH_ERROR_BAD_DATA,
                      "%s:%u: \"%s\" is not a real date and time in a spelling that can be read. "
                      "Write it as 2020-07-15 13:00, or set %s.time_column to another column.",
                      reading->name, reading->row.line, written.message, reading->key);
}
