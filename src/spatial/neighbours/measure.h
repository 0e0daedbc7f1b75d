/* What the two ways of ranking neighbours share: a pass of eight seekers over runs of candidates,
   and the one measure that says who is in range and how near. */
#ifndef BURGH_SPATIAL_NEIGHBOURS_MEASURE_H
#define BURGH_SPATIAL_NEIGHBOURS_MEASURE_H

#include "base/wide_vector.h"
#include "spatial/neighbours/index.h"

/* Stands for no neighbour, as a key and as a slot. It sorts last. */
#define BURGH_NOBODY INT32_MAX

/* The tests that a search makes besides range. The usual ones are compiled on their own. */
enum {
    BURGH_MEASURE_HEIGHT = 1,
    BURGH_MEASURE_LEVEL = 2,
    BURGH_MEASURE_VIEW = 4,
    BURGH_MEASURE_BODY_SIZE = 8,
    BURGH_MEASURE_SHORTER_WAY = 16,
    BURGH_MEASURE_LAYER = 32,
    BURGH_MEASURE_ANY_RANGE = 64 /* The caller tests the range. */
};

/* Lengths are in quanta. */
typedef struct burgh_seekers {
    burgh_wide_int place[3], id, ignores;
    burgh_wide limit; /* On the measure. */
    burgh_wide3 heading;
    burgh_wide view_cosine;
} burgh_seekers;

typedef struct burgh_pass {
    const burgh_neighbours *index;
    const burgh_seekers *seekers;
    uint32_t tests; /* BURGH_MEASURE_ flags. */
    uint32_t nearest;
    uint32_t run_count, candidate_count;
    struct {
        uint32_t first, count;
    } runs[18]; /* Nine rows, each of which may fold in two. */
} burgh_pass;

/* Both write the slots of each lane's nearest, and return how many ranks hold anybody. */
uint32_t BURGH_WIDE_NAME(burgh_rank_by_keys)(const burgh_pass *pass, burgh_wide_int *slots);
uint32_t BURGH_WIDE_NAME(burgh_rank_exactly)(const burgh_pass *pass, burgh_wide_int *slots);

/* The same among the listed candidates of the seekers, which are those from slot `first`. */
uint32_t BURGH_WIDE_NAME(burgh_rank_listed)(const burgh_pass *pass, uint32_t first,
                                            burgh_wide_int *slots);

/* A body for each lane to measure. */
typedef struct burgh_candidate {
    burgh_wide_int place[3], id, layer;
    burgh_wide smaller_by; /* Than the largest, in quanta of radius. */
} burgh_candidate;

BURGH_INLINE burgh_candidate burgh_candidate_for_all(const burgh_lattice *lattice,
                                                     const burgh_body_record *record) {
    return (burgh_candidate){
        {burgh_wide_int_splat(record->place[0]), burgh_wide_int_splat(record->place[1]),
         burgh_wide_int_splat(record->place[2])},
        burgh_wide_int_splat((int32_t)record->id),
        burgh_wide_int_splat((int32_t)burgh_float_bits(record->velocity.z)),
        burgh_wide_splat((lattice->largest_radius - record->radius) * lattice->per_quantum)};
}

BURGH_INLINE burgh_wide_int burgh_quanta_to(const burgh_seekers *seekers,
                                            const burgh_candidate *candidate, int axis) {
    return burgh_wide_int_subtract(candidate->place[axis], seekers->place[axis]);
}

BURGH_INLINE burgh_wide_mask burgh_hide_unless(burgh_wide_mask unseen, burgh_wide_mask passes) {
    return burgh_wide_mask_or(unseen, burgh_wide_mask_not(passes));
}

/* Of a body and its ghosts, only the one within half a period counts. */
BURGH_INLINE burgh_wide_mask burgh_hide_longer_way(const burgh_lattice *lattice,
                                                   const burgh_seekers *seekers,
                                                   const burgh_candidate *candidate,
                                                   burgh_wide_mask unseen) {
    for (int axis = 0; axis < 3; axis++) {
        int32_t period = lattice->period[axis];
        if (period > 0) {
            burgh_wide_int step = burgh_quanta_to(seekers, candidate, axis);
            unseen = burgh_hide_unless(
                unseen, burgh_wide_int_less(step, burgh_wide_int_splat(period - period / 2)));
            unseen = burgh_wide_mask_or(
                unseen, burgh_wide_int_less(step, burgh_wide_int_splat(-(period / 2))));
        }
    }
    return unseen;
}

/* Which lanes do not see the candidate. `measure` gets the bits of a float that is never negative
   and grows with rank: the squared distance, or the distance to its surface plus the largest
   radius. */
BURGH_INLINE burgh_wide_mask burgh_measure(const burgh_lattice *lattice, uint32_t tests,
                                           const burgh_seekers *seekers,
                                           const burgh_candidate *candidate,
                                           burgh_wide_int *measure) {
    burgh_wide3 offset = {burgh_wide_from_int(burgh_quanta_to(seekers, candidate, 0)),
                          burgh_wide_from_int(burgh_quanta_to(seekers, candidate, 1)),
                          burgh_wide_splat(0)};
    burgh_wide squared =
        burgh_wide_multiply_add(offset.y, offset.y, burgh_wide_multiply(offset.x, offset.x));
    if ((tests & BURGH_MEASURE_HEIGHT) != 0) {
        offset.z = burgh_wide_from_int(burgh_quanta_to(seekers, candidate, 2));
        squared = burgh_wide_multiply_add(offset.z, offset.z, squared);
    }
    burgh_wide value = squared;
    if ((tests & BURGH_MEASURE_BODY_SIZE) != 0) {
        value = burgh_wide_add(burgh_wide_sqrt(squared), candidate->smaller_by);
    }
    *measure = burgh_wide_to_bits(value);
    burgh_wide_mask unseen = burgh_wide_int_equal(candidate->id, seekers->id);
    if ((tests & BURGH_MEASURE_ANY_RANGE) == 0) {
        unseen = burgh_hide_unless(unseen, burgh_wide_less_equal(value, seekers->limit));
    }
    if ((tests & BURGH_MEASURE_LEVEL) != 0) {
        unseen =
            burgh_hide_unless(unseen, burgh_wide_int_equal(candidate->place[2], seekers->place[2]));
    }
    if ((tests & BURGH_MEASURE_LAYER) != 0) {
        unseen = burgh_hide_unless(
            unseen, burgh_wide_int_equal(burgh_wide_int_and(candidate->layer, seekers->ignores),
                                         burgh_wide_int_splat(0)));
    }
    if ((tests & BURGH_MEASURE_VIEW) != 0) {
        burgh_wide edge = burgh_wide_multiply(seekers->view_cosine, burgh_wide_sqrt(squared));
        unseen = burgh_hide_unless(
            unseen, burgh_wide_greater_equal(burgh_wide3_dot(offset, seekers->heading), edge));
    }
    if ((tests & BURGH_MEASURE_SHORTER_WAY) != 0) {
        unseen = burgh_hide_longer_way(lattice, seekers, candidate, unseen);
    }
    return unseen;
}

BURGH_INLINE bool burgh_is_nobody(burgh_wide_int lanes) {
    return burgh_wide_mask_all(burgh_wide_int_equal(lanes, burgh_wide_int_splat(BURGH_NOBODY)));
}

#endif
