/* Makes the traffic layer's roads from the town's streets: one for each piece and direction. */
#include "town/travel/travel.h"

#include "base/random.h"
#include "field/source_ids.h"
#include "town/travel/cuts.h"

/* Metres before a junction within which a signal or a sign is that junction's. */
#define SIGN_REACH 35.0

/* Of the traffic that is assumed for a class of street, the share that crosses the map's edge. */
#define OUTSIDERS 0.33f

#define MOST_BANS 1024
#define MOTORISED (BURGH_MODE_MOTOR | BURGH_MODE_BUS)

typedef struct piece {
    uint64_t id, way;
    const burgh_street_cut *from, *to; /* As it is driven. */
    int direction;
} piece;

typedef struct road_layer {
    burgh_world *world;
    const burgh_allocator *allocator;
    const burgh_town_map *map;
    float outside;
    burgh_extent bounds;
    burgh_street_cuts cuts;
    BURGH_ARRAY(piece) pieces;  /* By the junction that they start at. */
    burgh_row_array starts;     /* Those junctions. */
    burgh_row_array motor_ends; /* The junctions at both ends of what cars may use, sorted. */
    burgh_row_array ids;
    BURGH_ARRAY(burgh_point2) points; /* Of the road in hand, as are the bans. */
    BURGH_ARRAY(burgh_turn_ban) bans;
} road_layer;

static const burgh_street_row *street_of(const road_layer *layer, const burgh_street_cut *cut) {
    return (const burgh_street_row *)layer->map->streets.rows.items + cut->street;
}

static uint32_t kinds_of(uint32_t modes) {
    return (modes & BURGH_MODE_BICYCLE ? 1U << BURGH_VEHICLE_BICYCLE : 0) |
           (modes & BURGH_MODE_BUS ? 1U << BURGH_VEHICLE_BUS : 0) |
           (modes & BURGH_MODE_MOTOR ? BURGH_MOTOR_KINDS & ~(1U << BURGH_VEHICLE_BUS) : 0);
}

static int piece_order(const void *left, const void *right, void *context) {
    const piece *one = left, *other = right;
    (void)context;
    return one->from->junction != other->from->junction
               ? BURGH_COMPARE(one->from->junction, other->from->junction)
               : BURGH_COMPARE(one->id, other->id);
}

/* An id follows from the street and the junctions, so an edit elsewhere leaves it as it is. */
static bool add_pieces(road_layer *layer, const burgh_street_cut *cuts) {
    burgh_town_street_def street = burgh_street_row_describe(street_of(layer, cuts));
    for (int direction = 0; direction < 2; direction++) {
        piece made = {0, street.way, &cuts[direction], &cuts[1 - direction], direction};
        made.id = burgh_random_derive(burgh_random_derive(street.id, made.from->junction),
                                      made.to->junction * 2 + (uint64_t)direction);
        made.id = BURGH_TOWN_IDS | made.id >> 4;
        if (((BURGH_MODE_VEHICLES & ~street.barred[direction]) &&
             !BURGH_ARRAY_PUSH(layer->allocator, &layer->pieces, made)) ||
            ((BURGH_MODE_MOTOR & ~(street.barred[0] & street.barred[1])) &&
             !BURGH_ARRAY_PUSH(layer->allocator, &layer->motor_ends, made.from->junction))) {
            return false;
        }
    }
    layer->bounds =
        burgh_extent_join(layer->bounds, burgh_extent_between(cuts[0].point, cuts[1].point));
    return true;
}

static bool list_pieces(road_layer *layer) {
    for (uint32_t index = 1; index < layer->cuts.count; index++) {
        const burgh_street_cut *cuts = &layer->cuts.items[index - 1];
        bool is_piece = cuts[0].junction != cuts[1].junction || cuts[1].place - cuts[0].place > 2;
        if (cuts[0].street == cuts[1].street && is_piece && !add_pieces(layer, cuts)) {
            return false;
        }
    }
    if (layer->pieces.count > 0) {
        burgh_sort(layer->pieces.items, layer->pieces.count, sizeof(piece), piece_order, NULL);
    }
    for (uint32_t index = 0; index < layer->pieces.count; index++) {
        const piece *made = &layer->pieces.items[index];
        if (!BURGH_ARRAY_PUSH(layer->allocator, &layer->starts, made->from->junction) ||
            !BURGH_ARRAY_PUSH(layer->allocator, &layer->ids, made->id)) {
            return false;
        }
    }
    return burgh_keys_sort(layer->allocator, &layer->motor_ends) &&
           burgh_keys_sort(layer->allocator, &layer->ids);
}

