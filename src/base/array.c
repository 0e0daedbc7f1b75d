/* Growable arrays. */
#include "base/array.h"

#include <string.h>

void *burgh_array_grow(const burgh_allocator *allocator, void *items, uint32_t count,
                       uint32_t *capacity, size_t wanted, size_t item_size) {
    uint64_t grown = (uint64_t)*capacity + *capacity / 2 + 8;
    if (grown < wanted || grown > UINT32_MAX) {
        grown = wanted;
    }
    void *larger = grown <= UINT32_MAX ? burgh_allocate(allocator, (size_t)grown, item_size) : NULL;
    if (larger == NULL) {
        return items;
    }
    if (count > 0) {
        memcpy(larger, items, count * item_size);
    }
    burgh_release(allocator, items);
    *capacity = (uint32_t)grown;
    return larger;
}

void *burgh_allocate_zeroed(const burgh_allocator *allocator, size_t count, size_t item_size) {
    void *memory = burgh_allocate(allocator, count, item_size);
    if (memory != NULL) {
        memset(memory, 0, count * item_size);
    }
    return memory;
}
