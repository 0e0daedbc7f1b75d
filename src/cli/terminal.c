/* The terminal: plain text, warnings, a progress bar, and Ctrl-C. */
#include "cli/terminal.h"

#include <burgh/jobs.h>

#include <math.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <time.h>
#include <unistd.h>

void burgh_print_plain(FILE *stream, const char *text) {
    for (; *text != '\0'; text++) {
        bool is_control = ((unsigned char)*text < ' ' && *text != '\n') || *text == '\x7F';
        fputc(is_control ? '?' : *text, stream);
    }
}

void burgh_warning_print(void *context, const char *message) {
    (void)context;
    fputs("burgh: warning: ", stderr);
    burgh_print_plain(stderr, message);
    fputc('\n', stderr);
}

void burgh_failure_print(const char *message) {
    fputs("burgh: ", stderr);
    burgh_print_plain(stderr, message);
    fputc('\n', stderr);
}

burgh_phrase burgh_duration(double seconds) {
    double whole = floor(seconds + 0.5), minutes = floor(seconds / 60 + 0.5);
    if (seconds < 0.9995) {
        return burgh_say("%.0f ms", seconds * 1000);
    }
    if (whole < 120) {
        return burgh_say("%.*f s", seconds < 9.95, seconds);
    }
    return whole < 3600 ? burgh_say(fmod(whole, 60) > 0 ? "%.0f min %.0f s" : "%.0f min",
                                    floor(whole / 60), fmod(whole, 60))
                        : burgh_say(fmod(minutes, 60) > 0 ? "%.0f h %.0f min" : "%.0f h",
                                    floor(minutes / 60), fmod(minutes, 60));
}

enum { REDRAW_NANOSECONDS = 150000000, BAR_WIDTH = 28, USUAL_COLUMNS = 80 };

burgh_progress burgh_progress_start(void) {
    const char *terminal = getenv("TERM");
    uint64_t now = burgh_clock_nanoseconds();
    return (burgh_progress){.started = now,
                            .drawn = now,
                            .is_terminal = isatty(STDERR_FILENO) &&
                                           (terminal == NULL || strcmp(terminal, "dumb") != 0)};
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
    for (int index = 0; index < BAR_WIDTH; index++) {
        bar[index] = index + 0.5 < share * BAR_WIDTH ? '#' : '-';
    }
    char line[256];
    double seconds_left = ceil((double)(now - progress->started) * 1e-9 * (1 - share) / share);
    snprintf(line, sizeof line, "[%s] %3.0f%%  %s, about %.40s left", bar, floor(share * 100),
             label, burgh_duration(seconds_left).text);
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

enum { EXIT_SIGNALLED = 128, ECHO_SECONDS = 1 };

/* A signal handler has no other way to speak. */
static atomic_int caught_signal, caught_at;

static void handle(int number, void (*handler)(int)) {
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART};
    sigemptyset(&action.sa_mask);
    sigaction(number, &action, NULL);
}

/* Unlike SIG_IGN, this does not pass to a program that the command starts. */
static void do_nothing(int number) {
    (void)number;
}

void burgh_survive_failed_writes(void) {
    handle(SIGPIPE, do_nothing);
    handle(SIGXFSZ, do_nothing);
}

static void end_by(int number) {
    handle(number, SIG_DFL);
    raise(number);
}

/* A closing terminal sends its signal twice, and so does `timeout`. That is one request. */
static void note_signal(int number) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    int earlier = 0;
    if (atomic_load(&caught_signal) == 0) {
        atomic_store(&caught_at, (int)now.tv_sec);
    }
    if (!atomic_compare_exchange_strong(&caught_signal, &earlier, number) && earlier == number &&
        (number == SIGINT || now.tv_sec - atomic_load(&caught_at) > ECHO_SECONDS)) {
        end_by(number);
    }
}

void burgh_interrupt_catch(void) {
    handle(SIGINT, note_signal);
    handle(SIGTERM, note_signal);
    struct sigaction hangup;
    if (sigaction(SIGHUP, NULL, &hangup) == 0 && hangup.sa_handler != SIG_IGN) {
        handle(SIGHUP, note_signal); /* But not under nohup. */
    }
}

void burgh_interrupt_pass_on(void) {
    if (atomic_load(&caught_signal) == SIGINT) {
        end_by(SIGINT);
    }
}

bool burgh_interrupt_caught(void) {
    return atomic_load(&caught_signal) != 0;
}

int burgh_interrupt_exit_status(void) {
    return EXIT_SIGNALLED + atomic_load(&caught_signal);
}
