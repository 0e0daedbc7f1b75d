/* The air's system. At the end of each interval, a layer advects, spreads, decays and fades, and
 * then its sources emit. It runs in parallel strips, and only while PollutionParameters exists. */
#include "base/bits.h"
#include "base/error.h"
#include "base/random.h"
#include "ecs/install.h"
#include "field/air/kernels.h"
#include "field/air/monitor.h"
#include "field/air/source.h"
#include "field/weather/conditions.h"

#include <math.h>
#include <stdatomic.h>

typedef struct air_ids {
    burgh_component parameters;
    burgh_resource air, wind, sources, monitors;
    burgh_counter saturated;
} air_ids;

typedef struct strips {
    burgh_air_step step;
    burgh_counter saturated;
    atomic_bool has_failed;
} strips;

static bool make_room(burgh_job *job, uint32_t cells, burgh_air_strip *strip) {
    size_t stride = burgh_air_offsets_stride(cells);
    strip->rows = burgh_job_scratch(job, BURGH_AIR_STRIP_BUFFERS * burgh_air_strip_stride(cells),
                                    sizeof *strip->rows);
    strip->shares = burgh_job_scratch(job, burgh_air_share_count(cells), sizeof *strip->shares);
    strip->fetches = burgh_job_scratch(job, stride, sizeof *strip->fetches);
    strip->offsets[0] = burgh_job_scratch(job, 2 * stride, sizeof(double));
    strip->offsets[1] = burgh_job_scratch(job, 2 * stride, sizeof(double));
    return strip->rows != NULL && strip->shares != NULL && strip->fetches != NULL &&
           strip->offsets[0] != NULL && strip->offsets[1] != NULL;
}

/* A strip advects the row on either side as well, so taller strips waste less. */
static uint32_t strip_rows(const burgh_world *world, uint32_t cells) {
    uint32_t threads = burgh_world_thread_count(world);
    return BURGH_CLAMP((cells + threads - 1) / threads, 32, 256);
}

static void update_strip(burgh_job *job, void *context) {
    strips *work = context;
    burgh_air_strip strip = {.first = burgh_job_first(job),
                             .end = burgh_job_first(job) + burgh_job_count(job),
                             .split_row = UINT32_MAX,
                             .offsets_row = {UINT32_MAX, UINT32_MAX}};
    if (!make_room(job, work->step.cells, &strip)) {
        atomic_store(&work->has_failed, true);
        return;
    }
    burgh_world *world = burgh_job_world(job);
    uint32_t saturated =
        BURGH_WIDE_PICK(burgh_world_simd(world), burgh_air_update_strip)(&work->step, &strip);
    if (saturated > 0) {
        burgh_counter_add(world, work->saturated, saturated);
    }
}

/* Rounds up or down at random, so that the mean is exact. */
static double round_at_random(double value, burgh_random *random) {
    return floor(value + burgh_bits_to_unit(burgh_random_next(random)));
}

static void draw_for_update(const burgh_world *world, uint32_t index,
                            const burgh_air_settings *settings, double seconds,
                            burgh_air_step *step) {
    uint64_t purpose = burgh_hash_text(BURGH_AIR_SYSTEM) + index;
    burgh_random random =
        burgh_random_stream(burgh_world_seed(world), purpose, burgh_world_tick(world));
    step->dither_key = burgh_random_next(&random);
    double fade = round_at_random(settings->fade * (seconds / BURGH_SECONDS_PER_DAY), &random);
    step->fade = (uint16_t)BURGH_MIN(fade, INT16_MAX);
    double kept =
        round_at_random(65536.0 * burgh_air_share_left(seconds, settings->half_life), &random);
    step->decays = kept <= UINT16_MAX;
    step->kept = (uint16_t)BURGH_MIN(kept, UINT16_MAX);
    step->decay_dither = (uint16_t)burgh_random_next(&random);
}

static bool prepare_emission(const burgh_world *world, const air_ids *ids, const burgh_air *air,
                             uint32_t index, const burgh_wind_map *wind, double start,
                             const burgh_air_raster **emitted) {
    /* The declared write is of the cache alone, which checks itself against what it was made from.
     * An edit would make every snapshot copy the sources, and every rollback drop the cache. */
    burgh_air_sources *all = (burgh_air_sources *)burgh_resource_get(world, ids->sources);
    const burgh_pollution_parameters *parameters = burgh_singleton_get(world, ids->parameters);
    double since_midnight = burgh_weather_clock(burgh_weather_of(world), start);
    burgh_air_conditions conditions = burgh_air_conditions_for(
        &burgh_air_layer_at(air, index)->settings, &air->workspaces[index].pace, since_midnight,
        parameters->emission_scale);
    double middle = since_midnight + air->workspaces[index].pace.seconds / 2;
    burgh_calendar date = burgh_calendar_at(burgh_weather_of(world), burgh_conditions_of(world),
                                            middle / BURGH_SECONDS_PER_HOUR);
    conditions.weekday = date.weekday;
    conditions.month = date.month;
    return burgh_air_emission_prepare(burgh_world_allocator(world), &all->emissions[index],
                                      &all->sources.rows, index, &conditions, wind, emitted);
}

