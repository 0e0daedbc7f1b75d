/* Streets and barriers, cut into pieces at the frame, at missing nodes and at gates. */
#include "formats/map/network.h"

#include "base/vector.h"

#define LEAST_LENGTH 0.01 /* Metres. */
#define MAX_RULES 65535

/* Short pieces have small boxes, so a door's way is tested against few of them. */
#define BARRIER_POINTS 16

/* A way as it is traced, at the end of the map's points and rules. */
typedef struct line_tracer {
    burgh_map_builder *builder;
    burgh_map_network *network; /* NULL for a barrier. */
    const burgh_map_object *way;
    burgh_map_feature piece;
    uint32_t first_joint;
} line_tracer;

static void start_piece(line_tracer *trace) {
    trace->piece.first_point = trace->builder->map->points.count;
    trace->piece.first_rule = trace->builder->map->rules.count;
    trace->first_joint = trace->network != NULL ? trace->network->joints.count : 0;
}

static bool end_piece(line_tracer *trace) {
    burgh_map *map = trace->builder->map;
    burgh_map_feature *piece = &trace->piece;
    piece->point_count = map->points.count - piece->first_point;
    piece->rule_count = map->rules.count - piece->first_rule;
    double length =
        burgh_polyline_metres(map->points.items + piece->first_point, piece->point_count);
    if (length < LEAST_LENGTH) {
        map->points.count = piece->first_point;
        map->rules.count = piece->first_rule;
        if (trace->network != NULL) {
            trace->network->joints.count = trace->first_joint;
        }
        return true;
    }
    if (trace->network != NULL && !(piece->traits.flags & BURGH_TRAIT_CLOSED)) {
        map->summary.streets++;
        map->summary.street_metres += length;
    }
    burgh_map_features *features = trace->network != NULL ? &map->streets : &map->barriers;
    bool added = BURGH_ARRAY_PUSH(NULL, features, *piece);
    piece->id += BURGH_MAP_PIECE_ID;
    start_piece(trace);
    return added;
}

static bool stops_walkers(const burgh_map_traits *node) {
    return node->road.barred[0] & BURGH_MODE_WALK;
}

/* A private gate, or the mouth of a private way. */
static bool may_be_shut(const line_tracer *trace, const burgh_map_object *node) {
    return (burgh_map_traits_of(trace->builder, node)->flags & BURGH_TRAIT_PRIVATE) ||
           ((trace->piece.traits.flags & BURGH_TRAIT_PRIVATE) &&
            burgh_map_node_is_public(trace->network, node));
}

/* At the last point so far. */
static bool add_rule(const line_tracer *trace, burgh_street_rule_kind kind, const uint8_t modes[2],
                     uint64_t to, uint64_t via) {
    burgh_map *map = trace->builder->map;
    burgh_street_rule rule = {.point = map->points.count - 1 - trace->piece.first_point,
                              .kind = (uint8_t)kind,
                              .modes = {modes[0], modes[1]},
                              .to = to,
                              .via = via};
    return BURGH_ARRAY_PUSH(NULL, &map->rules, rule);
}

static bool add_signs(const line_tracer *trace, const burgh_map_object *node, uint32_t index) {
    const burgh_map_traits *traits = burgh_map_traits_of(trace->builder, node);
    bool sound =
        !(traits->flags & (BURGH_TRAIT_SIGNAL | BURGH_TRAIT_GIVE_WAY)) ||
        add_rule(trace,
                 traits->flags & BURGH_TRAIT_SIGNAL ? BURGH_RULE_SIGNAL : BURGH_RULE_GIVE_WAY,
                 traits->road.bound, 0, 0);
    const burgh_map_network *network = trace->network;
    uint64_t place = burgh_map_key(trace->builder, node, trace->way);
    for (uint32_t next = burgh_map_first_turn(network, place);
         sound && next < network->turns.count && network->turns.items[next].place == place;
         next++) {
        const burgh_map_turn *turn = &network->turns.items[next];
        const uint8_t arriving[2] = {index > 0 ? turn->modes : 0,
                                     index + 1 < trace->way->count ? turn->modes : 0};
        sound = add_rule(trace, BURGH_RULE_NO_TURN, arriving, turn->to, turn->via);
    }
    return sound;
}

