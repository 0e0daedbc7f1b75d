/* Routed movement, and the focus circles in which walkers are steered all the same. */
#include "scene.h"

#include <burgh/steer.h>
#include <burgh/town_traffic.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

static void set_movement(burgh_world *world, burgh_movement movement) {
    burgh_daily_life_settings life = {.struct_size = sizeof life};
    assert_true(burgh_daily_life_settings_get(world, &life));
    life.movement = movement;
    scene_set_life(world, &life);
}

static burgh_world *routed_houses(void) {
    burgh_world *world = scene_two_houses();
    set_movement(world, BURGH_MOVEMENT_ROUTED);
    return world;
}

static double speed_of(const burgh_world *world, burgh_entity creature) {
    const burgh_vector3 *velocity = scene_get(world, creature, "Velocity");
    return hypotf(velocity->x, velocity->y);
}

static double pace_of(const burgh_world *world, burgh_entity creature) {
    return ((const burgh_body *)scene_get(world, creature, "Body"))->speed;
}

/* Metres that a creature goes in the next tick. */
static double stride_of(burgh_world *world, burgh_entity creature) {
    burgh_point2 from = scene_position(world, creature);
    scene_step(world, 1);
    burgh_point2 to = scene_position(world, creature);
    return hypot(to.x - from.x, to.y - from.y);
}

static void a_routed_walker_goes_the_way_of_a_steered_one(void **state) {
    (void)state;
    scene_walk walks[2];
    uint64_t ticks[2];
    for (uint32_t movement = 0; movement < 2; movement++) {
        burgh_world *world = scene_two_houses();
        set_movement(world, movement);
        burgh_entity record = scene_resident(world, 1);
        burgh_entity creature = scene_set_out(world, record, 2);
        assert_int_equal(scene_has(world, creature, "Steering"), movement == 0);
        ticks[movement] = burgh_world_tick(world);
        walks[movement] = scene_follow(world, record);
        ticks[movement] = burgh_world_tick(world) - ticks[movement];
        assert_int_equal(scene_summary(world).trips_finished, 1);
        burgh_world_destroy(world);
    }
    assert_int_equal(walks[1].ticks_indoors, 0);
    assert_true(fabs(walks[1].metres / walks[0].metres - 1) < 0.02);
    assert_true(fabs((double)ticks[1] / (double)ticks[0] - 1) < 0.03);
}

static void it_faces_its_way_and_has_a_velocity(void **state) {
    (void)state;
    burgh_world *world = routed_houses();
    burgh_entity creature = scene_set_out(world, scene_resident(world, 2), 1);
    scene_step(world, 100);
    const burgh_transform *place = burgh_entity_get(world, creature, BURGH_TRANSFORM);
    assert_true(fabsf(place->rotation.z) > 0.999f); /* Half a turn, to face west. */
    assert_true(((const burgh_vector3 *)scene_get(world, creature, "Velocity"))->x < 0);
    assert_true(fabs(speed_of(world, creature) - pace_of(world, creature)) < 1e-5);
    burgh_world_destroy(world);
}

static void it_passes_through_a_focus_with_no_jump_and_no_halt(void **state) {
    (void)state;
    burgh_world *world = routed_houses();
    assert_ok(burgh_town_set_focus(world, &(burgh_focus_circle){{50, 0}, 15}, 1, &error));
    burgh_entity creature = scene_set_out(world, scene_resident(world, 1), 2);
    scene_step(world, 30);
    double usual = pace_of(world, creature) * burgh_world_tick_seconds(world);
    while (scene_position(world, creature).x < 90) {
        double x = scene_position(world, creature).x;
        bool is_steered = scene_has(world, creature, "Steering");
        assert_true(is_steered ? x > 34 && x < 74 : x < 41 || x > 65);
        assert_true(fabs(stride_of(world, creature) / usual - 1) < 0.02);
    }
    burgh_world_destroy(world);
}

