/* Describes the map to the world, checks one that was loaded, and looks things up in it. */
#include "town/map/builder.h"

#include <burgh/spatial.h>

#include "base/error.h"
#include "ecs/install.h"

#define FIELD(record, member, kind) BURGH_FIELD(record, member, BURGH_TYPE_##kind)
#define LIST(record, member, kind) FIELD(record, member, kind), .flags = BURGH_FIELD_LIST
#define ADDED(record, member, kind) FIELD(record, member, kind), .flags = BURGH_FIELD_ADDED
#define ADDED_LIST(record, member, kind)                                                           \
    FIELD(record, member, kind), .flags = BURGH_FIELD_LIST | BURGH_FIELD_ADDED
#define POINTS(record, member) LIST(record, member, RECORD), .layout = &point_layout
#define POINT(record, member)                                                                      \
    FIELD(record, member, DOUBLE), .unit = "m", .minimum = -2 * BURGH_TOWN_MAX_METRES,             \
                                   .maximum = 2 * BURGH_TOWN_MAX_METRES
#define LEVEL(record)                                                                              \
    FIELD(record, level, INT32), .minimum = -BURGH_MAX_LEVEL, .maximum = BURGH_MAX_LEVEL

static const burgh_field point_fields[] = {{POINT(burgh_point2, x)}, {POINT(burgh_point2, y)}};
static const burgh_layout point_layout = {BURGH_LAYOUT(burgh_point2, point_fields)};

static const burgh_field box_fields[] = {{POINT(burgh_extent, low)}, {POINT(burgh_extent, high)}};
static const burgh_layout box_layout = {BURGH_LAYOUT(burgh_extent, box_fields)};

static const burgh_field place_fields[] = {{FIELD(burgh_place, street, UINT32)},
                                           {FIELD(burgh_place, offset, FLOAT), .unit = "m"}};
static const burgh_layout place_layout = {BURGH_LAYOUT(burgh_place, place_fields)};

static const burgh_field rule_fields[] = {
    {FIELD(burgh_street_rule, point, UINT32)},
    {FIELD(burgh_street_rule, kind, UINT8), .maximum = BURGH_RULE_NO_TURN},
    {FIELD(burgh_street_rule, modes, UINT8), .maximum = BURGH_MODE_ALL},
    {FIELD(burgh_street_rule, to, UINT64)},
    {FIELD(burgh_street_rule, via, UINT64)}};
static const burgh_layout rule_layout = {BURGH_LAYOUT(burgh_street_rule, rule_fields)};

static const burgh_field street_fields[] = {
    {FIELD(burgh_street_row, id, UINT64)},
    {FIELD(burgh_street_row, serial, UINT64)},
    {LIST(burgh_street_row, name, UINT8)},
    {POINTS(burgh_street_row, points)},
    {FIELD(burgh_street_row, street_class, UINT32), .maximum = BURGH_STREET_MOTORWAY},
    {FIELD(burgh_street_row, flags, UINT32)},
    {LEVEL(burgh_street_row)},
    {FIELD(burgh_street_row, width, FLOAT), .unit = "m", .maximum = 100},
    {FIELD(burgh_street_row, emitting, BOOL)},
    {ADDED(burgh_street_row, roundabout, BOOL)},
    {ADDED(burgh_street_row, joins_at_points, BOOL)},
    {ADDED(burgh_street_row, no_doors, BOOL)},
    {ADDED(burgh_street_row, traffic_known, BOOL)},
    {ADDED(burgh_street_row, lanes, UINT8), .maximum = 16},
    {ADDED(burgh_street_row, barred, UINT8), .maximum = BURGH_MODE_ALL},
    {ADDED(burgh_street_row, closed, UINT8), .maximum = BURGH_MODE_ALL},
    {ADDED(burgh_street_row, speed_limit, FLOAT), .unit = "m/s", .maximum = 100},
    {ADDED(burgh_street_row, vehicles_per_day, FLOAT), .maximum = 1e6},
    {ADDED(burgh_street_row, lorry_share, FLOAT), .maximum = 1},
    {ADDED(burgh_street_row, grams_per_km_second, FLOAT), .unit = "g/km/s", .maximum = 1e6},
    {ADDED(burgh_street_row, way, UINT64)},
    {ADDED_LIST(burgh_street_row, rules, RECORD), .layout = &rule_layout}};
static const burgh_layout street_layout = {BURGH_LAYOUT(burgh_street_row, street_fields)};

static const burgh_field barrier_fields[] = {{FIELD(burgh_barrier_row, id, UINT64)},
                                             {POINTS(burgh_barrier_row, points)},
                                             {FIELD(burgh_barrier_row, has_gates, BOOL)}};
