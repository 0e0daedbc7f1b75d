/* What can be done to any value, given its shape. */
#ifndef BURGH_ECS_VALUE_H
#define BURGH_ECS_VALUE_H

#include "base/hash.h"
#include "ecs/reflect/list_pool.h"
#include "ecs/reflect/shape.h"

/* Gives a byte-for-byte copy lists of its own. If memory runs out, it returns false, and the lists
   that were not copied are empty. */
bool burgh_value_own_lists(burgh_list_pool *pool, const burgh_shape *shape, void *value);

/* Frees the lists, and leaves them empty. */
void burgh_value_free_lists(burgh_list_pool *pool, const burgh_shape *shape, void *value);

/* Empties the lists of a byte-for-byte copy, whose items belong to the original. */
void burgh_value_forget_lists(const burgh_shape *shape, void *value);

typedef burgh_entity burgh_entity_mapping(burgh_entity entity, void *context);

/* Replaces every handle in the value. */
void burgh_value_map_entities(const burgh_shape *shape, void *value, burgh_entity_mapping *mapping,
                              void *context);

/* Hashes `count` values by their fields, so that padding, pointers and caches play no part. */
void burgh_value_hash(burgh_hasher *hasher, const burgh_shape *shape, const void *values,
                      size_t count);

#endif
