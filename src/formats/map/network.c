/* How a map's ways meet: at which nodes, with which forbidden turns, and in which connected parts.
 */
#include "formats/map/network.h"

#include "base/sort.h"

#include <string.h>

/* A connected part is a scrap if it is shorter than both of these. */
#define SCRAP_SHARE_OF_LONGEST 0.1
#define SCRAP_METRES 2000.0

#define MOST_WAYS_AT_A_NODE 32

uint32_t burgh_map_first_turn(const burgh_map_network *network, uint64_t place) {
    return burgh_map_first_from(network->turns.items, network->turns.count, sizeof(burgh_map_turn),
                                place);
}

/* The streets that have a node, by rank. NULL past the last. */
static const burgh_map_object *way_at(const burgh_map_network *network,
                                      const burgh_map_object *node, uint32_t rank) {
    const burgh_map_objects *objects = &network->builder->objects;
    uint64_t number = (uint64_t)(node - objects->nodes.items);
    uint32_t index = burgh_map_first_from(network->keys.items, network->keys.count,
                                          sizeof(uint64_t), number << 32) +
                     rank;
    return rank < MOST_WAYS_AT_A_NODE && index < network->keys.count &&
                   network->keys.items[index] >> 32 == number
               ? &objects->ways.items[(uint32_t)network->keys.items[index]]
               : NULL;
}

bool burgh_map_node_is_public(const burgh_map_network *network, const burgh_map_object *node) {
    const burgh_map_object *way;
    for (uint32_t rank = 0; (way = way_at(network, node, rank)) != NULL; rank++) {
        if (!(burgh_map_traits_of(network->builder, way)->flags &
              (BURGH_TRAIT_PRIVATE | BURGH_TRAIT_CLOSED))) {
            return true;
        }
    }
    return false;
}

static bool list_keys(burgh_map_network *network) {
    const burgh_map_builder *builder = network->builder;
    for (uint32_t number = 0; number < builder->objects.ways.count; number++) {
        const burgh_map_object *way = &builder->objects.ways.items[number];
        uint32_t count =
            burgh_map_traits_of(builder, way)->flags & BURGH_TRAIT_STREET ? way->count : 0;
        for (uint32_t index = 0; index < count; index++) {
            const burgh_map_object *node = burgh_map_way_node(builder, way, index);
            if (node != NULL &&
                !BURGH_ARRAY_PUSH(NULL, &network->keys, burgh_map_key(builder, node, way))) {
                return false;
            }
        }
    }
    uint32_t count = network->keys.count;
    if (!BURGH_ARRAY_RESERVE(NULL, &network->keys, 2 * (size_t)count + 1)) {
        return false;
    }
    burgh_sort_keys(network->keys.items, network->keys.items + count, count);
    return true;
}

static int by_spot(const void *left_number, const void *right_number, void *nodes) {
    const burgh_map_object *left = (const burgh_map_object *)nodes + *(const uint64_t *)left_number;
    const burgh_map_object *right =
        (const burgh_map_object *)nodes + *(const uint64_t *)right_number;
    int order = BURGH_COMPARE(left->longitude, right->longitude);
    order = order != 0 ? order : BURGH_COMPARE(left->latitude, right->latitude);
    return order != 0 ? order : BURGH_COMPARE(left->id, right->id);
}

/* It works in the room behind the keys. */
static void part_twins(burgh_map_network *network) {
    burgh_map_object *nodes = network->builder->objects.nodes.items;
    uint64_t *numbers = network->keys.items + network->keys.count;
    uint32_t count = 0;
    for (uint32_t index = 0; index < network->keys.count; index++) {
        uint64_t number = network->keys.items[index] >> 32;
        if ((count == 0 || numbers[count - 1] != number) &&
            !burgh_map_node_is_unnumbered(&nodes[number])) {
            numbers[count++] = number;
        }
    }
    burgh_sort(numbers, count, sizeof *numbers, by_spot, nodes);
    for (uint32_t index = 1; index < count; index++) {
        const burgh_map_object *before = &nodes[numbers[index - 1]];
        burgh_map_object *node = &nodes[numbers[index]];
        if (node->longitude == before->longitude && node->latitude <= before->latitude) {
            node->latitude = before->latitude + 1;
        }
    }
}

