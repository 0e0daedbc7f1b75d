/* Start dates that are spread over a wind record. */
#include "cli/sweep/plan.h"

#include "base/error.h"
#include "io/file/number.h"

#include <string.h>

enum { DATE_SIZE = 32, SECONDS_PER_DAY = 86400 };

/* Drops the scenario's own start date, so that every run shares one reading of the record. */
static burgh_status whole_record(burgh_scenario *scenario, const burgh_wind_file **file,
                                 burgh_error *error) {
    BURGH_TRY(burgh_scenario_set(scenario, "wind.start", "null", error));
    BURGH_TRY(burgh_scenario_wind(scenario, file, error));
    return *file != NULL ? BURGH_OK
                         : BURGH_FAIL(error, BURGH_ERROR_INVALID_ARGUMENT,
                                      "--days needs a wind record, and this wind is constant. Give "
                                      "--wind FILE, or set wind.record.");
}

/* The middle day of each of `count` equal parts, so that every season has its share. */
static burgh_status spread_dates(const burgh_wind_file *file, uint32_t count, json_t *dates,
                                 burgh_error *error) {
    uint32_t days = burgh_wind_file_describe(file)->days;
    if (count > days) {
        return BURGH_FAIL(error, BURGH_ERROR_INVALID_ARGUMENT,
                          "--days %u: the wind record has only %u. Take fewer.", count, days);
    }
    for (uint64_t i = 0; i < count; i++) {
        char date[DATE_SIZE];
        burgh_wind_file_date(file, (uint32_t)((2 * i + 1) * days / (2 * count)), date);
        if (json_array_append_new(dates, json_string(date)) != 0) {
            return BURGH_FAIL_MEMORY(error);
        }
    }
    return BURGH_OK;
}

burgh_status burgh_days_sample(const burgh_scenario *scenario, uint32_t count, json_t *dates,
                               burgh_error *error) {
    burgh_scenario *copy;
    const burgh_wind_file *file;
    BURGH_TRY(burgh_scenario_copy(scenario, &copy, error));
    burgh_status status = whole_record(copy, &file, error);
    if (status == BURGH_OK) {
        status = spread_dates(file, count, dates, error);
    }
    burgh_scenario_destroy(copy);
    return status;
}

burgh_status burgh_days_start_on(burgh_scenario *scenario, const char *date, burgh_error *error) {
    const burgh_wind_file *file;
    BURGH_TRY(whole_record(scenario, &file, error));
    for (uint32_t day = 0; day < burgh_wind_file_describe(file)->days; day++) {
        char found[DATE_SIZE], seconds[BURGH_NUMBER_SIZE];
        burgh_wind_file_date(file, day, found);
        if (strcmp(found, date) == 0) {
            burgh_number_format_fixed(seconds, (double)day * SECONDS_PER_DAY, 0);
            return burgh_scenario_set(scenario, "wind.start_seconds", seconds, error);
        }
    }
    /* Another record than the one that was sampled: its reader says if it has such a day. */
    return burgh_scenario_set(scenario, "wind.start", date, error);
}
