/* Lanes, signals, giving way, spill-back and gridlock. */
#include "traffic/rig.h"

#include <math.h>

static void a_car_alone_takes_the_free_time_and_emits_by_the_table(void **state) {
    (void)state;
    burgh_world *world = traffic_world(1);
    burgh_traffic_settings settings;
    burgh_traffic_settings_init(&settings, sizeof settings);
    settings.emissions = (burgh_emission_table){.car = {9, 9, 9, 2, 1, 9, 9, 9}};
    assert_ok(burgh_traffic_configure(world, &settings, &error));
    uint64_t road = add_road(world, AT(0, 0), AT(1000, 0), PLAIN);
    send_on(world, TRIP(.from = {200, 30}, .to = {700, -30}));
    run_seconds(world, 60);
    burgh_vehicle_event event = next_event(world);
    assert_int_equal(event.outcome, BURGH_VEHICLE_ARRIVED);
    assert_near(event.seconds, 50, 0.01);
    /* 36 km/h is three tenths of the way from 2 g/km to 1 g/km. */
    assert_near(counts_of(world, road).grams, 0.5 * 1.7, 1e-3);
    assert_near(totals_of(world).vehicle_km, 0.5, 1e-6);
    assert_int_equal(burgh_world_entity_count(world), 0);
    burgh_world_destroy(world);
}

/* A crossroads with signals, and a second `gap` metres on unless that is 0. With equal roads, each
 * has 26 s of green in 60. */
static burgh_vehicle_trip_def add_crossroads(burgh_world *world, double gap) {
    const burgh_traffic_road_def signal = {.flags = BURGH_ROAD_SIGNAL};
    uint64_t approach = add_road(world, AT(-1000, 0), AT(0, 0), signal);
    add_road(world, AT(0, -100), AT(0, 0), signal);
    if (gap > 0) {
        add_road(world, AT(0, 0), AT(gap, 0), signal);
        add_road(world, AT(gap, 100), AT(gap, 0), signal);
        add_road(world, AT(-50, 50), AT(0, 0), PLAIN);
    }
    return TRIP(.from_road = approach, .to_road = add_road(world, AT(gap, 0), AT(200, 0), PLAIN));
}

static double saturated_flow_per_green_hour(double gap) {
    burgh_world *world = traffic_world(1);
    burgh_vehicle_trip_def trip = add_crossroads(world, gap);
    for (int car = 0; car < 300; car++) {
        trip.delay = car * 3.0;
        send_on(world, trip);
    }
    run_seconds(world, 300);
    uint64_t before = counts_of(world, trip.from_road).vehicles;
    run_seconds(world, 600);
    uint64_t passed = counts_of(world, trip.from_road).vehicles - before;
    burgh_world_destroy(world);
    return (double)passed / (10 * 26 / 3600.0);
}

static void a_signal_passes_a_lanes_saturation_flow(void **state) {
    (void)state;
    assert_between(saturated_flow_per_green_hour(0), 1700, 2000);
}

static void signals_less_than_a_car_apart_pass_traffic_as_one(void **state) {
    (void)state;
    assert_true(saturated_flow_per_green_hour(3) == saturated_flow_per_green_hour(0));
}

static double mean_delay_at_signal(double saturation) {
    enum { CARS = 2000 };
    burgh_world *world = traffic_world(1);
    burgh_vehicle_trip_def trip = add_crossroads(world, 0);
    burgh_random random = burgh_random_stream(1, 2, 3);
    for (int car = 0; car < CARS; car++) {
        trip.delay -= log(1 - burgh_random_unit(&random)) / (saturation * 0.5 * 26 / 60);
        send_on(world, trip);
    }
    run_seconds(world, trip.delay + 900);
    double total = 0;
    for (int car = 0; car < CARS; car++) {
        total += next_event(world).seconds - 120;
    }
    burgh_world_destroy(world);
    return total / CARS;
}

