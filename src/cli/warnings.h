/* Warnings: printed as they arrive, and kept for the summary. */
#ifndef BURGH_CLI_WARNINGS_H
#define BURGH_CLI_WARNINGS_H

#include <burgh/base.h>

#include <jansson.h>

/* Start one as zero. Up to a limit they are kept, and the rest counted. */
enum { BURGH_MAX_WARNINGS = 100 };
typedef struct burgh_warnings {
    char *messages[BURGH_MAX_WARNINGS];
    uint32_t count, dropped;
    bool is_quiet; /* Does not print them. */
} burgh_warnings;

burgh_log burgh_warnings_log(burgh_warnings *warnings);
void burgh_warnings_release(burgh_warnings *warnings);

/* Prints those of a summary's warnings that the log has not. Its list starts with the log's. */
void burgh_warnings_print_rest(const burgh_warnings *warnings, const json_t *summary);

void burgh_warning_print(const char *message);

#endif
