/* Where vehicles are drawn, and what their Transforms say. */
#include "traffic/rig.h"

#include "support/onlooker.h"
#include "support/test_allocator.h"

#include <burgh/spatial.h>

#include <math.h>

static burgh_pose pose_after(burgh_world *world, burgh_entity vehicle, double seconds) {
    for (int tick = 0; tick < seconds * 2; tick++) {
        run_seconds(world, 0.5);
        (void)burgh_test_vehicle_pose(world, vehicle);
    }
    return burgh_test_vehicle_pose(world, vehicle);
}

static void a_car_keeps_to_its_side_and_turns_on_a_curve(void **state) {
    (void)state;
    for (int side = -1; side <= 1; side += 2) {
        burgh_world *world = traffic_world(1);
        burgh_traffic_settings settings;
        burgh_traffic_settings_init(&settings, sizeof settings);
        settings.drives_on_left = side > 0;
        assert_ok(burgh_traffic_configure(world, &settings, &error));
        add_grid(world, 2);
        burgh_entity car = send_on(world, TRIP(.from_road = road_id(AT(0, 0), AT(100, 0)),
                                               .to_road = road_id(AT(100, 0), AT(100, 100))));
        burgh_pose pose = pose_after(world, car, 6);
        assert_between(pose.position.x, 40, 60);
        assert_near(pose.position.y, 1.5 * side, 1e-3);
        assert_near(pose.rotation.w, 1, 1e-4);
        uint32_t turning = 0;
        while (pose.position.y < 15) {
            float before = pose.rotation.z;
            pose = pose_after(world, car, 0.5);
            assert_between(pose.rotation.z - before, -1e-4, 0.6);
            turning += pose.rotation.z > 0.05 && pose.rotation.z < 0.66;
        }
        assert_true(turning > 0);
        assert_near(pose.position.x, 100 - 1.5 * side, 1e-3);
        assert_near(pose.rotation.z, sqrt(0.5), 1e-4);
        burgh_world_destroy(world);
    }
}

static void a_queue_at_a_signal_moves_smoothly_and_never_overlaps(void **state) {
    (void)state;
    burgh_world *world = traffic_world(1);
    const burgh_traffic_road_def signal = {.flags = BURGH_ROAD_SIGNAL};
    burgh_vehicle_trip_def trip = {.from_road = add_road(world, AT(-300, 0), AT(-60, 0), PLAIN)};
    add_road(world, AT(-60, 0), AT(0, 0), signal);
    add_road(world, AT(0, -100), AT(0, 0), signal);
    trip.to_road = add_road(world, AT(0, 0), AT(0, 200), PLAIN);
    for (int car = 0; car < 40; car++) {
        trip.delay = car * 2.0;
        send_on(world, trip);
    }
    burgh_test_sightings seen = burgh_test_watch_vehicles(world, 600);
    assert_true(seen.most > 20);
    assert_int_equal(seen.overlaps + seen.jumps, 0);
    assert_near(seen.metres, 40 * 500, 40 * 20);
    burgh_world_destroy(world);
}

/* Every kind, between random places, over crossroads at which the queues let nobody wait. */
static burgh_world *busy_grid(uint32_t trips) {
    burgh_world *world = traffic_world(1);
    add_grid(world, 4);
    burgh_random random = burgh_random_stream(1, 2, 3);
    for (uint32_t trip = 0; trip < trips; trip++) {
        uint32_t kind = burgh_random_below(&random, 16);
        double ends[4];
        for (int index = 0; index < 4; index++) {
            ends[index] = 300 * burgh_random_unit(&random);
        }
        send_on(world, TRIP(.kind = kind <= BURGH_VEHICLE_BICYCLE ? kind : BURGH_VEHICLE_CAR,
                            .from = {ends[0], ends[1]}, .to = {ends[2], ends[3]},
                            .delay = 300.0 * trip / trips));
    }
    return world;
}

static void paths_that_cross_and_merge_are_kept_apart(void **state) {
    (void)state;
    burgh_world *world = busy_grid(400);
    burgh_test_sightings seen = burgh_test_watch_vehicles(world, 1000);
    assert_int_equal(totals_of(world).arrived, 400);
    assert_int_equal(seen.overlaps, 0);
    assert_true(seen.jumps < seen.metres / 2000);
    assert_true(seen.metres > 0.8 * 1000 * totals_of(world).vehicle_km);
    burgh_world_destroy(world);
}

