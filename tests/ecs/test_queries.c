/* Which rows a query gives its jobs. */
#include "ecs/playground.h"

enum { COUNT = 700 };

/* Entity n has Apples, has Beans if n % 2 is 0, and a Lamp if n % 3 is not, which is off in
   stretches of uneven length. */
static bool has_beans(int32_t number) {
    return number % 2 == 0;
}

static bool has_lit_lamp(int32_t number) {
    return number % 3 != 0 && number * number / 997 % 3 != 0;
}

static burgh_world *mixed_world(void) {
    burgh_world *world = playground_create(BURGH_DEF(burgh_world_def, .max_chunk_rows = 200));
    burgh_entity entities[COUNT];
    create_numbered(world, APPLES, COUNT, entities);
    for (int32_t number = 0; number < COUNT; number++) {
        if (has_beans(number)) {
            assert_ok(burgh_entity_set(world, entities[number], BEANS, NULL, &error));
        }
        if (number % 3 != 0) {
            assert_ok(burgh_entity_set(world, entities[number], LAMP, &number, &error));
            assert_ok(
                burgh_entity_switch(world, entities[number], LAMP, has_lit_lamp(number), &error));
        }
    }
    return world;
}

typedef struct visit_log {
    uint32_t total;
    uint8_t visits[COUNT];
} visit_log;

static void log_visits(burgh_job *job, void *context) {
    visit_log *log = context;
    const int32_t *apples = burgh_job_read(job, APPLES);
    const int32_t *lamps = burgh_job_read(job, LAMP);
    assert_int_equal(burgh_job_first(job), log->total);
    for (uint32_t row = 0; row < burgh_job_count(job); row++) {
        assert_int_equal(lamps != NULL, has_lit_lamp(apples[row]));
        assert_true(lamps == NULL || lamps[row] == apples[row]);
        log->visits[apples[row]]++;
        log->total++;
    }
}

static void assert_selects(burgh_term first, burgh_term second, bool (*wanted)(int32_t)) {
    burgh_world *world = mixed_world();
    burgh_query query = QUERY(world, {APPLES, BURGH_READ}, first, second);
    visit_log log = {0};
    assert_ok(burgh_query_each(world, query, log_visits, &log, &error));
    for (int32_t number = 0; number < COUNT; number++) {
        assert_int_equal(log.visits[number], wanted(number));
    }
    assert_int_equal(burgh_query_count(world, query), log.total);
    burgh_world_destroy(world);
}

static bool has_either(int32_t number) {
    return has_beans(number) || has_lit_lamp(number);
}

static bool has_neither(int32_t number) {
    return !has_either(number);
}

static void terms_treat_a_component_that_is_off_as_absent(void **state) {
    (void)state;
    assert_selects((burgh_term){LAMP, BURGH_READ}, (burgh_term){BEANS, BURGH_OPTIONAL},
                   has_lit_lamp);
    assert_selects((burgh_term){LAMP, BURGH_OPTIONAL}, (burgh_term){BEANS, BURGH_READ}, has_beans);
    assert_selects((burgh_term){LAMP, BURGH_ANY}, (burgh_term){BEANS, BURGH_ANY}, has_either);
    assert_selects((burgh_term){LAMP, BURGH_WITHOUT}, (burgh_term){BEANS, BURGH_WITHOUT},
                   has_neither);
}

static void switching_moves_nothing_and_needs_a_switchable_component(void **state) {
    (void)state;
    burgh_world *world = playground_create(NULL);
    burgh_entity lamp = create_with(world, LAMP, 5);
    const void *before = burgh_entity_get(world, lamp, LAMP);
    assert_ok(burgh_entity_switch(world, lamp, LAMP, false, &error));
    assert_ptr_equal(burgh_entity_get(world, lamp, LAMP), before);
    assert_false(burgh_entity_has(world, lamp, LAMP));
    burgh_entity plain = create_with(world, APPLES, 5);
    assert_fails(burgh_entity_switch(world, plain, APPLES, false, &error),
                 BURGH_ERROR_INVALID_ARGUMENT, "SWITCHABLE");
    assert_fails(burgh_entity_switch(world, plain, LAMP, false, &error), BURGH_ERROR_NOT_FOUND,
                 "Lamp");
    burgh_world_destroy(world);
}

static void list_indices(burgh_job *job, void *context) {
    burgh_entity *entities = burgh_job_scratch(job, burgh_job_count(job), sizeof *entities);
    burgh_job_entities(job, entities);
    for (uint32_t row = 0; row < burgh_job_count(job); row++) {
        ((uint32_t *)context)[burgh_job_first(job) + row] = entities[row].index;
    }
}

