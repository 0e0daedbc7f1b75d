/* The 16-bit lanes on NEON. wide_short_scalar.h says what each means. Include wide_short.h. */
#ifndef BURGH_BASE_WIDE_SHORT_NEON_H
#define BURGH_BASE_WIDE_SHORT_NEON_H

#include "base/wide_neon.h"

typedef struct burgh_short {
    uint16x8_t low, high;
} burgh_short;

typedef struct burgh_short_pair {
    burgh_short high, low;
} burgh_short_pair;

BURGH_INLINE burgh_short burgh_short_load(const int16_t *from) {
    return (burgh_short){vld1q_u16((const uint16_t *)from), vld1q_u16((const uint16_t *)from + 8)};
}

BURGH_INLINE void burgh_short_store(int16_t *to, burgh_short value) {
    vst1q_u16((uint16_t *)to, value.low);
    vst1q_u16((uint16_t *)to + 8, value.high);
}

BURGH_INLINE burgh_short burgh_short_splat(int32_t value) {
    return (burgh_short){vdupq_n_u16((uint16_t)value), vdupq_n_u16((uint16_t)value)};
}

BURGH_INLINE burgh_short burgh_short_lane_numbers(void) {
    static const int16_t numbers[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return burgh_short_load(numbers);
}

BURGH_NEON_BINARY(burgh_short, burgh_short_add, burgh_short, vaddq_u16)
BURGH_NEON_BINARY(burgh_short, burgh_short_subtract, burgh_short, vsubq_u16)
BURGH_NEON_BINARY(burgh_short, burgh_short_add_saturating, burgh_short, vqaddq_u16)
BURGH_NEON_BINARY(burgh_short, burgh_short_subtract_saturating, burgh_short, vqsubq_u16)
BURGH_NEON_BINARY(burgh_short, burgh_short_minimum, burgh_short, vminq_u16)
BURGH_NEON_BINARY(burgh_short, burgh_short_maximum, burgh_short, vmaxq_u16)
BURGH_NEON_BINARY(burgh_short, burgh_short_multiply_low, burgh_short, vmulq_u16)
BURGH_NEON_BINARY(burgh_short, burgh_short_and, burgh_short, vandq_u16)
BURGH_NEON_BINARY(burgh_short, burgh_short_equal, burgh_short, vceqq_u16)

BURGH_INLINE uint16x8_t burgh_short_multiply_high_half(uint16x8_t left, uint16x8_t right) {
    int16x8_t first = vreinterpretq_s16_u16(left);
    int16x8_t second = vreinterpretq_s16_u16(right);
    return vuzp2q_u16(vreinterpretq_u16_s32(vmull_s16(vget_low_s16(first), vget_low_s16(second))),
                      vreinterpretq_u16_s32(vmull_high_s16(first, second)));
}

BURGH_NEON_BINARY(burgh_short, burgh_short_multiply_high, burgh_short,
                  burgh_short_multiply_high_half)

BURGH_INLINE uint16x8_t burgh_short_less_half(uint16x8_t left, uint16x8_t right) {
    return vcltq_s16(vreinterpretq_s16_u16(left), vreinterpretq_s16_u16(right));
}

BURGH_NEON_BINARY(burgh_short, burgh_short_less, burgh_short, burgh_short_less_half)

BURGH_INLINE burgh_short burgh_short_shift_right(burgh_short value, int bits) {
    int16x8_t places = vdupq_n_s16((int16_t)-bits);
    return (burgh_short){vshlq_u16(value.low, places), vshlq_u16(value.high, places)};
}

BURGH_INLINE burgh_short burgh_short_select(burgh_short mask, burgh_short set, burgh_short clear) {
    return (burgh_short){vbslq_u16(mask.low, set.low, clear.low),
                         vbslq_u16(mask.high, set.high, clear.high)};
}

BURGH_INLINE uint32_t burgh_short_mask_to_bits(burgh_short mask) {
    static const uint16_t bits[] = {1, 2, 4, 8, 16, 32, 64, 128};
    uint16x8_t weights = vld1q_u16(bits);
    return vaddvq_u16(vsliq_n_u16(vandq_u16(mask.low, weights), vandq_u16(mask.high, weights), 8));
}

BURGH_INLINE void burgh_short_accumulate_half(uint32_t *sums, uint16x8_t half) {
    vst1q_u32(sums, vaddw_u16(vld1q_u32(sums), vget_low_u16(half)));
    vst1q_u32(sums + 4, vaddw_high_u16(vld1q_u32(sums + 4), half));
}

BURGH_INLINE void burgh_short_accumulate(uint32_t *sums, burgh_short value) {
    burgh_short_accumulate_half(sums, value.low);
    burgh_short_accumulate_half(sums + 8, value.high);
}

/* Sixteen 32-bit numbers in four registers, as their upper and lower halves. */
BURGH_INLINE burgh_short_pair burgh_short_split(const uint16x8_t *fours) {
    return (burgh_short_pair){
        .high = {vuzp2q_u16(fours[0], fours[1]), vuzp2q_u16(fours[2], fours[3])},
        .low = {vuzp1q_u16(fours[0], fours[1]), vuzp1q_u16(fours[2], fours[3])}};
}

BURGH_INLINE uint16x8_t burgh_short_round_four(const float *from) {
    float32x4_t raised = vaddq_f32(vld1q_f32(from), vdupq_n_f32(0.5f));
    float32x4_t limit = vdupq_n_f32(BURGH_SHORT_FLOAT_LIMIT);
    return vreinterpretq_u16_s32(vcvtq_s32_f32(vbslq_f32(vcltq_f32(raised, limit), raised, limit)));
}

BURGH_INLINE burgh_short_pair burgh_short_round_floats(const float *from) {
    const uint16x8_t fours[] = {burgh_short_round_four(from), burgh_short_round_four(from + 4),
                                burgh_short_round_four(from + 8),
                                burgh_short_round_four(from + 12)};
    return burgh_short_split(fours);
}

BURGH_INLINE void burgh_short_interpolate_four(double from, double rise, const double *shares,
                                               double *results) {
    float64x2_t start = vdupq_n_f64(from);
    float64x2_t rises = vdupq_n_f64(rise);
    vst1q_f64(results, vaddq_f64(start, vmulq_f64(rises, vld1q_f64(shares))));
    vst1q_f64(results + 2, vaddq_f64(start, vmulq_f64(rises, vld1q_f64(shares + 2))));
}

BURGH_INLINE uint32x4_t burgh_short_blend_two(const double *left, const double *right,
                                              double share) {
    float64x2_t sum =
        vaddq_f64(vmulq_n_f64(vld1q_f64(left), 1.0 - share), vmulq_n_f64(vld1q_f64(right), share));
    return vreinterpretq_u32_f64(vaddq_f64(sum, vdupq_n_f64(BURGH_SHORT_ROUNDER)));
}

BURGH_INLINE uint16x8_t burgh_short_blend_four(const double *left, const double *right,
                                               double share) {
    return vreinterpretq_u16_u32(vuzp1q_u32(burgh_short_blend_two(left, right, share),
                                            burgh_short_blend_two(left + 2, right + 2, share)));
}

BURGH_INLINE burgh_short_pair burgh_short_blend_doubles(const double *left, const double *right,
                                                        double share) {
    const uint16x8_t fours[] = {burgh_short_blend_four(left, right, share),
                                burgh_short_blend_four(left + 4, right + 4, share),
                                burgh_short_blend_four(left + 8, right + 8, share),
                                burgh_short_blend_four(left + 12, right + 12, share)};
    return burgh_short_split(fours);
}

#endif
