/* What follow_path shares with its kernel. */
#ifndef BURGH_STEER_BEHAVIOURS_PATHS_H
#define BURGH_STEER_BEHAVIOURS_PATHS_H

#include "base/wide_dispatch.h"
#include "steer/behaviours/wish.h"

typedef struct burgh_path_settings {
    burgh_wish_settings wish;
    float braking;
} burgh_path_settings;

/* Makes the wishes of those who neither pass their next waypoint nor brake for it, which
   is nearly everybody. Returns a bit for each of the others, whose wishes must be made afresh. */
BURGH_WIDE_DECLARE(uint64_t, burgh_paths_cruise, (const burgh_batch *batch));

#endif
