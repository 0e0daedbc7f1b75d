/* Joins the roads at their junctions, and lists the turns that may be made. An update sees to the
 * rows that were edited, and a build is an update of them all. */
#include "traffic/traffic.h"

#include "base/random.h"

#include <string.h>

/* Milliseconds that are lost in slowing for a turn. */
#define CORNER_DELAY 3000
#define TURNING_ROUND_DELAY 20000

#define MAX_TURNS (1U << 27)

/* Signals that a road shorter than this joins are one set. Metres. */
#define INNER_ROAD 30.0f

/* It is built afresh after as many edits as it has buckets: at least this many more than roads. */
#define LEAST_WEAR 1024

burgh_vector2 burgh_road_heading(const burgh_traffic *traffic, uint32_t road, bool at_end) {
    const burgh_list *list = &burgh_road_row_at(traffic, road)->points;
    const burgh_point2 *points = (const burgh_point2 *)list->items + (at_end ? list->count - 2 : 0);
    return burgh_direction(points[0], points[1]);
}

void burgh_network_note(const burgh_world *world, burgh_network *network, uint32_t row) {
    network->is_built = network->is_built && ++network->wear < network->cell_buckets.count &&
                        BURGH_ARRAY_PUSH(burgh_world_allocator(world), &network->edited, row);
}

bool burgh_network_touch(const burgh_allocator *allocator, burgh_network *network,
                         uint32_t junction) {
    bool was_touched = network->junctions.items[junction].is_touched;
    network->junctions.items[junction].is_touched = true;
    return was_touched || BURGH_ARRAY_PUSH(allocator, &network->touched, junction);
}

/* ---- Links ---- */

/* Numbers it if it is new. */
static bool touch_junction(const burgh_allocator *allocator, burgh_network *network, uint64_t id,
                           uint32_t *number) {
    burgh_road_numbers *buckets = &network->junction_buckets;
    uint32_t *bucket = &buckets->items[burgh_mix(id) & (buckets->count - 1)];
    *number = *bucket;
    while (*number != BURGH_NO_ROAD && network->junctions.items[*number].id != id) {
        *number = network->junctions.items[*number].next;
    }
    if (*number == BURGH_NO_ROAD) {
        const burgh_road_junction junction = {
            .id = id, .first_out = BURGH_NO_ROAD, .first_in = BURGH_NO_ROAD, .next = *bucket};
        *number = *bucket = network->junctions.count;
        if (!BURGH_ARRAY_PUSH(allocator, &network->junctions, junction)) {
            return false;
        }
    }
    return burgh_network_touch(allocator, network, *number);
}

/* What points at a row in the list of its start or its end, or would if it were in that. */
static uint32_t *place_in_list(const burgh_network *network, uint32_t row, bool at_end) {
    burgh_road_link *links = network->links.items;
    uint32_t *place = at_end ? &network->junctions.items[links[row].to].first_in
                             : &network->junctions.items[links[row].from].first_out;
    while (*place < row) {
        place = at_end ? &links[*place].next_in : &links[*place].next_out;
    }
    return place;
}

/* Puts a row in a sorted list, or takes it out. */
static bool list_row(const burgh_allocator *allocator, burgh_road_numbers *rows, uint32_t row,
                     bool belongs) {
    uint32_t place = rows->count;
    while (place > 0 && rows->items[place - 1] >= row) {
        place--;
    }
    size_t later = (rows->count - place) * sizeof row;
    if (belongs) {
        if (!BURGH_ARRAY_PUSH(allocator, rows, row)) {
            return false;
        }
        memmove(rows->items + place + 1, rows->items + place, later);
        rows->items[place] = row;
    } else if (later > 0 && rows->items[place] == row) {
        memmove(rows->items + place, rows->items + place + 1, later - sizeof row);
        rows->count--;
    }
    return true;
}

