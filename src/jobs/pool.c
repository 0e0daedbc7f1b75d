/* The worker pool.

   A tick opens many loops of some microseconds, so opening, joining and ending one take no lock.
   Each loop is given only as many threads as its work is worth, and always the same ones, so the
   rest can sleep and the items find their data in the same core's cache as last time. */
#include "jobs/pool.h"

#include <assert.h>
#include <stdatomic.h>

#include "base/array.h"
#include "base/bits.h"
#include "base/error.h"
#include "base/float_mode.h"
#include "jobs/thread.h"

enum {
    /* Waking a sleeper takes longer than most of the gaps between a tick's loops. */
    SPIN_NANOSECONDS = 200000,
    /* The least work that repays a thread for joining, and for moving the data to its cache. */
    SHARE_NANOSECONDS = 12000,
    PAUSES_A_YIELD = 64,
    MAX_LANES = 32
};

#define JOB_TAKEN UINT32_MAX

/* A run of a loop's items: the next one in the low half, and the end in the high half. */
typedef struct loop_lane {
    _Alignas(64) _Atomic uint64_t items;
} loop_lane;

/* A helper may come at any time, even between two loops. So it reads `function` and `context` only
   once it has claimed an item, and the loop stays open until it has reported that item done. */
typedef struct open_loop {
    _Alignas(64) atomic_uint crew; /* Threads below this number help. 0 while it is closed. */
    burgh_pool_function *function;
    void *context;
    _Alignas(64) atomic_uint items_left;
    loop_lane lanes[MAX_LANES];
} open_loop;

typedef struct pool_worker {
    open_loop loop; /* The one that this thread has opened. */
    burgh_pool *pool;
    burgh_thread thread;
    burgh_condition woken;
    atomic_bool is_asleep;
    bool taken; /* By a thread of the pool's own, or for now by a task of the host's. */
} pool_worker;

struct burgh_pool {
    const burgh_allocator *allocator;
    burgh_task_system tasks;
    uint32_t thread_count;

    /* What idle threads watch. */
    _Alignas(64) atomic_uint announcements;
    atomic_uint wanted; /* Threads below this number should be awake. */
    atomic_uint unclaimed_jobs;
    atomic_uint is_running;

    _Alignas(64) atomic_uint jobs_in_hand; /* Ready or running. */

    burgh_mutex mutex;            /* Guards all that follows, and going to sleep. */
    const burgh_job_graph *graph; /* Its scratch counts what each job still waits for. */
    uint32_t submitted_tasks;
    pool_worker workers[];
};

static void host_task(void *argument);

/* Waits a moment. Now and then it yields, in case the thread that it waits for has no processor,
   and then returns true. */
static bool spin(uint32_t *spins) {
    burgh_thread_pause();
    if (++*spins % PAUSES_A_YIELD != 0) {
        return false;
    }
    burgh_thread_yield();
    return true;
}

static bool wake(burgh_pool *pool, pool_worker *worker) {
    if (!atomic_load(&worker->is_asleep) || !atomic_exchange(&worker->is_asleep, false)) {
        return false;
    }
    /* Once the lock is free, the sleeper is either waiting or has seen the flag. */
    burgh_mutex_lock(&pool->mutex);
    burgh_mutex_unlock(&pool->mutex);
    burgh_condition_wake_all(&worker->woken);
    return true;
}

static void submit_host_tasks(burgh_pool *pool, uint32_t wanted) {
    burgh_mutex_lock(&pool->mutex);
    uint32_t count = BURGH_MIN(wanted, pool->thread_count - 1 - pool->submitted_tasks);
    pool->submitted_tasks += count;
    burgh_mutex_unlock(&pool->mutex);
    for (; count > 0; count--) {
        pool->tasks.submit(pool->tasks.context, host_task, pool);
    }
}

/* Tells the threads below `crew` that there is news. Waking one is a call to the system, so this
   wakes only the first sleeper, which wakes the others. */
