/* Traffic from outside. Vehicles come at random, at a rate that follows the hour. Some pass through
 * to an exit. For each of the rest, which park somewhere, another leaves from somewhere. */
#include "traffic/traffic.h"

#include "base/random.h"
#include "traffic/factors.h"

/* Metres from its entry within which an exit is only the way back. */
#define SAME_GATE 150.0
#define DRAWS 64

/* Of those who come by a road with no stopping, the share who keep to such roads if they can. */
#define MOTORWAY_SHARE 0.9

static burgh_point2 point_of(const burgh_road_row *road, bool at_end) {
    return ((const burgh_point2 *)road->points.items)[at_end ? road->points.count - 1 : 0];
}

/* Labels the roads that a car can get to from an entry, in the first searcher. It stops at the main
 * part, and says whether it met that. On a motorway it keeps to roads of that standing. */
static bool explore_from(const burgh_traffic *traffic, uint32_t entry, bool on_motorway) {
    const burgh_network *network = &traffic->network;
    burgh_road_searcher *searcher = burgh_searcher_begin(network, 0);
    uint32_t priority = burgh_road_row_at(traffic, entry)->priority;
    bool meets_main = false;
    for (uint32_t top = entry; top != BURGH_NO_ROAD;) {
        const burgh_road_node *from = &network->nodes.items[top];
        bool is_main = !on_motorway && top == from->road &&
                       (network->links.items[top].main & 1U << BURGH_VEHICLE_CAR);
        meets_main |= is_main;
        top = top != entry ? searcher->labels[top].previous : BURGH_NO_ROAD;
        for (uint32_t index = 0; !is_main && index < from->turn_count; index++) {
            burgh_road_turn turn = network->turns.items[from->first_turn + index];
            uint32_t road = burgh_node_road(network, turn.node);
            if ((turn.open & 1U << BURGH_VEHICLE_CAR) && turn.node != entry &&
                searcher->labels[turn.node].search != searcher->search &&
                (!on_motorway || (!network->links.items[road].has_parking &&
                                  burgh_road_row_at(traffic, road)->priority >= priority))) {
                searcher->labels[turn.node] =
                    (burgh_road_label){.previous = top, .search = searcher->search};
                top = turn.node;
            }
        }
        searcher->labels[from->road].search = searcher->search;
    }
    return meets_main;
}

/* By weight, among those that are away from the start of a road, and can be reached: by way of the
 * main part, or else as explore_from found. 0 if there is none. */
static uint64_t draw_exit(const burgh_traffic *traffic, const burgh_road_row *from, bool by_main,
                          bool was_explored, burgh_random *random) {
    const burgh_network *network = &traffic->network;
    const burgh_road_searcher *searcher = &network->searchers.items[0];
    uint64_t drawn = 0;
    double total = 0;
    for (uint32_t index = 0; index < network->exits.count; index++) {
        uint32_t row = network->exits.items[index];
        const burgh_road_row *road = burgh_road_row_at(traffic, row);
        if (((by_main && network->links.items[row].follows_main) ||
             (was_explored && searcher->labels[row].search == searcher->search)) &&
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
        if (burgh_road_is_parking(&traffic->network, row, kind)) {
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

static burgh_status arrive_at(const burgh_traffic_context *context, uint32_t row,
                              burgh_random *random, burgh_error *error) {
    burgh_traffic *traffic = context->traffic;
    const burgh_road_row *entry = burgh_road_row_at(traffic, row);
    BURGH_TRY(burgh_network_find_main(context->world, traffic, BURGH_VEHICLE_CAR, error));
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
        (void)explore_from(traffic, row, true);
        uint64_t onward = draw_exit(traffic, entry, false, true, random);
        /* A slip road's motorway passes beyond the map. */
        if (onward != 0 || (entry->flags & BURGH_ROAD_MAY_BE_SLIP)) {
            return send_silently(context, def, entry->id, onward, error);
        }
    }
    bool meets_main = explore_from(traffic, row, false);
    uint64_t way_out = draw_exit(traffic, entry, meets_main, true, random);
    if (!meets_main ||
        (way_out != 0 && burgh_random_unit(random) < traffic->settings.through_share)) {
        return send_silently(context, def, entry->id, way_out, error);
    }
    BURGH_TRY(burgh_network_find_main(context->world, traffic, def.kind, error));
    const burgh_road_row *goal = draw_parking(traffic, def.kind, random);
    const burgh_road_row *start = draw_parking(traffic, def.kind, random);
    BURGH_TRY(send_silently(context, def, entry->id, goal != NULL ? goal->id : way_out, error));
    return start != NULL ? send_silently(context, def, start->id,
                                         draw_exit(traffic, start, true, false, random), error)
                         : BURGH_OK;
}

burgh_status burgh_outside_arrive(const burgh_traffic_context *context, burgh_error *error) {
    const burgh_traffic *traffic = context->traffic;
    const burgh_road_numbers *entries = &traffic->network.entries;
    uint64_t hour = (uint64_t)burgh_traffic_hour(traffic, context->now);
    double share = burgh_traffic_by_hour()[hour % 24] / 86400.0;
    uint64_t family = burgh_random_derive(
        burgh_random_family(burgh_world_seed(context->world), burgh_hash_text("traffic.outside")),
        context->now);
    for (uint32_t index = 0; index < entries->count; index++) {
        const burgh_road_row *entry = burgh_road_row_at(traffic, entries->items[index]);
        burgh_random random = {burgh_random_derive(family, entry->id), 0};
        uint32_t count = (uint32_t)(entry->inflow * share + burgh_random_unit(&random));
        while (count-- > 0) {
            BURGH_TRY(arrive_at(context, entries->items[index], &random, error));
        }
    }
    return BURGH_OK;
}
