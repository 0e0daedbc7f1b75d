/* Changing a town in place: upgrades, closures, weights, the ground, and edits without end. */
#include "scene.h"

#include <burgh/spatial.h>

static void commit(burgh_world *world) {
    assert_ok(burgh_town_commit(world, &error));
}

static burgh_building_def building_def(const burgh_world *world, uint64_t id) {
    burgh_building_def def = {.struct_size = sizeof def};
    assert_true(burgh_building_describe(world, burgh_building_find(world, id), &def));
    return def;
}

static burgh_town_street_def street_def(const burgh_world *world, uint64_t id) {
    burgh_town_street_def def = {.struct_size = sizeof def};
    assert_true(burgh_town_street_find(world, id, &def));
    return def;
}

static bool is_clear(const burgh_world *world, burgh_point2 from, burgh_point2 to) {
    return burgh_walls_line_of_sight(burgh_walls_get(world), from, to, 0, 0);
}

static void a_changed_building_keeps_its_entity_and_its_people(void **state) {
    (void)state;
    burgh_world *world = scene_two_houses();
    burgh_entity house = burgh_building_find(world, 1), resident = scene_resident(world, 1);
    burgh_building_def def = building_def(world, 1);
    const burgh_point2 larger[] = {{-5, 10}, {25, 10}, {25, 30}, {-5, 30}};
    def.points = larger;
    def.use = BURGH_USE_MIXED;
    def.levels = 5;
    def.residents = 12;
    assert_ok(burgh_building_change(world, &def, &error));
    commit(world);
    def = building_def(world, 1);
    assert_true(def.use == BURGH_USE_MIXED && def.levels == 5 && def.height == 15 &&
                def.residents == 12);
    assert_near(def.door->y, 9.4, 1e-6);
    assert_same_entity(burgh_building_pick(world, (burgh_point2){20, 25}), house);
    assert_same_entity(scene_link(world, resident, "CurrentBuilding"), house);
    assert_true(is_clear(world, (burgh_point2){0, 0}, (burgh_point2){0, 9}));
    assert_false(is_clear(world, (burgh_point2){30, 25}, (burgh_point2){20, 25}));
    assert_same_entity(scene_trip(world, resident, 2).ended_in, burgh_building_find(world, 2));

    def.no_walls = true;
    assert_ok(burgh_building_change(world, &def, &error));
    commit(world);
    assert_true(is_clear(world, (burgh_point2){30, 25}, (burgh_point2){20, 25}));
    def = building_def(world, 1);
    def.levels = 999;
    assert_fails(burgh_building_change(world, &def, &error), BURGH_ERROR_INVALID_ARGUMENT,
                 "levels");
    assert_true(building_def(world, 1).levels == 5);
    def.id = 77;
    assert_fails(burgh_building_change(world, &def, &error), BURGH_ERROR_NOT_FOUND, "77");
    burgh_world_destroy(world);
}

static void a_path_that_becomes_a_road_takes_a_roads_defaults(void **state) {
    (void)state;
    burgh_world *world = scene_two_houses();
    const burgh_street_class classes[] = {BURGH_STREET_PATH, BURGH_STREET_MAIN};
    for (uint32_t index = 0; index < BURGH_COUNT(classes); index++) {
        burgh_town_street_def def = street_def(world, 1);
        def.street_class = classes[index];
        assert_ok(burgh_town_street_change(world, &def, &error));
    }
    burgh_town_street_def road = street_def(world, 1);
    assert_true(road.barred[0] == 0 && road.lanes[0] == 2 && road.vehicles_per_day == 15000);
    assert_near(road.speed_limit * 3.6, 50, 1e-4);
    burgh_world_destroy(world);
}

static void a_street_reads_back_its_rules_and_its_assumed_traffic(void **state) {
    (void)state;
    burgh_world *world = scene_two_houses();
    burgh_town_street_def def = street_def(world, 1);
    assert_true(def.way == 1 && def.lanes[0] == 1 && def.lanes[1] == 1 && !def.traffic_known);
    assert_near(def.speed_limit * 3.6, 30, 1e-4);
    burgh_street_rule rule = {
        .point = 1, .kind = BURGH_RULE_NO_TURN, .modes = {BURGH_MODE_MOTOR}, .to = 9};
    def.street_class = BURGH_STREET_MAIN;
    def.barred[BURGH_DIRECTION_BACKWARD] = BURGH_MODE_VEHICLES;
    def.rules = &rule;
    def.rule_count = 1;
    assert_ok(burgh_town_street_change(world, &def, &error));
    def = street_def(world, 1);
    assert_true(def.lanes[BURGH_DIRECTION_BACKWARD] == 0 && def.vehicles_per_day == 7500 &&
                def.rule_count == 1);
    assert_memory_equal(def.rules, &rule, sizeof rule);
    assert_ok(burgh_town_street_set_closed(world, 1, BURGH_MODE_MOTOR, &error));
    assert_true(street_def(world, 1).vehicles_per_day == 0);
    rule.point = 2;
    def.rules = &rule;
    assert_fails(burgh_town_street_change(world, &def, &error), BURGH_ERROR_INVALID_ARGUMENT,
                 "rule 0");
    assert_fails(burgh_town_street_set_closed(world, 1, 16, &error), BURGH_ERROR_INVALID_ARGUMENT,
                 "modes");
    assert_fails(burgh_town_street_set_closed(world, 8, 0, &error), BURGH_ERROR_NOT_FOUND,
                 "street 8");
    burgh_world_destroy(world);
}

