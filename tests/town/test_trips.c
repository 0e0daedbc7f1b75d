/* A trip from request to arrival, how it adapts to edits, and the parts that a host can take over.
 */
#include "scene.h"

#include <burgh/spatial.h>
#include <burgh/steer.h>

#include <math.h>

/* The resident of house 1, who is 20 s along the way to house 2. */
typedef struct outing {
    burgh_world *world;
    burgh_entity record, creature, home, target;
} outing;

static outing prepare(uint32_t host_parts) {
    outing trip = {.world = scene_two_houses()};
    assert_ok(burgh_town_leave_to_host(trip.world, BURGH_TOWN_DAILY_LIFE | host_parts, &error));
    assert_ok(
        burgh_events_subscribe(trip.world, burgh_component_find(trip.world, "TripEvent"), &error));
    trip.record = scene_resident(trip.world, 1);
    trip.home = burgh_building_find(trip.world, 1);
    trip.target = burgh_building_find(trip.world, 2);
    return trip;
}

static void assert_next_event(const outing *trip, burgh_trip_outcome outcome,
                              burgh_entity building) {
    burgh_event_copy copy;
    assert_true(burgh_events_next(trip->world, &copy));
    const burgh_trip_event *event = copy.data;
    assert_int_equal(event->outcome, outcome);
    assert_same_entity(event->record, trip->record);
    assert_same_entity(event->creature, trip->creature);
    assert_same_entity(event->building, building);
}

static outing set_out(uint32_t host_parts) {
    outing trip = prepare(host_parts);
    trip.creature = scene_set_out(trip.world, trip.record, 2);
    assert_next_event(&trip, BURGH_TRIP_BEGAN, trip.home);
    scene_step(trip.world, 60);
    return trip;
}

static scene_walk assert_ends(const outing *trip, burgh_trip_outcome outcome,
                              burgh_entity building) {
    burgh_entity target = outcome == BURGH_TRIP_UNREACHABLE ? trip->target : building;
    scene_walk walk = scene_follow(trip->world, trip->record);
    assert_same_entity(walk.ended_in, building);
    assert_next_event(trip, outcome, target);
    burgh_town_summary summary = scene_summary(trip->world);
    assert_int_equal(summary.trips_started, 1);
    assert_int_equal(summary.trips_under_way, 0);
    assert_int_equal(summary.trips_finished, outcome == BURGH_TRIP_ARRIVED);
    assert_int_equal(summary.trips_stuck, outcome == BURGH_TRIP_ABANDONED);
    burgh_world_destroy(trip->world);
    return walk;
}

static void a_creature_waits_512_ticks_then_steps_out_at_the_door(void **state) {
    (void)state;
    outing trip = prepare(0);
    assert_ok(burgh_trip_request(trip.world, trip.record, trip.target, &error));
    scene_step(trip.world, 1 + 511);
    burgh_entity creature = scene_link(trip.world, trip.record, "CurrentTransport");
    const burgh_trip_source *source = scene_get(trip.world, creature, "TripSource");
    assert_int_equal(source->delay, 1);
    assert_true(scene_has(trip.world, creature, "Unspawned"));
    scene_step(trip.world, 1);
    assert_false(scene_has(trip.world, creature, "Unspawned"));
    assert_near(scene_position(trip.world, creature).y, 5.4, 1e-6);
    burgh_world_destroy(trip.world);
}

static void on_arrival_the_creature_is_deleted_and_the_record_is_indoors(void **state) {
    (void)state;
    outing trip = set_out(0);
    assert_true(scene_has(trip.world, trip.creature, "DesiredVelocity"));
    assert_int_not_equal(
        *(const uint32_t *)scene_get(trip.world, trip.creature, "HumanCurrentLane"), 0);
    assert_between(scene_position(trip.world, trip.creature).y, -4, -1); /* It keeps right. */
    assert_same_entity(scene_follow(trip.world, trip.record).ended_in, trip.target);
    assert_false(scene_has(trip.world, trip.record, "CurrentTransport"));
    assert_true(scene_has(trip.world, trip.creature, "Deleted"));
    assert_near(scene_position(trip.world, trip.creature).x, 100, 1);
    scene_step(trip.world, 1);
    assert_false(burgh_entity_alive(trip.world, trip.creature));
    assert_next_event(&trip, BURGH_TRIP_ARRIVED, trip.target);
    burgh_footfall footfall;
    assert_true(burgh_footfall_at(trip.world, 1, &footfall));
    assert_int_equal(footfall.trips, 1);
    burgh_world_destroy(trip.world);
}