static const burgh_layout barrier_layout = {BURGH_LAYOUT(burgh_barrier_row, barrier_fields)};

static const burgh_field chimney_fields[] = {
    {FIELD(burgh_chimney_row, id, UINT64)},
    {FIELD(burgh_chimney_row, serial, UINT64)},
    {LIST(burgh_chimney_row, name, UINT8)},
    {POINT(burgh_chimney_row, position)},
    {FIELD(burgh_chimney_row, grams_per_second, DOUBLE), .unit = "g/s"},
    {FIELD(burgh_chimney_row, height, FLOAT), .unit = "m"},
    {FIELD(burgh_chimney_row, emitting, BOOL)},
    {ADDED(burgh_chimney_row, diameter, FLOAT), .unit = "m", .maximum = 100},
    {ADDED(burgh_chimney_row, exit_temperature, FLOAT), .unit = "K", .maximum = 2000},
    {ADDED(burgh_chimney_row, exit_velocity, FLOAT), .unit = "m/s", .maximum = 300},
    {ADDED(burgh_chimney_row, assumed, BOOL)}};
static const burgh_layout chimney_layout = {BURGH_LAYOUT(burgh_chimney_row, chimney_fields)};

static const burgh_field building_fields[] = {
    {FIELD(burgh_building_row, id, UINT64)},
    {FIELD(burgh_building_row, serial, UINT64)},
    {FIELD(burgh_building_row, entity, ENTITY)},
    {POINT(burgh_building_row, middle)},
    {POINT(burgh_building_row, door)},
    {FIELD(burgh_building_row, place, RECORD), .layout = &place_layout},
    {FIELD(burgh_building_row, part, UINT32)},
    {FIELD(burgh_building_row, use, UINT32), .maximum = BURGH_USE_MIXED},
    {POINTS(burgh_building_row, bends)},
    {LIST(burgh_building_row, name, UINT8)},
    {POINTS(burgh_building_row, points)},
    {LIST(burgh_building_row, ring_sizes, UINT32)},
    {POINT(burgh_building_row, wished_door)},
    {FIELD(burgh_building_row, openings, UINT64)},
    {FIELD(burgh_building_row, footprint, FLOAT), .unit = "m²", .maximum = 1e14},
    {FIELD(burgh_building_row, levels, FLOAT), .maximum = 200},
    {FIELD(burgh_building_row, height, FLOAT), .unit = "m", .maximum = 1000},
    {FIELD(burgh_building_row, has_wished_door, BOOL)},
    {FIELD(burgh_building_row, condemned, BOOL)},
    {FIELD(burgh_building_row, emitting, BOOL)},
    {ADDED(burgh_building_row, no_walls, BOOL)},
    {ADDED(burgh_building_row, residents, UINT32), .maximum = 1e6},
    {ADDED(burgh_building_row, jobs, UINT32), .maximum = 1e6},
    {ADDED(burgh_building_row, pupils, UINT32), .maximum = 1e6}};
static const burgh_layout building_layout = {BURGH_LAYOUT(burgh_building_row, building_fields)};

static const burgh_field segment_fields[] = {
    {POINT(burgh_segment_row, from)},
    {POINT(burgh_segment_row, to)},
    {LEVEL(burgh_segment_row)},
    {FIELD(burgh_segment_row, width, FLOAT), .unit = "m", .maximum = 100},
    {FIELD(burgh_segment_row, lane, FLOAT), .unit = "m", .maximum = 100},
    {FIELD(burgh_segment_row, removed, BOOL)},
    {FIELD(burgh_segment_row, joinable, BOOL)},
    {ADDED(burgh_segment_row, closed, BOOL)}};
static const burgh_layout segment_layout = {BURGH_LAYOUT(burgh_segment_row, segment_fields)};

static const burgh_field demolished_fields[] = {{FIELD(burgh_demolished, entity, ENTITY)},
                                                {POINT(burgh_demolished, middle)}};
static const burgh_layout demolished_layout = {BURGH_LAYOUT(burgh_demolished, demolished_fields)};

