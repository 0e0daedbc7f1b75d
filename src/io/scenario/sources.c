/* The keys "sources", "source_files" and "monitors" of the air. */
#include "io/scenario/stage.h"

#include "assets/suggest.h"
#include "base/error.h"

#include <burgh/field.h>

#include <math.h>
#include <string.h>

#include "io/features/sources.h"

/* Far from the ids of OpenStreetMap and of small counters. */
#define FIRST_SOURCE_ID UINT64_C(0x1C00000000000000)

enum { METRES, DEGREES };

typedef struct place_keys {
    burgh_list name;
    char layer[BURGH_NAME_SIZE];
    double x, y, longitude, latitude;
} place_keys;

static const burgh_field place_fields[] = {
    {BURGH_FIELD(place_keys, name, BURGH_TYPE_TEXT), .flags = BURGH_FIELD_LIST,
     .description = "For outputs, and for paths such as air.sources.plant.x."},
    {BURGH_FIELD(place_keys, layer, BURGH_TYPE_TEXT),
     .description = "The name of a layer of air. Unless it is set, the first."},
    {BURGH_FIELD(place_keys, x, BURGH_TYPE_DOUBLE), BURGH_PLACE_RANGE,
     .description = "East of the map's centre."},
    {BURGH_FIELD(place_keys, y, BURGH_TYPE_DOUBLE), BURGH_PLACE_RANGE,
     .description = "North of the map's centre."},
    {BURGH_FIELD(place_keys, longitude, BURGH_TYPE_DOUBLE), .minimum = -180, .maximum = 180,
     .unit = "degrees", .description = "In place of x, on a real map."},
    {BURGH_FIELD(place_keys, latitude, BURGH_TYPE_DOUBLE), .minimum = -90, .maximum = 90,
     .unit = "degrees", .description = "In place of y, on a real map."},
};
static const burgh_layout place_layout = {BURGH_LAYOUT(place_keys, place_fields)};
static const burgh_form place_form = {.layout = &place_layout};

typedef struct source_keys {
    double grams_per_second, height;
    float hourly[BURGH_HOURS_PER_DAY];
    burgh_list line, area;
    uint32_t coordinates;
    bool remove;
} source_keys;

static const burgh_field source_fields[] = {
    {BURGH_FIELD(source_keys, grams_per_second, BURGH_TYPE_DOUBLE), .maximum = 1e9, .unit = "g/s",
     .description = "From the whole source."},
    {BURGH_FIELD(source_keys, height, BURGH_TYPE_DOUBLE), .maximum = 1e4, .unit = "m",
     .description = "Of the stack, with any rise of the plume. Unless it is set, the ground."},
    {BURGH_FIELD(source_keys, hourly, BURGH_TYPE_FLOAT), .maximum = 1e6,
     .description = "A factor on the rate for each hour from midnight."},
    {BURGH_POINTS_FIELD(source_keys, line), .description = "Points along which it emits evenly."},
    {BURGH_POINTS_FIELD(source_keys, area), .description = "Corners inside which it emits evenly."},
    {BURGH_FIELD(source_keys, coordinates, BURGH_TYPE_UINT32), .choices = "metres|degrees",
     .description = "Whether the points of a line or an area are [x, y] or [longitude, latitude]."},
    {BURGH_FIELD(source_keys, remove, BURGH_TYPE_BOOL),
     .description = "Takes away the source of this name that a map, a file or a save brought."},
};
static const burgh_layout source_layout = {BURGH_LAYOUT(source_keys, source_fields)};
const burgh_form burgh_source_form = {.layout = &source_layout,
                                      .base = &place_form,
                                      .alternatives = "x,y|longitude,latitude|line|area"};

static const burgh_form_key source_file_keys[] = {
    {"file", "A CSV or GeoJSON file.", .flags = BURGH_KEY_FILE},
};
const burgh_form burgh_source_file_form = {.borrowed = {burgh_source_file_def_layout},
                                           BURGH_FORM_KEYS(source_file_keys),
                                           .shorthand = "file"};

static const burgh_air_monitor_def usual_monitor = {
    .struct_size = sizeof usual_monitor, .period = 3600, .capacity = 8784};
