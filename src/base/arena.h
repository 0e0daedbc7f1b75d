/* Memory handed out in order and taken back all at once, or back to a mark. */
#ifndef BURGH_BASE_ARENA_H
#define BURGH_BASE_ARENA_H

#include <burgh/base.h>

typedef struct burgh_arena_block burgh_arena_block;

typedef struct burgh_arena_mark {
    burgh_arena_block *block;
    size_t used;
} burgh_arena_mark;

/* Zero it and set the allocator. Assigning an earlier `top` takes back all that came since, and
   keeps the blocks for the next use. */
typedef struct burgh_arena {
    const burgh_allocator *allocator;
    burgh_arena_block *first;
    burgh_arena_mark top;
} burgh_arena;

/* Aligned to 64 bytes and not cleared. NULL if there is no memory. */
void *burgh_arena_allocate(burgh_arena *arena, size_t count, size_t item_size);
void *burgh_arena_copy(burgh_arena *arena, const void *bytes, size_t size);

/* Replaces `*text`, unless it is NULL, with a copy. False if there is no memory. */
bool burgh_arena_keep_text(burgh_arena *arena, const char **text);
void burgh_arena_free(burgh_arena *arena);

#endif
