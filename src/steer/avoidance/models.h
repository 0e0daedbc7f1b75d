/* The kernels of the two models, which each choose the velocities of eight agents. */
#ifndef BURGH_STEER_AVOIDANCE_MODELS_H
#define BURGH_STEER_AVOIDANCE_MODELS_H

#include "base/wide_dispatch.h"
#include "steer/avoidance/crowd.h"

enum { BURGH_PEDESTRIAN_NEIGHBOURS = 8, BURGH_ORCA_NEIGHBOURS = 10, BURGH_AVOIDED_WALLS = 4 };

/* However many more the search has found for the sake of others. */
static inline uint32_t burgh_neighbours_minded(const burgh_avoider *agent) {
    return agent->model == BURGH_AVOIDANCE_ORCA ? BURGH_ORCA_NEIGHBOURS
                                                : BURGH_PEDESTRIAN_NEIGHBOURS;
}

/* An agent heads for a wall no faster than would take it there in this many seconds. */
#define BURGH_WALL_SECONDS 0.3F

typedef struct burgh_lane_vectors {
    float x[BURGH_WIDE_LANES], y[BURGH_WIDE_LANES];
} burgh_lane_vectors;

/* Each agent's nearest wall, or second nearest, and so on. Zero for an agent that has none. */
typedef struct burgh_wall_rank {
    burgh_lane_vectors towards; /* Unit vectors. */
    float gap[BURGH_WIDE_LANES];
} burgh_wall_rank;

typedef struct burgh_avoid_lanes {
    const burgh_crowd *crowd;
    const burgh_crowd_step *step;
    const burgh_neighbour_rank *ranks;
    const burgh_vectors *velocities;
    uint32_t rank_count;
    uint32_t first; /* The place of the first lane in the ranks and the velocities. */
    uint32_t wall_count;
    const uint32_t *rows;
    const float *radius;
    burgh_wall_rank walls[BURGH_AVOIDED_WALLS];
    /* Only if the step has rules: each agent's share of the effort of avoiding each neighbour. */
    float efforts[BURGH_ORCA_NEIGHBOURS][BURGH_WIDE_LANES];
} burgh_avoid_lanes;

typedef struct burgh_lane_outcomes {
    burgh_lane_vectors velocity;
    float opposed[BURGH_WIDE_LANES];
    uint32_t close; /* A bit for each lane. */
} burgh_lane_outcomes;

BURGH_WIDE_DECLARE(void, burgh_pedestrians_avoid,
                   (const burgh_avoid_lanes *lanes, burgh_lane_outcomes *outcomes));
BURGH_WIDE_DECLARE(void, burgh_orca_avoid,
                   (const burgh_avoid_lanes *lanes, burgh_lane_outcomes *outcomes));

#endif
