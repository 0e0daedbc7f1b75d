/* Commands and events that meet in unusual ways, and arguments that make no sense. */
#include "ecs/playground.h"

static burgh_world *world_with_system(burgh_job_function *function, void *context) {
    burgh_world *world = playground_create(NULL);
    add_system(world, (burgh_system_def){.name = "it", .function = function, .context = context});
    return world;
}

static void count_rows(burgh_job *job, void *context) {
    *(uint32_t *)context += burgh_job_count(job);
}

static void a_copy_of_an_entity_with_no_components_refers_to_it(void **state) {
    (void)state;
    burgh_world *world = playground_create(NULL);
    burgh_entity bare = BURGH_NO_ENTITY;
    burgh_entity copy = BURGH_NO_ENTITY;
    assert_ok(burgh_entity_create(world, BURGH_NO_ENTITY, NULL, 0, &bare, &error));
    assert_ok(burgh_entity_create(world, bare, NULL, 0, &copy, &error));
    assert_same_entity(handle_in(world, copy, BURGH_PREFAB_REF), bare);
    burgh_world_destroy(world);
}

static void announce_and_withdraw(burgh_job *job, void *context) {
    (void)context;
    burgh_commands *commands = burgh_job_commands(job, 0);
    burgh_entity event =
        burgh_commands_create(commands, BURGH_NO_ENTITY, &(burgh_value){BURGH_EVENT, NULL}, 1);
    burgh_commands_set(commands, event, BEANS, &(int32_t){5});
    burgh_commands_destroy(commands, event);
}

static void the_host_gets_no_copy_of_an_event_destroyed_as_it_is_made(void **state) {
    (void)state;
    burgh_world *world = world_with_system(announce_and_withdraw, NULL);
    assert_ok(burgh_events_subscribe(world, BEANS, &error));
    step(world, 1);
    assert_false(burgh_events_next(world, &(burgh_event_copy){0}));
    burgh_world_destroy(world);
}

static void end_both_and_give_an_owner(burgh_job *job, void *context) {
    const burgh_entity *entities = context;
    burgh_commands *commands = burgh_job_commands(job, 0);
    burgh_commands_destroy(commands, entities[0]);
    burgh_commands_destroy(commands, entities[1]);
    burgh_commands_set(commands, entities[2], BURGH_OWNER, &entities[3]);
    burgh_commands_destroy(commands, entities[2]);
}

static void a_skipped_owner_is_not_read_from_what_the_row_held_before(void **state) {
    (void)state;
    burgh_entity entities[4];
    burgh_world *world = world_with_system(end_both_and_give_an_owner, entities);
    create_numbered(world, APPLES, 4, entities);
    burgh_entity earlier[2];
    for (uint32_t index = 0; index < 2; index++) {
        burgh_value values[] = {{APPLES, NULL}, {BURGH_OWNER, &entities[index == 0 ? 3 : 0]}};
        assert_ok(burgh_entity_create(world, BURGH_NO_ENTITY, values, 2, &earlier[index], &error));
    }
    assert_ok(burgh_entity_destroy(world, earlier[1], &error));
    step(world, 1);
    /* The index that was freed last is used first. */
    assert_int_equal(create_with(world, BEANS, 0).index, entities[2].index);
    burgh_world_destroy(world);
}

static void announce_again(burgh_job *job, void *context) {
    *(uint32_t *)context += burgh_job_count(job);
    for (uint32_t row = 0; row < burgh_job_count(job); row++) {
        burgh_commands *commands = burgh_job_commands(job, row);
        burgh_commands_remove(commands, burgh_job_entity(job, row), BURGH_EVENT);
        burgh_commands_set(commands, burgh_job_entity(job, row), BURGH_EVENT, NULL);
    }
}

static void an_event_removed_and_added_at_one_barrier_is_a_new_one(void **state) {
    (void)state;
    burgh_world *world = playground_create(NULL);
    uint32_t seen = 0;
    add_system(world, (burgh_system_def){.name = "echo",
                                         .function = announce_again,
                                         .context = &seen,
                                         TERMS({BURGH_EVENT, BURGH_READ})});
    assert_ok(burgh_entity_create(world, BURGH_NO_ENTITY, &(burgh_value){BURGH_EVENT, NULL}, 1,
                                  NULL, &error));
    step(world, 5);
    assert_int_equal(seen, 5);
    burgh_world_destroy(world);
}