static void walkers_follow_a_change_of_movement(void **state) {
    (void)state;
    burgh_world *world = scene_two_houses();
    burgh_entity record = scene_resident(world, 1);
    burgh_entity creature = scene_set_out(world, record, 2);
    for (uint32_t turn = 1; turn <= 4; turn++) {
        set_movement(world, turn % 2);
        scene_step(world, 8);
        assert_int_equal(scene_has(world, creature, "Steering"), turn % 2 == 0);
    }
    set_movement(world, BURGH_MOVEMENT_ROUTED);
    scene_step(world, 8);
    assert_ok(burgh_town_leave_to_host(world, BURGH_TOWN_DAILY_LIFE | BURGH_TOWN_MOVEMENT, &error));
    assert_true(stride_of(world, creature) == 0);
    assert_ok(burgh_town_leave_to_host(world, BURGH_TOWN_DAILY_LIFE, &error));
    scene_follow(world, record);
    assert_int_equal(scene_summary(world).trips_finished, 1);
    burgh_world_destroy(world);
}

static void it_pauses_turns_and_takes_a_path_as_a_steered_one_does(void **state) {
    (void)state;
    burgh_world *world = routed_houses();
    burgh_entity record = scene_resident(world, 1);
    burgh_entity home = scene_link(world, record, "CurrentBuilding");
    burgh_entity creature = scene_set_out(world, record, 2);
    scene_step(world, 100);
    assert_ok(burgh_trip_pause(world, record, 10, &error));
    assert_true(stride_of(world, creature) == 0 && speed_of(world, creature) == 0);
    scene_step(world, 40);
    burgh_point2 here = scene_position(world, creature);
    assert_ok(burgh_trip_set_path(world, creature, POINTS({here.x, -30}), &error));
    scene_step(world, 10);
    assert_true(fabs(scene_position(world, creature).x - here.x) < 1e-3);
    assert_true(scene_position(world, creature).y < here.y - 3);
    assert_ok(burgh_trip_request(world, record, home, &error));
    scene_walk back = scene_follow(world, record);
    assert_true(burgh_entity_equal(back.ended_in, home));
    assert_true(back.high.x < here.x + 3);
    burgh_world_destroy(world);
}

/* Weidmann's curve gives 1.06 m/s at one person a square metre and 0.61 at two, of 1.34 m/s. */
static void a_crowded_street_slows_it_as_weidmann_found(void **state) {
    (void)state;
    const struct {
        uint32_t others;
        double speed;
    } crowds[] = {{5, 1.34}, {80, 1.06}, {160, 0.61}};
    for (uint32_t index = 0; index < BURGH_COUNT(crowds); index++) {
        burgh_world *world = scene_create();
        set_movement(world, BURGH_MOVEMENT_ROUTED);
        assert_ok(burgh_town_street_add(
            world,
            BURGH_DEF(burgh_town_street_def, .id = 1, .width = 2, .point_count = 2,
                      .points = (const burgh_point2[]){{0, 0}, {40, 0}}),
            &error));
        scene_box(world, 1, BURGH_USE_HOME, -2, 3, 4, 9);
        burgh_entity target = scene_box(world, 2, BURGH_USE_HOME, 36, 3, 42, 9);
        assert_ok(burgh_town_commit(world, &error));
        burgh_entity record;
        for (uint32_t id = 0; id <= crowds[index].others; id++) {
            assert_ok(burgh_household_add(
                world, BURGH_DEF(burgh_household_def, .id = id, .home = 1), &record, &error));
            assert_ok(burgh_trip_request(world, record, target, &error));
        }
        scene_step(world, BURGH_TRIP_DELAY + 70);
        burgh_entity creature = scene_link(world, record, "CurrentTransport");
        double speed = 1.34 * speed_of(world, creature) / pace_of(world, creature);
        assert_true(fabs(speed - crowds[index].speed) < 0.02);
        burgh_world_destroy(world);
    }
}

