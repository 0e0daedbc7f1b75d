/* Summaries for people. They are worded from the JSON, so the two cannot disagree. */
#ifndef BURGH_CLI_READABLE_H
#define BURGH_CLI_READABLE_H

#include <jansson.h>

/* Prints a line for each part that the summary of a run or of a file has. */
void burgh_readable_print(const json_t *summary);

/* Starts a line with its label. */
void burgh_readable_label(const char *label);

#endif
