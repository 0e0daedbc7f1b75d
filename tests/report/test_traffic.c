/* The key "traffic" from a scenario to its outputs: roads.csv, roads.geojson and the summary. */
#include "scenes.h"

#include <burgh/town_traffic.h>

#include <jansson.h>

#include <stdio.h>
#include <string.h>

/* On WGS 84 at 50° N, 0.01° is 717.0 m to the east, and 0.001° is 111.2 m to the north. */
#define MAIN_METRES 717.0
#define LANE_METRES (717.0 + 111.2)
#define STUB_METRES 143.4

static void write_building(FILE *file, int id, const char *use, int west) {
    for (int corner = 0; corner < 4; corner++) {
        fprintf(file, "<node id='%d%d' lon='10.%05d' lat='49.%05d'/>\n", id, corner,
                west + (corner == 1 || corner == 2) * 80, corner < 2 ? 99950 : 99990);
    }
    fprintf(file,
            "<way id='%d'><nd ref='%d0'/><nd ref='%d1'/><nd ref='%d2'/><nd ref='%d3'/>"
            "<nd ref='%d0'/><tag k='building' v='%s'/><tag k='building:levels' v='9'/></way>\n",
            id, id, id, id, id, id, use);
}

static void write_street(FILE *file, int id, const char *name, int speed, const char *nodes) {
    fprintf(file, "<way id='%d'>", id);
    for (; *nodes != '\0'; nodes++) {
        fprintf(file, "<nd ref='%c'/>", *nodes);
    }
    fprintf(file,
            "<tag k='highway' v='residential'/><tag k='name' v='%s'/>"
            "<tag k='maxspeed' v='%d'/></way>\n",
            name, speed);
}

/*        5 - Back Lane - 6       Back Lane is drawn from the east. Flats stand by West End, and
 *        |               |       offices by East End.
 *    1 - 2 - Main Street 3 - 4 */
static int write_map(void **state) {
    int result = burgh_test_enter_scratch_folder(state);
    FILE *file = fopen("loop.osm", "w");
    fputs("<osm version='0.6'><node id='1' lon='10' lat='50'/><node id='2' lon='10.002' lat='50'/>"
          "<node id='3' lon='10.012' lat='50'/><node id='4' lon='10.014' lat='50'/>"
          "<node id='5' lon='10.002' lat='50.0005'/><node id='6' lon='10.012' lat='50.0005'/>\n",
          file);
    write_building(file, 7, "apartments", 50);
    write_building(file, 8, "office", 1270);
    write_street(file, 11, "Main Street", 36, "23");
    write_street(file, 12, "=Back Lane, North", 18, "3652");
    write_street(file, 13, "West End", 36, "12");
    write_street(file, 14, "East End", 36, "34");
    fputs("</osm>\n", file);
    return result | fclose(file);
}

/* Cars emit 2 g/km at any speed, and nothing comes from outside. */
static burgh_world *loop_town(uint32_t residents, const char *traffic) {
    char text[1024];
    snprintf(text, sizeof text,
             "{\"burgh\": 1, \"start_hour\": 6, \"map\": {\"osm\": \"loop.osm\"},"
             " \"population\": {\"residents\": %u, \"movement\": \"routed\"},"
             " \"air\": {\"model\": \"cells\", \"cells\": 64,"
             " \"spread\": 15, \"advection\": 0, \"fade\": 0, \"updates_per_day\": 1},"
             " \"traffic\": {\"outside_scale\": 0,"
             " \"emissions\": {\"car\": [2, 2, 2, 2, 2, 2, 2, 2]}%s}}",
             residents, traffic);
    return burgh_test_scene(text);
}

static uint64_t forward_road(const burgh_world *world, uint64_t way) {
    burgh_traffic_road_def road = {.struct_size = sizeof road};
    burgh_town_street_def street = {.struct_size = sizeof street};
    for (uint32_t index = 0; burgh_traffic_road_at(world, index, &road, NULL); index++) {
        if (burgh_town_street_find(world, road.street, &street) && street.way == way &&
            !(road.flags & BURGH_ROAD_BACKWARD)) {
            return road.id;
        }
    }
    fail_msg("Way %u has no road.", (unsigned)way);
    return 0;
}

static json_t *finish(burgh_world *world, double hours, const char *file) {
    assert_ok(burgh_world_step(world, (uint64_t)(hours * BURGH_TICKS_PER_DAY / 24), &error));
    char *summary;
    assert_ok(burgh_run_summarise(world, NULL, &summary, &error));
    assert_ok(burgh_outputs_write(
        world, BURGH_DEF(burgh_outputs_def, .width = 320, .summary = summary), "out", &error));
    burgh_json_release(summary);
    burgh_world_destroy(world);
    json_t *read = json_load_file(file, 0, NULL);
    assert_non_null(read);
    return read;
}

