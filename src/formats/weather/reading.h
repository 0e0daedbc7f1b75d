/* A wind file while it is read, and the steps that it goes through. */
#ifndef BURGH_FORMATS_WEATHER_READING_H
#define BURGH_FORMATS_WEATHER_READING_H

#include "base/array.h"
#include "formats/table/picker.h"
#include "formats/weather/providers.h"
#include "formats/weather/wind_file.h"

#define BURGH_WIND_MAX_ROWS 4000000

#define BURGH_WIND_SEPARATORS "\0,;\t |" /* In the order of burgh_separator. */
#define BURGH_WIND_MAX_CLOUD_LAYERS 12

/* A row's conditions, by their meanings: as written at first, and then in SI units. NaN if missing.
 */
enum {
    BURGH_FIRST_CONDITION = BURGH_COLUMN_MAST,
    BURGH_CONDITION_COUNT = BURGH_COLUMN_COUNT - BURGH_FIRST_CONDITION
};
typedef struct burgh_conditions {
    float values[BURGH_CONDITION_COUNT];
} burgh_conditions;
#define BURGH_CONDITION(conditions, meaning) ((conditions)->values[(meaning)-BURGH_FIRST_CONDITION])

typedef enum burgh_time_style {
    BURGH_TIME_WRITTEN, /* A date, a time of day or both, in one column or several. */
    BURGH_TIME_SINCE_1970,
    BURGH_TIME_SPREADSHEET,
    BURGH_TIME_ELAPSED
} burgh_time_style;

typedef struct burgh_wind_row {
    burgh_stamp stamp;
    float speed; /* m/s, or NaN. */
    float from;  /* Degrees, or NaN. */
    uint32_t line;
    uint32_t place;   /* Among the rows as they were read, and so among the conditions. */
    bool is_variable; /* It has a speed, but the direction wanders. */
    /* Seconds, if the date's cell says midnight and other cells give a time of day. Else NaN. */
    float clock_apart;
} burgh_wind_row;

typedef struct burgh_wind_reading {
    const char *name;
    const char *key; /* Under which a scenario has the settings, for messages. */
    /* NULL for weather. Or else its name, and each row's `speed` is its value. */
    const char *series;
    const burgh_log *log;
    burgh_wind_file_def settings;
    const char *text;
    burgh_table table;
    burgh_table_row header, row;
    const burgh_wind_format *format;
    burgh_columns columns;
    burgh_row_picker picker;
    bool has_names; /* False if the header is a title, or the first row of data. */
    const char *no_names[BURGH_TABLE_MAX_COLUMNS];
    uint32_t unpicked;
    burgh_station station;

    int cloud_layers[BURGH_WIND_MAX_CLOUD_LAYERS];
    uint32_t cloud_layer_count;
    burgh_temperature_unit temperature_unit;
    burgh_cloud_unit cloud_unit;
    bool temperature_is_guessed, cloud_is_guessed;
    double radiation_scale;
    double mixing_scale; /* Metres for each unit of the mixing height, or 0 if none is named. */
    uint32_t known[BURGH_CONDITION_COUNT]; /* The rows that have each. */

    burgh_speed_unit unit;
    const char *unit_origin; /* How the unit is known, or NULL if it is assumed. */
    double direction_scale;  /* Degrees for each unit of the direction. */
    bool direction_is_towards;
    bool direction_counts_points; /* A number would count points of the compass. */
    bool saw_decimal_comma;

    burgh_time_style time_style;
    double time_scale; /* Seconds for each unit of a plain number, or 0 if that is not known. */
    int day_column;    /* Holds the time of day apart from the date, or is BURGH_NO_COLUMN. */
    burgh_time_unit day_unit;    /* Of plain numbers there. AUTOMATIC to read them as written. */
    bool clock_is_packed;        /* They are such as 1330, and not 13.30. */
    burgh_date_order date_order; /* AUTOMATIC if the spelling leaves no choice. */
    bool is_typical_year;
    bool is_in_utc; /* As written. */

    BURGH_ARRAY(burgh_wind_row) rows;
    BURGH_ARRAY(burgh_conditions) conditions; /* Empty if the file has none. */
} burgh_wind_reading;

/* The current row's cell for a meaning, or "". */
static inline const char *burgh_wind_cell(const burgh_wind_reading *reading, int meaning) {
    return burgh_table_cell(&reading->row, reading->columns.at[meaning]);
}