static bool unlink_road(const burgh_allocator *allocator, burgh_network *network, uint32_t row) {
    burgh_road_link *link = &network->links.items[row];
    *place_in_list(network, row, false) = link->next_out;
    *place_in_list(network, row, true) = link->next_in;
    link->is_linked = false;
    return list_row(allocator, &network->entries, row, false) &&
           list_row(allocator, &network->exits, row, false) &&
           list_row(allocator, &network->run_starts, row, false) &&
           burgh_network_touch(allocator, network, link->from) &&
           burgh_network_touch(allocator, network, link->to);
}

static bool starts_run(const burgh_road_row *road) {
    bool found = false;
    for (uint32_t index = 0; index < road->bans.count; index++) {
        found |= ((const burgh_turn_ban *)road->bans.items)[index].count > 1;
    }
    return found;
}

static bool link_road(const burgh_allocator *allocator, burgh_traffic *traffic, uint32_t row) {
    burgh_network *network = &traffic->network;
    const burgh_road_row *road = burgh_road_row_at(traffic, row);
    burgh_road_link *link = &network->links.items[row];
    uint32_t shut =
        road->flags & BURGH_ROAD_REMOVED ? BURGH_ALL_KINDS : road->barred | road->closed;
    *link = (burgh_road_link){.open = (uint8_t)(BURGH_ALL_KINDS & ~shut),
                              .is_linked = true,
                              .is_short = road->length < INNER_ROAD,
                              .has_signal = road->flags & BURGH_ROAD_SIGNAL,
                              .has_parking = !(road->flags & BURGH_ROAD_NO_STOPPING)};
    if (!touch_junction(allocator, network, road->from, &link->from) ||
        !touch_junction(allocator, network, road->to, &link->to)) {
        return false;
    }
    uint32_t *out = place_in_list(network, row, false), *in = place_in_list(network, row, true);
    link->next_out = *out;
    link->next_in = *in;
    *out = *in = row;
    bool has_cars = link->open & 1U << BURGH_VEHICLE_CAR;
    return burgh_road_file(allocator, traffic, row) &&
           list_row(allocator, &network->entries, row, has_cars && road->inflow > 0) &&
           list_row(allocator, &network->exits, row, has_cars && road->outflow > 0) &&
           list_row(allocator, &network->run_starts, row, starts_run(road));
}

/* It drops the copies too. */
static bool relink_roads(const burgh_allocator *allocator, burgh_traffic *traffic) {
    burgh_network *network = &traffic->network;
    uint32_t before = network->links.count, count = traffic->roads.rows.count;
    bool fits = true;
    for (uint32_t index = 0; fits && index < network->edited.count; index++) {
        uint32_t row = network->edited.items[index];
        fits = row >= before || !network->links.items[row].is_linked ||
               unlink_road(allocator, network, row);
    }
    network->turns.count = network->road_turns;
    if (!fits || !BURGH_ARRAY_RESIZE(allocator, &network->links, count) ||
        !BURGH_ARRAY_RESIZE(allocator, &network->nodes, count) ||
        !BURGH_ARRAY_RESIZE(allocator, &network->guides[BURGH_BY_MOTOR].costs, count) ||
        !BURGH_ARRAY_RESIZE(allocator, &network->guides[BURGH_BY_PEDAL].costs, count)) {
        return false;
    }
    for (uint32_t row = before; row < count; row++) {
        network->links.items[row].is_linked = false;
        network->nodes.items[row] = (burgh_road_node){.road = row};
    }
    for (uint32_t index = 0; fits && index < network->edited.count; index++) {
        uint32_t row = network->edited.items[index];
        fits = row >= count || network->links.items[row].is_linked ||
               link_road(allocator, traffic, row);
    }
    return fits;
}

/* ---- Turns ---- */

static bool make_room_for_turns(const burgh_allocator *allocator, burgh_network *network,
                                burgh_road_node *node) {
    node->first_turn = network->turns.count;
    return node->first_turn + node->turn_count <= MAX_TURNS &&
           BURGH_ARRAY_RESIZE(allocator, &network->turns, node->first_turn + node->turn_count);
}

