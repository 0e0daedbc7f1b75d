/* A record of the weather, or a series of concentrations, once it has been read. */
#ifndef BURGH_FORMATS_WEATHER_WIND_FILE_H
#define BURGH_FORMATS_WEATHER_WIND_FILE_H

#include "formats/file/input.h"
#include "formats/weather/stamp.h"

#include <burgh/field.h>

#define BURGH_WIND_MAX_BYTES (256 * BURGH_MEGABYTE)

/* Each is NaN unless the file says. */
typedef struct burgh_station {
    double latitude, longitude;
    double zone; /* Hours by which the times are ahead of UTC. */
    double mast; /* Metres. */
} burgh_station;

struct burgh_wind_file {
    burgh_wind_file_info summary;
    burgh_wind_sample *samples;          /* One for each record, in the order of time. */
    struct burgh_conditions *conditions; /* One for each sample, or NULL. */
    bool *is_variable;                   /* One for each sample. */
    const struct burgh_wind_format *format;
    bool is_in_utc;        /* As it was written. */
    bool counts_to_24;     /* It writes midnight as 24:00. */
    burgh_station station; /* Its zone is that of the samples, after any shift. */
    int32_t first_day;     /* From 1970. */
    int32_t start_day;     /* From the first day, or -1 if no start was asked for. */
    bool has_dates, is_typical_year;
};

/* burgh_wind_file_read for bytes in memory. */
burgh_status burgh_wind_file_parse(const char *name, const void *bytes, size_t size,
                                   const burgh_wind_file_def *settings, const burgh_log *log,
                                   burgh_wind_file **file, burgh_error *error);

/* The same for a table of concentrations in time, such as a background. Its samples' `speed` is in
 * µg/m³. `series` is the name that its column is likely to have. */
burgh_status burgh_series_parse(const char *name, const void *bytes, size_t size,
                                const char *series, const burgh_wind_file_def *settings,
                                const burgh_log *log, burgh_wind_file **file, burgh_error *error);

/* Writes the mean of each hour of the series' days, or NaN, and returns how many are NaN. */
uint32_t burgh_series_hours(const burgh_wind_file *file, float *hours);

/* The settings that a series takes, in a burgh_wind_file_def. */
const burgh_layout *burgh_series_def_layout(void);

/* Writes the record's date, place and time zone, as far as it has them. */
void burgh_wind_file_place(const burgh_wind_file *file, burgh_weather_settings *settings);

/* The hours by which standard time at a place is likely to be ahead of UTC. */
double burgh_time_zone_at(burgh_geographic place);

/* The seconds from one row to the next, on average. 0 with one row. */
double burgh_wind_file_step(const burgh_wind_file *file);

/* The fields, under the names that a scenario uses, and the defaults. */
const burgh_layout *burgh_wind_file_def_layout(void);

/* The day from 0 on which a run starts by default, at that time of day in seconds: the first,
 * unless the record starts too late on it. */
uint32_t burgh_wind_file_first_whole_day(const burgh_wind_file *file, double start);

/* The day from 0 that a `start` setting names, or -1. `is_date` says if it was a date at all. */
int32_t burgh_wind_file_find_day(const burgh_wind_file *file, const char *start, bool *is_date);

/* The day from 0 with a date in days from 1970, or else with its day and month, or -1. */
int32_t burgh_wind_file_same_day(const burgh_wind_file *file, int32_t date);

/* Writes the date of a day, counted from 0, in a form that the `start` setting takes. */
void burgh_wind_file_date(const burgh_wind_file *file, uint32_t day, char date[32]);

#endif
