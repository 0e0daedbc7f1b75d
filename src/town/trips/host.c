/* The calls by which a host sends people on trips, and does routing or movement itself. */
#include "town/trips/trips.h"

#include "base/error.h"
#include "base/float_mode.h"

#define ALL_PARTS (BURGH_TOWN_DAILY_LIFE | BURGH_TOWN_ROUTING | BURGH_TOWN_MOVEMENT)

static burgh_status require_alive(const burgh_world *world, burgh_entity entity, const char *what,
                                  burgh_error *error) {
    return burgh_entity_alive(world, entity)
               ? BURGH_OK
               : BURGH_FAIL(error, BURGH_ERROR_STALE_HANDLE, "the %s no longer exists.", what);
}

static burgh_status require_on_street(burgh_world *world, burgh_entity creature,
                                      const burgh_town_ids **ids, burgh_trip *trip,
                                      burgh_error *error) {
    BURGH_TRY(burgh_town_require_idle(world, ids, error));
    BURGH_TRY(require_alive(world, creature, "creature", error));
    const burgh_trip *current = burgh_entity_get(world, creature, (*ids)->trip);
    if (current == NULL || !burgh_entity_has(world, creature, BURGH_TRANSFORM) ||
        burgh_entity_has(world, creature, (*ids)->pets.unspawned) ||
        burgh_entity_has(world, creature, BURGH_DELETED)) {
        return BURGH_FAIL(error, BURGH_ERROR_INVALID_ARGUMENT,
                          "that is not a creature on the street. Wait for the event that says "
                          "that its trip began.");
    }
    *trip = *current;
    trip->streets = (burgh_list){0};
    return BURGH_OK;
}

static burgh_status require_record(burgh_world *world, burgh_entity record,
                                   const burgh_town_ids **ids, burgh_error *error) {
    BURGH_TRY(burgh_town_require_idle(world, ids, error));
    BURGH_TRY(require_alive(world, record, "record", error));
    return burgh_entity_has(world, record, (*ids)->pets.household_member) ||
                   burgh_entity_has(world, record, (*ids)->pets.household_pet)
               ? BURGH_OK
               : BURGH_FAIL(error, BURGH_ERROR_INVALID_ARGUMENT,
                            "only the record of a resident or a pet can be sent on a trip.");
}

static burgh_status pause_until(burgh_world *world, const burgh_town_ids *ids, burgh_entity record,
                                uint64_t tick, burgh_error *error) {
    burgh_entity creature = burgh_linked(world, record, ids->pets.current_transport);
    const burgh_pause *earlier = burgh_entity_get(world, creature, ids->pause);
    if (!burgh_entity_alive(world, creature) ||
        (earlier == NULL && tick <= burgh_world_tick(world))) {
        return BURGH_OK;
    }
    const burgh_pause pause = {tick, earlier != NULL ? earlier->speed : 0};
    return burgh_entity_set(world, creature, ids->pause, &pause, error);
}

static burgh_status request_trip(burgh_world *world, burgh_entity record, burgh_entity building,
                                 burgh_error *error) {
    const burgh_town_ids *ids;
    BURGH_TRY(require_record(world, record, &ids, error));
    BURGH_TRY(require_alive(world, building, "building", error));
    if (burgh_entity_has(world, record, ids->plan)) {
        BURGH_TRY(burgh_entity_remove(world, record, ids->plan, error));
    }
    BURGH_TRY(pause_until(world, ids, record, 0, error));
    burgh_entity creature = burgh_linked(world, record, ids->pets.current_transport);
    bool is_out = burgh_entity_alive(world, creature) &&
                  !burgh_entity_has(world, record, ids->pets.current_building);
    return burgh_entity_set(world, is_out ? creature : record, ids->pets.target, &building, error);
}

burgh_status burgh_trip_request(burgh_world *world, burgh_entity record, burgh_entity building,
                                burgh_error *error) {
    BURGH_RETURN_IN_IEEE_MODE(request_trip(world, record, building, error));
}

static bool is_a_stay(float seconds) {
    return seconds >= 0 && seconds <= BURGH_TRIP_FOREVER;
}

