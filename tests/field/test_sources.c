/* Sources: how much they emit, where it lands, and changing them while the world runs. */
#include "air_fixture.h"

#include <math.h>

enum { CELLS = 100 };

/* With no spreading, a seam shows where one update's smoke meets the last, which is blurrier. */
enum { SEAM_RIPPLE = 120 };

/* Cells of 10 m that neither spread nor fade, and an update of 10 s at every tick. A source of
 * 1 g/s adds 5000 units in an update. */
static burgh_world *still_world(double wind_speed) {
    burgh_air_settings settings = air_every_tick(CELLS, 15);
    settings.advection = -1;
    burgh_world *world = air_world(BURGH_DEF(burgh_world_def, .tick_seconds = 10), 1000, settings);
    air_set_wind(world, wind_speed, 270);
    return world;
}

static void clean(burgh_world *world) {
    air_set_puff(world, (burgh_point2){0, 0}, 0, 1);
}

static burgh_air_source_def source_with_id(const burgh_world *world, uint64_t id) {
    burgh_air_source_def def = {.struct_size = sizeof def};
    assert_true(burgh_air_source_find(world, id, &def));
    return def;
}

static void chimney_in_calm_air_fills_its_own_cell(void **state) {
    (void)state;
    burgh_world *world = still_world(0);
    air_add_chimney(world, 1, (burgh_point2){5, -15}, 1, 30);
    air_run(world, 1);
    assert_int_equal(air_cell(world, 50, 48), 5000);
    assert_int_equal(air_summary(world).total, 5000);
    burgh_world_destroy(world);
}

static void chimney_in_a_strong_wind_leaves_an_unbroken_plume(void **state) {
    (void)state;
    burgh_world *world = still_world(12.5);
    air_add_chimney(world, 1, (burgh_point2){-395, 5}, 1, 0);
    air_run(world, 6);
    assert_int_equal(air_cell(world, 8, 50), 0);
    for (uint32_t column = 12; column < 82; column++) {
        assert_near(air_cell(world, column, 50), 400, SEAM_RIPPLE);
    }
    assert_near(air_grams(world), 60, 0.1);
    burgh_world_destroy(world);
}

static void road_across_a_strong_wind_leaves_an_unbroken_sheet(void **state) {
    (void)state;
    burgh_world *world = still_world(12.5);
    air_add_shape(world, 1, BURGH_SOURCE_LINE, (burgh_point2[]){{-395, -50}, {-395, 50}}, 2, 10);
    air_run(world, 6);
    for (uint32_t column = 12; column < 82; column++) {
        assert_near(air_cell(world, column, 50), 400, SEAM_RIPPLE);
    }
    assert_near(air_grams(world), 600, 1);
    burgh_world_destroy(world);
}

static void line_emits_evenly_along_its_length(void **state) {
    (void)state;
    burgh_world *world = still_world(0);
    const burgh_point2 road[] = {{-295, 5}, {5, 5}, {5, 5}, {5, 105}};
    air_add_shape(world, 1, BURGH_SOURCE_LINE, road, 4, 8);
    air_run(world, 1);
    assert_near(air_cell(world, 30, 50), 1000, 20);
    assert_near(air_cell(world, 50, 55), 1000, 20);
    assert_int_equal(air_cell(world, 30, 51), 0);
    assert_near(air_grams(world), 80, 0.05);
    burgh_world_destroy(world);
}

static void area_emits_evenly_inside_and_not_in_its_notch(void **state) {
    (void)state;
    burgh_world *world = still_world(0);
    const burgh_point2 yard[] = {{0, 0},     {300, 0},   {300, 200}, {200, 200},
                                 {200, 100}, {100, 100}, {100, 200}, {0, 200}};
    air_add_shape(world, 1, BURGH_SOURCE_AREA, yard, 8, 100);
    air_run(world, 1);
    assert_near(air_cell(world, 65, 55), 1000, 20);
    assert_near(air_cell(world, 55, 65), 1000, 20);
    assert_int_equal(air_cell(world, 65, 65), 0);
    assert_near(air_grams(world), 1000, 0.5);
    burgh_world_destroy(world);
}

static void shapes_with_no_size_still_emit_everything(void **state) {
    (void)state;
    burgh_world *world = still_world(0);
    air_add_shape(world, 1, BURGH_SOURCE_LINE, (burgh_point2[]){{7, 7}, {7, 7}}, 2, 1);
    air_add_shape(world, 2, BURGH_SOURCE_AREA, (burgh_point2[]){{0, 90}, {9, 90}, {30, 90}}, 3, 1);
    air_add_shape(world, 3, BURGH_SOURCE_AREA, (burgh_point2[]){{90, 0}, {90.1, 0}, {90, 0.1}}, 3,
                  1);
    air_run(world, 1);
    assert_near(air_grams(world), 30, 0.05);
    burgh_world_destroy(world);
}