static const burgh_field monitor_fields[] = {
    {BURGH_FIELD(burgh_air_monitor_def, period, BURGH_TYPE_DOUBLE), .minimum = 1, .maximum = 1e9,
     .unit = "s", .description = "The time that each reading is the mean of."},
    {BURGH_FIELD(burgh_air_monitor_def, capacity, BURGH_TYPE_UINT32), .minimum = 1, .maximum = 1e6,
     .description = "How many readings are kept, after which the oldest go."},
};
static const burgh_layout monitor_layout = {BURGH_LAYOUT(burgh_air_monitor_def, monitor_fields),
                                            .defaults = &usual_monitor};
const burgh_form burgh_monitor_form = {
    .layout = &monitor_layout, .base = &place_form, .alternatives = "x,y|longitude,latitude"};

typedef struct source_list {
    burgh_stage *stage;
    json_t *earlier; /* {"name": id} of the sources that the world had. The last of a name wins. */
    json_t *listed;  /* The names in the scenario so far. */
    uint64_t next_id;
} source_list;

static burgh_status find_origin(const burgh_stage *stage, const burgh_node *node,
                                burgh_geographic *origin, burgh_error *error) {
    if (!burgh_projection_find(stage->world, origin)) {
        return BURGH_NODE_FAIL(node, error,
                               "longitude and latitude need a real map. Give the place in metres, "
                               "or set map.osm.");
    }
    return BURGH_OK;
}

static bool gives_whole_point(const burgh_node *node) {
    return (burgh_node_has(node, "x") && burgh_node_has(node, "y")) ||
           (burgh_node_has(node, "longitude") && burgh_node_has(node, "latitude"));
}

/* Changes whichever coordinates of the point the node gives. */
static burgh_status read_point(burgh_stage *stage, const burgh_node *node, burgh_point2 *point,
                               burgh_error *error) {
    place_keys keys = {.x = point->x, .y = point->y};
    if (!burgh_node_has(node, "longitude") && !burgh_node_has(node, "latitude")) {
        BURGH_TRY(burgh_record_read_part(&stage->reader, node, &place_layout, &keys, error));
        *point = (burgh_point2){keys.x, keys.y};
        return BURGH_OK;
    }
    burgh_geographic origin;
    BURGH_TRY(find_origin(stage, node, &origin, error));
    burgh_geographic before = burgh_unproject(origin, *point);
    keys = (place_keys){.longitude = before.longitude, .latitude = before.latitude};
    BURGH_TRY(burgh_record_read_part(&stage->reader, node, &place_layout, &keys, error));
    *point = burgh_project(origin, (burgh_geographic){keys.longitude, keys.latitude});
    return BURGH_OK;
}

static void warn_if_off_the_map(const burgh_stage *stage, const burgh_node *node,
                                const burgh_point2 *points, uint32_t count) {
    double half = burgh_air_size(stage->world) / 2;
    for (uint32_t i = 0; i < count; i++) {
        if (fabs(points[i].x) > half || fabs(points[i].y) > half) {
            burgh_error warning;
            burgh_error_format(&warning,
                               "(%.0f, %.0f) is off the map, which reaches %.0f m from its centre. "
                               "Check the coordinates and their order.",
                               points[i].x, points[i].y, half);
            burgh_stage_warn(stage, node, warning.message);
            return;
        }
    }
}

static burgh_status read_outline(burgh_stage *stage, const burgh_node *node,
                                 const source_keys *keys, burgh_air_source_def *def,
                                 burgh_error *error) {
    bool is_line = burgh_node_has(node, "line");
    burgh_list outline = is_line ? keys->line : keys->area;
    burgh_point2 *points = outline.items;
    if (keys->coordinates == DEGREES) {
        burgh_geographic origin;
        BURGH_TRY(find_origin(stage, node, &origin, error));
        for (uint32_t i = 0; i < outline.count; i++) {
            if (fabs(points[i].x) > 180 || fabs(points[i].y) > 90) {
                return BURGH_NODE_FAIL(node, error, "point %u is not [longitude, latitude].", i);
            }
            points[i] = burgh_project(origin, (burgh_geographic){points[i].x, points[i].y});
        }
    }
    def->shape = is_line ? BURGH_SOURCE_LINE : BURGH_SOURCE_AREA;
    def->points = points;
    def->point_count = outline.count;
    return BURGH_OK;
}