static void a_bare_pet_record_can_be_sent_to_anything_with_a_transform(void **state) {
    (void)state;
    outing trip = prepare(0);
    assert_ok(burgh_entity_create(trip.world, BURGH_NO_ENTITY, NULL, 0, &trip.record, &error));
    assert_ok(burgh_entity_create(trip.world, BURGH_NO_ENTITY, NULL, 0, &trip.target, &error));
    scene_set(trip.world, trip.target, "Transform", &(burgh_transform){{60, -30, 0}, {0, 0, 0, 1}});
    scene_set(trip.world, trip.record, "HouseholdPet", NULL);
    scene_set(trip.world, trip.record, "CurrentBuilding", &trip.home);
    scene_set(trip.world, trip.record, "Target", &trip.target);
    scene_step(trip.world, 600);
    trip.creature = scene_link(trip.world, trip.record, "CurrentTransport");
    assert_int_not_equal(
        *(const uint32_t *)scene_get(trip.world, trip.creature, "AnimalCurrentLane"), 0);
    assert_next_event(&trip, BURGH_TRIP_BEGAN, trip.home);
    assert_near(assert_ends(&trip, BURGH_TRIP_ARRIVED, trip.target).low.y, -30, 1);
}

static void a_new_target_turns_a_creature_from_where_it_stands(void **state) {
    (void)state;
    outing trip = set_out(0);
    assert_ok(burgh_trip_request(trip.world, trip.record, trip.home, &error));
    assert_between(assert_ends(&trip, BURGH_TRIP_ARRIVED, trip.home).metres, 15, 40);
}

static void moving_house_starts_a_trip_again_from_the_new_home(void **state) {
    (void)state;
    outing trip = set_out(0);
    burgh_entity new_home = scene_box(trip.world, 3, BURGH_USE_HOME, 70, -16, 80, -6);
    assert_ok(burgh_town_commit(trip.world, &error));
    assert_ok(burgh_household_move(trip.world, 1, 3, &error));
    scene_step(trip.world, 32);
    assert_same_entity(scene_link(trip.world, trip.record, "CurrentTransport"), trip.creature);
    assert_true(scene_has(trip.world, trip.creature, "Unspawned"));
    assert_near(scene_position(trip.world, trip.creature).x, 75, 1e-6);
    scene_step(trip.world, 512);
    assert_next_event(&trip, BURGH_TRIP_BEGAN, new_home);
    assert_int_equal(scene_summary(trip.world).creatures_spawned, 1);
    assert_true(assert_ends(&trip, BURGH_TRIP_ARRIVED, trip.target).low.x > 70);
}

static void a_trip_goes_round_a_street_that_is_removed(void **state) {
    (void)state;
    outing trip = set_out(0);
    assert_ok(burgh_town_street_remove(trip.world, 1, &error));
    scene_street(trip.world, 2, 0,
                 POINTS({-20, 0}, {45, 0}, {45, -60}, {90, -60}, {90, 0}, {120, 0}));
    assert_ok(burgh_town_commit(trip.world, &error));
    assert_true(assert_ends(&trip, BURGH_TRIP_ARRIVED, trip.target).low.y < -55);
}

static void a_trip_that_is_cut_off_ends_where_it_began(void **state) {
    (void)state;
    outing trip = set_out(0);
    assert_ok(burgh_town_street_remove(trip.world, 1, &error));
    scene_street(trip.world, 2, 0, POINTS({-20, 0}, {45, 0}));
    scene_street(trip.world, 3, 0, POINTS({60, 0}, {120, 0}));
    assert_ok(burgh_town_commit(trip.world, &error));
    assert_ends(&trip, BURGH_TRIP_UNREACHABLE, trip.home);
}

static void a_trip_squeezes_past_a_new_building(void **state) {
    (void)state;
    outing trip = set_out(0);
    scene_box(trip.world, 3, BURGH_USE_SHOP, 60, -12, 70, -1.5);
    assert_ok(burgh_town_commit(trip.world, &error));
    scene_walk walk = assert_ends(&trip, BURGH_TRIP_ARRIVED, trip.target);
    assert_int_equal(walk.ticks_indoors, 0);
}

