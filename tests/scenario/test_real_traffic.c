/* Traffic on every real map: few trips are stuck, none is lost or jumps, and none breaks the
 * one-way tags or the turn restrictions, which this reads from the file for itself. With
 * BURGH_TEST_FULL it is a whole day, and otherwise half an hour of the rush on the small maps. */
#include "support/check.h"

#include "formats/map/objects.h"
#include "traffic/traffic.h"

#include <burgh/io.h>
#include <burgh/town_traffic.h>

#include <stdlib.h>
#include <string.h>

#define RESIDENTS 3000
#define LOOK_TICKS 32
#define TOP_SPEED 36.0  /* Metres a second. */
#define SAME_PLACE 0.05 /* Metres. */

typedef struct node_place {
    int64_t id;
    burgh_point2 point;
} node_place;

/* A side of a one-way street, in the direction that is allowed. */
typedef struct one_way_side {
    uint64_t way;
    burgh_point2 from, to;
} one_way_side;

typedef struct restriction {
    uint64_t from, via, to; /* Ways. With no `via`, it is at `point`. */
    burgh_point2 point;
    bool is_only;
} restriction;

typedef struct map_rules {
    burgh_geographic origin;
    BURGH_ARRAY(node_place) nodes;
    BURGH_ARRAY(one_way_side) sides;
    BURGH_ARRAY(restriction) restrictions;
} map_rules;

static const char *tag_of(const burgh_osm_object *object, const char *key) {
    for (size_t index = 0; index < object->tag_count; index++) {
        if (strcmp(object->tags[index].key, key) == 0) {
            return object->tags[index].value;
        }
    }
    return "";
}

static int node_order(const void *left, const void *right) {
    return BURGH_COMPARE(((const node_place *)left)->id, ((const node_place *)right)->id);
}

static const node_place *find_node(const map_rules *rules, int64_t id) {
    return bsearch(&(node_place){.id = id}, rules->nodes.items, rules->nodes.count,
                   sizeof(node_place), node_order);
}

static void read_way(const burgh_osm_object *way, map_rules *rules) {
    const char *one_way = tag_of(way, "oneway");
    bool is_implied = strcmp(tag_of(way, "junction"), "roundabout") == 0 ||
                      strcmp(tag_of(way, "highway"), "motorway") == 0;
    bool is_reversed = strcmp(one_way, "-1") == 0;
    bool binds = is_reversed || strcmp(one_way, "yes") == 0 || (is_implied && one_way[0] == '\0');
    for (size_t index = 1; binds && index < way->part_count; index++) {
        const node_place *from = find_node(rules, way->parts[index - !is_reversed].id);
        const node_place *to = find_node(rules, way->parts[index - is_reversed].id);
        if (from != NULL && to != NULL) {
            const one_way_side side = {(uint64_t)way->id, from->point, to->point};
            assert_true(BURGH_ARRAY_PUSH(NULL, &rules->sides, side));
        }
    }
}

static void read_relation(const burgh_osm_object *relation, map_rules *rules) {
    const char *kind = tag_of(relation, "restriction");
    restriction found = {.point = {1e9, 1e9}, .is_only = strncmp(kind, "only_", 5) == 0};
    for (size_t index = 0; index < relation->part_count; index++) {
        const burgh_osm_part *part = &relation->parts[index];
        const node_place *node =
            part->role == BURGH_OSM_VIA_NODE ? find_node(rules, part->id) : NULL;
        found.from = part->role == BURGH_OSM_FROM ? (uint64_t)part->id : found.from;
        found.via = part->role == BURGH_OSM_VIA ? (uint64_t)part->id : found.via;
        found.to = part->role == BURGH_OSM_TO ? (uint64_t)part->id : found.to;
        found.point = node != NULL ? node->point : found.point;
    }
    if (kind[0] != '\0' && found.to != 0 &&
        strstr(tag_of(relation, "except"), "motorcar") == NULL) {
        assert_true(BURGH_ARRAY_PUSH(NULL, &rules->restrictions, found));
    }
}

