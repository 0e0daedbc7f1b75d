/* Counting exposure. Buildings, and those who are out, sample the air in turn where they are now,
 * and count that for the time since their last turn. Whoever is indoors has the turn and the sample
 * of the building. Where the air stands still for long, buildings have only a few turns an hour. */
#include "town/air/air.h"

#include "base/bits.h"
#include "ecs/install.h"
#include "field/air/layer.h"

#include <stdatomic.h>

enum { BATCH_ROWS = 128, ROWS_AHEAD = 16, CYCLE_TICKS = 256, SMALL_TOWN_INTERVAL = 64 };

/* The longest that a stay goes uncounted. It divides an hour. */
#define STAY_SECONDS 900.0

typedef struct exposure_setup {
    burgh_town_ids ids;
    burgh_resource town_air;
    burgh_query buildings, indoors, on_trips;
} exposure_setup;

/* What is breathed in the buildings whose turn it is, by their places in their query. It only saves
 * work: a building that is not found here is sampled again. */
typedef struct indoor_air {
    atomic_uint *slots; /* By the low bits of an entity's index: its place plus 1, or 0. */
    uint32_t mask;
    burgh_entity *buildings;
    double *values; /* A building's layers together. */
} indoor_air;

/* What one run of the system knows. */
typedef struct exposure_run {
    const burgh_town_ids *ids;
    const burgh_world *world;
    const burgh_air *layers;
    const burgh_town_air *air;
    const burgh_town_settings *settings;
    indoor_air inside;
    uint64_t number, now; /* Of the run, and the end of this tick. */
    uint32_t layer_count, interval, street_turns;
    uint32_t building_turns; /* 0 if no building has this one. */
    bool skips, counts_stays;
} exposure_run;

/* The rows of one call, and those of them that wait for a sample. */
typedef struct exposure_batch {
    const exposure_run *run;
    burgh_dose *doses;
    burgh_further_dose *further; /* NULL while there are only the first layers. */
    uint32_t count;
    uint32_t rows[BATCH_ROWS];
    uint64_t untils[BATCH_ROWS];
    burgh_point2 places[BATCH_ROWS];
    const burgh_building_link *links[BATCH_ROWS]; /* NULL for what is no building. */
    double shares[BATCH_ROWS];                    /* Of the air outside. */
    double values[BURGH_MAX_AIR_LAYERS][BATCH_ROWS];
} exposure_batch;

static double indoor_share(const exposure_run *run, const burgh_building_link *link) {
    const burgh_indoor_shares *indoor = &run->air->settings.indoor;
    const double shares[] = {
        [BURGH_USE_HOME] = indoor->home,         [BURGH_USE_SHOP] = indoor->shop,
        [BURGH_USE_WORK] = indoor->work,         [BURGH_USE_SCHOOL] = indoor->school,
        [BURGH_USE_INDUSTRY] = indoor->industry, [BURGH_USE_PARK] = 1.0,
        [BURGH_USE_OTHER] = indoor->other,       [BURGH_USE_MIXED] = indoor->mixed};
    return link != NULL && link->use < BURGH_COUNT(shares) ? shares[link->use] : 1.0;
}

/* Counts a value of each layer, `stride` apart, for the time up to the tick `until`. */
BURGH_INLINE void breathe(const exposure_batch *batch, uint32_t row, uint64_t until,
                          const double *values, size_t stride, double share) {
    const exposure_run *run = batch->run;
    burgh_dose *dose = &batch->doses[row];
    uint32_t ticks =
        run->skips ? 0 : (uint32_t)(until - BURGH_MAX(dose->until, run->settings->air_since));
    dose->until = until;
    dose->ticks += ticks;
    for (uint32_t layer = 0; layer < run->layer_count; layer++) {
        double concentration = values[layer * stride] * share;
        uint32_t above = concentration > run->settings->thresholds[layer] ? ticks : 0;
        if (layer < BURGH_FIRST_LAYERS) {
            dose->dose[layer] += concentration * ticks;
            dose->ticks_above[layer] += above;
        } else {
            batch->further[row].dose[layer - BURGH_FIRST_LAYERS] += concentration * ticks;
            batch->further[row].ticks_above[layer - BURGH_FIRST_LAYERS] += above;
        }
    }
}

