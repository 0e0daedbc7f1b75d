/* Advection: each cell takes the dithered bilinear sample of the old map, upwind of its centre. */
#include "field/air/dither.h"
#include "field/air/kernels.h"

#define ALL_LANES (UINT32_MAX >> (32 - BURGH_SHORT_LANES))

/* How far a block's air starts past its fetched cells, in 65536ths of a cell. */
typedef struct block_shares {
    int16_t east[BURGH_SHORT_LANES], north[BURGH_SHORT_LANES];
} block_shares;

/* Cells. Air from this far is off any map, and a cell's number plus this still fits an int16. */
#define LONGEST_OFFSET 20000.0

typedef struct corners {
    burgh_short south_west, south_east, north_west, north_east;
} corners;

/* ---- Planning ---- */

/* The offsets at the nodes of one row of the wind map, eastward and northward in turn, and how far
 * each rises to the next node. */
typedef struct node_offsets {
    double at[2 * BURGH_WIND_CELLS], rises[2 * BURGH_WIND_CELLS - 2];
    double longest; /* Cells, along either axis. */
} node_offsets;

/* A host may write anything into the wind map, so NaN counts as calm. */
static void find_node_offsets(const burgh_air_plan *plan, uint32_t wind_row, node_offsets *nodes) {
    float speeds[2 * BURGH_WIND_CELLS];
    const float *wind = (const float *)plan->wind->at[wind_row];
    float fastest = (float)(LONGEST_OFFSET / BURGH_MAX(plan->reach, 1e-20));
    burgh_wide tops = burgh_wide_splat(0.0f);
    for (size_t part = 0; part < BURGH_COUNT(speeds); part += BURGH_WIDE_LANES) {
        burgh_wide speed = burgh_wide_load(wind + part);
        speed = burgh_wide_select(burgh_wide_equal(speed, speed), speed, burgh_wide_splat(0.0f));
        speed = burgh_wide_clamp(speed, burgh_wide_splat(-fastest), burgh_wide_splat(fastest));
        burgh_wide_store(speeds + part, speed);
        tops = burgh_wide_max(tops, burgh_wide_abs(speed));
    }
    float lanes[BURGH_WIDE_LANES], top = 0;
    burgh_wide_store(lanes, tops);
    for (size_t lane = 0; lane < BURGH_WIDE_LANES; lane++) {
        top = BURGH_MAX(top, lanes[lane]);
    }
    nodes->longest = top * plan->reach;
    double reach = -65536.0 * plan->reach;
    for (size_t part = 0; part < BURGH_COUNT(speeds); part++) {
        nodes->at[part] = speeds[part] * reach;
    }
    for (size_t part = 0; part < BURGH_COUNT(nodes->rises); part++) {
        nodes->rises[part] = nodes->at[part + 2] - nodes->at[part];
    }
}

/* The first column whose centre is not west of a node's. */
BURGH_INLINE size_t first_column_from(size_t node, size_t cells) {
    return ((2 * node + 1) * cells + BURGH_WIND_CELLS - 1) / (2 * (size_t)BURGH_WIND_CELLS);
}

/* Four columns at a time. What runs past `end` is written again, or never read. */
BURGH_INLINE void interpolate_columns(const node_offsets *nodes, size_t node, const double *shares,
                                      size_t begin, size_t end, double *eastward,
                                      double *northward) {
    for (size_t column = begin; column < end; column += 4) {
        burgh_short_interpolate_four(nodes->at[2 * node], nodes->rises[2 * node], shares + column,
                                     eastward + column);
        burgh_short_interpolate_four(nodes->at[2 * node + 1], nodes->rises[2 * node + 1],
                                     shares + column, northward + column);
    }
}

/* For each column, the way back to where air starts on one row of the wind map, in 65536ths of a
 * cell: the eastward parts, and then the northward ones. Returns a number of cells that none
 * reaches, even rounded. */