/* format.c: finds the header, the format and the columns. */
burgh_status burgh_wind_open(burgh_wind_reading *reading, burgh_error *error);

/* format.c: matches the setting `rows` to the columns. */
burgh_status burgh_wind_make_picker(burgh_wind_reading *reading, burgh_error *error);

/* rows.c: reads all the rows. */
burgh_status burgh_wind_read_rows(burgh_wind_reading *reading, burgh_error *error);

/* series.c: as burgh_wind_open and burgh_wind_read_values, for a series of concentrations. */
burgh_status burgh_series_open(burgh_wind_reading *reading, burgh_error *error);
burgh_status burgh_series_read_value(burgh_wind_reading *reading, burgh_wind_row *row,
                                     burgh_error *error);

/* format.c: takes note of a row of units under the header. */
void burgh_wind_note_units(burgh_wind_reading *reading);

/* format.c: settles the units, once the first row of data is reached. */
burgh_status burgh_wind_settle_units(burgh_wind_reading *reading, burgh_error *error);

/* station.c: the station's place, zone and mast, from the titles and the first row of data. */
void burgh_wind_find_station(burgh_wind_reading *reading);

/* conditions.c: finds their columns, of those that are left, and takes note of units in a row. */
void burgh_conditions_find(burgh_wind_reading *reading);
void burgh_conditions_note_units(burgh_wind_reading *reading, const burgh_table_row *row);

/* conditions.c: adds those of the current row. False without memory. */
bool burgh_conditions_read(burgh_wind_reading *reading);

/* conditions.c: puts them in SI units and in the order of the rows. False without memory. */
bool burgh_conditions_settle(burgh_wind_reading *reading, burgh_wind_file *file);

/* values.c: whether a cell is a mark for a missing value, other than a run of nines. */
bool burgh_wind_is_marked_missing(burgh_wind_reading *reading, const char *cell);

/* values.c: whether the current row's cell of that meaning is a quality code that rejects. */
bool burgh_wind_is_rejected(burgh_wind_reading *reading, burgh_wind_column meaning);

/* choices.c: lists what was chosen, for people. */
void burgh_wind_list_choices(const burgh_wind_reading *reading, burgh_wind_file *file);

/* values.c: reads the wind of the current row. */
burgh_status burgh_wind_read_values(burgh_wind_reading *reading, burgh_wind_row *row,
                                    burgh_error *error);

/* values.c: fails for a cell of the current row. */
burgh_status burgh_wind_refuse(const burgh_wind_reading *reading, const char *what,
                               const char *cell, const char *fault, burgh_error *error);

/* directions.c: settles them from all the rows, in order, and looks for signs of a fault. */
burgh_status burgh_wind_settle_directions(burgh_wind_reading *reading, burgh_error *error);

/* times.c: whether the current row has a time, rather than being a note or a total. */
bool burgh_wind_row_has_time(const burgh_wind_reading *reading);

/* times.c: gives the time to the columns whose cells are times, where no name did. */
void burgh_wind_find_times(burgh_wind_reading *reading);

/* times.c: settles how times are written, from the first row of data. */
burgh_status burgh_wind_settle_time_style(burgh_wind_reading *reading, burgh_error *error);

/* times.c: reads the time of the current row. */
burgh_status burgh_wind_read_time(const burgh_wind_reading *reading, burgh_wind_row *row,
                                  burgh_error *error);

/* day_numbers.c: settles what the numbers in `day_column` are, and reads one. */
burgh_status burgh_wind_settle_day_numbers(burgh_wind_reading *reading, burgh_error *error);
bool burgh_wind_read_day_number(const burgh_wind_reading *reading, double number,
                                burgh_stamp *stamp);

/* day_numbers.c: 0 for AUTOMATIC and CLOCK. */
double burgh_time_unit_seconds(burgh_time_unit unit);

/* date_order.c: settles the order of day and month, once all the rows are read. */
burgh_status burgh_wind_settle_date_order(burgh_wind_reading *reading, burgh_error *error);

/* timeline.c: puts the rows on one clock and in order, and finds the start. */
burgh_status burgh_wind_make_timeline(burgh_wind_reading *reading, burgh_wind_file *file,
                                      burgh_error *error);

#endif
