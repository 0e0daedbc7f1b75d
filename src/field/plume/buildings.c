/* What buildings do to plumes: the wake that pulls a stack's down, and the canyon round a street. A
 * building is a closed wall with a top, or one of a town's, whose walls open for streets. */
#include <burgh/spatial.h>

#include "base/array.h"
#include "base/polygon.h"
#include "field/plume/plume.h"
#include "field/source_ids.h"
#include "spatial/ground.h"

/* Metres. A street is looked at in stretches about as long as a house or two. */
#define CANYON_STRETCH 25.0
#define LOWEST_CANYON 4.0f
#define HIGHEST_CANYON 68.0f
enum { MOST_STRETCHES = 4096 };

typedef struct outline {
    burgh_extent box;
    double height;
    uint32_t first, count; /* Among the corners. */
} outline;

struct burgh_plume_buildings {
    const burgh_walls *walls;
    const burgh_ground *ground;
    bool has_tops;
    BURGH_ARRAY(outline) outlines;
    BURGH_ARRAY(burgh_point2) corners;
};

/* Makes the corners from `first` on a building, or drops them. */
static bool end_outline(const burgh_allocator *allocator, burgh_plume_buildings *buildings,
                        uint32_t first, const burgh_segment *last) {
    uint32_t count = buildings->corners.count - first;
    bool is_towns = burgh_is_towns_id(last->id);
    if (count < 4 || !(is_towns || burgh_same_point(buildings->corners.items[first], last->to))) {
        buildings->corners.count = first;
        return true;
    }
    burgh_extent box = burgh_extent_around(buildings->corners.items + first, count);
    outline found = {box,
                     last->top - burgh_ground_height(buildings->ground, burgh_extent_middle(box)),
                     first, count};
    return BURGH_ARRAY_PUSH(allocator, &buildings->outlines, found);
}

static bool gather_outlines(const burgh_allocator *allocator, burgh_plume_buildings *buildings) {
    burgh_segment segment, last = {0};
    uint32_t first = 0;
    for (uint64_t cursor = 0; burgh_walls_next(buildings->walls, &cursor, &segment);) {
        if (segment.top == 0.0f || !isfinite(segment.top) || segment.level != 0 ||
            segment.radius > 0.0f) {
            continue;
        }
        buildings->has_tops = true;
        bool is_open = buildings->corners.count > first;
        bool joins = is_open && burgh_same_point(segment.from, last.to) &&
                     !burgh_same_point(buildings->corners.items[first], last.to);
        bool goes_on = is_open && segment.id == last.id && (joins || burgh_is_towns_id(segment.id));
        if (!goes_on && !end_outline(allocator, buildings, first, &last)) {
            return false;
        }
        first = goes_on ? first : buildings->corners.count;
        if ((!(goes_on && joins) &&
             !BURGH_ARRAY_PUSH(allocator, &buildings->corners, segment.from)) ||
            !BURGH_ARRAY_PUSH(allocator, &buildings->corners, segment.to)) {
            return false;
        }
        last = segment;
    }
    return end_outline(allocator, buildings, first, &last);
}

burgh_plume_buildings *burgh_plume_buildings_gather(const burgh_world *world, bool sees_walls) {
    const burgh_allocator *allocator = burgh_world_allocator(world);
    burgh_plume_buildings *buildings = burgh_allocate_zeroed(allocator, 1, sizeof *buildings);
    if (buildings == NULL || !sees_walls) {
        return buildings;
    }
    buildings->walls = burgh_walls_get(world);
    buildings->ground = burgh_ground_get(world);
    if (!gather_outlines(allocator, buildings)) {
        burgh_plume_buildings_release(world, buildings);
        return NULL;
    }
    return buildings;
}

void burgh_plume_buildings_release(const burgh_world *world, burgh_plume_buildings *buildings) {
    const burgh_allocator *allocator = burgh_world_allocator(world);
    if (buildings != NULL) {
        BURGH_ARRAY_FREE(allocator, &buildings->outlines);
        BURGH_ARRAY_FREE(allocator, &buildings->corners);
        burgh_release(allocator, buildings);
    }
}

/* ---- Wakes ---- */

/* As in the EPA's BPIP, in units of the lesser of a building's height and its width across the
 * wind. */
#define WAKE_ABOVE 1.5
#define WAKE_DOWNWIND 5.0
#define WAKE_UPWIND 2.0
#define WAKE_ASIDE 0.5

bool burgh_plume_find_corners(const burgh_world *world, const burgh_plume_buildings *buildings,
                              burgh_point2 stack, double height, burgh_list *corners) {
    for (uint32_t number = 0; number < buildings->outlines.count; number++) {
        const outline *near = &buildings->outlines.items[number];
        if (height >= (1.0 + WAKE_ABOVE) * near->height ||
            !burgh_extent_holds(
                burgh_extent_grow(near->box, (WAKE_DOWNWIND + WAKE_ASIDE) * near->height), stack)) {
            continue;
        }
        uint32_t first = corners->count;
        if (burgh_list_resize(world, corners, sizeof(burgh_plume_corner), first + near->count,
                              NULL) != BURGH_OK) {
            return false;
        }
        for (uint32_t corner = 0; corner < near->count; corner++) {
            burgh_vector2 offset =
                burgh_point2_offset(stack, buildings->corners.items[near->first + corner]);
            ((burgh_plume_corner *)corners->items)[first + corner] =
                (burgh_plume_corner){offset.x, offset.y, (float)near->height, first};
        }
    }
    return true;
}

