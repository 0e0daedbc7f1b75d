/* Monitors: time series of the air at named places. */
#ifndef BURGH_FIELD_AIR_MONITOR_H
#define BURGH_FIELD_AIR_MONITOR_H

#include "field/air/layer.h"

burgh_status burgh_air_monitors_register(burgh_world *world, burgh_error *error);

/* Credits the time from `start` to `end`, in seconds, with what the layer now holds. */
void burgh_air_monitors_observe(burgh_world *world, burgh_resource resource, const burgh_air *air,
                                uint32_t layer, double start, double end);

#endif