static uint32_t kinds_let_into(const burgh_road_row *road, const burgh_road_row *next) {
    uint32_t kinds = BURGH_ALL_KINDS & ~next->barred;
    for (uint32_t index = 0; index < road->bans.count; index++) {
        const burgh_turn_ban *ban = (const burgh_turn_ban *)road->bans.items + index;
        kinds &= ban->count == 1 && ban->roads[0] == next->id ? ban->exempt : BURGH_ALL_KINDS;
    }
    return kinds;
}

static bool list_turns(const burgh_allocator *allocator, burgh_traffic *traffic, uint32_t row) {
    burgh_network *network = &traffic->network;
    burgh_road_node *node = &network->nodes.items[row];
    uint32_t junction = network->links.items[row].to, room = node->turn_count;
    node->turn_count = 0;
    BURGH_EACH_ROAD_OUT_OF (network, junction, next) {
        node->turn_count++;
    }
    if (node->turn_count > room && !make_room_for_turns(allocator, network, node)) {
        return false;
    }
    burgh_vector2 heading = burgh_road_heading(traffic, row, true);
    uint32_t place = node->first_turn;
    BURGH_EACH_ROAD_OUT_OF (network, junction, next) {
        float ahead = burgh_vector2_dot(heading, burgh_road_heading(traffic, next, false));
        uint32_t kinds =
            kinds_let_into(burgh_road_row_at(traffic, row), burgh_road_row_at(traffic, next));
        network->turns.items[place++] = (burgh_road_turn){
            next, ahead < -0.9f ? TURNING_ROUND_DELAY : (ahead < 0.7f ? CORNER_DELAY : 0),
            (uint8_t)kinds, (uint8_t)(kinds & network->links.items[next].open)};
    }
    return true;
}

burgh_road_turn *burgh_network_turn(const burgh_network *network, uint32_t node, uint32_t road) {
    const burgh_road_node *from = &network->nodes.items[node];
    for (uint32_t index = 0; index < from->turn_count; index++) {
        burgh_road_turn *turn = &network->turns.items[from->first_turn + index];
        if (burgh_node_road(network, turn->node) == road) {
            return turn;
        }
    }
    return NULL;
}

/* Has a turn lead to a copy of its road, whose own turns can then be banned. */
static bool lead_to_copy(const burgh_allocator *allocator, burgh_network *network, size_t turn) {
    const burgh_road_node original = network->nodes.items[network->turns.items[turn].node];
    burgh_road_node copy = original;
    if (!make_room_for_turns(allocator, network, &copy) ||
        !BURGH_ARRAY_PUSH(allocator, &network->nodes, copy)) {
        return false;
    }
    memcpy(network->turns.items + copy.first_turn, network->turns.items + original.first_turn,
           copy.turn_count * sizeof *network->turns.items);
    network->turns.items[turn].node = network->nodes.count - 1;
    return true;
}

static bool ban_run(const burgh_allocator *allocator, burgh_traffic *traffic, uint32_t node,
                    const burgh_turn_ban *ban) {
    burgh_network *network = &traffic->network;
    for (uint32_t index = 0; index < ban->count; index++) {
        const burgh_road_row *road =
            burgh_id_table_find(&traffic->roads, sizeof *road, ban->roads[index]);
        burgh_road_turn *turn =
            road != NULL ? burgh_network_turn(network, node, burgh_road_number(traffic, road))
                         : NULL;
        if (turn == NULL) {
            break;
        }
        size_t place = (size_t)(turn - network->turns.items);
        if (index + 1 == ban->count) {
            turn->kinds &= (uint8_t)ban->exempt;
            turn->open &= (uint8_t)ban->exempt;
        } else if (!lead_to_copy(allocator, network, place)) {
            return false;
        }
        node = network->turns.items[place].node;
    }
    return true;
}

