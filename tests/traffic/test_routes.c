/* The ways that vehicles take: parking, forbidden turns, jams, edits, buses and the outside. */
#include "traffic/rig.h"

#define CARS_ONLY (1U << BURGH_VEHICLE_CAR)

static void
a_trip_from_a_one_way_dead_end_starts_on_the_nearest_street_that_leads_on(void **state) {
    (void)state;
    burgh_world *world = traffic_world(1);
    add_grid(world, 3);
    uint64_t trap = add_road(world, AT(200, 100), AT(400, 100), PLAIN);
    uint64_t cut_off = add_road(world, AT(-200, 100), AT(0, 100), PLAIN);
    send_on(world, TRIP(.from = {390, 110}, .to = {-190, 110}));
    run_seconds(world, 120);
    burgh_vehicle_event event = next_event(world);
    assert_int_equal(event.outcome, BURGH_VEHICLE_ARRIVED);
    assert_near(event.place.x, 0, 6);
    assert_int_equal(counts_of(world, trap).vehicles + counts_of(world, cut_off).vehicles, 0);
    burgh_world_destroy(world);
}

/* Going north, the left turn is forbidden, so it goes on and round a block to the right. */
static void the_way_round_a_forbidden_turn_may_pass_the_junction_twice(void **state) {
    (void)state;
    burgh_world *world = traffic_world(1);
    uint64_t west = add_road(world, AT(0, 0), AT(-100, 0), PLAIN);
    const burgh_turn_ban ban = {{west}, 1, 1U << BURGH_VEHICLE_BUS};
    uint64_t north = add_road(world, AT(0, -100), AT(0, 0), ROAD(.bans = &ban, .ban_count = 1));
    uint64_t block = add_road(world, AT(0, 0), AT(0, 100), PLAIN);
    add_road(world, AT(0, 100), AT(100, 100), PLAIN);
    add_road(world, AT(100, 100), AT(100, 0), PLAIN);
    add_road(world, AT(100, 0), AT(0, 0), PLAIN);
    send_on(world, TRIP(.from_road = north, .to_road = west));
    send_on(world, TRIP(.kind = BURGH_VEHICLE_BUS, .from_road = north, .to_road = west));
    run_seconds(world, 120);
    assert_int_equal(counts_of(world, block).vehicles, 1);
    assert_near(totals_of(world).vehicle_km, 0.6 + 0.2, 1e-6);
    burgh_world_destroy(world);
}

static void a_forbidden_run_of_turns_binds_only_those_who_began_it(void **state) {
    (void)state;
    burgh_world *world = traffic_world(1);
    uint64_t across = add_road(world, AT(0, 0), AT(0, 20), PLAIN);
    uint64_t back = add_road(world, AT(0, 20), AT(-100, 20), PLAIN);
    const burgh_turn_ban ban = {{across, back}, 2, 0};
    uint64_t bound = add_road(world, AT(-100, 0), AT(0, 0), ROAD(.bans = &ban, .ban_count = 1));
    uint64_t other = add_road(world, AT(0, -100), AT(0, 0), PLAIN);
    uint64_t on = add_road(world, AT(0, 20), AT(0, 100), PLAIN);
    send_on(world, TRIP(.from_road = bound, .to_road = back));
    send_on(world, TRIP(.from_road = bound, .to_road = on));
    send_on(world, TRIP(.from_road = other, .to_road = back));
    run_seconds(world, 60);
    assert_int_equal(next_event(world).outcome, BURGH_VEHICLE_NO_ROUTE);
    assert_int_equal(totals_of(world).arrived, 2);
    burgh_world_destroy(world);
}

