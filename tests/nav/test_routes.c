/* Routes: worked cases, and the plain search and the index against Dijkstra, leg for leg. */
#include "dijkstra.h"
#include "scenes.h"

#include "base/error.h"
#include "nav/streets/claim.h"
#include "nav/streets/graph.h"
#include "support/test_allocator.h"

#include <string.h>

static float smoky_first_street(burgh_street street, void *context) {
    (void)context;
    return street == 1 ? 3 : 0;
}

static float varied(burgh_street street, void *context) {
    (void)context;
    return 1 + (float)(street * 7 % 11) / 4;
}

static void clean_route_goes_round_the_smoke(void **state) {
    (void)state;
    burgh_world *world = scene_world(1);
    scene_street(world, POINTS({0, 0}, {100, 0}));
    scene_street(world, POINTS({100, 0}, {100, 50}, {0, 50}, {0, 0}));
    burgh_place from = {scene_street(world, POINTS({0, 0}, {-10, 0})), 4};
    burgh_place to = {scene_street(world, POINTS({100, 0}, {110, 0})), 7};
    assert_ok(
        burgh_streets_weigh(world, BURGH_WEIGHTING_CLEANEST, smoky_first_street, NULL, &error));

    burgh_route route;
    assert_ok(burgh_route_find(world, NULL, from, to, BURGH_WEIGHTING_SHORTEST, &route, &error));
    assert_int_equal(route.leg_count, 3);
    assert_memory_equal(route.legs, ((const int32_t[]){-3, 1, 4}), 12);
    assert_int_equal(route.cost, 11100);
    assert_near(route.length, 111, 0);
    assert_ok(burgh_route_find(world, NULL, from, to, BURGH_WEIGHTING_CLEANEST, &route, &error));
    assert_memory_equal(route.legs, ((const int32_t[]){-3, -2, 4}), 12);
    assert_near(route.length, 211, 0);

    /* Between the two ends of the long street, the short cut wins. */
    assert_ok(burgh_route_find(world, NULL, (burgh_place){2, 5}, (burgh_place){2, 195}, 0, &route,
                               &error));
    assert_memory_equal(route.legs, ((const int32_t[]){-2, -1, -2}), 12);
    assert_ok(burgh_route_find(world, NULL, (burgh_place){1, 80}, (burgh_place){1, 70}, 1, &route,
                               &error));
    assert_int_equal(route.leg_count, 1);
    assert_int_equal(route.legs[0], -1);
    assert_int_equal(route.cost, 3000);
    assert_near(route.length, 10, 0);

    assert_fails(burgh_route_find(world, NULL, from, to, 4, &route, &error),
                 BURGH_ERROR_INVALID_ARGUMENT, "0 to 3");
    assert_fails(burgh_route_find(world, NULL, from, (burgh_place){9, 0}, 0, &route, &error),
                 BURGH_ERROR_NOT_FOUND, "street 9");
    assert_fails(burgh_streets_weigh(world, 0, varied, NULL, &error), BURGH_ERROR_INVALID_ARGUMENT,
                 "1 to 3");
    burgh_world_destroy(world);
}

/* Without the index, and then with it. */
static void check_against_dijkstra(burgh_world *world, uint32_t starts, uint64_t seed) {
    assert_ok(burgh_streets_weigh(world, 2, varied, NULL, &error));
    uint64_t hash = burgh_world_hash(world);
    for (uint32_t pass = 0; pass < 2; pass++) {
        burgh_random random = burgh_random_stream(seed, 0, 0);
        for (uint32_t start = 0; start < starts; start++) {
            burgh_place places[100];
            for (uint32_t index = 0; index < BURGH_COUNT(places); index++) {
                places[index] = scene_any_place(world, &random);
            }
            places[1] = (burgh_place){places[0].street, 0};
            dijkstra_check_routes(world, start % 2 * 2, start % 2 ? varied : NULL, places[0],
                                  places, BURGH_COUNT(places));
            /* These have been found before, one way round or the other. */
            dijkstra_check_routes(world, 0, NULL, places[2], places, 2);
            dijkstra_check_routes(world, 0, NULL, places[0], places, 10);
        }
        assert_ok(burgh_streets_prepare(world, &error));
    }
    assert_int_equal(burgh_world_hash(world), hash);
}

