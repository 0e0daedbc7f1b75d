/* The columns that give a place's hours, days and shares, and the monitors' table of them. */
#include "report/tables/statistics.h"

#include "base/error.h"
#include "report/places.h"
#include "report/tables/tables.h"

#include <math.h>

/* The least of the values that so many in a thousand do not pass, if it is among those kept. */
static double percentile(const float *highest, uint32_t count, uint32_t thousandths) {
    uint64_t above = (uint64_t)count * (1000 - thousandths) / 1000;
    return above < BURGH_AIR_HIGHEST_KEPT ? highest[above] : NAN;
}

void burgh_feature_add_statistics(burgh_feature *feature, const burgh_output_folder *folder,
                                  uint32_t layer, const char *prefix,
                                  const burgh_air_place_summary *air) {
    burgh_air_settings settings = {.struct_size = sizeof settings};
    (void)burgh_air_settings_get(folder->world, layer, &settings);
    double blank = air->hours > 0 ? 0 : NAN;
    const struct {
        const char *suffix;
        double value;
    } columns[] = {{"_peak", air->peak},
                   {"_p99_8", air->p99_8},
                   {"_daily_peak", air->daily_peak},
                   {"_daily_p99", percentile(air->highest_days, air->days, 990)},
                   {"_daily_p90_4", air->daily_p90_4},
                   {"_hours_over", settings.hour_limit > 0 ? (double)air->hours_over : NAN},
                   {"_days_over", settings.day_limit > 0 ? (double)air->days_over : NAN}};
    uint32_t skipped = prefix[0] == '\0';
    for (uint32_t index = 0; index < BURGH_COUNT(columns); index++) {
        burgh_feature_add_number(feature, prefix, columns[index].suffix + skipped,
                                 columns[index].value + blank);
    }
    blank = settings.model == BURGH_AIR_PLUME ? blank : NAN;
    for (uint32_t group = 0; group < folder->group_count; group++) {
        burgh_feature_add_number(feature, prefix, folder->share_suffixes[group] + skipped,
                                 air->groups[group] + blank);
    }
    burgh_feature_add_number(feature, prefix, &"_background"[skipped],
                             burgh_place_background(air) + blank);
}

burgh_status burgh_write_monitor_statistics(const burgh_output_folder *folder, burgh_error *error) {
    const burgh_world *world = folder->world;
    burgh_air_monitor_def monitor = {.struct_size = sizeof monitor};
    if (!burgh_air_monitor_at(world, 0, &monitor)) {
        return BURGH_OK;
    }
    burgh_feature_files files;
    BURGH_TRY(burgh_features_open(&files, folder, BURGH_MONITOR_TABLE, error));
    burgh_feature feature = {0};
    for (uint32_t index = 0; burgh_air_monitor_at(world, index, &monitor); index++) {
        burgh_air_place_summary air = {.struct_size = sizeof air};
        (void)burgh_air_monitor_summarise(world, index, &air, NULL);
        feature.place = monitor.place;
        feature.cell_count = 0;
        burgh_feature_add_text(&feature, "monitor", monitor.name);
        burgh_feature_add_text(&feature, "layer", burgh_air_layer_name(world, monitor.layer));
        burgh_feature_add_number(&feature, "height", NULL, monitor.height);
        burgh_feature_add_number(&feature, "hours", NULL, air.hours);
        burgh_feature_add_number(&feature, "mean", NULL, air.hours > 0 ? air.mean : NAN);
        burgh_feature_add_statistics(&feature, folder, monitor.layer, "", &air);
        burgh_features_add(&files, &feature);
    }
    return burgh_features_commit(&files, error);
}
