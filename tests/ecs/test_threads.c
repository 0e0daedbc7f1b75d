/* Systems side by side, worlds side by side, the host's task system, and readers outside. */
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

#include "ecs/playground.h"

/* Waits until `count` threads have come. The limit only turns a hang into a failure. */
static bool meet(atomic_int *arrivals, int count) {
    uint64_t limit = burgh_clock_nanoseconds() + 60000000000U;
    ++*arrivals;
    while (*arrivals < count && burgh_clock_nanoseconds() < limit) {
        sched_yield();
    }
    return *arrivals >= count;
}

static void meet_the_other(burgh_job *job, void *context) {
    if (!meet(context, 2)) {
        burgh_job_fail(job, BURGH_ERROR_MISMATCH, "the other system never ran beside this one");
    }
}

static void add_pair_that_must_overlap(burgh_world *world, atomic_int *arrivals) {
    add_system(world, (burgh_system_def){
                          .name = "left",
                          .function = meet_the_other,
                          .context = arrivals,
                          .interval = 1000,
                          TERMS({BEANS, BURGH_LOOKUP | BURGH_WRITE}, {LAMP, BURGH_LOOKUP})});
    add_system(world, (burgh_system_def){
                          .name = "right",
                          .function = meet_the_other,
                          .context = arrivals,
                          .interval = 1000,
                          TERMS({FRIEND, BURGH_LOOKUP | BURGH_WRITE}, {LAMP, BURGH_LOOKUP})});
}

static void triple_apples(burgh_job *job, void *context) {
    (void)context;
    int32_t *apples = burgh_job_write(job, APPLES);
    for (uint32_t row = 0; row < burgh_job_count(job); row++) {
        apples[row] = apples[row] * 3 % 1000;
    }
}

/* From 0, four rounds of adding 1 and tripling give 3, 12, 39 and 120. */
static int32_t run_orchard(burgh_world *world) {
    burgh_entity first = create_with(world, APPLES, 0);
    create_numbered(world, APPLES, 60000, NULL);
    add_system(world, (burgh_system_def){
                          .name = "add", .function = add_an_apple, TERMS({APPLES, BURGH_WRITE})});
    add_system(world, (burgh_system_def){.name = "triple",
                                         .function = triple_apples,
                                         TERMS({APPLES, BURGH_WRITE})});
    step(world, 4);
    return number_of(world, first, APPLES);
}

static void systems_overlap_unless_they_conflict(void **state) {
    (void)state;
    burgh_world *world = playground_create(BURGH_DEF(burgh_world_def, .thread_count = 3));
    atomic_int arrivals = 0;
    add_pair_that_must_overlap(world, &arrivals);
    assert_int_equal(run_orchard(world), 120);
    assert_int_equal(arrivals, 2);
    burgh_world_destroy(world);
}

/* A host that starts a thread for each task. */
typedef struct host_task {
    void (*function)(void *argument);
    void *argument;
    pthread_t thread;
} host_task;

typedef struct host_tasks {
    pthread_mutex_t mutex;
    int count;
    host_task tasks[256];
} host_tasks;

static void *run_host_task(void *argument) {
    host_task *task = argument;
    task->function(task->argument);
    return NULL;
}

static void submit_to_host(void *context, void (*function)(void *argument), void *argument) {
    host_tasks *host = context;
    pthread_mutex_lock(&host->mutex);
    host_task *task = &host->tasks[host->count++];
    *task = (host_task){.function = function, .argument = argument};
    pthread_create(&task->thread, NULL, run_host_task, task);
    pthread_mutex_unlock(&host->mutex);
}

static void the_hosts_task_system_does_the_work(void **state) {
    (void)state;
    static host_tasks host = {.mutex = PTHREAD_MUTEX_INITIALIZER};
    burgh_world *world = playground_create(
        BURGH_DEF(burgh_world_def, .thread_count = 3, .tasks = {submit_to_host, &host}));
    atomic_int arrivals = 0;
    add_pair_that_must_overlap(world, &arrivals);
    assert_int_equal(run_orchard(world), 120);
    burgh_world_destroy(world);
    pthread_mutex_lock(&host.mutex);
    assert_true(host.count >= 2);
    for (int task = 0; task < host.count; task++) {
        pthread_join(host.tasks[task].thread, NULL);
    }
    pthread_mutex_unlock(&host.mutex);
}