static void a_jam_moves_traffic_to_a_longer_way(void **state) {
    (void)state;
    const double headways[] = {20, 2.5};
    for (int is_busy = 0; is_busy < 2; is_busy++) {
        burgh_world *world = traffic_world(1);
        const burgh_traffic_road_def signal = {.flags = BURGH_ROAD_SIGNAL};
        burgh_vehicle_trip_def trip = {.from_road = add_road(world, AT(-100, 0), AT(0, 0), PLAIN),
                                       .to_road = add_road(world, AT(600, 0), AT(700, 0), PLAIN)};
        add_road(world, AT(0, 0), AT(500, 0), signal);
        add_road(world, AT(500, -100), AT(500, 0), signal);
        add_road(world, AT(500, 0), AT(600, 0), PLAIN);
        uint64_t longer = add_road(world, AT(0, 0), AT(300, 400), PLAIN);
        add_road(world, AT(300, 400), AT(600, 0), PLAIN);
        for (int car = 0; car < 200; car++) {
            trip.delay = car * headways[is_busy];
            send_on(world, trip);
        }
        run_seconds(world, 4200);
        assert_between((double)counts_of(world, longer).vehicles, is_busy ? 40 : 0,
                       is_busy ? 160 : 0);
        burgh_world_destroy(world);
    }
}

static void vehicles_find_another_way_when_a_street_goes_under_them(void **state) {
    (void)state;
    for (int closes = 0; closes < 2; closes++) {
        burgh_world *world = traffic_world(1);
        add_grid(world, 4);
        for (int car = 0; car < 30; car++) {
            send_on(world, TRIP(.from = {10, 100}, .to = {290, 100}, .delay = car));
        }
        run_seconds(world, 18);
        uint64_t under = road_id(AT(100, 100), AT(200, 100));
        uint32_t caught = counts_of(world, under).present;
        assert_true(caught > 2);
        if (closes) {
            add_road(world, AT(100, 100), AT(200, 100), ROAD(.closed = CARS_ONLY));
        } else {
            assert_ok(burgh_traffic_road_remove(world, under, &error));
            assert_fails(burgh_traffic_road_remove(world, under, &error), BURGH_ERROR_NOT_FOUND,
                         "no road");
        }
        run_seconds(world, 300);
        assert_int_equal(totals_of(world).arrived, 30);
        assert_int_equal(counts_of(world, under).vehicles, caught);
        add_road(world, AT(300, 300), AT(400, 300), PLAIN);
        assert_int_equal(burgh_traffic_road_find(world, under, NULL, NULL), closes);
        burgh_world_destroy(world);
    }
}

static void a_hosts_van_can_be_sent_on_or_destroyed_on_the_way(void **state) {
    (void)state;
    burgh_world *world = traffic_world(1);
    add_grid(world, 3);
    burgh_entity van;
    assert_ok(burgh_entity_create(world, BURGH_NO_ENTITY, NULL, 0, &van, &error));
    send_on(world, TRIP(.kind = BURGH_VEHICLE_VAN, .vehicle = van, .from = {10, 0}, .to = {90, 0}));
    burgh_entity doomed = send_on(world, TRIP(.from = {10, 200}, .to = {190, 200}));
    run_seconds(world, 3);
    assert_int_equal(burgh_vehicle_road(world, van), road_id(AT(0, 0), AT(100, 0)));
    send_on(world, TRIP(.vehicle = van, .to = {200, 150}));
    assert_ok(burgh_entity_destroy(world, doomed, &error));
    run_seconds(world, 100);
    assert_near(place_of(world, van).x, 200, 6);
    assert_near(place_of(world, van).y, 150, 10);
    assert_true(burgh_entity_has(world, van, burgh_component_find(world, BURGH_PARKED_COMPONENT)));
    assert_int_equal(totals_of(world).under_way, 0);
    burgh_world_destroy(world);
}

static void a_vehicle_keeps_to_a_route_that_it_is_given(void **state) {
    (void)state;
    burgh_world *world = traffic_world(1);
    add_grid(world, 2);
    const uint64_t route[] = {road_id(AT(0, 0), AT(0, 100)),     road_id(AT(0, 100), AT(100, 100)),
                              road_id(AT(100, 100), AT(100, 0)), road_id(AT(100, 0), AT(0, 0)),
                              road_id(AT(0, 0), AT(0, 100)),     road_id(AT(0, 0), AT(100, 0))};
    send_on(world, TRIP(.route = route, .route_count = 5));
    assert_fails(burgh_vehicle_send(
                     world, BURGH_DEF(burgh_vehicle_trip_def, .route = route, .route_count = 6),
                     NULL, &error),
                 BURGH_ERROR_INVALID_ARGUMENT, "at its index 5");
    run_seconds(world, 100);
    assert_int_equal(totals_of(world).arrived, 1);
    assert_near(totals_of(world).vehicle_km, 0.5, 1e-6);
    burgh_world_destroy(world);
}

