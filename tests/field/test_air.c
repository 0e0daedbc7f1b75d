/* One update of the air: advection, spreading, decay and fade. */
#include "air_fixture.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static void calm_air_gives_an_eighth_to_each_neighbour(void **state) {
    (void)state;
    burgh_world *world = air_unit_world(9, 3, 0, 0);
    air_set_cell(world, 4, 4, 8000);
    air_run(world, 1);
    assert_int_equal(air_cell(world, 4, 4), 4000);
    assert_int_equal(air_cell(world, 3, 4), 1000);
    assert_int_equal(air_cell(world, 5, 4), 1000);
    assert_int_equal(air_cell(world, 4, 3), 1000);
    assert_int_equal(air_cell(world, 4, 5), 1000);
    assert_int_equal(air_summary(world).total, 8000);
    burgh_world_destroy(world);
}

static void two_calm_updates_reach_diagonals_and_cells_two_away(void **state) {
    (void)state;
    static const int expected[5][5] = {{0, 0, 125, 0, 0},
                                       {0, 250, 1000, 250, 0},
                                       {125, 1000, 2500, 1000, 125},
                                       {0, 250, 1000, 250, 0},
                                       {0, 0, 125, 0, 0}};
    burgh_world *world = air_unit_world(9, 3, 0, 0);
    air_set_cell(world, 4, 4, 8000);
    air_run(world, 2);
    for (uint32_t cell = 0; cell < 25; cell++) {
        assert_int_equal(air_cell(world, 2 + cell % 5, 2 + cell / 5), expected[cell / 5][cell % 5]);
    }
    assert_int_equal(air_summary(world).total, 8000);
    burgh_world_destroy(world);
}

static void wind_shares_a_cell_among_the_four_it_lands_on(void **state) {
    (void)state;
    burgh_world *world = air_unit_world(8, 15, 1.25f, -0.5f);
    air_set_cell(world, 4, 4, 8000);
    air_run(world, 1);
    assert_int_equal(air_cell(world, 5, 4), 3000);
    assert_int_equal(air_cell(world, 5, 3), 3000);
    assert_int_equal(air_cell(world, 6, 4), 1000);
    assert_int_equal(air_cell(world, 6, 3), 1000);
    assert_int_equal(air_summary(world).total, 8000);
    burgh_world_destroy(world);
}

static void thick_puff_travels_with_the_wind_and_widens(void **state) {
    (void)state;
    burgh_world *world = air_unit_world(128, 3, 0.7f, 0.3f);
    air_set_puff(world, (burgh_point2){40, 50}, 30000, 3);
    double total = air_measure(world).total;
    air_run(world, 50);
    air_moments puff = air_measure(world);
    assert_near(puff.centre.x - 40, 35, 0.05);
    assert_near(puff.centre.y - 50, 15, 0.05);
    assert_near(puff.variance.x, 32, 1);
    assert_near(puff.total / total, 1, 0.005);
    burgh_world_destroy(world);
}

static void thin_puff_keeps_its_total(void **state) {
    (void)state;
    burgh_world *world = air_unit_world(128, 3, 0.5f, 0.5f);
    air_set_puff(world, (burgh_point2){40, 40}, 2000, 3);
    double total = air_measure(world).total;
    air_run(world, 50);
    assert_near(air_measure(world).total / total, 1, 0.02);
    burgh_world_destroy(world);
}

static double clamp(double value, double low, double high) {
    return fmin(fmax(value, low), high);
}

static burgh_point2 reference_wind(const burgh_vector2 *wind, uint32_t cells, int column, int row) {
    double x = (column + 0.5) / cells * 64 - 0.5;
    double y = (row + 0.5) / cells * 64 - 0.5;
    int i = (int)clamp(floor(x), 0, 62);
    int j = (int)clamp(floor(y), 0, 62);
    burgh_point2 sum = {0, 0};
    for (int corner = 0; corner < 4; corner++) {
        int east = corner % 2;
        int north = corner / 2;
        double weight = fabs(1 - east - clamp(x - i, 0, 1)) * fabs(1 - north - clamp(y - j, 0, 1));
        burgh_vector2 node = wind[i + east + 64 * (j + north)];
        sum = (burgh_point2){sum.x + weight * node.x, sum.y + weight * node.y};
    }
    return sum;
}

