/* Splits a thin crowd into clusters: sets of bodies that are near each other and nobody else. In a
   town most bodies are in none, and most clusters are of two or three. */
#ifndef BURGH_SPATIAL_NEIGHBOURS_CLUSTERS_H
#define BURGH_SPATIAL_NEIGHBOURS_CLUSTERS_H

#include "spatial/neighbours/pairs.h"

enum { BURGH_LARGEST_SMALL_CLUSTER = 16 };

/* All zero is empty. */
typedef struct burgh_clusters {
    /* The small clusters, from the smallest, and then the members of all others as if they were
       one. Within each, they rise. */
    BURGH_ARRAY(uint32_t) members;
    /* For each member of a small cluster, where in `members` that starts. Then their count. */
    BURGH_ARRAY(uint32_t) firsts;
    uint32_t small_count; /* Of members. */

    burgh_pairs pairs;
    BURGH_ARRAY(uint32_t) numbers, work;
} burgh_clusters;

/* A member is a body with another within `inner`, or one whose bit in `wanted` is set. Two members
   within `outer` are in one cluster. Rounding errs toward more of both. `wanted` is clear from the
   last place up to a multiple of 64, and gains a bit for each member. False as for
   burgh_pairs_find. */
bool burgh_clusters_find(burgh_clusters *clusters, burgh_job *job, const burgh_flat_places *places,
                         uint8_t *wanted);

void burgh_clusters_release(burgh_clusters *clusters, const burgh_allocator *allocator);

#endif