static void only_the_part_on_the_map_emits(void **state) {
    (void)state;
    burgh_world *world = still_world(0);
    air_add_shape(world, 1, BURGH_SOURCE_LINE, (burgh_point2[]){{-5e6, 5}, {5e6, 5}}, 2, 1e4);
    air_add_chimney(world, 2, (burgh_point2){501, 0}, 1, 0);
    air_add_chimney(world, 3, (burgh_point2){499, 499}, 1, 0);
    air_run(world, 1);
    assert_near(air_grams(world), 20, 0.05);
    burgh_world_destroy(world);
}

static void quiet_road_is_not_lost(void **state) {
    (void)state;
    burgh_world *world = still_world(0);
    /* A thousandth of a unit for each cell in each update. */
    air_add_shape(world, 1, BURGH_SOURCE_LINE, (burgh_point2[]){{-500, 5}, {500, 5}}, 2, 2e-5);
    air_run(world, 10000);
    assert_near((double)air_summary(world).total, 1000, 120);
    burgh_world_destroy(world);
}

static void raised_area_emits_everything_downwind_of_itself(void **state) {
    (void)state;
    burgh_world *world = still_world(2);
    const burgh_point2 works[] = {{-400, -100}, {-300, -100}, {-300, 100}, {-400, 100}};
    air_add_shape(world, 1, BURGH_SOURCE_AREA, works, 4, 20);
    burgh_air_source_def def = source_with_id(world, 1);
    def.height = 40;
    assert_ok(burgh_air_source_change(world, &def, &error));
    air_run(world, 1);
    air_moments smoke = air_measure(world);
    assert_near(air_grams(world), 200, 0.5);
    assert_between(smoke.centre.x - 14.5, 8, 16);
    assert_near(smoke.centre.y, 49.5, 0.1);
    burgh_world_destroy(world);
}

static void schedule_sets_the_rate_hour_by_hour(void **state) {
    (void)state;
    burgh_air_settings settings = air_defaults();
    settings.cells = 16;
    settings.spread = 15;
    burgh_world *world = air_world(NULL, 16000, settings);
    air_set_wind(world, 0, 0);
    const float hourly[BURGH_HOURS_PER_DAY] = {[7] = 2, [8] = 1};
    const burgh_point2 points[] = {{500, 500}, {500, 501}};
    for (uint32_t shape = BURGH_SOURCE_POINT; shape <= BURGH_SOURCE_LINE; shape++) {
        assert_ok(burgh_air_source_add(world,
                                       BURGH_DEF(burgh_air_source_def, .id = shape, .shape = shape,
                                                 .points = points, .point_count = shape + 1,
                                                 .grams_per_second = 5, .hourly = hourly),
                                       &error));
    }
    air_run(world, 37);
    assert_int_equal(air_summary(world).total, 0);
    air_run(world, 128 - 37);
    assert_near(air_grams(world), 10 * 3 * 3600, 200);
    air_run(world, 128);
    assert_near(air_grams(world), 2 * 10 * 3 * 3600, 400);
    burgh_world_destroy(world);
}

static void emission_scale_multiplies_every_source(void **state) {
    (void)state;
    burgh_world *world = still_world(0);
    air_add_chimney(world, 1, (burgh_point2){5, 5}, 1, 0);
    air_run(world, 1);
    assert_ok(burgh_singleton_set(world, burgh_component_find(world, "PollutionParameters"),
                                  &(burgh_pollution_parameters){0.5f}, &error));
    air_run(world, 1);
    assert_int_equal(air_cell(world, 50, 50), 7500);
    burgh_world_destroy(world);
}

static void overwhelming_source_stops_at_the_top_and_warns(void **state) {
    (void)state;
    burgh_world *world = still_world(0);
    burgh_error warning;
    assert_false(burgh_air_warning(world, 0, &warning));
    air_add_chimney(world, 1, (burgh_point2){5, 5}, 1e15, 0);
    air_add_chimney(world, 2, (burgh_point2){105, 5}, 3, 0);
    for (int update = 0; update < 20; update++) {
        air_run(world, 1);
        assert_int_equal(air_cell(world, 50, 50), 32767);
        assert_int_equal(air_cell(world, 60, 50), update < 2 ? 15000 * (update + 1) : 32767);
    }
    assert_int_equal(air_summary(world).saturated_cells, 2);
    assert_int_equal(
        burgh_counter_get(world, burgh_counter_find(world, "warning.air_saturated_cells")), 2);
    assert_true(burgh_air_warning(world, 0, &warning));
    assert_contains(warning.message, "air.unit");
    burgh_world_destroy(world);
}

