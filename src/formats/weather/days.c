/* The days of a record: their dates for people, and the one on which a run starts. */
#include "formats/weather/wind_file.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

void burgh_wind_file_date(const burgh_wind_file *file, uint32_t day, char date[32]) {
    day = day < file->summary.days ? day : file->summary.days - 1;
    burgh_date when = burgh_date_from_days(file->first_day + (int32_t)day);
    if (!file->has_dates) {
        snprintf(date, 32, "day %u", day + 1);
    } else if (file->is_typical_year) {
        snprintf(date, 32, "%02d-%02d", when.month, when.day);
    } else {
        snprintf(date, 32, "%04d-%02d-%02d", when.year, when.month, when.day);
    }
}

/* "07-15" is the first 15 July in the record. In a typical year any year will do. */
int32_t burgh_wind_file_find_day(const burgh_wind_file *file, const char *start, bool *is_date) {
    char with_year[48], date[32];
    burgh_stamp stamp = {0}, yearless = {0};
    snprintf(with_year, sizeof with_year, "%d-%s", BURGH_LEAP_YEAR, start);
    bool has_year = burgh_stamp_parse(start, &stamp) && stamp.is_fixed && stamp.seconds == 0;
    *is_date = has_year || (burgh_stamp_parse(with_year, &yearless) && !yearless.has_clock);
    burgh_date wanted = burgh_stamp_date(has_year ? &stamp : &yearless, BURGH_DATE_ORDER_YMD);
    int32_t found = -1;
    for (uint32_t day = 0; day < file->summary.days; day++) {
        burgh_date when = burgh_date_from_days(file->first_day + (int32_t)day);
        burgh_wind_file_date(file, day, date);
        if (strcmp(date, start) == 0 ||
            (*is_date && file->has_dates && when.month == wanted.month && when.day == wanted.day &&
             (!has_year || file->is_typical_year || when.year == wanted.year))) {
            found = (int32_t)day;
            /* A year that was moved back starts with a few hours of its own last day. */
            if (day > 0 || file->summary.time_shift >= 0) {
                break;
            }
        }
    }
    return found;
}

int32_t burgh_wind_file_same_day(const burgh_wind_file *file, int32_t date) {
    int32_t day = date - file->first_day;
    if (file->has_dates && day >= 0 && (uint32_t)day < file->summary.days) {
        return day;
    }
    char yearless[32];
    bool is_date = false;
    burgh_date when = burgh_date_from_days(date);
    snprintf(yearless, sizeof yearless, "%02d-%02d", when.month, when.day);
    return burgh_wind_file_find_day(file, yearless, &is_date);
}

double burgh_wind_file_step(const burgh_wind_file *file) {
    uint32_t last = file->summary.records - 1;
    return last > 0 ? (file->samples[last].seconds - file->samples[0].seconds) / last : 0;
}

/* A row stands for the step of time before it, and for an hour at least. */
uint32_t burgh_wind_file_first_whole_day(const burgh_wind_file *file, double start) {
    const burgh_wind_sample *samples = file->samples;
    uint32_t count = file->summary.records;
    bool starts_late =
        samples[0].seconds > start + fmax(burgh_wind_file_step(file), BURGH_SECONDS_PER_HOUR);
    return file->has_dates && starts_late &&
           samples[count - 1].seconds > BURGH_SECONDS_PER_DAY + start;
}
