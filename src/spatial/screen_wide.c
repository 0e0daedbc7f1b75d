/* Looks areas up on the screen, eight at a time. */
#include "base/wide.h"
#include "spatial/screen.h"

/* In cells. Far more than any rounding error. */
#define SCREEN_SLACK 1e-4F
#define SCREEN_SLACK_A_CELL 0x1p-21F

BURGH_INLINE burgh_wide_int cell_at(burgh_wide cells) {
    burgh_wide_int down = burgh_wide_int_from_mask(burgh_wide_less(cells, burgh_wide_splat(0)));
    return burgh_wide_int_add(
        burgh_wide_int_add(burgh_wide_to_int(cells), down),
        burgh_wide_int_splat(BURGH_SCREEN_CORNER_METRES / BURGH_SCREEN_CELL_METRES));
}

/* As burgh_screen_word. */
BURGH_INLINE burgh_wide_int word_at(const burgh_screen *screen, burgh_wide_int column,
                                    burgh_wide_int row) {
    enum { WORD_SHIFT = 2 };
    burgh_wide_int number = burgh_wide_int_add(
        burgh_wide_int_shift_right_unsigned(column, WORD_SHIFT),
        burgh_wide_int_multiply(burgh_wide_int_shift_right_unsigned(row, WORD_SHIFT),
                                burgh_wide_int_splat((int32_t)screen->stride)));
    burgh_wide_int place = burgh_wide_int_and(
        burgh_wide_int_subtract(number, burgh_wide_int_splat((int32_t)screen->first)),
        burgh_wide_int_splat((int32_t)screen->mask));
    burgh_wide_int count = burgh_wide_int_splat((int32_t)screen->count);
    return burgh_wide_int_select(burgh_wide_int_less(place, count), place,
                                 burgh_wide_int_subtract(place, count));
}

/* The bits of a word that show one or two columns of one or two rows. They are shifted by way of a
 * float's exponent, as not every back end can shift each lane by its own amount. */
BURGH_INLINE burgh_wide_int bits_of_cells(burgh_wide_int west, burgh_wide_int south,
                                          burgh_wide_mask is_narrow, burgh_wide_mask is_shallow) {
    enum { EXPONENT_SHIFT = 23 };
    const burgh_wide_int within = burgh_wide_int_splat(BURGH_SCREEN_WORD_CELLS - 1);
    burgh_wide_int shift =
        burgh_wide_int_add(burgh_wide_int_and(west, within),
                           burgh_wide_int_multiply(burgh_wide_int_and(south, within),
                                                   burgh_wide_int_splat(BURGH_SCREEN_ROW_BITS)));
    burgh_wide bits =
        burgh_wide_multiply(burgh_wide_select(is_narrow, burgh_wide_splat(1), burgh_wide_splat(3)),
                            burgh_wide_select(is_shallow, burgh_wide_splat(1),
                                              burgh_wide_splat(1 + (1 << BURGH_SCREEN_ROW_BITS))));
    return burgh_wide_to_int(burgh_wide_from_bits(burgh_wide_int_add(
        burgh_wide_to_bits(bits), burgh_wide_int_shift_left(shift, EXPONENT_SHIFT))));
}

uint64_t BURGH_WIDE_NAME(burgh_screen_suspects)(const burgh_screen *screen,
                                                const burgh_screened_areas *areas, uint32_t count) {
    enum { GROUPS = BURGH_SCREENED_AREAS / BURGH_WIDE_LANES };
    if (screen->words == NULL || count == 0) {
        return 0;
    }
    const burgh_wide per_metre = burgh_wide_splat(1.0F / BURGH_SCREEN_CELL_METRES);
    int32_t places[BURGH_SCREENED_AREAS];
    burgh_wide_int wanted[GROUPS];
    uint64_t clear = 0;
    for (uint32_t first = 0; first < count; first += BURGH_WIDE_LANES) {
        burgh_wide x = burgh_wide_multiply(burgh_wide_load(areas->x + first), per_metre);
        burgh_wide y = burgh_wide_multiply(burgh_wide_load(areas->y + first), per_metre);
        burgh_wide reach = burgh_wide_multiply_add(
            burgh_wide_load(areas->reach + first), per_metre,
            burgh_wide_multiply_add(burgh_wide_add(burgh_wide_abs(x), burgh_wide_abs(y)),
                                    burgh_wide_splat(SCREEN_SLACK_A_CELL),
                                    burgh_wide_splat(SCREEN_SLACK)));
        burgh_wide_mask is_small = burgh_wide_less(reach, burgh_wide_splat(0.5F));
        clear |= (uint64_t)burgh_wide_mask_bits(is_small) << first;
        burgh_wide_int west = cell_at(burgh_wide_subtract(x, reach));
        burgh_wide_int south = cell_at(burgh_wide_subtract(y, reach));
        wanted[first / BURGH_WIDE_LANES] = bits_of_cells(
            west, south, burgh_wide_int_equal(west, cell_at(burgh_wide_add(x, reach))),
            burgh_wide_int_equal(south, cell_at(burgh_wide_add(y, reach))));
        burgh_wide_int_store(places + first, word_at(screen, west, south));
    }
    /* A loop that does nothing but load waits for all its misses at once. */
    for (uint32_t area = 0; area < count; area++) {
        places[area] = (int32_t)screen->words[places[area]];
    }
    uint64_t empty = 0;
    for (uint32_t first = 0; first < count; first += BURGH_WIDE_LANES) {
        burgh_wide_int walled = burgh_wide_int_and(burgh_wide_int_load(places + first),
                                                   wanted[first / BURGH_WIDE_LANES]);
        empty |=
            (uint64_t)burgh_wide_mask_bits(burgh_wide_int_equal(walled, burgh_wide_int_splat(0)))
            << first;
    }
    return ~(clear & empty) & UINT64_MAX >> (BURGH_SCREENED_AREAS - count);
}

void BURGH_WIDE_NAME(burgh_screen_prefetch)(const burgh_screen *screen,
                                            const burgh_screened_areas *areas, uint32_t count) {
    const burgh_wide per_metre = burgh_wide_splat(1.0F / BURGH_SCREEN_CELL_METRES);
    int32_t places[BURGH_SCREENED_AREAS];
    for (uint32_t first = 0; first < count; first += BURGH_WIDE_LANES) {
        burgh_wide x = burgh_wide_subtract(burgh_wide_load(areas->x + first),
                                           burgh_wide_load(areas->reach + first));
        burgh_wide y = burgh_wide_subtract(burgh_wide_load(areas->y + first),
                                           burgh_wide_load(areas->reach + first));
        burgh_wide_int_store(places + first,
                             word_at(screen, cell_at(burgh_wide_multiply(x, per_metre)),
                                     cell_at(burgh_wide_multiply(y, per_metre))));
    }
    for (uint32_t area = 0; area < count; area++) {
        BURGH_PREFETCH(&screen->words[places[area]]);
    }
}
