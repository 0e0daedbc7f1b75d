/* Commands from jobs, and the barriers that play them back. */
#include <string.h>

#include "ecs/playground.h"

static void destroy_each(burgh_job *job, void *context) {
    (void)context;
    for (uint32_t row = 0; row < burgh_job_count(job); row++) {
        burgh_commands_destroy(burgh_job_commands(job, row), burgh_job_entity(job, row));
    }
}

static void give_beans(burgh_job *job, void *context) {
    (void)context;
    for (uint32_t row = 0; row < burgh_job_count(job); row++) {
        burgh_commands_set(burgh_job_commands(job, row), burgh_job_entity(job, row), BEANS,
                           &(int32_t){42});
    }
}

static void take_apples(burgh_job *job, void *context) {
    (void)context;
    for (uint32_t row = 0; row < burgh_job_count(job); row++) {
        burgh_commands_remove(burgh_job_commands(job, row), burgh_job_entity(job, row), APPLES);
    }
}

/* The giver runs in phase 0, and the other before or after it. */
static burgh_world *race_with_giver(burgh_job_function *other, int32_t phase, uint32_t flags) {
    burgh_world *world = playground_create(BURGH_DEF(burgh_world_def, .flags = flags));
    add_system(world, (burgh_system_def){
                          .name = "giver", .function = give_beans, TERMS({APPLES, BURGH_READ})});
    add_system(world, (burgh_system_def){.name = "other",
                                         .function = other,
                                         .phase = phase,
                                         TERMS({APPLES, BURGH_READ})});
    return world;
}

static void adding_to_an_entity_destroyed_in_the_same_tick_is_skipped_and_counted(void **state) {
    (void)state;
    for (int32_t phase = -1; phase <= 1; phase += 2) {
        burgh_world *world = race_with_giver(destroy_each, phase, 0);
        burgh_entity entity = create_with(world, APPLES, 1);
        step(world, 1);
        assert_false(burgh_entity_alive(world, entity));
        assert_int_equal(skipped_commands(world), 1);
        assert_int_equal(count_with(world, BEANS), 0);
        burgh_world_destroy(world);
    }
}

static void a_strict_world_names_the_system_whose_command_was_skipped(void **state) {
    (void)state;
    for (int32_t phase = -1; phase <= 1; phase += 2) {
        burgh_world *world = race_with_giver(destroy_each, phase, BURGH_WORLD_STRICT);
        burgh_entity entity = create_with(world, APPLES, 1);
        assert_fails(burgh_world_step(world, 5, &error), BURGH_ERROR_STALE_HANDLE,
                     "system \"giver\"");
        assert_false(burgh_entity_alive(world, entity));
        assert_int_equal(burgh_world_tick(world), 1);
        step(world, 1);
        burgh_world_destroy(world);
    }
}

static void an_add_and_a_remove_both_hold_in_either_order(void **state) {
    (void)state;
    for (int32_t phase = -1; phase <= 1; phase += 2) {
        burgh_world *world = race_with_giver(take_apples, phase, BURGH_WORLD_STRICT);
        burgh_entity entity = create_with(world, APPLES, 1);
        step(world, 1);
        assert_int_equal(number_of(world, entity, BEANS), 42);
        assert_false(burgh_entity_has(world, entity, APPLES));
        burgh_world_destroy(world);
    }
}

static void mark_each_deleted(burgh_job *job, void *context) {
    (void)context;
    for (uint32_t row = 0; row < burgh_job_count(job); row++) {
        burgh_commands_set(burgh_job_commands(job, row), burgh_job_entity(job, row), BURGH_DELETED,
                           NULL);
    }
}

static void an_owner_and_its_dependant_deleted_together_are_each_freed_once(void **state) {
    (void)state;
    burgh_job_function *ways[] = {destroy_each, mark_each_deleted};
    for (uint32_t way = 0; way < BURGH_COUNT(ways); way++) {
        burgh_world *world =
            playground_create(BURGH_DEF(burgh_world_def, .flags = BURGH_WORLD_STRICT));
        burgh_entity pair[2];
        create_numbered(world, APPLES, 2, pair);
        assert_ok(burgh_entity_set(world, pair[1], BURGH_OWNER, &pair[0], &error));
        add_system(world, (burgh_system_def){
                              .name = "end", .function = ways[way], TERMS({APPLES, BURGH_READ})});
        step(world, 2);
        assert_int_equal(burgh_world_entity_count(world), 0);

        burgh_entity next[3];
        create_numbered(world, BEANS, 3, next);
        assert_int_equal(next[0].index + next[1].index, pair[0].index + pair[1].index);
        assert_int_not_equal(next[0].index, next[1].index);
        assert_int_equal(next[2].index, 3);
        burgh_world_destroy(world);
    }
}

