/* Movers: how a desired velocity becomes a velocity, a facing and a new place. */
#ifndef BURGH_STEER_MOVERS_MOVER_H
#define BURGH_STEER_MOVERS_MOVER_H

#include <burgh/steer.h>

#include "base/wide_dispatch.h"
#include "spatial/neighbours/neighbours.h"

typedef enum burgh_way {
    BURGH_MOVES_NOT,
    BURGH_MOVES_FLAT,
    BURGH_MOVES_OVER_TERRAIN,
    BURGH_MOVES_FLYING
} burgh_way;

/* The parameters of every kind of mover. */
typedef struct burgh_mover_settings {
    burgh_point3 wrap_centre, wrap_size;
    float max_pace;
    float acceleration;
    float turn_rate;
    float clearance;
    bool collide;
} burgh_mover_settings;

/* The limits for one tick, as two groups of four that a load turns into columns. */
typedef struct burgh_mover_limits {
    float max_pace;
    float change;      /* Of velocity, in m/s. */
    float pace_change; /* More of it, as a share of the body's speed. */
    float climbs;      /* 1 if it may leave the plane, or else 0. */
    float turn_cosine, turn_sine;
    float unused[2];
} burgh_mover_limits;

typedef struct burgh_mover {
    burgh_mover_limits limits;
    burgh_way way;
    bool collides, wraps;
    float clearance;
    burgh_wrap wrap;
} burgh_mover;

burgh_way burgh_mover_way(const char *kind);
burgh_mover burgh_mover_make(burgh_way way, const burgh_mover_settings *settings,
                             double tick_seconds);

/* Rows that are next to each other in a chunk. */
typedef struct burgh_motion {
    uint32_t count;     /* At most BURGH_BATCH_SIZE. */
    bool obeys;         /* Avoidance has made the desired velocities final. */
    bool shares_limits; /* Then only the first of them is set. */
    const void *limits[BURGH_BATCH_SIZE];
    const burgh_vector3 *desired;
    const burgh_body *bodies;
    burgh_vector3 *velocities;
    burgh_transform *transforms;
} burgh_motion;

/* Sets the rows' velocities and rotations. */
BURGH_WIDE_DECLARE(void, burgh_motion_limit, (const burgh_motion *motion));

BURGH_INLINE burgh_vector3 burgh_step_of(burgh_vector3 velocity, double seconds) {
    return (burgh_vector3){(float)(velocity.x * seconds), (float)(velocity.y * seconds),
                           (float)(velocity.z * seconds)};
}

/* As burgh_motion_limit, and then steps those that move, are clear of walls and are not `left_out`.
 * Returns a bit for each of the others. */
BURGH_WIDE_DECLARE(uint64_t, burgh_motion_step,
                   (const burgh_motion *motion, const burgh_walls *walls, double seconds,
                    uint64_t left_out));

#endif
