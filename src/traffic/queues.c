/* The queue model: what a vehicle does when its time comes. It pulls out, or goes on to its next
 * road, or parks, or waits. Only the first in a lane, and one that is to park, has a time. */
#include "traffic/poses.h"

#include <assert.h>

/* Milliseconds. */
#define RETRY 500
#define PULL_OUT_RETRY 1000
#define PUSH_OUT_AFTER 10000 /* Then it pulls out into a queue that has room and no gap. */
#define GRIDLOCK_LOOK 4000   /* Between looks for a ring of full roads. */
#define REROUTE_AFTER 60000
#define STUCK_AFTER 300000
#define DELAY_PERIOD 60000 /* Between updates of the times that routes go by. */
#define LONGEST_DELAY 3600000U

static uint32_t headway_of(const burgh_traffic *traffic, uint32_t kind) {
    return (uint32_t)(traffic->settings.headway * burgh_kind_of(kind)->headways * 1000);
}

static void wake_first(burgh_traffic *traffic, const burgh_lane_row *lane, burgh_instant now) {
    if (lane->first != 0) {
        burgh_drive_row *first = burgh_drive_at(traffic, lane->first);
        burgh_instant opens = first->flags & BURGH_DRIVE_STOPS ? 0 : lane->exit_opens;
        burgh_drive_wake(traffic, first, BURGH_MAX(BURGH_MAX(first->ready, opens), now));
    }
}

/* Puts it in a lane behind the trip `ahead`, or first. `delay` is what a turn costs it, which is
 * spread over the road and at most halves its speed. */
static void join_lane(const burgh_traffic_context *context, burgh_drive_row *drive,
                      burgh_lane_row *lane, uint32_t ahead, uint32_t delay) {
    burgh_traffic *traffic = context->traffic;
    burgh_road_row *road = burgh_road_row_at(traffic, drive->road);
    const burgh_kind_traits *kind = burgh_kind_of(drive->kind);
    uint32_t number = burgh_drive_number(traffic, drive);
    uint32_t *from_ahead = ahead != 0 ? &burgh_drive_at(traffic, ahead)->behind : &lane->first;
    drive->ahead = ahead;
    drive->behind = *from_ahead;
    *from_ahead = number;
    *(drive->behind != 0 ? &burgh_drive_at(traffic, drive->behind)->ahead : &lane->last) = number;
    lane->load += kind->spacing;
    road->claim_ends = road->claimant == number ? 0 : road->claim_ends;
    drive->lane = (uint32_t)(lane - burgh_lane_at(road, 0));
    drive->stage = BURGH_DRIVE_DRIVING;

    bool stops = drive->step + 1 == drive->route.count;
    float speed = BURGH_MIN(road->speed_limit, kind->top_speed);
    float seconds = road->length / speed;
    drive->flags &= (uint8_t) ~(BURGH_DRIVE_STOPS | BURGH_DRIVE_REROUTED);
    drive->flags |= stops ? BURGH_DRIVE_STOPS : 0;
    drive->speed = speed * seconds / (seconds + BURGH_MIN((float)delay * 0.001f, seconds));
    drive->held_since = 0;
    drive->entered = context->now;
    float metres = (stops ? drive->goal : road->length) - drive->start;
    drive->ready = context->now + (burgh_instant)(BURGH_MAX(metres, 0) * 1000 / drive->speed) + 1;
    if (stops) {
        burgh_drive_wake(traffic, drive, drive->ready);
    } else if (ahead == 0) {
        wake_first(traffic, lane, context->now);
    }
}

static void count_passage(const burgh_traffic_context *context, const burgh_drive_row *drive,
                          burgh_road_row *road, float front) {
    if (drive->kind == BURGH_VEHICLE_BICYCLE) {
        road->bicycles++;
        return;
    }
    burgh_traffic *traffic = context->traffic;
    double metres = BURGH_MAX(front - drive->start, 0);
    double seconds = (double)(int64_t)(context->now - drive->entered) * 0.001;
    double grams = burgh_emitted_grams(&traffic->settings.emissions, drive->kind, metres, seconds);
    road->vehicles++;
    road->metres += metres;
    road->seconds += seconds;
    road->grams += grams;
    road->delayed++;
    road->delay_total += (uint32_t)BURGH_MIN(context->now - drive->ready, LONGEST_DELAY);
    traffic->totals.vehicle_km += metres * 0.001;
    traffic->totals.grams += grams;
}

