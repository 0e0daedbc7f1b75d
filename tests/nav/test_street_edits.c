/* Edits of the street graph: closing, parts, numbers that come back, and factors. */
#include "scenes.h"

#include "nav/streets/claim.h"

static burgh_streets_summary summary_of(const burgh_world *world) {
    burgh_streets_summary summary = {.struct_size = sizeof summary};
    assert_ok(burgh_streets_summarise(world, &summary, &error));
    return summary;
}

static burgh_world *claimed_world(void) {
    burgh_world *world = scene_world(1);
    assert_ok(burgh_streets_install(world, &error));
    burgh_streets_claim(world);
    return world;
}

static burgh_street piece(burgh_world *world, burgh_point2 from, burgh_point2 to,
                          burgh_street parent) {
    const burgh_point2 ends[] = {from, to};
    burgh_street street = 0;
    assert_ok(burgh_claimed_street_add(
        world, BURGH_DEF(burgh_street_def, .points = ends, .point_count = 2), parent, &street,
        &error));
    return street;
}

static uint64_t cost_of(const burgh_world *world, burgh_street street) {
    burgh_route route;
    assert_ok(burgh_route_find(world, NULL, (burgh_place){street, 0}, (burgh_place){street, 10}, 2,
                               &route, &error));
    return route.cost;
}

static float its_number(burgh_street street, void *offset) {
    return (float)street + *(const float *)offset;
}

static burgh_world *fork_of(const burgh_world *world) {
    burgh_snapshot *snapshot = NULL;
    burgh_world *copy = claimed_world();
    assert_ok(burgh_snapshot_take(world, &snapshot, &error));
    assert_ok(burgh_snapshot_restore(copy, snapshot, &error));
    burgh_snapshot_destroy(snapshot);
    return copy;
}

static void closed_street_is_gone_round_and_keeps_its_factor(void **state) {
    (void)state;
    burgh_world *world = scene_world(1);
    burgh_place from = {scene_street(world, POINTS({-10, 0}, {0, 0})), 10};
    burgh_street direct = scene_street(world, POINTS({0, 0}, {100, 0}));
    scene_street(world, POINTS({0, 0}, {0, 50}, {100, 50}, {100, 0}));
    burgh_place to = {scene_street(world, POINTS({100, 0}, {110, 0})), 0};
    assert_ok(burgh_streets_weigh(world, 2, its_number, &(float){0}, &error));
    burgh_route route;
    for (uint32_t round = 0; round < 4; round++) {
        assert_ok(burgh_street_set_closed(world, direct, round % 2 == 0, &error));
        assert_ok(burgh_route_find(world, NULL, from, to, 0, &route, &error));
        assert_near(route.length, round % 2 == 0 ? 200 : 100, 0);
    }
    assert_int_equal(cost_of(world, direct), 2000);
    assert_fails(burgh_street_set_closed(world, 9, true, &error), BURGH_ERROR_NOT_FOUND,
                 "no street 9");
    burgh_world_destroy(world);
}

static void both_halves_keep_the_factor_also_of_a_draft(void **state) {
    (void)state;
    burgh_world *world = claimed_world();
    burgh_street gone = piece(world, (burgh_point2){0, 0}, (burgh_point2){40, 0}, 0);
    burgh_street whole = piece(world, (burgh_point2){0, 0}, (burgh_point2){100, 0}, 0);
    piece(world, (burgh_point2){0, 90}, (burgh_point2){10, 90}, 0);
    assert_ok(burgh_streets_weigh(world, 2, its_number, &(float){4}, &error));
    burgh_claimed_streets_remove(world, &gone, 1);
    assert_ok(burgh_streets_weigh_slice(world, 2, 2, its_number, &(float){10}, &error));

    burgh_street west = piece(world, (burgh_point2){0, 0}, (burgh_point2){40, 0}, whole);
    burgh_street east = piece(world, (burgh_point2){40, 0}, (burgh_point2){100, 0}, whole);
    burgh_claimed_streets_remove(world, &whole, 1);
    assert_int_equal(west, 1);
    assert_int_equal(east, 4);
    assert_int_equal(cost_of(world, west), 6000);
    assert_int_equal(cost_of(world, east), 6000);

    burgh_world *copy = fork_of(world);
    for (uint32_t slice = 0; slice < 1 + 32; slice++) {
        assert_true(burgh_streets_weighing(copy, 2));
        assert_int_equal(cost_of(copy, west), 6000);
        assert_ok(burgh_streets_weigh_slice(copy, 2, 2, its_number, &(float){10}, &error));
    }
    assert_false(burgh_streets_weighing(copy, 2));
    assert_int_equal(cost_of(copy, west), 12000);
    assert_int_equal(cost_of(copy, east), 14000);
    assert_int_equal(piece(copy, (burgh_point2){0, 0}, (burgh_point2){100, 0}, 0), whole);
    assert_int_equal(cost_of(copy, whole), 1000);
    burgh_world_destroy(copy);
    burgh_world_destroy(world);
}

