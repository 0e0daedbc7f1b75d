/* What the reader of a weather file chose, as lines for people. */
#include "formats/weather/reading.h"

#include "base/error.h"
#include "base/text.h"
#include "formats/file/number.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static void add_choice(burgh_wind_file_info *summary, const char *topic, const char *choice) {
    size_t used = strlen(summary->choices);
    burgh_error line;
    burgh_error_format(&line, "%s: %s\n", topic, choice);
    burgh_text_copy(summary->choices + used, sizeof summary->choices - used, line.message);
}

static void add_columns(const burgh_wind_reading *reading, const char *topic,
                        burgh_wind_column first, burgh_wind_column last,
                        burgh_wind_file_info *summary) {
    burgh_error list = {""};
    for (burgh_wind_column meaning = first; meaning <= last; meaning++) {
        char name[48];
        burgh_text_copy(name, sizeof name, burgh_columns_name(&reading->columns, meaning));
        if (reading->columns.at[meaning] != BURGH_NO_COLUMN) {
            burgh_error_format(&list, reading->has_names ? "%s%s%d \"%s\"" : "%s%s%d%.0s",
                               list.message, list.message[0] != '\0' ? ", " : "column ",
                               reading->columns.at[meaning] + 1, name);
        }
    }
    if (list.message[0] != '\0') {
        add_choice(summary, topic, list.message);
    }
}

static void add_clock(const burgh_wind_reading *reading, burgh_wind_file *file) {
    char hours[BURGH_NUMBER_SIZE], text[160];
    double shift = file->summary.time_shift;
    burgh_number_format_digits(hours, shift, 4);
    if (reading->is_in_utc && reading->settings.time_shift == 0) {
        snprintf(text, sizeof text,
                 "UTC, moved by %s%s hours to the town's own (see wind.time_shift)",
                 shift > 0 ? "+" : "", hours);
        add_choice(&file->summary, "clock",
                   shift != 0 ? text : "UTC, taken as the town's own (see wind.time_shift)");
    }
    if (file->start_day < 0 && burgh_wind_file_first_whole_day(file, 0) > 0) {
        burgh_wind_file_date(file, 1, text);
        add_choice(&file->summary, "first whole day", text);
    }
}

static void add_condition(const burgh_wind_reading *reading, const char *topic,
                          burgh_wind_column meaning, const char *unit, bool is_guessed,
                          burgh_wind_file_info *summary) {
    uint32_t known = reading->known[meaning - BURGH_FIRST_CONDITION];
    int column = reading->columns.at[meaning];
    if (column == BURGH_NO_COLUMN) {
        return;
    }
    burgh_error text;
    burgh_error_format(&text, "column %d, %s%s", column + 1, unit, is_guessed ? ", assumed" : "");
    if (known < reading->rows.count) {
        burgh_error_format(&text, "%s, missing in %u rows", text.message,
                           reading->rows.count - known);
    }
    add_choice(summary, topic, text.message);
}

static void add_conditions(const burgh_wind_reading *reading, burgh_wind_file_info *summary) {
    static const char *const degrees[] = {"", "K", "°C", "°F"};
    static const char *const covers[] = {"", "a fraction", "oktas", "tenths", "percent"};
    add_condition(reading, "temperature", BURGH_COLUMN_TEMPERATURE,
                  degrees[reading->temperature_unit], reading->temperature_is_guessed, summary);
    add_condition(reading, "cloud", BURGH_COLUMN_CLOUD, covers[reading->cloud_unit],
                  reading->cloud_is_guessed, summary);
    add_condition(reading, "radiation", BURGH_COLUMN_RADIATION,
                  reading->radiation_scale != 1 ? "converted to W/m²" : "W/m²", false, summary);
    add_columns(reading,
                reading->settings.derive_stability ? "boundary layer, passed over"
                                                   : "boundary layer",
                BURGH_COLUMN_FRICTION_VELOCITY, BURGH_COLUMN_MECHANICAL_HEIGHT, summary);
}

