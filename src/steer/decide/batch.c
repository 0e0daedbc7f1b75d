/* Runs an asset's parts on a batch, copying their columns in from the chunks and out again. */
#include "steer/decide/batch.h"

#include <assert.h>

enum { ALIGNMENT = 64 };

/* Hands out the room after the state. With no room, it only adds up the sizes. */
static size_t lay_out(char *room, const burgh_asset *asset) {
    burgh_batch_state *state = (burgh_batch_state *)room;
    size_t used = burgh_round_up(sizeof *state, ALIGNMENT);
    for (uint32_t group = 0; group < asset->neighbour_group_count; group++) {
        if (state != NULL) {
            state->ranks[group] = (burgh_neighbour_rank *)(room + used);
        }
        used += asset->neighbour_groups[group].nearest * sizeof(burgh_neighbour_rank);
    }
    for (uint32_t group = 0; group < asset->ray_group_count; group++) {
        size_t count = (size_t)asset->ray_groups[group].count * BURGH_BATCH_SIZE;
        if (state != NULL) {
            state->rays[group] = (burgh_ray *)(room + used);
            state->hits[group] = (burgh_ray_hit *)(state->rays[group] + count);
        }
        used += count * (sizeof(burgh_ray) + sizeof(burgh_ray_hit));
    }
    for (uint32_t behaviour = 0; behaviour < asset->behaviour_count; behaviour++) {
        if (state != NULL) {
            state->results[behaviour] = room + used;
        }
        used += asset->result->channel_count * sizeof(float[BURGH_BATCH_SIZE]);
    }
    if (state != NULL) {
        state->column_room = room + used;
    }
    return used + (size_t)asset->column_bytes * BURGH_BATCH_SIZE;
}

size_t burgh_batch_room(const burgh_asset *asset) {
    return lay_out(NULL, asset);
}

burgh_batch_state *burgh_batch_begin(void *room, const burgh_steer_setup *setup,
                                     const burgh_population *population,
                                     const burgh_agent_queue *queue) {
    burgh_batch_state *state = room;
    const burgh_asset *asset = queue->asset;
    (void)lay_out(room, asset);
    state->batch = (burgh_batch){.world = population->world,
                                 .dimensions = asset->mover.way == BURGH_MOVES_FLYING ? 3 : 2,
                                 .seconds = (float)burgh_world_tick_seconds(population->world),
                                 .velocity = &state->velocity,
                                 .radius = state->radius,
                                 .speed = state->speed};
    state->setup = setup;
    state->population = population;
    state->queue = queue;
    state->explaining = false;
    state->result_size =
        asset->result != NULL ? asset->result->channel_count * sizeof(float[BURGH_BATCH_SIZE]) : 0;
    return state;
}

BURGH_INLINE void copy_rows(char *const *spans, const uint32_t *ids, uint32_t count, size_t size,
                            char *copies, bool outward) {
    for (uint32_t agent = 0; agent < count; agent++) {
        char *value = spans[ids[agent] / BURGH_SPAN_ROWS] + (ids[agent] % BURGH_SPAN_ROWS) * size;
        char *copy = copies + agent * size;
        memcpy(outward ? value : copy, outward ? copy : value, size);
    }
}

BURGH_INLINE char *first_value(const burgh_batch_state *state, uint32_t column) {
    return (char *)burgh_population_value(state->population, column, *state->ids);
}

/* Then its columns can be used where they are. */
static bool is_a_full_row(const burgh_batch_state *state) {
    return state->in_a_row && state->batch.count == BURGH_BATCH_SIZE;
}

/* A copy of a size that the compiler knows is a few moves instead of a call. */
BURGH_INLINE void copy_column(const burgh_batch_state *state, uint32_t column, char *copies,
                              bool outward) {
    char *const *spans = burgh_population_column(state->population, column);
    size_t size = state->population->assets->columns.sizes[column];
    if (state->in_a_row) {
        char *values = first_value(state, column);
        memcpy(outward ? values : copies, outward ? copies : values, size * state->batch.count);
    } else if (size == sizeof(burgh_body)) {
        copy_rows(spans, state->ids, state->batch.count, sizeof(burgh_body), copies, outward);
    } else if (size == sizeof(burgh_vector3)) {
        copy_rows(spans, state->ids, state->batch.count, sizeof(burgh_vector3), copies, outward);
    } else if (size == sizeof(burgh_path)) {
        copy_rows(spans, state->ids, state->batch.count, sizeof(burgh_path), copies, outward);
    } else {
        copy_rows(spans, state->ids, state->batch.count, size, copies, outward);
    }
}

