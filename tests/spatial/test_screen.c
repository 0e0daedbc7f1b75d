/* The screen against the walls themselves, on every back end. */
#include "spatial/walls.h"

#include "support/check.h"

/* A wall in a cell that an area touches is no further from its middle than this. */
static double furthest_suspect(double reach) {
    return sqrt(2) * (reach + BURGH_SCREEN_CELL_METRES) + 0.01;
}

static double draw(burgh_random *random, double middle, double width) {
    return middle + (burgh_random_unit(random) - 0.5) * width;
}

/* Returns how many were suspected with no wall anywhere near. */
static uint32_t check_areas(const burgh_walls *walls, burgh_simd simd, burgh_random *random,
                            burgh_point2 middle, double width) {
    burgh_screened_areas areas;
    burgh_point3 places[BURGH_SCREENED_AREAS];
    for (uint32_t area = 0; area < BURGH_SCREENED_AREAS; area++) {
        places[area].x = draw(random, middle.x, width);
        places[area].y = draw(random, middle.y, width);
        places[area].z = 0;
        areas.x[area] = (float)places[area].x;
        areas.y[area] = (float)places[area].y;
        areas.reach[area] = area == 0 ? 3 : (float)draw(random, 0.45, 0.9);
    }
    uint64_t suspects = BURGH_WIDE_PICK(simd, burgh_screen_suspects)(&walls->index.screen, &areas,
                                                                     BURGH_SCREENED_AREAS);
    assert_true(suspects & 1);
    uint32_t needless = 0;
    for (uint32_t area = 1; area < BURGH_SCREENED_AREAS; area++) {
        burgh_nearby_wall wall;
        bool is_suspect = (suspects >> area & 1) != 0;
        float reach = is_suspect ? (float)furthest_suspect(areas.reach[area]) : areas.reach[area];
        uint32_t found = burgh_walls_near(walls, places[area], 0, reach, &wall, 1);
        assert_true(is_suspect || found == 0);
        needless += is_suspect && found == 0;
    }
    return needless;
}

static uint32_t check_town(burgh_point2 middle, burgh_simd simd) {
    enum { WIDTH = 200, WALLS = 150, ROUNDS = 150 };
    burgh_world *world = NULL;
    assert_ok(burgh_world_create(NULL, &world, &error));
    burgh_random random = burgh_random_stream(1, 2, 3);
    for (uint32_t wall = 0; wall < WALLS; wall++) {
        burgh_point2 ends[2];
        ends[0].x = draw(&random, middle.x, WIDTH);
        ends[0].y = draw(&random, middle.y, WIDTH);
        ends[1].x = draw(&random, ends[0].x, 20);
        ends[1].y = draw(&random, ends[0].y, 20);
        assert_ok(burgh_wall_add(world, BURGH_DEF(burgh_wall_def, .point_count = 2, .points = ends),
                                 &error));
    }
    uint32_t needless = 0;
    for (uint32_t round = 0; round < ROUNDS; round++) {
        needless += check_areas(burgh_walls_get(world), simd, &random, middle, WIDTH);
    }
    burgh_world_destroy(world);
    return needless;
}

static void no_wall_is_missed_and_few_empty_areas_are_suspected(void **state) {
    (void)state;
    for (burgh_simd wish = BURGH_SIMD_SCALAR; wish <= BURGH_SIMD_SIMD128; wish++) {
        burgh_simd simd;
        if (burgh_simd_choose(wish, &simd, NULL) == BURGH_OK) {
            assert_between(check_town((burgh_point2){0, 0}, simd), 0, 200);
            assert_between(check_town((burgh_point2){-7000, 3000}, simd), 0, 200);
            (void)check_town((burgh_point2){400000, -500000}, simd);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_wall_is_missed_and_few_empty_areas_are_suspected)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