static const burgh_point2 stops[] = {{50, 0}, {250, 0}, {450, 0}, {650, 0}};

/* Buses set out at 0 s and at 120 s, with two seats. */
static burgh_world *world_with_line(void) {
    burgh_world *world = traffic_world(1);
    for (int piece = 0; piece < 7; piece++) {
        add_street(world, AT(piece * 100.0, 0), AT(piece * 100.0 + 100, 0), PLAIN);
    }
    assert_ok(
        burgh_bus_line_add(world,
                           BURGH_DEF(burgh_bus_line_def, .id = 7, .stops = stops, .stop_count = 4,
                                     .headway = 120, .seats = 2, .last_hour = 0.05f),
                           &error));
    return world;
}

static burgh_entity wait_at(burgh_world *world, uint32_t from, uint32_t to) {
    burgh_entity rider;
    assert_ok(burgh_entity_create(world, BURGH_NO_ENTITY, NULL, 0, &rider, &error));
    assert_ok(burgh_bus_wait(world, rider, 7, from, to, &error));
    return rider;
}

static void buses_carry_whom_they_can_seat_and_the_rest_hear_of_the_last(void **state) {
    (void)state;
    burgh_world *world = world_with_line();
    burgh_entity last = BURGH_NO_ENTITY;
    for (int rider = 0; rider < 5; rider++) {
        last = wait_at(world, 1, 2);
    }
    run_seconds(world, 400);
    uint32_t counts[5] = {0};
    for (int index = 0; index < 9; index++) {
        burgh_vehicle_event event = next_event(world);
        counts[event.outcome]++;
        assert_near(event.place.x, event.outcome == BURGH_PASSENGER_ALIGHTED ? 450 : 250, 12);
        assert_int_equal(event.outcome == BURGH_PASSENGER_NO_BUS,
                         burgh_entity_equal(event.rider, last));
    }
    assert_int_equal(counts[BURGH_PASSENGER_BOARDED], 4);
    assert_int_equal(counts[BURGH_PASSENGER_ALIGHTED], 4);
    assert_int_equal(totals_of(world).arrived, 2);
    burgh_world_destroy(world);
}

static void removing_a_line_loses_no_passenger(void **state) {
    (void)state;
    burgh_world *world = world_with_line();
    burgh_entity aboard = wait_at(world, 0, 3), waiting = wait_at(world, 2, 3);
    run_seconds(world, 30);
    assert_int_equal(next_event(world).outcome, BURGH_PASSENGER_BOARDED);
    assert_ok(burgh_bus_line_remove(world, 7, &error));
    run_seconds(world, 60);
    burgh_vehicle_event event = next_event(world);
    assert_same_entity(event.rider, waiting);
    assert_int_equal(event.outcome, BURGH_PASSENGER_NO_BUS);
    event = next_event(world);
    assert_same_entity(event.rider, aboard);
    assert_int_equal(event.outcome, BURGH_PASSENGER_ALIGHTED);
    assert_near(event.place.x, 250, 12);
    burgh_world_destroy(world);
}

static void a_day_brings_the_inflow_from_outside(void **state) {
    (void)state;
    burgh_world *world = traffic_world(1);
    uint64_t entry = add_road(world, AT(0, 0), AT(200, 0), ROAD(.inflow = 2500));
    uint64_t way_out = add_road(world, AT(200, 0), AT(400, 0), ROAD(.outflow = 1));
    add_street(world, AT(0, 500), AT(400, 500), ROAD(.outflow = 100)); /* Out of its reach. */
    run_seconds(world, 86400);
    assert_int_equal(totals_of(world).no_route, 0);
    assert_near((double)counts_of(world, entry).vehicles, 2500, 150);
    assert_near((double)counts_of(world, way_out).vehicles, 2500, 150);
    burgh_world_destroy(world);
}

