/* Handing runs out, and taking their results in.
 *
 * The leader sends its MANIFEST. Then each of a follower's threads sends a RESULT, which is empty
 * at first, and gets a RUN in reply, until that is empty too. A follower that is asked to stop
 * sends STOP, and the leader then writes what it has and ends the job. */
#include "study/dispatch.h"

#include "base/error.h"
#include "study/manifest.h"

#include <assert.h>
#include <errno.h>
#include <poll.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MESSAGE_MANIFEST, MESSAGE_RESULT, MESSAGE_RUN, MESSAGE_FAREWELL, MESSAGE_STOP };

/* MPI's own waits spin, and would take a core from the runs. */
enum { WAIT_ALONE_MILLISECONDS = 50, WAIT_IN_JOB_MILLISECONDS = 2 };

typedef struct run_pool run_pool;

/* A run under way on this machine, on a thread of its own. At its end that writes the slot's number
 * into a pipe, on which the pool's owner can wait with a time limit. */
typedef struct slot {
    run_pool *pool;
    pthread_t thread;
    burgh_run_watch watch;
    uint32_t run;
    uint32_t thread_count; /* 0 while the slot is free. */
} slot;

struct run_pool {
    const burgh_sweep_plan *plan;
    int ended[2];
    uint32_t idle; /* Threads that no run is using. */
    slot slots[BURGH_MAX_THREADS];
};

static void *work(void *argument) {
    slot *mine = argument;
    run_pool *pool = mine->pool;
    burgh_result *result =
        burgh_result_of_run(pool->plan, mine->run, mine->thread_count, &mine->watch);
    uint32_t number = (uint32_t)(mine - pool->slots);
    while (write(pool->ended[1], &number, sizeof number) < 0 && errno == EINTR) {
    }
    return result;
}

static burgh_result *finish(slot *busy) {
    void *result = NULL;
    pthread_join(busy->thread, &result);
    busy->pool->idle += busy->thread_count;
    busy->thread_count = 0;
    return result;
}

/* Stops the runs that are under way, and drops them. */
static void pool_close(run_pool *pool) {
    for (uint32_t index = 0; index < BURGH_MAX_THREADS; index++) {
        atomic_store(&pool->slots[index].watch.should_stop, true);
    }
    for (uint32_t index = 0; index < BURGH_MAX_THREADS; index++) {
        if (pool->slots[index].thread_count > 0) {
            free(finish(&pool->slots[index]));
        }
    }
    close(pool->ended[0]);
    close(pool->ended[1]);
}

/* Starts a run on at least one of the idle threads. */
static burgh_status pool_start(run_pool *pool, uint32_t run, uint32_t thread_count,
                               burgh_error *error) {
    assert(thread_count > 0 && thread_count <= pool->idle);
    slot *unused = pool->slots;
    while (unused->thread_count > 0) {
        unused++;
    }
    unused->pool = pool;
    unused->run = run;
    unused->thread_count = thread_count;
    atomic_store(&unused->watch.share, 0);
    int failure = pthread_create(&unused->thread, NULL, work, unused);
    if (failure != 0) {
        unused->thread_count = 0;
        return BURGH_FAIL(error, BURGH_ERROR_SYSTEM, "cannot start a thread: %s. Ask for fewer.",
                          strerror(failure));
    }
    pool->idle -= thread_count;
    return BURGH_OK;
}

/* Waits up to that long for a run to end. The caller frees the result, which is NULL if none did.
 */
static burgh_status pool_take(run_pool *pool, uint32_t milliseconds, burgh_result **result,
                              burgh_error *error) {
    struct pollfd wait = {.fd = pool->ended[0], .events = POLLIN};
    uint32_t number;
    *result = NULL;
    if (poll(&wait, 1, (int)milliseconds) <= 0 ||
        read(pool->ended[0], &number, sizeof number) != (ssize_t)sizeof number) {
        return BURGH_OK;
    }
    *result = finish(&pool->slots[number]);
    return *result != NULL ? BURGH_OK : BURGH_FAIL_MEMORY(error);
}

/* How many runs' worth of ticks those under way have done. */
static double pool_progress(const run_pool *pool) {
    double runs = 0;
    for (uint32_t index = 0; index < BURGH_MAX_THREADS; index++) {
        runs +=
            pool->slots[index].thread_count > 0 ? atomic_load(&pool->slots[index].watch.share) : 0;
    }
    return runs;
}

