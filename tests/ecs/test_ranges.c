/* Commands on long ranges of entities, which move whole chunks at a time, against a plain model. */
#include "playground.h"

enum { ENTITIES = 700, TICKS = 60, EDITS_IN_A_TICK = 3, SEEDS = 12 };

typedef struct orchard {
    burgh_random random;
    burgh_entity entities[ENTITIES];
    int32_t apples[ENTITIES];
    int32_t values[2][ENTITIES]; /* Of each component that comes and goes. */
    bool has[2][ENTITIES];
} orchard;

static const burgh_component passing[2] = {BEANS, LAMP};

static void edit_ranges(burgh_job *job, void *context) {
    orchard *model = context;
    burgh_commands *commands = burgh_job_commands(job, 0);
    for (uint32_t left = 1 + burgh_random_below(&model->random, EDITS_IN_A_TICK); left > 0;
         left--) {
        uint32_t first = burgh_random_below(&model->random, ENTITIES);
        uint32_t count = burgh_random_below(&model->random, ENTITIES - first + 1);
        uint32_t which = burgh_random_below(&model->random, 4) == 0;
        bool adds = burgh_random_below(&model->random, 2) == 0;
        for (uint32_t index = first; index < first + count; index++) {
            model->has[which][index] = adds;
            model->values[which][index] = (int32_t)burgh_random_below(&model->random, 1000);
        }
        if (adds) {
            burgh_commands_set_many(commands, model->entities + first, count, passing[which],
                                    model->values[which] + first);
        } else {
            burgh_commands_remove_many(commands, model->entities + first, count, passing[which]);
        }
    }
}

static void assert_matches(burgh_world *world, const orchard *model) {
    for (uint32_t which = 0; which < 2; which++) {
        uint32_t holders = 0;
        for (uint32_t index = 0; index < ENTITIES; index++) {
            burgh_entity entity = model->entities[index];
            assert_int_equal(number_of(world, entity, APPLES), model->apples[index]);
            assert_int_equal(burgh_entity_has(world, entity, passing[which]),
                             model->has[which][index]);
            if (model->has[which][index]) {
                assert_int_equal(number_of(world, entity, passing[which]),
                                 model->values[which][index]);
                holders++;
            }
        }
        assert_int_equal(count_with(world, passing[which]), holders);
    }
    assert_int_equal(count_with(world, APPLES), ENTITIES);
}

static uint64_t play(uint64_t seed, uint32_t chunk_rows) {
    orchard model = {.random = burgh_random_stream(seed, 0, 0)};
    burgh_world *world =
        playground_create(BURGH_DEF(burgh_world_def, .max_chunk_rows = chunk_rows));
    create_numbered(world, APPLES, ENTITIES, model.entities);
    assert_ok(burgh_entity_get_many(world, model.entities, ENTITIES, APPLES, model.apples, &error));
    add_system(world,
               (burgh_system_def){.name = "edit", .function = edit_ranges, .context = &model});
    for (uint32_t tick = 0; tick < TICKS; tick++) {
        step(world, 1);
        assert_matches(world, &model);
    }
    uint64_t hash = burgh_world_hash(world);
    burgh_world_destroy(world);
    return hash;
}

static void ranges_keep_every_value_and_one_order_whatever_the_size_of_chunks(void **state) {
    (void)state;
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        /* No range fills one of these chunks, and most fill several of the others. */
        uint64_t hash = play(seed, 0);
        assert_int_equal(play(seed, 8), hash);
        assert_int_equal(play(seed, 40), hash);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ranges_keep_every_value_and_one_order_whatever_the_size_of_chunks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