static void announce(burgh_pool *pool, uint32_t crew) {
    atomic_store_explicit(&pool->wanted, crew, memory_order_relaxed);
    atomic_fetch_add(&pool->announcements, 1);
    for (uint32_t thread = 0; thread < crew; thread++) {
        if (wake(pool, &pool->workers[thread])) {
            break;
        }
    }
    if (pool->tasks.submit != NULL && crew > 1) {
        submit_host_tasks(pool, crew - 1);
    }
}

static bool claim_item(loop_lane *lane, uint32_t *item) {
    uint64_t items = atomic_load_explicit(&lane->items, memory_order_relaxed);
    while ((uint32_t)items < items >> 32) {
        if (atomic_compare_exchange_weak(&lane->items, &items, items + 1)) {
            *item = (uint32_t)items;
            return true;
        }
    }
    return false;
}

/* Does the thread's own lane, and then what is left of the others. Returns how many items. */
static uint32_t drain_loop(open_loop *loop, uint32_t crew, uint32_t thread) {
    uint32_t lane_count = BURGH_MIN(crew, MAX_LANES);
    uint32_t done = 0;
    for (uint32_t step = 0; step < lane_count; step++) {
        loop_lane *lane = &loop->lanes[(thread + step) % lane_count];
        for (uint32_t item; claim_item(lane, &item); done++) {
            loop->function(loop->context, item, thread);
        }
    }
    if (done > 0) {
        atomic_fetch_sub(&loop->items_left, done);
    }
    return done;
}

/* The caller holds the lock, and has a claim to one of the ready jobs. */
static uint32_t take_ready_job(const burgh_job_graph *graph) {
    uint32_t job = 0;
    while (graph->scratch[job] != 0) {
        job++;
        assert(job < graph->count);
    }
    graph->scratch[job] = JOB_TAKEN;
    return job;
}

/* Runs a ready job, and goes on with one that it makes ready for as long as there is one. */
static void run_jobs(burgh_pool *pool, uint32_t thread) {
    burgh_mutex_lock(&pool->mutex);
    const burgh_job_graph *graph = pool->graph;
    uint32_t job = take_ready_job(graph);
    burgh_mutex_unlock(&pool->mutex);
    for (uint32_t ready = 1; ready > 0;) {
        graph->function(graph->context, job, thread);
        ready = 0;
        burgh_mutex_lock(&pool->mutex);
        for (uint32_t later = job + 1; later < graph->count; later++) {
            ready += graph->depends(graph->context, job, later) && --graph->scratch[later] == 0;
        }
        job = ready > 0 ? take_ready_job(graph) : JOB_TAKEN;
        burgh_mutex_unlock(&pool->mutex);
        uint32_t in_hand = atomic_fetch_add(&pool->jobs_in_hand, ready - 1) + ready - 1;
        if (ready > 1) {
            atomic_fetch_add(&pool->unclaimed_jobs, ready - 1);
            announce(pool, BURGH_MIN(in_hand, pool->thread_count));
        }
        if (in_hand == 0) {
            announce(pool, 1);
        }
    }
}

/* Does one piece of the open work. False if there is none for this thread. */
static bool help(burgh_pool *pool, uint32_t thread) {
    for (uint32_t jobs = atomic_load(&pool->unclaimed_jobs); jobs > 0;) {
        if (atomic_compare_exchange_weak(&pool->unclaimed_jobs, &jobs, jobs - 1)) {
            run_jobs(pool, thread);
            return true;
        }
    }
    for (uint32_t opener = 0; opener < pool->thread_count; opener++) {
        open_loop *loop = &pool->workers[opener].loop;
        uint32_t crew = atomic_load(&loop->crew);
        bool may_join = thread < crew || pool->tasks.submit != NULL;
        if (may_join && drain_loop(loop, crew, thread) > 0) {
            return true;
        }
    }
    return false;
}

static void sleep_until_woken(burgh_pool *pool, pool_worker *worker, uint32_t seen) {
    burgh_mutex_lock(&pool->mutex);
    atomic_store(&worker->is_asleep, true);
    if (atomic_load(&pool->announcements) != seen) {
        atomic_store(&worker->is_asleep, false);
    }
    while (atomic_load(&worker->is_asleep)) {
        burgh_condition_wait(&worker->woken, &pool->mutex);
    }
    burgh_mutex_unlock(&pool->mutex);
    for (uint32_t thread = 0; thread < atomic_load(&pool->wanted); thread++) {
        (void)wake(pool, &pool->workers[thread]);
    }
}

