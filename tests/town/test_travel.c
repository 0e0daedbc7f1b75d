/* A town with traffic: its roads, its residents' rides, and their fumes. */
#include "scene.h"

#include "base/random.h"

#include "support/onlooker.h"

#include <burgh/field.h>
#include <burgh/town_traffic.h>

#include <stdlib.h>

static void start_traffic(burgh_world *world, float cars, float bicycles) {
    burgh_town_traffic_settings settings;
    burgh_town_traffic_settings_init(&settings, sizeof settings);
    settings.car_share = cars;
    settings.bicycle_share = bicycles;
    settings.walking_distance = 100;
    settings.outside_scale = 0;
    assert_ok(burgh_town_start_traffic(world, &settings, &error));
}

/* Homes 1 and 2 are 1 km apart on streets 1 to 3. Street 4 is a way round street 2, which it meets
 * part of the way along the others. */
static burgh_world *long_street(void) {
    burgh_world *world = scene_create();
    scene_street(world, 1, 0, POINTS({-50, 0}, {400, 0}));
    scene_street(world, 2, 0, POINTS({400, 0}, {600, 0}));
    scene_street(world, 3, 0, POINTS({600, 0}, {1050, 0}));
    scene_street(world, 4, 0, POINTS({350, 0}, {350, -100}, {650, -100}, {650, 30}));
    scene_box(world, 1, BURGH_USE_HOME, -5, 10, 5, 20);
    scene_box(world, 2, BURGH_USE_HOME, 995, 10, 1005, 20);
    assert_ok(burgh_town_commit(world, &error));
    return world;
}

static burgh_entity worker_at_home(burgh_world *world) {
    burgh_entity record = scene_resident(world, 1);
    burgh_resident_settings settings = scene_settings_of(world, record);
    settings.occupation = BURGH_OCCUPATION_WORKER;
    assert_ok(burgh_resident_configure(world, record, &settings, &error));
    return record;
}

static burgh_traffic_road_summary carried(const burgh_world *world, uint64_t street) {
    burgh_traffic_road_def road = {.struct_size = sizeof road};
    burgh_traffic_road_summary counts = {.struct_size = sizeof counts}, all = {0};
    for (uint32_t index = 0; burgh_traffic_road_at(world, index, &road, &counts); index++) {
        if (road.street == street) {
            all.vehicles += counts.vehicles;
            all.bicycles += counts.bicycles;
            all.grams += counts.grams;
        }
    }
    return all;
}

static burgh_travel_summary travel_of(const burgh_world *world) {
    burgh_travel_summary travel = {.struct_size = sizeof travel};
    assert_ok(burgh_travel_summarise(world, &travel, &error));
    return travel;
}

static double seconds_until_in(burgh_world *world, burgh_entity record, uint64_t building) {
    uint64_t start = burgh_world_tick(world);
    while (!scene_has(world, record, "CurrentBuilding")) {
        scene_step(world, 8);
        assert_true(burgh_world_tick(world) - start < TICKS_PER_HOUR);
    }
    assert_same_entity(scene_link(world, record, "CurrentBuilding"),
                       burgh_building_find(world, building));
    return (double)(burgh_world_tick(world) - start) * burgh_world_tick_seconds(world);
}

static void a_resident_goes_by_what_its_household_owns(void **state) {
    (void)state;
    /* 1 km on foot, at 4.2 m/s and at 30 km/h, with the walks to and from the road. */
    const double least[] = {600, 238, 120}, most[] = {1000, 290, 170};
    for (uint32_t mode = BURGH_TRAVEL_WALK; mode <= BURGH_TRAVEL_CAR; mode++) {
        burgh_world *world = long_street();
        start_traffic(world, mode == BURGH_TRAVEL_CAR, mode == BURGH_TRAVEL_BICYCLE);
        burgh_entity record = worker_at_home(world);
        uint32_t entities = burgh_world_entity_count(world);
        scene_set_out(world, record, 2);
        assert_between(seconds_until_in(world, record, 2), least[mode], most[mode]);
        assert_int_equal(travel_of(world).trips[mode], 1);
        assert_int_equal(carried(world, 2).vehicles, mode == BURGH_TRAVEL_CAR);
        assert_int_equal(carried(world, 2).bicycles, mode == BURGH_TRAVEL_BICYCLE);
        assert_int_equal(scene_summary(world).trips_started, 1);
        assert_int_equal(scene_summary(world).trips_finished, 1);
        scene_step(world, 32);
        assert_int_equal(burgh_world_entity_count(world), entities);
        burgh_world_destroy(world);
    }
}