static void leave_lane(const burgh_traffic_context *context, burgh_drive_row *drive, float front) {
    burgh_traffic *traffic = context->traffic;
    burgh_road_row *road = burgh_road_row_at(traffic, drive->road);
    burgh_lane_row *lane = burgh_lane_at(road, drive->lane);
    count_passage(context, drive, road, front);
    *(drive->ahead != 0 ? &burgh_drive_at(traffic, drive->ahead)->behind : &lane->first) =
        drive->behind;
    *(drive->behind != 0 ? &burgh_drive_at(traffic, drive->behind)->ahead : &lane->last) =
        drive->ahead;
    lane->load -= burgh_kind_of(drive->kind)->spacing;
    if (drive->ahead == 0) {
        wake_first(traffic, lane, context->now);
    }
    drive->ahead = drive->behind = 0;
    drive->stage = BURGH_DRIVE_PARKED;
    drive->held_since = 0;
}

/* A place in a lane: behind the trip `ahead`, with the lane free from `back` up to `front`. */
typedef struct lane_gap {
    uint32_t ahead;
    float back, front;
} lane_gap;

/* The gap just ahead of the trip `until`, or of the first whose front is short of `metres`. */
static lane_gap find_gap(const burgh_traffic_context *context, const burgh_road_row *road,
                         const burgh_lane_row *lane, uint32_t until, float metres) {
    lane_gap gap = {0, -1e9f, 1e9f};
    for (uint32_t number = lane->first; number != 0;) {
        const burgh_drive_row *other = burgh_drive_at(context->traffic, number);
        float front = BURGH_MIN(burgh_drive_free_front(other, road, context->now), gap.front);
        if (number == until || front < metres) {
            gap.back = front;
            break;
        }
        gap.ahead = number;
        gap.front = front - (float)burgh_kind_of(other->kind)->spacing;
        number = other->behind;
    }
    return gap;
}

static burgh_status finish_leg(const burgh_traffic_context *context, burgh_drive_row *drive,
                               bool has_arrived, burgh_error *error) {
    return drive->flags & BURGH_DRIVE_RUN
               ? burgh_bus_call(context, drive, has_arrived, error)
               : burgh_drive_end(context, drive,
                                 has_arrived ? BURGH_VEHICLE_ARRIVED : BURGH_VEHICLE_NO_ROUTE,
                                 error);
}

static burgh_status park(const burgh_traffic_context *context, burgh_drive_row *drive, float front,
                         bool has_arrived, burgh_error *error) {
    burgh_transform pose = burgh_drive_parked_pose(context, drive, front);
    bool is_there = !burgh_drive_is_gone(context->world, drive);
    if (is_there) {
        BURGH_TRY(burgh_entity_set(context->world, drive->entity, BURGH_TRANSFORM, &pose, error));
        BURGH_TRY(
            burgh_entity_set(context->world, drive->entity, context->ids->parked, NULL, error));
    }
    leave_lane(context, drive, front);
    drive->from =
        burgh_lane_place_at(burgh_road_row_at(context->traffic, drive->road), front, 0).point;
    drive->from_road = 0;
    drive->start = front;
    drive->revision = 0;
    return finish_leg(context, drive, has_arrived && is_there, error);
}

/* Milliseconds for which it has been kept from going on. */
static burgh_instant hold(const burgh_traffic_context *context, burgh_drive_row *drive) {
    drive->held_since = drive->held_since != 0 ? drive->held_since : context->now;
    return context->now - drive->held_since;
}

static void count_stuck(burgh_traffic *traffic, burgh_drive_row *drive) {
    traffic->totals.stuck += !(drive->flags & BURGH_DRIVE_STUCK);
    drive->flags |= BURGH_DRIVE_STUCK;
}

