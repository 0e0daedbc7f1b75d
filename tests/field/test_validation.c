/* The air against closed-form solutions, and against itself at finer settings. Each test prints the
 * figures that docs/validation-air.md quotes. */
#include "air_fixture.h"

#include <math.h>

#define PI 3.14159265358979323846
#define TOWN_SIZE 5000.0
#define CELL_SIZE (TOWN_SIZE / 256)
#define STEP_SECONDS (86400.0 / 8192)
#define DIFFUSIVITY (CELL_SIZE * CELL_SIZE / (8 * STEP_SECONDS))
#define MIXING_HEIGHT 200.0

static burgh_air_settings town_settings(uint32_t cells, uint32_t updates_per_day) {
    burgh_air_settings settings = air_defaults();
    settings.cells = cells;
    settings.updates_per_day = updates_per_day;
    settings.diffusivity = DIFFUSIVITY;
    return settings;
}

static burgh_world *open_ground(double speed, double from) {
    burgh_world *world = air_world(NULL, TOWN_SIZE, town_settings(256, 8192));
    air_set_wind(world, speed, from);
    return world;
}

/* Interpolating a share f of the way between cells adds a variance of f (1 - f) cells². */
static double diffusivity_with_advection(double speed) {
    double share = fmod(fabs(speed) * STEP_SECONDS / CELL_SIZE, 1);
    return DIFFUSIVITY + share * (1 - share) * CELL_SIZE * CELL_SIZE / (2 * STEP_SECONDS);
}

static void check_puff(double east, double north) {
    enum { UPDATES = 100 };
    burgh_world *world = open_ground(0, 0);
    air_blow(world, (float)east, (float)north);
    air_set_puff(world, (burgh_point2){40, 60}, 30000, 3);
    double total = air_measure(world).total;
    air_run(world, UPDATES);

    double scale = UPDATES * STEP_SECONDS / CELL_SIZE;
    burgh_point2 centre = {40 + east * scale, 60 + north * scale};
    burgh_point2 variance = {9 + 2 * diffusivity_with_advection(east) * scale / CELL_SIZE,
                             9 + 2 * diffusivity_with_advection(north) * scale / CELL_SIZE};
    double peak = 30000 * 9 / sqrt(variance.x * variance.y);
    double worst = 0;
    for (uint32_t row = 0; row < 256; row++) {
        for (uint32_t column = 0; column < 256; column++) {
            double exact = peak * exp(-pow(column - centre.x, 2) / (2 * variance.x) -
                                      pow(row - centre.y, 2) / (2 * variance.y));
            worst = fmax(worst, fabs(air_cell(world, column, row) - exact) / peak);
        }
    }
    air_moments puff = air_measure(world);
    double miss = hypot(puff.centre.x - centre.x, puff.centre.y - centre.y) * CELL_SIZE;
    print_message("puff in (%g, %g) m/s: centre off by %.2f m, peak %u against %.0f (%.0f with no "
                  "numerical diffusion), worst cell %.1f%% of the peak, mass %+.3f%%\n",
                  east, north, miss, air_summary(world).peak, peak, 30000 * 9 / 34.0, 100 * worst,
                  100 * (puff.total / total - 1));
    assert_between(miss, 0, 1);
    assert_between(worst, 0, 0.02);
    assert_near(puff.total / total, 1, 0.002);
    burgh_world_destroy(world);
}

static void puff_follows_the_closed_form(void **state) {
    (void)state;
    check_puff(0, 0);
    check_puff(3, 0);
    check_puff(2.5, 1);
}

static double drift_of_a_circling_puff(double peak, uint64_t seed) {
    burgh_world *world =
        air_world(BURGH_DEF(burgh_world_def, .seed = seed), TOWN_SIZE, town_settings(256, 8192));
    air_set_puff(world, (burgh_point2){128, 128}, peak, 3);
    double total = air_measure(world).total;
    for (int turn = 0; turn < 100; turn++) {
        air_set_wind(world, 1.5, 36 * (turn % 10));
        air_run(world, 5);
    }
    double drift = air_measure(world).total / total - 1;
    burgh_world_destroy(world);
    return drift;
}

static void mass_wanders_a_little_but_has_no_bias(void **state) {
    (void)state;
    static const double peaks[] = {30000, 2000, 100};
    static const double limits[] = {0.001, 0.015, 0.2};
    uint32_t seeds = burgh_test_is_slow_build() ? 2 : 16;
    for (uint32_t index = 0; index < BURGH_COUNT(peaks); index++) {
        double mean = 0;
        double worst = 0;
        for (uint32_t seed = 0; seed < seeds; seed++) {
            double drift = drift_of_a_circling_puff(peaks[index], seed);
            mean += drift / seeds;
            worst = fmax(worst, fabs(drift));
        }
        print_message(
            "mass of a puff of peak %g after 500 updates: %+.3f%% on average, %.2f%% at worst\n",
            peaks[index], 100 * mean, 100 * worst);
        assert_between(worst, 0, limits[index]);
        assert_near(mean, 0, limits[index] / sqrt(seeds));
    }
}

