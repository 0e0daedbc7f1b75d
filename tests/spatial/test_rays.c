/* The ground, and ray casts against it, walls and obstacles. */
#include <math.h>

#include "scene.h"
#include "support/check.h"

static burgh_ray_hit cast(const burgh_world *world, burgh_point3 origin, burgh_vector3 direction,
                          float length, uint32_t targets) {
    burgh_ray ray = {origin, direction, length, 0, targets};
    burgh_ray_hit hit;
    burgh_rays_cast(burgh_walls_get(world), burgh_ground_get(world), &ray, 1, &hit);
    return hit;
}

static void assert_hit(burgh_ray_hit hit, uint32_t kind, double distance, burgh_vector3 normal) {
    assert_int_equal(hit.kind, kind);
    assert_near(hit.distance, distance, 1e-4);
    assert_near(hit.normal.x, normal.x, 1e-5);
    assert_near(hit.normal.y, normal.y, 1e-5);
    assert_near(hit.normal.z, normal.z, 1e-5);
}

static const burgh_vector3 east = {1, 0, 0};
static const burgh_vector3 west = {-1, 0, 0};
static const burgh_vector3 up = {0, 0, 1};
static const burgh_vector3 down = {0, 0, -1};
static const burgh_vector3 none = {0, 0, 0};

static void ray_hits_the_first_of_its_targets(void **state) {
    (void)state;
    burgh_world *world = scene_create();
    scene_add_wall(world, 11, (burgh_point2){100, -5}, (burgh_point2){100, 5});
    scene_add_obstacle(world, 12, (burgh_point2){50, 3}, 5);
    const burgh_point3 origin = {0, 0, 0};

    burgh_ray_hit hit = cast(world, origin, east, INFINITY, BURGH_HIT_ANY);
    assert_hit(hit, BURGH_HIT_OBSTACLE, 46, (burgh_vector3){-0.8F, -0.6F, 0});
    assert_int_equal(hit.id, 12);
    hit = cast(world, origin, east, 200, BURGH_HIT_WALL);
    assert_hit(hit, BURGH_HIT_WALL, 100, west);
    assert_int_equal(hit.id, 11);
    assert_hit(cast(world, (burgh_point3){130, 0, 0}, west, 99, BURGH_HIT_ANY), BURGH_HIT_WALL, 30,
               east);
    assert_hit(cast(world, origin, east, 45, BURGH_HIT_ANY), 0, 45, none);
    assert_hit(cast(world, (burgh_point3){50, 0, 0}, east, 1, BURGH_HIT_ANY), BURGH_HIT_OBSTACLE, 0,
               west);
    assert_hit(cast(world, origin, (burgh_vector3){NAN, 0, 0}, 9, BURGH_HIT_ANY), 0, 9, none);
    burgh_world_destroy(world);
}

static void ray_passes_over_a_top_or_lands_on_it(void **state) {
    (void)state;
    burgh_world *world = scene_create();
    assert_ok(burgh_obstacle_add(
        world, BURGH_DEF(burgh_obstacle_def, .centre = {4, 0}, .radius = 1, .top = 2), &error));
    assert_hit(cast(world, (burgh_point3){0, 0, 2.5}, east, 9, BURGH_HIT_ANY), 0, 9, none);
    assert_hit(
        cast(world, (burgh_point3){0, 0, 5}, (burgh_vector3){0.8F, 0, -0.6F}, 9, BURGH_HIT_ANY),
        BURGH_HIT_OBSTACLE, 5, up);
    assert_hit(cast(world, (burgh_point3){4, 0, 5}, down, 9, BURGH_HIT_ANY), BURGH_HIT_OBSTACLE, 3,
               up);
    assert_hit(cast(world, (burgh_point3){9, 0, 5}, down, 9, BURGH_HIT_ANY), BURGH_HIT_GROUND, 5,
               up);
    burgh_world_destroy(world);
}

static void rays_end_on_a_surface_with_nothing_before_it(void **state) {
    (void)state;
    const burgh_point2 centre = {7000, 7000};
    burgh_world *world = scene_create();
    burgh_random random = burgh_random_stream(5, 0, 0);
    scene_scatter(world, &random, centre, 0, 100);
    for (uint32_t trial = 0; trial < 300; trial++) {
        burgh_point2 place = scene_random_place(&random, centre, 200);
        burgh_vector3 ahead = {(float)cos(trial), (float)sin(trial), 0};
        burgh_ray_hit hit =
            cast(world, (burgh_point3){place.x, place.y, 0}, ahead, 300, BURGH_HIT_ANY);
        /* Steps no longer than the clearance cannot jump over anything. */
        double walked = 0;
        for (double room = scene_clearance(world, place); room > 1e-6 && walked < 300;) {
            walked += room;
            room = scene_clearance(
                world, (burgh_point2){place.x + ahead.x * walked, place.y + ahead.y * walked});
        }
        assert_near(hit.distance, fmin(walked, 300), 0.01);
    }
    burgh_world_destroy(world);
}

