/* OpenStreetMap files, made here square by square, and the real ones. */
#include "scratch.h"

#include "formats/map/map.h"

#include <stdio.h>
#include <string.h>

#define TAG(key, value) "<tag k='" key "' v='" value "'/>"
#define HOUSE TAG("building", "house")
#define BUILDING TAG("building", "yes")

/* XML in which places are given in metres from `origin`. */
typedef struct sketch {
    burgh_geographic origin;
    char text[32768];
    size_t size;
} sketch;

#define ADD(drawing, ...)                                                                          \
    ((drawing)->size += (size_t)snprintf((drawing)->text + (drawing)->size,                        \
                                         sizeof(drawing)->text - (drawing)->size, __VA_ARGS__))

static void add_node(sketch *drawing, int id, double x, double y, const char *tags) {
    burgh_geographic place = burgh_unproject(drawing->origin, (burgh_point2){x, y});
    ADD(drawing, "<node id='%d' lon='%.7f' lat='%.7f'>%s</node>\n", id, place.longitude,
        place.latitude, tags);
}

/* Its nodes are numbered from ten times its id. */
static void add_square(sketch *drawing, int id, double x, double y, double side, const char *tags) {
    ADD(drawing, "<way id='%d'>", id);
    for (int corner = 0; corner <= 4; corner++) {
        ADD(drawing, "<nd ref='%d'/>", id * 10 + corner % 4);
    }
    ADD(drawing, "%s</way>\n", tags);
    for (int corner = 0; corner < 4; corner++) {
        add_node(drawing, id * 10 + corner, x + side * (corner == 1 || corner == 2 ? 0.5 : -0.5),
                 y + side * (corner >= 2 ? 0.5 : -0.5), "");
    }
}

static void add_line(sketch *drawing, int id, double y, double reach, const char *tags) {
    add_node(drawing, id * 10, -reach, y, "");
    add_node(drawing, id * 10 + 1, reach, y, "");
    ADD(drawing, "<way id='%d'><nd ref='%d'/><nd ref='%d'/>%s</way>\n", id, id * 10, id * 10 + 1,
        tags);
}

/* A house of 20 m at the origin, and 100 m of street. */
static void start_at(sketch *drawing, burgh_geographic origin) {
    *drawing = (sketch){.origin = origin};
    ADD(drawing, "<?xml version='1.0' encoding='utf8'?>\n<osm version='0.6'>\n");
    add_square(drawing, 1, 0, 0, 20, HOUSE);
    add_line(drawing, 2, -20, 50, TAG("highway", "residential"));
}

static void start(sketch *drawing) {
    start_at(drawing, (burgh_geographic){7, 50});
}

static burgh_status read_sketch(scratch *place, sketch *drawing, const burgh_map_def *settings,
                                burgh_map **map, burgh_error *error) {
    ADD(drawing, "</osm>\n");
    const char *path = scratch_text(place, "town.osm", drawing->text);
    drawing->size -= strlen("</osm>\n");
    return burgh_map_read(path, settings, &place->log, map, error);
}

static burgh_map *finish(scratch *place, sketch *drawing) {
    burgh_map *map = NULL;
    assert_ok(read_sketch(place, drawing, NULL, &map, &error));
    return map;
}

static uint64_t hash_of_town(const char *path) {
    burgh_map *map = NULL;
    burgh_world *world = NULL;
    assert_ok(burgh_map_read(path, NULL, NULL, &map, &error));
    assert_ok(burgh_world_create(NULL, &world, &error));
    assert_ok(burgh_map_build(map, world, &error));
    assert_ok(burgh_town_commit(world, &error));
    burgh_town_summary town = {.struct_size = sizeof town};
    burgh_geographic origin = {0};
    assert_ok(burgh_town_summarise(world, &town, &error));
    assert_true(town.buildings == 3 && town.parks == 1 && town.chimneys == 1);
    assert_true(burgh_projection_find(world, &origin) &&
                origin.latitude == map->summary.origin.latitude);
    uint64_t hash = burgh_world_hash(world);
    burgh_world_destroy(world);
    burgh_map_destroy(map);
    return hash;
}

