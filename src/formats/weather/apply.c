/* Giving a record to a world: its wind for the cells, or all its weather for the plumes. */
#include "formats/weather/reading.h"

#include "assets/arguments.h"
#include "base/error.h"
#include "town/contents.h"

#include <math.h>

#define TALL_MAST 20.0  /* Metres. */
#define OPEN_GROUND 0.1 /* Metres of roughness. */

/* Cells have one wind, near the ground, so a tall mast's comes down the neutral profile. */
static burgh_status set_wind(const burgh_wind_file *file, burgh_world *world, burgh_error *error) {
    uint32_t count = file->summary.records;
    if (file->summary.height <= TALL_MAST) {
        return burgh_wind_set_record(world, file->samples, count, error);
    }
    burgh_wind_sample *lower = burgh_allocate(NULL, count, sizeof *lower);
    if (lower == NULL) {
        return BURGH_FAIL_MEMORY(error);
    }
    double share = burgh_logarithm(BURGH_STANDARD_MAST / OPEN_GROUND) /
                   burgh_logarithm(file->summary.height / OPEN_GROUND);
    for (uint32_t index = 0; index < count; index++) {
        lower[index] = file->samples[index];
        lower[index].speed = (float)(lower[index].speed * share);
    }
    burgh_status status = burgh_wind_set_record(world, lower, count, error);
    burgh_release(NULL, lower);
    return status;
}

static float condition(const burgh_wind_file *file, uint32_t row, burgh_wind_column meaning) {
    return file->conditions != NULL && row < file->summary.records
               ? BURGH_CONDITION(&file->conditions[row], meaning)
               : NAN;
}

/* A row belongs to the hour that holds its time, so one that describes the step before its time is
 * moved to the middle of that step, and a mean of the sun's radiation comes from the next row. */
static burgh_weather_sample sample_of(const burgh_wind_file *file, uint32_t row, double step) {
    const burgh_wind_sample *wind = &file->samples[row];
    bool has_next = row + 1 < file->summary.records &&
                    wind[1].seconds - wind->seconds <= BURGH_SECONDS_PER_HOUR;
    float mast = condition(file, row, BURGH_COLUMN_MAST);
    float mixed = condition(file, row, BURGH_COLUMN_MIXING_HEIGHT);
    bool has_two_heights = file->format->cells[BURGH_COLUMN_MECHANICAL_HEIGHT] != 0;
    return (burgh_weather_sample){
        .seconds = wind->seconds - (file->format->rows_end_hours ? step / 2 : 0),
        .speed = wind->speed,
        .from = file->is_variable[row] ? NAN : wind->from,
        .wind_height = isnan(mast) ? (float)file->summary.height : mast,
        .temperature = condition(file, row, BURGH_COLUMN_TEMPERATURE),
        .cloud = condition(file, row, BURGH_COLUMN_CLOUD),
        .radiation = condition(file, row + (file->format->radiation_ends_hours && has_next),
                               BURGH_COLUMN_RADIATION),
        .friction_velocity = condition(file, row, BURGH_COLUMN_FRICTION_VELOCITY),
        .obukhov_length = condition(file, row, BURGH_COLUMN_OBUKHOV_LENGTH),
        .convective_velocity = condition(file, row, BURGH_COLUMN_CONVECTIVE_VELOCITY),
        .convective_height = mixed,
        .mechanical_height =
            has_two_heights ? condition(file, row, BURGH_COLUMN_MECHANICAL_HEIGHT) : mixed,
        .lid_gradient = condition(file, row, BURGH_COLUMN_LID_GRADIENT),
        .roughness = condition(file, row, BURGH_COLUMN_ROUGHNESS),
        .albedo = condition(file, row, BURGH_COLUMN_ALBEDO),
        .bowen_ratio = condition(file, row, BURGH_COLUMN_BOWEN_RATIO)};
}

void burgh_wind_file_place(const burgh_wind_file *file, burgh_weather_settings *settings) {
    const burgh_station *station = &file->station;
    if (file->has_dates) {
        burgh_date date = burgh_date_from_days(file->first_day);
        settings->year = (uint32_t)date.year;
        settings->month = (uint32_t)date.month;
        settings->day = (uint32_t)date.day;
    }
    if (!isnan(station->latitude + station->longitude)) {
        settings->latitude = station->latitude;
        settings->longitude = station->longitude;
        settings->time_zone =
            burgh_time_zone_at((burgh_geographic){station->longitude, station->latitude});
    }
    if (station->zone >= -12 && station->zone <= 14) {
        settings->time_zone = station->zone;
    }
}

static burgh_status set_weather(const burgh_wind_file *file, burgh_world *world,
                                burgh_error *error) {
    uint32_t count = file->summary.records;
    burgh_weather_sample *samples = burgh_allocate(NULL, count, sizeof *samples);
    if (samples == NULL) {
        return BURGH_FAIL_MEMORY(error);
    }
    double step = count > 1 ? fmin(burgh_wind_file_step(file), BURGH_SECONDS_PER_HOUR)
                            : BURGH_SECONDS_PER_HOUR;
    for (uint32_t row = 0; row < count; row++) {
        samples[row] = sample_of(file, row, step);
    }
    burgh_status status = burgh_weather_set_record(world, samples, count, error);
    burgh_release(NULL, samples);
    BURGH_TRY(status);
    burgh_weather_settings settings = {.struct_size = sizeof settings};
    (void)burgh_weather_settings_get(world, &settings);
    burgh_wind_file_place(file, &settings);
    return burgh_weather_configure(world, &settings, error);
}

burgh_status burgh_wind_file_apply(const burgh_wind_file *file, burgh_world *world,
                                   burgh_error *error) {
    BURGH_NEED(file);
    BURGH_TRY(burgh_world_require_idle(world, __func__, error));
    BURGH_TRY(burgh_world_has_plume(world) ? set_weather(file, world, error)
                                           : set_wind(file, world, error));
    if (file->start_day < 0) {
        return BURGH_OK;
    }
    burgh_wind_settings settings = {.struct_size = sizeof settings};
    (void)burgh_wind_settings_get(world, &settings);
    settings.start_seconds = (double)file->start_day * BURGH_SECONDS_PER_DAY;
    return burgh_wind_configure(world, &settings, error);
}
