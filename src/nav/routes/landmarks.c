/* Finds the cost from a few junctions on the town's edge to every node. No way between two nodes
 * costs less than the difference of their costs from a landmark (Goldberg and Harrelson). */
#include "nav/routes/build.h"

#include "base/vector.h"

enum { PLACES_A_DRAFT_LANDMARK = 4 };

/* The node of the main part that lies furthest along a direction. */
static uint32_t outermost_node(const burgh_graph *graph, const burgh_hierarchy *hierarchy,
                               double angle) {
    double x = burgh_cosine(angle);
    double y = burgh_sine(angle);
    double furthest = -HUGE_VAL;
    burgh_junction outermost = 1;
    for (burgh_junction junction = 1; junction <= hierarchy->node_count; junction++) {
        burgh_street_point position = burgh_graph_junction(graph, junction)->position;
        double along = position.x * x + position.y * y;
        if (along > furthest && burgh_graph_part_index(graph, junction) == graph->main_part) {
            furthest = along;
            outermost = junction;
        }
    }
    return hierarchy->nodes[outermost];
}

/* Up the landmark's ancestors, then down over every node. Returns the greatest key of a way. */
static uint64_t sweep(const burgh_hierarchy *hierarchy, const burgh_metric *metric,
                      const uint32_t *heads, uint32_t landmark, uint64_t *keys,
                      uint64_t *keys_by_depth) {
    for (uint32_t depth = 0; depth < hierarchy->height; depth++) {
        keys_by_depth[depth] = depth == hierarchy->depths[landmark] ? 0 : BURGH_KEY_NONE;
    }
    for (uint32_t node = 0; node < hierarchy->node_count; node++) {
        keys[node] = BURGH_KEY_NONE;
    }
    for (uint32_t node = landmark; node != BURGH_NO_NODE; node = hierarchy->parents[node]) {
        keys[node] = keys_by_depth[hierarchy->depths[node]];
        burgh_metric_relax(metric, node, keys[node], keys_by_depth);
    }
    uint64_t greatest = 0;
    for (uint32_t node = hierarchy->node_count; node-- > 0;) {
        uint64_t key = keys[node];
        for (uint32_t arc = metric->first_arcs[node]; arc < metric->first_arcs[node + 1]; arc++) {
            key = BURGH_MIN(key, keys[heads[arc]] + metric->keys[arc]);
        }
        keys[node] = key;
        greatest = key < BURGH_KEY_NONE && key > greatest ? key : greatest;
    }
    return greatest;
}

/* Each landmark takes a step to measure, and one to store. A draft is soon replaced, so it makes do
 * with fewer landmarks, each in the places of several. */
bool burgh_landmarks_measure(burgh_index_build *build, uint32_t step) {
    const burgh_hierarchy *hierarchy = build->hierarchy;
    burgh_metric *metric = build->metric;
    uint32_t count = hierarchy->node_count;
    uint32_t places = build->weighting < BURGH_DRAFT_OF ? 1 : PLACES_A_DRAFT_LANDMARK;
    uint32_t landmark = step / 2 * places;
    if (step % 2 == 1) {
        for (uint32_t node = 0; node < count; node++) {
            uint64_t steps = BURGH_MIN(build->keys[node] >> metric->step_shift, INT16_MAX);
            for (uint32_t place = landmark; place < landmark + places; place++) {
                metric->landmark_keys[node].steps[place] = (int16_t)steps;
            }
        }
        build->credit -= count;
        return landmark + places == BURGH_LANDMARKS;
    }
    uint32_t origin =
        outermost_node(build->graph, hierarchy, landmark * 2 * BURGH_PI / BURGH_LANDMARKS);
    uint64_t greatest =
        sweep(hierarchy, metric, build->numbers, origin, build->keys, build->keys + count);
    /* No two nodes are further apart than twice the furthest is from the first landmark. */
    while (landmark == 0 && 2 * greatest >> metric->step_shift > INT16_MAX) {
        metric->step_shift++;
    }
    build->credit -= 3 * (int64_t)count + metric->first_arcs[count] / 2;
    return false;
}
