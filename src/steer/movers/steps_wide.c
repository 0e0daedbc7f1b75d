/* Takes the steps that can meet no wall, which in a town is nearly all of them. */
#include "base/wide_vector.h"
#include "spatial/walls.h"
#include "steer/movers/mover.h"

uint64_t BURGH_WIDE_NAME(burgh_motion_step)(const burgh_motion *motion, const burgh_walls *walls,
                                            double seconds, uint64_t left_out) {
    const size_t count = motion->count;
    const size_t padded = burgh_round_up(count, BURGH_WIDE_LANES);
    const burgh_vector3 *velocities = motion->velocities;
    const burgh_body *bodies = motion->bodies;
    burgh_transform *transforms = motion->transforms;
    burgh_vector3 steps[BURGH_BATCH_SIZE];
    burgh_screened_areas areas;
    const burgh_wide zero = burgh_wide_splat(0);
    burgh_wide3_store_packed(steps + padded - BURGH_WIDE_LANES, burgh_wide3_zero());
    burgh_wide_store(areas.x + padded - BURGH_WIDE_LANES, zero);
    burgh_wide_store(areas.y + padded - BURGH_WIDE_LANES, zero);
    burgh_wide_store(areas.reach + padded - BURGH_WIDE_LANES, zero);
    for (size_t row = 0; row < count; row++) {
        areas.reach[row] = bodies[row].radius;
    }
    for (size_t row = 0; row < count; row++) {
        areas.x[row] = (float)transforms[row].position.x;
        areas.y[row] = (float)transforms[row].position.y;
    }
    if (burgh_wall_index_is_large(&walls->index)) {
        BURGH_WIDE_NAME(burgh_screen_prefetch)(&walls->index.screen, &areas, motion->count);
    }
    BURGH_WIDE_NAME(burgh_motion_limit)(motion);
    for (size_t row = 0; row < count; row++) {
        steps[row] = burgh_step_of(velocities[row], seconds);
    }
    const burgh_wide half = burgh_wide_splat(0.5F);
    uint64_t moving = 0;
    for (size_t first = 0; first < count; first += BURGH_WIDE_LANES) {
        burgh_wide3 step = burgh_wide3_load_packed(steps + first);
        burgh_wide across = burgh_wide_abs(step.x);
        burgh_wide along = burgh_wide_abs(step.y);
        moving |=
            (uint64_t)burgh_wide_mask_bits(burgh_wide_less(zero, burgh_wide_add(across, along)))
            << first;
        burgh_wide radius = burgh_wide_max(burgh_wide_load(areas.reach + first),
                                           burgh_wide_splat((float)BURGH_LEAST_SLIDING_RADIUS));
        burgh_wide_store(areas.x + first,
                         burgh_wide_multiply_add(step.x, half, burgh_wide_load(areas.x + first)));
        burgh_wide_store(areas.y + first,
                         burgh_wide_multiply_add(step.y, half, burgh_wide_load(areas.y + first)));
        burgh_wide_store(areas.reach + first,
                         burgh_wide_multiply_add(burgh_wide_max(across, along), half, radius));
    }
    uint64_t taken =
        moving & ~left_out &
        ~BURGH_WIDE_NAME(burgh_screen_suspects)(&walls->index.screen, &areas, motion->count);
    for (uint64_t left = taken; left != 0; left &= left - 1) {
        uint32_t row = burgh_lowest_bit(left);
        burgh_point3 *position = &transforms[row].position;
        position->x += steps[row].x;
        position->y += steps[row].y;
        position->z += velocities[row].z * seconds;
    }
    return count < BURGH_BATCH_SIZE ? ~taken & ((UINT64_C(1) << count) - 1) : ~taken;
}
