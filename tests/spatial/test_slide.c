/* Collide-and-slide. */
#include <math.h>

#include "scene.h"
#include "support/check.h"

static burgh_slide slide(const burgh_world *world, burgh_point2 from, burgh_vector2 step,
                         float radius) {
    burgh_slide body = {.position = {from.x, from.y, 0}, .step = step, .radius = radius};
    burgh_walls_slide(burgh_walls_get(world), &body, 1);
    return body;
}

static void assert_ends_at(burgh_slide body, double x, double y) {
    assert_near(body.position.x, x, 1e-6);
    assert_near(body.position.y, y, 1e-6);
}

static void free_step_is_kept_exactly(void **state) {
    (void)state;
    burgh_world *world = scene_create();
    scene_add_wall(world, 1, (burgh_point2){6990, 1}, (burgh_point2){7010, 1});
    burgh_slide body = slide(world, (burgh_point2){7000, 0}, (burgh_vector2){0.1F, 0.3F}, 0.25F);
    assert_true(body.step.x == 0.1F && body.step.y == 0.3F);
    assert_true(body.position.x == 7000 + (double)0.1F);
    assert_ends_at(slide(world, (burgh_point2){1, 2}, (burgh_vector2){NAN, 1}, 0.25F), 1, 2);
    burgh_world_destroy(world);
}

static void body_slides_along_a_wall_and_past_its_joints(void **state) {
    (void)state;
    burgh_world *world = scene_create();
    for (int piece = -2; piece < 20; piece++) {
        scene_add_wall(world, 1, (burgh_point2){piece, 1}, (burgh_point2){piece + 1, 1});
    }
    burgh_slide body = slide(world, (burgh_point2){0, 0}, (burgh_vector2){10, 10}, 0.25F);
    assert_ends_at(body, 10, 0.75);
    assert_near(body.step.y, 0.75, 1e-6);
    burgh_world_destroy(world);
}

static void body_pressed_into_a_corner_stays_still(void **state) {
    (void)state;
    burgh_world *world = scene_create();
    scene_add_wall(world, 1, (burgh_point2){-4, -3}, (burgh_point2){0, 0});
    scene_add_wall(world, 1, (burgh_point2){0, 0}, (burgh_point2){4, -3});
    burgh_point2 place = {-1, -2};
    for (int tick = 0; tick < 5; tick++) {
        burgh_slide body = slide(world, place, (burgh_vector2){0.5F, 5}, 0.4F);
        assert_ends_at(body, 0, -0.5);
        place = (burgh_point2){body.position.x, body.position.y};
    }
    burgh_world_destroy(world);
}

static void body_that_starts_too_close_may_leave_but_not_go_deeper(void **state) {
    (void)state;
    burgh_world *world = scene_create();
    scene_add_wall(world, 1, (burgh_point2){-9, 0}, (burgh_point2){9, 0});
    const burgh_point2 close = {0, 0.1};
    assert_ends_at(slide(world, close, (burgh_vector2){1, -1}, 0.5F), 1, 0.1);
    assert_ends_at(slide(world, close, (burgh_vector2){1, 1}, 0.5F), 1, 1.1);
    burgh_world_destroy(world);
}

static void body_stops_at_a_round_obstacle_and_flies_over_a_low_one(void **state) {
    (void)state;
    burgh_world *world = scene_create();
    assert_ok(burgh_obstacle_add(
        world, BURGH_DEF(burgh_obstacle_def, .centre = {5, 0}, .radius = 1, .top = 3), &error));
    burgh_slide bodies[] = {{{0, 0, 2}, {10, 0}, 0.5F, 0}, {{0, 0, 4}, {10, 0}, 0.5F, 0}};
    burgh_walls_slide(burgh_walls_get(world), bodies, 2);
    assert_ends_at(bodies[0], 3.5, 0);
    assert_ends_at(bodies[1], 10, 0);
    burgh_world_destroy(world);
}

