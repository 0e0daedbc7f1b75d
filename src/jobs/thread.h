/* Threads, locks and conditions over POSIX or Windows. */
#ifndef BURGH_JOBS_THREAD_H
#define BURGH_JOBS_THREAD_H

#include <burgh/jobs.h>

#ifdef _WIN32
/* Windows' slim locks, conditions and handles are each one pointer. */
typedef void *burgh_mutex;
typedef void *burgh_condition;
typedef void *burgh_thread_handle;
#else
#include <pthread.h>
typedef pthread_mutex_t burgh_mutex;
typedef pthread_cond_t burgh_condition;
typedef pthread_t burgh_thread_handle;
#endif

typedef struct burgh_thread {
    burgh_thread_handle handle;
    void (*function)(void *argument);
    void *argument;
} burgh_thread;

void burgh_mutex_create(burgh_mutex *mutex);
void burgh_mutex_destroy(burgh_mutex *mutex);
void burgh_mutex_lock(burgh_mutex *mutex);
void burgh_mutex_unlock(burgh_mutex *mutex);

void burgh_condition_create(burgh_condition *condition);
void burgh_condition_destroy(burgh_condition *condition);
void burgh_condition_wait(burgh_condition *condition, burgh_mutex *mutex);
void burgh_condition_wake_all(burgh_condition *condition);

/* `thread` must stay where it is until it has been joined. */
bool burgh_thread_start(burgh_thread *thread, void (*function)(void *argument), void *argument);
void burgh_thread_join(burgh_thread *thread);
void burgh_thread_yield(void);

/* Tells the processor that this is a wait, so that it favours the other thread of its core. */
static inline void burgh_thread_pause(void) {
#if defined(__GNUC__) && (defined(__x86_64__) || defined(__i386__))
    __builtin_ia32_pause();
#elif defined(__GNUC__) && defined(__aarch64__)
    __asm__ volatile("isb");
#endif
}

#endif
