/* Exposure. Every resident, pet and building in turn samples the air where it is now, and counts
 * that for the time since its last turn. Indoors the air is that at the building's middle. */
#include "town/air/air.h"

#include <burgh/field.h>

#include "base/array.h"
#include "base/error.h"
#include "base/sort.h"
#include "town/register.h"
#include "town/turns.h"

/* A record with a building and a creature is in the building, and its creature is on its way. */
static void locate(burgh_job *job, const burgh_town_ids *ids, uint32_t first, uint32_t count,
                   burgh_point2 *places) {
    const burgh_world *world = burgh_job_world(job);
    const burgh_transform *own = burgh_job_read(job, BURGH_TRANSFORM);
    const burgh_entity *holders = burgh_job_read(job, ids->pets.current_building);
    holders = holders ? holders : burgh_job_read(job, ids->pets.current_transport);
    for (uint32_t i = 0; i < count; i++) {
        const burgh_transform *place =
            holders ? burgh_entity_get(world, holders[first + i], BURGH_TRANSFORM)
                    : &own[first + i];
        places[i] =
            place ? (burgh_point2){place->position.x, place->position.y} : (burgh_point2){0, 0};
    }
}

static void breathe_batch(const burgh_world *world, const burgh_town_settings *settings,
                          const burgh_point2 *places, burgh_dose *doses, uint32_t count) {
    uint64_t now = burgh_world_tick(world) + 1;
    uint32_t ticks[BURGH_TURN_ROWS];
    for (uint32_t i = 0; i < count; i++) {
        ticks[i] = (uint32_t)(now - BURGH_MAX(doses[i].until, settings->air_since));
        doses[i].until = now;
        doses[i].ticks += ticks[i];
    }
    const burgh_air_settings *air;
    burgh_cell_map cells;
    for (uint32_t layer = 0;
         layer < BURGH_EXPOSURE_LAYERS && (air = burgh_air_settings_get(world, layer)) != NULL &&
         burgh_cell_map_find(world, air->name, &cells, NULL) == BURGH_OK;
         layer++) {
        float values[BURGH_TURN_ROWS];
        burgh_cell_map_sample(&cells, 0, places, 0, count, values, NULL);
        for (uint32_t i = 0; i < count; i++) {
            double concentration = values[i] * air->unit;
            doses[i].dose[layer] += concentration * ticks[i];
            doses[i].ticks_above[layer] +=
                concentration > settings->thresholds[layer] ? ticks[i] : 0;
        }
    }
}

static void breathe(burgh_job *job, void *context) {
    const burgh_town_ids *ids = context;
    const burgh_world *world = burgh_job_world(job);
    const burgh_town_settings *settings = burgh_resource_get(world, ids->settings);
    burgh_dose *doses = burgh_job_write(job, ids->dose);
    for (burgh_turn turn = {0}; burgh_turn_next(job, &turn);) {
        uint32_t first = turn.first, count = turn.end - turn.first;
        burgh_point2 places[BURGH_TURN_ROWS];
        locate(job, ids, first, count, places);
        breathe_batch(world, settings, places, doses + first, count);
    }
}

burgh_status burgh_exposure_register(burgh_world *world, const burgh_town_ids *ids,
                                     burgh_error *error) {
    const burgh_system_def system = {
        .name = "town.exposure",
        .function = breathe,
        .phase = BURGH_PHASE_OBSERVE,
        BURGH_TERMS({ids->dose, BURGH_WRITE}, {BURGH_TRANSFORM, BURGH_ANY},
                    {ids->pets.current_building, BURGH_ANY},
                    {ids->pets.current_transport, BURGH_ANY}, BURGH_IN_PLAY,
                    {BURGH_TRANSFORM, BURGH_LOOKUP}, {ids->air, BURGH_RESOURCE},
                    {ids->settings, BURGH_RESOURCE})};
    return burgh_town_register_systems(world, &system, 1, ids, sizeof *ids, error);
}