/* ---- Turns ---- */

/* The node at an end of `way` that `other` has too, or NULL. */
static const burgh_map_object *shared_end(const burgh_map_network *network,
                                          const burgh_map_object *way,
                                          const burgh_map_object *other) {
    for (int end = 0; end < 2 && way->count > 0; end++) {
        const burgh_map_object *node = burgh_map_way_node(network->builder, way,
                                                          end ? way->count - 1 : 0),
                               *found;
        for (uint32_t rank = 0; node != NULL && (found = way_at(network, node, rank)) != NULL;
             rank++) {
            if (found == other) {
                return node;
            }
        }
    }
    return NULL;
}

/* Forbids `turn` into every way at a node but `allowed`. */
static bool forbid_others(burgh_map_network *network, burgh_map_turn turn,
                          const burgh_map_object *node, const burgh_map_object *allowed) {
    const burgh_map_object *way;
    for (uint32_t rank = 0; (way = way_at(network, node, rank)) != NULL; rank++) {
        const burgh_map_road *road = &burgh_map_traits_of(network->builder, way)->road;
        turn.to = (uint64_t)way->id;
        if (way != allowed && (turn.modes & ~(road->barred[0] & road->barred[1])) &&
            !BURGH_ARRAY_PUSH(NULL, &network->turns, turn)) {
            return false;
        }
    }
    return true;
}

static bool add_turn(burgh_map_network *network, const burgh_map_traits *traits,
                     const burgh_map_object *from, burgh_map_member via,
                     const burgh_map_object *to) {
    const burgh_map_objects *objects = &network->builder->objects;
    const burgh_map_object *between =
        via.role == BURGH_OSM_VIA ? burgh_map_object_find(&objects->ways, via.way) : NULL;
    const burgh_map_object *start = via.role == BURGH_OSM_VIA_NODE
                                        ? burgh_map_object_find(&objects->nodes, via.way)
                                    : between != NULL ? shared_end(network, between, from)
                                                      : NULL;
    const burgh_map_object *end = between != NULL ? shared_end(network, between, to) : start;
    if (start == NULL || end == NULL) {
        return true;
    }
    burgh_map_turn turn = {burgh_map_key(network->builder, start, from), (uint64_t)to->id,
                           between != NULL ? (uint64_t)between->id : 0, traits->road.bound[0]};
    if (traits->flags & BURGH_TRAIT_NO_TURN) {
        return BURGH_ARRAY_PUSH(NULL, &network->turns, turn);
    }
    return forbid_others(network, turn, end, to) &&
           (between == NULL ||
            forbid_others(network, (burgh_map_turn){turn.place, .modes = turn.modes}, start,
                          between));
}

/* One that passes along several ways is left out. */
static bool add_restriction(burgh_map_network *network, const burgh_map_object *relation) {
    const burgh_map_objects *objects = &network->builder->objects;
    const burgh_map_member *members = objects->members.items + relation->first;
    uint32_t count = BURGH_MIN(relation->count, MOST_WAYS_AT_A_NODE), via = 0, via_count = 0;
    for (uint32_t index = 0; index < count; index++) {
        if (members[index].role == BURGH_OSM_VIA || members[index].role == BURGH_OSM_VIA_NODE) {
            via = index;
            via_count++;
        }
    }
    for (uint32_t pair = 0; via_count == 1 && pair < count * count; pair++) {
        burgh_map_member first = members[pair / count], second = members[pair % count];
        const burgh_map_object *from = burgh_map_object_find(&objects->ways, first.way);
        const burgh_map_object *to = burgh_map_object_find(&objects->ways, second.way);
        if (first.role == BURGH_OSM_FROM && second.role == BURGH_OSM_TO && from != NULL &&
            to != NULL &&
            !add_turn(network, burgh_map_traits_of(network->builder, relation), from, members[via],
                      to)) {
            return false;
        }
    }
    return true;
}

static int by_place(const void *left_turn, const void *right_turn, void *context) {
    (void)context;
    const burgh_map_turn *left = left_turn, *right = right_turn;
    int order = BURGH_COMPARE(left->place, right->place);
    order = order != 0 ? order : BURGH_COMPARE(left->to, right->to);
    order = order != 0 ? order : BURGH_COMPARE(left->via, right->via);
    return order != 0 ? order : BURGH_COMPARE(left->modes, right->modes);
}