static void bad_circles_are_refused_and_change_nothing(void **state) {
    (void)state;
    burgh_world *world = routed_houses();
    const burgh_focus_circle good[] = {{{1, 2}, 3}, {{4, 5}, 6}};
    assert_ok(burgh_town_set_focus(world, good, 2, &error));
    const burgh_focus_circle bad[] = {{{0, 0}, 0}, {{0, 0}, -1}, {{NAN, 0}, 1}, {{0, 0}, INFINITY}};
    for (uint32_t index = 0; index < BURGH_COUNT(bad); index++) {
        assert_int_equal(burgh_town_set_focus(world, &bad[index], 1, NULL),
                         BURGH_ERROR_INVALID_ARGUMENT);
    }
    assert_int_equal(burgh_town_set_focus(world, NULL, 1, NULL), BURGH_ERROR_INVALID_ARGUMENT);
    static const burgh_focus_circle many[BURGH_MAX_FOCUS_CIRCLES + 1] = {{{0, 0}, 1}};
    assert_int_equal(burgh_town_set_focus(world, many, BURGH_COUNT(many), NULL), BURGH_ERROR_LIMIT);
    burgh_focus_circle first;
    assert_int_equal(burgh_town_focus(world, &first, 1), 2);
    assert_memory_equal(&first, good, sizeof first);
    assert_ok(burgh_town_set_focus(world, NULL, 0, &error));
    assert_int_equal(burgh_town_focus(world, NULL, 0), 0);
    burgh_world_destroy(world);
}

static burgh_world *empty_town(uint32_t thread_count) {
    burgh_world *world;
    assert_ok(burgh_world_create(BURGH_DEF(burgh_world_def, .thread_count = thread_count), &world,
                                 &error));
    assert_ok(burgh_town_install(world, &error));
    return world;
}

static void a_moving_focus_survives_saves_and_replays(void **state) {
    (void)state;
    enum { ROOM = 8 << 20 };
    void *bytes = malloc(ROOM);
    size_t size;
    burgh_world *world = empty_town(1), *copy = empty_town(3);
    scene_grid_town(world, 4);
    set_movement(world, BURGH_MOVEMENT_ROUTED);
    assert_ok(burgh_town_populate(world, NULL, &error));
    assert_ok(burgh_town_start_at(world, 7.7, &error));
    scene_step(world, 900);
    assert_ok(burgh_recording_start(world, 16, &error));
    for (uint32_t turn = 0; turn < 16; turn++) {
        assert_ok(burgh_town_set_focus(world, &(burgh_focus_circle){{turn * 12.0 - 90, 0}, 70}, 1,
                                       &error));
        assert_ok(burgh_world_save(world, bytes, ROOM, &size, &error));
        assert_ok(burgh_world_load(copy, bytes, size, &error));
        scene_step(world, 21);
        scene_step(copy, 21);
        assert_int_equal(burgh_world_hash(copy), burgh_world_hash(world));
    }
    assert_true(scene_summary(world).residents_walking > 5);
    burgh_replay *replay;
    assert_ok(burgh_recording_write(world, bytes, ROOM, &size, &error));
    assert_ok(burgh_replay_create(copy, bytes, size, &replay, &error));
    assert_ok(burgh_replay_step(replay, UINT64_MAX, &error));
    assert_int_equal(burgh_world_hash(copy), burgh_world_hash(world));
    burgh_replay_destroy(replay);
    burgh_world_destroy(world);
    burgh_world_destroy(copy);
    free(bytes);
}

static burgh_world *busy_town(uint32_t thread_count) {
    burgh_world *world = empty_town(thread_count);
    scene_grid_town(world, 4);
    set_movement(world, BURGH_MOVEMENT_ROUTED);
    assert_ok(burgh_town_populate(world, NULL, &error));
    assert_ok(burgh_town_start_at(world, 7.7, &error));
    assert_ok(burgh_town_start_air(world, &error));
    scene_step(world, 900);
    return world;
}

static uint64_t runs_of(const burgh_world *world, const char *system) {
    burgh_timing timing;
    for (uint32_t index = 0; burgh_timing_at(world, index, &timing); index++) {
        if (strcmp(timing.name, system) == 0) {
            return timing.runs;
        }
    }
    return 0;
}

/* It sees every creature before it moves, and now and then shoves one. */
static void meddle(burgh_job *job, void *context) {
    uint64_t *seen = context;
    const burgh_world *world = burgh_job_world(job);
    const burgh_transform *places = burgh_job_read(job, BURGH_TRANSFORM);
    for (uint32_t row = 0; row < burgh_job_count(job); row++) {
        *seen = burgh_hash_bytes(&places[row].position, sizeof places[row].position, *seen);
        burgh_entity creature = burgh_job_entity(job, row);
        burgh_transform shoved = places[row];
        shoved.position.x += 0.1;
        if ((creature.index + burgh_world_tick(world)) % 23 == 0) {
            burgh_commands_set(burgh_job_commands(job, row), creature, BURGH_TRANSFORM, &shoved);
        }
    }
}

