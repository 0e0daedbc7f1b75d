/* Playback moves neighbouring rows as runs. Nothing but its speed may show that. */
#include "ecs/playground.h"

enum { CROWD = 300, LONGEST = 90 };

typedef enum recording {
    AS_MANY,
    ONE_BY_ONE,
    KEPT_APART /* A command that does nothing lies between each and the next, so no run forms. */
} recording;

typedef struct trial {
    recording style;
    uint64_t dice;
    burgh_entity bystander;
    burgh_entity crowd[CROWD];
} trial;

static uint32_t roll(trial *test, uint32_t sides) {
    test->dice = test->dice * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(test->dice >> 33) % sides;
}

static void edit_range(trial *test, burgh_commands *commands, const burgh_entity *entities,
                       uint32_t count) {
    const burgh_component choices[] = {APPLES, BEANS, MARKED, LAMP, BEANS, MARKED};
    burgh_component component = choices[roll(test, BURGH_COUNT(choices))];
    bool sets = roll(test, 2) == 0;
    bool has_data = roll(test, 4) != 0 && component != MARKED;
    int32_t numbers[LONGEST];
    for (uint32_t index = 0; index < count; index++) {
        numbers[index] = (int32_t)roll(test, 1000);
    }
    if (test->style == AS_MANY && sets) {
        burgh_commands_set_many(commands, entities, count, component, has_data ? numbers : NULL);
    } else if (test->style == AS_MANY) {
        burgh_commands_remove_many(commands, entities, count, component);
    }
    for (uint32_t index = 0; test->style != AS_MANY && index < count; index++) {
        if (sets) {
            burgh_commands_set(commands, entities[index], component,
                               has_data ? &numbers[index] : NULL);
        } else {
            burgh_commands_remove(commands, entities[index], component);
        }
        if (test->style == KEPT_APART) {
            burgh_commands_remove(commands, test->bystander, DIARY);
        }
    }
}

/* Ranges that repeat, overlap and lie apart, with deaths and births among them. */
static void edit_ranges(burgh_job *job, void *context) {
    trial *test = context;
    burgh_commands *commands = burgh_job_commands(job, 0);
    uint32_t first = 0;
    uint32_t count = 0;
    for (uint32_t left = 1 + roll(test, 5); left > 0; left--) {
        if (count == 0 || roll(test, 2) == 0) {
            count = 1 + roll(test, LONGEST);
            first = roll(test, CROWD - count);
        }
        edit_range(test, commands, test->crowd + first, count);
        uint32_t accident = roll(test, 12);
        burgh_entity victim = test->crowd[roll(test, CROWD)];
        if (accident == 0) {
            burgh_commands_destroy(commands, victim);
        } else if (accident == 1) {
            burgh_commands_switch(commands, victim, LAMP, false);
        } else if (accident == 2) {
            burgh_commands_create(commands, victim, NULL, 0);
        }
    }
}

static uint64_t outcome(uint64_t seed, recording style, uint32_t chunk_rows) {
    burgh_world *world =
        playground_create(BURGH_DEF(burgh_world_def, .max_chunk_rows = chunk_rows));
    trial test = {.style = style, .dice = seed, .bystander = create_with(world, LAMP, 0)};
    create_numbered(world, APPLES, CROWD, test.crowd);
    add_system(world,
               (burgh_system_def){.name = "edit", .function = edit_ranges, .context = &test});
    step(world, 6);
    uint64_t hash = burgh_world_hash(world);
    burgh_world_destroy(world);
    return hash;
}

static void runs_give_what_single_moves_give_at_any_chunk_size(void **state) {
    (void)state;
    const uint32_t chunk_rows[] = {8, 40, 4096};
    for (uint64_t seed = 1; seed <= (burgh_test_is_slow_build() ? 40 : 400); seed++) {
        uint64_t expected = outcome(seed, KEPT_APART, 4096);
        for (uint32_t size = 0; size < BURGH_COUNT(chunk_rows); size++) {
            assert_int_equal(outcome(seed, AS_MANY, chunk_rows[size]), expected);
            assert_int_equal(outcome(seed, ONE_BY_ONE, chunk_rows[size]), expected);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(runs_give_what_single_moves_give_at_any_chunk_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
