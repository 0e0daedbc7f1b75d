/* Avoidance gives the same bits however the work is done, and is careful with memory. */
#include <math.h>

#include "arena.h"
#include "support/check.h"
#include "support/test_allocator.h"

/* Both models, a dense core, stragglers and a wall, with agents enough for several jobs. */
static arena *open_throng(burgh_world_def def, uint32_t count) {
    def.tick_seconds = ARENA_TOWN_TICK;
    arena *scene = arena_open(def);
    arena_wall(scene, (burgh_point2){0, -3}, (burgh_point2){1, 3});
    for (uint32_t number = 0; number < count; number++) {
        scene->model = number % 3 == 0 ? BURGH_AVOIDANCE_ORCA : BURGH_AVOIDANCE_PEDESTRIAN;
        double side = sqrt(count) * (number % 4 == 0 ? 1.5 : 0.5);
        burgh_point2 place = arena_free_place(scene, (arena_area){{-side, -side}, {side, side}});
        arena_add(scene, place, (burgh_point2){-place.x, -place.y}, number % 2 == 0);
    }
    return scene;
}

static uint64_t hash_after_a_run(burgh_world_def def) {
    arena *scene = open_throng(def, ARENA_MOST_WALKERS);
    assert_ok(burgh_world_step(scene->world, 40, &error));
    uint64_t hash = burgh_world_hash(scene->world);
    arena_close(scene);
    return hash;
}

static void hash_is_the_same_on_any_threads_back_end_and_chunk_size(void **state) {
    (void)state;
    uint64_t expected = hash_after_a_run((burgh_world_def){.flags = BURGH_WORLD_CHECKED});
    const burgh_world_def others[] = {
        {.thread_count = 2}, {.thread_count = 8, .max_chunk_rows = 8}, {.simd = BURGH_SIMD_SCALAR}};
    for (uint32_t number = 0; number < BURGH_COUNT(others); number++) {
        assert_true(hash_after_a_run(others[number]) == expected);
    }
}

/* Those who stand on another level are in nobody's way, but so many make the crowd a dense one. */
static arena *walk_above(uint32_t standing) {
    arena *scene = arena_open((burgh_world_def){.tick_seconds = ARENA_TOWN_TICK});
    burgh_world *world = scene->world;
    arena_wall(scene, (burgh_point2){0, -30}, (burgh_point2){1, 30});
    for (uint32_t number = 0; number < ARENA_MOST_WALKERS; number++) {
        scene->model = number % 3 == 0 ? BURGH_AVOIDANCE_ORCA : BURGH_AVOIDANCE_PEDESTRIAN;
        double side = number % 16 == 0 ? 5 : 70;
        burgh_point2 place = arena_free_place(scene, (arena_area){{-side, -side}, {side, side}});
        arena_add(scene, place, (burgh_point2){place.y, number % 5 == 0 ? place.y : -place.x},
                  false);
    }
    const burgh_value values[] = {
        {BURGH_TRANSFORM, NULL},
        {burgh_component_find(world, "Body"), &(burgh_body){ARENA_RADIUS, 0}},
        {burgh_component_find(world, "Level"), &(burgh_level){-1}},
        {burgh_component_find(world, "Avoidance"), NULL}};
    for (uint32_t number = 0; number < standing; number++) {
        assert_ok(
            burgh_entity_create(world, BURGH_NO_ENTITY, values, BURGH_COUNT(values), NULL, &error));
    }
    arena_run(scene, 15);
    return scene;
}

static void clusters_walk_just_as_one_crowd_would(void **state) {
    (void)state;
    arena *thin = walk_above(1);
    arena *dense = walk_above(100);
    for (uint32_t number = 0; number < thin->count; number++) {
        assert_memory_equal(&thin->walkers[number].place, &dense->walkers[number].place,
                            sizeof(burgh_point2));
    }
    arena_close(thin);
    arena_close(dense);
}

static void nonsense_in_one_agent_does_not_spread(void **state) {
    (void)state;
    arena *scene = open_throng((burgh_world_def){0}, 30);
    burgh_world *world = scene->world;
    const burgh_value broken[] = {
        {BURGH_TRANSFORM, NULL},
        {burgh_component_find(world, "Body"), &(burgh_body){NAN, INFINITY}},
        {burgh_component_find(world, "Velocity"), &(burgh_vector3){NAN, 1e30F, 0}},
        {burgh_component_find(world, "DesiredVelocity"), &(burgh_vector3){INFINITY, NAN, 0}},
        {burgh_component_find(world, "Avoidance"),
         &(burgh_avoidance){.distance = NAN, .time_gap = -1, .opposed = NAN, .model = 200}}};
    assert_ok(
        burgh_entity_create(world, BURGH_NO_ENTITY, broken, BURGH_COUNT(broken), NULL, &error));
    arena_run(scene, 40);
    assert_between(arena_furthest_from_goal(scene), 0, 1);
    arena_close(scene);
}

static void steady_ticks_allocate_nothing(void **state) {
    (void)state;
    burgh_test_memory memory = {0};
    arena *scene = arena_open((burgh_world_def){.tick_seconds = ARENA_TOWN_TICK,
                                                .allocator = burgh_test_allocator(&memory)});
    for (uint32_t number = 0; number < 60; number++) {
        burgh_point2 place = arena_free_place(scene, (arena_area){{0, 0}, {6, 6}});
        arena_add(scene, place, (burgh_point2){500, place.y}, false);
    }
    arena_run(scene, 5);
    long long calls = memory.calls;
    arena_run(scene, 30);
    assert_int_equal(memory.calls, calls);
    arena_close(scene);
}

static void tick_that_runs_out_of_memory_leaves_a_usable_world(void **state) {
    (void)state;
    for (long long failure = 1, calls = 1; failure <= calls; failure++) {
        burgh_test_memory memory = {0};
        arena *scene =
            open_throng((burgh_world_def){.allocator = burgh_test_allocator(&memory)}, 9);
        long long before = memory.calls;
        memory.fail_at = before + failure;
        burgh_status status = burgh_world_step(scene->world, 1, NULL);
        assert_true(status == BURGH_OK || status == BURGH_ERROR_OUT_OF_MEMORY);
        calls = memory.calls - before + (status != BURGH_OK);
        memory.fail_at = 0;
        arena_run(scene, 2);
        arena_close(scene);
        assert_int_equal(memory.blocks, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hash_is_the_same_on_any_threads_back_end_and_chunk_size),
        cmocka_unit_test(clusters_walk_just_as_one_crowd_would),
        cmocka_unit_test(nonsense_in_one_agent_does_not_spread),
        cmocka_unit_test(steady_ticks_allocate_nothing),
        cmocka_unit_test(tick_that_runs_out_of_memory_leaves_a_usable_world),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
