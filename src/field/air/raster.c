/* A grid of what sources add to each cell in one update, and laying amounts on it along lines. */
#include "field/air/raster.h"

#include "base/bits.h"
#include "base/vector.h"

/* Far more than any cell holds, and far less than a float overflows at. */
#define GREATEST_AMOUNT 1e24

/* The part of a line that is on the map, as shares of the way along it. */
typedef struct visible_part {
    double start, end;
} visible_part;

bool burgh_air_raster_reset(const burgh_allocator *allocator, uint32_t cells,
                            burgh_air_raster *raster) {
    if (raster->cells != cells) {
        burgh_air_raster_release(allocator, raster);
        raster->amounts = burgh_allocate(allocator, (size_t)cells * burgh_air_padded(cells),
                                         sizeof *raster->amounts);
        raster->row_is_used = burgh_allocate(allocator, cells, sizeof *raster->row_is_used);
        if (raster->amounts == NULL || raster->row_is_used == NULL) {
            burgh_air_raster_release(allocator, raster);
            return false;
        }
        raster->cells = cells;
    }
    memset(raster->row_is_used, 0, cells * sizeof *raster->row_is_used);
    return true;
}

void burgh_air_raster_release(const burgh_allocator *allocator, burgh_air_raster *raster) {
    burgh_release(allocator, raster->amounts);
    burgh_release(allocator, raster->row_is_used);
    *raster = (burgh_air_raster){0};
}

static size_t row_bytes(const burgh_air_raster *raster) {
    return burgh_air_padded(raster->cells) * sizeof *raster->amounts;
}

void burgh_air_raster_copy(const burgh_air_raster *from, burgh_air_raster *to) {
    for (uint32_t row = 0; row < from->cells; row++) {
        to->row_is_used[row] = from->row_is_used[row];
        if (from->row_is_used[row]) {
            memcpy(burgh_air_raster_row(to, row), burgh_air_raster_row(from, row), row_bytes(from));
        }
    }
}

static inline void add_to_row(burgh_air_raster *raster, uint32_t row, burgh_cell_span across,
                              double amount) {
    float *amounts = burgh_air_raster_row(raster, row);
    if (!raster->row_is_used[row]) {
        raster->row_is_used[row] = true;
        memset(amounts, 0, row_bytes(raster));
    }
    amounts[across.cell] += (float)(amount * (1.0 - across.share));
    amounts[across.cell + 1] += (float)(amount * across.share);
}

/* Sharing among the four nearest centres keeps both the amount and its centre of mass. */
static inline void add_at(burgh_air_raster *raster, burgh_point2 place, double amount) {
    burgh_cell_span across = burgh_cell_span_at(place.x, raster->cells);
    burgh_cell_span up = burgh_cell_span_at(place.y, raster->cells);
    add_to_row(raster, up.cell, across, amount * (1.0 - up.share));
    add_to_row(raster, up.cell + 1, across, amount * up.share);
}

static visible_part clip_axis(visible_part part, double from, double to, uint32_t cells) {
    double low = -0.5;
    double high = cells - 0.5;
    if (from >= low && from <= high && to >= low && to <= high) {
        return part;
    }
    if (from == to) {
        return (visible_part){0.0, 0.0};
    }
    double at_low = (low - from) / (to - from);
    double at_high = (high - from) / (to - from);
    return (visible_part){BURGH_MAX(part.start, BURGH_MIN(at_low, at_high)),
                          BURGH_MIN(part.end, BURGH_MAX(at_low, at_high))};
}

void burgh_air_raster_lay(burgh_air_raster *raster, burgh_point2 from, burgh_point2 to,
                          double amount, double stops) {
    visible_part part = clip_axis((visible_part){0.0, 1.0}, from.x, to.x, raster->cells);
    part = clip_axis(part, from.y, to.y, raster->cells);
    double share = part.end - part.start;
    double length = share * BURGH_MAX(fabs(to.x - from.x), fabs(to.y - from.y));
    /* Written so that NaN, from a wind map that a host has written, lays nothing. */
    if (!(share > 0.0 && amount > 0.0 && length <= 2.0 * raster->cells)) {
        return;
    }
    uint32_t count = 1 + (uint32_t)(length * stops);
    double step = share / count;
    double each = BURGH_MIN(amount, GREATEST_AMOUNT) * step;
    for (uint32_t stop = 0; stop < count; stop++) {
        add_at(raster, burgh_point2_between(from, to, part.start + (stop + 0.5) * step), each);
    }
}
