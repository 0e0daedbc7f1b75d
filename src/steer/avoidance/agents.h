/* The agents as the store holds them: surveying them all, copying some into a crowd, and writing
 * those back. An agent is named by its place. Places rise with the query's rows, and each span of
 * rows starts at a multiple of 8. */
#ifndef BURGH_STEER_AVOIDANCE_AGENTS_H
#define BURGH_STEER_AVOIDANCE_AGENTS_H

#include "steer/assets/asset.h"
#include "steer/avoidance/crowd.h"

#define BURGH_SLOWEST_AVOIDER 0.01F   /* In m/s. A wish below this counts as none. */
#define BURGH_FASTEST_AVOIDER 1000.0F /* So does one beyond this, or a NaN. */
#define BURGH_SMALLEST_AVOIDER 0.01F  /* A radius. The models measure in body widths. */
#define BURGH_LARGEST_AVOIDER 1000.0F
#define BURGH_LONGEST_AVOIDING_RANGE 1000.0F

#define BURGH_USUAL_AVOIDANCE                                                                      \
    { .distance = 2, .time_gap = 0.45F, .horizon = 2 }

/* What agents need of the one search that serves them all. It comes out alike whatever their order,
 * and however their rows are cut into spans. */
typedef struct burgh_avoid_needs {
    burgh_body_extent extent;
    float distance, speed;
    uint32_t neighbours;
    bool is_any_given_way;
} burgh_avoid_needs;

/* Rows that are next to each other in a chunk. Those after `avoidances` may be NULL. */
typedef struct burgh_agent_span {
    const burgh_transform *transforms;
    const burgh_body *bodies;
    burgh_avoidance *avoidances;
    burgh_vector3 *desired;
    const burgh_vector3 *velocities;
    const burgh_level *levels; /* The survey makes it NULL if all are 0. */
    const burgh_avoidance_rules *rules;
    const burgh_goal *goals;
    const burgh_path *paths;
    uint32_t first_place, first_row, count;
    burgh_avoid_needs needs;
} burgh_agent_span;

/* Memory that ticks reuse. */
typedef struct burgh_avoiding_agents {
    BURGH_ARRAY(burgh_agent_span) spans;
    BURGH_ARRAY(uint32_t) span_numbers; /* For each 8 places. */
    BURGH_ARRAY(float) x, y;            /* NaN for one that is lost, or a place with nobody. */
    /* A bit for each place, which is 0 for one that would be left just as it is if it were alone.
     */
    BURGH_ARRAY(uint8_t) wanted;
} burgh_avoiding_agents;

/* Fills in a span's needs, and what `agents` holds for each of its places. */
BURGH_WIDE_DECLARE(void, burgh_agents_survey, (burgh_avoiding_agents * agents, uint32_t span));

/* The agents at these places are the crowd's rows. */
typedef struct burgh_crowd_copy {
    const burgh_world *world;
    const burgh_avoiding_agents *agents;
    const uint32_t *places;
    burgh_crowd *crowd;
} burgh_crowd_copy;

/* Each takes a burgh_crowd_copy. */
burgh_row_work burgh_agents_read, burgh_agents_write;

#endif