/* Helps until `*reason` is 0, which must be announced. */
static void serve(burgh_pool *pool, uint32_t thread, const atomic_uint *reason) {
    uint64_t patience = 0;
    for (uint32_t spins = 0;;) {
        uint32_t seen = atomic_load(&pool->announcements);
        if (atomic_load(reason) == 0) {
            return;
        }
        if (help(pool, thread)) {
            patience = 0;
            continue;
        }
        patience = patience != 0 ? patience : burgh_clock_nanoseconds() + SPIN_NANOSECONDS;
        while (atomic_load(&pool->announcements) == seen) {
            if (spin(&spins) && burgh_clock_nanoseconds() > patience) {
                sleep_until_woken(pool, &pool->workers[thread], seen);
                patience = 0;
                break;
            }
        }
    }
}

static void worker_main(void *argument) {
    pool_worker *worker = argument;
    (void)burgh_float_mode_enter();
    serve(worker->pool, (uint32_t)(worker - worker->pool->workers), &worker->pool->is_running);
}

static void host_task(void *argument) {
    burgh_pool *pool = argument;
    burgh_mutex_lock(&pool->mutex);
    uint32_t thread = 1;
    while (pool->workers[thread].taken) {
        thread++;
    }
    assert(thread < pool->thread_count);
    pool->workers[thread].taken = true;
    burgh_mutex_unlock(&pool->mutex);

    burgh_float_mode host_mode = burgh_float_mode_enter();
    while (help(pool, thread)) {
    }
    burgh_float_mode_leave(host_mode);

    burgh_mutex_lock(&pool->mutex);
    pool->workers[thread].taken = false;
    pool->submitted_tasks--;
    burgh_condition_wake_all(&pool->workers[0].woken);
    burgh_mutex_unlock(&pool->mutex);
}

/* How many threads some items are worth. While their cost is not known, that is all. */
static uint32_t crew_for(const burgh_pool *pool, uint32_t count, float item_nanoseconds) {
    float most = (float)BURGH_MIN(count, pool->thread_count);
    float shares =
        item_nanoseconds > 0 ? (float)count * item_nanoseconds / (float)SHARE_NANOSECONDS : most;
    return (uint32_t)BURGH_MIN(shares, most);
}

static void open_lanes(open_loop *open, uint32_t crew, uint32_t first, uint32_t count) {
    uint32_t lane_count = BURGH_MIN(crew, MAX_LANES);
    atomic_store_explicit(&open->items_left, count, memory_order_relaxed);
    for (uint64_t lane = 0, begin = first; lane < lane_count; lane++) {
        uint64_t end = first + (lane + 1) * count / lane_count;
        atomic_store_explicit(&open->lanes[lane].items, end << 32 | begin, memory_order_release);
        begin = end;
    }
    atomic_store_explicit(&open->crew, crew, memory_order_release);
}

/* Does the items from `first` on with others. */
static float share(burgh_pool *pool, uint32_t thread, const burgh_pool_loop *loop, uint32_t first) {
    uint32_t count = loop->count - first;
    /* The threads that other jobs keep busy may be any of the crew. */
    uint32_t busy = BURGH_MAX(atomic_load_explicit(&pool->jobs_in_hand, memory_order_relaxed), 1);
    uint32_t crew = crew_for(pool, count, *loop->item_nanoseconds) + busy - 1;
    crew = BURGH_MIN(crew, pool->thread_count);
    open_loop *open = &pool->workers[thread].loop;
    open->function = loop->function;
    open->context = loop->context;
    open_lanes(open, crew, first, count);
    announce(pool, crew);

    uint64_t start = burgh_clock_nanoseconds();
    uint32_t done = drain_loop(open, crew, thread);
    if (done > 0) {
        *loop->item_nanoseconds = (float)(burgh_clock_nanoseconds() - start) / (float)done;
    }
    for (uint32_t spins = 0; atomic_load(&open->items_left) != 0;) {
        (void)spin(&spins);
    }
    atomic_store_explicit(&open->crew, 0, memory_order_relaxed);
    return *loop->item_nanoseconds * (float)(count - done);
}

