/* The terminal: plain text, warnings, a progress bar on standard error, and Ctrl-C. */
#ifndef BURGH_CLI_TERMINAL_H
#define BURGH_CLI_TERMINAL_H

#include "report/wording.h"

#include <stdio.h>

/* Prints text from a file with "?" for its control characters, which could drive a terminal. */
void burgh_print_plain(FILE *stream, const char *text);

/* A burgh_log's `write`, which needs no context. */
void burgh_warning_print(void *context, const char *message);

void burgh_failure_print(const char *message);

/* "40 ms", "3.2 s", "5 min 20 s" or "2 h 5 min". */
burgh_phrase burgh_duration(double seconds);

typedef struct burgh_progress {
    uint64_t started, drawn; /* Nanoseconds. */
    bool is_terminal, is_showing;
} burgh_progress;

burgh_progress burgh_progress_start(void);

/* Redraws a few times a second, with the time left. `share` is from 0 to 1. */
void burgh_progress_show(burgh_progress *progress, double share, const char *label);

/* Wipes the bar, so that something else can be printed. */
void burgh_progress_clear(burgh_progress *progress);

/* A closed pipe and a limit on a file's size make a write fail, and do not end the process. */
void burgh_survive_failed_writes(void);

/* From now on the first SIGINT, SIGTERM or SIGHUP is only noted. A second ends the process. */
void burgh_interrupt_catch(void);

bool burgh_interrupt_caught(void);

/* What a shell would report had the noted signal ended the process. */
int burgh_interrupt_exit_status(void);

/* If Ctrl-C was noted, ends the process by it. Only then does a shell stop its loop or script. */
void burgh_interrupt_pass_on(void);

#endif
