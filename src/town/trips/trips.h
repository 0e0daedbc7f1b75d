/* A creature's trip: it steps out, is given a path, is watched along it, and goes indoors. */
#ifndef BURGH_TOWN_TRIPS_H
#define BURGH_TOWN_TRIPS_H

#include <burgh/steer.h>

#include "base/random.h"
#include "town/map/map.h"

/* Ticks between looks at each creature on the street. */
#define BURGH_WATCH_INTERVAL 4

/* Metres from the last waypoint within which a creature has arrived. */
#define BURGH_ARRIVAL_RADIUS 0.8f
#define BURGH_WAYPOINT_RADIUS 0.4f

/* The lasting traits that a creature draws from its seed. */
typedef enum burgh_trait { BURGH_TRAIT_PACE, BURGH_TRAIT_SIDE, BURGH_TRAIT_CLEAN_WAY } burgh_trait;

/* In [0, 1). */
static inline double burgh_trait_of(uint64_t seed, burgh_trait trait) {
    return burgh_bits_to_unit(burgh_random_derive(seed, trait));
}

static inline burgh_point2 burgh_ground_point(const burgh_transform *transform) {
    return (burgh_point2){transform->position.x, transform->position.y};
}

static inline burgh_point2 burgh_waypoint_point(const burgh_path *path, uint32_t index) {
    const burgh_waypoint *waypoint = (const burgh_waypoint *)path->waypoints.items + index;
    return (burgh_point2){waypoint->x, waypoint->y};
}

static inline double burgh_trip_seconds(const burgh_world *world, const burgh_trip *trip) {
    return (double)(burgh_world_tick(world) - trip->began) * burgh_world_tick_seconds(world);
}

static inline void burgh_announce_trip(burgh_commands *commands, const burgh_town_ids *ids,
                                       burgh_trip_event event) {
    const burgh_value values[] = {{BURGH_EVENT, NULL}, {ids->trip_event, &event}};
    burgh_commands_create(commands, BURGH_NO_ENTITY, values, BURGH_COUNT(values));
}

/* Notes that a creature at `from` now follows `path` to `target`, and how long that should take. */
void burgh_trip_take_path(const burgh_world *world, burgh_trip *trip, burgh_entity target,
                          burgh_point2 from, const burgh_path *path);

burgh_status burgh_stepping_out_register(burgh_world *world, const burgh_town_ids *ids,
                                         burgh_error *error);
burgh_status burgh_routing_register(burgh_world *world, const burgh_town_ids *ids,
                                    burgh_error *error);
burgh_status burgh_watching_register(burgh_world *world, const burgh_town_ids *ids,
                                     burgh_error *error);
burgh_status burgh_leashes_register(burgh_world *world, const burgh_town_ids *ids,
                                    burgh_error *error);

#endif