static void routes_equal_dijkstra_on_rough_towns_as_they_change(void **state) {
    (void)state;
    for (uint32_t side = 2; side <= (burgh_test_is_slow_build() ? 14U : 30U); side += 4) {
        burgh_world *world = scene_world(1);
        scene_lattice(world, side, true, side);
        burgh_random random = burgh_random_stream(side, 1, 0);
        check_against_dijkstra(world, 12, side);
        for (uint32_t removal = 0; removal < side; removal++) {
            assert_ok(burgh_street_remove(world, scene_any_place(world, &random).street, &error));
        }
        check_against_dijkstra(world, 6, side);
        scene_lattice(world, side / 2, true, side);
        check_against_dijkstra(world, 6, side);
        burgh_world_destroy(world);
    }
}

/* A straight street between two junctions, by way of a new one that a spur may leave. */
static void add_short_cut(burgh_world *world, burgh_random *random) {
    burgh_junction_info ends[2];
    for (uint32_t end = 0; end < 2; end++) {
        burgh_street_info street;
        assert_true(burgh_street_describe(world, scene_any_place(world, random).street, &street));
        assert_true(burgh_junction_describe(world, street.end, &ends[end]));
    }
    burgh_point2 middle = burgh_point2_between(ends[0].position, ends[1].position, 0.4);
    middle.x += 1;
    scene_street(world, POINTS({middle.x, middle.y + 30}, middle));
    scene_street(world, POINTS(middle, ends[0].position));
    scene_street(world, POINTS(ends[1].position, middle));
}

/* Routes pay for the next index as they go, so edits and new factors catch it at every stage. */
static void routes_equal_dijkstra_while_a_stale_index_guides_them(void **state) {
    (void)state;
    burgh_world *world = scene_world(1);
    scene_lattice(world, 20, true, 7);
    burgh_random random = burgh_random_stream(7, 0, 0);
    assert_ok(burgh_streets_prepare(world, &error));
    for (uint32_t round = 0; round < (burgh_test_is_slow_build() ? 40U : 240U); round++) {
        burgh_street street = scene_any_place(world, &random).street;
        if (round % 3 == 0) {
            add_short_cut(world, &random);
        } else if (round % 3 == 1) {
            assert_ok(burgh_street_set_closed(world, street, true, &error));
            assert_ok(burgh_street_set_closed(world, street, round % 2, &error));
        }
        bool is_weighed = round % 5 == 0;
        if (is_weighed) {
            assert_ok(burgh_streets_weigh(world, 2, varied, NULL, &error));
        }
        for (uint32_t left = 1 + burgh_random_below(&random, 8); left > 0; left--) {
            burgh_place places[40];
            for (uint32_t index = 0; index < BURGH_COUNT(places); index++) {
                places[index] = scene_any_place(world, &random);
            }
            bool weighs = is_weighed && left % 2;
            dijkstra_check_routes(world, weighs ? 2 : 0, weighs ? varied : NULL, places[0], places,
                                  BURGH_COUNT(places));
            assert_ok(burgh_world_step(world, 16, &error));
        }
    }
    burgh_world_destroy(world);
}

static float varied_otherwise(burgh_street street, void *context) {
    return varied(street + 5, context);
}

static void check_some_routes(const burgh_world *world, burgh_street_factor_function *factor,
                              burgh_random *random) {
    burgh_place places[12];
    for (uint32_t index = 0; index < BURGH_COUNT(places); index++) {
        places[index] = scene_any_place(world, random);
    }
    dijkstra_check_routes(world, 2, factor, places[0], places, BURGH_COUNT(places));
}

/* The first draft is indexed in good time. Edits, and factors set at once, upset the others. */
static void routes_equal_dijkstra_before_and_after_a_draft_takes_effect(void **state) {
    (void)state;
    burgh_world *world = scene_world(1);
    scene_lattice(world, 14, true, 3);
    burgh_random random = burgh_random_stream(3, 0, 0);
    for (uint32_t upset = 0; upset < 42; upset += 3) {
        assert_ok(burgh_streets_weigh(world, 2, varied, NULL, &error));
        assert_ok(burgh_streets_prepare(world, &error));
        for (uint32_t slice = 1; slice == 1 || burgh_streets_weighing(world, 2); slice++) {
            check_some_routes(world, varied, &random);
            if (slice == upset && upset % 2 == 0) {
                burgh_street street = scene_any_place(world, &random).street;
                assert_ok(burgh_street_remove(world, street, &error));
            } else if (slice == upset) {
                assert_ok(burgh_streets_weigh(world, 2, varied, NULL, &error));
            }
            assert_ok(burgh_streets_weigh_slice(world, 2, 100, varied_otherwise, NULL, &error));
        }
        check_some_routes(world, varied_otherwise, &random);
    }
    burgh_world_destroy(world);
}

