/* Makes the traffic layer's roads from the town's streets: one for each piece and direction. It
 * looks only at the streets round an edit. */
#include "town/travel/travel.h"

#include "base/random.h"
#include "field/source_ids.h"
#include "town/travel/cuts.h"

/* Metres before a junction within which a signal or a sign is that junction's. */
#define SIGN_REACH 35.0

/* Of the traffic that is assumed for a class of street, the share that crosses the map's edge. */
#define OUTSIDERS 0.33f

/* The lanes of a motorway that carries all the traffic of its class. A slip road has fewer. */
#define MOTORWAY_LANES 2

#define MOST_BANS 1024
#define MOTORISED (BURGH_MODE_MOTOR | BURGH_MODE_BUS)

typedef struct piece {
    uint64_t id;
    const burgh_street_row *street;
    burgh_street_cut from, to; /* As it is driven. */
    int direction;
} piece;

typedef BURGH_ARRAY(piece) piece_array;

typedef struct road_layer {
    burgh_world *world;
    const burgh_allocator *allocator;
    const burgh_town_map *map;
    const burgh_travel *travel;
    burgh_row_array streets;   /* The rows of those that are to be laid, sorted. */
    burgh_road_numbers nearby; /* The rows of roads that the edits may have done away with. */
    burgh_row_array old_ids;   /* Theirs. */
    burgh_row_array ids;       /* Of the roads that the streets have now. */
    burgh_street_cuts cuts;    /* Of the street in hand, as are the pieces. */
    piece_array pieces;
    BURGH_ARRAY(burgh_point2) points; /* Of the road in hand, as are the bans. */
    BURGH_ARRAY(burgh_turn_ban) bans;
} road_layer;

static const burgh_street_row *street_at(const road_layer *layer, uint64_t row) {
    return (const burgh_street_row *)layer->map->streets.rows.items + row;
}

static uint64_t way_of(const burgh_street_row *street) {
    return street->way != 0 ? street->way : street->id;
}

static uint32_t kinds_of(uint32_t modes) {
    return (modes & BURGH_MODE_BICYCLE ? 1U << BURGH_VEHICLE_BICYCLE : 0) |
           (modes & BURGH_MODE_BUS ? 1U << BURGH_VEHICLE_BUS : 0) |
           (modes & BURGH_MODE_MOTOR ? BURGH_MOTOR_KINDS & ~(1U << BURGH_VEHICLE_BUS) : 0);
}

/* Adds a street's pieces. An id follows from the street and the junctions, so an edit elsewhere
 * leaves it as it is. */
static bool add_pieces(road_layer *layer, uint32_t row, piece_array *pieces) {
    bool fits = burgh_street_cut_for_vehicles(layer->allocator, layer->map, row, &layer->cuts);
    burgh_town_street_def street = burgh_street_row_describe(street_at(layer, row));
    for (uint32_t index = 0; fits && index + 1 < layer->cuts.count; index++) {
        const burgh_street_cut *ends = &layer->cuts.items[index];
        bool is_piece = ends[0].junction != ends[1].junction || ends[1].place - ends[0].place > 2;
        for (int direction = 0; fits && is_piece && direction < 2; direction++) {
            piece made = {0, street_at(layer, row), ends[direction], ends[1 - direction],
                          direction};
            made.id = burgh_random_derive(burgh_random_derive(street.id, made.from.junction),
                                          made.to.junction * 2 + (uint64_t)direction);
            made.id = BURGH_TOWN_IDS | made.id >> 4;
            fits = !(BURGH_MODE_VEHICLES & ~street.barred[direction]) ||
                   BURGH_ARRAY_PUSH(layer->allocator, pieces, made);
        }
    }
    return fits;
}

/* Adds the rows of the streets that may meet a box, and sorts them. */
static bool add_streets_near(const road_layer *layer, burgh_extent box, burgh_row_array *rows) {
    return burgh_rows_near(layer->allocator, &layer->map->street_boxes, &(burgh_list){&box, 1, 0},
                           2 * BURGH_JOINING_GAP, rows, NULL) == BURGH_OK;
}

