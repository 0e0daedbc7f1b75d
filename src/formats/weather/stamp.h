/* Dates and times of day, in the spellings that people and programs write. */
#ifndef BURGH_FORMATS_WEATHER_STAMP_H
#define BURGH_FORMATS_WEATHER_STAMP_H

#include "field/weather/weather.h"

#include <burgh/io.h>

#define BURGH_LEAP_YEAR 2004 /* For dates with no year of their own. */
#define BURGH_ORDER_BIT(order) (1u << (order))

typedef struct burgh_date {
    int year, month, day;
} burgh_date;

/* A time as it was written. Which number is the day may depend on the other rows of the file. */
typedef struct burgh_stamp {
    double seconds;     /* From midnight, up to a whole day. With no date, from the start. */
    int16_t numbers[3]; /* The date's, in the order written. With none, the first counts days. */
    int16_t zone;       /* Minutes ahead of UTC. */
    uint8_t orders;     /* A bit for each order that gives a real date, or 0 with no date. */
    bool has_clock, has_zone;
    bool is_dotted, is_dashed; /* What parts the numbers of the date. */
    bool is_fixed; /* The spelling leaves no doubt of the order, and `numbers` start with the year.
                    */
} burgh_stamp;

/* Adds the date, the time of day or both in `text` to a stamp. False if it is neither, or if the
 * stamp has that part already. */
bool burgh_stamp_parse(const char *text, burgh_stamp *stamp);

/* False if the calendar has no such day. A year below 100 is taken to be from 1950 to 2049. */
bool burgh_stamp_set_date(burgh_stamp *stamp, burgh_date date);

/* Sets the date and the time of day from seconds since 1970. False outside the years 1 to 9999. */
bool burgh_stamp_set_moment(burgh_stamp *stamp, double seconds);

burgh_date burgh_stamp_date(const burgh_stamp *stamp, burgh_date_order order);

/* Its seconds from 1970, on its own clock. */
double burgh_stamp_moment(const burgh_stamp *stamp, burgh_date_order order);

/* The number of a month's name, from 1, or 0. */
int burgh_month_named(const char *text, size_t length);

/* Days from 1970-01-01, and back. */
int32_t burgh_date_days(burgh_date date);
burgh_date burgh_date_from_days(int32_t days);

#endif
