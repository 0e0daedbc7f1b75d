/* Memory handed out in order. */
#include "base/arena.h"

#include <assert.h>

#include "base/bits.h"

/* Blocks stay below a huge page, which the system would clear whole within one tick. */
enum { ALIGNMENT = 64, SMALLEST_BLOCK = 64 << 10, GROWN_BLOCK = 1 << 20 };

/* The block's bytes start ALIGNMENT after this header. */
struct burgh_arena_block {
    burgh_arena_block *next;
    size_t size;
};

static bool move_to_next_block(burgh_arena *arena, size_t size) {
    burgh_arena_block **link = arena->top.block != NULL ? &arena->top.block->next : &arena->first;
    if (*link == NULL || (*link)->size < size) {
        size_t last = arena->top.block != NULL ? arena->top.block->size : 0;
        size_t usual = BURGH_CLAMP(last + last / 4, SMALLEST_BLOCK, GROWN_BLOCK);
        /* Twice the need, so that a need that creeps up does not allocate every time. */
        size_t block_size = BURGH_MAX(2 * size, usual);
        burgh_arena_block *block = burgh_allocate(arena->allocator, 1, ALIGNMENT + block_size);
        if (block == NULL) {
            return false;
        }
        *block = (burgh_arena_block){*link != NULL ? (*link)->next : NULL, block_size};
        burgh_release(arena->allocator, *link);
        *link = block;
    }
    arena->top = (burgh_arena_mark){*link, 0};
    return true;
}

void *burgh_arena_allocate(burgh_arena *arena, size_t count, size_t item_size) {
    if (item_size != 0 && count > (SIZE_MAX / 4) / item_size) {
        return NULL;
    }
    size_t size = burgh_round_up(count * item_size, ALIGNMENT);
    assert(arena->top.block == NULL || arena->top.used <= arena->top.block->size);
    bool fits = arena->top.block != NULL && size <= arena->top.block->size - arena->top.used;
    if (!fits && !move_to_next_block(arena, size)) {
        return NULL;
    }
    void *memory = (unsigned char *)arena->top.block + ALIGNMENT + arena->top.used;
    arena->top.used += size;
    return memory;
}

void *burgh_arena_copy(burgh_arena *arena, const void *bytes, size_t size) {
    void *copy = burgh_arena_allocate(arena, 1, size);
    if (copy != NULL && size > 0) {
        memcpy(copy, bytes, size);
    }
    return copy;
}

bool burgh_arena_keep_text(burgh_arena *arena, const char **text) {
    if (*text == NULL) {
        return true;
    }
    *text = burgh_arena_copy(arena, *text, strlen(*text) + 1);
    return *text != NULL;
}

void burgh_arena_free(burgh_arena *arena) {
    while (arena->first != NULL) {
        burgh_arena_block *block = arena->first;
        arena->first = block->next;
        burgh_release(arena->allocator, block);
    }
    arena->top = (burgh_arena_mark){0};
}
