/* The memory of a world's lists. */
#include "ecs/reflect/list_pool.h"

#include "base/bits.h"

/* A block's size class is the byte just before its items. A large block is the allocator's own,
   and its wider header keeps the items aligned for vector kernels. */
enum { SMALL_HEADER = 16, LARGE_HEADER = 64, SMALLEST_BLOCK = 64, LARGE = BURGH_LIST_SIZE_CLASSES };

void burgh_list_pool_create(burgh_list_pool *pool, const burgh_allocator *allocator) {
    *pool = (burgh_list_pool){.arena.allocator = allocator};
    burgh_mutex_create(&pool->mutex);
}

void burgh_list_pool_destroy(burgh_list_pool *pool) {
    burgh_arena_free(&pool->arena);
    burgh_mutex_destroy(&pool->mutex);
}

/* Four sizes to each doubling, up to 32 KiB, so that a city's paths waste about a tenth. */
static size_t block_size(uint32_t size_class) {
    size_t units = size_class < 4 ? size_class + 1 : (5 + size_class % 4) << (size_class / 4 - 1);
    return units * SMALLEST_BLOCK;
}

static unsigned char *take_small_block(burgh_list_pool *pool, uint32_t size_class) {
    burgh_mutex_lock(&pool->mutex);
    void *block = pool->spare[size_class];
    if (block != NULL) {
        memcpy(&pool->spare[size_class], block, sizeof block);
    } else {
        block = burgh_arena_allocate(&pool->arena, 1, block_size(size_class));
    }
    burgh_mutex_unlock(&pool->mutex);
    return block;
}

/* Raises `*size` to what the block can hold. */
static unsigned char *take_items(burgh_list_pool *pool, size_t *size) {
    uint32_t size_class = 0;
    while (size_class < LARGE && block_size(size_class) - SMALL_HEADER < *size) {
        size_class++;
    }
    size_t header = size_class == LARGE ? LARGE_HEADER : SMALL_HEADER;
    unsigned char *block;
    if (size_class == LARGE) {
        block = burgh_allocate(pool->arena.allocator, 1, header + *size);
    } else {
        block = take_small_block(pool, size_class);
        *size = block_size(size_class) - header;
    }
    if (block == NULL) {
        return NULL;
    }
    block[header - 1] = (unsigned char)size_class;
    return block + header;
}

void burgh_list_pool_free(burgh_list_pool *pool, burgh_list *list) {
    if (list->capacity > 0) {
        unsigned char *items = list->items;
        uint32_t size_class = items[-1];
        if (size_class == LARGE) {
            burgh_release(pool->arena.allocator, items - LARGE_HEADER);
        } else {
            burgh_mutex_lock(&pool->mutex);
            memcpy(items - SMALL_HEADER, &pool->spare[size_class], sizeof(void *));
            pool->spare[size_class] = items - SMALL_HEADER;
            burgh_mutex_unlock(&pool->mutex);
        }
    }
    *list = (burgh_list){0};
}

bool burgh_list_pool_reserve(burgh_list_pool *pool, burgh_list *list, size_t item_size,
                             uint32_t count) {
    if (count <= list->capacity) {
        return true;
    }
    uint64_t wanted = BURGH_CLAMP((uint64_t)list->capacity + list->capacity / 2, count, UINT32_MAX);
    if (wanted > (SIZE_MAX / 2) / item_size) {
        return false;
    }
    size_t size = (size_t)wanted * item_size;
    unsigned char *items = take_items(pool, &size);
    if (items == NULL) {
        return false;
    }
    uint32_t kept = BURGH_MIN(list->count, count);
    if (kept > 0) {
        memcpy(items, list->items, kept * item_size);
    }
    burgh_list_pool_free(pool, list);
    *list = (burgh_list){items, kept, (uint32_t)(size / item_size)};
    return true;
}
