/* Spreads tabulated plumes across the wind, for points, pieces and meshes. */
#include "base/wide.h"
#include "field/plume/kernels.h"

enum { LANES = 8 };
_Static_assert(LANES == BURGH_WIDE_LANES, "Sums are made in eight lanes");

/* A piece is cut again while a place is within so many of its half lengths. Beside a mesh, whose
 * own error is larger, longer ones will do. */
#define NEAREST_UNCUT 5.0f
#define NEAREST_UNCUT_BY_MESH 3.0f
enum { MOST_CUTS = 10 };

#define SPLAT burgh_wide_splat
#define ADD burgh_wide_add
#define SUBTRACT burgh_wide_subtract
#define MULTIPLY burgh_wide_multiply
#define MULTIPLY_ADD burgh_wide_multiply_add

BURGH_INLINE burgh_wide squared(burgh_wide value) {
    return MULTIPLY(value, value);
}

BURGH_INLINE burgh_wide sixteenth_power(burgh_wide value) {
    return squared(squared(squared(squared(value))));
}

BURGH_INLINE burgh_wide along(burgh_vector2 direction, burgh_wide x, burgh_wide y) {
    return MULTIPLY_ADD(x, SPLAT(direction.x), MULTIPLY(y, SPLAT(direction.y)));
}

BURGH_INLINE burgh_wide across(burgh_vector2 direction, burgh_wide x, burgh_wide y) {
    return SUBTRACT(MULTIPLY(y, SPLAT(direction.x)), MULTIPLY(x, SPLAT(direction.y)));
}

/* Four members of the steps at each lane's distance, of which the first and the third have moved on
 * to it. `firsts` are the numbers of the lanes' tables' first steps. */
BURGH_INLINE void look_up(const burgh_plume_table *tables, burgh_wide_int firsts,
                          burgh_wide distance, size_t member, burgh_wide *found) {
    burgh_wide least = SPLAT(BURGH_FIRST_STEP);
    distance = burgh_wide_select(burgh_wide_greater(distance, least), distance, least);
    distance = burgh_wide_min(distance, SPLAT(burgh_step_value(BURGH_DISTANCE_STEPS - 1)));
    burgh_wide_int bits =
        burgh_wide_int_subtract(burgh_wide_to_bits(distance), burgh_wide_to_bits(least));
    burgh_wide share = MULTIPLY(burgh_wide_from_int(burgh_wide_int_and(
                                    bits, burgh_wide_int_splat((1 << BURGH_STEP_SHIFT) - 1))),
                                SPLAT(1.0f / (1 << BURGH_STEP_SHIFT)));
    int32_t steps[LANES];
    burgh_wide_int_store(steps, burgh_wide_int_add(firsts, burgh_wide_int_shift_right_unsigned(
                                                               bits, BURGH_STEP_SHIFT)));
    const void *rows[LANES];
    for (int lane = 0; lane < LANES; lane++) {
        rows[lane] = (const char *)tables + (uint32_t)steps[lane] * sizeof(burgh_plume_step);
    }
    burgh_wide_load_quads(rows, member, found);
    found[0] = MULTIPLY_ADD(found[1], share, found[0]);
    found[2] = MULTIPLY_ADD(found[3], share, found[2]);
}

BURGH_INLINE burgh_wide meander_at(const burgh_plume_table *tables, burgh_wide_int firsts,
                                   burgh_wide distance) {
    burgh_wide found[4];
    look_up(tables, firsts, distance, offsetof(burgh_plume_step, meander), found);
    return found[0];
}

/* ---- Points ---- */