static void routes_equal_dijkstra_on_a_grid_full_of_equal_lengths(void **state) {
    (void)state;
    burgh_world *world = scene_world(1);
    scene_lattice(world, 24, false, 0);
    check_against_dijkstra(world, burgh_test_is_slow_build() ? 8 : 60, 5);
    burgh_world_destroy(world);
}

/* Closed streets use up numbers, so that every street of the grid gets the same hash. */
static void routes_equal_dijkstra_where_even_the_hashes_tie(void **state) {
    (void)state;
    enum { LAST_STREET = 200000, HASHES = 1 << 14 };
    uint8_t counts[HASHES] = {0};
    uint32_t commonest = 0;
    for (burgh_street street = 1; street <= LAST_STREET; street++) {
        uint32_t hash = dijkstra_street_hash(street);
        counts[hash]++;
        commonest = counts[hash] > counts[commonest] ? hash : commonest;
    }
    assert_true(counts[commonest] >= 24);
    burgh_world *world = scene_world(1);
    uint32_t laid = 0;
    for (burgh_street street = 1; street <= LAST_STREET; street++) {
        bool is_real = dijkstra_street_hash(street) == commonest;
        uint32_t across = laid / 2 % 12 / 3;
        double along = laid / 2 % 3 * 100.0;
        const burgh_point2 points[3][2] = {{{along, across * 100.0}, {along + 100, across * 100.0}},
                                           {{across * 100.0, along}, {across * 100.0, along + 100}},
                                           {{5000, 5000}, {5001, 5000}}};
        assert_ok(burgh_street_add(
            world,
            BURGH_DEF(burgh_street_def, .points = points[is_real ? laid % 2 : 2], .point_count = 2,
                      .flags = is_real ? 0 : BURGH_STREET_CLOSED),
            NULL, &error));
        laid += is_real;
    }
    burgh_place places[3 * UINT8_MAX];
    uint32_t count = 0;
    for (burgh_street street = 1; street <= LAST_STREET; street++) {
        for (uint32_t half = 0; half <= 2 && dijkstra_street_hash(street) == commonest; half++) {
            places[count++] = (burgh_place){street, 50.0F * (float)half};
        }
    }
    for (uint32_t pass = 0; pass < 2; pass++) {
        for (uint32_t start = 0; start < count; start += burgh_test_is_slow_build() ? 10 : 2) {
            dijkstra_check_routes(world, 0, NULL, places[start], places, count);
        }
        assert_ok(burgh_streets_prepare(world, &error));
    }
    burgh_world_destroy(world);
}

/* ---- From jobs ---- */

static void route_and_tally(burgh_job *job, void *context) {
    burgh_world *world = burgh_job_world(job);
    for (uint32_t item = 0; item < burgh_job_count(job); item++) {
        burgh_random random =
            burgh_random_stream(burgh_world_tick(world), burgh_job_first(job) + item, 0);
        burgh_place from = scene_any_place(world, &random);
        burgh_place to = scene_any_place(world, &random);
        burgh_route route;
        if (burgh_route_find(world, job, from, to, item % 2, &route, NULL) == BURGH_OK) {
            burgh_counter_add(
                world, *(const burgh_counter *)context,
                burgh_hash_bytes(route.legs, route.leg_count * sizeof(int32_t), route.cost));
        }
    }
}

static void route_in_parallel(burgh_job *job, void *context) {
    burgh_job_for(job, 32, 4, route_and_tally, context);
}

static burgh_world *busy_world(const burgh_world_def *def) {
    burgh_world *world = NULL;
    burgh_counter tally = 0;
    assert_ok(burgh_world_create(def, &world, &error));
    scene_lattice(world, 16, true, 9);
    assert_ok(burgh_streets_weigh(world, 1, varied, NULL, &error));
    assert_ok(burgh_counter_register(world, "test.routes", &tally, &error));
    burgh_term streets = {burgh_resource_find(world, BURGH_STREETS_RESOURCE), BURGH_RESOURCE};
    assert_ok(burgh_system_register(world,
                                    BURGH_DEF(burgh_system_def, .name = "test.route",
                                              .function = route_in_parallel, .context = &tally,
                                              .context_size = sizeof tally, .terms = &streets,
                                              .term_count = 1),
                                    NULL, &error));
    return world;
}

static void jobs_get_the_same_routes_whenever_the_index_comes(void **state) {
    (void)state;
    burgh_world *prepared = busy_world(BURGH_DEF(burgh_world_def, .flags = BURGH_WORLD_CHECKED));
    burgh_world *threaded = busy_world(BURGH_DEF(burgh_world_def, .thread_count = 4));
    assert_ok(burgh_streets_prepare(prepared, &error));
    assert_ok(burgh_world_step(prepared, 80, &error));
    assert_ok(burgh_world_step(threaded, 80, &error));
    assert_int_not_equal(burgh_counter_get(prepared, burgh_counter_find(prepared, "test.routes")),
                         0);
    assert_int_equal(burgh_world_hash(prepared), burgh_world_hash(threaded));
    burgh_world_destroy(prepared);
    burgh_world_destroy(threaded);
}

