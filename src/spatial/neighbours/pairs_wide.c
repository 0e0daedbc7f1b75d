/* Gives places their cells in the strips, and sweeps a sorted band for pairs. */
#include "base/wide.h"
#include "spatial/neighbours/pairs.h"

/* In cells. Deeper strips repeat fewer bodies, and put more of a street into one cell. */
#define STRIP_DEPTH 8.0F
/* Near the golden ratio of every power of two, so that strips spread over a band's cells. */
#define STRIP_STRIDE 0x9E3779

BURGH_INLINE burgh_wide_int key_in_strip(const burgh_strips *strips, burgh_wide_int column,
                                         burgh_wide_int strip) {
    burgh_wide_int band =
        burgh_wide_int_and(strip, burgh_wide_int_splat((1 << strips->band_bits) - 1));
    burgh_wide_int cell = burgh_wide_int_add(
        column,
        burgh_wide_int_multiply(burgh_wide_int_shift_right_unsigned(strip, (int)strips->band_bits),
                                burgh_wide_int_splat(STRIP_STRIDE)));
    return burgh_wide_int_or(
        burgh_wide_int_shift_left(band, BURGH_BAND_SHIFT),
        burgh_wide_int_and(cell, burgh_wide_int_splat((1 << BURGH_BAND_SHIFT) - 1)));
}

uint32_t BURGH_WIDE_NAME(burgh_strips_key)(const burgh_strips *strips,
                                           const burgh_flat_places *places, uint32_t first_place,
                                           uint32_t count, uint32_t *keys,
                                           burgh_strip_entry *repeats) {
    const burgh_strips own = *strips;
    const burgh_wide per_cell = burgh_wide_splat(1 / own.outer);
    const burgh_wide per_strip = burgh_wide_splat(1 / (STRIP_DEPTH * own.outer));
    const burgh_strip_entry *start = repeats;
    const float *x = places->x + first_place;
    const float *y = places->y + first_place;
    for (uint32_t block = 0; block < count; block += 64) {
        int32_t northern[64];
        uint64_t repeated = 0;
        for (uint32_t first = block; first < BURGH_MIN(block + 64, count);
             first += BURGH_WIDE_LANES) {
            burgh_wide east =
                burgh_wide_subtract(burgh_wide_load(x + first), burgh_wide_splat(own.origin.x));
            burgh_wide north =
                burgh_wide_subtract(burgh_wide_load(y + first), burgh_wide_splat(own.origin.y));
            /* Those with no place are spread over the cells. */
            burgh_wide_int column =
                burgh_wide_int_select(burgh_wide_equal(east, east),
                                      burgh_wide_to_int(burgh_wide_multiply(east, per_cell)),
                                      burgh_wide_int_add(burgh_wide_int_lane_numbers(),
                                                         burgh_wide_int_splat((int32_t)first)));
            burgh_wide_int strip = burgh_wide_to_int(burgh_wide_multiply(north, per_strip));
            burgh_wide_int next = burgh_wide_to_int(
                burgh_wide_multiply(burgh_wide_add(north, burgh_wide_splat(own.outer)), per_strip));
            burgh_wide_int_store((int32_t *)keys + first, key_in_strip(&own, column, strip));
            burgh_wide_int_store(northern + (first - block), key_in_strip(&own, column, next));
            repeated |= (uint64_t)burgh_wide_mask_bits(burgh_wide_int_less(strip, next))
                        << (first - block);
        }
        for (; repeated != 0; repeated &= repeated - 1) {
            uint32_t body = block + burgh_lowest_bit(repeated);
            *repeats++ = (burgh_strip_entry){x[body], y[body], (uint32_t)northern[body - block],
                                             first_place + body};
        }
    }
    return (uint32_t)(repeats - start);
}

/* For each of eight entries, a bit for each of the eight from `lag` later that is within reach. */
BURGH_INLINE burgh_wide_int try_followers(const burgh_sorted_band *band, uint32_t first,
                                          uint32_t lag, burgh_wide squared_reach) {
    const float *x = band->x + first;
    const float *y = band->y + first;
    burgh_wide_int found = burgh_wide_int_splat(0);
    for (uint32_t further = 0; further < BURGH_WIDE_LANES; further++) {
        burgh_wide east =
            burgh_wide_subtract(burgh_wide_load(x + lag + further), burgh_wide_load(x));
        burgh_wide north =
            burgh_wide_subtract(burgh_wide_load(y + lag + further), burgh_wide_load(y));
        burgh_wide_mask within = burgh_wide_less_equal(
            burgh_wide_multiply_add(east, east, burgh_wide_multiply(north, north)), squared_reach);
        found = burgh_wide_int_or(found, burgh_wide_int_and(burgh_wide_int_from_mask(within),
                                                            burgh_wide_int_splat(1 << further)));
    }
    return found;
}

uint32_t BURGH_WIDE_NAME(burgh_band_sweep)(const burgh_strips *strips,
                                           const burgh_sorted_band *band, burgh_body_pair *pairs,
                                           uint32_t room) {
    const burgh_sorted_band own = *band;
    const burgh_wide squared_outer = burgh_wide_splat(strips->outer * strips->outer);
    const float squared_inner = strips->inner * strips->inner;
    uint32_t count = 0;
    uint32_t rounds_left = room;
    for (uint32_t block = 0; block < own.count; block += 64) {
        uint32_t taken = BURGH_MIN(own.count - block, 64);
        /* A bit for each group of lanes whose followers may still be in the next cell. */
        uint32_t open = (1U << (taken + BURGH_WIDE_LANES - 1) / BURGH_WIDE_LANES) - 1;
        for (uint32_t lag = 1; open != 0; lag += BURGH_WIDE_LANES) {
            int32_t followers[64];
            uint64_t paired = 0;
            for (uint32_t left = open; left != 0; left &= left - 1) {
                uint32_t group = burgh_lowest_bit(left);
                uint32_t first = block + group * BURGH_WIDE_LANES;
                if (rounds_left-- == 0) {
                    return UINT32_MAX;
                }
                burgh_wide_int found = try_followers(&own, first, lag, squared_outer);
                burgh_wide_int_store(followers + group * BURGH_WIDE_LANES, found);
                paired |= (uint64_t)burgh_wide_mask_bits(
                              burgh_wide_int_less(burgh_wide_int_splat(0), found))
                          << group * BURGH_WIDE_LANES;
                burgh_wide_int cells_on = burgh_wide_int_subtract(
                    burgh_wide_int_load(own.cells + first + lag + BURGH_WIDE_LANES),
                    burgh_wide_int_load(own.cells + first));
                open ^= (uint32_t)!burgh_wide_mask_any(
                            burgh_wide_int_less(cells_on, burgh_wide_int_splat(2)))
                        << group;
            }
            /* One follower of each in turn, so that no branch depends on how many it has. */
            while (paired != 0) {
                if (count + burgh_count_ones(paired) > room) {
                    return UINT32_MAX;
                }
                for (uint64_t left = paired; left != 0; left &= left - 1) {
                    uint32_t lane = burgh_lowest_bit(left);
                    uint32_t one = block + lane;
                    uint32_t other = one + lag + burgh_lowest_bit((uint32_t)followers[lane]);
                    float east = own.x[other] - own.x[one];
                    float north = own.y[other] - own.y[one];
                    pairs[count++] =
                        (burgh_body_pair){own.bodies[one], own.bodies[other],
                                          east * east + north * north <= squared_inner};
                    followers[lane] &= followers[lane] - 1;
                    paired ^= (uint64_t)(followers[lane] == 0) << lane;
                }
            }
        }
    }
    return count;
}