static int cell_or_clean(const int16_t *values, int cells, int column, int row) {
    bool inside = column >= 0 && column < cells && row >= 0 && row < cells;
    return inside ? values[column + cells * row] : 0;
}

static double reference_sample(const int16_t *values, int cells, double x, double y) {
    double sum = 0;
    for (int corner = 0; corner < 4; corner++) {
        int column = (int)floor(x) + corner % 2;
        int row = (int)floor(y) + corner / 2;
        sum += (1 - fabs(x - column)) * (1 - fabs(y - row)) *
               cell_or_clean(values, cells, column, row);
    }
    return sum;
}

static int16_t *copy_of_air(const burgh_world *world) {
    burgh_cell_map map = air_map(world, "air");
    size_t size = (size_t)map.cells * map.cells * sizeof(int16_t);
    int16_t *copy = malloc(size);
    assert_non_null(copy);
    return memcpy(copy, map.values, size);
}

/* Runs an update with no spreading, and checks every `stride`th row against doubles. */
static void assert_advects_as_doubles_do(burgh_world *world, int stride) {
    int16_t *before = copy_of_air(world);
    air_run(world, 1);
    burgh_cell_map map = air_map(world, "air");
    const int16_t *after = map.values;
    const burgh_vector2 *wind = air_map(world, "wind").values;
    int cells = (int)map.cells;
    double worst = 0;
    for (int row = 0; row < cells; row += stride) {
        for (int column = 0; column < cells; column++) {
            burgh_point2 moved = reference_wind(wind, map.cells, column, row);
            double exact = reference_sample(before, cells, column - moved.x, row - moved.y);
            worst = fmax(worst, fabs(after[column + cells * row] - exact));
        }
    }
    free(before);
    assert_between(worst, 0, 1.51);
}

static void blow_gusts(burgh_world *world, uint64_t seed, double mean, double gust) {
    burgh_random random = burgh_random_stream(seed, 1, 0);
    float *wind = burgh_cell_map_edit(world, "wind");
    for (uint32_t part = 0; part < 2 * BURGH_WIND_CELLS * BURGH_WIND_CELLS; part++) {
        wind[part] =
            (float)((part % 2 == 0 ? mean : -mean / 2) + gust * burgh_random_normal(&random));
    }
}

static void advection_matches_doubles_in_any_wind_on_any_map(void **state) {
    (void)state;
    static const uint32_t sizes[] = {8, 9, 15, 16, 17, 31, 33, 64, 100, 129, 257};
    static const double gusts[] = {0, 0.3, 3, 40};
    for (uint32_t size = 0; size < BURGH_COUNT(sizes); size++) {
        burgh_world *world = air_unit_world(sizes[size], 15, 0, 0);
        for (uint32_t gust = 0; gust < BURGH_COUNT(gusts); gust++) {
            blow_gusts(world, size, size % 2 == 0 ? 2.3 : -4.9, gusts[gust]);
            /* Plans are made, dropped or kept by how long each wind lasts. */
            for (uint32_t update = 0; update <= (size + gust) % 3; update++) {
                air_set_noise(world, gust + update);
                assert_advects_as_doubles_do(world, 1);
            }
        }
        burgh_world_destroy(world);
    }
}

static void advection_stays_exact_over_a_thousand_cells_of_the_largest_map(void **state) {
    (void)state;
    uint32_t cells = burgh_test_is_slow_build() ? 1500 : BURGH_MAX_CELLS;
    burgh_air_settings settings = air_every_tick(cells, 15);
    settings.statistics = false;
    burgh_world *world = air_world(NULL, cells, settings);
    blow_gusts(world, 1, 1157.3, 20);
    air_set_noise(world, 1);
    assert_advects_as_doubles_do(world, 61);
    burgh_world_destroy(world);
}