static void a_trip_to_a_building_that_is_removed_turns_for_home(void **state) {
    (void)state;
    outing trip = set_out(0);
    assert_ok(burgh_building_remove(trip.world, 2, &error));
    assert_ok(burgh_town_commit(trip.world, &error));
    assert_ends(&trip, BURGH_TRIP_ARRIVED, trip.home);
}

static void a_household_that_loses_its_home_moves_or_leaves_town(void **state) {
    (void)state;
    outing trip = prepare(0);
    assert_ok(burgh_building_remove(trip.world, 1, &error));
    assert_ok(burgh_town_commit(trip.world, &error));
    assert_same_entity(scene_link(trip.world, trip.record, "CurrentBuilding"), trip.target);
    scene_box(trip.world, 3, BURGH_USE_SHOP, 0, 6, 10, 16);
    assert_ok(burgh_town_commit(trip.world, &error));
    burgh_entity creature = scene_set_out(trip.world, trip.record, 3);
    assert_ok(burgh_building_remove(trip.world, 2, &error));
    assert_ok(burgh_town_commit(trip.world, &error));
    assert_false(burgh_entity_alive(trip.world, trip.record));
    assert_false(burgh_entity_alive(trip.world, creature));
    assert_int_equal(scene_summary(trip.world).households, 0);
    burgh_world_destroy(trip.world);
}

static void put_up_fence(const outing *trip, double x, double south, double north) {
    const burgh_point2 fence[] = {{x, south}, {x, north}};
    assert_ok(burgh_wall_add(trip->world,
                             BURGH_DEF(burgh_wall_def, .points = fence, .point_count = 2), &error));
}

static void a_trip_that_takes_far_too_long_gives_up_and_counts_as_stuck(void **state) {
    (void)state;
    outing trip = set_out(0);
    scene_set(trip.world, trip.creature, "Body", &(burgh_body){0.2f, 0.05f});
    /* The free time is at least 110 m at 1.55 m/s, so it has over 3 × 70 + 300 s. */
    scene_step(trip.world, 8 * TICKS_PER_MINUTE);
    assert_int_equal(scene_summary(trip.world).trips_under_way, 1);
    assert_true(assert_ends(&trip, BURGH_TRIP_ABANDONED, trip.target).high.x < 80);
}

static void nobody_is_put_through_a_wall_that_has_no_way_round(void **state) {
    (void)state;
    outing trip = set_out(0);
    put_up_fence(&trip, 80, -500, 500);
    assert_between(assert_ends(&trip, BURGH_TRIP_UNREACHABLE, trip.home).high.x, 79, 80);
}

static void one_whom_the_host_holds_still_is_never_put_in_its_target(void **state) {
    (void)state;
    outing trip = set_out(0);
    scene_set(trip.world, trip.creature, "Body", &(burgh_body){0.2f, 0});
    scene_step(trip.world, 30 * TICKS_PER_MINUTE);
    scene_set(trip.world, trip.creature, "Body", &(burgh_body){0.2f, 1.3f});
    assert_true(assert_ends(&trip, BURGH_TRIP_ARRIVED, trip.target).metres > 70);
}

/* Street 2 leaves street 1 at x = 40, and joins it again at x = 90. */
static outing set_out_by_a_loop(void) {
    outing trip = set_out(0);
    scene_street(trip.world, 2, 0, POINTS({40, 0}, {40, -60}, {90, -60}, {90, 0}));
    assert_ok(burgh_town_commit(trip.world, &error));
    return trip;
}

static void a_walker_takes_the_way_round_a_wall_across_its_street(void **state) {
    (void)state;
    outing trip = set_out_by_a_loop();
    put_up_fence(&trip, 70, -30, 30);
    assert_true(assert_ends(&trip, BURGH_TRIP_ARRIVED, trip.target).low.y < -55);
}

static void a_walker_crosses_the_street_to_pass_a_wall_on_its_side(void **state) {
    (void)state;
    outing trip = set_out_by_a_loop();
    put_up_fence(&trip, 70, -30, 0.5);
    scene_walk walk = assert_ends(&trip, BURGH_TRIP_ARRIVED, trip.target);
    assert_true(walk.low.y > -10);
}