static burgh_status read_object(const burgh_osm_object *object, void *context, burgh_error *error) {
    map_rules *rules = context;
    (void)error;
    if (object->type == BURGH_OSM_NODE) {
        const burgh_geographic place = {object->parts[0].longitude / BURGH_OSM_UNITS_PER_DEGREE,
                                        object->parts[0].latitude / BURGH_OSM_UNITS_PER_DEGREE};
        const node_place node = {object->id, burgh_project(rules->origin, place)};
        assert_true(BURGH_ARRAY_PUSH(NULL, &rules->nodes, node));
    } else {
        (object->type == BURGH_OSM_WAY ? read_way : read_relation)(object, rules);
    }
    return BURGH_OK;
}

static void read_rules(const char *path, map_rules *rules) {
    burgh_osm_source source = {.name = path, .path = path};
    burgh_bytes text = {0};
    burgh_map_texts members = {0};
    if (strstr(path, ".pbf") == NULL) {
        assert_ok(burgh_input_read_text(path, 1U << 30, &text, &error));
        assert_true(burgh_map_xml_tidy(path, NULL, &text, &members));
        source = (burgh_osm_source){path, NULL, text.data, text.size, true};
    }
    assert_ok(burgh_osm_visit(&source, BURGH_OSM_NODE, read_object, rules, &error));
    assert_non_null(rules->nodes.items);
    qsort(rules->nodes.items, rules->nodes.count, sizeof(node_place), node_order);
    assert_ok(
        burgh_osm_visit(&source, BURGH_OSM_WAY | BURGH_OSM_RELATION, read_object, rules, &error));
    BURGH_ARRAY_FREE(NULL, &members);
    burgh_bytes_release(&text);
}

/* What the test knows of each road, and of the trip in each row. */
typedef struct road_facts {
    uint64_t way;
    burgh_point2 start, end;
    bool is_restricted;
} road_facts;

typedef struct trip_facts {
    burgh_entity entity;
    uint64_t route; /* A hash. */
    double metres;  /* Along that. */
} trip_facts;

typedef struct observer {
    const burgh_traffic *traffic;
    map_rules rules;
    road_facts *roads;
    BURGH_ARRAY(trip_facts) trips;
    uint32_t restricted_turns; /* That were checked. */
} observer;

static void learn_roads(observer *watch, const burgh_world *world) {
    watch->roads = calloc(watch->traffic->roads.rows.count, sizeof *watch->roads);
    assert_non_null(watch->roads);
    burgh_traffic_road_def road = {.struct_size = sizeof road};
    for (uint32_t row = 0; burgh_traffic_road_at(world, row, &road, NULL); row++) {
        burgh_town_street_def street = {.struct_size = sizeof street};
        assert_true(burgh_town_street_find(world, road.street, &street));
        road_facts *facts = &watch->roads[row];
        *facts = (road_facts){street.way, road.points[0], road.points[road.point_count - 1], false};
        for (uint32_t index = 0; index < watch->rules.restrictions.count; index++) {
            facts->is_restricted |= watch->rules.restrictions.items[index].from == street.way;
        }
    }
}

static void check_turn(observer *watch, const uint32_t *route, uint32_t count,
                       const restriction *rule) {
    const road_facts *roads = watch->roads;
    uint32_t next = 1;
    while (next < count && roads[route[next]].way == rule->via) {
        next++;
    }
    bool is_there = rule->via != 0
                        ? next > 1
                        : burgh_point2_distance(roads[route[0]].end, rule->point) < SAME_PLACE;
    if (is_there && next < count) {
        watch->restricted_turns++;
        if ((roads[route[next]].way == rule->to) != rule->is_only) {
            fail_msg("A turn from way %lld to way %lld is forbidden.", (long long)rule->from,
                     (long long)roads[route[next]].way);
        }
    }
}

