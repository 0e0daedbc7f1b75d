/** @file
 * Prefabs, entities and steering assets, from and to JSON. This is the library burgh::assets.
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
 * A key that is left out keeps its value. Faulty JSON fails with BAD_DATA and a message such as
 *
 *     pets.json:4:31: prefabs[0].components.PetData.wieght: unknown key "wieght". Did you mean ...
 *
 * No call here is for jobs. Memory for JSON comes from the C library, not the world's allocator. */
#ifndef BURGH_ASSETS_H
#define BURGH_ASSETS_H

#include <burgh/ecs.h>

#ifdef __cplusplus
extern "C" {
#endif

/** @name JSON text
 * @{ */

/** A view of JSON to be read. It holds no options, so it is fixed and has no `struct_size`. */
typedef struct burgh_json {
    const char *name; /**< What messages call it, such as its file's path. Default "JSON". */
    const char *text; /**< UTF-8, with or without a byte-order mark. */
    size_t size;      /**< Bytes. Default: up to the first zero. */
} burgh_json;

/** Frees JSON that a call here, or in io.h, has written. Such a call gives NULL if it fails. */
BURGH_API void burgh_json_release(char *json);

/** @} */
/** @name Asset files
 * @{ */

/** Adds everything in an asset file to a world whose layers are installed:
 *
 *     {"tags": ["Sheep"],
 *      "steering": [{"name": "graze", ...}],
 *      "prefabs": [{"name": "ewe", "base": "...", "steering": "graze",
 *                   "components": {"Sheep": {}}, "children": [{"components": {}}]}],
 *      "entities": [{"name": "dolly", "prefab": "ewe", "components": {"Transform": {...}}}]}
 *
 * Entity fields may name any prefab, or any child of the same file, in any order; those of entities
 * may also name the file's entities. A base gives its components, but not its children. Fails with
 * BAD_DATA or LIMIT. None of the file's prefabs and entities is then left, though its tags and
 * steering assets may be. */
BURGH_API burgh_status burgh_assets_load(burgh_world *world, const burgh_json *json,
                                         burgh_error *error);

/** Writes the JSON Schema of an asset file, with the components and steering that this world knows,
 * for a modder's editor. Free it with burgh_json_release. */
BURGH_API burgh_status burgh_assets_schema(const burgh_world *world, char **json,
                                           burgh_error *error);

/** @} */
/** @name Entities
 * @{ */

/** Writes an object with a key for each of the entity's components, and null for a number that is
 * not finite. Free it with burgh_json_release. Fails with STALE_HANDLE. */
BURGH_API burgh_status burgh_entity_to_json(const burgh_world *world, burgh_entity entity,
                                            char **json, burgh_error *error);

/** Reads such an object. Components that it names are changed or added, and those that it sets to
 * null are removed. Fails with STALE_HANDLE or BAD_DATA. All of it is read before anything changes,
 * but if the world then refuses one component, those before it stay changed. */
BURGH_API burgh_status burgh_entity_from_json(burgh_world *world, burgh_entity entity,
                                              const burgh_json *json, burgh_error *error);

/** @} */
/** @name Steering assets
 * @{ */

/** Adds one steering asset, or replaces the one of the same name. With `"amend": true` it changes
 * only what it names in that one. Installs steering if need be. Fails with BAD_DATA or LIMIT. */
BURGH_API burgh_status burgh_steering_from_json(burgh_world *world, const burgh_json *json,
                                                burgh_error *error);

/** Writes what burgh_steering_from_json reads. Free it with burgh_json_release. Fails with
 * NOT_FOUND. */
BURGH_API burgh_status burgh_steering_to_json(const burgh_world *world, const char *name,
                                              char **json, burgh_error *error);

/** @} */

#ifdef __cplusplus
}
#endif
#endif
