/* Systems and barriers, their order, and the running of ticks. */
#ifndef BURGH_ECS_SCHEDULE_H
#define BURGH_ECS_SCHEDULE_H

#include "ecs/rest.h"
#include "ecs/schedule/query.h"

enum {
    BURGH_MAX_SYSTEMS = 1024,
    BURGH_MAX_RESTERS = 4,
    /* A bit for each component, then for each resource. */
    BURGH_ACCESS_WORDS = (BURGH_MAX_COMPONENTS + BURGH_MAX_RESOURCES + 2 + 63) / 64,
    /* Work shorter than this is over before another thread could be of use. */
    BURGH_SMALL_WORK_NANOSECONDS = 25000
};

#define BURGH_MAX_TICK ((uint64_t)1 << 62)

typedef struct burgh_barrier {
    burgh_timing timing;
    int64_t phase; /* Wide, so that the end of the tick can follow every phase. */
} burgh_barrier;

typedef struct burgh_rest {
    burgh_rest_function *function; /* NULL for a system that may not rest. */
    uint64_t from, until;          /* The ticks that it may miss. `until` is 0 between rests. */
    uint32_t ticks;                /* That its run stands for. */
} burgh_rest;

typedef struct burgh_system_entry {
    uint64_t next_due;        /* A tick, or UINT64_MAX while it is off. */
    burgh_system_def def;     /* With copies of its texts, terms and context. */
    burgh_query_entry *query; /* NULL if it has none. */
    burgh_query query_id;
    burgh_barrier *barrier;
    burgh_rest rest;
    uint32_t index;      /* Its id less 1. */
    uint32_t precedence; /* Its place by phase and name alone. */
    uint32_t rank;       /* Its place in the order. */
    bool is_linked;      /* Every name in its `before` and `after` has been found. */
    bool has_followers;
    bool reads_events;
    BURGH_ARRAY(burgh_component) required_singletons;
    BURGH_ARRAY(burgh_resource) written_resources;
    uint64_t touched[BURGH_ACCESS_WORDS]; /* What it reads or writes. */
    uint64_t written[BURGH_ACCESS_WORDS];
    uint64_t followers[BURGH_MAX_SYSTEMS / 64]; /* By index: those that must run after it. */

    uint64_t version, previous_version; /* Of this run, and of the last. */
    uint32_t row_count;                 /* In this run. */
    uint32_t pass;                      /* Counts the loops of this run, to order their commands. */
    /* These only decide which threads do the work, never its result. */
    double nanoseconds_per_row; /* On all threads together. */
    float helpers_nanoseconds;  /* In this run. */
    float item_nanoseconds[32]; /* Of its loops, by pass. */
    burgh_span span;
    burgh_timing timing;
} burgh_system_entry;

typedef struct burgh_failure {
    burgh_status status;
    uint64_t order; /* The first in the order of (system, row) is the one reported. */
    burgh_error error;
} burgh_failure;

typedef struct burgh_schedule {
    BURGH_ARRAY(burgh_system_entry *) systems; /* By id, from 1. */
    BURGH_ARRAY(burgh_system_entry *) order;
    BURGH_ARRAY(burgh_system_entry *) due; /* Between two barriers. */
    BURGH_ARRAY(burgh_system_entry *) due_after_tick;
    BURGH_ARRAY(uint32_t) waiting;         /* Scratch for ordering, and for the job graph. */
    BURGH_ARRAY(burgh_barrier *) barriers; /* In order. The last is the end of the tick. */
    uint64_t next_due;                     /* No system is due before this tick. */

    uint64_t last_tick; /* Of the step that is under way. */
    burgh_system_entry *resters[BURGH_MAX_RESTERS];
    uint32_t rester_count;
    float item_nanoseconds; /* Of the last loop between ticks. */

    burgh_query deleted_query;
    BURGH_ARRAY(burgh_entity) deleted; /* As the tick began. */

    const burgh_system_entry *checked_system; /* In a checked world, the one that is running. */
    burgh_failure failure;
    burgh_span_function *trace;
    void *trace_context;
} burgh_schedule;

/* ---- system.c ---- */

burgh_status burgh_schedule_create(burgh_world *world, burgh_error *error);
void burgh_schedule_destroy(burgh_world *world);

/* Works out when each system is next due. Call it after setting the world's tick. */
void burgh_schedule_refresh(burgh_world *world);
bool burgh_systems_conflict(const burgh_system_entry *left, const burgh_system_entry *right);
void burgh_check_declared(burgh_world *world, burgh_term term);
bool burgh_system_writes(const burgh_system_entry *system, burgh_term term);

/* ---- order.c ---- */

/* Sorts the systems into `order` once one more has been added. If it cannot have a place, this
   fails and takes it out again. */
burgh_status burgh_schedule_place_newest(burgh_world *world, burgh_error *error);

/* Whether `later` must follow `earlier` because one of them says so. */
bool burgh_system_follows(const burgh_system_entry *earlier, const burgh_system_entry *later);

/* ---- rest.c ---- */

/* Takes those that can rest out of the systems that are due, and catches up those that the others
   need. */
void burgh_resters_sift(burgh_world *world);

/* Before anything that may see or change any row. */
void burgh_resters_catch_up(burgh_world *world);

/* ---- step.c ---- */

/* Runs a system out of its turn, while no other runs. */
void burgh_system_run_alone(burgh_world *world, burgh_system_entry *system);

/* Records why the step fails. `system` is NULL for the host's own commands. From any thread. */
void burgh_schedule_fail(burgh_world *world, const burgh_system_entry *system, uint32_t row,
                         burgh_status status, const char *message);

/* Returns the recorded failure, and forgets it. */
burgh_status burgh_schedule_take_failure(burgh_world *world, burgh_error *error);

#endif
