/* The memory of a world's lists. Small blocks are kept for reuse, so that lists can come and go
   in a steady tick without a call to the allocator. Any thread may use it. */
#ifndef BURGH_ECS_LIST_POOL_H
#define BURGH_ECS_LIST_POOL_H

#include <burgh/ecs.h>

#include "base/arena.h"
#include "jobs/thread.h"

enum { BURGH_LIST_SIZE_CLASSES = 32 };

typedef struct burgh_list_pool {
    burgh_mutex mutex;
    burgh_arena arena;
    void *spare[BURGH_LIST_SIZE_CLASSES];
} burgh_list_pool;

void burgh_list_pool_create(burgh_list_pool *pool, const burgh_allocator *allocator);
void burgh_list_pool_destroy(burgh_list_pool *pool);

/* Makes room for `count` items, keeping those there. False if there is no memory. */
bool burgh_list_pool_reserve(burgh_list_pool *pool, burgh_list *list, size_t item_size,
                             uint32_t count);
void burgh_list_pool_free(burgh_list_pool *pool, burgh_list *list);

#endif
