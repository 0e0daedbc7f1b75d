/* Adds, changes, removes and reads back the host's roads. */
#include "traffic/traffic.h"

#include "base/float_mode.h"
#include "ecs/lists.h"

#define MAX_ROADS ((1U << 24) - 1)
#define MAX_BANS 1024
#define LONGEST_ROAD 1e5
#define LEAST_SIDE 0.001 /* Metres between two points. */

burgh_status burgh_road_row_measure(burgh_road_row *road, burgh_error *error) {
    const burgh_point2 *points = road->points.items;
    bool is_sound = road->id != 0 && road->points.count >= 2;
    for (uint32_t index = 1; is_sound && index < road->points.count; index++) {
        is_sound = burgh_point2_distance(points[index - 1], points[index]) >= LEAST_SIDE;
    }
    double length = is_sound ? burgh_polyline_metres(points, road->points.count) : 0;
    road->length = (float)length;
    return is_sound && length <= LONGEST_ROAD
               ? BURGH_OK
               : BURGH_FAIL(error, BURGH_ERROR_INVALID_ARGUMENT,
                            "it needs an id other than 0, and a length from 1 mm to 100 km.");
}

static void free_road(const burgh_world *world, burgh_road_row *road) {
    burgh_list_drop(world, &road->queues);
    burgh_list_drop(world, &road->points);
    burgh_list_drop(world, &road->bans);
}

static bool is_empty(const burgh_road_row *road) {
    for (uint32_t lane = 0; lane < road->queues.count; lane++) {
        if (burgh_lane_at(road, lane)->first != 0) {
            return false;
        }
    }
    return true;
}

/* Routes along the row no longer hold. */
static void note_row(const burgh_world *world, burgh_traffic *traffic, burgh_road_row *road) {
    road->revision = traffic->revision;
    burgh_network_note(world, &traffic->network, burgh_road_number(traffic, road));
}

static void renumber(const burgh_traffic *traffic, const burgh_road_row *road) {
    for (uint32_t lane = 0; lane < road->queues.count; lane++) {
        for (uint32_t number = burgh_lane_at(road, lane)->first; number != 0;
             number = burgh_drive_at(traffic, number)->behind) {
            burgh_drive_at(traffic, number)->road = burgh_road_number(traffic, road);
        }
    }
}

/* NULL if it has been defined again since, or cleared. */
static burgh_road_row *removed_road(const burgh_traffic *traffic, uint32_t index) {
    burgh_road_row *road = burgh_id_table_find(&traffic->roads, sizeof *road,
                                               ((const uint64_t *)traffic->removed.items)[index]);
    return road != NULL && (road->flags & BURGH_ROAD_REMOVED) ? road : NULL;
}

/* Removed roads go together, once all are empty, since the way off one may lie along another. */
static void clear_removed(const burgh_world *world, burgh_traffic *traffic) {
    for (uint32_t index = 0; index < traffic->removed.count; index++) {
        const burgh_road_row *road = removed_road(traffic, index);
        if (road != NULL && !is_empty(road)) {
            return;
        }
    }
    for (uint32_t index = traffic->removed.count; index-- > 0;) {
        burgh_road_row *road = removed_road(traffic, index);
        if (road != NULL) {
            uint32_t row = burgh_road_number(traffic, road), last = traffic->roads.rows.count - 1;
            free_road(world, road);
            burgh_id_table_remove(world, &traffic->roads, sizeof *road, road);
            burgh_network_note(world, &traffic->network, last);
            if (row < last) {
                renumber(traffic, burgh_road_row_at(traffic, row));
                note_row(world, traffic, burgh_road_row_at(traffic, row));
            }
        }
    }
    burgh_list_drop(world, &traffic->removed);
}

/* It may move the rows. */
static burgh_status begin_edit(const burgh_traffic_context *context, burgh_error *error) {
    BURGH_TRY(burgh_traffic_revise(context, error));
    if (!context->traffic->edited) {
        clear_removed(context->world, context->traffic);
    }
    context->traffic->edited = true;
    return BURGH_OK;
}

