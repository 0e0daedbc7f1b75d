/* Turns a route into waypoints: from a door to the street, along its right-hand side, to a door. */
#ifndef BURGH_TOWN_PATH_H
#define BURGH_TOWN_PATH_H

#include "town/trips/trips.h"

/* The way between a place and the streets. */
typedef struct burgh_approach {
    burgh_point2 door;
    const burgh_point2 *bends; /* From the door outwards. */
    uint32_t bend_count;
    burgh_place place;
    bool is_from_door; /* The town has found room for a body all along it. */
} burgh_approach;

typedef struct burgh_path_plan {
    burgh_job *job;
    const burgh_town_map *map;
    burgh_approach from, to;
    burgh_place turn; /* Where a round trip turns, or street 0. */
    uint32_t weighting;
    float side;       /* The share of a lane's width at which to walk. */
    float inset;      /* Metres nearer the middle than that, for a dog at heel. */
    bool minds_walls; /* It keeps off the streets that a wall stands across, at some cost. */
} burgh_path_plan;

/* Replaces the waypoints, and the streets that lead to them. NOT_FOUND if there is no route, or
 * LIMIT if it minds walls and found none nearby. */
burgh_status burgh_path_lay(const burgh_path_plan *plan, burgh_path *path, burgh_list *streets,
                            burgh_error *error);

/* Whether no wall stands between `from`, on that level, and the end of a path. */
bool burgh_path_is_clear(const burgh_path_plan *plan, int32_t level, const burgh_path *path,
                         const burgh_list *streets);

#endif