static void a_walker_takes_the_way_round_a_street_that_is_closed(void **state) {
    (void)state;
    outing trip = set_out_by_a_loop();
    assert_ok(burgh_town_street_remove(trip.world, 1, &error));
    scene_street(trip.world, 3, 0, POINTS({-20, 0}, {40, 0}));
    scene_street(trip.world, 4, 0, POINTS({40, 0}, {90, 0}));
    scene_street(trip.world, 5, 0, POINTS({90, 0}, {120, 0}));
    assert_ok(burgh_town_commit(trip.world, &error));
    scene_step(trip.world, 17);
    assert_ok(burgh_town_street_set_closed(trip.world, 4, BURGH_MODE_WALK, &error));
    assert_ok(burgh_town_commit(trip.world, &error));
    assert_true(assert_ends(&trip, BURGH_TRIP_ARRIVED, trip.target).low.y < -55);
}

static void a_walker_is_set_beside_a_building_that_is_put_down_on_it(void **state) {
    (void)state;
    outing trip = set_out(0);
    scene_step(trip.world, 60);
    burgh_point2 here = scene_position(trip.world, trip.creature);
    assert_true(here.y < -1.5);
    scene_box(trip.world, 3, BURGH_USE_SHOP, here.x - 6, -14, here.x + 6, -1.2);
    assert_ok(burgh_town_commit(trip.world, &error));
    scene_step(trip.world, 2);
    burgh_point2 beside = scene_position(trip.world, trip.creature);
    assert_between(hypot(beside.x - here.x, beside.y - here.y), 0.3, 4);
    assert_int_equal(assert_ends(&trip, BURGH_TRIP_ARRIVED, trip.target).ticks_indoors, 0);
}

static void a_walker_that_is_moved_far_is_not_drawn_between_and_finds_its_way(void **state) {
    (void)state;
    outing trip = set_out(0);
    scene_street(trip.world, 2, 0, POINTS({120, 0}, {120, 400}, {20, 400}));
    assert_ok(burgh_town_commit(trip.world, &error));
    burgh_poses_def def = {.struct_size = sizeof def, .fraction = 0.5};
    const burgh_term term = {burgh_component_find(trip.world, "Person"), BURGH_READ};
    assert_ok(burgh_query_register(trip.world, &term, 1, &def.query, &error));
    burgh_pose pose;
    uint32_t count;
    assert_ok(burgh_poses_read(trip.world, &def, &pose, 1, &count, &error));
    scene_step(trip.world, 20);
    scene_set(trip.world, trip.creature, "Transform",
              &(burgh_transform){{30, 400, 0}, {0, 0, 0, 1}});
    for (uint32_t tick = 0; tick < 8; tick++, scene_step(trip.world, 1)) {
        assert_ok(burgh_poses_read(trip.world, &def, &pose, 1, &count, &error));
        assert_near(pose.position.y, 400, 4);
    }
    /* By the streets it is 90 + 400 + 20 + 5 m, and straight across 400. */
    assert_between(assert_ends(&trip, BURGH_TRIP_ARRIVED, trip.target).metres, 495, 535);
}

static void a_walker_stands_on_ground_that_is_high_and_slopes(void **state) {
    (void)state;
    outing trip = prepare(0);
    /* 50 m high at x = 0, and a tenth of a metre more for each metre east. */
    assert_ok(
        burgh_ground_set(trip.world,
                         BURGH_DEF(burgh_ground_def, .spacing = 400, .columns = 2, .rows = 2,
                                   .origin = {-200, -200}, .heights = (float[]){30, 70, 30, 70}),
                         &error));
    trip.creature = scene_set_out(trip.world, trip.record, 2);
    assert_next_event(&trip, BURGH_TRIP_BEGAN, trip.home);
    for (uint32_t tick = 0; tick < 150; tick++, scene_step(trip.world, 1)) {
        const burgh_transform *place = scene_get(trip.world, trip.creature, "Transform");
        assert_near(place->position.z, 50 + place->position.x / 10, 1e-3);
    }
    assert_true(scene_position(trip.world, trip.creature).x > 40);
    assert_ends(&trip, BURGH_TRIP_ARRIVED, trip.target);
}

