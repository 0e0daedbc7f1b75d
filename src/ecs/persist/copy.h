/* Deep copies of values, which take the fields and leave padding and caches at their defaults. */
#ifndef BURGH_ECS_PERSIST_COPY_H
#define BURGH_ECS_PERSIST_COPY_H

#include "ecs/reflect/shape.h"

/* The copies' lists belong to `world` if it is set, and otherwise lie in the arena. Once memory has
   run out, lists are left empty, so every copy can still be freed. */
typedef struct burgh_copier {
    burgh_arena *arena;
    burgh_world *world;
    bool failed;
} burgh_copier;

void burgh_copy_values(burgh_copier *copier, const burgh_shape *shape, void *to, const void *from,
                       size_t count);

/* Memory from the arena, or NULL and a failure. */
void *burgh_copier_allocate(burgh_copier *copier, size_t count, size_t item_size);

/* burgh_copy_values into the arena. NULL if there is no room for the values themselves. */
void *burgh_clone_values(burgh_copier *copier, const burgh_shape *shape, const void *from,
                         size_t count);

/* Frees a value's lists, but parks the large ones for the next copies that the world is to own. */
void burgh_retire_lists(burgh_world *world, const burgh_shape *shape, void *value);
void burgh_free_parked_blocks(burgh_world *world);

#endif