static void make_a_friend(burgh_job *job, void *context) {
    (void)context;
    const int32_t *apples = burgh_job_read(job, APPLES);
    for (uint32_t row = 0; row < burgh_job_count(job); row++) {
        burgh_commands *commands = burgh_job_commands(job, row);
        burgh_entity self = burgh_job_entity(job, row);
        burgh_entity made =
            burgh_commands_create(commands, BURGH_NO_ENTITY, &(burgh_value){FRIEND, &self}, 1);
        burgh_commands_set(commands, made, BEANS, &apples[row]);
        burgh_commands_set(commands, self, FRIEND, &made);
    }
}

static void a_stored_provisional_handle_becomes_the_live_entity(void **state) {
    (void)state;
    enum { COUNT = 20000 };
    static burgh_entity entities[COUNT];
    burgh_world *world = playground_create(BURGH_DEF(burgh_world_def, .thread_count = 3));
    create_numbered(world, APPLES, COUNT, entities);
    add_system(world, (burgh_system_def){.name = "befriend",
                                         .function = make_a_friend,
                                         TERMS({APPLES, BURGH_READ})});
    step(world, 1);
    for (int32_t index = 0; index < COUNT; index++) {
        burgh_entity made = handle_in(world, entities[index], FRIEND);
        assert_int_equal(made.index, COUNT + 1 + index);
        assert_int_equal(number_of(world, made, BEANS), index);
        assert_same_entity(handle_in(world, made, FRIEND), entities[index]);
    }
    burgh_world_destroy(world);
}

static void keep_a_provisional_handle(burgh_job *job, void *context) {
    burgh_entity *kept = context;
    burgh_commands *commands = burgh_job_commands(job, 0);
    burgh_entity earlier = *kept;
    *kept = burgh_commands_create(commands, BURGH_NO_ENTITY, NULL, 0);
    burgh_commands_set(commands, earlier, BEANS, NULL);
}

static void a_provisional_handle_from_another_call_is_refused(void **state) {
    (void)state;
    burgh_world *world = playground_create(NULL);
    burgh_entity kept = BURGH_NO_ENTITY;
    add_system(world, (burgh_system_def){.name = "hoarder",
                                         .function = keep_a_provisional_handle,
                                         .context = &kept});
    step(world, 1);
    assert_fails(burgh_world_step(world, 1, &error), BURGH_ERROR_STALE_HANDLE,
                 "\"hoarder\": a provisional handle");
    assert_int_equal(count_with(world, BEANS), 0);
    burgh_world_destroy(world);
}

static void grow_and_mark(burgh_job *job, void *context) {
    add_an_apple(job, context);
    for (uint32_t row = 0; row < burgh_job_count(job); row++) {
        burgh_commands_set(burgh_job_commands(job, row), burgh_job_entity(job, row), MARKED, NULL);
    }
}

static void tagging_the_entities_being_visited_updates_each_once(void **state) {
    (void)state;
    enum { COUNT = 10000 };
    static burgh_entity entities[COUNT];
    burgh_world *world = playground_create(BURGH_DEF(burgh_world_def, .thread_count = 2));
    create_numbered(world, APPLES, COUNT, entities);
    add_system(world, (burgh_system_def){
                          .name = "mark", .function = grow_and_mark, TERMS({APPLES, BURGH_WRITE})});
    step(world, 1);
    assert_int_equal(count_with(world, MARKED), COUNT);
    for (int32_t index = 0; index < COUNT; index++) {
        assert_int_equal(number_of(world, entities[index], APPLES), index + 1);
    }
    burgh_world_destroy(world);
}

static void create_beans(burgh_job *job, uint32_t row, int32_t number) {
    burgh_commands_create(burgh_job_commands(job, row), BURGH_NO_ENTITY,
                          &(burgh_value){BEANS, &number}, 1);
}