static void a_burst_of_trips_gets_its_routes_over_several_ticks(void **state) {
    (void)state;
    burgh_world *world = scene_two_houses();
    burgh_entity records[60];
    assert_ok(burgh_household_add(
        world, BURGH_DEF(burgh_household_def, .home = 1, .resident_count = 60), records, &error));
    for (uint32_t i = 0; i < 60; i++) {
        assert_ok(burgh_trip_request(world, records[i], burgh_building_find(world, 2), &error));
    }
    scene_step(world, 1 + 512);
    burgh_query waiting;
    const burgh_term term = {burgh_component_find(world, "Unrouted"), BURGH_READ};
    assert_ok(burgh_query_register(world, &term, 1, &waiting, &error));
    for (int left = 60; left > -8; left -= 8, scene_step(world, 1)) {
        assert_int_equal(burgh_query_count(world, waiting), left > 0 ? left : 0);
    }
    scene_step(world, 4 * TICKS_PER_MINUTE);
    assert_int_equal(scene_summary(world).trips_finished, 60);
    burgh_footfall footfall;
    assert_true(burgh_footfall_at(world, 0, &footfall));
    assert_int_equal(footfall.trips, 60);
    burgh_world_destroy(world);
}

static void a_record_whose_creature_is_destroyed_is_put_at_home(void **state) {
    (void)state;
    outing trip = set_out(0);
    assert_ok(burgh_entity_destroy(trip.world, trip.creature, &error));
    scene_step(trip.world, 32);
    assert_same_entity(scene_link(trip.world, trip.record, "CurrentBuilding"), trip.home);
    assert_int_equal(scene_summary(trip.world).trips_abandoned, 1);
    burgh_world_destroy(trip.world);
}

static void with_daily_life_left_to_the_host_nobody_sets_out(void **state) {
    (void)state;
    outing trip = prepare(0);
    assert_ok(burgh_town_start_at(trip.world, 6, &error));
    scene_step(trip.world, 13 * TICKS_PER_HOUR);
    assert_int_equal(scene_summary(trip.world).creatures_spawned, 0);
    burgh_world_destroy(trip.world);
}

static void with_routing_left_to_the_host_a_creature_follows_its_path(void **state) {
    (void)state;
    outing trip = set_out(BURGH_TOWN_ROUTING);
    assert_near(scene_position(trip.world, trip.creature).y, 5.4, 1e-6);
    assert_fails(burgh_trip_set_path(trip.world, trip.record, POINTS({0, 0}), &error),
                 BURGH_ERROR_INVALID_ARGUMENT, "not a creature");
    assert_ok(burgh_trip_set_path(trip.world, trip.creature, POINTS({50, -40}, {100, 5}), &error));
    assert_near(assert_ends(&trip, BURGH_TRIP_ARRIVED, trip.target).low.y, -40, 1);
}

static void with_movement_left_to_the_host_it_reports_the_arrival(void **state) {
    (void)state;
    outing trip = set_out(BURGH_TOWN_MOVEMENT);
    assert_near(scene_position(trip.world, trip.creature).y, 5.4, 1e-6);
    const burgh_path *path = scene_get(trip.world, trip.creature, "Path");
    const burgh_waypoint *waypoints = path->waypoints.items;
    assert_near(waypoints[path->waypoints.count - 1].x, 100, 1e-3);
    assert_ok(burgh_trip_end(trip.world, trip.creature, BURGH_TRIP_ARRIVED, &error));
    assert_ends(&trip, BURGH_TRIP_ARRIVED, trip.target);
}

static void movement_can_be_handed_over_and_back_in_the_street(void **state) {
    (void)state;
    outing trip = set_out(0);
    assert_ok(
        burgh_town_leave_to_host(trip.world, BURGH_TOWN_DAILY_LIFE | BURGH_TOWN_MOVEMENT, &error));
    scene_set(trip.world, trip.creature, "Transform", &(burgh_transform){{90, 0, 0}, {0, 0, 0, 1}});
    scene_step(trip.world, 30);
    assert_near(scene_position(trip.world, trip.creature).x, 90, 1e-9);
    assert_ok(burgh_town_leave_to_host(trip.world, BURGH_TOWN_DAILY_LIFE, &error));
    assert_true(assert_ends(&trip, BURGH_TRIP_ARRIVED, trip.target).metres < 25);
}

