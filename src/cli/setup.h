/* From the options that say which world to run, to a scenario and a world. */
#ifndef BURGH_CLI_SETUP_H
#define BURGH_CLI_SETUP_H

#include "cli/command.h"
#include "scenario/run.h"

#define BURGH_THREADS_OPTION                                                                       \
    "threads", "N", "Default: one for each processor. No result depends on it."

/* --map, --bbox, --wind, --hours, --seconds, --ticks, --seed, --set and --threads. */
extern const burgh_option burgh_scenario_options[];

/* Whether it is one of those, other than --threads. */
bool burgh_shapes_scenario(const burgh_argument *argument);

/* What is wrong with how those options, and --load, were used together, or NULL. */
const char *burgh_setup_misuse(const burgh_arguments *arguments);

/* Reads a scenario, or with a NULL path starts one, and applies the options in their order. Destroy
 * it also if this fails. */
burgh_status burgh_setup_scenario(const char *path, const burgh_arguments *arguments,
                                  burgh_scenario **scenario, burgh_error *error);

/* Sets a key to the path of a file, which must exist. */
burgh_status burgh_setup_file(burgh_scenario *scenario, const char *key, const char *path,
                              burgh_error *error);

/* Starts the run's members that the options give. `loaded` may be NULL. */
burgh_status burgh_setup_run(const burgh_arguments *arguments, const char *loaded, burgh_run *run,
                             burgh_error *error);

/* Builds the world, or with --load loads and changes it. Release the run also if this fails. */
burgh_status burgh_setup_world(const burgh_arguments *arguments, burgh_run *run,
                               burgh_error *error);

#endif
