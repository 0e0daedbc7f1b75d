/* What any world holds, for those who show it or count it. The town need not be installed. */
#ifndef BURGH_TOWN_CONTENTS_H
#define BURGH_TOWN_CONTENTS_H

#include <burgh/field.h>
#include <burgh/steer.h>
#include <burgh/town.h>
#include <burgh/traffic.h>

/* A tag on the entity that a resident walks to for a ride. It is only a place, and is not shown. */
#define BURGH_RIDE_STOP_COMPONENT "TownRideStop"

/* An installed town with nothing in it is none. */
static inline bool burgh_world_has_town(const burgh_world *world) {
    return burgh_building_at(world, 0, BURGH_DEF(burgh_building_def, .id = 0), NULL) ||
           burgh_town_street_at(world, 0, BURGH_DEF(burgh_town_street_def, .id = 0));
}

static inline bool burgh_world_has_plume(const burgh_world *world) {
    burgh_air_settings layer = {.struct_size = sizeof layer};
    for (uint32_t index = 0; burgh_air_settings_get(world, index, &layer); index++) {
        if (layer.model == BURGH_AIR_PLUME) {
            return true;
        }
    }
    return false;
}

/* An agent has a pose, is no building, and is out. Unless `with` is 0, these have that too. */
static inline burgh_status burgh_agents_query(burgh_world *world, burgh_component with,
                                              burgh_query *query, burgh_error *error) {
    burgh_term terms[] = {{BURGH_TRANSFORM, BURGH_ANY},
                          {burgh_component_find(world, BURGH_VEHICLE_COMPONENT), BURGH_ANY},
                          {with, BURGH_READ},
                          {BURGH_DELETED, BURGH_WITHOUT},
                          {BURGH_TEMP, BURGH_WITHOUT},
                          {burgh_component_find(world, BURGH_RIDE_STOP_COMPONENT), BURGH_WITHOUT},
                          {burgh_component_find(world, BURGH_BUILDING_COMPONENT), BURGH_WITHOUT},
                          {burgh_component_find(world, BURGH_UNSPAWNED_COMPONENT), BURGH_WITHOUT}};
    uint32_t count = 0;
    for (uint32_t index = 0; index < BURGH_COUNT(terms); index++) {
        terms[count] = terms[index];
        count += terms[count].id != 0;
    }
    return burgh_query_register(world, terms, count, query, error);
}

#endif
