/* Moves air onto other cells: each takes the mean of the old ones under it. */
#include "field/air/resample.h"

#include "base/bits.h"

/* Where a new cell lies along one axis. Lengths are in steps, of which an old cell has as many as
 * the new map has cells. On maps of one size they are all whole, so the weights are exact. */
typedef struct cover {
    double low, high;
    uint32_t first, end; /* The old cells that it touches. */
} cover;

static cover cover_of(const burgh_cell_map *from, const burgh_cell_map *to, uint32_t cell) {
    double width = from->cells * (to->size / from->size);
    double whole = (double)from->cells * to->cells;
    double low = 0.5 * whole + (cell - 0.5 * to->cells) * width;
    double first = BURGH_CLAMP(low / to->cells, 0.0, from->cells);
    double end = BURGH_CLAMP((low + width) / to->cells + 1.0, 0.0, from->cells);
    return (cover){low, low + width, (uint32_t)first, (uint32_t)end};
}

static double overlap(cover span, uint32_t old_cell, double steps) {
    double length =
        BURGH_MIN((old_cell + 1) * steps, span.high) - BURGH_MAX(old_cell * steps, span.low);
    return BURGH_MAX(length, 0.0);
}

static double mean_under(const burgh_cell_map *from, double steps, cover across, cover up) {
    const int16_t *values = from->values;
    double sum = 0.0;
    for (uint32_t row = up.first; row < up.end; row++) {
        double height = overlap(up, row, steps);
        for (uint32_t column = across.first; column < across.end; column++) {
            sum += overlap(across, column, steps) * height * values[row * from->cells + column];
        }
    }
    return sum / ((across.high - across.low) * (up.high - up.low));
}

static bool is_clean(const burgh_cell_map *map) {
    const int16_t *values = map->values;
    for (uint32_t cell = 0; cell < map->cells * map->cells; cell++) {
        if (values[cell] != 0) {
            return false;
        }
    }
    return true;
}

void burgh_air_resample(const burgh_cell_map *from, const burgh_cell_map *to, int16_t *values) {
    if (is_clean(from)) {
        memset(values, 0, (size_t)to->cells * to->cells * sizeof *values);
        return;
    }
    double scale = from->scale / to->scale;
    for (uint32_t row = 0; row < to->cells; row++) {
        cover up = cover_of(from, to, row);
        for (uint32_t column = 0; column < to->cells; column++) {
            double value =
                mean_under(from, to->cells, cover_of(from, to, column), up) * scale + 0.5;
            *values++ = (int16_t)BURGH_CLAMP(value, 0.0, (double)INT16_MAX);
        }
    }
}