static burgh_status make_row(const burgh_world *world, const burgh_traffic_road_def *def,
                             burgh_road_row *road, burgh_error *error) {
    if (def->points == NULL || def->point_count < 2 || def->point_count > 65535 ||
        def->ban_count > (def->bans != NULL ? MAX_BANS : 0) ||
        def->flags >= 2 * BURGH_ROAD_MAY_BE_SLIP) {
        return BURGH_FAIL(error, BURGH_ERROR_INVALID_ARGUMENT,
                          "it needs 2 to 65535 points, up to %u bans, and only BURGH_ROAD_ flags.",
                          MAX_BANS);
    }
    *road = (burgh_road_row){.id = def->id,
                             .speed_limit = def->speed_limit != 0 ? def->speed_limit : 50 / 3.6f,
                             .lanes = BURGH_MAX(def->lanes, 1),
                             .flags = def->flags,
                             .level = def->level,
                             .priority = def->priority,
                             .barred = def->barred,
                             .closed = def->closed,
                             .inflow = def->inflow,
                             .outflow = def->outflow,
                             .lorry_share = def->lorry_share,
                             .from = def->from,
                             .to = def->to,
                             .street = def->street};
    BURGH_TRY(
        burgh_list_fill(world, &road->bans, def->bans, sizeof *def->bans, def->ban_count, error));
    BURGH_TRY(burgh_list_fill(world, &road->points, def->points, sizeof *def->points,
                              def->point_count, error));
    BURGH_TRY(burgh_layout_check(&burgh_road_row_layout, road, error));
    burgh_point2 *points = road->points.items;
    uint32_t kept = 1;
    for (uint32_t index = 1; index < def->point_count; index++) {
        if (burgh_point2_distance(points[kept - 1], points[index]) >= LEAST_SIDE) {
            points[kept++] = points[index];
        }
    }
    BURGH_TRY(burgh_list_resize(world, &road->points, sizeof *points, kept, error));
    return burgh_road_row_measure(road, error);
}

/* Leaves in `road` whatever the caller must free. */
static burgh_status store_road(const burgh_traffic_context *context, burgh_road_row *road,
                               burgh_error *error) {
    burgh_id_table *roads = &context->traffic->roads;
    BURGH_TRY(begin_edit(context, error));
    burgh_road_row *stored = burgh_id_table_find(roads, sizeof *stored, road->id);
    burgh_list *queues = stored != NULL ? &stored->queues : &road->queues;
    BURGH_TRY(burgh_list_resize(context->world, queues, sizeof(burgh_lane_row),
                                BURGH_MAX(queues->count, road->lanes + 1), error));
    if (stored == NULL) {
        if (roads->rows.count >= MAX_ROADS) {
            return BURGH_FAIL(error, BURGH_ERROR_LIMIT, "a world has at most %u roads.", MAX_ROADS);
        }
        BURGH_TRY(burgh_id_table_add(context->world, roads, sizeof *road, road, error));
        note_row(context->world, context->traffic,
                 burgh_road_row_at(context->traffic, roads->rows.count - 1));
        *road = (burgh_road_row){0};
        return BURGH_OK;
    }
    burgh_road_row old = *stored;
    *stored = *road;
    stored->queues = old.queues;
    stored->vehicles = old.vehicles;
    stored->bicycles = old.bicycles;
    stored->metres = old.metres;
    stored->seconds = old.seconds;
    stored->grams = old.grams;
    stored->grams_taken = old.grams_taken;
    stored->delay = old.delay;
    note_row(context->world, context->traffic, stored);
    *road = (burgh_road_row){.points = old.points, .bans = old.bans};
    return BURGH_OK;
}

static burgh_status set_road(burgh_world *world, const burgh_traffic_road_def *given,
                             burgh_error *error) {
    burgh_traffic_context context;
    burgh_traffic_road_def def = {0};
    BURGH_TRY(burgh_traffic_open(world, &context, error));
    BURGH_TRY(burgh_def_read(&def, sizeof def, given, "burgh_traffic_road_def", error));
    burgh_road_row road = {0};
    burgh_error cause;
    burgh_status status = make_row(world, &def, &road, &cause);
    if (status == BURGH_OK) {
        status = store_road(&context, &road, &cause);
    }
    free_road(world, &road);
    return status == BURGH_OK ? BURGH_OK
                              : BURGH_FAIL(error, status, "road %llu: %s",
                                           (unsigned long long)def.id, cause.message);
}

