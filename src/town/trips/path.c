/* Turns a route into waypoints: from a door to the street, along its right-hand side, to a door.
 *
 * No wall comes within a segment's lane. The waypoint at a junction is within both lanes that meet
 * there, so the line from each waypoint to the next is clear too. */
#include "town/trips/path.h"

#include <burgh/spatial.h>

#include "base/bits.h"
#include "base/error.h"
#include "nav/routes/around.h"

#include <assert.h>
#include <stdlib.h>

#define BODY_ROOM 0.25f
#define SQUARE_ENOUGH 0.02 /* Metres. */

/* On a short segment a wide swing would carry a walker past the next waypoint. */
#define SWING_PER_METRE 0.3

typedef struct path_builder {
    const burgh_path_plan *plan;
    const burgh_world *world;
    burgh_list *waypoints, *streets;
    uint32_t count;
} path_builder;

/* A segment, in the direction in which it is walked. */
typedef struct leg {
    burgh_street street;
    burgh_point2 end;
    burgh_vector2 direction;
    double lane;
    int32_t level;
} leg;

BURGH_INLINE bool leg_of(const burgh_town_map *map, int32_t signed_street, leg *walked) {
    burgh_street street = (burgh_street)abs(signed_street);
    const burgh_segment_row *segment = burgh_town_map_segment_of(map, street);
    if (segment == NULL) {
        return false;
    }
    burgh_point2 start = signed_street > 0 ? segment->from : segment->to;
    burgh_point2 end = signed_street > 0 ? segment->to : segment->from;
    double swing = BURGH_NARROWEST_LANE + SWING_PER_METRE * burgh_point2_distance(start, end);
    *walked = (leg){street, end, burgh_direction(start, end), BURGH_MIN(segment->lane, swing),
                    segment->level};
    return true;
}

static burgh_status set_length(path_builder *work, uint32_t count, burgh_error *error) {
    BURGH_TRY(burgh_list_resize(work->world, work->streets, sizeof(burgh_street), count, error));
    return burgh_list_resize(work->world, work->waypoints, sizeof(burgh_waypoint), count, error);
}

static void add(path_builder *work, burgh_point2 point, burgh_street street) {
    assert(work->count < work->waypoints->count && work->count < work->streets->count);
    ((burgh_street *)work->streets->items)[work->count] = street;
    ((burgh_waypoint *)work->waypoints->items)[work->count++] =
        (burgh_waypoint){(float)point.x, (float)point.y, 0, BURGH_WAYPOINT_RADIUS};
}

static burgh_point2 keep_right(const path_builder *work, burgh_point2 point,
                               burgh_vector2 direction, double lane) {
    return burgh_point_beside(point, direction, 0, lane * work->plan->side - work->plan->inset);
}

/* Where an approach meets a leg: in the lane if that is in sight, or else on the centre line. */
static burgh_point2 joint(const path_builder *work, const burgh_approach *approach,
                          const leg *walked) {
    burgh_point2 centre = walked->end;
    (void)burgh_place_locate(work->world, approach->place, &centre, NULL);
    burgh_point2 in_lane = keep_right(work, centre, walked->direction, walked->lane);
    burgh_point2 outermost =
        approach->bend_count > 0 ? approach->bends[approach->bend_count - 1] : approach->door;
    /* The way from a door to the centre line is clear, and so is the lane. If it meets the street
     * squarely, as most do, the way to the lane is part of those two. */
    double aslant = burgh_vector2_dot(burgh_point2_offset(centre, outermost), walked->direction);
    if (approach->is_from_door && walked->level == 0 && fabs(aslant) < SQUARE_ENOUGH) {
        return in_lane;
    }
    /* One that crosses over to get past a wall starts close against it. */
    float room = work->plan->side < 0 ? 0 : BODY_ROOM;
    return burgh_walls_line_of_sight(burgh_walls_get(work->world), outermost, in_lane,
                                     walked->level, room)
               ? in_lane
               : centre;
}

static bool is_passable(burgh_place from, burgh_place to, void *context) {
    const path_builder *work = context;
    const burgh_segment_row *segment = burgh_town_map_segment_of(work->plan->map, from.street);
    burgh_point2 start, end;
    return segment != NULL && burgh_place_locate(work->world, from, &start, NULL) &&
           burgh_place_locate(work->world, to, &end, NULL) &&
           burgh_walls_line_of_sight(burgh_walls_get(work->world), start, end, segment->level, 0);
}

