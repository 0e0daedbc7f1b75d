/* Growable arrays for caches and scratch. State uses burgh_list, which the world can see into.

       BURGH_ARRAY(uint32_t) open = {0};
       if (!BURGH_ARRAY_PUSH(allocator, &open, junction)) { return BURGH_FAIL_MEMORY(error); }
       BURGH_ARRAY_FREE(allocator, &open);

   The macros may evaluate their arguments more than once. A failure leaves the array as it was. */
#ifndef BURGH_BASE_ARRAY_H
#define BURGH_BASE_ARRAY_H

#include <burgh/base.h>

#define BURGH_ARRAY(type)                                                                          \
    struct {                                                                                       \
        type *items;                                                                               \
        uint32_t count, capacity;                                                                  \
    }

/* Makes room for `wanted` items, keeping the first `count`. */
#define BURGH_ARRAY_RESERVE(allocator, array, wanted)                                              \
    ((size_t)(wanted) <= (array)->capacity ||                                                      \
     ((array)->items = burgh_array_grow((allocator), (array)->items, (array)->count,               \
                                        &(array)->capacity, (wanted), sizeof *(array)->items),     \
      (size_t)(wanted) <= (array)->capacity))

/* Sets the count. New items are not cleared. */
#define BURGH_ARRAY_RESIZE(allocator, array, wanted)                                               \
    (BURGH_ARRAY_RESERVE(allocator, array, wanted) && ((array)->count = (uint32_t)(wanted), true))

#define BURGH_ARRAY_PUSH(allocator, array, ...)                                                    \
    (BURGH_ARRAY_RESERVE(allocator, array, (size_t)(array)->count + 1) &&                          \
     ((array)->items[(array)->count] = (__VA_ARGS__), (array)->count++, true))

#define BURGH_ARRAY_FREE(allocator, array)                                                         \
    (burgh_release((allocator), (array)->items), (array)->items = NULL, (array)->count = 0,        \
     (void)((array)->capacity = 0))

/* Returns the new items and raises `*capacity`, or returns the old items if there is no memory. */
void *burgh_array_grow(const burgh_allocator *allocator, void *items, uint32_t count,
                       uint32_t *capacity, size_t wanted, size_t item_size);

/* As burgh_allocate, and cleared. */
void *burgh_allocate_zeroed(const burgh_allocator *allocator, size_t count, size_t item_size);

/* Adds copies of `added` items, which are not the array's own. */
#define BURGH_ARRAY_APPEND(allocator, array, first, added)                                         \
    ((added) == 0 ||                                                                               \
     (BURGH_ARRAY_RESERVE(allocator, array, (size_t)(array)->count + (added)) &&                   \
      (memcpy((array)->items + (array)->count, (first), (added) * sizeof *(array)->items),         \
       (array)->count += (uint32_t)(added), true)))

#endif
