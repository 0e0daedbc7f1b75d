/* Buildings, parks and zones, from closed ways and from the rings of multipolygons. */
#include "formats/map/map.h"

#include "base/bits.h"
#include "base/vector.h"

#define LEAST_BUILDING_AREA 0.5 /* Square metres. */
#define LEAST_PARK_AREA 200
#define MAX_BUILDING_SPAN 5000 /* Metres. A larger outline has a misplaced node. */

/* One end of a member way. Rings are joined by place, as a file need not number every node. */
typedef struct way_end {
    uint64_t node;
    uint32_t member;
} way_end;

typedef struct member_way {
    const burgh_map_object *way; /* NULL once it has been used. */
    bool inner; /* By its role, which is only a hint: where a ring lies says what it is. */
} member_way;

/* An area as it is traced, at the end of the map's points and ring sizes. */
typedef struct tracer {
    burgh_map_builder *builder;
    burgh_map_feature area;
    bool is_building; /* Then it must be whole. Anything else is cut to the frame. */
    bool is_broken;   /* An outer ring is not whole. */
    bool has_gap;     /* The present ring lacks a node. */
    bool out_of_memory;
    bool ring_has_door;
    burgh_point2 ring_door; /* The first entrance on the present ring. */
    uint32_t ring_start;
    BURGH_ARRAY(member_way) members;
    BURGH_ARRAY(way_end) ends;
} tracer;

static uint64_t end_node(const tracer *trace, const burgh_map_object *way, bool last) {
    uint32_t index = last ? way->count - 1 : 0;
    const burgh_map_object *node = burgh_map_way_node(trace->builder, way, index);
    return node != NULL ? (uint64_t)(uint32_t)node->latitude << 32 | (uint32_t)node->longitude
                        : (uint64_t)trace->builder->objects.references.items[way->first + index];
}

/* Adds every node but the one at which the next way starts. */
static void trace_way(tracer *trace, const burgh_map_object *way, bool backwards) {
    burgh_point_array *points = &trace->builder->map->points;
    for (uint32_t step = 0; step + 1 < way->count; step++) {
        const burgh_map_object *node =
            burgh_map_way_node(trace->builder, way, backwards ? way->count - 1 - step : step);
        trace->has_gap |= node == NULL;
        if (node == NULL) {
            continue;
        }
        burgh_point2 point = burgh_map_node_point(trace->builder, node);
        if (points->count == trace->ring_start ||
            burgh_point2_distance(points->items[points->count - 1], point) > 0) {
            trace->out_of_memory |= !BURGH_ARRAY_PUSH(NULL, points, point);
        }
        uint32_t *address = &trace->area.traits.address;
        *address = *address != 0 ? *address : burgh_map_traits_of(trace->builder, node)->address;
        if (!trace->ring_has_door &&
            (burgh_map_traits_of(trace->builder, node)->flags & BURGH_TRAIT_ENTRANCE) &&
            (trace->is_building || burgh_extent_holds(trace->builder->frame, point))) {
            trace->ring_has_door = true;
            trace->ring_door = point;
        }
    }
}

static void end_ring(tracer *trace, bool closed, bool inner) {
    burgh_map *map = trace->builder->map;
    if (!trace->is_building) {
        trace->out_of_memory |=
            !burgh_ring_clip(&map->points, trace->ring_start, trace->builder->frame);
    }
    uint32_t size = map->points.count - trace->ring_start;
    double area =
        size >= 3 ? fabs(burgh_signed_area(map->points.items + trace->ring_start, size)) : 0;
    bool whole = closed && !(trace->has_gap && trace->is_building);
    trace->is_broken |= !whole && !inner;
    if (whole && area >= LEAST_BUILDING_AREA) {
        trace->out_of_memory |= !BURGH_ARRAY_PUSH(NULL, &map->ring_sizes, size);
    } else {
        map->points.count = trace->ring_start;
    }
    if (trace->ring_has_door && !trace->area.has_door && !inner &&
        map->points.count > trace->ring_start) {
        trace->area.has_door = true;
        trace->area.door = trace->ring_door;
    }
    trace->ring_has_door = false;
    trace->ring_start = map->points.count;
    trace->has_gap = false;
}

static int compare_ends(const void *left_end, const void *right_end, void *context) {
    (void)context;
    const way_end *left = left_end, *right = right_end;
    if (left->node != right->node) {
        return left->node < right->node ? -1 : 1;
    }
    return BURGH_COMPARE(left->member, right->member);
}