/* They are few, so all are done again. The shortest go first, so that a copy is made with the bans
 * that lie within a longer one. */
static bool ban_runs(const burgh_allocator *allocator, burgh_traffic *traffic) {
    const burgh_road_numbers *starts = &traffic->network.run_starts;
    bool fits = true;
    for (uint32_t start = 0; fits && start < starts->count; start++) {
        fits = list_turns(allocator, traffic, starts->items[start]);
    }
    traffic->network.road_turns = traffic->network.turns.count;
    for (uint32_t count = 2; count <= BURGH_LONGEST_BAN; count++) {
        for (uint32_t start = 0; start < starts->count; start++) {
            const burgh_list *bans = &burgh_road_row_at(traffic, starts->items[start])->bans;
            for (uint32_t index = 0; fits && index < bans->count; index++) {
                const burgh_turn_ban *ban = (const burgh_turn_ban *)bans->items + index;
                fits =
                    ban->count != count || ban_run(allocator, traffic, starts->items[start], ban);
            }
        }
    }
    return fits;
}

/* ---- The whole ---- */

static bool start_afresh(const burgh_allocator *allocator, burgh_network *network, uint32_t count) {
    burgh_network_release(allocator, network);
    uint32_t bucket_count = LEAST_WEAR;
    while (bucket_count < count + LEAST_WEAR) {
        bucket_count *= 2;
    }
    if (!BURGH_ARRAY_RESIZE(allocator, &network->junction_buckets, bucket_count) ||
        !BURGH_ARRAY_RESIZE(allocator, &network->cell_buckets, bucket_count) ||
        !BURGH_ARRAY_RESIZE(allocator, &network->edited, count)) {
        return false;
    }
    for (uint32_t index = 0; index < bucket_count; index++) {
        network->junction_buckets.items[index] = network->cell_buckets.items[index] = BURGH_NO_ROAD;
    }
    for (uint32_t row = 0; row < count; row++) {
        network->edited.items[row] = row;
    }
    return true;
}

static bool update(const burgh_world *world, burgh_traffic *traffic) {
    const burgh_allocator *allocator = burgh_world_allocator(world);
    burgh_network *network = &traffic->network;
    bool fits = relink_roads(allocator, traffic) && burgh_junctions_plan(allocator, traffic);
    for (uint32_t index = 0; fits && index < network->touched.count; index++) {
        BURGH_EACH_ROAD_INTO (network, network->touched.items[index], road) {
            fits = fits && list_turns(allocator, traffic, road);
        }
        network->junctions.items[network->touched.items[index]].is_touched = false;
    }
    fits = fits && ban_runs(allocator, traffic) && burgh_routes_follow_edits(world, network);
    network->edited.count = network->touched.count = 0;
    network->known_main = 0;
    return fits;
}

burgh_status burgh_network_build(const burgh_world *world, burgh_traffic *traffic,
                                 burgh_error *error) {
    burgh_network *network = &traffic->network;
    if (!network->is_built || network->edited.count > 0) {
        network->is_built =
            (network->is_built ||
             start_afresh(burgh_world_allocator(world), network, traffic->roads.rows.count)) &&
            update(world, traffic);
    }
    return network->is_built ? BURGH_OK : BURGH_FAIL_MEMORY(error);
}

void burgh_network_release(const burgh_allocator *allocator, burgh_network *network) {
    void *const blocks[] = {network->edited.items,       network->links.items,
                            network->junctions.items,    network->junction_buckets.items,
                            network->cell_buckets.items, network->filings.items,
                            network->nodes.items,        network->turns.items,
                            network->entries.items,      network->exits.items,
                            network->run_starts.items,   network->touched.items,
                            network->work[0].items,      network->work[1].items};
    for (uint32_t index = 0; index < BURGH_COUNT(blocks); index++) {
        burgh_release(allocator, blocks[index]);
    }
    burgh_routes_release(allocator, network);
    *network = (burgh_network){0};
}
