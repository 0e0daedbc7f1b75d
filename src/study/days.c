/* Start dates that are spread over a wind record. */
#include "study/plan.h"

#include "base/error.h"
#include "formats/file/number.h"
#include "formats/weather/wind_file.h"
#include "scenario/scenario.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { DATE_SIZE = 32, SECONDS_PER_DAY = 86400 };

/* Drops the scenario's own start date, so that every run shares one reading of the record. */
static burgh_status whole_record(burgh_scenario *scenario, const burgh_wind_file **file,
                                 burgh_error *error) {
    BURGH_TRY(burgh_scenario_set(scenario, "wind.start", "null", error));
    BURGH_TRY(burgh_scenario_wind(scenario, NULL, file, error));
    return *file != NULL ? BURGH_OK
                         : BURGH_FAIL(error, BURGH_ERROR_INVALID_ARGUMENT,
                                      "a sweep over days needs a wind record, and this wind is "
                                      "constant. Give the wind as a file.");
}

/* Wind across a gap is interpolated, so a day that has under half of the usual rows is not weather
 * to sample. `days` starts as zeros. Returns how many it lists. */
static uint32_t list_recorded_days(const burgh_wind_file *file, uint32_t *days) {
    uint32_t rows = 0, days_with_rows = 0, count = 0;
    for (uint32_t index = 0; index < file->summary.records; index++) {
        const burgh_wind_sample *sample = &file->samples[index];
        double day = floor(sample->seconds / SECONDS_PER_DAY);
        bool is_usable = sample->speed == 0 || (sample->speed > 0 && isfinite(sample->from));
        if (is_usable && day >= 0 && day < file->summary.days) {
            days_with_rows += days[(uint32_t)day]++ == 0;
            rows++;
        }
    }
    for (uint32_t day = 0; day < file->summary.days; day++) {
        if (2 * (uint64_t)days[day] * days_with_rows >= rows) {
            days[count++] = day;
        }
    }
    return count;
}

/* The middle day of each of `count` equal parts, so that every season has its share. */
static burgh_status spread_dates(const burgh_wind_file *file, uint32_t count, json_t *dates,
                                 burgh_error *error) {
    uint32_t *days = calloc((size_t)file->summary.days + 1, sizeof *days);
    if (days == NULL) {
        return BURGH_FAIL_MEMORY(error);
    }
    uint32_t recorded = list_recorded_days(file, days);
    for (uint64_t index = 0; index < count && count <= recorded; index++) {
        char date[DATE_SIZE];
        burgh_wind_file_date(file, days[(2 * index + 1) * recorded / count / 2], date);
        json_array_append_new(dates, json_string(date));
    }
    free(days);
    if (count > recorded) {
        return BURGH_FAIL(error, BURGH_ERROR_INVALID_ARGUMENT,
                          "%u days: the wind record covers only %u. Take fewer.", count, recorded);
    }
    return json_array_size(dates) == count ? BURGH_OK : BURGH_FAIL_MEMORY(error);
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
