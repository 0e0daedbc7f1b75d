/* One busy scene, with every merger and mover, must give the same bits however it is run. */
#include "stage.h"

enum { SAMPLES = 21 };

static const char *const assets[] = {"sheep", "sheep", "sheep", "bird", "sheep", "wolf", "guard"};

static void define_cast(burgh_world *world) {
    add_tag(world, "sheep");
    add_tag(world, "wolf");
    DEFINE(world, "sheep", GROUP("herd", TEXT("tag", "sheep"), NUMBER("body_size", 1)),
           GROUP("wolves", TEXT("tag", "wolf"), NUMBER("distance", 9)), {.kind = "separation"},
           {.kind = "alignment"}, {.kind = "cohesion"}, {.kind = "evade", .group = "wolves"},
           {.kind = "avoid_walls"}, MOVER("terrain"), {BURGH_ROLE_COMPONENT, .kind = "sheep"});
    DEFINE(world, "wolf", GROUP("prey", TEXT("tag", "sheep"), NUMBER("field_of_view", 150)),
           {.kind = "pursue"}, {.kind = "wander"}, MERGER("first_by_priority"),
           {BURGH_ROLE_COMPONENT, .kind = "wolf"});
    DEFINE(world, "bird", {.kind = "separation"}, {.kind = "wander"}, {.kind = "keep_height"},
           MERGER("weighted_blend"),
           {BURGH_ROLE_MOVER, .kind = "flying",
            BURGH_PARAMETERS(ITEM("wrap_size", 0, 90), ITEM("wrap_size", 1, 90))});
    DEFINE(world, "guard", {.kind = "context_wander"}, {.kind = "context_avoid_neighbours"},
           MERGER("context"));
}

static void check_explanations(burgh_world *world, const burgh_entity *agents) {
    burgh_vector3 foretold[SAMPLES];
    for (uint32_t agent = 0; agent < SAMPLES; agent++) {
        burgh_explanation *why;
        assert_ok(burgh_steering_explain(world, agents[agent], &why, &error));
        foretold[agent] = *(const burgh_vector3 *)why->outcomes[0].data;
        burgh_explanation_destroy(why);
    }
    run(world, 1);
    for (uint32_t agent = 0; agent < SAMPLES; agent++) {
        assert_memory_equal(look(world, agents[agent], "DesiredVelocity"), &foretold[agent],
                            sizeof *foretold);
    }
}

static uint64_t play(burgh_world_def def, bool explained) {
    def.struct_size = sizeof def;
    def.tick_seconds = 0.1;
    burgh_world *world;
    assert_ok(burgh_world_create(&def, &world, &error));
    define_cast(world);
    add_wall(world, (burgh_point2){-30, 5}, (burgh_point2){30, -5});
    burgh_random random = burgh_random_stream(1, 2, 3);
    burgh_entity agents[SAMPLES];
    for (uint32_t agent = 0; agent < 6000; agent++) {
        double x = (burgh_random_unit(&random) - 0.5) * 130;
        double y = (burgh_random_unit(&random) - 0.5) * 130;
        burgh_entity made = add_agent(world, assets[agent % BURGH_COUNT(assets)], x, y, 0);
        agents[agent % SAMPLES] = made;
        if (agent % 70 == 0) {
            assert_ok(burgh_steering_override(world, made, "cohesion",
                                              &(burgh_parameter)NUMBER("weight", agent / 6000.0),
                                              &error));
        }
    }
    run(world, burgh_test_is_slow_build() ? 1 : 10);
    if (explained) {
        check_explanations(world, agents);
    } else {
        run(world, 1);
    }
    uint64_t hash = burgh_world_hash(world);
    burgh_world_destroy(world);
    return hash;
}

static void threads_back_ends_chunks_and_explaining_leave_the_hash_alone(void **state) {
    (void)state;
    uint64_t expected = play((burgh_world_def){0}, false);
    assert_true(play((burgh_world_def){.flags = BURGH_WORLD_CHECKED}, true) == expected);
    assert_true(play((burgh_world_def){.thread_count = 2}, false) == expected);
    assert_true(play((burgh_world_def){.thread_count = 8, .max_chunk_rows = 24}, false) ==
                expected);
    assert_true(play((burgh_world_def){.simd = BURGH_SIMD_SCALAR}, false) == expected);
    assert_true(play((burgh_world_def){.seed = 1}, false) != expected);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_back_ends_chunks_and_explaining_leave_the_hash_alone)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
