/* One call of a job function, and the loops that make such calls. */
#ifndef BURGH_ECS_JOB_H
#define BURGH_ECS_JOB_H

#include "base/arena.h"
#include "ecs/schedule/commands.h"

struct burgh_job {
    burgh_world *world;
    burgh_system_entry *system;     /* NULL under burgh_query_each, and between ticks. */
    const burgh_query_entry *query; /* NULL, like the chunk, for items that are not rows. */
    burgh_chunk *chunk;
    uint32_t begin; /* The first row in the chunk. */
    uint32_t count, first;
    uint32_t thread;
    uint32_t pass;
    bool is_alone; /* The system's single call, whose loops may use other threads. */
    burgh_arena *scratch;
    burgh_failure *failure;   /* With no system, where a failure goes. */
    burgh_commands commands;  /* Zero until it is asked for. */
    struct burgh_job *parent; /* For a loop inside a parallel job, whose row orders its commands. */
};

/* What narrows the system's queries in this tick. */
burgh_row_filter burgh_system_filter(const burgh_world *world, const burgh_system_entry *system);

/* Makes all the calls of one run. */
void burgh_system_run(burgh_world *world, burgh_system_entry *system, uint32_t thread);

#endif
