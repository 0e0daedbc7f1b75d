/* Sources, roads, monitors and population, as inventories and censuses list them. */
#include "street_map.h"

#include "formats/features/describe.h"

#include <burgh/town.h>

#include <stdio.h>
#include <string.h>

#define SOURCES(keys) "\"air\": {\"source_files\": [{\"file\": \"f\"" keys "}]}"
#define PEOPLE(keys) "\"population\": {\"file\": \"f\"" keys "}"
#define SET(key, value) ", \"" key "\": \"" value "\""
#define FEATURES(list) "{\"type\": \"FeatureCollection\", \"features\": [" list "]}"
#define FEATURE(geometry, properties)                                                              \
    "{\"geometry\": " geometry ", \"properties\": {" properties "}}"
#define SHAPE(type, coordinates) "{\"type\": \"" type "\", \"coordinates\": " coordinates "}"
#define POINT SHAPE("Point", "[10.001, 50.0005, 412]")
#define MILL "\"name\": \"Mill\", \"g/s\": 1"

static burgh_world *world_of(const char *file, const char *keys, burgh_error *warnings) {
    burgh_world *world;
    burgh_test_write_file("f", file);
    assert_ok(burgh_test_try_street(keys, warnings, &world, &error));
    return world;
}

static double total_rate(const burgh_world *world, bool is_assumed) {
    double sum = 0;
    burgh_air_source_def source = {.struct_size = sizeof source};
    for (uint32_t index = 0; burgh_air_source_at(world, index, &source); index++) {
        sum += source.assumed == is_assumed ? source.grams_per_second : 0;
    }
    return sum;
}

static void one_plant_on_the_ground_is_found_in_each_file(void **state) {
    (void)state;
    const char *const cases[][3] = {
        {"X,Y,name,g/s\n10.001,50.0005,Mill,1\n6.7,51.2,far,5\n11.58,48.14,farther,5\n",
         SOURCES(""), "\"far\" is off the map"},
        {"X,Y,Z,name,g/s\n10.001,50.0005,412,Mill,1\n", SOURCES(""), "passed over: \"Z\""},
        {"lon,lat,height (m a.s.l.),name,g/s\n10.001,50.0005,412,Mill,1\n", SOURCES(""), "a.s.l."},
        {"lon,lat,Bauhoehe,name,g/s\n10.001,50.0005,40,Mill,1\n", SOURCES(""), "\"Bauhoehe\""},
        {"lon,lat,name,g/s\n10.001,50.0005,Mill,1\n,,lost,2\n", SOURCES(""), "has no place"},
        {"lon,lat,name,g/s\n10.001,50.0005,Mill,1\n10,50,shut,n/a\n", SOURCES(""), "has no rate"},
        {"lon,lat,name,year,g/s\n10.001,50.0005,Mill,2019,7\n10.001,50.0005,Mill,2020,1\n",
         SOURCES(SET("rows", "year=2020")), ""},
        {"lon,lat,name,g/s\n10.001,50.0005,Mill,0.5\n10.001,50.0005,Mill,0.5\n", SOURCES(""),
         "are summed: 1"},
        {"lon,lat,name,g/s,layer,path\n10.001,50.0005,Mill,1,a,a.shp\n", SOURCES(""), "\"layer\""},
        {FEATURES(FEATURE(POINT, MILL) "," FEATURE("null", MILL)), SOURCES(""), "has no place"},
        {FEATURES(FEATURE(POINT, MILL) "," FEATURE(SHAPE("Polygon", "[]"), MILL)), SOURCES(""),
         "has no place"},
        {FEATURES(FEATURE(POINT, MILL) "," FEATURE(POINT, "")), SOURCES(""), "has no rate"},
        {FEATURE("{\"type\": \"GeometryCollection\", \"geometries\": [" POINT "]}", MILL),
         SOURCES(""), ""},
        {FEATURE(POINT, MILL ", \"cell\": 9926595690882924544"), SOURCES(""), "\"cell\""},
        {FEATURE(POINT, MILL ", \"layer\": \"stacks_2020\""), SOURCES(""), "over: \"layer\""},
    };
    for (size_t index = 0; index < BURGH_COUNT(cases); index++) {
        burgh_error warnings;
        burgh_world *world = world_of(cases[index][0], cases[index][1], &warnings);
        burgh_air_source_def source = burgh_test_source(world, "Mill");
        assert_near(source.points[0].y, burgh_test_place_of(world, 10.001, 50.0005).y, 1e-6);
        assert_true(source.height == 0 && total_rate(world, false) == 1);
        assert_contains(warnings.message, cases[index][2]);
        burgh_world_destroy(world);
    }
}

