/* Where entities are drawn: their Transforms, or what a layer works out when it is asked. The poses
 * before the last tick are kept beside the state, so that drawing never changes it. */
#ifndef BURGH_ECS_POSES_H
#define BURGH_ECS_POSES_H

#include <burgh/ecs.h>

#include "base/array.h"

typedef struct burgh_earlier_pose {
    burgh_transform transform;
    uint32_t generation;
    uint32_t capture; /* Which capture it is from. */
} burgh_earlier_pose;

/* Works out where each of a job's rows is at the world's tick, and changes no state. `poses` holds
 * their Transforms, if they have any. It reports a failure with burgh_job_fail. */
typedef void burgh_pose_function(burgh_job *job, burgh_transform *poses);

typedef struct burgh_pose_source {
    burgh_component component;
    burgh_pose_function *function;
} burgh_pose_source;

typedef struct burgh_pose_history {
    BURGH_ARRAY(burgh_pose_source) sources;
    BURGH_ARRAY(burgh_query) queries;
    BURGH_ARRAY(burgh_earlier_pose) earlier; /* By entity index. */
    uint32_t capture;                        /* Raise it to forget every pose. */
    uint64_t tick;                           /* The tick that followed the capture. */
} burgh_pose_history;

/* Has the poses of all that have a component worked out when they are read. For installing. */
burgh_status burgh_pose_source_add(burgh_world *world, burgh_pose_source source,
                                   burgh_error *error);

/* The poses of the rows of a call from burgh_query_each, or NULL if they have none. Whatever draws
 * or lists entities reads these, and not the Transforms. */
const burgh_transform *burgh_job_poses(burgh_job *job);

/* The same for one entity. False if it has none, or there is no memory. */
bool burgh_entity_pose(const burgh_world *world, burgh_entity entity, burgh_transform *pose);

/* Remembers the poses of the queries that the host draws. Without the memory, it remembers none. */
void burgh_poses_capture(burgh_world *world);

/* The host puts an entity somewhere. If that is a jump, no pose will be drawn in between. */
void burgh_poses_note_move(burgh_world *world, burgh_entity entity, const burgh_transform *to);

#endif
