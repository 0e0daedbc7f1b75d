/* Events, for systems and for the host. */
#include "ecs/playground.h"

/* Two events a tick for 40 ticks, numbered 0, 1, 2... */
static void announce(burgh_job *job, void *context) {
    (void)context;
    int32_t tick = (int32_t)burgh_world_tick(burgh_job_world(job));
    for (int32_t number = 2 * tick; tick < 40 && number < 2 * tick + 2; number++) {
        burgh_value values[] = {{BURGH_EVENT, NULL}, {BEANS, &number}};
        burgh_commands_create(burgh_job_commands(job, 0), BURGH_NO_ENTITY, values, 2);
    }
}

static void expect_next(burgh_job *job, void *context) {
    int32_t *next = context;
    const int32_t *numbers = burgh_job_read(job, BEANS);
    for (uint32_t row = 0; row < burgh_job_count(job); row++) {
        assert_int_equal(numbers[row], (*next)++);
    }
}

static burgh_world *announcing_world(void) {
    burgh_world *world = playground_create(BURGH_DEF(burgh_world_def, .max_chunk_rows = 8));
    assert_ok(burgh_barrier_register(world, "at once", 0, &error));
    add_system(world,
               (burgh_system_def){.name = "announce", .function = announce, .barrier = "at once"});
    return world;
}

static void each_reader_sees_each_event_once_and_in_order_whatever_its_interval(void **state) {
    (void)state;
    burgh_world *world = announcing_world();
    const char *names[] = {"every tick", "often", "seldom", "late"};
    const uint32_t intervals[] = {1, 3, 16, 30};
    int32_t seen[4] = {0};
    for (int32_t reader = 0; reader < 4; reader++) {
        add_system(world,
                   (burgh_system_def){.name = names[reader],
                                      .function = expect_next,
                                      .context = &seen[reader],
                                      .phase = reader % 2 * 2 - 1,
                                      .interval = intervals[reader],
                                      .offset = intervals[reader] * 2 / 3,
                                      TERMS({BURGH_EVENT, BURGH_READ}, {BEANS, BURGH_READ})});
    }
    step(world, 50);
    assert_true(burgh_world_entity_count(world) > 0);
    step(world, 1);
    assert_int_equal(burgh_world_entity_count(world), 0);
    assert_memory_equal(seen, ((int32_t[]){80, 80, 80, 80}), sizeof seen);
    burgh_world_destroy(world);
}

static void a_reader_that_is_due_but_skipped_passes_its_events(void **state) {
    (void)state;
    burgh_world *world = announcing_world();
    int32_t seen = 0;
    add_system(world, (burgh_system_def){.name = "absent",
                                         .function = expect_next,
                                         .context = &seen,
                                         .interval = 8,
                                         TERMS({BURGH_EVENT, BURGH_READ}, {BEANS, BURGH_READ},
                                               {APPLES, BURGH_SINGLETON})});
    step(world, 8);
    assert_int_equal(burgh_world_entity_count(world), 16);
    step(world, 1);
    assert_int_equal(burgh_world_entity_count(world), 2);
    assert_int_equal(seen, 0);
    burgh_world_destroy(world);
}

static void the_host_drains_its_events_in_order_without_changing_the_state(void **state) {
    (void)state;
    burgh_world *plain = announcing_world();
    burgh_world *world = announcing_world();
    assert_ok(burgh_events_subscribe(world, BEANS, &error));
    burgh_event_copy event;
    int32_t next = 0;
    for (int round = 0; round < 10; round++) {
        step(world, 7);
        for (int taken = 0; taken < 9 && burgh_events_next(world, &event); taken++, next++) {
            assert_int_equal(event.component, BEANS);
            assert_int_equal(event.tick, next / 2 + 1);
            assert_int_equal(*(const int32_t *)event.data, next);
        }
    }
    assert_int_equal(next, 80);
    step(plain, 70);
    assert_int_equal(burgh_world_hash(world), burgh_world_hash(plain));
    burgh_world_destroy(plain);
    burgh_world_destroy(world);
}

static void tally(burgh_job *job, void *context) {
    uint32_t *sightings = context;
    const int32_t *numbers = burgh_job_read(job, BEANS);
    for (uint32_t row = 0; row < burgh_job_count(job); row++) {
        sightings[numbers[row]]++;
    }
}

static void events_made_after_a_reader_is_rescheduled_are_seen_exactly_once(void **state) {
    (void)state;
    const uint32_t intervals[] = {1, 3, 16};
    for (uint32_t pair = 0; pair < 9; pair++) {
        burgh_world *world = announcing_world();
        uint32_t sightings[80] = {0};
        burgh_system reader = add_system(
            world, (burgh_system_def){.name = "reader",
                                      .function = tally,
                                      .context = sightings,
                                      .interval = intervals[pair / 3],
                                      TERMS({BURGH_EVENT, BURGH_READ}, {BEANS, BURGH_READ})});
        step(world, 10);
        assert_ok(burgh_system_schedule(world, reader, intervals[pair % 3], intervals[pair % 3] / 2,
                                        &error));
        step(world, 60);
        for (uint32_t number = 20; number < 80; number++) {
            assert_int_equal(sightings[number], 1);
        }
        assert_int_equal(burgh_world_entity_count(world), 0);
        burgh_world_destroy(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_reader_sees_each_event_once_and_in_order_whatever_its_interval),
        cmocka_unit_test(a_reader_that_is_due_but_skipped_passes_its_events),
        cmocka_unit_test(the_host_drains_its_events_in_order_without_changing_the_state),
        cmocka_unit_test(events_made_after_a_reader_is_rescheduled_are_seen_exactly_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