static const burgh_field map_fields[] = {
    {BURGH_ID_TABLE_FIELD(burgh_town_map, streets, &street_layout)},
    {BURGH_ID_TABLE_FIELD(burgh_town_map, buildings, &building_layout)},
    {BURGH_ID_TABLE_FIELD(burgh_town_map, chimneys, &chimney_layout)},
    {LIST(burgh_town_map, segments, RECORD), .layout = &segment_layout},
    {LIST(burgh_town_map, changed, RECORD), .layout = &box_layout},
    {LIST(burgh_town_map, ruins, RECORD), .layout = &demolished_layout},
    {LIST(burgh_town_map, name, UINT8)},
    {LIST(burgh_town_map, credit, UINT8)},
    {FIELD(burgh_town_map, longitude, DOUBLE), .unit = "°", .minimum = -180, .maximum = 180},
    {FIELD(burgh_town_map, latitude, DOUBLE), .unit = "°", .minimum = -90, .maximum = 90},
    {FIELD(burgh_town_map, serials_used, UINT64)},
    {FIELD(burgh_town_map, on_earth, BOOL)},
    {FIELD(burgh_town_map, streets_changed, BOOL)},
    {.name = "barriers",
     .type = BURGH_TYPE_RECORD,
     .offset = offsetof(burgh_town_map, barriers),
     .size = sizeof(burgh_list),
     .flags = BURGH_FIELD_LIST | BURGH_FIELD_ADDED,
     .layout = &barrier_layout},
    {ADDED(burgh_town_map, ground, UINT64)},
    {ADDED_LIST(burgh_town_map, edited_streets, UINT64)},
    {ADDED_LIST(burgh_town_map, edited_buildings, UINT64)},
    {ADDED_LIST(burgh_town_map, recut, RECORD), .layout = &box_layout}};
static const burgh_layout map_layout = {BURGH_LAYOUT(burgh_town_map, map_fields)};

static burgh_status check_name(const burgh_list *name, burgh_error *error) {
    return name->count == 0 || burgh_town_name(name)[name->count - 1] == '\0'
               ? BURGH_OK
               : BURGH_FAIL(error, BURGH_ERROR_BAD_DATA, "a name in the town's map has no end.");
}

burgh_status burgh_town_map_check(const burgh_town_map *map, burgh_error *error) {
    BURGH_TRY(burgh_layout_check(&map_layout, map, error));
    const burgh_street_row *streets = map->streets.rows.items;
    for (uint32_t index = 0; index < map->streets.rows.count; index++) {
        const burgh_list *points = &streets[index].points;
        BURGH_TRY(burgh_points_check(points->items, points->count, 2, "a street", error));
        BURGH_TRY(burgh_street_rules_check(streets[index].rules.items, streets[index].rules.count,
                                           points->count, "a street", error));
        BURGH_TRY(check_name(&streets[index].name, error));
    }
    const burgh_barrier_row *barriers = map->barriers.rows.items;
    for (uint32_t index = 0; index < map->barriers.rows.count; index++) {
        const burgh_list *points = &barriers[index].points;
        BURGH_TRY(burgh_points_check(points->items, points->count, 2, "a barrier", error));
    }
    const burgh_building_row *buildings = map->buildings.rows.items;
    for (uint32_t index = 0; index < map->buildings.rows.count; index++) {
        burgh_outline outline = burgh_building_outline(&buildings[index]);
        BURGH_TRY(burgh_outline_check(&outline, "a building", error));
        BURGH_TRY(check_name(&buildings[index].name, error));
    }
    const burgh_chimney_row *chimneys = map->chimneys.rows.items;
    for (uint32_t index = 0; index < map->chimneys.rows.count; index++) {
        BURGH_TRY(check_name(&chimneys[index].name, error));
    }
    const burgh_segment_row *segments = map->segments.items;
    for (uint32_t index = 0; index < map->segments.count; index++) {
        if (burgh_point2_distance(segments[index].from, segments[index].to) >
            2 * BURGH_LONGEST_SEGMENT) {
            return BURGH_FAIL(error, BURGH_ERROR_BAD_DATA, "a segment of street is too long.");
        }
    }
    BURGH_TRY(check_name(&map->name, error));
    return check_name(&map->credit, error);
}

static burgh_status index_boxes(const burgh_allocator *allocator, burgh_town_map *map,
                                burgh_error *error) {
    BURGH_TRY(
        burgh_box_index_reserve(allocator, &map->street_boxes, map->streets.rows.count, error));
    const burgh_street_row *streets = map->streets.rows.items;
    for (uint32_t row = 0; row < map->streets.rows.count; row++) {
        burgh_box_index_add(&map->street_boxes, burgh_line_box(&streets[row].points));
    }
    BURGH_TRY(
        burgh_box_index_reserve(allocator, &map->building_boxes, map->buildings.rows.count, error));
    const burgh_building_row *buildings = map->buildings.rows.items;
    for (uint32_t row = 0; row < map->buildings.rows.count; row++) {
        burgh_box_index_add(&map->building_boxes, burgh_building_box(&buildings[row]));
    }
    BURGH_TRY(
        burgh_box_index_reserve(allocator, &map->barrier_boxes, map->barriers.rows.count, error));
    const burgh_barrier_row *barriers = map->barriers.rows.items;
    for (uint32_t row = 0; row < map->barriers.rows.count; row++) {
        burgh_box_index_add(&map->barrier_boxes, burgh_line_box(&barriers[row].points));
    }
    BURGH_TRY(burgh_box_index_reserve(allocator, &map->segment_boxes, map->segments.count, error));
    const burgh_segment_row *segments = map->segments.items;
    for (uint32_t row = 0; row < map->segments.count; row++) {
        burgh_box_index_add(&map->segment_boxes, burgh_segment_box(&segments[row]));
    }
    return BURGH_OK;
}

