/* Adds, closes and removes streets. */
#include "base/error.h"
#include "base/float_mode.h"
#include "nav/routes/router.h"
#include "nav/streets/claim.h"

#include <assert.h>
#include <string.h>

float burgh_street_usual_width(burgh_street_class street_class) {
    static const float widths[] = {
        [BURGH_STREET_RESIDENTIAL] = 8, [BURGH_STREET_PATH] = 3,  [BURGH_STREET_SERVICE] = 4,
        [BURGH_STREET_SECONDARY] = 11,  [BURGH_STREET_MAIN] = 14, [BURGH_STREET_MOTORWAY] = 20};
    return widths[street_class];
}

/* The graph must be installed. */
static burgh_graph *edit_graph(burgh_world *world) {
    burgh_graph *graph =
        burgh_resource_edit(world, burgh_resource_find(world, BURGH_STREETS_RESOURCE));
    graph->validated = false;
    return graph;
}

burgh_status burgh_graph_edit(burgh_world *world, burgh_graph **graph, burgh_error *error) {
    if (burgh_resource_find(world, BURGH_STREETS_RESOURCE) == 0) {
        BURGH_TRY(burgh_streets_install(world, error));
    }
    *graph = edit_graph(world);
    return BURGH_OK;
}

static burgh_status require_unclaimed(const burgh_world *world, const char *call,
                                      burgh_error *error) {
    BURGH_TRY(burgh_world_require_idle(world, call, error));
    return !burgh_graph_of(world)->claimed
               ? BURGH_OK
               : BURGH_FAIL(error, BURGH_ERROR_ACCESS,
                            "%s cannot change a town's street graph. Use burgh_town_street_add "
                            "and burgh_town_street_remove.",
                            call);
}

burgh_status burgh_streets_check_claim(const burgh_world *world, burgh_error *error) {
    const burgh_graph *graph = burgh_graph_of(world);
    return graph->claimed || graph->streets.count == 0
               ? BURGH_OK
               : BURGH_FAIL(error, BURGH_ERROR_MISMATCH,
                            "this world's street graph was filled with burgh_street_add, so a "
                            "town cannot have streets in it. Use one or the other.");
}

void burgh_streets_claim(burgh_world *world) {
    if (!burgh_graph_of(world)->claimed) {
        edit_graph(world)->claimed = true;
    }
}

static void truncate_list(const burgh_world *world, burgh_list *list, size_t item_size,
                          uint32_t count) {
    assert(count <= list->count);
    (void)burgh_list_resize(world, list, item_size, count, NULL); /* Shrinking cannot fail. */
}

static burgh_status check_def(const burgh_street_def *def, burgh_error *error) {
    const burgh_status invalid = BURGH_ERROR_INVALID_ARGUMENT;
    if (def->points == NULL || def->point_count < 2 || def->point_count > UINT16_MAX) {
        return BURGH_FAIL(error, invalid, "a street needs 2 to 65535 points, and this one has %u.",
                          def->points != NULL ? def->point_count : 0);
    }
    if ((uint32_t)def->street_class > BURGH_STREET_MOTORWAY || def->flags > BURGH_STREET_CLOSED) {
        return BURGH_FAIL(error, invalid,
                          "a street has an unknown class (%u) or unknown flags (%u).",
                          (unsigned)def->street_class, def->flags);
    }
    if (!(def->width >= 0 && def->width <= 200)) {
        return BURGH_FAIL(error, invalid,
                          "a street's width is %g, outside the range 0 to 200 metres.", def->width);
    }
    if (def->level < -127 || def->level > 127) {
        return BURGH_FAIL(error, invalid, "a street's level is %d, outside the range -127 to 127.",
                          def->level);
    }
    for (uint32_t index = 0; index < def->point_count; index++) {
        burgh_point2 point = def->points[index];
        if (!(fabs(point.x) <= BURGH_MAX_STREET_REACH && fabs(point.y) <= BURGH_MAX_STREET_REACH)) {
            return BURGH_FAIL(
                error, invalid,
                "point %u of a street is (%g, %g), not within %d metres of the origin.", index,
                point.x, point.y, BURGH_MAX_STREET_REACH);
        }
    }
    return BURGH_OK;
}