/* Backwards and in two rounds, which the barrier must put right. */
static void spawn_out_of_order(burgh_job *job, void *context) {
    (void)context;
    for (int32_t round = 0; round < 2; round++) {
        for (uint32_t row = burgh_job_count(job); row-- > 0;) {
            create_beans(job, row, 1 + (int32_t)(burgh_job_first(job) + row) * 2 + round);
        }
    }
}

static void spawn_round_a_loop(burgh_job *job, void *context) {
    create_beans(job, 0, 0);
    burgh_job_for(job, 5000, *(const uint32_t *)context, spawn_out_of_order, NULL);
    create_beans(job, 0, 10001);
}

static void commands_play_in_the_order_of_their_rows_however_they_were_recorded(void **state) {
    (void)state;
    for (uint32_t grain = 7; grain < 9000; grain *= 9) {
        burgh_world *world = playground_create(BURGH_DEF(burgh_world_def, .thread_count = 3));
        add_system(world, (burgh_system_def){
                              .name = "spawn", .function = spawn_round_a_loop, .context = &grain});
        step(world, 1);
        for (uint32_t number = 0; number <= 10001; number++) {
            assert_int_equal(number_of(world, (burgh_entity){number + 1, 1}, BEANS), number);
        }
        burgh_world_destroy(world);
    }
}

enum { CROWD = 3000 };

typedef struct sweep {
    bool many;
    burgh_entity entities[CROWD];
    int32_t numbers[CROWD];
} sweep;

/* Overlapping ranges, some of whose entities are dead or are destroyed on the way. */
static void sweep_ranges(burgh_job *job, void *context) {
    const sweep *plan = context;
    const burgh_component kinds[] = {BEANS, MARKED, LAMP};
    burgh_commands *commands = burgh_job_commands(job, 0);
    burgh_random random = {burgh_world_tick(burgh_job_world(job)), 0};
    uint32_t first = 0;
    uint32_t count = 0;
    for (uint32_t left = 1 + burgh_random_below(&random, 3); left > 0; left--) {
        if (count == 0 || burgh_random_below(&random, 2) == 0) {
            first = burgh_random_below(&random, CROWD);
            count = burgh_random_below(&random, CROWD - first) >> burgh_random_below(&random, 5);
        }
        burgh_component kind = kinds[burgh_random_below(&random, 3)];
        bool sets = burgh_random_below(&random, 2) == 0;
        const int32_t *numbers = plan->numbers + burgh_random_below(&random, first + 1);
        if (plan->many && sets) {
            burgh_commands_set_many(commands, plan->entities + first, count, kind, numbers);
        } else if (plan->many) {
            burgh_commands_remove_many(commands, plan->entities + first, count, kind);
        }
        for (uint32_t index = 0; !plan->many && index < count; index++) {
            burgh_entity entity = plan->entities[first + index];
            /* A command that does nothing keeps these from being played as a run. */
            burgh_commands_remove(commands, plan->entities[CROWD - 1], DIARY);
            if (sets) {
                burgh_commands_set(commands, entity, kind, &numbers[index]);
            } else {
                burgh_commands_remove(commands, entity, kind);
            }
        }
        for (uint32_t index = 0; plan->many && index < 100; index += 50) {
            burgh_value columns[] = {
                {BEANS, plan->numbers + index}, {FRIEND, plan->entities + index}, {APPLES, NULL}};
            burgh_commands_create_many(commands, BURGH_NO_ENTITY, columns, 3, 50, NULL);
        }
        for (uint32_t index = 0; !plan->many && index < 100; index++) {
            burgh_value values[] = {
                {BEANS, plan->numbers + index}, {FRIEND, plan->entities + index}, {APPLES, NULL}};
            burgh_commands_create(commands, BURGH_NO_ENTITY, values, 3);
        }
        if (burgh_random_below(&random, 9) == 0) {
            burgh_commands_destroy(commands, plan->entities[first / 2]);
        }
    }
}

