/* Advection: each cell takes the dithered bilinear sample of the old map, upwind of its centre. */
#include "field/air/dither.h"
#include "field/air/kernels.h"

_Static_assert(BURGH_AIR_BLOCK == BURGH_SHORT_LANES, "A block is one vector");

enum { ALL_LANES = 0xffff };

typedef struct row_plan {
    burgh_air_shares *shares;
    burgh_air_fetch *fetches;
} row_plan;

typedef struct corners {
    burgh_short south_west, south_east, north_west, north_east;
} corners;

/* ---- Planning ---- */

static const double *offsets_of(const burgh_air_step *step, burgh_air_strip *strip,
                                uint32_t wind_row) {
    uint32_t slot = wind_row % 2;
    if (strip->offsets_row[slot] != wind_row) {
        strip->offsets_row[slot] = wind_row;
        burgh_air_plan_offsets(step->plan, step->cells, wind_row, strip->offsets[slot]);
    }
    return strip->offsets[slot];
}

/* Groups a block's lanes by their whole offsets. Returns the place after its last fetch. */
BURGH_INLINE burgh_air_fetch *plan_block(burgh_short east, burgh_short north, int32_t first_column,
                                         int32_t own_row, int32_t cells, burgh_air_fetch *fetch) {
    int16_t easts[BURGH_AIR_BLOCK];
    int16_t norths[BURGH_AIR_BLOCK];
    burgh_short_store(easts, east);
    burgh_short_store(norths, north);
    uint32_t lane = 0;
    for (uint32_t waiting = ALL_LANES;; lane = burgh_lowest_bit(waiting)) {
        uint32_t lanes = burgh_short_mask_to_bits(
            burgh_short_and(burgh_short_equal(east, burgh_short_splat(easts[lane])),
                            burgh_short_equal(north, burgh_short_splat(norths[lane]))));
        waiting &= ~lanes;
        int32_t column = first_column + easts[lane];
        int32_t row = own_row + norths[lane];
        *fetch++ = (burgh_air_fetch){.column = (int16_t)column,
                                     .row = (int16_t)row,
                                     .lanes = (uint16_t)lanes,
                                     .at_edge = column < 0 || column + BURGH_AIR_BLOCK >= cells ||
                                                row < 0 || row + 1 >= cells,
                                     .has_more = waiting != 0};
        if (waiting == 0) {
            return fetch;
        }
    }
}

/* Returns the number of fetches. */
static size_t plan_row(const burgh_air_step *step, burgh_air_strip *strip, uint32_t row,
                       row_plan plan) {
    burgh_cell_span span = step->plan->wind_spans[row];
    const double *south = offsets_of(step, strip, span.cell);
    const double *north = offsets_of(step, strip, span.cell + 1);
    uint32_t cells = step->cells;
    uint32_t padded = burgh_air_padded(cells);
    burgh_air_fetch *next = plan.fetches;
    for (uint32_t column = 0; column < padded; column += BURGH_AIR_BLOCK, plan.shares++) {
        burgh_short_pair x = burgh_short_blend_doubles(south + column, north + column, span.share);
        burgh_short_pair y =
            burgh_short_blend_doubles(south + padded + column, north + padded + column, span.share);
        burgh_short_store(plan.shares->east, x.low);
        burgh_short_store(plan.shares->north, y.low);
        next = plan_block(x.high, y.high, (int32_t)column, (int32_t)row, (int32_t)cells, next);
    }
    return (size_t)(next - plan.fetches);
}

static row_plan plan_for(const burgh_air_step *step, burgh_air_strip *strip, uint32_t row) {
    burgh_air_plan *plan = step->plan;
    size_t blocks = burgh_air_blocks(step->cells);
    size_t room = blocks * BURGH_AIR_KEPT_FETCHES_PER_BLOCK;
    row_plan kept = {plan->shares + row * blocks, plan->fetches + row * room};
    if (!step->replans && plan->row_is_kept[row]) {
        return kept;
    }
    /* A row just outside the strip belongs to another, which may be writing its plan now. */
    bool keeps = step->replans && row >= strip->first && row < strip->end;
    row_plan made = {keeps ? kept.shares : strip->shares, strip->fetches};
    size_t count = plan_row(step, strip, row, made);
    if (keeps) {
        plan->row_is_kept[row] = count <= room;
        memcpy(kept.fetches, made.fetches, (count <= room ? count : 0) * sizeof *made.fetches);
    }
    return made;
}

/* ---- Fetching ---- */

