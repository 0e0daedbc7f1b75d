/* The random fractions with which the air's kernels round, a block at a time. */
#ifndef BURGH_FIELD_AIR_DITHER_H
#define BURGH_FIELD_AIR_DITHER_H

#include "base/wide_short.h"

/* The dither of a row is a golden-ratio sequence from a random start, in 65536ths. Each cell's draw
 * is uniform, and neighbours' roundings tend to cancel, so totals wander less than with noise. */
#define BURGH_DITHER_STEP 40503

BURGH_INLINE burgh_short burgh_dither_first(uint16_t start) {
    burgh_short steps =
        burgh_short_multiply_low(burgh_short_lane_numbers(), burgh_short_splat(BURGH_DITHER_STEP));
    return burgh_short_add(burgh_short_splat(start), steps);
}

BURGH_INLINE burgh_short burgh_dither_next(burgh_short dither) {
    return burgh_short_add(dither, burgh_short_splat(BURGH_DITHER_STEP * BURGH_SHORT_LANES));
}

/* 1 where fraction + dither reaches a whole unit, and 0 elsewhere. */
BURGH_INLINE burgh_short burgh_dither_carry(burgh_short fraction, burgh_short dither) {
    burgh_short room = burgh_short_subtract(burgh_short_splat(UINT16_MAX), dither);
    return burgh_short_minimum(burgh_short_subtract_saturating(fraction, room),
                               burgh_short_splat(1));
}

#endif
