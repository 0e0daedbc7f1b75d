/* Trips of several legs, pauses, and stays in entities of the host's. */
#include "scene.h"

#include <math.h>

/* The resident of house 1, with house 2 at x = 100 and a stop at x = 50. */
typedef struct errand {
    burgh_world *world;
    burgh_entity record, home, house, stop;
} errand;

static errand prepare(void) {
    errand day = {.world = scene_two_houses()};
    assert_ok(
        burgh_events_subscribe(day.world, burgh_component_find(day.world, "TripEvent"), &error));
    day.record = scene_resident(day.world, 1);
    day.home = burgh_building_find(day.world, 1);
    day.house = burgh_building_find(day.world, 2);
    day.stop = scene_marker(day.world, 50, -5);
    return day;
}

/* Steps to the next event, which must be this one, and returns how many ticks that took. */
static double await(const errand *day, burgh_trip_outcome outcome, burgh_entity building) {
    burgh_event_copy copy;
    uint32_t ticks = 0;
    for (; !burgh_events_next(day->world, &copy); ticks++) {
        assert_true(ticks < TICKS_PER_HOUR);
        scene_step(day->world, 1);
    }
    const burgh_trip_event *event = copy.data;
    assert_int_equal(event->outcome, outcome);
    assert_same_entity(event->building, building);
    return ticks;
}

static burgh_point2 where_is(const errand *day) {
    return scene_position(day->world, scene_link(day->world, day->record, "CurrentTransport"));
}

static void legs_follow_one_another_after_their_stays_with_no_other_wait(void **state) {
    (void)state;
    errand day = prepare();
    const burgh_trip_leg legs[] = {{.target = day.stop, .stay = 1200, .flags = BURGH_LEG_OUTSIDE},
                                   {.target = day.house, .stay = 60},
                                   {.target = day.home}};
    assert_ok(burgh_trip_plan(day.world, day.record, legs, 3, &error));
    assert_between(await(&day, BURGH_TRIP_BEGAN, day.home), 1, 3);
    await(&day, BURGH_TRIP_WAITING, day.stop);
    scene_step(day.world, 19 * TICKS_PER_MINUTE);
    assert_near(where_is(&day).x, 50, 1.5);
    assert_near(where_is(&day).y, -5, 1.5);
    assert_near(await(&day, BURGH_TRIP_BEGAN, day.stop), TICKS_PER_MINUTE, 4);
    await(&day, BURGH_TRIP_ARRIVED, day.house);
    assert_int_equal(burgh_building_people(day.world, day.house, BURGH_TIE_INSIDE, NULL, 0), 1);
    assert_near(await(&day, BURGH_TRIP_BEGAN, day.house), TICKS_PER_MINUTE, 4);
    await(&day, BURGH_TRIP_ARRIVED, day.home);
    scene_step(day.world, 2);
    assert_false(scene_has(day.world, day.record, "TownTripPlan"));
    assert_int_equal(scene_summary(day.world).trips_finished, 2);
    assert_int_equal(scene_summary(day.world).trips_stuck, 0);
    burgh_world_destroy(day.world);
}

static void a_pause_stops_a_walker_and_its_clock_until_it_is_ended(void **state) {
    (void)state;
    errand day = prepare();
    assert_fails(burgh_trip_pause(day.world, day.record, 5, &error), BURGH_ERROR_INVALID_ARGUMENT,
                 "not on a trip");
    scene_set_out(day.world, day.record, 2);
    await(&day, BURGH_TRIP_BEGAN, day.home);
    scene_step(day.world, 60);
    assert_fails(burgh_trip_pause(day.world, day.record, NAN, &error), BURGH_ERROR_INVALID_ARGUMENT,
                 "range");
    assert_ok(burgh_trip_pause(day.world, day.record, BURGH_TRIP_FOREVER, &error));
    double x = where_is(&day).x;
    scene_step(day.world, 30 * TICKS_PER_MINUTE);
    assert_near(where_is(&day).x, x, 1);
    assert_ok(burgh_trip_pause(day.world, day.record, 0, &error));
    /* 80 to 95 m at 1.14 to 1.55 m/s. */
    assert_between(await(&day, BURGH_TRIP_ARRIVED, day.house), 150, 260);
    assert_int_equal(scene_summary(day.world).trips_stuck, 0);
    burgh_world_destroy(day.world);
}