static void people_who_meet_in_a_passage_get_by_without_touching(void **state) {
    (void)state;
    outing trip = prepare(0);
    burgh_world *world = trip.world;
    scene_box(world, 3, BURGH_USE_OTHER, 20, -10, 80, 10);
    assert_ok(burgh_town_commit(world, &error));
    burgh_entity records[24];
    for (uint32_t side = 0; side < 2; side++) {
        assert_ok(burgh_household_add(
            world,
            BURGH_DEF(burgh_household_def, .id = 10 + side, .home = 1 + side, .resident_count = 12),
            records + 12 * side, &error));
    }
    for (uint32_t i = 0; i < 24; i++) {
        assert_ok(burgh_trip_request(world, records[i], i < 12 ? trip.target : trip.home, &error));
    }
    scene_step(world, 512 + 45);
    double closest = 9;
    for (uint32_t tick = 0; tick < 3 * TICKS_PER_MINUTE; tick++, scene_step(world, 1)) {
        burgh_point2 places[24];
        uint32_t count = 0;
        for (uint32_t i = 0; i < 24; i++) {
            if (scene_has(world, records[i], "CurrentTransport")) {
                places[count++] =
                    scene_position(world, scene_link(world, records[i], "CurrentTransport"));
            }
        }
        for (uint32_t pair = 0; pair < count * count; pair++) {
            burgh_point2 one = places[pair / count], other = places[pair % count];
            closest = pair / count < pair % count
                          ? fmin(closest, hypot(one.x - other.x, one.y - other.y))
                          : closest;
        }
    }
    assert_between(closest, 0.3, 2);
    assert_int_equal(scene_summary(world).trips_finished, 24);
    burgh_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_creature_waits_512_ticks_then_steps_out_at_the_door),
        cmocka_unit_test(on_arrival_the_creature_is_deleted_and_the_record_is_indoors),
        cmocka_unit_test(a_bare_pet_record_can_be_sent_to_anything_with_a_transform),
        cmocka_unit_test(a_new_target_turns_a_creature_from_where_it_stands),
        cmocka_unit_test(moving_house_starts_a_trip_again_from_the_new_home),
        cmocka_unit_test(a_trip_goes_round_a_street_that_is_removed),
        cmocka_unit_test(a_trip_that_is_cut_off_ends_where_it_began),
        cmocka_unit_test(a_trip_squeezes_past_a_new_building),
        cmocka_unit_test(a_trip_to_a_building_that_is_removed_turns_for_home),
        cmocka_unit_test(a_household_that_loses_its_home_moves_or_leaves_town),
        cmocka_unit_test(a_trip_that_takes_far_too_long_gives_up_and_counts_as_stuck),
        cmocka_unit_test(nobody_is_put_through_a_wall_that_has_no_way_round),
        cmocka_unit_test(one_whom_the_host_holds_still_is_never_put_in_its_target),
        cmocka_unit_test(a_walker_takes_the_way_round_a_wall_across_its_street),
        cmocka_unit_test(a_walker_crosses_the_street_to_pass_a_wall_on_its_side),
        cmocka_unit_test(a_walker_takes_the_way_round_a_street_that_is_closed),
        cmocka_unit_test(a_walker_is_set_beside_a_building_that_is_put_down_on_it),
        cmocka_unit_test(a_walker_that_is_moved_far_is_not_drawn_between_and_finds_its_way),
        cmocka_unit_test(a_walker_stands_on_ground_that_is_high_and_slopes),
        cmocka_unit_test(a_burst_of_trips_gets_its_routes_over_several_ticks),
        cmocka_unit_test(a_record_whose_creature_is_destroyed_is_put_at_home),
        cmocka_unit_test(with_daily_life_left_to_the_host_nobody_sets_out),
        cmocka_unit_test(with_routing_left_to_the_host_a_creature_follows_its_path),
        cmocka_unit_test(with_movement_left_to_the_host_it_reports_the_arrival),
        cmocka_unit_test(movement_can_be_handed_over_and_back_in_the_street),
        cmocka_unit_test(people_who_meet_in_a_passage_get_by_without_touching)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