static bool is_between(const piece *road, double place) {
    return road->direction == BURGH_DIRECTION_FORWARD
               ? road->from.place < place && place < road->to.place
               : road->to.place < place && place < road->from.place;
}

static bool trace_points(road_layer *layer, const piece *road) {
    const burgh_point2 *points = road->street->points.items;
    int step = road->direction == BURGH_DIRECTION_FORWARD ? 1 : -1;
    layer->points.count = 0;
    bool fits = BURGH_ARRAY_PUSH(layer->allocator, &layer->points, road->from.point);
    for (int index = (int)(step > 0 ? floor(road->from.place) : ceil(road->from.place)) + step;
         fits && is_between(road, index); index += step) {
        /* One that is all but on a junction would give the road a false heading there. */
        bool is_apart = burgh_point2_distance(points[index], road->from.point) > 0.05 &&
                        burgh_point2_distance(points[index], road->to.point) > 0.05;
        fits = !is_apart || BURGH_ARRAY_PUSH(layer->allocator, &layer->points, points[index]);
    }
    return fits && BURGH_ARRAY_PUSH(layer->allocator, &layer->points, road->to.point);
}

/* Bans each way on from `last` that goes along the rule's `via`, if it has one, and then into its
 * `to`. `ban` holds the roads so far. */
static bool add_bans(road_layer *layer, const piece *last, const burgh_street_rule *rule,
                     burgh_turn_ban ban) {
    uint32_t count = ban.count++;
    burgh_row_array rows = {0};
    piece_array pieces = {0};
    bool fits = add_streets_near(layer, (burgh_extent){last->to.point, last->to.point}, &rows);
    for (uint32_t index = 0; fits && index < rows.count; index++) {
        uint64_t way = way_of(street_at(layer, rows.items[index]));
        fits = (way != rule->to && way != rule->via) ||
               add_pieces(layer, (uint32_t)rows.items[index], &pieces);
    }
    for (uint32_t index = 0; fits && index < pieces.count; index++) {
        const piece *next = &pieces.items[index];
        uint64_t way = way_of(next->street);
        if (next->from.junction != last->to.junction) {
            continue;
        }
        bool turns_round = next->street == last->street && next->to.place == last->from.place;
        bool is_banned = way == rule->to &&
                         (rule->via != 0 ? count > 0 : way != way_of(last->street) || turns_round);
        ban.roads[count] = next->id;
        fits = !is_banned || layer->bans.count == MOST_BANS ||
               BURGH_ARRAY_PUSH(layer->allocator, &layer->bans, ban);
        if (fits && way == rule->via && !turns_round && ban.count < BURGH_LONGEST_BAN) {
            fits = add_bans(layer, next, rule, ban);
        }
    }
    BURGH_ARRAY_FREE(layer->allocator, &rows);
    BURGH_ARRAY_FREE(layer->allocator, &pieces);
    return fits;
}

static bool apply_rules(road_layer *layer, const piece *road, const burgh_town_street_def *street,
                        burgh_traffic_road_def *def) {
    layer->bans.count = 0;
    for (uint32_t index = 0; index < street->rule_count; index++) {
        const burgh_street_rule *rule = &street->rules[index];
        uint32_t kinds = kinds_of(rule->modes[road->direction]);
        bool is_at_end = rule->point == road->to.place;
        if (kinds == 0 || !(is_at_end || is_between(road, rule->point))) {
            continue;
        }
        double ahead = burgh_point2_distance(street->points[rule->point], road->to.point);
        double behind = burgh_point2_distance(street->points[rule->point], road->from.point);
        if (rule->kind == BURGH_RULE_NO_ENTRY) {
            def->barred |= kinds;
        } else if (rule->kind != BURGH_RULE_NO_TURN && ahead <= BURGH_MIN(SIGN_REACH, behind)) {
            def->flags |= rule->kind == BURGH_RULE_SIGNAL ? BURGH_ROAD_SIGNAL : BURGH_ROAD_GIVE_WAY;
        } else if (rule->kind == BURGH_RULE_NO_TURN && is_at_end &&
                   !add_bans(layer, road, rule,
                             (burgh_turn_ban){.exempt = BURGH_ALL_KINDS & ~kinds})) {
            return false;
        }
    }
    def->bans = layer->bans.items;
    def->ban_count = layer->bans.count;
    return true;
}