float burgh_pool_for(burgh_pool *pool, uint32_t thread, const burgh_pool_loop *loop) {
    uint64_t start = burgh_clock_nanoseconds();
    /* Small work is done alone, but timed after 1, 3, 7... items, in case it has grown. */
    for (uint32_t done = 0; done < loop->count;) {
        if (crew_for(pool, loop->count - done, *loop->item_nanoseconds) > 1) {
            return share(pool, thread, loop, done);
        }
        for (uint32_t end = done + BURGH_MIN(done + 1, loop->count - done); done < end; done++) {
            loop->function(loop->context, done, thread);
        }
        *loop->item_nanoseconds = (float)(burgh_clock_nanoseconds() - start + 1) / (float)done;
    }
    return 0;
}

void burgh_pool_run_graph(burgh_pool *pool, const burgh_job_graph *graph) {
    uint32_t ready = 0;
    for (uint32_t later = 0; later < graph->count; later++) {
        graph->scratch[later] = 0;
        for (uint32_t earlier = 0; earlier < later; earlier++) {
            graph->scratch[later] += graph->depends(graph->context, earlier, later);
        }
        ready += graph->scratch[later] == 0;
    }
    assert(ready > 0 && atomic_load(&pool->jobs_in_hand) == 0);
    pool->graph = graph;
    atomic_store(&pool->jobs_in_hand, ready);
    atomic_store(&pool->unclaimed_jobs, ready - 1);
    announce(pool, BURGH_MIN(ready, pool->thread_count));
    run_jobs(pool, 0);
    serve(pool, 0, &pool->jobs_in_hand);
}

burgh_status burgh_pool_create(const burgh_allocator *allocator, uint32_t thread_count,
                               burgh_task_system tasks, burgh_pool **pool, burgh_error *error) {
    burgh_pool *made =
        burgh_allocate_zeroed(allocator, 1, sizeof *made + thread_count * sizeof(pool_worker));
    if (made == NULL) {
        return BURGH_FAIL_MEMORY(error);
    }
    made->allocator = allocator;
    made->tasks = tasks;
    made->thread_count = thread_count;
    burgh_mutex_create(&made->mutex);
    atomic_store(&made->is_running, true);
    for (uint32_t thread = 0; thread < thread_count; thread++) {
        burgh_condition_create(&made->workers[thread].woken);
    }
    for (uint32_t thread = 1; thread < thread_count && tasks.submit == NULL; thread++) {
        pool_worker *worker = &made->workers[thread];
        worker->pool = made;
        worker->taken = burgh_thread_start(&worker->thread, worker_main, worker);
        if (!worker->taken) {
            burgh_pool_destroy(made);
            return BURGH_FAIL(error, BURGH_ERROR_SYSTEM,
                              "could not start thread %u of %u. Ask for fewer.", thread + 1,
                              thread_count);
        }
    }
    *pool = made;
    return BURGH_OK;
}

void burgh_pool_destroy(burgh_pool *pool) {
    if (pool == NULL) {
        return;
    }
    atomic_store(&pool->is_running, false);
    atomic_fetch_add(&pool->announcements, 1);
    burgh_mutex_lock(&pool->mutex);
    while (pool->submitted_tasks > 0) {
        burgh_condition_wait(&pool->workers[0].woken, &pool->mutex);
    }
    burgh_mutex_unlock(&pool->mutex);
    for (uint32_t thread = 1; thread < pool->thread_count; thread++) {
        if (pool->workers[thread].taken) {
            (void)wake(pool, &pool->workers[thread]);
            burgh_thread_join(&pool->workers[thread].thread);
        }
    }
    for (uint32_t thread = 0; thread < pool->thread_count; thread++) {
        burgh_condition_destroy(&pool->workers[thread].woken);
    }
    burgh_mutex_destroy(&pool->mutex);
    burgh_release(pool->allocator, pool);
}
