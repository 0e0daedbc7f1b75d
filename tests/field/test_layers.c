/* Layers of air: their settings, statistics, monitors, and use of memory. */
#include "air_fixture.h"
#include "support/test_allocator.h"

#include <stdio.h>
#include <string.h>

static burgh_air_summary pace_of(double size, burgh_air_settings settings) {
    burgh_world *world = air_world(NULL, size, settings);
    burgh_air_summary summary = air_summary(world);
    burgh_world_destroy(world);
    return summary;
}

static burgh_air_settings named(const char *name, burgh_air_settings settings) {
    (void)snprintf(settings.name, sizeof settings.name, "%s", name);
    return settings;
}

static void five_kilometre_town_gets_256_cells_and_8192_updates_at_spread_3(void **state) {
    (void)state;
    burgh_air_settings settings = air_defaults();
    burgh_air_settings_suit_town(&settings, 5000);
    assert_int_equal(settings.cells, 256);
    assert_int_equal(pace_of(5000, settings).spread, 3);
    assert_int_equal(pace_of(5000, settings).interval, 32);
}

static void whatever_is_left_open_is_derived_from_the_diffusivity(void **state) {
    (void)state;
    static const double sizes[] = {300, 1700, 5000, 14336, 60000};
    for (uint32_t index = 0; index < BURGH_COUNT(sizes); index++) {
        burgh_air_settings settings = air_defaults();
        burgh_air_settings_suit_town(&settings, sizes[index]);
        assert_near(pace_of(sizes[index], settings).diffusivity, 4.5, 0.15);
    }
    burgh_air_settings settings = air_defaults();
    settings.diffusivity = 4.5;
    settings.updates_per_day = 16384;
    assert_int_equal(pace_of(5000, settings).spread, 4);
    settings.updates_per_day = 0;
    settings.spread = 2;
    assert_int_equal(pace_of(5000, settings).interval, 64);
}

static void layers_keep_their_own_settings_pace_and_sources(void **state) {
    (void)state;
    burgh_air_settings smoke = air_every_tick(8, 15);
    smoke.updates_per_day = BURGH_TICKS_PER_DAY / 4;
    burgh_world *world = air_world(NULL, 800, smoke);
    burgh_air_settings nitrogen = named("NO₂", air_every_tick(20, 3));
    nitrogen.updates_per_day = BURGH_TICKS_PER_DAY / 8 * 3 / 2;
    assert_ok(burgh_air_configure(world, 1, &nitrogen, &error));
    assert_ok(
        burgh_air_source_add(world,
                             BURGH_DEF(burgh_air_source_def, .layer = 1, .point_count = 1,
                                       .points = &(burgh_point2){0, 0}, .grams_per_second = 9),
                             &error));
    assert_ok(burgh_world_step(world, 60, &error));
    burgh_air_summary second = {.struct_size = sizeof second};
    assert_ok(burgh_air_summarise(world, 1, &second, &error));
    assert_int_equal(air_summary(world).updates, 15);
    assert_int_equal(air_summary(world).total, 0);
    assert_int_equal(second.updates, 12);
    assert_near((double)second.total, 9 * 60 * 86400.0 / 262144 / 0.032, 100);
    assert_int_equal(air_map(world, "NO₂").cells, 20);
    burgh_world_destroy(world);
}

static void new_cells_and_a_new_unit_keep_the_mass_and_its_place(void **state) {
    (void)state;
    burgh_world *world = air_world(NULL, 6400, air_every_tick(64, 3));
    air_set_puff(world, (burgh_point2){20, 40}, 20000, 4);
    double grams = air_grams(world);
    burgh_air_settings settings = air_every_tick(100, 3);
    settings.unit = 0.2;
    assert_ok(burgh_air_configure(world, 0, &settings, &error));
    assert_near(air_grams(world) / grams, 1, 0.001);
    assert_near(air_measure(world).centre.x, 20.5 * 100 / 64 - 0.5, 0.01);
    settings.cells = 17;
    assert_ok(burgh_air_configure(world, 0, &settings, &error));
    air_run(world, 1);
    assert_near(air_grams(world) / grams, 1, 0.002);
    burgh_world_destroy(world);
}

static void settings_change_while_the_air_stays(void **state) {
    (void)state;
    burgh_world *world = air_unit_world(9, 15, 1, 0);
    air_set_cell(world, 1, 4, 8000);
    air_run(world, 1);
    burgh_air_settings settings = air_every_tick(9, 3);
    settings.advection = 2;
    assert_ok(burgh_air_configure(world, 0, &settings, &error));
    air_run(world, 1);
    assert_int_equal(air_cell(world, 4, 4), 4000);
    assert_int_equal(air_summary(world).updates, 2);
    burgh_world_destroy(world);
}