static void a_jam_on_roads_shorter_than_its_lorries_does_not_overlap(void **state) {
    (void)state;
    burgh_world *world = traffic_world(1);
    burgh_vehicle_trip_def trip = {.kind = BURGH_VEHICLE_LORRY};
    trip.from_road = add_road(world, AT(-300, 0), AT(-20, 0), PLAIN);
    for (int x = -20; x < 0; x += 4) {
        add_road(world, AT(x, 0), AT(x + 4, 0), PLAIN);
    }
    trip.to_road = add_road(world, AT(0, 0), AT(40, 0), ROAD(.speed_limit = 1));
    for (int lorry = 0; lorry < 12; lorry++) {
        send_on(world, trip);
    }
    /* It is first looked at when the jam has formed. */
    run_seconds(world, 70);
    burgh_test_sightings seen = burgh_test_watch_vehicles(world, 400);
    assert_true(seen.most >= 10);
    assert_int_equal(seen.overlaps + seen.jumps, 0);
    burgh_world_destroy(world);
}

static void set_ground(burgh_world *world, const float heights[6]) {
    assert_ok(burgh_ground_set(world,
                               BURGH_DEF(burgh_ground_def, .spacing = 200, .columns = 3, .rows = 2,
                                         .origin = {0, -100}, .heights = heights),
                               &error));
}

static void a_car_climbs_a_hill_nose_up(void **state) {
    (void)state;
    burgh_world *world = traffic_world(1);
    set_ground(world, (float[]){0, 20, 40, 0, 20, 40});
    uint64_t road = add_road(world, AT(0, 0), AT(400, 0), PLAIN);
    burgh_entity car = send_on(world, TRIP(.from_road = road, .to_road = road));
    burgh_pose pose = pose_after(world, car, 20);
    assert_near(pose.position.z, pose.position.x / 10, 0.02);
    assert_near(pose.rotation.y, -sin(atan(0.1) / 2), 1e-3);
    burgh_world_destroy(world);
}

static float height_midway(int32_t level, float valley) {
    burgh_world *world = traffic_world(1);
    set_ground(world, (float[]){0, -valley, 0, 0, -valley, 0});
    uint64_t first = add_road(world, AT(-50, 0), AT(0, 0), PLAIN);
    add_road(world, AT(0, 0), AT(400, 0), ROAD(.level = level));
    uint64_t last = add_road(world, AT(400, 0), AT(450, 0), PLAIN);
    burgh_entity car = send_on(world, TRIP(.from_road = first, .to_road = last));
    assert_near(pose_after(world, car, 4).position.z, 0, 0.02);
    float height = pose_after(world, car, 22.5).position.z;
    burgh_world_destroy(world);
    return height;
}

static void bridges_span_valleys_and_rise_over_the_flat(void **state) {
    (void)state;
    assert_near(height_midway(0, 30), -30, 1);
    assert_near(height_midway(1, 30), 0, 0.02);
    assert_near(height_midway(1, 0), 5, 0.02);
    assert_near(height_midway(-1, 0), -5, 0.02);
    assert_near(height_midway(-1, -30), 0, 0.02);
}

static void cars_pass_over_and_under_a_bridge_without_slowing(void **state) {
    (void)state;
    burgh_world *world = traffic_world(1);
    uint64_t under = add_road(world, AT(0, -200), AT(0, 200), PLAIN);
    uint64_t over = add_road(world, AT(-200, 0), AT(200, 0), ROAD(.level = 1));
    burgh_entity low = send_on(world, TRIP(.from_road = under, .to_road = under));
    burgh_entity high = send_on(world, TRIP(.from_road = over, .to_road = over));
    for (int tick = 0; tick < 60; tick++) {
        float north = pose_after(world, low, 0.5).position.y;
        assert_near(burgh_test_vehicle_pose(world, high).position.x, north, 0.01);
    }
    burgh_world_destroy(world);
}

static void only_a_hosts_vehicle_has_a_transform_as_it_drives(void **state) {
    (void)state;
    burgh_world *world = traffic_world(1);
    add_road(world, AT(0, 0), AT(1000, 0), PLAIN);
    burgh_entity van;
    assert_ok(burgh_entity_create(world, BURGH_NO_ENTITY, NULL, 0, &van, &error));
    send_on(world,
            TRIP(.kind = BURGH_VEHICLE_VAN, .vehicle = van, .from = {100, 0}, .to = {400, 0}));
    burgh_entity car = send_on(world, TRIP(.from = {500, 0}, .to = {900, 0}));
    (void)pose_after(world, van, 20);
    assert_false(burgh_entity_has(world, car, BURGH_TRANSFORM));
    /* Its front has driven 200 m, and it is 5.5 m long. */
    assert_near(place_of(world, van).x, 297.25, 0.02);

    /* It is drawn up to the kerb before it is parked there. */
    burgh_pose last = pose_after(world, van, 10), parked = pose_after(world, van, 0.5);
    assert_int_equal(next_event(world).outcome, BURGH_VEHICLE_ARRIVED);
    assert_near(parked.position.x, 400, 0.01);
    assert_true(parked.position.y < -3);
    assert_near(last.position.x, 400, 1);
    assert_near(last.position.y, parked.position.y, 0.2);
    burgh_world_destroy(world);
}