/* 100 short tons a year, from a stack of 100 ft by 5 ft, at 212 °F and 50 ft/s. */
static void a_stack_is_the_same_in_any_unit(void **state) {
    (void)state;
    const char *const cases[][2] = {
        {"name,lon,lat,g/s,height,diameter,exit_temperature,exit_velocity\n"
         "Mill,10.001,50,2.8767,30.48,1.524,373.15,15.24\n",
         SOURCES("")},
        {"name;lon;lat;t/a;Hs;Stack diameter (mm);Flue gas temperature (°C);Flow (m³/h)\n"
         "Mill;10,001;50;90,72;30,48;1524;100;100080\n",
         SOURCES("")},
        {"name,lon,lat,NOx (tpy),height_ft,diameter (in),temp_F,exit flow (acfm)\n"
         "Mill,10.001,50,100,100,60,212,58905\n",
         SOURCES("")},
        {"name,lon,lat,g/s,h,dia,temperature,flow rate\n,,,,m,cm,,Nm3/h\n"
         "Mill,10.001,50,2.8767,30.48,152.4,100,73260\n",
         SOURCES("")},
        {"#ORL POINT\n#DESC PLANT,STKHGT,STKDIAM,STKTEMP,STKVEL,XLOC,YLOC,POLCODE,ANN_EMIS\n"
         "\"Mill\",100,5,212,50,10.001,50.0,\"NOX\",100\n",
         SOURCES("")},
        {"#ORL POINT\n#YEAR "
         "2005\n1,2,3,4,5,Mill,7,02,01,100,5,212,981.75,-9,,,,L,10.001,50,,NOX,100,,\n",
         SOURCES("")},
        {"Mill,100,5,212,50,10.001,50,100\n",
         SOURCES(SET("name_column", "1") SET("height_column", "2 (ft)")
                     SET("diameter_column", "3 (ft)") SET("exit_temperature_column", "4 (F)")
                         SET("exit_velocity_column", "5 (ft/s)") SET("x_column", "6")
                             SET("y_column", "7") SET("rate_column", "8 (short tons/year)"))},
    };
    for (size_t index = 0; index < BURGH_COUNT(cases); index++) {
        burgh_world *world = world_of(cases[index][0], cases[index][1], NULL);
        burgh_air_source_def source = burgh_test_source(world, "Mill");
        assert_near(source.grams_per_second, 2.877, 0.001);
        assert_near(source.height, 30.48, 1e-9);
        assert_near(source.diameter, 1.524, 1e-9);
        assert_near(source.exit_temperature, 373.15, 1e-9);
        assert_near(source.exit_velocity, 15.24, 0.001);
        burgh_world_destroy(world);
    }
}