static void list_members(tracer *trace, const burgh_map_object *relation) {
    const burgh_map_objects *objects = &trace->builder->objects;
    trace->members.count = trace->ends.count = 0;
    for (uint32_t index = 0; index < relation->count; index++) {
        burgh_map_member member = objects->members.items[relation->first + index];
        const burgh_map_object *way = burgh_map_object_find(&objects->ways, member.way);
        bool inner = member.role == BURGH_OSM_INNER;
        if (way == NULL || way->count < 2) {
            trace->is_broken |= !inner;
            continue;
        }
        uint32_t number = trace->members.count;
        trace->out_of_memory |=
            !BURGH_ARRAY_PUSH(NULL, &trace->members, (member_way){way, inner}) ||
            !BURGH_ARRAY_PUSH(NULL, &trace->ends, (way_end){end_node(trace, way, false), number}) ||
            !BURGH_ARRAY_PUSH(NULL, &trace->ends, (way_end){end_node(trace, way, true), number});
    }
    burgh_sort(trace->ends.items, trace->ends.count, sizeof(way_end), compare_ends, NULL);
    /* A way that is listed twice would cancel itself. */
    for (uint32_t index = 1; index < trace->ends.count; index++) {
        member_way *first = &trace->members.items[trace->ends.items[index - 1].member];
        member_way *second = &trace->members.items[trace->ends.items[index].member];
        if (first != second && first->way == second->way) {
            first->way = NULL;
        }
    }
}

/* An unused member with an end at the node, or NULL. Where rings touch, a few ends share one, and
 * the same role comes first. */
static member_way *member_at(const tracer *trace, uint64_t node, bool inner) {
    enum { MOST_ENDS_AT_A_NODE = 32 };
    const way_end *ends = trace->ends.items;
    member_way *other = NULL;
    uint32_t first = burgh_map_first_from(ends, trace->ends.count, sizeof *ends, node);
    for (uint32_t at = first;
         at < trace->ends.count && ends[at].node == node && at < first + MOST_ENDS_AT_A_NODE;
         at++) {
        member_way *member = &trace->members.items[ends[at].member];
        if (member->way != NULL && member->inner == inner) {
            return member;
        }
        other = member->way != NULL ? member : other;
    }
    return other;
}

static void trace_relation(tracer *trace, const burgh_map_object *relation) {
    list_members(trace, relation);
    for (uint32_t index = 0; index < trace->members.count; index++) {
        member_way *member = &trace->members.items[index];
        if (member->way == NULL) {
            continue;
        }
        bool inner = member->inner;
        uint64_t start = end_node(trace, member->way, false), at = start;
        do {
            bool backwards = end_node(trace, member->way, false) != at;
            trace_way(trace, member->way, backwards);
            at = end_node(trace, member->way, !backwards);
            member->way = NULL;
        } while (at != start && (member = member_at(trace, at, inner)) != NULL);
        end_ring(trace, at == start, inner);
    }
}

/* Telling courtyards from islands costs rings times points, so a vast area goes by its largest. */
static float area_of(const burgh_outline *rings) {
    burgh_outline largest = burgh_outline_largest_ring(rings);
    return (float)fabs(burgh_outline_footprint(
        (double)rings->ring_count * rings->point_count < 1e7 ? rings : &largest));
}

static bool is_sound(const tracer *trace) {
    const burgh_map_feature *area = &trace->area;
    if (trace->out_of_memory || area->area <= 0 || (trace->is_building && trace->is_broken)) {
        return false;
    }
    burgh_extent extent = burgh_extent_around(trace->builder->map->points.items + area->first_point,
                                              area->point_count);
    return !trace->is_building ||
           burgh_point2_distance(extent.low, extent.high) < MAX_BUILDING_SPAN;
}

/* False, with nothing left in the map, if the object has no sound outline. */
static bool trace_area(tracer *trace, const burgh_map_object *object, bool is_relation) {
    burgh_map *map = trace->builder->map;
    burgh_map_feature *area = &trace->area;
    *area =
        (burgh_map_feature){.id = (uint64_t)object->id + (is_relation ? BURGH_MAP_RELATION_ID : 0),
                            .traits = *burgh_map_traits_of(trace->builder, object),
                            .first_point = map->points.count,
                            .first_ring = map->ring_sizes.count};
    trace->ring_start = map->points.count;
    trace->is_broken = false;
    if (is_relation) {
        trace_relation(trace, object);
    } else if (object->count >= 4) {
        trace_way(trace, object, false);
        end_ring(trace, end_node(trace, object, false) == end_node(trace, object, true), false);
    }
    area->point_count = map->points.count - area->first_point;
    area->ring_count = map->ring_sizes.count - area->first_ring;
    if (area->ring_count > 0) {
        burgh_outline rings = burgh_map_rings(map, area);
        area->area = area_of(&rings);
    }
    if (is_sound(trace)) {
        return true;
    }
    map->points.count = area->first_point;
    map->ring_sizes.count = area->first_ring;
    return false;
}

static void keep(tracer *trace, burgh_map_features *features) {
    trace->out_of_memory |= !BURGH_ARRAY_PUSH(NULL, features, trace->area);
}

