/* Counts, durations and outside text, made fit for a terminal. */
#include "cli/wording.h"

#include <math.h>

void burgh_print_plain(FILE *stream, const char *text) {
    for (; *text != '\0'; text++) {
        bool is_control = ((unsigned char)*text < ' ' && *text != '\n') || *text == '\x7F';
        fputc(is_control ? '?' : *text, stream);
    }
}

const char *burgh_plural(double count) {
    return count == 1 ? "" : "s";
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