burgh_status burgh_trip_plan(burgh_world *world, burgh_entity record, const burgh_trip_leg *legs,
                             uint32_t leg_count, burgh_error *error) {
    const burgh_town_ids *ids;
    BURGH_TRY(require_record(world, record, &ids, error));
    if (legs == NULL || leg_count == 0 || leg_count > BURGH_MAX_TRIP_LEGS) {
        return BURGH_FAIL(error, BURGH_ERROR_INVALID_ARGUMENT,
                          "the plan has %u legs. Give it from 1 to %u.",
                          legs != NULL ? leg_count : 0, BURGH_MAX_TRIP_LEGS);
    }
    for (uint32_t index = 0; index < leg_count; index++) {
        const burgh_trip_leg *leg = &legs[index];
        BURGH_TRY(require_alive(world, leg->target, "target of a leg", error));
        if (!burgh_entity_has(world, leg->target, BURGH_TRANSFORM) || !is_a_stay(leg->stay) ||
            leg->flags > BURGH_LEG_OUTSIDE || leg->reserved != 0) {
            return BURGH_FAIL(error, BURGH_ERROR_INVALID_ARGUMENT,
                              "leg %u needs a target with a Transform, a stay of 0 to %g seconds, "
                              "and no flag but BURGH_LEG_OUTSIDE.",
                              index + 1, (double)BURGH_TRIP_FOREVER);
        }
    }
    const burgh_trip_plan_state plan = {.legs = {(void *)legs, leg_count, 0}};
    BURGH_TRY(burgh_entity_set(world, record, ids->plan, &plan, error));
    BURGH_TRY(pause_until(world, ids, record, 0, error));
    /* With a creature, the request is that of a move of house, which must be served first. */
    return burgh_entity_has(world, record, ids->pets.current_transport)
               ? BURGH_OK
               : burgh_entity_remove(world, record, ids->pets.target, error);
}

static burgh_status pause_trip(burgh_world *world, burgh_entity record, float seconds,
                               burgh_error *error) {
    const burgh_town_ids *ids;
    BURGH_TRY(require_record(world, record, &ids, error));
    if (!is_a_stay(seconds)) {
        return BURGH_FAIL(error, BURGH_ERROR_INVALID_ARGUMENT,
                          "a pause of %g seconds is outside the range 0 to %g.", (double)seconds,
                          (double)BURGH_TRIP_FOREVER);
    }
    const burgh_trip_plan_state *plan = burgh_entity_get(world, record, ids->plan);
    if (plan == NULL && !burgh_entity_has(world, record, ids->pets.current_transport)) {
        return BURGH_FAIL(error, BURGH_ERROR_INVALID_ARGUMENT,
                          "the record is not on a trip. To keep it indoors, take it over.");
    }
    uint64_t until = burgh_tick_after(world, seconds);
    if (plan != NULL) {
        burgh_trip_plan_state held = *plan;
        held.until = until;
        BURGH_TRY(burgh_entity_set(world, record, ids->plan, &held, error));
    }
    return pause_until(world, ids, record, until, error);
}

burgh_status burgh_trip_pause(burgh_world *world, burgh_entity record, float seconds,
                              burgh_error *error) {
    BURGH_RETURN_IN_IEEE_MODE(pause_trip(world, record, seconds, error));
}

