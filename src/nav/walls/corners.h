/* The corners that a shortest way round the walls can turn at. They follow from the walls alone. */
#ifndef BURGH_NAV_WALLS_CORNERS_H
#define BURGH_NAV_WALLS_CORNERS_H

#include "base/array.h"

#include <burgh/spatial.h>

/* A body that is to keep `clearance` metres away turns at `point + outward * (radius + clearance)`.
 * A corner that turns by more than a right angle is several of these. */
typedef struct burgh_corner {
    burgh_point2 point;
    burgh_vector2 outward; /* Longer than 1, so that the way between two of them stays clear. */
    float radius;          /* Of an obstacle. */
    float room;            /* Metres to the nearest wall that does not meet here. */
    int32_t level;
} burgh_corner;

typedef BURGH_ARRAY(burgh_corner) burgh_corners;

/* Replaces `corners`. False if memory ran out. */
bool burgh_corners_find(const burgh_allocator *allocator, const burgh_walls *walls,
                        burgh_corners *corners);

#endif
