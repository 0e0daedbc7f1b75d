/** @file
 * The part of io.h on weather records, for a program that builds its world without a scenario. */
#ifndef BURGH_IO_WEATHER_H
#define BURGH_IO_WEATHER_H

#include <burgh/ecs.h>

#ifdef __cplusplus
extern "C" {
#endif

/** @name Wind records
 * @{ */

/** What parts the cells of a table. */
typedef enum burgh_separator {
    BURGH_SEPARATOR_AUTOMATIC = 0,
    BURGH_SEPARATOR_COMMA = 1,
    BURGH_SEPARATOR_SEMICOLON = 2,
    BURGH_SEPARATOR_TAB = 3,
    BURGH_SEPARATOR_SPACE = 4, /**< Any run of blanks. */
    BURGH_SEPARATOR_BAR = 5
} burgh_separator;

/** Whether one and a half is 1.5 or 1,5. */
typedef enum burgh_decimal_mark {
    BURGH_DECIMAL_AUTOMATIC = 0,
    BURGH_DECIMAL_POINT = 1,
    BURGH_DECIMAL_COMMA = 2
} burgh_decimal_mark;

/** The order of the year, the month and the day in a date such as 01/02/03. */
typedef enum burgh_date_order {
    BURGH_DATE_ORDER_AUTOMATIC = 0,
    BURGH_DATE_ORDER_YMD = 1,
    BURGH_DATE_ORDER_DMY = 2,
    BURGH_DATE_ORDER_MDY = 3
} burgh_date_order;

/** The unit of a record's speeds. */
typedef enum burgh_speed_unit {
    BURGH_SPEED_UNIT_AUTOMATIC = 0,
    BURGH_SPEED_UNIT_METRES_PER_SECOND = 1,
    BURGH_SPEED_UNIT_KILOMETRES_PER_HOUR = 2,
    BURGH_SPEED_UNIT_KNOTS = 3,
    BURGH_SPEED_UNIT_MILES_PER_HOUR = 4,
    BURGH_SPEED_UNIT_DECIMETRES_PER_SECOND = 5
} burgh_speed_unit;

/** The unit of times that are plain numbers. */
typedef enum burgh_time_unit {
    BURGH_TIME_UNIT_AUTOMATIC = 0,
    BURGH_TIME_UNIT_SECONDS = 1,
    BURGH_TIME_UNIT_MINUTES = 2,
    BURGH_TIME_UNIT_HOURS = 3,
    BURGH_TIME_UNIT_DAYS = 4, /**< 0.25 is 06:00, as in a spreadsheet. */
    BURGH_TIME_UNIT_CLOCK = 5 /**< 13.30 and 1330 are 13:30. */
} burgh_time_unit;

/** The unit of a record's temperatures. */
typedef enum burgh_temperature_unit {
    BURGH_TEMPERATURE_UNIT_AUTOMATIC = 0,
    BURGH_TEMPERATURE_UNIT_KELVIN = 1,
    BURGH_TEMPERATURE_UNIT_CELSIUS = 2,
    BURGH_TEMPERATURE_UNIT_FAHRENHEIT = 3
} burgh_temperature_unit;

/** The unit of a record's cloud cover. */
typedef enum burgh_cloud_unit {
    BURGH_CLOUD_UNIT_AUTOMATIC = 0,
    BURGH_CLOUD_UNIT_FRACTION = 1,
    BURGH_CLOUD_UNIT_OKTAS = 2,
    BURGH_CLOUD_UNIT_TENTHS = 3,
    BURGH_CLOUD_UNIT_PERCENT = 4
} burgh_cloud_unit;

/** The wind of a weather file or a table, and whatever else it has of the weather. */
typedef struct burgh_wind_file burgh_wind_file;

/** Each member overrides one guess, as the scenario's key of the same name under "wind" does. Zero
 * or empty leaves it to the reader. */
typedef struct burgh_wind_file_def {
    uint32_t struct_size;
    uint32_t header_line; /**< The line that holds the columns' names, from 1. */
    burgh_separator separator;
    burgh_decimal_mark decimal;
    burgh_date_order date_order;
    burgh_speed_unit unit;
    burgh_time_unit time_unit;
    uint32_t reserved;
    double time_shift; /**< Hours to add to every time, such as from UTC to the town's clock. */
    /** Metres. Of several heights the nearest is taken, and where the file gives none this is the
     * mast's. Default 10. */
    double height;
    /** A name or a number from 1, as is each member that ends in _column. This one may list two,
     * for a date and a time of day, or three to six, for the year, the month and so on: "1,2". */
    char time_column[BURGH_NAME_SIZE];
    char speed_column[BURGH_NAME_SIZE];
    char direction_column[BURGH_NAME_SIZE];
    char u_column[BURGH_NAME_SIZE];
    char v_column[BURGH_NAME_SIZE];
    char missing[BURGH_NAME_SIZE]; /**< One more mark for a missing value. */
    char start[32]; /**< The day at tick 0: "2020-07-15" or "07-15". Default: the first. */
    char rows[256]; /**< Keeps only the rows with these values: "station=A; height=10|12". */
    char temperature_column[BURGH_NAME_SIZE];
    char cloud_column[BURGH_NAME_SIZE];
    char radiation_column[BURGH_NAME_SIZE];
    char friction_velocity_column[BURGH_NAME_SIZE];
    char obukhov_length_column[BURGH_NAME_SIZE];
    char convective_velocity_column[BURGH_NAME_SIZE];
    char mixing_height_column[BURGH_NAME_SIZE];
    burgh_temperature_unit temperature_unit;
    burgh_cloud_unit cloud_unit;
    /** Hours to add to a record in UTC, if `time_shift` is 0. It is no key: a scenario sets it to
     * the town's time zone. */
    double utc_shift;
    /** Passes over the record's friction velocity, Obukhov length, convective velocity and mixing
     * heights, so that the plume model derives them. */
    bool derive_stability;
    uint8_t reserved_2[7];
} burgh_wind_file_def;

/** What a record holds. Only the library makes one, so later releases may add to its end. */
typedef struct burgh_wind_file_info {
    uint32_t records;         /**< All data rows. */
    uint32_t missing;         /**< Those without a usable wind. */
    uint32_t calms;           /**< Those under 0.5 m/s. */
    uint32_t days;            /**< Calendar days from the first to the last. */
    double mean_speed;        /**< m/s, over the rows that are not missing. */
    double mean_from;         /**< Degrees clockwise from north, of the vector mean. */
    char format[32];          /**< Such as "EPW", "AERMET" or "NOAA ISD", or else "table". */
    char first[32], last[32]; /**< Such as "2020-07-15 13:00". A typical year gives no year. */
    char choices[1024];       /**< What the reader chose, as lines for people to read. */
    double time_shift;        /**< The hours that were added to the times as they are written. */
    double height;            /**< Of the mast, in metres. */
    uint32_t variable; /**< Rows with a speed and a variable direction. They are not missing. */
    uint32_t reserved;
} burgh_wind_file_info;

/** Reads a weather file or a table of wind. A `start` outside it fails with INVALID_ARGUMENT. */
BURGH_API burgh_status burgh_wind_file_read(const char *path, const burgh_wind_file_def *def,
                                            const burgh_log *log, burgh_wind_file **file,
                                            burgh_error *error);

/** Frees a record. Worlds that it was applied to do not need it. */
BURGH_API void burgh_wind_file_destroy(burgh_wind_file *file);

/** The record's figures, and what the reader chose. */
BURGH_API const burgh_wind_file_info *burgh_wind_file_describe(const burgh_wind_file *file);

/** Makes the record a world's wind. If it was read with a `start`, this also sets the wind's
 * `start_seconds`. If a layer is a plume by then, it gives the world all the record's weather, and
 * its date, place and time zone. Otherwise the wind of a mast over 20 m is brought down to 10 m.
 * Fails with NOT_FOUND if the air is not installed. */
BURGH_API burgh_status burgh_wind_file_apply(const burgh_wind_file *file, burgh_world *world,
                                             burgh_error *error);

/** @} */

#ifdef __cplusplus
}
#endif
#endif
