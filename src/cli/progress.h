/* A progress bar on standard error, if that is a terminal, and Ctrl-C as a request to stop. */
#ifndef BURGH_CLI_PROGRESS_H
#define BURGH_CLI_PROGRESS_H

#include <burgh/base.h>

typedef struct burgh_progress {
    uint64_t started, drawn; /* Nanoseconds. */
    bool is_terminal, is_showing;
} burgh_progress;

burgh_progress burgh_progress_start(void);

/* Redraws a few times a second, with the time left. `share` is from 0 to 1. */
void burgh_progress_show(burgh_progress *progress, double share, const char *label);

/* Wipes the bar, so that something else can be printed. */
void burgh_progress_clear(burgh_progress *progress);

/* "40 ms", "3.2 s", "5 min 20 s" or "2 h 5 min". Returns `text`. */
enum { BURGH_DURATION_SIZE = 40 };
const char *burgh_duration_format(char text[BURGH_DURATION_SIZE], double seconds);

/* From now on the first SIGINT or SIGTERM is only noted. A second of its kind ends the process. */
void burgh_interrupt_catch(void);

/* The signal that was noted, or 0. */
int burgh_interrupt_caught(void);

#endif
