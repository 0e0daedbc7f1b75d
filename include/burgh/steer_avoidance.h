/* Reciprocal avoidance: agents that keep out of each other's way.
 *
 * The system "steer.avoid" runs between the merger and the mover. For every entity with a
 * Transform, a Body and an Avoidance, it turns DesiredVelocity into a velocity that touches nobody,
 * which the mover then takes as final. It works in the plane, and sees only the walls, and the
 * other entities with an Avoidance, that are on the same Level. Where people are close it cuts a
 * long tick into steps of about 0.1 s. An entity with no DesiredVelocity, such as a player that the
 * host moves, is avoided and never gives way. */
#ifndef BURGH_STEER_AVOIDANCE_H
#define BURGH_STEER_AVOIDANCE_H

#include <burgh/steer.h>

#ifdef __cplusplus
extern "C" {
#endif

#define BURGH_PHASE_AVOID 250

typedef enum burgh_avoidance_model {
    /** The collision-free speed model: people, who slow down as the room ahead shrinks. */
    BURGH_AVOIDANCE_PEDESTRIAN = 0,
    /** Optimal reciprocal collision avoidance: robots and game units, which keep their speed. */
    BURGH_AVOIDANCE_ORCA = 1
} burgh_avoidance_model;

/** The component "Avoidance". A zero member takes its default. */
typedef struct burgh_avoidance {
    float distance; /**< Metres between bodies within which it minds others. Default 2. */
    float
        time_gap;  /**< Pedestrian: the seconds that it keeps behind the one ahead. Default 0.45. */
    float horizon; /**< ORCA: the seconds for which a velocity must be safe. Default 2. */
    float stalled; /**< Kept by the system: for how many seconds it has been getting nowhere. */
    float opposed; /**< Kept by the system: 0 to 1, how thick the oncoming stream is. */
    uint8_t model; /**< A burgh_avoidance_model. */
    /** Kept by the system. It has no wish to move, or has stopped short of its Goal, or the end of
     * its Path, because others who rest there leave no room. */
    bool resting;
    uint8_t reserved[2];
} burgh_avoidance;

/** Adds steering, the component and the system. Harmless to repeat. */
BURGH_API burgh_status burgh_avoidance_install(burgh_world *world, burgh_error *error);

#ifdef __cplusplus
}
#endif
#endif