static void update_layer(burgh_job *job, const air_ids *ids, uint32_t index) {
    burgh_world *world = burgh_job_world(job);
    burgh_air *air = burgh_resource_edit(world, ids->air);
    burgh_air_layer *layer = burgh_air_layer_at(air, index);
    burgh_air_workspace *workspace = &air->workspaces[index];
    const burgh_air_pace *pace = &workspace->pace;
    const burgh_cell_store *wind_store = burgh_resource_get(world, ids->wind);
    const burgh_wind_map *wind = wind_store->values.items;
    uint64_t end_tick = burgh_world_tick(world) + 1;
    double end = (double)end_tick * burgh_world_tick_seconds(world);
    double start = (double)(end_tick - pace->interval) * burgh_world_tick_seconds(world);

    strips work = {.step = {.before = layer->values.items,
                            .after = workspace->spare.items,
                            .cells = layer->settings.cells,
                            .spread = pace->spread,
                            .clamps = layer->settings.edge == BURGH_EDGE_CLAMPED,
                            .dithers = layer->settings.rounding == BURGH_ROUNDING_DITHERED,
                            .plan = &workspace->plan,
                            .saturated = layer->saturated.items,
                            .sums = layer->settings.statistics ? layer->sums.items : NULL,
                            .peaks = layer->peaks.items},
                   .saturated = ids->saturated};
    if (!prepare_emission(world, ids, air, index, wind, start, &work.step.emitted)) {
        burgh_job_fail(job, BURGH_ERROR_OUT_OF_MEMORY, "out of memory");
        return;
    }
    draw_for_update(world, index, &layer->settings, pace->seconds, &work.step);
    work.step.replans =
        burgh_air_plan_retarget(&workspace->plan, wind, pace->advection / pace->cell_size);
    burgh_job_for(job, layer->settings.cells, strip_rows(world, layer->settings.cells),
                  update_strip, &work);
    if (atomic_load(&work.has_failed)) {
        workspace->plan.is_kept = false;
        return;
    }
    burgh_air_swap_in_spare(layer, workspace);
    layer->updates++;
    if (layer->settings.statistics) {
        burgh_air_statistics_advance(layer);
    }
    double since_midnight = burgh_weather_clock(burgh_weather_of(world), (start + end) / 2);
    burgh_air_background_choose(layer, floor(since_midnight / BURGH_SECONDS_PER_HOUR));
    burgh_air_monitors_sample(job, index, start, end, false);
    burgh_air_monitors_record(job, index, end);
}

static void update(burgh_job *job, void *context) {
    const air_ids *ids = context;
    const burgh_world *world = burgh_job_world(job);
    const burgh_air *air = burgh_resource_get(world, ids->air);
    for (uint32_t index = 0; index < air->layers.count; index++) {
        if (burgh_air_layer_at(air, index)->settings.model == BURGH_AIR_CELLS &&
            (burgh_world_tick(world) + 1) % air->workspaces[index].pace.interval == 0) {
            update_layer(job, ids, index);
        }
    }
}

burgh_status burgh_air_update_register(burgh_world *world, burgh_error *error) {
    air_ids ids = {.parameters = burgh_component_find(world, BURGH_POLLUTION_PARAMETERS_COMPONENT),
                   .air = burgh_resource_find(world, BURGH_AIR_RESOURCE),
                   .wind = burgh_resource_find(world, BURGH_WIND_MAP),
                   .sources = burgh_resource_find(world, BURGH_AIR_SOURCES_RESOURCE),
                   .monitors = burgh_resource_find(world, BURGH_AIR_MONITORS_RESOURCE)};
    BURGH_TRY(burgh_counter_register(world, "warning.air_saturated_cells", &ids.saturated, error));
    const burgh_system_def system = {
        .name = BURGH_AIR_SYSTEM,
        .function = update,
        .phase = BURGH_PHASE_ENVIRONMENT,
        BURGH_TERMS({ids.parameters, BURGH_SINGLETON},
                    {burgh_resource_find(world, BURGH_WEATHER_RESOURCE), BURGH_RESOURCE},
                    {burgh_resource_find(world, BURGH_CONDITIONS_RESOURCE), BURGH_RESOURCE},
                    {ids.wind, BURGH_RESOURCE}, {ids.sources, BURGH_RESOURCE | BURGH_WRITE},
                    {ids.air, BURGH_RESOURCE | BURGH_WRITE},
                    {ids.monitors, BURGH_RESOURCE | BURGH_WRITE})};
    return burgh_install_systems(world, &system, 1, &ids, sizeof ids, error);
}