static uint64_t hash_of_sweeps(bool many, uint32_t chunk_rows) {
    static sweep plan;
    burgh_world *world =
        playground_create(BURGH_DEF(burgh_world_def, .max_chunk_rows = chunk_rows));
    plan.many = many;
    create_numbered(world, APPLES, CROWD, plan.entities);
    assert_ok(burgh_entity_get_many(world, plan.entities, CROWD, APPLES, plan.numbers, &error));
    add_system(world,
               (burgh_system_def){.name = "sweep", .function = sweep_ranges, .context = &plan});
    step(world, 150);
    assert_true(count_with(world, BEANS) > 0 && skipped_commands(world) > 0);
    uint64_t hash = burgh_world_hash(world);
    burgh_world_destroy(world);
    return hash;
}

static void a_command_for_many_does_what_one_for_each_does(void **state) {
    (void)state;
    uint64_t hash = hash_of_sweeps(false, 0);
    assert_int_equal(hash_of_sweeps(true, 0), hash);
    assert_int_equal(hash_of_sweeps(true, 40), hash);
}

static void count_rows(burgh_job *job, void *context) {
    *(uint32_t *)context += burgh_job_count(job);
}

static void a_named_barrier_shows_changes_to_later_phases_of_the_same_tick(void **state) {
    (void)state;
    burgh_world *world = playground_create(NULL);
    uint32_t with_beans = 0;
    uint32_t without_apples = 0;
    create_with(world, APPLES, 1);
    assert_ok(burgh_barrier_register(world, "midday", 0, &error));
    add_system(world, (burgh_system_def){.name = "early",
                                         .function = give_beans,
                                         .barrier = "midday",
                                         TERMS({APPLES, BURGH_READ})});
    add_system(world, (burgh_system_def){
                          .name = "late", .function = take_apples, TERMS({APPLES, BURGH_READ})});
    add_system(world, (burgh_system_def){.name = "beans",
                                         .function = count_rows,
                                         .context = &with_beans,
                                         .phase = 1,
                                         TERMS({BEANS, BURGH_READ})});
    add_system(world, (burgh_system_def){.name = "bare",
                                         .function = count_rows,
                                         .context = &without_apples,
                                         .phase = 1,
                                         TERMS({APPLES, BURGH_WITHOUT})});
    step(world, 1);
    assert_int_equal(with_beans, 1);
    assert_int_equal(without_apples, 0);
    assert_int_equal(count_with(world, APPLES), 0);
    burgh_world_destroy(world);
}

static void an_entity_marked_deleted_is_seen_in_the_next_tick_and_gone_after_it(void **state) {
    (void)state;
    burgh_world *world = playground_create(NULL);
    uint32_t seen = 0;
    burgh_entity entity = create_with(world, APPLES, 1);
    add_system(world, (burgh_system_def){.name = "delete",
                                         .function = mark_each_deleted,
                                         TERMS({APPLES, BURGH_READ})});
    add_system(world, (burgh_system_def){.name = "mourn",
                                         .function = count_rows,
                                         .context = &seen,
                                         .phase = 9,
                                         TERMS({BURGH_DELETED, BURGH_READ})});
    step(world, 1);
    assert_true(burgh_entity_has(world, entity, BURGH_DELETED));
    assert_int_equal(seen, 0);
    step(world, 1);
    assert_false(burgh_entity_alive(world, entity));
    assert_int_equal(seen, 1);
    burgh_world_destroy(world);
}

/* Each is as likely to have a child as to die. */
static void breed_and_die(burgh_job *job, void *context) {
    (void)context;
    const burgh_world *world = burgh_job_world(job);
    const uint64_t *seeds = burgh_job_read(job, BURGH_PSEUDO_RANDOM_SEED);
    for (uint32_t row = 0; row < burgh_job_count(job); row++) {
        burgh_random random = {seeds[row], burgh_world_tick(world) * 2};
        uint32_t fate = burgh_random_below(&random, 200);
        if (fate > 2) {
            continue;
        }
        burgh_commands *commands = burgh_job_commands(job, row);
        uint64_t seed = burgh_random_bits(&random);
        if (fate == 0) {
            burgh_commands_create(commands, BURGH_NO_ENTITY,
                                  &(burgh_value){BURGH_PSEUDO_RANDOM_SEED, &seed}, 1);
        } else {
            burgh_commands_set(commands, burgh_job_entity(job, row),
                               fate == 1 ? BURGH_DELETED : MARKED, NULL);
        }
    }
}