void BURGH_WIDE_NAME(burgh_plume_add_point)(const burgh_plume_point *point, const float *x,
                                            const float *y, uint32_t count, float *values) {
    const burgh_wide_int first = burgh_wide_int_splat(0);
    const burgh_plume_point own = *point;
    for (uint32_t place = 0; place < count; place += LANES) {
        burgh_wide east = SUBTRACT(burgh_wide_load(x + place), SPLAT(own.place.x));
        burgh_wide north = SUBTRACT(burgh_wide_load(y + place), SPLAT(own.place.y));
        burgh_wide distance =
            burgh_wide_sqrt(ADD(MULTIPLY_ADD(east, east, squared(north)), SPLAT(own.blur)));
        burgh_wide value = meander_at(own.table, first, distance);
        burgh_wide downwind = along(own.downwind, east, north);
        burgh_wide_mask is_downwind = burgh_wide_greater(downwind, SPLAT(0.0f));
        if (burgh_wide_mask_any(is_downwind)) {
            burgh_wide found[4];
            look_up(own.table, first, downwind, 0, found);
            burgh_wide width = burgh_wide_sqrt(MULTIPLY_ADD(found[2], found[2], SPLAT(own.blur)));
            /* A sixteenth of the bell's exponent, which is small enough for a short series. */
            burgh_wide part =
                MULTIPLY(squared(burgh_wide_divide(across(own.downwind, east, north), width)),
                         SPLAT(1.0f / 32));
            is_downwind = burgh_wide_mask_and(is_downwind, burgh_wide_less(part, SPLAT(1.25f)));
            part = burgh_wide_keep(is_downwind, part);
            burgh_wide series = MULTIPLY_ADD(part, SPLAT(1.0f / 24), SPLAT(1.0f / 6));
            series = MULTIPLY_ADD(
                MULTIPLY_ADD(MULTIPLY_ADD(series, part, SPLAT(0.5f)), part, SPLAT(1.0f)), part,
                SPLAT(1.0f));
            burgh_wide divisor =
                MULTIPLY(sixteenth_power(series), MULTIPLY(width, SPLAT(2.5066283f)));
            value = ADD(value, burgh_wide_keep(is_downwind, burgh_wide_divide(found[0], divisor)));
        }
        burgh_wide_store(values + place,
                         MULTIPLY_ADD(value, SPLAT(own.rate), burgh_wide_load(values + place)));
    }
}

/* ---- Pieces ---- */

/* Eight pieces as a place sees them, along the wind and across it. */
typedef struct seen_pieces {
    burgh_wide downwind, aside; /* From their middles to the place. */
    burgh_wide half_along, half_across;
    burgh_wide breadth, rate;
    burgh_wide_int firsts;
} seen_pieces;

/* Twice the share of a bell beyond so many deviations, by Abramowitz and Stegun's 7.1.28. */
BURGH_INLINE burgh_wide both_tails(burgh_wide deviations) {
    burgh_wide x = burgh_wide_min(MULTIPLY(deviations, SPLAT(0.70710678f)), SPLAT(4.5f));
    burgh_wide base = MULTIPLY_ADD(x, SPLAT(0.0000430638f), SPLAT(0.0002765672f));
    base = MULTIPLY_ADD(MULTIPLY_ADD(base, x, SPLAT(0.0001520143f)), x, SPLAT(0.0092705272f));
    base = MULTIPLY_ADD(MULTIPLY_ADD(base, x, SPLAT(0.0422820123f)), x, SPLAT(0.0705230784f));
    return burgh_wide_divide(SPLAT(1.0f), sixteenth_power(MULTIPLY_ADD(base, x, SPLAT(1.0f))));
}

/* The mean of a bell over a stretch about `offset`. */
BURGH_INLINE burgh_wide bell_over(burgh_wide offset, burgh_wide half_stretch, burgh_wide width) {
    burgh_wide scale = burgh_wide_divide(SPLAT(1.0f), width);
    burgh_wide middle = MULTIPLY(burgh_wide_abs(offset), scale);
    burgh_wide half = burgh_wide_max(MULTIPLY(half_stretch, scale), SPLAT(0.1f));
    burgh_wide near = both_tails(burgh_wide_abs(SUBTRACT(middle, half)));
    near = burgh_wide_select(burgh_wide_less(middle, half), SUBTRACT(SPLAT(2.0f), near), near);
    burgh_wide within = burgh_wide_max(SUBTRACT(near, both_tails(ADD(middle, half))), SPLAT(0.0f));
    return burgh_wide_divide(MULTIPLY(within, scale), MULTIPLY(half, SPLAT(4.0f)));
}