static void add_leftovers(const burgh_wind_reading *reading, burgh_wind_file_info *summary) {
    char text[160];
    if (summary->variable > 0) {
        snprintf(text, sizeof text, "%u rows, which keep their speed and the last direction",
                 summary->variable);
        add_choice(summary, "variable wind", text);
    }
    if (reading->picker.count > 0) {
        snprintf(text, sizeof text, "%u picked, and %u left out", reading->rows.count,
                 reading->unpicked);
        add_choice(summary, "rows", text);
    }
    if (burgh_columns_passed_over(&reading->columns, &reading->picker, text, sizeof text) > 0) {
        add_choice(summary, "passed over", text);
    }
}

static void add_time_choices(const burgh_wind_reading *reading, burgh_wind_file *file) {
    burgh_wind_file_info *summary = &file->summary;
    static const char *const orders[] = {"", "year, month, day", "day, month, year",
                                         "month, day, year"};
    add_columns(reading, "time", BURGH_COLUMN_TIME, BURGH_COLUMN_HALF_DAY, summary);
    add_clock(reading, file);
    if (reading->date_order != BURGH_DATE_ORDER_AUTOMATIC) {
        add_choice(summary, "date order", orders[reading->date_order]);
    }
    if (reading->is_typical_year) {
        add_choice(summary, "years", "ignored, since this is a typical year");
    }
    double scale = reading->time_scale;
    if (reading->time_style == BURGH_TIME_ELAPSED) {
        add_choice(summary, "time unit",
                   scale == 1      ? "seconds"
                   : scale == 60   ? "minutes"
                   : scale == 3600 ? "hours"
                                   : "days");
    } else if (reading->time_style != BURGH_TIME_WRITTEN) {
        add_choice(summary, "time unit",
                   scale > 1   ? "a spreadsheet's days"
                   : scale < 1 ? "milliseconds since 1970"
                               : "seconds since 1970");
    }
    static const char *const day_units[] = {
        "", "seconds", "minutes", "hours", "fractions of a day", "hours and minutes"};
    if (reading->day_unit != BURGH_TIME_UNIT_AUTOMATIC) {
        add_choice(summary, "time of day", day_units[reading->day_unit]);
    }
}

void burgh_wind_list_choices(const burgh_wind_reading *reading, burgh_wind_file *file) {
    burgh_wind_file_info *summary = &file->summary;
    static const char *const separators[] = {"comma", "semicolon", "tab", "space", "bar"};
    static const char *const units[] = {"", "m/s", "km/h", "knots", "mph", "0.1 m/s"};
    static const char *const marks = &BURGH_WIND_SEPARATORS[1];
    char text[96];
    burgh_text_copy(summary->format, sizeof summary->format, reading->format->name);
    if (reading->has_names) {
        snprintf(text, sizeof text, "line %u", reading->header.line);
        add_choice(summary, "header", text);
    }
    add_choice(summary, "separator", separators[strchr(marks, reading->table.separator) - marks]);
    add_choice(summary, "decimal mark",
               reading->saw_decimal_comma || reading->settings.decimal == BURGH_DECIMAL_COMMA
                   ? "comma"
                   : "point");
    add_time_choices(reading, file);
    add_columns(reading, "speed", BURGH_COLUMN_SPEED, BURGH_COLUMN_SPEED, summary);
    add_columns(reading, reading->direction_is_towards ? "direction, blowing towards" : "direction",
                BURGH_COLUMN_DIRECTION, BURGH_COLUMN_DIRECTION, summary);
    add_columns(reading, "u and v", BURGH_COLUMN_U, BURGH_COLUMN_V, summary);
    add_columns(reading, "speed and direction", BURGH_COLUMN_PACKED, BURGH_COLUMN_PACKED, summary);
    snprintf(text, sizeof text, "%s, %s", units[reading->unit],
             reading->unit_origin != NULL ? reading->unit_origin : "assumed");
    add_choice(summary, "unit", text);
    char height[BURGH_NUMBER_SIZE];
    snprintf(text, sizeof text, "%s m%s", burgh_number_format_digits(height, summary->height, 3),
             isnan(reading->station.mast) ? ", by wind.height" : "");
    add_choice(summary, "height", text);
    add_conditions(reading, summary);
    add_leftovers(reading, summary);
}
