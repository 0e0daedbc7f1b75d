/* Agents on their way somewhere: goals, paths, leaders, and what stands in between. */
#include "stage.h"

static void set_path(burgh_world *world, burgh_entity agent, burgh_waypoint *points, uint32_t count,
                     uint32_t flags) {
    put(world, agent, "Path", &(burgh_path){.waypoints = {points, count, 0}, .flags = flags});
}

static uint32_t next_waypoint(const burgh_world *world, burgh_entity agent) {
    return ((const burgh_path *)look(world, agent, "Path"))->next;
}

static void seek_heads_for_the_goal_at_the_bodys_speed(void **state) {
    burgh_world *world = *state;
    DEFINE(world, "seeker", {.kind = "seek"});
    burgh_entity agent = add_agent(world, "seeker", 1, 1, 0);
    put(world, agent, "Body", &(burgh_body){0.3F, 5});
    set_goal(world, agent, 31, 41);
    run(world, 1);
    assert_vector(desire_of(world, agent), 3, 4, 0);
}

static void a_goal_can_be_an_entity_until_that_dies(void **state) {
    burgh_world *world = *state;
    DEFINE(world, "seeker", {.kind = "seek"});
    burgh_entity agent = add_agent(world, "seeker", 0, 0, 0);
    burgh_entity bait = add_agent(world, NULL, 0, 1e5, 0);
    put(world, agent, "Goal", &(burgh_goal){{-1e5, 0, 0}, bait});
    run(world, 1);
    assert_vector(desire_of(world, agent), 0, 1.34, 0);
    assert_ok(burgh_entity_destroy(world, bait, &error));
    run(world, 1);
    assert_vector(desire_of(world, agent), -1.34, 0, 0);
}

static void check_arrival(double tick_seconds, float speed) {
    burgh_world *world = open_stage(tick_seconds);
    DEFINE(world, "visitor", {.kind = "arrive"});
    burgh_entity agent = add_agent(world, "visitor", 0, 0, 0);
    put(world, agent, "Body", &(burgh_body){0.25F, speed});
    set_goal(world, agent, -12, 16);
    double nearest = 20.5;
    for (int tick = 0; tick * tick_seconds < 20 / speed + 6; tick++) {
        run(world, 1);
        assert_between(distance_to(world, agent, -12, 16), 0, nearest);
        nearest = distance_to(world, agent, -12, 16);
    }
    assert_between(nearest, 0, 0.25);
    burgh_transform rested = *(const burgh_transform *)look(world, agent, "Transform");
    assert_between(-0.6 * facing_of(world, agent).x + 0.8 * facing_of(world, agent).y, 0.98, 1.001);
    run(world, 50);
    assert_memory_equal(look(world, agent, "Transform"), &rested, sizeof rested);
    burgh_world_destroy(world);
}

static void an_arriving_agent_stops_within_its_radius_and_keeps_its_heading(void **state) {
    (void)state;
    const double ticks[] = {1.0 / 60, 0.1, 0.33, 2};
    for (uint32_t tick = 0; tick < BURGH_COUNT(ticks); tick++) {
        check_arrival(ticks[tick], 1.34F);
        check_arrival(ticks[tick], 15);
    }
}

static void a_path_is_followed_to_its_end(void **state) {
    burgh_world *world = *state;
    DEFINE(world, "walker", {.kind = "follow-path"});
    burgh_entity agent = add_agent(world, "walker", 0, 0, 0);
    burgh_waypoint points[] = {{.x = 10}, {.x = 10, .y = 10}, {.y = 10}};
    set_path(world, agent, points, 3, 0);
    uint32_t ticks = 0;
    for (uint32_t passed = 0; passed < 3 && ticks < 1000; ticks++) {
        run(world, 1);
        if (next_waypoint(world, agent) > passed) {
            assert_between(distance_to(world, agent, points[passed].x, points[passed].y), 0, 0.3);
            passed++;
        }
    }
    assert_between(ticks * 0.1, 21.5, 24);
    run(world, 20);
    assert_true(speed_of(world, agent) == 0);
    assert_between(distance_to(world, agent, 0, 10), 0, 0.25);
}

static void steps_longer_than_the_legs_follow_the_path_and_never_turn_back(void **state) {
    (void)state;
    burgh_world *world = open_stage(0.33);
    DEFINE(world, "runner", {.kind = "follow_path"});
    burgh_entity agent = add_agent(world, "runner", 0, 0, 0);
    put(world, agent, "Body", &(burgh_body){0.05F, 4});
    burgh_waypoint points[200];
    for (uint32_t point = 0; point < 200; point++) {
        points[point] =
            (burgh_waypoint){.x = 0.2F * (float)point, .y = 3 * sinf(0.04F * (float)point)};
    }
    set_path(world, agent, points, 200, 0);
    double furthest = 0;
    for (int tick = 0; tick < 40; tick++) {
        run(world, 1);
        burgh_point3 place = place_of(world, agent);
        assert_true(place.x >= furthest);
        assert_near(place.y, 3 * sin(0.2 * place.x), 0.1);
        furthest = place.x;
    }
    assert_int_equal(next_waypoint(world, agent), 200);
    burgh_world_destroy(world);
}

