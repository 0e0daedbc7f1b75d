/* The loops that call job functions: over a query's rows, or over a range of items. */
#include "ecs/install.h"
#include "ecs/schedule/job.h"
#include "ecs/world.h"

typedef struct planned_span {
    burgh_row_span rows;
    uint32_t first;
} planned_span;

typedef struct job_loop {
    burgh_job model; /* What every call starts as. */
    burgh_job_function *function;
    void *context;
    burgh_row_filter filter;
    uint32_t count, grain;
    const planned_span *plan;
} job_loop;

/* Catches a job that casts away const, which no declaration would show. */
static uint64_t hash_read_only_columns(const burgh_job *job) {
    uint64_t hash = 0;
    for (uint32_t index = 0; index < job->query->term_count; index++) {
        burgh_term term = job->query->terms[index];
        const burgh_column *column = burgh_column_of(job->chunk->archetype, term.id);
        if (column != NULL && !burgh_system_writes(job->system, term)) {
            hash = burgh_hash_bytes(burgh_cell(job->chunk, column, job->begin),
                                    (size_t)job->count * column->size, hash);
        }
    }
    return hash;
}

static void call(const job_loop *loop, burgh_job *job) {
    burgh_arena_mark mark = job->scratch->top;
    bool checked =
        job->world->schedule.checked_system != NULL && job->system != NULL && job->chunk != NULL;
    uint64_t hash = checked ? hash_read_only_columns(job) : 0;
    loop->function(job, loop->context);
    if (checked && hash != hash_read_only_columns(job)) {
        burgh_job_fail(job, BURGH_ERROR_ACCESS,
                       "it changed a column that it declares as read only.");
    }
    if (job->commands.world != NULL) {
        burgh_commands_close(&job->commands);
        job->commands.world = NULL;
    }
    job->scratch->top = mark;
}

typedef struct row_caller {
    const job_loop *loop;
    burgh_job job;
} row_caller;

static void call_on_run(burgh_row_span run, void *context) {
    row_caller *caller = context;
    caller->job.chunk = run.chunk;
    caller->job.begin = run.begin;
    caller->job.count = run.end - run.begin;
    call(caller->loop, &caller->job);
    caller->job.first += caller->job.count;
}

static burgh_job job_on_thread(const job_loop *loop, uint32_t thread) {
    burgh_job job = loop->model;
    job.thread = thread;
    job.scratch = &job.world->threads[thread].scratch;
    return job;
}

static void run_planned_span(void *context, uint32_t item, uint32_t thread) {
    const job_loop *loop = context;
    row_caller caller = {loop, job_on_thread(loop, thread)};
    caller.job.first = loop->plan[item].first;
    burgh_walk_span(&(burgh_row_walk){loop->model.query, loop->filter, call_on_run, &caller},
                    loop->plan[item].rows);
}

/* The processor's own prefetcher takes a few misses to find each new column. */
BURGH_INLINE void prefetch_columns(const burgh_query_entry *query, const burgh_chunk *chunk) {
    for (uint32_t index = 0; index < query->term_count; index++) {
        const burgh_column *column = burgh_column_of(chunk->archetype, query->terms[index].id);
        size_t size = column != NULL ? BURGH_MIN((size_t)chunk->count * column->size, 512) : 0;
        for (size_t offset = 0; offset < size; offset += 64) {
            BURGH_PREFETCH(burgh_cell(chunk, column, 0) + offset);
        }
    }
    BURGH_PREFETCH(chunk->bytes + chunk->archetype->versions_offset);
}

static void run_rows_here(const job_loop *loop) {
    const burgh_store *store = &loop->model.world->store;
    row_caller caller = {loop, loop->model};
    burgh_row_walk walk = {loop->model.query, loop->filter, call_on_run, &caller};
    burgh_row_span span;
    for (burgh_span_cursor at = {0}; burgh_next_span(store, walk.query, loop->grain, &at, &span);) {
        const burgh_archetype *archetype = span.chunk->archetype;
        if (at.row == 0 && at.chunk < archetype->chunks.count && !walk.query->has_changed_terms) {
            prefetch_columns(walk.query, &store->chunks.items[archetype->chunks.items[at.chunk]]);
        }
        burgh_walk_span(&walk, span);
    }
}