/* The PBF is sorted by id, and the XML is not. */
static void every_format_and_order_builds_the_same_town(void **state) {
    (void)state;
    uint64_t hash = hash_of_town(SEED("map/town.osm"));
    assert_true(hash_of_town(SEED("map/town.osm.gz")) == hash);
    assert_true(hash_of_town(SEED("map/town.osm.bz2")) == hash);
    assert_true(hash_of_town(SEED("map/town.osm.pbf")) == hash);
}

static void the_frame_fits_the_buildings_anywhere_on_earth(void **state) {
    const burgh_geographic origins[] = {{7, 50}, {-58.4, -34.6}, {179.9995, -16.8}, {0, 0}};
    for (size_t index = 0; index < BURGH_COUNT(origins); index++) {
        sketch drawing;
        start_at(&drawing, origins[index]);
        add_square(&drawing, 3, 199, 99, 20, HOUSE);
        add_node(&drawing, 5, 30000, 30000, TAG("shop", "bakery"));
        add_line(&drawing, 4, 30, 9000, TAG("highway", "primary"));
        burgh_map *map = finish(*state, &drawing);
        burgh_point2 middle = burgh_project(origins[index], map->summary.origin);
        assert_near(middle.x, 99.5, 0.2);
        assert_near(middle.y, 49.5, 0.2);
        assert_true(map->summary.width == 420 && map->summary.height == 320);
        assert_near(map->summary.street_metres, 100 + 420, 0.1);
        assert_near(map->buildings.items[0].area, 400, 0.5);
        burgh_map_destroy(map);
    }
}

static void a_stray_building_does_not_stretch_the_frame(void **state) {
    scratch *place = *state;
    sketch drawing;
    start(&drawing);
    for (int id = 3; id < 8; id++) {
        add_square(&drawing, id, id * 30, 0, 20, HOUSE);
    }
    add_square(&drawing, 9, 400000, 0, 20, HOUSE);
    burgh_map *map = finish(place, &drawing);
    assert_true(map->summary.buildings == 6 && map->summary.width < 500);
    assert_contains(place->warnings, "far from all the others are left out: 1 of 7");
    burgh_map_destroy(map);
}

static void a_bbox_cuts_a_town_out(void **state) {
    sketch drawing;
    start(&drawing);
    add_square(&drawing, 3, 400, 0, 20, HOUSE);
    add_square(&drawing, 4, 200000, 0, 20, HOUSE);
    burgh_map *map = NULL;
    assert_fails(read_sketch(*state, &drawing, NULL, &map, &error), BURGH_ERROR_LIMIT, "--bbox");
    assert_ok(read_sketch(*state, &drawing,
                          BURGH_DEF(burgh_map_def, .bbox = {6.999, 49.999, 7.001, 50.001}), &map,
                          &error));
    assert_true(map->summary.buildings == 1 && map->summary.streets == 1);
    burgh_map_destroy(map);
    assert_fails(read_sketch(*state, &drawing,
                             BURGH_DEF(burgh_map_def, .bbox = {49.9, 6.9, 50.1, 7.1}), &map,
                             &error),
                 BURGH_ERROR_BAD_DATA, "longitudes come first");
    assert_fails(read_sketch(*state, &drawing, BURGH_DEF(burgh_map_def, .bbox = {7, 6, 51, 5}),
                             &map, &error),
                 BURGH_ERROR_INVALID_ARGUMENT, "west, south, east and north");
}

static void deleted_and_outdated_objects_are_left_out(void **state) {
    sketch drawing;
    start(&drawing);
    add_square(&drawing, -3, 50, 0, 20, HOUSE TAG("note", "action=\"delete\" >"));
    add_square(&drawing, 4, 100, 0, 20, HOUSE);
    ADD(&drawing,
        "<way id='4' version='2' visible='false'/>\n<!-- <way action='delete'> -->\n"
        "<way id='5' action = \"delete\" visible='true'><nd ref='10'/><nd ref='11'/>"
        "<nd ref='12'/><nd ref='10'/>" HOUSE "</way>\n"
        "<node action='delete' id='6' lat='50' lon='7'>" TAG(
            "man_made", "chimney") "</node><node id='7' action='delete' lat='50' lon='7'/>");
    add_square(&drawing, 8, 150, 0, 20, HOUSE);
    burgh_map *map = finish(*state, &drawing);
    assert_true(map->summary.buildings == 3 && map->summary.chimneys == 0);
    assert_true(map->buildings.items[0].id == (uint64_t)-3 && map->buildings.items[2].id == 8);
    burgh_map_destroy(map);
}

