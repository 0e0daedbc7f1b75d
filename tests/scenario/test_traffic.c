/* The key "traffic", and the vehicles of real towns as they are drawn. */
#include "scenario/street_map.h"

#include "support/onlooker.h"

#include <burgh/town_traffic.h>

#include <stdio.h>
#include <stdlib.h>

#define ON_THE_STREET(...)                                                                         \
    "{\"burgh\": 1, \"map\": {\"osm\": \"street.osm\"}, \"traffic\": " #__VA_ARGS__ "}"

static void its_settings_reach_the_town_and_the_roads(void **state) {
    (void)state;
    burgh_world *world = burgh_test_world(ON_THE_STREET({
        "car_share" : 0.25,
        "headway" : 3,
        "drives_on_left" : true,
        "emissions" : {"bus" : [ 8, 7, 6, 5, 4, 3, 2, 1 ]}
    }));
    burgh_town_traffic_settings town = {.struct_size = sizeof town};
    burgh_traffic_settings roads = {.struct_size = sizeof roads};
    assert_true(burgh_town_traffic_settings_get(world, &town));
    assert_true(burgh_traffic_settings_get(world, &roads));
    assert_true(town.car_share == 0.25f && town.walking_distance == 600);
    assert_true(roads.headway == 3 && roads.drives_on_left && roads.signal_cycle == 60);
    assert_true(roads.emissions.bus[1] == 7 && roads.emissions.car[4] == 0.4f);
    burgh_world_destroy(world);
}

/* A bit for each of the ways 50, 51 and 52 that is closed to cars. */
static uint32_t closed_ways(const char *scenario) {
    burgh_world *world = burgh_test_world(scenario);
    uint32_t closed = 0;
    burgh_traffic_road_def road = {.struct_size = sizeof road};
    burgh_town_street_def street = {.struct_size = sizeof street};
    for (uint32_t index = 0; burgh_traffic_road_at(world, index, &road, NULL); index++) {
        assert_true(burgh_town_street_find(world, road.street, &street));
        assert_false(road.closed & 1U << BURGH_VEHICLE_BICYCLE);
        closed |= road.closed & 1U << BURGH_VEHICLE_CAR ? 1U << (street.way - 50) : 0;
    }
    burgh_world_destroy(world);
    return closed;
}

static void a_name_closes_every_way_that_has_it_and_an_id_only_its_own(void **state) {
    (void)state;
    assert_int_equal(closed_ways(ON_THE_STREET({})), 0);
    assert_int_equal(closed_ways(ON_THE_STREET({"closed" : ["Ring Road"]})), 6);
    assert_int_equal(closed_ways(ON_THE_STREET({"closed" : [52]})), 4);
    assert_int_equal(closed_ways(ON_THE_STREET({"closed" : [ "Mill Lane", 51, 51 ]})), 3);
}

static void mistakes_are_refused_at_their_place(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {ON_THE_STREET({"closed" : [ "Mill Lane", "Mill Road" ]}),
         "traffic.closed[1]: the map has no such street"},
        {ON_THE_STREET({"closed" : [53]}), "traffic.closed[0]: the map has no such street"},
        {ON_THE_STREET({"closed" : [0]}), "traffic.closed[0]: the map has no such street"},
        {ON_THE_STREET({"closed" : [""]}), "a street's name or id"},
        {ON_THE_STREET({"closed" : [50.5]}), "a street's name or id"},
        {ON_THE_STREET({"closed" : "Mill Lane"}), "traffic.closed"},
        {ON_THE_STREET({"closd" : [50]}), "closed"},
        {ON_THE_STREET({"car_share" : 70}), "traffic.car_share"},
        {ON_THE_STREET({"headway" : 0}), "traffic.headway"},
        {ON_THE_STREET({"emissions" : {"car" : [ 1, 2, 3 ]}}), "traffic.emissions.car"},
        {ON_THE_STREET({"emissions" : {"car" : 0.4}}), "traffic.emissions.car"},
        {ON_THE_STREET({"emissions" : {"car" : [ 1, 1, 1, 1, 1, 1, 1, 1, 1 ]}}),
         "traffic.emissions.car"},
        {ON_THE_STREET({"emissions" : {"van" : [ 1, 1, 1, 1, 1, 1, 1, -1 ]}}),
         "traffic.emissions.van"},
        {ON_THE_STREET({"emissions" : {"truck" : [ 1, 1, 1, 1, 1, 1, 1, 1 ]}}), "truck"},
        {ON_THE_STREET({"bus_lines" : [ {"headway" : 60} ]}), "stops"},
        {ON_THE_STREET({"bus_lines" : [ {"stops" : [[ 0, 0 ]]} ]}), "2 to 1024 stops"},
        {ON_THE_STREET({"bus_lines" : [ {"stops" : [ [ 0, -30 ], [ 0, 900 ] ]} ]}),
         "the stop at [0, 900] has no street"},
        {ON_THE_STREET(true), "traffic"},
        {QUOTED({"burgh": 1, "map": {"size": 100}, "traffic": {}}),
                 "an empty square has no streets"}};
    burgh_test_refuse_each(cases, BURGH_COUNT(cases));
}

static void watch_rush_hour(const char *map) {
    char path[1024], text[2048];
    burgh_test_data_path(path, sizeof path, map);
    snprintf(
        text, sizeof text,
        QUOTED({"burgh": 1, "start_hour": 7.6, "map": {"osm": "%s"}, "traffic": {},
                     "air": {"model": "cells"},
                     "population": {"residents": 3000, "movement": "routed"}}),
                                                  path);
    burgh_world *world = burgh_test_world(text);
    assert_ok(burgh_world_step(world, 1000, &error));
    burgh_test_sightings seen =
        burgh_test_watch_vehicles(world, burgh_test_is_slow_build() ? 300 : 2000);
    print_message("%s: up to %u vehicles drove %.0f km, with %u overlaps and %u jumps.\n", map,
                  seen.most, seen.metres / 1000, seen.overlaps, seen.jumps);
    assert_true(seen.most > 20);
    assert_int_equal(seen.overlaps, 0);
    assert_true(seen.jumps < 2 + seen.metres / 4000);
    burgh_world_destroy(world);
}

/* The middle of Helsinki has many lanes, and many roads of a few metres. */
static void vehicles_on_real_maps_never_overlap_and_seldom_jump(void **state) {
    (void)state;
    watch_rush_hour("maps/neuss.osm.pbf");
    watch_rush_hour("maps/helsinki.osm.pbf");
    if (getenv("BURGH_TEST_FULL") != NULL) {
        watch_rush_hour("maps/geneva.osm.pbf");
        watch_rush_hour("maps/bad-hersfeld.osm.xml.gz");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(its_settings_reach_the_town_and_the_roads),
        cmocka_unit_test(a_name_closes_every_way_that_has_it_and_an_id_only_its_own),
        cmocka_unit_test(mistakes_are_refused_at_their_place),
        cmocka_unit_test(vehicles_on_real_maps_never_overlap_and_seldom_jump)};
    return cmocka_run_group_tests(tests, burgh_test_write_street_map,
                                  burgh_test_leave_scratch_folder);
}
