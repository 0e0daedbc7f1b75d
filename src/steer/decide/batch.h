/* Steering one batch of a queue: its senses, its behaviours, then its merger. */
#ifndef BURGH_STEER_DECIDE_BATCH_H
#define BURGH_STEER_DECIDE_BATCH_H

#include "steer/decide/queues.h"

/* What lies behind the burgh_batch that kinds see. */
typedef struct burgh_batch_state {
    burgh_batch batch; /* First, so that one leads to the other. */
    const burgh_steer_setup *setup;
    const burgh_population *population;
    const burgh_agent_queue *queue;
    const uint32_t *ids;
    const burgh_part *part; /* The one that is running. */
    bool in_a_row;          /* The agents follow each other in one span. */
    uint32_t later_count;   /* Then those of the span that come after them. */
    bool explaining;        /* Then nothing is written to the world. */
    bool has_headings, has_positions;

    burgh_neighbour_rank *ranks[BURGH_MAX_GROUPS];
    uint32_t rank_counts[BURGH_MAX_GROUPS];
    burgh_ray *rays[BURGH_MAX_GROUPS];
    burgh_ray_hit *hits[BURGH_MAX_GROUPS];
    void *results[BURGH_MAX_BEHAVIOURS];
    size_t result_size;
    char *column_room;

    _Alignas(64) burgh_vectors velocity;
    burgh_vectors headings;
    float radius[BURGH_BATCH_SIZE], speed[BURGH_BATCH_SIZE];
    burgh_point3 positions[BURGH_BATCH_SIZE];
} burgh_batch_state;

/* The bytes that a batch of this asset works in. */
size_t burgh_batch_room(const burgh_asset *asset);

/* Lays a batch out in that much memory, aligned to 64 bytes. */
burgh_batch_state *burgh_batch_begin(void *room, const burgh_steer_setup *setup,
                                     const burgh_population *population,
                                     const burgh_agent_queue *queue);

/* Steers the queue's agents from place `first`. They must all have the same overrides. */
void burgh_batch_run(burgh_batch_state *state, uint32_t first, uint32_t count);

/* For every group that is used. Rays need the agents' velocities and radii first. */
void burgh_batch_find_neighbours(burgh_batch_state *state, uint32_t first);
void burgh_batch_cast_rays(burgh_batch_state *state);

/* Sets the state's velocities, and its radii and speeds, from whole lanes of those given. */
BURGH_WIDE_DECLARE(void, burgh_batch_unpack,
                   (burgh_batch_state * state, const burgh_vector3 *velocities,
                    const burgh_body *bodies));

static inline uint32_t burgh_batch_padded(uint32_t count) {
    return (count + 7) & ~7U;
}

#endif