/* Lanes after the last agent repeat it. */
BURGH_INLINE const void *whole_lanes(const burgh_batch_state *state, uint32_t column, size_t size,
                                     void *room) {
    if (is_a_full_row(state)) {
        return first_value(state, column);
    }
    char *copies = room;
    copy_column(state, column, copies, false);
    uint32_t count = state->batch.count;
    for (uint32_t agent = count; agent < burgh_batch_padded(count); agent++) {
        memcpy(copies + agent * size, copies + (count - 1) * size, size);
    }
    return copies;
}

/* Where the agents are in an index's own order, its search has given their velocities. */
static void gather_own_details(burgh_batch_state *state) {
    burgh_vector3 velocities[BURGH_BATCH_SIZE];
    burgh_body bodies[BURGH_BATCH_SIZE];
    BURGH_WIDE_PICK(burgh_world_simd(state->batch.world), burgh_batch_unpack)
    (state,
     state->queue->whole_index
         ? NULL
         : whole_lanes(state, BURGH_COLUMN_VELOCITY, sizeof *velocities, velocities),
     whole_lanes(state, BURGH_COLUMN_BODY, sizeof *bodies, bodies));
}

static bool is_written(const burgh_batch_state *state, uint32_t term) {
    return state->part->columns[term] != BURGH_NO_COLUMN && !state->explaining &&
           (state->part->kind->terms[term].flags & BURGH_WRITE) != 0;
}

static void run_part(burgh_batch_state *state, const burgh_part *part,
                     const burgh_list *overrides) {
    burgh_batch *batch = &state->batch;
    burgh_parameter_block own;
    batch->parameters = burgh_part_values_for(part, overrides, &own);
    batch->kind = part->kind;
    batch->context = part->kind->context;
    state->part = part;
    char *room = state->column_room;
    for (uint32_t term = 0; term < BURGH_MAX_KIND_TERMS; term++) {
        uint32_t column = part->columns[term];
        batch->columns[term] = column != BURGH_NO_COLUMN ? room : NULL;
        if (is_a_full_row(state) && is_written(state, term)) {
            batch->columns[term] = first_value(state, column);
        } else if (column != BURGH_NO_COLUMN) {
            copy_column(state, column, room, false);
            room += (size_t)state->population->assets->columns.sizes[column] * BURGH_BATCH_SIZE;
        }
    }
    part->kind->function(batch);
    batch->parameters = NULL;
    for (uint32_t term = 0; term < BURGH_MAX_KIND_TERMS && !is_a_full_row(state); term++) {
        if (is_written(state, term)) {
            copy_column(state, part->columns[term], batch->columns[term], true);
        }
    }
}

static void offer_group(burgh_batch_state *state, const burgh_part *part) {
    burgh_batch *batch = &state->batch;
    const burgh_asset *asset = state->queue->asset;
    batch->neighbours = NULL;
    batch->rays = NULL;
    batch->hits = NULL;
    batch->rank_count = batch->ray_count = 0;
    batch->range = 0;
    if (part->has_group && (part->kind->flags & BURGH_KIND_RAYS) != 0) {
        const burgh_ray_group *group = &asset->ray_groups[part->group];
        batch->rays = state->rays[part->group];
        batch->hits = state->hits[part->group];
        batch->ray_count = group->count;
        batch->range = ((const burgh_ray_settings *)group->part->values)->length;
    } else if (part->has_group) {
        batch->neighbours = state->ranks[part->group];
        batch->rank_count = state->rank_counts[part->group];
        batch->range = asset->neighbour_groups[part->group].distance;
    }
}

/* With no index to follow, a queue's ids rise. */
static bool are_in_a_row(const burgh_agent_queue *queue, const uint32_t *ids, uint32_t count) {
    return queue->lead == NULL && ids[count - 1] - ids[0] == count - 1 &&
           ids[count - 1] / BURGH_SPAN_ROWS == ids[0] / BURGH_SPAN_ROWS;
}