static void sources_move_change_and_go_while_the_world_runs(void **state) {
    (void)state;
    for (uint32_t shape = BURGH_SOURCE_POINT; shape <= BURGH_SOURCE_LINE; shape++) {
        burgh_world *world = still_world(0);
        air_add_shape(world, 9, shape, (burgh_point2[]){{5, 5}, {5, 5}}, shape + 1, 1);
        air_run(world, 1);
        assert_ok(burgh_air_source_move(world, 9, (burgh_point2){-95, 205}, &error));
        air_run(world, 1);
        burgh_air_source_def def = source_with_id(world, 9);
        def.grams_per_second = 2;
        def.name = "=plant";
        assert_ok(burgh_air_source_change(world, &def, &error));
        assert_string_equal(source_with_id(world, 9).name, "=plant");
        air_run(world, 1);
        assert_ok(burgh_air_source_remove(world, 9, &error));
        air_run(world, 1);
        assert_int_equal(air_cell(world, 50, 50), 5000);
        assert_int_equal(air_cell(world, 40, 70), 15000);
        assert_int_equal(air_summary(world).total, 20000);
        burgh_world_destroy(world);
    }
}

static void emission_follows_a_wind_that_turns(void **state) {
    (void)state;
    burgh_world *world = still_world(4);
    air_add_shape(world, 1, BURGH_SOURCE_LINE, (burgh_point2[]){{5, 5}, {5, 5}}, 2, 1);
    air_add_chimney(world, 2, (burgh_point2){5, 5}, 1, 0);
    air_run(world, 1);
    assert_near(air_measure(world).centre.x, 52, 0.01);
    clean(world);
    air_set_wind(world, 4, 0);
    air_run(world, 1);
    assert_near(air_measure(world).centre.x, 50, 0.01);
    assert_near(air_measure(world).centre.y, 48, 0.01);
    burgh_world_destroy(world);
}

static void ids_find_their_sources_through_random_adds_and_removals(void **state) {
    (void)state;
    enum { IDS = 300 };
    burgh_world *world = still_world(0);
    burgh_random random = burgh_random_stream(1, 2, 3);
    bool is_there[IDS] = {false};
    for (int change = 0; change < 5000; change++) {
        uint32_t number = burgh_random_below(&random, IDS);
        uint64_t id = (uint64_t)number << 50;
        assert_true(burgh_air_source_find(world, id, NULL) == is_there[number]);
        if (is_there[number]) {
            assert_near(source_with_id(world, id).grams_per_second, number, 0);
            assert_ok(burgh_air_source_remove(world, id, &error));
        } else {
            air_add_chimney(world, id, (burgh_point2){0, 0}, number, 0);
        }
        is_there[number] = !is_there[number];
    }
    burgh_world_destroy(world);
}

static void bad_sources_are_refused_and_change_nothing(void **state) {
    (void)state;
    burgh_world *world = still_world(0);
    air_add_chimney(world, 1, (burgh_point2){0, 0}, 1, 0);
    uint64_t hash = burgh_world_hash(world);
    const burgh_point2 points[] = {{0, 0}, {NAN, 0}};
    const float hourly[BURGH_HOURS_PER_DAY] = {[23] = -1};
    const struct {
        burgh_air_source_def def;
        burgh_status status;
        const char *text;
    } cases[] = {
        {{.id = 1, .point_count = 1}, BURGH_ERROR_ALREADY_EXISTS, "same id"},
        {{.layer = 1, .point_count = 1}, BURGH_ERROR_NOT_FOUND, "layer 1"},
        {{.name = "kiln", .grams_per_second = -1}, BURGH_ERROR_INVALID_ARGUMENT, "\"kiln\""},
        {{.height = INFINITY}, BURGH_ERROR_INVALID_ARGUMENT, "height"},
        {{.hourly = hourly}, BURGH_ERROR_INVALID_ARGUMENT, "hourly"},
        {{.shape = BURGH_SOURCE_AREA, .point_count = 2}, BURGH_ERROR_INVALID_ARGUMENT, "three"},
        {{.shape = BURGH_SOURCE_LINE, .point_count = 2}, BURGH_ERROR_INVALID_ARGUMENT, "origin"}};
    for (uint32_t index = 0; index < BURGH_COUNT(cases); index++) {
        burgh_air_source_def def = cases[index].def;
        def.struct_size = sizeof def;
        def.points = points;
        assert_fails(burgh_air_source_add(world, &def, &error), cases[index].status,
                     cases[index].text);
    }
    assert_fails(burgh_air_source_remove(world, 2, &error), BURGH_ERROR_NOT_FOUND, "id 2");
    assert_fails(burgh_air_source_move(world, 1, points[1], &error), BURGH_ERROR_INVALID_ARGUMENT,
                 "cannot move");
    assert_int_equal(burgh_world_hash(world), hash);
    burgh_world_destroy(world);
}