static void a_file_that_could_be_read_two_ways_names_its_setting(void **state) {
    (void)state;
    const char *const cases[][3] = {
        {"name,x,y,year,g/s\nMill,0,0,2019,1\nMill,3,0,2020,1\n", SOURCES(""),
         "f:3: this is listed for \"year\" 2019 and 2020, which cannot both count. Set \"rows\""},
        {"x,y,year,pop\n0,0,2011,1\n0,0,2022,1\n", PEOPLE(""), "\"year=2022\""},
        {"x,y,Scenario,g/s\n0,0,base,1\n0,0,plan,1\n", SOURCES(""), "\"Scenario=plan\""},
        {"x,y,year,g/s\n0,0,2019,1\n", SOURCES(SET("rows", "year=2020")), "which no row has"},
        {"x,y,g/s\n0,0,1\n", SOURCES(SET("rows", "year=2020")), "no such column"},
        {"x,y,g/s,tall\n0,0,1,5\n", SOURCES(SET("height_column", "high")), "are \"tall\""},
        {"road,aadt,hgv\nMill Lane,900,12\n", SOURCES(""), "Use %, share or count"},
        {"road,aadt\nMill Lane,900\nMill Lane,800\n", SOURCES(""), "has two counts"},
        {"", "\"air\": {\"roads\": [{\"name\": \"Mil Lane\", \"remove\": true}]}",
         "\"Mill Lane\"?"},
        {"", "\"air\": {\"roads\": [{\"id\": 7, \"remove\": true}]}",
         "no road with the name or id"},
        {"", "\"air\": {\"roads\": [{\"id\": 50, \"lorry_share\": 1}]}",
         "needs \"vehicles_per_day"},
        {"name,x,y\na,0,0\na,5,5\n", "\"air\": {\"monitor_files\": [\"f\"]}", "f:3: two monitors"},
    };
    for (size_t index = 0; index < BURGH_COUNT(cases); index++) {
        burgh_world *world;
        burgh_test_write_file("f", cases[index][0]);
        assert_fails(burgh_test_try_street(cases[index][1], NULL, &world, &error),
                     BURGH_ERROR_BAD_DATA, cases[index][2]);
    }
}

#define ROADS(list) "\"air\": {\"roads\": [" list "]}"
#define LINE SHAPE("LineString", "[[10, 50], [10.002, 50]]")

/* 7,776 cars at 0.4 g/km and 864 lorries at 5 make 7,430.4 g/km a day, or 0.086 g/km/s. Each road
 * is 143.4 m long. */
static void a_count_gives_the_same_emission_however_it_comes(void **state) {
    (void)state;
    const char *const cases[][2] = {
        {"", ROADS("{\"name\": \"Mill Lane\", \"vehicles_per_day\": 8640, \"lorry_share\": 0.1}")},
        {"", ROADS("{\"name\": \"ring road\", \"vehicles_per_day\": 8640, \"lorry_share\": 0.1}")},
        {"", ROADS("{\"id\": 51, \"grams_per_km_second\": 0.086}")},
        {"", "\"air\": {\"sources\": [{\"line\": [[0, 0], [143.4, 0]], \"vehicles_per_day\": 8640, "
             "\"lorry_share\": 0.1}]}"},
        {"Street,AADT,HGV %\nRing Road,8640,10\nHigh Street,100,1\n", SOURCES("")},
        {"osm_id,NOx (g/km/s)\n50,0.086\n", SOURCES("")},
        {FEATURE(LINE, "\"all_motor_vehicles\": 8640, \"all_HGVs\": 864"), SOURCES("")},
        {FEATURE(LINE, "\"vehicles per hour\": 360, \"lorry_share\": 0.1"), SOURCES("")},
        {FEATURE(LINE, "\"DTV\": 8600"), SOURCES(", \"car_grams_per_km\": 0.864")},
        {FEATURE(LINE, "\"emission (g s-1 m-1)\": 0.000086"), SOURCES("")},
    };
    for (size_t index = 0; index < BURGH_COUNT(cases); index++) {
        burgh_world *world = world_of(cases[index][0], cases[index][1], NULL);
        assert_near(total_rate(world, false), 0.086 * 0.1434, 2e-6);
        burgh_world_destroy(world);
    }
}