static burgh_status require_layer(const burgh_world *world, uint32_t layer,
                                  const burgh_town_ids **ids, burgh_error *error) {
    BURGH_TRY(burgh_town_require(world, ids, error));
    return layer < BURGH_EXPOSURE_LAYERS
               ? BURGH_OK
               : BURGH_FAIL(error, BURGH_ERROR_LIMIT,
                            "Exposure is counted for layers 0 to %u, and not for layer %u.",
                            BURGH_EXPOSURE_LAYERS - 1, layer);
}

static double mean_of(const burgh_dose *dose, uint32_t layer) {
    return dose->ticks > 0 ? dose->dose[layer] / (double)dose->ticks : 0;
}

burgh_status burgh_town_exposure(const burgh_world *world, burgh_entity entity, uint32_t layer,
                                 burgh_exposure *exposure, burgh_error *error) {
    const burgh_town_ids *ids;
    BURGH_TRY(require_layer(world, layer, &ids, error));
    const burgh_dose *dose = burgh_entity_get(world, entity, ids->dose);
    if (!dose) {
        return BURGH_FAIL(error,
                          burgh_entity_alive(world, entity) ? BURGH_ERROR_NOT_FOUND
                                                            : BURGH_ERROR_STALE_HANDLE,
                          "That is not a resident, a pet or a building of the town.");
    }
    double tick_hours = burgh_world_tick_seconds(world) / 3600;
    *exposure = (burgh_exposure){mean_of(dose, layer), dose->ticks_above[layer] * tick_hours,
                                 (double)dose->ticks * tick_hours};
    return BURGH_OK;
}

burgh_status burgh_town_set_threshold(burgh_world *world, uint32_t layer, double level,
                                      burgh_error *error) {
    const burgh_town_ids *ids;
    BURGH_TRY(require_layer(world, layer, &ids, error));
    if (!(level >= 0 && level <= 1e12)) {
        return BURGH_FAIL(error, BURGH_ERROR_INVALID_ARGUMENT,
                          "The threshold is %g. Give a concentration of 0 or more.", level);
    }
    burgh_town_settings *settings = burgh_resource_edit(world, ids->settings);
    settings->thresholds[layer] = level;
    return BURGH_OK;
}

typedef struct survey {
    burgh_component dose;
    uint32_t layer;
    uint64_t *keys; /* The bits of doubles that are not negative sort as the numbers do. */
    double sum;
} survey;

static void survey_rows(burgh_job *job, void *context) {
    survey *all = context;
    const burgh_dose *doses = burgh_job_read(job, all->dose);
    for (uint32_t row = 0; row < burgh_job_count(job); row++) {
        double mean = mean_of(&doses[row], all->layer);
        all->keys[burgh_job_first(job) + row] = burgh_double_bits(mean);
        all->sum += mean;
    }
}

burgh_status burgh_town_exposure_summary(const burgh_world *world, uint32_t layer, double *mean,
                                         double *percentile_95, burgh_error *error) {
    const burgh_town_ids *ids;
    BURGH_TRY(require_layer(world, layer, &ids, error));
    const burgh_allocator *allocator = burgh_world_allocator(world);
    size_t count = burgh_query_count(world, ids->exposed);
    survey all = {ids->dose, layer,
                  burgh_allocate_zeroed(allocator, 2 * count + 1, sizeof(uint64_t)), 0};
    if (!all.keys) {
        return BURGH_FAIL_MEMORY(error);
    }
    burgh_status status = burgh_query_each(world, ids->exposed, survey_rows, &all, error);
    burgh_sort_keys(all.keys, all.keys + count, count);
    if (mean) {
        *mean = count > 0 ? all.sum / (double)count : 0;
    }
    if (percentile_95) {
        *percentile_95 = count > 0 ? burgh_double_from_bits(all.keys[count - count / 20 - 1]) : 0;
    }
    burgh_release(allocator, all.keys);
    return status;
}