static void spreading_follows_the_integer_rule_up_to_the_edge(void **state) {
    (void)state;
    enum { CELLS = 147 };
    for (uint32_t spread = 2; spread <= 15; spread++) {
        burgh_world *world = air_unit_world(CELLS, spread, 0, 0);
        air_set_noise(world, spread);
        int16_t *old = copy_of_air(world);
        air_run(world, 1);
        const int16_t *now = air_map(world, "air").values;
        for (int cell = 0; cell < CELLS * CELLS; cell++) {
            int i = cell % CELLS;
            int j = cell / CELLS;
            int gained = (cell_or_clean(old, CELLS, i - 1, j) >> spread) +
                         (cell_or_clean(old, CELLS, i + 1, j) >> spread) +
                         (cell_or_clean(old, CELLS, i, j - 1) >> spread) +
                         (cell_or_clean(old, CELLS, i, j + 1) >> spread);
            assert_int_equal(now[cell], old[cell] + gained - 4 * (old[cell] >> spread));
        }
        free(old);
        burgh_world_destroy(world);
    }
}

static void wild_values_in_the_wind_map_do_no_harm(void **state) {
    (void)state;
    static const float winds[] = {NAN, INFINITY, -1e30f};
    static const uint64_t totals[] = {500, 0, 0};
    for (uint32_t index = 0; index < BURGH_COUNT(winds); index++) {
        burgh_world *world = air_unit_world(40, 15, winds[index], winds[index]);
        air_set_cell(world, 20, 20, 500);
        air_run(world, 1);
        assert_int_equal(air_summary(world).total, totals[index]);
        air_add_chimney(world, 1, (burgh_point2){0, 0}, 1, 10);
        air_add_shape(world, 2, BURGH_SOURCE_LINE, (burgh_point2[]){{0, 0}, {9, 9}}, 2, 1);
        air_run(world, 1);
        assert_between(air_summary(world).peak, 0, INT16_MAX);
        burgh_world_destroy(world);
    }
}

static void puff_in_calm_air_stays_symmetric(void **state) {
    (void)state;
    enum { CELLS = 41 };
    burgh_air_settings settings = air_every_tick(CELLS, 3);
    settings.fade = 100000;
    settings.half_life = 30;
    burgh_world *world = air_world(NULL, CELLS, settings);
    air_set_wind(world, 0, 123);
    air_set_puff(world, (burgh_point2){20, 20}, 30000, 4);
    for (int update = 0; update < 100; update++) {
        air_run(world, 1);
        const int16_t(*values)[CELLS] = (const int16_t(*)[CELLS])air_map(world, "air").values;
        /* These two flips make every other flip and turn. */
        for (int cell = 0; cell < CELLS * CELLS; cell++) {
            int i = cell % CELLS;
            int j = cell / CELLS;
            assert_int_equal(values[j][i], values[i][j]);
            assert_int_equal(values[j][i], values[j][CELLS - 1 - i]);
        }
    }
    assert_true(air_cell(world, 20, 20) > 1000);
    burgh_world_destroy(world);
}

static void fade_of_less_than_a_unit_an_update_has_an_exact_mean_and_ends_at_zero(void **state) {
    (void)state;
    burgh_air_settings settings = air_every_tick(16, 15);
    settings.fade = 0.3 * BURGH_TICKS_PER_DAY;
    burgh_world *world = air_world(NULL, 1000, settings);
    air_set_wind(world, 0, 0);
    air_set_cell(world, 8, 8, 5000);
    air_run(world, 10000);
    assert_near(air_cell(world, 8, 8), 2000, 4 * sqrt(10000 * 0.3 * 0.7));
    air_run(world, 10000);
    assert_int_equal(air_summary(world).total, 0);
    burgh_world_destroy(world);
}

