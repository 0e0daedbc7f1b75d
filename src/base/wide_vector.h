/* Vectors in three dimensions for kernels, one in each lane. */
#ifndef BURGH_BASE_WIDE_VECTOR_H
#define BURGH_BASE_WIDE_VECTOR_H

#include "base/wide.h"

typedef struct burgh_wide3 {
    burgh_wide x, y, z;
} burgh_wide3;

/* From anything with arrays named x, y and z. */
#define BURGH_WIDE3_LOAD(columns, first)                                                           \
    ((burgh_wide3){burgh_wide_load((columns).x + (first)), burgh_wide_load((columns).y + (first)), \
                   burgh_wide_load((columns).z + (first))})

#define BURGH_WIDE3_STORE(columns, first, vector)                                                  \
    burgh_wide3_store((columns).x + (first), (columns).y + (first), (columns).z + (first), (vector))

BURGH_INLINE void burgh_wide3_store(float *x, float *y, float *z, burgh_wide3 vector) {
    burgh_wide_store(x, vector.x);
    burgh_wide_store(y, vector.y);
    burgh_wide_store(z, vector.z);
}

BURGH_INLINE burgh_wide3 burgh_wide3_load_packed(const burgh_vector3 *vectors) {
    burgh_wide columns[3];
    burgh_wide_load_triples((const float *)vectors, columns);
    return (burgh_wide3){columns[0], columns[1], columns[2]};
}

BURGH_INLINE void burgh_wide3_store_packed(burgh_vector3 *vectors, burgh_wide3 vector) {
    burgh_wide columns[3] = {vector.x, vector.y, vector.z};
    burgh_wide_store_triples((float *)vectors, columns);
}

BURGH_INLINE burgh_wide3 burgh_wide3_zero(void) {
    burgh_wide zero = burgh_wide_splat(0);
    return (burgh_wide3){zero, zero, zero};
}

BURGH_INLINE burgh_wide3 burgh_wide3_add(burgh_wide3 left, burgh_wide3 right) {
    return (burgh_wide3){burgh_wide_add(left.x, right.x), burgh_wide_add(left.y, right.y),
                         burgh_wide_add(left.z, right.z)};
}

BURGH_INLINE burgh_wide3 burgh_wide3_subtract(burgh_wide3 left, burgh_wide3 right) {
    return (burgh_wide3){burgh_wide_subtract(left.x, right.x), burgh_wide_subtract(left.y, right.y),
                         burgh_wide_subtract(left.z, right.z)};
}

BURGH_INLINE burgh_wide3 burgh_wide3_scale(burgh_wide3 vector, burgh_wide factor) {
    return (burgh_wide3){burgh_wide_multiply(vector.x, factor),
                         burgh_wide_multiply(vector.y, factor),
                         burgh_wide_multiply(vector.z, factor)};
}

BURGH_INLINE burgh_wide3 burgh_wide3_add_scaled(burgh_wide3 sum, burgh_wide3 vector,
                                                burgh_wide factor) {
    return burgh_wide3_add(sum, burgh_wide3_scale(vector, factor));
}

BURGH_INLINE burgh_wide burgh_wide3_dot(burgh_wide3 left, burgh_wide3 right) {
    burgh_wide flat =
        burgh_wide_multiply_add(left.y, right.y, burgh_wide_multiply(left.x, right.x));
    return burgh_wide_multiply_add(left.z, right.z, flat);
}

BURGH_INLINE burgh_wide burgh_wide3_length(burgh_wide3 vector) {
    return burgh_wide_sqrt(burgh_wide3_dot(vector, vector));
}

BURGH_INLINE burgh_wide3 burgh_wide3_select(burgh_wide_mask mask, burgh_wide3 chosen,
                                            burgh_wide3 other) {
    return (burgh_wide3){burgh_wide_select(mask, chosen.x, other.x),
                         burgh_wide_select(mask, chosen.y, other.y),
                         burgh_wide_select(mask, chosen.z, other.z)};
}

BURGH_INLINE burgh_wide3 burgh_wide3_keep(burgh_wide_mask mask, burgh_wide3 vector) {
    return (burgh_wide3){burgh_wide_keep(mask, vector.x), burgh_wide_keep(mask, vector.y),
                         burgh_wide_keep(mask, vector.z)};
}

/* The quotient, or 0 where the divisor is not clearly above 0. */
BURGH_INLINE burgh_wide burgh_wide_ratio(burgh_wide dividend, burgh_wide divisor) {
    return burgh_wide_keep(burgh_wide_greater(divisor, burgh_wide_splat(1e-18F)),
                           burgh_wide_divide(dividend, divisor));
}

/* The unit vector along one whose length is known. Zero for one with no length. */
BURGH_INLINE burgh_wide3 burgh_wide3_shorten(burgh_wide3 vector, burgh_wide length) {
    return burgh_wide3_scale(vector, burgh_wide_ratio(burgh_wide_splat(1), length));
}

BURGH_INLINE burgh_wide3 burgh_wide3_unit(burgh_wide3 vector) {
    return burgh_wide3_shorten(vector, burgh_wide3_length(vector));
}

BURGH_INLINE burgh_wide_mask burgh_wide_is_finite(burgh_wide value) {
    return burgh_wide_equal(burgh_wide_subtract(value, value), burgh_wide_splat(0));
}

#endif
