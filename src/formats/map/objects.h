/* The objects of an OpenStreetMap file, in the order of their ids and with their tags digested. */
#ifndef BURGH_FORMATS_MAP_OBJECTS_H
#define BURGH_FORMATS_MAP_OBJECTS_H

#include "base/array.h"
#include "formats/file/input.h"
#include "formats/map/traits.h"

typedef struct burgh_map_object {
    int64_t id;
    uint32_t version;
    uint32_t traits; /* An index. The first traits mean nothing. */
    union {
        struct {
            int32_t longitude, latitude; /* Of a node. */
        };
        struct {
            uint32_t first, count; /* A way's references, or a relation's members. */
        };
    };
} burgh_map_object;

typedef BURGH_ARRAY(burgh_map_object) burgh_map_object_array;
typedef BURGH_ARRAY(char) burgh_map_texts;

typedef struct burgh_map_member {
    int64_t way; /* Or a node, for BURGH_OSM_VIA_NODE. */
    uint8_t role;
} burgh_map_member;

typedef struct burgh_map_objects {
    burgh_map_object_array nodes, ways, relations;
    BURGH_ARRAY(int64_t) references;
    BURGH_ARRAY(burgh_map_member) members;
    BURGH_ARRAY(burgh_map_traits) traits;
    burgh_map_texts texts; /* Names, each closed by a zero. The first is empty. */
} burgh_map_objects;

/* Keeps the newest version of each object that has not been deleted. Unless `bbox` is NULL, it
 * keeps only what is in or near that. `members` holds the XML of further ways, or nothing. Release
 * the objects after a failure too. */
burgh_status burgh_map_objects_read(const burgh_osm_source *source, const burgh_map_texts *members,
                                    const double *bbox, burgh_map_objects *objects,
                                    burgh_error *error);
void burgh_map_objects_release(burgh_map_objects *objects);

/* The index of the first item whose key is not less than this, or `count`. The items start with
 * their keys, and are in the order of those. */
uint32_t burgh_map_first_from(const void *items, uint32_t count, size_t item_size, uint64_t key);

/* NULL if there is none. */
burgh_map_object *burgh_map_object_find(const burgh_map_object_array *array, int64_t id);

burgh_geographic burgh_map_node_place(const burgh_map_object *node);

/* Whether a place is in west, south, east, north, widened by some degrees of latitude. */
bool burgh_bbox_holds(const double bbox[4], double margin, burgh_geographic place);

/* Whether the file gave a node only as a place, as Overpass's "out geom" does in a relation. */
static inline bool burgh_map_node_is_unnumbered(const burgh_map_object *node) {
    return node->id < -(INT64_C(1) << 60);
}

/* xml.c: blanks what libosmium would refuse or misread in decoded XML, keeping the lines. The ways
 * that are written out inside relations go to `members`, as a document of their own. False if
 * memory runs out. */
bool burgh_map_xml_tidy(const char *name, const burgh_log *log, burgh_bytes *text,
                        burgh_map_texts *members);

#endif