static burgh_pose first_pose(burgh_world *world) {
    burgh_query query;
    const burgh_term walking = {burgh_component_find(world, "Velocity"), BURGH_READ};
    assert_ok(burgh_query_register(world, &walking, 1, &query, &error));
    burgh_pose pose;
    uint32_t count;
    assert_ok(burgh_poses_read(world, BURGH_DEF(burgh_poses_def, .query = query, .fraction = 0.5),
                               &pose, 1, &count, &error));
    assert_true(count > 0);
    return pose;
}

/* A step of one tick leaves nothing for later, so it is the reference. */
static void walkers_are_moved_only_when_needed_and_nobody_can_tell(void **state) {
    (void)state;
    enum { STEPS = 12, TICKS = 101 };
    burgh_world *worlds[] = {busy_town(1), busy_town(3)};
    uint64_t seen[2] = {0}, runs[2];
    for (int which = 0; which < 2; which++) {
        const burgh_term terms[] = {{BURGH_TRANSFORM, BURGH_READ},
                                    {burgh_component_find(worlds[which], "Person"), BURGH_READ}};
        assert_ok(
            burgh_system_register(worlds[which],
                                  BURGH_DEF(burgh_system_def, .name = "meddle", .function = meddle,
                                            .context = &seen[which], .flags = BURGH_SYSTEM_SERIAL,
                                            .interval = 37, .terms = terms, .term_count = 2),
                                  NULL, &error));
        (void)first_pose(worlds[which]);
        runs[which] = runs_of(worlds[which], "town.follow_routes");
    }
    for (uint32_t step = 0; step < STEPS; step++) {
        for (uint32_t tick = 0; tick < TICKS; tick++) {
            scene_step(worlds[0], 1);
        }
        scene_step(worlds[1], TICKS);
        assert_int_equal(burgh_world_hash(worlds[1]), burgh_world_hash(worlds[0]));
        assert_int_equal(seen[1], seen[0]);
        const burgh_pose poses[] = {first_pose(worlds[0]), first_pose(worlds[1])};
        assert_memory_equal(&poses[1].position, &poses[0].position, sizeof poses[0].position);
    }
    assert_int_equal(runs_of(worlds[0], "town.follow_routes") - runs[0], STEPS * TICKS);
    assert_true(runs_of(worlds[1], "town.follow_routes") - runs[1] < STEPS * TICKS / 3);
    burgh_world_destroy(worlds[0]);
    burgh_world_destroy(worlds[1]);
}

static void start_traffic(burgh_world *world, float cars, float bicycles) {
    burgh_town_traffic_settings settings;
    burgh_town_traffic_settings_init(&settings, sizeof settings);
    settings.car_share = cars;
    settings.bicycle_share = bicycles;
    settings.walking_distance = 100;
    settings.outside_scale = 0;
    assert_ok(burgh_town_start_traffic(world, &settings, &error));
}

