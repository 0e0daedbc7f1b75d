/* The quickest way over the turns, by recent travel times. It is A*, guided by landmarks once there
 * have been enough searches to pay for them. Of equal ways the one through the lowest nodes is
 * taken, so the guide changes the work and never the route.
 *
 * A contraction hierarchy, as walkers have, would have to be weighed afresh with each minute's
 * delays. Delays and closures only lengthen ways, so landmarks stay true through them. */
#include "traffic/traffic.h"

#include "base/bits.h"

#include <string.h>

#define FAR (UINT32_MAX / 4)    /* Milliseconds that no route reaches. */
#define CLOSED_ROAD_COST 600000 /* Milliseconds. */
#define SIGNAL_COST 10000U      /* What a driver expects to lose at the least. */
#define ALL_LANDMARKS ((1U << BURGH_ROAD_LANDMARKS) - 1)

/* Roads to which an edit may shorten the way from a landmark, before that is put aside. */
#define MOST_MENDED 64

static const uint32_t pace_kinds[BURGH_PACES] = {BURGH_VEHICLE_CAR, BURGH_VEHICLE_BICYCLE};

void burgh_road_time(burgh_traffic *traffic, uint32_t row) {
    const burgh_road_row *road = burgh_road_row_at(traffic, row);
    burgh_road_link *link = &traffic->network.links.items[row];
    uint32_t signal = link->green != 0 ? SIGNAL_COST : 0;
    for (uint32_t pace = 0; pace < BURGH_PACES; pace++) {
        float speed = BURGH_MIN(road->speed_limit, burgh_kind_of(pace_kinds[pace])->top_speed);
        link->least[pace] = (uint32_t)(road->length * 1000 / speed) + 1 + signal;
    }
    burgh_road_guide *guides = traffic->network.guides;
    guides[BURGH_BY_MOTOR].costs.items[row] =
        link->least[BURGH_BY_MOTOR] + BURGH_MAX(road->delay, signal) - signal;
    guides[BURGH_BY_PEDAL].costs.items[row] = link->least[BURGH_BY_PEDAL];
}

/* ---- Landmarks ----
 * Each gives every road a time, such that no turn adds more to it than the turn takes. The
 * difference between two roads' is then never more than the way between them. An odd one has the
 * times from itself, and an even one has FAR less the times to itself. */

static uint32_t kinds_at(uint32_t pace) {
    return pace == BURGH_BY_MOTOR ? BURGH_MOTOR_KINDS : 1U << BURGH_VEHICLE_BICYCLE;
}

static uint32_t *times_to(const burgh_network *network, uint32_t pace, uint32_t road) {
    return network->guides[pace].times.items + (size_t)road * BURGH_ROAD_LANDMARKS;
}

/* Lowers a landmark's times onward from the roads in the frontier, so that no turn is a short cut.
 * It gives up after so many roads. */
static bool spread(const burgh_network *network, uint32_t pace, uint32_t landmark, uint64_t most) {
    burgh_heap *frontier = &network->searchers.items[0].frontier;
    for (; frontier->count > 0 && most > 0; most--) {
        const burgh_road_node *from = &network->nodes.items[burgh_heap_take(frontier)];
        uint32_t so_far = times_to(network, pace, from->road)[landmark];
        for (uint32_t index = 0; index < from->turn_count; index++) {
            burgh_road_turn turn = network->turns.items[from->first_turn + index];
            uint32_t road = burgh_node_road(network, turn.node);
            uint32_t time = so_far + turn.delay + network->links.items[road].least[pace];
            uint32_t *known = &times_to(network, pace, road)[landmark];
            if ((turn.open & kinds_at(pace)) && time < *known) {
                *known = time;
                burgh_heap_offer(frontier, road, time);
            }
        }
    }
    bool is_done = frontier->count == 0;
    burgh_heap_clear(frontier);
    return is_done;
}

/* Raises them likewise, backward from the road in the frontier. */
static void spread_back(const burgh_network *network, uint32_t pace, uint32_t landmark) {
    burgh_heap *frontier = &network->searchers.items[0].frontier;
    while (frontier->count > 0) {
        uint32_t road = burgh_heap_take(frontier);
        const burgh_road_link *link = &network->links.items[road];
        uint32_t left = FAR - times_to(network, pace, road)[landmark] + link->least[pace];
        BURGH_EACH_ROAD_INTO (network, link->from, before) {
            const burgh_road_turn *turn = burgh_network_turn(network, before, road);
            uint32_t *known = &times_to(network, pace, before)[landmark];
            if ((turn->open & kinds_at(pace)) && left + turn->delay < FAR - *known) {
                *known = FAR - left - turn->delay;
                burgh_heap_offer(frontier, before, left + turn->delay);
            }
        }
    }
}