static int32_t find_offsets(const burgh_air_step *step, uint32_t wind_row, double *offsets) {
    enum { LAST = BURGH_WIND_CELLS - 2 };
    node_offsets nodes;
    find_node_offsets(step->plan, wind_row, &nodes);
    size_t cells = step->cells;
    double *northward = offsets + burgh_air_offsets_stride(step->cells);
    const double *shares = step->plan->wind_shares;
    interpolate_columns(&nodes, 0, shares, 0, first_column_from(1, cells), offsets, northward);
    for (size_t node = 1; node < LAST; node++) {
        size_t begin = first_column_from(node, cells);
        /* Up to the default size, four columns reach the next node, which spares a loop. */
        if (cells <= 4 * (size_t)BURGH_WIND_CELLS) {
            interpolate_columns(&nodes, node, shares, begin, begin + 1, offsets, northward);
        } else {
            interpolate_columns(&nodes, node, shares, begin, first_column_from(node + 1, cells),
                                offsets, northward);
        }
    }
    interpolate_columns(&nodes, LAST, shares, first_column_from(LAST, cells),
                        burgh_air_padded(step->cells), offsets, northward);
    return (int32_t)nodes.longest + 2;
}

BURGH_INLINE const double *offsets_of(const burgh_air_step *step, burgh_air_strip *strip,
                                      uint32_t wind_row) {
    if (strip->offsets_row[wind_row % 2] != wind_row) {
        strip->offsets_row[wind_row % 2] = wind_row;
        strip->margins[wind_row % 2] = find_offsets(step, wind_row, strip->offsets[wind_row % 2]);
    }
    return strip->offsets[wind_row % 2];
}

/* Splits a row's ways back into whole cells and shares, from the two rows of the wind map that it
 * lies between. */
typedef struct splitter {
    const double *south, *north;
    double share;
    size_t stride;
    int16_t *easts, *norths;
    block_shares *shares;
} splitter;

BURGH_INLINE splitter start_split(const burgh_air_step *step, burgh_air_strip *strip,
                                  uint32_t row) {
    uint32_t cells = step->cells;
    burgh_cell_span span = burgh_cell_span_in(row, cells, BURGH_WIND_CELLS);
    strip->split_row = row;
    return (splitter){offsets_of(step, strip, span.cell),
                      offsets_of(step, strip, span.cell + 1),
                      span.share,
                      burgh_air_offsets_stride(cells),
                      burgh_air_strip_row(strip, cells, BURGH_AIR_WHOLE_EAST),
                      burgh_air_strip_row(strip, cells, BURGH_AIR_WHOLE_NORTH),
                      (block_shares *)strip->shares};
}

BURGH_INLINE void split_block(const splitter *split, size_t column) {
    const double *south = split->south + column, *north = split->north + column;
    burgh_short_pair x = burgh_short_blend_doubles(south, north, split->share);
    burgh_short_pair y =
        burgh_short_blend_doubles(south + split->stride, north + split->stride, split->share);
    burgh_short_store(split->easts + column, x.high);
    burgh_short_store(split->norths + column, y.high);
    burgh_short_store(split->shares[column / BURGH_SHORT_LANES].east, x.low);
    burgh_short_store(split->shares[column / BURGH_SHORT_LANES].north, y.low);
}

static void split_row(const burgh_air_step *step, burgh_air_strip *strip, uint32_t row) {
    splitter split = start_split(step, strip, row);
    for (size_t column = 0, cells = step->cells; column < cells; column += BURGH_SHORT_LANES) {
        split_block(&split, column);
    }
}

BURGH_INLINE burgh_short same_as_the_last(const int16_t *values) {
    return burgh_short_equal(burgh_short_load(values), burgh_short_load(values - 1));
}

/* One bit for each lane after the first whose whole offsets are not those of the lane before. */
BURGH_INLINE uint32_t run_starts(const int16_t *easts, const int16_t *norths) {
    uint32_t continues = burgh_short_mask_to_bits(
        burgh_short_and(same_as_the_last(easts), same_as_the_last(norths)));
    return (continues | 1) ^ ALL_LANES;
}

/* How many columns a block and the cell after it can start from without leaving the map. */
BURGH_INLINE uint32_t inner_columns(int32_t cells) {
    return (uint32_t)(BURGH_MAX(cells, BURGH_SHORT_LANES) - BURGH_SHORT_LANES);
}

BURGH_INLINE burgh_air_fetch fetch_for(const burgh_air_step *step, int32_t cells, int32_t column,
                                       int32_t row, uint32_t lane) {
    burgh_air_fetch fetch = {row * cells + column, (int16_t)column, (uint8_t)lane,
                             BURGH_AIR_FETCH_INSIDE};
    /* Unsigned, so that one comparison also catches a negative place. */
    if ((uint32_t)row >= (uint32_t)cells - 1) {
        fetch.kind = BURGH_AIR_FETCH_BEYOND;
    } else if ((uint32_t)column >= inner_columns(cells)) {
        bool masks = !step->clamps && fetch.cell >= 0 &&
                     fetch.cell + cells + BURGH_SHORT_LANES < cells * cells;
        fetch.kind = masks ? BURGH_AIR_FETCH_AT_SIDE : BURGH_AIR_FETCH_BEYOND;
    }
    return fetch;
}

