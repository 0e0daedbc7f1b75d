/* Sources and population, from tables and GeoJSON. */
#include "scratch.h"

#include <burgh/field.h>
#include <burgh/town.h>
#include <stdio.h>

#define FEATURE(type, coordinates, properties)                                                     \
    "{\"type\": \"Feature\", \"geometry\": {\"type\": \"" type "\", \"coordinates\": " coordinates \
    "},\n\"properties\": {" properties "}}"
#define COLLECTION(features) "{\"type\": \"FeatureCollection\", \"features\": [\n" features "]}"
#define NAMES "name,x,y,grams_per_second\n"

/* By PROJ, (6.75, 51.25) is at (4438.09, 5313.34) from this origin. */
static burgh_world *make_world(scratch *place, bool on_earth) {
    burgh_world *world = NULL;
    assert_ok(burgh_world_create(BURGH_DEF(burgh_world_def, .log = place->log), &world, &error));
    assert_ok(burgh_town_install(world, &error));
    assert_ok(burgh_air_install(world, &error));
    assert_ok(burgh_air_set_size(world, 12000, &error));
    assert_ok(burgh_town_set_origin(world,
                                    BURGH_DEF(burgh_town_origin_def, .on_earth = on_earth,
                                              .longitude = 6.686435, .latitude = 51.202258),
                                    &error));
    return world;
}

static burgh_air_source_def source_at(const burgh_world *world, uint32_t index) {
    burgh_air_source_def source = {.struct_size = sizeof source};
    return burgh_air_source_at(world, index, &source) ? source : (burgh_air_source_def){0};
}

static void every_spelling_gives_the_same_source(void **state) {
    const char *const texts[] = {
        "name,x,y,grams_per_second,height\nMühle,4438.09,5313.34,2.5,30\n",
        "Name;Lat;Lon;Emission (kg/h);Stack height [m]\r\nM\xFChle;51,250;6,750;9;30\r\n",
        ("Plants\n\nname\tx_m\ty_m\trate\theight_ft\nMühle\t4,438.09\t5 313.34\t2.5 g/s\t98.425\n"
         "Total\t\t\t2.5\n"),
        "name,x,y,rate,height\n-,km,[m],kg/h,ft\nMühle,4.43809,5313.34,9,98.425\nTotal,4,5,9,98\n",
        "name;x;y;g/s;height\nMühle;4.438,09;5.313,34;2,500;30\n",
        "X,Y,id,name,rate,unit,height\n6.75,51.25,7,Mühle,78.84,t/year,30\n",
        "name,longitude,latitude,emission_g_s,height\nMühle,6.75° E,51.25 N,2.5,30 m\n",
        "name,lon (E/W),lat (N/S),NOx (Mg/a),z,H\nMühle,6.75,51.25,78.84,410,30\n",
        "name,x,y,emission (µg/s),building height,stack ht\nMühle,4438.09,5313.34,2500000,9,30\n",
        "emission point,name,x,y,pollutant,NOx (kg/h),height\nA1,Mühle,4438.09,5313.34,NOx,9,30\n",
        "name,stack,x,y,fuel use (t/a),NOx (kg/h),Stack (m)\nMühle,1,4438.09,5313.34,500,9,30\n",
        "name,x,y,g/s,Schornsteinhöhe (m)\nMühle,4438.09,5313.34,2.5,30\n",
        "name,x,y,NOx,height\n,m,m,kg/h,m\nMühle,4438.09,5313.34,9,30\n",
        "name,x,y,pollutant,value,unit,height\nMühle,4438.09,5313.34,NOx,9,kg/h,30\n",
        ("name,x,y,g/s,Ground level height (m),Height above ground of the top\n"
         "Mühle,4438.09,5313.34,2.5,412,30\n"),
        "name,x,y,Emission,Unit,height\nMühle,4438.09,5313.34,78.84,Tonnes,30\n",
        "name,x,y,total emissions,emissions uom,height\nMühle,4438.09,5313.34,173812.45,LB,30\n",
        "name,x,y,g/s,Height (m OD),Bauhöhe\nMühle,4438.09,5313.34,2.5,412,30\n",
        "name,x,y,g/s,Stack height in meter\nMühle,4438.09,5313.34,2.5,30\n",
        "name,x,y,g/s,height in 2020\nMühle,4438.09,5313.34,2.5,30\n",
        "name,x,y,g/s,height_in\nMühle,4438.09,5313.34,2.5,1181.1\n",
        "name,x,y,g/s,height (in)\nMühle,4438.09,5313.34,2.5,1181.1\n",
        "name,x (kilometers),y,g/s,height (centimetres)\nMühle,4.43809,5313.34,2.5,3000\n",
        "name,x,y,g/s,Hs\nMühle,4438.09,5313.34,2.5,30\n",
        "name,x,y,kg h^-1,height,height unit\nMühle,4438.09,5313.34,9,98.425,ft\n",
        FEATURE("Point", "[6.75, 51.25, 40]",
                "\"name\": \"Mühle\", \"grams_per_second\": 2.5, \"height\": 30"),
        COLLECTION(FEATURE(
            "MultiPoint", "[[4438.09, 5313.34]]",
            "\"NAME\": \"Mühle\", \"kg_per_hour\": \"9\", \"height\": \"30\", \"layer\": null")),
    };
    for (size_t index = 0; index < BURGH_COUNT(texts); index++) {
        burgh_world *world = make_world(*state, true);
        assert_ok(
            burgh_sources_import(world, scratch_text(*state, "s", texts[index]), NULL, &error));
        burgh_air_source_def source = source_at(world, 0);
        assert_true(source.point_count == 1 && source_at(world, 1).point_count == 0);
        assert_string_equal(source.name, "Mühle");
        assert_near(source.points[0].x, 4438.09, 0.01);
        assert_near(source.points[0].y, 5313.34, 0.01);
        assert_near(source.grams_per_second, 2.5, 1e-6);
        assert_near(source.height, 30, 1e-3);
        burgh_world_destroy(world);
    }
}