/* The mean once the plume has crossed the map. */
static burgh_cell_map steady_plume(burgh_world *world, double height, burgh_point2 place) {
    air_add_chimney(world, 1, place, 5, height);
    air_run(world, 250);
    assert_ok(burgh_air_statistics_restart(world, 0, &error));
    air_run(world, 100);
    burgh_cell_map mean = air_mean(world);
    burgh_world_destroy(world);
    return mean;
}

static const burgh_point2 plant = {-2000 + 0.9 * CELL_SIZE, 0.5 * CELL_SIZE};

static void check_plume(double from) {
    static const double distances[] = {250, 500, 1000, 2000};
    burgh_cell_map mean = steady_plume(open_ground(3, from), 0, plant);
    burgh_point2 downwind = {-sin(from * PI / 180), -cos(from * PI / 180)};
    double across = diffusivity_with_advection(3 * downwind.x) * downwind.y * downwind.y +
                    diffusivity_with_advection(3 * downwind.y) * downwind.x * downwind.x;
    for (uint32_t index = 0; index < BURGH_COUNT(distances); index++) {
        double distance = distances[index];
        double exact = 5e6 / (MIXING_HEIGHT * sqrt(4 * PI * across * distance * 3));
        double found =
            air_sample(&mean, plant.x + distance * downwind.x, plant.y + distance * downwind.y);
        print_message(
            "plume from %g at %g m: %.1f against %.1f (%.1f with no numerical diffusion)\n", from,
            distance, found, exact, exact * sqrt(across / DIFFUSIVITY));
        assert_near(found / exact, 1, distance < 1000 ? 0.1 : 0.03);
    }
    air_free_mean(mean);
}

static void steady_plume_follows_the_closed_form(void **state) {
    (void)state;
    check_plume(270);
    check_plume(245);
}

static double sum_across_the_wind(const burgh_cell_map *mean, double x) {
    double sum = 0;
    for (int row = 0; row < 256; row++) {
        sum += air_sample(mean, x, (row - 127.5) * CELL_SIZE) * CELL_SIZE;
    }
    return sum;
}

/* Over the well-mixed value, summed across the wind, with Briggs's depth for a neutral town. */
static double gaussian_ground_share(double height, double distance) {
    double depth = 0.14 * distance / sqrt(1 + 0.0003 * distance);
    double sum = 0;
    for (int image = -9; image <= 9; image++) {
        sum += 2 * exp(-pow(height + 2 * image * MIXING_HEIGHT, 2) / (2 * depth * depth));
    }
    return sum * MIXING_HEIGHT / (sqrt(2 * PI) * depth);
}

static void taller_stack_lands_further_and_thinner_as_a_gaussian_plume_does(void **state) {
    (void)state;
    static const double heights[] = {0, 25, 50, 100, 150};
    static const double distances[] = {100, 200, 400, 800, 1600};
    double last_peak = INFINITY;
    double last_distance = -1;
    for (uint32_t stack = 0; stack < BURGH_COUNT(heights); stack++) {
        burgh_cell_map mean = steady_plume(open_ground(3, 270), heights[stack], plant);
        double peak = 0;
        double peak_distance = 0;
        for (int column = 0; column < 200; column++) {
            double value = air_sample(&mean, plant.x + column * CELL_SIZE, plant.y);
            peak_distance = value > peak ? column * CELL_SIZE : peak_distance;
            peak = fmax(peak, value);
        }
        print_message("stack of %g m: peak %.1f at %.0f m; share (Gaussian)", heights[stack], peak,
                      peak_distance);
        for (uint32_t index = 0; index < BURGH_COUNT(distances); index++) {
            double share = sum_across_the_wind(&mean, plant.x + distances[index]) /
                           (5e6 / (3 * MIXING_HEIGHT));
            double gaussian = gaussian_ground_share(heights[stack], distances[index]);
            print_message(" %.2f (%.2f)", share, gaussian);
            assert_near(share, fmin(gaussian, 1), 0.15);
        }
        print_message("\n");
        assert_true(peak < last_peak && peak_distance > last_distance);
        last_peak = peak;
        last_distance = peak_distance;
        air_free_mean(mean);
    }
}