static uint64_t hash_of_breeding(uint32_t threads, uint32_t chunk_rows) {
    enum { COUNT = 50000 };
    static uint64_t seeds[COUNT];
    burgh_random random = burgh_random_stream(1, 2, 3);
    for (uint32_t index = 0; index < COUNT; index++) {
        seeds[index] = burgh_random_bits(&random);
    }
    burgh_world *world = playground_create(
        BURGH_DEF(burgh_world_def, .thread_count = threads, .max_chunk_rows = chunk_rows));
    assert_ok(burgh_entity_create_many(world, BURGH_NO_ENTITY,
                                       &(burgh_value){BURGH_PSEUDO_RANDOM_SEED, seeds}, 1, COUNT,
                                       NULL, &error));
    add_system(world, (burgh_system_def){.name = "life",
                                         .function = breed_and_die,
                                         TERMS({BURGH_PSEUDO_RANDOM_SEED, BURGH_READ})});
    step(world, burgh_test_is_slow_build() ? 40 : 500);
    assert_in_range(burgh_world_entity_count(world), 45000, 55000);
    assert_true(count_with(world, MARKED) > 5000);
    uint64_t hash = burgh_world_hash(world);
    burgh_world_destroy(world);
    return hash;
}

static void breeding_gives_the_same_ids_and_order_on_any_threads_and_chunks(void **state) {
    (void)state;
    uint64_t hash = hash_of_breeding(1, 0);
    assert_int_equal(hash_of_breeding(2, 0), hash);
    assert_int_equal(hash_of_breeding(8, 0), hash);
    assert_int_equal(hash_of_breeding(3, 200), hash);
}

static void bear_a_bean(burgh_job *job, void *context) {
    (void)context;
    const int32_t *apples = burgh_job_read(job, APPLES);
    for (uint32_t row = 0; row < burgh_job_count(job); row++) {
        burgh_commands_create(burgh_job_commands(job, row), BURGH_NO_ENTITY,
                              &(burgh_value){BEANS, &apples[row]}, 1);
    }
}

/* A loop as long as this one is run backwards in every other tick. */
static void a_long_loop_spawns_in_the_order_of_its_rows_in_every_tick(void **state) {
    (void)state;
    enum { TREES = 70000 };
    static burgh_entity trees[TREES];
    burgh_world *world = playground_create(NULL);
    create_numbered(world, APPLES, TREES, trees);
    add_system(world, (burgh_system_def){
                          .name = "bear", .function = bear_a_bean, TERMS({APPLES, BURGH_READ})});
    step(world, 2);
    assert_int_equal(count_with(world, BEANS), 2 * TREES);
    for (uint32_t bean = 0; bean < 2 * TREES; bean++) {
        burgh_entity entity = {trees[TREES - 1].index + 1 + bean, trees[0].generation};
        assert_int_equal(number_of(world, entity, BEANS),
                         number_of(world, trees[bean % TREES], APPLES));
    }
    burgh_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(adding_to_an_entity_destroyed_in_the_same_tick_is_skipped_and_counted),
        cmocka_unit_test(a_strict_world_names_the_system_whose_command_was_skipped),
        cmocka_unit_test(an_add_and_a_remove_both_hold_in_either_order),
        cmocka_unit_test(an_owner_and_its_dependant_deleted_together_are_each_freed_once),
        cmocka_unit_test(a_stored_provisional_handle_becomes_the_live_entity),
        cmocka_unit_test(a_provisional_handle_from_another_call_is_refused),
        cmocka_unit_test(tagging_the_entities_being_visited_updates_each_once),
        cmocka_unit_test(commands_play_in_the_order_of_their_rows_however_they_were_recorded),
        cmocka_unit_test(a_command_for_many_does_what_one_for_each_does),
        cmocka_unit_test(a_named_barrier_shows_changes_to_later_phases_of_the_same_tick),
        cmocka_unit_test(an_entity_marked_deleted_is_seen_in_the_next_tick_and_gone_after_it),
        cmocka_unit_test(a_long_loop_spawns_in_the_order_of_its_rows_in_every_tick),
        cmocka_unit_test(breeding_gives_the_same_ids_and_order_on_any_threads_and_chunks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