/* Webster (1958), for a cycle of 60 s, a green of 26 s and 0.5 vehicles a second of green. */
static void delay_at_a_signal_follows_websters_formula(void **state) {
    (void)state;
    const double saturations[] = {0.3, 0.6, 0.8};
    for (uint32_t index = 0; index < BURGH_COUNT(saturations); index++) {
        double x = saturations[index], green = 26.0 / 60, flow = x * 0.5 * green;
        double webster = 60 * pow(1 - green, 2) / (2 * (1 - green * x)) +
                         x * x / (2 * flow * (1 - x)) -
                         0.65 * cbrt(60 / (flow * flow)) * pow(x, 2 + 5 * green);
        double delay = mean_delay_at_signal(x);
        print_message("At %.0f%% of capacity: %.1f s, and Webster %.1f s.\n", x * 100, delay,
                      webster);
        assert_near(delay, webster, 0.2 * webster);
    }
}

static void a_queue_grows_back_through_the_junction_behind(void **state) {
    (void)state;
    burgh_world *world = traffic_world(1);
    const burgh_traffic_road_def signal = {.flags = BURGH_ROAD_SIGNAL};
    uint64_t feeder = add_road(world, AT(-600, 0), AT(-70, 0), PLAIN);
    uint64_t approach = add_road(world, AT(-70, 0), AT(0, 0), signal);
    uint64_t side = add_road(world, AT(-70, 0), AT(-70, 100), PLAIN);
    uint64_t beyond = add_road(world, AT(0, 0), AT(100, 0), PLAIN);
    add_road(world, AT(0, -100), AT(0, 0), signal);
    for (int car = 0; car < 100; car++) {
        send_on(world, TRIP(.from_road = feeder, .to_road = beyond, .delay = car * 2.5));
    }
    burgh_entity other = send_on(world, TRIP(.from_road = feeder, .to_road = side, .delay = 200));
    uint32_t most = 0;
    for (int second = 0; second < 900; second++) {
        run_seconds(world, 1);
        uint32_t present = counts_of(world, approach).present;
        most = present > most ? present : most;
    }
    assert_int_equal(most, 10);
    burgh_vehicle_event event = next_event(world);
    while (!burgh_entity_equal(event.vehicle, other)) {
        event = next_event(world);
    }
    /* It never meets the signal, and alone would take 66 s. */
    assert_true(event.seconds > 120);
    burgh_world_destroy(world);
}

static double time_to_join(burgh_traffic_road_def minor, burgh_traffic_road_def major) {
    burgh_world *world = traffic_world(1);
    uint64_t through = add_road(world, AT(-100, 0), AT(0, 0), major);
    uint64_t joining = add_road(world, AT(0, -200), AT(0, 0), minor);
    uint64_t onward = add_road(world, AT(0, 0), AT(100, 0), PLAIN);
    for (int car = 0; car < 8; car++) {
        send_on(world, TRIP(.from_road = through, .to_road = onward, .delay = 1 + car * 3.0));
    }
    send_on(world, TRIP(.from_road = joining, .to_road = onward));
    run_seconds(world, 120);
    assert_near(counts_of(world, through).seconds / 8, 10, 0.5);
    double seconds = counts_of(world, joining).seconds;
    burgh_world_destroy(world);
    return seconds;
}

/* The stream has passed after 32 s. */
static void a_minor_road_waits_for_a_gap(void **state) {
    (void)state;
    assert_between(time_to_join(PLAIN, PLAIN), 20, 21.1);
    assert_between(time_to_join(PLAIN, ROAD(.priority = 1)), 32, 34);
    assert_between(time_to_join(ROAD(.priority = 5, .flags = BURGH_ROAD_GIVE_WAY), PLAIN), 32, 34);
    assert_between(time_to_join(ROAD(.priority = 5), ROAD(.flags = BURGH_ROAD_ROUNDABOUT)), 32, 34);
}

