/* From the options that say which world to run, to a scenario and a world. */
#ifndef BURGH_CLI_SETUP_H
#define BURGH_CLI_SETUP_H

#include "cli/command.h"
#include "cli/warnings.h"

#include <burgh/io.h>

#define BURGH_THREADS_OPTION                                                                       \
    "threads", "N", "Default: one for each processor. No result depends on it."

/* --map, --bbox, --wind, --hours, --seconds, --ticks, --seed, --set and --threads. */
extern const burgh_option burgh_scenario_options[];

/* What is wrong with how those options, and --load, were used together, or NULL. */
const char *burgh_setup_misuse(const burgh_arguments *arguments);

/* Reads a scenario, or with a NULL path starts one, and applies the options in their order. */
burgh_status burgh_setup_scenario(const char *path, const burgh_arguments *arguments,
                                  burgh_scenario **scenario, burgh_error *error);

/* Sets a key to the path of a file, which must exist. */
burgh_status burgh_setup_file(burgh_scenario *scenario, const char *key, const char *path,
                              burgh_error *error);

/* Start one as zero. The world's log points into it, so it must not move. */
typedef struct burgh_setup {
    burgh_scenario *scenario; /* With --load, only the changes. */
    burgh_world *world;
    const char *loaded; /* The save or the input log that it came from, or NULL. */
    burgh_warnings warnings;
} burgh_setup;

/* Builds the world, or with --load loads and changes it. Release the setup also if this fails. */
burgh_status burgh_setup_world(const burgh_arguments *arguments, burgh_setup *setup,
                               burgh_error *error);

/* Makes a world with every layer and nothing in it, into which the caller then reads `path`. */
burgh_status burgh_setup_blank(const burgh_arguments *arguments, const char *path,
                               burgh_setup *setup, burgh_error *error);

void burgh_setup_release(burgh_setup *setup);

/* What the setup knows for burgh_run_summarise. */
burgh_run_def burgh_setup_describe(const burgh_setup *setup);

/* Summarises the world, and prints the warnings that are new in the summary. */
burgh_status burgh_setup_summarise(const burgh_setup *setup, uint64_t first_tick,
                                   double wall_seconds, json_t **summary, burgh_error *error);

#endif