/* A new place for the first point moves the whole of a line or an area. */
static burgh_status read_move(burgh_stage *stage, const burgh_node *node, burgh_air_source_def *def,
                              burgh_error *error) {
    burgh_point2 *points = burgh_reader_allocate(&stage->reader, def->point_count, sizeof *points);
    if (points == NULL) {
        return BURGH_FAIL_MEMORY(error);
    }
    points[0] = def->points[0];
    BURGH_TRY(read_point(stage, node, &points[0], error));
    for (uint32_t i = 1; i < def->point_count; i++) {
        points[i] = (burgh_point2){def->points[i].x + (points[0].x - def->points[0].x),
                                   def->points[i].y + (points[0].y - def->points[0].y)};
    }
    def->points = points;
    return BURGH_OK;
}

/* Lays the node's keys over `def`, which then points into `keys`. */
static burgh_status read_source(burgh_stage *stage, const burgh_node *node, source_keys *keys,
                                burgh_air_source_def *def, burgh_error *error) {
    *keys = (source_keys){.grams_per_second = def->grams_per_second, .height = def->height};
    BURGH_TRY(burgh_record_read_part(&stage->reader, node, &source_layout, keys, error));
    def->grams_per_second = keys->grams_per_second;
    def->height = keys->height;
    if (burgh_node_has(node, "hourly")) {
        def->hourly = keys->hourly;
    }
    burgh_node layer = burgh_node_member(node, "layer");
    if (layer.value != NULL) {
        BURGH_TRY(burgh_stage_find_layer(stage, &layer, &def->layer, error));
    }
    bool has_outline = burgh_node_has(node, "line") || burgh_node_has(node, "area");
    BURGH_TRY(has_outline ? read_outline(stage, node, keys, def, error)
                          : read_move(stage, node, def, error));
    warn_if_off_the_map(stage, node, def->points, def->point_count);
    return BURGH_OK;
}

static burgh_status fail_incomplete(const source_list *list, const burgh_node *node,
                                    burgh_error *error) {
    burgh_suggestion suggestion = {.typed = burgh_node_text(node, "name")};
    burgh_error unknown = {""};
    if (suggestion.typed != NULL) {
        const char *name;
        json_t *unused;
        json_object_foreach(list->listed, name, unused) {
            if (strcmp(name, suggestion.typed) != 0) {
                burgh_suggestion_offer(&suggestion, name);
            }
        }
        json_object_foreach(list->earlier, name, unused) {
            burgh_suggestion_offer(&suggestion, name);
        }
    }
    if (suggestion.nearest[0] != '\0') {
        burgh_suggestion_write(&suggestion, "source", &unknown);
    }
    return BURGH_NODE_FAIL(node, error,
                           "%.300s%s new source needs \"grams_per_second\" and a place: x and y, "
                           "longitude and latitude, a line or an area.",
                           unknown.message, unknown.message[0] != '\0' ? " A" : "a");
}

static burgh_status note_name(source_list *list, const burgh_node *node, const char *name,
                              burgh_error *error) {
    if (json_object_get(list->listed, name) != NULL) {
        return BURGH_NODE_FAIL(node, error, "two sources are named \"%.64s\". Rename one.", name);
    }
    return json_object_set_new(list->listed, name, json_true()) == 0 ? BURGH_OK
                                                                     : BURGH_FAIL_MEMORY(error);
}