/* The road of the main part that lies furthest in the landmark's direction. Each direction is far
 * from those just before it. */
static uint32_t outermost(const burgh_network *network, uint32_t pace, uint32_t landmark) {
    double angle = 2 * BURGH_PI * (landmark * 7) / BURGH_ROAD_LANDMARKS;
    double east = burgh_cosine(angle), north = burgh_sine(angle), furthest = -1e30;
    uint32_t found = 0;
    for (uint32_t row = 0; row < network->links.count; row++) {
        const burgh_road_link *link = &network->links.items[row];
        double reach = link->low[0] * east + link->low[1] * north;
        if ((link->main & 1U << pace_kinds[pace]) && reach > furthest) {
            furthest = reach;
            found = row;
        }
    }
    return found;
}

/* Without the memory for it, searches are only slower. */
static void add_landmark(const burgh_world *world, burgh_traffic *traffic, uint32_t pace) {
    burgh_network *network = &traffic->network;
    burgh_road_guide *guide = &network->guides[pace];
    size_t count = (size_t)network->links.count * BURGH_ROAD_LANDMARKS;
    if (burgh_network_find_main(world, traffic, pace_kinds[pace], NULL) != BURGH_OK ||
        !BURGH_ARRAY_RESIZE(burgh_world_allocator(world), &guide->times, count)) {
        return;
    }
    if (guide->known == 0) {
        memset(guide->times.items, 0, count * sizeof *guide->times.items);
    }
    uint32_t landmark = 0;
    while (guide->known & 1U << landmark) {
        landmark++;
    }
    bool is_ahead = landmark % 2 == 0;
    for (uint32_t road = 0; road < network->links.count; road++) {
        times_to(network, pace, road)[landmark] = is_ahead ? 0 : FAR;
    }
    uint32_t start = outermost(network, pace, landmark);
    times_to(network, pace, start)[landmark] = is_ahead ? FAR : 0;
    burgh_heap_offer(&network->searchers.items[0].frontier, start, 0);
    if (is_ahead) {
        spread_back(network, pace, landmark);
    } else {
        (void)spread(network, pace, landmark, UINT64_MAX);
    }
    guide->known |= 1U << landmark;
}

void burgh_routes_prepare(const burgh_world *world, burgh_traffic *traffic) {
    burgh_network *network = &traffic->network;
    for (uint32_t pace = 0; pace < BURGH_PACES; pace++) {
        burgh_road_guide *guide = &network->guides[pace];
        for (uint32_t thread = 0; thread < network->searchers.count; thread++) {
            guide->searched += network->searchers.items[thread].searched[pace];
            network->searchers.items[thread].searched[pace] = 0;
        }
        if (guide->searched > network->links.count) {
            guide->searched = 0;
            if (guide->known != ALL_LANDMARKS && network->links.count > 0) {
                add_landmark(world, traffic, pace);
                return;
            }
        }
    }
}

static bool mend_landmark(const burgh_network *network, uint32_t pace, uint32_t landmark) {
    burgh_heap *frontier = &network->searchers.items[0].frontier;
    for (uint32_t index = 0; index < network->edited.count; index++) {
        if (network->edited.items[index] < network->links.count) {
            times_to(network, pace, network->edited.items[index])[landmark] = FAR;
        }
    }
    for (uint32_t index = 0; index < network->touched.count; index++) {
        BURGH_EACH_ROAD_INTO (network, network->touched.items[index], road) {
            burgh_heap_offer(frontier, road, times_to(network, pace, road)[landmark]);
        }
    }
    return spread(network, pace, landmark, (uint64_t)frontier->count + MOST_MENDED);
}

static void release_searchers(const burgh_allocator *allocator, burgh_network *network) {
    for (uint32_t thread = 0; thread < network->searchers.count; thread++) {
        burgh_release(allocator, network->searchers.items[thread].labels);
        burgh_heap_release(allocator, &network->searchers.items[thread].frontier);
    }
    BURGH_ARRAY_FREE(allocator, &network->searchers);
}

