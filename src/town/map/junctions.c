/* Cuts the host's streets into short straight segments that meet only at their ends. */
#include "town/map/junctions.h"

#include "base/error.h"

/* Metres by which a street may stop short of another, or overshoot it, and still end on it. */
#define JOINING_GAP 0.5

/* Metres within which a bend lies on another street. */
#define TOUCHING_GAP 0.002

/* Metres by which segments stop short of a gate that walkers cannot pass. */
#define GATE_GAP 0.3

/* A straight piece of one of the host's streets. */
typedef struct piece {
    burgh_point2 ends[2];
    bool ends_street[2];
    int32_t level;
    const burgh_street_row *street;
} piece;

typedef struct cut {
    double share;
    burgh_point2 point;
} cut;

typedef struct cutting {
    const burgh_allocator *allocator;
    const burgh_town_map *map;
    burgh_row_array streets;
    BURGH_ARRAY(bool) is_gate; /* For each point of the street in hand. */
    BURGH_ARRAY(piece) pieces;
    BURGH_ARRAY(cut) cuts;
    burgh_town_grid grid;
} cutting;

/* The graph keeps millimetres, and joins what is equal in them. */
static burgh_point2 snapped(burgh_point2 point) {
    return (burgh_point2){floor(point.x * 1000 + 0.5) / 1000, floor(point.y * 1000 + 0.5) / 1000};
}

int burgh_segment_order(const burgh_segment_row *left, const burgh_segment_row *right) {
    int order = burgh_point_order(left->from, right->from);
    order = order != 0 ? order : burgh_point_order(left->to, right->to);
    return order != 0 ? order : BURGH_COMPARE(left->level, right->level);
}

static int widest_first(const void *left_item, const void *right_item, void *context) {
    (void)context;
    const burgh_cut_segment *left = left_item, *right = right_item;
    int order = burgh_segment_order(&left->row, &right->row);
    order = order != 0 ? order : BURGH_COMPARE(left->row.closed, right->row.closed);
    order = order != 0 ? order : BURGH_COMPARE(right->row.width, left->row.width);
    return order != 0 ? order : BURGH_COMPARE(left->street_id, right->street_id);
}

static int along_the_piece(const void *left_item, const void *right_item, void *context) {
    (void)context;
    const cut *left = left_item, *right = right_item;
    int order = BURGH_COMPARE(left->share, right->share);
    return order != 0 ? order : burgh_point_order(left->point, right->point);
}

/* Each level divides a line a little off the even places, in its own way. Otherwise a bridge and
 * the road that it crosses in the middle would share a point, and join. */
static burgh_point2 division(burgh_point2 from, burgh_point2 to, uint32_t step, uint32_t count,
                             int32_t level) {
    double shift = step > 0 && step < count ? (level + 0.37) * 0.013 : 0;
    return snapped(burgh_point2_between(from, to, (step + shift) / count));
}

static bool mark_gates(cutting *work, const burgh_street_row *street) {
    if (!BURGH_ARRAY_RESIZE(work->allocator, &work->is_gate, street->points.count)) {
        return false;
    }
    memset(work->is_gate.items, 0, street->points.count * sizeof(bool));
    const burgh_street_rule *rules = street->rules.items;
    for (uint32_t index = 0; index < street->rules.count; index++) {
        const burgh_street_rule *rule = &rules[index];
        work->is_gate.items[rule->point] |= rule->kind == BURGH_RULE_NO_ENTRY &&
                                            (rule->modes[0] & rule->modes[1] & BURGH_MODE_WALK);
    }
    return true;
}

/* Where a line from one of a street's points to its neighbour starts. */
static burgh_point2 start_of(const cutting *work, const burgh_point2 *points, uint32_t index,
                             uint32_t neighbour) {
    if (!work->is_gate.items[index]) {
        return snapped(points[index]);
    }
    double length = burgh_point2_distance(points[index], points[neighbour]);
    return snapped(burgh_point2_between(points[index], points[neighbour],
                                        GATE_GAP / BURGH_MAX(length, 3 * GATE_GAP)));
}