/* ---- Fetching ---- */

BURGH_INLINE burgh_short columns_from(int32_t column) {
    return burgh_short_add(burgh_short_splat(column), burgh_short_lane_numbers());
}

/* Unsigned, a negative column is past the last one too. */
BURGH_INLINE burgh_short are_inside(int32_t cells, burgh_short columns) {
    return burgh_short_equal(burgh_short_minimum(columns, burgh_short_splat(cells - 1)), columns);
}

/* A block of cells in a row, where those beyond the map are clean. */
BURGH_INLINE burgh_short cells_or_clean(const int16_t *map, int32_t cells, int32_t column,
                                        int32_t row) {
    if (row < 0 || row >= cells || column <= -BURGH_SHORT_LANES || column >= cells) {
        return burgh_short_splat(0);
    }
    int32_t first = row * cells + column;
    if (first < 0 || first + BURGH_SHORT_LANES > cells * cells) {
        int16_t lanes[BURGH_SHORT_LANES];
        for (int32_t lane = 0; lane < BURGH_SHORT_LANES; lane++) {
            lanes[lane] = column + lane >= 0 && column + lane < cells ? map[first + lane] : 0;
        }
        return burgh_short_load(lanes);
    }
    return burgh_short_and(are_inside(cells, columns_from(column)), burgh_short_load(map + first));
}

/* The same, where those beyond the map are like the nearest one on it. */
static void cells_or_edge(const int16_t *map, int32_t cells, int32_t column, int32_t row,
                          int16_t *lanes) {
    for (int32_t lane = 0; lane < BURGH_SHORT_LANES; lane++) {
        lanes[lane] =
            map[BURGH_CLAMP(row, 0, cells - 1) * cells + BURGH_CLAMP(column + lane, 0, cells - 1)];
    }
}

BURGH_INLINE corners load_corners(const int16_t *south, int32_t cells) {
    return (corners){burgh_short_load(south), burgh_short_load(south + 1),
                     burgh_short_load(south + cells), burgh_short_load(south + cells + 1)};
}

/* Kept out of the loops, whose registers it would otherwise take. */
static BURGH_NEVER_INLINE void fetch_beyond(const burgh_air_step *step, burgh_air_fetch fetch,
                                            int16_t lanes[4][BURGH_SHORT_LANES]) {
    int32_t cells = (int32_t)step->cells;
    for (int32_t corner = 0; corner < 4; corner++) {
        int32_t column = fetch.column + corner % 2;
        int32_t row = (fetch.cell - fetch.column) / cells + corner / 2;
        if (step->clamps) {
            cells_or_edge(step->before, cells, column, row, lanes[corner]);
        } else {
            burgh_short_store(lanes[corner], cells_or_clean(step->before, cells, column, row));
        }
    }
}

/* Cleans the lanes whose loads ran past the western or eastern edge, into other rows. */
BURGH_INLINE corners mask_sides(corners near, int32_t cells, burgh_short columns) {
    burgh_short west = are_inside(cells, columns);
    burgh_short east = are_inside(cells, burgh_short_add(columns, burgh_short_splat(1)));
    return (corners){burgh_short_and(west, near.south_west), burgh_short_and(east, near.south_east),
                     burgh_short_and(west, near.north_west),
                     burgh_short_and(east, near.north_east)};
}

BURGH_INLINE corners fetch_corners(const burgh_air_step *step, const int16_t *map, int32_t cells,
                                   burgh_air_fetch fetch) {
    if (fetch.kind == BURGH_AIR_FETCH_INSIDE) {
        return load_corners(map + fetch.cell, cells);
    }
    if (fetch.kind == BURGH_AIR_FETCH_AT_SIDE) {
        return mask_sides(load_corners(map + fetch.cell, cells), cells, columns_from(fetch.column));
    }
    int16_t lanes[4][BURGH_SHORT_LANES];
    fetch_beyond(step, fetch, lanes);
    return (corners){burgh_short_load(lanes[0]), burgh_short_load(lanes[1]),
                     burgh_short_load(lanes[2]), burgh_short_load(lanes[3])};
}

