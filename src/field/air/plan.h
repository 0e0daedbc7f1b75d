/* The plan of an advection: for each cell, where its air comes from.
 *
 * A row is cut into blocks of one vector: 16 cells, or with AVX-512 32. Neighbours in a block whose
 * air moves by the same whole number of cells share a fetch, which is four plain loads, so nothing
 * is ever gathered. A plan is kept for as long as the wind stays the same. */
#ifndef BURGH_FIELD_AIR_PLAN_H
#define BURGH_FIELD_AIR_PLAN_H

#include "base/wide_dispatch.h"
#include "field/weather/wind.h"

/* What is counted in blocks outside the kernels takes the smaller size, on any back end. */
#define BURGH_AIR_BLOCK 16
/* The room that a kept row has. One that needs more is planned afresh at each update. */
#define BURGH_AIR_KEPT_FETCHES_PER_BLOCK 6

typedef enum burgh_air_fetch_kind {
    BURGH_AIR_FETCH_INSIDE,
    BURGH_AIR_FETCH_AT_SIDE, /* Its loads run into other rows, and only need masking. */
    BURGH_AIR_FETCH_BEYOND
} burgh_air_fetch_kind;

typedef struct burgh_air_fetch {
    /* The south-western of the four cells that lane 0 would read: row * cells + column. */
    int32_t cell;
    int16_t column;
    uint8_t first_lane; /* It serves the block from here on, until the next takes over. */
    uint8_t kind;
} burgh_air_fetch;

typedef struct burgh_air_plan {
    int16_t *shares; /* Laid out by the kernels. */
    burgh_air_fetch *fetches;
    bool *row_is_kept;
    double *wind_shares;  /* How far each column is from one of the wind map's to the next. */
    burgh_wind_map *wind; /* The wind that the rows were planned for. */
    double reach;         /* Likewise, the cells that air moves for each m/s. */
    bool has_wind, has_just_changed;
    bool is_kept; /* The rows hold their plans, or get them in this update. */
} burgh_air_plan;

static inline uint32_t burgh_air_blocks(uint32_t cells) {
    return (cells + BURGH_AIR_BLOCK - 1) / BURGH_AIR_BLOCK;
}

/* The cells in a row of whole vectors. */
static inline uint32_t burgh_air_padded(uint32_t cells) {
    return (cells + BURGH_MOST_SHORT_LANES - 1) / BURGH_MOST_SHORT_LANES * BURGH_MOST_SHORT_LANES;
}

/* A row has an eastward and a northward share for each cell. */
static inline size_t burgh_air_share_count(uint32_t cells) {
    return 2 * (size_t)burgh_air_padded(cells);
}

/* A padded row, and room for a group of offsets to run past its end. */
static inline uint32_t burgh_air_offsets_stride(uint32_t cells) {
    return burgh_air_padded(cells) + BURGH_AIR_BLOCK;
}

/* Makes room for the plan of a map. On failure the plan is left zeroed. */
bool burgh_air_plan_create(const burgh_allocator *allocator, uint32_t cells, burgh_air_plan *plan);
void burgh_air_plan_release(const burgh_allocator *allocator, burgh_air_plan *plan);

/* Takes on a wind. True if the rows then have to be planned again. */
bool burgh_air_plan_retarget(burgh_air_plan *plan, const burgh_wind_map *wind, double reach);

#endif