static void the_first_building_may_be_the_broken_one(void **state) {
    sketch drawing;
    start(&drawing);
    ADD(&drawing, "<way id='-1'><nd ref='10'/><nd ref='11'/>" HOUSE "</way>");
    burgh_map *map = finish(*state, &drawing);
    assert_true(map->summary.buildings == 1 && map->summary.incomplete_buildings == 1);
    burgh_map_destroy(map);
}

static void a_multipolygon_keeps_its_courtyard(void **state) {
    scratch *place = *state;
    sketch drawing;
    start(&drawing);
    add_square(&drawing, 3, 100, 0, 40, "");
    add_square(&drawing, 4, 100, 0, 20, "");
    const char *relation = "<relation id='%d'><member type='way' ref='4' role='inner'/>"
                           "<member type='way' ref='5' role='outer'/><member type='way' ref='%d' "
                           "role='outer'/>" TAG("type", "multipolygon") BUILDING "</relation>";
    ADD(&drawing, "<way id='5'><nd ref='30'/><nd ref='31'/><nd ref='32'/></way>"
                  "<way id='6'><nd ref='30'/><nd ref='33'/><nd ref='32'/></way>");
    ADD(&drawing, relation, 1, 6);
    ADD(&drawing, relation, 2, 999);
    burgh_map *map = finish(place, &drawing);
    assert_true(map->summary.buildings == 2 && map->summary.incomplete_buildings == 1);
    const burgh_map_feature *block = &map->buildings.items[1];
    assert_true(block->id == (UINT64_C(1) << 62) + 1 && block->ring_count == 2);
    assert_near(block->area, 1600 - 400, 1);
    assert_contains(place->warnings, "not whole");
    burgh_map_destroy(map);
}

static void a_use_follows_from_tags_then_marks_then_land_then_size(void **state) {
    const struct {
        const char *tags, *inside, *land;
        double side;
        burgh_building_use use;
    } cases[] = {
        {BUILDING, "", "", 12, BURGH_USE_HOME},
        {BUILDING, "", "", 4, BURGH_USE_OTHER},
        {BUILDING, "", "", 60, BURGH_USE_WORK},
        {TAG("building", "garage"), "", TAG("landuse", "residential"), 12, BURGH_USE_OTHER},
        {HOUSE, "", TAG("landuse", "industrial"), 12, BURGH_USE_HOME},
        {BUILDING, "", TAG("landuse", "industrial"), 12, BURGH_USE_INDUSTRY},
        {BUILDING, "", TAG("amenity", "school"), 12, BURGH_USE_SCHOOL},
        {BUILDING TAG("shop", "bakery"), "", "", 12, BURGH_USE_SHOP},
        {BUILDING TAG("office", "lawyer"), "", "", 12, BURGH_USE_WORK},
        {TAG("building", "apartments"), TAG("amenity", "cafe"), "", 12, BURGH_USE_MIXED},
        {BUILDING, TAG("shop", "supermarket"), "", 40, BURGH_USE_SHOP},
        {BUILDING, TAG("amenity", "bench"), "", 12, BURGH_USE_HOME},
        {TAG("building", "observatory"), "", "", 12, BURGH_USE_OTHER},
        {TAG("building", "maisonette"), "", TAG("landuse", "residential"), 12, BURGH_USE_HOME},
        {TAG("building", "barn") TAG("building:use", "residential"), "", "", 12, BURGH_USE_HOME},
        {HOUSE TAG("disused:building", "house"), "", "", 12, BURGH_USE_OTHER},
        {BUILDING TAG("building:levels", "0"), "", "", 12, BURGH_USE_OTHER},
        {BUILDING TAG("amenity", "prison"), "", "", 12, BURGH_USE_WORK},
        {BUILDING TAG("power", "generator"), "", "", 12, BURGH_USE_OTHER},
        {BUILDING TAG("amenity", "nursing_home"), "", "", 12, BURGH_USE_HOME},
        {BUILDING TAG("amenity", "cafe") TAG("building:levels", "4"), "", "", 12, BURGH_USE_MIXED},
    };
    for (size_t index = 0; index < BURGH_COUNT(cases); index++) {
        sketch drawing;
        start(&drawing);
        add_square(&drawing, 3, 200, 0, cases[index].side, cases[index].tags);
        add_node(&drawing, 4, 201, 1, cases[index].inside);
        add_square(&drawing, 5, 200, 0, 100, cases[index].land);
        burgh_map *map = finish(*state, &drawing);
        assert_int_equal(map->buildings.items[1].use, cases[index].use);
        burgh_map_destroy(map);
    }
}