/* A through road does not just stop. Where one does in the outer half of the map, it goes on. */
static bool leads_outside(const road_layer *layer, const burgh_street_cut *end) {
    const burgh_extent *bounds = &layer->travel->bounds;
    burgh_point2 middle = burgh_extent_middle(*bounds);
    return end->is_dead_end && (fabs(end->point.x - middle.x) * 2 > bounds->high.x - middle.x ||
                                fabs(end->point.y - middle.y) * 2 > bounds->high.y - middle.y);
}

static burgh_traffic_road_def road_of(const road_layer *layer, const piece *road,
                                      const burgh_town_street_def *street) {
    static const uint32_t priorities[] = {
        [BURGH_STREET_PATH] = 0,      [BURGH_STREET_SERVICE] = 1, [BURGH_STREET_RESIDENTIAL] = 2,
        [BURGH_STREET_SECONDARY] = 3, [BURGH_STREET_MAIN] = 4,    [BURGH_STREET_MOTORWAY] = 5};
    bool is_two_way = MOTORISED & ~street->barred[1 - road->direction];
    bool has_doors = !street->no_doors && street->level == 0 &&
                     (burgh_street_modes(road->street, 0) & BURGH_MODE_WALK);
    float flow = street->vehicles_per_day / (is_two_way ? 2.0f : 1.0f);
    uint32_t lanes = BURGH_MAX(street->lanes[road->direction], 1);
    bool is_guessed_motorway =
        !street->traffic_known && street->street_class == BURGH_STREET_MOTORWAY;
    if (!street->traffic_known) {
        flow *= is_guessed_motorway ? (float)BURGH_MIN(lanes, MOTORWAY_LANES) / MOTORWAY_LANES
                                    : OUTSIDERS;
    }
    float inflow = BURGH_MIN(flow * layer->travel->settings.outside_scale, 1e6f);
    return (burgh_traffic_road_def){
        .struct_size = sizeof(burgh_traffic_road_def),
        .flags = (street->roundabout ? BURGH_ROAD_ROUNDABOUT : 0U) |
                 (has_doors ? 0U : BURGH_ROAD_NO_STOPPING) |
                 (is_two_way ? BURGH_ROAD_TWO_WAY : 0U) |
                 (is_guessed_motorway ? BURGH_ROAD_MAY_BE_SLIP : 0U) |
                 (road->direction == BURGH_DIRECTION_BACKWARD ? BURGH_ROAD_BACKWARD : 0U),
        .id = road->id,
        .from = road->from.junction,
        .to = road->to.junction,
        .street = street->id,
        .points = layer->points.items,
        .point_count = layer->points.count,
        .lanes = lanes,
        .priority = priorities[street->street_class],
        .barred = kinds_of(street->barred[road->direction]),
        .closed = kinds_of(street->closed),
        .speed_limit = BURGH_MAX(street->speed_limit, 1),
        .inflow = leads_outside(layer, &road->from) ? inflow : 0,
        .outflow = leads_outside(layer, &road->to) ? flow : 0,
        .lorry_share = street->lorry_share,
        .level = street->level};
}

static bool are_same(const void *left, const void *right, size_t size) {
    return size == 0 || memcmp(left, right, size) == 0;
}

/* Setting a road sends those who were to take it looking for their way, so it is done only for a
 * change. */