/* Three events a tick, numbered from 0. With a context, the first of each tick owns an entity. */
static void announce(burgh_job *job, void *owns) {
    int32_t tick = (int32_t)burgh_world_tick(burgh_job_world(job));
    burgh_commands *commands = burgh_job_commands(job, 0);
    for (int32_t number = 3 * tick; tick < 4 && number < 3 * tick + 3; number++) {
        burgh_value values[] = {{BURGH_EVENT, NULL}, {BEANS, &number}};
        burgh_entity event = burgh_commands_create(commands, BURGH_NO_ENTITY, values, 2);
        if (owns != NULL && number % 3 == 0) {
            burgh_commands_create(commands, BURGH_NO_ENTITY, &(burgh_value){BURGH_OWNER, &event},
                                  1);
        }
    }
}

static void expect_next(burgh_job *job, void *context) {
    int32_t *next = context;
    const int32_t *numbers = burgh_job_read(job, BEANS);
    for (uint32_t row = 0; row < burgh_job_count(job); row++) {
        assert_int_equal(numbers[row], (*next)++);
    }
}

static void events_that_own_entities_keep_their_order(void **state) {
    (void)state;
    int32_t next = 0;
    burgh_world *world = world_with_system(announce, &next);
    add_system(world, (burgh_system_def){.name = "reader",
                                         .function = expect_next,
                                         .context = &next,
                                         .interval = 2,
                                         TERMS({BURGH_EVENT, BURGH_READ}, {BEANS, BURGH_READ})});
    step(world, 5);
    assert_int_equal(next, 12);
    assert_int_equal(burgh_world_entity_count(world), 0);
    burgh_world_destroy(world);
}

static void events_that_own_themselves_or_each_other_expire(void **state) {
    (void)state;
    burgh_world *world = playground_create(NULL);
    burgh_entity events[3];
    assert_ok(burgh_entity_create_many(world, BURGH_NO_ENTITY, &(burgh_value){BURGH_EVENT, NULL}, 1,
                                       3, events, &error));
    for (uint32_t index = 0; index < 3; index++) {
        assert_ok(burgh_entity_set(world, events[index], BURGH_OWNER, &events[2 - index], &error));
    }
    step(world, 1);
    assert_int_equal(burgh_world_entity_count(world), 0);
    burgh_world_destroy(world);
}

static void a_change_filter_hides_no_event(void **state) {
    (void)state;
    burgh_world *world = playground_create(NULL);
    uint32_t seen = 0;
    assert_ok(burgh_barrier_register(world, "at once", 0, &error));
    add_system(world, (burgh_system_def){.name = "announce",
                                         .function = announce,
                                         .interval = 100,
                                         .barrier = "at once"});
    add_system(world, (burgh_system_def){.name = "reader",
                                         .function = count_rows,
                                         .context = &seen,
                                         .phase = 1,
                                         TERMS({BURGH_EVENT, BURGH_READ}, {BEANS, BURGH_CHANGED})});
    step(world, 6);
    assert_int_equal(seen, 3);
    burgh_world_destroy(world);
}

static void use_a_handle_in_an_earlier_row(burgh_job *job, void *context) {
    (void)context;
    burgh_entity made = burgh_commands_create(burgh_job_commands(job, 1), BURGH_NO_ENTITY, NULL, 0);
    burgh_commands_set(burgh_job_commands(job, 0), made, BEANS, NULL);
}

static void a_command_played_before_its_entity_is_made_is_counted_as_skipped(void **state) {
    (void)state;
    burgh_world *world = world_with_system(use_a_handle_in_an_earlier_row, NULL);
    step(world, 1);
    assert_int_equal(count_with(world, BEANS), 0);
    assert_int_equal(skipped_commands(world), 1);
    burgh_world_destroy(world);
}

static void record_past_the_last_row(burgh_job *job, void *context) {
    (void)context;
    burgh_commands_create(burgh_job_commands(job, burgh_job_count(job)), BURGH_NO_ENTITY, NULL, 0);
}

static void misbehave(burgh_job *job, void *context) {
    burgh_commands *commands = burgh_job_commands(job, 0);
    switch (*(const uint32_t *)context) {
    case 0:
        burgh_job_for(job, 4, 2, record_past_the_last_row, NULL);
        break;
    case 1:
        burgh_job_for(job, 4, 2, NULL, NULL);
        break;
    case 2:
        burgh_job_each(job, 1, 0, NULL, NULL);
        break;
    case 3:
        burgh_commands_remove_many(commands, NULL, 3, BEANS);
        break;
    default:
        burgh_commands_create_many(commands, BURGH_NO_ENTITY, NULL, 0, UINT32_MAX, NULL);
        burgh_commands_create_many(commands, BURGH_NO_ENTITY, NULL, 0, 2, NULL);
    }
}