static void the_parts_of_a_source_share_its_rate(void **state) {
    burgh_world *world = make_world(*state, true);
    assert_ok(burgh_sources_import(world, SEED("sources/shapes.geojson"), NULL, &error));
    assert_int_equal(source_at(world, 0).shape, BURGH_SOURCE_LINE);
    assert_near(source_at(world, 0).grams_per_second, 1, 1e-9);
    assert_near(source_at(world, 1).grams_per_second, 3, 1e-9);
    burgh_air_source_def area = source_at(world, 2);
    assert_true(area.shape == BURGH_SOURCE_AREA && area.point_count == 3 && area.hourly != NULL);
    assert_true(area.hourly[0] == 0 && area.hourly[8] == 2.5f);
    burgh_world_destroy(world);
}

static void a_plants_units_are_summed_whenever_each_was_worked_out(void **state) {
    burgh_world *world = make_world(*state, true);
    const char *text = "unit_id,ann_value,facility_name,longitude,latitude,calc_year\n"
                       "1,100,Mill,6.75,51.25,2019\n2,10,Mill,6.75,51.25,2020\n";
    assert_ok(burgh_sources_import(world, scratch_text(*state, "s", text), NULL, &error));
    assert_near(source_at(world, 0).grams_per_second + source_at(world, 1).grams_per_second, 3.164,
                1e-3);
    burgh_world_destroy(world);
}