static void bad_settings_and_cells_are_refused_and_change_nothing(void **state) {
    (void)state;
    burgh_world *world = air_unit_world(8, 3, 0, 0);
    uint64_t hash = burgh_world_hash(world);
    const struct {
        burgh_air_settings settings;
        uint32_t layer;
        burgh_status status;
        const char *text;
    } cases[] = {{air_every_tick(7, 3), 0, BURGH_ERROR_INVALID_ARGUMENT, "cells"},
                 {air_every_tick(8193, 3), 0, BURGH_ERROR_INVALID_ARGUMENT, "cells"},
                 {air_every_tick(8, 1), 0, BURGH_ERROR_INVALID_ARGUMENT, "2 to 15"},
                 {air_every_tick(8, 16), 0, BURGH_ERROR_INVALID_ARGUMENT, "2 to 15"},
                 {air_defaults(), 1, BURGH_ERROR_ALREADY_EXISTS, "\"air\""},
                 {air_defaults(), 2, BURGH_ERROR_INVALID_ARGUMENT, "layer 2"},
                 {named("wind", air_defaults()), 0, BURGH_ERROR_ALREADY_EXISTS, "\"wind\""},
                 {named("", air_defaults()), 0, BURGH_ERROR_INVALID_ARGUMENT, "name"}};
    for (uint32_t index = 0; index < BURGH_COUNT(cases); index++) {
        assert_fails(burgh_air_configure(world, cases[index].layer, &cases[index].settings, &error),
                     cases[index].status, cases[index].text);
    }
    const int16_t values[64] = {5, [10] = -1};
    assert_fails(burgh_air_set_cells(world, 0, values, 9, &error), BURGH_ERROR_INVALID_ARGUMENT,
                 "8 by 8");
    assert_fails(burgh_air_set_cells(world, 0, values, 64, &error), BURGH_ERROR_INVALID_ARGUMENT,
                 "(2, 1)");
    assert_fails(burgh_air_set_size(world, 0, &error), BURGH_ERROR_INVALID_ARGUMENT, "size");
    assert_int_equal(burgh_world_hash(world), hash);
    burgh_world_destroy(world);
}

static void seventeenth_layer_is_refused(void **state) {
    (void)state;
    burgh_world *world = air_unit_world(8, 3, 0, 0);
    burgh_air_settings settings = air_every_tick(8, 3);
    for (uint32_t layer = 1; layer < BURGH_MAX_AIR_LAYERS; layer++) {
        settings.name[0]++;
        assert_ok(burgh_air_configure(world, layer, &settings, &error));
    }
    assert_fails(burgh_air_configure(world, BURGH_MAX_AIR_LAYERS, NULL, &error), BURGH_ERROR_LIMIT,
                 "16 layers");
    burgh_world_destroy(world);
}

static void calls_before_the_install_say_so(void **state) {
    (void)state;
    burgh_world *world = NULL;
    assert_ok(burgh_world_create(NULL, &world, &error));
    assert_fails(burgh_air_configure(world, 0, NULL, &error), BURGH_ERROR_NOT_FOUND, "install");
    assert_fails(burgh_wind_configure(world, NULL, &error), BURGH_ERROR_NOT_FOUND, "install");
    assert_fails(burgh_air_source_remove(world, 1, &error), BURGH_ERROR_NOT_FOUND, "install");
    assert_null(burgh_air_layer_name(world, 0));
    assert_int_equal(burgh_air_monitor_read(world, 0, NULL, 0), 0);
    burgh_world_destroy(world);
}

static void mean_and_peak_remember_a_puff_that_passed(void **state) {
    (void)state;
    enum { CELLS = 20, COUNT = CELLS * CELLS };
    burgh_world *world = air_unit_world(CELLS, 15, 1, 0);
    int16_t values[COUNT] = {[13] = 8000};
    assert_ok(burgh_air_set_cells(world, 0, values, COUNT, &error));
    air_run(world, 10);
    float mean[COUNT];
    float peak[COUNT];
    assert_ok(burgh_air_statistics_read(world, 0, COUNT, mean, peak, &error));
    for (uint32_t cell = 0; cell < COUNT; cell++) {
        bool was_passed = cell >= 14 && cell < CELLS;
        assert_near(mean[cell], was_passed ? 80 : 0, 1e-4);
        assert_near(peak[cell], was_passed ? 800 : 0, 1e-3);
    }
    assert_ok(burgh_air_statistics_restart(world, 0, &error));
    air_run(world, 1);
    assert_ok(burgh_air_statistics_read(world, 0, COUNT, NULL, peak, &error));
    assert_near(peak[15], 0, 0);
    burgh_world_destroy(world);
}

