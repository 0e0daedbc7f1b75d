/* The three rules of a flock. */
#ifndef BURGH_STEER_BEHAVIOURS_FLOCKING_H
#define BURGH_STEER_BEHAVIOURS_FLOCKING_H

#include "base/wide_dispatch.h"
#include "steer/behaviours/wish.h"

typedef struct burgh_separation_settings {
    burgh_wish_settings wish;
    float room, sidestep;
} burgh_separation_settings;

BURGH_WIDE_DECLARE(void, burgh_separation, (const burgh_batch *batch));
BURGH_WIDE_DECLARE(void, burgh_alignment, (const burgh_batch *batch));
BURGH_WIDE_DECLARE(void, burgh_cohesion, (const burgh_batch *batch));

/* Gives an agent that stands exactly on another a way of its own to leave by. */
void burgh_separate_at_random(const burgh_batch *batch, uint32_t agent);

#endif
