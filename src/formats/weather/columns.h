/* Which columns of a table hold the time and the wind, and in what units. */
#ifndef BURGH_FORMATS_WEATHER_COLUMNS_H
#define BURGH_FORMATS_WEATHER_COLUMNS_H

#include "formats/table/table.h"

#define BURGH_STANDARD_MAST 10.0 /* Metres. */

/* A unit that is named, but that is not read, such as the Beaufort scale. */
#define BURGH_SPEED_UNIT_OTHER ((burgh_speed_unit)(BURGH_SPEED_UNIT_DECIMETRES_PER_SECOND + 1))

typedef enum burgh_wind_column {
    BURGH_COLUMN_SPEED,
    BURGH_COLUMN_DIRECTION,
    BURGH_COLUMN_U,
    BURGH_COLUMN_V,
    BURGH_COLUMN_PACKED, /* NOAA's WND. */
    BURGH_COLUMN_TIME,
    BURGH_COLUMN_SECOND_TIME, /* Where the date and the time of day are apart. */
    BURGH_COLUMN_YEAR,
    BURGH_COLUMN_MONTH,
    BURGH_COLUMN_DAY,
    BURGH_COLUMN_HOUR,
    BURGH_COLUMN_MINUTE,
    BURGH_COLUMN_SECOND,
    BURGH_COLUMN_HALF_DAY, /* AM or PM. */
    BURGH_COLUMN_DAY_OF_YEAR,
    BURGH_COLUMN_STATION,
    BURGH_COLUMN_UNIT,
    BURGH_COLUMN_SPEED_QUALITY,
    BURGH_COLUMN_DIRECTION_QUALITY,
    BURGH_COLUMN_TEMPERATURE_QUALITY,
    BURGH_COLUMN_WIND_TYPE, /* Such as V for variable. */
    BURGH_COLUMN_REPORT_TYPE,
    /* These may stand in a small table above the header too. */
    BURGH_COLUMN_LATITUDE,
    BURGH_COLUMN_LONGITUDE,
    BURGH_COLUMN_ZONE,
    BURGH_COLUMN_ZONE_SECONDS,
    BURGH_COLUMN_MAST,
    /* The conditions: the rest of the weather. */
    BURGH_COLUMN_TEMPERATURE,
    BURGH_COLUMN_CLOUD,
    BURGH_COLUMN_RADIATION,
    BURGH_COLUMN_FRICTION_VELOCITY,
    BURGH_COLUMN_OBUKHOV_LENGTH,
    BURGH_COLUMN_CONVECTIVE_VELOCITY,
    BURGH_COLUMN_MIXING_HEIGHT,
    BURGH_COLUMN_MECHANICAL_HEIGHT, /* AERMET gives a mixing height for each kind of turbulence. */
    BURGH_COLUMN_LID_GRADIENT,
    BURGH_COLUMN_ROUGHNESS,
    BURGH_COLUMN_BOWEN_RATIO,
    BURGH_COLUMN_ALBEDO,
    BURGH_COLUMN_COUNT
} burgh_wind_column;

/* The wind, the time and the station. The rest can wait until the header is known. */
burgh_columns burgh_wind_columns_find(burgh_column_names names,
                                      const burgh_wind_file_def *settings);

bool burgh_wind_columns_have_wind(const burgh_columns *columns);

bool burgh_wind_columns_have_time(const burgh_columns *columns);

/* Whether a name is of something about the wind or the time, such as a gust or the sunset. */
bool burgh_wind_is_look_alike(const char *name);

/* Whether the row names a wind and a time. */
bool burgh_wind_is_header(const burgh_table_row *row, const burgh_wind_file_def *settings);

/* The column whose name and cells tell the unit: the speed, u or the packed field. */
burgh_wind_column burgh_wind_speed_column(const burgh_columns *columns);

/* The unit that a name, a cell or a title mentions. */
burgh_speed_unit burgh_speed_unit_in(const char *text);

#endif
