/* Finds the pairs of a thin crowd that are near each other.

   The plane is cut into strips that run east, and the strips into narrow cells. A body near the
   northern edge of its strip is also entered in the next. Sorted by cell, each body then need only
   be tried against the few that follow it. Strips are dealt out into bands, each of which is sorted
   and swept on its own, within one core's cache. */
#ifndef BURGH_SPATIAL_NEIGHBOURS_PAIRS_H
#define BURGH_SPATIAL_NEIGHBOURS_PAIRS_H

#include "base/wide_dispatch.h"
#include "spatial/neighbours/neighbours.h"

/* Places in the plane, and the two distances that matter. One with a NaN is near nothing. */
typedef struct burgh_flat_places {
    const float *x, *y;
    uint32_t count; /* A multiple of 8. */
    const burgh_body_extent *extent;
    float inner, outer;
} burgh_flat_places;

typedef struct burgh_body_pair {
    uint32_t one, other;
    uint32_t is_near; /* 1 if they are within the inner distance. */
} burgh_body_pair;

typedef struct burgh_strip_entry {
    float x, y;
    uint32_t key, body;
} burgh_strip_entry;

/* All zero is empty. */
typedef struct burgh_pairs {
    BURGH_ARRAY(burgh_body_pair) found;

    BURGH_ARRAY(burgh_strip_entry) entries;
    BURGH_ARRAY(uint32_t) runs;
} burgh_pairs;

/* Lists every pair that was within `outer` before the places were rounded to floats, and perhaps
   some just beyond, or twice. False if there are more than one or two for each place, or there is
   no memory: an index is then the way. */
bool burgh_pairs_find(burgh_pairs *pairs, burgh_job *job, const burgh_flat_places *places);
void burgh_pairs_release(burgh_pairs *pairs, const burgh_allocator *allocator);

/* ---- Its kernels ---- */

/* A key has the band in its top bits. The rest rises by one from each cell to the next. */
enum { BURGH_BAND_SHIFT = 24 };

typedef struct burgh_strips {
    burgh_vector2 origin;
    float inner, outer;
    uint32_t band_bits;
} burgh_strips;

/* For `count` places from `first`: writes their keys, and an entry for each that is repeated.
 * Returns how many those are. */
BURGH_WIDE_DECLARE(uint32_t, burgh_strips_key,
                   (const burgh_strips *strips, const burgh_flat_places *places, uint32_t first,
                    uint32_t count, uint32_t *keys, burgh_strip_entry *repeats));

/* A band's entries in the order of their cells, followed by three lanes' worth that match nothing.
 */
typedef struct burgh_sorted_band {
    float *x, *y;
    int32_t *cells;
    uint32_t *bodies;
    uint32_t count;
} burgh_sorted_band;

/* Returns how many pairs it wrote, or UINT32_MAX if the band is too thick for `room` of them. */
BURGH_WIDE_DECLARE(uint32_t, burgh_band_sweep,
                   (const burgh_strips *strips, const burgh_sorted_band *band,
                    burgh_body_pair *pairs, uint32_t room));

#endif
