/* Records, entities, prefabs and steering assets, from and to JSON. This is burgh::assets.
 *
 * Reflection decides the JSON, so a program's own components need no code here:
 *
 *     number, bool, text   1.5, true, "beagle". An integer beyond 2^53 is a string of digits.
 *     choice               its name: "flying"
 *     array, list          [1, 2, 3]. Three reals may be given as two, which keeps the third.
 *     record               {"radius": 0.2}. One with a single field may be given as that field's
 *                          value, and one of x, y and z as an array.
 *     entity               a prefab's name, {"index": 7, "generation": 1}, or null for none
 *
 * A key that is left out keeps its value. Bad JSON fails with BAD_DATA and a message such as
 *
 *     pets.json:4:31: prefabs[0].components.PetData.wieght: unknown key "wieght". Did you mean ...
 *
 * Memory for JSON comes from the C library, not from the world's allocator. */
#ifndef BURGH_ASSETS_H
#define BURGH_ASSETS_H

#include <burgh/ecs.h>

#ifdef __cplusplus
extern "C" {
#endif

/** JSON to be read. */
typedef struct burgh_json {
    const char *name; /**< What messages call it, such as its file's path. Default "JSON". */
    const char *text; /**< UTF-8, with or without a byte-order mark. */
    size_t size;      /**< Bytes. Default: up to the first zero. */
} burgh_json;

/** Frees JSON that a call here, or in io.h, has written. NULL is ignored. */
BURGH_API void burgh_json_release(char *json);

/* ---- Asset files ---- */

/** Adds everything in an asset file to a world whose layers are installed:
 *
 *     {"tags": ["Sheep"],
 *      "steering": [{"name": "graze", ...}],
 *      "prefabs": [{"name": "ewe", "base": "...", "steering": "graze",
 *                   "components": {"Sheep": {}}, "children": [{"components": {}}]}],
 *      "entities": [{"name": "dolly", "prefab": "ewe", "components": {"Transform": {...}}}]}
 *
 * Entity fields may name any prefab, or any child of the same file, in any order; those of entities
 * may also name the file's entities. A base gives its components, but not its children. A
 * steering asset replaces one of the same name. After a failure none of the file's prefabs and
 * entities is left, though its tags and steering assets may be. */
BURGH_API burgh_status burgh_assets_load(burgh_world *world, const burgh_json *json,
                                         burgh_error *error);

/** The JSON Schema of an asset file, with the components and steering that this world knows. */
BURGH_API burgh_status burgh_assets_schema(const burgh_world *world, char **json,
                                           burgh_error *error);

/* ---- Entities ---- */

/** Writes an object with a key for each of the entity's components. Fails with STALE_HANDLE. */
BURGH_API burgh_status burgh_entity_to_json(const burgh_world *world, burgh_entity entity,
                                            char **json, burgh_error *error);

/** Reads such an object. Components that it names are changed or added, and those that it sets to
 * null are removed. All of it is checked before anything changes. */
BURGH_API burgh_status burgh_entity_from_json(burgh_world *world, burgh_entity entity,
                                              const burgh_json *json, burgh_error *error);

/* ---- Steering assets ---- */

/** Adds one steering asset, or replaces the one of the same name. */
BURGH_API burgh_status burgh_steering_from_json(burgh_world *world, const burgh_json *json,
                                                burgh_error *error);

/** Writes what burgh_steering_from_json reads. Fails with NOT_FOUND. */
BURGH_API burgh_status burgh_steering_to_json(const burgh_world *world, const char *name,
                                              char **json, burgh_error *error);

/* ---- Any record ----
 * The world gives prefabs their names. It may be NULL if the layout has no entity fields. */

/** Makes a new record: a copy of `start`, or of the layout's defaults if that is NULL, changed as
 * the JSON says. Lists that the JSON leaves out are shared with `start`. */
BURGH_API burgh_status burgh_record_from_json(const burgh_world *world, const burgh_layout *layout,
                                              const void *start, const burgh_json *json,
                                              void **record, burgh_error *error);

/** Frees a record that burgh_record_from_json made, with its lists. NULL is ignored. */
BURGH_API void burgh_record_release(void *record);

/** A number that is not finite is written as null. */
BURGH_API burgh_status burgh_record_to_json(const burgh_world *world, const burgh_layout *layout,
                                            const void *record, char **json, burgh_error *error);

/** The JSON Schema of such records, with ranges, defaults, descriptions and, as "x-unit", units. */
BURGH_API burgh_status burgh_record_schema(const burgh_layout *layout, char **json,
                                           burgh_error *error);

#ifdef __cplusplus
}
#endif
#endif