static void each_of_a_stacks_amounts_may_have_a_column_of_units(void **state) {
    burgh_world *world = make_world(*state, true);
    const char *text =
        "x,y,g/s,stack height uom,stack height,stack diameter,stack diameter uom,"
        "exit gas temperature,exit gas temperature uom,exit velocity,velocity units\n"
        "0,0,1,FT,100,10,FT,302,F,50,FPS\n";
    assert_ok(burgh_sources_import(world, scratch_text(*state, "s", text), NULL, &error));
    burgh_air_source_def source = source_at(world, 0);
    assert_near(source.height, 30.48, 1e-3);
    assert_near(source.diameter, 3.048, 1e-3);
    assert_near(source.exit_temperature, 423.15, 1e-3);
    assert_near(source.exit_velocity, 15.24, 1e-3);
    burgh_world_destroy(world);
}

static void a_count_of_24_hours_is_of_a_day_and_one_of_12_is_refused(void **state) {
#define COUNTED(count) FEATURE("LineString", "[[200, 0], [300, 0]]", count)
    const char *const texts[] = {COUNTED("\"AADT\": 2400"), COUNTED("\"traffic 24hr\": 2400"),
                                 COUNTED("\"vehicles per hour\": 100")};
    burgh_world *world = make_world(*state, true);
    for (uint32_t index = 0; index < BURGH_COUNT(texts); index++) {
        assert_ok(
            burgh_sources_import(world, scratch_text(*state, "s", texts[index]), NULL, &error));
        assert_near(source_at(world, index).grams_per_second / source_at(world, 0).grams_per_second,
                    1, 1e-9);
    }
    const char *path = scratch_text(*state, "s", COUNTED("\"vehicles 12h\": 2400"));
    assert_fails(burgh_sources_import(world, path, NULL, &error), BURGH_ERROR_BAD_DATA,
                 "per day or per hour");
    burgh_world_destroy(world);
}

static void a_share_of_lorries_that_may_be_per_cent_gets_a_warning(void **state) {
    scratch *place = *state;
    burgh_world *world = make_world(place, true);
    const char *text =
        FEATURE("LineString", "[[200, 0], [300, 0]]", "\"DTV\": 900, \"SV-Anteil\": 0.8");
    assert_ok(burgh_sources_import(world, scratch_text(place, "s", text), NULL, &error));
    assert_contains(place->warnings, "taken to be in shares of 1");
    burgh_world_destroy(world);
}

static void a_source_off_the_map_gets_a_warning(void **state) {
    scratch *place = *state;
    burgh_world *world = make_world(place, true);
    assert_ok(burgh_sources_import(
        world, scratch_text(place, "s.csv", NAMES "far,7000,0,1\nnear,0,0,1\n"), NULL, &error));
    assert_contains(place->warnings, "s.csv:2: the source \"far\" is off the map");
    assert_string_equal(source_at(world, 0).name, "near");
    burgh_world_destroy(world);
}

