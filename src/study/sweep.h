/* burgh_sweep_run in steps, with what only the command asks of it: MPI, and figures to print. */
#ifndef BURGH_STUDY_SWEEP_H
#define BURGH_STUDY_SWEEP_H

#include <burgh/io.h>

enum { BURGH_SWEEP_MAX_RUNS = 100000, BURGH_SWEEP_MAX_AXES = 16 };

typedef struct burgh_sweep burgh_sweep;
typedef struct burgh_ranks burgh_ranks; /* The processes of an MPI job. */

/* Where a sweep stands. */
typedef struct burgh_sweep_info {
    uint32_t option_count, seed_count, run_count;
    uint32_t day_count;        /* 0 if none were asked for. */
    uint32_t rank, rank_count; /* Rank 0 alone has results, and hears of failures. */
    uint32_t done_count, failed_count;
    uint32_t resumed_count; /* Of those done, how many the folder already held. */
    uint32_t baseline;      /* An option, once it has run. */
    const char *outcome;    /* The key of the measure that tells most, once it has run, or NULL. */
} burgh_sweep_info;

/* Every member is optional. */
typedef struct burgh_sweep_extras {
    const char *const *command; /* The words that run the scenario, for runs.csv. NULL ends them. */
    burgh_ranks *ranks;
    /* It gets the def's context. Runs count from 0. */
    void (*failure)(void *context, uint32_t run, const char *message);
} burgh_sweep_extras;

/* Plans the runs and locks the folder. What the def and the extras point to must outlive the sweep.
 * Every rank must call this or burgh_sweep_decline. If rank 0 fails, the others get OK and no
 * sweep, since one report of a mistake is enough. */
burgh_status burgh_sweep_create(const burgh_sweep_def *def, const burgh_sweep_extras *extras,
                                burgh_sweep **sweep, burgh_error *error);

/* For a rank that failed to make its def with that status. Returns what to report, as above. */
burgh_status burgh_sweep_decline(burgh_ranks *ranks, burgh_status status, burgh_error *error);

/* Does the runs that are left, and writes the results. Call it once. */
burgh_status burgh_sweep_carry_out(burgh_sweep *sweep, burgh_error *error);

burgh_sweep_info burgh_sweep_describe(const burgh_sweep *sweep);

/* How an option did by the outcome that tells most. What too few runs cannot tell is NaN. */
typedef struct burgh_sweep_option {
    char label[512];
    double mean;
    double difference, low, high; /* From the baseline in pairs, with the 95% interval. */
} burgh_sweep_option;

/* False past the last option, and while there is no outcome. */
bool burgh_sweep_option_at(const burgh_sweep *sweep, uint32_t index, burgh_sweep_option *option);

/* NULL is ignored. */
void burgh_sweep_destroy(burgh_sweep *sweep);

/* Joins the job, if a launcher started several ranks. Otherwise `*ranks` is NULL. Fails
 * for one of several tasks that cannot reach each other. */
burgh_status burgh_ranks_join(burgh_ranks **ranks, burgh_error *error);

/* Ends the whole job if a failure left other ranks waiting, so report that first. NULL is ignored.
 */
void burgh_ranks_leave(burgh_ranks *ranks, int exit_status);

#endif