/* Cars keep the road to the signal full for half an hour, and fit where a lorry does not. */
static void a_lorry_has_its_turn_to_join_a_standing_queue(void **state) {
    (void)state;
    burgh_world *world = traffic_world(1);
    const burgh_traffic_road_def signal = {.flags = BURGH_ROAD_SIGNAL};
    uint64_t feeder = add_road(world, AT(-3000, 0), AT(-200, 0), ROAD(.lanes = 4, .priority = 1));
    uint64_t side = add_road(world, AT(-200, -100), AT(-200, 0), PLAIN);
    add_road(world, AT(-200, 0), AT(0, 0), signal);
    add_road(world, AT(0, -100), AT(0, 0), signal);
    uint64_t beyond = add_road(world, AT(0, 0), AT(100, 0), PLAIN);
    for (int car = 0; car < 400; car++) {
        send_on(world, TRIP(.from_road = feeder, .to_road = beyond, .delay = car));
    }
    send_on(world,
            TRIP(.kind = BURGH_VEHICLE_LORRY, .from_road = side, .to_road = beyond, .delay = 600));
    run_seconds(world, 3000);
    assert_int_equal(totals_of(world).arrived, 401);
    assert_int_equal(totals_of(world).stuck, 0);
    assert_between(counts_of(world, side).seconds, 10, 150);
    burgh_world_destroy(world);
}

static void a_ring_of_full_streets_drains(void **state) {
    (void)state;
    burgh_world *world = traffic_world(1);
    const burgh_point2 corners[] = {{0, 0}, {30, 0}, {30, 30}, {0, 30}};
    const burgh_point2 outer[] = {{-300, 0}, {30, -300}, {330, 30}, {0, 330}};
    uint64_t ring[4];
    for (int side = 0; side < 4; side++) {
        ring[side] = add_road(world, corners[side], corners[(side + 1) % 4], PLAIN);
        add_street(world, outer[side], corners[side], ROAD(.priority = 1));
    }
    for (int car = 0; car < 160; car++) {
        int side = car % 4, way_out = (side + 3) % 4, wave = car / 4;
        send_on(world,
                TRIP(.from_road = road_id(outer[side], corners[side]),
                     .to_road = road_id(corners[way_out], outer[way_out]), .delay = wave * 2.0));
    }
    bool was_full = false;
    for (int second = 0; second < 1800; second++) {
        run_seconds(world, 1);
        int full = 0;
        for (int side = 0; side < 4; side++) {
            full += counts_of(world, ring[side]).present >= 4;
        }
        was_full |= full == 4;
    }
    assert_true(was_full);
    assert_int_equal(totals_of(world).arrived, 160);
    assert_int_equal(totals_of(world).stuck, 0);
    assert_near(totals_of(world).vehicle_km, 160 * 0.69, 1e-3);
    burgh_world_destroy(world);
}

static void a_bus_passes_roads_shorter_than_itself(void **state) {
    (void)state;
    burgh_world *world = traffic_world(1);
    uint64_t first = add_road(world, AT(-100, 0), AT(0, 0), PLAIN);
    add_road(world, AT(0, 0), AT(2, 0), PLAIN);
    add_road(world, AT(2, 0), AT(5, 0), PLAIN);
    uint64_t last = add_road(world, AT(5, 0), AT(100, 0), PLAIN);
    send_on(world, TRIP(.kind = BURGH_VEHICLE_BUS, .from_road = first, .to_road = last));
    run_seconds(world, 21);
    assert_near(next_event(world).seconds, 20, 0.02);
    burgh_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_car_alone_takes_the_free_time_and_emits_by_the_table),
        cmocka_unit_test(a_signal_passes_a_lanes_saturation_flow),
        cmocka_unit_test(signals_less_than_a_car_apart_pass_traffic_as_one),
        cmocka_unit_test(delay_at_a_signal_follows_websters_formula),
        cmocka_unit_test(a_queue_grows_back_through_the_junction_behind),
        cmocka_unit_test(a_minor_road_waits_for_a_gap),
        cmocka_unit_test(a_lorry_has_its_turn_to_join_a_standing_queue),
        cmocka_unit_test(a_ring_of_full_streets_drains),
        cmocka_unit_test(a_bus_passes_roads_shorter_than_itself)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