static void a_faulty_file_adds_no_source(void **state) {
    const char *const cases[][2] = {
        {NAMES "a,0,0,1\nb,0,0,lots\n", "s:3: \"grams_per_second\" is \"lots\""},
        {NAMES "a,0,0,-1\n", "outside 0 to"},
        {NAMES "a,0,0,1,5\n", "s:2: the row has 5 cells"},
        {NAMES "a,0,,1\n", "s:2: \"y\""},
        {NAMES "a,0,0,\"1,500\"\n", "Set \"decimal\""},
        {"name;x;y;g/s\na;0;0;1.500\n", "ambiguous"},
        {"name,x,y\na,0,0\n", "s:1: there is no rate"},
        {"x,y,fuel use (t/a)\n0,0,1\n", "s:1: there is no rate"},
        {"name,rate\na,1\n", "no columns for a place"},
        {"x,y,emission (ppm),emission_so2\n0,0,1,1\n", "could each be the rate"},
        {"x,y,emission NOx (kg/h),SO2 (kg/h)\n0,0,1,2\n",
         "s:1: \"emission NOx (kg/h)\" and \"SO2 (kg/h)\" could each be the rate. Set "
         "\"rate_column\""},
        {"x,y,SO2 (kg/h),emission NOx (kg/h)\n0,0,1,2\n", "could each be the rate"},
        {"x,y,emission,SO2 (kg/h)\n0,0,1,2\n", "could each be the rate"},
        {FEATURE("Point", "[200, 0]", "\"rate_g_s\": 1, \"so2_kg_h\": 2"),
         "could each be the rate"},
        {"x,y,pollutant,g/s\n0,0,NOx,1\n0,0,SO2,2\n", "s:3: the pollutants \"NOx\" and \"SO2\""},
        {"x,y,g/s,Szenario\n0,0,1,Nullfall\n0,0,1,Planfall\n", "Szenario=Planfall"},
        {"x,y,g/s,targetRelease\n0,0,1,AIR\n0,0,1,WATER\n", "Set \"rows\""},
        {"x,y,emission (ppm)\n0,0,1\n", "unit"},
        {"x,y,emission (1000 kg/a)\n0,0,1\n", "is not known"},
        {"x,y,emission (10³ t/a)\n0,0,1\n", "is not known"},
        {"x,y,EMISSION_MG_A\n0,0,1\n", "is not known"},
        {"x,y,g/s,height (floors)\n0,0,1,3\n", "Use m or ft"},

        {"{\"id\": 123456789012345678901234, \"features\": [", "cut off"},
        {"x,y,g/s,dia,exit velocity (m/hr)\n0,0,1,1,3\n", "Use m/s or ft/s"},
        {"x (miles),y (miles),g/s\n1,1,1\n", "Write it in metres"},
        {"x,y,g/s/m\n0,0,1\n", "for the whole source"},
        {"x,y,g/s,layer\n0,0,1,soot\n", "no layer of air \"soot\""},
        {"x,y,g/s,hourly\n0,0,1,1 2 3\n", "24 factors"},
        {"lon,lat,g/s\n51.25,6.75,1\n", "Swap them"},
        {"lon,lat,g/s\n6°45',51°15',1\n", "decimal degrees"},
        {COLLECTION(FEATURE("Point", "[6.75]", "\"g/s\": 1")), "features[0].geometry.coordinates"},
        {COLLECTION(FEATURE("Point", "[200, 0]", "\"g/s\": 1") "," FEATURE(
             "LineString", "[[0, 0], [0, 0]]", "\"g/s\": 1")),
         "features[1]: the source has no length"},
        {"x,y,g/s,temp (K),dia\n0,0,1,4000,1\n", "\"temp (K)\" is 4000 K, outside 0 to 3000"},
        {"x,y,aadt\n0,0,9000\n", "needs a line"},
        {"x,y,g/s,monthly\n0,0,1,1 2 3\n", "12 factors"},
        {"{\"features\": [", "cut off"},
    };
    burgh_world *world = make_world(*state, true);
    for (size_t index = 0; index < BURGH_COUNT(cases); index++) {
        assert_fails(
            burgh_sources_import(world, scratch_text(*state, "s", cases[index][0]), NULL, &error),
            BURGH_ERROR_BAD_DATA, cases[index][1]);
        assert_int_equal(source_at(world, 0).point_count, 0);
    }
    burgh_world_destroy(world);
}

static void a_header_past_the_limit_of_cells_names_that_limit(void **state) {
    char text[4096] = "x,y,g/s";
    for (size_t length = 7; length < 2200; length += 2) {
        text[length] = ',';
        text[length + 1] = 'c';
    }
    burgh_world *world = make_world(*state, true);
    assert_fails(burgh_sources_import(world, scratch_text(*state, "s", text), NULL, &error),
                 BURGH_ERROR_LIMIT, "s:1: a row may have up to 1024 cells");
    burgh_world_destroy(world);
}

