/* Threads and the clock on POSIX systems. */
#if !defined(_WIN32) && !defined(_GNU_SOURCE)
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for sched_getaffinity. */
#endif
#include "jobs/thread.h"

#ifndef _WIN32
#include <sched.h>
#include <time.h>
#include <unistd.h>

#include "base/bits.h"

void burgh_mutex_create(burgh_mutex *mutex) {
    pthread_mutex_init(mutex, NULL);
}

void burgh_mutex_destroy(burgh_mutex *mutex) {
    pthread_mutex_destroy(mutex);
}

void burgh_mutex_lock(burgh_mutex *mutex) {
    pthread_mutex_lock(mutex);
}

void burgh_mutex_unlock(burgh_mutex *mutex) {
    pthread_mutex_unlock(mutex);
}

void burgh_condition_create(burgh_condition *condition) {
    pthread_cond_init(condition, NULL);
}

void burgh_condition_destroy(burgh_condition *condition) {
    pthread_cond_destroy(condition);
}

void burgh_condition_wait(burgh_condition *condition, burgh_mutex *mutex) {
    pthread_cond_wait(condition, mutex);
}

void burgh_condition_wake_all(burgh_condition *condition) {
    pthread_cond_broadcast(condition);
}

static void *thread_main(void *argument) {
    burgh_thread *thread = argument;
    thread->function(thread->argument);
    return NULL;
}

bool burgh_thread_start(burgh_thread *thread, void (*function)(void *argument), void *argument) {
    thread->function = function;
    thread->argument = argument;
    return pthread_create(&thread->handle, NULL, thread_main, thread) == 0;
}

void burgh_thread_join(burgh_thread *thread) {
    pthread_join(thread->handle, NULL);
}

void burgh_thread_yield(void) {
    sched_yield();
}

uint32_t burgh_processor_count(void) {
    long count = sysconf(_SC_NPROCESSORS_ONLN);
#ifdef __linux__
    /* Containers and batch schedulers often allow fewer processors than the machine has. */
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) {
        count = CPU_COUNT(&allowed);
    }
#endif
    return (uint32_t)BURGH_CLAMP(count, 1, BURGH_MAX_THREADS);
}

uint64_t burgh_clock_nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000000U + (uint64_t)now.tv_nsec;
}
#endif