/* Street 2 is the 60 m middle of the straight way from house 1 to house 2, and street 4 a way
 * round. */
static burgh_world *two_ways(void) {
    burgh_world *world = scene_create();
    scene_street(world, 1, 0, POINTS({-20, 0}, {20, 0}));
    scene_street(world, 2, 0, POINTS({20, 0}, {80, 0}));
    scene_street(world, 3, 0, POINTS({80, 0}, {120, 0}));
    scene_street(world, 4, 0, POINTS({20, 0}, {20, -100}, {80, -100}, {80, 0}));
    scene_box(world, 1, BURGH_USE_HOME, -5, 6, 5, 16);
    scene_box(world, 2, BURGH_USE_HOME, 95, 6, 105, 16);
    commit(world);
    return world;
}

static void a_closed_street_is_walked_round_until_it_opens(void **state) {
    (void)state;
    burgh_world *world = two_ways();
    burgh_entity resident = scene_resident(world, 1);
    assert_ok(burgh_town_street_set_closed(world, 2, BURGH_MODE_ALL, &error));
    assert_between(scene_trip(world, resident, 2).metres, 290, 325);
    assert_ok(burgh_town_street_set_closed(world, 2, 0, &error));
    assert_between(scene_trip(world, resident, 1).metres, 100, 115);
    burgh_world_destroy(world);
}

static float triple_street_2(burgh_street street, void *world) {
    burgh_street_info info;
    return burgh_street_describe(world, street, &info) && info.host_id == 2 ? 3 : 1;
}

static uint64_t cost_between(const burgh_world *world, double from_x, double to_x) {
    burgh_place from, to;
    burgh_route route;
    assert_true(
        burgh_street_nearest(world, BURGH_DEF(burgh_nearest_def, .position = {from_x, 0}), &from));
    assert_true(
        burgh_street_nearest(world, BURGH_DEF(burgh_nearest_def, .position = {to_x, 0}), &to));
    assert_ok(burgh_route_find(world, NULL, from, to, 2, &route, &error));
    return route.cost;
}

static void the_halves_of_a_split_street_keep_its_weight_and_its_closure(void **state) {
    (void)state;
    burgh_world *world = two_ways();
    assert_ok(burgh_streets_weigh(world, 2, triple_street_2, world, &error));
    scene_street(world, 5, 0, POINTS({50, -30}, {50, 30}));
    commit(world);
    assert_int_equal(cost_between(world, 0, 100), 2000 + 3 * 6000 + 2000);
    assert_ok(burgh_town_street_set_closed(world, 2, BURGH_MODE_WALK, &error));
    commit(world);
    scene_street(world, 6, 0, POINTS({35, -30}, {35, 30}));
    commit(world);
    assert_int_equal(cost_between(world, 0, 100), 2000 + 26000 + 2000);
    assert_ok(burgh_town_street_remove(world, 5, &error));
    assert_ok(burgh_town_street_set_closed(world, 2, 0, &error));
    commit(world);
    assert_int_equal(cost_between(world, 0, 100), 2000 + 3 * 6000 + 2000);
    burgh_world_destroy(world);
}

static void a_long_road_far_away_leaves_a_village_its_doors(void **state) {
    (void)state;
    burgh_world *world = scene_two_houses();
    scene_street(world, 9, 0, POINTS({5000, -2000}, {5000, 2000}));
    scene_box(world, 3, BURGH_USE_HOME, 45, 6, 55, 16);
    assert_same_entity(scene_trip(world, scene_resident(world, 1), 3).ended_in,
                       burgh_building_find(world, 3));
    assert_int_equal(scene_summary(world).unreachable_buildings, 0);
    burgh_world_destroy(world);
}

