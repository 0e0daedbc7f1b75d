/* A progress bar on standard error, if that is a terminal. */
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

#endif
