/* How walls and obstacles are stored.
 *
 * A shape is a wall or an obstacle, and owns a run of points. A segment is numbered by its first
 * point: twice that point's index, plus one for an obstacle. Numbers therefore follow the order in
 * which things were added, and break ties alike whatever the index has been through. */
#ifndef BURGH_SPATIAL_WALLS_H
#define BURGH_SPATIAL_WALLS_H

#include <burgh/spatial.h>

#include "spatial/wall_index.h"

#define BURGH_WALL_UNITS_PER_METRE 1024.0
#define BURGH_LEAST_SLIDING_RADIUS 0.002

/* An obstacle has two points: its centre, and one whose x is its radius. */
typedef struct burgh_wall_point {
    int32_t x, y;
} burgh_wall_point;

typedef struct burgh_wall_shape {
    uint64_t id;
    uint32_t first_point; /* Its points end where those of the next shape start. */
    float top;
    int8_t level;
    bool is_obstacle;
    bool is_removed; /* It keeps its place until half of the points from there on are gone. */
} burgh_wall_shape;

/* Chains of the shapes whose ids hash alike, numbered from 1. Made when a removal needs them. */
typedef struct burgh_wall_ids {
    uint32_t *links; /* `capacity` heads of chains, then the next shape after each shape. */
    uint32_t capacity;
    uint32_t linked_count;
} burgh_wall_ids;

struct burgh_walls {
    burgh_list shapes;
    burgh_list points;
    uint64_t revision;

    burgh_wall_index index;
    burgh_wall_ids ids;
    uint64_t tile_visits; /* An upper estimate of the entries in the index, to bound its size. */
    uint64_t validated_revision; /* Only the validator reads and writes this. */
    uint32_t removed_points;
    bool has_tops;
    float lowest_top;
};

burgh_status burgh_walls_install(burgh_world *world, burgh_error *error);

/* A hash of the ground's heights and their lattice, at once. 0 for the plane z = 0, or NULL. */
uint64_t burgh_ground_fingerprint(const burgh_ground *ground);

/* Whether anything is in the way of a disc between two finite places. If so, it writes one such
 * segment, as offsets from `from`. Which one depends on the index's history. */
bool burgh_walls_find_blocker(const burgh_walls *walls, burgh_point2 from, burgh_point2 to,
                              int32_t level, float radius, burgh_capsule *blocker);

const burgh_wall_shape *burgh_walls_shape_of(const burgh_walls *walls, uint32_t segment);

/* Most of what it costs to ask about a city's walls is the wait for memory. This waits for all that
 * lies close to these spots at once. `walls` may be NULL if there are no spots. */
void burgh_walls_prefetch(const burgh_walls *walls, const burgh_wall_spot *spots, uint32_t count);

/* As burgh_walls_slide, for one whose step is finite and not zero. */
void burgh_walls_slide_one(const burgh_walls *walls, burgh_slide *body);

/* Where burgh_walls_near looks. A distance just past the reach can round to a float within it. */
static inline burgh_extent burgh_walls_near_box(burgh_point3 place, float reach) {
    burgh_point2 centre = {place.x, place.y};
    return burgh_box_around(centre, centre, reach * (1.0 + 1e-6));
}

static inline bool burgh_segment_is_obstacle(uint32_t segment) {
    return segment % 2 != 0;
}

/* A segment's ends as offsets from `origin`. */
static inline burgh_capsule burgh_walls_capsule(const burgh_walls *walls, uint32_t segment,
                                                burgh_point2 origin) {
    const burgh_wall_point *points = (const burgh_wall_point *)walls->points.items + segment / 2;
    const double unit = 1.0 / BURGH_WALL_UNITS_PER_METRE;
    burgh_point2 from = {points[0].x * unit - origin.x, points[0].y * unit - origin.y};
    if (burgh_segment_is_obstacle(segment)) {
        return (burgh_capsule){from, from, points[1].x * unit};
    }
    return (burgh_capsule){from, {points[1].x * unit - origin.x, points[1].y * unit - origin.y}, 0};
}

/* Whether something at height `z` passes over the segment. */
static inline bool burgh_walls_cleared(const burgh_walls *walls, uint32_t segment, double z) {
    if (!walls->has_tops || z <= walls->lowest_top) {
        return false;
    }
    float top = burgh_walls_shape_of(walls, segment)->top;
    return top != 0.0F && z > top;
}

#endif