static burgh_status add_route(path_builder *work, const burgh_approach *from,
                              const burgh_approach *to, burgh_error *error) {
    const burgh_path_plan *plan = work->plan;
    burgh_route route;
    leg walked, next;
    BURGH_TRY(plan->minds_walls
                  ? burgh_route_around(plan->job, from->place, to->place, is_passable, work, &route)
                  : burgh_route_find(work->world, plan->job, from->place, to->place,
                                     plan->weighting, &route, NULL));
    for (uint32_t index = 0; index < route.leg_count; index++) {
        uint32_t row = (uint32_t)abs(route.legs[index]) - 1;
        if (row < plan->map->segments.count) {
            BURGH_PREFETCH((const burgh_segment_row *)plan->map->segments.items + row);
        }
    }
    if (!leg_of(plan->map, route.legs[0], &walked)) {
        return BURGH_ERROR_NOT_FOUND;
    }
    bool ends_at_door = to == &plan->to;
    BURGH_TRY(set_length(
        work, work->count + from->bend_count + route.leg_count + 1 + to->bend_count + ends_at_door,
        error));
    for (uint32_t index = 0; index < from->bend_count; index++) {
        add(work, from->bends[index], 0);
    }
    add(work, joint(work, from, &walked), walked.level != 0 ? walked.street : 0);
    for (uint32_t index = 1; index < route.leg_count; index++, walked = next) {
        if (!leg_of(plan->map, route.legs[index], &next)) {
            return BURGH_ERROR_NOT_FOUND;
        }
        burgh_vector2 both =
            burgh_vector2_unit(burgh_vector2_add(walked.direction, next.direction));
        add(work, keep_right(work, walked.end, both, BURGH_MIN(walked.lane, next.lane)),
            walked.street);
    }
    add(work, joint(work, to, &walked), walked.street);
    for (uint32_t index = to->bend_count; index-- > 0;) {
        add(work, to->bends[index], 0);
    }
    if (ends_at_door) {
        add(work, to->door, 0);
        ((burgh_waypoint *)work->waypoints->items)[work->count - 1].radius = BURGH_ARRIVAL_RADIUS;
    }
    return BURGH_OK;
}

static burgh_status add_routes(path_builder *work, burgh_error *error) {
    const burgh_path_plan *plan = work->plan;
    burgh_approach turn = {.place = plan->turn};
    if (!burgh_place_locate(work->world, turn.place, &turn.door, NULL)) {
        return add_route(work, &plan->from, &plan->to, error);
    }
    BURGH_TRY(add_route(work, &plan->from, &turn, error));
    return add_route(work, &turn, &plan->to, error);
}

burgh_status burgh_path_lay(const burgh_path_plan *plan, burgh_path *path, burgh_list *streets,
                            burgh_error *error) {
    path_builder work = {plan, burgh_job_world(plan->job), &path->waypoints, streets, 0};
    burgh_status status = add_routes(&work, error);
    if (status != BURGH_OK) {
        (void)set_length(&work, 0, NULL);
    }
    assert(status != BURGH_OK || work.count == path->waypoints.count);
    path->next = 0;
    path->flags = BURGH_PATH_OPEN_ENDED;
    return status;
}

bool burgh_path_is_clear(const burgh_path_plan *plan, int32_t level, const burgh_path *path,
                         const burgh_list *streets) {
    const burgh_walls *walls = burgh_walls_get(burgh_job_world(plan->job));
    burgh_point2 from = plan->from.door;
    for (uint32_t index = 0; index < path->waypoints.count; index++) {
        const burgh_segment_row *segment =
            burgh_town_map_segment_of(plan->map, ((const burgh_street *)streets->items)[index]);
        burgh_point2 to = burgh_waypoint_point(path, index);
        level = segment != NULL ? segment->level : (index == 0 ? level : 0);
        if (!burgh_walls_line_of_sight(walls, from, to, level, 0)) {
            return false;
        }
        from = to;
    }
    return true;
}

void burgh_trip_take_path(const burgh_world *world, burgh_trip *trip, burgh_entity target,
                          burgh_point2 from, const burgh_path *path) {
    double length = 0;
    trip->seen_at[0] = (float)from.x;
    trip->seen_at[1] = (float)from.y;
    for (uint32_t index = 0; index < path->waypoints.count; index++) {
        length += burgh_point2_distance(from, burgh_waypoint_point(path, index));
        from = burgh_waypoint_point(path, index);
    }
    /* A creature that was held up and looks for its way again gets no more time for it. */
    if (trip->stalled == 0 || !burgh_entity_equal(trip->goal, target)) {
        trip->free_seconds = (float)(burgh_trip_seconds(world, trip) + length / trip->pace);
    }
    trip->goal = target;
    trip->stalled = 0;
    trip->heading_for = UINT32_MAX;
}