/* For pieces that are short beside their distance. */
BURGH_INLINE burgh_wide value_of(const burgh_plume_pieces *work, const seen_pieces *seen,
                                 burgh_wide distance_squared, burgh_wide half_squared) {
    burgh_wide extent = MULTIPLY_ADD(half_squared, squared(seen->breadth), half_squared);
    burgh_wide mean_squared =
        MULTIPLY_ADD(extent, SPLAT(1.0f / 3), ADD(distance_squared, SPLAT(0.01f)));
    burgh_wide value = meander_at(work->tables, seen->firsts, burgh_wide_sqrt(mean_squared));
    /* The plume is taken from the part of the piece that is most nearly upwind. */
    burgh_wide upwind =
        burgh_wide_divide(MULTIPLY(seen->aside, seen->half_across),
                          MULTIPLY_ADD(mean_squared, SPLAT(0.06f), squared(seen->half_across)));
    upwind = burgh_wide_clamp(upwind, SPLAT(-1.0f), SPLAT(1.0f));
    burgh_wide downwind = SUBTRACT(seen->downwind, MULTIPLY(upwind, seen->half_along));
    /* A place on the piece gets only the part of it that lies upwind. */
    burgh_wide depth = MULTIPLY_ADD(seen->breadth, burgh_wide_abs(seen->half_across),
                                    ADD(burgh_wide_abs(seen->half_along), SPLAT(0.01f)));
    burgh_wide furthest = burgh_wide_max(ADD(downwind, depth), SPLAT(0.0f));
    /* Neighbours in the index are often all downwind of the place. */
    if (!burgh_wide_mask_any(
            burgh_wide_greater(burgh_wide_min(furthest, seen->rate), SPLAT(0.0f)))) {
        return MULTIPLY(value, seen->rate);
    }
    burgh_wide nearest = burgh_wide_max(SUBTRACT(downwind, depth), SPLAT(0.0f));
    burgh_wide share = burgh_wide_min(burgh_wide_divide(furthest, ADD(depth, depth)), SPLAT(1.0f));
    burgh_wide found[4];
    look_up(work->tables, seen->firsts, MULTIPLY(ADD(nearest, furthest), SPLAT(0.5f)), 0, found);
    burgh_wide width = burgh_wide_sqrt(MULTIPLY_ADD(
        squared(MULTIPLY(seen->breadth, seen->half_along)), SPLAT(1.0f / 3), squared(found[2])));
    burgh_wide lateral = bell_over(seen->aside, burgh_wide_abs(seen->half_across), width);
    return MULTIPLY(MULTIPLY_ADD(MULTIPLY(share, found[0]), lateral, value), seen->rate);
}

BURGH_INLINE burgh_wide near_share(float spacing, burgh_wide distance) {
    const float span = BURGH_NEAR_END - BURGH_NEAR_WHOLE;
    burgh_wide left =
        SUBTRACT(SPLAT(BURGH_NEAR_END / span), MULTIPLY(distance, SPLAT(1.0f / (span * spacing))));
    left = burgh_wide_clamp(left, SPLAT(0.0f), SPLAT(1.0f));
    return MULTIPLY(squared(left), SUBTRACT(SPLAT(3.0f), ADD(left, left)));
}

/* One piece that waits to be cut into eight. */
typedef struct long_piece {
    float downwind, aside, half_along, half_across, breadth, rate;
    int32_t first, cuts;
} long_piece;

typedef struct long_pieces {
    long_piece items[LANES * (MOST_CUTS + 1)];
    uint32_t count;
} long_pieces;