bool burgh_map_network_survey(burgh_map_network *network) {
    const burgh_map_object_array *relations = &network->builder->objects.relations;
    if (!list_keys(network)) {
        return false;
    }
    part_twins(network);
    for (uint32_t index = 0; index < relations->count; index++) {
        const burgh_map_object *relation = &relations->items[index];
        if ((burgh_map_traits_of(network->builder, relation)->flags &
             (BURGH_TRAIT_NO_TURN | BURGH_TRAIT_ONLY_TURN)) &&
            relation->count > 0 && !add_restriction(network, relation)) {
            return false;
        }
    }
    burgh_sort(network->turns.items, network->turns.count, sizeof(burgh_map_turn), by_place, NULL);
    return true;
}

/* ---- Connected parts ---- */

typedef struct part {
    uint32_t parent;
    double metres;
} part;

static uint32_t root_of(part *parts, uint32_t piece) {
    while (parts[piece].parent != piece) {
        piece = parts[piece].parent = parts[parts[piece].parent].parent;
    }
    return piece;
}

/* False if they were joined already. */
static bool join(part *parts, uint32_t piece, uint32_t other) {
    uint32_t root = root_of(parts, piece), other_root = root_of(parts, other);
    if (root != other_root) {
        parts[other_root].parent = root;
        parts[root].metres += parts[other_root].metres;
    }
    return root != other_root;
}

static int open_first(const void *left_joint, const void *right_joint, void *context) {
    (void)context;
    const burgh_map_joint *left = left_joint, *right = right_joint;
    int order = BURGH_COMPARE(left->node, right->node);
    order = order != 0 ? order : BURGH_COMPARE(left->gate, right->gate);
    return order != 0 ? order : BURGH_COMPARE(left->piece, right->piece);
}

/* Joins the pieces at the joints that have a gate, or at those that have none. */
static void join_all(burgh_map_network *network, part *parts, bool gated) {
    const burgh_map_joint *joints = network->joints.items;
    for (uint32_t index = 1, first = 0; index < network->joints.count; index++) {
        const burgh_map_joint *joint = &joints[index];
        first = joint->node == joints[first].node ? first : index;
        if (first != index && (joint->gate != 0) == gated &&
            !join(parts, joints[first].piece, joint->piece) && gated) {
            memset(network->builder->map->rules.items[joint->gate - 1].modes, BURGH_MODE_ALL, 2);
        }
    }
}

/* Those who live on a private way must reach their doors, but nobody may cut through. So it is let
 * in last, and only where it joins what was apart. Real maps are also full of footpaths and
 * platforms that join nothing, which doors pass over. */
bool burgh_map_network_connect(burgh_map_network *network) {
    const burgh_map *map = network->builder->map;
    burgh_map_feature *pieces = map->streets.items;
    part *parts = burgh_allocate(NULL, (size_t)map->streets.count + 1, sizeof *parts);
    if (parts == NULL) {
        return false;
    }
    for (uint32_t index = 0; index < map->streets.count; index++) {
        const burgh_map_feature *piece = &pieces[index];
        parts[index] =
            (part){index, piece->traits.flags & BURGH_TRAIT_CLOSED
                              ? 0
                              : burgh_polyline_metres(map->points.items + piece->first_point,
                                                      piece->point_count)};
    }
    burgh_sort(network->joints.items, network->joints.count, sizeof(burgh_map_joint), open_first,
               NULL);
    join_all(network, parts, false);
    join_all(network, parts, true);
    double longest = 0;
    for (uint32_t index = 0; index < map->streets.count; index++) {
        longest = BURGH_MAX(longest, parts[index].metres);
    }
    double least = BURGH_MIN(longest * SCRAP_SHARE_OF_LONGEST, SCRAP_METRES);
    for (uint32_t index = 0; index < map->streets.count; index++) {
        pieces[index].is_scrap = parts[root_of(parts, index)].metres < least;
    }
    burgh_release(NULL, parts);
    return true;
}
