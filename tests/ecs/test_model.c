/* Random operations on the store and on a plain model of it, which must agree. */
#include <string.h>

#include "ecs/playground.h"

enum { MAX_ENTITIES = 6000, LARGEST_BATCH = 60, KINDS = 5 };
static const burgh_component kinds[KINDS] = {APPLES, BEANS, LAMP, DIARY, BURGH_OWNER};
enum { LAMP_KIND = 2, DIARY_KIND = 3, OWNER_KIND = 4 };

/* Entities are known by their serial numbers, which the store keeps in PseudoRandomSeed. */
typedef struct model_entity {
    bool alive, doomed, off;
    bool has[KINDS];
    int32_t values[KINDS]; /* For a diary its length, and for an owner its serial number. */
} model_entity;

typedef enum deed { CREATE, DESTROY, SET, SET_DEFAULT, REMOVE, SWITCH } deed;

typedef struct operation {
    deed deed;
    int32_t serial, kind, value;
} operation;

typedef struct trial {
    burgh_world *world;
    burgh_random random;
    model_entity model[MAX_ENTITIES];
    burgh_entity handles[MAX_ENTITIES];
    int32_t count;
    operation batch[LARGEST_BATCH];
    uint32_t batch_size;
} trial;

static const int32_t days[] = {3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5, 8, 9, 7, 9, 3, 2, 3, 8, 4};

static int32_t draw(trial *test, int32_t limit) {
    return (int32_t)burgh_random_below(&test->random, (uint32_t)limit);
}

static int32_t draw_recent(trial *test) {
    return test->count - 1 - draw(test, test->count < 80 ? test->count : 80);
}

static operation draw_operation(trial *test) {
    static const deed deeds[] = {CREATE, CREATE,      DESTROY, SET,    SET,
                                 SET,    SET_DEFAULT, REMOVE,  REMOVE, SWITCH};
    operation drawn = {.deed = test->count > 0 ? deeds[draw(test, BURGH_COUNT(deeds))] : CREATE};
    drawn.serial = drawn.deed == CREATE ? test->count++ : draw_recent(test);
    drawn.kind = drawn.deed == SWITCH ? LAMP_KIND : draw(test, KINDS);
    drawn.value = drawn.kind == OWNER_KIND ? draw_recent(test) : draw(test, BURGH_COUNT(days));
    return drawn;
}

static void apply_to_model(trial *test, operation change) {
    model_entity *entity = &test->model[change.serial];
    entity->alive |= change.deed == CREATE;
    entity->doomed |= change.deed == DESTROY;
    if (change.deed == SET_DEFAULT && !entity->has[change.kind]) {
        const int32_t defaults[KINDS] = {7, 0, 0, 0, -1};
        change = (operation){SET, change.serial, change.kind, defaults[change.kind]};
    }
    if (change.deed == SET) {
        entity->off &= change.kind != LAMP_KIND || entity->has[LAMP_KIND];
        entity->has[change.kind] = true;
        entity->values[change.kind] = change.value;
    } else if (change.deed == REMOVE) {
        entity->has[change.kind] = false;
    } else if (change.deed == SWITCH) {
        entity->off = change.value % 2 == 0;
    }
}

static void bury_in_model(trial *test) {
    for (bool changed = true; changed;) {
        changed = false;
        for (model_entity *entity = test->model; entity < test->model + test->count; entity++) {
            int32_t owner = entity->has[OWNER_KIND] ? entity->values[OWNER_KIND] : -1;
            if (entity->alive && (entity->doomed || (owner >= 0 && !test->model[owner].alive))) {
                entity->alive = false;
                changed = true;
            }
        }
    }
}

typedef union any_value {
    int32_t number;
    burgh_list diary;
    burgh_entity owner;
} any_value;

static const void *data_for(const trial *test, operation change, any_value *room) {
    room->number = change.value;
    if (change.kind == DIARY_KIND) {
        room->diary = (burgh_list){(void *)days, (uint32_t)change.value, 0};
    } else if (change.kind == OWNER_KIND) {
        room->owner = test->handles[change.value];
    }
    return change.deed == SET ? room : NULL;
}

static void record_batch(burgh_job *job, void *context) {
    trial *test = context;
    for (uint32_t index = 0; index < test->batch_size; index++) {
        operation change = test->batch[index];
        burgh_commands *commands = burgh_job_commands(job, index);
        burgh_entity *entity = &test->handles[change.serial];
        any_value room;
        if (change.deed == CREATE) {
            *entity = burgh_commands_create(
                commands, BURGH_NO_ENTITY,
                &(burgh_value){BURGH_PSEUDO_RANDOM_SEED, &(uint64_t){change.serial}}, 1);
        } else if (change.deed == DESTROY) {
            burgh_commands_destroy(commands, *entity);
        } else if (change.deed == REMOVE) {
            burgh_commands_remove(commands, *entity, kinds[change.kind]);
        } else if (change.deed == SWITCH) {
            burgh_commands_switch(commands, *entity, LAMP, change.value % 2 != 0);
        } else {
            burgh_commands_set(commands, *entity, kinds[change.kind],
                               data_for(test, change, &room));
        }
    }
}