static void ground_is_bilinear_and_keeps_its_edge(void **state) {
    (void)state;
    burgh_world *world = scene_create();
    const float heights[] = {0, 3, 0, 3, 0, 11};
    assert_ok(burgh_ground_set(world,
                               BURGH_DEF(burgh_ground_def, .spacing = 4, .columns = 2, .rows = 3,
                                         .origin = {10, 20}, .heights = heights),
                               &error));
    const burgh_point3 places[] = {{11, 22, 0}, {12, 26, 0}, {99, 99, 0}};
    float found[3];
    burgh_vector3 normals[3];
    burgh_ground_sample(burgh_ground_get(world), places, 3, found, normals);
    assert_true(found[0] == 0.75F && found[1] == 3.5F && found[2] == 11);
    assert_near(normals[0].x, -0.6, 1e-6);
    assert_near(normals[0].z, 0.8, 1e-6);
    assert_true(normals[2].z == 1);
    assert_hit(cast(world, (burgh_point3){0, 22, 1.5}, east, 50, BURGH_HIT_ANY), BURGH_HIT_GROUND,
               12, (burgh_vector3){-0.6F, 0, 0.8F});

    assert_ok(burgh_ground_set(world, NULL, &error));
    burgh_ground_sample(burgh_ground_get(world), places, 3, found, NULL);
    assert_true(found[2] == 0);
    burgh_world_destroy(world);
}

static void bad_ground_is_refused(void **state) {
    (void)state;
    burgh_world *world = scene_create();
    const float heights[] = {0, 0, NAN, 0};
    burgh_ground_def def = {sizeof def, 1, 2, 2, {0, 0}, heights};
    assert_fails(burgh_ground_set(world, &def, &error), BURGH_ERROR_INVALID_ARGUMENT,
                 "column 0 of row 1");
    def.spacing = 0;
    assert_fails(burgh_ground_set(world, &def, &error), BURGH_ERROR_INVALID_ARGUMENT, "spacing");
    def.rows = 1;
    assert_fails(burgh_ground_set(world, &def, &error), BURGH_ERROR_INVALID_ARGUMENT, "2 by 1");
    burgh_world_destroy(world);
}

static double altitude(const burgh_world *world, burgh_point3 from, burgh_vector3 ahead,
                       double distance) {
    burgh_point3 place = {from.x + ahead.x * distance, from.y + ahead.y * distance, 0};
    float height;
    burgh_ground_sample(burgh_ground_get(world), &place, 1, &height, NULL);
    return from.z + ahead.z * distance - height;
}

static void rays_meet_rough_ground_where_small_steps_do(void **state) {
    (void)state;
    burgh_world *world = scene_create();
    burgh_random random = burgh_random_stream(6, 0, 0);
    float heights[20 * 20];
    for (uint32_t point = 0; point < BURGH_COUNT(heights); point++) {
        heights[point] = (float)(10 * burgh_random_unit(&random));
    }
    assert_ok(burgh_ground_set(world,
                               BURGH_DEF(burgh_ground_def, .spacing = 5, .columns = 20, .rows = 20,
                                         .origin = {-50, -50}, .heights = heights),
                               &error));
    for (uint32_t trial = 0; trial < 500; trial++) {
        burgh_point2 place = scene_random_place(&random, (burgh_point2){0, 0}, 70);
        burgh_point3 from = {place.x, place.y, 10};
        double dive = 0.4 * burgh_random_unit(&random);
        burgh_vector3 ahead = {(float)(cos(trial) * cos(dive)), (float)(sin(trial) * cos(dive)),
                               (float)-sin(dive)};
        burgh_ray_hit hit = cast(world, from, ahead, 80, BURGH_HIT_GROUND);
        for (uint32_t step = 0; step < 500; step++) {
            assert_true(altitude(world, from, ahead, hit.distance * (step / 500.0)) > -1e-3);
        }
        if (hit.kind != 0) {
            assert_near(altitude(world, from, ahead, hit.distance), 0, 1e-3);
        }
    }
    burgh_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ray_hits_the_first_of_its_targets),
        cmocka_unit_test(ray_passes_over_a_top_or_lands_on_it),
        cmocka_unit_test(rays_end_on_a_surface_with_nothing_before_it),
        cmocka_unit_test(ground_is_bilinear_and_keeps_its_edge),
        cmocka_unit_test(bad_ground_is_refused),
        cmocka_unit_test(rays_meet_rough_ground_where_small_steps_do),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
