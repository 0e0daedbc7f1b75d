/* Lays the lines that drawn vehicles follow. A trail holds its own points, so what has been laid
 * outlasts an edit of the roads or a change of route. */
#include "traffic/poses.h"

/* Metres. */
#define SAMPLE 2.5f         /* Between the points that are looked at. */
#define STRAIGHT 0.01       /* A point this close to the line between its neighbours is dropped. */
#define STOP_MARGIN 2.5f    /* From the widest road's kerb to a junction's stop lines. */
#define SHORTEST_LAID 6.0f  /* A shorter road is a part of the junctions at its ends. */
#define KERB_CROSSING 10.0f /* In which a vehicle gets from its lane to the kerb, or back. */
#define BEHIND 40.0f        /* A new trail begins so far back. */

static double distance_from_line(const burgh_trail_point *from, const burgh_trail_point *to,
                                 const burgh_trail_point *point) {
    double share = (point->along - from->along) / (to->along - from->along);
    return fabs(from->x + (to->x - from->x) * share - point->x) +
           fabs(from->y + (to->y - from->y) * share - point->y) +
           fabs(from->z + (to->z - from->z) * share - point->z);
}

/* A full trail forgets its start. */
static void add_point(burgh_trail *trail, burgh_point2 place, float z, int32_t level) {
    burgh_trail_point point = {place.x, place.y, 0, z, level};
    if (trail->count > 0) {
        const burgh_trail_point *last = &trail->points[trail->count - 1];
        double step = burgh_point2_distance((burgh_point2){last->x, last->y}, place);
        if (step < STRAIGHT) {
            return;
        }
        point.along = last->along + step;
        trail->count -= trail->count > 1 && last->level == level && last[-1].level == level &&
                        distance_from_line(last - 1, &point, last) < STRAIGHT;
    }
    if (trail->count == BURGH_TRAIL_POINTS) {
        memmove(trail->points, trail->points + 1, --trail->count * sizeof point);
    }
    trail->points[trail->count++] = point;
}

/* A cubic Bézier curve from the trail's end, whose handles make it close to an arc of a circle. */
static void add_curve(burgh_trail *trail, burgh_lane_place end, float z, int32_t level) {
    burgh_trail_point last = trail->points[trail->count - 1];
    burgh_point2 start = {last.x, last.y};
    double distance = burgh_point2_distance(start, end.point);
    double turn = (1 - burgh_vector2_dot(trail->heading, end.heading)) / 2;
    double handle = distance * (1 + turn * turn) / 3;
    burgh_point2 second = burgh_point_beside(start, trail->heading, handle, 0);
    burgh_point2 third = burgh_point_beside(end.point, end.heading, -handle, 0);
    enum { PIECES = 6 };
    for (int piece = 1; piece < PIECES; piece++) {
        double share = (double)piece / PIECES;
        burgh_point2 middle = burgh_point2_between(second, third, share);
        burgh_point2 early =
            burgh_point2_between(burgh_point2_between(start, second, share), middle, share);
        burgh_point2 late =
            burgh_point2_between(middle, burgh_point2_between(third, end.point, share), share);
        add_point(trail, burgh_point2_between(early, late, share),
                  last.z + (z - last.z) * (float)share, 2 * piece < PIECES ? last.level : level);
    }
}

/* The part of a road that lies between its junctions. */
typedef struct stretch {
    const burgh_road_row *road;
    float from, to;
    float pulled_in; /* Metres along it by which the trail is at the kerb, or INFINITY. */
} stretch;

static stretch stretch_of(const burgh_trail *trail, const burgh_road_row *road) {
    float squeeze = BURGH_MIN(road->length / (trail->radii[0] + trail->radii[1]), 1);
    float from = trail->radii[0] * squeeze;
    return (stretch){road, from, BURGH_MAX(road->length - trail->radii[1] * squeeze, from),
                     INFINITY};
}

static void add_sample(burgh_trail *trail, const burgh_trail_map *map, const stretch *part,
                       float metres) {
    float from_kerb = BURGH_MIN(metres - trail->pulled_out, part->pulled_in - metres);
    float share = BURGH_CLAMP(from_kerb / KERB_CROSSING, 0, 1);
    float kerb = burgh_parking_offset(map->traffic, part->road);
    float lane = burgh_lane_offset(map->traffic, part->road, trail->lane);
    burgh_lane_place place = burgh_lane_place_at(
        part->road, metres, kerb + (lane - kerb) * share * share * (3 - 2 * share));
    float z = burgh_road_height(map->world, part->road, trail->levels, metres, place.point);
    if (trail->metres == -INFINITY && trail->count > 0) {
        add_curve(trail, place, z, part->road->level);
    }
    add_point(trail, place.point, z, part->road->level);
    trail->metres = metres;
    trail->heading = place.heading;
}

static void lay(burgh_trail *trail, const burgh_trail_map *map, const stretch *part, float until) {
    if (trail->metres == -INFINITY) {
        if (part->road->length < SHORTEST_LAID && part->pulled_in == INFINITY) {
            return;
        }
        add_sample(trail, map, part, part->from);
    }
    while (trail->metres < BURGH_MIN(until, part->to)) {
        add_sample(trail, map, part, BURGH_MIN(trail->metres + SAMPLE, part->to));
    }
}

