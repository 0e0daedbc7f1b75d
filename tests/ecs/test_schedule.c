/* When systems run, in what order, and what a checked world catches. */
#include <string.h>

#include "ecs/playground.h"

static void do_nothing(burgh_job *job, void *context) {
    (void)job;
    (void)context;
}

/* Appends the first letter of each system's name. */
static void note_initial(const burgh_span *span, void *context) {
    assert_true(span->end >= span->start);
    ((char *)context)[strlen(context)] = span->name[0];
}

static void add_idle(burgh_world *world, burgh_system_def def) {
    def.function = do_nothing;
    add_system(world, def);
}

static void systems_run_by_phase_then_as_declared_then_by_name(void **state) {
    (void)state;
    burgh_world *world = playground_create(NULL);
    char order[16] = "";
    add_idle(world, (burgh_system_def){.name = "d"});
    add_idle(world, (burgh_system_def){.name = "a", .phase = BURGH_PHASE_MOVE});
    add_idle(world, (burgh_system_def){.name = "b", .after = "missing, e"});
    add_idle(world, (burgh_system_def){.name = "c"});
    add_idle(world, (burgh_system_def){.name = "e", .before = "d"});
    add_idle(world, (burgh_system_def){.name = "z", .phase = BURGH_PHASE_INPUT});
    assert_fails(
        burgh_system_register(world,
                              BURGH_DEF(burgh_system_def, .name = "f", .function = do_nothing,
                                        .after = "b", .before = "e"),
                              NULL, &error),
        BURGH_ERROR_INVALID_ARGUMENT, "circle");
    assert_fails(burgh_system_register(
                     world,
                     BURGH_DEF(burgh_system_def, .name = "f", .function = do_nothing, .after = "a"),
                     NULL, &error),
                 BURGH_ERROR_INVALID_ARGUMENT, "phase");
    burgh_world_trace(world, note_initial, order);
    step(world, 1);
    assert_string_equal(order, "zcebda");
    burgh_world_destroy(world);
}

static void note_tick(burgh_job *job, void *context) {
    *(uint64_t *)context |= (uint64_t)1 << burgh_world_tick(burgh_job_world(job));
}

static void a_system_runs_at_its_interval_and_offset_until_rescheduled(void **state) {
    (void)state;
    burgh_world *world = playground_create(NULL);
    uint64_t ticks = 0;
    burgh_system system = add_system(
        world,
        (burgh_system_def){
            .name = "clock", .function = note_tick, .context = &ticks, .interval = 4, .offset = 3});
    step(world, 9);
    assert_ok(burgh_system_schedule(world, system, 0, 0, &error));
    step(world, 11);
    assert_ok(burgh_system_schedule(world, system, 5, 1, &error));
    step(world, 10);
    assert_int_equal(ticks, 1 << 3 | 1 << 7 | 1 << 21 | 1 << 26);

    burgh_timing timing;
    assert_true(burgh_timing_at(world, 0, &timing));
    assert_string_equal(timing.name, "clock");
    assert_int_equal(timing.runs, 4);
    assert_false(burgh_timing_at(world, 2, &timing));
    burgh_world_destroy(world);
}

static void a_system_waits_for_its_singleton_and_for_something_to_match(void **state) {
    (void)state;
    burgh_world *world = playground_create(NULL);
    uint64_t ticks = 0;
    add_system(world, (burgh_system_def){.name = "picky",
                                         .function = note_tick,
                                         .context = &ticks,
                                         .flags = BURGH_SYSTEM_ONCE,
                                         TERMS({LAMP, BURGH_READ}, {BEANS, BURGH_SINGLETON})});
    burgh_entity lamp = create_with(world, LAMP, 0);
    step(world, 1);
    assert_ok(burgh_singleton_set(world, BEANS, NULL, &error));
    step(world, 1);
    assert_ok(burgh_entity_switch(world, lamp, LAMP, false, &error));
    step(world, 1);
    assert_int_equal(ticks, 1 << 1);
    burgh_world_destroy(world);
}

static void count_rows(burgh_job *job, void *context) {
    add_an_apple(job, NULL);
    *(uint32_t *)context += burgh_job_count(job);
}

