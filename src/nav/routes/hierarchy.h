/* A customisable contraction hierarchy (Dibbelt, Strasser and Wagner) over the open streets.
 *
 * Junctions are ranked by nested dissection. Taking them out from the lowest rank up, and joining
 * the neighbours of each, gives arcs that hold for any weighting. A node's parent is its lowest
 * neighbour above it, and all its arcs lead to ancestors in that tree, so a query walks up two
 * chains of ancestors and needs no queue. Nodes are named by rank. */
#ifndef BURGH_NAV_ROUTES_HIERARCHY_H
#define BURGH_NAV_ROUTES_HIERARCHY_H

#include "nav/routes/request.h"

#define BURGH_NO_NODE UINT32_MAX

/* What depends on the streets alone. */
typedef struct burgh_hierarchy {
    uint32_t node_count;
    uint32_t height;           /* Nodes in the longest chain. */
    burgh_junction *junctions; /* By node. */
    uint32_t *nodes;           /* By junction. */
    uint32_t *parents;         /* BURGH_NO_NODE at a root. */
    uint16_t *depths;          /* 0 at a root. */
    uint32_t *first_arcs;      /* With one more after the last node. */
    uint32_t *heads;           /* Each node's are in rising order. */
} burgh_hierarchy;

enum {
    BURGH_ARC_STREET = 1 << 30, /* In `lower`: `upper` is the leg that leads up the arc. */
    BURGH_ARC_TIED = 1 << 29,   /* In `lower`: another way has the same key. */
};

/* What an arc stands for: the arcs from a node beneath it to its lower and its upper end. */
typedef struct burgh_arc_halves {
    int32_t lower, upper;
} burgh_arc_halves;

typedef struct burgh_arc_from_below {
    uint32_t tail, arc;
} burgh_arc_from_below;

/* The arcs that lie on least ways under one weighting, numbered afresh. */
typedef struct burgh_metric {
    uint32_t *first_arcs;
    uint64_t *keys;
    uint16_t *head_depths;
    burgh_arc_halves *halves;
    uint32_t *first_from_below;
    burgh_arc_from_below *from_below;
} burgh_metric;

/* One thread's room for queries: two chains, each indexed by depth, and a stack of arcs. */
typedef struct burgh_climb {
    uint64_t *keys;
    uint32_t *nodes;
    int32_t *pending;
    uint32_t height;
} burgh_climb;

/* dissection.c: writes every junction, from the lowest rank up. False if memory ran out. */
bool burgh_dissect(const burgh_allocator *allocator, const burgh_graph *graph,
                   burgh_junction *order);

/* contraction.c: fails with OUT_OF_MEMORY, or LIMIT for a graph too tangled for an index to pay. */
burgh_status burgh_hierarchy_create(const burgh_allocator *allocator, const burgh_graph *graph,
                                    burgh_hierarchy *hierarchy);
void burgh_hierarchy_release(const burgh_allocator *allocator, burgh_hierarchy *hierarchy);

/* customisation.c: false if memory ran out. */
bool burgh_metric_create(const burgh_allocator *allocator, const burgh_graph *graph,
                         const burgh_hierarchy *hierarchy, uint32_t weighting,
                         burgh_metric *metric);
void burgh_metric_release(const burgh_allocator *allocator, burgh_metric *metric);

/* climb.c */
bool burgh_climb_reserve(const burgh_allocator *allocator, uint32_t height, burgh_climb *climb);
void burgh_climb_release(const burgh_allocator *allocator, burgh_climb *climb);

/* False if there is no way or the least is not the only one, which the plain search must settle. */
bool burgh_climb_run(burgh_climb *climb, const burgh_hierarchy *hierarchy,
                     const burgh_metric *metric, const burgh_route_request *request,
                     burgh_route_answer *answer);

#endif
