/* A progress bar, and Ctrl-C as a request to stop. */
#include "cli/progress.h"

#include <burgh/jobs.h>

#include <math.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { REDRAW_NANOSECONDS = 150000000, BAR_WIDTH = 28, USUAL_COLUMNS = 80 };

/* A signal handler has no other way to speak. */
static atomic_int caught_signal;

burgh_progress burgh_progress_start(void) {
    const char *terminal = getenv("TERM");
    uint64_t now = burgh_clock_nanoseconds();
    return (burgh_progress){.started = now,
                            .drawn = now,
                            .is_terminal = isatty(STDERR_FILENO) &&
                                           (terminal == NULL || strcmp(terminal, "dumb") != 0)};
}

const char *burgh_duration_format(char text[BURGH_DURATION_SIZE], double seconds) {
    double whole = floor(seconds + 0.5), minutes = floor(seconds / 60 + 0.5);
    if (seconds < 0.9995) {
        snprintf(text, BURGH_DURATION_SIZE, "%.0f ms", seconds * 1000);
    } else if (whole < 120) {
        snprintf(text, BURGH_DURATION_SIZE, "%.*f s", seconds < 9.95, seconds);
    } else if (whole < 3600) {
        snprintf(text, BURGH_DURATION_SIZE, fmod(whole, 60) > 0 ? "%.0f min %.0f s" : "%.0f min",
                 floor(whole / 60), fmod(whole, 60));
    } else {
        snprintf(text, BURGH_DURATION_SIZE, fmod(minutes, 60) > 0 ? "%.0f h %.0f min" : "%.0f h",
                 floor(minutes / 60), fmod(minutes, 60));
    }
    return text;
}

static int terminal_columns(void) {
    struct winsize size;
    return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col
                                                                           : USUAL_COLUMNS;
}

void burgh_progress_show(burgh_progress *progress, double share, const char *label) {
    uint64_t now = progress->is_terminal ? burgh_clock_nanoseconds() : progress->drawn;
    if (now - progress->drawn < REDRAW_NANOSECONDS || share <= 0) {
        return;
    }
    char bar[BAR_WIDTH + 1] = {0};
    for (int i = 0; i < BAR_WIDTH; i++) {
        bar[i] = i + 0.5 < share * BAR_WIDTH ? '#' : '-';
    }
    char left[BURGH_DURATION_SIZE], line[256];
    double seconds_left = ceil((double)(now - progress->started) * 1e-9 * (1 - share) / share);
    snprintf(line, sizeof line, "[%s] %3.0f%%  %s, about %s left", bar, floor(share * 100), label,
             burgh_duration_format(left, seconds_left));
    /* A line that wrapped could not be drawn over. */
    fprintf(stderr, "\r%.*s\x1B[K", terminal_columns() - 1, line);
    progress->drawn = now;
    progress->is_showing = true;
}

void burgh_progress_clear(burgh_progress *progress) {
    if (progress->is_showing) {
        fputs("\r\x1B[K", stderr);
        progress->is_showing = false;
    }
}

static void note_signal(int number) {
    atomic_store(&caught_signal, number);
}

void burgh_interrupt_catch(void) {
    struct sigaction action = {.sa_handler = note_signal,
                               .sa_flags = (int)(SA_RESETHAND | SA_RESTART)};
    sigemptyset(&action.sa_mask);
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
}

int burgh_interrupt_caught(void) {
    return atomic_load(&caught_signal);
}
