/* Reading exposure back, for one entity or over all the residents. */
#include "town/air/air.h"

#include "base/bits.h"
#include "base/error.h"
#include "base/float_mode.h"
#include "base/sort.h"

static burgh_status require_layer(const burgh_world *world, uint32_t layer,
                                  const burgh_town_ids **ids, burgh_error *error) {
    BURGH_TRY(burgh_town_require(world, ids, error));
    return layer < BURGH_MAX_AIR_LAYERS
               ? BURGH_OK
               : BURGH_FAIL(error, BURGH_ERROR_LIMIT,
                            "layers of air count from 0 to %u. There is no layer %u.",
                            BURGH_MAX_AIR_LAYERS - 1, layer);
}

static burgh_exposure exposure_of(const burgh_world *world, const burgh_dose *dose,
                                  const burgh_further_dose *further, uint32_t layer) {
    double sum = 0, ticks_above = 0, ticks = (double)dose->ticks;
    if (layer < BURGH_FIRST_LAYERS) {
        sum = dose->dose[layer];
        ticks_above = dose->ticks_above[layer];
    } else if (further != NULL) {
        sum = further->dose[layer - BURGH_FIRST_LAYERS];
        ticks_above = further->ticks_above[layer - BURGH_FIRST_LAYERS];
    }
    double tick_hours = burgh_world_tick_seconds(world) / 3600;
    return (burgh_exposure){ticks > 0 ? sum / ticks : 0, ticks_above * tick_hours,
                            ticks * tick_hours};
}

burgh_status burgh_exposure_get(const burgh_world *world, burgh_entity entity, uint32_t layer,
                                burgh_exposure *exposure, burgh_error *error) {
    const burgh_town_ids *ids;
    BURGH_TRY(require_layer(world, layer, &ids, error));
    BURGH_TRY(burgh_require_argument(exposure != NULL, __func__, "exposure", error));
    const burgh_dose *dose = burgh_entity_get(world, entity, ids->dose);
    if (dose == NULL) {
        return BURGH_FAIL(error,
                          burgh_entity_alive(world, entity) ? BURGH_ERROR_NOT_FOUND
                                                            : BURGH_ERROR_STALE_HANDLE,
                          "that is not a resident, a pet or a building of the town.");
    }
    const burgh_further_dose *further =
        layer >= BURGH_FIRST_LAYERS ? burgh_entity_get(world, entity, ids->further_dose) : NULL;
    *exposure = exposure_of(world, dose, further, layer);
    return BURGH_OK;
}

static burgh_status set_threshold(burgh_world *world, uint32_t layer, double level,
                                  burgh_error *error) {
    const burgh_town_ids *ids;
    BURGH_TRY(burgh_town_require_idle(world, &ids, error));
    BURGH_TRY(require_layer(world, layer, &ids, error));
    if (!(level >= 0 && level <= 1e12)) {
        return BURGH_FAIL(error, BURGH_ERROR_INVALID_ARGUMENT,
                          "the threshold is %g, outside the range 0 to 1e12 µg/m³.", level);
    }
    burgh_town_settings *settings = burgh_resource_edit(world, ids->settings);
    settings->thresholds[layer] = level;
    return BURGH_OK;
}

burgh_status burgh_exposure_set_threshold(burgh_world *world, uint32_t layer, double level,
                                          burgh_error *error) {
    BURGH_RETURN_IN_IEEE_MODE(set_threshold(world, layer, level, error));
}

double burgh_exposure_threshold(const burgh_world *world, uint32_t layer) {
    const burgh_town_ids *ids;
    if (require_layer(world, layer, &ids, NULL) != BURGH_OK) {
        return 0;
    }
    const burgh_town_settings *settings = burgh_resource_get(world, ids->settings);
    return settings->thresholds[layer];
}

typedef struct survey {
    const burgh_town_ids *ids;
    uint32_t layer;
    uint64_t *keys; /* The bits of doubles that are not negative sort as the numbers do. */
    double sum;
} survey;

static void survey_rows(burgh_job *job, void *context) {
    survey *all = context;
    const burgh_dose *doses = burgh_job_read(job, all->ids->dose);
    const burgh_further_dose *further = burgh_job_read(job, all->ids->further_dose);
    for (uint32_t row = 0; row < burgh_job_count(job); row++) {
        double mean = exposure_of(burgh_job_world(job), &doses[row],
                                  further != NULL ? &further[row] : NULL, all->layer)
                          .mean;
        all->keys[burgh_job_first(job) + row] = burgh_double_bits(mean);
        all->sum += mean;
    }
}

burgh_status burgh_exposure_summarise(const burgh_world *world, uint32_t layer,
                                      burgh_exposure_summary *summary, burgh_error *error) {
    const burgh_town_ids *ids;
    BURGH_TRY(require_layer(world, layer, &ids, error));
    const burgh_allocator *allocator = burgh_world_allocator(world);
    size_t count = burgh_query_count(world, ids->exposed);
    survey all = {ids, layer, burgh_allocate_zeroed(allocator, 2 * count + 1, sizeof(uint64_t)), 0};
    if (all.keys == NULL) {
        return BURGH_FAIL_MEMORY(error);
    }
    burgh_status status = burgh_query_each(world, ids->exposed, survey_rows, &all, error);
    burgh_sort_keys(all.keys, all.keys + count, count);
    burgh_exposure_summary found = {0};
    if (count > 0) {
        found.mean = all.sum / (double)count;
        found.percentile_95 = burgh_double_from_bits(all.keys[count - count / 20 - 1]);
    }
    burgh_release(allocator, all.keys);
    BURGH_TRY(status);
    return burgh_summary_write(summary, &found, sizeof found, "burgh_exposure_summary", error);
}
