/* The street graph: joining, removing, parts, places and the nearest street. */
#include "scenes.h"

#include "base/vector.h"

static burgh_street_info info_of(const burgh_world *world, burgh_street street) {
    burgh_street_info info = {0};
    assert_true(burgh_street_describe(world, street, &info));
    return info;
}

static void street_gives_back_what_it_was_given(void **state) {
    (void)state;
    burgh_world *world = scene_world(1);
    const burgh_point2 bent[] = {{0, 0}, {30, 40}, {30, 40}, {30.0004, 90}};
    burgh_street street = 0;
    assert_ok(burgh_street_add(
        world,
        BURGH_DEF(burgh_street_def, .points = bent, .point_count = 4, .host_id = 77, .end_id = 9,
                  .street_class = BURGH_STREET_PATH, .level = -1, .flags = BURGH_STREET_CLOSED),
        &street, &error));
    burgh_street_info info = info_of(world, street);
    assert_int_equal(info.host_id, 77);
    assert_int_equal(info.level, -1);
    assert_int_equal(info.flags, BURGH_STREET_CLOSED);
    assert_near(info.length, 100, 0);
    assert_near(info.width, 3, 0);
    burgh_point2 points[3];
    assert_int_equal(burgh_street_points(world, street, points, 3), 3);
    assert_near(points[2].x, 30, 0);
    burgh_junction_info junction;
    assert_true(burgh_junction_describe(world, info.end, &junction));
    assert_int_equal(junction.host_id, 9);
    assert_near(junction.position.y, 90, 0);

    burgh_point2 position;
    burgh_vector2 direction;
    assert_true(burgh_place_locate(world, (burgh_place){street, 25}, &position, &direction));
    assert_near(position.x, 15, 1e-9);
    assert_near(direction.y, 0.8, 1e-6);
    assert_true(burgh_place_locate(world, (burgh_place){street, 1e9F}, &position, NULL));
    assert_near(position.y, 90, 0);
    burgh_world_destroy(world);
}

static void ends_join_at_the_same_point_and_id(void **state) {
    (void)state;
    burgh_world *world = scene_world(1);
    burgh_street west = scene_street(world, POINTS({-50, 0}, {0, 0}));
    burgh_street east = scene_street(world, POINTS({0.0003, 0}, {50, 0}));
    burgh_street bridge = 0;
    const burgh_point2 over[] = {{0, 0}, {0, 20}};
    assert_ok(burgh_street_add(
        world, BURGH_DEF(burgh_street_def, .points = over, .point_count = 2, .start_id = 5),
        &bridge, &error));
    assert_int_equal(info_of(world, west).end, info_of(world, east).start);
    assert_int_equal(burgh_street_part(world, west), burgh_street_part(world, east));
    assert_int_not_equal(burgh_street_part(world, west), burgh_street_part(world, bridge));
    burgh_world_destroy(world);
}

static void removing_a_street_splits_its_part(void **state) {
    (void)state;
    burgh_world *world = scene_world(1);
    burgh_street short_end = scene_street(world, POINTS({0, 0}, {10, 0}));
    burgh_street link = scene_street(world, POINTS({10, 0}, {15, 5}, {20, 0}));
    burgh_street long_end = scene_street(world, POINTS({20, 0}, {90, 0}));
    assert_ok(burgh_street_remove(world, link, &error));
    assert_fails(burgh_street_remove(world, link, &error), BURGH_ERROR_NOT_FOUND, "no street 2");

    burgh_streets_summary summary = {.struct_size = sizeof summary};
    assert_ok(burgh_streets_summarise(world, &summary, &error));
    assert_int_equal(summary.street_count, 2);
    assert_int_equal(summary.revision, 4);
    assert_near(summary.length, 80, 0);
    assert_near(summary.maximum.y, 0, 0);
    assert_int_equal(summary.main_part, burgh_street_part(world, long_end));
    assert_int_not_equal(summary.main_part, burgh_street_part(world, short_end));
    assert_int_equal(burgh_street_part(world, link), 0);
    burgh_point2 position;
    assert_true(burgh_place_locate(world, (burgh_place){long_end, 5}, &position, NULL));
    assert_near(position.x, 25, 1e-9);

    assert_int_equal(scene_street(world, POINTS({10, 0}, {20, 0})), 4);
    assert_int_equal(burgh_street_part(world, short_end), burgh_street_part(world, long_end));
    burgh_world_destroy(world);
}

static void bad_streets_are_refused_and_leave_no_trace(void **state) {
    (void)state;
    burgh_world *world = scene_world(1);
    scene_street(world, POINTS({0, 0}, {10, 0}));
    uint64_t hash = burgh_world_hash(world);
    const struct {
        burgh_point2 end;
        float width;
        burgh_status status;
        const char *text;
    } cases[] = {
        {{0, 0.0001}, 0, BURGH_ERROR_INVALID_ARGUMENT, "no length"},
        {{NAN, 0}, 0, BURGH_ERROR_INVALID_ARGUMENT, "point 1"},
        {{2e6, 0}, 0, BURGH_ERROR_INVALID_ARGUMENT, "within 1000000 metres"},
        {{2e5, 0}, 0, BURGH_ERROR_LIMIT, "in pieces"},
        {{5, 5}, -1, BURGH_ERROR_INVALID_ARGUMENT, "width is -1"},
    };
    for (uint32_t index = 0; index < BURGH_COUNT(cases); index++) {
        const burgh_point2 points[] = {{0, 0}, cases[index].end};
        assert_fails(burgh_street_add(world,
                                      BURGH_DEF(burgh_street_def, .points = points,
                                                .point_count = 2, .width = cases[index].width),
                                      NULL, &error),
                     cases[index].status, cases[index].text);
    }
    assert_fails(burgh_street_add(world, NULL, NULL, &error), BURGH_ERROR_INVALID_ARGUMENT,
                 "2 to 65535 points");
    assert_int_equal(burgh_world_hash(world), hash);
    burgh_world_destroy(world);
}

