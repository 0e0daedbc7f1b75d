/* The resource "town.map": what the host built, and what a commit works out from it. */
#ifndef BURGH_TOWN_MAP_MAP_H
#define BURGH_TOWN_MAP_MAP_H

#include "base/array.h"
#include "ecs/id_table.h"
#include "ecs/lists.h"
#include "spatial/ground.h"
#include "town/map/box_index.h"
#include "town/map/grid.h"
#include "town/state.h"

#define BURGH_MAX_LEVEL 8
#define BURGH_WIDEST_STREET 100.0

/* Metres, roughly. Short segments keep lanes, doors and the cost of bad air local. */
#define BURGH_LONGEST_SEGMENT 128.0

/* Metres to either side of a street on the ground that are kept clear of walls. */
#define BURGH_CORRIDOR 1.0

/* Metres to the side of a centre line at which there is always room to walk. */
#define BURGH_NARROWEST_LANE 0.6f

/* In place of a hash of openings, which is odd: whatever walls it has are to be made again. */
#define BURGH_STALE_WALLS 2

/* Names are lists of bytes with their closing zero, or empty, so that they can be handed out. A
 * serial is the id of a thing's walls and of its source in the layers beneath. */

typedef struct burgh_street_row {
    uint64_t id, serial;
    burgh_list name, points;
    uint32_t street_class, flags;
    int32_t level;
    float width;
    bool emitting;
    /* As in burgh_town_street_def, with 0 for each default: see burgh_street_row_describe. */
    bool roundabout, joins_at_points, no_doors, traffic_known;
    uint8_t lanes[2], barred[2], closed;
    float speed_limit, vehicles_per_day, lorry_share, grams_per_km_second;
    uint64_t way;
    burgh_list rules;
} burgh_street_row;

typedef struct burgh_barrier_row {
    uint64_t id;
    burgh_list points;
    bool has_gates;
} burgh_barrier_row;

typedef struct burgh_chimney_row {
    uint64_t id, serial;
    burgh_list name;
    burgh_point2 position;
    double grams_per_second;
    float height, diameter, exit_temperature, exit_velocity;
    bool emitting, assumed;
} burgh_chimney_row;

typedef struct burgh_building_row {
    uint64_t id, serial;
    burgh_entity entity;
    burgh_point2 middle;
    burgh_point2 door; /* A step outside the wall. */
    burgh_place place; /* Where the way from the door joins a street. Street 0 if none does. */
    uint32_t part;     /* Unused. It is here for the saves that hold it. */
    uint32_t use;
    burgh_list bends; /* The corners of that way. */
    burgh_list name, points;
    burgh_list ring_sizes; /* Empty for a single ring. */
    burgh_point2 wished_door;
    uint64_t openings; /* A hash of the streets that its walls were made for. 0 with no walls. */
    float footprint, levels, height;
    uint32_t residents, jobs, pupils; /* As given: see burgh_building_capacity. */
    bool has_wished_door, condemned, emitting, no_walls;
} burgh_building_row;

/* A straight street of the graph. The one at index n is the graph's street n + 1. */
typedef struct burgh_segment_row {
    burgh_point2 from, to;
    int32_t level;
    float width;
    float lane; /* Metres to either side of the centre line at which one may walk. */
    bool removed;
    bool joinable; /* Doors may open on it. */
    bool closed;   /* To walkers, for now. */
} burgh_segment_row;

/* A building that has gone, to which people may still be tied. */
typedef struct burgh_demolished {
    burgh_entity entity;
    burgh_point2 middle;
} burgh_demolished;

typedef enum burgh_place_kind {
    BURGH_PLACE_HOME,
    BURGH_PLACE_WORK,
    BURGH_PLACE_SCHOOL,
    BURGH_PLACE_SHOP,
    BURGH_PLACE_PARK,
    BURGH_PLACE_KINDS
} burgh_place_kind;

typedef struct burgh_place_entry {
    uint64_t id;
    uint64_t area_before; /* Of those before it in its strip. */
    int32_t column;
    uint32_t area;
} burgh_place_entry;