static bool make_searchers(const burgh_world *world, burgh_network *network) {
    const burgh_allocator *allocator = burgh_world_allocator(world);
    uint32_t room = network->nodes.count + network->nodes.count / 8 + 64;
    release_searchers(allocator, network);
    bool fits = true;
    while (fits && network->searchers.count < burgh_world_thread_count(world)) {
        if (!BURGH_ARRAY_PUSH(allocator, &network->searchers, (burgh_road_searcher){0})) {
            return false;
        }
        burgh_road_searcher *searcher = &network->searchers.items[network->searchers.count - 1];
        searcher->labels = burgh_allocate_zeroed(allocator, room, sizeof *searcher->labels);
        fits = searcher->labels != NULL && burgh_heap_create(allocator, room, &searcher->frontier);
    }
    return fits;
}

bool burgh_routes_follow_edits(const burgh_world *world, burgh_network *network) {
    if ((network->searchers.count == 0 ||
         network->searchers.items[0].frontier.capacity < network->nodes.count) &&
        !make_searchers(world, network)) {
        return false;
    }
    for (uint32_t pace = 0; pace < BURGH_PACES; pace++) {
        burgh_road_guide *guide = &network->guides[pace];
        size_t before = guide->times.count;
        if (guide->known == 0 ||
            !BURGH_ARRAY_RESIZE(burgh_world_allocator(world), &guide->times,
                                (size_t)network->links.count * BURGH_ROAD_LANDMARKS)) {
            guide->known = 0;
            continue;
        }
        for (size_t index = before; index < guide->times.count; index++) {
            guide->times.items[index] = FAR;
        }
        for (uint32_t landmark = 0; landmark < BURGH_ROAD_LANDMARKS; landmark++) {
            if ((guide->known & 1U << landmark) && !mend_landmark(network, pace, landmark)) {
                guide->known &= ~(1U << landmark);
            }
        }
    }
    return true;
}

void burgh_routes_release(const burgh_allocator *allocator, burgh_network *network) {
    release_searchers(allocator, network);
    for (uint32_t pace = 0; pace < BURGH_PACES; pace++) {
        BURGH_ARRAY_FREE(allocator, &network->guides[pace].costs);
        BURGH_ARRAY_FREE(allocator, &network->guides[pace].times);
    }
}

/* ---- Searches ---- */

burgh_road_searcher *burgh_searcher_begin(const burgh_network *network, uint32_t thread) {
    burgh_road_searcher *searcher = &network->searchers.items[thread];
    if (++searcher->search == 0) {
        memset(searcher->labels, 0, searcher->frontier.capacity * sizeof *searcher->labels);
        searcher->search = 1;
    }
    return searcher;
}

typedef struct route_search {
    const burgh_network *network;
    burgh_road_searcher *searcher;
    burgh_route_wish wish;
    uint32_t pace;
    bool is_guided;
    int32_t to_goal[BURGH_ROAD_LANDMARKS]; /* 0 from a landmark that is not known. */
    uint32_t best, last;
} route_search;

/* Never more than the time from the end of the road to the end of the goal. */
static uint32_t estimate(const route_search *search, uint32_t road) {
    const uint32_t *to_here = times_to(search->network, search->pace, road);
    int32_t most = 0;
    for (uint32_t landmark = 0; landmark < BURGH_ROAD_LANDMARKS; landmark++) {
        int32_t gain = search->to_goal[landmark] - (int32_t)to_here[landmark];
        most = BURGH_MAX(most, gain);
    }
    return (uint32_t)most;
}

