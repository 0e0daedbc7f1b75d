/* The 16-bit lanes on AVX2. wide_short_scalar.h says what each means. Include wide_short.h. */
#ifndef BURGH_BASE_WIDE_SHORT_AVX2_H
#define BURGH_BASE_WIDE_SHORT_AVX2_H

#include "base/wide_avx2.h"

typedef __m256i burgh_short;

typedef struct burgh_short_pair {
    burgh_short high, low;
} burgh_short_pair;

BURGH_INLINE burgh_short burgh_short_load(const int16_t *from) {
    return _mm256_loadu_si256((const __m256i_u *)from);
}

BURGH_INLINE void burgh_short_store(int16_t *to, burgh_short value) {
    _mm256_storeu_si256((__m256i_u *)to, value);
}

BURGH_INLINE burgh_short burgh_short_splat(int32_t value) {
    return _mm256_set1_epi16((int16_t)value);
}

BURGH_INLINE burgh_short burgh_short_lane_numbers(void) {
    return _mm256_setr_epi16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
}

BURGH_AVX2_BINARY(burgh_short, burgh_short_add, burgh_short, _mm256_add_epi16)
BURGH_AVX2_BINARY(burgh_short, burgh_short_subtract, burgh_short, _mm256_sub_epi16)
BURGH_AVX2_BINARY(burgh_short, burgh_short_add_saturating, burgh_short, _mm256_adds_epu16)
BURGH_AVX2_BINARY(burgh_short, burgh_short_subtract_saturating, burgh_short, _mm256_subs_epu16)
BURGH_AVX2_BINARY(burgh_short, burgh_short_minimum, burgh_short, _mm256_min_epu16)
BURGH_AVX2_BINARY(burgh_short, burgh_short_maximum, burgh_short, _mm256_max_epu16)
BURGH_AVX2_BINARY(burgh_short, burgh_short_multiply_low, burgh_short, _mm256_mullo_epi16)
BURGH_AVX2_BINARY(burgh_short, burgh_short_multiply_high, burgh_short, _mm256_mulhi_epi16)
BURGH_AVX2_BINARY(burgh_short, burgh_short_and, burgh_short, _mm256_and_si256)
BURGH_AVX2_BINARY(burgh_short, burgh_short_equal, burgh_short, _mm256_cmpeq_epi16)

BURGH_INLINE burgh_short burgh_short_less(burgh_short left, burgh_short right) {
    return _mm256_cmpgt_epi16(right, left);
}

BURGH_INLINE burgh_short burgh_short_shift_right(burgh_short value, int bits) {
    return _mm256_srli_epi16(value, bits);
}

BURGH_INLINE burgh_short burgh_short_select(burgh_short mask, burgh_short set, burgh_short clear) {
    return _mm256_blendv_epi8(clear, set, mask);
}

BURGH_INLINE uint32_t burgh_short_mask_to_bits(burgh_short mask) {
    return (uint32_t)_mm_movemask_epi8(
        _mm_packs_epi16(_mm256_castsi256_si128(mask), _mm256_extracti128_si256(mask, 1)));
}

BURGH_INLINE void burgh_short_accumulate_half(uint32_t *sums, __m128i half) {
    __m256i_u *place = (__m256i_u *)sums;
    _mm256_storeu_si256(place,
                        _mm256_add_epi32(_mm256_loadu_si256(place), _mm256_cvtepu16_epi32(half)));
}

BURGH_INLINE void burgh_short_accumulate(uint32_t *sums, burgh_short value) {
    burgh_short_accumulate_half(sums, _mm256_castsi256_si128(value));
    burgh_short_accumulate_half(sums + 8, _mm256_extracti128_si256(value, 1));
}

/* The first step in splitting sixteen 32-bit numbers. `low` gets the lower 128 bits of both inputs
 * and `high` the upper, each as four low halves and then four high ones. */
BURGH_INLINE burgh_short_pair burgh_short_regroup(__m256i first, __m256i second) {
    __m256i lows_first = _mm256_broadcastsi128_si256(
        _mm_setr_epi8(0, 1, 4, 5, 8, 9, 12, 13, 2, 3, 6, 7, 10, 11, 14, 15));
    return (burgh_short_pair){
        .high = _mm256_shuffle_epi8(_mm256_permute2x128_si256(first, second, 0x31), lows_first),
        .low = _mm256_shuffle_epi8(_mm256_permute2x128_si256(first, second, 0x20), lows_first)};
}

BURGH_INLINE __m256i burgh_short_round_eight(const float *from) {
    __m256 raised = _mm256_add_ps(_mm256_loadu_ps(from), _mm256_set1_ps(0.5f));
    return _mm256_cvttps_epi32(_mm256_min_ps(raised, _mm256_set1_ps(BURGH_SHORT_FLOAT_LIMIT)));
}

BURGH_INLINE burgh_short_pair burgh_short_round_floats(const float *from) {
    burgh_short_pair parts =
        burgh_short_regroup(burgh_short_round_eight(from), burgh_short_round_eight(from + 8));
    return (burgh_short_pair){.high = _mm256_unpackhi_epi64(parts.low, parts.high),
                              .low = _mm256_unpacklo_epi64(parts.low, parts.high)};
}

BURGH_INLINE void burgh_short_interpolate_four(double from, double rise, const double *shares,
                                               double *results) {
    __m256d gain = _mm256_mul_pd(_mm256_set1_pd(rise), _mm256_loadu_pd(shares));
    _mm256_storeu_pd(results, _mm256_add_pd(_mm256_set1_pd(from), gain));
}

BURGH_INLINE __m256 burgh_short_blend_four(const double *left, const double *right, double share) {
    __m256d sum = _mm256_add_pd(_mm256_mul_pd(_mm256_loadu_pd(left), _mm256_set1_pd(1.0 - share)),
                                _mm256_mul_pd(_mm256_loadu_pd(right), _mm256_set1_pd(share)));
    return _mm256_castpd_ps(_mm256_add_pd(sum, _mm256_set1_pd(BURGH_SHORT_ROUNDER)));
}

BURGH_INLINE __m256i burgh_short_blend_eight(const double *left, const double *right,
                                             double share) {
    return _mm256_castps_si256(_mm256_shuffle_ps(burgh_short_blend_four(left, right, share),
                                                 burgh_short_blend_four(left + 4, right + 4, share),
                                                 0x88));
}

BURGH_INLINE burgh_short_pair burgh_short_blend_doubles(const double *left, const double *right,
                                                        double share) {
    /* Each eight come in the order 0 1 4 5 2 3 6 7, which interleaving by twos puts right. */
    burgh_short_pair parts =
        burgh_short_regroup(burgh_short_blend_eight(left, right, share),
                            burgh_short_blend_eight(left + 8, right + 8, share));
    return (burgh_short_pair){.high = _mm256_unpackhi_epi32(parts.low, parts.high),
                              .low = _mm256_unpacklo_epi32(parts.low, parts.high)};
}

#endif
