/* burgh_world_run, with what only the command asks of it. */
#ifndef BURGH_STUDY_WHOLE_RUN_H
#define BURGH_STUDY_WHOLE_RUN_H

#include "scenario/run.h"

#include <jansson.h>

/* Every member is optional. */
typedef struct burgh_run_extras {
    const char *timeline; /* A file for Chrome's tracer. */
    double autosave_hours;
    bool profiles;         /* Adds "profile" to the summary. */
    bool wants_summary;    /* So the run is worth finishing even if its trace fails. */
    burgh_log failure_log; /* Hears of every failure, where the error has only the first. */
} burgh_run_extras;

/* Takes the run to its last tick. Of the def it uses the outputs and the hooks. The caller frees
 * `*summary`, which is NULL unless the stepping went well. */
burgh_status burgh_run_carry_out(burgh_run *run, const burgh_world_run_def *def,
                                 const burgh_run_extras *extras, json_t **summary,
                                 burgh_error *error);

#endif
