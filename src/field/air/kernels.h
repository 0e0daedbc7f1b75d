/* The vector kernels of an air update, which work on one strip of rows at a time. */
#ifndef BURGH_FIELD_AIR_KERNELS_H
#define BURGH_FIELD_AIR_KERNELS_H

#include "base/wide_dispatch.h"
#include "field/air/plan.h"
#include "field/air/raster.h"

/* One update of one layer. */
typedef struct burgh_air_step {
    const int16_t *before;
    int16_t *after;
    uint32_t cells;
    uint32_t spread;
    burgh_air_plan *plan;
    bool replans;
    bool clamps, dithers; /* The settings `edge` and `rounding`. */
    uint64_t dither_key;
    uint16_t fade; /* Units that every cell loses. */
    bool decays;
    uint16_t kept;         /* What decay leaves, in 65536ths. */
    uint16_t decay_dither; /* The same for all cells, so that decay keeps a puff symmetric. */
    const burgh_air_raster *emitted; /* NULL if nothing emits. */
    uint16_t *saturated;             /* One bit a cell, and one item a block. */
    uint32_t *sums;                  /* NULL if no statistics are kept. */
    int16_t *peaks;
} burgh_air_step;

/* One strip's rows and working memory. Counts are in terms of the map's blocks or padded row. */
typedef struct burgh_air_strip {
    uint32_t first, end;
    int16_t *rows;      /* BURGH_AIR_STRIP_BUFFERS of them, burgh_air_strip_stride apart. */
    int16_t *shares;    /* For one row. */
    uint32_t split_row; /* The one whose shares and whole cells are ready. UINT32_MAX for none. */
    burgh_air_fetch *fetches; /* One a padded cell, and one more. */
    double *offsets[2];       /* Two strides each, for an even and an odd row of the wind map. */
    uint32_t offsets_row[2];  /* The rows that those hold. UINT32_MAX for none. */
    int32_t margins[2];       /* For each, a number of cells that its offsets stay within. */
} burgh_air_strip;

/* The rows that a strip works in. */
enum {
    BURGH_AIR_ADVECTED = 0, /* Three, which take turns as the south, own and north rows. */
    BURGH_AIR_RAGGED = 3,   /* A row that ends inside a block, whose last store would run over. */
    BURGH_AIR_WHOLE_EAST,
    BURGH_AIR_WHOLE_NORTH,
    BURGH_AIR_STRIP_BUFFERS
};

/* A padded row with a clean block on both sides. */
static inline size_t burgh_air_strip_stride(uint32_t cells) {
    return (size_t)burgh_air_padded(cells) + 2 * BURGH_MOST_SHORT_LANES;
}

static inline int16_t *burgh_air_strip_row(const burgh_air_strip *strip, uint32_t cells,
                                           int which) {
    return strip->rows + which * burgh_air_strip_stride(cells) + BURGH_MOST_SHORT_LANES;
}

/* Writes one padded row of advected air. `dither` starts its sequence. */
BURGH_WIDE_DECLARE(void, burgh_air_advect_row,
                   (const burgh_air_step *step, burgh_air_strip *strip, uint32_t row,
                    uint16_t dither, int16_t *advected));

/* Updates a strip, and returns how many of its cells saturated for the first time. */
BURGH_WIDE_DECLARE(uint32_t, burgh_air_update_strip,
                   (const burgh_air_step *step, burgh_air_strip *strip));

#endif
