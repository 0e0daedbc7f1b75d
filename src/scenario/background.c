/* The key "background_file" of a layer: what the air holds in each hour before any source adds to
 * it. */
#include "scenario/stage.h"

#include "base/error.h"
#include "formats/weather/wind_file.h"

#include <burgh/field.h>

#include <assert.h>
#include <math.h>

static const burgh_form_key background_keys[] = {
    {"file", "A table of times and µg/m³.", .flags = BURGH_KEY_FILE},
};
const burgh_form burgh_background_form = {.borrowed = {burgh_series_def_layout},
                                          BURGH_FORM_KEYS(background_keys),
                                          .shorthand = "file",
                                          .required = {"file"}};

static burgh_status read_series(burgh_stage *stage, const burgh_node *node, const burgh_node *named,
                                uint32_t layer, burgh_wind_file **file, burgh_error *error) {
    char path[BURGH_PATH_SIZE];
    burgh_bytes raw;
    burgh_log log = burgh_input_log_of(stage->world);
    burgh_wind_file_def settings = {.struct_size = sizeof settings};
    BURGH_TRY(
        burgh_record_read_part(&stage->reader, node, burgh_series_def_layout(), &settings, error));
    if (!burgh_node_has(node, "time_shift")) {
        BURGH_TRY(
            burgh_scenario_time_zone(stage->scenario, stage->world, &settings.utc_shift, error));
    }
    BURGH_TRY(burgh_scenario_file(stage->scenario, named, path, error));
    BURGH_TRY(burgh_input_read(path, BURGH_WIND_MAX_BYTES, &raw, error));
    burgh_status status =
        burgh_series_parse(path, raw.data, raw.size, burgh_air_layer_name(stage->world, layer),
                           &settings, &log, file, error);
    burgh_bytes_release(&raw);
    return status;
}

/* The hour of the file, from its first midnight, at the run's first midnight. */
static uint32_t first_hour(burgh_stage *stage, const burgh_node *named,
                           const burgh_wind_file *file) {
    burgh_wind_settings wind = {.struct_size = sizeof wind};
    (void)burgh_wind_settings_get(stage->world, &wind);
    int32_t today = 0;
    bool is_dated = file->has_dates && burgh_stage_first_day(stage, &today);
    int32_t day = is_dated ? burgh_wind_file_same_day(file, today) : -1;
    if (file->has_dates &&
        (!is_dated || day < 0 || (file->first_day + day != today && !file->is_typical_year))) {
        char date[32];
        burgh_error warning;
        day = day >= 0 ? day : (int32_t)burgh_wind_file_first_whole_day(file, 0);
        burgh_wind_file_date(file, (uint32_t)day, date);
        burgh_error_format(&warning,
                           "%s, so the background starts on %s, and may not suit the weather.",
                           is_dated ? "it lacks the run's first day" : "the run has no date", date);
        burgh_stage_warn(stage, named, warning.message);
    }
    double hours = floor(wind.start_seconds / 3600);
    return (uint32_t)(day > 0 ? day : 0) * BURGH_HOURS_PER_DAY +
           (uint32_t)(hours - floor(hours / BURGH_HOURS_PER_DAY) * BURGH_HOURS_PER_DAY);
}

/* An hour with no value has the layer's constant, and with none of that, the mean of the rest. */
static burgh_status set_hours(burgh_stage *stage, const burgh_node *named, uint32_t layer,
                              const burgh_wind_file *file, burgh_error *error) {
    assert(file != NULL && file->summary.days > 0);
    uint32_t count = file->summary.days * BURGH_HOURS_PER_DAY;
    float *hours = burgh_reader_allocate(&stage->reader, 2 * (size_t)count, sizeof *hours);
    if (hours == NULL) {
        return BURGH_FAIL_MEMORY(error);
    }
    uint32_t missing = burgh_series_hours(file, hours);
    if (missing >= count) {
        return BURGH_NODE_FAIL(named, error,
                               "every value is missing. Check background_file.column.");
    }
    burgh_air_settings settings = {.struct_size = sizeof settings};
    (void)burgh_air_settings_get(stage->world, layer, &settings);
    double sum = 0;
    for (uint32_t hour = 0; hour < count; hour++) {
        sum += isnan(hours[hour]) ? 0 : hours[hour];
    }
    float spare = settings.background > 0 ? NAN : (float)(sum / (count - missing));
    for (uint32_t hour = 0; hour < count; hour++) {
        hours[hour] = hours[count + hour] = isnan(hours[hour]) ? spare : hours[hour];
    }
    if (missing > 0) {
        burgh_error warning;
        burgh_error_format(&warning, "%u of its %u hours have no value, and take %s.", missing,
                           count,
                           isnan(spare) ? "the layer's \"background\"" : "the mean of the rest");
        burgh_stage_warn(stage, named, warning.message);
    }
    return burgh_air_set_background(stage->world, layer,
                                    hours + first_hour(stage, named, file) % count, count, error);
}

burgh_status burgh_stage_background(burgh_stage *stage, const burgh_node *node, uint32_t layer,
                                    burgh_error *error) {
    if (node->value == NULL) {
        return BURGH_OK;
    }
    BURGH_TRY(burgh_form_require(&burgh_background_form, node, error));
    burgh_node named = json_is_object(node->value) ? burgh_node_member(node, "file") : *node;
    burgh_wind_file *file = NULL;
    BURGH_TRY(burgh_scenario_blame_file(
        &named, read_series(stage, node, &named, layer, &file, error), error));
    burgh_status status =
        file != NULL ? set_hours(stage, &named, layer, file, error) : BURGH_ERROR_BAD_DATA;
    burgh_wind_file_destroy(file);
    return status;
}