static bool is_laid(const burgh_world *world, const burgh_traffic_road_def *def) {
    burgh_traffic_road_def old = {.struct_size = sizeof old};
    if (!burgh_traffic_road_find(world, def->id, &old, NULL) ||
        old.point_count != def->point_count || old.ban_count != def->ban_count ||
        !are_same(old.points, def->points, def->point_count * sizeof *def->points) ||
        !are_same(old.bans, def->bans, def->ban_count * sizeof *def->bans)) {
        return false;
    }
    old.points = def->points;
    old.bans = def->bans;
    return are_same(&old, def, sizeof old);
}

static burgh_status lay_road(road_layer *layer, const piece *road, burgh_error *error) {
    if (!trace_points(layer, road)) {
        return BURGH_FAIL_MEMORY(error);
    }
    burgh_town_street_def street = burgh_street_row_describe(road->street);
    burgh_traffic_road_def def = road_of(layer, road, &street);
    if (!apply_rules(layer, road, &street, &def)) {
        return BURGH_FAIL_MEMORY(error);
    }
    bool has_length = burgh_polyline_metres(def.points, def.point_count) >= 0.005;
    return has_length && !is_laid(layer->world, &def)
               ? burgh_traffic_road_define(layer->world, &def, error)
               : BURGH_OK;
}

/* Whether a street bans a turn into one way, or along it, or along it into another. */
static bool bans_turn(const burgh_street_row *street, uint64_t via, uint64_t way) {
    const burgh_street_rule *rules = street->rules.items;
    for (uint32_t index = 0; index < street->rules.count; index++) {
        if (rules[index].kind == BURGH_RULE_NO_TURN &&
            (rules[index].via == way ||
             (rules[index].to == way && (rules[index].via == 0 || rules[index].via == via)))) {
            return true;
        }
    }
    return false;
}

static burgh_box_search search_beside(const road_layer *layer, uint64_t row) {
    burgh_extent box = burgh_line_box(&street_at(layer, row)->points);
    return burgh_box_index_search(&layer->map->street_boxes,
                                  burgh_extent_grow(box, BURGH_JOINING_GAP));
}

/* Bans name pieces, so they have to follow a street that is cut anew. It is beside the one that
 * holds them, or beside the way that they go along. */
static bool add_ban_holders(road_layer *layer, uint64_t row) {
    uint64_t way = way_of(street_at(layer, row));
    bool fits = true;
    burgh_box_search near = search_beside(layer, row);
    for (uint32_t via = 0; burgh_box_search_next(&near, &via);) {
        burgh_box_search further = search_beside(layer, via);
        for (uint32_t holder = 0; fits && burgh_box_search_next(&further, &holder);) {
            fits = !bans_turn(street_at(layer, holder), way_of(street_at(layer, via)), way) ||
                   BURGH_ARRAY_PUSH(layer->allocator, &layer->streets, holder);
        }
    }
    return fits;
}

static burgh_status list_streets(road_layer *layer, const burgh_list *boxes, burgh_error *error) {
    burgh_row_array *streets = &layer->streets;
    BURGH_TRY(burgh_rows_near(layer->allocator, &layer->map->street_boxes, boxes,
                              2 * BURGH_JOINING_GAP, streets, error));
    uint32_t count = streets->count < layer->map->streets.rows.count ? streets->count : 0;
    for (uint32_t index = 0; index < count; index++) {
        if (!add_ban_holders(layer, streets->items[index])) {
            return BURGH_FAIL_MEMORY(error);
        }
    }
    return burgh_rows_sort(layer->allocator, streets, error);
}

static bool has_key(const burgh_row_array *keys, uint64_t key) {
    uint32_t place = burgh_keys_below(keys, key);
    return place < keys->count && keys->items[place] == key;
}

/* A road that an edit does away with passes through the edit's box. Ids are kept, since laying may
 * move the rows. */