static void archetypes_are_visited_in_the_order_of_their_names(void **state) {
    (void)state;
    burgh_world *world = playground_create(NULL);
    burgh_query all = add_query(world, NULL, 0);
    create_with(world, LAMP, 0);
    create_with(world, APPLES, 0);
    create_with(world, BEANS, 0);
    assert_ok(burgh_prefab_create(world, "hidden", NULL, 0, NULL, &error));
    uint32_t indices[4] = {0};
    assert_ok(burgh_query_each(world, all, list_indices, indices, &error));
    assert_memory_equal(indices, ((uint32_t[]){2, 3, 1, 0}), sizeof indices);
    burgh_world_destroy(world);
}

static void touch_rows(burgh_job *job, void *context) {
    (void)burgh_job_write(job, APPLES);
    *(uint32_t *)context += burgh_job_count(job);
}

static void a_change_filter_skips_chunks_that_no_other_has_written(void **state) {
    (void)state;
    burgh_world *world = playground_create(BURGH_DEF(burgh_world_def, .max_chunk_rows = 8));
    burgh_entity entities[80];
    uint32_t seen = 0;
    create_numbered(world, APPLES, 80, entities);
    assert_ok(burgh_entity_set(world, entities[79], MARKED, NULL, &error));
    add_system(world, (burgh_system_def){.name = "watch",
                                         .function = touch_rows,
                                         .context = &seen,
                                         TERMS({APPLES, BURGH_WRITE | BURGH_CHANGED})});
    step(world, 3);
    assert_int_equal(seen, 80);

    assert_ok(burgh_entity_set(world, entities[20], APPLES, &(int32_t){0}, &error));
    step(world, 3);
    assert_int_equal(seen, 80 + 8);

    add_system(world, (burgh_system_def){.name = "grow",
                                         .function = add_an_apple,
                                         TERMS({APPLES, BURGH_WRITE}, {MARKED, BURGH_READ})});
    step(world, 3);
    assert_int_equal(seen, 80 + 8 + 3);
    burgh_world_destroy(world);
}

typedef struct gathering {
    burgh_query query;
    uint32_t indices[COUNT];
} gathering;

static void gather_in_parallel(burgh_job *job, void *context) {
    gathering *gather = context;
    burgh_job_each(job, gather->query, 16, list_indices, gather->indices);
}

static void another_job_can_take_a_querys_chunks_and_number_their_rows(void **state) {
    (void)state;
    burgh_world *world = playground_create(BURGH_DEF(burgh_world_def, .thread_count = 4));
    burgh_entity entities[COUNT];
    create_numbered(world, LAMP, COUNT, entities);
    for (int index = 0; index < COUNT; index += 2) {
        assert_ok(burgh_entity_switch(world, entities[index], LAMP, false, &error));
    }
    gathering gather = {.query = QUERY(world, {LAMP, BURGH_READ})};
    add_system(world, (burgh_system_def){.name = "gather",
                                         .function = gather_in_parallel,
                                         .context = &gather,
                                         TERMS({LAMP, BURGH_LOOKUP})});
    step(world, 1);
    for (uint32_t place = 0; place < COUNT / 2; place++) {
        assert_int_equal(gather.indices[place], entities[2 * place + 1].index);
    }
    burgh_world_destroy(world);
}

static void write_in_diary(burgh_job *job, void *context) {
    (void)context;
    const burgh_world *world = burgh_job_world(job);
    burgh_list *diaries = burgh_job_write(job, DIARY);
    for (burgh_list *diary = diaries; diary < diaries + burgh_job_count(job); diary++) {
        if (burgh_list_resize(world, diary, sizeof(int32_t), diary->count + 1, NULL) == BURGH_OK) {
            ((int32_t *)diary->items)[diary->count - 1] = (int32_t)burgh_world_tick(world);
        }
    }
}

static void parallel_jobs_can_grow_list_components(void **state) {
    (void)state;
    burgh_world *world = playground_create(BURGH_DEF(burgh_world_def, .thread_count = 4));
    burgh_entity entities[16];
    assert_ok(burgh_entity_create_many(world, BURGH_NO_ENTITY, &(burgh_value){DIARY, NULL}, 1, 16,
                                       entities, &error));
    add_system(world, (burgh_system_def){.name = "write",
                                         .function = write_in_diary,
                                         .rows_per_job = 1,
                                         TERMS({DIARY, BURGH_WRITE})});
    step(world, 10000);
    const burgh_list *diary = burgh_entity_get(world, entities[15], DIARY);
    assert_int_equal(diary->count, 10000);
    for (int32_t day = 0; day < 10000; day++) {
        assert_int_equal(((const int32_t *)diary->items)[day], day);
    }
    burgh_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(terms_treat_a_component_that_is_off_as_absent),
        cmocka_unit_test(switching_moves_nothing_and_needs_a_switchable_component),
        cmocka_unit_test(archetypes_are_visited_in_the_order_of_their_names),
        cmocka_unit_test(a_change_filter_skips_chunks_that_no_other_has_written),
        cmocka_unit_test(another_job_can_take_a_querys_chunks_and_number_their_rows),
        cmocka_unit_test(parallel_jobs_can_grow_list_components),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