static void check_route(observer *watch, const burgh_drive_row *drive) {
    const uint32_t *route = drive->route.items;
    for (uint32_t step = 0; step + 1 < drive->route.count; step++) {
        const road_facts *road = &watch->roads[route[step]];
        assert_true(burgh_point2_distance(road->end, watch->roads[route[step + 1]].start) == 0);
        bool is_bound = road->is_restricted && drive->kind != BURGH_VEHICLE_BICYCLE;
        for (uint32_t index = 0; is_bound && index < watch->rules.restrictions.count; index++) {
            const restriction *rule = &watch->rules.restrictions.items[index];
            if (rule->from == road->way) {
                check_turn(watch, route + step, drive->route.count - step, rule);
            }
        }
    }
}

/* A route holds the roads that have been driven and those to come. */
static void look_at_trips(observer *watch, const burgh_world *world) {
    const burgh_traffic *traffic = watch->traffic;
    uint32_t under_way = 0;
    for (uint32_t index = 0; index < traffic->drives.count; index++) {
        if (index == watch->trips.count) {
            assert_true(BURGH_ARRAY_PUSH(NULL, &watch->trips, (trip_facts){0}));
        }
        const burgh_drive_row *drive = burgh_drive_at(traffic, index + 1);
        under_way += drive->stage != BURGH_DRIVE_NONE;
        if (drive->stage != BURGH_DRIVE_DRIVING) {
            continue;
        }
        const uint32_t *route = drive->route.items;
        trip_facts now = {drive->entity, drive->entity.generation,
                          burgh_drive_free_front(drive, burgh_road_row_at(traffic, drive->road),
                                                 burgh_traffic_now(world))};
        for (uint32_t step = 0; step < drive->route.count; step++) {
            now.route = now.route * 1000003 + route[step];
            now.metres += step < drive->step ? burgh_road_row_at(traffic, route[step])->length : 0;
        }
        trip_facts *before = &watch->trips.items[index];
        assert_int_equal(route[drive->step], drive->road);
        if (now.route != before->route) {
            check_route(watch, drive);
        }
        if (burgh_entity_equal(now.entity, before->entity)) {
            assert_between(now.metres - before->metres, -0.01,
                           TOP_SPEED * LOOK_TICKS * burgh_world_tick_seconds(world) + 0.1);
        }
        *before = now;
    }
    assert_int_equal(under_way, traffic->totals.under_way);
}

/* Returns how many roads of one-way streets motor vehicles have used. */
static uint32_t check_one_way_streets(const observer *watch) {
    uint32_t used = 0;
    for (uint32_t row = 0; row < watch->traffic->roads.rows.count; row++) {
        const burgh_road_row *road = burgh_road_row_at(watch->traffic, row);
        const burgh_point2 *points = road->points.items;
        burgh_point2 middle = burgh_point2_between(points[0], points[1], 0.5);
        const one_way_side *nearest = NULL;
        double least = 1e9;
        for (uint32_t index = 0; road->vehicles > 0 && index < watch->rules.sides.count; index++) {
            const one_way_side *side = &watch->rules.sides.items[index];
            if (side->way == watch->roads[row].way &&
                burgh_segment_distance(side->from, side->to, middle) < least) {
                least = burgh_segment_distance(side->from, side->to, middle);
                nearest = side;
            }
        }
        if (nearest != NULL) {
            used++;
            assert_between(burgh_vector2_dot(burgh_direction(points[0], points[1]),
                                             burgh_direction(nearest->from, nearest->to)),
                           0.9, 1.1);
        }
    }
    return used;
}

static burgh_world *make_town(const char *path, double hour) {
    burgh_map *map;
    burgh_world *world;
    assert_ok(burgh_map_read(path, NULL, NULL, &map, &error));
    assert_ok(burgh_world_create(BURGH_DEF(burgh_world_def, .seed = 1), &world, &error));
    assert_ok(burgh_map_build(map, world, &error));
    burgh_map_destroy(map);
    burgh_daily_life_settings life;
    burgh_daily_life_settings_init(&life, sizeof life);
    life.movement = BURGH_MOVEMENT_ROUTED;
    assert_ok(burgh_daily_life_configure(world, &life, &error));
    assert_ok(burgh_town_populate(world, BURGH_DEF(burgh_population_def, .residents = RESIDENTS),
                                  &error));
    assert_ok(burgh_town_start_at(world, hour, &error));
    assert_ok(burgh_town_start_traffic(world, NULL, &error));
    return world;
}

