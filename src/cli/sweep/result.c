/* One run of a sweep, from its number to its result. */
#include "cli/sweep/result.h"

#include "base/error.h"
#include "cli/interrupt.h"
#include "cli/setup.h"
#include "cli/sweep/manifest.h"

#include <burgh/field.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The maps of a big sweep are coarser, so that together they stay within the budget. */
enum { MAX_MAP_CELLS = 256, MAP_BUDGET_BYTES = 512 << 20 };

static size_t map_bytes(uint32_t cells) {
    return (size_t)cells * cells * sizeof(float);
}

static uint64_t checksum_of(const burgh_result *result) {
    return burgh_hash_bytes(&result->size, result->size - sizeof result->checksum, 0);
}

const char *burgh_result_text(const burgh_result *result) {
    return (const char *)result->map + map_bytes(result->map_cells);
}

bool burgh_result_is_sound(const burgh_result *result, size_t size) {
    return size > sizeof *result && result->size == size && result->map_cells <= MAX_MAP_CELLS &&
           sizeof *result + map_bytes(result->map_cells) < size &&
           ((const char *)result)[size - 1] == '\0' && result->checksum == checksum_of(result);
}

static burgh_result *start_result(uint32_t map_cells, const char *text) {
    size_t size = sizeof(burgh_result) + map_bytes(map_cells) + strlen(text) + 1;
    burgh_result *result = calloc(1, size);
    if (result != NULL) {
        result->size = size;
        result->map_cells = map_cells;
        memcpy((char *)result->map + map_bytes(map_cells), text, strlen(text) + 1);
    }
    return result;
}

/* The share of coarse cell `coarse` that fine cell `fine` covers, along one axis. */
static double overlap(uint32_t coarse, uint32_t fine, double ratio) {
    return (fmin(fine + 1, (coarse + 1) * ratio) - fmax(fine, coarse * ratio)) / ratio;
}

/* Averages by area, so that a narrow plume keeps its amount. */
static void coarsen(const float *fine, uint32_t fine_cells, float *coarse, uint32_t cells) {
    double ratio = (double)fine_cells / cells;
    for (uint32_t cell = 0; cell < cells * cells; cell++) {
        uint32_t column = cell % cells, row = cell / cells;
        double sum = 0;
        for (uint32_t north = row * fine_cells / cells; north * cells < (row + 1) * fine_cells;
             north++) {
            for (uint32_t east = column * fine_cells / cells;
                 east * cells < (column + 1) * fine_cells; east++) {
                sum += fine[east + north * fine_cells] * overlap(column, east, ratio) *
                       overlap(row, north, ratio);
            }
        }
        coarse[cell] = (float)sum;
    }
}

static burgh_result *pack(const burgh_sweep_plan *plan, const burgh_world *world,
                          const char *summary) {
    const burgh_air_settings *air = burgh_air_settings_get(world, 0);
    if (air == NULL || !air->statistics || plan->option_count == 1) {
        return start_result(0, summary);
    }
    double affordable = sqrt((double)MAP_BUDGET_BYTES / sizeof(float) / plan->run_count);
    uint32_t cells = (uint32_t)fmin(fmin(air->cells, MAX_MAP_CELLS), affordable);
    float *mean = malloc(map_bytes(air->cells));
    burgh_result *result = NULL;
    if (mean != NULL &&
        burgh_air_statistics_read(world, 0, air->cells * air->cells, mean, NULL, NULL) ==
            BURGH_OK &&
        (result = start_result(cells, summary)) != NULL) {
        result->map_metres = burgh_air_size(world);
        coarsen(mean, air->cells, result->map, cells);
    }
    free(mean);
    return result;
}

static burgh_status step_to_end(const burgh_setup *setup, burgh_run_watch *watch,
                                burgh_error *error) {
    uint64_t ticks = burgh_scenario_ticks(setup->scenario, setup->world);
    for (uint64_t done = 0, batch = 1; done < ticks && !atomic_load(&watch->should_stop);) {
        uint64_t before = burgh_clock_nanoseconds();
        batch = batch < ticks - done ? batch : ticks - done;
        BURGH_TRY(burgh_world_step(setup->world, batch, error));
        done += batch;
        atomic_store(&watch->share, (double)done / (double)ticks);
        batch = burgh_next_batch(batch, burgh_clock_nanoseconds() - before);
    }
    return BURGH_OK;
}

static burgh_status simulate(burgh_setup *setup, uint32_t thread_count, burgh_run_watch *watch,
                             char **summary, burgh_error *error) {
    BURGH_TRY(burgh_scenario_build(setup->scenario,
                                   BURGH_DEF(burgh_world_def, .thread_count = thread_count,
                                             .log = burgh_warnings_log(&setup->warnings)),
                                   &setup->world, error));
    BURGH_TRY(burgh_manifest_check_inputs(setup->scenario, error));
    uint64_t started = burgh_clock_nanoseconds();
    BURGH_TRY(step_to_end(setup, watch, error));
    burgh_run_def run = burgh_setup_describe(setup);
    run.wall_seconds = (double)(burgh_clock_nanoseconds() - started) * 1e-9;
    return burgh_run_summarise(setup->world, &run, summary, error);
}

burgh_result *burgh_result_of_run(const burgh_sweep_plan *plan, uint32_t run, uint32_t thread_count,
                                  burgh_run_watch *watch) {
    burgh_error error = {"out of memory"};
    burgh_setup setup = {.warnings.is_quiet = true};
    char *summary = NULL;
    burgh_result *result = NULL;
    if (burgh_sweep_plan_run_scenario(plan, run, &setup.scenario, &error) == BURGH_OK &&
        simulate(&setup, thread_count, watch, &summary, &error) == BURGH_OK) {
        result = pack(plan, setup.world, summary);
    }
    burgh_json_release(summary);
    burgh_setup_release(&setup);
    if (result == NULL && (result = start_result(0, error.message)) != NULL) {
        result->has_failed = true;
    }
    if (result == NULL || atomic_load(&watch->should_stop)) {
        free(result);
        return NULL;
    }
    result->run = run;
    result->checksum = checksum_of(result);
    return result;
}
