/* Traffic from outside. Vehicles come at random, at a rate that follows the hour. Some pass through
 * to an exit. For each of the rest, which park somewhere, another leaves from somewhere. */
#include "traffic/traffic.h"

#include "base/random.h"
#include "traffic/factors.h"

/* Metres from its entry within which an exit is only the way back. */
#define SAME_GATE 150.0
#define DRAWS 64

/* Of those who come by a road with no stopping, the share who leave by another. */
#define MOTORWAY_SHARE 0.9

static burgh_point2 point_of(const burgh_road_row *road, bool at_end) {
    return ((const burgh_point2 *)road->points.items)[at_end ? road->points.count - 1 : 0];
}

/* Fills a row of `reaches`. `seen` has room for every node, and `open` for one more. */
static void explore_from(const burgh_traffic *traffic, uint32_t start, bool *seen, uint32_t *open,
                         bool *reaches) {
    const burgh_network *network = &traffic->network;
    memset(seen, 0, network->nodes.count * sizeof *seen);
    uint32_t count = start != BURGH_NO_ROAD;
    open[0] = start;
    for (uint32_t next = 0; next < count; next++) {
        const burgh_road_node *node = &network->nodes.items[open[next]];
        for (uint32_t index = 0; index < node->turn_count; index++) {
            burgh_road_turn turn = network->turns.items[node->first_turn + index];
            uint32_t road = network->nodes.items[turn.node].road;
            if (!seen[turn.node] &&
                (turn.kinds & network->links.items[road].open & 1U << BURGH_VEHICLE_CAR)) {
                seen[turn.node] = true;
                open[count++] = turn.node;
            }
        }
    }
    bool reaches_main = false;
    for (uint32_t index = 0; index < count; index++) {
        uint32_t road = network->nodes.items[open[index]].road;
        seen[road] = true;
        reaches_main |= network->links.items[road].main & 1U << BURGH_VEHICLE_CAR;
    }
    for (uint32_t index = 0; index < network->exits.count; index++) {
        reaches[index] = seen[network->exits.items[index]];
    }
    reaches[network->exits.count] = reaches_main;
}

static bool *reaches_from(const burgh_network *network, uint32_t entry) {
    return network->reaches.items + (size_t)entry * (network->exits.count + 1);
}

/* A map's edge cuts motorways into pieces that join nothing else. */
static burgh_status find_reaches(const burgh_traffic_context *context, burgh_error *error) {
    const burgh_allocator *allocator = burgh_world_allocator(context->world);
    burgh_network *network = &context->traffic->network;
    if (network->reaches.count > 0) {
        return BURGH_OK;
    }
    BURGH_TRY(burgh_network_find_main(context->world, context->traffic, BURGH_VEHICLE_CAR, error));
    uint32_t central = BURGH_NO_ROAD;
    for (uint32_t road = 0; road < network->links.count; road++) {
        central = network->links.items[road].main & 1U << BURGH_VEHICLE_CAR ? road : central;
    }
    bool *seen = burgh_allocate(allocator, network->nodes.count, sizeof *seen);
    uint32_t *open = burgh_allocate(allocator, network->nodes.count + 1, sizeof *open);
    bool fits =
        seen != NULL && open != NULL &&
        BURGH_ARRAY_RESIZE(allocator, &network->reaches,
                           (size_t)(network->entries.count + 1) * (network->exits.count + 1));
    for (uint32_t entry = 0; fits && entry <= network->entries.count; entry++) {
        explore_from(context->traffic,
                     entry < network->entries.count ? network->entries.items[entry] : central, seen,
                     open, reaches_from(network, entry));
    }
    burgh_release(allocator, seen);
    burgh_release(allocator, open);
    return fits ? BURGH_OK : BURGH_FAIL_MEMORY(error);
}

/* By weight, among those that can be reached, have the flags and are away from the start of a road.
 * 0 if there is none. */
static uint64_t draw_exit(const burgh_traffic *traffic, const burgh_road_row *from,
                          const bool *reaches, uint32_t flags, burgh_random *random) {
    const burgh_road_numbers *exits = &traffic->network.exits;
    uint64_t drawn = 0;
    double total = 0;
    for (uint32_t index = 0; index < exits->count; index++) {
        const burgh_road_row *road = burgh_road_row_at(traffic, exits->items[index]);
        if (reaches[index] && (road->flags & flags) == flags &&
            burgh_point2_distance(point_of(road, true), point_of(from, false)) > SAME_GATE) {
            double weight =
                road->outflow * (road->flags & BURGH_ROAD_NO_STOPPING ? 1 - MOTORWAY_SHARE : 1);
            total += weight;
            drawn = burgh_random_unit(random) * total < weight ? road->id : drawn;
        }
    }
    return drawn;
}