typedef struct real_map {
    const char *file;
    bool is_large;
    uint32_t least_turns; /* Checked against a restriction: the smallest maps have none. */
} real_map;

static void traffic_flows_and_keeps_the_rules(void **state) {
    const real_map *real = *state;
    bool is_full = getenv("BURGH_TEST_FULL") != NULL && !burgh_test_is_slow_build();
    char path[1024];
    burgh_test_data_path(path, sizeof path, real->file);
    if (real->is_large && !is_full) {
        print_message("Skipped: set BURGH_TEST_FULL to run %s.\n", real->file);
        skip();
    }
    burgh_world *world = make_town(path, is_full ? 3 : 7.5);
    observer watch = {.traffic = burgh_traffic_of(world)};
    assert_true(burgh_projection_find(world, &watch.rules.origin));
    read_rules(path, &watch.rules);
    learn_roads(&watch, world);
    while (burgh_world_tick(world) < BURGH_TICKS_PER_DAY / (is_full ? 1 : 48)) {
        assert_ok(burgh_world_step(world, LOOK_TICKS, &error));
        look_at_trips(&watch, world);
    }
    uint32_t one_way_roads = check_one_way_streets(&watch);
    const burgh_traffic_summary *totals = &watch.traffic->totals;
    burgh_town_summary town = {.struct_size = sizeof town};
    assert_ok(burgh_town_summarise(world, &town, &error));
    print_message("%llu trips: %llu stuck, %llu with no route, %llu turned away, %u under way. "
                  "%u one-way roads, %u restricted turns.\n",
                  (unsigned long long)totals->sent, (unsigned long long)totals->stuck,
                  (unsigned long long)totals->no_route, (unsigned long long)totals->turned_away,
                  totals->under_way, one_way_roads, watch.restricted_turns);
    assert_true(totals->sent >= 50 && one_way_roads > 0);
    assert_true(watch.restricted_turns >= real->least_turns);
    assert_true(totals->stuck * 1000 <= totals->sent);
    assert_true(town.trips_stuck * 1000 <= town.trips_started);
    assert_int_equal(totals->no_route, 0);
    assert_int_equal(totals->arrived + totals->under_way, totals->sent);
    /* The day ends at three in the morning, when every jam has to have gone. */
    assert_true(!is_full || (totals->under_way * 1000ULL <= totals->sent + 5000 &&
                             town.trips_under_way * 100 <= RESIDENTS));
    void *const blocks[] = {watch.rules.nodes.items, watch.rules.sides.items,
                            watch.rules.restrictions.items, watch.trips.items};
    for (uint32_t index = 0; index < BURGH_COUNT(blocks); index++) {
        burgh_release(NULL, blocks[index]);
    }
    free(watch.roads);
    burgh_world_destroy(world);
}

#define ON_MAP(file, ...)                                                                          \
    {                                                                                              \
        file, traffic_flows_and_keeps_the_rules, NULL, NULL, &(real_map) {                         \
            "maps/" file, __VA_ARGS__                                                              \
        }                                                                                          \
    }

int main(int argument_count, char **arguments) {
    const struct CMUnitTest tests[] = {
        ON_MAP("west-oakland.osm.bz2", false, 0),     ON_MAP("munich-josm-edited.osm", false, 0),
        ON_MAP("helsinki.osm.pbf", false, 100),       ON_MAP("neuss.osm.pbf", false, 100),
        ON_MAP("bad-hersfeld.osm.xml.gz", true, 100), ON_MAP("geneva.osm.pbf", true, 100)};
    if (argument_count > 1) {
        cmocka_set_test_filter(arguments[1]);
    }
    return cmocka_run_group_tests(tests, NULL, NULL);
}
