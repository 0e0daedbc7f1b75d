/* Turns a batch's velocities and bodies into the columns that kinds read. */
#include "base/wide_vector.h"
#include "steer/decide/batch.h"

void BURGH_WIDE_NAME(burgh_batch_unpack)(burgh_batch_state *state, const burgh_vector3 *velocities,
                                         const burgh_body *bodies) {
    const size_t count = burgh_batch_padded(state->batch.count);
    for (size_t first = 0; velocities != NULL && first < count; first += BURGH_WIDE_LANES) {
        BURGH_WIDE3_STORE(state->velocity, first, burgh_wide3_load_packed(velocities + first));
    }
    float *restrict radius = state->radius;
    float *restrict speed = state->speed;
    for (size_t agent = 0; agent < count; agent++) {
        radius[agent] = bodies[agent].radius;
        speed[agent] = bodies[agent].speed;
    }
}