/* A 2.5 km town: a grid of roads, a plant, a yard, and denser blocks toward the middle. */
static void build_town(burgh_world *world) {
    for (uint32_t road = 0; road < 5; road++) {
        double offset = -790 + 403.0 * road;
        air_add_shape(world, road, BURGH_SOURCE_LINE,
                      (burgh_point2[]){{-1000, offset}, {1000, offset + 60}}, 2, 0.2);
        air_add_shape(world, 10 + road, BURGH_SOURCE_LINE,
                      (burgh_point2[]){{offset, -1000}, {offset - 45, 1000}}, 2, 0.2);
    }
    air_add_chimney(world, 20, (burgh_point2){-600, -250}, 5, 40);
    air_add_shape(world, 21, BURGH_SOURCE_AREA,
                  (burgh_point2[]){{300, -700}, {560, -650}, {520, -480}, {290, -500}}, 4, 1);
    burgh_cell_map wind = air_map(world, "wind");
    float density[BURGH_WIND_CELLS * BURGH_WIND_CELLS];
    for (uint32_t cell = 0; cell < BURGH_COUNT(density); cell++) {
        burgh_point2 centre = burgh_cell_map_centre(&wind, cell);
        density[cell] = (float)fmax(0, 0.5 - hypot(centre.x, centre.y) / 2400);
    }
    assert_ok(burgh_wind_set_density(world, density, &error));
    const burgh_wind_sample record[] = {{0, 4, 250},       {1800, 2, 200}, {3600, 0, 0},
                                        {5400, 1.5f, 120}, {7200, 6, 300}, {9000, 3, 270}};
    assert_ok(burgh_wind_set_record(world, record, BURGH_COUNT(record), &error));
}

/* The mean over three hours at 2,000 homes scattered through the town. */
static double mean_exposure(uint32_t cells, uint32_t updates_per_day) {
    enum { HOMES = 2000 };
    burgh_world *world = air_world(NULL, TOWN_SIZE / 2, town_settings(cells, updates_per_day));
    assert_near(air_summary(world).diffusivity, DIFFUSIVITY, 1e-9);
    build_town(world);
    assert_ok(burgh_world_step(world, BURGH_TICKS_PER_DAY / 8, &error));
    assert_int_equal(air_summary(world).saturated_cells, 0);
    burgh_cell_map mean = air_mean(world);
    burgh_random random = burgh_random_stream(1, 0, 0);
    double sum = 0;
    for (int home = 0; home < HOMES; home++) {
        double x = 2000 * burgh_random_unit(&random) - 1000;
        sum += air_sample(&mean, x, 2000 * burgh_random_unit(&random) - 1000);
    }
    air_free_mean(mean);
    burgh_world_destroy(world);
    return sum / HOMES;
}

static void town_mean_does_not_hinge_on_the_cell_size_or_the_rate(void **state) {
    (void)state;
    double usual = mean_exposure(128, 8192);
    double faster = mean_exposure(128, 16384);
    double finer = mean_exposure(256, 16384);
    print_message("town mean: %.3f; twice the rate %.3f (%+.1f%%); half the cell %.3f (%+.1f%%)\n",
                  usual, faster, 100 * (faster / usual - 1), finer, 100 * (finer / usual - 1));
    assert_near(faster / usual, 1, 0.05);
    assert_near(finer / usual, 1, 0.05);
}

static void shelter_changes_the_mass_of_a_puff_that_enters_it(void **state) {
    (void)state;
    burgh_world *world = open_ground(3, 270);
    float density[BURGH_WIND_CELLS * BURGH_WIND_CELLS];
    for (uint32_t cell = 0; cell < BURGH_COUNT(density); cell++) {
        density[cell] = cell % 64 >= 20 && cell % 64 < 40 ? 0.4f : 0.0f;
    }
    assert_ok(burgh_wind_set_density(world, density, &error));
    air_set_puff(world, (burgh_point2){30, 128}, 30000, 3);
    double total = air_measure(world).total;
    air_run(world, 60);
    double inside = air_measure(world).total / total;
    air_run(world, 60);
    double beyond = air_measure(world).total / total;
    print_message("mass of a puff among blocks: %.3f; beyond them: %.3f\n", inside, beyond);
    assert_near(inside, 0.8, 0.02);
    assert_near(beyond, 1, 0.02);
    burgh_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(puff_follows_the_closed_form),
        cmocka_unit_test(mass_wanders_a_little_but_has_no_bias),
        cmocka_unit_test(steady_plume_follows_the_closed_form),
        cmocka_unit_test(taller_stack_lands_further_and_thinner_as_a_gaussian_plume_does),
        cmocka_unit_test(town_mean_does_not_hinge_on_the_cell_size_or_the_rate),
        cmocka_unit_test(shelter_changes_the_mass_of_a_puff_that_enters_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