static void slow_fade_clears_what_a_stopped_source_left(void **state) {
    (void)state;
    burgh_air_settings settings = air_every_tick(32, 3);
    settings.fade = 0.4 * BURGH_TICKS_PER_DAY;
    burgh_world *world = air_world(NULL, 640, settings);
    air_set_wind(world, 0, 0);
    air_add_chimney(world, 1, (burgh_point2){0, 0}, 5, 0);
    air_run(world, 100);
    assert_true(air_summary(world).total > 10000);
    assert_ok(burgh_air_source_remove(world, 1, &error));
    air_run(world, 1000);
    assert_int_equal(air_summary(world).total, 0);
    burgh_world_destroy(world);
}

static void assert_light_wind_cleans(double size, burgh_air_settings settings, double from) {
    burgh_world *world = air_world(NULL, size, settings);
    air_set_wind(world, 0.5, from);
    air_add_chimney(world, 1, (burgh_point2){-0.45 * size, -0.2 * size}, 5, 0);
    uint64_t crossing = (uint64_t)(size / 0.5 / burgh_world_tick_seconds(world));
    assert_ok(burgh_world_step(world, crossing / 4, &error));
    assert_true(air_summary(world).total > 10000);
    assert_ok(burgh_air_source_remove(world, 1, &error));
    assert_ok(burgh_world_step(world, 2 * crossing, &error));
    assert_int_equal(air_summary(world).total, 0);
    burgh_world_destroy(world);
}

static void light_wind_cleans_the_map_in_twice_the_crossing_time(void **state) {
    (void)state;
    assert_light_wind_cleans(14336, air_defaults(), 270);
    burgh_air_settings town = air_defaults();
    burgh_air_settings_suit_town(&town, 2000);
    assert_light_wind_cleans(2000, town, 270);
    assert_light_wind_cleans(2000, town, 235);
}

static void half_life_halves_thick_and_thin_air(void **state) {
    (void)state;
    static const double half_lives[] = {0.25, 600, 20000};
    for (uint32_t index = 0; index < BURGH_COUNT(half_lives); index++) {
        burgh_air_settings settings = air_every_tick(8, 15);
        settings.half_life = half_lives[index];
        settings.updates_per_day = 86400;
        burgh_world *world =
            air_world(BURGH_DEF(burgh_world_def, .tick_seconds = 1), 100, settings);
        air_set_wind(world, 0, 0);
        air_set_cell(world, 1, 1, 32000);
        air_set_cell(world, 5, 5, 400);
        air_run(world, (uint32_t)ceil(half_lives[index]));
        double left = index == 0 ? 1.0 / 16 : 0.5;
        assert_near(air_cell(world, 1, 1), 32000 * left, 8000 * left * 0.05);
        assert_near(air_cell(world, 5, 5), 400 * left, 80 * left);
        burgh_world_destroy(world);
    }
}

static void update_comes_at_the_end_of_each_interval(void **state) {
    (void)state;
    burgh_air_settings settings = air_defaults();
    settings.cells = 64;
    settings.advection = 5;
    settings.spread = 15;
    burgh_world *world = air_world(NULL, 640, settings);
    air_set_wind(world, 2.5, 270);
    air_set_cell(world, 4, 4, 8000);
    assert_ok(burgh_world_step(world, 2047, &error));
    assert_int_equal(air_summary(world).updates, 0);
    assert_ok(burgh_world_step(world, 1, &error));
    assert_int_equal(air_summary(world).updates, 1);
    assert_int_equal(air_cell(world, 5, 4), 6000);
    assert_int_equal(air_cell(world, 6, 4), 2000);
    burgh_world_destroy(world);
}

static void air_stands_still_without_pollution_parameters(void **state) {
    (void)state;
    burgh_world *world = air_unit_world(8, 3, 0, 0);
    burgh_component parameters = burgh_component_find(world, "PollutionParameters");
    air_set_cell(world, 4, 4, 8000);
    assert_ok(burgh_singleton_remove(world, parameters, &error));
    air_run(world, 5);
    assert_int_equal(air_cell(world, 4, 4), 8000);
    assert_ok(burgh_singleton_set(world, parameters, NULL, &error));
    air_run(world, 1);
    assert_int_equal(air_cell(world, 4, 4), 4000);
    burgh_world_destroy(world);
}