static void looking_changes_nothing_and_a_fork_is_drawn_too(void **state) {
    (void)state;
    burgh_world *watched = busy_grid(200), *unseen = busy_grid(200), *fork;
    (void)burgh_test_watch_vehicles(watched, 200);
    run_seconds(unseen, 100);
    assert_true(burgh_world_hash(watched) == burgh_world_hash(unseen));
    assert_ok(burgh_world_fork(watched, NULL, &fork, &error));
    burgh_test_sightings seen = burgh_test_watch_vehicles(fork, 20);
    assert_true(seen.most > 10);
    assert_int_equal(seen.overlaps, 0);
    burgh_world_destroy(fork);
    burgh_world_destroy(watched);
    burgh_world_destroy(unseen);
}

static void vehicles_are_drawn_through_the_removal_of_their_roads(void **state) {
    (void)state;
    burgh_world *world = busy_grid(300), *unseen = busy_grid(300);
    for (int x = 0; x < 300; x += 100) {
        assert_int_equal(burgh_test_watch_vehicles(world, 120).overlaps, 0);
        run_seconds(unseen, 60);
        uint64_t road = road_id(AT(x, 100), AT(x + 100, 100));
        assert_ok(burgh_traffic_road_remove(world, road, &error));
        assert_ok(burgh_traffic_road_remove(unseen, road, &error));
    }
    assert_int_equal(burgh_test_watch_vehicles(world, 120).overlaps, 0);
    run_seconds(unseen, 60);
    assert_true(burgh_world_hash(world) == burgh_world_hash(unseen));
    burgh_world_destroy(world);
    burgh_world_destroy(unseen);
}

static void a_reading_that_has_no_memory_fails_and_the_next_is_right(void **state) {
    (void)state;
    burgh_status status = BURGH_ERROR_OUT_OF_MEMORY;
    for (int refused = 1; status != BURGH_OK; refused++) {
        burgh_test_memory memory = {0};
        burgh_world *world;
        assert_ok(burgh_world_create(BURGH_DEF(burgh_world_def, .tick_seconds = 0.5,
                                               .allocator = burgh_test_allocator(&memory)),
                                     &world, &error));
        assert_ok(burgh_traffic_install(world, &error));
        uint64_t road = add_road(world, AT(0, 0), AT(400, 0), PLAIN);
        burgh_entity car = send_on(world, TRIP(.from_road = road, .to_road = road));
        run_seconds(world, 20);
        const burgh_term term = {burgh_component_find(world, BURGH_VEHICLE_COMPONENT), BURGH_READ};
        burgh_poses_def def = {.struct_size = sizeof def};
        assert_ok(burgh_query_register(world, &term, 1, &def.query, &error));
        uint32_t count;
        memory.fail_at = memory.calls + refused;
        status = burgh_poses_read(world, &def, NULL, 0, &count, NULL);
        memory.fail_at = 0;
        assert_true(status == BURGH_ERROR_OUT_OF_MEMORY || (status == BURGH_OK && refused > 3));
        assert_between(burgh_test_vehicle_pose(world, car).position.x, 190, 200);
        burgh_world_destroy(world);
        assert_int_equal(memory.blocks, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_car_keeps_to_its_side_and_turns_on_a_curve),
        cmocka_unit_test(a_queue_at_a_signal_moves_smoothly_and_never_overlaps),
        cmocka_unit_test(paths_that_cross_and_merge_are_kept_apart),
        cmocka_unit_test(a_jam_on_roads_shorter_than_its_lorries_does_not_overlap),
        cmocka_unit_test(a_car_climbs_a_hill_nose_up),
        cmocka_unit_test(bridges_span_valleys_and_rise_over_the_flat),
        cmocka_unit_test(cars_pass_over_and_under_a_bridge_without_slowing),
        cmocka_unit_test(only_a_hosts_vehicle_has_a_transform_as_it_drives),
        cmocka_unit_test(looking_changes_nothing_and_a_fork_is_drawn_too),
        cmocka_unit_test(a_reading_that_has_no_memory_fails_and_the_next_is_right),
        cmocka_unit_test(vehicles_are_drawn_through_the_removal_of_their_roads)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