static void busy_world_builds_its_index_and_then_stops_allocating(void **state) {
    (void)state;
    burgh_test_memory memory = {0};
    burgh_world *world =
        busy_world(BURGH_DEF(burgh_world_def, .allocator = burgh_test_allocator(&memory)));
    assert_ok(burgh_world_step(world, 80, &error));
    long long calls = memory.calls;
    assert_ok(burgh_streets_prepare(world, &error));
    assert_ok(burgh_world_step(world, 80, &error));
    assert_int_equal(memory.calls, calls);
    burgh_world_destroy(world);
}

/* Does to the graph what a load does once it has replaced the state. */
static burgh_status reload(burgh_world *world, burgh_error *error) {
    burgh_resource resource = burgh_resource_find(world, BURGH_STREETS_RESOURCE);
    const burgh_resource_def *def = burgh_resource_describe(world, resource);
    burgh_graph *graph = burgh_resource_edit(world, resource);
    def->release(burgh_world_allocator(world), graph);
    memset(&graph->junction_links, 0, sizeof *graph - offsetof(burgh_graph, junction_links));
    return def->rebuild(world, graph, error);
}

static void rebuilt_caches_change_nothing_and_damage_is_refused(void **state) {
    (void)state;
    burgh_world *worlds[] = {busy_world(NULL), busy_world(NULL)};
    for (uint32_t index = 0; index < 2; index++) {
        assert_ok(burgh_street_remove(worlds[index], 5, &error));
        assert_ok(index == 0 ? burgh_streets_prepare(worlds[index], &error)
                             : reload(worlds[index], &error));
        scene_lattice(worlds[index], 3, true, 9);
        assert_ok(burgh_world_step(worlds[index], 10, &error));
    }
    assert_int_equal(burgh_world_hash(worlds[0]), burgh_world_hash(worlds[1]));
    assert_int_equal(burgh_street_part(worlds[0], 9), burgh_street_part(worlds[1], 9));

    ((burgh_street_record *)burgh_graph_of(worlds[0])->streets.items)[2].ends[1] = 1000000;
    assert_fails(reload(worlds[0], &error), BURGH_ERROR_BAD_DATA, "street 3");
    ((uint16_t *)burgh_graph_of(worlds[1])->weightings[1].factors.items)[0] = 0;
    assert_fails(reload(worlds[1], &error), BURGH_ERROR_BAD_DATA, "factors");
    burgh_world_destroy(worlds[0]);
    burgh_world_destroy(worlds[1]);
}

static burgh_status lay_and_route(burgh_world *world, burgh_error *error) {
    burgh_street street = 0;
    for (uint32_t index = 0; index < 24; index++) {
        const burgh_point2 points[] = {{index * 100.0, 0}, {index * 100.0 + 100, 0}};
        BURGH_TRY(burgh_street_add(world,
                                   BURGH_DEF(burgh_street_def, .points = points, .point_count = 2),
                                   &street, error));
    }
    BURGH_TRY(burgh_streets_weigh(world, 1, varied, NULL, error));
    BURGH_TRY(burgh_streets_prepare(world, error));
    burgh_route route;
    BURGH_TRY(burgh_route_find(world, NULL, (burgh_place){1, 0}, (burgh_place){street, 100}, 0,
                               &route, error));
    assert_near(route.length, 2400, 0);
    return BURGH_OK;
}

static void any_allocation_may_fail(void **state) {
    (void)state;
    scene_refuse_each_allocation(lay_and_route);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(clean_route_goes_round_the_smoke),
        cmocka_unit_test(routes_equal_dijkstra_on_rough_towns_as_they_change),
        cmocka_unit_test(routes_equal_dijkstra_while_a_stale_index_guides_them),
        cmocka_unit_test(routes_equal_dijkstra_before_and_after_a_draft_takes_effect),
        cmocka_unit_test(routes_equal_dijkstra_on_a_grid_full_of_equal_lengths),
        cmocka_unit_test(routes_equal_dijkstra_where_even_the_hashes_tie),
        cmocka_unit_test(jobs_get_the_same_routes_whenever_the_index_comes),
        cmocka_unit_test(busy_world_builds_its_index_and_then_stops_allocating),
        cmocka_unit_test(rebuilt_caches_change_nothing_and_damage_is_refused),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
