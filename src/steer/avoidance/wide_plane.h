/* Vectors in the plane for kernels, one in each lane. */
#ifndef BURGH_STEER_AVOIDANCE_WIDE_PLANE_H
#define BURGH_STEER_AVOIDANCE_WIDE_PLANE_H

#include "base/wide_vector.h"

typedef struct burgh_wide2 {
    burgh_wide x, y;
} burgh_wide2;

/* From anything with arrays named x and y. */
#define BURGH_WIDE2_LOAD(columns, first)                                                           \
    ((burgh_wide2){burgh_wide_load((columns).x + (first)), burgh_wide_load((columns).y + (first))})

BURGH_INLINE burgh_wide burgh_wide_times(burgh_wide value, float factor) {
    return burgh_wide_multiply(value, burgh_wide_splat(factor));
}

BURGH_INLINE burgh_wide burgh_wide_plus(burgh_wide value, float addend) {
    return burgh_wide_add(value, burgh_wide_splat(addend));
}

BURGH_INLINE burgh_wide burgh_wide_square(burgh_wide value) {
    return burgh_wide_multiply(value, value);
}

BURGH_INLINE burgh_wide_mask burgh_wide_is_positive(burgh_wide value) {
    return burgh_wide_greater(value, burgh_wide_splat(0));
}

BURGH_INLINE burgh_wide_mask burgh_wide_no_lanes(void) {
    return burgh_wide_is_positive(burgh_wide_splat(0));
}

BURGH_INLINE burgh_wide burgh_wide_at_least(burgh_wide value, float least) {
    return burgh_wide_max(value, burgh_wide_splat(least));
}

BURGH_INLINE burgh_wide burgh_wide_saturate(burgh_wide value) {
    return burgh_wide_clamp(value, burgh_wide_splat(0), burgh_wide_splat(1));
}

/* 1 up to a share of 0, falling to 0 at a share of 1. */
BURGH_INLINE burgh_wide burgh_wide_fade(burgh_wide share) {
    return burgh_wide_saturate(burgh_wide_subtract(burgh_wide_splat(1), share));
}

BURGH_INLINE burgh_wide2 burgh_wide2_zero(void) {
    return (burgh_wide2){burgh_wide_splat(0), burgh_wide_splat(0)};
}

BURGH_INLINE burgh_wide2 burgh_wide2_add(burgh_wide2 left, burgh_wide2 right) {
    return (burgh_wide2){burgh_wide_add(left.x, right.x), burgh_wide_add(left.y, right.y)};
}

BURGH_INLINE burgh_wide2 burgh_wide2_subtract(burgh_wide2 left, burgh_wide2 right) {
    return (burgh_wide2){burgh_wide_subtract(left.x, right.x),
                         burgh_wide_subtract(left.y, right.y)};
}

BURGH_INLINE burgh_wide2 burgh_wide2_scale(burgh_wide2 vector, burgh_wide factor) {
    return (burgh_wide2){burgh_wide_multiply(vector.x, factor),
                         burgh_wide_multiply(vector.y, factor)};
}

BURGH_INLINE burgh_wide2 burgh_wide2_add_scaled(burgh_wide2 sum, burgh_wide2 vector,
                                                burgh_wide factor) {
    return burgh_wide2_add(sum, burgh_wide2_scale(vector, factor));
}

BURGH_INLINE burgh_wide2 burgh_wide2_subtract_scaled(burgh_wide2 sum, burgh_wide2 vector,
                                                     burgh_wide factor) {
    return burgh_wide2_subtract(sum, burgh_wide2_scale(vector, factor));
}

/* A quarter turn clockwise. */
BURGH_INLINE burgh_wide2 burgh_wide2_right(burgh_wide2 vector) {
    return (burgh_wide2){vector.y, burgh_wide_negate(vector.x)};
}

BURGH_INLINE burgh_wide burgh_wide2_dot(burgh_wide2 left, burgh_wide2 right) {
    return burgh_wide_multiply_add(left.x, right.x, burgh_wide_multiply(left.y, right.y));
}

/* Positive when `right` lies anticlockwise of `left`. */
BURGH_INLINE burgh_wide burgh_wide2_cross(burgh_wide2 left, burgh_wide2 right) {
    return burgh_wide_subtract(burgh_wide_multiply(left.x, right.y),
                               burgh_wide_multiply(left.y, right.x));
}

BURGH_INLINE burgh_wide burgh_wide2_length(burgh_wide2 vector) {
    return burgh_wide_sqrt(burgh_wide2_dot(vector, vector));
}

/* Zero for a vector with no length. */
BURGH_INLINE burgh_wide2 burgh_wide2_unit(burgh_wide2 vector) {
    return burgh_wide2_scale(vector,
                             burgh_wide_ratio(burgh_wide_splat(1), burgh_wide2_length(vector)));
}

BURGH_INLINE burgh_wide2 burgh_wide2_limit(burgh_wide2 vector, burgh_wide longest) {
    burgh_wide share = burgh_wide_ratio(longest, burgh_wide2_length(vector));
    return burgh_wide2_scale(vector, burgh_wide_saturate(share));
}

BURGH_INLINE burgh_wide2 burgh_wide2_select(burgh_wide_mask mask, burgh_wide2 chosen,
                                            burgh_wide2 other) {
    return (burgh_wide2){burgh_wide_select(mask, chosen.x, other.x),
                         burgh_wide_select(mask, chosen.y, other.y)};
}

#endif