uint32_t burgh_batch_later_values(const burgh_batch *batch, uint32_t term, const void **values) {
    const burgh_batch_state *state = (const burgh_batch_state *)batch;
    uint32_t column = state->part->columns[term];
    char *const *spans = burgh_population_column(state->population, column);
    size_t size = state->population->assets->columns.sizes[column];
    const uint32_t *ids = state->ids + batch->count;
    uint32_t count = BURGH_MIN(state->later_count, BURGH_BATCH_SIZE);
    for (uint32_t agent = 0; agent < count; agent++) {
        values[agent] = spans[ids[agent] / BURGH_SPAN_ROWS] + (ids[agent] % BURGH_SPAN_ROWS) * size;
    }
    return count;
}

/* Fetches a column for the batch that comes so many after this one. It must be inlined, or GCC
 * drops the call as having no effect. */
BURGH_INLINE void prefetch_column(const burgh_batch_state *state, uint32_t column,
                                  uint32_t batches) {
    uint32_t skipped = (batches - 1) * BURGH_BATCH_SIZE;
    if (column == BURGH_NO_COLUMN || state->later_count <= skipped) {
        return;
    }
    char *const *spans = burgh_population_column(state->population, column);
    size_t size = state->population->assets->columns.sizes[column];
    const uint32_t *ids = state->ids + state->batch.count + skipped;
    uint32_t count = BURGH_MIN(state->later_count - skipped, BURGH_BATCH_SIZE);
    if (are_in_a_row(state->queue, ids, count)) {
        burgh_prefetch_bytes(spans[*ids / BURGH_SPAN_ROWS] + *ids % BURGH_SPAN_ROWS * size,
                             count * size);
        return;
    }
    for (uint32_t agent = 0; agent < count; agent++) {
        const char *value =
            spans[ids[agent] / BURGH_SPAN_ROWS] + (ids[agent] % BURGH_SPAN_ROWS) * size;
        BURGH_PREFETCH(value);
        BURGH_PREFETCH(value + size - (size > 0)); /* It may run on into the next line. */
    }
}

void burgh_batch_run(burgh_batch_state *state, uint32_t first, uint32_t count) {
    assert(count <= BURGH_BATCH_SIZE && first + count <= state->queue->count);
    const burgh_asset *asset = state->queue->asset;
    burgh_batch *batch = &state->batch;
    if (asset->result == NULL) {
        return;
    }
    state->ids = state->queue->ids + first;
    state->has_headings = state->has_positions = false;
    batch->count = count;
    state->in_a_row = are_in_a_row(state->queue, state->ids, count);
    state->later_count =
        state->queue->count > BURGH_ROWS_IN_CACHE ? state->queue->count - first - count : 0;
    /* The processor takes only so many misses at once, so each stage asks for a column or two. */
    prefetch_column(state, BURGH_COLUMN_BODY, 1);
    if (state->queue->lead == NULL) {
        prefetch_column(state, BURGH_COLUMN_TRANSFORM, 1);
    }
    burgh_batch_find_neighbours(state, first);
    gather_own_details(state);
    burgh_batch_cast_rays(state);

    const burgh_list *overrides =
        burgh_population_value(state->population, BURGH_COLUMN_OVERRIDES, state->ids[0]);
    prefetch_column(state, asset->merger->columns[0], 1);
    batch->results = NULL;
    batch->result_count = 0;
    for (uint32_t behaviour = 0; behaviour < asset->behaviour_count; behaviour++) {
        prefetch_column(state, asset->behaviours[behaviour]->columns[0], 2);
        offer_group(state, asset->behaviours[behaviour]);
        batch->result = memset(state->results[behaviour], 0, state->result_size);
        run_part(state, asset->behaviours[behaviour], overrides);
    }
    if (!state->queue->whole_index) {
        prefetch_column(state, BURGH_COLUMN_VELOCITY, 1);
    }
    offer_group(state, asset->merger);
    batch->result = NULL;
    batch->results = (const void *const *)state->results;
    batch->result_count = asset->behaviour_count;
    run_part(state, asset->merger, overrides);
}