static void add_building(tracer *trace, const burgh_map_object *object, bool is_relation) {
    burgh_map_builder *builder = trace->builder;
    if (!(burgh_map_traits_of(builder, object)->flags & BURGH_TRAIT_BUILDING)) {
        return;
    }
    if (!burgh_map_is_in_town(builder, object, is_relation)) {
        return;
    }
    if (trace_area(trace, object, is_relation)) {
        keep(trace, &builder->map->buildings);
    } else {
        builder->map->summary.incomplete_buildings++;
    }
}

static void add_park_or_zone(tracer *trace, const burgh_map_object *object, bool is_relation) {
    const burgh_map_traits *traits = burgh_map_traits_of(trace->builder, object);
    bool is_park = traits->flags & BURGH_TRAIT_PARK,
         is_zone = traits->zoned_for != BURGH_USE_UNKNOWN;
    if (!(is_park || is_zone) || !trace_area(trace, object, is_relation)) {
        return;
    }
    trace->area.use = BURGH_USE_PARK;
    if (is_park && trace->area.area >= LEAST_PARK_AREA) {
        keep(trace, &trace->builder->map->parks);
    }
    if (is_zone) {
        keep(trace, &trace->builder->zones);
    }
}

static bool trace_all(burgh_map_builder *builder,
                      void (*add)(tracer *trace, const burgh_map_object *object,
                                  bool is_relation)) {
    tracer trace = {.builder = builder, .is_building = add == add_building};
    const burgh_map_objects *objects = &builder->objects;
    for (uint32_t index = 0; index < objects->ways.count && !trace.out_of_memory; index++) {
        add(&trace, &objects->ways.items[index], false);
    }
    for (uint32_t index = 0; index < objects->relations.count && !trace.out_of_memory; index++) {
        add(&trace, &objects->relations.items[index], true);
    }
    BURGH_ARRAY_FREE(NULL, &trace.members);
    BURGH_ARRAY_FREE(NULL, &trace.ends);
    return !trace.out_of_memory;
}

bool burgh_map_add_buildings(burgh_map_builder *builder) {
    return trace_all(builder, add_building);
}

bool burgh_map_add_parks_and_zones(burgh_map_builder *builder) {
    return trace_all(builder, add_park_or_zone);
}

/* Older maps tag a building on its outer way and not on the relation, and some tag both. The edge
 * of a square is a way to walk, and that of a lake a barrier. */
static void settle_member(burgh_map_builder *builder, burgh_map_object *relation,
                          burgh_map_object *way, bool inner) {
    const burgh_map_traits *whole = burgh_map_traits_of(builder, relation);
    bool is_bare =
        whole->flags == BURGH_TRAIT_MULTIPOLYGON && whole->zoned_for == BURGH_USE_UNKNOWN;
    if (!inner && (burgh_map_traits_of(builder, way)->flags & BURGH_TRAIT_BUILDING) &&
        (is_bare || (whole->flags & BURGH_TRAIT_BUILDING))) {
        relation->traits = is_bare ? way->traits : relation->traits;
        way->traits = 0;
    } else if (way->traits == 0 && (whole->flags & (BURGH_TRAIT_STREET | BURGH_TRAIT_BARRIER)) &&
               !(whole->flags & (BURGH_TRAIT_PARK | BURGH_TRAIT_CHIMNEY)) &&
               whole->zoned_for == BURGH_USE_UNKNOWN) {
        way->traits = relation->traits;
    }
}

static bool has_a_hole(const burgh_map_objects *objects, const burgh_map_object *relation) {
    bool found = false;
    for (uint32_t index = 0; index < relation->count; index++) {
        burgh_map_member member = objects->members.items[relation->first + index];
        const burgh_map_object *way = burgh_map_object_find(&objects->ways, member.way);
        found |= member.role == BURGH_OSM_INNER || (way != NULL && way->traits == 0);
    }
    return found;
}

void burgh_map_settle_multipolygons(burgh_map_builder *builder) {
    burgh_map_objects *objects = &builder->objects;
    for (uint32_t number = 0; number < objects->relations.count; number++) {
        burgh_map_object *relation = &objects->relations.items[number];
        uint32_t flags = burgh_map_traits_of(builder, relation)->flags;
        if (!(flags & BURGH_TRAIT_MULTIPOLYGON) ||
            (flags == BURGH_TRAIT_MULTIPOLYGON && !has_a_hole(objects, relation))) {
            continue;
        }
        for (uint32_t index = 0; index < relation->count; index++) {
            burgh_map_member member = objects->members.items[relation->first + index];
            burgh_map_object *way = burgh_map_object_find(&objects->ways, member.way);
            if (way != NULL) {
                settle_member(builder, relation, way, member.role == BURGH_OSM_INNER);
            }
        }
    }
}