/* Three cars and a bicycle go from the far west to the far east. Gives roads.geojson. */
static json_t *cross_town(const char *traffic) {
    burgh_world *world = loop_town(0, traffic);
    for (int trip = 0; trip < 4; trip++) {
        assert_ok(burgh_vehicle_send(
            world,
            BURGH_DEF(burgh_vehicle_trip_def,
                      .kind = trip < 3 ? BURGH_VEHICLE_CAR : BURGH_VEHICLE_BICYCLE,
                      .from_road = forward_road(world, 13), .to_road = forward_road(world, 14),
                      .delay = 20 * trip),
            NULL, &error));
    }
    return finish(world, 0.15, "out/roads.geojson");
}

static const json_t *road_in(const json_t *roads, const char *way, const char *direction) {
    const json_t *features = json_object_get(roads, "features");
    for (size_t index = 0; index < json_array_size(features); index++) {
        const json_t *row = json_object_get(json_array_get(features, index), "properties");
        if (strcmp(json_string_value(json_object_get(row, "way")), way) == 0 &&
            strcmp(json_string_value(json_object_get(row, "direction")), direction) == 0) {
            return json_array_get(features, index);
        }
    }
    fail_msg("Way %s has no row that is %s.", way, direction);
    return NULL;
}

static double figure(const json_t *object, const char *part, const char *key) {
    const json_t *value = json_object_get(json_object_get(object, part), key);
    assert_true(json_is_number(value));
    return json_number_value(value);
}

static double longitude_of(const json_t *road, size_t point) {
    const json_t *line = json_object_get(json_object_get(road, "geometry"), "coordinates");
    return json_number_value(json_array_get(json_array_get(line, point), 0));
}

static void each_direction_of_each_road_has_what_it_carried(void **state) {
    (void)state;
    json_t *roads = cross_town("");
    assert_int_equal(json_array_size(json_object_get(roads, "features")), 8);
    const json_t *east = road_in(roads, "11", "forward"), *west = road_in(roads, "11", "backward");
    assert_near(figure(east, "properties", "vehicles"), 3, 0);
    assert_near(figure(east, "properties", "bicycles"), 1, 0);
    assert_near(figure(east, "properties", "mean_speed"), 10, 0.01);
    assert_near(figure(east, "properties", "length"), MAIN_METRES, 0.2);
    assert_near(figure(east, "properties", "grams"), 3 * 2 * MAIN_METRES / 1000, 0.002);
    assert_near(longitude_of(east, 0), 10.002, 1e-6);
    assert_near(longitude_of(west, 0), 10.012, 1e-6);
    assert_true(json_is_null(json_object_get(json_object_get(west, "properties"), "mean_speed")));
    json_decref(roads);

    burgh_test_assert_file_holds("out/roads.csv", "way,name,direction,vehicles,mean_speed,bicycles,"
                                                  "grams,length,x,y,longitude,latitude\n");
    burgh_test_assert_file_holds("out/roads.csv", "\n11,Main Street,forward,3,");
    burgh_test_assert_file_holds("out/roads.csv", "\n11,Main Street,backward,0,,0,0,71");
    burgh_test_assert_file_holds("out/roads.csv", "\n12,\"'=Back Lane, North\",forward,0,");

    json_t *summary = json_load_file("out/summary.json", 0, NULL);
    double kilometres = 3 * (MAIN_METRES + 2 * STUB_METRES) / 1000;
    assert_near(figure(summary, "traffic", "vehicle_km"), kilometres, 0.003);
    assert_near(figure(summary, "traffic", "emitted"), 2 * kilometres, 0.006);
    assert_near(figure(summary, "traffic", "vehicle_trips"), 4, 0);
    assert_near(figure(summary, "traffic", "stuck") + figure(summary, "traffic", "no_route"), 0, 0);
    json_decref(summary);
}

static void a_street_closed_by_name_or_id_sends_cars_round_and_lets_bicycles_by(void **state) {
    (void)state;
    const char *const closures[] = {", \"closed\": [\"Main Street\"]", ", \"closed\": [11]"};
    for (uint32_t index = 0; index < BURGH_COUNT(closures); index++) {
        json_t *roads = cross_town(closures[index]);
        const json_t *lane = road_in(roads, "12", "backward");
        assert_near(figure(road_in(roads, "11", "forward"), "properties", "vehicles"), 0, 0);
        assert_near(figure(road_in(roads, "11", "forward"), "properties", "bicycles"), 1, 0);
        assert_near(figure(lane, "properties", "vehicles"), 3, 0);
        /* The turn into it costs 3 s. */
        assert_near(figure(lane, "properties", "mean_speed"), LANE_METRES / (LANE_METRES / 5 + 3),
                    0.01);
        json_decref(roads);
    }
}

static void cars_that_every_way_is_closed_to_are_counted(void **state) {
    (void)state;
    json_decref(cross_town(", \"closed\": [11, 12]"));
    json_t *summary = json_load_file("out/summary.json", 0, NULL);
    assert_near(figure(summary, "traffic", "no_route"), 3, 0);
    assert_near(figure(summary, "traffic", "vehicle_km"), 0, 0);
    json_decref(summary);
}