static void mean_of_a_full_cell_outlasts_32_bits(void **state) {
    (void)state;
    burgh_world *world = air_unit_world(8, 15, 0, 0);
    air_set_cell(world, 0, 0, 32767);
    air_run(world, 140000);
    float mean[64];
    assert_ok(burgh_air_statistics_read(world, 0, 64, mean, NULL, &error));
    assert_near(mean[0], 3276.7, 1e-3);
    burgh_world_destroy(world);
}

/* Updates of 10 s, in each of which every cell fades by 100 units. */
static burgh_world *fading_world(void) {
    burgh_air_settings settings = air_every_tick(8, 15);
    settings.fade = 100 * 8640;
    burgh_world *world = air_world(BURGH_DEF(burgh_world_def, .tick_seconds = 10), 8, settings);
    air_blow(world, 0, 0);
    air_set_cell(world, 4, 4, 10000);
    return world;
}

static burgh_status add_monitor(burgh_world *world, const char *name, double period,
                                uint32_t capacity, burgh_error *error) {
    return burgh_air_monitor_add(world,
                                 BURGH_DEF(burgh_air_monitor_def, .name = name, .place = {0.5, 0.5},
                                           .period = period, .capacity = capacity),
                                 error);
}

static void monitor_gives_the_mean_of_each_period(void **state) {
    (void)state;
    burgh_world *world = fading_world();
    assert_ok(add_monitor(world, "school", 25, 0, &error));
    air_run(world, 6);
    burgh_air_reading readings[3];
    assert_int_equal(burgh_air_monitor_read(world, 0, readings, 3), 3);
    assert_near(readings[0].concentration, (990 * 10 + 980 * 10 + 970 * 5) / 25.0, 1e-6);
    assert_near(readings[1].concentration, (970 * 5 + 960 * 10 + 950 * 10) / 25.0, 1e-6);
    assert_near(readings[2].concentration, 940, 1e-6);
    assert_near(readings[2].seconds, 50, 0);
    burgh_world_destroy(world);
}

static void full_monitor_drops_its_oldest_readings(void **state) {
    (void)state;
    burgh_world *world = fading_world();
    assert_ok(add_monitor(world, "park", 0, 0, &error));
    assert_ok(add_monitor(world, "school", 5, 3, &error));
    assert_fails(add_monitor(world, "park", 0, 0, &error), BURGH_ERROR_ALREADY_EXISTS, "park");
    assert_fails(add_monitor(world, "pond", -1, 0, &error), BURGH_ERROR_INVALID_ARGUMENT, "period");
    air_run(world, 10);
    assert_ok(burgh_air_monitor_remove(world, 0, &error));
    burgh_air_monitor_def def = {.struct_size = sizeof def};
    assert_true(burgh_air_monitor_at(world, 0, &def));
    assert_string_equal(def.name, "school");
    assert_false(burgh_air_monitor_at(world, 1, &def));
    burgh_air_reading readings[3];
    assert_int_equal(burgh_air_monitor_read(world, 0, readings, 3), 3);
    assert_near(readings[0].seconds, 85, 0);
    assert_near(readings[0].concentration, 910, 1e-6);
    assert_near(readings[2].concentration, 900, 1e-6);
    burgh_world_destroy(world);
}

enum { SET_UP_STEPS = 9 };

static burgh_status set_up_step(burgh_world *world, int step) {
    static const burgh_wind_sample record[] = {{0, 3, 270}, {600, 5, 180}};
    static const burgh_point2 points[] = {{0, 0}, {900, 500}};
    static const float hourly[BURGH_HOURS_PER_DAY] = {1, 2};
    burgh_air_settings settings = air_every_tick(24, 3);
    burgh_air_source_def source = {.struct_size = sizeof source,
                                   .id = (uint64_t)step,
                                   .name = "works",
                                   .points = points,
                                   .point_count = 1,
                                   .grams_per_second = 500,
                                   .hourly = hourly};
    switch (step) {
    case 0:
        return burgh_air_install(world, NULL);
    case 1:
        settings.statistics = false;
        return burgh_air_configure(world, 0, &settings, NULL);
    case 2:
        return burgh_air_configure(world, 0, &settings, NULL);
    case 3:
        return burgh_air_configure(world, 1, (burgh_air_settings[]){named("dust", settings)}, NULL);
    case 4:
        return burgh_wind_set_record(world, record, 2, NULL);
    case 5:
        source.shape = BURGH_SOURCE_LINE;
        source.point_count = 2;
        return burgh_air_source_add(world, &source, NULL);
    case 6:
        return burgh_air_source_add(world, &source, NULL);
    case 7:
        return add_monitor(world, "school", 60, 10, NULL);
    default:
        return burgh_world_step(world, 2, NULL);
    }
}

static burgh_world *counted_world(burgh_test_memory *memory) {
    burgh_world *world = NULL;
    assert_ok(burgh_world_create(
        BURGH_DEF(burgh_world_def, .allocator = burgh_test_allocator(memory)), &world, &error));
    return world;
}