void burgh_plume_choose_wake(const burgh_plume_corner *corners, uint32_t count,
                             burgh_vector2 downwind, burgh_release_shape *shape) {
    double highest = shape->height;
    shape->wake_height = shape->wake_width = 0.0;
    for (uint32_t first = 0, end = 0; first < count; first = end) {
        burgh_extent box = BURGH_EMPTY_EXTENT; /* Along the wind, and across it. */
        for (; end < count && corners[end].building == corners[first].building; end++) {
            burgh_vector2 offset = {corners[end].x, corners[end].y};
            burgh_point2 turned = {burgh_vector2_dot(downwind, offset),
                                   burgh_vector2_cross(downwind, offset)};
            box = burgh_extent_join(box, (burgh_extent){turned, turned});
        }
        double height = corners[first].height, width = box.high.y - box.low.y,
               scale = BURGH_MIN(height, width);
        if (height + WAKE_ABOVE * scale > highest && box.low.x <= WAKE_UPWIND * scale &&
            box.high.x >= -WAKE_DOWNWIND * scale && box.low.y <= WAKE_ASIDE * scale &&
            box.high.y >= -WAKE_ASIDE * scale) {
            highest = height + WAKE_ABOVE * scale;
            shape->wake_height = height;
            shape->wake_width = width;
        }
    }
}

/* ---- Canyons ---- */

/* The distance to a wall that is higher than so many metres, or 0 if there is none in reach. */
static float wall_distance(const burgh_plume_buildings *buildings, burgh_point3 foot,
                           burgh_vector2 direction, float height, float reach) {
    const burgh_ray ray = {{foot.x, foot.y, foot.z + height},
                           {direction.x, direction.y, 0.0f},
                           reach,
                           0,
                           BURGH_HIT_WALL};
    burgh_ray_hit hit;
    burgh_rays_cast(buildings->walls, NULL, &ray, 1, &hit);
    return hit.kind != 0 ? hit.distance : 0.0f;
}

/* To the nearest metre. 0 for a wall with no top, which is no building. */
static float wall_height(const burgh_plume_buildings *buildings, burgh_point3 foot,
                         burgh_vector2 direction, float distance) {
    float low = LOWEST_CANYON, high = HIGHEST_CANYON;
    if (wall_distance(buildings, foot, direction, 1e4f, distance + 1.0f) > 0.0f) {
        return 0.0f;
    }
    for (int round = 0; round < 6; round++) {
        float middle = (low + high) / 2;
        *(wall_distance(buildings, foot, direction, middle, distance + 1.0f) > 0.0f ? &low
                                                                                    : &high) =
            middle;
    }
    return low;
}

bool burgh_plume_find_canyons(const burgh_world *world, const burgh_plume_buildings *buildings,
                              const burgh_plume_piece *piece, uint32_t group, burgh_list *canyons) {
    burgh_vector2 half = {piece->half_x, piece->half_y};
    float length = 2.0f * burgh_vector2_length(half);
    if (!buildings->has_tops || length < 1.0f) {
        return true;
    }
    uint32_t count = (uint32_t)BURGH_MIN(length / CANYON_STRETCH + 1.0, MOST_STRETCHES);
    burgh_vector2 left = {-2.0f * half.y / length, 2.0f * half.x / length},
                  right = {-left.x, -left.y};
    for (uint32_t stretch = 0; stretch < count; stretch++) {
        float along = (float)(2 * stretch + 1) / (float)count - 1.0f;
        burgh_plume_canyon canyon = {.x = piece->x + along * half.x,
                                     .y = piece->y + along * half.y,
                                     .half_x = half.x / (float)count,
                                     .half_y = half.y / (float)count,
                                     .share = piece->share / length,
                                     .source = piece->source,
                                     .group = group};
        burgh_point3 foot = {
            canyon.x, canyon.y,
            burgh_ground_height(buildings->ground, (burgh_point2){canyon.x, canyon.y})};
        canyon.left = wall_distance(buildings, foot, left, LOWEST_CANYON, BURGH_WIDEST_CANYON);
        canyon.right = canyon.left > 0.0f ? wall_distance(buildings, foot, right, LOWEST_CANYON,
                                                          BURGH_WIDEST_CANYON)
                                          : 0.0f;
        /* Anything narrower is a passage through a building. */
        if (canyon.right == 0.0f || canyon.left + canyon.right < 4.0f) {
            continue;
        }
        float heights[] = {wall_height(buildings, foot, left, canyon.left),
                           wall_height(buildings, foot, right, canyon.right)};
        canyon.height = (heights[0] + heights[1]) / 2;
        /* In a wider street the wind reaches the ground, as on an open road. */
        if (BURGH_MIN(heights[0], heights[1]) < 0.3f * (canyon.left + canyon.right)) {
            continue;
        }
        if (burgh_list_resize(world, canyons, sizeof canyon, canyons->count + 1, NULL) !=
            BURGH_OK) {
            return false;
        }
        ((burgh_plume_canyon *)canyons->items)[canyons->count - 1] = canyon;
    }
    return true;
}
