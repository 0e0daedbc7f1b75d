/* Running ticks: the systems that are due, each barrier, and the clean-up at the end. */
#include <assert.h>
#include <math.h>

#include "base/float_mode.h"
#include "ecs/schedule/job.h"
#include "ecs/world.h"

void burgh_schedule_fail(burgh_world *world, const burgh_system_entry *system, uint32_t row,
                         burgh_status status, const char *message) {
    burgh_failure *failure = &world->schedule.failure;
    uint64_t order = system != NULL ? (uint64_t)system->rank << 32 | row : UINT64_MAX;
    burgh_mutex_lock(&world->mutex);
    if (status != BURGH_OK && (failure->status == BURGH_OK || order < failure->order)) {
        failure->status = status;
        failure->order = order;
        if (system != NULL) {
            burgh_error_format(&failure->error, "system \"%s\": %s", system->def.name, message);
        } else {
            burgh_error_format(&failure->error, "%s", message);
        }
    }
    burgh_mutex_unlock(&world->mutex);
}

burgh_status burgh_schedule_take_failure(burgh_world *world, burgh_error *error) {
    burgh_failure *failure = &world->schedule.failure;
    burgh_status status = failure->status;
    if (status != BURGH_OK && error != NULL) {
        *error = failure->error;
    }
    failure->status = BURGH_OK;
    return status;
}

static bool has_work(const burgh_world *world, burgh_system_entry *system) {
    for (uint32_t index = 0; index < system->required_singletons.count; index++) {
        if (world->components[system->required_singletons.items[index]].singleton == NULL) {
            return false;
        }
    }
    system->row_count = system->query != NULL ? burgh_query_row_bound(system->query) : 1;
    if (system->row_count == 0 || system->query == NULL) {
        return system->row_count > 0;
    }
    /* An earlier system may yet change a chunk, and a staggered one finds its share as it goes. */
    burgh_row_walk walk = {.query = system->query, .filter = burgh_system_filter(world, system)};
    walk.filter.changed_after = 0;
    walk.filter.turn.count = 0;
    bool called_once = (system->def.flags & (BURGH_SYSTEM_ONCE | BURGH_SYSTEM_BETWEEN_TICKS)) != 0;
    return !called_once || burgh_count_rows(&world->store, &walk) > 0;
}

/* Returns the time at which it ended. */
static uint64_t run_timed(burgh_world *world, burgh_system_entry *system, uint32_t thread,
                          uint64_t start) {
    bool writes_resources = system->written_resources.count > 0;
    if (writes_resources) {
        burgh_resources_begin_writing(world, system);
    }
    burgh_system_run(world, system, thread);
    if (writes_resources) {
        burgh_resources_end_writing(world, system);
    }
    uint64_t end = burgh_clock_nanoseconds();
    system->previous_version = system->version;
    system->span = (burgh_span){system->def.name, world->tick, start, end, thread};
    system->nanoseconds_per_row =
        ((double)(end - start) + system->helpers_nanoseconds) / system->row_count;
    return end;
}

static void report(const burgh_schedule *schedule, burgh_timing *timing, const burgh_span *span) {
    timing->runs++;
    timing->nanoseconds += span->end - span->start;
    if (schedule->trace != NULL) {
        schedule->trace(span, schedule->trace_context);
    }
}

void burgh_system_run_alone(burgh_world *world, burgh_system_entry *system) {
    if (has_work(world, system)) {
        bool checked = (world->def.flags & BURGH_WORLD_CHECKED) != 0;
        world->schedule.checked_system = checked ? system : NULL;
        system->version = ++world->version;
        (void)run_timed(world, system, 0, burgh_clock_nanoseconds());
        world->version++;
        world->schedule.checked_system = NULL;
        report(&world->schedule, &system->timing, &system->span);
    }
}

static void run_graph_job(void *context, uint32_t job, uint32_t thread) {
    burgh_world *world = context;
    (void)run_timed(world, world->schedule.due.items[job], thread, burgh_clock_nanoseconds());
}

static bool job_depends(void *context, uint32_t earlier, uint32_t later) {
    const burgh_world *world = context;
    return burgh_systems_conflict(world->schedule.due.items[earlier],
                                  world->schedule.due.items[later]);
}

/* Whether two large systems, with no large one between them, could run side by side. */
static bool gains_from_graph(const burgh_schedule *schedule) {
    const burgh_system_entry *last_large = NULL;
    for (uint32_t index = 0; index < schedule->due.count; index++) {
        const burgh_system_entry *system = schedule->due.items[index];
        if (system->nanoseconds_per_row * system->row_count >= BURGH_SMALL_WORK_NANOSECONDS) {
            if (last_large != NULL && !burgh_systems_conflict(last_large, system)) {
                return true;
            }
            last_large = system;
        }
    }
    return false;
}