/* False if the rows have yet to be given room for all the layers. */
static bool open_batch(burgh_job *job, const exposure_run *run, exposure_batch *batch) {
    batch->run = run;
    batch->count = 0;
    batch->doses = burgh_job_write(job, run->ids->dose);
    batch->further = burgh_job_write(job, run->ids->further_dose);
    bool has_room = run->layer_count <= BURGH_FIRST_LAYERS || batch->further != NULL;
    for (uint32_t row = 0; !has_room && row < burgh_job_count(job); row++) {
        burgh_commands_set(burgh_job_commands(job, row), burgh_job_entity(job, row),
                           run->ids->further_dose, NULL);
    }
    return has_room;
}

/* Looks up the buildings that have been worked out already, and asks the sampler for the rest. */
static void find_values(exposure_batch *batch, uint32_t layer) {
    const exposure_run *run = batch->run;
    const burgh_town_air *air = run->air;
    bool is_known = layer < air->layer_count && burgh_air_standing(run->layers, layer) != NULL &&
                    air->stamp == burgh_air_stamp(run->layers);
    burgh_point2 places[BATCH_ROWS];
    uint32_t asked[BATCH_ROWS], count = 0;
    for (uint32_t index = 0; index < batch->count; index++) {
        uint32_t row =
            is_known && batch->links[index] != NULL ? batch->links[index]->row : UINT32_MAX;
        if (row < air->place_count && burgh_same_point(air->places[row], batch->places[index])) {
            batch->values[layer][index] = air->values[(size_t)layer * air->place_count + row];
        } else {
            places[count] = batch->places[index];
            asked[count++] = index;
        }
    }
    if (count > 0) {
        double answers[BATCH_ROWS];
        burgh_air_read(run->world, layer,
                       (burgh_air_places){places, 0, count, BURGH_BREATHING_HEIGHT}, answers, NULL);
        for (uint32_t index = 0; index < count; index++) {
            batch->values[layer][asked[index]] = answers[index];
        }
    }
}

/* Empties the batch. Its values stay until it is next filled. */
static void breathe_batch(exposure_batch *batch) {
    for (uint32_t layer = 0; layer < batch->run->layer_count && batch->count > 0; layer++) {
        find_values(batch, layer);
    }
    for (uint32_t index = 0; index < batch->count; index++) {
        breathe(batch, batch->rows[index], batch->untils[index], &batch->values[0][index],
                BATCH_ROWS, batch->shares[index]);
    }
    batch->count = 0;
}

static void add_place(exposure_batch *batch, uint32_t row, const burgh_transform *place,
                      const burgh_building_link *link, double share, uint64_t until) {
    if (batch->count == BATCH_ROWS) {
        breathe_batch(batch);
    }
    uint32_t index = batch->count++;
    BURGH_PREFETCH(&batch->doses[row]);
    batch->rows[index] = row;
    batch->untils[index] = until;
    batch->places[index] =
        place != NULL ? (burgh_point2){place->position.x, place->position.y} : (burgh_point2){0, 0};
    batch->links[index] = link;
    batch->shares[index] = share;
}

static void add_stay(exposure_batch *batch, uint32_t row, burgh_entity building, uint64_t until) {
    const exposure_run *run = batch->run;
    const burgh_building_link *link = burgh_entity_get(run->world, building, run->ids->building);
    add_place(batch, row, burgh_entity_get(run->world, building, BURGH_TRANSFORM), link,
              indoor_share(run, link), until);
}

/* ---- Buildings, and those who are in them ---- */