/* Lets later corners take over from a lane on. */
BURGH_INLINE corners overlay(corners near, corners later, uint32_t first_lane) {
    burgh_short stays =
        burgh_short_less(burgh_short_lane_numbers(), burgh_short_splat((int32_t)first_lane));
    return (corners){burgh_short_select(stays, near.south_west, later.south_west),
                     burgh_short_select(stays, near.south_east, later.south_east),
                     burgh_short_select(stays, near.north_west, later.north_west),
                     burgh_short_select(stays, near.north_east, later.north_east)};
}

/* ---- Sampling ---- */

/* from + (to - from) * share / 65536, exactly, as a whole part and 65536ths. A share of a half or
 * more reads as negative, which is the way back from `to`, so the signed product serves. */
BURGH_INLINE burgh_short_pair blend(burgh_short from, burgh_short to, burgh_short share) {
    burgh_short rise = burgh_short_subtract(to, from);
    burgh_short past_half = burgh_short_less(share, burgh_short_splat(0));
    burgh_short nearer = burgh_short_select(past_half, to, from);
    return (burgh_short_pair){burgh_short_add(nearer, burgh_short_multiply_high(rise, share)),
                              burgh_short_multiply_low(rise, share)};
}

/* Fractions are summed in 16384ths, which leaves room for three of them to carry. */
BURGH_INLINE burgh_short coarse(burgh_short fraction) {
    return burgh_short_shift_right(fraction, 2);
}

BURGH_INLINE burgh_short sample(corners near, const block_shares *shares, burgh_short dither) {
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

/* ---- Rows ---- */

/* Adding a half everywhere rounds to the nearest. */
BURGH_INLINE burgh_short first_dither(const burgh_air_step *step, uint16_t start) {
    return step->dithers ? burgh_dither_first(start) : burgh_short_splat(0x8000);
}

BURGH_INLINE burgh_short dither_stride(const burgh_air_step *step) {
    return step->dithers ? burgh_dither_next(burgh_short_splat(0)) : burgh_short_splat(0);
}

BURGH_INLINE void prefetch_past(const void *place, ptrdiff_t bytes) {
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): the address may lie outside the array. */
    BURGH_PREFETCH((const char *)((uintptr_t)place + (uintptr_t)bytes));
}

static BURGH_NEVER_INLINE void follow_plan(const burgh_air_step *step, const block_shares *shares,
                                           const burgh_air_fetch *fetch, uint16_t dither_start,
                                           int16_t *advected) {
    const int16_t *map = step->before;
    int32_t cells = (int32_t)step->cells;
    burgh_short dither = first_dither(step, dither_start), stride = dither_stride(step);
    for (int32_t first = 0; first < cells; first += BURGH_SHORT_LANES) {
        corners near = fetch_corners(step, map, cells, *fetch);
        prefetch_past(map, ((ptrdiff_t)fetch->cell + 3 * (ptrdiff_t)cells) * 2);
        prefetch_past(shares->east, 1024);
        prefetch_past(shares->north, 1024);
        for (fetch++; fetch->first_lane != 0; fetch++) {
            near = overlay(near, fetch_corners(step, map, cells, *fetch), fetch->first_lane);
        }
        burgh_short_store(advected + first, sample(near, shares++, dither));
        dither = burgh_short_add(dither, stride);
    }
}

/* Lists the fetches of a row that has been split, and then a blank one. Returns how many in all. */
static size_t list_fetches(const burgh_air_step *step, const burgh_air_strip *strip, int32_t row) {
    int32_t cells = (int32_t)step->cells;
    const int16_t *easts = burgh_air_strip_row(strip, step->cells, BURGH_AIR_WHOLE_EAST);
    const int16_t *norths = burgh_air_strip_row(strip, step->cells, BURGH_AIR_WHOLE_NORTH);
    burgh_air_fetch *listed = strip->fetches;
    for (int32_t first = 0; first < cells; first += BURGH_SHORT_LANES) {
        for (uint32_t starts = run_starts(easts, norths) | 1; starts != 0; starts &= starts - 1) {
            uint32_t lane = burgh_lowest_bit(starts);
            *listed++ = fetch_for(step, cells, first + easts[lane], row + norths[lane], lane);
        }
        easts += BURGH_SHORT_LANES;
        norths += BURGH_SHORT_LANES;
    }
    *listed++ = (burgh_air_fetch){0};
    return (size_t)(listed - strip->fetches);
}

