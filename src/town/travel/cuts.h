/* Cuts a street that vehicles may use into pieces that run from junction to junction. */
#ifndef BURGH_TOWN_TRAVEL_CUTS_H
#define BURGH_TOWN_TRAVEL_CUTS_H

#include "town/map/map.h"

/* Metres within which a street's end is on another street. */
#define BURGH_JOINING_GAP 0.5

typedef struct burgh_street_cut {
    double place;      /* The index of a point, and the share of the way to the next. */
    uint64_t junction; /* The same for all cuts at one point. */
    burgh_point2 point;
    bool meets_cars;  /* Another street here has them, or another part of this one. */
    bool is_dead_end; /* For cars. */
} burgh_street_cut;

typedef BURGH_ARRAY(burgh_street_cut) burgh_street_cuts;

/* Replaces `cuts` with those of the street in that row, by place. */
bool burgh_street_cut_for_vehicles(const burgh_allocator *allocator, const burgh_town_map *map,
                                   uint32_t row, burgh_street_cuts *cuts);

/* How many of some sorted keys are less than `key`. */
uint32_t burgh_keys_below(const burgh_row_array *keys, uint64_t key);

#endif