static void note_place(const burgh_inhabitant *inhabitant, void *place) {
    *(burgh_point2 *)place = inhabitant->position;
}

static burgh_pose pose_of_person(burgh_world *world) {
    const burgh_term person = {burgh_component_find(world, BURGH_PERSON_COMPONENT), BURGH_READ};
    burgh_poses_def def = {.struct_size = sizeof def, .fraction = 1};
    burgh_pose pose = {0};
    uint32_t count = 0;
    assert_ok(burgh_query_register(world, &person, 1, &def.query, &error));
    assert_ok(burgh_poses_read(world, &def, &pose, 1, &count, &error));
    assert_int_equal(count, 1);
    return pose;
}

static void a_rider_goes_with_its_car_round_a_street_that_closes_or_goes(void **state) {
    (void)state;
    for (int removes = 0; removes < 2; removes++) {
        burgh_world *world = long_street();
        start_traffic(world, 1, 0);
        burgh_entity record = worker_at_home(world);
        burgh_entity creature = scene_set_out(world, record, 2);
        scene_step(world, 100);
        burgh_entity car = scene_link(world, creature, "CurrentTransport");
        assert_true(scene_has(world, car, "TrafficVehicle") &&
                    scene_has(world, creature, "Unspawned"));
        assert_null(burgh_entity_get(world, creature, BURGH_TRANSFORM));
        assert_int_equal(scene_summary(world).trips_under_way, 1);
        assert_int_equal(scene_summary(world).trips_stuck, 0);
        burgh_point2 place = {0, 0};
        assert_ok(burgh_inhabitants_each(world, note_place, &place, &error));
        assert_between(place.x, 50, 300);
        assert_near(place.x, burgh_test_vehicle_pose(world, car).position.x, 12);
        assert_true(pose_of_person(world).position.x ==
                    burgh_test_vehicle_pose(world, car).position.x);
        assert_ok(removes ? burgh_town_street_remove(world, 2, &error)
                          : burgh_town_street_set_closed(world, 2, BURGH_MODE_MOTOR, &error));
        assert_ok(burgh_town_commit(world, &error));
        assert_between(seconds_until_in(world, record, 2), 100, 200);
        assert_int_equal(carried(world, 2).vehicles, 0);
        assert_int_equal(carried(world, 4).vehicles, 1);
        burgh_world_destroy(world);
    }
}

static void one_way_streets_and_forbidden_turns_bind_vehicles(void **state) {
    (void)state;
    for (int bans_turn = 0; bans_turn < 2; bans_turn++) {
        burgh_world *world = long_street();
        const burgh_street_rule rule = {1, BURGH_RULE_NO_TURN, {BURGH_MODE_VEHICLES, 0}, .to = 2};
        burgh_town_street_def street = {.struct_size = sizeof street};
        assert_true(burgh_town_street_find(world, bans_turn ? 1 : 2, &street));
        street.rules = &rule;
        street.rule_count = (uint32_t)bans_turn;
        street.barred[BURGH_DIRECTION_FORWARD] = bans_turn ? 0 : BURGH_MODE_VEHICLES;
        assert_ok(burgh_town_street_change(world, &street, &error));
        start_traffic(world, 1, 0);
        burgh_entity record = worker_at_home(world);
        for (uint64_t home = 2; home > 0; home--) {
            scene_set_out(world, record, home);
            (void)seconds_until_in(world, record, home);
            assert_int_equal(carried(world, 2).vehicles, home == 1);
        }
        burgh_world_destroy(world);
    }
}