static void breathe_at_buildings(burgh_job *job, void *context) {
    const exposure_run *run = context;
    exposure_batch batch;
    if (!open_batch(job, run, &batch)) {
        return;
    }
    const burgh_transform *places = burgh_job_read(job, BURGH_TRANSFORM);
    const burgh_building_link *links = burgh_job_read(job, run->ids->building);
    const indoor_air *inside = &run->inside;
    uint32_t count = 0, first = burgh_job_first(job);
    const uint32_t *rows = burgh_job_turn(job, run->building_turns, &count);
    for (uint32_t done = 0; done < count; done += BATCH_ROWS) {
        uint32_t taken = BURGH_MIN(count - done, BATCH_ROWS);
        for (const uint32_t *row = rows + done; row < rows + done + taken; row++) {
            add_place(&batch, *row, &places[*row], links != NULL ? &links[*row] : NULL, 1,
                      run->now);
        }
        breathe_batch(&batch);
        for (uint32_t index = 0; index < taken; index++) {
            size_t place = first + batch.rows[index];
            burgh_entity building = burgh_job_entity(job, batch.rows[index]);
            double share = indoor_share(run, batch.links[index]);
            for (uint32_t layer = 0; layer < run->layer_count; layer++) {
                inside->values[place * run->layer_count + layer] =
                    batch.values[layer][index] * share;
            }
            inside->buildings[place] = building;
            atomic_store_explicit(&inside->slots[building.index & inside->mask],
                                  (uint32_t)place + 1, memory_order_relaxed);
        }
    }
}

static void breathe_indoors(burgh_job *job, void *context) {
    const exposure_run *run = context;
    uint32_t *rows = burgh_job_scratch(job, burgh_job_count(job), sizeof *rows);
    exposure_batch batch;
    if (rows == NULL || !open_batch(job, run, &batch)) {
        return;
    }
    const burgh_entity *buildings = burgh_job_read(job, run->ids->pets.current_building);
    const indoor_air inside = run->inside;
    uint64_t number = run->number;
    uint32_t count = 0, turns = run->building_turns;
    for (uint32_t row = 0, end = burgh_job_count(job); row < end; row++) {
        rows[count] = row;
        count += burgh_has_turn(buildings[row].index, number, turns);
    }
    for (uint32_t index = 0; index < count; index++) {
        BURGH_PREFETCH(&batch.doses[rows[BURGH_MIN(index + ROWS_AHEAD, count - 1)]]);
        burgh_entity building = buildings[rows[index]];
        size_t slot =
            atomic_load_explicit(&inside.slots[building.index & inside.mask], memory_order_relaxed);
        if (slot != 0 && burgh_entity_equal(inside.buildings[slot - 1], building)) {
            breathe(&batch, rows[index], run->now, &inside.values[(slot - 1) * run->layer_count], 1,
                    1);
        } else {
            add_stay(&batch, rows[index], building, run->now);
        }
    }
    breathe_batch(&batch);
}

static bool make_indoor_air(burgh_job *job, uint32_t count, uint32_t layer_count,
                            indoor_air *inside) {
    size_t slots = 1;
    while (slots < count) {
        slots *= 2;
    }
    *inside =
        (indoor_air){burgh_job_scratch(job, slots, sizeof *inside->slots), (uint32_t)(slots - 1),
                     burgh_job_scratch(job, (size_t)count + 1, sizeof *inside->buildings),
                     burgh_job_scratch(job, (size_t)count * layer_count + 1, sizeof(double))};
    for (size_t slot = 0; inside->slots != NULL && slot < slots; slot++) {
        atomic_init(&inside->slots[slot], 0);
    }
    return inside->slots != NULL && inside->buildings != NULL && inside->values != NULL;
}

/* ---- Those who are out ---- */

/* What a sample in the street stands for. */
static uint64_t sample_ticks(const exposure_run *run) {
    return (uint64_t)run->street_turns * run->interval;
}

/* Whether a sample at that tick would leave some time before it uncounted. */
static bool is_behind(const exposure_run *run, const burgh_dose *dose, uint64_t sampled_at) {
    return BURGH_MAX(dose->until, run->settings->air_since) + sample_ticks(run) < sampled_at;
}