typedef struct leader {
    burgh_sweep *sweep;
    run_pool *pool;
    uint32_t turn;                      /* How far the search for pending runs has come. */
    uint32_t wanted, handed_out, ended; /* Runs, since this process started. */
    uint32_t followers;                 /* That have not yet said farewell. */
    bool is_asked_to_stop;
} leader;

/* All options of one replicate come first, so a sweep that is stopped early has whole pairs. */
static bool next_run(leader *lead, uint32_t *run) {
    const burgh_sweep_plan *plan = &lead->sweep->plan;
    while (lead->turn < plan->run_count) {
        uint32_t turn = lead->turn++;
        *run = turn % plan->option_count * plan->replicate_count + turn / plan->option_count;
        if (lead->sweep->journal.entries[*run].state == BURGH_RUN_PENDING) {
            lead->handed_out++;
            return true;
        }
    }
    return false;
}

/* With fewer runs than threads, the runs share them out. */
static burgh_status fill_pool(leader *lead, burgh_error *error) {
    for (uint32_t idle, run; (idle = lead->pool->idle) > 0;) {
        uint32_t left = lead->wanted - lead->handed_out;
        if (left == 0 || !next_run(lead, &run)) {
            break;
        }
        bool shares = lead->sweep->extras.ranks->count == 1 && left < idle;
        BURGH_TRY(pool_start(lead->pool, run, shares ? idle / left : 1, error));
    }
    return BURGH_OK;
}

static burgh_status take_result(leader *lead, const burgh_result *result, burgh_error *error) {
    BURGH_TRY(burgh_journal_add(&lead->sweep->journal, result, error));
    lead->ended++;
    const burgh_sweep *sweep = lead->sweep;
    assert(lead->ended <= lead->handed_out);
    if (result->has_failed && sweep->extras.failure != NULL) {
        sweep->extras.failure(sweep->def.context, result->run, burgh_result_text(result));
    }
    return BURGH_OK;
}

static burgh_status answer(leader *lead, const burgh_message *message, burgh_error *error) {
    if (message->kind == MESSAGE_FAREWELL) {
        lead->followers--;
        return BURGH_OK;
    }
    if (message->kind == MESSAGE_STOP) {
        lead->is_asked_to_stop = true;
        return BURGH_OK;
    }
    const burgh_result *result = message->bytes;
    if (message->size > 0 && (!burgh_result_is_sound(result, message->size) ||
                              result->run >= lead->sweep->plan.run_count)) {
        return BURGH_FAIL(error, BURGH_ERROR_BAD_DATA,
                          "rank %u sent a damaged result. Give the command again to resume.",
                          message->rank);
    }
    uint32_t run = 0;
    size_t size = next_run(lead, &run) ? sizeof run : 0;
    lead->sweep->extras.ranks->send(&(burgh_message){message->rank, MESSAGE_RUN, &run, size});
    return message->size > 0 ? take_result(lead, result, error) : BURGH_OK;
}

static bool is_wanted(const burgh_sweep *sweep, double share) {
    return sweep->def.progress == NULL || sweep->def.progress(sweep->def.context, share);
}

static bool may_go_on(const leader *lead) {
    double runs = lead->ended + pool_progress(lead->pool);
    return is_wanted(lead->sweep, lead->wanted > 0 ? runs / lead->wanted : 1) &&
           !lead->is_asked_to_stop;
}

static burgh_status lead_a_round(leader *lead, burgh_error *error) {
    const burgh_ranks *ranks = lead->sweep->extras.ranks;
    burgh_result *result;
    BURGH_TRY(fill_pool(lead, error));
    BURGH_TRY(pool_take(lead->pool,
                        ranks->count > 1 ? WAIT_IN_JOB_MILLISECONDS : WAIT_ALONE_MILLISECONDS,
                        &result, error));
    burgh_status status = result != NULL ? take_result(lead, result, error) : BURGH_OK;
    free(result);
    burgh_message message;
    while (status == BURGH_OK && lead->followers > 0 && ranks->receive(&message)) {
        status = answer(lead, &message, error);
        free(message.bytes);
    }
    return status;
}

static burgh_status lead_runs(burgh_sweep *sweep, run_pool *pool, burgh_error *error) {
    leader lead = {sweep, pool, .wanted = sweep->plan.run_count - sweep->journal.done_count,
                   .followers = sweep->extras.ranks->count - 1};
    while (may_go_on(&lead) && (lead.ended < lead.wanted || lead.followers > 0)) {
        BURGH_TRY(lead_a_round(&lead, error));
    }
    sweep->extras.ranks->is_stranding = lead.followers > 0;
    return BURGH_OK;
}