/* A hash of the roads that have not been removed, in any order. */
static uint64_t roads_hash(const burgh_world *world) {
    uint64_t sum = 0;
    burgh_traffic_road_def road = {.struct_size = sizeof road};
    for (uint32_t index = 0; burgh_traffic_road_at(world, index, &road, NULL); index++) {
        uint64_t hash = burgh_mix(road.id + road.flags + ((uint64_t)road.closed << 32));
        for (uint32_t ban = 0; ban < road.ban_count; ban++) {
            hash += burgh_mix(road.id ^ road.bans[ban].roads[road.bans[ban].count - 1]);
        }
        sum += road.flags & BURGH_ROAD_REMOVED ? 0 : hash;
    }
    return sum;
}

/* Starting again lays every street. Street 1 bans turning into 4, and going along 2 into 3. */
static void an_edit_leaves_the_roads_that_laying_them_all_would(void **state) {
    (void)state;
    burgh_world *world = long_street();
    const burgh_street_rule rules[] = {
        {1, BURGH_RULE_NO_TURN, {BURGH_MODE_VEHICLES, 0}, .to = 3, .via = 2},
        {1, BURGH_RULE_NO_TURN, {BURGH_MODE_BUS, 0}, .to = 2}};
    burgh_town_street_def street = {.struct_size = sizeof street};
    assert_true(burgh_town_street_find(world, 1, &street));
    street.rules = rules;
    street.rule_count = 2;
    assert_ok(burgh_town_street_change(world, &street, &error));
    start_traffic(world, 1, 0);
    burgh_random random = burgh_random_stream(1, 2, 3);
    for (int edit = 0; edit < 80; edit++) {
        uint64_t id = 10 + burgh_random_below(&random, 12), before = roads_hash(world);
        double x = burgh_random_unit(&random) * 1000, y = burgh_random_below(&random, 3) * -50.0;
        if (!burgh_town_street_find(world, id, &street)) {
            scene_street(world, id, 0, POINTS({x, y}, {x + burgh_random_unit(&random) * 90, 20}));
        } else if (street.closed == 0 && edit % 3 == 0) {
            assert_ok(burgh_town_street_set_closed(world, id, BURGH_MODE_MOTOR, &error));
        } else {
            assert_ok(burgh_town_street_remove(world, id, &error));
        }
        assert_ok(burgh_town_commit(world, &error));
        scene_step(world, 1);
        uint64_t edited = roads_hash(world);
        start_traffic(world, 1, 0);
        assert_true(edited != before);
        assert_int_equal(roads_hash(world), edited);
    }
    burgh_world_destroy(world);
}

static void a_resident_takes_the_bus_or_walks_once_its_line_has_gone(void **state) {
    (void)state;
    static const burgh_point2 stops[] = {{20, 0}, {500, 0}, {980, 0}};
    for (int removes = 0; removes < 2; removes++) {
        burgh_world *world = long_street();
        start_traffic(world, 0, 0);
        assert_ok(burgh_bus_line_add(
            world, BURGH_DEF(burgh_bus_line_def, .stops = stops, .stop_count = 3, .headway = 300),
            &error));
        burgh_entity record = worker_at_home(world);
        burgh_entity creature = scene_set_out(world, record, 2);
        scene_step(world, TICKS_PER_MINUTE);
        assert_true(scene_has(world, creature, "Unspawned"));
        if (removes) {
            assert_ok(burgh_bus_line_remove(world, 0, &error));
        }
        assert_between(seconds_until_in(world, record, 2), removes ? 600 : 200,
                       removes ? 1000 : 300);
        assert_int_equal(travel_of(world).trips[BURGH_TRAVEL_BUS], 1);
        assert_int_equal(travel_of(world).hours[BURGH_TRAVEL_BUS] > 0, !removes);
        burgh_world_destroy(world);
    }
}

