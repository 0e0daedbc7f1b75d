/* What follows from the roads: turns, signal plans, and indices for places and routes. It is all a
 * cache, which is mended round each edit. So no result may depend on the order of its junctions or
 * cells, or on which landmarks it has: those differ after a load. */
#ifndef BURGH_TRAFFIC_NETWORK_H
#define BURGH_TRAFFIC_NETWORK_H

#include <burgh/ecs.h>

#include "base/array.h"
#include "base/polygon.h"
#include "nav/heap.h"

#define BURGH_NO_ROAD UINT32_MAX
#define BURGH_LONGEST_BAN 6
#define BURGH_ROAD_LANDMARKS 16

struct burgh_traffic;

typedef BURGH_ARRAY(uint32_t) burgh_road_numbers;

/* Routes go by one set of times for motor vehicles, and another for bicycles. */
enum { BURGH_BY_MOTOR, BURGH_BY_PEDAL, BURGH_PACES };

typedef struct burgh_road_turn {
    uint32_t node;
    uint16_t delay; /* Milliseconds. */
    uint8_t kinds;  /* That may make it to get out of a trap. */
    uint8_t open;   /* That may make it freely. */
} burgh_road_turn;

/* Routes are found over nodes. The first are the roads. The rest are copies, which stand for a road
 * as it is reached in the course of a forbidden run of turns. */
typedef struct burgh_road_node {
    uint32_t road;
    uint32_t first_turn, turn_count;
} burgh_road_node;

/* What a search and a junction need of a road, close together. Times are in milliseconds. */
typedef struct burgh_road_link {
    uint32_t least[BURGH_PACES]; /* That a driver expects it to take. */
    uint32_t from, to;           /* Junctions, numbered from 0. */
    uint32_t next_out, next_in;  /* The next rows at those. */
    uint32_t green_from;         /* Into the signals' cycle. */
    uint32_t green;              /* 0 with no signal. */
    float low[2], high[2];       /* A box round it. */
    uint8_t open;                /* The kinds that may use it freely. */
    uint8_t main;                /* Those for which it is in the main part. */
    uint8_t rank;                /* At its junction. */
    bool gives_way, is_linked, is_short, has_signal, has_parking;
    bool follows_main; /* A car can get to it from the main part. */
} burgh_road_link;

typedef struct burgh_road_junction {
    uint64_t id;
    uint32_t first_out, first_in; /* Rows, which go on in rising order. */
    uint32_t next;                /* In its bucket. */
    bool is_touched, is_planned;  /* In this update. */
} burgh_road_junction;

#define BURGH_EACH_ROAD_INTO(network, junction, road)                                              \
    for (uint32_t road = (network)->junctions.items[junction].first_in; (road) != BURGH_NO_ROAD;   \
         (road) = (network)->links.items[road].next_in)
#define BURGH_EACH_ROAD_OUT_OF(network, junction, road)                                            \
    for (uint32_t road = (network)->junctions.items[junction].first_out; (road) != BURGH_NO_ROAD;  \
         (road) = (network)->links.items[road].next_out)

/* A road that crosses a cell of a grid, or did before an edit. */
typedef struct burgh_road_filing {
    uint32_t road, next;
} burgh_road_filing;

typedef struct burgh_road_label {
    uint32_t cost, estimate, previous, search;
} burgh_road_label;

/* One thread's room for searches. */
typedef struct burgh_road_searcher {
    burgh_road_label *labels;
    burgh_heap frontier;
    uint32_t search;
    uint64_t searched[BURGH_PACES]; /* Nodes, since they were last added up. */
    uint8_t apart[64];              /* From the next thread's. */
} burgh_road_searcher;

typedef struct burgh_road_guide {
    burgh_road_numbers costs; /* For each road, the milliseconds that it has lately taken. */
    burgh_road_numbers times; /* For each road, one for each landmark. See routes.c. */
    uint32_t known;           /* The set of landmarks whose times hold. */
    uint64_t searched;        /* Nodes, since the last was measured. */
} burgh_road_guide;

typedef struct burgh_network {
    bool is_built;
    burgh_road_numbers edited;    /* Rows, since the last update. */
    uint32_t wear;                /* Edits since it was built. Each may have left some litter. */
    uint8_t known_main, has_main; /* Sets of kinds. */
    BURGH_ARRAY(burgh_road_link) links;
    BURGH_ARRAY(burgh_road_junction) junctions;
    burgh_road_numbers junction_buckets, cell_buckets;
    BURGH_ARRAY(burgh_road_filing) filings;
    BURGH_ARRAY(burgh_road_node) nodes;
    BURGH_ARRAY(burgh_road_turn) turns;
    uint32_t road_turns; /* Those after these are the copies'. */
    /* Rows in rising order: where traffic comes from outside, where it leaves, and where a
     * forbidden run of turns starts. */
    burgh_road_numbers entries, exits, run_starts;
    burgh_road_guide guides[BURGH_PACES];
    BURGH_ARRAY(burgh_road_searcher) searchers;

    burgh_road_numbers touched; /* The junctions that an update has to see to. */
    burgh_road_numbers work[2]; /* Scratch. */
} burgh_network;

