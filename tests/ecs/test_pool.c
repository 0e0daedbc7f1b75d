/* The worker pool by itself, with more threads than processors and loops that come and go fast. */
#include <sched.h>
#include <stdatomic.h>

#include "ecs/playground.h"
#include "jobs/pool.h"

enum { THREADS = 40, MOST_ITEMS = 100, JOBS = 12 };

typedef struct tally {
    uint32_t visits[MOST_ITEMS];
    uint32_t threads[MOST_ITEMS];
} tally;

static burgh_pool *create_pool(uint32_t threads) {
    burgh_pool *pool = NULL;
    assert_ok(burgh_pool_create(NULL, threads, (burgh_task_system){0}, &pool, &error));
    return pool;
}

static void visit(void *context, uint32_t item, uint32_t thread) {
    tally *seen = context;
    seen->visits[item]++;
    seen->threads[item] = thread;
    if (item % 16 == 0) {
        sched_yield();
    }
}

/* Whether a loop did each item once, and no other. */
static bool run_loop(burgh_pool *pool, uint32_t thread, uint32_t count, float item_nanoseconds) {
    tally seen = {0};
    (void)burgh_pool_for(pool, thread, &(burgh_pool_loop){count, visit, &seen, &item_nanoseconds});
    bool is_right = true;
    for (uint32_t item = 0; item < MOST_ITEMS; item++) {
        is_right &= seen.visits[item] == (item < count) && seen.threads[item] < THREADS;
    }
    return is_right;
}

static void each_item_is_done_once_whatever_its_cost_is_thought_to_be(void **state) {
    (void)state;
    static const float costs[] = {0, 1, 500, 5000, 1e9f};
    burgh_pool *pool = create_pool(THREADS);
    for (uint32_t count = 0; count <= MOST_ITEMS; count += 1 + count / 16) {
        for (size_t cost = 0; cost < BURGH_COUNT(costs); cost++) {
            assert_true(run_loop(pool, 0, count, costs[cost]));
        }
    }
    burgh_pool_destroy(pool);
}

typedef struct chains {
    burgh_pool *pool;
    bool is_done[JOBS];
} chains;

/* Job 0 comes first, and the others form three chains after it. */
static bool comes_before(void *context, uint32_t earlier, uint32_t later) {
    (void)context;
    return earlier == 0 || later == earlier + 3;
}

static void run_link(void *context, uint32_t job, uint32_t thread) {
    chains *all = context;
    bool is_ready = job == 0 || all->is_done[job > 3 ? job - 3 : 0];
    all->is_done[job] = is_ready && run_loop(all->pool, thread, 8 * job, 0);
}

static void jobs_wait_for_each_other_and_open_loops_side_by_side(void **state) {
    (void)state;
    burgh_pool *pool = create_pool(5);
    for (int round = 0; round < 20; round++) {
        chains all = {.pool = pool};
        uint32_t scratch[JOBS];
        burgh_pool_run_graph(pool, &(burgh_job_graph){JOBS, run_link, comes_before, &all, scratch});
        for (uint32_t job = 0; job < JOBS; job++) {
            assert_true(all.is_done[job]);
        }
    }
    burgh_pool_destroy(pool);
}

static void wait_a_millisecond(void) {
    for (uint64_t end = burgh_clock_nanoseconds() + 1000000; burgh_clock_nanoseconds() < end;) {
        sched_yield();
    }
}

/* Item 0 is slow, and the others end only once four have begun. The limit turns a hang into a
   failure. */
static void gather(void *context, uint32_t item, uint32_t thread) {
    (void)thread;
    atomic_uint *arrivals = context;
    if (item == 0) {
        wait_a_millisecond();
        return;
    }
    ++arrivals[0];
    for (int waits = 0; arrivals[0] < 4 && waits < 20000; waits++) {
        wait_a_millisecond();
    }
    arrivals[1] += arrivals[0] == 4;
}

static void work_that_was_small_and_has_grown_wakes_the_sleepers(void **state) {
    (void)state;
    burgh_pool *pool = create_pool(4);
    for (int round = 0; round < 5; round++) {
        wait_a_millisecond();
        atomic_uint arrivals[2] = {0, 0};
        (void)burgh_pool_for(pool, 0, &(burgh_pool_loop){5, gather, arrivals, &(float){1}});
        assert_int_equal(arrivals[1], 4);
    }
    burgh_pool_destroy(pool);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_item_is_done_once_whatever_its_cost_is_thought_to_be),
        cmocka_unit_test(jobs_wait_for_each_other_and_open_loops_side_by_side),
        cmocka_unit_test(work_that_was_small_and_has_grown_wakes_the_sleepers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