/* Gives the values of the short ones, and sets the rest aside. */
BURGH_INLINE burgh_wide sum_short(const burgh_plume_pieces *work, seen_pieces seen, int32_t cuts,
                                  long_pieces *waiting) {
    burgh_wide distance_squared = MULTIPLY_ADD(seen.downwind, seen.downwind, squared(seen.aside));
    burgh_wide half_squared =
        MULTIPLY_ADD(seen.half_along, seen.half_along, squared(seen.half_across));
    float uncut = work->spacing > 0.0f ? NEAREST_UNCUT_BY_MESH : NEAREST_UNCUT;
    burgh_wide_mask is_long = burgh_wide_mask_and(
        burgh_wide_less(distance_squared, MULTIPLY(half_squared, SPLAT(uncut * uncut))),
        burgh_wide_mask_and(burgh_wide_less(seen.breadth, SPLAT(2.0f)),
                            burgh_wide_greater(half_squared, SPLAT(0.25f))));
    burgh_wide weight = SPLAT(1.0f);
    if (work->spacing > 0.0f) {
        burgh_wide distance = burgh_wide_sqrt(distance_squared);
        weight = near_share(work->spacing, distance);
        is_long = burgh_wide_mask_and(
            is_long, burgh_wide_less(SUBTRACT(distance, burgh_wide_sqrt(half_squared)),
                                     SPLAT(BURGH_NEAR_END * work->spacing)));
    }
    is_long = burgh_wide_mask_and(is_long, burgh_wide_greater(seen.rate, SPLAT(0.0f)));
    uint32_t lanes = cuts < MOST_CUTS ? burgh_wide_mask_bits(is_long) : 0;
    if (lanes != 0) {
        weight = burgh_wide_keep(burgh_wide_mask_not(is_long), weight);
        float members[6][LANES];
        int32_t firsts[LANES];
        burgh_wide_store(members[0], seen.downwind);
        burgh_wide_store(members[1], seen.aside);
        burgh_wide_store(members[2], seen.half_along);
        burgh_wide_store(members[3], seen.half_across);
        burgh_wide_store(members[4], seen.breadth);
        burgh_wide_store(members[5], seen.rate);
        burgh_wide_int_store(firsts, seen.firsts);
        for (; lanes != 0; lanes &= lanes - 1) {
            uint32_t lane = burgh_lowest_bit(lanes);
            waiting->items[waiting->count++] =
                (long_piece){members[0][lane], members[1][lane], members[2][lane], members[3][lane],
                             members[4][lane], members[5][lane], firsts[lane],     cuts + 1};
        }
    }
    seen.rate = MULTIPLY(seen.rate, weight);
    return burgh_wide_mask_any(burgh_wide_greater(seen.rate, SPLAT(0.0f)))
               ? value_of(work, &seen, distance_squared, half_squared)
               : SPLAT(0.0f);
}

BURGH_INLINE seen_pieces cut(const long_piece *piece) {
    static const float middles[LANES] = {-0.875f, -0.625f, -0.375f, -0.125f,
                                         0.125f,  0.375f,  0.625f,  0.875f};
    return (seen_pieces){
        MULTIPLY_ADD(burgh_wide_load(middles), SPLAT(piece->half_along), SPLAT(piece->downwind)),
        MULTIPLY_ADD(burgh_wide_load(middles), SPLAT(piece->half_across), SPLAT(piece->aside)),
        SPLAT(piece->half_along / LANES),
        SPLAT(piece->half_across / LANES),
        SPLAT(piece->breadth * LANES),
        SPLAT(piece->rate / LANES),
        burgh_wide_int_splat(piece->first)};
}