static void grazing_the_end_of_a_long_wall_does_not_lead_through_it(void **state) {
    (void)state;
    burgh_world *world = scene_create();
    scene_add_wall(world, 1, (burgh_point2){0, 0}, (burgh_point2){5000, 0});
    assert_ends_at(
        slide(world, (burgh_point2){-1, 0.25 + 0.00049999}, (burgh_vector2){2000, -1}, 0.25F), 1999,
        0.25);
    burgh_world_destroy(world);
}

static void nobody_leaves_a_closed_room_at_any_step_length(void **state) {
    (void)state;
    const burgh_point2 centres[] = {{0, 0}, {7000, -7000}, {-999000, 999000}};
    for (uint32_t site = 0; site < BURGH_COUNT(centres); site++) {
        burgh_world *world = scene_create();
        burgh_random random = burgh_random_stream(4, 0, site);
        scene_add_box(world, 1000, centres[site], 40);
        scene_scatter(world, &random, centres[site], 0, 150);
        for (uint32_t body = 0; body < 40; body++) {
            burgh_point2 place = scene_random_place(&random, centres[site], 39);
            float radius = body % 2 ? 0.3F : 0;
            double least = fmin(scene_clearance(world, place), fmax(radius, 0.002));
            for (uint32_t tick = 0; tick < 100; tick++) {
                burgh_point2 step = scene_random_place(&random, (burgh_point2){0, 0},
                                                       pow(10, (int)(tick % 10) - 2));
                burgh_slide moved =
                    slide(world, place, (burgh_vector2){(float)step.x, (float)step.y}, radius);
                place = (burgh_point2){moved.position.x, moved.position.y};
                assert_between(place.x - centres[site].x, -40, 40);
                assert_between(place.y - centres[site].y, -40, 40);
                assert_between(scene_clearance(world, place), least - 1e-4, HUGE_VAL);
            }
        }
        burgh_world_destroy(world);
    }
}

/* More than two batches, by a wall just past the border of a tile of the index. */
static void each_body_of_a_crowd_meets_only_its_own_walls(void **state) {
    (void)state;
    burgh_world *world = scene_create();
    scene_add_wall(world, 1, (burgh_point2){32.5, -200}, (burgh_point2){32.5, 200});
    const struct {
        double from, to;
        float step;
        int32_t level;
    } cases[] = {
        {31, 32.25, 2, 0}, {20, 22, 2, 0}, {31, 33, 2, 1}, {34, 32.75, -1.5F, 0}, {34, 34, 0, 0}};
    burgh_slide bodies[150];
    for (uint32_t row = 0; row < BURGH_COUNT(bodies); row++) {
        uint32_t kind = row % BURGH_COUNT(cases);
        bodies[row] = (burgh_slide){
            {cases[kind].from, row - 75.0, 0}, {cases[kind].step, 0}, 0.25F, cases[kind].level};
    }
    burgh_walls_slide(burgh_walls_get(world), bodies, BURGH_COUNT(bodies));
    for (uint32_t row = 0; row < BURGH_COUNT(bodies); row++) {
        assert_ends_at(bodies[row], cases[row % BURGH_COUNT(cases)].to, row - 75.0);
    }
    burgh_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(free_step_is_kept_exactly),
        cmocka_unit_test(body_slides_along_a_wall_and_past_its_joints),
        cmocka_unit_test(body_pressed_into_a_corner_stays_still),
        cmocka_unit_test(body_that_starts_too_close_may_leave_but_not_go_deeper),
        cmocka_unit_test(body_stops_at_a_round_obstacle_and_flies_over_a_low_one),
        cmocka_unit_test(grazing_the_end_of_a_long_wall_does_not_lead_through_it),
        cmocka_unit_test(nobody_leaves_a_closed_room_at_any_step_length),
        cmocka_unit_test(each_body_of_a_crowd_meets_only_its_own_walls),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
