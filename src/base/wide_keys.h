/* Keys to sort by: as many groups of eight integers as fill a register. What a kernel
 * gives must not depend on how many. */
#ifndef BURGH_BASE_WIDE_KEYS_H
#define BURGH_BASE_WIDE_KEYS_H

#include "base/wide.h"

#if defined(BURGH_WIDE_AVX512)
#define BURGH_KEY_GROUPS 2
#define BURGH_KEYS_EITHER(two_groups, one_group) two_groups
#else
#define BURGH_KEY_GROUPS 1
#define BURGH_KEYS_EITHER(two_groups, one_group) one_group
#endif

typedef BURGH_KEYS_EITHER(__m512i, burgh_wide_int) burgh_wide_keys;

BURGH_INLINE burgh_wide_keys burgh_wide_keys_load(const burgh_wide_int *groups) {
    return BURGH_KEYS_EITHER(_mm512_loadu_si512(groups), *groups);
}

BURGH_INLINE void burgh_wide_keys_store(burgh_wide_int *groups, burgh_wide_keys keys) {
    memcpy(groups, &keys, sizeof keys);
}

/* `second` is for the second group, if there is one. */
BURGH_INLINE burgh_wide_keys burgh_wide_keys_splat(int32_t first, int32_t second) {
    (void)second;
    return BURGH_KEYS_EITHER(_mm512_mask_set1_epi32(_mm512_set1_epi32(first), 0xFF00, second),
                             burgh_wide_int_splat(first));
}

BURGH_INLINE burgh_wide_keys burgh_wide_keys_repeat(burgh_wide_int group) {
    return BURGH_KEYS_EITHER(_mm512_broadcast_i32x8(group), group);
}

#define BURGH_KEYS_BINARY(type, name, two_groups, one_group)                                       \
    BURGH_INLINE type name(type left, type right) {                                                \
        return BURGH_KEYS_EITHER(two_groups, one_group)(left, right);                              \
    }

BURGH_KEYS_BINARY(burgh_wide_keys, burgh_wide_keys_add, _mm512_add_epi32, burgh_wide_int_add)
BURGH_KEYS_BINARY(burgh_wide_keys, burgh_wide_keys_subtract, _mm512_sub_epi32,
                  burgh_wide_int_subtract)
BURGH_KEYS_BINARY(burgh_wide_keys, burgh_wide_keys_min, _mm512_min_epi32, burgh_wide_int_min)
BURGH_KEYS_BINARY(burgh_wide_keys, burgh_wide_keys_max, _mm512_max_epi32, burgh_wide_int_max)
BURGH_KEYS_BINARY(burgh_wide_keys, burgh_wide_keys_and, _mm512_and_si512, burgh_wide_int_and)
BURGH_KEYS_BINARY(burgh_wide_keys, burgh_wide_keys_or, _mm512_or_si512, burgh_wide_int_or)

/* All bits where they are equal, and none elsewhere. */
BURGH_INLINE burgh_wide_keys burgh_wide_keys_equal(burgh_wide_keys left, burgh_wide_keys right) {
    return BURGH_KEYS_EITHER(_mm512_movm_epi32(_mm512_cmpeq_epi32_mask(left, right)),
                             burgh_wide_int_from_mask(burgh_wide_int_equal(left, right)));
}

/* The bits of the square of each integer, as a float. */
BURGH_INLINE burgh_wide_keys burgh_wide_keys_square(burgh_wide_keys keys) {
    return BURGH_KEYS_EITHER(
        _mm512_castps_si512(_mm512_mul_ps(_mm512_cvtepi32_ps(keys), _mm512_cvtepi32_ps(keys))),
        burgh_wide_to_bits(
            burgh_wide_multiply(burgh_wide_from_int(keys), burgh_wide_from_int(keys))));
}

BURGH_INLINE burgh_wide_keys burgh_wide_keys_add_floats(burgh_wide_keys left,
                                                        burgh_wide_keys right) {
    return BURGH_KEYS_EITHER(
        _mm512_castps_si512(_mm512_add_ps(_mm512_castsi512_ps(left), _mm512_castsi512_ps(right))),
        burgh_wide_to_bits(
            burgh_wide_add(burgh_wide_from_bits(left), burgh_wide_from_bits(right))));
}

BURGH_INLINE burgh_wide_keys burgh_wide_keys_swap_groups(burgh_wide_keys keys) {
    return BURGH_KEYS_EITHER(_mm512_shuffle_i64x2(keys, keys, _MM_SHUFFLE(1, 0, 3, 2)), keys);
}

BURGH_INLINE burgh_wide_int burgh_wide_keys_first_group(burgh_wide_keys keys) {
    return BURGH_KEYS_EITHER(_mm512_castsi512_si256(keys), keys);
}

#endif
