/* Plans who goes first at junctions: the timing of signals, and the rank of each road. Junctions
 * that short roads join to a signal are one set, with one plan. */
#include "traffic/traffic.h"

#include "base/random.h"
#include "base/sort.h"

/* Milliseconds. */
#define LOST_IN_A_PHASE 4000
#define CROSSING_PHASE 15000 /* For walkers, at signals that no other road meets. */

/* While a set is planned, `green` says which of these a road is. */
enum { UNSIGNALLED, APPROACH, INNER };

typedef struct signal_plan {
    uint32_t leader;     /* Its chief road. Those in line with it have the first phase. */
    uint32_t weights[2]; /* Of the phases. */
} signal_plan;

static bool has_motors(const burgh_traffic *traffic, uint32_t road) {
    return BURGH_MOTOR_KINDS & ~burgh_road_row_at(traffic, road)->barred;
}

static bool has_signal(const burgh_network *network, uint32_t junction) {
    bool found = false;
    BURGH_EACH_ROAD_INTO (network, junction, road) {
        found |= network->links.items[road].has_signal;
    }
    return found;
}

static bool joins_set(const burgh_network *network, const burgh_road_link *link) {
    return link->is_short && (has_signal(network, link->from) || has_signal(network, link->to));
}

static bool gather(const burgh_allocator *allocator, burgh_network *network, uint32_t junction) {
    bool was_planned = network->junctions.items[junction].is_planned;
    network->junctions.items[junction].is_planned = true;
    return was_planned || BURGH_ARRAY_PUSH(allocator, &network->work[0], junction);
}

static int row_order(const void *left, const void *right, void *context) {
    (void)context;
    return BURGH_COMPARE(*(const uint32_t *)left, *(const uint32_t *)right);
}

/* Adds a junction's set to work[0], and leaves the roads into it in work[1], in order. */
static bool gather_set(const burgh_allocator *allocator, burgh_network *network, uint32_t start) {
    const burgh_road_link *links = network->links.items;
    burgh_road_numbers *roads = &network->work[1];
    uint32_t next = network->work[0].count;
    bool fits = gather(allocator, network, start);
    for (roads->count = 0; fits && next < network->work[0].count; next++) {
        uint32_t junction = network->work[0].items[next];
        BURGH_EACH_ROAD_INTO (network, junction, road) {
            fits =
                fits && BURGH_ARRAY_PUSH(allocator, roads, road) &&
                (!joins_set(network, &links[road]) || gather(allocator, network, links[road].from));
        }
        BURGH_EACH_ROAD_OUT_OF (network, junction, road) {
            fits = fits && (!joins_set(network, &links[road]) ||
                            gather(allocator, network, links[road].to));
        }
    }
    if (roads->count > 1) {
        burgh_sort(roads->items, roads->count, sizeof *roads->items, row_order, NULL);
    }
    return fits;
}

/* A short road is within a junction if some come to it past a signal. It has no room for them to
 * wait at another. */
static bool is_inner(const burgh_traffic *traffic, const burgh_road_link *link) {
    const burgh_network *network = &traffic->network;
    if (joins_set(network, link)) {
        BURGH_EACH_ROAD_INTO (network, link->from, road) {
            const burgh_road_link *feeder = &network->links.items[road];
            if (feeder->from != link->to && has_motors(traffic, road) &&
                feeder->green != UNSIGNALLED) {
                return true;
            }
        }
    }
    return false;
}

static uint32_t weight_of(const burgh_traffic *traffic, uint32_t road) {
    return has_motors(traffic, road) ? burgh_road_row_at(traffic, road)->lanes : 0;
}

static uint32_t phase_of(const burgh_traffic *traffic, const signal_plan *plan, uint32_t road) {
    return fabsf(burgh_vector2_dot(burgh_road_heading(traffic, plan->leader, true),
                                   burgh_road_heading(traffic, road, true))) < 0.7071f;
}

