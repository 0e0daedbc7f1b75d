/* Cuts a long tick into short steps, for those agents only who could touch within it. */
#include "steer/avoidance/substeps.h"

#include "base/bits.h"
#include "base/error.h"
#include "base/vector.h"

/* The models are tuned for 0.1 s. A little more lets a town's tick of 0.33 s take three steps. */
#define LONGEST_STEP 0.115
enum { MOST_STEPS = 32 };

uint32_t burgh_substep_count(double tick_seconds) {
    return (uint32_t)BURGH_CLAMP(ceil(tick_seconds / LONGEST_STEP), 1, MOST_STEPS);
}

static bool copy_close(burgh_substeps *substeps, const burgh_crowd *crowd,
                       const burgh_allocator *allocator) {
    if (!BURGH_ARRAY_RESERVE(allocator, &substeps->rows, crowd->capacity)) {
        return false;
    }
    uint32_t *rows = substeps->rows.items;
    uint32_t count = 0;
    for (uint32_t row = 0; row < crowd->count; row++) {
        rows[count] = row;
        count += crowd->outcomes[row].is_close;
    }
    burgh_crowd *close = &substeps->close;
    if (!burgh_crowd_resize(close, allocator, count)) {
        return false;
    }
    for (uint32_t row = 0; row < count; row++) {
        close->transforms[row] = crowd->transforms[rows[row]];
        close->bodies[row] = crowd->bodies[rows[row]];
        close->levels[row] = crowd->levels[rows[row]];
        close->avoiders[row] = crowd->avoiders[rows[row]];
        close->outcomes[row] = crowd->outcomes[rows[row]];
    }
    return true;
}

static void advance(burgh_crowd *close, float seconds) {
    for (uint32_t row = 0; row < close->count; row++) {
        burgh_vector2 velocity = close->outcomes[row].velocity;
        close->transforms[row].position.x += velocity.x * seconds;
        close->transforms[row].position.y += velocity.y * seconds;
        close->velocities[row] = (burgh_vector3){velocity.x, velocity.y, 0};
        close->avoiders[row].opposed = close->outcomes[row].opposed;
        close->outcomes[row] = burgh_outcome_alone(&close->avoiders[row]);
    }
}

/* A running mean, which stays exact for an agent whose velocity does not change. */
static void average_in(burgh_crowd *crowd, const burgh_substeps *substeps, uint32_t steps_so_far) {
    for (uint32_t row = 0; row < substeps->close.count; row++) {
        const burgh_avoid_outcome *latest = &substeps->close.outcomes[row];
        burgh_avoid_outcome *whole = &crowd->outcomes[substeps->rows.items[row]];
        burgh_vector2 change = burgh_vector2_subtract(latest->velocity, whole->velocity);
        whole->velocity = burgh_vector2_add(whole->velocity,
                                            burgh_vector2_scale(change, 1 / (float)steps_so_far));
        whole->opposed = latest->opposed;
    }
}

burgh_status burgh_substeps_take(burgh_substeps *substeps, burgh_crowd *crowd, burgh_job *job,
                                 burgh_crowd_step step, burgh_error *error) {
    const burgh_world *world = burgh_job_world(job);
    uint32_t step_count = burgh_substep_count(burgh_world_tick_seconds(world));
    if (step_count == 1) {
        return BURGH_OK;
    }
    if (!copy_close(substeps, crowd, burgh_world_allocator(world))) {
        return BURGH_FAIL_MEMORY(error);
    }
    step.may_settle = false;
    for (uint32_t number = 2; number <= step_count && substeps->close.count > 0; number++) {
        advance(&substeps->close, step.step_seconds);
        BURGH_TRY(burgh_crowd_avoid(&substeps->close, job, &step, error));
        average_in(crowd, substeps, number);
    }
    return BURGH_OK;
}

void burgh_substeps_release(burgh_substeps *substeps, const burgh_allocator *allocator) {
    burgh_crowd_release(&substeps->close, allocator);
    BURGH_ARRAY_FREE(allocator, &substeps->rows);
}