static void a_plan_passes_over_a_stop_that_has_gone_and_yields_to_a_request(void **state) {
    (void)state;
    errand day = prepare();
    burgh_trip_leg legs[] = {{.target = day.stop, .stay = -1},
                             {.target = day.house, .stay = BURGH_TRIP_FOREVER},
                             {.target = day.house}};
    assert_fails(burgh_trip_plan(day.world, day.record, legs, 3, &error),
                 BURGH_ERROR_INVALID_ARGUMENT, "leg 1");
    legs[0].stay = 0;
    assert_ok(burgh_trip_plan(day.world, day.record, legs, 3, &error));
    assert_ok(burgh_entity_destroy(day.world, day.stop, &error));
    await(&day, BURGH_TRIP_BEGAN, day.home);
    await(&day, BURGH_TRIP_ARRIVED, day.house);
    assert_ok(burgh_trip_request(day.world, day.record, day.home, &error));
    assert_between(await(&day, BURGH_TRIP_BEGAN, day.house), 512, 530);
    await(&day, BURGH_TRIP_ARRIVED, day.home);
    scene_step(day.world, 600);
    assert_same_entity(scene_link(day.world, day.record, "CurrentBuilding"), day.home);
    burgh_world_destroy(day.world);
}

static void assert_steps_out_of_stop(const errand *day, double x) {
    assert_ok(burgh_entity_destroy(day->world, day->stop, &error));
    assert_between(await(day, BURGH_TRIP_BEGAN, day->stop), 1, 3);
    assert_near(where_is(day).x, x, 1e-6);
    assert_near(where_is(day).y, -5, 1e-6);
}

static void one_whose_tent_is_destroyed_steps_out_there_and_goes_on_with_its_day(void **state) {
    (void)state;
    errand day = prepare();
    burgh_resident_settings worker = scene_settings_of(day.world, day.record);
    worker.occupation = BURGH_OCCUPATION_WORKER;
    worker.workplace = day.house;
    assert_ok(burgh_resident_configure(day.world, day.record, &worker, &error));
    assert_ok(burgh_town_leave_to_host(day.world, 0, &error));
    assert_ok(burgh_town_start_at(day.world, 11, &error));
    assert_ok(burgh_trip_request(day.world, day.record, day.stop, &error));
    await(&day, BURGH_TRIP_BEGAN, day.house);
    await(&day, BURGH_TRIP_ARRIVED, day.stop);
    scene_set(day.world, day.stop, "Transform", &(burgh_transform){{30, -5, 0}, {0, 0, 0, 1}});
    scene_step(day.world, 1);
    assert_steps_out_of_stop(&day, 30);
    await(&day, BURGH_TRIP_ARRIVED, day.house);
    burgh_world_destroy(day.world);
}

static void so_does_one_whom_the_host_put_there_or_whose_plan_goes_on(void **state) {
    (void)state;
    errand day = prepare();
    scene_set(day.world, day.record, "CurrentBuilding", &day.stop);
    scene_step(day.world, 4096);
    assert_steps_out_of_stop(&day, 50);
    await(&day, BURGH_TRIP_ARRIVED, day.home);

    day.stop = scene_marker(day.world, 70, -5);
    const burgh_trip_leg legs[] = {{.target = day.stop, .stay = 9999}, {.target = day.house}};
    assert_ok(burgh_trip_plan(day.world, day.record, legs, 2, &error));
    await(&day, BURGH_TRIP_BEGAN, day.home);
    await(&day, BURGH_TRIP_ARRIVED, day.stop);
    assert_steps_out_of_stop(&day, 70);
    await(&day, BURGH_TRIP_ARRIVED, day.house);
    assert_int_equal(scene_summary(day.world).creatures_spawned, 3);
    burgh_world_destroy(day.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(legs_follow_one_another_after_their_stays_with_no_other_wait),
        cmocka_unit_test(a_pause_stops_a_walker_and_its_clock_until_it_is_ended),
        cmocka_unit_test(a_plan_passes_over_a_stop_that_has_gone_and_yields_to_a_request),
        cmocka_unit_test(one_whose_tent_is_destroyed_steps_out_there_and_goes_on_with_its_day),
        cmocka_unit_test(so_does_one_whom_the_host_put_there_or_whose_plan_goes_on)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
