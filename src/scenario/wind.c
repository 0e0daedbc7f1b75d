/* The key "wind": a weather record or a constant. */
#include "scenario/stage.h"

#include "base/error.h"
#include "scenario/file_cache.h"

#include <burgh/field.h>

#include "formats/weather/wind_file.h"

#include <math.h>
#include <string.h>

#define DAY ((double)BURGH_SECONDS_PER_DAY)

static const burgh_form_key wind_keys[] = {
    {"record", "A weather file or a table of wind.", .flags = BURGH_KEY_FILE},
};
const burgh_form burgh_wind_form = {
    .borrowed = {burgh_wind_file_def_layout, burgh_wind_settings_layout},
    BURGH_FORM_KEYS(wind_keys),
    .alternatives = "record|speed,from"};

burgh_status burgh_scenario_wind_for(const burgh_scenario *scenario, const burgh_world *world,
                                     const burgh_log *log, const burgh_wind_file **file,
                                     burgh_error *error) {
    burgh_node root = burgh_node_root(&scenario->document);
    burgh_node node = burgh_node_member(&root, "wind");
    burgh_node record = burgh_node_member(&node, "record");
    *file = NULL;
    if (record.value == NULL) {
        return BURGH_OK;
    }
    char path[BURGH_PATH_SIZE];
    burgh_wind_file_def settings;
    BURGH_TRY(burgh_scenario_file(scenario, &record, path, error));
    BURGH_TRY(burgh_settings_read(&node, burgh_wind_file_def_layout(), &settings, error));
    if (!burgh_node_has(&node, "time_shift")) {
        BURGH_TRY(burgh_scenario_time_zone(scenario, world, &settings.utc_shift, error));
    }
    return burgh_scenario_blame_file(
        &record, burgh_file_cache_wind(scenario->cache, path, &settings, log, file, error), error);
}

burgh_status burgh_scenario_wind(const burgh_scenario *scenario, const burgh_log *log,
                                 const burgh_wind_file **file, burgh_error *error) {
    return burgh_scenario_wind_for(scenario, NULL, log, file, error);
}

/* ---- Where in the record a run starts ---- */

/* What the world had before the keys changed it. */
typedef struct earlier_wind {
    burgh_wind_summary summary;
    double start_seconds;
    bool has_date;
    int32_t day; /* At tick 0, from 1970. */
} earlier_wind;

static earlier_wind wind_so_far(const burgh_stage *stage, double start_seconds) {
    earlier_wind earlier = {.summary.struct_size = sizeof earlier.summary,
                            .start_seconds = start_seconds};
    (void)burgh_wind_summarise(stage->world, &earlier.summary, NULL);
    earlier.has_date = burgh_stage_first_day(stage, &earlier.day);
    return earlier;
}

static double midnight_before(double seconds) {
    return floor(seconds / DAY) * DAY;
}

static double start_of_day(const burgh_stage *stage) {
    return 3600 * (stage->is_new ? burgh_scenario_run_keys(stage->scenario).start_hour
                                 : burgh_air_start_hour(stage->world));
}

/* A record that takes over from another carries on at the same date, if it has that. */
static double carry_over(burgh_stage *stage, const burgh_node *node, const burgh_wind_file *file,
                         const earlier_wind *earlier, double otherwise) {
    burgh_wind_summary now = {.struct_size = sizeof now};
    (void)burgh_wind_summarise(stage->world, &now, NULL);
    int32_t day = earlier->has_date ? burgh_wind_file_same_day(file, earlier->day) : -1;
    if (day >= 0) {
        return day * DAY + earlier->start_seconds - midnight_before(earlier->start_seconds);
    }
    if (now.records == earlier->summary.records && now.mean_speed == earlier->summary.mean_speed) {
        return earlier->start_seconds;
    }
    char date[32];
    burgh_error warning;
    burgh_node record = burgh_node_member(node, "record");
    burgh_wind_file_date(file, (uint32_t)(otherwise / DAY), date);
    burgh_error_format(&warning,
                       "%s, so tick 0 is put on this record's first day, %s. Set wind.start to "
                       "choose another.",
                       earlier->has_date ? "it lacks the date on which the saved run began"
                                         : "the save does not hold its date",
                       date);
    burgh_stage_warn(stage, &record, warning.message);
    return otherwise;
}

/* The key "start" picks a day, and "start_seconds" then counts from its midnight. */
static double start_in_record(burgh_stage *stage, const burgh_node *node,
                              const burgh_wind_file *file, const earlier_wind *earlier) {
    burgh_node seconds = burgh_node_member(node, "start_seconds");
    if (file->start_day >= 0 || seconds.value != NULL) {
        return (file->start_day >= 0 ? file->start_day * DAY : 0) +
               json_number_value(seconds.value);
    }
    double first = burgh_wind_file_first_whole_day(file, start_of_day(stage)) * DAY;
    return earlier->summary.records > 0 ? carry_over(stage, node, file, earlier, first) : first;
}