static burgh_status pull_out(const burgh_traffic_context *context, burgh_drive_row *drive,
                             burgh_error *error) {
    burgh_traffic *traffic = context->traffic;
    bool has_gone = burgh_drive_is_gone(context->world, drive);
    if (has_gone || !burgh_drive_keeps_route(traffic, drive)) {
        burgh_status status =
            has_gone ? BURGH_ERROR_NOT_FOUND : burgh_drive_plan(context, drive, error);
        if (status != BURGH_OK) {
            return status == BURGH_ERROR_NOT_FOUND ? finish_leg(context, drive, false, error)
                                                   : status;
        }
    }
    burgh_road_row *road = burgh_road_row_at(traffic, drive->road);
    burgh_instant waited = hold(context, drive);
    bool fits = burgh_room_find(context, drive, road) != NULL;
    burgh_lane_row *lane = burgh_lane_choose(road, drive->kind, false);
    lane_gap gap = find_gap(context, road, lane, 0, drive->start);
    bool is_clear = gap.front >= drive->start &&
                    gap.back <= drive->start - (float)burgh_kind_of(drive->kind)->spacing;
    if (waited < (fits ? (is_clear ? 0 : PUSH_OUT_AFTER) : STUCK_AFTER)) {
        burgh_drive_wake(traffic, drive, context->now + PULL_OUT_RETRY);
        return BURGH_OK;
    }
    if (drive->flags & BURGH_DRIVE_OWNED) {
        BURGH_TRY(burgh_entity_remove(context->world, drive->entity, BURGH_TRANSFORM, error));
    }
    BURGH_TRY(burgh_entity_remove(context->world, drive->entity, context->ids->parked, error));
    if (!fits) {
        count_stuck(traffic, drive);
    }
    join_lane(context, drive, lane, gap.ahead, 0);
    return BURGH_OK;
}

static burgh_status pull_in(const burgh_traffic_context *context, burgh_drive_row *drive,
                            burgh_error *error) {
    const burgh_road_row *road = burgh_road_row_at(context->traffic, drive->road);
    lane_gap gap = find_gap(context, road, burgh_lane_at(road, drive->lane),
                            burgh_drive_number(context->traffic, drive), -1e30f);
    if (gap.front < drive->goal) {
        burgh_drive_wake(context->traffic, drive, context->now + PULL_OUT_RETRY);
        return BURGH_OK;
    }
    return park(context, drive, drive->goal, true, error);
}

/* In a ring of queues nobody could ever move, so one squeezes in and the ring turns. */
static bool squeezes_in(const burgh_traffic_context *context, burgh_drive_row *drive) {
    burgh_instant waited = hold(context, drive);
    if (waited >= STUCK_AFTER) {
        count_stuck(context->traffic, drive);
        return true;
    }
    if (waited >= REROUTE_AFTER && !(drive->flags & BURGH_DRIVE_REROUTED)) {
        drive->flags |= BURGH_DRIVE_REROUTED;
        drive->revision = 0;
    }
    return waited >= RETRY && (waited - RETRY) % GRIDLOCK_LOOK < RETRY &&
           burgh_gridlock_turn(context, drive);
}

static void cross_junction(const burgh_traffic_context *context, burgh_drive_row *drive) {
    burgh_traffic *traffic = context->traffic;
    burgh_instant opens = burgh_junction_opens(context, drive);
    if (opens > context->now) {
        (void)hold(context, drive);
        burgh_drive_wake(traffic, drive, opens);
        return;
    }
    uint32_t next = burgh_drive_next_road(traffic, drive);
    burgh_road_row *next_road = burgh_road_row_at(traffic, next);
    burgh_lane_row *lane = burgh_room_find(context, drive, next_road);
    if (lane == NULL && squeezes_in(context, drive)) {
        lane = burgh_lane_choose(next_road, drive->kind, false);
    } else if (lane == NULL || lane->entry_opens > context->now) {
        burgh_drive_wake(traffic, drive, lane != NULL ? lane->entry_opens : context->now + RETRY);
        return;
    }
    const burgh_road_row *road = burgh_road_row_at(traffic, drive->road);
    const burgh_road_turn *turn = burgh_network_turn(&traffic->network, drive->road, next);
    uint32_t headway = headway_of(traffic, drive->kind);
    burgh_lane_at(road, drive->lane)->exit_opens = context->now + headway;
    leave_lane(context, drive, road->length);
    drive->road = next;
    drive->step++;
    drive->start = 0;
    lane->entry_opens = context->now + headway / 2;
    join_lane(context, drive, lane, lane->last, turn != NULL ? turn->delay : 0);
}