/* Sixteen cells in a row, where those beyond the map are clean. */
BURGH_INLINE burgh_short cells_or_clean(const int16_t *map, int32_t cells, int32_t column,
                                        int32_t row) {
    if (row < 0 || row >= cells || column <= -BURGH_AIR_BLOCK || column >= cells) {
        return burgh_short_splat(0);
    }
    int32_t first = row * cells + column;
    if (first < 0 || first + BURGH_AIR_BLOCK > cells * cells) {
        int16_t lanes[BURGH_AIR_BLOCK];
        for (int32_t lane = 0; lane < BURGH_AIR_BLOCK; lane++) {
            lanes[lane] = column + lane >= 0 && column + lane < cells ? map[first + lane] : 0;
        }
        return burgh_short_load(lanes);
    }
    burgh_short columns = burgh_short_add(burgh_short_splat(column), burgh_short_lane_numbers());
    burgh_short inside = burgh_short_and(burgh_short_less(burgh_short_splat(-1), columns),
                                         burgh_short_less(columns, burgh_short_splat(cells)));
    return burgh_short_and(inside, burgh_short_load(map + first));
}

static void fetch_at_edge(const int16_t *map, int32_t cells, const burgh_air_fetch *fetch,
                          int16_t *copy) {
    for (int32_t corner = 0; corner < 4; corner++) {
        burgh_short_store(
            copy + corner * BURGH_AIR_BLOCK,
            cells_or_clean(map, cells, fetch->column + corner % 2, fetch->row + corner / 2));
    }
}

BURGH_INLINE corners corners_from(const int16_t *south_west, ptrdiff_t east, ptrdiff_t north) {
    return (corners){burgh_short_load(south_west), burgh_short_load(south_west + east),
                     burgh_short_load(south_west + north),
                     burgh_short_load(south_west + north + east)};
}

BURGH_INLINE corners fetch_corners(const int16_t *map, int32_t cells,
                                   const burgh_air_fetch *fetch) {
    if (fetch->at_edge) {
        int16_t copy[4 * BURGH_AIR_BLOCK];
        fetch_at_edge(map, cells, fetch, copy);
        return corners_from(copy, BURGH_AIR_BLOCK, 2 * BURGH_AIR_BLOCK);
    }
    return corners_from(map + (fetch->row * cells + fetch->column), 1, cells);
}

BURGH_INLINE corners select_corners(burgh_short mask, corners set, corners clear) {
    return (corners){burgh_short_select(mask, set.south_west, clear.south_west),
                     burgh_short_select(mask, set.south_east, clear.south_east),
                     burgh_short_select(mask, set.north_west, clear.north_west),
                     burgh_short_select(mask, set.north_east, clear.north_east)};
}

/* ---- Sampling ---- */

/* from + (to - from) * share / 65536, exactly, as a whole part and 65536ths. A share of a half or
 * more reads as negative, which is the way back from `to`, so the signed product serves. */
BURGH_INLINE burgh_short_pair blend(burgh_short from, burgh_short to, burgh_short share) {
    burgh_short rise = burgh_short_subtract(to, from);
    burgh_short past_half = burgh_short_less(share, burgh_short_splat(0));
    burgh_short nearer = burgh_short_add(from, burgh_short_and(past_half, rise));
    return (burgh_short_pair){burgh_short_add(nearer, burgh_short_multiply_high(rise, share)),
                              burgh_short_multiply_low(rise, share)};
}

/* Fractions are summed in 16384ths, which leaves room for three of them to carry. */
BURGH_INLINE burgh_short coarse(burgh_short fraction) {
    return burgh_short_shift_right(fraction, 2);
}

BURGH_INLINE burgh_short sample(corners near, const burgh_air_shares *shares, burgh_short dither) {
    burgh_short east_share = burgh_short_load(shares->east);
    burgh_short north_share = burgh_short_load(shares->north);
    burgh_short_pair south = blend(near.south_west, near.south_east, east_share);
    burgh_short_pair north = blend(near.north_west, near.north_east, east_share);
    burgh_short_pair wholes = blend(south.high, north.high, north_share);
    burgh_short fractions = blend(coarse(south.low), coarse(north.low), north_share).high;
    fractions = burgh_short_add(fractions, burgh_short_add(coarse(wholes.low), coarse(dither)));
    /* Every step rounds down, so the sum never passes the highest corner. */
    return burgh_short_add(wholes.high, burgh_short_shift_right(fractions, 14));
}

void BURGH_WIDE_NAME(burgh_air_advect_row)(const burgh_air_step *step, burgh_air_strip *strip,
                                           uint32_t row, uint16_t dither_start, int16_t *advected) {
    row_plan plan = plan_for(step, strip, row);
    const int16_t *map = step->before;
    int32_t cells = (int32_t)step->cells;
    const burgh_air_fetch *fetch = plan.fetches;
    burgh_short dither = burgh_dither_first(dither_start);
    for (int32_t column = 0; column < cells; column += BURGH_AIR_BLOCK, fetch++) {
        corners near = fetch_corners(map, cells, fetch);
        while (fetch->has_more) {
            fetch++;
            near = select_corners(burgh_short_mask_from_bits(fetch->lanes),
                                  fetch_corners(map, cells, fetch), near);
        }
        burgh_short_store(advected + column, sample(near, plan.shares++, dither));
        dither = burgh_dither_next(dither);
    }
}