/* NULL if that is not known: the rows of roads already driven are not kept up after a removal. */
static const burgh_road_row *road_at_step(const burgh_traffic *traffic,
                                          const burgh_drive_row *drive, uint32_t step) {
    if (step >= drive->step) {
        return step == drive->step ? burgh_road_row_at(traffic, drive->road) : NULL;
    }
    uint32_t row = ((const uint32_t *)drive->route.items)[step];
    return row < traffic->roads.rows.count ? burgh_road_row_at(traffic, row) : NULL;
}

static void add_to_junction(burgh_trail *trail, int end, const burgh_road_row *road) {
    trail->radii[end] = BURGH_MAX(trail->radii[end], burgh_road_half_width(road) + STOP_MARGIN);
    if (road->level * road->level < trail->levels[end] * trail->levels[end]) {
        trail->levels[end] = road->level;
    }
}

/* Only the lane that it is in now is known. */
static void turn_into(burgh_trail *trail, const burgh_traffic *traffic,
                      const burgh_drive_row *drive, const burgh_road_row *road, uint32_t step) {
    const burgh_road_link *link =
        &traffic->network.links.items[road - burgh_road_row_at(traffic, 0)];
    for (int end = 0; end < 2; end++) {
        trail->radii[end] = STOP_MARGIN;
        trail->levels[end] = road->level;
        BURGH_EACH_ROAD_INTO (&traffic->network, end ? link->to : link->from, row) {
            add_to_junction(trail, end, burgh_road_row_at(traffic, row));
        }
        BURGH_EACH_ROAD_OUT_OF (&traffic->network, end ? link->to : link->from, row) {
            add_to_junction(trail, end, burgh_road_row_at(traffic, row));
        }
    }
    trail->road = road->id;
    trail->step = step;
    trail->lane = step == drive->step ? drive->lane : BURGH_MIN(drive->lane, road->lanes);
    trail->metres = trail->pulled_out = -INFINITY;
}

void burgh_trail_begin(burgh_trail *trail, const burgh_trail_map *map, const burgh_drive_row *drive,
                       float front) {
    const burgh_road_row *road = burgh_road_row_at(map->traffic, drive->road);
    uint32_t step = drive->step;
    float metres = front - BEHIND;
    for (; metres < 0 && step > 0; step--) {
        const burgh_road_row *before = road_at_step(map->traffic, drive, step - 1);
        if (before == NULL || before->to != road->from) {
            break;
        }
        road = before;
        metres += road->length;
    }
    turn_into(trail, map->traffic, drive, road, step);
    if (drive->step == 0 && drive->start > 0) {
        trail->pulled_out = burgh_parked_front(road, drive->kind, drive->start);
    }
    stretch part = stretch_of(trail, road);
    metres = BURGH_CLAMP(metres, 0, part.to);
    trail->count = 0;
    add_sample(trail, map, &part, metres - SAMPLE);
    add_sample(trail, map, &part, metres);
    if (trail->count < 2) {
        burgh_trail_point *only = trail->points;
        add_point(trail, (burgh_point2){only->x + 1, only->y}, only->z, only->level);
    }
}

bool burgh_trail_extend(burgh_trail *trail, const burgh_trail_map *map,
                        const burgh_drive_row *drive, float front, double *along) {
    const burgh_road_row *road = road_at_step(map->traffic, drive, trail->step);
    if (road == NULL || road->id != trail->road) {
        return false;
    }
    stretch part = stretch_of(trail, road);
    while (trail->step < drive->step) {
        lay(trail, map, &part, INFINITY);
        const burgh_road_row *next = road_at_step(map->traffic, drive, trail->step + 1);
        if (next == NULL || next->from != part.road->to) {
            return false;
        }
        turn_into(trail, map->traffic, drive, next, trail->step + 1);
        part = stretch_of(trail, next);
    }
    /* A queue ends in the middle of the junction, and is drawn from the stop line. */
    float metres = front - (part.road->length - part.to);
    if (drive->flags & BURGH_DRIVE_STOPS) {
        float parked = burgh_parked_front(part.road, drive->kind, drive->goal);
        part.to = BURGH_MAX(parked, part.from);
        part.pulled_in = parked - burgh_kind_of(drive->kind)->length;
        metres = front < drive->goal ? BURGH_MIN(metres, parked) : parked;
    }
    metres = BURGH_MAX(metres, trail->pulled_out);
    lay(trail, map, &part, metres);
    *along = trail->points[trail->count - 1].along - BURGH_MAX(trail->metres - metres, 0);
    return true;
}

burgh_trail_point burgh_trail_at(const burgh_trail *trail, double along) {
    const burgh_trail_point *from = &trail->points[trail->count - 2];
    while (from > trail->points && from->along > along) {
        from--;
    }
    const burgh_trail_point *to = from + 1;
    double share = (along - from->along) / (to->along - from->along);
    return (burgh_trail_point){from->x + (to->x - from->x) * share,
                               from->y + (to->y - from->y) * share, along,
                               from->z + (to->z - from->z) * (float)share, from->level};
}
