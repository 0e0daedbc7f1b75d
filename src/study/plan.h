/* Which runs a sweep has. An option is one choice on every axis, and a replicate is one start date
 * with one seed. Each option runs with every replicate, so that options can be compared in pairs.
 * Run number r, from 0, is option r / replicate_count with replicate r % replicate_count. */
#ifndef BURGH_STUDY_PLAN_H
#define BURGH_STUDY_PLAN_H

#include "study/sweep.h"

#include <jansson.h>

#define BURGH_NO_OPTION UINT32_MAX

/* The table of cases, or one varied key. */
typedef struct burgh_axis {
    json_t *name;    /* "case", or the path. */
    json_t *labels;  /* A text for each choice. */
    json_t *changes; /* For each choice, an object of paths and their values as text. */
    json_t *seen;    /* The set of its labels. */
    uint32_t count;
    uint32_t stride; /* Options from one choice to the next. */
} burgh_axis;

typedef struct burgh_sweep_plan {
    const burgh_scenario *scenario; /* With no choice made. */
    burgh_axis axes[BURGH_SWEEP_MAX_AXES];
    uint32_t axis_count;
    bool has_cases; /* They are the first axis. */
    json_t *paths;  /* An object whose keys are all the paths that any choice sets. */
    json_t *seeds;  /* Texts. */
    json_t *dates;  /* Texts. Empty unless days are asked for. */
    uint32_t seed_count, day_count, option_count, replicate_count, run_count;
} burgh_sweep_plan;

/* Release the plan also if this fails. */
burgh_status burgh_sweep_plan_make(const burgh_sweep_def *def, burgh_sweep_plan *plan,
                                   burgh_error *error);
void burgh_sweep_plan_release(burgh_sweep_plan *plan);

uint32_t burgh_axis_choice(const burgh_axis *axis, uint32_t option);
const char *burgh_axis_label(const burgh_axis *axis, uint32_t choice);

/* Such as "site A, wind.speed=3". Returns the message of `label`. */
const char *burgh_sweep_plan_option_label(const burgh_sweep_plan *plan, uint32_t option,
                                          burgh_error *label);

/* The option with that label, case, value or number from 1, or for NULL BURGH_NO_OPTION. `name`
 * is what an error calls it. */
burgh_status burgh_sweep_plan_find_option(const burgh_sweep_plan *plan, const char *name,
                                          const char *text, uint32_t *option, burgh_error *error);

const char *burgh_sweep_plan_seed(const burgh_sweep_plan *plan, uint32_t run);
const char *burgh_sweep_plan_date(const burgh_sweep_plan *plan,
                                  uint32_t run); /* NULL unless days are asked for. */

/* A new object of the paths that an option sets, in their order. NULL without memory. */
json_t *burgh_sweep_plan_changes(const burgh_sweep_plan *plan, uint32_t option);

/* The caller destroys these scenarios, also after a failure. */
burgh_status burgh_sweep_plan_option_scenario(const burgh_sweep_plan *plan, uint32_t option,
                                              burgh_scenario **scenario, burgh_error *error);
burgh_status burgh_sweep_plan_run_scenario(const burgh_sweep_plan *plan, uint32_t run,
                                           burgh_scenario **scenario, burgh_error *error);

/* ---- The parts of a plan ---- */

/* Takes over `changes`. Fails if the axis has that label already. */
burgh_status burgh_axis_add(burgh_axis *axis, const char *label, json_t *changes,
                            burgh_error *error);

/* Reads "path=a,b,c" or "path=from:to:step" into an axis with empty lists. */
burgh_status burgh_axis_parse(const char *text, burgh_axis *axis, burgh_error *error);

/* Reads a table of cases into an axis with empty lists. */
burgh_status burgh_axis_read_cases(const char *path, const burgh_scenario *scenario,
                                   burgh_axis *axis, burgh_error *error);

/* Appends `count` dates that are spread over the scenario's wind record. */
burgh_status burgh_days_sample(const burgh_scenario *scenario, uint32_t count, json_t *dates,
                               burgh_error *error);

/* Has the effect of setting wind.start, without reading the record again for each date. */
burgh_status burgh_days_start_on(burgh_scenario *scenario, const char *date, burgh_error *error);

#endif
