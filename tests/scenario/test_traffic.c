/* The key "traffic", and the vehicles of real towns as they are drawn. */
#include "scenario/scenarios.h"

#include "support/onlooker.h"

#include <stdio.h>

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
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(vehicles_on_real_maps_never_overlap_and_seldom_jump)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
