/* Records from the features of GeoJSON, as RFC 7946 and the specification before it have them. */
#include "formats/features/records.h"

#include "base/error.h"
#include "formats/file/number.h"
#include "formats/table/words.h"

#include <string.h>

/* In pairs, a single and a multiple, in the order of burgh_source_shape. */
#define GEOMETRIES                                                                                 \
    "point|multipoint|linestring|multilinestring|polygon|multipolygon|geometrycollection"
enum { COLLECTION = 6 };

typedef struct feature_reader {
    burgh_records *records;
    burgh_source_shape kind;
} feature_reader;

static burgh_status read_position(const burgh_node *position, void *context, burgh_error *error) {
    burgh_shapes *shapes = &((feature_reader *)context)->records->shapes;
    double numbers[2] = {0, 0};
    for (size_t axis = 0; axis < 2; axis++) {
        json_t *value = json_array_get(position->value, axis);
        numbers[axis] = json_number_value(value);
        if (!json_is_number(value) &&
            !(json_is_string(value) &&
              burgh_number_parse(json_string_value(value), &numbers[axis]))) {
            return burgh_node_mismatch(position, "a position such as [6.69, 51.2]", error);
        }
    }
    return BURGH_ARRAY_PUSH(NULL, &shapes->points, (burgh_point2){numbers[0], numbers[1]})
               ? BURGH_OK
               : burgh_input_out_of_memory(shapes->name, error);
}

/* A point, a line, or one ring of a polygon. An empty list stands for none. */
static burgh_status read_part(const burgh_node *node, void *context, burgh_error *error) {
    feature_reader *reader = context;
    burgh_shapes *shapes = &reader->records->shapes;
    uint32_t first = shapes->points.count;
    if (json_is_array(node->value) && json_array_size(node->value) == 0) {
        return BURGH_OK;
    }
    BURGH_TRY(reader->kind == BURGH_SOURCE_POINT
                  ? read_position(node, reader, error)
                  : burgh_node_each(node, read_position, reader, error));
    bool is_hole = reader->kind == BURGH_SOURCE_AREA && node->index > 0;
    return burgh_node_blame(
        node,
        burgh_shapes_end_part(shapes, reader->kind, shapes->points.count - first, is_hole, error),
        error);
}

static burgh_status read_single(const burgh_node *node, void *context, burgh_error *error) {
    return ((feature_reader *)context)->kind == BURGH_SOURCE_AREA
               ? burgh_node_each(node, read_part, context, error)
               : read_part(node, context, error);
}

static int geometry_type(const burgh_node *object) {
    const char *type = burgh_node_text(object, "type");
    return type != NULL ? burgh_place_in_list(type, strlen(type), GEOMETRIES) : -1;
}

static burgh_status read_geometry(const burgh_node *geometry, void *context, burgh_error *error) {
    feature_reader *reader = context;
    int type = geometry_type(geometry);
    burgh_node inner =
        burgh_node_member(geometry, type == COLLECTION ? "geometries" : "coordinates");
    if (type < 0 || inner.value == NULL) {
        return BURGH_NODE_FAIL(geometry, error,
                               "a geometry needs \"coordinates\", and a \"type\" of Point, "
                               "LineString, Polygon or one of their Multi forms.");
    }
    if (type == COLLECTION) {
        return burgh_node_each(&inner, read_geometry, reader, error);
    }
    reader->kind = (burgh_source_shape)(type / 2);
    return type % 2 == 1 ? burgh_node_each(&inner, read_single, reader, error)
                         : read_single(&inner, reader, error);
}

/* A list, such as of hourly factors, is taken as the text that it is in a table. */
static burgh_status read_property(burgh_records *records, const char *name, const json_t *value,
                                  burgh_error *error) {
    char written[1024] = "";
    if (json_is_array(value) || json_is_object(value) || json_is_boolean(value)) {
        json_dumpb(value, written, sizeof written - 1, JSON_ENCODE_ANY | JSON_ENSURE_ASCII);
    }
    const char *text = json_is_string(value)   ? json_string_value(value)
                       : json_is_number(value) ? NULL
                                               : written;
    return burgh_records_add_cell(records, name, text, json_number_value(value), error);
}

static burgh_status read_feature(const burgh_node *feature, void *context, burgh_error *error) {
    feature_reader *reader = context;
    bool is_bare = geometry_type(feature) >= 0;
    if (!is_bare && json_object_get(feature->value, "geometry") == NULL) {
        return burgh_node_mismatch(feature, "a Feature with a \"geometry\" and \"properties\"",
                                   error);
    }
    burgh_node geometry = is_bare ? *feature : burgh_node_member(feature, "geometry");
    BURGH_TRY(geometry.value != NULL ? read_geometry(&geometry, reader, error) : BURGH_OK);
    const char *name;
    json_t *value;
    json_object_foreach(json_object_get(feature->value, "properties"), name, value) {
        BURGH_TRY(read_property(reader->records, name, value, error));
    }
    return burgh_records_end(reader->records, (uint32_t)feature->index, error);
}

/* Older GeoJSON may name a system. Those that are within a metre or two of WGS 84 need no PROJ. */
static burgh_status read_system(const burgh_node *root, burgh_shapes *shapes, burgh_error *error) {
    burgh_node system = burgh_node_member(root, "crs");
    burgh_node properties = burgh_node_member(&system, "properties");
    const char *name = burgh_node_text(&properties, "name");
    burgh_words words = burgh_words_of(name != NULL ? name : "4326");
    return burgh_words_have(&words, "crs 84|crs 83|4326|4258|4269|4283|4979|7844")
               ? BURGH_OK
               : burgh_shapes_set_crs(shapes, name, error);
}

burgh_status burgh_records_read_geojson(burgh_records *records, const burgh_bytes *text,
                                        burgh_error *error) {
    records->format = BURGH_RECORDS_GEOJSON;
    /* GeoJSON's whole numbers may be of any size, which those of a scenario may not. */
    burgh_json json = {records->shapes.name, text->data, text->size};
    BURGH_TRY(burgh_document_parse_with(&json, JSON_DECODE_INT_AS_REAL, &records->document, error));
    burgh_node root = burgh_node_root(&records->document);
    burgh_node features = json_is_array(root.value) ? root : burgh_node_member(&root, "features");
    feature_reader reader = {.records = records};
    BURGH_TRY(read_system(&root, &records->shapes, error));
    return features.value != NULL ? burgh_node_each(&features, read_feature, &reader, error)
                                  : read_feature(&root, &reader, error);
}
