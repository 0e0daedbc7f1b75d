/* A crowd: a tick's working copy of the agents that may have to avoid each other, and one step of
 * it. */
#ifndef BURGH_STEER_AVOIDANCE_CROWD_H
#define BURGH_STEER_AVOIDANCE_CROWD_H

#include <burgh/steer.h>

#include "spatial/neighbours/neighbours.h"

/* Seconds of getting nowhere after which an agent may give up a goal that others have filled. */
#define BURGH_SETTLING_SECONDS 2.0F
/* Later than that, so that those who settle do not first shove those who have. */
#define BURGH_PUSHING_SECONDS 3.0F
#define BURGH_LONGEST_STALL 5.0F

/* What holds for a whole step. Agents are met in no order, so it is all in one cache line. */
typedef struct burgh_avoider {
    /* Two groups of four floats, each of which one load turns into columns. */
    burgh_vector2 wish; /* In m/s. Zero while it rests. */
    float speed;        /* The most that it goes in this tick, in m/s. */
    float opposed;
    float stalled;
    float share; /* Of the effort of avoiding: 1, or 0 for one that the host moves. */
    float distance;
    float seconds; /* Its model's time gap or horizon. */

    burgh_point2 goal; /* Only while it is stalled or resting. NaN for none. */
    float radius;
    int32_t level;
    uint32_t number; /* Keys its random directions. */
    uint8_t model;
    bool resting;
    uint8_t giving_way; /* As Avoidance has it. */
    uint8_t priority;
} burgh_avoider;

/* What only giving way and layers need. */
typedef struct burgh_manners {
    burgh_vector2 desired; /* The wish that it would have if it were not giving way. */
    uint32_t layer_bit, ignores;
} burgh_manners;

/* A settled agent is kept as stalled for BURGH_SETTLING_SECONDS, and one that is making way as
 * stalled for the longest time. */
typedef enum burgh_settling { BURGH_NOT_SETTLED, BURGH_SETTLED, BURGH_MAKING_WAY } burgh_settling;

typedef struct burgh_avoid_outcome {
    burgh_vector2 velocity;
    float opposed;
    bool has_company; /* Without it, the velocity is the wish. */
    bool is_close;    /* It could touch somebody within the tick. */
    uint8_t rest;     /* A burgh_settling. */
    uint8_t giving_way;
} burgh_avoid_outcome;

/* Columns, cut into spans of BURGH_SPAN_ROWS so that a neighbour's id is its row. */
typedef struct burgh_crowd {
    burgh_transform *transforms;
    burgh_vector3 *velocities;
    burgh_body *bodies;
    burgh_level *levels;
    burgh_avoider *avoiders;
    burgh_manners *manners;
    burgh_avoid_outcome *outcomes;
    burgh_body_span *spans;
    burgh_neighbours *index;
    burgh_candidates clusters; /* Only for a thin step. */
    uint32_t count, capacity;
} burgh_crowd;

typedef struct burgh_crowd_step {
    const burgh_walls *walls;
    burgh_simd simd;
    burgh_wrap wrap;
    float range;         /* Metres between bodies: the most that anybody minds. */
    float contact_range; /* The most that any two can close in a tick. */
    uint32_t nearest;    /* The most neighbours that anybody minds. */
    float tick_seconds, step_seconds;
    uint32_t jitter_key;      /* Keys the random directions, and changes a few times a second. */
    burgh_body_extent extent; /* Of all agents, whether they are in this crowd or not. */
    float fastest;            /* In m/s: the most that any of them goes. */
    bool is_first;            /* Of the tick, in which agents may settle and give way. */
    bool is_thin;             /* Then the crowd is made of small clusters. */
    bool has_rules;           /* Somebody has AvoidanceRules. */
    bool is_any_given_way;    /* Somebody may have a priority, or is giving way. */
} burgh_crowd_step;

/* Sets the count, and loses the contents. False if there is no memory. */
bool burgh_crowd_resize(burgh_crowd *crowd, const burgh_allocator *allocator, uint32_t count);
void burgh_crowd_release(burgh_crowd *crowd, const burgh_allocator *allocator);

typedef void burgh_row_work(void *context, uint32_t first, uint32_t count);

/* As burgh_job_for, but a thin crowd's rows are all taken in one plain call. */
void burgh_crowd_share_rows(burgh_job *job, const burgh_crowd_step *step, uint32_t count,
                            uint32_t grain, burgh_row_work *work, void *context);

/* Fetches the walls that a thin crowd is about to ask for. */
void burgh_crowd_prefetch_walls(const burgh_crowd *crowd, const burgh_crowd_step *step);

/* Works out the outcome of everyone with company. Other outcomes are left as they are. */
burgh_status burgh_crowd_avoid(burgh_crowd *crowd, burgh_job *job, const burgh_crowd_step *step,
                               burgh_error *error);

/* The outcome for an agent with nobody near. */
static inline burgh_avoid_outcome burgh_outcome_alone(const burgh_avoider *avoider) {
    return (burgh_avoid_outcome){.velocity = avoider->wish};
}

#endif