static void settings_settle_what_a_file_leaves_open(void **state) {
    burgh_world *world = make_world(*state, false);
    const char *path =
        scratch_text(*state, "s", FEATURE("Point", "[10, 20]", "\"g/s\": \"1,500\""));
    assert_fails(
        burgh_sources_import(
            world, path, BURGH_DEF(burgh_source_file_def, .decimal = BURGH_DECIMAL_POINT), &error),
        BURGH_ERROR_BAD_DATA, "set \"coordinates\" to metres");
    assert_ok(burgh_sources_import(world, path,
                                   BURGH_DEF(burgh_source_file_def, .decimal = BURGH_DECIMAL_POINT,
                                             .coordinates = BURGH_COORDINATES_METRES),
                                   &error));
    burgh_air_source_def source = source_at(world, 0);
    assert_true(source.point_count == 1 && source.points[0].y == 20 &&
                source.grams_per_second == 1500);
    burgh_world_destroy(world);
}

static void each_pollutant_can_go_to_its_own_layer(void **state) {
    burgh_world *world = make_world(*state, true);
    burgh_air_settings settings;
    burgh_air_settings_init(&settings, sizeof settings);
    snprintf(settings.name, sizeof settings.name, "SO2");
    assert_ok(burgh_air_configure(world, 1, &settings, &error));
    const char *path = scratch_text(*state, "s", "x,y,emission NOx (kg/h),SO2 (kg/h)\n0,0,9,18\n");
    assert_fails(burgh_sources_import(
                     world, path, BURGH_DEF(burgh_source_file_def, .rate_column = "CO"), &error),
                 BURGH_ERROR_BAD_DATA, "\"rate_column\" is \"CO\"");
    assert_fails(
        burgh_sources_import(world, path, BURGH_DEF(burgh_source_file_def, .layer = "CO"), &error),
        BURGH_ERROR_NOT_FOUND, "no layer of air \"CO\"");
    assert_ok(burgh_sources_import(world, path,
                                   BURGH_DEF(burgh_source_file_def, .rate_column = "3"), &error));
    assert_ok(burgh_sources_import(
        world, path, BURGH_DEF(burgh_source_file_def, .rate_column = "so2", .layer = "SO2"),
        &error));
    assert_true(source_at(world, 0).layer == 0 && source_at(world, 1).layer == 1);
    assert_near(source_at(world, 0).grams_per_second, 2.5, 1e-9);
    assert_near(source_at(world, 1).grams_per_second, 5, 1e-9);

    path = scratch_text(*state, "s", "x,y,pollutant,g/s\n0,0,so2,1\n0,0,NOx,2\n");
    assert_ok(burgh_sources_import(world, path, NULL, &error));
    assert_true(source_at(world, 2).layer == 1 && source_at(world, 3).layer == 0);
    burgh_world_destroy(world);
}

/* Homes 1 and 2 stand west and east of the origin, beside one street. */
static burgh_world *make_town(scratch *place) {
    burgh_world *world = make_world(place, true);
    burgh_point2 street[] = {{-200, -10}, {200, -10}};
    assert_ok(burgh_town_street_add(
        world, BURGH_DEF(burgh_town_street_def, .points = street, .point_count = 2), &error));
    for (uint64_t id = 1; id <= 2; id++) {
        double x = id == 1 ? -100 : 100;
        burgh_point2 walls[] = {{x, 0}, {x + 20, 0}, {x + 20, 20}, {x, 20}};
        assert_ok(burgh_building_add(
            world, BURGH_DEF(burgh_building_def, .id = id, .points = walls, .point_count = 4), NULL,
            &error));
    }
    return world;
}

static void count_resident(const burgh_inhabitant *inhabitant, void *counts) {
    ((uint32_t *)counts)[inhabitant->home_id] += inhabitant->occupation != BURGH_OCCUPATION_PET;
}

#define WEST "[[[6.68, 51.2], [6.686435, 51.2], [6.686435, 51.21], [6.68, 51.21], [6.68, 51.2]]]"
#define EAST "[[[[6.69, 51.2], [6.686435, 51.2], [6.686435, 51.21], [6.69, 51.21]]]]"
#define ABROAD "[[[7, 52], [7.1, 52], [7, 52.1]]]"