static burgh_status act(const burgh_traffic_context *context, burgh_drive_row *drive,
                        burgh_error *error) {
    burgh_traffic *traffic = context->traffic;
    if (drive->stage == BURGH_DRIVE_PARKED) {
        return pull_out(context, drive, error);
    }
    assert(drive->stage == BURGH_DRIVE_DRIVING);
    if (drive->flags & BURGH_DRIVE_STOPS) {
        return pull_in(context, drive, error);
    }
    const burgh_road_row *road = burgh_road_row_at(traffic, drive->road);
    const burgh_lane_row *lane = burgh_lane_at(road, drive->lane);
    if (drive->ahead != 0) {
        return BURGH_OK;
    }
    if (context->now < BURGH_MAX(drive->ready, lane->exit_opens)) {
        wake_first(traffic, lane, context->now);
        return BURGH_OK;
    }
    burgh_status status =
        burgh_drive_is_gone(context->world, drive) ? BURGH_ERROR_NOT_FOUND : BURGH_OK;
    if (status == BURGH_OK && (!burgh_drive_keeps_route(traffic, drive) ||
                               burgh_drive_next_road(traffic, drive) == BURGH_NO_ROAD)) {
        status = burgh_drive_plan(context, drive, error);
    }
    if (status == BURGH_OK) {
        cross_junction(context, drive);
    }
    return status == BURGH_ERROR_NOT_FOUND ? park(context, drive, road->length, false, error)
                                           : status;
}

/* Half of a road's delay is what it has just been, by those who left it or the one who cannot. An
 * unused road is slowly forgiven. */
static void update_delays(const burgh_traffic_context *context) {
    burgh_traffic *traffic = context->traffic;
    for (uint32_t row = 0; row < traffic->roads.rows.count; row++) {
        burgh_road_row *road = burgh_road_row_at(traffic, row);
        uint32_t first = burgh_lane_at(road, 1)->first;
        burgh_instant seen = road->delayed > 0 ? road->delay_total / road->delayed : 0;
        if (first != 0 && burgh_drive_at(traffic, first)->ready < context->now) {
            seen = BURGH_MAX(seen, context->now - burgh_drive_at(traffic, first)->ready);
        }
        road->delay = road->delayed > 0 || seen > 0
                          ? (road->delay + (uint32_t)BURGH_MIN(seen, LONGEST_DELAY)) / 2
                          : road->delay / 8 * 7;
        road->delayed = road->delay_total = 0;
        burgh_road_time(traffic, row);
    }
}

static burgh_status begin_second(const burgh_traffic_context *context, burgh_error *error) {
    context->traffic->next_second = context->now + 1000;
    if (context->now % DELAY_PERIOD == 0) {
        update_delays(context);
    }
    BURGH_TRY(burgh_buses_dispatch(context, error));
    return burgh_outside_arrive(context, error);
}

/* Everything happens at its own millisecond, so the length of a tick changes nothing. */
static burgh_status run_until(burgh_traffic_context *context, burgh_instant end,
                              burgh_error *error) {
    burgh_traffic *traffic = context->traffic;
    BURGH_TRY(burgh_network_build(context->world, traffic, error));
    traffic->edited = false;
    /* The timetables do not make up for a clock that has been put forward. */
    burgh_instant tick = (burgh_instant)(burgh_world_tick_seconds(context->world) * 1000) + 1;
    traffic->next_second =
        BURGH_MAX(traffic->next_second, (end - BURGH_MIN(tick, end)) / 1000 * 1000);
    burgh_routes_prepare(context->world, traffic);
    burgh_drives_plan_ahead(context, end);
    for (;;) {
        burgh_instant wake =
            traffic->agenda.count > 0 ? traffic->agenda.entries[0].key >> BURGH_TRIP_BITS : end + 1;
        context->now = BURGH_MIN(wake, traffic->next_second);
        if (context->now > end) {
            return BURGH_OK;
        }
        if (context->now == traffic->next_second) {
            BURGH_TRY(begin_second(context, error));
            burgh_drives_plan_ahead(context, end);
            continue;
        }
        burgh_drive_row *drive = burgh_drive_at(traffic, burgh_heap_take(&traffic->agenda) + 1);
        drive->wake = 0;
        burgh_status status = act(context, drive, error);
        if (status != BURGH_OK) {
            burgh_drive_wake(traffic, drive, end + 1);
            return status;
        }
    }
}

void burgh_traffic_drive(burgh_job *job, void *ids) {
    burgh_world *world = burgh_job_world(job);
    burgh_traffic_context context = {world, ids, NULL, 0};
    context.traffic = burgh_resource_edit(world, context.ids->traffic);
    burgh_error error = {{0}};
    burgh_instant end = burgh_traffic_now(world);
    burgh_status status =
        end < BURGH_LAST_INSTANT
            ? run_until(&context, end, &error)
            : BURGH_FAIL(&error, BURGH_ERROR_LIMIT, "traffic runs for at most 17 years.");
    if (status != BURGH_OK) {
        burgh_job_fail(job, status, error.message);
    }
}