static void run_due_systems(burgh_world *world) {
    burgh_schedule *schedule = &world->schedule;
    bool checked = (world->def.flags & BURGH_WORLD_CHECKED) != 0;
    for (uint32_t index = 0; index < schedule->due.count; index++) {
        schedule->due.items[index]->version = ++world->version;
    }
    if (world->def.thread_count > 1 && !checked && gains_from_graph(schedule)) {
        burgh_pool_run_graph(world->pool,
                             &(burgh_job_graph){schedule->due.count, run_graph_job, job_depends,
                                                world, schedule->waiting.items});
    } else {
        uint64_t now = burgh_clock_nanoseconds();
        for (uint32_t index = 0; index < schedule->due.count; index++) {
            schedule->checked_system = checked ? schedule->due.items[index] : NULL;
            now = run_timed(world, schedule->due.items[index], 0, now);
        }
        schedule->checked_system = NULL;
    }
    for (uint32_t index = 0; index < schedule->due.count; index++) {
        burgh_system_entry *system = schedule->due.items[index];
        report(schedule, &system->timing, &system->span);
    }
}

/* Runs the systems from `*rank` up to a barrier's phase. */
static void run_stage(burgh_world *world, uint32_t *rank, int64_t last_phase) {
    burgh_schedule *schedule = &world->schedule;
    schedule->due.count = 0;
    for (; *rank < schedule->order.count; ++*rank) {
        burgh_system_entry *system = schedule->order.items[*rank];
        if (system->def.phase > last_phase) {
            break;
        }
        if (system->next_due == world->tick) {
            bool staggered = (system->def.flags & BURGH_SYSTEM_STAGGERED) != 0;
            system->next_due += staggered ? 1 : system->def.interval;
            if (system->def.flags == BURGH_SYSTEM_BETWEEN_TICKS) {
                schedule->due_after_tick.items[schedule->due_after_tick.count++] = system;
            } else if (has_work(world, system)) {
                assert(schedule->due.count < schedule->due.capacity);
                schedule->due.items[schedule->due.count++] = system;
            }
        }
        schedule->next_due = BURGH_MIN(schedule->next_due, system->next_due);
    }
    burgh_resters_sift(world);
    if (schedule->due.count > 0) {
        run_due_systems(world);
        world->version++;
    }
}

static void play_barrier(burgh_world *world, burgh_barrier *barrier) {
    if (burgh_playback_has_commands(world)) {
        burgh_resters_catch_up(world);
        burgh_span span = {.name = barrier->timing.name, .tick = world->tick};
        span.start = burgh_clock_nanoseconds();
        (void)burgh_playback_run(world, barrier);
        span.end = burgh_clock_nanoseconds();
        report(&world->schedule, &barrier->timing, &span);
    }
}

static void note_deleted(burgh_job *job, void *context) {
    burgh_schedule *schedule = context;
    for (uint32_t row = 0; row < job->count; row++) {
        schedule->deleted.items[schedule->deleted.count++] = burgh_job_entity(job, row);
    }
}

static uint32_t rows_in(const burgh_world *world, burgh_query query) {
    return burgh_query_row_bound(burgh_query_entry_of(world, query));
}

/* Those that are Deleted as a tick begins are the ones to destroy at its end. */
static void list_deleted(burgh_world *world) {
    burgh_schedule *schedule = &world->schedule;
    uint32_t count = rows_in(world, schedule->deleted_query);
    schedule->deleted.count = 0;
    if (!BURGH_ARRAY_RESERVE(&world->def.allocator, &schedule->deleted, count)) {
        burgh_schedule_fail(world, NULL, 0, BURGH_ERROR_OUT_OF_MEMORY, "out of memory");
    } else if (count > 0) {
        (void)burgh_query_each(world, schedule->deleted_query, note_deleted, schedule, NULL);
    }
}

static void destroy_deleted(burgh_world *world) {
    for (uint32_t index = 0; index < world->schedule.deleted.count; index++) {
        burgh_entity entity = world->schedule.deleted.items[index];
        if (burgh_entity_has(world, entity, BURGH_DELETED)) {
            burgh_entity_destroy_family(world, entity.index);
        }
    }
}

static void run_between_ticks(burgh_world *world) {
    burgh_schedule *schedule = &world->schedule;
    for (uint32_t index = 0; index < schedule->due_after_tick.count; index++) {
        burgh_system_entry *system = schedule->due_after_tick.items[index];
        if (has_work(world, system)) {
            burgh_resters_catch_up(world);
            (void)run_timed(world, system, 0, burgh_clock_nanoseconds());
            system->span.tick--;
            report(schedule, &system->timing, &system->span);
        }
    }
    schedule->due_after_tick.count = 0;
}

static void run_tick(burgh_world *world) {
    burgh_schedule *schedule = &world->schedule;
    assert(schedule->next_due >= world->tick);
    list_deleted(world);
    if (schedule->next_due == world->tick) {
        schedule->next_due = UINT64_MAX;
        uint32_t rank = 0;
        for (uint32_t index = 0; index < schedule->barriers.count; index++) {
            run_stage(world, &rank, schedule->barriers.items[index]->phase);
            play_barrier(world, schedule->barriers.items[index]);
        }
        burgh_playback_reset(world);
    }
    destroy_deleted(world);
    burgh_events_expire(world);
    world->tick++;
    run_between_ticks(world);
}