static void a_bad_argument_in_a_job_fails_the_step(void **state) {
    (void)state;
    const char *causes[] = {"row 2 in a call of 2", "burgh_job_for", "burgh_job_each", "entities"};
    uint32_t way = 0;
    burgh_world *world = world_with_system(misbehave, &way);
    for (; way < BURGH_COUNT(causes); way++) {
        assert_fails(burgh_world_step(world, 1, &error), BURGH_ERROR_INVALID_ARGUMENT, causes[way]);
    }
    assert_fails(burgh_world_step(world, 1, &error), BURGH_ERROR_LIMIT, "more entities");
    assert_int_equal(burgh_world_entity_count(world), 0);
    burgh_world_destroy(world);
}

#define assert_refused(call, text) assert_fails(call, BURGH_ERROR_INVALID_ARGUMENT, text)

static void a_bad_argument_from_the_host_is_an_error(void **state) {
    (void)state;
    burgh_world *world = playground_create(NULL);
    burgh_entity entity = create_with(world, APPLES, 1);
    burgh_query query = QUERY(world, {APPLES, BURGH_READ});
    int32_t number = 0;
    assert_refused(burgh_world_create(NULL, NULL, &error), "`world`");
    assert_refused(burgh_world_step(NULL, 1, &error), "`world`");
    assert_refused(burgh_prefab_create(NULL, "hen", NULL, 0, NULL, &error), "`world`");
    assert_refused(burgh_entity_destroy_many(world, NULL, 1, &error), "`entities`");
    assert_fails(burgh_entity_create_many(world, entity, NULL, 0, UINT32_MAX, NULL, &error),
                 BURGH_ERROR_LIMIT, "at most");
    assert_refused(burgh_query_register(world, NULL, 0, NULL, &error), "`query`");
    assert_refused(burgh_query_each(world, query, NULL, NULL, &error), "`function`");
    assert_refused(burgh_world_advance(world, NULL, 1, &error), "`driver`");
    assert_refused(burgh_entity_get_many(world, NULL, 1, APPLES, &number, &error), "`entities`");
    assert_refused(burgh_entity_get_many(world, &entity, 1, APPLES, NULL, &error), "`values`");
    assert_refused(
        burgh_poses_read(world, BURGH_DEF(burgh_poses_def, .query = query), NULL, 0, NULL, &error),
        "`count`");
    assert_refused(burgh_system_register(world,
                                         BURGH_DEF(burgh_system_def, .name = "it",
                                                   .function = count_rows, .flags = BURGH_ANY),
                                         NULL, &error),
                   "flags");
    burgh_world_destroy(world);
}

static void a_choice_cannot_be_negative(void **state) {
    (void)state;
    burgh_field field = {
        .name = "gait", .type = BURGH_TYPE_INT32, .size = 4, .choices = "walk|run"};
    int32_t gait = 0;
    assert_refused(burgh_field_set_number(&field, &gait, -1, &error), "0 to 1");
}

static void flags_and_members_that_a_later_release_may_use_are_refused(void **state) {
    (void)state;
    burgh_world *world;
    assert_refused(burgh_world_create(BURGH_DEF(burgh_world_def, .reserved = 1), &world, &error),
                   "reserved");
    world = playground_create(NULL);
    assert_refused(
        burgh_component_register(world, BURGH_DEF(burgh_component_def, .name = "Hen", .flags = 4),
                                 NULL, &error),
        "Hen has flags");
    assert_refused(
        burgh_resource_register(world, BURGH_DEF(burgh_resource_def, .name = "coop", .flags = 2),
                                NULL, &error),
        "coop has flags");
    burgh_world_destroy(world);
}

static void term_flags_that_would_be_ignored_or_misread_are_refused(void **state) {
    (void)state;
    burgh_world *world = playground_create(NULL);
    burgh_resource coop;
    assert_ok(burgh_resource_register(world, BURGH_DEF(burgh_resource_def, .name = "coop"), &coop,
                                      &error));
    burgh_system system =
        add_system(world, (burgh_system_def){.name = "it", .function = count_rows});
    const burgh_term terms[] = {{coop, BURGH_RESOURCE | BURGH_SINGLETON},
                                {APPLES, BURGH_SINGLETON | BURGH_CHANGED},
                                {APPLES, BURGH_LOOKUP | BURGH_WITHOUT},
                                {APPLES, BURGH_LOOKUP | 256}};
    for (uint32_t index = 0; index < BURGH_COUNT(terms); index++) {
        assert_refused(burgh_system_declare(world, system, terms[index], &error),
                       "do not go together");
    }
    assert_ok(burgh_system_declare(
        world, system, (burgh_term){APPLES, BURGH_SINGLETON | BURGH_WRITE | BURGH_OPTIONAL},
        &error));
    burgh_world_destroy(world);
}