static void districts_give_their_counts_to_the_homes_in_them(void **state) {
    scratch *place = *state;
    const char *text =
        COLLECTION(FEATURE("Polygon", WEST, "\"count\": 1, \"POP_2020\": 30") "," FEATURE(
            "MultiPolygon", EAST,
            "\"Einwohner\": \"10\"") "," FEATURE("Polygon", WEST,
                                                 "\"population\": null") "," FEATURE("Polygon",
                                                                                     ABROAD,
                                                                                     "\"population"
                                                                                     "\": 999"));
    for (uint32_t scale = 1; scale <= 2; scale++) {
        burgh_world *world = make_town(place);
        assert_ok(burgh_population_import(
            world, scratch_text(place, "p", text),
            BURGH_DEF(burgh_population_file_def, .residents = scale == 1 ? 0 : 80), &error));
        uint32_t counts[3] = {0};
        assert_ok(burgh_inhabitants_each(world, count_resident, counts, &error));
        assert_true(counts[1] == 30 * scale && counts[2] == 10 * scale);
        assert_contains(place->warnings, "off the map are left out: 1 of 3");
        assert_contains(place->warnings, "empty or negative count");
        assert_contains(place->warnings, "whole count on that part: 2 of 3");
        burgh_world_destroy(world);
    }
}

static void a_district_that_barely_overhangs_the_town_gives_no_warning(void **state) {
    scratch *place = *state;
    const char *text = FEATURE("Polygon", "[[[-210, -10], [210, -10], [210, 21], [-210, 21]]]",
                               "\"population\": 8");
    burgh_world *world = make_town(place);
    assert_ok(burgh_population_import(
        world, scratch_text(place, "p", text),
        BURGH_DEF(burgh_population_file_def, .coordinates = BURGH_COORDINATES_METRES), &error));
    assert_string_equal(place->warnings, "");
    burgh_world_destroy(world);
}

static void a_count_at_several_points_has_the_homes_of_them_all(void **state) {
    scratch *place = *state;
    const char *text =
        COLLECTION(FEATURE("MultiPoint", "[[900, 0], [-90, 10], [110, 10]]",
                           "\"pop\": 8") "," FEATURE("Point", "[50, 10]", "\"pop\": 6"));
    burgh_world *world = make_town(place);
    assert_ok(burgh_population_import(
        world, scratch_text(*state, "p", text),
        BURGH_DEF(burgh_population_file_def, .coordinates = BURGH_COORDINATES_METRES), &error));
    uint32_t counts[3] = {0};
    assert_ok(burgh_inhabitants_each(world, count_resident, counts, &error));
    assert_true(counts[1] == 4 && counts[2] == 4);
    assert_contains(place->warnings, "6 residents are left out");
    burgh_world_destroy(world);
}

static void a_count_finds_its_way_and_says_that_it_lacks_lorries(void **state) {
    scratch *place = *state;
    burgh_world *world = make_town(place);
    burgh_point2 line[] = {{-200, -10}, {-200, 90}};
    assert_ok(burgh_town_street_add(
        world,
        BURGH_DEF(burgh_town_street_def, .id = 11, .way = 11, .points = line, .point_count = 2),
        &error));
    const char *path = scratch_text(place, "s", "osm_id,AADT,lorry_share\n11.0,12000.0,NaN\n");
    assert_ok(burgh_sources_import(world, path, NULL, &error));
    burgh_town_street_def street = {.struct_size = sizeof street};
    assert_true(burgh_town_street_at(world, 1, &street) && street.vehicles_per_day == 12000);
    assert_contains(place->warnings, "s:2: the count has no figure for lorries");
    burgh_world_destroy(world);
}