static bool is_tidy(const burgh_world *world) {
    return rows_in(world, world->schedule.deleted_query) == 0 &&
           rows_in(world, world->events.query) == 0;
}

/* Until a system with work is due, nothing can give the others any. So they sleep till then. */
static void put_idle_systems_to_sleep(burgh_world *world, uint64_t end) {
    burgh_schedule *schedule = &world->schedule;
    uint64_t waking = end;
    for (uint32_t rank = 0; rank < schedule->order.count && waking > world->tick; rank++) {
        burgh_system_entry *system = schedule->order.items[rank];
        if (system->next_due < waking && has_work(world, system)) {
            waking = BURGH_MIN(waking, BURGH_MAX(system->next_due, system->rest.until));
        }
    }
    if (waking <= schedule->next_due) {
        return;
    }
    schedule->next_due = UINT64_MAX;
    for (uint32_t rank = 0; rank < schedule->order.count; rank++) {
        burgh_system_entry *system = schedule->order.items[rank];
        if (system->next_due < waking) {
            uint64_t stride = system->def.flags & BURGH_SYSTEM_STAGGERED ? 1 : system->def.interval;
            system->next_due += (waking - system->next_due + stride - 1) / stride * stride;
        }
        schedule->next_due = BURGH_MIN(schedule->next_due, system->next_due);
    }
}

static inline burgh_status run_ticks(burgh_world *world, const burgh_input *step,
                                     burgh_error *error) {
    uint64_t end = world->tick + step->number;
    burgh_float_mode host_mode = burgh_float_mode_enter();
    world->stepping = true;
    world->schedule.last_tick = end - 1;
    while (world->tick < end && world->schedule.failure.status == BURGH_OK) {
        if (world->schedule.next_due > world->tick && is_tidy(world)) {
            world->tick = BURGH_MIN(end, world->schedule.next_due);
            continue;
        }
        if (world->poses.queries.count > 0 && world->tick + 1 == end) {
            burgh_resters_catch_up(world);
            burgh_poses_capture(world);
        }
        run_tick(world);
        if (is_tidy(world)) {
            put_idle_systems_to_sleep(world, end);
        }
    }
    burgh_resters_catch_up(world);
    world->stepping = false;
#ifndef NDEBUG
    burgh_world_validate(world);
    world->validated_version = world->version;
#endif
    burgh_float_mode_leave(host_mode);
    return burgh_schedule_take_failure(world, error);
}

burgh_status burgh_world_step(burgh_world *world, uint64_t ticks, burgh_error *error) {
    BURGH_TRY(burgh_require_host(world, __func__, error));
    if (ticks > BURGH_MAX_TICK - world->tick) {
        return BURGH_FAIL(error, BURGH_ERROR_LIMIT, "a world runs for at most 2^62 ticks.");
    }
    return burgh_input_apply(world, (burgh_input){.kind = BURGH_ENTRY_STEP, .number = ticks},
                             run_ticks, error);
}

static burgh_status advance(burgh_world *world, burgh_driver *driver, double seconds,
                            burgh_error *error) {
    if (!(seconds >= 0 && isfinite(seconds) && driver->fraction >= 0 && driver->fraction < 1)) {
        return BURGH_FAIL(
            error, BURGH_ERROR_INVALID_ARGUMENT,
            "the driver needs 0 or more seconds and a fraction below 1, not %g and %g.", seconds,
            driver->fraction);
    }
    double most = driver->max_ticks != 0 ? driver->max_ticks : 8;
    double owed = BURGH_MIN(driver->fraction + seconds / world->def.tick_seconds, 0x1p52);
    uint64_t before = world->tick;
    burgh_status status = burgh_world_step(world, (uint64_t)BURGH_MIN(owed, most), error);
    driver->ticks = (uint32_t)(world->tick - before);
    driver->fraction = owed - floor(owed);
    return status;
}

burgh_status burgh_world_advance(burgh_world *world, burgh_driver *driver, double seconds,
                                 burgh_error *error) {
    BURGH_TRY(burgh_world_require_idle(world, __func__, error));
    BURGH_TRY(burgh_require_argument(driver != NULL, __func__, "driver", error));
    BURGH_RETURN_IN_IEEE_MODE(advance(world, driver, seconds, error));
}

bool burgh_timing_at(const burgh_world *world, uint32_t index, burgh_timing *timing) {
    if (world == NULL || timing == NULL) {
        return false;
    }
    const burgh_schedule *schedule = &world->schedule;
    if (index < schedule->order.count) {
        *timing = schedule->order.items[index]->timing;
    } else if (index - schedule->order.count < schedule->barriers.count) {
        *timing = schedule->barriers.items[index - schedule->order.count]->timing;
    } else {
        return false;
    }
    return true;
}

void burgh_world_trace(burgh_world *world, burgh_span_function *function, void *context) {
    if (world == NULL) {
        return;
    }
    world->schedule.trace = function;
    world->schedule.trace_context = context;
}