static void release_nothing(const burgh_allocator *allocator, void *resource) {
    (void)allocator;
    (void)resource;
}

static void a_set_up_resource_may_own_no_memory(void **state) {
    (void)state;
    burgh_world *world = playground_create(NULL);
    burgh_resource_def def = {.struct_size = sizeof def,
                              .flags = BURGH_RESOURCE_SETUP,
                              .name = "ids",
                              .layout = playground_components[DIARY - APPLES].layout};
    assert_refused(burgh_resource_register(world, &def, NULL, &error), "set-up");
    def.layout = (burgh_layout){.size = 8};
    def.release = release_nothing;
    assert_refused(burgh_resource_register(world, &def, NULL, &error), "set-up");
    assert_int_equal(burgh_resource_find(world, "ids"), 0);
    burgh_world_destroy(world);
}

static void a_handle_in_a_hosts_value_is_stored_as_it_is_by_every_path(void **state) {
    (void)state;
    burgh_world *world = playground_create(NULL);
    const burgh_entity stale = {5, UINT32_MAX};
    const burgh_value value = {FRIEND, &stale};
    burgh_entity added = create_with(world, APPLES, 1);
    burgh_entity plain;
    burgh_entity copy;
    assert_ok(burgh_entity_create(world, BURGH_NO_ENTITY, &value, 1, &plain, &error));
    assert_ok(burgh_entity_create(world, added, &value, 1, &copy, &error));
    assert_ok(burgh_entity_set(world, added, FRIEND, &stale, &error));
    assert_same_entity(handle_in(world, plain, FRIEND), stale);
    assert_same_entity(handle_in(world, copy, FRIEND), stale);
    assert_same_entity(handle_in(world, added, FRIEND), stale);
    burgh_world_destroy(world);
}

static void note_whether_idle(burgh_job *job, void *context) {
    burgh_error error;
    *(burgh_status *)context = burgh_world_require_idle(burgh_job_world(job), "build_hut", &error);
    assert_contains(error.message, "build_hut cannot be called from a job");
}

static void a_call_of_the_hosts_own_can_refuse_jobs(void **state) {
    (void)state;
    burgh_status in_step = BURGH_OK;
    burgh_status in_visit = BURGH_OK;
    burgh_world *world = playground_create(NULL);
    add_system(world, (burgh_system_def){
                          .name = "it", .function = note_whether_idle, .context = &in_step});
    (void)create_with(world, APPLES, 1);
    step(world, 1);
    assert_ok(burgh_query_each(world, QUERY(world, {APPLES, BURGH_READ}), note_whether_idle,
                               &in_visit, &error));
    assert_true(in_step == BURGH_ERROR_ACCESS && in_visit == BURGH_ERROR_ACCESS);
    assert_ok(burgh_world_require_idle(world, "build_hut", &error));
    assert_refused(burgh_world_require_idle(NULL, "build_hut", &error), "build_hut was given NULL");
    assert_refused(burgh_world_advance(NULL, NULL, 1, &error), "burgh_world_advance");
    burgh_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_copy_of_an_entity_with_no_components_refers_to_it),
        cmocka_unit_test(the_host_gets_no_copy_of_an_event_destroyed_as_it_is_made),
        cmocka_unit_test(a_skipped_owner_is_not_read_from_what_the_row_held_before),
        cmocka_unit_test(an_event_removed_and_added_at_one_barrier_is_a_new_one),
        cmocka_unit_test(events_that_own_entities_keep_their_order),
        cmocka_unit_test(events_that_own_themselves_or_each_other_expire),
        cmocka_unit_test(a_change_filter_hides_no_event),
        cmocka_unit_test(a_command_played_before_its_entity_is_made_is_counted_as_skipped),
        cmocka_unit_test(a_bad_argument_in_a_job_fails_the_step),
        cmocka_unit_test(a_bad_argument_from_the_host_is_an_error),
        cmocka_unit_test(a_choice_cannot_be_negative),
        cmocka_unit_test(flags_and_members_that_a_later_release_may_use_are_refused),
        cmocka_unit_test(term_flags_that_would_be_ignored_or_misread_are_refused),
        cmocka_unit_test(a_set_up_resource_may_own_no_memory),
        cmocka_unit_test(a_handle_in_a_hosts_value_is_stored_as_it_is_by_every_path),
        cmocka_unit_test(a_call_of_the_hosts_own_can_refuse_jobs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
