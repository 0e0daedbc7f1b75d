/* A time of day that is a plain number beside a date: 0.25 may be 06:00, 00:15 or 00:25. */
#include "formats/weather/reading.h"

#include "base/error.h"
#include "formats/table/amount.h"
#include "formats/table/words.h"

#include <math.h>
#include <string.h>

/* What the numbers of the column show, taken together. */
typedef struct evidence {
    burgh_error example; /* The first with a fraction, or "". */
    uint32_t line;       /* Of the example. */
    double most;
    bool has_fraction_past_59; /* Such as 13.75 or 0.041667, which no clock shows. */
    bool has_odd_fraction;     /* Such as 13.30 or 13.15, which is no quarter of an hour. */
    bool has_other_spelling;   /* Such as 13.3 or 13,30. */
} evidence;

static void note_number(evidence *seen, const char *cell, double number, uint32_t line) {
    double hundredths = (number - floor(number)) * 100, rounded = floor(hundredths + 0.5);
    seen->most = fmax(seen->most, number);
    if (hundredths == 0) {
        return;
    }
    if (seen->line == 0) {
        burgh_error_format(&seen->example, "%.40s", cell);
        seen->line = line;
    }
    const char *point = strchr(cell, '.');
    seen->has_fraction_past_59 |= rounded > 59 || fabs(hundredths - rounded) > 1e-6;
    seen->has_odd_fraction |= fmod(rounded, 25) != 0;
    seen->has_other_spelling |= point == NULL || strlen(point) != 3;
}

/* The column of numbers does not count if the dates have times of their own. */
static bool has_own_clock(const burgh_wind_reading *reading, const burgh_table_row *row) {
    const char *date = burgh_table_cell(row, reading->columns.at[BURGH_COLUMN_TIME]);
    burgh_stamp stamp = {0};
    double number = 0;
    if (reading->day_column == reading->columns.at[BURGH_COLUMN_TIME]) {
        return false;
    }
    if (reading->time_style == BURGH_TIME_SPREADSHEET) {
        return burgh_amount_is_plain(date, &number) && number != floor(number);
    }
    return burgh_stamp_parse(date, &stamp) && stamp.seconds != 0;
}

/* Looks at the current row and all that follow. A faulty one is reported when it is read. */
static bool survey(const burgh_wind_reading *reading, evidence *seen) {
    burgh_table table = reading->table;
    burgh_table_row later;
    for (const burgh_table_row *row = &reading->row; row->count > 0; row = &later) {
        const char *cell = burgh_table_cell(row, reading->day_column);
        double number = 0;
        if (has_own_clock(reading, row)) {
            return false;
        }
        if (!burgh_table_row_is_total(row) && burgh_amount_is_plain(cell, &number)) {
            note_number(seen, cell, number, row->line);
        }
        if (burgh_table_next(&table, &later, NULL) != BURGH_OK) {
            break;
        }
    }
    return true;
}

/* AUTOMATIC if the numbers could be read in two ways. */
static burgh_time_unit unit_shown(const evidence *seen, bool is_named_hours) {
    bool looks_like_clock = !seen->has_fraction_past_59 && !seen->has_other_spelling;
    if (seen->most <= 1) {
        return is_named_hours || looks_like_clock ? BURGH_TIME_UNIT_AUTOMATIC
                                                  : BURGH_TIME_UNIT_DAYS;
    }
    if (seen->has_fraction_past_59) {
        return BURGH_TIME_UNIT_HOURS;
    }
    if (!seen->has_odd_fraction) {
        return is_named_hours || !looks_like_clock ? BURGH_TIME_UNIT_HOURS
                                                   : BURGH_TIME_UNIT_AUTOMATIC;
    }
    return looks_like_clock && !is_named_hours ? BURGH_TIME_UNIT_CLOCK : BURGH_TIME_UNIT_AUTOMATIC;
}