static void a_faulty_census_is_refused_with_the_remedy(void **state) {
    const char *const cases[][2] = {
        {FEATURE("Polygon", WEST, "\"souls\": 5"),
         "Set \"property\" to the one that holds the number of residents. The other columns are "
         "\"souls\""},
        {FEATURE("Polygon", WEST, "\"pop_2010\": 5, \"pop_2020\": 6"), "could each be"},
        {FEATURE("Polygon", WEST, "\"population\": \"1.234\""), "ambiguous"},
        {FEATURE("Polygon", WEST, "\"population\": \"5 thousand\""), "a number"},
        {FEATURE("LineString", "[[6.68, 51.2], [6.69, 51.2]]", "\"population\": 5"),
         "needs a Polygon"},
        {FEATURE("Polygon", ABROAD, "\"population\": 5"),
         "no polygon with residents lies on the map"},
        {"x,y,sex,population\n0,0,Male,5\n0,0,Total,9\n", "sex=Total"},
        {"district,population\n", "no columns for a place"},
    };
    burgh_world *world = make_town(*state);
    for (size_t index = 0; index < BURGH_COUNT(cases); index++) {
        assert_fails(burgh_population_import(world, scratch_text(*state, "p", cases[index][0]),
                                             NULL, &error),
                     BURGH_ERROR_BAD_DATA, cases[index][1]);
    }
    assert_ok(burgh_population_import(world, scratch_text(*state, "p", cases[0][0]),
                                      BURGH_DEF(burgh_population_file_def, .property = "souls"),
                                      &error));
    burgh_world_destroy(world);
}

static void layers_whose_names_differ_only_beyond_ascii_stay_apart(void **state) {
    burgh_world *world = make_world(*state, true);
    const char *const names[] = {"NO₂", "NO", "пыль", "сажа"};
    for (uint32_t layer = 0; layer < BURGH_COUNT(names); layer++) {
        burgh_air_settings settings;
        burgh_air_settings_init(&settings, sizeof settings);
        settings.cells = 8;
        snprintf(settings.name, sizeof settings.name, "%s", names[layer]);
        assert_ok(burgh_air_configure(world, layer, &settings, &error));
    }
    const char *text = "x,y,g/s,layer\n0,0,1,no₂\n0,0,1,no\n0,0,1,пыль\n0,0,1,сажа\n";
    assert_ok(burgh_sources_import(world, scratch_text(*state, "s", text), NULL, &error));
    for (uint32_t layer = 0; layer < BURGH_COUNT(names); layer++) {
        assert_int_equal(source_at(world, layer).layer, layer);
    }
    burgh_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_spelling_gives_the_same_source),
        cmocka_unit_test(the_parts_of_a_source_share_its_rate),
        cmocka_unit_test(a_plants_units_are_summed_whenever_each_was_worked_out),
        cmocka_unit_test(each_of_a_stacks_amounts_may_have_a_column_of_units),
        cmocka_unit_test(a_count_of_24_hours_is_of_a_day_and_one_of_12_is_refused),
        cmocka_unit_test(a_share_of_lorries_that_may_be_per_cent_gets_a_warning),
        cmocka_unit_test(a_source_off_the_map_gets_a_warning),
        cmocka_unit_test(a_faulty_file_adds_no_source),
        cmocka_unit_test(a_header_past_the_limit_of_cells_names_that_limit),
        cmocka_unit_test(settings_settle_what_a_file_leaves_open),
        cmocka_unit_test(each_pollutant_can_go_to_its_own_layer),
        cmocka_unit_test(districts_give_their_counts_to_the_homes_in_them),
        cmocka_unit_test(a_district_that_barely_overhangs_the_town_gives_no_warning),
        cmocka_unit_test(a_count_at_several_points_has_the_homes_of_them_all),
        cmocka_unit_test(a_count_finds_its_way_and_says_that_it_lacks_lorries),
        cmocka_unit_test(a_faulty_census_is_refused_with_the_remedy),
        cmocka_unit_test(layers_whose_names_differ_only_beyond_ascii_stay_apart),
    };
    return cmocka_run_group_tests(tests, scratch_set_up, scratch_tear_down);
}