/* The air is 40 µg/m³ over a band across the middle of the town, and clean at the doors. */
static json_t *morning_with(const char *traffic, double *band_metres) {
    burgh_world *world = loop_town(600, traffic);
    assert_ok(burgh_world_step(world, 64, &error));
    burgh_cell_map air;
    assert_ok(burgh_cell_map_find(world, "air", &air, &error));
    int16_t *cells = burgh_cell_map_edit(world, "air");
    for (uint32_t cell = 0; cell < 64 * 64; cell++) {
        cells[cell] = (int16_t)(cell % 64 >= 22 && cell % 64 < 42 ? 40 / air.scale + 0.5 : 0);
    }
    *band_metres = air.size * 20 / 64;
    return finish(world, 3.5, "out/summary.json");
}

/* The flats' door is 0.0122° from the offices', and 11 m from the road. */
static void riders_breathe_the_roads_air_and_are_counted_by_their_mode(void **state) {
    (void)state;
    const struct {
        const char *keys, *mode, *other;
        double speed;
    } towns[] = {{", \"car_share\": 1, \"bicycle_share\": 0", "car", "bicycle", 10},
                 {", \"car_share\": 0, \"bicycle_share\": 1", "bicycle", "car", 4.2}};
    for (uint32_t index = 0; index < BURGH_COUNT(towns); index++) {
        char keys[128];
        snprintf(keys, sizeof keys, "%s, \"walking_distance\": 100", towns[index].keys);
        double band, metres = 1.22 * MAIN_METRES;
        json_t *summary = morning_with(keys, &band);
        const json_t *traffic = json_object_get(summary, "traffic");
        double trips = figure(traffic, "trips", towns[index].mode);
        double hours = trips * metres / towns[index].speed / 3600;
        assert_between(trips, 200, 800);
        assert_near(figure(traffic, "hours", towns[index].mode), hours, 0.15 * hours);
        /* Some 300 samples, each 0 or 40, have a standard error of 1.2. */
        assert_near(figure(traffic, "exposure", towns[index].mode), 40 * band / metres, 4);
        assert_near(figure(traffic, "trips", towns[index].other), 0, 0);
        assert_near(figure(traffic, "exposure", towns[index].other), 0, 0);
        /* Their doses over the whole morning hold their rides. */
        assert_between(figure(summary, "exposure", "mean") * 600 * 3.5 /
                           (hours * 40 * band / metres),
                       0.7, 1.3);
        json_decref(summary);
    }
    burgh_test_assert_file_holds("out/report.html", "By bicycle");
    assert_int_equal(burgh_test_count_in_file("out/report.html", "By car"), 0);
}

static void the_report_does_not_call_the_traffics_emissions_given(void **state) {
    (void)state;
    burgh_world *world = burgh_test_scene(
        QUOTED({"burgh": 1, "start_hour": 7, "population": {"residents": 0}, "traffic": {}}));
    json_decref(finish(world, 0.15, "out/summary.json"));
    assert_int_equal(burgh_test_count_in_file("out/report.html", ">from the traffic<"), 1);
}

static void a_bus_line_runs_both_ways_at_its_headway(void **state) {
    (void)state;
    json_t *roads =
        finish(loop_town(0, ", \"bus_lines\": [{\"stops\": [[-450, 30], [450, 30]],"
                            " \"headway\": 300, \"first_hour\": 6, \"last_hour\": 6.3}]"),
               0.5, "out/roads.geojson");
    /* At 0, 5, 10 and 15 minutes past. */
    assert_near(figure(road_in(roads, "11", "forward"), "properties", "vehicles"), 4, 0);
    assert_near(figure(road_in(roads, "11", "backward"), "properties", "vehicles"), 4, 0);
    json_decref(roads);
}

static void a_town_without_the_key_has_none_of_it(void **state) {
    (void)state;
    json_t *summary = finish(burgh_test_hamlet(), 0.01, "out/summary.json");
    assert_null(json_object_get(summary, "traffic"));
    assert_false(burgh_test_file_exists("out/roads.csv"));
    json_decref(summary);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_direction_of_each_road_has_what_it_carried),
        cmocka_unit_test(a_street_closed_by_name_or_id_sends_cars_round_and_lets_bicycles_by),
        cmocka_unit_test(cars_that_every_way_is_closed_to_are_counted),
        cmocka_unit_test(riders_breathe_the_roads_air_and_are_counted_by_their_mode),
        cmocka_unit_test(the_report_does_not_call_the_traffics_emissions_given),
        cmocka_unit_test(a_bus_line_runs_both_ways_at_its_headway),
        cmocka_unit_test(a_town_without_the_key_has_none_of_it)};
    return cmocka_run_group_tests(tests, write_map, burgh_test_leave_scratch_folder);
}