BURGH_INLINE seen_pieces see(const burgh_plume_pieces *work, uint32_t first, float x, float y) {
    static const burgh_plume_piece none;
    const void *pieces[LANES];
    for (uint32_t lane = 0; lane < LANES; lane++) {
        uint32_t item = first + lane;
        pieces[lane] = item >= work->count
                           ? &none
                           : &work->pieces[work->chosen != NULL ? work->chosen[item] : item];
    }
    burgh_wide place[4], rest[4];
    burgh_wide_load_quads(pieces, 0, place);
    burgh_wide_load_quads(pieces, offsetof(burgh_plume_piece, breadth), rest);
    burgh_wide east = SUBTRACT(SPLAT(x), place[0]), north = SUBTRACT(SPLAT(y), place[1]);
    return (seen_pieces){along(work->downwind, east, north),
                         across(work->downwind, east, north),
                         along(work->downwind, place[2], place[3]),
                         across(work->downwind, place[2], place[3]),
                         rest[0],
                         rest[1],
                         burgh_wide_int_multiply(burgh_wide_to_bits(rest[2]),
                                                 burgh_wide_int_splat((int32_t)work->table_stride *
                                                                      BURGH_DISTANCE_STEPS))};
}

float BURGH_WIDE_NAME(burgh_plume_sum_pieces)(const burgh_plume_pieces *work, float x, float y) {
    burgh_wide sum = SPLAT(0.0f);
    long_pieces waiting;
    waiting.count = 0;
    for (uint32_t first = 0; first < work->count || waiting.count > 0;) {
        seen_pieces seen;
        int32_t cuts = 0;
        if (waiting.count > 0) {
            cuts = waiting.items[--waiting.count].cuts;
            seen = cut(&waiting.items[waiting.count]);
        } else {
            seen = see(work, first, x, y);
            first += LANES;
        }
        sum = ADD(sum, sum_short(work, seen, cuts, &waiting));
    }
    float lanes[LANES];
    burgh_wide_store(lanes, sum);
    return ((lanes[0] + lanes[1]) + (lanes[2] + lanes[3])) +
           ((lanes[4] + lanes[5]) + (lanes[6] + lanes[7]));
}

/* ---- Meshes ---- */

void BURGH_WIDE_NAME(burgh_plume_stamp)(const float *stencil, const float *rates, uint32_t count,
                                        float *corner, size_t stride) {
    for (uint32_t node = 0; node < count; node++) {
        if (rates[node] == 0.0f) {
            continue;
        }
        burgh_wide rate = SPLAT(rates[node]);
        for (size_t row = 0; row < BURGH_STENCIL_ROWS; row++) {
            float *target = corner + row * stride + node;
            const float *weights = stencil + row * BURGH_STENCIL_STRIDE;
            for (size_t column = 0; column < BURGH_STENCIL_STRIDE; column += LANES) {
                burgh_wide_store(target + column,
                                 MULTIPLY_ADD(burgh_wide_load(weights + column), rate,
                                              burgh_wide_load(target + column)));
            }
        }
    }
}

void BURGH_WIDE_NAME(burgh_plume_read_row)(const float *row, size_t stride, float share,
                                           const float *columns, uint32_t count, float *values) {
    for (uint32_t place = 0; place < count; place += LANES) {
        burgh_wide column = burgh_wide_load(columns + place);
        burgh_wide_int whole = burgh_wide_to_int(column);
        int32_t nodes[LANES];
        burgh_wide_int_store(nodes, whole);
        const void *starts[LANES];
        for (int lane = 0; lane < LANES; lane++) {
            starts[lane] = row + nodes[lane];
        }
        burgh_wide south[4], north[4];
        burgh_wide_load_quads(starts, 0, south);
        burgh_wide_load_quads(starts, stride * sizeof *row, north);
        burgh_wide west = MULTIPLY_ADD(SUBTRACT(north[0], south[0]), SPLAT(share), south[0]);
        burgh_wide east = MULTIPLY_ADD(SUBTRACT(north[1], south[1]), SPLAT(share), south[1]);
        burgh_wide_store(
            values + place,
            MULTIPLY_ADD(SUBTRACT(east, west), SUBTRACT(column, burgh_wide_from_int(whole)), west));
    }
}