/* The places whose doors are in one row of cells, by column and then by id. */
typedef struct burgh_place_strip {
    BURGH_ARRAY(burgh_place_entry) entries;
    BURGH_ARRAY(uint64_t) area_before; /* For each column from the first. */
    uint64_t area;
    int32_t first_column;
    bool is_stale; /* The areas have yet to be added up. */
} burgh_place_strip;

/* The buildings of one kind that have a door. */
typedef struct burgh_places {
    BURGH_ARRAY(burgh_place_strip) strips;
    int32_t first_row;
} burgh_places;

typedef struct burgh_town_map {
    burgh_id_table streets, buildings, chimneys, barriers;
    burgh_list segments;
    burgh_list changed; /* Boxes round the edits that the next commit must see to. */
    burgh_list ruins;   /* Until that commit has seen to their people. */
    /* The ids of what was added or changed since the last commit, or of a building condemned. They
     * may repeat, and a thing may have gone since. */
    burgh_list edited_streets, edited_buildings;
    burgh_list recut; /* Boxes in which the segments may differ from the streets. */
    burgh_list name, credit;
    double longitude, latitude;
    uint64_t serials_used;
    uint64_t ground; /* The fingerprint of the ground that the buildings stand on. */
    bool on_earth;
    bool streets_changed; /* Only in a save of release 1.0, which does not say where. */

    /* The rest is not state. */
    burgh_box_index street_boxes, building_boxes, barrier_boxes; /* By row. */
    burgh_box_index segment_boxes;                               /* With those that were removed. */
    burgh_places places[BURGH_PLACE_KINDS];
    bool validated; /* Since the last edit. */
    bool was_loaded;
    bool was_searched; /* For buildings that are to go, since it was loaded. */
} burgh_town_map;

burgh_status burgh_town_map_register(burgh_world *world, burgh_town_ids *ids, burgh_error *error);

static inline burgh_town_map *burgh_town_map_edit(burgh_world *world, const burgh_town_ids *ids) {
    burgh_town_map *map = burgh_resource_edit(world, ids->map);
    map->validated = false;
    return map;
}

/* Fails unless the rows are fit to be loaded. */
burgh_status burgh_town_map_check(const burgh_town_map *map, burgh_error *error);

static inline const char *burgh_town_name(const burgh_list *name) {
    return name->count > 0 ? name->items : "";
}

static inline burgh_outline burgh_building_outline(const burgh_building_row *building) {
    const burgh_list *rings = &building->ring_sizes;
    return (burgh_outline){building->points.items, rings->count > 0 ? rings->items : NULL,
                           building->points.count, BURGH_MAX(rings->count, 1)};
}

static inline burgh_extent burgh_building_box(const burgh_building_row *building) {
    return burgh_extent_around(building->points.items, building->points.count);
}

static inline burgh_extent burgh_line_box(const burgh_list *points) {
    return burgh_extent_around(points->items, points->count);
}

/* The street with its defaults filled in. */
burgh_town_street_def burgh_street_row_describe(const burgh_street_row *street);

/* The modes that may go in that direction now. */
uint32_t burgh_street_modes(const burgh_street_row *street, int direction);

/* Whether it has segments: it may be walked, unless it is closed for now. */
bool burgh_street_is_walked(const burgh_street_row *street);

static inline burgh_extent burgh_segment_box(const burgh_segment_row *segment) {
    return burgh_extent_between(segment->from, segment->to);
}

static inline bool burgh_street_is_barrier(const burgh_street_row *street) {
    return street->street_class == BURGH_STREET_MOTORWAY && street->level == 0;
}

/* NULL for a street that the town did not make, or has removed. */
static inline const burgh_segment_row *burgh_town_map_segment_of(const burgh_town_map *map,
                                                                 burgh_street street) {
    const burgh_segment_row *segments = map->segments.items;
    return street - 1 < map->segments.count && !segments[street - 1].removed ? &segments[street - 1]
                                                                             : NULL;
}

/* NULL if the entity is not one of the map's buildings. */
const burgh_building_row *burgh_town_map_building_of(const burgh_world *world,
                                                     const burgh_town_ids *ids,
                                                     const burgh_town_map *map,
                                                     burgh_entity entity);