static void heights_and_levels_are_read_with_their_units(void **state) {
    const struct {
        const char *height, *levels;
        double metres, storeys;
    } cases[] = {{"12.13 m", "1;3", 12.13, 3}, {"12,5m", "2.5", 12.5, 2.5},
                 {"40 ft", "2-4", 12.192, 4},  {"12&apos;6\"", "two", 3.81, 0},
                 {"5 cubits", "9999", 0, 0},   {"", "", 0, 0}};
    for (size_t index = 0; index < BURGH_COUNT(cases); index++) {
        sketch drawing;
        char tags[200];
        snprintf(tags, sizeof tags, HOUSE TAG("height", "%s") TAG("building:levels", "%s"),
                 cases[index].height, cases[index].levels);
        start(&drawing);
        add_square(&drawing, 3, 50, 0, 20, tags);
        burgh_map *map = finish(*state, &drawing);
        assert_near(map->buildings.items[1].traits.height, cases[index].metres, 1e-4);
        assert_near(map->buildings.items[1].traits.levels, cases[index].storeys, 0);
        burgh_map_destroy(map);
    }
}

static void streets_get_their_class_level_and_access(void **state) {
    enum { ABSENT = -1 };
    const struct {
        const char *tags;
        int street_class, level;
        bool closed;
    } cases[] = {
        {TAG("highway", "steps"), BURGH_STREET_PATH, 0, false},
        {TAG("highway", "primary") TAG("bridge", "yes"), BURGH_STREET_MAIN, 1, false},
        {TAG("highway", "footway") TAG("tunnel", "yes") TAG("layer", "-2"), BURGH_STREET_PATH, -2,
         false},
        {TAG("highway", "service") TAG("tunnel", "building_passage") TAG("layer", "-1"),
         BURGH_STREET_SERVICE, 0, false},
        {TAG("highway", "tertiary") TAG("foot", "no"), BURGH_STREET_SECONDARY, 0, true},
        {TAG("highway", "motorway"), BURGH_STREET_MOTORWAY, 0, true},
        {TAG("highway", "cycleway") TAG("foot", "no"), BURGH_STREET_PATH, 0, true},
        {TAG("highway", "footway") TAG("access", "no"), ABSENT, 0, false},
        {TAG("highway", "construction"), ABSENT, 0, false},
    };
    for (size_t index = 0; index < BURGH_COUNT(cases); index++) {
        sketch drawing;
        start(&drawing);
        add_line(&drawing, 3, 30, 50, cases[index].tags);
        burgh_map *map = finish(*state, &drawing);
        assert_int_equal(map->streets.count, cases[index].street_class == ABSENT ? 1 : 2);
        if (map->streets.count == 2) {
            burgh_map_traits traits = map->streets.items[1].traits;
            assert_int_equal(traits.street_class, cases[index].street_class);
            assert_true(traits.level == cases[index].level);
            assert_int_equal((traits.flags & BURGH_TRAIT_CLOSED) != 0, cases[index].closed);
        }
        burgh_map_destroy(map);
    }
}

