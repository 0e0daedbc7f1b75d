/* The worker pool: parallel loops, and graphs of jobs that may open loops of their own.

   The thread that opens work always does it too, and other threads only help. So work finishes
   even if no helper ever comes. */
#ifndef BURGH_JOBS_POOL_H
#define BURGH_JOBS_POOL_H

#include <burgh/jobs.h>

typedef struct burgh_pool burgh_pool;

/* Does one item. `thread` is below the pool's thread count, and 0 for the pool's owner. */
typedef void burgh_pool_function(void *context, uint32_t item, uint32_t thread);

typedef struct burgh_pool_loop {
    uint32_t count;
    burgh_pool_function *function;
    void *context;
    /* What an item took last time, or 0. The pool chooses its helpers by it, and updates it. */
    float *item_nanoseconds;
} burgh_pool_loop;

typedef struct burgh_job_graph {
    uint32_t count;
    burgh_pool_function *function;
    /* Whether the later job must wait for the earlier one. */
    bool (*depends)(void *context, uint32_t earlier, uint32_t later);
    void *context;
    uint32_t *scratch; /* Room for `count` numbers. */
} burgh_job_graph;

/* `allocator` must outlive the pool. */
burgh_status burgh_pool_create(const burgh_allocator *allocator, uint32_t thread_count,
                               burgh_task_system tasks, burgh_pool **pool, burgh_error *error);
void burgh_pool_destroy(burgh_pool *pool);

/* Does every item and waits. `thread` is the caller's own number. An item may not open a loop.
   Returns about how many nanoseconds of the work others did. */
float burgh_pool_for(burgh_pool *pool, uint32_t thread, const burgh_pool_loop *loop);

/* Runs every job and waits. Only the pool's owner calls it. */
void burgh_pool_run_graph(burgh_pool *pool, const burgh_job_graph *graph);

#endif
