/* Neighbour search: who is nearest to whom, among bodies that all move in every tick.

   An index is built afresh from columns of bodies, then asked about them a batch at a time. Its
   cost follows the number of bodies, not the area that they cover. The answer is that of comparing
   every pair, with places rounded to about a billionth of the extent of all the bodies. A body
   that is not within BURGH_WALLS_EXTENT of the origin sees nobody and is seen by nobody. */
#ifndef BURGH_SPATIAL_NEIGHBOURS_NEIGHBOURS_H
#define BURGH_SPATIAL_NEIGHBOURS_NEIGHBOURS_H

#include <burgh/spatial.h>

#include "base/array.h"
#include "base/bits.h"

#include <math.h>

#define BURGH_SPAN_ROWS 4096 /* The most rows in a span, as in a chunk. */

BURGH_INLINE void burgh_prefetch_bytes(const void *bytes, size_t size) {
    for (size_t offset = 0; offset < size; offset += 64) {
        BURGH_PREFETCH((const char *)bytes + offset);
    }
}

/* A box whose opposite faces are joined. An axis with a size of 0 does not wrap. */
typedef struct burgh_wrap {
    burgh_point3 centre, size;
} burgh_wrap;

/* Columns of bodies, such as one chunk's. A body's id is `span * BURGH_SPAN_ROWS + row`. Ids
   follow the size of chunks, so only their order may affect a result. */
typedef struct burgh_body_span {
    const burgh_transform *transforms;
    const burgh_vector3 *velocities; /* NULL for bodies at rest. */
    const burgh_body *bodies;        /* NULL for points. */
    const burgh_level *levels;       /* NULL for level 0. In 2D, only one level is seen. */
    uint32_t count;                  /* At most BURGH_SPAN_ROWS. */
    uint32_t hidden;                 /* Not 0 if these may look but cannot be seen. */
} burgh_body_span;

enum {
    BURGH_NEIGHBOURS_3D = 1,        /* Without it, heights are ignored and every z is 0. */
    BURGH_NEIGHBOURS_BODY_SIZE = 2, /* Range and rank go by the gap between the bodies. */
    /* In 2D: the z of each velocity holds the bit of the body's layer, for searches to ignore. */
    BURGH_NEIGHBOURS_LAYERS = 4
};

/* All that the rounding of places and of ranks depends on. */
typedef struct burgh_body_extent {
    double low[3], high[3];
    float largest_radius;
    bool has_levels;
} burgh_body_extent;

#define BURGH_NO_BODIES                                                                            \
    ((burgh_body_extent){.low = {HUGE_VAL, HUGE_VAL, HUGE_VAL},                                    \
                         .high = {-HUGE_VAL, -HUGE_VAL, -HUGE_VAL}})

void burgh_body_extent_merge(burgh_body_extent *extent, const burgh_body_extent *other);

BURGH_INLINE bool burgh_place_is_lost(burgh_point3 place) {
    return !(fabs(place.x) <= BURGH_WALLS_EXTENT && fabs(place.y) <= BURGH_WALLS_EXTENT &&
             fabs(place.z) <= BURGH_WALLS_EXTENT);
}

/* For each body, the ids from and up to which the others that could be its neighbours lie. Its own
   is among them. Both are 0 after the last body, up to a multiple of 8. */
typedef struct burgh_candidates {
    uint32_t *firsts, *ends;
} burgh_candidates;

typedef struct burgh_neighbours_def {
    uint32_t flags; /* BURGH_NEIGHBOURS_ flags. */
    float distance; /* The range in metres, ends included: 0.0001 to 100000. */
    uint32_t span_count;
    const burgh_body_span *spans; /* These and their columns must last while the index is used. */
    burgh_wrap wrap;              /* Each pair is measured the shorter way round. */

    /* Optional, in place of the bodies' own: that of a larger set, whose other members are out of
       everybody's range. The answers are then exactly those for that set. */
    const burgh_body_extent *extent;
    /* Optional, and it spares the sorting. Every span but the last must be full, none may be
       hidden, nothing may wrap, and searches must go in the index's own order. */
    const burgh_candidates *candidates;
} burgh_neighbours_def;

typedef struct burgh_neighbours burgh_neighbours;

/* Builds the index, making one if `*index` is NULL and otherwise reusing its memory. Given the job
   of a system that is called once, it uses all threads; `job` may be NULL. Fails with
   INVALID_ARGUMENT or OUT_OF_MEMORY, and then holds nobody. Also in jobs. */
burgh_status burgh_neighbours_build(const burgh_world *world, burgh_job *job,
                                    const burgh_neighbours_def *def, burgh_neighbours **index,
                                    burgh_error *error);

/* NULL is ignored. */
void burgh_neighbours_destroy(burgh_neighbours *index);

/* The ids of the bodies that are not hidden, in the order in which it is fastest to ask about
   them. No result may depend on this order. */
const uint32_t *burgh_neighbours_order(const burgh_neighbours *index, uint32_t *count);

/* A batch of bodies that look around. */
typedef struct burgh_neighbour_search {
    const uint32_t *ids; /* NULL for those from place `first` of the index's order: fastest. */
    const burgh_vectors *headings; /* Unit vectors. NULL to see all round. */
    uint32_t first;
    uint32_t count;            /* At most BURGH_BATCH_SIZE. */
    uint32_t nearest;          /* How many to keep: 1 to BURGH_MAX_NEIGHBOURS. */
    float view_cosine;         /* With headings: the cosine of half the field of view. */
    burgh_vectors *velocities; /* Optional. Gets their own velocities, which the index holds. */
    const uint32_t *ignores;   /* With layers: the bits of those that each agent does not see. */
} burgh_neighbour_search;

/* Fills `ranks`, which has room for `nearest`, and returns how many of them it filled: the most
   neighbours that any one agent has. Ties go to the lower id, and nobody finds itself. It only
   reads and never allocates, so any number of jobs may ask at once. */
uint32_t burgh_neighbours_find(const burgh_neighbours *index, const burgh_neighbour_search *search,
                               burgh_neighbour_rank *ranks);

#endif