/* Counts what is left of the stay that a record's creature has ended, or has yet to end. Returns
 * whether that leaves time for the street. */
static bool close_stay(exposure_batch *batch, uint32_t row, burgh_entity creature,
                       uint64_t sampled_at) {
    const exposure_run *run = batch->run;
    const burgh_trip_source *wait =
        burgh_entity_get(run->world, creature, run->ids->pets.trip_source);
    if (wait != NULL && burgh_entity_alive(run->world, wait->building)) {
        add_stay(batch, row, wait->building, run->now);
        return false;
    }
    const burgh_trip *trip = is_behind(run, &batch->doses[row], sampled_at)
                                 ? burgh_entity_get(run->world, creature, run->ids->trip)
                                 : NULL;
    if (trip != NULL && burgh_entity_alive(run->world, trip->source)) {
        add_stay(batch, row, trip->source, sampled_at - sample_ticks(run));
    }
    return true;
}

static void breathe_on_trips(burgh_job *job, void *context) {
    const exposure_run *run = context;
    exposure_batch batch;
    if (!open_batch(job, run, &batch)) {
        return;
    }
    const burgh_entity *creatures = burgh_job_read(job, run->ids->pets.current_transport);
    for (uint32_t row = 0, count = burgh_job_count(job); row < count; row++) {
        /* By the creature: a record sets out at its own turn, so that would sample every trip at
         * the same distances from the door. */
        uint32_t turn = creatures[row].index + creatures[row].generation + (uint32_t)run->number;
        if ((turn & (run->street_turns - 1)) == 0 &&
            (!run->counts_stays || close_stay(&batch, row, creatures[row], run->now))) {
            const burgh_transform place = burgh_place_or_ride(run->world, creatures[row]);
            add_place(&batch, row, &place, NULL, 1, run->now);
        }
    }
    breathe_batch(&batch);
    /* A plan's trip has no wait before it, and so may be over before the record's turn comes. */
    bool has_plans = run->counts_stays && burgh_job_read(job, run->ids->plan) != NULL;
    for (uint32_t row = 0; has_plans && row < burgh_job_count(job); row++) {
        if (is_behind(run, &batch.doses[row], run->now + run->interval)) {
            (void)close_stay(&batch, row, creatures[row], run->now + run->interval);
        }
    }
    breathe_batch(&batch);
}

/* ---- The system ---- */

static bool all_layers_stand(const exposure_run *run) {
    for (uint32_t layer = 0; layer < run->layer_count; layer++) {
        if (burgh_air_standing(run->layers, layer) == NULL) {
            return false;
        }
    }
    return run->layer_count > 0;
}

/* The air at a building stands still through a spell, so stays are counted as that ends. They are
 * also counted at its quarters, and as the air starts, so that a reading is never far behind. */
static bool stays_are_due(const exposure_run *run) {
    double tick_seconds = burgh_world_tick_seconds(run->world);
    double left = burgh_air_standing(run->layers, 0)->to - (double)run->now * tick_seconds;
    left -= STAY_SECONDS * floor(left / STAY_SECONDS);
    return left < CYCLE_TICKS * tick_seconds ||
           run->now - run->settings->air_since <= sample_ticks(run);
}

/* Air that stands for an hour needs half the samples of air that drifts, unless ticks are so long
 * that whole hours would be missed. A small town takes its turns in fewer runs, and its buildings
 * have theirs together. False if this run has none. */
static bool choose_turns(exposure_run *run) {
    uint64_t tick = burgh_world_tick(run->world);
    bool stands = run->air->stamp != 0, hurries = burgh_world_tick_seconds(run->world) > 1.0;
    bool is_small = burgh_town_is_small(run->world, run->ids);
    run->interval = is_small && !hurries ? SMALL_TOWN_INTERVAL : BURGH_EXPOSURE_INTERVAL;
    run->number = tick / run->interval;
    uint32_t turns = CYCLE_TICKS / run->interval;
    run->street_turns = !stands ? turns : hurries ? 1 : 2 * turns;
    run->counts_stays = stands && !hurries && all_layers_stand(run);
    run->building_turns = run->counts_stays ? turns : run->street_turns;
    if (is_small) {
        run->building_turns = (run->number + 1) % run->building_turns == 0;
    }
    return tick % run->interval >= run->interval - BURGH_EXPOSURE_INTERVAL;
}

