/* Putting off the systems that may rest, and catching them up when they are needed. */
#include "ecs/rest.h"

#include "ecs/schedule/job.h"
#include "ecs/world.h"

#include <assert.h>

void burgh_system_let_rest(burgh_world *world, const char *name,
                           burgh_rest_function *ticks_of_rest) {
    burgh_schedule *schedule = &world->schedule;
    burgh_system_entry *system = schedule->systems.items[burgh_system_find(world, name) - 1];
    /* With no query, it is a host's system of that name. */
    if (system->rest.function == NULL && system->query != NULL) {
        assert(schedule->rester_count < BURGH_MAX_RESTERS);
        schedule->resters[schedule->rester_count++] = system;
        system->rest.function = ticks_of_rest;
    }
}

uint32_t burgh_job_ticks(const burgh_job *job) {
    return job->system->rest.ticks;
}

/* Ends its rest, if it has one, and has its next run cover what it missed before `tick`. */
static void end_rest(burgh_system_entry *system, uint64_t tick) {
    system->rest.ticks = system->rest.until != 0 ? (uint32_t)(tick - system->rest.from) : 0;
    system->rest.until = 0;
}

static void catch_up(burgh_world *world, burgh_system_entry *system, uint64_t tick) {
    end_rest(system, tick);
    if (system->rest.ticks > 0) {
        burgh_system_run_alone(world, system);
    }
}

void burgh_resters_catch_up(burgh_world *world) {
    for (uint32_t index = 0; index < world->schedule.rester_count; index++) {
        burgh_system_entry *system = world->schedule.resters[index];
        catch_up(world, system, system->next_due);
    }
}

typedef struct rest_poll {
    const burgh_system_entry *system;
    uint64_t ticks;
} rest_poll;

static void poll_rows(burgh_job *job, void *context) {
    rest_poll *poll = context;
    uint32_t ticks = poll->system->rest.function(job, poll->system->def.context);
    poll->ticks = BURGH_MIN(poll->ticks, ticks);
}

/* No rest takes in the last tick of a step, so poses are blended over that tick alone. */
static bool rests_now(burgh_world *world, burgh_system_entry *system) {
    if (system->rest.until == 0 && system->def.interval == 1) {
        rest_poll poll = {system, BURGH_MIN(world->schedule.last_tick - world->tick, INT32_MAX)};
        if (poll.ticks > 0) {
            (void)burgh_query_each(world, system->query_id, poll_rows, &poll, NULL);
        }
        system->rest.from = world->tick;
        system->rest.until = poll.ticks > 0 ? world->tick + poll.ticks : 0;
    }
    return world->tick < system->rest.until;
}

static bool is_needed_by(const burgh_system_entry *system, burgh_system_entry *const *others,
                         uint32_t count) {
    for (uint32_t index = 0; index < count; index++) {
        if (others[index]->rest.function == NULL && burgh_systems_conflict(system, others[index])) {
            return true;
        }
    }
    return false;
}

void burgh_resters_sift(burgh_world *world) {
    burgh_schedule *schedule = &world->schedule;
    burgh_system_entry **due = schedule->due.items;
    for (uint32_t index = 0; index < schedule->rester_count; index++) {
        burgh_system_entry *system = schedule->resters[index];
        uint32_t place = 0;
        while (place < schedule->due.count && due[place] != system) {
            place++;
        }
        if (place == schedule->due.count) {
            if (system->rest.until != 0 && is_needed_by(system, due, place)) {
                catch_up(world, system, system->next_due);
            }
            continue;
        }
        uint32_t later = schedule->due.count - place - 1;
        if (is_needed_by(system, due, place)) {
            catch_up(world, system, world->tick);
        } else if (!is_needed_by(system, due + place + 1, later) && rests_now(world, system)) {
            memmove((void *)(due + place), (void *)(due + place + 1), later * sizeof(void *));
            schedule->due.count--;
            continue;
        }
        end_rest(system, world->tick);
        system->rest.ticks++;
    }
}