static void a_road_of_the_map_can_be_emptied_or_removed(void **state) {
    (void)state;
    burgh_error warnings;
    burgh_world *world = world_of(FEATURE(LINE, "\"aadt\": 10"), SOURCES(""), &warnings);
    assert_contains(warnings.message, "counts twice");
    assert_true(total_rate(world, true) > 0);
    burgh_world_destroy(world);
    world = world_of(
        "", ROADS("{\"id\": 51, \"vehicles_per_day\": 0}, {\"id\": 52, \"remove\": true}"), NULL);
    assert_true(total_rate(world, true) + total_rate(world, false) == 0);
    burgh_town_street_def street = {.struct_size = sizeof street};
    assert_true(burgh_town_street_find(world, 51, &street));
    assert_false(burgh_town_street_find(world, 52, &street));
    burgh_world_destroy(world);
}

static void a_scenario_gives_a_stack_and_changes_only_what_it_names(void **state) {
    (void)state;
    burgh_world *world =
        world_of("name,x,y,g/s,diameter,group,weekdays\nMill,0,0,1,2,works,1 1 1 1 1 0.5 0\n",
                 "\"air\": {\"source_files\": [\"f\"], \"sources\": [{\"name\": \"Mill\", "
                 "\"exit_temperature\": 400, \"exit_velocity\": 9, "
                 "\"monthly\": [2, 1, 1, 1, 1, 0, 0, 0, 1, 1, 1, 3]}]}",
                 NULL);
    burgh_air_source_def mill = burgh_test_source(world, "Mill");
    assert_true(mill.diameter == 2 && mill.exit_temperature == 400 && mill.exit_velocity == 9);
    assert_true(mill.weekdays[5] == 0.5f && mill.monthly[11] == 3 && mill.hourly == NULL);
    assert_string_equal(mill.group, "works");
    burgh_world_destroy(world);
}

static double breathed_behind(const char *walls) {
    char text[1024];
    snprintf(
        text, sizeof text,
        "{\"burgh\": 1, \"map\": {\"size\": 1000}, \"wind\": {\"speed\": 6, \"from\": 270},"
        "\"walls\": [%s], \"air\": {\"model\": \"plume\", \"cells\": 16, \"sources\": [{\"x\": 0,"
        "\"y\": 0, \"height\": 22, \"grams_per_second\": 1}], \"monitors\": [{\"name\": \"m\","
        "\"x\": 60, \"y\": 0}]}}",
        walls);
    burgh_world *world = burgh_test_world(text);
    burgh_air_reading reading = {0};
    assert_ok(burgh_world_step(world, 12000, &error));
    assert_true(burgh_air_monitor_read(world, 0, &reading, 1) > 0);
    burgh_world_destroy(world);
    return reading.concentration;
}

static void a_closed_wall_with_a_top_pulls_a_plume_down(void **state) {
    (void)state;
    assert_true(breathed_behind("{\"points\": [[-20, -20], [20, -20], [20, 20], [-20, 20]], "
                                "\"closed\": true, \"top\": 20}") > 5 * breathed_behind(""));
}

/* The studio of release 1.0 wrote such pairs. */
static void a_setting_reaches_a_source_that_is_listed_twice(void **state) {
    (void)state;
    burgh_scenario *scenario = burgh_test_scenario(
        "{\"burgh\": 1, \"map\": {\"size\": 1000}, \"air\": {\"sources\": ["
        "{\"name\": \"plant\", \"x\": 0, \"y\": 0, \"grams_per_second\": 1, \"height\": 10},"
        "{\"name\": \"plant\", \"near\": [7, 7], \"grams_per_second\": 2, \"height\": 20}]}}");
    burgh_world *world;
    assert_ok(burgh_scenario_set(scenario, "air.sources.plant.height", "100", &error));
    assert_ok(burgh_scenario_build(scenario, NULL, &world, &error));
    assert_true(burgh_test_source(world, "plant").height == 100 && total_rate(world, false) == 2);
    burgh_world_destroy(world);
    burgh_scenario_destroy(scenario);
}