static signal_plan plan_set(burgh_traffic *traffic, const uint32_t *roads, uint32_t count) {
    burgh_road_link *links = traffic->network.links.items;
    for (uint32_t index = 0; index < count; index++) {
        links[roads[index]].green = links[roads[index]].has_signal ? APPROACH : UNSIGNALLED;
    }
    for (uint32_t index = 0; index < 2 * count; index++) {
        burgh_road_link *link = &links[roads[index % count]];
        link->green = is_inner(traffic, link) ? INNER : link->green;
    }
    signal_plan plan = {.leader = BURGH_NO_ROAD};
    for (uint32_t index = 0; index < count; index++) {
        if (links[roads[index]].green == APPROACH &&
            (plan.leader == BURGH_NO_ROAD ||
             weight_of(traffic, roads[index]) > weight_of(traffic, plan.leader))) {
            plan.leader = roads[index];
        }
    }
    for (uint32_t index = 0; index < count; index++) {
        if (links[roads[index]].green == APPROACH) {
            uint32_t *weight = &plan.weights[phase_of(traffic, &plan, roads[index])];
            *weight = BURGH_MAX(*weight, weight_of(traffic, roads[index]));
        }
    }
    return plan;
}

static void time_signal(burgh_traffic *traffic, const signal_plan *plan, uint32_t road) {
    uint32_t cycle = (uint32_t)(traffic->settings.signal_cycle * 1000);
    uint32_t total = plan->weights[0] + plan->weights[1];
    uint32_t first = plan->weights[1] == 0 ? cycle - CROSSING_PHASE
                                           : BURGH_CLAMP(cycle * plan->weights[0] / total,
                                                         cycle / 3, cycle - cycle / 3);
    uint64_t offset = burgh_mix(burgh_road_row_at(traffic, plan->leader)->id);
    bool is_second = phase_of(traffic, plan, road);
    burgh_road_link *link = &traffic->network.links.items[road];
    link->green_from = (uint32_t)((offset % cycle + (is_second ? first : 0)) % cycle);
    link->green = (is_second ? cycle - first : first) - LOST_IN_A_PHASE;
}

static uint8_t rank_of(const burgh_traffic *traffic, uint32_t row) {
    const burgh_road_row *road = burgh_road_row_at(traffic, row);
    if (traffic->network.links.items[row].green != UNSIGNALLED ||
        (road->flags & BURGH_ROAD_ROUNDABOUT)) {
        return UINT8_MAX;
    }
    bool is_last = !has_motors(traffic, row) || (road->flags & BURGH_ROAD_GIVE_WAY);
    return (uint8_t)(is_last ? 0 : road->priority + 1);
}

static bool plan_junction(const burgh_allocator *allocator, burgh_traffic *traffic,
                          uint32_t junction) {
    burgh_network *network = &traffic->network;
    bool fits = gather_set(allocator, network, junction);
    const uint32_t *roads = network->work[1].items;
    uint32_t count = fits ? network->work[1].count : 0;
    const signal_plan plan = plan_set(traffic, roads, count);
    for (uint32_t index = 0; index < count; index++) {
        burgh_road_link *link = &network->links.items[roads[index]];
        uint32_t before = link->least[BURGH_BY_MOTOR];
        link->rank = rank_of(traffic, roads[index]);
        if (link->green == APPROACH) {
            time_signal(traffic, &plan, roads[index]);
        } else {
            link->green = 0;
        }
        burgh_road_time(traffic, roads[index]);
        /* The landmarks have to hear of a road that has lost its signal. */
        fits = fits && (link->least[BURGH_BY_MOTOR] >= before ||
                        burgh_network_touch(allocator, network, link->from));
    }
    for (uint32_t index = 0; index < count; index++) {
        burgh_road_link *link = &network->links.items[roads[index]];
        link->gives_way = false;
        BURGH_EACH_ROAD_INTO (network, link->to, other) {
            link->gives_way |= network->links.items[other].rank > link->rank;
        }
    }
    return fits;
}

bool burgh_junctions_plan(const burgh_allocator *allocator, burgh_traffic *traffic) {
    burgh_network *network = &traffic->network;
    const burgh_road_link *links = network->links.items;
    bool fits = true;
    network->work[0].count = 0;
    for (uint32_t index = 0, count = network->touched.count; fits && index < count; index++) {
        uint32_t junction = network->touched.items[index];
        fits = plan_junction(allocator, traffic, junction);
        /* Those that a signal here held in its set, before that went. */
        BURGH_EACH_ROAD_INTO (network, junction, road) {
            fits = fits &&
                   (!links[road].is_short || plan_junction(allocator, traffic, links[road].from));
        }
        BURGH_EACH_ROAD_OUT_OF (network, junction, road) {
            fits = fits &&
                   (!links[road].is_short || plan_junction(allocator, traffic, links[road].to));
        }
    }
    for (uint32_t index = 0; index < network->work[0].count; index++) {
        network->junctions.items[network->work[0].items[index]].is_planned = false;
    }
    return fits;
}