/* ---- network.c ---- */

/* Tell it of each row that is added, changed, moved or cut off. */
void burgh_network_note(const burgh_world *world, burgh_network *network, uint32_t row);

/* Brings it in line with the roads. What follows needs that, unless it says otherwise. */
burgh_status burgh_network_build(const burgh_world *world, struct burgh_traffic *traffic,
                                 burgh_error *error);
void burgh_network_release(const burgh_allocator *allocator, burgh_network *network);

bool burgh_network_touch(const burgh_allocator *allocator, burgh_network *network,
                         uint32_t junction);

/* The unit vector along which a road ends, or starts. */
burgh_vector2 burgh_road_heading(const struct burgh_traffic *traffic, uint32_t road, bool at_end);

static inline uint32_t burgh_node_road(const burgh_network *network, uint32_t node) {
    return node < network->links.count ? node : network->nodes.items[node].road;
}

/* The turn from a node into a road, or NULL. */
burgh_road_turn *burgh_network_turn(const burgh_network *network, uint32_t node, uint32_t road);

/* ---- signals.c ---- */

/* Plans the signals and ranks the roads at the touched junctions, and may touch more. */
bool burgh_junctions_plan(const burgh_allocator *allocator, struct burgh_traffic *traffic);

/* ---- parking.c ---- */

/* Builds the network, and marks its main part for the kind: the largest set of roads in which it
 * can get from each to every other. */
burgh_status burgh_network_find_main(const burgh_world *world, struct burgh_traffic *traffic,
                                     uint32_t kind, burgh_error *error);

/* Whether a trip of that kind may start or end on the road. Where no road leads back to itself
 * there is no main part, and any will do. */
static inline bool burgh_road_is_parking(const burgh_network *network, uint32_t road,
                                         uint32_t kind) {
    const burgh_road_link *link = &network->links.items[road];
    return ((network->has_main & 1U << kind ? link->main : link->open) & 1U << kind) &&
           link->has_parking;
}

/* Files a road under the cells that it crosses, and fills in its link's box. */
bool burgh_road_file(const burgh_allocator *allocator, struct burgh_traffic *traffic, uint32_t row);

/* Adds the rows of the roads that pass through a box, and perhaps others, in any order and perhaps
 * more than once. */
bool burgh_roads_near(const burgh_allocator *allocator, const burgh_network *network,
                      burgh_extent box, burgh_road_numbers *rows);

typedef struct burgh_road_spot {
    uint32_t road; /* BURGH_NO_ROAD if there is none. */
    float along;
    burgh_point2 point;
} burgh_road_spot;

typedef struct burgh_spot_wish {
    burgh_point2 near;
    burgh_vector2 heading; /* Chooses between the two directions of a street. */
    uint32_t kind;
    double reach;
} burgh_spot_wish;

/* The nearest place to park, once the kind's main part is known. On any thread. */
burgh_road_spot burgh_spot_find(const struct burgh_traffic *traffic, burgh_spot_wish wish);

/* ---- routes.c ---- */

/* Fills in a link's times, once its signal is planned. */
void burgh_road_time(struct burgh_traffic *traffic, uint32_t row);

/* The last step of an update. */
bool burgh_routes_follow_edits(const burgh_world *world, burgh_network *network);
void burgh_routes_release(const burgh_allocator *allocator, burgh_network *network);

/* Measures a landmark, if there have been enough searches to pay for one. */
void burgh_routes_prepare(const burgh_world *world, struct burgh_traffic *traffic);

/* A thread's searcher, in which no label has the present `search`. */
burgh_road_searcher *burgh_searcher_begin(const burgh_network *network, uint32_t thread);

typedef struct burgh_route_wish {
    uint32_t kind, goal;
    bool escapes;    /* It may use closed roads, as few as it can. */
    uint32_t thread; /* Several may search at once. */
} burgh_route_wish;

/* Extends a route, of at least one road, by the quickest way to the end of the goal. Fails with
 * NOT_FOUND, and no message, if there is none. */
burgh_status burgh_route_extend(const burgh_world *world, const burgh_network *network,
                                burgh_route_wish wish, burgh_list *route, burgh_error *error);

#endif