static void any_allocation_may_fail_and_the_call_can_be_repeated(void **state) {
    (void)state;
    bool has_failed = true;
    for (long long victim = 1; has_failed; victim++) {
        burgh_test_memory memory = {0};
        burgh_world *world = counted_world(&memory);
        memory.fail_at = memory.calls + victim;
        for (int step = 0; step < SET_UP_STEPS; step++) {
            burgh_status status = set_up_step(world, step);
            if (status != BURGH_OK) {
                assert_int_equal(status, BURGH_ERROR_OUT_OF_MEMORY);
                assert_int_equal(set_up_step(world, step), BURGH_OK);
            }
        }
        has_failed = memory.calls >= memory.fail_at;
        assert_true(air_summary(world).total > 0);
        burgh_world_destroy(world);
        assert_int_equal(memory.blocks, 0);
    }
}

static void steady_ticks_allocate_nothing(void **state) {
    (void)state;
    burgh_test_memory memory = {0};
    burgh_world *world = counted_world(&memory);
    for (int step = 0; step < SET_UP_STEPS; step++) {
        assert_int_equal(set_up_step(world, step), BURGH_OK);
    }
    long long calls = memory.calls;
    for (int move = 0; move < 12; move++) {
        assert_ok(burgh_air_source_move(world, 6, (burgh_point2){100.0 * move, 0}, &error));
        assert_ok(burgh_world_step(world, 1000, &error));
    }
    assert_int_equal(memory.calls, calls);
    burgh_world_destroy(world);
}

static void diffusivity_that_a_forced_rate_misses_is_warned_of(void **state) {
    (void)state;
    burgh_air_settings settings = air_defaults();
    settings.cells = 50;
    settings.diffusivity = 4;
    burgh_world *world = air_world(BURGH_DEF(burgh_world_def, .tick_seconds = 0.1), 1000, settings);
    burgh_error warning;
    assert_false(burgh_air_warning(world, 0, &warning));
    settings.updates_per_day = 8640; /* 20 m squared, over 8 times 10 s. */
    assert_ok(burgh_air_configure(world, 0, &settings, &error));
    assert_true(burgh_air_warning(world, 0, &warning));
    assert_contains(warning.message, "5 m²/s, not the 4 asked for");
    assert_contains(warning.message, "updates_per_day");
    settings.spread = 15;
    assert_ok(burgh_air_configure(world, 0, &settings, &error));
    assert_false(burgh_air_warning(world, 0, NULL));
    burgh_world_destroy(world);
}

static void air_stays_on_its_ground_when_the_map_grows_or_shrinks(void **state) {
    (void)state;
    burgh_world *world = air_unit_world(16, 15, 0, 0);
    air_set_cell(world, 15, 0, 8000); /* The square metre at (7.5, -7.5). */
    air_run(world, 1);
    assert_ok(burgh_air_set_size(world, 32, &error));
    assert_int_equal(air_cell(world, 11, 4), 2000);
    assert_int_equal(air_summary(world).total, 2000);
    float peaks[16 * 16];
    assert_ok(burgh_air_statistics_read(world, 0, BURGH_COUNT(peaks), NULL, peaks, &error));
    assert_near(peaks[15], 0, 0);
    assert_ok(burgh_air_set_size(world, 16, &error));
    assert_int_equal(air_cell(world, 14, 1), 2000);
    assert_int_equal(air_summary(world).total, 8000);
    assert_ok(burgh_air_set_size(world, 8, &error));
    assert_int_equal(air_summary(world).total, 0);
    burgh_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(five_kilometre_town_gets_256_cells_and_8192_updates_at_spread_3),
        cmocka_unit_test(whatever_is_left_open_is_derived_from_the_diffusivity),
        cmocka_unit_test(layers_keep_their_own_settings_pace_and_sources),
        cmocka_unit_test(new_cells_and_a_new_unit_keep_the_mass_and_its_place),
        cmocka_unit_test(settings_change_while_the_air_stays),
        cmocka_unit_test(bad_settings_and_cells_are_refused_and_change_nothing),
        cmocka_unit_test(seventeenth_layer_is_refused),
        cmocka_unit_test(calls_before_the_install_say_so),
        cmocka_unit_test(mean_and_peak_remember_a_puff_that_passed),
        cmocka_unit_test(mean_of_a_full_cell_outlasts_32_bits),
        cmocka_unit_test(monitor_gives_the_mean_of_each_period),
        cmocka_unit_test(full_monitor_drops_its_oldest_readings),
        cmocka_unit_test(any_allocation_may_fail_and_the_call_can_be_repeated),
        cmocka_unit_test(steady_ticks_allocate_nothing),
        cmocka_unit_test(diffusivity_that_a_forced_rate_misses_is_warned_of),
        cmocka_unit_test(air_stays_on_its_ground_when_the_map_grows_or_shrinks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
