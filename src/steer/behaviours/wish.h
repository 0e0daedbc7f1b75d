/* What the behaviours that make a VelocityResult share: four parameters, and making a wish. */
#ifndef BURGH_STEER_BEHAVIOURS_WISH_H
#define BURGH_STEER_BEHAVIOURS_WISH_H

#include "base/bits.h"
#include "base/vector.h"
#include "steer/setup.h"

/* The first member of each such behaviour's parameters. */
typedef struct burgh_wish_settings {
    float weight, speed_weight, pace;
    uint32_t priority;
} burgh_wish_settings;

/* The default priorities: not hitting things, then not being caught, then not being crowded. */
enum {
    BURGH_PRIORITY_ERRAND = 0,
    BURGH_PRIORITY_SPACING = 10,
    BURGH_PRIORITY_ESCAPE = 20,
    BURGH_PRIORITY_COLLISION = 30
};

/* How many of the fields, from the first, mean something only to a VelocityResult. */
enum { BURGH_BUDGET_FIELDS = 2 };

#define BURGH_WISH_FIELDS                                                                          \
    {BURGH_FIELD(burgh_wish_settings, priority, BURGH_TYPE_UINT32), .maximum = 255,                \
     .description = "Higher priorities are served first."},                                        \
        {BURGH_FIELD(burgh_wish_settings, speed_weight, BURGH_TYPE_FLOAT), .maximum = 1,           \
         .description = "Its strongest desire for a speed."},                                      \
        {BURGH_FIELD(burgh_wish_settings, weight, BURGH_TYPE_FLOAT), .maximum = 1,                 \
         .description = "Its strongest desire for a direction."},                                  \
    {                                                                                              \
        BURGH_FIELD(burgh_wish_settings, pace, BURGH_TYPE_FLOAT),                                  \
            .maximum = 10,                                                                         \
            .description = "The speed that it asks for, as a multiple of the body's."              \
    }

/* The start of such a behaviour's burgh_kind_def. */
#define BURGH_WISH_KIND(kind_name, kind_function, fields, usual)                                   \
    .name = (kind_name), .result = BURGH_VELOCITY_RESULT, .function = (kind_function),             \
    .parameters = {sizeof(usual), BURGH_COUNT(fields), (fields), &(usual)}

/* The speed that the behaviour asks of an agent when nothing holds it back. */
static inline float burgh_wish_cruise(const burgh_batch *batch, uint32_t agent) {
    return ((const burgh_wish_settings *)batch->parameters)->pace * batch->speed[agent];
}

/* Wishes to go along `way`, of any length. An urgency of 1 or more has the behaviour's full
   weights. With no way it has no desire for a direction, which with a speed of 0 means "stop". */
static inline void burgh_wish(const burgh_batch *batch, uint32_t agent, burgh_vector3 way,
                              float speed, float urgency) {
    const burgh_wish_settings *settings = batch->parameters;
    burgh_velocity_results *result = batch->result;
    float length = burgh_vector3_length(way);
    float scale = length > 1e-18F ? 1 / length : 0;
    urgency = BURGH_CLAMP(urgency, 0, 1);
    result->direction.x[agent] = way.x * scale;
    result->direction.y[agent] = way.y * scale;
    result->direction.z[agent] = way.z * scale;
    result->direction_desire[agent] = scale > 0 ? settings->weight * urgency : 0;
    result->speed[agent] = speed;
    result->speed_desire[agent] = settings->speed_weight * urgency;
    result->priority[agent] = (float)settings->priority;
}

static inline void burgh_wish_to_cruise(const burgh_batch *batch, uint32_t agent, burgh_vector3 way,
                                        float urgency) {
    burgh_wish(batch, agent, way, burgh_wish_cruise(batch, agent), urgency);
}

static inline void burgh_wish_to_stop(const burgh_batch *batch, uint32_t agent) {
    burgh_wish(batch, agent, (burgh_vector3){0, 0, 0}, 0, 1);
}

/* The speed from which steady braking stops after `distance`, if stopping from `cruise` takes
   `braking_seconds`. One tick never carries it further than that distance. */
static inline float burgh_braking_speed(const burgh_batch *batch, float cruise, float distance,
                                        float braking_seconds) {
    float braked = sqrtf(2 * distance * cruise / braking_seconds);
    float whole_way = distance / batch->seconds;
    return BURGH_MIN(BURGH_MIN(braked, whole_way), cruise);
}

/* Drops z unless the agents fly. */
static inline burgh_vector3 burgh_in_dimensions(const burgh_batch *batch, burgh_vector3 vector) {
    return (burgh_vector3){vector.x, vector.y, batch->dimensions == 3 ? vector.z : 0};
}

/* A vector in the square or the cube from -1 to 1, from one draw. */
static inline burgh_vector3 burgh_random_vector(const burgh_batch *batch, uint64_t bits) {
    return burgh_in_dimensions(batch,
                               (burgh_vector3){(float)(bits & 0xFFFFF) * 0x1p-19F - 1,
                                               (float)(bits >> 20 & 0xFFFFF) * 0x1p-19F - 1,
                                               (float)(bits >> 40 & 0xFFFFF) * 0x1p-19F - 1});
}

#endif
