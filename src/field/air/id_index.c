/* A hash table from ids to places, with linear probing. It is never more than half full. */
#include "field/air/id_index.h"

#include "base/array.h"
#include "base/random.h"

enum { FIRST_CAPACITY = 16 };

/* The slot that holds the id, or else the free one where it belongs. */
static uint32_t slot_for(const burgh_id_index *table, uint64_t id) {
    uint32_t mask = table->capacity - 1;
    uint32_t slot = (uint32_t)burgh_mix(id) & mask;
    while (table->slots[slot].is_used && table->slots[slot].id != id) {
        slot = (slot + 1) & mask;
    }
    return slot;
}

void burgh_id_index_put(burgh_id_index *table, uint64_t id, uint32_t place) {
    table->slots[slot_for(table, id)] = (burgh_id_slot){id, place, true};
}

bool burgh_id_index_reserve(const burgh_allocator *allocator, burgh_id_index *table,
                            uint32_t count) {
    if (count <= table->capacity / 2) {
        return true;
    }
    burgh_id_index grown = {.capacity = FIRST_CAPACITY};
    while (grown.capacity / 2 < count) {
        grown.capacity *= 2;
    }
    grown.slots = burgh_allocate_zeroed(allocator, grown.capacity, sizeof *grown.slots);
    if (grown.slots == NULL) {
        return false;
    }
    for (uint32_t slot = 0; slot < table->capacity; slot++) {
        if (table->slots[slot].is_used) {
            burgh_id_index_put(&grown, table->slots[slot].id, table->slots[slot].place);
        }
    }
    burgh_id_index_release(allocator, table);
    *table = grown;
    return true;
}

void burgh_id_index_release(const burgh_allocator *allocator, burgh_id_index *table) {
    burgh_release(allocator, table->slots);
    *table = (burgh_id_index){0};
}

bool burgh_id_index_find(const burgh_id_index *table, uint64_t id, uint32_t *place) {
    if (table->capacity == 0) {
        return false;
    }
    const burgh_id_slot *slot = &table->slots[slot_for(table, id)];
    *place = slot->place;
    return slot->is_used;
}

void burgh_id_index_remove(burgh_id_index *table, uint64_t id) {
    uint32_t mask = table->capacity - 1;
    uint32_t slot = slot_for(table, id);
    table->slots[slot].is_used = false;
    /* The ids that follow may have been pushed past the gap, so they find their slots again. */
    for (slot = (slot + 1) & mask; table->slots[slot].is_used; slot = (slot + 1) & mask) {
        table->slots[slot].is_used = false;
        burgh_id_index_put(table, table->slots[slot].id, table->slots[slot].place);
    }
}