static void roads_get_their_directions_lanes_and_limits(void **state) {
    enum { CARS = BURGH_MODE_MOTOR, MOTORS = CARS | BURGH_MODE_BUS, ALL = BURGH_MODE_VEHICLES };
    const struct {
        const char *tags;
        uint8_t barred[2], lanes[2];
        double kilometres_an_hour;
    } cases[] = {
        {"", {0, 0}, {0, 0}, 0},
        {TAG("oneway", "yes") TAG("lanes", "3") TAG("maxspeed", "70"), {0, ALL}, {3, 1}, 70},
        {TAG("oneway", "-1") TAG("maxspeed", "30 mph"), {ALL, 0}, {0, 0}, 48.28},
        {TAG("junction", "roundabout") TAG("maxspeed", "DE:urban"), {0, ALL}, {0, 0}, 50},
        {TAG("oneway", "yes") TAG("oneway:bicycle", "no"), {0, MOTORS}, {0, 0}, 0},
        {TAG("lanes", "4"), {0, 0}, {2, 2}, 0},
        {TAG("lanes", "4") TAG("lanes:backward", "1"), {0, 0}, {3, 1}, 0},
        {TAG("motor_vehicle", "no") TAG("psv", "yes"), {CARS, CARS}, {0, 0}, 0},
        {TAG("access", "no") TAG("foot", "yes"), {ALL, ALL}, {0, 0}, 0},
        {TAG("motor_vehicle:backward", "no") TAG("maxspeed", "fast"), {0, MOTORS}, {0, 0}, 0},
    };
    for (size_t index = 0; index < BURGH_COUNT(cases); index++) {
        sketch drawing;
        char tags[300];
        snprintf(tags, sizeof tags, TAG("highway", "secondary") "%s", cases[index].tags);
        start(&drawing);
        add_line(&drawing, 3, 30, 50, tags);
        burgh_map *map = finish(*state, &drawing);
        const burgh_map_road *road = &map->streets.items[1].traits.road;
        assert_memory_equal(road->barred, cases[index].barred, 2);
        assert_memory_equal(road->lanes, cases[index].lanes, 2);
        assert_near(road->speed_limit * 3.6, cases[index].kilometres_an_hour, 0.01);
        burgh_map_destroy(map);
    }
}

/* Street 2 runs east to node 21, from which 3 goes north, 4 east and 5 south. 6 carries on from 3.
 */
static burgh_world *crossroads(scratch *place, const char *more) {
    sketch drawing;
    start(&drawing);
    const int ends[][4] = {{3, 21, 50, 20}, {4, 21, 90, -20}, {5, 21, 50, -60}, {6, 30, 90, 20}};
    for (size_t index = 0; index < BURGH_COUNT(ends); index++) {
        const int *end = ends[index];
        add_node(&drawing, end[0] * 10, end[2], end[3],
                 end[0] == 4 ? TAG("highway", "traffic_signals") : "");
        ADD(&drawing,
            "<way id='%d'><nd ref='%d'/><nd ref='%d'/>" TAG("highway", "residential") "</way>",
            end[0], end[1], end[0] * 10);
    }
    ADD(&drawing, "%s", more);
    burgh_map *map = finish(place, &drawing);
    burgh_world *world = NULL;
    assert_ok(burgh_world_create(NULL, &world, &error));
    assert_ok(burgh_map_build(map, world, &error));
    burgh_map_destroy(map);
    return world;
}

#define RESTRICTION(via_type, via, to, tags)                                                       \
    "<relation id='1'><member type='way' ref='2' role='from'/><member type='" via_type             \
    "' ref='" via "' role='via'/><member type='way' ref='" to                                      \
    "' role='to'/>" TAG("type", "restriction") tags "</relation>"