static const burgh_road_row *draw_parking(const burgh_traffic *traffic, uint32_t kind,
                                          burgh_random *random) {
    for (uint32_t draw = 0; draw < DRAWS; draw++) {
        uint32_t row = burgh_random_below(random, traffic->roads.rows.count);
        if (burgh_road_is_parking(traffic, row, kind)) {
            return burgh_road_row_at(traffic, row);
        }
    }
    return NULL;
}

static burgh_status send_silently(const burgh_traffic_context *context, burgh_vehicle_trip_def def,
                                  uint64_t from, uint64_t to, burgh_error *error) {
    burgh_drive_row *drive;
    def.from_road = from;
    def.to_road = to;
    if (to != 0) {
        BURGH_TRY(burgh_drive_start(context, &def, &drive, error));
        drive->flags |= BURGH_DRIVE_SILENT;
    }
    return BURGH_OK;
}

static burgh_status arrive_at(const burgh_traffic_context *context, uint32_t gate,
                              burgh_random *random, burgh_error *error) {
    burgh_traffic *traffic = context->traffic;
    const burgh_network *network = &traffic->network;
    const burgh_road_row *entry = burgh_road_row_at(traffic, network->entries.items[gate]);
    BURGH_TRY(find_reaches(context, error));
    const bool *reaches = reaches_from(network, gate);
    bool is_lorry = burgh_random_unit(random) < entry->lorry_share &&
                    !((entry->barred | entry->closed) & 1U << BURGH_VEHICLE_LORRY);
    burgh_vehicle_trip_def def = {.kind = is_lorry ? BURGH_VEHICLE_LORRY : BURGH_VEHICLE_CAR};
    def.delay = burgh_random_unit(random);
    const burgh_lane_row *lane = burgh_lane_choose(entry, def.kind, false);
    if (burgh_lane_choose(entry, def.kind, true) == NULL &&
        burgh_drive_at(traffic, lane->last)->ready + 2000 < context->now) {
        traffic->totals.turned_away++;
        return BURGH_OK;
    }
    if ((entry->flags & BURGH_ROAD_NO_STOPPING) && burgh_random_unit(random) < MOTORWAY_SHARE) {
        uint64_t onward = draw_exit(traffic, entry, reaches, BURGH_ROAD_NO_STOPPING, random);
        /* With no such exit, this is a slip road, and the motorway passes beyond the map. */
        return send_silently(context, def, entry->id, onward, error);
    }
    uint64_t way_out = draw_exit(traffic, entry, reaches, 0, random);
    if (!reaches[network->exits.count] ||
        (way_out != 0 && burgh_random_unit(random) < traffic->settings.through_share)) {
        return send_silently(context, def, entry->id, way_out, error);
    }
    BURGH_TRY(burgh_network_find_main(context->world, traffic, def.kind, error));
    const burgh_road_row *goal = draw_parking(traffic, def.kind, random);
    const burgh_road_row *start = draw_parking(traffic, def.kind, random);
    BURGH_TRY(send_silently(context, def, entry->id, goal != NULL ? goal->id : way_out, error));
    return start != NULL
               ? send_silently(context, def, start->id,
                               draw_exit(traffic, start,
                                         reaches_from(network, network->entries.count), 0, random),
                               error)
               : BURGH_OK;
}

burgh_status burgh_outside_arrive(const burgh_traffic_context *context, burgh_error *error) {
    const burgh_traffic *traffic = context->traffic;
    const burgh_road_numbers *entries = &traffic->network.entries;
    uint64_t hour = (uint64_t)burgh_traffic_hour(traffic, context->now);
    double share = burgh_traffic_by_hour()[hour % 24] / 86400.0;
    uint64_t family =
        burgh_random_derive(burgh_random_family(burgh_world_seed(context->world),
                                                burgh_hash_text("traffic.outside_scale")),
                            context->now);
    for (uint32_t index = 0; index < entries->count; index++) {
        const burgh_road_row *entry = burgh_road_row_at(traffic, entries->items[index]);
        burgh_random random = {burgh_random_derive(family, entry->id), 0};
        uint32_t count = (uint32_t)(entry->inflow * share + burgh_random_unit(&random));
        while (count-- > 0) {
            BURGH_TRY(arrive_at(context, index, &random, error));
        }
    }
    return BURGH_OK;
}
