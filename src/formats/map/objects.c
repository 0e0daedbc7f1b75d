/* Collecting the objects of an OpenStreetMap file. */
#include "formats/map/objects.h"

#include "base/bits.h"
#include "base/error.h"
#include "base/text.h"
#include "base/vector.h"

#include <stdlib.h>
#include <string.h>

#define MAX_OBJECTS 40000000
#define MAX_REFERENCES 100000000
#define NAME_SIZE 256
#define DELETED UINT32_MAX /* In place of an object's traits. */

/* Degrees round a bbox in which nodes are kept, so that what straddles its edge stays whole. */
#define BBOX_MARGIN 0.02

typedef struct collector {
    const char *name;
    const double *bbox;
    burgh_map_objects *objects;
    burgh_map_object_array way_nodes; /* Places that ways carry, as from Overpass's "out geom". */
} collector;

bool burgh_bbox_holds(const double bbox[4], double margin, burgh_geographic place) {
    if (place.latitude < bbox[1] - margin || place.latitude > bbox[3] + margin) {
        return false;
    }
    margin /= fmax(burgh_cosine(bbox[1] * BURGH_PI / 180), 0.1);
    double span = bbox[2] - bbox[0] + (bbox[2] < bbox[0] ? 360 : 0);
    return fmod(place.longitude - bbox[0] + margin + 720, 360) <= span + 2 * margin;
}

burgh_geographic burgh_map_node_place(const burgh_map_object *node) {
    return (burgh_geographic){node->longitude / BURGH_OSM_UNITS_PER_DEGREE,
                              node->latitude / BURGH_OSM_UNITS_PER_DEGREE};
}

uint32_t burgh_map_first_from(const void *items, uint32_t count, size_t item_size, uint64_t key) {
    uint32_t low = 0;
    while (low < count) {
        uint32_t middle = low + (count - low) / 2;
        if (*(const uint64_t *)((const char *)items + middle * item_size) < key) {
            low = middle + 1;
        } else {
            count = middle;
        }
    }
    return low;
}

static int compare_id(const void *id, const void *object) {
    return BURGH_COMPARE(*(const int64_t *)id, ((const burgh_map_object *)object)->id);
}

burgh_map_object *burgh_map_object_find(const burgh_map_object_array *array, int64_t id) {
    return array->count > 0
               ? bsearch(&id, array->items, array->count, sizeof *array->items, compare_id)
               : NULL;
}

static int compare_objects(const void *left_object, const void *right_object, void *context) {
    (void)context;
    const burgh_map_object *left = left_object, *right = right_object;
    if (left->id != right->id) {
        return left->id < right->id ? -1 : 1;
    }
    if (left->version != right->version) {
        return left->version < right->version ? -1 : 1;
    }
    return BURGH_COMPARE(left->traits, right->traits);
}

static void keep_newest(burgh_map_object_array *array) {
    burgh_map_object *items = array->items;
    bool sorted = true;
    for (uint32_t index = 1; sorted && index < array->count; index++) {
        sorted = compare_objects(&items[index - 1], &items[index], NULL) <= 0;
    }
    if (!sorted) {
        burgh_sort(items, array->count, sizeof *items, compare_objects, NULL);
    }
    uint32_t kept = 0;
    for (uint32_t index = 0; index < array->count; index++) {
        bool newest = index + 1 == array->count || items[index + 1].id != items[index].id;
        if (newest && items[index].traits != DELETED) {
            items[kept++] = items[index];
        }
    }
    array->count = kept;
}

/* PBF does not promise valid text, so names are decoded as any other input is. */
static bool add_name(burgh_map_texts *texts, const char *name, uint32_t *place) {
    burgh_bytes text = {0};
    burgh_status status = name[0] != '\0' ? burgh_input_decode("", name, strlen(name), &text, NULL)
                                          : BURGH_ERROR_BAD_DATA;
    if (status != BURGH_OK) {
        return status != BURGH_ERROR_OUT_OF_MEMORY;
    }
    bool has_room = BURGH_ARRAY_RESERVE(NULL, texts, (size_t)texts->count + NAME_SIZE);
    if (has_room) {
        *place = texts->count;
        burgh_text_copy(texts->items + *place, NAME_SIZE, text.data);
        texts->count += (uint32_t)strlen(texts->items + *place) + 1;
    }
    burgh_bytes_release(&text);
    return has_room;
}

static bool add_object(burgh_map_objects *objects, burgh_map_object_array *array,
                       const burgh_osm_object *from, burgh_map_object object) {
    burgh_map_traits traits;
    burgh_map_names names;
    object.version = from->version;
    if (!from->visible) {
        object.traits = DELETED;
    } else if (burgh_map_traits_read(from, &traits, &names)) {
        object.traits = objects->traits.count;
        if (!add_name(&objects->texts, names.name, &traits.name) ||
            !add_name(&objects->texts, names.address, &traits.address) ||
            !BURGH_ARRAY_PUSH(NULL, &objects->traits, traits)) {
            return false;
        }
    }
    return BURGH_ARRAY_PUSH(NULL, array, object);
}

static bool is_wanted_node(const collector *into, const burgh_osm_part *part,
                           burgh_map_object *node) {
    *node = (burgh_map_object){
        .id = part->id, .longitude = part->longitude, .latitude = part->latitude};
    return part->located && (into->bbox == NULL ||
                             burgh_bbox_holds(into->bbox, BBOX_MARGIN, burgh_map_node_place(node)));
}