static void restrictions_become_forbidden_turns(void **state) {
    const struct {
        const char *relation;
        uint32_t count;
        uint64_t to[3], via;
        uint8_t modes;
    } cases[] = {
        {RESTRICTION("node", "21", "3",
                     TAG("restriction", "no_left_turn") TAG("except", "bicycle;psv")),
         1,
         {3},
         0,
         BURGH_MODE_MOTOR},
        {RESTRICTION("node", "21", "4", TAG("restriction", "only_straight_on")),
         3,
         {2, 3, 5},
         0,
         BURGH_MODE_VEHICLES},
        {RESTRICTION("way", "3", "6", TAG("restriction", "no_right_turn")),
         1,
         {6},
         3,
         BURGH_MODE_VEHICLES},
        {RESTRICTION("node", "21", "3", TAG("restriction:hgv", "no_left_turn")), 0, {0}, 0, 0},
        {RESTRICTION("node", "21", "99", TAG("restriction", "only_left_turn")), 0, {0}, 0, 0},
    };
    for (size_t index = 0; index < BURGH_COUNT(cases); index++) {
        burgh_world *world = crossroads(*state, cases[index].relation);
        burgh_town_street_def street = {.struct_size = sizeof street};
        assert_true(burgh_town_street_find(world, 2, &street));
        assert_int_equal(street.rule_count, cases[index].count);
        for (uint32_t rule = 0; rule < street.rule_count; rule++) {
            const burgh_street_rule wanted = {1, BURGH_RULE_NO_TURN,    {cases[index].modes, 0},
                                              0, cases[index].to[rule], cases[index].via};
            assert_memory_equal(&street.rules[rule], &wanted, sizeof wanted);
        }
        assert_true(burgh_town_street_find(world, 4, &street));
        assert_true(street.rule_count == 1 && street.rules[0].kind == BURGH_RULE_SIGNAL &&
                    street.rules[0].point == 1);
        burgh_world_destroy(world);
    }
}

static void a_building_with_no_name_takes_its_address(void **state) {
    burgh_world *world =
        crossroads(*state, "<node id='99' lon='7' lat='50'>" TAG("addr:street", "Hafenstraße")
                               TAG("addr:housenumber", "12") TAG("name", "A flat") "</node>");
    burgh_building_def house = {.struct_size = sizeof house};
    assert_true(burgh_building_at(world, 0, &house, NULL));
    assert_string_equal(house.name, "Hafenstraße 12");
    burgh_world_destroy(world);
}

static void a_street_does_not_leap_over_a_missing_node(void **state) {
    sketch drawing;
    start(&drawing);
    ADD(&drawing, "<way id='3'><nd ref='10'/><nd ref='11'/><nd ref='999'/><nd ref='12'/>"
                  "<nd ref='13'/>" TAG("highway", "path") "</way>");
    burgh_map *map = finish(*state, &drawing);
    assert_true(map->streets.count == 3 && map->streets.items[1].id != map->streets.items[2].id);
    assert_near(map->summary.street_metres, 100 + 20 + 20, 0.1);
    burgh_map_destroy(map);
}

static void a_faulty_map_is_refused_with_the_cause(void **state) {
    const char *const cases[][2] = {
        {"<osm version='0.6'><node id='1' lat='1' lon='1'/></osm>", "no buildings"},
        {"<osm version='0.6'><way id='1'><nd ref='1' lat='0' lon='0'/><nd ref='2' lat='0.001' "
         "lon='0'/><nd ref='3' lat='0' lon='0.001'/><nd ref='1'/>" HOUSE "</way></osm>",
         "no streets"},
        {"<osm version='0.6'>\n<node id='1' lat='1' lon='1'/>\n<way",
         "a.osm:3: the map's XML is cut"},
        {"<!DOCTYPE html><html>429</html>", "a web page"},
        {"time,speed,direction\n", "this is a table"},
    };
    burgh_map *map = NULL;
    for (size_t index = 0; index < BURGH_COUNT(cases); index++) {
        assert_fails(burgh_map_read(scratch_text(*state, "a.osm", cases[index][0]), NULL, NULL,
                                    &map, &error),
                     BURGH_ERROR_BAD_DATA, cases[index][1]);
    }
    assert_fails(burgh_map_read(SEED("map/zero-in-a-tag.pbf"), NULL, NULL, &map, &error),
                 BURGH_ERROR_BAD_DATA, "a tag holds a zero byte");
    burgh_bytes whole;
    assert_ok(burgh_input_read(SEED("map/town.osm.pbf"), BURGH_MEGABYTE, &whole, &error));
    assert_fails(burgh_map_read(scratch_bytes(*state, "a.pbf", whole.data, whole.size - 9), NULL,
                                NULL, &map, &error),
                 BURGH_ERROR_BAD_DATA, "a.pbf: the map is cut off");
    assert_fails(burgh_map_read(scratch_sparse(*state, whole.data, whole.size, 1 << 30), NULL, NULL,
                                &map, &error),
                 BURGH_ERROR_LIMIT, "--bbox");
    burgh_bytes_release(&whole);
}

