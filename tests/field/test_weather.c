/* The hour's boundary layer, the cells' plainest rule, and the warnings of both models. */
#include "air_fixture.h"

#include <math.h>
#include <string.h>

static burgh_weather_summary weather_at(const burgh_world *world, double hours) {
    burgh_weather_summary summary = {.struct_size = sizeof summary};
    assert_ok(burgh_weather_summarise(world, 3600 * hours, &summary, &error));
    return summary;
}

static void set_weather(burgh_world *world, burgh_weather_settings weather) {
    assert_ok(burgh_weather_configure(world, &weather, &error));
}

/* The expected values are AERMET's, for Houston at 02:00 on 1 January 1996. */
static void a_night_is_derived_as_aermet_derives_it(void **state) {
    (void)state;
    burgh_world *world = plume_world(NULL, 4000, 8);
    assert_ok(burgh_wind_configure(
        world, BURGH_DEF(burgh_wind_settings, .speed = 2.1, .from = 28, .height = 6.1), &error));
    burgh_weather_settings weather = weather_defaults();
    weather.temperature = 287.5;
    weather.roughness = 0.15;
    set_weather(world, weather);
    burgh_weather_summary night = weather_at(world, 1.5);
    assert_near(night.friction_velocity, 0.222, 0.001);
    assert_near(night.obukhov_length, 54.1, 0.2);
    assert_near(night.mixing_height, 251, 1);
    assert_int_equal(night.flags, BURGH_WEATHER_DERIVED | BURGH_WEATHER_ASSUMED_CLOUD |
                                      BURGH_WEATHER_ASSUMED_PLACE | BURGH_WEATHER_ASSUMED_DATE);
    weather.urban = 1;
    set_weather(world, weather);
    burgh_weather_summary city = weather_at(world, 1.5);
    assert_true(city.roughness == 1 && city.friction_velocity > night.friction_velocity &&
                city.mixing_height > night.mixing_height);

    /* AERMOD keeps the longer of the city's Obukhov length and the country's. */
    weather.obukhov_length = 400;
    weather.friction_velocity = 0.6;
    set_weather(world, weather);
    assert_near(weather_at(world, 1.5).obukhov_length, 400, 0);
    burgh_world_destroy(world);
}

static void the_sun_stirs_the_air_by_the_place_and_the_season(void **state) {
    (void)state;
    burgh_world *world = plume_world(NULL, 4000, 8);
    burgh_weather_settings weather = weather_defaults();
    weather.month = 6, weather.day = 21, weather.latitude = 70, weather.cloud = 0;
    set_weather(world, weather);
    assert_true(weather_at(world, 9).obukhov_length < 0);
    assert_true(weather_at(world, 15).mixing_height > 1.3 * weather_at(world, 9).mixing_height);
    weather.latitude = -70;
    set_weather(world, weather);
    assert_true(weather_at(world, 12).obukhov_length > 0);
    /* On the equator at 180°, a clock of UTC shows midnight at noon. */
    weather.latitude = weather.time_zone = 0, weather.longitude = 180;
    set_weather(world, weather);
    assert_true(weather_at(world, 0).obukhov_length < 0 &&
                weather_at(world, 12).obukhov_length > 0);
    weather.temperature = 20;
    assert_fails(burgh_weather_configure(world, &weather, &error), BURGH_ERROR_INVALID_ARGUMENT,
                 "kelvin");
    burgh_world_destroy(world);
}

static void a_plain_wind_record_gives_hours_calms_and_gaps(void **state) {
    (void)state;
    burgh_world *world = plume_world(NULL, 4000, 8);
    const burgh_wind_sample rows[] = {{0, 2, 90}, {3600, 0.2f, 0}, {7200, -1, 0}, {10800, 6, 270}};
    assert_ok(burgh_wind_set_record(world, rows, 4, &error));
    assert_near(weather_at(world, 0.9).speed, 2, 1e-6);
    assert_near(weather_at(world, 0.9).from, 90, 1e-4);
    assert_true(weather_at(world, 1.5).flags & BURGH_WEATHER_CALM);
    assert_true(weather_at(world, 2.5).flags & BURGH_WEATHER_MISSING);
    assert_near(weather_at(world, 3).speed, 6, 1e-6);
    assert_near(weather_at(world, 4).speed, 2, 1e-6);
    burgh_world_destroy(world);
}

static void long_ticks_keep_the_wind_up_to_date(void **state) {
    (void)state;
    burgh_world *world =
        air_world(BURGH_DEF(burgh_world_def, .tick_seconds = 60), 4000, air_every_tick(8, 3));
    assert_ok(
        burgh_wind_set_record(world, (burgh_wind_sample[]){{0, 2, 270}, {3600, 4, 90}}, 2, &error));
    assert_ok(burgh_world_step(world, 61, &error));
    assert_near(((const float *)air_map(world, "wind").values)[0], -4, 1e-6);
    burgh_world_destroy(world);
}