/* Notes what node `index` of a street, which is its last point so far, means for it. */
static bool pass_node(const line_tracer *trace, uint32_t index) {
    burgh_map_builder *builder = trace->builder;
    const burgh_map_object *node = burgh_map_way_node(builder, trace->way, index);
    const burgh_map_traits *traits = burgh_map_traits_of(builder, node);
    const uint8_t *barred = trace->piece.traits.road.barred;
    bool has_vehicles = BURGH_MODE_VEHICLES & ~(barred[0] & barred[1]);
    if ((has_vehicles && !add_signs(trace, node, index)) ||
        ((traits->flags & BURGH_TRAIT_BARRIER) &&
         !add_rule(trace, BURGH_RULE_NO_ENTRY, traits->road.barred, 0, 0))) {
        return false;
    }
    if ((trace->piece.traits.flags & BURGH_TRAIT_CLOSED) || stops_walkers(traits)) {
        return true;
    }
    burgh_map_joint joint = {(uint32_t)(node - builder->objects.nodes.items),
                             builder->map->streets.count, 0};
    if (may_be_shut(trace, node)) {
        if (!add_rule(trace, BURGH_RULE_NO_ENTRY, (const uint8_t[2]){0}, 0, 0)) {
            return false;
        }
        joint.gate = builder->map->rules.count;
    }
    return BURGH_ARRAY_PUSH(NULL, &trace->network->joints, joint);
}

static bool add_point(const line_tracer *trace, burgh_point2 point, bool is_node, uint32_t index) {
    return BURGH_ARRAY_PUSH(NULL, &trace->builder->map->points, point) &&
           (!is_node || trace->network == NULL || pass_node(trace, index));
}

static bool ends_piece(const line_tracer *trace, const burgh_map_object *node) {
    const burgh_map *map = trace->builder->map;
    if (trace->network == NULL) {
        return map->points.count - trace->piece.first_point >= BARRIER_POINTS;
    }
    return stops_walkers(burgh_map_traits_of(trace->builder, node)) || may_be_shut(trace, node);
}

/* The one that ends at node `index`. */
static bool add_segment(line_tracer *trace, uint32_t index, burgh_point2 from, burgh_point2 to) {
    burgh_map_builder *builder = trace->builder;
    bool enters = !burgh_extent_holds(builder->frame, from),
         leaves = !burgh_extent_holds(builder->frame, to);
    if (!burgh_segment_clip(&from, &to, builder->frame)) {
        return true;
    }
    bool starts = builder->map->points.count == trace->piece.first_point;
    return (!starts || add_point(trace, from, !enters, index - 1)) &&
           (burgh_point2_distance(from, to) == 0 || add_point(trace, to, !leaves, index)) &&
           (!(leaves || ends_piece(trace, burgh_map_way_node(builder, trace->way, index))) ||
            end_piece(trace));
}

static bool add_line(line_tracer *trace) {
    const burgh_map_object *way = trace->way;
    trace->piece = (burgh_map_feature){.id = (uint64_t)way->id,
                                       .way = (uint64_t)way->id,
                                       .traits = *burgh_map_traits_of(trace->builder, way)};
    start_piece(trace);
    burgh_point2 before = {0};
    bool sound = true, has_before = false;
    for (uint32_t index = 0; sound && index < way->count; index++) {
        const burgh_map_object *node = burgh_map_way_node(trace->builder, way, index);
        if (node == NULL) {
            sound = end_piece(trace);
        } else {
            burgh_point2 point = burgh_map_node_point(trace->builder, node);
            sound = !has_before || add_segment(trace, index, before, point);
            before = point;
        }
        has_before = node != NULL;
    }
    return sound && end_piece(trace);
}

static bool add_lines(burgh_map_builder *builder, burgh_map_network *network, uint32_t flag) {
    line_tracer trace = {.builder = builder, .network = network};
    for (uint32_t index = 0; index < builder->objects.ways.count; index++) {
        trace.way = &builder->objects.ways.items[index];
        if ((burgh_map_traits_of(builder, trace.way)->flags & flag) && !add_line(&trace)) {
            return false;
        }
    }
    return true;
}

/* Those of the gates that stayed open. */
static void drop_idle_rules(const burgh_map *map, burgh_map_feature *street) {
    uint32_t kept = 0;
    for (uint32_t index = 0; index < street->rule_count && kept < MAX_RULES; index++) {
        burgh_street_rule rule = map->rules.items[street->first_rule + index];
        if ((rule.modes[0] | rule.modes[1]) != 0) {
            map->rules.items[street->first_rule + kept++] = rule;
        }
    }
    street->rule_count = kept;
}

bool burgh_map_add_streets(burgh_map_builder *builder) {
    burgh_map_network network = {.builder = builder};
    bool sound = burgh_map_network_survey(&network) &&
                 add_lines(builder, &network, BURGH_TRAIT_STREET) &&
                 burgh_map_network_connect(&network);
    for (uint32_t index = 0; sound && index < builder->map->streets.count; index++) {
        drop_idle_rules(builder->map, &builder->map->streets.items[index]);
    }
    BURGH_ARRAY_FREE(NULL, &network.keys);
    BURGH_ARRAY_FREE(NULL, &network.turns);
    BURGH_ARRAY_FREE(NULL, &network.joints);
    return sound;
}

bool burgh_map_add_barriers(burgh_map_builder *builder) {
    return add_lines(builder, NULL, BURGH_TRAIT_BARRIER);
}
