/* A creature's trip: it steps out, is given a path, is watched along it, and goes indoors. */
#ifndef BURGH_TOWN_TRIPS_H
#define BURGH_TOWN_TRIPS_H

#include <burgh/steer.h>

#include "base/random.h"
#include "ecs/install.h"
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

/* The creatures that wait for a path. */
#define BURGH_UNROUTED_TERMS(ids)                                                                  \
    {(ids)->unrouted, BURGH_READ}, {(ids)->trip, BURGH_WRITE}, {(ids)->path, BURGH_WRITE},         \
        {(ids)->level, BURGH_READ}, {(ids)->pets.target, BURGH_READ},                              \
        {BURGH_TRANSFORM, BURGH_READ}, {BURGH_OWNER, BURGH_OPTIONAL},                              \
        {(ids)->pets.unspawned, BURGH_WITHOUT}, BURGH_IN_PLAY

/* The creatures that keep to their routes. */
#define BURGH_ROUTED_TERMS(ids)                                                                    \
    {(ids)->passage, BURGH_WRITE}, {(ids)->pets.human_lane, BURGH_ANY},                            \
        {(ids)->pets.animal_lane, BURGH_ANY}, BURGH_IN_PLAY

#define BURGH_STEERED_TERMS(ids)                                                                   \
    {(ids)->trip, BURGH_READ}, {(ids)->steering, BURGH_READ}, {BURGH_TRANSFORM, BURGH_WRITE},      \
        {(ids)->pets.unspawned, BURGH_WITHOUT}, BURGH_IN_PLAY

/* Has a creature at `place` steered or routed. The system reads DailyLife and "town.focus". */
void burgh_creature_set_moving(const burgh_world *world, const burgh_town_ids *ids,
                               burgh_commands *commands, burgh_entity creature, burgh_point2 place);

/* The tick that is `seconds` from now. */
static inline uint64_t burgh_tick_after(const burgh_world *world, float seconds) {
    double bounded = seconds > 0 ? BURGH_MIN(seconds, BURGH_TRIP_FOREVER) : 0;
    return burgh_world_tick(world) + (uint64_t)ceil(bounded / burgh_world_tick_seconds(world));
}

/* For a creature that has reached `target`: begins its stay, if that ends a leg of its record's
 * plan. Returns whether it is to wait outside. The system looks up TripPlan for writing. */
bool burgh_plan_reach_stop(burgh_job *job, uint32_t row, const burgh_town_ids *ids,
                           burgh_entity record, burgh_entity target);

/* Whether a record has a plan with a leg still to come, which would take it out of a shelter. */
bool burgh_plan_goes_on(const burgh_world *world, const burgh_town_ids *ids, burgh_entity record);

/* Remembers where a record's building stands, if that is an entity of the host's. */
static inline void burgh_shelter_note(const burgh_world *world, const burgh_town_ids *ids,
                                      burgh_commands *commands, burgh_entity record,
                                      burgh_entity building) {
    const burgh_transform *place = burgh_entity_has(world, building, ids->building)
                                       ? NULL
                                       : burgh_entity_get(world, building, BURGH_TRANSFORM);
    if (place != NULL) {
        burgh_commands_set(commands, record, ids->shelter,
                           &(burgh_shelter){building, place->position});
    }
}

/* Has the paths near these boxes laid afresh over the next few ticks. */
burgh_status burgh_paths_note_changes(burgh_world *world, const burgh_town_ids *ids,
                                      const burgh_list *boxes, burgh_error *error);

burgh_status burgh_recent_changes_register(burgh_world *world, burgh_town_ids *ids,
                                           burgh_error *error);
burgh_status burgh_focus_register_state(burgh_world *world, burgh_town_ids *ids,
                                        burgh_error *error);
burgh_status burgh_focus_register(burgh_world *world, const burgh_town_ids *ids,
                                  burgh_error *error);
burgh_status burgh_routed_register(burgh_world *world, const burgh_town_ids *ids,
                                   burgh_error *error);
burgh_status burgh_review_register(burgh_world *world, const burgh_town_ids *ids,
                                   burgh_error *error);
burgh_status burgh_plans_register(burgh_world *world, const burgh_town_ids *ids,
                                  burgh_error *error);
burgh_status burgh_footing_register(burgh_world *world, const burgh_town_ids *ids,
                                    burgh_error *error);
burgh_status burgh_stepping_out_register(burgh_world *world, const burgh_town_ids *ids,
                                         burgh_error *error);
burgh_status burgh_routing_register(burgh_world *world, const burgh_town_ids *ids,
                                    burgh_error *error);
burgh_status burgh_watching_register(burgh_world *world, const burgh_town_ids *ids,
                                     burgh_error *error);
burgh_status burgh_leashes_register(burgh_world *world, const burgh_town_ids *ids,
                                    burgh_error *error);

#endif