static void count_exposure(burgh_job *job, void *context) {
    const exposure_setup *setup = context;
    const burgh_world *world = burgh_job_world(job);
    exposure_run run = {.ids = &setup->ids,
                        .world = world,
                        .layers = burgh_resource_get(world, setup->ids.air),
                        .air = burgh_resource_get(world, setup->town_air),
                        .settings = burgh_resource_get(world, setup->ids.settings),
                        .now = burgh_world_tick(world) + 1};
    run.layer_count = run.layers->layers.count;
    run.skips = burgh_air_skips(run.layers);
    if (!choose_turns(&run)) {
        return;
    }
    if (run.building_turns > 0 && (!run.counts_stays || stays_are_due(&run)) &&
        make_indoor_air(job, burgh_query_count(world, setup->buildings), run.layer_count,
                        &run.inside)) {
        burgh_job_each(job, setup->buildings, 0, breathe_at_buildings, &run);
        burgh_job_each(job, setup->indoors, 0, breathe_indoors, &run);
    }
    burgh_job_each(job, setup->on_trips, 0, breathe_on_trips, &run);
}

#define BREATHING_TERMS(ids)                                                                       \
    {(ids)->dose, BURGH_WRITE}, {(ids)->further_dose, BURGH_WRITE | BURGH_OPTIONAL}, BURGH_IN_PLAY

burgh_status burgh_exposure_register(burgh_world *world, const burgh_town_ids *ids,
                                     burgh_error *error) {
    BURGH_TRY(burgh_town_air_register(world, ids, error));
    exposure_setup setup = {.ids = *ids,
                            .town_air = burgh_resource_find(world, BURGH_TOWN_AIR_RESOURCE)};
    burgh_component building = ids->pets.current_building, creature = ids->pets.current_transport;
    /* A record with a building and a creature is in the building. */
    const burgh_query_row queries[] = {
        {&setup.buildings, BURGH_TERMS(BREATHING_TERMS(ids), {BURGH_TRANSFORM, BURGH_READ},
                                       {ids->building, BURGH_OPTIONAL}, {building, BURGH_WITHOUT},
                                       {creature, BURGH_WITHOUT})},
        {&setup.indoors, BURGH_TERMS(BREATHING_TERMS(ids), {building, BURGH_READ})},
        {&setup.on_trips, BURGH_TERMS(BREATHING_TERMS(ids), {creature, BURGH_READ},
                                      {building, BURGH_WITHOUT}, {ids->plan, BURGH_OPTIONAL})}};
    BURGH_TRY(burgh_install_queries(world, queries, BURGH_COUNT(queries), error));
    const burgh_system_def system = {
        .name = "town.exposure",
        .function = count_exposure,
        .flags = BURGH_SYSTEM_ONCE,
        .phase = BURGH_PHASE_OBSERVE,
        BURGH_TERMS(BREATHING_TERMS(ids), {building, BURGH_LOOKUP}, {creature, BURGH_LOOKUP},
                    {BURGH_TRANSFORM, BURGH_LOOKUP}, {ids->building, BURGH_LOOKUP},
                    {ids->plan, BURGH_LOOKUP}, {ids->pets.trip_source, BURGH_LOOKUP},
                    {ids->trip, BURGH_LOOKUP}, {ids->air, BURGH_RESOURCE},
                    {setup.town_air, BURGH_RESOURCE}, {ids->settings, BURGH_RESOURCE})};
    return burgh_install_systems(world, &system, 1, &setup, sizeof setup, error);
}