/* Whether all that a row loads lies in the map's memory, if its air comes from within `margin`. */
static bool loads_stay_in_map(int32_t cells, int32_t row, int32_t margin) {
    return row >= margin &&
           (row + margin + 1) * cells + margin + BURGH_SHORT_LANES <= cells * cells;
}

/* Advects such a row with no list, for when that would be used only once. It splits the next row
 * into the place of this one as it goes, which is work for the processor while it waits. */
static BURGH_NEVER_INLINE void follow_wind(const burgh_air_step *step, burgh_air_strip *strip,
                                           int32_t row, int32_t margin, uint16_t dither_start,
                                           int16_t *advected) {
    int32_t cells = (int32_t)step->cells;
    const int16_t *own = step->before + (ptrdiff_t)row * cells;
    const splitter split = start_split(step, strip, (uint32_t)row + 1);
    burgh_short dither = first_dither(step, dither_start), stride = dither_stride(step);
    uint32_t next_starts = run_starts(split.easts, split.norths);
    for (size_t column = 0; column < (size_t)cells; column += BURGH_SHORT_LANES) {
        const int16_t *easts = split.easts + column, *norths = split.norths + column;
        int32_t first = (int32_t)column;
        /* Found a block ahead, so that a wrong guess at the inner loop is put right at once. */
        uint32_t starts = next_starts;
        next_starts = run_starts(easts + BURGH_SHORT_LANES, norths + BURGH_SHORT_LANES);
        const int16_t *south = own + (first + norths[0] * cells + easts[0]);
        prefetch_past(south, 6 * (ptrdiff_t)cells);
        corners near = load_corners(south, cells);
        for (; starts != 0; starts &= starts - 1) {
            uint32_t lane = burgh_lowest_bit(starts);
            near = overlay(near,
                           load_corners(own + (first + norths[lane] * cells + easts[lane]), cells),
                           lane);
        }
        if (first < margin || first + BURGH_SHORT_LANES + margin > cells) {
            near = mask_sides(near, cells,
                              burgh_short_add(columns_from(first), burgh_short_load(easts)));
        }
        burgh_short_store(advected + first,
                          sample(near, &split.shares[column / BURGH_SHORT_LANES], dither));
        dither = burgh_short_add(dither, stride);
        split_block(&split, column);
    }
}

void BURGH_WIDE_NAME(burgh_air_advect_row)(const burgh_air_step *step, burgh_air_strip *strip,
                                           uint32_t row, uint16_t dither_start, int16_t *advected) {
    burgh_air_plan *plan = step->plan;
    size_t room = (size_t)burgh_air_blocks(step->cells) * BURGH_AIR_KEPT_FETCHES_PER_BLOCK;
    block_shares *kept_shares =
        (block_shares *)(plan->shares + row * burgh_air_share_count(step->cells));
    burgh_air_fetch *kept_fetches = plan->fetches + row * room;
    if (!step->replans && plan->row_is_kept[row]) {
        /* Each row uses only the start of its room, which the processor does not foresee. */
        for (size_t ahead = 0; row + 1 < step->cells && ahead < BURGH_MIN(room, 24); ahead += 8) {
            BURGH_PREFETCH(kept_fetches + room + ahead);
        }
        follow_plan(step, kept_shares, kept_fetches, dither_start, advected);
        return;
    }
    /* A row just outside the strip belongs to another, which may be writing its plan now. */
    bool keeps = step->replans && plan->is_kept && row >= strip->first && row < strip->end;
    if (strip->split_row != row) {
        split_row(step, strip, row);
    }
    int32_t margin = BURGH_MAX(strip->margins[0], strip->margins[1]);
    if (!keeps && !step->clamps && loads_stay_in_map((int32_t)step->cells, (int32_t)row, margin)) {
        follow_wind(step, strip, (int32_t)row, margin, dither_start, advected);
        return;
    }
    size_t count = list_fetches(step, strip, (int32_t)row);
    follow_plan(step, (block_shares *)strip->shares, strip->fetches, dither_start, advected);
    if (keeps) {
        memcpy(kept_shares, strip->shares,
               burgh_air_share_count(step->cells) * sizeof *strip->shares);
        plan->row_is_kept[row] = count <= room;
        memcpy(kept_fetches, strip->fetches, BURGH_MIN(count, room) * sizeof *kept_fetches);
    }
}