/* Drops repeated points, so that every segment has a direction. Returns how many are left. */
static uint16_t round_points(const burgh_street_def *def, burgh_street_point *rounded) {
    uint16_t count = 0;
    for (uint32_t index = 0; index < def->point_count; index++) {
        burgh_street_point point = {(int32_t)floor(def->points[index].x * 1000 + 0.5),
                                    (int32_t)floor(def->points[index].y * 1000 + 0.5)};
        if (count == 0 || point.x != rounded[count - 1].x || point.y != rounded[count - 1].y) {
            rounded[count++] = point;
        }
    }
    return count;
}

/* A street that is on its way into the graph. */
typedef struct new_street {
    burgh_street number, parent;
    burgh_street_record record; /* Its points are at the end of the list. */
    burgh_junction_record ends[2];
    burgh_junction last_junction;
} new_street;

static burgh_status append_points(const burgh_world *world, burgh_graph *graph,
                                  const burgh_street_def *def, burgh_street_record *record,
                                  burgh_error *error) {
    double width = def->width > 0 ? def->width : burgh_street_usual_width(def->street_class);
    *record = (burgh_street_record){.host_id = def->host_id,
                                    .first_point = graph->points.count,
                                    .width = (uint16_t)(width * 100 + 0.5),
                                    .street_class = (uint8_t)def->street_class,
                                    .flags = (uint8_t)def->flags,
                                    .level = (int8_t)def->level};
    BURGH_TRY(burgh_list_resize(world, &graph->points, sizeof(burgh_street_point),
                                record->first_point + def->point_count, error));
    record->point_count =
        round_points(def, (burgh_street_point *)graph->points.items + record->first_point);
    truncate_list(world, &graph->points, sizeof(burgh_street_point),
                  record->first_point + record->point_count);
    uint64_t length = burgh_polyline_length(burgh_graph_points(graph, record), record->point_count);
    if (length == 0) {
        return BURGH_FAIL(error, BURGH_ERROR_INVALID_ARGUMENT,
                          "a street has no length: all its points are at (%g, %g).",
                          def->points[0].x, def->points[0].y);
    }
    if (length > BURGH_MAX_STREET_LENGTH * UINT64_C(100)) {
        return BURGH_FAIL(error, BURGH_ERROR_LIMIT,
                          "a street is %.0f metres long, and the limit is %d. Add it in pieces.",
                          (double)length / 100, BURGH_MAX_STREET_LENGTH);
    }
    record->length = (uint32_t)length;
    return BURGH_OK;
}

static void choose_numbers(const burgh_graph *graph, const burgh_street_def *def,
                           new_street *street) {
    burgh_street_record *record = &street->record;
    const burgh_street_point *points = burgh_graph_points(graph, record);
    street->ends[0] = (burgh_junction_record){def->start_id, points[0]};
    street->ends[1] = (burgh_junction_record){def->end_id, points[record->point_count - 1]};
    bool is_loop = def->start_id == def->end_id &&
                   burgh_street_point_distance(points[0], street->ends[1].position) == 0;
    street->last_junction = graph->junctions.count;
    for (uint32_t end = 0; end < 2; end++) {
        burgh_junction junction = end == 1 && is_loop
                                      ? record->ends[0]
                                      : burgh_graph_find_junction(graph, street->ends[end]);
        if (junction == 0 && graph->claimed) {
            junction = burgh_comeback_junction(graph, street->ends[end]);
        }
        record->ends[end] = junction != 0 ? junction : ++street->last_junction;
    }
    burgh_street vacant = graph->claimed ? burgh_comeback_street(graph, points, record->level) : 0;
    street->number = vacant != 0 ? vacant : graph->streets.count + 1;
}

