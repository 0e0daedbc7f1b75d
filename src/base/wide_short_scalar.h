/* The 16-bit lanes in plain C, which defines what each operation means. Include wide_short.h. */
#ifndef BURGH_BASE_WIDE_SHORT_SCALAR_H
#define BURGH_BASE_WIDE_SHORT_SCALAR_H

typedef struct burgh_short {
    int16_t lane[BURGH_SHORT_LANES];
} burgh_short;

/* Sixteen 32-bit numbers, as their upper and lower halves. */
typedef struct burgh_short_pair {
    burgh_short high, low;
} burgh_short_pair;

/* The body of a function that gives `expression`, in terms of `i`, for each lane. */
#define BURGH_SHORT_EACH(expression)                                                               \
    burgh_short result;                                                                            \
    for (int i = 0; i < BURGH_SHORT_LANES; i++) {                                                  \
        result.lane[i] = (int16_t)(expression);                                                    \
    }                                                                                              \
    return result

BURGH_INLINE burgh_short burgh_short_load(const int16_t *from) {
    BURGH_SHORT_EACH(from[i]);
}

BURGH_INLINE void burgh_short_store(int16_t *to, burgh_short a) {
    memcpy(to, a.lane, sizeof a.lane);
}

/* The low 16 bits of `value` in every lane. */
BURGH_INLINE burgh_short burgh_short_splat(int32_t value) {
    BURGH_SHORT_EACH(value);
}

/* 0, 1, 2 ... 15. */
BURGH_INLINE burgh_short burgh_short_lane_numbers(void) {
    BURGH_SHORT_EACH(i);
}

BURGH_INLINE burgh_short burgh_short_add(burgh_short a, burgh_short b) {
    BURGH_SHORT_EACH(a.lane[i] + b.lane[i]);
}

BURGH_INLINE burgh_short burgh_short_subtract(burgh_short a, burgh_short b) {
    BURGH_SHORT_EACH(a.lane[i] - b.lane[i]);
}

/* Unsigned, stopping at 65535. */
BURGH_INLINE burgh_short burgh_short_add_saturating(burgh_short a, burgh_short b) {
    BURGH_SHORT_EACH(
        (uint16_t)(a.lane[i] + b.lane[i]) < (uint16_t)a.lane[i] ? -1 : a.lane[i] + b.lane[i]);
}

/* Unsigned, stopping at 0. */
BURGH_INLINE burgh_short burgh_short_subtract_saturating(burgh_short a, burgh_short b) {
    BURGH_SHORT_EACH((uint16_t)a.lane[i] > (uint16_t)b.lane[i] ? a.lane[i] - b.lane[i] : 0);
}

/* Unsigned. */
BURGH_INLINE burgh_short burgh_short_minimum(burgh_short a, burgh_short b) {
    BURGH_SHORT_EACH((uint16_t)a.lane[i] < (uint16_t)b.lane[i] ? a.lane[i] : b.lane[i]);
}

/* Unsigned. */
BURGH_INLINE burgh_short burgh_short_maximum(burgh_short a, burgh_short b) {
    BURGH_SHORT_EACH((uint16_t)a.lane[i] > (uint16_t)b.lane[i] ? a.lane[i] : b.lane[i]);
}

/* The low half of the product. */
BURGH_INLINE burgh_short burgh_short_multiply_low(burgh_short a, burgh_short b) {
    BURGH_SHORT_EACH(a.lane[i] * b.lane[i]);
}

/* The high half of the signed product, which is the floor of a * b / 65536. */
BURGH_INLINE burgh_short burgh_short_multiply_high(burgh_short a, burgh_short b) {
    BURGH_SHORT_EACH((a.lane[i] * b.lane[i]) >> 16);
}

/* Shifts zeros in. `bits` is 0 to 15. */
BURGH_INLINE burgh_short burgh_short_shift_right(burgh_short a, int bits) {
    BURGH_SHORT_EACH((uint16_t)a.lane[i] >> (bits & 15));
}

BURGH_INLINE burgh_short burgh_short_and(burgh_short a, burgh_short b) {
    BURGH_SHORT_EACH(a.lane[i] & b.lane[i]);
}

BURGH_INLINE burgh_short burgh_short_equal(burgh_short a, burgh_short b) {
    BURGH_SHORT_EACH(a.lane[i] == b.lane[i] ? -1 : 0);
}

/* Signed. */
BURGH_INLINE burgh_short burgh_short_less(burgh_short a, burgh_short b) {
    BURGH_SHORT_EACH(a.lane[i] < b.lane[i] ? -1 : 0);
}

BURGH_INLINE burgh_short burgh_short_select(burgh_short mask, burgh_short set, burgh_short clear) {
    BURGH_SHORT_EACH((mask.lane[i] & set.lane[i]) | (~mask.lane[i] & clear.lane[i]));
}

/* One bit a lane of a mask, with lane 0 lowest. */
BURGH_INLINE uint32_t burgh_short_mask_to_bits(burgh_short mask) {
    uint32_t bits = 0;
    for (int i = 0; i < BURGH_SHORT_LANES; i++) {
        bits |= (uint32_t)(mask.lane[i] < 0) << i;
    }
    return bits;
}

/* Adds each unsigned lane to its own 32-bit sum. */
BURGH_INLINE void burgh_short_accumulate(uint32_t *sums, burgh_short a) {
    for (int i = 0; i < BURGH_SHORT_LANES; i++) {
        sums[i] += (uint16_t)a.lane[i];
    }
}

BURGH_INLINE burgh_short_pair burgh_short_split(const uint32_t *from) {
    burgh_short_pair pair;
    for (int i = 0; i < BURGH_SHORT_LANES; i++) {
        pair.high.lane[i] = (int16_t)(from[i] >> 16);
        pair.low.lane[i] = (int16_t)from[i];
    }
    return pair;
}

/* Sixteen floats, none negative, cut to BURGH_SHORT_FLOAT_LIMIT and rounded with halves up. */
BURGH_INLINE burgh_short_pair burgh_short_round_floats(const float *from) {
    uint32_t rounded[BURGH_SHORT_LANES];
    for (int i = 0; i < BURGH_SHORT_LANES; i++) {
        float raised = from[i] + 0.5f;
        rounded[i] =
            (uint32_t)(int32_t)(raised < BURGH_SHORT_FLOAT_LIMIT ? raised
                                                                 : BURGH_SHORT_FLOAT_LIMIT);
    }
    return burgh_short_split(rounded);
}

/* Writes from + (to - from) * share for four shares. It makes rows for the next operation. */
BURGH_INLINE void burgh_short_interpolate_four(double from, double to, const double *shares,
                                               double *results) {
    for (int i = 0; i < 4; i++) {
        results[i] = from + (to - from) * shares[i];
    }
}

/* a * (1 - share) + b * share for sixteen doubles, rounded to an int32 with ties to even. */
BURGH_INLINE burgh_short_pair burgh_short_blend_doubles(const double *a, const double *b,
                                                        double share) {
    uint32_t rounded[BURGH_SHORT_LANES];
    for (int i = 0; i < BURGH_SHORT_LANES; i++) {
        double sum = (a[i] * (1.0 - share) + b[i] * share) + BURGH_SHORT_ROUNDER;
        uint64_t bits;
        memcpy(&bits, &sum, sizeof bits);
        rounded[i] = (uint32_t)bits;
    }
    return burgh_short_split(rounded);
}

#undef BURGH_SHORT_EACH
#endif