/* The slip road's only way to the motorway's far end is through the town. */
static void a_slip_road_brings_its_count_but_not_a_guess_for_its_motorway(void **state) {
    (void)state;
    for (int is_guess = 0; is_guess < 2; is_guess++) {
        burgh_world *world = traffic_world(1);
        add_grid(world, 2);
        uint32_t flags = BURGH_ROAD_NO_STOPPING | (is_guess ? BURGH_ROAD_MAY_BE_SLIP : 0U);
        uint64_t slip =
            add_road(world, AT(-300, 0), AT(0, 0), ROAD(.flags = flags, .inflow = 48000));
        add_road(world, AT(100, 100), AT(400, 100), ROAD(.flags = flags, .outflow = 1));
        /* The first hour has a fifth of the mean, which is 400. */
        run_seconds(world, 3600);
        assert_near((double)counts_of(world, slip).vehicles, is_guess ? 40 : 400,
                    is_guess ? 20 : 60);
        burgh_world_destroy(world);
    }
}

static void an_edit_sends_only_those_who_were_to_pass_it_looking_for_their_way(void **state) {
    (void)state;
    for (int is_on_route = 0; is_on_route < 2; is_on_route++) {
        burgh_world *world = traffic_world(1);
        add_grid(world, 3);
        const uint64_t route[] = {road_id(AT(0, 0), AT(0, 100)), road_id(AT(0, 100), AT(0, 200)),
                                  road_id(AT(0, 200), AT(100, 200)),
                                  road_id(AT(100, 200), AT(100, 100)),
                                  road_id(AT(100, 100), AT(200, 100))};
        send_on(world, TRIP(.route = route, .route_count = 5));
        run_seconds(world, 2);
        add_road(world, AT(is_on_route ? 0 : 200, 200), AT(100, 200), ROAD(.lanes = 2));
        run_seconds(world, 100);
        assert_near(totals_of(world).vehicle_km, is_on_route ? 0.3 : 0.5, 1e-6);
        burgh_world_destroy(world);
    }
}

static void bad_input_is_refused(void **state) {
    (void)state;
    burgh_world *world = world_with_line();
    const burgh_point2 same[] = {{1, 1}, {1, 1}};
    assert_fails(burgh_traffic_road_define(
                     world,
                     BURGH_DEF(burgh_traffic_road_def, .id = 3, .points = same, .point_count = 2),
                     &error),
                 BURGH_ERROR_INVALID_ARGUMENT, "road 3: it needs");
    assert_fails(
        burgh_traffic_road_define(world,
                                  BURGH_DEF(burgh_traffic_road_def, .id = 3, .points = stops,
                                            .point_count = 2, .lanes = 17),
                                  &error),
        BURGH_ERROR_INVALID_ARGUMENT, "lanes");
    assert_fails(
        burgh_vehicle_send(world, BURGH_DEF(burgh_vehicle_trip_def, .delay = -1), NULL, &error),
        BURGH_ERROR_INVALID_ARGUMENT, "delay");
    assert_fails(burgh_bus_wait(world, BURGH_NO_ENTITY, 7, 2, 2, &error),
                 BURGH_ERROR_INVALID_ARGUMENT, "not from 2 to 2");
    burgh_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_trip_from_a_one_way_dead_end_starts_on_the_nearest_street_that_leads_on),
        cmocka_unit_test(the_way_round_a_forbidden_turn_may_pass_the_junction_twice),
        cmocka_unit_test(a_forbidden_run_of_turns_binds_only_those_who_began_it),
        cmocka_unit_test(a_jam_moves_traffic_to_a_longer_way),
        cmocka_unit_test(vehicles_find_another_way_when_a_street_goes_under_them),
        cmocka_unit_test(a_hosts_van_can_be_sent_on_or_destroyed_on_the_way),
        cmocka_unit_test(a_vehicle_keeps_to_a_route_that_it_is_given),
        cmocka_unit_test(buses_carry_whom_they_can_seat_and_the_rest_hear_of_the_last),
        cmocka_unit_test(removing_a_line_loses_no_passenger),
        cmocka_unit_test(a_day_brings_the_inflow_from_outside),
        cmocka_unit_test(a_slip_road_brings_its_count_but_not_a_guess_for_its_motorway),
        cmocka_unit_test(an_edit_sends_only_those_who_were_to_pass_it_looking_for_their_way),
        cmocka_unit_test(bad_input_is_refused)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