static void graph_of_a_town_does_not_grow_with_its_edits(void **state) {
    (void)state;
    burgh_world *world = claimed_world();
    piece(world, (burgh_point2){0, 0}, (burgh_point2){100, 0}, 0);
    for (uint32_t round = 0; round < 10000; round++) {
        burgh_street street = piece(world, (burgh_point2){5, 9}, (burgh_point2){5, 99}, 0);
        burgh_claimed_streets_remove(world, &street, 1);
    }
    assert_int_equal(summary_of(world).last_street, 2);
    assert_int_equal(summary_of(world).last_junction, 4);
    assert_near(summary_of(world).maximum.y, 0, 0);
    burgh_world_destroy(world);
}

static void a_removed_number_never_goes_to_another_street(void **state) {
    (void)state;
    burgh_world *world = claimed_world();
    const burgh_point2 ends[] = {{0, 0}, {100, 0}};
    burgh_street first = piece(world, ends[0], ends[1], 0);
    burgh_claimed_streets_remove(world, &first, 1);
    assert_int_equal(piece(world, ends[1], ends[0], 0), 2);
    assert_int_equal(piece(world, (burgh_point2){0, 0.001}, ends[1], 0), 3);
    burgh_street bridge = 0;
    assert_ok(burgh_claimed_street_add(
        world, BURGH_DEF(burgh_street_def, .points = ends, .point_count = 2, .level = 1), 0,
        &bridge, &error));
    assert_int_equal(bridge, 4);
    assert_false(burgh_street_describe(world, first, NULL));
    burgh_junction_info junction;
    assert_true(burgh_junction_describe(world, 1, &junction) && junction.position.y == 0);
    assert_int_equal(summary_of(world).last_junction, 3);

    burgh_world *copy = fork_of(world);
    assert_int_equal(piece(copy, ends[0], ends[1], 0), first);
    assert_int_equal(piece(copy, ends[0], ends[1], 0), 5);
    burgh_world_destroy(copy);
    burgh_world_destroy(world);
}

/* Names each part after its lowest junction, by passing names along streets until none changes. */
static void check_parts(const burgh_world *world) {
    burgh_junction names[256];
    double lengths[BURGH_COUNT(names)] = {0};
    burgh_streets_summary summary = summary_of(world);
    assert_true(summary.last_junction < BURGH_COUNT(names));
    for (uint32_t junction = 0; junction < BURGH_COUNT(names); junction++) {
        names[junction] = junction;
    }
    burgh_street_info info;
    for (burgh_street street = 1; street <= summary.last_street; street++) {
        if (burgh_street_describe(world, street, &info) && info.flags == 0 &&
            names[info.start] != names[info.end]) {
            names[info.start] = names[info.end] = BURGH_MIN(names[info.start], names[info.end]);
            street = 0;
        }
    }
    for (burgh_street street = 1; street <= summary.last_street; street++) {
        bool is_open = burgh_street_describe(world, street, &info) && info.flags == 0;
        assert_int_equal(burgh_street_part(world, street), is_open ? names[info.start] : 0);
        lengths[is_open ? names[info.start] : 0] += is_open ? info.length : 0;
    }
    uint32_t longest = 0;
    for (uint32_t name = 1; name < BURGH_COUNT(names); name++) {
        longest = lengths[name] > lengths[longest] ? name : longest;
    }
    assert_int_equal(summary.main_part, longest);
}

static void edit_at_random(burgh_world *world, burgh_random random) {
    burgh_street street = 1 + burgh_random_below(&random, summary_of(world).last_street + 1);
    uint32_t choice = burgh_random_below(&random, 10);
    burgh_point2 from = {0, 100.0 * burgh_random_below(&random, 8)};
    from.x = 100.0 * burgh_random_below(&random, 8);
    if (choice < 4) {
        piece(world, from, (burgh_point2){from.x + choice % 2 * 100, from.y + ~choice % 2 * 100},
              0);
    } else if (choice < 8) {
        burgh_claimed_streets_remove(world, &street, 1);
    } else {
        burgh_claimed_street_close(world, street, choice == 8);
    }
}

static void parts_and_numbers_follow_from_the_state_alone(void **state) {
    (void)state;
    burgh_world *world = claimed_world();
    for (uint32_t edit = 0; edit < (burgh_test_is_slow_build() ? 600U : 4000U); edit++) {
        burgh_world *copy = edit % 20 == 0 ? fork_of(world) : NULL;
        edit_at_random(world, burgh_random_stream(edit, 0, 0));
        check_parts(world);
        if (copy != NULL) {
            edit_at_random(copy, burgh_random_stream(edit, 0, 0));
            check_parts(copy);
            assert_int_equal(burgh_world_hash(copy), burgh_world_hash(world));
            assert_near(summary_of(copy).maximum.x, summary_of(world).maximum.x, 0);
            assert_ok(burgh_world_step(world, 1, &error));
            burgh_world_destroy(copy);
        }
    }
    burgh_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(closed_street_is_gone_round_and_keeps_its_factor),
        cmocka_unit_test(both_halves_keep_the_factor_also_of_a_draft),
        cmocka_unit_test(graph_of_a_town_does_not_grow_with_its_edits),
        cmocka_unit_test(a_removed_number_never_goes_to_another_street),
        cmocka_unit_test(parts_and_numbers_follow_from_the_state_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