burgh_status burgh_traffic_road_define(burgh_world *world, const burgh_traffic_road_def *def,
                                       burgh_error *error) {
    BURGH_TRY(burgh_require_argument(def != NULL, __func__, "def", error));
    BURGH_RETURN_IN_IEEE_MODE(set_road(world, def, error));
}

burgh_status burgh_traffic_road_remove(burgh_world *world, uint64_t id, burgh_error *error) {
    burgh_traffic_context context;
    BURGH_TRY(burgh_traffic_open(world, &context, error));
    burgh_road_row *road = burgh_id_table_find(&context.traffic->roads, sizeof *road, id);
    if (road == NULL || (road->flags & BURGH_ROAD_REMOVED)) {
        return BURGH_FAIL(error, BURGH_ERROR_NOT_FOUND, "there is no road %llu.",
                          (unsigned long long)id);
    }
    BURGH_TRY(begin_edit(&context, error));
    burgh_list *removed = &context.traffic->removed;
    BURGH_TRY(burgh_list_resize(world, removed, sizeof id, removed->count + 1, error));
    ((uint64_t *)removed->items)[removed->count - 1] = id;
    road = burgh_id_table_find(&context.traffic->roads, sizeof *road, id);
    road->flags |= BURGH_ROAD_REMOVED;
    note_row(world, context.traffic, road);
    return BURGH_OK;
}

static uint32_t count_present(const burgh_traffic *traffic, const burgh_road_row *road) {
    uint32_t count = 0;
    for (uint32_t lane = 1; lane < road->queues.count; lane++) {
        for (uint32_t number = burgh_lane_at(road, lane)->first; number != 0; count++) {
            number = burgh_drive_at(traffic, number)->behind;
        }
    }
    return count;
}

static bool describe(const burgh_traffic *traffic, const burgh_road_row *road,
                     burgh_traffic_road_def *def, burgh_traffic_road_summary *summary) {
    const burgh_traffic_road_def whole = {.flags = road->flags,
                                          .level = road->level,
                                          .id = road->id,
                                          .from = road->from,
                                          .to = road->to,
                                          .street = road->street,
                                          .points = road->points.items,
                                          .bans = road->bans.items,
                                          .point_count = road->points.count,
                                          .ban_count = road->bans.count,
                                          .lanes = road->lanes,
                                          .priority = road->priority,
                                          .barred = road->barred,
                                          .closed = road->closed,
                                          .speed_limit = road->speed_limit,
                                          .inflow = road->inflow,
                                          .outflow = road->outflow,
                                          .lorry_share = road->lorry_share};
    const burgh_traffic_road_summary counts = {.present = count_present(traffic, road),
                                               .vehicles = road->vehicles,
                                               .bicycles = road->bicycles,
                                               .metres = road->metres,
                                               .seconds = road->seconds,
                                               .grams = road->grams,
                                               .length = road->length};
    return (def == NULL || burgh_summary_write(def, &whole, sizeof whole, "burgh_traffic_road_def",
                                               NULL) == BURGH_OK) &&
           (summary == NULL || burgh_summary_write(summary, &counts, sizeof counts,
                                                   "burgh_traffic_road_summary", NULL) == BURGH_OK);
}

bool burgh_traffic_road_at(const burgh_world *world, uint32_t index, burgh_traffic_road_def *def,
                           burgh_traffic_road_summary *summary) {
    const burgh_traffic *traffic = burgh_traffic_of(world);
    return traffic != NULL && index < traffic->roads.rows.count &&
           describe(traffic, burgh_road_row_at(traffic, index), def, summary);
}

bool burgh_traffic_road_find(const burgh_world *world, uint64_t id, burgh_traffic_road_def *def,
                             burgh_traffic_road_summary *summary) {
    const burgh_traffic *traffic = burgh_traffic_of(world);
    const burgh_road_row *road =
        traffic != NULL ? burgh_id_table_find(&traffic->roads, sizeof *road, id) : NULL;
    return road != NULL && describe(traffic, road, def, summary);
}
