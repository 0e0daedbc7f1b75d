/* The 16-bit lanes on WebAssembly. wide_short_scalar.h says what each means. Include wide_short.h.
 */
#ifndef BURGH_BASE_WIDE_SHORT_SIMD128_H
#define BURGH_BASE_WIDE_SHORT_SIMD128_H

#include "base/wide_simd128.h"

typedef burgh_wide burgh_short;

typedef struct burgh_short_pair {
    burgh_short high, low;
} burgh_short_pair;

BURGH_INLINE burgh_short burgh_short_load(const int16_t *from) {
    return burgh_wide_load_bytes(from);
}

BURGH_INLINE void burgh_short_store(int16_t *to, burgh_short value) {
    burgh_wide_store_bytes(to, value);
}

BURGH_INLINE burgh_short burgh_short_splat(int32_t value) {
    return (burgh_short){wasm_i16x8_splat((int16_t)value), wasm_i16x8_splat((int16_t)value)};
}

BURGH_INLINE burgh_short burgh_short_lane_numbers(void) {
    return (burgh_short){wasm_i16x8_make(0, 1, 2, 3, 4, 5, 6, 7),
                         wasm_i16x8_make(8, 9, 10, 11, 12, 13, 14, 15)};
}

/* Of eight 32-bit numbers. */
BURGH_INLINE v128_t burgh_short_upper_halves(burgh_wide_int numbers) {
    return wasm_i16x8_shuffle(numbers.low, numbers.high, 1, 3, 5, 7, 9, 11, 13, 15);
}

BURGH_INLINE v128_t burgh_short_lower_halves(burgh_wide_int numbers) {
    return wasm_i16x8_shuffle(numbers.low, numbers.high, 0, 2, 4, 6, 8, 10, 12, 14);
}

BURGH_INLINE v128_t burgh_short_multiply_high_half(v128_t left, v128_t right) {
    return burgh_short_upper_halves((burgh_wide_int){wasm_i32x4_extmul_low_i16x8(left, right),
                                                     wasm_i32x4_extmul_high_i16x8(left, right)});
}

BURGH_SIMD128_BINARY(burgh_short, burgh_short_add, burgh_short, wasm_i16x8_add)
BURGH_SIMD128_BINARY(burgh_short, burgh_short_subtract, burgh_short, wasm_i16x8_sub)
BURGH_SIMD128_BINARY(burgh_short, burgh_short_add_saturating, burgh_short, wasm_u16x8_add_sat)
BURGH_SIMD128_BINARY(burgh_short, burgh_short_subtract_saturating, burgh_short, wasm_u16x8_sub_sat)
BURGH_SIMD128_BINARY(burgh_short, burgh_short_minimum, burgh_short, wasm_u16x8_min)
BURGH_SIMD128_BINARY(burgh_short, burgh_short_maximum, burgh_short, wasm_u16x8_max)
BURGH_SIMD128_BINARY(burgh_short, burgh_short_multiply_low, burgh_short, wasm_i16x8_mul)
BURGH_SIMD128_BINARY(burgh_short, burgh_short_equal, burgh_short, wasm_i16x8_eq)
BURGH_SIMD128_BINARY(burgh_short, burgh_short_less, burgh_short, wasm_i16x8_lt)
BURGH_SIMD128_BINARY(burgh_short, burgh_short_and, burgh_short, wasm_v128_and)
BURGH_SIMD128_BINARY(burgh_short, burgh_short_multiply_high, burgh_short,
                     burgh_short_multiply_high_half)

BURGH_INLINE burgh_short burgh_short_shift_right(burgh_short value, int bits) {
    return (burgh_short){wasm_u16x8_shr(value.low, (uint32_t)bits),
                         wasm_u16x8_shr(value.high, (uint32_t)bits)};
}

BURGH_INLINE burgh_short burgh_short_select(burgh_short mask, burgh_short set, burgh_short clear) {
    return burgh_wide_select(mask, set, clear);
}

BURGH_INLINE uint32_t burgh_short_mask_to_bits(burgh_short mask) {
    return (uint32_t)wasm_i8x16_bitmask(wasm_i8x16_narrow_i16x8(mask.low, mask.high));
}

BURGH_INLINE void burgh_short_accumulate_half(uint32_t *sums, v128_t half) {
    burgh_wide_int widened = {wasm_u32x4_extend_low_u16x8(half),
                              wasm_u32x4_extend_high_u16x8(half)};
    burgh_wide_store_bytes(sums, burgh_wide_int_add(burgh_wide_load_bytes(sums), widened));
}

BURGH_INLINE void burgh_short_accumulate(uint32_t *sums, burgh_short value) {
    burgh_short_accumulate_half(sums, value.low);
    burgh_short_accumulate_half(sums + 8, value.high);
}

BURGH_INLINE burgh_short_pair burgh_short_split(burgh_wide_int first, burgh_wide_int second) {
    return (burgh_short_pair){
        .high = {burgh_short_upper_halves(first), burgh_short_upper_halves(second)},
        .low = {burgh_short_lower_halves(first), burgh_short_lower_halves(second)}};
}

BURGH_INLINE burgh_wide_int burgh_short_round_eight(const float *from) {
    burgh_wide raised = burgh_wide_add(burgh_wide_load(from), burgh_wide_splat(0.5f));
    raised = burgh_wide_min(raised, burgh_wide_splat(BURGH_SHORT_FLOAT_LIMIT));
    return (burgh_wide_int){wasm_i32x4_trunc_sat_f32x4(raised.low),
                            wasm_i32x4_trunc_sat_f32x4(raised.high)};
}

BURGH_INLINE burgh_short_pair burgh_short_round_floats(const float *from) {
    return burgh_short_split(burgh_short_round_eight(from), burgh_short_round_eight(from + 8));
}

BURGH_INLINE void burgh_short_interpolate_four(double from, double rise, const double *shares,
                                               double *results) {
    for (size_t lane = 0; lane < 4; lane += 2) {
        v128_t gain = wasm_f64x2_mul(wasm_f64x2_splat(rise), wasm_v128_load(shares + lane));
        wasm_v128_store(results + lane, wasm_f64x2_add(wasm_f64x2_splat(from), gain));
    }
}

BURGH_INLINE v128_t burgh_short_blend_two(const double *left, const double *right, double share) {
    v128_t sum = wasm_f64x2_add(wasm_f64x2_mul(wasm_v128_load(left), wasm_f64x2_splat(1.0 - share)),
                                wasm_f64x2_mul(wasm_v128_load(right), wasm_f64x2_splat(share)));
    return wasm_f64x2_add(sum, wasm_f64x2_splat(BURGH_SHORT_ROUNDER));
}

BURGH_INLINE v128_t burgh_short_blend_four(const double *left, const double *right, double share) {
    return wasm_i32x4_shuffle(burgh_short_blend_two(left, right, share),
                              burgh_short_blend_two(left + 2, right + 2, share), 0, 2, 4, 6);
}

BURGH_INLINE burgh_wide_int burgh_short_blend_eight(const double *left, const double *right,
                                                    double share) {
    return (burgh_wide_int){burgh_short_blend_four(left, right, share),
                            burgh_short_blend_four(left + 4, right + 4, share)};
}

BURGH_INLINE burgh_short_pair burgh_short_blend_doubles(const double *left, const double *right,
                                                        double share) {
    return burgh_short_split(burgh_short_blend_eight(left, right, share),
                             burgh_short_blend_eight(left + 8, right + 8, share));
}

#endif
