/* What each provider of weather files does in its own way. */
#ifndef BURGH_FORMATS_WEATHER_PROVIDERS_H
#define BURGH_FORMATS_WEATHER_PROVIDERS_H

#include "formats/weather/columns.h"

/* A row of the table of formats. A file is of the first whose signs it all has. */
typedef struct burgh_wind_format {
    const char *name;

    /* The signs. */
    const char *has_columns[2]; /* Each is a list, such as "yy|yyyy". */
    const char *has_text;       /* In the header or above it. */
    bool (*has_data)(const burgh_table_row *header, const burgh_table_row *first);
    /* With no names for its columns: how to know the last title, or else the first row of data. */
    bool (*is_own_line)(const burgh_table_row *row);
    const char *first_title, *last_title; /* How they start, to tell a file that is cut off. */
    bool has_packed_wind;                 /* Its unit is then past any setting. */

    /* Where things are. Cells count from 1. */
    uint8_t cells[BURGH_COLUMN_COUNT];
    uint8_t title_cells[BURGH_COLUMN_COUNT]; /* On the first line. */
    const char *names[BURGH_COLUMN_COUNT];   /* Too short or odd to be known in any table. */
    const char *cloud_layers;                /* Columns of which the most covered counts. */

    /* Units, where the file names none. */
    burgh_speed_unit unit;
    burgh_temperature_unit temperature_unit;
    burgh_cloud_unit cloud_unit;
    bool has_tenths_of_degrees; /* Of temperature. */
    bool has_directions_in_tens;
    double radiation_scale; /* W/m² for each unit, if that is not 1. */

    /* Marks. */
    const char *rejected_flags;   /* Each letter is a quality code. */
    const char *summary_reports;  /* Types of row that sum up a day or a month. */
    bool marks_suspects;          /* With an "s" after the number. They are used. */
    bool zero_is_variable;        /* North is 360. */
    bool light_blank_is_variable; /* It has no other way to write a METAR's VRB. */

    /* Time. */
    bool is_in_utc;
    bool repeats_times;        /* It holds several reports of one time. */
    bool rows_end_hours;       /* A row describes the hour before its time. */
    bool radiation_ends_hours; /* Only its radiation does. */
    bool hours_are_ends;       /* Minute 30 of hour 1 is 00:30. */
    bool title_has_last_day;   /* In its last cell. */
    bool has_many_tables;      /* One for each step of time. */
} burgh_wind_format;

/* Whether its first line says where the station is. */
static inline bool burgh_wind_has_titles(const burgh_wind_format *format) {
    return format->title_cells[BURGH_COLUMN_LATITUDE] != 0;
}

/* The last has no signs. */
extern const burgh_wind_format burgh_wind_formats[];
extern const size_t burgh_wind_format_count;

/* The first column with one of a list of names, in any spelling, or BURGH_NO_COLUMN. */
int burgh_wind_listed_column(const burgh_table_row *header, const char *names);

#endif