static burgh_world *plain_world(float east, float north) {
    burgh_air_settings settings = air_every_tick(37, 15);
    settings.edge = BURGH_EDGE_CLAMPED;
    settings.rounding = BURGH_ROUNDING_NEAREST;
    burgh_world *world = air_world(NULL, 37, settings);
    air_blow(world, east, north);
    return world;
}

static void with_a_clamped_edge_an_even_map_stays_so_in_any_wind(void **state) {
    (void)state;
    const burgh_vector2 winds[] = {{1.3f, -0.6f}, {-25.5f, 3.1f}, {90, 90}};
    for (size_t wind = 0; wind < BURGH_COUNT(winds); wind++) {
        burgh_world *world = plain_world(winds[wind].x, winds[wind].y);
        int16_t *cells = burgh_cell_map_edit(world, "air");
        for (int cell = 0; cell < 37 * 37; cell++) {
            cells[cell] = 1000;
        }
        air_run(world, 5);
        assert_true(air_summary(world).peak == 1000 &&
                    air_summary(world).total == 37ULL * 37 * 1000);
        burgh_world_destroy(world);
    }
}

static void nearest_rounding_has_no_dither(void **state) {
    (void)state;
    burgh_world *world = plain_world(0.3f, 0);
    for (uint32_t row = 0; row < 37; row++) {
        air_set_cell(world, 4, row, 9);
    }
    air_run(world, 1);
    for (uint32_t row = 0; row < 37; row++) {
        assert_true(air_cell(world, 4, row) == 6 && air_cell(world, 5, row) == 3);
    }
    burgh_world_destroy(world);
}

static bool warns(const burgh_world *world, const char *part) {
    burgh_error warnings[16];
    uint32_t count = burgh_air_warnings(world, warnings, 16);
    assert_int_equal(burgh_air_warnings(world, NULL, 0), count);
    while (count > 0 && strstr(warnings[count - 1].message, part) == NULL) {
        count--;
    }
    return count > 0;
}

static void each_model_names_the_settings_that_it_passes_over(void **state) {
    (void)state;
    burgh_air_settings settings = air_defaults();
    burgh_world *world = air_world(NULL, 40000, settings);
    assert_false(warns(world, ""));
    assert_ok(burgh_air_source_add(world,
                                   BURGH_DEF(burgh_air_source_def, .name = "boiler",
                                             .points = &(burgh_point2){0, 0}, .point_count = 1,
                                             .height = 250, .diameter = 2),
                                   &error));
    assert_ok(burgh_wind_configure(world, BURGH_DEF(burgh_wind_settings, .speed = 3, .height = 30),
                                   &error));
    burgh_weather_settings weather = weather_defaults();
    weather.temperature = 280;
    set_weather(world, weather);
    burgh_air_settings_suit_town(&settings, 40000);
    settings.fade = 5;
    assert_ok(burgh_air_configure(world, 0, &settings, &error));
    const char *of_cells[] = {"\"boiler\", the model \"cells\" uses no diameter",
                              "above the layer's mixing_height", "wind.height", "under \"weather\"",
                              "cells of 78 m"};
    const char *of_plumes[] = {"air.fade is not used", "both a diameter and an exit_velocity",
                               "weather.cloud", "weather.latitude"};
    for (int model = 0; model < 2; model++) {
        settings.model = (burgh_air_model)model;
        assert_ok(burgh_air_configure(world, 0, &settings, &error));
        for (size_t index = 0; index < BURGH_COUNT(of_cells); index++) {
            assert_true(warns(world, of_cells[index]) == (model == BURGH_AIR_CELLS));
        }
        for (size_t index = 0; index < BURGH_COUNT(of_plumes); index++) {
            assert_true(warns(world, of_plumes[index]) == (model == BURGH_AIR_PLUME));
        }
    }
    assert_false(warns(world, "weather.temperature"));
    burgh_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_night_is_derived_as_aermet_derives_it),
        cmocka_unit_test(the_sun_stirs_the_air_by_the_place_and_the_season),
        cmocka_unit_test(a_plain_wind_record_gives_hours_calms_and_gaps),
        cmocka_unit_test(long_ticks_keep_the_wind_up_to_date),
        cmocka_unit_test(with_a_clamped_edge_an_even_map_stays_so_in_any_wind),
        cmocka_unit_test(nearest_rounding_has_no_dither),
        cmocka_unit_test(each_model_names_the_settings_that_it_passes_over),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
