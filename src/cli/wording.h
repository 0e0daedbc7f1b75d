/* Counts, durations and outside text, made fit for a terminal. */
#ifndef BURGH_CLI_WORDING_H
#define BURGH_CLI_WORDING_H

#include <burgh/base.h>

#include <stdio.h>

/* Prints text from a file with "?" for its control characters, which could drive a terminal. */
void burgh_print_plain(FILE *stream, const char *text);

/* "s", or "" for 1. */
const char *burgh_plural(double count);

/* "40 ms", "3.2 s", "5 min 20 s" or "2 h 5 min". Returns `text`. */
enum { BURGH_DURATION_SIZE = 40 };
const char *burgh_duration_format(char text[BURGH_DURATION_SIZE], double seconds);

#endif