static bool add_pieces(cutting *work, const burgh_street_row *street) {
    const burgh_point2 *points = street->points.items;
    uint32_t first = work->pieces.count, last_point = street->points.count - 1;
    if (!mark_gates(work, street)) {
        return false;
    }
    for (uint32_t index = 0; index < last_point; index++) {
        burgh_point2 from = start_of(work, points, index, index + 1),
                     to = start_of(work, points, index + 1, index);
        uint32_t count = (uint32_t)ceil(burgh_point2_distance(from, to) / BURGH_LONGEST_SEGMENT);
        for (uint32_t step = 0; step < count; step++) {
            piece next = {.ends = {division(from, to, step, count, street->level),
                                   division(from, to, step + 1, count, street->level)},
                          .level = street->level,
                          .street = street};
            if (!BURGH_ARRAY_PUSH(work->allocator, &work->pieces, next)) {
                return false;
            }
        }
    }
    if (work->pieces.count > first) {
        work->pieces.items[first].ends_street[0] = !work->is_gate.items[0];
        work->pieces.items[work->pieces.count - 1].ends_street[1] =
            !work->is_gate.items[last_point];
    }
    return true;
}

static burgh_extent piece_box(const void *context, uint32_t item) {
    const piece *pieces = context;
    return burgh_extent_between(pieces[item].ends[0], pieces[item].ends[1]);
}

static bool has_end(const piece *straight, burgh_point2 point) {
    return burgh_same_point(straight->ends[0], point) || burgh_same_point(straight->ends[1], point);
}

static bool cut_at(cutting *work, const piece *straight, burgh_point2 point) {
    cut made = {burgh_segment_share(straight->ends[0], straight->ends[1], point), point};
    return has_end(straight, point) || BURGH_ARRAY_PUSH(work->allocator, &work->cuts, made);
}

/* A bridge or a tunnel may end on the ground, but the ground does not end on what passes over. */
static bool ends_on(const piece *other, int end, const piece *straight) {
    bool levels_join =
        other->level == straight->level || (other->ends_street[end] && straight->level == 0);
    double gap = burgh_segment_distance(straight->ends[0], straight->ends[1], other->ends[end]);
    return levels_join && gap <= (other->ends_street[end] ? JOINING_GAP : TOUCHING_GAP);
}

static bool cut_where_met(cutting *work, const piece *straight, const piece *other) {
    if ((straight->street->joins_at_points && other->street->joins_at_points) ||
        has_end(straight, other->ends[0]) || has_end(straight, other->ends[1])) {
        return true;
    }
    bool joined = false;
    for (int end = 0; end < 2; end++) {
        joined |= ends_on(straight, end, other);
        if (ends_on(other, end, straight)) {
            joined = true;
            if (!cut_at(work, straight, other->ends[end])) {
                return false;
            }
        }
    }
    /* Both pieces work the crossing out in the same order, and so get the same millimetre. */
    bool goes_first = burgh_point_order(straight->ends[0], other->ends[0]) < 0;
    const burgh_point2 *first = goes_first ? straight->ends : other->ends;
    const burgh_point2 *second = goes_first ? other->ends : straight->ends;
    double share = 0;
    if (joined || straight->level != other->level ||
        !burgh_segments_cross(first[0], first[1], second[0], second[1], &share)) {
        return true;
    }
    return cut_at(work, straight, snapped(burgh_point2_between(first[0], first[1], share)));
}