static burgh_status rebuild_map(burgh_world *world, void *resource, burgh_error *error) {
    burgh_town_map *map = resource;
    if (burgh_town_map_check(map, error) != BURGH_OK) {
        return BURGH_ERROR_BAD_DATA;
    }
    map->was_loaded = true;
    BURGH_TRY(burgh_id_table_rebuild(world, &map->streets, sizeof(burgh_street_row), error));
    BURGH_TRY(burgh_id_table_rebuild(world, &map->buildings, sizeof(burgh_building_row), error));
    BURGH_TRY(burgh_id_table_rebuild(world, &map->chimneys, sizeof(burgh_chimney_row), error));
    BURGH_TRY(burgh_id_table_rebuild(world, &map->barriers, sizeof(burgh_barrier_row), error));
    BURGH_TRY(index_boxes(burgh_world_allocator(world), map, error));
    const burgh_building_row *buildings = map->buildings.rows.items;
    for (uint32_t row = 0; row < map->buildings.rows.count; row++) {
        BURGH_TRY(burgh_places_add(burgh_world_allocator(world), map, &buildings[row], error));
    }
    burgh_places_add_up(map);
    return BURGH_OK;
}

static void release_map(const burgh_allocator *allocator, void *resource) {
    burgh_town_map *map = resource;
    burgh_id_table_release(allocator, &map->streets);
    burgh_id_table_release(allocator, &map->buildings);
    burgh_id_table_release(allocator, &map->chimneys);
    burgh_id_table_release(allocator, &map->barriers);
    burgh_box_index_release(allocator, &map->street_boxes);
    burgh_box_index_release(allocator, &map->building_boxes);
    burgh_box_index_release(allocator, &map->barrier_boxes);
    burgh_box_index_release(allocator, &map->segment_boxes);
    burgh_places_release(allocator, map);
}

burgh_status burgh_town_map_register(burgh_world *world, burgh_town_ids *ids, burgh_error *error) {
    burgh_query buildings;
    BURGH_TRY(burgh_buildings_query(world, ids, &buildings, error));
    return burgh_install_resource(world,
                                  BURGH_DEF(burgh_resource_def, .name = "town.map",
                                            .layout = map_layout, .rebuild = rebuild_map,
                                            .release = release_map),
                                  &ids->map, error);
}

const burgh_building_row *burgh_town_map_building_of(const burgh_world *world,
                                                     const burgh_town_ids *ids,
                                                     const burgh_town_map *map,
                                                     burgh_entity entity) {
    const burgh_building_link *link = burgh_entity_get(world, entity, ids->building);
    const burgh_building_row *buildings = map->buildings.rows.items;
    return link != NULL && link->row < map->buildings.rows.count &&
                   burgh_entity_equal(buildings[link->row].entity, entity)
               ? &buildings[link->row]
               : NULL;
}

burgh_status burgh_town_map_require_building(const burgh_town_map *map, uint64_t id,
                                             burgh_building_row **building, burgh_error *error) {
    *building = burgh_id_table_find(&map->buildings, sizeof **building, id);
    return *building != NULL && !(*building)->condemned
               ? BURGH_OK
               : BURGH_FAIL(error, BURGH_ERROR_NOT_FOUND, "the town has no building %llu.",
                            (unsigned long long)id);
}

burgh_extent burgh_town_map_bounds(const burgh_town_map *map) {
    burgh_extent box = BURGH_EMPTY_EXTENT;
    const burgh_street_row *streets = map->streets.rows.items;
    for (uint32_t index = 0; index < map->streets.rows.count; index++) {
        const burgh_list *points = &streets[index].points;
        box = burgh_extent_join(box, burgh_extent_around(points->items, points->count));
    }
    const burgh_building_row *buildings = map->buildings.rows.items;
    for (uint32_t index = 0; index < map->buildings.rows.count; index++) {
        box = burgh_extent_join(box, burgh_building_box(&buildings[index]));
    }
    const burgh_chimney_row *chimneys = map->chimneys.rows.items;
    for (uint32_t index = 0; index < map->chimneys.rows.count; index++) {
        box = burgh_extent_join(box, burgh_extent_around(&chimneys[index].position, 1));
    }
    return box.low.x <= box.high.x ? box : (burgh_extent){{0, 0}, {0, 0}};
}
