/* Handing out and taking back entity indices. */
#include "ecs/world.h"

burgh_status burgh_records_reserve(burgh_world *world, uint32_t count, burgh_error *error) {
    burgh_store *store = &world->store;
    uint64_t needed = (uint64_t)store->entity_count + count + 1;
    if (needed <= store->records.capacity) {
        return BURGH_OK;
    }
    if (needed > BURGH_MAX_ENTITIES) {
        return BURGH_FAIL(error, BURGH_ERROR_LIMIT, "a world holds at most %u entities.",
                          BURGH_MAX_ENTITIES - 1);
    }
    /* By an eighth rather than by half, since the slack counts in every entity's size. */
    uint64_t grown = (uint64_t)store->records.capacity + store->records.capacity / 8 + 1024;
    uint32_t capacity = (uint32_t)BURGH_CLAMP(grown, needed, BURGH_MAX_ENTITIES);
    BURGH_TRY(burgh_ownership_grow(world, capacity, error));
    burgh_record *records = burgh_allocate(&world->def.allocator, capacity, sizeof *records);
    if (records == NULL) {
        return BURGH_FAIL_MEMORY(error);
    }
    memcpy(records, store->records.items, store->records.count * sizeof *records);
    burgh_release(&world->def.allocator, store->records.items);
    store->records.items = records;
    store->records.capacity = capacity;
    return BURGH_OK;
}

void burgh_record_free(burgh_store *store, uint32_t index) {
    burgh_record *record = &store->records.items[index];
    uint32_t generation = (record->generation + 1) & BURGH_GENERATION_MASK;
    *record = (burgh_record){BURGH_RECORD_FREE | BURGH_MAX(generation, 1), store->first_free};
    store->first_free = index;
    store->entity_count--;
}
