/* Advection: each cell takes the dithered bilinear sample of the old map, upwind of its centre. */
#include "field/air/dither.h"
#include "field/air/kernels.h"

#include <math.h>

_Static_assert(BURGH_AIR_BLOCK == BURGH_SHORT_LANES, "A block is one vector");

enum { ALL_LANES = 0xffff };

/* Air from this far is off any map, and a cell's number plus this still fits an int16. */
#define LONGEST_OFFSET (20000.0 * 65536.0)

typedef struct row_plan {
    burgh_air_shares *shares;
    burgh_air_fetch *fetches;
} row_plan;

typedef struct corners {
    burgh_short south_west, south_east, north_west, north_east;
} corners;

/* ---- Planning ---- */

/* A host may write anything into the wind map, so NaN counts as calm. */
BURGH_INLINE double offset_for(float speed, double reach) {
    double offset = speed * reach;
    offset = isnan(offset) ? 0.0 : offset;
    return BURGH_CLAMP(offset, -LONGEST_OFFSET, LONGEST_OFFSET);
}

/* For each column, the way back to where air starts on one row of the wind map, in 65536ths of a
 * cell: the eastward parts, and then the northward ones. */
static const double *offsets_of(const burgh_air_step *step, burgh_air_strip *strip,
                                uint32_t wind_row) {
    double *offsets = strip->offsets[wind_row % 2];
    if (strip->offsets_row[wind_row % 2] == wind_row) {
        return offsets;
    }
    strip->offsets_row[wind_row % 2] = wind_row;
    const burgh_air_plan *plan = step->plan;
    burgh_point2 nodes[BURGH_WIND_CELLS];
    for (size_t node = 0; node < BURGH_WIND_CELLS; node++) {
        burgh_vector2 wind = plan->wind->at[wind_row][node];
        double reach = -65536.0 * plan->reach;
        nodes[node] = (burgh_point2){offset_for(wind.x, reach), offset_for(wind.y, reach)};
    }
    double *northward = offsets + burgh_air_offsets_stride(step->cells);
    const double *shares = plan->wind_shares;
    for (size_t node = 0; node + 1 < BURGH_WIND_CELLS; node++) {
        burgh_point2 west = nodes[node];
        burgh_point2 east = nodes[node + 1];
        /* What runs past the node's last column is written again, or never read. */
        size_t end = plan->first_past_node[node + 1];
        for (size_t column = plan->first_past_node[node]; column < end; column += 4) {
            burgh_short_interpolate_four(west.x, east.x, shares + column, offsets + column);
            burgh_short_interpolate_four(west.y, east.y, shares + column, northward + column);
        }
    }
    return offsets;
}

/* Splits each cell's way back into whole cells and shares. */
static void split_offsets(const burgh_air_step *step, burgh_air_strip *strip, uint32_t row,
                          burgh_air_shares *shares) {
    burgh_cell_span span = burgh_cell_span_in(row, step->cells, BURGH_WIND_CELLS);
    const double *south = offsets_of(step, strip, span.cell);
    const double *north = offsets_of(step, strip, span.cell + 1);
    int16_t *easts = burgh_air_strip_row(strip, step->cells, BURGH_AIR_WHOLE_EAST);
    int16_t *norths = burgh_air_strip_row(strip, step->cells, BURGH_AIR_WHOLE_NORTH);
    size_t stride = burgh_air_offsets_stride(step->cells);
    for (size_t column = 0, cells = step->cells; column < cells;
         column += BURGH_AIR_BLOCK, shares++) {
        burgh_short_pair x = burgh_short_blend_doubles(south + column, north + column, span.share);
        burgh_short_pair y =
            burgh_short_blend_doubles(south + stride + column, north + stride + column, span.share);
        burgh_short_store(easts + column, x.high);
        burgh_short_store(norths + column, y.high);
        burgh_short_store(shares->east, x.low);
        burgh_short_store(shares->north, y.low);
    }
}

