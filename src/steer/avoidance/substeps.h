/* Cuts a long tick into short steps, for those agents only who could touch within it. */
#ifndef BURGH_STEER_AVOIDANCE_SUBSTEPS_H
#define BURGH_STEER_AVOIDANCE_SUBSTEPS_H

#include "base/array.h"
#include "steer/avoidance/crowd.h"

/* Scratch memory. All zero is empty. */
typedef struct burgh_substeps {
    burgh_crowd close;
    BURGH_ARRAY(uint32_t) rows;    /* Where each of them is in the whole crowd. */
    BURGH_ARRAY(uint32_t) numbers; /* For each row and one more, how many come before it. */
} burgh_substeps;

uint32_t burgh_substep_count(double tick_seconds);

/* Given a crowd with the outcomes of its first step, takes the other steps. The velocities in the
 * outcomes become means over the tick. */
burgh_status burgh_substeps_take(burgh_substeps *substeps, burgh_crowd *crowd, burgh_job *job,
                                 burgh_crowd_step step, burgh_error *error);

void burgh_substeps_release(burgh_substeps *substeps, const burgh_allocator *allocator);

#endif