/* All that can fail. It may leave the graph's lists longer than they were. */
static burgh_status make_room(const burgh_world *world, burgh_graph *graph,
                              const new_street *street, burgh_error *error) {
    const burgh_allocator *allocator = burgh_world_allocator(world);
    uint32_t last = street->number > graph->streets.count ? street->number : graph->streets.count;
    BURGH_TRY(burgh_list_resize(world, &graph->streets, sizeof street->record, last, error));
    BURGH_TRY(burgh_list_resize(world, &graph->junctions, sizeof street->ends[0],
                                street->last_junction, error));
    BURGH_TRY(burgh_weights_reserve(world, graph, street->number, street->parent, error));
    if (graph->router == NULL) {
        graph->router = burgh_router_create(world);
    }
    const burgh_street_point *points = burgh_graph_points(graph, &street->record);
    uint32_t count = street->record.point_count;
    if (graph->router == NULL ||
        !burgh_links_reserve(allocator, graph, street->last_junction, last) ||
        !burgh_street_grid_add(allocator, &graph->grid, street->number, points, count)) {
        burgh_street_grid_remove(&graph->grid, street->number, points, count);
        return BURGH_FAIL(error, BURGH_ERROR_OUT_OF_MEMORY, "out of memory for a street.");
    }
    return BURGH_OK;
}

static void open_street(const burgh_world *world, burgh_graph *graph, burgh_street street) {
    burgh_router_note_opening(burgh_world_allocator(world), graph, street);
    burgh_links_open_street(graph, street);
}

static void close_street(burgh_graph *graph, burgh_street street) {
    burgh_links_close_street(graph, street);
    burgh_router_note_closing(graph, street);
}

static burgh_street_record *record_of(burgh_graph *graph, burgh_street street) {
    return (burgh_street_record *)graph->streets.items + street - 1;
}

static void put_in(const burgh_world *world, burgh_graph *graph, new_street *street) {
    burgh_street_record *record = record_of(graph, street->number);
    if (record->flags == BURGH_STREET_VACANT) {
        assert(street->record.point_count == 2);
        truncate_list(world, &graph->points, sizeof(burgh_street_point),
                      street->record.first_point);
        street->record.first_point = record->first_point;
    }
    *record = street->record;
    for (uint32_t end = 0; end < 2; end++) {
        ((burgh_junction_record *)graph->junctions.items)[record->ends[end] - 1] =
            street->ends[end];
    }
    burgh_weights_inherit(graph, street->number, street->parent);
    burgh_links_add_street(graph, street->number);
    if (!(record->flags & BURGH_STREET_CLOSED)) {
        open_street(world, graph, street->number);
    }
    graph->revision++;
}

static void undo_growth(const burgh_world *world, burgh_graph *graph, const burgh_graph *before) {
    truncate_list(world, &graph->streets, sizeof(burgh_street_record), before->streets.count);
    truncate_list(world, &graph->junctions, sizeof(burgh_junction_record), before->junctions.count);
    truncate_list(world, &graph->points, sizeof(burgh_street_point), before->points.count);
    for (uint32_t weighting = 0; weighting < BURGH_MAX_WEIGHTINGS; weighting++) {
        truncate_list(world, &graph->weightings[weighting].factors, sizeof(uint16_t),
                      before->weightings[weighting].factors.count);
    }
}

static burgh_status add_street(burgh_world *world, const burgh_street_def *def, burgh_street parent,
                               burgh_street *street, burgh_error *error) {
    burgh_street_def wanted = {0};
    burgh_graph *graph = NULL;
    BURGH_TRY(burgh_def_read(&wanted, sizeof wanted, def, "burgh_street_def", error));
    BURGH_TRY(check_def(&wanted, error));
    BURGH_TRY(burgh_graph_edit(world, &graph, error));
    if (graph->streets.count == BURGH_MAX_STREETS ||
        graph->points.count > UINT32_MAX - wanted.point_count) {
        return BURGH_FAIL(error, BURGH_ERROR_LIMIT,
                          "a world takes at most %d streets, with %u points in all.",
                          BURGH_MAX_STREETS, UINT32_MAX);
    }
    if (!burgh_comebacks_update(burgh_world_allocator(world), graph)) {
        return BURGH_FAIL(error, BURGH_ERROR_OUT_OF_MEMORY, "out of memory for a street.");
    }
    const burgh_graph before = *graph;
    new_street added = {.parent = parent};
    burgh_status status = append_points(world, graph, &wanted, &added.record, error);
    if (status == BURGH_OK) {
        choose_numbers(graph, &wanted, &added);
        status = make_room(world, graph, &added, error);
    }
    if (status != BURGH_OK) {
        undo_growth(world, graph, &before);
        return status;
    }
    for (burgh_junction junction = before.junctions.count; junction < added.last_junction;) {
        burgh_links_add_junction(graph, ++junction);
    }
    put_in(world, graph, &added);
    if (street != NULL) {
        *street = added.number;
    }
    return BURGH_OK;
}