static void put_off(void *context, void (*function)(void *argument), void *argument) {
    host_tasks *host = context;
    host->tasks[host->count++] = (host_task){.function = function, .argument = argument};
}

static void a_host_that_is_too_busy_to_help_does_not_stall_the_step(void **state) {
    (void)state;
    static host_tasks host;
    burgh_world *world =
        playground_create(BURGH_DEF(burgh_world_def, .thread_count = 4, .tasks = {put_off, &host}));
    assert_int_equal(run_orchard(world), 120);
    assert_int_equal(host.count, 3);
    for (int task = 0; task < host.count; task++) {
        run_host_task(&host.tasks[task]);
    }
    burgh_world_destroy(world);
}

static void *run_own_world(void *hash) {
    burgh_world *world = playground_create(BURGH_DEF(burgh_world_def, .thread_count = 2));
    *(uint64_t *)hash = run_orchard(world) == 120 ? burgh_world_hash(world) : 0;
    burgh_world_destroy(world);
    return NULL;
}

static void eight_worlds_on_eight_threads_share_nothing(void **state) {
    (void)state;
    pthread_t threads[8];
    uint64_t hashes[8];
    uint64_t alone;
    run_own_world(&alone);
    assert_int_not_equal(alone, 0);
    for (int world = 0; world < 8; world++) {
        assert_int_equal(pthread_create(&threads[world], NULL, run_own_world, &hashes[world]), 0);
    }
    for (int world = 0; world < 8; world++) {
        pthread_join(threads[world], NULL);
        assert_int_equal(hashes[world], alone);
    }
}

enum { CELLS = 512, LAST_LEVEL = 300 };

typedef struct tide_watch {
    burgh_world *world;
    burgh_resource tide;
    bool torn;
} tide_watch;

static void raise_tide(burgh_job *job, void *context) {
    uint32_t *levels = burgh_resource_edit(burgh_job_world(job), ((tide_watch *)context)->tide);
    for (int cell = 0; cell < CELLS; cell++) {
        levels[cell]++;
        if (cell == CELLS / 2) {
            sched_yield();
        }
    }
}

static void *watch_tide(void *context) {
    tide_watch *watch = context;
    for (uint32_t level = 0; level < LAST_LEVEL;) {
        const uint32_t *levels = burgh_resource_lock(watch->world, watch->tide);
        level = levels[0];
        watch->torn |= levels[CELLS - 1] != level;
        burgh_resource_unlock(watch->world, watch->tide);
    }
    return NULL;
}

static void an_outside_reader_never_sees_a_resource_half_written(void **state) {
    (void)state;
    static const burgh_field fields[] = {
        {.name = "levels", .type = BURGH_TYPE_UINT32, .size = 4 * CELLS}};
    tide_watch watch = {.world = playground_create(NULL)};
    assert_ok(burgh_resource_register(watch.world,
                                      BURGH_DEF(burgh_resource_def, .name = "tide",
                                                .layout = {BURGH_LAYOUT(uint32_t[CELLS], fields)}),
                                      &watch.tide, &error));
    add_system(watch.world, (burgh_system_def){.name = "tide",
                                               .function = raise_tide,
                                               .context = &watch,
                                               TERMS({watch.tide, BURGH_RESOURCE | BURGH_WRITE})});
    pthread_t reader;
    assert_int_equal(pthread_create(&reader, NULL, watch_tide, &watch), 0);
    step(watch.world, LAST_LEVEL);
    pthread_join(reader, NULL);
    assert_false(watch.torn);
    burgh_world_destroy(watch.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(systems_overlap_unless_they_conflict),
        cmocka_unit_test(the_hosts_task_system_does_the_work),
        cmocka_unit_test(a_host_that_is_too_busy_to_help_does_not_stall_the_step),
        cmocka_unit_test(eight_worlds_on_eight_threads_share_nothing),
        cmocka_unit_test(an_outside_reader_never_sees_a_resource_half_written),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