static void monitors_come_from_a_file_at_their_own_heights(void **state) {
    (void)state;
    burgh_world *world = world_of(
        "Receptor,x,y,height (ft)\nroof,5,6,100\n,7,8,\nfar,9000,0,1\n",
        "\"air\": {\"model\": \"plume\", \"monitor_files\": [{\"file\": \"f\", \"period\": 60}]}",
        NULL);
    burgh_air_monitor_def monitor = {.struct_size = sizeof monitor};
    assert_true(burgh_air_monitor_at(world, 0, &monitor));
    assert_near(monitor.height, 30.48, 1e-6);
    assert_true(burgh_air_monitor_at(world, 1, &monitor) && !burgh_air_monitor_at(world, 2, NULL));
    assert_string_equal(monitor.name, "monitor 2");
    assert_true(monitor.height == 1.5 && monitor.period == 60 && monitor.place.y == 8);
    burgh_world_destroy(world);
}

#define WEST SHAPE("Polygon", "[[[10, 50], [10.001, 50], [10.001, 50.0003], [10, 50.0003]]]")
#define ROUND_THE_TOWN                                                                             \
    SHAPE("Polygon",                                                                               \
          "[[[10.006, 49.99], [12, 49.99], [12, 50.01], [9.99, 50.01], [9.99, 50.004], "           \
          "[10.006, 50.004]]]")

static void a_census_gives_the_western_blocks_their_count(void **state) {
    (void)state;
    const char *const cases[][2] = {
        {FEATURES(FEATURE(WEST, "\"pop\": 1250") "," FEATURE(ROUND_THE_TOWN, "\"pop\": 9000000")),
         PEOPLE("")},
        {FEATURES(
             FEATURE(WEST, "\"pop\": \"1,250\"") "," FEATURE("null", "\"pop\": \"1,200,300\"")),
         PEOPLE("")},
        {FEATURE(WEST, "\"pop\": \"1,250\""), PEOPLE("")},
        {FEATURE(WEST, "\"pop\": \"1.250\""), PEOPLE(SET("decimal", "comma"))},
        {FEATURES(FEATURE(WEST, "\"pop\": 9, \"year\": 2011") "," FEATURE(
             WEST, "\"pop\": 1250, \"year\": 2022")),
         PEOPLE(SET("rows", "year=2022"))},
        {"lon,lat,residents\n10.0004,50,1250\n10.0015,50,0\n", PEOPLE("")},
    };
    for (size_t index = 0; index < BURGH_COUNT(cases); index++) {
        burgh_world *world = world_of(cases[index][0], cases[index][1], NULL);
        assert_int_equal(burgh_test_residents_in(world, 1, 2), 1250);
        assert_int_equal(burgh_test_residents_in(world, 3, 4), 0);
        burgh_world_destroy(world);
    }
}

/* The town runs from 10 to 10.002 degrees east, with a metre to spare at each end. */
static void a_district_can_give_only_its_share_by_area(void **state) {
    (void)state;
    burgh_world *world = world_of(
        FEATURE(SHAPE("Polygon", "[[[10, 50], [10.02, 50], [10.02, 50.0003], [10, 50.0003]]]"),
                "\"pop\": 1000"),
        PEOPLE(", \"by_area\": true"), NULL);
    assert_between(burgh_test_residents_in(world, 1, 4), 100, 101);
    burgh_world_destroy(world);
}

static void append_line(void *text, const char *line) {
    burgh_error_format(text, "%s%s\n", ((burgh_error *)text)->message, line);
}