static void a_hairpin_round_the_end_of_a_wall_is_not_cut(void **state) {
    (void)state;
    for (int start = 0; start < 10; start++) {
        burgh_world *world = open_stage(0.33);
        add_wall(world, (burgh_point2){-20, 0}, (burgh_point2){0, 0});
        DEFINE(world, "walker", {.kind = "follow_path"});
        burgh_entity agent = add_agent(world, "walker", -5 - 0.05 * start, 0.4, 0);
        burgh_waypoint points[] = {
            {.x = 0.35F, .y = 0.35F}, {.x = 0.35F, .y = -0.35F}, {.x = -5, .y = -0.4F}};
        set_path(world, agent, points, 3, 0);
        run(world, 36);
        assert_int_equal(next_waypoint(world, agent), 3);
        burgh_world_destroy(world);
    }
}

static void a_looping_path_never_ends(void **state) {
    burgh_world *world = *state;
    DEFINE(world, "guard", {.kind = "follow_path"});
    burgh_entity agent = add_agent(world, "guard", 0, 0, 0);
    burgh_waypoint points[] = {{.x = 5}, {.x = 5, .y = 5}, {.y = 5}, {.x = 0}};
    set_path(world, agent, points, 4, BURGH_PATH_LOOP);
    uint32_t laps = 0;
    for (int tick = 0; tick < 500; tick++) {
        uint32_t before = next_waypoint(world, agent);
        run(world, 1);
        laps += next_waypoint(world, agent) < before;
    }
    assert_int_equal(laps, 3);
}

static void an_open_ended_path_is_left_at_full_speed(void **state) {
    burgh_world *world = *state;
    DEFINE(world, "walker", {.kind = "follow_path"});
    burgh_entity agent = add_agent(world, "walker", 0, 0, 0);
    set_path(world, agent, &(burgh_waypoint){.x = 5}, 1, BURGH_PATH_OPEN_ENDED);
    double speed = 0;
    for (int tick = 0; tick < 100 && next_waypoint(world, agent) == 0; tick++) {
        speed = speed_of(world, agent);
        run(world, 1);
    }
    assert_near(speed, 1.34, 1e-3);
    assert_int_equal(next_waypoint(world, agent), 1);
}

static void a_flyer_that_turns_widely_does_not_circle_a_waypoint(void **state) {
    burgh_world *world = *state;
    DEFINE(world, "bird", {.kind = "follow_path"}, MOVER("flying"));
    burgh_entity agent = add_agent(world, "bird", 0, 0, 10);
    put(world, agent, "Body", &(burgh_body){0.1F, 12});
    burgh_waypoint points[] = {{30, 0, 10, 0}, {30, 3, 12, 0}, {0, 3, 20, 0}, {0, 40, 20, 1}};
    set_path(world, agent, points, 4, 0);
    run(world, 150);
    assert_int_equal(next_waypoint(world, agent), 4);
    assert_near(place_of(world, agent).z, 20, 1);
}

static void check_way_round(const burgh_steering_def *def, float radius) {
    burgh_world *world = open_stage(0.1);
    assert_ok(burgh_obstacle_add(world, BURGH_DEF(burgh_obstacle_def, .radius = radius), &error));
    define_asset(world, def);
    burgh_entity agent = add_agent(world, def->name, -10, 0, 0);
    set_goal(world, agent, 10, 0);
    for (int tick = 0; tick < 240; tick++) {
        run(world, 1);
        assert_between(distance_to(world, agent, 0, 0), radius + 0.245, 20);
    }
    assert_between(distance_to(world, agent, 10, 0), 0, 0.25);
    burgh_world_destroy(world);
}

static void an_obstacle_exactly_on_the_line_to_the_goal_is_gone_round(void **state) {
    (void)state;
    const float radii[] = {0.1F, 0.5F, 2, 5};
    for (uint32_t size = 0; size < BURGH_COUNT(radii); size++) {
        check_way_round(DEFINITION("walker", {.kind = "arrive"}, {.kind = "avoid_obstacles"}),
                        radii[size]);
        check_way_round(DEFINITION("walker", {.kind = "context_arrive"},
                                   {.kind = "context_avoid_hits"}, MERGER("context")),
                        radii[size]);
    }
}

static void avoid_walls_turns_before_the_body_touches(void **state) {
    burgh_world *world = *state;
    add_wall(world, (burgh_point2){8, -100}, (burgh_point2){8, 100});
    DEFINE(world, "stroller", {.kind = "go_forward"}, {.kind = "avoid_walls"});
    burgh_entity agent = add_agent(world, "stroller", 0, 0, 0);
    for (int tick = 0; tick < 200; tick++) {
        run(world, 1);
        assert_between(place_of(world, agent).x, -30, 7.6);
    }
    assert_near(speed_of(world, agent), 1.34, 0.01);
}

