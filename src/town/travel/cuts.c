/* Cuts a street that vehicles may use into pieces that run from junction to junction. Streets join
 * as burgh_town_street_def says. */
#include "town/travel/cuts.h"

#include "base/sort.h"

static const burgh_street_row *street_at(const burgh_town_map *map, uint32_t row) {
    return (const burgh_street_row *)map->streets.rows.items + row;
}

/* In either direction, and whether or not it is closed for now. */
static uint32_t vehicles_on(const burgh_street_row *street) {
    burgh_town_street_def def = burgh_street_row_describe(street);
    return BURGH_MODE_VEHICLES & ~(uint32_t)(def.barred[0] & def.barred[1]);
}

/* A junction is a point to the nearest centimetre, in 63 bits. */
static burgh_street_cut cut_at(double place, burgh_point2 point, bool meets_cars) {
    double x = floor(point.x * 100 + 0.5), y = floor(point.y * 100 + 0.5);
    return (burgh_street_cut){place,
                              (uint64_t)(x + 0x1p30) << 32 | (uint64_t)(y + 0x1p30),
                              {x / 100, y / 100},
                              meets_cars,
                              false};
}

uint32_t burgh_keys_below(const burgh_row_array *keys, uint64_t key) {
    uint32_t low = 0;
    for (uint32_t count = keys->count; count > 0;) {
        uint32_t half = count / 2;
        bool is_beyond = keys->items[low + half] < key;
        low += is_beyond ? half + 1 : 0;
        count = is_beyond ? count - half - 1 : half;
    }
    return low;
}

/* A key is a junction, and then a bit for whether cars come there. */
static bool list_points(const burgh_allocator *allocator, const burgh_street_row *street,
                        burgh_extent within, burgh_row_array *keys) {
    const burgh_point2 *points = street->points.items;
    bool has_cars = vehicles_on(street) & BURGH_MODE_MOTOR;
    for (uint32_t index = 0; index < street->points.count; index++) {
        if (burgh_extent_holds(within, points[index]) &&
            !BURGH_ARRAY_PUSH(allocator, keys,
                              cut_at(0, points[index], false).junction << 1 | has_cars)) {
            return false;
        }
    }
    return true;
}

/* The keys have the street's own points too. */
static bool cut_at_shared_points(const burgh_allocator *allocator, const burgh_street_row *street,
                                 burgh_row_array *keys, burgh_street_cuts *cuts) {
    if (!BURGH_ARRAY_RESERVE(allocator, keys, 2 * (size_t)keys->count)) {
        return false;
    }
    burgh_sort_keys(keys->items, keys->items + keys->count, keys->count);
    for (uint32_t index = 0; index < street->points.count; index++) {
        burgh_street_cut cut =
            cut_at(index, ((const burgh_point2 *)street->points.items)[index], false);
        uint32_t after = burgh_keys_below(keys, (cut.junction + 1) << 1);
        cut.meets_cars = after - burgh_keys_below(keys, cut.junction << 1 | 1) > 1;
        if ((index == 0 || index + 1 == street->points.count ||
             after - burgh_keys_below(keys, cut.junction << 1) > 1) &&
            !BURGH_ARRAY_PUSH(allocator, cuts, cut)) {
            return false;
        }
    }
    return true;
}

typedef struct street_side {
    burgh_point2 from, to;
    bool is_first, is_last;
} street_side;

static street_side side_of(const burgh_street_row *street, uint32_t index) {
    const burgh_point2 *points = street->points.items;
    return (street_side){points[index], points[index + 1], index == 0,
                         index + 2 == street->points.count};
}

static bool ends_on(const street_side *side, const street_side *other, burgh_point2 *point) {
    for (int end = 0; end < 2; end++) {
        *point = end ? side->to : side->from;
        if ((end ? side->is_last : side->is_first) &&
            burgh_segment_distance(other->from, other->to, *point) < BURGH_JOINING_GAP) {
            return true;
        }
    }
    return false;
}

static bool sides_meet(const street_side *one, const street_side *other, burgh_point2 *point) {
    double share;
    if (ends_on(one, other, point) || ends_on(other, one, point)) {
        return true;
    }
    bool crosses = burgh_segments_cross(one->from, one->to, other->from, other->to, &share);
    *point = burgh_point2_between(one->from, one->to, crosses ? share : 0);
    return crosses;
}

static bool cut_at_crossings(const burgh_allocator *allocator, const burgh_street_row *street,
                             const burgh_street_row *other, burgh_street_cuts *cuts) {
    burgh_extent near = burgh_extent_grow(burgh_line_box(&other->points), BURGH_JOINING_GAP);
    bool meets_cars = vehicles_on(other) & BURGH_MODE_MOTOR;
    for (uint32_t index = 0; index + 1 < street->points.count; index++) {
        street_side own = side_of(street, index);
        uint32_t count = burgh_extents_meet(burgh_extent_between(own.from, own.to), near)
                             ? other->points.count
                             : 0;
        for (uint32_t next = 0; next + 1 < count; next++) {
            street_side side = side_of(other, next);
            burgh_point2 point;
            /* Both streets have to work out the very same point. */
            if ((street->id < other->id ? sides_meet(&own, &side, &point)
                                        : sides_meet(&side, &own, &point)) &&
                !BURGH_ARRAY_PUSH(allocator, cuts,
                                  cut_at(index + burgh_segment_share(own.from, own.to, point),
                                         point, meets_cars))) {
                return false;
            }
        }
    }
    return true;
}

static int cut_order(const void *left, const void *right, void *context) {
    const burgh_street_cut *one = left, *other = right;
    (void)context;
    return one->place != other->place ? BURGH_COMPARE(one->place, other->place)
                                      : BURGH_COMPARE(one->junction, other->junction);
}

static void mark_dead_end(const burgh_street_cuts *cuts, uint64_t junction) {
    bool goes_on = false;
    for (uint32_t index = 0; index < cuts->count; index++) {
        goes_on |= cuts->items[index].junction == junction && cuts->items[index].meets_cars;
    }
    for (uint32_t index = 0; index < cuts->count; index++) {
        cuts->items[index].is_dead_end |= cuts->items[index].junction == junction && !goes_on;
    }
}

bool burgh_street_cut_for_vehicles(const burgh_allocator *allocator, const burgh_town_map *map,
                                   uint32_t row, burgh_street_cuts *cuts) {
    const burgh_street_row *street = street_at(map, row);
    cuts->count = 0;
    if (vehicles_on(street) == 0) {
        return true;
    }
    burgh_extent box = burgh_extent_grow(burgh_line_box(&street->points), BURGH_JOINING_GAP);
    burgh_box_search search = burgh_box_index_search(&map->street_boxes, box);
    burgh_row_array keys = {0};
    bool fits = true;
    for (uint32_t found = 0; fits && burgh_box_search_next(&search, &found);) {
        const burgh_street_row *other = street_at(map, found);
        bool may_cross = other != street && other->level == street->level &&
                         !(other->joins_at_points && street->joins_at_points);
        fits = vehicles_on(other) == 0 ||
               (list_points(allocator, other, box, &keys) &&
                (!may_cross || cut_at_crossings(allocator, street, other, cuts)));
    }
    fits = fits && cut_at_shared_points(allocator, street, &keys, cuts);
    BURGH_ARRAY_FREE(allocator, &keys);
    if (fits) {
        burgh_sort(cuts->items, cuts->count, sizeof *cuts->items, cut_order, NULL);
        mark_dead_end(cuts, cuts->items[0].junction);
        mark_dead_end(cuts, cuts->items[cuts->count - 1].junction);
    }
    return fits;
}
