/* Putting the rows of a wind file on one clock and in order, and finding where a run starts. */
#include "formats/weather/reading.h"

#include "base/bits.h"
#include "base/error.h"

#include <assert.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#define COMMON_YEAR 2001

/* ---- One clock ---- */

/* Exports of a spreadsheet give every date as its midnight, with the time of day beside it. */
static void join_clocks(burgh_wind_reading *reading) {
    burgh_wind_row *rows = reading->rows.items;
    for (uint32_t index = 0; index < reading->rows.count; index++) {
        if (isnan(rows[index].clock_apart)) {
            return;
        }
    }
    for (uint32_t index = 0; index < reading->rows.count; index++) {
        rows[index].stamp.seconds = rows[index].clock_apart;
    }
}

static double moment_in(int year, const burgh_stamp *stamp, burgh_date_order order) {
    burgh_date date = burgh_stamp_date(stamp, order);
    date.year = year;
    return burgh_date_days(date) * BURGH_SECONDS_PER_DAY + stamp->seconds;
}

/* A typical year takes each month from another year: the year jumps while the days run on. */
static int typical_year(burgh_wind_reading *reading) {
    burgh_date_order order = reading->date_order;
    bool has_leap_day = false;
    for (uint32_t index = 0; index < reading->rows.count; index++) {
        const burgh_stamp *stamp = &reading->rows.items[index].stamp;
        const burgh_stamp *before = &reading->rows.items[index - (index > 0)].stamp;
        burgh_date date = burgh_stamp_date(stamp, order);
        has_leap_day |= date.month == 2 && date.day == 29 && (stamp->seconds > 0);
        if (date.year != burgh_stamp_date(before, order).year) {
            double step =
                moment_in(COMMON_YEAR, stamp, order) - moment_in(COMMON_YEAR, before, order);
            reading->is_typical_year |= step > 0 && step <= BURGH_SECONDS_PER_DAY;
        }
    }
    return has_leap_day ? BURGH_LEAP_YEAR : COMMON_YEAR;
}

static void place_dated_rows(burgh_wind_reading *reading) {
    int year = typical_year(reading);
    burgh_stamp first = reading->rows.items[0].stamp;
    for (uint32_t index = 0; index < reading->rows.count; index++) {
        burgh_stamp *stamp = &reading->rows.items[index].stamp;
        stamp->seconds = reading->is_typical_year ? moment_in(year, stamp, reading->date_order)
                                                  : burgh_stamp_moment(stamp, reading->date_order);
        stamp->seconds -= stamp->has_zone && first.has_zone ? (stamp->zone - first.zone) * 60 : 0;
    }
}

static void guess_time_scale(burgh_wind_reading *reading) {
    const burgh_wind_row *rows = reading->rows.items;
    double step = fabs(rows[reading->rows.count > 1].stamp.seconds - rows[0].stamp.seconds);
    reading->time_scale = step >= 300 ? 1 : step >= 10 ? 60 : BURGH_SECONDS_PER_HOUR;
    burgh_input_warn(reading->log,
                     "%s: the times are plain numbers, and are taken to be %s. If they are not, "
                     "set %s.time_unit.",
                     reading->name,
                     step >= 300  ? "seconds"
                     : step >= 10 ? "minutes"
                                  : "hours",
                     reading->key);
}

/* A clock with no date has passed midnight if it falls back by half a day or more, or if a count
 * of days beside it goes up. Time that runs on past a day needs neither. */
static void place_undated_rows(burgh_wind_reading *reading) {
    if (reading->time_style == BURGH_TIME_ELAPSED && reading->time_scale == 0) {
        guess_time_scale(reading);
    }
    double scale = reading->time_style == BURGH_TIME_ELAPSED ? reading->time_scale : 1;
    double midnight = 0, before = 0;
    for (uint32_t index = 0; index < reading->rows.count; index++) {
        burgh_stamp *stamp = &reading->rows.items[index].stamp;
        double seconds = stamp->seconds * scale;
        int days =
            index > 0 ? stamp->numbers[0] - reading->rows.items[index - 1].stamp.numbers[0] : 0;
        if (before <= BURGH_SECONDS_PER_DAY && seconds < BURGH_SECONDS_PER_DAY) {
            midnight += days > 0 ? days * BURGH_SECONDS_PER_DAY
                        : before - seconds >= BURGH_SECONDS_PER_DAY / 2 ? BURGH_SECONDS_PER_DAY
                                                                        : 0;
        }
        stamp->seconds = midnight + seconds;
        before = seconds;
    }
}

/* ---- Order ---- */

static int compare_rows(const void *left_row, const void *right_row, void *context) {
    (void)context;
    const burgh_wind_row *left = left_row, *right = right_row;
    if (left->stamp.seconds != right->stamp.seconds) {
        return left->stamp.seconds < right->stamp.seconds ? -1 : 1;
    }
    return BURGH_COMPARE(left->line, right->line);
}

/* A few rows share a time when clocks go back. */
static burgh_status check_shared_times(const burgh_wind_reading *reading, burgh_error *error) {
    const burgh_wind_row *example = NULL;
    uint32_t count = 0;
    for (uint32_t index = 1; index < reading->rows.count; index++) {
        const burgh_wind_row *row = &reading->rows.items[index], *before = row - 1;
        if (row->stamp.seconds == before->stamp.seconds && !isnan(row->speed + before->speed) &&
            (row->speed != before->speed || row->from != before->from)) {
            example = count++ == 0 ? row : example;
        }
    }
    if (example == NULL || reading->format->repeats_times) {
        return BURGH_OK;
    }
    if (count >= 2 && count >= reading->rows.count / 4) {
        return BURGH_FAIL(error, BURGH_ERROR_BAD_DATA,
                          "%s:%u: this row has the time of line %u but other values, and %u rows "
                          "are like that. Pick one place and one height with %s.rows, or set "
                          "%s.time_column to a column that has the time of day.",
                          reading->name, example->line, example[-1].line, count, reading->key,
                          reading->key);
    }
    burgh_input_warn(
        reading->log,
        "%s:%u: this row has the time of line %u but other values (%u in all). Both count.",
        reading->name, example->line, example[-1].line, count);
    return BURGH_OK;
}