static burgh_message await_message(const burgh_ranks *ranks) {
    burgh_message message;
    while (!ranks->receive(&message)) {
        poll(NULL, 0, 1);
    }
    return message;
}

/* Hands in a result or none, and starts the run that comes back, if one does. */
static burgh_status trade(const burgh_ranks *ranks, run_pool *pool, burgh_result *result,
                          burgh_error *error) {
    ranks->send(&(burgh_message){0, MESSAGE_RESULT, result, result != NULL ? result->size : 0});
    burgh_message reply = await_message(ranks);
    burgh_status status =
        reply.size > 0 ? pool_start(pool, *(uint32_t *)reply.bytes, 1, error) : BURGH_OK;
    free(reply.bytes);
    return status;
}

static burgh_status work_for_leader(const burgh_sweep *sweep, run_pool *pool, burgh_error *error) {
    for (uint32_t index = 0; index < sweep->def.thread_count; index++) {
        BURGH_TRY(trade(sweep->extras.ranks, pool, NULL, error));
    }
    while (pool->idle < sweep->def.thread_count) {
        if (!is_wanted(sweep, 0)) {
            sweep->extras.ranks->send(&(burgh_message){.kind = MESSAGE_STOP});
            return BURGH_OK;
        }
        burgh_result *result;
        BURGH_TRY(pool_take(pool, WAIT_ALONE_MILLISECONDS, &result, error));
        burgh_status status =
            result != NULL ? trade(sweep->extras.ranks, pool, result, error) : BURGH_OK;
        free(result);
        BURGH_TRY(status);
    }
    sweep->extras.ranks->send(&(burgh_message){.kind = MESSAGE_FAREWELL});
    return BURGH_OK;
}

static burgh_status blame_rank(burgh_ranks *ranks, burgh_status status, burgh_error *error) {
    ranks->is_stranding |= status != BURGH_OK;
    return status != BURGH_OK && ranks->rank > 0 && error != NULL
               ? BURGH_FAIL(error, status, "rank %u: %s", ranks->rank, error->message)
               : status;
}

burgh_status burgh_sweep_dispatch(burgh_sweep *sweep, burgh_error *error) {
    burgh_ranks *ranks = sweep->extras.ranks;
    run_pool pool = {.plan = &sweep->plan, .idle = sweep->def.thread_count};
    if (pipe(pool.ended) != 0) {
        burgh_error_format(error, "cannot start the sweep: %s.", strerror(errno));
        return blame_rank(ranks, BURGH_ERROR_SYSTEM, error);
    }
    burgh_status status =
        ranks->rank == 0 ? lead_runs(sweep, &pool, error) : work_for_leader(sweep, &pool, error);
    pool_close(&pool);
    return blame_rank(ranks, status, error);
}

/* An empty one calls the sweep off. */
static burgh_status send_manifest(const burgh_ranks *ranks, const json_t *manifest,
                                  burgh_status status, burgh_error *error) {
    char *text = status == BURGH_OK ? json_dumps(manifest, JSON_COMPACT) : NULL;
    status = status == BURGH_OK && text == NULL ? BURGH_FAIL_MEMORY(error) : status;
    for (uint32_t rank = 1; rank < ranks->count; rank++) {
        ranks->send(
            &(burgh_message){rank, MESSAGE_MANIFEST, text, text != NULL ? strlen(text) : 0});
    }
    free(text);
    return status;
}

bool burgh_ranks_agree(burgh_ranks *ranks, const json_t *manifest, burgh_status *status,
                       burgh_error *error) {
    if (ranks->rank == 0) {
        *status = send_manifest(ranks, manifest, *status, error);
        return *status == BURGH_OK;
    }
    burgh_message message = await_message(ranks);
    json_t *leaders = json_loadb(message.bytes, message.size, 0, NULL);
    burgh_error difference;
    if (*status == BURGH_OK && burgh_manifest_compare(leaders, manifest, &difference) != BURGH_OK) {
        *status = BURGH_FAIL(error, BURGH_ERROR_MISMATCH,
                             "compared with rank 0, %s. Give every machine the same files and the "
                             "same burgh.",
                             difference.message);
    }
    json_decref(leaders);
    free(message.bytes);
    *status = message.size > 0 ? blame_rank(ranks, *status, error) : BURGH_OK;
    return message.size > 0 && *status == BURGH_OK;
}
