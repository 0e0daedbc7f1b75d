/* Handing runs out. Rank 0 leads: it alone writes, and it gives the next run to whichever thread is
 * free, its own or another rank's. The others follow. */
#ifndef BURGH_STUDY_DISPATCH_H
#define BURGH_STUDY_DISPATCH_H

#include "study/figures.h"
#include "study/ranks.h"

struct burgh_sweep {
    burgh_sweep_def def; /* With its defaults filled in. */
    burgh_sweep_extras extras;
    burgh_ranks alone; /* The ranks, where there is no job. */
    burgh_sweep_plan plan;
    json_t *manifest;
    uint32_t baseline, compared; /* Options, for the report. */
    burgh_held_folder files;     /* This and the rest are on rank 0. */
    burgh_journal journal;
    uint32_t resumed_count;
    burgh_figures figures;
};

/* Whether the sweep goes ahead on this rank, given how making its manifest went. If not, `*status`
 * is what to report. */
bool burgh_ranks_agree(burgh_ranks *ranks, const json_t *manifest, burgh_status *status,
                       burgh_error *error);

/* Does this rank's part of the pending runs, or of as many as end before a stop. */
burgh_status burgh_sweep_dispatch(burgh_sweep *sweep, burgh_error *error);

#endif