static void hourly_factors_follow_the_hour_at_tick_zero(void **state) {
    (void)state;
    burgh_world *world = still_world(0);
    const float hourly[BURGH_HOURS_PER_DAY] = {[23] = 0.01f, [0] = 0.002f};
    assert_ok(
        burgh_air_source_add(world,
                             BURGH_DEF(burgh_air_source_def, .points = &(burgh_point2){5, 5},
                                       .point_count = 1, .grams_per_second = 1, .hourly = hourly),
                             &error));
    assert_ok(burgh_air_set_start_hour(world, 23.5, &error));
    assert_fails(burgh_air_set_start_hour(world, 25, &error), BURGH_ERROR_INVALID_ARGUMENT,
                 "0 to 24");
    assert_near(burgh_air_start_hour(world), 23.5, 0);
    air_run(world, 180); /* To midnight, at 50 units an update. */
    assert_near((double)air_summary(world).total, 9000, 2);
    air_run(world, 720); /* An hour at 10 units an update, and an hour at none. */
    assert_near((double)air_summary(world).total, 12600, 4);
    burgh_world_destroy(world);
}

static void sample_gives_micrograms(void **state) {
    (void)state;
    burgh_world *world = still_world(0);
    air_add_chimney(world, 1, (burgh_point2){5, 5}, 1, 0);
    air_run(world, 1);
    /* 10 g in a cell of 10 by 10 by 200 m, and then half way to the next. */
    const burgh_point3 places[] = {{5, 5, 99}, {10, 5, 99}};
    float found[2];
    assert_ok(burgh_air_sample(world, 0, places, sizeof *places, 2, found, &error));
    assert_near(found[0], 500, 1e-4);
    assert_near(found[1], 250, 1e-4);
    assert_near(air_map(world, "air").scale, 0.1, 0);
    assert_near(air_map(world, "wind").scale, 1, 0);
    assert_fails(burgh_air_sample(world, 1, places, 0, 1, found, &error), BURGH_ERROR_NOT_FOUND,
                 "layer 1");
    assert_fails(burgh_air_sample(world, 0, NULL, 0, 1, found, &error),
                 BURGH_ERROR_INVALID_ARGUMENT, "places");
    burgh_world_destroy(world);
}

static void a_struct_with_a_wrong_size_is_not_filled(void **state) {
    (void)state;
    burgh_world *world = still_world(0);
    air_add_chimney(world, 1, (burgh_point2){0, 0}, 1, 0);
    assert_ok(burgh_air_monitor_add(world, BURGH_DEF(burgh_air_monitor_def, .name = "m"), &error));
    assert_false(burgh_air_source_find(world, 1, &(burgh_air_source_def){0}));
    assert_false(burgh_air_monitor_at(world, 0, &(burgh_air_monitor_def){0}));
    assert_true(burgh_air_source_find(world, 1, NULL) && burgh_air_monitor_at(world, 0, NULL));

    burgh_air_settings settings = {.struct_size = offsetof(burgh_air_settings, name)};
    burgh_air_settings_suit_town(&settings, 1000);
    assert_true(settings.diffusivity == 0);
    burgh_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(chimney_in_calm_air_fills_its_own_cell),
        cmocka_unit_test(chimney_in_a_strong_wind_leaves_an_unbroken_plume),
        cmocka_unit_test(road_across_a_strong_wind_leaves_an_unbroken_sheet),
        cmocka_unit_test(line_emits_evenly_along_its_length),
        cmocka_unit_test(area_emits_evenly_inside_and_not_in_its_notch),
        cmocka_unit_test(shapes_with_no_size_still_emit_everything),
        cmocka_unit_test(only_the_part_on_the_map_emits),
        cmocka_unit_test(quiet_road_is_not_lost),
        cmocka_unit_test(raised_area_emits_everything_downwind_of_itself),
        cmocka_unit_test(schedule_sets_the_rate_hour_by_hour),
        cmocka_unit_test(emission_scale_multiplies_every_source),
        cmocka_unit_test(overwhelming_source_stops_at_the_top_and_warns),
        cmocka_unit_test(sources_move_change_and_go_while_the_world_runs),
        cmocka_unit_test(emission_follows_a_wind_that_turns),
        cmocka_unit_test(ids_find_their_sources_through_random_adds_and_removals),
        cmocka_unit_test(bad_sources_are_refused_and_change_nothing),
        cmocka_unit_test(hourly_factors_follow_the_hour_at_tick_zero),
        cmocka_unit_test(sample_gives_micrograms),
        cmocka_unit_test(a_struct_with_a_wrong_size_is_not_filled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