/* The record is the save's, of which the world knows the first date and the length. */
static burgh_status start_in_saved_record(burgh_stage *stage, const burgh_node *node,
                                          const earlier_wind *earlier, double *start_seconds,
                                          burgh_error *error) {
    burgh_node start = burgh_node_member(node, "start");
    burgh_node seconds = burgh_node_member(node, "start_seconds");
    double midnight = midnight_before(earlier->start_seconds);
    double rest = earlier->start_seconds - midnight;
    if (json_string_length(start.value) > 0 && !earlier->has_date) {
        burgh_stage_warn(stage, &start,
                         "this has no effect, as the save does not hold its record's dates. Set "
                         "wind.record to that record too.");
    } else if (json_string_length(start.value) > 0) {
        burgh_wind_file saved = {.has_dates = true,
                                 .first_day = earlier->day - (int32_t)(midnight / DAY),
                                 .summary.days =
                                     (uint32_t)fmin(ceil(earlier->summary.seconds / DAY), 1e5) +
                                     (earlier->summary.seconds == 0)};
        bool is_date = false;
        int32_t day = burgh_wind_file_find_day(&saved, json_string_value(start.value), &is_date);
        if (day < 0) {
            char first[32], last[32];
            burgh_wind_file_date(&saved, 0, first);
            burgh_wind_file_date(&saved, UINT32_MAX, last);
            return BURGH_NODE_FAIL(&start, error,
                                   "the saved record runs from %s to %s. Choose a day in it.",
                                   first, last);
        }
        midnight = day * DAY;
        rest = 0;
    }
    *start_seconds = midnight + (seconds.value != NULL ? json_number_value(seconds.value) : rest);
    return BURGH_OK;
}

static void warn_of_keys_for_a_record(const burgh_stage *stage, const burgh_node *node,
                                      bool has_start) {
    const burgh_layout *layout = burgh_wind_file_def_layout();
    for (uint32_t index = 0; index < layout->field_count; index++) {
        const char *name = layout->fields[index].name;
        burgh_node key = burgh_node_member(node, name);
        if (key.value != NULL && strcmp(name, has_start ? "start" : "height") != 0) {
            burgh_stage_warn(stage, &key, "this has no effect without wind.record.");
        }
    }
}

/* The reader tells of a record that it moves, but a guess of no shift may be as wrong as any. */
static void warn_of_unmoved_record(const burgh_stage *stage, const burgh_node *node,
                                   const burgh_wind_file *file) {
    burgh_geographic origin;
    burgh_node weather = burgh_node_member(node->parent, "weather");
    if (file->is_in_utc && file->station.zone == 0 && !burgh_node_has(node, "time_shift") &&
        !burgh_node_has(&weather, "time_zone") && burgh_projection_find(stage->world, &origin)) {
        burgh_node record = burgh_node_member(node, "record");
        burgh_stage_warn(stage, &record,
                         "the times are in UTC, and by the map's place so is the town's "
                         "standard time. If it is not, set weather.time_zone.");
    }
}

burgh_status burgh_stage_wind(burgh_stage *stage, const burgh_node *node, burgh_error *error) {
    if (node->value == NULL) {
        return BURGH_OK;
    }
    burgh_log log = burgh_input_log_of(stage->world);
    const burgh_wind_file *file;
    burgh_wind_settings settings = {.struct_size = sizeof settings};
    (void)burgh_wind_settings_get(stage->world, &settings);
    earlier_wind earlier = wind_so_far(stage, settings.start_seconds);
    BURGH_TRY(burgh_scenario_wind_for(stage->scenario, stage->world, &log, &file, error));
    BURGH_TRY(burgh_stage_read_but(stage, node, burgh_wind_settings_layout(), "height", &settings,
                                   error));
    bool is_constant = burgh_node_has(node, "speed") || burgh_node_has(node, "from");
    if (file != NULL) {
        BURGH_TRY(burgh_node_blame(node, burgh_wind_file_apply(file, stage->world, error), error));
        warn_of_unmoved_record(stage, node, file);
        settings.start_seconds = start_in_record(stage, node, file, &earlier);
    } else if (earlier.summary.records > 0 && !is_constant) {
        warn_of_keys_for_a_record(stage, node, true);
        BURGH_TRY(start_in_saved_record(stage, node, &earlier, &settings.start_seconds, error));
    } else {
        warn_of_keys_for_a_record(stage, node, false);
        double height = json_number_value(json_object_get(node->value, "height"));
        settings.height = height > 0 ? height : settings.height;
        BURGH_TRY(burgh_wind_set_record(stage->world, NULL, 0, error));
    }
    return burgh_node_blame(node, burgh_wind_configure(stage->world, &settings, error), error);
}
