/* Cuts a long tick into short steps, for those agents only who could touch within it. */
#include "steer/avoidance/substeps.h"

#include "base/bits.h"
#include "base/error.h"
#include "base/vector.h"

/* The models are tuned for 0.1 s. A little more lets a town's tick of 0.33 s take three steps. */
#define LONGEST_STEP 0.115
enum { MOST_STEPS = 32, ROWS_PER_JOB = 1024 };

uint32_t burgh_substep_count(double tick_seconds) {
    return (uint32_t)BURGH_CLAMP(ceil(tick_seconds / LONGEST_STEP), 1, MOST_STEPS);
}

/* The whole crowd, and the copy of those in it who are close to somebody. */
typedef struct stepping {
    burgh_crowd *crowd, *close;
    const uint32_t *rows;
    float seconds;
    uint32_t steps_taken, step_count;
} stepping;

static bool list_close(burgh_substeps *substeps, const burgh_crowd *crowd,
                       const burgh_allocator *allocator) {
    if (!BURGH_ARRAY_RESERVE(allocator, &substeps->rows, crowd->capacity) ||
        !BURGH_ARRAY_RESERVE(allocator, &substeps->numbers, crowd->capacity)) {
        return false;
    }
    uint32_t *rows = substeps->rows.items;
    uint32_t *numbers = substeps->numbers.items;
    const burgh_avoid_outcome *outcomes = crowd->outcomes;
    uint32_t count = 0;
    for (uint32_t row = 0, end = crowd->count; row < end; row++) {
        rows[count] = row;
        numbers[row] = count;
        count += outcomes[row].is_close;
    }
    numbers[crowd->count] = count;
    return burgh_crowd_resize(&substeps->close, allocator, count);
}

/* What is left of a cluster is still together. */
static void renumber_clusters(const burgh_substeps *substeps, const burgh_crowd *crowd) {
    const burgh_candidates close = substeps->close.clusters;
    const uint32_t *numbers = substeps->numbers.items;
    for (uint32_t row = 0, count = substeps->close.count; row < count; row++) {
        uint32_t source = substeps->rows.items[row];
        close.firsts[row] = numbers[crowd->clusters.firsts[source]];
        close.ends[row] = numbers[crowd->clusters.ends[source]];
    }
}

/* So that every crowd of a tick rounds its places alike, wherever its steps take it. */
static void make_room_to_move(burgh_crowd_step *step) {
    double margin = 2.0 * step->fastest * step->tick_seconds;
    for (uint32_t axis = 0; axis < 2; axis++) {
        step->extent.low[axis] -= margin;
        step->extent.high[axis] += margin;
    }
}

static void advance(const burgh_crowd *close, uint32_t row, burgh_avoid_outcome outcome,
                    float seconds) {
    burgh_vector2 velocity = outcome.velocity;
    close->transforms[row].position.x += velocity.x * seconds;
    close->transforms[row].position.y += velocity.y * seconds;
    close->velocities[row] = (burgh_vector3){velocity.x, velocity.y, close->velocities[row].z};
    close->avoiders[row].opposed = outcome.opposed;
    close->outcomes[row] = burgh_outcome_alone(&close->avoiders[row]);
}

static void copy_and_advance(void *context, uint32_t first, uint32_t count) {
    const stepping *now = context;
    const burgh_crowd *crowd = now->crowd;
    const burgh_crowd *close = now->close;
    for (uint32_t row = first; row < first + count; row++) {
        uint32_t source = now->rows[row];
        close->transforms[row] = crowd->transforms[source];
        close->bodies[row] = crowd->bodies[source];
        close->levels[row] = crowd->levels[source];
        close->velocities[row].z = crowd->velocities[source].z;
        close->manners[row] = crowd->manners[source];
        close->avoiders[row] = crowd->avoiders[source];
        advance(close, row, crowd->outcomes[source], now->seconds);
    }
}

/* A running mean, which stays exact for an agent whose velocity does not change. */
static void average_and_advance(void *context, uint32_t first, uint32_t count) {
    const stepping *now = context;
    for (uint32_t row = first; row < first + count; row++) {
        burgh_avoid_outcome latest = now->close->outcomes[row];
        burgh_avoid_outcome *whole = &now->crowd->outcomes[now->rows[row]];
        burgh_vector2 change = burgh_vector2_subtract(latest.velocity, whole->velocity);
        whole->velocity = burgh_vector2_add(
            whole->velocity, burgh_vector2_scale(change, 1 / (float)now->steps_taken));
        whole->opposed = latest.opposed;
        if (now->steps_taken < now->step_count) {
            advance(now->close, row, latest, now->seconds);
        }
    }
}

burgh_status burgh_substeps_take(burgh_substeps *substeps, burgh_crowd *crowd, burgh_job *job,
                                 burgh_crowd_step step, burgh_error *error) {
    const burgh_world *world = burgh_job_world(job);
    uint32_t step_count = burgh_substep_count(burgh_world_tick_seconds(world));
    if (step_count == 1) {
        return BURGH_OK;
    }
    const burgh_allocator *allocator = burgh_world_allocator(world);
    burgh_crowd *close = &substeps->close;
    if (!list_close(substeps, crowd, allocator)) {
        return BURGH_FAIL_MEMORY(error);
    }
    if (step.is_thin) {
        renumber_clusters(substeps, crowd);
    }
    stepping now = {crowd, close, substeps->rows.items, step.step_seconds, 1, step_count};
    step.is_first = false;
    make_room_to_move(&step);
    burgh_crowd_share_rows(job, &step, close->count, ROWS_PER_JOB, copy_and_advance, &now);
    while (now.steps_taken < step_count && close->count > 0) {
        BURGH_TRY(burgh_crowd_avoid(close, job, &step, error));
        now.steps_taken++;
        burgh_crowd_share_rows(job, &step, close->count, ROWS_PER_JOB, average_and_advance, &now);
    }
    return BURGH_OK;
}

void burgh_substeps_release(burgh_substeps *substeps, const burgh_allocator *allocator) {
    burgh_crowd_release(&substeps->close, allocator);
    BURGH_ARRAY_FREE(allocator, &substeps->rows);
    BURGH_ARRAY_FREE(allocator, &substeps->numbers);
}