/* Lists the spans that have rows, in scratch memory, so that they can be run in any order. */
static uint32_t plan_spans(job_loop *loop) {
    const burgh_store *store = &loop->model.world->store;
    burgh_row_walk walk = {.query = loop->model.query, .filter = loop->filter};
    burgh_row_span span;
    uint32_t span_count = 0;
    for (burgh_span_cursor at = {0}; burgh_next_span(store, walk.query, loop->grain, &at, &span);) {
        span_count++;
    }
    planned_span *plan = burgh_job_scratch(&loop->model, span_count, sizeof *plan);
    if (plan == NULL) {
        return 0;
    }
    span_count = 0;
    uint32_t first = 0;
    for (burgh_span_cursor at = {0}; burgh_next_span(store, walk.query, loop->grain, &at, &span);) {
        uint32_t count = burgh_count_span(&walk, span);
        plan[span_count] = (planned_span){span, first};
        span_count += count > 0;
        first += count;
    }
    loop->plan = plan;
    return span_count;
}

static void share_items(job_loop *loop, uint32_t count, burgh_pool_function *function) {
    const burgh_job *model = &loop->model;
    burgh_system_entry *system = model->system;
    uint32_t place = model->pass / 2 % BURGH_COUNT(system->item_nanoseconds);
    system->helpers_nanoseconds +=
        burgh_pool_for(model->world->pool, model->thread,
                       &(burgh_pool_loop){count, function, loop, &system->item_nanoseconds[place]});
}

static void run_rows_in_parallel(job_loop *loop) {
    burgh_arena_mark mark = loop->model.scratch->top;
    uint32_t span_count = plan_spans(loop);
    share_items(loop, span_count, run_planned_span);
    loop->model.scratch->top = mark;
}

burgh_row_filter burgh_system_filter(const burgh_world *world, const burgh_system_entry *system) {
    burgh_row_filter filter = {.changed_after = system->previous_version};
    uint32_t interval = system->def.interval;
    if (system->reads_events) {
        filter.end_event = world->tick + 1;
        filter.first_event = filter.end_event - BURGH_MIN(interval, filter.end_event);
    }
    if ((system->def.flags & BURGH_SYSTEM_STAGGERED) != 0) {
        filter.turn = burgh_turn_of_run(world->tick + interval - system->def.offset, interval);
    }
    return filter;
}

/* The job has no system, so that it is the host's in what it may do. Each of the host's calls takes
   the world's failure for its own, so the tick's waits elsewhere meanwhile. */
static void call_between_ticks(job_loop *loop, const burgh_system_entry *system) {
    burgh_world *world = loop->model.world;
    burgh_failure failure;
    failure.status = BURGH_OK;
    loop->model.system = NULL;
    loop->model.failure = &failure;
    burgh_failure earlier = world->schedule.failure;
    world->schedule.failure.status = BURGH_OK;
    world->stepping = false;
    world->between_ticks = true;
    call(loop, &loop->model);
    world->between_ticks = false;
    world->stepping = true;
    world->schedule.failure = earlier;
    if (failure.status != BURGH_OK && earlier.status == BURGH_OK) {
        burgh_schedule_fail(world, system, 0, failure.status, failure.error.message);
    }
}

void burgh_system_run(burgh_world *world, burgh_system_entry *system, uint32_t thread) {
    const burgh_system_def *def = &system->def;
    job_loop loop = {.model = {.world = world,
                               .system = system,
                               .thread = thread,
                               .scratch = &world->threads[thread].scratch},
                     .function = def->function,
                     .context = def->context,
                     .grain = def->rows_per_job};
    system->pass = 0;
    system->helpers_nanoseconds = 0;
    if (def->flags == BURGH_SYSTEM_BETWEEN_TICKS) {
        call_between_ticks(&loop, system);
        return;
    }
    if (system->query == NULL || (def->flags & BURGH_SYSTEM_ONCE) != 0) {
        loop.model.is_alone = true;
        call(&loop, &loop.model);
        return;
    }
    loop.model.query = system->query;
    loop.filter = burgh_system_filter(world, system);
    bool in_any_order = (def->flags & BURGH_SYSTEM_SERIAL) == 0;
    bool shared = world->def.thread_count > 1 && in_any_order &&
                  system->nanoseconds_per_row * system->row_count >= BURGH_SMALL_WORK_NANOSECONDS;
    if (shared) {
        run_rows_in_parallel(&loop);
    } else {
        run_rows_here(&loop);
    }
}

/* A loop of a system's single call is a pass of its own, so its commands come after those that the
   call has recorded so far, and before the rest. */
