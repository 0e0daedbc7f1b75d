/* The 16-bit lanes on AVX-512. wide_short_scalar.h says what each means. Include wide_short.h. */
#ifndef BURGH_BASE_WIDE_SHORT_AVX512_H
#define BURGH_BASE_WIDE_SHORT_AVX512_H

#include "base/wide_avx2.h"

typedef __m512i burgh_short;

typedef struct burgh_short_pair {
    burgh_short high, low;
} burgh_short_pair;

BURGH_INLINE burgh_short burgh_short_load(const int16_t *from) {
    return _mm512_loadu_si512(from);
}

BURGH_INLINE void burgh_short_store(int16_t *to, burgh_short value) {
    _mm512_storeu_si512(to, value);
}

BURGH_INLINE burgh_short burgh_short_splat(int32_t value) {
    return _mm512_set1_epi16((int16_t)value);
}

BURGH_INLINE burgh_short burgh_short_lane_numbers(void) {
    static const int16_t numbers[] = {0,  1,  2,  3,  4,  5,  6,  7,  8,  9,  10,
                                      11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21,
                                      22, 23, 24, 25, 26, 27, 28, 29, 30, 31};
    return burgh_short_load(numbers);
}

BURGH_AVX2_BINARY(burgh_short, burgh_short_add, burgh_short, _mm512_add_epi16)
BURGH_AVX2_BINARY(burgh_short, burgh_short_subtract, burgh_short, _mm512_sub_epi16)
BURGH_AVX2_BINARY(burgh_short, burgh_short_add_saturating, burgh_short, _mm512_adds_epu16)
BURGH_AVX2_BINARY(burgh_short, burgh_short_subtract_saturating, burgh_short, _mm512_subs_epu16)
BURGH_AVX2_BINARY(burgh_short, burgh_short_minimum, burgh_short, _mm512_min_epu16)
BURGH_AVX2_BINARY(burgh_short, burgh_short_maximum, burgh_short, _mm512_max_epu16)
BURGH_AVX2_BINARY(burgh_short, burgh_short_multiply_low, burgh_short, _mm512_mullo_epi16)
BURGH_AVX2_BINARY(burgh_short, burgh_short_multiply_high, burgh_short, _mm512_mulhi_epi16)
BURGH_AVX2_BINARY(burgh_short, burgh_short_and, burgh_short, _mm512_and_si512)

/* Comparisons are written as operators, so that the compiler may keep them in mask registers. */
BURGH_INLINE burgh_short burgh_short_equal(burgh_short left, burgh_short right) {
    return (burgh_short)((__v32hi)left == (__v32hi)right);
}

BURGH_INLINE burgh_short burgh_short_less(burgh_short left, burgh_short right) {
    return (burgh_short)((__v32hi)left < (__v32hi)right);
}

BURGH_INLINE burgh_short burgh_short_shift_right(burgh_short value, int bits) {
    return _mm512_srl_epi16(value, _mm_cvtsi32_si128(bits));
}

BURGH_INLINE burgh_short burgh_short_select(burgh_short mask, burgh_short set, burgh_short clear) {
    __v32hi lanes = (__v32hi)mask;
    return (burgh_short)(((__v32hi)set & lanes) | ((__v32hi)clear & ~lanes));
}

BURGH_INLINE uint32_t burgh_short_mask_to_bits(burgh_short mask) {
    return _mm512_movepi16_mask(mask);
}

BURGH_INLINE void burgh_short_accumulate_half(uint32_t *sums, __m256i half) {
    _mm512_storeu_si512(sums,
                        _mm512_add_epi32(_mm512_loadu_si512(sums), _mm512_cvtepu16_epi32(half)));
}

BURGH_INLINE void burgh_short_accumulate(uint32_t *sums, burgh_short value) {
    burgh_short_accumulate_half(sums, _mm512_castsi512_si256(value));
    burgh_short_accumulate_half(sums + 16, _mm512_extracti64x4_epi64(value, 1));
}

BURGH_INLINE burgh_short_pair burgh_short_split(__m512i first, __m512i second) {
    burgh_short evens = burgh_short_add(burgh_short_lane_numbers(), burgh_short_lane_numbers());
    burgh_short odds = burgh_short_add(evens, burgh_short_splat(1));
    return (burgh_short_pair){.high = _mm512_permutex2var_epi16(first, odds, second),
                              .low = _mm512_permutex2var_epi16(first, evens, second)};
}

BURGH_INLINE __m512i burgh_short_round_sixteen(const float *from) {
    __m512 raised = _mm512_add_ps(_mm512_loadu_ps(from), _mm512_set1_ps(0.5f));
    return _mm512_cvttps_epi32(_mm512_min_ps(raised, _mm512_set1_ps(BURGH_SHORT_FLOAT_LIMIT)));
}

BURGH_INLINE burgh_short_pair burgh_short_round_floats(const float *from) {
    return burgh_short_split(burgh_short_round_sixteen(from), burgh_short_round_sixteen(from + 16));
}

BURGH_INLINE void burgh_short_interpolate_four(double from, double rise, const double *shares,
                                               double *results) {
    __m256d gain = _mm256_mul_pd(_mm256_set1_pd(rise), _mm256_loadu_pd(shares));
    _mm256_storeu_pd(results, _mm256_add_pd(_mm256_set1_pd(from), gain));
}

BURGH_INLINE __m512i burgh_short_blend_eight(const double *left, const double *right,
                                             double share) {
    __m512d sum = _mm512_add_pd(_mm512_mul_pd(_mm512_loadu_pd(left), _mm512_set1_pd(1.0 - share)),
                                _mm512_mul_pd(_mm512_loadu_pd(right), _mm512_set1_pd(share)));
    return _mm512_castpd_si512(_mm512_add_pd(sum, _mm512_set1_pd(BURGH_SHORT_ROUNDER)));
}

BURGH_INLINE __m512i burgh_short_blend_sixteen(const double *left, const double *right,
                                               double share) {
    __m512i evens = _mm512_setr_epi32(0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30);
    return _mm512_permutex2var_epi32(burgh_short_blend_eight(left, right, share), evens,
                                     burgh_short_blend_eight(left + 8, right + 8, share));
}

BURGH_INLINE burgh_short_pair burgh_short_blend_doubles(const double *left, const double *right,
                                                        double share) {
    return burgh_short_split(burgh_short_blend_sixteen(left, right, share),
                             burgh_short_blend_sixteen(left + 16, right + 16, share));
}

#endif
