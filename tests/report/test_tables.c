/* Grids, tables and GeoJSON: their values, their names, and where a GIS puts them. */
#include "scenes.h"

#include <jansson.h>

#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* On WGS 84 at 51.2° N. */
#define METRES_PER_DEGREE_EAST 69896.0
#define METRES_PER_DEGREE_NORTH 111252.0

static void write_and_destroy(burgh_world *world, uint64_t ticks, const char *folder) {
    assert_ok(burgh_world_step(world, ticks, &error));
    assert_ok(burgh_outputs_write(world, NULL, folder, &error));
    burgh_world_destroy(world);
}

static const json_t *member(const json_t *collection, size_t feature, const char *part,
                            const char *key) {
    const json_t *found = json_array_get(json_object_get(collection, "features"), feature);
    return json_object_get(json_object_get(found, part), key);
}

static double property(const json_t *collection, const char *key) {
    return json_number_value(member(collection, 0, "properties", key));
}

static void two_hours_in_even_air_give_that_mean_and_two_hours_above(void **state) {
    (void)state;
    write_and_destroy(burgh_test_hamlet(), 7200, "even");
    burgh_test_assert_file_holds("even/residents.csv", "household,member,occupation,home,hours,"
                                                       "air_mean,air_hours_above,x,y,longitude,"
                                                       "latitude\n7,0,");
    assert_int_equal(burgh_test_count_in_file("even/residents.csv", ",30,"), 2);
    assert_int_equal(burgh_test_count_in_file("even/pets.csv", ",pet,1,"), 1);
    burgh_test_assert_file_holds("even/buildings.csv", "\n4611686018427387905,,shop,0,");
    json_t *residents = json_load_file("even/residents.geojson", 0, NULL);
    assert_near(property(residents, "air_mean"), 30, 1e-4);
    assert_between(property(residents, "hours"), 1.8, 2);
    assert_near(property(residents, "air_hours_above"), property(residents, "hours"), 0);
    json_decref(residents);
}

static void air_under_the_threshold_gives_no_hours_above(void **state) {
    (void)state;
    burgh_world *world = burgh_test_hamlet();
    assert_ok(burgh_exposure_set_threshold(world, 0, 31, &error));
    write_and_destroy(world, 3600, "under");
    assert_int_equal(burgh_test_count_in_file("under/residents.csv", ",30,0,"), 2);
    burgh_test_assert_file_holds("under/report.html",
                                 "<b>0</b>\never above <span class=\"amount\">31\xC2\xA0µg/m³");
}

/* Positive if the ring runs anticlockwise. */
static double square_metres(const json_t *ring) {
    double sum = 0;
    for (size_t index = 1; index < json_array_size(ring); index++) {
        double x[2], y[2];
        assert_int_equal(json_unpack(json_array_get(ring, index - 1), "[FF]", &x[0], &y[0]), 0);
        assert_int_equal(json_unpack(json_array_get(ring, index), "[FF]", &x[1], &y[1]), 0);
        sum += (x[0] - x[1]) * ((y[0] + y[1]) / 2 - 51.2);
    }
    assert_true(json_equal(json_array_get(ring, 0), json_array_get(ring, 4)));
    return sum * METRES_PER_DEGREE_EAST * METRES_PER_DEGREE_NORTH;
}

static void a_building_keeps_its_courtyard_and_its_whole_id(void **state) {
    (void)state;
    write_and_destroy(burgh_test_hamlet(), 0, "shapes");
    json_t *buildings = json_load_file("shapes/buildings.geojson", 0, NULL);
    const json_t *polygons = member(buildings, 0, "geometry", "coordinates");
    assert_int_equal(json_array_size(polygons), 1);
    assert_near(square_metres(json_array_get(json_array_get(polygons, 0), 0)), 3600, 5);
    assert_near(square_metres(json_array_get(json_array_get(polygons, 0), 1)), -100, 1);
    assert_near(property(buildings, "residents"), 2, 0);
    assert_string_equal(json_string_value(member(buildings, 1, "properties", "building")),
                        "4611686018427387905");
    json_decref(buildings);
}