static burgh_status set_path(burgh_world *world, burgh_entity creature, const burgh_point2 *points,
                             uint32_t point_count, burgh_error *error) {
    const burgh_town_ids *ids;
    burgh_trip trip;
    BURGH_TRY(require_on_street(world, creature, &ids, &trip, error));
    BURGH_TRY(burgh_points_check(points, point_count, 1, "the path", error));
    const burgh_allocator *allocator = burgh_world_allocator(world);
    burgh_waypoint *waypoints = burgh_allocate(allocator, point_count, sizeof *waypoints);
    if (waypoints == NULL) {
        return BURGH_FAIL_MEMORY(error);
    }
    for (uint32_t index = 0; index < point_count; index++) {
        float radius = index + 1 < point_count ? BURGH_WAYPOINT_RADIUS : BURGH_ARRIVAL_RADIUS;
        waypoints[index] =
            (burgh_waypoint){(float)points[index].x, (float)points[index].y, 0, radius};
    }
    const burgh_path path = {{waypoints, point_count, 0}, 0, BURGH_PATH_OPEN_ENDED};
    burgh_trip_take_path(world, &trip, burgh_linked(world, creature, ids->pets.target),
                         burgh_ground_point(burgh_entity_get(world, creature, BURGH_TRANSFORM)),
                         &path);
    burgh_status status = burgh_entity_set(world, creature, ids->path, &path, error);
    burgh_release(allocator, waypoints);
    BURGH_TRY(status);
    BURGH_TRY(burgh_entity_set(world, creature, ids->trip, &trip, error));
    if (burgh_entity_has(world, creature, ids->passage)) {
        BURGH_TRY(
            burgh_entity_set(world, creature, ids->passage, &(burgh_passage){.ahead = 0}, error));
    }
    return burgh_entity_remove(world, creature, ids->unrouted, error);
}

burgh_status burgh_trip_set_path(burgh_world *world, burgh_entity creature,
                                 const burgh_point2 *points, uint32_t point_count,
                                 burgh_error *error) {
    BURGH_RETURN_IN_IEEE_MODE(set_path(world, creature, points, point_count, error));
}

static burgh_status end_trip(burgh_world *world, burgh_entity creature, burgh_trip_outcome outcome,
                             burgh_error *error) {
    const burgh_town_ids *ids;
    burgh_trip trip;
    BURGH_TRY(require_on_street(world, creature, &ids, &trip, error));
    if (outcome < BURGH_TRIP_ARRIVED || outcome > BURGH_TRIP_ABANDONED) {
        return BURGH_FAIL(error, BURGH_ERROR_INVALID_ARGUMENT,
                          "a trip ends as arrived, unreachable or abandoned, not as %d.",
                          (int)outcome);
    }
    trip.outcome = outcome;
    return burgh_entity_set(world, creature, ids->trip, &trip, error);
}

burgh_status burgh_trip_end(burgh_world *world, burgh_entity creature, burgh_trip_outcome outcome,
                            burgh_error *error) {
    BURGH_RETURN_IN_IEEE_MODE(end_trip(world, creature, outcome, error));
}

static burgh_status hand_movement_over(burgh_world *world, const burgh_town_ids *ids,
                                       burgh_entity creature, burgh_error *error) {
    BURGH_TRY(burgh_entity_remove(world, creature, ids->passage, error));
    return burgh_entity_remove(world, creature, ids->steering, error);
}

/* The host has moved it, so its old path may be far behind. */
static burgh_status take_movement_back(burgh_world *world, const burgh_town_ids *ids,
                                       burgh_entity creature, burgh_error *error) {
    BURGH_TRY(burgh_entity_set(world, creature, ids->unrouted, NULL, error));
    return burgh_entity_has(world, creature, ids->steering)
               ? BURGH_OK
               : burgh_steering_attach(world, creature, BURGH_TOWNSFOLK_ASSET, error);
}

burgh_status burgh_town_leave_to_host(burgh_world *world, uint32_t parts, burgh_error *error) {
    const burgh_town_ids *ids;
    BURGH_TRY(burgh_town_require_idle(world, &ids, error));
    if (parts & ~(uint32_t)ALL_PARTS) {
        return BURGH_FAIL(error, BURGH_ERROR_INVALID_ARGUMENT,
                          "%u is not a set of the town's parts. Combine the BURGH_TOWN_ flags.",
                          parts);
    }
    burgh_town_settings *settings = burgh_resource_edit(world, ids->settings);
    if ((parts ^ settings->host_parts) & BURGH_TOWN_MOVEMENT) {
        BURGH_TRY(burgh_town_for_each(
            world, ids, ids->travellers,
            parts & BURGH_TOWN_MOVEMENT ? hand_movement_over : take_movement_back, error));
    }
    settings->host_parts = parts;
    return burgh_town_schedule(world, settings, error);
}