/* Both homes stand well back from a street of 1 km. A focus takes in only the far one. */
static double seconds_of_ride(burgh_travel_mode mode, burgh_movement movement, bool has_focus) {
    burgh_world *world = scene_create();
    scene_street(world, 1, 0, POINTS({-50, 0}, {1050, 0}));
    scene_box(world, 1, BURGH_USE_HOME, -5, 30, 5, 40);
    scene_box(world, 2, BURGH_USE_HOME, 995, 30, 1005, 40);
    assert_ok(burgh_town_commit(world, &error));
    set_movement(world, movement);
    assert_ok(
        burgh_town_set_focus(world, &(burgh_focus_circle){{1000, 0}, 100}, has_focus, &error));
    start_traffic(world, mode == BURGH_TRAVEL_CAR, mode == BURGH_TRAVEL_BICYCLE);
    if (mode == BURGH_TRAVEL_BUS) {
        const burgh_point2 stops[] = {{20, 0}, {980, 0}};
        assert_ok(burgh_bus_line_add(
            world, BURGH_DEF(burgh_bus_line_def, .stops = stops, .stop_count = 2, .headway = 300),
            &error));
    }
    burgh_entity record = scene_resident(world, 1);
    burgh_resident_settings settings = scene_settings_of(world, record);
    settings.occupation = BURGH_OCCUPATION_WORKER;
    assert_ok(burgh_resident_configure(world, record, &settings, &error));
    burgh_entity creature = scene_set_out(world, record, 2);
    uint64_t start = burgh_world_tick(world);
    bool was_steered = false;
    while (!scene_has(world, record, "CurrentBuilding")) {
        was_steered = scene_has(world, creature, "Steering");
        scene_step(world, 3);
        assert_true(burgh_world_tick(world) - start < TICKS_PER_HOUR);
    }
    assert_same_entity(scene_link(world, record, "CurrentBuilding"), burgh_building_find(world, 2));
    assert_int_equal(was_steered, movement == BURGH_MOVEMENT_STEERED || has_focus);
    burgh_travel_summary travel = {.struct_size = sizeof travel};
    assert_ok(burgh_travel_summarise(world, &travel, &error));
    assert_true(travel.trips[mode] == 1 && travel.hours[mode] > 0);
    double seconds = (double)(burgh_world_tick(world) - start) * burgh_world_tick_seconds(world);
    burgh_world_destroy(world);
    return seconds;
}

static void a_ride_takes_as_long_whoever_walks_to_it_and_from_it(void **state) {
    (void)state;
    for (uint32_t mode = BURGH_TRAVEL_BICYCLE; mode <= BURGH_TRAVEL_BUS; mode++) {
        double steered = seconds_of_ride(mode, BURGH_MOVEMENT_STEERED, false);
        assert_near(seconds_of_ride(mode, BURGH_MOVEMENT_ROUTED, false) / steered, 1, 0.03);
        assert_near(seconds_of_ride(mode, BURGH_MOVEMENT_ROUTED, true) / steered, 1, 0.03);
    }
}

static void a_routed_town_with_traffic_does_not_mind_how_it_is_stepped(void **state) {
    (void)state;
    burgh_world *world = busy_town(1), *fork;
    start_traffic(world, 0.5f, 0.3f);
    assert_ok(
        burgh_world_fork(world, BURGH_DEF(burgh_world_def, .thread_count = 3), &fork, &error));
    for (uint32_t step = 0; step < 6; step++) {
        for (uint32_t tick = 0; tick < 301; tick++) {
            scene_step(world, 1);
        }
        scene_step(fork, 301);
        assert_int_equal(burgh_world_hash(fork), burgh_world_hash(world));
        scene_assert_everyone_is_somewhere(fork);
    }
    burgh_travel_summary travel = {.struct_size = sizeof travel};
    assert_ok(burgh_travel_summarise(fork, &travel, &error));
    assert_true(travel.hours[BURGH_TRAVEL_CAR] > 0 && travel.hours[BURGH_TRAVEL_BICYCLE] > 0);
    assert_int_equal(scene_summary(fork).trips_stuck + scene_summary(fork).trips_unreachable, 0);
    burgh_world_destroy(world);
    burgh_world_destroy(fork);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_routed_walker_goes_the_way_of_a_steered_one),
        cmocka_unit_test(it_faces_its_way_and_has_a_velocity),
        cmocka_unit_test(it_passes_through_a_focus_with_no_jump_and_no_halt),
        cmocka_unit_test(walkers_follow_a_change_of_movement),
        cmocka_unit_test(it_pauses_turns_and_takes_a_path_as_a_steered_one_does),
        cmocka_unit_test(a_crowded_street_slows_it_as_weidmann_found),
        cmocka_unit_test(walkers_are_moved_only_when_needed_and_nobody_can_tell),
        cmocka_unit_test(a_ride_takes_as_long_whoever_walks_to_it_and_from_it),
        cmocka_unit_test(a_routed_town_with_traffic_does_not_mind_how_it_is_stepped),
        cmocka_unit_test(bad_circles_are_refused_and_change_nothing),
        cmocka_unit_test(a_moving_focus_survives_saves_and_replays)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
