/* The inside of a neighbour index: bodies as records, sorted by their cell in a lattice.

   Coordinates are whole numbers of a quantum, so that differences are exact wherever the bodies
   stand. Cells are numbered x + y * stride_y + z * stride_z, modulo a power of two that follows the
   number of bodies. A compact crowd fits without folding. In a sparse one, distant cells share a
   number, and the distance test tells their bodies apart. Across the seam of a wrapping world, a
   body is seen through a ghost: a second record, moved by one period. */
#ifndef BURGH_SPATIAL_NEIGHBOURS_INDEX_H
#define BURGH_SPATIAL_NEIGHBOURS_INDEX_H

#include <math.h>

#include "base/array.h"
#include "base/bits.h"
#include "base/wide_dispatch.h"
#include "spatial/neighbours/neighbours.h"

/* The x of a body that is too far out, or not at a finite place. All others are at least 0. */
#define BURGH_BODY_LOST (-1)

/* Two groups of four values, each of which one load turns into columns. */
typedef struct burgh_body_record {
    int32_t place[3]; /* In 2D, the level stands in for z. */
    uint32_t id;
    burgh_vector3 velocity;
    float radius;
} burgh_body_record;

typedef struct burgh_lattice {
    uint32_t axes;
    double origin[3];
    double wrap_low[3], wrap_size[3];
    double quanta_per_metre;
    float quantum, per_quantum; /* Powers of two, so scaling by them is exact. */
    int32_t period[3];          /* In quanta. 0 on an axis that does not wrap. */
    int32_t margin[3]; /* The width of the band of ghosts, which is also the first real place. */
    float cell_scale[3];
    uint32_t stride[3];
    uint32_t cell_mask;
    uint32_t cell_reach;  /* Neighbours lie within so many cells along x, and one along y and z. */
    uint32_t widest_pass; /* The most cells between two bodies that look around together. */
    uint32_t row_count;
    uint32_t row_offsets[9];
    float largest_radius;
    bool wraps;
    bool cramped; /* Some period is so short that a body and its ghost could both be in range. */
    bool has_levels;
} burgh_lattice;

typedef struct burgh_cell_entry {
    uint32_t cell, staged;
} burgh_cell_entry;

/* Spans that one job handles while the index is built. */
typedef struct burgh_index_part {
    uint32_t first_span, end_span;
    uint32_t first, end; /* Of their records among the staged ones. */
    burgh_body_extent extent;
} burgh_index_part;

/* A cell with more bodies than this is a crush, which no search should scan whole. */
enum { BURGH_CRUSH_BODIES = 48, BURGH_RECORDS_A_LEAF = 16 };

/* What bounds a run of records: their lowest place and id with their largest radius, and their
   highest place. */
typedef struct burgh_record_box {
    burgh_body_record low;
    int32_t high[3];
} burgh_record_box;

struct burgh_neighbours {
    burgh_allocator allocator;
    burgh_simd simd;
    burgh_neighbours_def def;
    burgh_lattice lattice;
    BURGH_ARRAY(burgh_body_record) records;
    BURGH_ARRAY(uint32_t) cell_starts;
    BURGH_ARRAY(uint32_t) order;
    BURGH_ARRAY(uint32_t) order_slots; /* If the world wraps: the record of each id in `order`. */
    /* Only if there is a crush: a binary tree over the records, which counts from 1. */
    BURGH_ARRAY(burgh_record_box) boxes;

    /* Only used while building. */
    BURGH_ARRAY(uint64_t) crush_keys;
    BURGH_ARRAY(uint32_t) fullest_cells; /* For each bucket, the most bodies in one cell. */
    BURGH_ARRAY(burgh_index_part) parts;
    BURGH_ARRAY(burgh_body_record) staged;
    BURGH_ARRAY(uint32_t) staged_cells;
    BURGH_ARRAY(burgh_cell_entry) entries;
    BURGH_ARRAY(uint32_t) bucket_cursors; /* For each part, one for each bucket. */
    BURGH_ARRAY(uint32_t) bucket_starts;
    uint32_t bucket_count, bucket_shift;
};

void burgh_body_extent_add_span(burgh_body_extent *extent, const burgh_body_span *span);

/* Fits a lattice to `count` bodies that can be seen. */
void burgh_lattice_fit(burgh_lattice *lattice, const burgh_neighbours_def *def,
                       const burgh_body_extent *extent, uint32_t count);

/* Sorts the records of each crush by place, and makes the tree. False if memory ran out. */
bool burgh_neighbours_box_crushes(burgh_neighbours *index);

/* Lost bodies share the cell after the last, which no search visits. */
BURGH_WIDE_DECLARE(void, burgh_lattice_cells,
                   (const burgh_lattice *lattice, const burgh_body_record *records, uint32_t count,
                    uint32_t *cells));

BURGH_WIDE_DECLARE(uint32_t, burgh_neighbours_search,
                   (const burgh_neighbours *index, const burgh_neighbour_search *search,
                    burgh_neighbour_rank *ranks));

BURGH_INLINE float burgh_body_radius(const burgh_body_span *span, uint32_t row) {
    float radius = span->bodies != NULL ? span->bodies[row].radius : 0;
    return radius > 0 ? BURGH_MIN(radius, (float)BURGH_WALLS_EXTENT) : 0;
}

BURGH_INLINE int32_t burgh_lattice_quantise(const burgh_lattice *lattice, int axis, double metres) {
    if (lattice->period[axis] == 0) {
        return (int32_t)((metres - lattice->origin[axis]) * lattice->quanta_per_metre + 0.5);
    }
    double size = lattice->wrap_size[axis];
    double inside = metres - lattice->wrap_low[axis];
    if (inside < 0 || inside >= size) {
        inside -= floor(inside / size) * size;
    }
    int32_t quanta = (int32_t)(inside * lattice->quanta_per_metre + 0.5);
    return lattice->margin[axis] + (quanta > 0 && quanta < lattice->period[axis] ? quanta : 0);
}

BURGH_INLINE burgh_body_record burgh_lattice_record(const burgh_lattice *lattice,
                                                    const burgh_body_span *span, uint32_t first_id,
                                                    uint32_t row) {
    burgh_point3 place = span->transforms[row].position;
    burgh_body_record record = {
        {BURGH_BODY_LOST, 0, 0}, first_id + row, {0, 0, 0}, burgh_body_radius(span, row)};
    if (span->velocities != NULL) {
        record.velocity = span->velocities[row];
    }
    if (burgh_place_is_lost(place)) {
        return record;
    }
    record.place[0] = burgh_lattice_quantise(lattice, 0, place.x);
    record.place[1] = burgh_lattice_quantise(lattice, 1, place.y);
    if (lattice->axes == 3) {
        record.place[2] = burgh_lattice_quantise(lattice, 2, place.z);
    } else if (span->levels != NULL) {
        record.place[2] = span->levels[row].level;
    }
    return record;
}

#endif
