/* A hash table from the host's 64-bit ids to places in a list. It is a cache, and starts zeroed. */
#ifndef BURGH_FIELD_AIR_ID_INDEX_H
#define BURGH_FIELD_AIR_ID_INDEX_H

#include <burgh/base.h>

typedef struct burgh_id_slot {
    uint64_t id;
    uint32_t place;
    bool is_used;
} burgh_id_slot;

typedef struct burgh_id_index {
    burgh_id_slot *slots;
    uint32_t capacity; /* 0 or a power of two. */
} burgh_id_index;

/* Makes room for `count` ids in all. A failure leaves the table as it was. */
bool burgh_id_index_reserve(const burgh_allocator *allocator, burgh_id_index *table,
                            uint32_t count);
void burgh_id_index_release(const burgh_allocator *allocator, burgh_id_index *table);

bool burgh_id_index_find(const burgh_id_index *table, uint64_t id, uint32_t *place);

/* Adds an id, for which there must be room, or changes its place. */
void burgh_id_index_put(burgh_id_index *table, uint64_t id, uint32_t place);

/* The id must be there. */
void burgh_id_index_remove(burgh_id_index *table, uint64_t id);

#endif