static void a_staggered_system_visits_each_entity_once_an_interval_even_as_rows_move(void **state) {
    (void)state;
    enum { COUNT = 4096 };
    static burgh_entity entities[COUNT];
    burgh_world *world = playground_create(NULL);
    uint32_t rows = 0;
    create_numbered(world, APPLES, COUNT, entities);
    add_system(world, (burgh_system_def){.name = "slow",
                                         .function = count_rows,
                                         .context = &rows,
                                         .interval = 8,
                                         .flags = BURGH_SYSTEM_STAGGERED,
                                         TERMS({APPLES, BURGH_WRITE})});
    for (uint32_t tick = 0; tick < 16; tick++) {
        rows = 0;
        step(world, 1);
        assert_int_equal(rows, COUNT / 8);
        assert_ok(burgh_entity_set(world, entities[tick * 100], MARKED, NULL, &error));
    }
    for (int32_t index = 0; index < COUNT; index++) {
        assert_int_equal(number_of(world, entities[index], APPLES), index + 2);
    }
    burgh_world_destroy(world);
}

static void read_beans(burgh_job *job, void *context) {
    (void)context;
    (void)burgh_entity_get(burgh_job_world(job), burgh_job_entity(job, 0), BEANS);
}

static void cast_away_const(burgh_job *job, void *context) {
    (void)context;
    ++*(int32_t *)burgh_job_read(job, APPLES);
}

static void create_directly(burgh_job *job, void *context) {
    (void)context;
    (void)burgh_entity_create(burgh_job_world(job), BURGH_NO_ENTITY, NULL, 0, NULL, NULL);
}

static void edit_resource(burgh_job *job, void *context) {
    (void)context;
    (void)burgh_resource_edit(burgh_job_world(job), 1);
}

static void give_up(burgh_job *job, void *context) {
    (void)context;
    burgh_commands_destroy(burgh_job_commands(job, 0), burgh_job_entity(job, 0));
    burgh_job_fail(job, BURGH_ERROR_ACCESS, "no luck");
}

static void assert_caught(burgh_job_function *function, const char *message) {
    burgh_world *world =
        playground_create(BURGH_DEF(burgh_world_def, .flags = BURGH_WORLD_CHECKED));
    burgh_resource well;
    assert_ok(burgh_resource_register(world, BURGH_DEF(burgh_resource_def, .name = "well"), &well,
                                      &error));
    create_with(world, APPLES, 0);
    add_system(world, (burgh_system_def){.name = "rogue",
                                         .function = function,
                                         TERMS({APPLES, BURGH_READ}, {well, BURGH_RESOURCE})});
    assert_fails(burgh_world_step(world, 9, &error), BURGH_ERROR_ACCESS, message);
    assert_int_equal(burgh_world_tick(world), 1);
    assert_int_equal(burgh_world_entity_count(world), 1);
    burgh_world_destroy(world);
}

static void a_checked_world_names_the_system_that_breaks_its_word(void **state) {
    (void)state;
    assert_caught(add_an_apple, "system \"rogue\": it writes Apples");
    assert_caught(read_beans, "system \"rogue\": it reads Beans");
    assert_caught(edit_resource, "system \"rogue\": it writes well");
    assert_caught(cast_away_const, "system \"rogue\": it changed a column");
    assert_caught(create_directly, "system \"rogue\": burgh_entity_create cannot be called");
}

static void a_job_that_fails_stops_the_step_and_cancels_the_commands(void **state) {
    (void)state;
    assert_caught(give_up, "system \"rogue\": no luck");
}

static void the_driver_runs_whole_ticks_and_bounds_a_stall(void **state) {
    (void)state;
    burgh_world *world = playground_create(BURGH_DEF(burgh_world_def, .tick_seconds = 0.25));
    burgh_driver driver = {.max_ticks = 4};
    assert_ok(burgh_world_advance(world, &driver, 0.125, &error));
    assert_int_equal(driver.ticks, 0);
    assert_ok(burgh_world_advance(world, &driver, 0.4375, &error));
    assert_int_equal(driver.ticks, 2);
    assert_near(driver.fraction, 0.25, 0);
    assert_ok(burgh_world_advance(world, &driver, 10, &error));
    assert_int_equal(driver.ticks, 4);
    assert_ok(burgh_world_advance(world, &driver, 0, &error));
    assert_int_equal(burgh_world_tick(world), 6);
    assert_fails(burgh_world_advance(world, &driver, -1, &error), BURGH_ERROR_INVALID_ARGUMENT,
                 "seconds");
    burgh_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(systems_run_by_phase_then_as_declared_then_by_name),
        cmocka_unit_test(a_system_runs_at_its_interval_and_offset_until_rescheduled),
        cmocka_unit_test(a_system_waits_for_its_singleton_and_for_something_to_match),
        cmocka_unit_test(a_staggered_system_visits_each_entity_once_an_interval_even_as_rows_move),
        cmocka_unit_test(a_checked_world_names_the_system_that_breaks_its_word),
        cmocka_unit_test(a_job_that_fails_stops_the_step_and_cancels_the_commands),
        cmocka_unit_test(the_driver_runs_whole_ticks_and_bounds_a_stall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