static double emitted_now(const burgh_world *world) {
    double total = 0;
    burgh_air_source_def source = {.struct_size = sizeof source};
    for (uint32_t index = 0; burgh_air_source_at(world, index, &source); index++) {
        total += source.grams_per_second;
    }
    return total;
}

static void streets_emit_what_their_vehicles_did_in_place_of_the_assumed_rate(void **state) {
    (void)state;
    burgh_world *world = long_street();
    burgh_town_street_def street = {.struct_size = sizeof street};
    assert_true(burgh_town_street_find(world, 2, &street));
    street.street_class = BURGH_STREET_MAIN;
    assert_ok(burgh_town_street_change(world, &street, &error));
    assert_ok(burgh_town_start_air(world, &error));
    assert_true(emitted_now(world) > 0);
    start_traffic(world, 0, 0);
    assert_true(emitted_now(world) == 0);
    for (int car = 0; car < 25; car++) {
        assert_ok(burgh_vehicle_send(
            world, BURGH_DEF(burgh_vehicle_trip_def, .to = {1000, 0}, .delay = car * 2), NULL,
            &error));
    }
    /* The rates are set at the first multiple of 256 ticks after four minutes. */
    scene_step(world, 770);
    burgh_traffic_summary traffic = {.struct_size = sizeof traffic};
    assert_ok(burgh_traffic_summarise(world, &traffic, &error));
    assert_between(traffic.grams, 25 * 0.4, 25 * 0.6);
    assert_near(emitted_now(world) * 768 * burgh_world_tick_seconds(world), traffic.grams, 0.02);
    burgh_world_destroy(world);
}

static void a_busy_town_runs_on_from_a_save_as_it_would_have(void **state) {
    (void)state;
    burgh_world *world, *copy;
    assert_ok(burgh_world_create(BURGH_DEF(burgh_world_def, .flags = BURGH_WORLD_CHECKED), &world,
                                 &error));
    assert_ok(burgh_world_create(BURGH_DEF(burgh_world_def, .thread_count = 3), &copy, &error));
    assert_ok(burgh_town_install(world, &error));
    assert_ok(burgh_town_traffic_install(copy, &error));
    scene_grid_town(world, 5);
    assert_ok(
        burgh_town_populate(world, BURGH_DEF(burgh_population_def, .residents = 200), &error));
    assert_ok(burgh_town_start_at(world, 7.5, &error));
    start_traffic(world, 0.7f, 0.3f);
    for (int round = 0; round < 5; round++) {
        size_t size;
        assert_ok(burgh_world_save(world, NULL, 0, &size, &error));
        void *bytes = malloc(size);
        assert_ok(burgh_world_save(world, bytes, size, &size, &error));
        assert_ok(burgh_world_load(copy, bytes, size, &error));
        free(bytes);
        scene_step(world, 601);
        scene_step(copy, 601);
        assert_int_equal(burgh_world_hash(copy), burgh_world_hash(world));
        scene_assert_everyone_is_somewhere(world);
    }
    assert_true(travel_of(world).trips[BURGH_TRAVEL_CAR] > 5);
    burgh_world_destroy(world);
    burgh_world_destroy(copy);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_resident_goes_by_what_its_household_owns),
        cmocka_unit_test(a_rider_goes_with_its_car_round_a_street_that_closes_or_goes),
        cmocka_unit_test(one_way_streets_and_forbidden_turns_bind_vehicles),
        cmocka_unit_test(an_edit_leaves_the_roads_that_laying_them_all_would),
        cmocka_unit_test(a_resident_takes_the_bus_or_walks_once_its_line_has_gone),
        cmocka_unit_test(streets_emit_what_their_vehicles_did_in_place_of_the_assumed_rate),
        cmocka_unit_test(a_busy_town_runs_on_from_a_save_as_it_would_have)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
