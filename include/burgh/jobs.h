/** @file
 * Threads for a world: Burgh's own workers, or the host's task system. */
#ifndef BURGH_JOBS_H
#define BURGH_JOBS_H

#include <burgh/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/** The most threads that one world can use. */
#define BURGH_MAX_THREADS 256

/** The host's own task system. With one, Burgh starts no threads, and has at most one task
 * fewer than the world's `thread_count` out at a time.
 *
 * A task is a helper that joins whatever work is open and returns when there is none. The thread
 * that steps the world never waits for a task to start, so a busy host cannot deadlock it. Every
 * task must run in the end, because destroying the world waits for them all. */
typedef struct burgh_task_system {
    /** Arranges for `task(argument)` to be called once, on any thread. Called from any thread. */
    void (*submit)(void *context, void (*task)(void *argument), void *argument);
    void *context;
} burgh_task_system;

/** How many processors this process may use, from 1 to BURGH_MAX_THREADS. */
BURGH_API uint32_t burgh_processor_count(void);

/** Nanoseconds on a clock that never goes back. For measuring; never feed it to a simulation. */
BURGH_API uint64_t burgh_clock_nanoseconds(void);

#ifdef __cplusplus
}
#endif
#endif