static job_loop begin_loop(burgh_job *job, uint32_t grain, burgh_job_function *function,
                           void *context) {
    job_loop loop = {.model = {.world = job->world,
                               .system = job->system,
                               .thread = job->thread,
                               .scratch = job->scratch,
                               .failure = job->failure,
                               .parent = job->is_alone ? NULL : job},
                     .function = function,
                     .context = context,
                     .grain = grain};
    if (job->is_alone) {
        loop.model.pass = ++job->system->pass;
        job->pass = ++job->system->pass;
        if (job->commands.world != NULL) {
            burgh_commands_close(&job->commands);
            job->commands.pass = job->pass;
        }
    }
    return loop;
}

static bool may_share(const burgh_job *job) {
    return job->is_alone && job->world->def.thread_count > 1;
}

static void call_on_range(const job_loop *loop, burgh_job job, uint32_t range) {
    job.first = range * loop->grain;
    job.count = BURGH_MIN(loop->grain, loop->count - job.first);
    call(loop, &job);
}

static void run_range(void *context, uint32_t range, uint32_t thread) {
    call_on_range(context, job_on_thread(context, thread), range);
}

void burgh_world_for(const burgh_world *world, uint32_t count, burgh_pool_function *function,
                     void *context) {
    float *cost = &((burgh_world *)world)->schedule.item_nanoseconds;
    (void)burgh_pool_for(world->pool, 0, &(burgh_pool_loop){count, function, context, cost});
}

void burgh_job_for(burgh_job *job, uint32_t count, uint32_t grain, burgh_job_function *function,
                   void *context) {
    if (job == NULL) {
        return;
    }
    burgh_error error;
    if (burgh_require_argument(function != NULL, __func__, "function", &error) != BURGH_OK) {
        burgh_job_fail(job, BURGH_ERROR_INVALID_ARGUMENT, error.message);
        return;
    }
    job_loop loop = begin_loop(job, BURGH_MAX(grain, 1), function, context);
    loop.count = count;
    uint32_t range_count = count / loop.grain + (count % loop.grain != 0);
    if (may_share(job) && range_count > 1) {
        share_items(&loop, range_count, run_range);
        return;
    }
    for (uint32_t range = 0; range < range_count; range++) {
        call_on_range(&loop, loop.model, range);
    }
}

/* The rows must stay where they are meanwhile, so the host's calls that change state are refused.
 */
static void visit_rows(const job_loop *loop) {
    atomic_fetch_add_explicit(&loop->model.world->visitors, 1, memory_order_relaxed);
    run_rows_here(loop);
    atomic_fetch_sub_explicit(&loop->model.world->visitors, 1, memory_order_relaxed);
}

void burgh_job_each(burgh_job *job, burgh_query query, uint32_t grain, burgh_job_function *function,
                    void *context) {
    if (job == NULL) {
        return;
    }
    burgh_error error;
    if (burgh_require_query(job->world, query, &error) != BURGH_OK ||
        burgh_require_argument(function != NULL, __func__, "function", &error) != BURGH_OK) {
        burgh_job_fail(job, BURGH_ERROR_INVALID_ARGUMENT, error.message);
        return;
    }
    job_loop loop = begin_loop(job, grain, function, context);
    loop.model.query = burgh_query_entry_of(job->world, query);
    if (job->system == NULL) {
        visit_rows(&loop);
        return;
    }
    loop.filter = burgh_system_filter(job->world, job->system);
    /* Only the system's own rows take turns. */
    if (loop.model.query != job->system->query) {
        loop.filter.turn.count = 0;
    }
    if (may_share(job) &&
        burgh_query_row_bound(loop.model.query) > (grain != 0 ? grain : BURGH_MAX_CALL_ROWS)) {
        run_rows_in_parallel(&loop);
    } else {
        run_rows_here(&loop);
    }
}

burgh_status burgh_query_each(const burgh_world *world, burgh_query query,
                              burgh_job_function *function, void *context, burgh_error *error) {
    BURGH_TRY(burgh_require_argument(world != NULL, __func__, "world", error));
    BURGH_TRY(burgh_require_argument(function != NULL, __func__, "function", error));
    BURGH_TRY(burgh_require_query(world, query, error));
    burgh_arena scratch = {.allocator = &world->def.allocator};
    burgh_failure failure;
    failure.status = BURGH_OK;
    job_loop loop = {.model = {.world = (burgh_world *)world,
                               .query = burgh_query_entry_of(world, query),
                               .scratch = &scratch,
                               .failure = &failure},
                     .function = function,
                     .context = context};
    visit_rows(&loop);
    burgh_arena_free(&scratch);
    return failure.status == BURGH_OK
               ? BURGH_OK
               : BURGH_FAIL(error, failure.status, "%s", failure.error.message);
}