static burgh_status add_or_change_source(const burgh_node *node, void *context,
                                         burgh_error *error) {
    source_list *list = context;
    burgh_world *world = list->stage->world;
    const char *name = burgh_node_text(node, "name");
    BURGH_TRY(name != NULL ? note_name(list, node, name, error) : BURGH_OK);
    json_t *earlier = name != NULL ? json_object_get(list->earlier, name) : NULL;
    uint64_t earlier_id = (uint64_t)json_integer_value(earlier);
    bool is_whole =
        burgh_node_has(node, "grams_per_second") &&
        (gives_whole_point(node) || burgh_node_has(node, "line") || burgh_node_has(node, "area"));
    if (earlier == NULL && !is_whole) {
        return fail_incomplete(list, node, error);
    }
    if (json_is_true(json_object_get(node->value, "remove"))) {
        return earlier != NULL && !is_whole ? burgh_air_source_remove(world, earlier_id, error)
                                            : BURGH_OK;
    }

    /* A scenario's own source never disturbs one of the map's that happens to share its name. */
    bool is_new = earlier == NULL || (is_whole && list->stage->is_new);
    static const burgh_point2 centre = {0, 0};
    burgh_air_source_def def = {.struct_size = sizeof def};
    if (is_new || !burgh_air_source_find(world, earlier_id, &def)) {
        while (burgh_air_source_find(world, list->next_id, &def)) {
            list->next_id++;
        }
        def = (burgh_air_source_def){
            .struct_size = sizeof def, .id = list->next_id, .points = &centre, .point_count = 1};
    }
    def.name = name;
    source_keys keys;
    BURGH_TRY(read_source(list->stage, node, &keys, &def, error));
    return burgh_node_blame(node,
                            is_new ? burgh_air_source_add(world, &def, error)
                                   : burgh_air_source_change(world, &def, error),
                            error);
}

static burgh_status read_sources(burgh_stage *stage, const burgh_node *node, burgh_error *error) {
    source_list list = {stage, json_object(), json_object(), FIRST_SOURCE_ID};
    bool failed = list.earlier == NULL || list.listed == NULL;
    burgh_air_source_def def = {.struct_size = sizeof def};
    for (uint32_t i = 0; node->value != NULL && burgh_air_source_at(stage->world, i, &def); i++) {
        if (def.name != NULL && def.name[0] != '\0') {
            failed |= json_object_set_new_nocheck(list.earlier, def.name,
                                                  json_integer((json_int_t)def.id)) != 0;
        }
    }
    burgh_status status = failed ? BURGH_FAIL_MEMORY(error)
                                 : burgh_node_each(node, add_or_change_source, &list, error);
    json_decref(list.earlier);
    json_decref(list.listed);
    return status;
}

static burgh_status import_file(const burgh_node *node, void *context, burgh_error *error) {
    burgh_stage *stage = context;
    bool is_short = json_is_string(node->value);
    BURGH_TRY(is_short ? BURGH_OK : burgh_node_require(node, "file", error));
    burgh_node file = is_short ? *node : burgh_node_member(node, "file");
    char path[BURGH_PATH_SIZE];
    burgh_source_file_def settings;
    BURGH_TRY(burgh_scenario_file(stage->scenario, &file, path, error));
    BURGH_TRY(burgh_settings_read(node, burgh_source_file_def_layout(), &settings, error));
    return burgh_scenario_blame_file(
        &file, burgh_sources_import(stage->world, path, &settings, error), error);
}

static burgh_status add_monitor(const burgh_node *node, void *context, burgh_error *error) {
    burgh_stage *stage = context;
    BURGH_TRY(burgh_node_require(node, "name", error));
    if (!gives_whole_point(node)) {
        return BURGH_NODE_FAIL(node, error, "a monitor needs x and y, or longitude and latitude.");
    }
    burgh_air_monitor_def def;
    burgh_node layer = burgh_node_member(node, "layer");
    BURGH_TRY(burgh_form_read(&stage->reader, &burgh_monitor_form, node, &def, error));
    BURGH_TRY(burgh_stage_find_layer(stage, &layer, &def.layer, error));
    BURGH_TRY(read_point(stage, node, &def.place, error));
    def.name = burgh_node_text(node, "name");
    warn_if_off_the_map(stage, node, &def.place, 1);
    return burgh_node_blame(node, burgh_air_monitor_add(stage->world, &def, error), error);
}

burgh_status burgh_stage_sources(burgh_stage *stage, const burgh_node *node, burgh_error *error) {
    burgh_node files = burgh_node_member(node, "source_files");
    burgh_node sources = burgh_node_member(node, "sources");
    burgh_node monitors = burgh_node_member(node, "monitors");
    BURGH_TRY(burgh_node_each(&files, import_file, stage, error));
    BURGH_TRY(read_sources(stage, &sources, error));
    return burgh_node_each(&monitors, add_monitor, stage, error);
}
