/* Dijkstra's algorithm with the documented rule for ties, written on the public API alone. */
#include "dijkstra.h"

#include "support/check.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_EDGES = 4096, MOST_JUNCTIONS = 4096 };

typedef struct edge {
    burgh_street street;
    burgh_junction ends[2];
    uint64_t length, quarters;
} edge;

typedef struct label {
    uint64_t cost, hash;
    burgh_junction before;
    int32_t leg;
    bool reached, settled;
} label;

uint32_t dijkstra_street_hash(burgh_street street) {
    uint64_t mixed = street * UINT64_C(0x9e3779b97f4a7c15);
    return (uint32_t)(((mixed ^ (mixed >> 32)) * UINT64_C(0xbf58476d1ce4e5b9)) >> 50);
}

static bool read_edge(const burgh_world *world, burgh_street_factor_function *factor,
                      burgh_street street, edge *found) {
    burgh_street_info info;
    if (!burgh_street_describe(world, street, &info) || (info.flags & BURGH_STREET_CLOSED)) {
        return false;
    }
    assert_true(info.start < MOST_JUNCTIONS && info.end < MOST_JUNCTIONS);
    *found = (edge){street,
                    {info.start, info.end},
                    (uint64_t)llround(info.length * 100.0),
                    factor ? (uint64_t)(4 * factor(street, NULL)) : 4};
    return true;
}

static uint64_t centimetres_to_end(const edge *street, burgh_place place, uint32_t end) {
    uint64_t offset = (uint64_t)llround(place.offset * 100.0);
    return end == 0 ? offset : street->length - offset;
}

static bool is_better(label way, label known) {
    if (!known.reached || way.cost != known.cost) {
        return !known.reached || way.cost < known.cost;
    }
    return way.hash != known.hash ? way.hash < known.hash : abs(way.leg) < abs(known.leg);
}

static void settle_all(const edge *edges, uint32_t edge_count, label *labels,
                       uint32_t label_count) {
    for (;;) {
        burgh_junction next = 0;
        for (burgh_junction junction = 1; junction < label_count; junction++) {
            if (labels[junction].reached && !labels[junction].settled &&
                is_better(labels[junction], labels[next])) {
                next = junction;
            }
        }
        if (next == 0) {
            return;
        }
        labels[next].settled = true;
        for (uint32_t index = 0; index < 2 * edge_count; index++) {
            const edge *street = &edges[index / 2];
            if (street->ends[index % 2] != next) {
                continue;
            }
            label way = {labels[next].cost + street->length * street->quarters / 4,
                         labels[next].hash + dijkstra_street_hash(street->street),
                         next,
                         index % 2 ? -(int32_t)street->street : (int32_t)street->street,
                         true,
                         false};
            if (is_better(way, labels[street->ends[1 - index % 2]])) {
                labels[street->ends[1 - index % 2]] = way;
            }
        }
    }
}

static void check_route(const burgh_world *world, uint32_t weighting, const label *labels,
                        const edge *first, const edge *last, burgh_place from, burgh_place to) {
    label best = {0};
    for (uint32_t end = 0; end < 2; end++) {
        label way = labels[last->ends[end]];
        way.cost += centimetres_to_end(last, to, end) * last->quarters / 4;
        way.before = last->ends[end];
        way.leg = end ? -(int32_t)to.street : (int32_t)to.street;
        best = way.reached && is_better(way, best) ? way : best;
    }
    burgh_route route;
    if (!best.reached) {
        assert_fails(burgh_route_find(world, NULL, from, to, weighting, &route, &error),
                     BURGH_ERROR_NOT_FOUND, "no way");
        return;
    }
    assert_ok(burgh_route_find(world, NULL, from, to, weighting, &route, &error));
    long long apart =
        (long long)centimetres_to_end(last, to, 0) - (long long)centimetres_to_end(first, from, 0);
    uint64_t direct = (uint64_t)llabs(apart) * first->quarters / 4;
    if (from.street == to.street && direct <= best.cost) {
        best = (label){.cost = direct, .leg = apart < 0 ? -(int32_t)to.street : (int32_t)to.street};
    }
    assert_int_equal(route.cost, best.cost);
    for (uint32_t index = route.leg_count; index-- > 1; best = labels[best.before]) {
        assert_int_equal(route.legs[index], best.leg);
    }
    assert_int_equal(best.before, 0);
    if (route.leg_count == 1) {
        assert_int_equal(route.legs[0], best.leg);
    } else {
        uint32_t end = route.legs[0] > 0;
        assert_int_equal(abs(route.legs[0]), from.street);
        assert_int_equal(centimetres_to_end(first, from, end) * first->quarters / 4, best.cost);
    }
}

void dijkstra_check_routes(const burgh_world *world, uint32_t weighting,
                           burgh_street_factor_function *factor, burgh_place from,
                           const burgh_place *goals, uint32_t goal_count) {
    edge edges[MOST_EDGES];
    label labels[MOST_JUNCTIONS] = {{0}};
    burgh_streets_summary summary = {.struct_size = sizeof summary};
    assert_ok(burgh_streets_summarise(world, &summary, &error));
    uint32_t edge_count = 0;
    for (burgh_street street = 1; street <= summary.last_street; street++) {
        assert_true(edge_count < MOST_EDGES);
        edge_count += read_edge(world, factor, street, &edges[edge_count]);
    }
    edge first;
    assert_true(read_edge(world, factor, from.street, &first));
    for (uint32_t end = 0; end < 2; end++) {
        label way = {.cost = centimetres_to_end(&first, from, end) * first.quarters / 4,
                     .reached = true};
        labels[first.ends[end]] =
            is_better(way, labels[first.ends[end]]) ? way : labels[first.ends[end]];
    }
    settle_all(edges, edge_count, labels, summary.last_junction + 1);
    for (uint32_t index = 0; index < goal_count; index++) {
        edge last;
        assert_true(read_edge(world, factor, goals[index].street, &last));
        check_route(world, weighting, labels, &first, &last, from, goals[index]);
    }
}
