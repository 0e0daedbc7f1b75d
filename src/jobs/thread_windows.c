/* Threads and the clock on Windows. */
#include "jobs/thread.h"

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include "base/bits.h"

void burgh_mutex_create(burgh_mutex *mutex) {
    InitializeSRWLock((PSRWLOCK)mutex);
}

void burgh_mutex_destroy(burgh_mutex *mutex) {
    (void)mutex;
}

void burgh_mutex_lock(burgh_mutex *mutex) {
    AcquireSRWLockExclusive((PSRWLOCK)mutex);
}

void burgh_mutex_unlock(burgh_mutex *mutex) {
    ReleaseSRWLockExclusive((PSRWLOCK)mutex);
}

void burgh_condition_create(burgh_condition *condition) {
    InitializeConditionVariable((PCONDITION_VARIABLE)condition);
}

void burgh_condition_destroy(burgh_condition *condition) {
    (void)condition;
}

void burgh_condition_wait(burgh_condition *condition, burgh_mutex *mutex) {
    SleepConditionVariableSRW((PCONDITION_VARIABLE)condition, (PSRWLOCK)mutex, INFINITE, 0);
}

void burgh_condition_wake_all(burgh_condition *condition) {
    WakeAllConditionVariable((PCONDITION_VARIABLE)condition);
}

static DWORD WINAPI thread_main(void *argument) {
    burgh_thread *thread = argument;
    thread->function(thread->argument);
    return 0;
}

bool burgh_thread_start(burgh_thread *thread, void (*function)(void *argument), void *argument) {
    thread->function = function;
    thread->argument = argument;
    thread->handle = CreateThread(NULL, 0, thread_main, thread, 0, NULL);
    return thread->handle != NULL;
}

void burgh_thread_join(burgh_thread *thread) {
    WaitForSingleObject(thread->handle, INFINITE);
    CloseHandle(thread->handle);
}

void burgh_thread_yield(void) {
    SwitchToThread();
}

uint32_t burgh_processor_count(void) {
    DWORD count = GetActiveProcessorCount(ALL_PROCESSOR_GROUPS);
    return (uint32_t)BURGH_CLAMP(count, 1, BURGH_MAX_THREADS);
}

uint64_t burgh_clock_nanoseconds(void) {
    LARGE_INTEGER now;
    LARGE_INTEGER per_second;
    QueryPerformanceCounter(&now);
    QueryPerformanceFrequency(&per_second);
    return (uint64_t)(now.QuadPart / per_second.QuadPart * 1000000000 +
                      now.QuadPart % per_second.QuadPart * 1000000000 / per_second.QuadPart);
}
#endif
