/* Cuts the host's streets into short straight segments that meet only at their ends. */
#ifndef BURGH_TOWN_JUNCTIONS_H
#define BURGH_TOWN_JUNCTIONS_H

#include "base/array.h"
#include "town/map/map.h"

/* A segment, and the host's street that it was cut from. */
typedef struct burgh_cut_segment {
    burgh_segment_row row;
    uint64_t street_id;
    burgh_street_class street_class;
} burgh_cut_segment;

typedef BURGH_ARRAY(burgh_cut_segment) burgh_segment_array;

/* The segments come out in burgh_segment_order, perhaps with repeats, of which the first is the
 * widest and then has the lowest id. The caller frees them, also after a failure. */
burgh_status burgh_cut_streets(const burgh_allocator *allocator, const burgh_town_map *map,
                               burgh_segment_array *segments, burgh_error *error);

/* By place and level alone: 0 for the same stretch of street. */
int burgh_segment_order(const burgh_segment_row *left, const burgh_segment_row *right);

#endif