static bool is_between(const piece *road, double place) {
    return road->direction == BURGH_DIRECTION_FORWARD
               ? road->from->place < place && place < road->to->place
               : road->to->place < place && place < road->from->place;
}

static bool trace_points(road_layer *layer, const piece *road) {
    const burgh_point2 *points = street_of(layer, road->from)->points.items;
    int step = road->direction == BURGH_DIRECTION_FORWARD ? 1 : -1;
    layer->points.count = 0;
    bool fits = BURGH_ARRAY_PUSH(layer->allocator, &layer->points, road->from->point);
    for (int index = (int)(step > 0 ? floor(road->from->place) : ceil(road->from->place)) + step;
         fits && is_between(road, index); index += step) {
        /* One that is all but on a junction would give the road a false heading there. */
        bool is_apart = burgh_point2_distance(points[index], road->from->point) > 0.05 &&
                        burgh_point2_distance(points[index], road->to->point) > 0.05;
        fits = !is_apart || BURGH_ARRAY_PUSH(layer->allocator, &layer->points, points[index]);
    }
    return fits && BURGH_ARRAY_PUSH(layer->allocator, &layer->points, road->to->point);
}

/* Bans each way on from `last` that goes along the rule's `via`, if it has one, and then into its
 * `to`. `ban` holds the roads so far. */
static bool add_bans(road_layer *layer, const piece *last, const burgh_street_rule *rule,
                     burgh_turn_ban ban) {
    uint32_t count = ban.count++;
    for (uint32_t index = burgh_keys_below(&layer->starts, last->to->junction);
         index < layer->starts.count && layer->starts.items[index] == last->to->junction; index++) {
        const piece *next = &layer->pieces.items[index];
        bool turns_round = next->to == last->from;
        bool is_banned = next->way == rule->to &&
                         (rule->via != 0 ? count > 0 : next->way != last->way || turns_round);
        ban.roads[count] = next->id;
        if (is_banned && layer->bans.count < MOST_BANS &&
            !BURGH_ARRAY_PUSH(layer->allocator, &layer->bans, ban)) {
            return false;
        }
        if (next->way == rule->via && !turns_round && ban.count < BURGH_COUNT(ban.roads) &&
            !add_bans(layer, next, rule, ban)) {
            return false;
        }
    }
    return true;
}

