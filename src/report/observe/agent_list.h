/* The agents that are out in a world, in the order of their ids. */
#ifndef BURGH_REPORT_OBSERVE_AGENT_LIST_H
#define BURGH_REPORT_OBSERVE_AGENT_LIST_H

#include "base/array.h"

#include <burgh/ecs.h>

#define BURGH_RESIDENTS_KIND "Residents"
#define BURGH_CARS_KIND "Cars and vans"
#define BURGH_BICYCLES_KIND "Bicycles"

typedef struct burgh_listed_agent {
    uint64_t id; /* Its AgentNumber, or else 2^32 or more, from its handle. */
    burgh_point3 position;
    burgh_vector3 velocity;
    burgh_vector2 facing; /* Zero unless it is a vehicle, whose radius is half its length. */
    float radius;
    const char *kind; /* Such as its prefab's name. Good until the world next changes. */
    bool has_mover;
} burgh_listed_agent;

/* Start one as zero. */
typedef BURGH_ARRAY(burgh_listed_agent) burgh_agent_list;

burgh_status burgh_agent_list_fill(burgh_world *world, burgh_agent_list *agent_list,
                                   burgh_error *error);

#endif
