/* The 16-bit lanes in plain C, which defines what each operation means. Include wide_short.h. */
#ifndef BURGH_BASE_WIDE_SHORT_SCALAR_H
#define BURGH_BASE_WIDE_SHORT_SCALAR_H

typedef struct burgh_short {
    int16_t lanes[BURGH_SHORT_LANES];
} burgh_short;

/* Sixteen 32-bit numbers, as their upper and lower halves. */
typedef struct burgh_short_pair {
    burgh_short high, low;
} burgh_short_pair;

/* The body of a function that gives `expression`, in terms of `lane`, for each lane. */
#define BURGH_SHORT_EACH(expression)                                                               \
    burgh_short result;                                                                            \
    for (int lane = 0; lane < BURGH_SHORT_LANES; lane++) {                                         \
        result.lanes[lane] = (int16_t)(expression);                                                \
    }                                                                                              \
    return result

/* Defines `name` as `expression` of each lane's `left` and `right`, read as `lane_type`. */
#define BURGH_SHORT_BINARY(name, lane_type, expression)                                            \
    BURGH_INLINE burgh_short name(burgh_short lefts, burgh_short rights) {                         \
        burgh_short result;                                                                        \
        for (int lane = 0; lane < BURGH_SHORT_LANES; lane++) {                                     \
            lane_type left = (lane_type)lefts.lanes[lane];                                         \
            lane_type right = (lane_type)rights.lanes[lane];                                       \
            result.lanes[lane] = (int16_t)(expression);                                            \
        }                                                                                          \
        return result;                                                                             \
    }

BURGH_INLINE burgh_short burgh_short_load(const int16_t *from) {
    BURGH_SHORT_EACH(from[lane]);
}

BURGH_INLINE void burgh_short_store(int16_t *to, burgh_short value) {
    memcpy(to, value.lanes, sizeof value.lanes);
}

/* The low 16 bits of `value` in every lane. */
BURGH_INLINE burgh_short burgh_short_splat(int32_t value) {
    BURGH_SHORT_EACH(value);
}

/* 0, 1, 2 ... 15. */
BURGH_INLINE burgh_short burgh_short_lane_numbers(void) {
    BURGH_SHORT_EACH(lane);
}

BURGH_SHORT_BINARY(burgh_short_add, int16_t, left + right)
BURGH_SHORT_BINARY(burgh_short_subtract, int16_t, left - right)

/* Unsigned, stopping at 65535. */
BURGH_SHORT_BINARY(burgh_short_add_saturating, uint16_t,
                   (uint16_t)(left + right) < left ? -1 : left + right)

/* Unsigned, stopping at 0. */
BURGH_SHORT_BINARY(burgh_short_subtract_saturating, uint16_t, left > right ? left - right : 0)

/* Unsigned. */
BURGH_SHORT_BINARY(burgh_short_minimum, uint16_t, BURGH_MIN(left, right))

/* Unsigned. */
BURGH_SHORT_BINARY(burgh_short_maximum, uint16_t, BURGH_MAX(left, right))

/* The low half of the product. */
BURGH_SHORT_BINARY(burgh_short_multiply_low, int16_t, (left * right))

/* The high half of the signed product, which is the floor of left * right / 65536. */
BURGH_SHORT_BINARY(burgh_short_multiply_high, int16_t, (left * right) >> 16)

/* Shifts zeros in. `bits` is 0 to 15. */
BURGH_INLINE burgh_short burgh_short_shift_right(burgh_short value, int bits) {
    BURGH_SHORT_EACH((uint16_t)value.lanes[lane] >> (bits & 15));
}

BURGH_SHORT_BINARY(burgh_short_and, int16_t, (left & right))
BURGH_SHORT_BINARY(burgh_short_equal, int16_t, left == right ? -1 : 0)

/* Signed. */
BURGH_SHORT_BINARY(burgh_short_less, int16_t, left < right ? -1 : 0)

BURGH_INLINE burgh_short burgh_short_select(burgh_short mask, burgh_short set, burgh_short clear) {
    BURGH_SHORT_EACH((mask.lanes[lane] & set.lanes[lane]) |
                     (~mask.lanes[lane] & clear.lanes[lane]));
}

/* One bit a lane of a mask, with lane 0 lowest. */
BURGH_INLINE uint32_t burgh_short_mask_to_bits(burgh_short mask) {
    uint32_t bits = 0;
    for (int lane = 0; lane < BURGH_SHORT_LANES; lane++) {
        bits |= (uint32_t)(mask.lanes[lane] < 0) << lane;
    }
    return bits;
}

/* Adds each unsigned lane to its own 32-bit sum. */
BURGH_INLINE void burgh_short_accumulate(uint32_t *sums, burgh_short value) {
    for (int lane = 0; lane < BURGH_SHORT_LANES; lane++) {
        sums[lane] += (uint16_t)value.lanes[lane];
    }
}

BURGH_INLINE burgh_short_pair burgh_short_split(const uint32_t *from) {
    burgh_short_pair pair;
    for (int lane = 0; lane < BURGH_SHORT_LANES; lane++) {
        pair.high.lanes[lane] = (int16_t)(from[lane] >> 16);
        pair.low.lanes[lane] = (int16_t)from[lane];
    }
    return pair;
}

/* Sixteen floats, none negative, cut to BURGH_SHORT_FLOAT_LIMIT and rounded with halves up. */
BURGH_INLINE burgh_short_pair burgh_short_round_floats(const float *from) {
    uint32_t rounded[BURGH_SHORT_LANES];
    for (int lane = 0; lane < BURGH_SHORT_LANES; lane++) {
        float raised = from[lane] + 0.5f;
        rounded[lane] =
            (uint32_t)(int32_t)(raised < BURGH_SHORT_FLOAT_LIMIT ? raised
                                                                 : BURGH_SHORT_FLOAT_LIMIT);
    }
    return burgh_short_split(rounded);
}

/* Writes from + rise * share for four shares. It makes rows for the next operation. */
BURGH_INLINE void burgh_short_interpolate_four(double from, double rise, const double *shares,
                                               double *results) {
    for (int lane = 0; lane < 4; lane++) {
        results[lane] = from + rise * shares[lane];
    }
}

/* left * (1 - share) + right * share for sixteen doubles, rounded to int32, ties to even. */
BURGH_INLINE burgh_short_pair burgh_short_blend_doubles(const double *left, const double *right,
                                                        double share) {
    uint32_t rounded[BURGH_SHORT_LANES];
    for (int lane = 0; lane < BURGH_SHORT_LANES; lane++) {
        double sum = (left[lane] * (1.0 - share) + right[lane] * share) + BURGH_SHORT_ROUNDER;
        uint64_t bits;
        memcpy(&bits, &sum, sizeof bits);
        rounded[lane] = (uint32_t)bits;
    }
    return burgh_short_split(rounded);
}

#undef BURGH_SHORT_EACH
#undef BURGH_SHORT_BINARY
#endif
