/* Fits the quantum and the cells of a neighbour index to the bodies that it is about to hold.
   The quantum affects results, so it follows from the bodies alone. The cells affect only speed. */
#include "spatial/neighbours/index.h"

enum {
    FEW_BODIES = 24,    /* Up to here, comparing every pair is quickest. */
    FEWEST_CELLS = 512, /* Room for the rows round a cell not to meet when they fold. */
    MOST_CELLS = 1 << 27,
    WIDEST_PASS = 48,
    NARROWEST_ROW = 13,
    /* Cells are found in floats, which are this coarse at the far end of the coordinates. */
    ROUNDING_QUANTA = 1024
};

void burgh_body_extent_merge(burgh_body_extent *extent, const burgh_body_extent *other) {
    for (int axis = 0; axis < 3; axis++) {
        extent->low[axis] = BURGH_MIN(extent->low[axis], other->low[axis]);
        extent->high[axis] = BURGH_MAX(extent->high[axis], other->high[axis]);
    }
    extent->largest_radius = BURGH_MAX(extent->largest_radius, other->largest_radius);
    extent->has_levels = extent->has_levels || other->has_levels;
}

BURGH_INLINE void enclose_place(burgh_point3 *low, burgh_point3 *high, burgh_point3 place) {
    *low = (burgh_point3){BURGH_MIN(low->x, place.x), BURGH_MIN(low->y, place.y),
                          BURGH_MIN(low->z, place.z)};
    *high = (burgh_point3){BURGH_MAX(high->x, place.x), BURGH_MAX(high->y, place.y),
                           BURGH_MAX(high->z, place.z)};
}

void burgh_body_extent_add_span(burgh_body_extent *extent, const burgh_body_span *span) {
    const burgh_point3 highest = {HUGE_VAL, HUGE_VAL, HUGE_VAL};
    const burgh_point3 lowest = {-HUGE_VAL, -HUGE_VAL, -HUGE_VAL};
    burgh_point3 low = highest, high = lowest;
    /* Hardly ever is anybody lost, so that is tested afterwards. The sum shows a NaN. */
    double sum = 0;
    float radius = 0;
    for (uint32_t row = 0; row < span->count; row++) {
        burgh_point3 place = span->transforms[row].position;
        enclose_place(&low, &high, place);
        sum += place.x + place.y + place.z;
        radius = span->bodies != NULL ? BURGH_MAX(span->bodies[row].radius, radius) : 0;
    }
    if (isnan(sum) || burgh_place_is_lost(low) || burgh_place_is_lost(high)) {
        low = highest;
        high = lowest;
        for (uint32_t row = 0; row < span->count; row++) {
            if (!burgh_place_is_lost(span->transforms[row].position)) {
                enclose_place(&low, &high, span->transforms[row].position);
            }
        }
    }
    burgh_body_extent own = {.low = {low.x, low.y, low.z},
                             .high = {high.x, high.y, high.z},
                             .largest_radius = BURGH_MIN(radius, (float)BURGH_WALLS_EXTENT)};
    for (uint32_t row = 0; span->levels != NULL && row < span->count; row++) {
        own.has_levels |= span->levels[row].level != 0;
    }
    burgh_body_extent_merge(extent, &own);
}

/* The finest power of two at which `metres` are under 2^30 quanta. */
static double quanta_per_metre(double metres) {
    int exponent;
    (void)frexp(BURGH_MAX(metres, 0x1p-10), &exponent);
    return ldexp(1, 30 - exponent);
}

/* Chooses the coordinates, and writes how many quanta they cover along each axis. */
static void fit_frame(burgh_lattice *lattice, const burgh_wrap *wrap,
                      const burgh_body_extent *extent, double reach, double *sides) {
    const double centre[3] = {wrap->centre.x, wrap->centre.y, wrap->centre.z};
    const double size[3] = {wrap->size.x, wrap->size.y, wrap->size.z};
    const uint32_t axes = lattice->axes == 3 ? 3 : 2;
    double longest = 0;
    for (uint32_t axis = 0; axis < axes; axis++) {
        sides[axis] = size[axis] > 0 ? size[axis] + BURGH_MIN(2 * reach, size[axis])
                                     : BURGH_MAX(extent->high[axis] - extent->low[axis], 0);
        longest = BURGH_MAX(longest, sides[axis]);
    }
    double scale = quanta_per_metre(longest);
    lattice->quanta_per_metre = scale;
    lattice->quantum = (float)(1 / scale);
    lattice->per_quantum = (float)scale;
    for (uint32_t axis = 0; axis < axes; axis++) {
        sides[axis] = sides[axis] * scale + 4 * ROUNDING_QUANTA;
        lattice->origin[axis] = floor(extent->low[axis] * scale) / scale;
        if (size[axis] > 0) {
            double period = BURGH_MAX(floor(size[axis] * scale + 0.5), 1);
            double margin = reach * scale + ROUNDING_QUANTA;
            lattice->wrap_low[axis] = centre[axis] - size[axis] / 2;
            lattice->wrap_size[axis] = size[axis];
            lattice->period[axis] = (int32_t)period;
            lattice->margin[axis] = (int32_t)BURGH_MIN(margin, floor(period / 2) + 1);
            lattice->wraps = true;
            lattice->cramped |= 2 * margin >= period;
        }
    }
}