static void a_description_gives_columns_units_and_what_was_passed_over(void **state) {
    (void)state;
    burgh_error text = {""};
    burgh_log lines = {append_line, &text};
    burgh_test_write_file("f", "lon,lat,NOx (kg/h),owner\n10,50,9,a\n10,51,18,b\n");
    assert_ok(burgh_features_describe("f", NULL, &lines, &error));
    assert_contains(text.message, "sources: 2 points");
    assert_contains(text.message, "read as kg/h: from 2.5 to 5 g/s, 7.5 in all");
    assert_contains(text.message, "passed over: \"owner\"");
    burgh_test_write_file("f", "time,lon,lat,wind speed\n00:00,10,50,3\n");
    assert_fails(burgh_features_describe("f", NULL, &lines, &error), BURGH_ERROR_NOT_FOUND,
                 "no list");
    burgh_test_write_file("f", "Place: Latitude 50 Longitude 10\nA title of some seven words here\n"
                               "YEAR,MO,DY,HR,WS10M,WD10M\n2020,7,15,13,5,270\n");
    assert_fails(burgh_features_describe("f", NULL, &lines, &error), BURGH_ERROR_NOT_FOUND,
                 "no list");
}

static void a_description_does_not_sum_alternatives(void **state) {
    (void)state;
    burgh_error text = {""};
    burgh_log lines = {append_line, &text};
    burgh_test_write_file("f", "lon,lat,emission (g/s),year\n10,50,1,2020\n10,50,2,2021\n");
    assert_fails(burgh_features_describe("f", NULL, &lines, &error), BURGH_ERROR_BAD_DATA,
                 "f:3: this is listed for \"year\" 2020 and 2021");
    burgh_test_write_file("f", "lon,lat,population,year\n10,50,1,2020\n10,50,2,2021\n");
    assert_fails(burgh_features_describe("f", NULL, &lines, &error), BURGH_ERROR_BAD_DATA,
                 "Set \"rows\"");
    burgh_test_write_file(
        "f", "lon,lat,emission (g/s),year,pollutant\n10,50,1,2020,NOx\n10,50,2,2021,SO2\n");
    assert_ok(burgh_features_describe("f", NULL, &lines, &error));
}

static void a_description_takes_the_settings_of_a_file(void **state) {
    (void)state;
    burgh_test_write_file(
        "f", "lon,lat,NOx (kg/h),SO2 (kg/h),souls,year\n10,50,9,18,7,2020\n10,50,90,180,70,2021\n");
    const char *const cases[][3] = {{"rate_column", "SO2", "read as kg/h: 5 g/s\n"},
                                    {"property", "souls", "population: 1 point"},
                                    {"rate_colum", "SO2", "rate_column"}};
    for (size_t index = 0; index < BURGH_COUNT(cases); index++) {
        burgh_error text = {""};
        json_t *changes =
            json_pack("{ssss}", "rows", "year=2020", cases[index][0], cases[index][1]);
        burgh_status status =
            burgh_features_describe("f", changes, &(burgh_log){append_line, &text}, &text);
        json_decref(changes);
        assert_int_equal(status == BURGH_OK, index < 2);
        assert_contains(text.message, cases[index][2]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_description_does_not_sum_alternatives),
        cmocka_unit_test(a_description_takes_the_settings_of_a_file),
        cmocka_unit_test(one_plant_on_the_ground_is_found_in_each_file),
        cmocka_unit_test(a_stack_is_the_same_in_any_unit),
        cmocka_unit_test(a_file_that_could_be_read_two_ways_names_its_setting),
        cmocka_unit_test(a_count_gives_the_same_emission_however_it_comes),
        cmocka_unit_test(a_road_of_the_map_can_be_emptied_or_removed),
        cmocka_unit_test(a_scenario_gives_a_stack_and_changes_only_what_it_names),
        cmocka_unit_test(a_closed_wall_with_a_top_pulls_a_plume_down),
        cmocka_unit_test(a_setting_reaches_a_source_that_is_listed_twice),
        cmocka_unit_test(monitors_come_from_a_file_at_their_own_heights),
        cmocka_unit_test(a_census_gives_the_western_blocks_their_count),
        cmocka_unit_test(a_district_can_give_only_its_share_by_area),
        cmocka_unit_test(a_description_gives_columns_units_and_what_was_passed_over),
    };
    return cmocka_run_group_tests(tests, burgh_test_write_street_map,
                                  burgh_test_leave_scratch_folder);
}