/* The counts are of closed building ways and building relations, as pyosmium gives them. A few are
 * underground or drawn twice, and in Helsinki up to 56 lack nodes or ways. */
static void real_maps_give_their_known_figures(void **state) {
    (void)state;
    const struct {
        const char *name;
        uint32_t least, most;
        double width, height; /* The most that the buildings may span. */
    } cases[] = {
        {"maps/neuss.osm.pbf", 2300, 2305, 2380, 4600},
        {"maps/geneva.osm.pbf", 11660, 11681, 4770, 3890},
        {"maps/helsinki.osm.pbf", 440, 500, 1020, 1670},
        {"maps/bad-hersfeld.osm.xml.gz", 11270, 11280, 10200, 5930},
        {"maps/west-oakland.osm.bz2", 23, 23, 410, 530},
        {"maps/munich-josm-edited.osm", 171, 171, 580, 1290},
    };
    for (size_t index = 0; index < BURGH_COUNT(cases); index++) {
        char path[512];
        burgh_test_data_path(path, sizeof path, cases[index].name);
        burgh_map *map = NULL;
        assert_ok(burgh_map_read(path, NULL, NULL, &map, &error));
        const burgh_map_info *summary = burgh_map_describe(map);
        assert_between(summary->buildings, cases[index].least, cases[index].most);
        assert_between(summary->width - 200, 300, cases[index].width);
        assert_between(summary->height - 200, 300, cases[index].height);
        assert_true(summary->homes > summary->buildings / 5 && summary->street_metres > 1000);
        burgh_map_destroy(map);
    }
}

static void a_park_that_is_cut_to_the_frame_keeps_its_entrance(void **state) {
    sketch drawing;
    start(&drawing);
    add_node(&drawing, 30, 900, 30, "");
    add_node(&drawing, 31, 900, 90, "");
    add_node(&drawing, 32, 800, 90, "");
    add_node(&drawing, 33, 20, 90, TAG("entrance", "main"));
    add_node(&drawing, 34, 20, 30, "");
    ADD(&drawing,
        "<way id='3'><nd ref='30'/><nd ref='31'/><nd ref='32'/><nd ref='33'/><nd ref='34'/><nd "
        "ref='30'/>%s</way>",
        TAG("leisure", "park"));
    burgh_map *map = finish(*state, &drawing);
    assert_true(map->parks.count == 1 && map->parks.items[0].has_door);
    assert_near(map->parks.items[0].door.x, 20, 0.2);
    assert_near(map->parks.items[0].door.y, 90, 0.2);
    burgh_map_destroy(map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_format_and_order_builds_the_same_town),
        cmocka_unit_test(the_frame_fits_the_buildings_anywhere_on_earth),
        cmocka_unit_test(a_stray_building_does_not_stretch_the_frame),
        cmocka_unit_test(a_bbox_cuts_a_town_out),
        cmocka_unit_test(deleted_and_outdated_objects_are_left_out),
        cmocka_unit_test(the_first_building_may_be_the_broken_one),
        cmocka_unit_test(a_multipolygon_keeps_its_courtyard),
        cmocka_unit_test(a_use_follows_from_tags_then_marks_then_land_then_size),
        cmocka_unit_test(heights_and_levels_are_read_with_their_units),
        cmocka_unit_test(streets_get_their_class_level_and_access),
        cmocka_unit_test(roads_get_their_directions_lanes_and_limits),
        cmocka_unit_test(restrictions_become_forbidden_turns),
        cmocka_unit_test(a_building_with_no_name_takes_its_address),
        cmocka_unit_test(a_street_does_not_leap_over_a_missing_node),
        cmocka_unit_test(a_faulty_map_is_refused_with_the_cause),
        cmocka_unit_test(real_maps_give_their_known_figures),
        cmocka_unit_test(a_park_that_is_cut_to_the_frame_keeps_its_entrance),
    };
    return cmocka_run_group_tests(tests, scratch_set_up, scratch_tear_down);
}
