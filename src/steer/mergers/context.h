/* Context steering: each behaviour marks directions as interesting or dangerous, and the merger
   takes the most interesting of the safe ones. It works in the plane. */
#ifndef BURGH_STEER_MERGERS_CONTEXT_H
#define BURGH_STEER_MERGERS_CONTEXT_H

#include "steer/setup.h"

static inline burgh_vector2 burgh_context_slot(uint32_t slot) {
    static const float cosines[BURGH_CONTEXT_SLOTS] = {
        1,  0.92387953F,  0.70710678F,  0.38268343F,  0, -0.38268343F, -0.70710678F, -0.92387953F,
        -1, -0.92387953F, -0.70710678F, -0.38268343F, 0, 0.38268343F,  0.70710678F,  0.92387953F};
    return (burgh_vector2){cosines[slot],
                           cosines[(slot + BURGH_CONTEXT_SLOTS * 3 / 4) % BURGH_CONTEXT_SLOTS]};
}

#endif