BURGH_INLINE burgh_short same_as_the_last(const int16_t *values) {
    return burgh_short_equal(burgh_short_load(values), burgh_short_load(values - 1));
}

/* One bit for each of up to 64 columns that starts a block, or has other offsets than the last. */
BURGH_INLINE uint64_t run_starts(const int16_t *easts, const int16_t *norths, size_t columns) {
    uint64_t starts = 0;
    for (size_t first = 0; first < columns; first += BURGH_AIR_BLOCK) {
        uint32_t continues = burgh_short_mask_to_bits(
            burgh_short_and(same_as_the_last(easts + first), same_as_the_last(norths + first)));
        starts |= (uint64_t)((continues ^ ALL_LANES) | 1) << first;
    }
    return starts;
}

/* Lists a fetch for each run of lanes with the same whole offsets, then one that closes the last
 * block, and returns how many. Taking four blocks at a time spares the branch predictor. */
static size_t list_fetches(const burgh_air_strip *strip, uint32_t cells, int32_t own_row) {
    const int16_t *easts = burgh_air_strip_row(strip, cells, BURGH_AIR_WHOLE_EAST);
    const int16_t *norths = burgh_air_strip_row(strip, cells, BURGH_AIR_WHOLE_NORTH);
    /* Unsigned, so that one comparison also catches a negative place. */
    uint32_t inner_columns = cells > BURGH_AIR_BLOCK ? cells - BURGH_AIR_BLOCK : 0;
    uint32_t inner_rows = cells - 1;
    burgh_air_fetch *fetch = strip->fetches;
    for (size_t first = 0; first < cells; first += 64) {
        uint64_t starts = run_starts(easts + first, norths + first, BURGH_MIN(cells - first, 64));
        for (; starts != 0; starts &= starts - 1) {
            size_t start = first + burgh_lowest_bit(starts);
            size_t lane = start % BURGH_AIR_BLOCK;
            int32_t column = (int32_t)(start - lane) + easts[start];
            int32_t row = own_row + norths[start];
            *fetch++ = (burgh_air_fetch){.column = (int16_t)column,
                                         .row = (int16_t)row,
                                         .first_lane = (int16_t)lane,
                                         .at_edge = (uint32_t)column >= inner_columns ||
                                                    (uint32_t)row >= inner_rows};
        }
    }
    *fetch++ = (burgh_air_fetch){0};
    return (size_t)(fetch - strip->fetches);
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
    split_offsets(step, strip, row, made.shares);
    size_t count = list_fetches(strip, step->cells, (int32_t)row);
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

BURGH_INLINE corners fetch_corners(const int16_t *map, int32_t cells,
                                   const burgh_air_fetch *fetch) {
    int32_t column = fetch->column;
    int32_t row = fetch->row;
    if (fetch->at_edge) {
        return (corners){cells_or_clean(map, cells, column, row),
                         cells_or_clean(map, cells, column + 1, row),
                         cells_or_clean(map, cells, column, row + 1),
                         cells_or_clean(map, cells, column + 1, row + 1)};
    }
    const int16_t *south = map + (row * cells + column);
    return (corners){burgh_short_load(south), burgh_short_load(south + 1),
                     burgh_short_load(south + cells), burgh_short_load(south + cells + 1)};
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
    for (int32_t column = 0; column < cells; column += BURGH_AIR_BLOCK) {
        corners near = fetch_corners(map, cells, fetch);
        for (fetch++; fetch->first_lane != 0; fetch++) {
            burgh_short earlier =
                burgh_short_less(burgh_short_lane_numbers(), burgh_short_splat(fetch->first_lane));
            near = select_corners(earlier, near, fetch_corners(map, cells, fetch));
        }
        burgh_short_store(advected + column, sample(near, plan.shares++, dither));
        dither = burgh_dither_next(dither);
    }
}