static uint64_t hash_of_busy_air(uint32_t cells, uint64_t seed, uint32_t threads, burgh_simd simd) {
    burgh_air_settings settings = air_every_tick(cells, 3);
    settings.fade = 1e5;
    settings.half_life = 20;
    burgh_world *world =
        air_world(BURGH_DEF(burgh_world_def, .seed = seed, .thread_count = threads, .simd = simd),
                  cells, settings);
    air_set_noise(world, 1);
    air_add_chimney(world, 1, (burgh_point2){-3, 2}, 1e4, 2);
    air_add_shape(world, 2, BURGH_SOURCE_LINE, (burgh_point2[]){{-200, -190}, {200, 170}}, 2, 0.01);
    for (uint32_t gust = 0; gust < 4; gust++) {
        blow_gusts(world, gust, 1.7, gust * gust * 0.4);
        air_run(world, 2);
    }
    uint64_t hash = burgh_world_hash(world);
    assert_true(air_summary(world).saturated_cells > 0);
    burgh_world_destroy(world);
    return hash;
}

static void threads_and_back_ends_give_the_same_bits(void **state) {
    (void)state;
    static const uint32_t sizes[] = {23, 272, 391};
    static const uint32_t threads[] = {1, 2, 3, 8};
    for (uint32_t size = 0; size < BURGH_COUNT(sizes); size++) {
        uint64_t plain = hash_of_busy_air(sizes[size], 7, 1, BURGH_SIMD_SCALAR);
        for (uint32_t index = 0; index < BURGH_COUNT(threads); index++) {
            assert_int_equal(hash_of_busy_air(sizes[size], 7, threads[index], BURGH_SIMD_AUTOMATIC),
                             plain);
        }
    }
}

static void dither_comes_from_the_seed(void **state) {
    (void)state;
    int16_t *results[2];
    for (uint32_t seed = 0; seed < 2; seed++) {
        burgh_world *world =
            air_world(BURGH_DEF(burgh_world_def, .seed = seed), 32, air_every_tick(32, 3));
        air_blow(world, 0.3f, 0.4f);
        air_set_noise(world, 1);
        air_run(world, 1);
        results[seed] = copy_of_air(world);
        burgh_world_destroy(world);
    }
    assert_memory_not_equal(results[0], results[1], sizeof(int16_t) * 32 * 32);
    free(results[0]);
    free(results[1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(calm_air_gives_an_eighth_to_each_neighbour),
        cmocka_unit_test(two_calm_updates_reach_diagonals_and_cells_two_away),
        cmocka_unit_test(wind_shares_a_cell_among_the_four_it_lands_on),
        cmocka_unit_test(thick_puff_travels_with_the_wind_and_widens),
        cmocka_unit_test(thin_puff_keeps_its_total),
        cmocka_unit_test(advection_matches_doubles_in_any_wind_on_any_map),
        cmocka_unit_test(advection_stays_exact_over_a_thousand_cells_of_the_largest_map),
        cmocka_unit_test(spreading_follows_the_integer_rule_up_to_the_edge),
        cmocka_unit_test(wild_values_in_the_wind_map_do_no_harm),
        cmocka_unit_test(puff_in_calm_air_stays_symmetric),
        cmocka_unit_test(fade_of_less_than_a_unit_an_update_has_an_exact_mean_and_ends_at_zero),
        cmocka_unit_test(slow_fade_clears_what_a_stopped_source_left),
        cmocka_unit_test(light_wind_cleans_the_map_in_twice_the_crossing_time),
        cmocka_unit_test(half_life_halves_thick_and_thin_air),
        cmocka_unit_test(update_comes_at_the_end_of_each_interval),
        cmocka_unit_test(air_stands_still_without_pollution_parameters),
        cmocka_unit_test(threads_and_back_ends_give_the_same_bits),
        cmocka_unit_test(dither_comes_from_the_seed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
