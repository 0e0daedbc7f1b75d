/* A grid of what sources add to each cell in one update, and laying amounts on it along lines. */
#include "field/air/raster.h"

#include "base/bits.h"
#include "base/vector.h"

/* Far more than any cell holds, and far less than a float overflows at. */
#define GREATEST_AMOUNT 1e24

/* A line is walked in fixed point, with 32 bits for the fraction of a cell. */
#define FIXED_CELL 0x1p32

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

static inline float *row_in_use(burgh_air_raster *raster, uint32_t row) {
    float *amounts = burgh_air_raster_row(raster, row);
    if (!raster->row_is_used[row]) {
        raster->row_is_used[row] = true;
        memset(amounts, 0, row_bytes(raster));
    }
    return amounts;
}

static inline int64_t to_fixed(double cells) {
    return (int64_t)(cells * FIXED_CELL);
}

static inline float share_of(int64_t fixed) {
    return (float)(int32_t)((uint32_t)fixed >> 8) * 0x1p-24f;
}

/* Sharing among the four nearest centres keeps both the amount and its centre of mass. */
static inline void add_at(burgh_air_raster *raster, int64_t x, int64_t y, float amount) {
    int64_t last = ((int64_t)(raster->cells - 1) << 32) - 1;
    x = BURGH_CLAMP(x, 0, last);
    y = BURGH_CLAMP(y, 0, last);
    float *south = row_in_use(raster, (uint32_t)(y >> 32)) + (x >> 32);
    float *north = row_in_use(raster, (uint32_t)(y >> 32) + 1) + (x >> 32);
    float east_share = share_of(x);
    float northern = amount * share_of(y);
    float southern = amount - northern;
    south[0] += southern - southern * east_share;
    north[0] += northern - northern * east_share;
    south[1] += southern * east_share;
    north[1] += northern * east_share;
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
    burgh_point2 start = burgh_point2_between(from, to, part.start);
    burgh_point2 way = {(to.x - from.x) * share, (to.y - from.y) * share};
    /* Written so that NaN or a vast place, from a wind map of the host's, lays nothing. */
    double extent = fabs(start.x) + fabs(start.y) + fabs(way.x) + fabs(way.y);
    if (!(share > 0.0 && amount > 0.0 && extent <= 5.0 * raster->cells)) {
        return;
    }
    int32_t count = 1 + (int32_t)(BURGH_MAX(fabs(way.x), fabs(way.y)) * stops);
    double step = 1.0 / count;
    float each = (float)(BURGH_MIN(amount, GREATEST_AMOUNT) * share * step);
    int64_t east_step = to_fixed(way.x * step);
    int64_t north_step = to_fixed(way.y * step);
    int64_t x = to_fixed(start.x) + east_step / 2;
    int64_t y = to_fixed(start.y) + north_step / 2;
    for (int32_t stop = 0; stop < count; stop++, x += east_step, y += north_step) {
        add_at(raster, x, y, each);
    }
}