/* A place with no id of its own is one node wherever it comes up. */
static burgh_osm_part with_an_id(burgh_osm_part part) {
    if (part.id == 0 && part.located) {
        int64_t from_south_pole = part.latitude + (int64_t)(90 * BURGH_OSM_UNITS_PER_DEGREE);
        part.id = INT64_MIN + (from_south_pole << 32 | (uint32_t)part.longitude);
    }
    return part;
}

static bool add_way(collector *into, const burgh_osm_object *way) {
    burgh_map_objects *objects = into->objects;
    burgh_map_object object = {
        .id = way->id, .first = objects->references.count, .count = (uint32_t)way->part_count};
    bool wanted = into->bbox == NULL || !way->visible;
    for (size_t index = 0; index < way->part_count; index++) {
        const burgh_osm_part numbered = with_an_id(way->parts[index]), *part = &numbered;
        burgh_map_object node;
        bool carried = is_wanted_node(into, part, &node);
        wanted = wanted || carried || burgh_map_object_find(&objects->nodes, part->id) != NULL;
        if ((carried && !BURGH_ARRAY_PUSH(NULL, &into->way_nodes, node)) ||
            !BURGH_ARRAY_PUSH(NULL, &objects->references, part->id)) {
            return false;
        }
    }
    objects->references.count = wanted ? objects->references.count : object.first;
    return !wanted || add_object(objects, &objects->ways, way, object);
}

static bool add_relation(burgh_map_objects *objects, const burgh_osm_object *relation) {
    burgh_map_object object = {.id = relation->id, .first = objects->members.count};
    if (!add_object(objects, &objects->relations, relation, object)) {
        return false;
    }
    burgh_map_object *added = &objects->relations.items[objects->relations.count - 1];
    for (; added->traits != 0 && added->count < relation->part_count; added->count++) {
        const burgh_osm_part *part = &relation->parts[added->count];
        if (!BURGH_ARRAY_PUSH(NULL, &objects->members, (burgh_map_member){part->id, part->role})) {
            return false;
        }
    }
    return true;
}

static burgh_status collect(const burgh_osm_object *object, void *context, burgh_error *error) {
    collector *into = context;
    burgh_map_objects *objects = into->objects;
    if (objects->nodes.count + objects->ways.count + objects->relations.count >= MAX_OBJECTS ||
        objects->references.count + objects->members.count >= MAX_REFERENCES) {
        return BURGH_FAIL(error, BURGH_ERROR_LIMIT,
                          "%s: the map has over %d objects or %d references. Cut a town out of it "
                          "with --bbox (map.bbox in a scenario).",
                          into->name, MAX_OBJECTS, MAX_REFERENCES);
    }
    burgh_map_object node;
    bool added = true;
    if (object->type == BURGH_OSM_WAY) {
        added = add_way(into, object);
    } else if (object->type == BURGH_OSM_RELATION) {
        added = add_relation(objects, object);
    } else if (is_wanted_node(into, object->parts, &node) || !object->visible) {
        added = add_object(objects, &objects->nodes, object, node);
    }
    return added ? BURGH_OK : burgh_input_out_of_memory(into->name, error);
}

/* With a bbox the nodes are read first, whatever the file's order, to know which ways to keep. */
static burgh_status collect_all(const burgh_osm_source *source, const burgh_map_texts *members,
                                collector *into, burgh_error *error) {
    burgh_map_objects *objects = into->objects;
    if (!BURGH_ARRAY_PUSH(NULL, &objects->traits, BURGH_NO_TRAITS) ||
        !BURGH_ARRAY_PUSH(NULL, &objects->texts, '\0')) {
        return burgh_input_out_of_memory(into->name, error);
    }
    uint32_t types = BURGH_OSM_NODE | BURGH_OSM_WAY | BURGH_OSM_RELATION;
    if (into->bbox != NULL) {
        BURGH_TRY(burgh_osm_visit(source, BURGH_OSM_NODE, collect, into, error));
        keep_newest(&objects->nodes);
        types &= ~(uint32_t)BURGH_OSM_NODE;
    }
    BURGH_TRY(burgh_osm_visit(source, types, collect, into, error));
    if (members->count > 0) {
        const burgh_osm_source more = {source->name, NULL, members->items, members->count, true};
        BURGH_TRY(burgh_osm_visit(&more, BURGH_OSM_WAY, collect, into, error));
    }
    for (uint32_t index = 0; index < into->way_nodes.count; index++) {
        if (!BURGH_ARRAY_PUSH(NULL, &objects->nodes, into->way_nodes.items[index])) {
            return burgh_input_out_of_memory(into->name, error);
        }
    }
    keep_newest(&objects->nodes);
    keep_newest(&objects->ways);
    keep_newest(&objects->relations);
    return BURGH_OK;
}

burgh_status burgh_map_objects_read(const burgh_osm_source *source, const burgh_map_texts *members,
                                    const double *bbox, burgh_map_objects *objects,
                                    burgh_error *error) {
    *objects = (burgh_map_objects){0};
    collector into = {.name = source->name, .bbox = bbox, .objects = objects};
    burgh_status status = collect_all(source, members, &into, error);
    BURGH_ARRAY_FREE(NULL, &into.way_nodes);
    return status;
}

void burgh_map_objects_release(burgh_map_objects *objects) {
    BURGH_ARRAY_FREE(NULL, &objects->nodes);
    BURGH_ARRAY_FREE(NULL, &objects->ways);
    BURGH_ARRAY_FREE(NULL, &objects->relations);
    BURGH_ARRAY_FREE(NULL, &objects->references);
    BURGH_ARRAY_FREE(NULL, &objects->members);
    BURGH_ARRAY_FREE(NULL, &objects->traits);
    BURGH_ARRAY_FREE(NULL, &objects->texts);
}