static void buildings_stand_on_the_ground_whenever_it_is_set(void **state) {
    (void)state;
    burgh_world *world = scene_two_houses();
    commit(world);
    const float heights[] = {40, 70, 40, 70}; /* 50 m where x is 0, and 1 in 10 up to the east. */
    assert_ok(burgh_ground_set(world,
                               BURGH_DEF(burgh_ground_def, .spacing = 300, .columns = 2, .rows = 2,
                                         .origin = {-100, -100}, .heights = heights),
                               &error));
    burgh_entity added = scene_box(world, 3, BURGH_USE_HOME, 45, 6, 55, 16);
    commit(world);
    const burgh_transform *old =
        burgh_entity_get(world, burgh_building_find(world, 2), BURGH_TRANSFORM);
    const burgh_transform *fresh = burgh_entity_get(world, added, BURGH_TRANSFORM);
    assert_near(old->position.z, 60, 1e-3);
    assert_near(fresh->position.z, 55, 1e-3);
    burgh_nearby_wall wall;
    assert_int_equal(
        burgh_walls_near(burgh_walls_get(world), (burgh_point3){100, 5, 65}, 0, 2, &wall, 1), 1);
    assert_int_equal(
        burgh_walls_near(burgh_walls_get(world), (burgh_point3){100, 5, 68}, 0, 2, &wall, 1), 0);
    burgh_world_destroy(world);
}

static void endless_edits_do_not_make_a_save_grow(void **state) {
    (void)state;
    burgh_world *world = scene_two_houses();
    size_t first = 0, last = 0;
    for (uint32_t edit = 0; edit < (burgh_test_is_slow_build() ? 200 : 10000); edit++) {
        double x = 96 + edit % 8; /* Through house 2. */
        scene_street(world, 9, 0, POINTS({x, -30}, {x, 30}));
        commit(world);
        assert_ok(burgh_town_street_remove(world, 9, &error));
        commit(world);
        if (edit == 20) {
            assert_ok(burgh_world_save(world, NULL, 0, &first, &error));
        }
    }
    assert_ok(burgh_world_save(world, NULL, 0, &last, &error));
    assert_true(last <= first + 256);
    burgh_world_destroy(world);
}

static void a_piece_that_is_laid_again_keeps_its_footfall(void **state) {
    (void)state;
    burgh_world *world = scene_two_houses();
    scene_trip(world, scene_resident(world, 1), 2);
    burgh_footfall before, after;
    uint32_t walked = 0;
    while (burgh_footfall_at(world, walked, &before) && before.trips == 0) {
        walked++;
    }
    assert_int_equal(before.trips, 1);
    burgh_town_street_def street = {.struct_size = sizeof street};
    assert_true(burgh_town_street_at(world, 0, &street));
    const burgh_point2 ends[] = {street.points[0], street.points[1]};
    assert_ok(burgh_town_street_remove(world, street.id, &error));
    commit(world);
    scene_street(world, 8, 0, POINTS({-300, 200}, {300, 200}));
    commit(world);
    assert_false(burgh_street_describe(world, walked + 1, NULL));
    scene_street(world, 9, 0, ends, 2);
    commit(world);
    assert_true(burgh_street_describe(world, walked + 1, NULL));
    assert_true(burgh_footfall_at(world, walked, &after));
    assert_true(after.trips == 1 && after.from.x == before.from.x && after.to.y == before.to.y);
    burgh_world_destroy(world);
}

static void a_generated_town_has_signals_where_through_roads_meet(void **state) {
    (void)state;
    burgh_world *world = scene_create();
    assert_ok(burgh_town_generate(world, NULL, &error));
    burgh_town_street_def street = {.struct_size = sizeof street};
    uint32_t signalled = 0, count = 0;
    for (; burgh_town_street_at(world, count, &street); count++) {
        signalled += street.rule_count > 0 && street.rules[0].kind == BURGH_RULE_SIGNAL;
    }
    assert_between(signalled, 3, count / 2.0);
    burgh_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_changed_building_keeps_its_entity_and_its_people),
        cmocka_unit_test(a_path_that_becomes_a_road_takes_a_roads_defaults),
        cmocka_unit_test(a_street_reads_back_its_rules_and_its_assumed_traffic),
        cmocka_unit_test(a_closed_street_is_walked_round_until_it_opens),
        cmocka_unit_test(the_halves_of_a_split_street_keep_its_weight_and_its_closure),
        cmocka_unit_test(a_long_road_far_away_leaves_a_village_its_doors),
        cmocka_unit_test(buildings_stand_on_the_ground_whenever_it_is_set),
        cmocka_unit_test(endless_edits_do_not_make_a_save_grow),
        cmocka_unit_test(a_piece_that_is_laid_again_keeps_its_footfall),
        cmocka_unit_test(a_generated_town_has_signals_where_through_roads_meet),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