static void text_from_inputs_stays_text(void **state) {
    (void)state;
    burgh_world *world = burgh_test_hamlet();
    assert_ok(burgh_air_monitor_add(
        world, BURGH_DEF(burgh_air_monitor_def, .name = "=<script>", .period = 600), &error));
    assert_ok(burgh_world_step(world, 1500, &error));
    assert_ok(burgh_outputs_write(
        world, BURGH_DEF(burgh_outputs_def, .summary = "{\"warnings\": [\"</pre><script>\"]}"),
        "text", &error));
    burgh_world_destroy(world);
    assert_int_equal(burgh_test_count_in_file("text/report.html", "<script"), 0);
    assert_int_equal(burgh_test_count_in_file("text/report.html", "\xFF"), 0);
    assert_int_equal(burgh_test_count_in_file("text/report.html", "http:"), 0);
    burgh_test_assert_file_holds("text/report.html", "<h1>=1+&#60;script&#62;&#34;a");
    burgh_test_assert_file_holds("text/report.html", "warning\">&#60;/pre");
    burgh_test_assert_file_holds("text/report.html", "© The &#60;makers&#62;");
    burgh_test_assert_file_holds("text/report.html", "src=\"data:image/png;base64,iVBORw0KGgo");
    burgh_test_assert_file_holds("text/buildings.csv", "\n1,\"'=1+<script>\"\"a\"\",\n");
    burgh_test_assert_file_holds("text/monitors.csv", "\n'=<script>,air,0,0,600,30\n");
    json_t *buildings = json_load_file("text/buildings.geojson", 0, NULL);
    assert_string_equal(json_string_value(member(buildings, 0, "properties", "name")),
                        "=1+<script>\"a\",\n\xEF\xBF\xBD");
    json_decref(buildings);
}

static void a_series_that_has_lost_its_start_is_warned_of(void **state) {
    (void)state;
    burgh_world *world = burgh_test_hamlet();
    assert_ok(burgh_air_monitor_add(
        world, BURGH_DEF(burgh_air_monitor_def, .name = "m", .period = 600, .capacity = 3),
        &error));
    for (int has_lost = 0; has_lost < 2; has_lost++) {
        char *summary;
        assert_ok(burgh_world_step(world, 1500, &error));
        assert_ok(burgh_run_summarise(world, NULL, &summary, &error));
        assert_int_equal(strstr(summary, "keep only their last 3 readings") != NULL, has_lost);
        burgh_json_release(summary);
    }
    burgh_world_destroy(world);
}

static void layers_get_safe_and_distinct_file_names(void **state) {
    (void)state;
    static const char *const names[][2] = {
        {"../../Up", "up"}, {"NO₂", "no2"},  {"no2", "no2_2"},        {"AIR", "air_2"},
        {"NUL", "nul_2"},   {"煙", "layer"}, {"air-mean", "air_mean"}};
    burgh_world *world =
        burgh_test_scene(QUOTED({"burgh": 1, "map": {"size": 80}, "air": {"cells": 8}}));
    for (uint32_t index = 0; index < BURGH_COUNT(names); index++) {
        burgh_air_settings air = {.struct_size = sizeof air};
        (void)burgh_air_settings_get(world, 0, &air);
        snprintf(air.name, sizeof air.name, "%s", names[index][0]);
        assert_ok(burgh_air_configure(world, index + 1, &air, &error));
    }
    assert_ok(
        burgh_outputs_write(world, BURGH_DEF(burgh_outputs_def, .width = 320), "named", &error));
    for (uint32_t index = 0; index < BURGH_COUNT(names); index++) {
        char path[64];
        snprintf(path, sizeof path, "named/%s-peak.asc", names[index][1]);
        assert_true(burgh_test_file_exists(path));
        snprintf(path, sizeof path, "named/map-%s.png", names[index][1]);
        assert_true(burgh_test_file_exists(path));
    }
    burgh_world_destroy(world);
}

static void an_invented_place_has_no_projection_even_in_a_used_folder(void **state) {
    (void)state;
    write_and_destroy(burgh_test_hamlet(), 0, "used");
    assert_true(burgh_test_file_exists("used/air-mean.prj"));
    burgh_world *world =
        burgh_test_scene(QUOTED({"burgh": 1, "map": {"size": 80}, "air": {"cells": 8}}));
    ((int16_t *)burgh_cell_map_edit(world, "air"))[7 * 8 + 1] = 1234;
    write_and_destroy(world, 0, "used");
    assert_false(burgh_test_file_exists("used/air-mean.prj"));
    burgh_test_assert_file_holds("used/air.asc", "xllcorner -40\nyllcorner -40\ncellsize 10\n"
                                                 "NODATA_value -9999\n0 1234 0 0 0 0 0 0\n");
}

/* Runs a tool with its output in "gdal.txt", or skips the test if it is not installed. */
static void run_gdal(const char *const *arguments) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, 1, "gdal.txt", O_WRONLY | O_CREAT | O_TRUNC, 0600);
    pid_t process;
    int status =
        posix_spawnp(&process, arguments[0], &actions, NULL, (char *const *)arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    if (status != 0) {
        print_message("Skipped: %s is not installed. It is in gdal-bin.\n", arguments[0]);
        skip();
    }
    assert_int_equal(waitpid(process, &status, 0), process);
    assert_int_equal(status, 0);
}