burgh_status burgh_street_add(burgh_world *world, const burgh_street_def *def, burgh_street *street,
                              burgh_error *error) {
    BURGH_TRY(require_unclaimed(world, __func__, error));
    BURGH_RETURN_IN_IEEE_MODE(add_street(world, def, 0, street, error));
}

burgh_status burgh_claimed_street_add(burgh_world *world, const burgh_street_def *def,
                                      burgh_street parent, burgh_street *street,
                                      burgh_error *error) {
    assert(def->point_count == 2);
    return add_street(world, def, parent, street, error);
}

void burgh_claimed_street_close(burgh_world *world, burgh_street street, bool closed) {
    const burgh_street_record *record = burgh_graph_street(burgh_graph_of(world), street);
    if (record == NULL || closed == (record->flags & BURGH_STREET_CLOSED)) {
        return;
    }
    burgh_graph *graph = edit_graph(world);
    record_of(graph, street)->flags ^= BURGH_STREET_CLOSED;
    if (closed) {
        close_street(graph, street);
    } else {
        open_street(world, graph, street);
    }
    graph->revision++;
}

/* Closes the gaps that removed streets have left among the points. */
static void pack_points(const burgh_world *world, burgh_graph *graph) {
    burgh_street_point *points = graph->points.items;
    uint32_t count = 0;
    for (burgh_street street = 1; street <= graph->streets.count; street++) {
        burgh_street_record *record = record_of(graph, street);
        if (record->point_count > 0) {
            memmove(points + count, points + record->first_point,
                    record->point_count * sizeof *points);
            record->first_point = count;
            count += record->point_count;
        }
    }
    truncate_list(world, &graph->points, sizeof *points, count);
}

static void remove_street(burgh_world *world, burgh_street street) {
    burgh_graph *graph = edit_graph(world);
    const burgh_street_record old = *record_of(graph, street);
    if (!(old.flags & BURGH_STREET_CLOSED)) {
        close_street(graph, street);
    }
    burgh_street_grid_remove(&graph->grid, street, burgh_graph_points(graph, &old),
                             old.point_count);
    *record_of(graph, street) = graph->claimed
                                    ? (burgh_street_record){.first_point = old.first_point,
                                                            .flags = BURGH_STREET_VACANT,
                                                            .level = old.level}
                                    : (burgh_street_record){0};
    burgh_links_remove_street(graph, street, &old);
    if (!graph->claimed && graph->points.count - graph->point_count > graph->streets.count) {
        pack_points(world, graph);
    }
    graph->revision++;
}

void burgh_claimed_streets_remove(burgh_world *world, const burgh_street *streets, uint32_t count) {
    for (uint32_t index = 0; index < count; index++) {
        if (burgh_graph_street(burgh_graph_of(world), streets[index]) != NULL) {
            remove_street(world, streets[index]);
        }
    }
}

static burgh_status require_own_street(const burgh_world *world, burgh_street street,
                                       const char *call, const char *verb, burgh_error *error) {
    BURGH_TRY(require_unclaimed(world, call, error));
    return burgh_graph_street(burgh_graph_of(world), street) != NULL
               ? BURGH_OK
               : BURGH_FAIL(error, BURGH_ERROR_NOT_FOUND, "there is no street %u to %s.", street,
                            verb);
}

burgh_status burgh_street_remove(burgh_world *world, burgh_street street, burgh_error *error) {
    BURGH_TRY(require_own_street(world, street, __func__, "remove", error));
    BURGH_RETURN_IN_IEEE_MODE((remove_street(world, street), BURGH_OK));
}

burgh_status burgh_street_set_closed(burgh_world *world, burgh_street street, bool closed,
                                     burgh_error *error) {
    BURGH_TRY(require_own_street(world, street, __func__, closed ? "close" : "open", error));
    burgh_claimed_street_close(world, street, closed);
    return BURGH_OK;
}
