/* The mergers of VelocityResult. They differ only in the weight that they give each result. */
#ifndef BURGH_STEER_MERGERS_MERGERS_H
#define BURGH_STEER_MERGERS_MERGERS_H

#include <burgh/steer.h>

#include "base/wide_dispatch.h"

typedef struct burgh_first_settings {
    float threshold;
} burgh_first_settings;

BURGH_WIDE_DECLARE(void, burgh_combine_velocities, (const burgh_batch *batch));
BURGH_WIDE_DECLARE(void, burgh_weighted_blend, (const burgh_batch *batch));
BURGH_WIDE_DECLARE(void, burgh_first_by_priority, (const burgh_batch *batch));

#endif
