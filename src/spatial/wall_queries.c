/* Which walls are near a place, and whether any lies between two places. */
#include "spatial/walls.h"

#include <math.h>
#include <string.h>

typedef struct nearby_search {
    const burgh_walls *walls;
    burgh_point2 place;
    double z;
    float reach;
    burgh_nearby_wall *found;
    uint32_t count, capacity;
} nearby_search;

/* While the search runs, each result keeps its segment's number in the bits of its radius. That
 * orders ties and spots repeats for any capacity, with no memory of the search's own. */
static uint32_t segment_of(const burgh_nearby_wall *wall) {
    uint32_t segment;
    memcpy(&segment, &wall->radius, sizeof segment);
    return segment;
}

static bool goes_before(float distance, uint32_t segment, const burgh_nearby_wall *other) {
    return distance < other->distance ||
           (distance == other->distance && segment < segment_of(other));
}

static void consider_nearby(void *context, uint32_t segment) {
    nearby_search *search = context;
    burgh_capsule capsule = burgh_walls_capsule(search->walls, segment, search->place);
    burgh_point2 closest = burgh_plane_closest(capsule.from, capsule.to);
    float distance = (float)(sqrt(burgh_plane_dot(closest, closest)) - capsule.radius);
    if (!(distance <= search->reach) || burgh_walls_cleared(search->walls, segment, search->z)) {
        return;
    }
    uint32_t slot = search->count;
    while (slot > 0 && goes_before(distance, segment, &search->found[slot - 1])) {
        slot--;
    }
    if (slot == search->capacity || (slot > 0 && segment_of(&search->found[slot - 1]) == segment)) {
        return;
    }
    search->count += search->count < search->capacity;
    burgh_nearby_wall *wall = &search->found[slot];
    if (slot + 1 < search->count) {
        memmove(wall + 1, wall, (search->count - slot - 1) * sizeof *wall);
    }
    *wall = (burgh_nearby_wall){.from = burgh_plane_narrow(capsule.from),
                                .to = burgh_plane_narrow(capsule.to),
                                .closest = burgh_plane_narrow(closest),
                                .distance = distance};
    memcpy(&wall->radius, &segment, sizeof segment);
}

uint32_t burgh_walls_near(const burgh_walls *walls, burgh_point3 place, int32_t level, float reach,
                          burgh_nearby_wall *nearby, uint32_t capacity) {
    if (walls == NULL || nearby == NULL) {
        return 0;
    }
    nearby_search search = {walls, {place.x, place.y}, place.z, reach, nearby, 0, capacity};
    burgh_extent box = burgh_walls_near_box(place, reach);
    burgh_wall_index_visit(&walls->index, level, &box, consider_nearby, &search);
    for (uint32_t slot = 0; slot < search.count; slot++) {
        uint32_t segment = segment_of(&nearby[slot]);
        nearby[slot].radius = (float)burgh_walls_capsule(walls, segment, search.place).radius;
    }
    return search.count;
}

static void prefetch_points(void *points, uint32_t segment) {
    BURGH_PREFETCH((const burgh_wall_point *)points + segment / 2);
    BURGH_PREFETCH((const burgh_wall_point *)points + segment / 2 + 1);
}

void burgh_walls_prefetch(const burgh_walls *walls, const burgh_wall_spot *spots, uint32_t count) {
    if (count > 0 && burgh_wall_index_is_large(&walls->index)) {
        burgh_wall_index_visit_spots(&walls->index, spots, count, prefetch_points,
                                     walls->points.items);
    }
}

typedef struct sight_search {
    const burgh_walls *walls;
    burgh_point2 from, step;
    double radius;
    double limit; /* Negative once the way is blocked, which ends the sweep. */
    burgh_capsule *blocker;
} sight_search;

static bool straddles(double one_side, double other_side) {
    return (one_side < 0.0) != (other_side < 0.0);
}

static bool comes_within(burgh_point2 place, burgh_point2 from, burgh_point2 to, double distance) {
    burgh_point2 closest =
        burgh_plane_closest(burgh_plane_offset(place, from), burgh_plane_offset(place, to));
    return burgh_plane_dot(closest, closest) <= distance * distance;
}

static void consider_sight(void *context, uint32_t segment) {
    sight_search *search = context;
    if (search->limit < 0.0) {
        return;
    }
    burgh_capsule wall = burgh_walls_capsule(search->walls, segment, search->from);
    const burgh_point2 start = {0.0, 0.0};
    burgh_point2 end = search->step;
    burgh_point2 along = burgh_plane_offset(wall.from, wall.to);
    double clearance = search->radius + wall.radius;
    bool crosses = straddles(burgh_plane_cross(end, wall.from), burgh_plane_cross(end, wall.to)) &&
                   straddles(burgh_plane_cross(along, burgh_plane_offset(wall.from, start)),
                             burgh_plane_cross(along, burgh_plane_offset(wall.from, end)));
    if (crosses || comes_within(wall.from, start, end, clearance) ||
        comes_within(wall.to, start, end, clearance) ||
        comes_within(start, wall.from, wall.to, clearance) ||
        comes_within(end, wall.from, wall.to, clearance)) {
        search->limit = -1.0;
        *search->blocker = wall;
    }
}

bool burgh_walls_find_blocker(const burgh_walls *walls, burgh_point2 from, burgh_point2 to,
                              int32_t level, float radius, burgh_capsule *blocker) {
    sight_search search = {walls, from,   burgh_plane_offset(from, to), BURGH_MAX(radius, 0),
                           1,     blocker};
    if (walls != NULL) {
        burgh_wall_index_sweep(&walls->index, level, from, search.step, search.radius,
                               &search.limit, consider_sight, &search);
    }
    return search.limit < 0.0;
}

bool burgh_walls_line_of_sight(const burgh_walls *walls, burgh_point2 from, burgh_point2 to,
                               int32_t level, float radius) {
    burgh_capsule blocker;
    return isfinite((to.x - from.x) + (to.y - from.y)) &&
           !burgh_walls_find_blocker(walls, from, to, level, radius, &blocker);
}