/* The building with the host's id, or NOT_FOUND. */
burgh_status burgh_town_map_require_building(const burgh_town_map *map, uint64_t id,
                                             burgh_building_row **building, burgh_error *error);

burgh_extent burgh_town_map_bounds(const burgh_town_map *map);

/* Adds to a short list of boxes, or once that is full, to the box that grows least by it. */
burgh_status burgh_boxes_note(const burgh_world *world, burgh_list *boxes, burgh_extent box,
                              burgh_error *error);
bool burgh_boxes_near(const burgh_list *boxes, burgh_extent box, double margin);

static inline bool burgh_town_map_changed_near(const burgh_town_map *map, burgh_extent box,
                                               double margin) {
    return burgh_boxes_near(&map->changed, box, margin);
}

/* Lists, in order and once each, the rows whose boxes are within `margin` metres of any of the
 * boxes. The caller frees them, also after a failure. */
typedef BURGH_ARRAY(uint64_t) burgh_row_array;
burgh_status burgh_rows_near(const burgh_allocator *allocator, const burgh_box_index *index,
                             const burgh_list *boxes, double margin, burgh_row_array *rows,
                             burgh_error *error);

/* Sorts, and drops repeats. */
burgh_status burgh_rows_sort(const burgh_allocator *allocator, burgh_row_array *rows,
                             burgh_error *error);

/* Fails only if memory runs out. */
burgh_status burgh_building_remove_walls(burgh_world *world, const burgh_building_row *building,
                                         burgh_error *error);

/* ---- The steps of a commit, in order. Each can be repeated after a failure. ---- */

burgh_status burgh_town_map_demolish(burgh_world *world, const burgh_town_ids *ids,
                                     burgh_town_map *map, burgh_error *error);
burgh_status burgh_town_map_follow_ground(burgh_world *world, burgh_town_map *map,
                                          burgh_error *error);
burgh_status burgh_town_map_join_streets(burgh_world *world, const burgh_town_ids *ids,
                                         burgh_town_map *map, burgh_error *error);
burgh_status burgh_town_map_build_walls(burgh_world *world, burgh_town_map *map,
                                        burgh_error *error);
burgh_status burgh_town_map_fit_lanes(const burgh_world *world, burgh_town_map *map,
                                      burgh_error *error);
burgh_status burgh_town_map_find_doors(const burgh_world *world, burgh_town_map *map,
                                       burgh_error *error);

/* ---- Places ---- */

/* Files a building that has been given a door. It can be drawn once the places are added up. */
burgh_status burgh_places_add(const burgh_allocator *allocator, burgh_town_map *map,
                              const burgh_building_row *building, burgh_error *error);
void burgh_places_add_up(burgh_town_map *map);

/* Leaves a building with no door, and so no longer a place. */
void burgh_places_take_door(burgh_town_map *map, burgh_building_row *building);
void burgh_places_release(const burgh_allocator *allocator, burgh_town_map *map);

/* The square metres of a building's floor that serve as that kind of place. */
double burgh_floor_area(const burgh_building_row *building, burgh_place_kind kind);

/* How many may live, work or learn in it, as that kind of place. Unless the host has said, each
 * person has `area_each` square metres, and any such place holds one. */
uint32_t burgh_building_capacity(const burgh_building_row *building, burgh_place_kind kind,
                                 double area_each);

/* Draws by floor area among the places within about `reach` metres of a point, looking further if
 * there are none. NULL if the town has none. */
const burgh_building_row *burgh_places_draw(const burgh_town_map *map, burgh_place_kind kind,
                                            burgh_point2 near, double reach, burgh_random *random);

/* Fails, in a message that starts with `what`, unless the points are finite and within the town. */
burgh_status burgh_points_check(const burgh_point2 *points, uint32_t count, uint32_t least_count,
                                const char *what, burgh_error *error);

/* The same, and that the rings account for the points. */
burgh_status burgh_outline_check(const burgh_outline *outline, const char *what,
                                 burgh_error *error);

#endif