static double distance_to_any_street(const burgh_world *world, burgh_point2 point) {
    burgh_streets_summary summary = {.struct_size = sizeof summary};
    assert_ok(burgh_streets_summarise(world, &summary, &error));
    double least = HUGE_VAL;
    for (burgh_street street = 1; street <= summary.last_street; street++) {
        burgh_point2 points[4];
        uint32_t count = burgh_street_points(world, street, points, 4);
        for (uint32_t index = 1; index < count; index++) {
            double share = burgh_segment_share(points[index - 1], points[index], point);
            least = fmin(least,
                         burgh_point2_distance(
                             point, burgh_point2_between(points[index - 1], points[index], share)));
        }
    }
    return least;
}

static void nearest_street_equals_brute_force(void **state) {
    (void)state;
    burgh_world *world = scene_world(1);
    scene_lattice(world, 16, true, 3);
    burgh_random random = burgh_random_stream(4, 0, 0);
    for (uint32_t trial = 0; trial < 1000; trial++) {
        if (trial % 10 == 0) {
            assert_ok(burgh_street_remove(world, scene_any_place(world, &random).street, &error));
        }
        double spread = trial % 7 == 0 ? 3e6 : 2600;
        burgh_point2 point = {0, 400};
        point.x += spread * (burgh_random_unit(&random) - 0.5);
        point.y += spread * (burgh_random_unit(&random) - 0.5);
        burgh_place place;
        burgh_point2 found;
        assert_true(
            burgh_street_nearest(world, BURGH_DEF(burgh_nearest_def, .position = point), &place));
        assert_true(burgh_place_locate(world, place, &found, NULL));
        assert_near(burgh_point2_distance(point, found), distance_to_any_street(world, point),
                    0.01);
    }
    burgh_world_destroy(world);
}

static bool is_north(burgh_place place, burgh_point2 position, void *context) {
    (void)context;
    (void)place;
    return position.y > 0;
}

static void nearest_street_honours_its_conditions(void **state) {
    (void)state;
    burgh_world *world = scene_world(1);
    burgh_place place;
    assert_false(burgh_street_nearest(world, BURGH_DEF(burgh_nearest_def, .part = 0), &place));
    const burgh_point2 motorway[] = {{-90, 1}, {90, 1}};
    assert_ok(burgh_street_add(world,
                               BURGH_DEF(burgh_street_def, .points = motorway, .point_count = 2,
                                         .flags = BURGH_STREET_CLOSED),
                               NULL, &error));
    burgh_street south = scene_street(world, POINTS({-20, -10}, {20, -10}));
    burgh_street north = scene_street(world, POINTS({-20, 10}, {20, 10}));
    burgh_street far = scene_street(world, POINTS({300, -20}, {300, 20}));

    assert_true(
        burgh_street_nearest(world, BURGH_DEF(burgh_nearest_def, .position = {5, 0}), &place));
    assert_int_equal(place.street, south);
    assert_near(place.offset, 25, 0);
    assert_true(
        burgh_street_nearest(world, BURGH_DEF(burgh_nearest_def, .filter = is_north), &place));
    assert_int_equal(place.street, north);
    assert_true(burgh_street_nearest(
        world, BURGH_DEF(burgh_nearest_def, .part = burgh_street_part(world, far)), &place));
    assert_int_equal(place.street, far);
    assert_false(
        burgh_street_nearest(world, BURGH_DEF(burgh_nearest_def, .max_distance = 9.9), &place));
    burgh_world_destroy(world);
}

static void route_points_keep_to_one_side(void **state) {
    (void)state;
    burgh_world *world = scene_world(1);
    burgh_street first = scene_street(world, POINTS({0, 0}, {50, 0}, {100, 0}));
    burgh_street second = scene_street(world, POINTS({100, 100}, {100, 0}));
    burgh_route route;
    assert_ok(burgh_route_find(world, NULL, (burgh_place){first, 20}, (burgh_place){second, 30}, 0,
                               &route, &error));

    /* The streets are 8 m wide, and the route turns left. */
    const burgh_point2 expected[] = {{20, -2}, {50, -2}, {102, -2}, {102, 70}};
    burgh_point2 points[4];
    assert_int_equal(burgh_route_points(world, &route, 0, UINT32_MAX, 0.5F, points, 4), 4);
    for (uint32_t index = 0; index < 4; index++) {
        assert_near(burgh_point2_distance(points[index], expected[index]), 0, 1e-9);
    }
    assert_int_equal(burgh_route_points(world, &route, 1, 1, 0, points, 1), 2);
    assert_near(burgh_point2_distance(points[0], (burgh_point2){100, 0}), 0, 1e-9);

    const int32_t legs[] = {route.legs[0], route.legs[1]};
    route.legs = legs;
    assert_ok(burgh_street_remove(world, second, &error));
    assert_int_equal(burgh_route_points(world, &route, 0, 2, 0, points, 4), 0);
    burgh_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(street_gives_back_what_it_was_given),
        cmocka_unit_test(ends_join_at_the_same_point_and_id),
        cmocka_unit_test(removing_a_street_splits_its_part),
        cmocka_unit_test(bad_streets_are_refused_and_leave_no_trace),
        cmocka_unit_test(nearest_street_equals_brute_force),
        cmocka_unit_test(nearest_street_honours_its_conditions),
        cmocka_unit_test(route_points_keep_to_one_side),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