/* ---- The record ---- */

static void word_time(const burgh_wind_file *file, double seconds, char text[32]) {
    uint32_t day = (uint32_t)(seconds / BURGH_SECONDS_PER_DAY);
    day = day < file->summary.days ? day : file->summary.days - 1;
    unsigned minutes = (unsigned)((seconds - day * BURGH_SECONDS_PER_DAY) / 60);
    burgh_wind_file_date(file, day, text);
    snprintf(text + strlen(text), 32 - strlen(text), " %02u:%02u", minutes / 60, minutes % 60);
}

static burgh_status find_start(const burgh_wind_reading *reading, burgh_wind_file *file,
                               burgh_error *error) {
    const char *start = reading->settings.start;
    bool is_date = false;
    file->start_day = start[0] != '\0' ? burgh_wind_file_find_day(file, start, &is_date) : -1;
    if (start[0] == '\0' || file->start_day >= 0) {
        return BURGH_OK;
    }
    char date[32];
    burgh_wind_file_date(file, 0, date);
    return BURGH_FAIL(error, BURGH_ERROR_INVALID_ARGUMENT,
                      "%s: wind.start is \"%s\", which is %s the record, from %s to %s. Choose a "
                      "day in it, written as \"%s\".",
                      reading->name, start, is_date ? "outside" : "not written as a day of",
                      file->summary.first, file->summary.last, date);
}

/* The hours to add to the times. Those that count from 1970 are in UTC whatever zone the titles
 * name, and are moved to that zone. */
static double settle_shift(burgh_wind_reading *reading, const burgh_stamp *first,
                           burgh_wind_file *file) {
    bool is_counted = reading->time_style == BURGH_TIME_SINCE_1970;
    double stated = reading->station.zone;
    double zone = first->has_zone ? first->zone / 60.0 : is_counted ? 0 : stated;
    /* The titles of a typical year give its local time, even where that is UTC. */
    reading->is_in_utc =
        file->has_dates && zone == 0 && reading->format->title_cells[BURGH_COLUMN_ZONE] == 0;
    double shift = reading->settings.time_shift;
    if (shift == 0 && reading->is_in_utc) {
        shift = is_counted && fabs(stated) > 0 ? stated : reading->settings.utc_shift;
    }
    file->is_in_utc = reading->is_in_utc;
    file->station = reading->station;
    file->station.zone = zone + shift;
    return shift;
}

burgh_status burgh_wind_make_timeline(burgh_wind_reading *reading, burgh_wind_file *file,
                                      burgh_error *error) {
    burgh_wind_row *rows = reading->rows.items;
    uint32_t count = reading->rows.count;
    assert(count > 0);
    file->has_dates = rows[0].stamp.orders != 0;
    if (file->has_dates) {
        join_clocks(reading);
        for (uint32_t index = 0; index < count; index++) {
            file->counts_to_24 |= rows[index].stamp.seconds == BURGH_SECONDS_PER_DAY;
        }
        BURGH_TRY(burgh_wind_settle_date_order(reading, error));
        place_dated_rows(reading);
    } else {
        place_undated_rows(reading);
    }
    file->is_typical_year = reading->is_typical_year;
    file->summary.time_shift = settle_shift(reading, &rows[0].stamp, file);
    burgh_sort(rows, count, sizeof *rows, compare_rows, NULL);
    BURGH_TRY(reading->series == NULL ? burgh_wind_settle_directions(reading, error) : BURGH_OK);
    BURGH_TRY(check_shared_times(reading, error));
    double shift = file->summary.time_shift * BURGH_SECONDS_PER_HOUR;
    if (rows[count - 1].stamp.seconds - rows[0].stamp.seconds > 200 * 366 * BURGH_SECONDS_PER_DAY ||
        rows[0].stamp.seconds > 9000 * 366 * BURGH_SECONDS_PER_DAY) {
        return BURGH_FAIL(error, BURGH_ERROR_LIMIT,
                          "%s:%u: this time is over 200 years after that of line %u. Correct one.",
                          reading->name, rows[count - 1].line, rows[0].line);
    }
    file->first_day = (int32_t)floor((rows[0].stamp.seconds + shift) / BURGH_SECONDS_PER_DAY);
    for (uint32_t index = 0; index < count; index++) {
        file->samples[index] = (burgh_wind_sample){rows[index].stamp.seconds + shift -
                                                       file->first_day * BURGH_SECONDS_PER_DAY,
                                                   rows[index].speed, rows[index].from};
        assert(index == 0 || file->samples[index].seconds >= file->samples[index - 1].seconds);
    }
    double last = file->samples[count - 1].seconds;
    file->summary.records = count;
    /* A series' row at midnight begins a day, unless it is written as 24:00. */
    bool begins_day = reading->series != NULL && !file->counts_to_24;
    file->summary.days = last > 0 && !begins_day ? (uint32_t)ceil(last / BURGH_SECONDS_PER_DAY)
                                                 : (uint32_t)(last / BURGH_SECONDS_PER_DAY) + 1;
    word_time(file, file->samples[0].seconds, file->summary.first);
    word_time(file, last, file->summary.last);
    return find_start(reading, file, error);
}
