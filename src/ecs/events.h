/* The life of events. An event carries the first tick in which it can be seen, and the schedule
   says when each reader is due, so no reader needs a cursor that would have to be saved. */
#ifndef BURGH_ECS_EVENTS_H
#define BURGH_ECS_EVENTS_H

#include <burgh/ecs.h>

#include "base/array.h"

typedef struct burgh_events {
    burgh_query query;
    /* The host's copies: for each a tick, a component and the value. */
    BURGH_ARRAY(uint64_t) queue;
    uint32_t taken; /* Words of the queue that the host has had. */
} burgh_events;

/* Stamps a new event, and copies it for the host. False if there was no memory for a copy. */
bool burgh_events_admit(burgh_world *world, uint32_t index);

/* At the end of a tick, destroys the events that every reader has passed. */
void burgh_events_expire(burgh_world *world);

#endif