static burgh_status list_old_roads(road_layer *layer, const burgh_list *boxes, burgh_error *error) {
    burgh_traffic_context context;
    BURGH_TRY(burgh_traffic_open(layer->world, &context, error));
    BURGH_TRY(burgh_network_build(layer->world, context.traffic, error));
    bool fits = true;
    for (uint32_t index = 0; fits && index < boxes->count; index++) {
        burgh_extent box = ((const burgh_extent *)boxes->items)[index];
        fits = burgh_roads_near(layer->allocator, &context.traffic->network,
                                burgh_extent_grow(box, 2 * BURGH_JOINING_GAP), &layer->nearby);
    }
    for (uint32_t index = 0; fits && index < layer->nearby.count; index++) {
        const burgh_road_row *road = burgh_road_row_at(context.traffic, layer->nearby.items[index]);
        const burgh_street_row *street =
            burgh_id_table_find(&layer->map->streets, sizeof *street, road->street);
        if (road->id >> 60 == BURGH_TOWN_IDS >> 60 && !(road->flags & BURGH_ROAD_REMOVED) &&
            (street == NULL ||
             has_key(&layer->streets, (uint64_t)(street - street_at(layer, 0))))) {
            fits = BURGH_ARRAY_PUSH(layer->allocator, &layer->old_ids, road->id);
        }
    }
    return fits ? burgh_rows_sort(layer->allocator, &layer->old_ids, error)
                : BURGH_FAIL_MEMORY(error);
}

static burgh_status lay_street(road_layer *layer, uint32_t row, burgh_error *error) {
    layer->pieces.count = 0;
    if (!add_pieces(layer, row, &layer->pieces)) {
        return BURGH_FAIL_MEMORY(error);
    }
    for (uint32_t index = 0; index < layer->pieces.count; index++) {
        BURGH_TRY(lay_road(layer, &layer->pieces.items[index], error));
        if (!BURGH_ARRAY_PUSH(layer->allocator, &layer->ids, layer->pieces.items[index].id)) {
            return BURGH_FAIL_MEMORY(error);
        }
    }
    return BURGH_OK;
}

static burgh_status lay_roads(road_layer *layer, const burgh_list *boxes, burgh_extent *bounds,
                              burgh_error *error) {
    BURGH_TRY(list_streets(layer, boxes, error));
    BURGH_TRY(list_old_roads(layer, boxes, error));
    for (uint32_t index = 0; index < layer->streets.count; index++) {
        const burgh_street_row *street = street_at(layer, layer->streets.items[index]);
        if (street->street_class != BURGH_STREET_PATH) {
            *bounds = burgh_extent_join(*bounds, burgh_line_box(&street->points));
        }
    }
    for (uint32_t index = 0; index < layer->streets.count; index++) {
        BURGH_TRY(lay_street(layer, (uint32_t)layer->streets.items[index], error));
    }
    BURGH_TRY(burgh_rows_sort(layer->allocator, &layer->ids, error));
    for (uint32_t index = 0; index < layer->old_ids.count; index++) {
        uint64_t id = layer->old_ids.items[index];
        BURGH_TRY(has_key(&layer->ids, id) ? BURGH_OK
                                           : burgh_traffic_road_remove(layer->world, id, error));
    }
    return BURGH_OK;
}

burgh_status burgh_travel_lay_roads(burgh_world *world, const burgh_town_map *map,
                                    burgh_travel *travel, const burgh_list *boxes,
                                    burgh_error *error) {
    road_layer layer = {
        .world = world, .allocator = burgh_world_allocator(world), .map = map, .travel = travel};
    burgh_status status = lay_roads(&layer, boxes, &travel->bounds, error);
    void *const blocks[] = {layer.streets.items, layer.nearby.items, layer.old_ids.items,
                            layer.ids.items,     layer.cuts.items,   layer.pieces.items,
                            layer.points.items,  layer.bans.items};
    for (uint32_t index = 0; index < BURGH_COUNT(blocks); index++) {
        burgh_release(layer.allocator, blocks[index]);
    }
    return status;
}