static bool cut_piece(cutting *work, uint32_t number, burgh_segment_array *segments) {
    const piece *pieces = work->pieces.items, *straight = &pieces[number];
    work->cuts.count = 0;
    burgh_grid_search search = burgh_town_grid_search(
        &work->grid, piece_box, pieces, burgh_extent_grow(piece_box(pieces, number), JOINING_GAP));
    for (uint32_t other = 0; burgh_town_grid_next(&search, &other);) {
        if (!cut_where_met(work, straight, &pieces[other])) {
            return false;
        }
    }
    burgh_sort(work->cuts.items, work->cuts.count, sizeof(cut), along_the_piece, NULL);
    burgh_point2 from = straight->ends[0];
    for (uint32_t index = 0; index <= work->cuts.count; index++) {
        burgh_point2 to =
            index < work->cuts.count ? work->cuts.items[index].point : straight->ends[1];
        int order = burgh_point_order(from, to);
        burgh_cut_segment segment = {{.from = order < 0 ? from : to,
                                      .to = order < 0 ? to : from,
                                      .level = straight->level,
                                      .width = straight->street->width,
                                      .lane = BURGH_NARROWEST_LANE,
                                      .joinable = !straight->street->no_doors,
                                      .closed = straight->street->closed & BURGH_MODE_WALK},
                                     straight->street->id,
                                     (burgh_street_class)straight->street->street_class,
                                     0};
        if (order != 0 &&
            burgh_boxes_near(&work->map->recut, burgh_segment_box(&segment.row),
                             BURGH_RECUT_MARGIN) &&
            !BURGH_ARRAY_PUSH(work->allocator, segments, segment)) {
            return false;
        }
        from = to;
    }
    return true;
}

static void drop_repeats(burgh_segment_array *segments) {
    uint32_t kept = 0;
    for (uint32_t index = 0; index < segments->count; index++) {
        if (kept == 0 ||
            burgh_segment_order(&segments->items[kept - 1].row, &segments->items[index].row) != 0) {
            segments->items[kept++] = segments->items[index];
        }
    }
    segments->count = kept;
}

/* A piece that reaches into the region may be cut by any street that touches its far end. */
static burgh_status cut_all(cutting *work, burgh_segment_array *segments, burgh_error *error) {
    const burgh_town_map *map = work->map;
    const burgh_street_row *streets = map->streets.rows.items;
    const double margin = BURGH_RECUT_MARGIN + JOINING_GAP;
    BURGH_TRY(burgh_rows_near(work->allocator, &map->street_boxes, &map->recut,
                              margin + 1.2 * BURGH_LONGEST_SEGMENT, &work->streets, error));
    for (uint32_t index = 0; index < work->streets.count; index++) {
        const burgh_street_row *street = &streets[work->streets.items[index]];
        if (burgh_street_is_walked(street) && !add_pieces(work, street)) {
            return BURGH_FAIL_MEMORY(error);
        }
    }
    BURGH_TRY(burgh_town_grid_build(work->allocator, work->pieces.count, piece_box,
                                    work->pieces.items, 48, &work->grid, error));
    for (uint32_t index = 0; index < work->pieces.count; index++) {
        if (burgh_boxes_near(&map->recut, piece_box(work->pieces.items, index), margin) &&
            !cut_piece(work, index, segments)) {
            return BURGH_FAIL_MEMORY(error);
        }
    }
    burgh_sort(segments->items, segments->count, sizeof *segments->items, widest_first, NULL);
    drop_repeats(segments);
    return BURGH_OK;
}

burgh_status burgh_cut_streets(const burgh_allocator *allocator, const burgh_town_map *map,
                               burgh_segment_array *segments, burgh_error *error) {
    cutting work = {.allocator = allocator, .map = map};
    burgh_status status = cut_all(&work, segments, error);
    BURGH_ARRAY_FREE(allocator, &work.streets);
    BURGH_ARRAY_FREE(allocator, &work.is_gate);
    BURGH_ARRAY_FREE(allocator, &work.pieces);
    BURGH_ARRAY_FREE(allocator, &work.cuts);
    burgh_town_grid_release(allocator, &work.grid);
    return status;
}