static void avoid_walls_lets_an_agent_through_a_narrow_passage(void **state) {
    burgh_world *world = *state;
    for (int side = -1; side <= 1; side += 2) {
        add_wall(world, (burgh_point2){5, side * 0.5}, (burgh_point2){15, side * 0.5});
        add_wall(world, (burgh_point2){5, side * 0.5}, (burgh_point2){5, side * 10.0});
    }
    DEFINE(world, "walker", {.kind = "follow_path"}, {.kind = "avoid_walls"});
    burgh_entity agent = add_agent(world, "walker", 0, 2, 0);
    set_path(world, agent, (burgh_waypoint[]){{.x = 4.5F}, {.x = 20}}, 2, 0);
    run(world, 185);
    assert_int_equal(next_waypoint(world, agent), 2);
}

static void a_dog_stays_by_its_owner_and_rests_with_them(void **state) {
    (void)state;
    burgh_world *world = open_stage(0.33);
    DEFINE(world, "owner", {.kind = "follow_path"});
    DEFINE(world, "dog", {.kind = "follow_leader"},
           {.kind = "separation", BURGH_PARAMETERS(NUMBER("room", 0.3))});
    burgh_entity owner = add_agent(world, "owner", 0, 0, 0);
    burgh_entity dog = add_agent(world, "dog", -6, 2, 0);
    set_path(world, owner, (burgh_waypoint[]){{.x = 30}, {.x = 30, .y = 20}}, 2, 0);
    put(world, dog, "Leader", &owner);
    run(world, 30);
    for (int tick = 0; tick < 120; tick++) {
        run(world, 1);
        assert_between(distance_between(world, owner, dog), 0.5, 2);
    }
    assert_true(speed_of(world, dog) == 0);
    burgh_world_destroy(world);
}

static void a_follower_with_no_leader_takes_the_nearest_of_its_group(void **state) {
    burgh_world *world = *state;
    add_tag(world, "Shepherd");
    DEFINE(world, "dog", {.kind = "follow_leader", .group = "shepherds"},
           GROUP("shepherds", TEXT("tag", "Shepherd"), NUMBER("distance", 50)));
    burgh_entity dog = add_agent(world, "dog", 0, 0, 0);
    burgh_entity shepherd = add_agent(world, NULL, 0, 20, 0);
    put(world, shepherd, "Shepherd", NULL);
    put(world, add_agent(world, NULL, 0, -30, 0), "Shepherd", NULL);
    add_agent(world, NULL, 2, 0, 0);
    run(world, 200);
    assert_between(distance_between(world, dog, shepherd), 0.6, 1.3);
}

static void walk_and_note(double origin, burgh_point2 *trail) {
    burgh_world *world = open_stage(1.0 / 60);
    assert_ok(burgh_obstacle_add(
        world, BURGH_DEF(burgh_obstacle_def, .radius = 1, .centre = {origin + 16, origin + 12.25}),
        &error));
    DEFINE(world, "walker", {.kind = "arrive"}, {.kind = "separation"},
           {.kind = "avoid_obstacles"});
    burgh_entity agent = add_agent(world, "walker", origin, origin, 0);
    add_agent(world, NULL, origin + 8, origin + 6.3, 0);
    set_goal(world, agent, origin + 32, origin + 24);
    for (int second = 0; second < 36; second++) {
        run(world, 60);
        trail[second] =
            (burgh_point2){place_of(world, agent).x - origin, place_of(world, agent).y - origin};
    }
    burgh_world_destroy(world);
}

static void a_walk_seven_kilometres_out_is_the_same_walk(void **state) {
    (void)state;
    burgh_point2 near[36];
    burgh_point2 far[36];
    walk_and_note(0, near);
    walk_and_note(7000, far);
    for (int second = 0; second < 36; second++) {
        assert_between(hypot(near[second].x - far[second].x, near[second].y - far[second].y), 0,
                       0.05);
    }
    assert_between(hypot(far[35].x - 32, far[35].y - 24), 0, 0.25);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(seek_heads_for_the_goal_at_the_bodys_speed),
        STAGE_TEST(a_goal_can_be_an_entity_until_that_dies),
        cmocka_unit_test(an_arriving_agent_stops_within_its_radius_and_keeps_its_heading),
        STAGE_TEST(a_path_is_followed_to_its_end),
        cmocka_unit_test(steps_longer_than_the_legs_follow_the_path_and_never_turn_back),
        cmocka_unit_test(a_hairpin_round_the_end_of_a_wall_is_not_cut),
        STAGE_TEST(a_looping_path_never_ends),
        STAGE_TEST(an_open_ended_path_is_left_at_full_speed),
        STAGE_TEST(a_flyer_that_turns_widely_does_not_circle_a_waypoint),
        cmocka_unit_test(an_obstacle_exactly_on_the_line_to_the_goal_is_gone_round),
        STAGE_TEST(avoid_walls_turns_before_the_body_touches),
        STAGE_TEST(avoid_walls_lets_an_agent_through_a_narrow_passage),
        cmocka_unit_test(a_dog_stays_by_its_owner_and_rests_with_them),
        STAGE_TEST(a_follower_with_no_leader_takes_the_nearest_of_its_group),
        cmocka_unit_test(a_walk_seven_kilometres_out_is_the_same_walk)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