static burgh_status apply_directly(trial *test, operation change) {
    burgh_entity *entity = &test->handles[change.serial];
    any_value room;
    switch (change.deed) {
    case CREATE:
        return burgh_entity_create(
            test->world, BURGH_NO_ENTITY,
            &(burgh_value){BURGH_PSEUDO_RANDOM_SEED, &(uint64_t){change.serial}}, 1, entity, NULL);
    case DESTROY:
        return burgh_entity_destroy_many(test->world, entity, 1, NULL);
    case REMOVE:
        return burgh_entity_remove(test->world, *entity, kinds[change.kind], NULL);
    case SWITCH:
        return burgh_entity_switch(test->world, *entity, LAMP, change.value % 2 != 0, NULL);
    default:
        return burgh_entity_set(test->world, *entity, kinds[change.kind],
                                data_for(test, change, &room), NULL);
    }
}

static void learn_handles(burgh_job *job, void *context) {
    const uint64_t *serials = burgh_job_read(job, BURGH_PSEUDO_RANDOM_SEED);
    for (uint32_t row = 0; row < burgh_job_count(job); row++) {
        ((trial *)context)->handles[serials[row]] = burgh_job_entity(job, row);
    }
}

static void compare_entity(const trial *test, const model_entity *expected, burgh_entity entity) {
    for (int kind = 0; kind < KINDS; kind++) {
        const any_value *value = burgh_entity_get(test->world, entity, kinds[kind]);
        int32_t number = expected->values[kind];
        assert_int_equal(value != NULL, expected->has[kind]);
        if (value != NULL && kind == DIARY_KIND) {
            assert_int_equal(value->diary.count, number);
            assert_true(number == 0 ||
                        memcmp(value->diary.items, days, number * sizeof *days) == 0);
        } else if (value != NULL && kind == OWNER_KIND) {
            assert_same_entity(handle_in(test->world, entity, BURGH_OWNER),
                               number >= 0 ? test->handles[number] : BURGH_NO_ENTITY);
        } else if (value != NULL) {
            assert_int_equal(number_of(test->world, entity, kinds[kind]), number);
        }
    }
    assert_int_equal(burgh_entity_has(test->world, entity, LAMP),
                     expected->has[LAMP_KIND] && !expected->off);
}

static void compare(trial *test) {
    uint32_t living = 0;
    uint32_t lit = 0;
    for (int32_t serial = 0; serial < test->count; serial++) {
        const model_entity *expected = &test->model[serial];
        burgh_entity *entity = &test->handles[serial];
        assert_int_equal(burgh_entity_alive(test->world, *entity), expected->alive);
        if (expected->alive) {
            compare_entity(test, expected, *entity);
            living++;
            lit += expected->has[LAMP_KIND] && !expected->off;
        } else {
            /* One that died in the tick that made it has only a provisional handle. */
            *entity = entity->generation > INT32_MAX ? (burgh_entity){0, 1} : *entity;
        }
    }
    assert_int_equal(burgh_world_entity_count(test->world), living);
    assert_int_equal(count_with(test->world, LAMP), lit);
}

static void run_round(trial *test) {
    for (int32_t left = draw(test, 10); left > 0; left--) {
        operation change = draw_operation(test);
        bool stale = change.deed != CREATE && !test->model[change.serial].alive;
        assert_int_equal(apply_directly(test, change) == BURGH_ERROR_STALE_HANDLE, stale);
        apply_to_model(test, change);
        bury_in_model(test);
    }
    test->batch_size = (uint32_t)draw(test, LARGEST_BATCH);
    for (uint32_t index = 0; index < test->batch_size; index++) {
        test->batch[index] = draw_operation(test);
        apply_to_model(test, test->batch[index]);
    }
    bury_in_model(test);
    step(test->world, 1);
    assert_ok(burgh_query_each(test->world, add_query(test->world, NULL, 0), learn_handles, test,
                               &error));
    compare(test);
}

static uint64_t run_trial(uint64_t seed, uint32_t chunk_rows) {
    static trial test;
    memset(&test, 0, sizeof test);
    test.world = playground_create(BURGH_DEF(burgh_world_def, .max_chunk_rows = chunk_rows));
    test.random = burgh_random_stream(seed, 0, 0);
    add_system(test.world,
               (burgh_system_def){.name = "batch", .function = record_batch, .context = &test});
    for (int round = 0; round < 200; round++) {
        run_round(&test);
    }
    assert_true(burgh_world_entity_count(test.world) > 200);
    uint64_t hash = burgh_world_hash(test.world);
    burgh_world_destroy(test.world);
    return hash;
}

static void the_store_agrees_with_a_plain_model_at_any_chunk_size(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < (burgh_test_is_slow_build() ? 3 : 20); seed++) {
        assert_int_equal(run_trial(seed, 8), run_trial(seed, 0));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_store_agrees_with_a_plain_model_at_any_chunk_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