static bool apply_rules(road_layer *layer, const piece *road, const burgh_town_street_def *street,
                        burgh_traffic_road_def *def) {
    layer->bans.count = 0;
    for (uint32_t index = 0; index < street->rule_count; index++) {
        const burgh_street_rule *rule = &street->rules[index];
        uint32_t kinds = kinds_of(rule->modes[road->direction]);
        bool is_at_end = rule->point == road->to->place;
        if (kinds == 0 || !(is_at_end || is_between(road, rule->point))) {
            continue;
        }
        double ahead = burgh_point2_distance(street->points[rule->point], road->to->point);
        double behind = burgh_point2_distance(street->points[rule->point], road->from->point);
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
    const burgh_row_array *ends = &layer->motor_ends;
    burgh_point2 middle = burgh_extent_middle(layer->bounds);
    return burgh_keys_below(ends, end->junction + 1) - burgh_keys_below(ends, end->junction) == 1 &&
           (fabs(end->point.x - middle.x) * 2 > layer->bounds.high.x - middle.x ||
            fabs(end->point.y - middle.y) * 2 > layer->bounds.high.y - middle.y);
}

static burgh_traffic_road_def road_of(const road_layer *layer, const piece *road,
                                      const burgh_town_street_def *street) {
    static const uint32_t priorities[] = {
        [BURGH_STREET_PATH] = 0,      [BURGH_STREET_SERVICE] = 1, [BURGH_STREET_RESIDENTIAL] = 2,
        [BURGH_STREET_SECONDARY] = 3, [BURGH_STREET_MAIN] = 4,    [BURGH_STREET_MOTORWAY] = 5};
    bool is_two_way = MOTORISED & ~street->barred[1 - road->direction];
    bool has_doors = !street->no_doors && street->level == 0 &&
                     (burgh_street_modes(street_of(layer, road->from), 0) & BURGH_MODE_WALK);
    float flow = street->vehicles_per_day / (is_two_way ? 2.0f : 1.0f);
    flow *= street->traffic_known || street->street_class == BURGH_STREET_MOTORWAY ? 1 : OUTSIDERS;
    return (burgh_traffic_road_def){
        .struct_size = sizeof(burgh_traffic_road_def),
        .flags = (street->roundabout ? BURGH_ROAD_ROUNDABOUT : 0U) |
                 (has_doors ? 0U : BURGH_ROAD_NO_STOPPING) |
                 (is_two_way ? BURGH_ROAD_TWO_WAY : 0U) |
                 (road->direction == BURGH_DIRECTION_BACKWARD ? BURGH_ROAD_BACKWARD : 0U),
        .id = road->id,
        .from = road->from->junction,
        .to = road->to->junction,
        .street = street->id,
        .points = layer->points.items,
        .point_count = layer->points.count,
        .lanes = BURGH_MAX(street->lanes[road->direction], 1),
        .priority = priorities[street->street_class],
        .barred = kinds_of(street->barred[road->direction]),
        .closed = kinds_of(street->closed),
        .speed_limit = BURGH_MAX(street->speed_limit, 1),
        .inflow = leads_outside(layer, road->from) ? BURGH_MIN(flow * layer->outside, 1e6f) : 0,
        .outflow = leads_outside(layer, road->to) ? flow : 0,
        .lorry_share = street->lorry_share,
        .level = street->level};
}

static bool are_same(const void *left, const void *right, size_t size) {
    return size == 0 || memcmp(left, right, size) == 0;
}

/* Setting a road sends every vehicle looking for its way, so it is done only for a change. */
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
    burgh_town_street_def street = burgh_street_row_describe(street_of(layer, road->from));
    burgh_traffic_road_def def = road_of(layer, road, &street);
    if (!apply_rules(layer, road, &street, &def)) {
        return BURGH_FAIL_MEMORY(error);
    }
    bool has_length = burgh_polyline_metres(def.points, def.point_count) >= 0.005;
    return has_length && !is_laid(layer->world, &def)
               ? burgh_traffic_road_define(layer->world, &def, error)
               : BURGH_OK;
}

static burgh_status lay_roads(road_layer *layer, burgh_error *error) {
    if (!burgh_streets_cut_for_vehicles(layer->allocator, layer->map, &layer->cuts) ||
        !list_pieces(layer)) {
        return BURGH_FAIL_MEMORY(error);
    }
    for (uint32_t index = 0; index < layer->pieces.count; index++) {
        BURGH_TRY(lay_road(layer, &layer->pieces.items[index], error));
    }
    /* A removal may move the rows, so the ids are gathered first. */
    burgh_row_array *gone = &layer->starts;
    gone->count = 0;
    const burgh_traffic *traffic = burgh_traffic_of(layer->world);
    for (uint32_t row = 0; row < traffic->roads.rows.count; row++) {
        const burgh_road_row *road = burgh_road_row_at(traffic, row);
        uint32_t place = burgh_keys_below(&layer->ids, road->id);
        if (road->id >> 60 == BURGH_TOWN_IDS >> 60 && !(road->flags & BURGH_ROAD_REMOVED) &&
            (place == layer->ids.count || layer->ids.items[place] != road->id) &&
            !BURGH_ARRAY_PUSH(layer->allocator, gone, road->id)) {
            return BURGH_FAIL_MEMORY(error);
        }
    }
    for (uint32_t index = 0; index < gone->count; index++) {
        BURGH_TRY(burgh_traffic_road_remove(layer->world, gone->items[index], error));
    }
    return BURGH_OK;
}

burgh_status burgh_travel_lay_roads(burgh_world *world, const burgh_town_map *map, float outside,
                                    burgh_error *error) {
    road_layer layer = {.world = world,
                        .allocator = burgh_world_allocator(world),
                        .map = map,
                        .outside = outside,
                        .bounds = BURGH_EMPTY_EXTENT};
    burgh_status status = lay_roads(&layer, error);
    void *const blocks[] = {layer.cuts.items, layer.pieces.items, layer.starts.items,
                            layer.ids.items,  layer.points.items, layer.motor_ends.items,
                            layer.bans.items};
    for (uint32_t index = 0; index < BURGH_COUNT(blocks); index++) {
        burgh_release(layer.allocator, blocks[index]);
    }
    return status;
}