/* "Time (s)" names a unit, but "Time (h:min)" names a spelling. */
static burgh_time_unit unit_named(const char *name) {
    burgh_words words = burgh_words_of(name);
    bool hours = burgh_words_have(&words, "h|hh|hr|hrs|hour|hours|stunde");
    bool minutes = burgh_words_have(&words, "mm|min|mins|minute|minutes");
    if (hours) {
        return minutes ? BURGH_TIME_UNIT_CLOCK : BURGH_TIME_UNIT_HOURS;
    }
    return minutes                                          ? BURGH_TIME_UNIT_MINUTES
           : burgh_words_have(&words, "s|sec|secs|seconds") ? BURGH_TIME_UNIT_SECONDS
                                                            : BURGH_TIME_UNIT_AUTOMATIC;
}

burgh_status burgh_wind_settle_day_numbers(burgh_wind_reading *reading, burgh_error *error) {
    const char *name = burgh_table_cell(&reading->header, reading->day_column);
    evidence seen = {0};
    double first = 0;
    if (!burgh_amount_is_plain(burgh_table_cell(&reading->row, reading->day_column), &first) ||
        !survey(reading, &seen)) {
        return BURGH_OK;
    }
    burgh_time_unit named = unit_named(name);
    reading->clock_is_packed = seen.most > 24;
    if (reading->settings.time_unit != BURGH_TIME_UNIT_AUTOMATIC) {
        reading->day_unit = reading->settings.time_unit;
        return BURGH_OK;
    }
    if (named == BURGH_TIME_UNIT_SECONDS || named == BURGH_TIME_UNIT_MINUTES) {
        reading->day_unit = named;
        return BURGH_OK;
    }
    if (seen.line == 0) {
        /* Beside 2300, 10 is 00:10. Other whole numbers are read as they are written. */
        bool is_clock = seen.most >= 100 && seen.most <= 2400;
        reading->day_unit = is_clock ? BURGH_TIME_UNIT_CLOCK : BURGH_TIME_UNIT_AUTOMATIC;
        return BURGH_OK;
    }
    reading->day_unit =
        named == BURGH_TIME_UNIT_CLOCK ? named : unit_shown(&seen, named == BURGH_TIME_UNIT_HOURS);
    if (reading->day_unit == BURGH_TIME_UNIT_AUTOMATIC) {
        return BURGH_FAIL(error, BURGH_ERROR_BAD_DATA,
                          "%s:%u: the time %s in \"%.60s\" is ambiguous: it may be %shours with "
                          "decimals, or hours and minutes. Set %s.time_unit to %shours or clock.",
                          reading->name, seen.line, seen.example.message, name,
                          seen.most <= 1 ? "a fraction of a day, " : "", reading->key,
                          seen.most <= 1 ? "days, " : "");
    }
    if (reading->day_unit == BURGH_TIME_UNIT_DAYS) {
        burgh_input_warn(reading->log,
                         "%s: the times in \"%.60s\" are taken to be fractions of a day. If they "
                         "are hours, set %s.time_unit.",
                         reading->name, name, reading->key);
    }
    return BURGH_OK;
}

double burgh_time_unit_seconds(burgh_time_unit unit) {
    static const double seconds[] = {0, 1, 60, 3600, BURGH_SECONDS_PER_DAY, 0};
    return seconds[unit];
}

bool burgh_wind_read_day_number(const burgh_wind_reading *reading, double number,
                                burgh_stamp *stamp) {
    burgh_time_unit unit = reading->day_unit;
    if (unit == BURGH_TIME_UNIT_CLOCK) {
        /* 13.30 and 1330 are both half past one. */
        double exact = reading->clock_is_packed ? number : number * 100;
        double packed = floor(exact + 0.5);
        if (fmod(packed, 100) > 59 || fabs(exact - packed) > 1e-6) {
            return false;
        }
        stamp->seconds = floor(packed / 100) * 3600 + fmod(packed, 100) * 60;
    } else {
        /* Few places are shown: 0.04167 of a day is an hour, and 0.3333 of an hour 20 minutes. */
        double step = unit == BURGH_TIME_UNIT_DAYS ? 10 : unit == BURGH_TIME_UNIT_HOURS ? 1 : 0;
        double seconds = number * burgh_time_unit_seconds(unit);
        stamp->seconds = step > 0 ? floor(seconds / step + 0.5) * step : seconds;
    }
    stamp->has_clock = true;
    return number >= 0 && stamp->seconds <= BURGH_SECONDS_PER_DAY;
}