/* `previous` is the node itself, or BURGH_NO_ROAD for the one that the search starts from. */
static void take_turns(const route_search *search, uint32_t node, uint32_t previous,
                       uint32_t so_far) {
    const burgh_network *network = search->network;
    burgh_road_searcher *searcher = search->searcher;
    const burgh_road_node from = network->nodes.items[node];
    const uint32_t *costs = network->guides[search->pace].costs.items;
    uint32_t bit = 1U << search->wish.kind;
    /* The search spends its time waiting for memory. */
    for (uint32_t index = 0; search->is_guided && index < from.turn_count; index++) {
        uint32_t next = network->turns.items[from.first_turn + index].node;
        BURGH_PREFETCH(&searcher->labels[next]);
        BURGH_PREFETCH(&network->nodes.items[next]);
        BURGH_PREFETCH(times_to(network, search->pace, burgh_node_road(network, next)));
    }
    for (uint32_t index = 0; index < from.turn_count; index++) {
        burgh_road_turn turn = network->turns.items[from.first_turn + index];
        if (!((search->wish.escapes ? turn.kinds : turn.open) & bit)) {
            continue;
        }
        uint32_t road = burgh_node_road(network, turn.node);
        uint32_t cost =
            so_far + turn.delay + costs[road] + (turn.open & bit ? 0 : CLOSED_ROAD_COST);
        burgh_road_label *label = &searcher->labels[turn.node];
        if (label->search != searcher->search) {
            *label = (burgh_road_label){FAR, search->is_guided ? estimate(search, road) : 0, 0,
                                        searcher->search};
        }
        if (cost < label->cost) {
            BURGH_PREFETCH(&network->turns.items[network->nodes.items[turn.node].first_turn]);
            label->cost = cost;
            label->previous = previous;
            burgh_heap_offer(&searcher->frontier, turn.node, (uint64_t)cost + label->estimate);
        } else if (cost == label->cost) {
            label->previous = BURGH_MIN(label->previous, previous);
        }
    }
}

/* The node that the route so far has come to, which shows the bans that it is in the middle of. */
static uint32_t node_reached(const burgh_network *network, const burgh_list *route) {
    const uint32_t *roads = route->items;
    uint32_t node = BURGH_NO_ROAD;
    for (uint32_t step = route->count - BURGH_MIN(route->count, BURGH_LONGEST_BAN);
         step < route->count; step++) {
        const burgh_road_turn *turn =
            node < network->nodes.count ? burgh_network_turn(network, node, roads[step]) : NULL;
        node = turn != NULL ? turn->node
                            : (roads[step] < network->links.count ? roads[step] : BURGH_NO_ROAD);
    }
    return node;
}

static void run_search(route_search *search, uint32_t start) {
    burgh_road_searcher *searcher = search->searcher;
    burgh_heap *frontier = &searcher->frontier;
    take_turns(search, start, BURGH_NO_ROAD, 0);
    while (frontier->count > 0 && frontier->entries[0].key <= search->best) {
        uint32_t node = burgh_heap_take(frontier);
        uint32_t cost = searcher->labels[node].cost;
        searcher->searched[search->pace]++;
        if (burgh_node_road(search->network, node) != search->wish.goal) {
            take_turns(search, node, node, cost);
        } else if (cost < search->best || node < search->last) {
            search->best = cost;
            search->last = node;
        }
    }
    burgh_heap_clear(frontier);
}

burgh_status burgh_route_extend(const burgh_world *world, const burgh_network *network,
                                burgh_route_wish wish, burgh_list *route, burgh_error *error) {
    route_search search = {.network = network,
                           .searcher = burgh_searcher_begin(network, wish.thread),
                           .wish = wish,
                           .pace =
                               wish.kind == BURGH_VEHICLE_BICYCLE ? BURGH_BY_PEDAL : BURGH_BY_MOTOR,
                           .best = FAR - 1,
                           .last = BURGH_NO_ROAD};
    uint32_t known = wish.escapes ? 0 : network->guides[search.pace].known;
    search.is_guided = known != 0;
    for (uint32_t landmark = 0; landmark < BURGH_ROAD_LANDMARKS; landmark++) {
        if (known & 1U << landmark) {
            search.to_goal[landmark] = (int32_t)times_to(network, search.pace, wish.goal)[landmark];
        }
    }
    run_search(&search, node_reached(network, route));
    const burgh_road_label *labels = search.searcher->labels;
    uint32_t count = route->count;
    for (uint32_t node = search.last; node != BURGH_NO_ROAD; node = labels[node].previous) {
        count++;
    }
    if (count == route->count) {
        return BURGH_ERROR_NOT_FOUND;
    }
    BURGH_TRY(burgh_list_resize(world, route, sizeof(uint32_t), count, error));
    for (uint32_t node = search.last; node != BURGH_NO_ROAD; node = labels[node].previous) {
        ((uint32_t *)route->items)[--count] = burgh_node_road(network, node);
    }
    return BURGH_OK;
}