static uint32_t power_of_two_from(double least) {
    uint32_t power = FEWEST_CELLS;
    while (power < least && power < MOST_CELLS) {
        power *= 2;
    }
    return power;
}

/* Gives every cell of the box its own number, if that takes no more than a few for each body. */
static bool lay_out_box(burgh_lattice *lattice, const double *sides, double width, uint32_t count) {
    double columns = BURGH_MAX(floor(sides[0] * lattice->cell_reach / width) + 1, NARROWEST_ROW);
    double plane = columns * BURGH_MAX(floor(sides[1] / width) + 1, 3);
    double cells = lattice->axes == 3 ? plane * BURGH_MAX(floor(sides[2] / width) + 1, 3) : plane;
    if (cells > BURGH_CLAMP(1.5 * count, FEWEST_CELLS, MOST_CELLS)) {
        return false;
    }
    lattice->stride[1] = (uint32_t)columns;
    lattice->stride[2] = (uint32_t)plane;
    lattice->cell_mask = power_of_two_from(cells) - 1;
    return true;
}

/* Odd strides, so that a street along any axis spreads over all the cells. */
static void lay_out_folded(burgh_lattice *lattice, uint32_t count) {
    uint32_t cells = power_of_two_from(count);
    uint32_t side = 1;
    while ((lattice->axes == 3 ? side * side * side : side * side) < cells) {
        side += 1 + side / 32;
    }
    lattice->stride[1] = (side * 3 / 2) | 1;
    lattice->stride[2] = lattice->stride[1] * ((side * 4 / 5) | 1);
    lattice->cell_mask = cells - 1;
}

/* Cells are as deep as the reach, and narrower along x, where bodies look around side by side. */
static void fit_cells(burgh_lattice *lattice, const double *sides, double width, uint32_t count) {
    lattice->cell_reach = 4;
    while (lattice->cell_reach > 0 && !lay_out_box(lattice, sides, width, count)) {
        lattice->cell_reach /= 2;
    }
    if (lattice->cell_reach == 0) {
        lattice->cell_reach = 2;
        lay_out_folded(lattice, count);
    }
    lattice->widest_pass = BURGH_MIN(lattice->stride[1] - 2 * lattice->cell_reach - 1, WIDEST_PASS);
    lattice->cell_scale[0] = (float)(lattice->cell_reach / width);
    lattice->cell_scale[1] = (float)(1 / width);
    lattice->cell_scale[2] = lattice->axes == 3 ? lattice->cell_scale[1] : 0;
    lattice->row_count = lattice->axes == 3 ? 9 : 3;
    for (uint32_t row = 0; row < lattice->row_count; row++) {
        uint32_t layer = lattice->axes == 3 ? (row / 3 - 1) * lattice->stride[2] : 0;
        lattice->row_offsets[row] = layer + (row % 3 - 1) * lattice->stride[1];
    }
}

void burgh_lattice_fit(burgh_lattice *lattice, const burgh_neighbours_def *def,
                       const burgh_body_extent *extent, uint32_t count) {
    *lattice = (burgh_lattice){.axes = (def->flags & BURGH_NEIGHBOURS_3D) != 0 ? 3 : 2,
                               .largest_radius = extent->largest_radius,
                               .row_count = 1};
    lattice->has_levels = lattice->axes == 2 && extent->has_levels;
    double reach = def->distance;
    if ((def->flags & BURGH_NEIGHBOURS_BODY_SIZE) != 0) {
        reach += 2.0 * extent->largest_radius;
    }
    reach *= 1.00001; /* The distance test is made in floats. */
    double sides[3] = {0};
    fit_frame(lattice, &def->wrap, extent, reach, sides);
    if (count > FEW_BODIES) {
        fit_cells(lattice, sides, reach * lattice->quanta_per_metre + ROUNDING_QUANTA, count);
    }
}