static void gdal_finds_the_grids_and_the_buildings_in_the_same_place(void **state) {
    (void)state;
    /* The cell round (65, -45), in the shop, is at 6.69 + 65 / 69896 and 51.2 - 45 / 111252. */
    static const char *const grids[] = {"gis/air-mean.asc", "gis/air-peak.asc", "gis/air-mean.tif"};
    burgh_world *world = burgh_test_hamlet();
    ((int16_t *)burgh_cell_map_edit(world, "air"))[27 * 64 + 38] = 5000;
    assert_ok(burgh_world_step(world, 120, &error));
    assert_ok(burgh_outputs_write(world, BURGH_DEF(burgh_outputs_def, .flags = BURGH_OUTPUTS_GIS),
                                  "gis", &error));
    burgh_world_destroy(world);
    for (uint32_t index = 0; index < BURGH_COUNT(grids); index++) {
        run_gdal((const char *[]){"gdallocationinfo", "-valonly", "-wgs84", grids[index],
                                  "6.690930", "51.199596", NULL});
        char *value = burgh_test_read_file("gdal.txt");
        assert_near(strtod(value, NULL), 500, 0.01);
        free(value);
    }
    static const char *const tables[] = {"gis/buildings.geojson", "gis/town.gpkg"};
    for (uint32_t index = 0; index < BURGH_COUNT(tables); index++) {
        run_gdal((const char *[]){"ogrinfo", "-al", "-q", "-spat", "6.690930", "51.199596",
                                  "6.690931", "51.199597", tables[index], NULL});
        assert_int_equal(burgh_test_count_in_file("gdal.txt", "OGRFeature"), 1);
        burgh_test_assert_file_holds("gdal.txt", "= shop");
    }
    burgh_test_assert_file_holds("gis/burgh-files.txt", "  town.gpkg\n");
}

/* By the even-odd rule these cover 375, 800, 400 and 400 square metres. */
static void outlines_that_cross_or_share_walls_are_valid_by_gdal(void **state) {
    (void)state;
    static const burgh_point2 shapes[][8] = {
        {{0, 20}, {30, 50}, {30, 20}, {0, 35}},
        {{0, 50}, {20, 50}, {20, 70}, {0, 70}, {20, 50}, {40, 50}, {40, 70}, {20, 70}},
        {{50, 20}, {70, 20}, {70, 40}, {90, 40}, {70, 40}, {50, 40}},
        {{50, 50}, {80, 50}, {80, 70}, {50, 70}, {70, 50}, {80, 50}, {80, 70}, {70, 70}}};
    static const uint32_t counts[] = {4, 8, 6, 8};
    burgh_world *world = burgh_test_hamlet();
    for (uint32_t index = 0; index < BURGH_COUNT(shapes); index++) {
        bool has_two = counts[index] == 8;
        assert_ok(burgh_building_add(
            world,
            BURGH_DEF(burgh_building_def, .id = 10 + index, .name = "odd", .points = shapes[index],
                      .point_count = counts[index],
                      .ring_sizes = has_two ? (uint32_t[]){4, 4} : NULL, .ring_count = 2 * has_two),
            NULL, &error));
    }
    assert_ok(burgh_town_commit(world, &error));
    write_and_destroy(world, 0, "odd");
    const char *query = "select group_concat(ST_IsValid(geometry) || ':' || "
                        "round(ST_Area(geometry) * 69896 * 111252 / 25), ' ') "
                        "from buildings where name = 'odd'";
    run_gdal((const char *[]){"ogrinfo", "-q", "-dialect", "sqlite", "-sql", query,
                              "odd/buildings.geojson", NULL});
    burgh_test_assert_file_holds("gdal.txt", "= 1:15.0 1:32.0 1:16.0 1:16.0\n");
}

static void a_folder_that_cannot_be_made_is_named(void **state) {
    (void)state;
    burgh_world *world = burgh_test_hamlet();
    burgh_test_write_file("plain", "x");
    assert_fails(burgh_outputs_write(world, NULL, "plain/out", &error), BURGH_ERROR_SYSTEM,
                 "plain");
    assert_fails(burgh_outputs_write(world, NULL, "", &error), BURGH_ERROR_INVALID_ARGUMENT,
                 "folder");
    burgh_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_hours_in_even_air_give_that_mean_and_two_hours_above),
        cmocka_unit_test(air_under_the_threshold_gives_no_hours_above),
        cmocka_unit_test(a_building_keeps_its_courtyard_and_its_whole_id),
        cmocka_unit_test(text_from_inputs_stays_text),
        cmocka_unit_test(a_series_that_has_lost_its_start_is_warned_of),
        cmocka_unit_test(layers_get_safe_and_distinct_file_names),
        cmocka_unit_test(an_invented_place_has_no_projection_even_in_a_used_folder),
        cmocka_unit_test(gdal_finds_the_grids_and_the_buildings_in_the_same_place),
        cmocka_unit_test(outlines_that_cross_or_share_walls_are_valid_by_gdal),
        cmocka_unit_test(a_folder_that_cannot_be_made_is_named),
    };
    return cmocka_run_group_tests(tests, burgh_test_enter_scratch_folder,
                                  burgh_test_leave_scratch_folder);
}
