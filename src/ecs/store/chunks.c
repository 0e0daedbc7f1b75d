/* The pool of chunks, and the rows within them. */
#include "ecs/world.h"

#include <assert.h>

/* A huge page spares most misses of the TLB, but the system clears it whole when it is first used,
   which would stall a tick. So only the host's calls, which build most of a world, take one. */
static uint32_t largest_spare_slab(const burgh_world *world) {
    return world->stepping || world->between_ticks ? 1 << 20 : 2 << 20;
}

static uint32_t chunk_bytes(const burgh_store *store) {
    return store->calls_per_chunk * BURGH_CALL_BYTES;
}

static void return_chunk(burgh_store *store, uint32_t id) {
    burgh_chunk *chunk = &store->chunks.items[id];
    if (chunk->archetype != NULL && chunk->archetype->small_chunk != 0) {
        *chunk = (burgh_chunk){.bytes = chunk->bytes};
        return;
    }
    *chunk = (burgh_chunk){.bytes = chunk->bytes, .next_spare = store->first_spare};
    store->first_spare = id + 1;
    store->spare_count++;
}

static burgh_status refuse_more_chunks(burgh_error *error) {
    return BURGH_FAIL(error, BURGH_ERROR_LIMIT, "a world holds at most %d chunks of components.",
                      BURGH_MAX_CHUNKS);
}

burgh_status burgh_chunks_reserve(burgh_world *world, uint32_t count, burgh_error *error) {
    burgh_store *store = &world->store;
    const burgh_allocator *allocator = &world->def.allocator;
    if (count <= store->spare_count) {
        return BURGH_OK;
    }
    uint32_t growth =
        BURGH_MIN(store->pooled_count / 4, largest_spare_slab(world) / chunk_bytes(store));
    uint32_t added = BURGH_MAX(count - store->spare_count, growth);
    if (added > BURGH_MAX_CHUNKS - store->chunks.count) {
        return refuse_more_chunks(error);
    }
    unsigned char *slab = burgh_allocate(allocator, added, chunk_bytes(store));
    if (slab == NULL ||
        !BURGH_ARRAY_RESERVE(allocator, &store->chunks, store->chunks.count + added) ||
        !BURGH_ARRAY_PUSH(allocator, &store->slabs, slab)) {
        burgh_release(allocator, slab);
        return BURGH_FAIL_MEMORY(error);
    }
    /* Backwards, so that they are taken in the order of their addresses. */
    for (uint32_t place = added; place-- > 0;) {
        store->chunks.items[store->chunks.count + place] =
            (burgh_chunk){.bytes = slab + (size_t)place * chunk_bytes(store)};
        return_chunk(store, store->chunks.count + place);
    }
    store->chunks.count += added;
    store->pooled_count += added;
    return BURGH_OK;
}

static size_t switch_bytes(uint32_t rows) {
    return burgh_round_up(rows, 64) / 8;
}

/* Lays the archetype out for `capacity` rows, and moves its one chunk's rows to `bytes`. */
static void spread_rows(const burgh_world *world, burgh_archetype *archetype, burgh_chunk *chunk,
                        uint32_t capacity, unsigned char *bytes) {
    burgh_column before[BURGH_MAX_ENTITY_COMPONENTS];
    memcpy(before, archetype->columns, archetype->column_count * sizeof *before);
    uint32_t versions_before = archetype->versions_offset;
    const burgh_chunk old = *chunk;
    (void)burgh_archetype_lay_out(world, archetype, capacity);
    chunk->bytes = bytes;
    if (old.count == 0) {
        return;
    }
    memcpy(bytes, old.bytes, old.count * sizeof(uint32_t));
    memcpy(bytes + archetype->versions_offset, old.bytes + versions_before,
           archetype->column_count * sizeof(uint64_t));
    for (uint32_t index = 0; index < archetype->column_count; index++) {
        const burgh_column *column = &archetype->columns[index];
        memcpy(burgh_cell(chunk, column, 0), burgh_cell(&old, &before[index], 0),
               (size_t)old.count * column->size);
        if (column->switch_offset != 0) {
            memset(burgh_switches(chunk, column), 0, switch_bytes(capacity));
            memcpy(burgh_switches(chunk, column), burgh_switches(&old, &before[index]),
                   switch_bytes(old.count));
        }
    }
}

static burgh_status take_bare_chunk(burgh_world *world, burgh_archetype *archetype,
                                    burgh_error *error) {
    burgh_store *store = &world->store;
    if (store->first_bare == 0 && store->chunks.count == BURGH_MAX_CHUNKS) {
        return refuse_more_chunks(error);
    }
    if (store->first_bare == 0) {
        if (!BURGH_ARRAY_PUSH(&world->def.allocator, &store->chunks, (burgh_chunk){0})) {
            return BURGH_FAIL_MEMORY(error);
        }
        store->first_bare = store->chunks.count;
    }
    archetype->small_chunk = store->first_bare;
    store->first_bare = store->chunks.items[store->first_bare - 1].next_spare;
    return BURGH_OK;
}

/* Gives a small or new archetype the least size that holds `rows`. A row's location stays. */
static burgh_status grow(burgh_world *world, burgh_archetype *archetype, uint32_t rows,
                         burgh_error *error) {
    burgh_store *store = &world->store;
    uint32_t size = 0;
    uint32_t capacity = 8;
    for (; capacity < BURGH_MIN(rows, archetype->full_capacity); capacity *= 4) {
        size++;
    }
    bool stays_small = capacity < archetype->call_rows;
    capacity = stays_small ? capacity : archetype->full_capacity;
    if (archetype->small_chunk == 0 && !stays_small) {
        (void)burgh_archetype_lay_out(world, archetype, capacity);
        return BURGH_OK;
    }
    if (archetype->small_chunk == 0) {
        BURGH_TRY(take_bare_chunk(world, archetype, error));
    }
    uint32_t capacity_before = archetype->chunk_capacity;
    size_t byte_count = burgh_archetype_lay_out(world, archetype, capacity);
    (void)burgh_archetype_lay_out(world, archetype, capacity_before);
    const burgh_allocator *allocator = &world->def.allocator;
    void *bytes = burgh_allocate(allocator, 1, stays_small ? byte_count : chunk_bytes(store));
    if (bytes == NULL || (!stays_small && !BURGH_ARRAY_PUSH(allocator, &store->slabs, bytes))) {
        burgh_release(allocator, bytes);
        return BURGH_FAIL_MEMORY(error);
    }
    uint32_t id = archetype->small_chunk - 1;
    spread_rows(world, archetype, &store->chunks.items[id], capacity, bytes);
    if (stays_small) {
        assert(size < BURGH_SMALL_SIZES && archetype->small_blocks[size] == NULL);
        archetype->small_blocks[size] = bytes;
        return BURGH_OK;
    }
    archetype->small_chunk = 0;
    store->pooled_count++;
    if (archetype->row_count == 0) {
        return_chunk(store, id);
    }
    return BURGH_OK;
}

burgh_status burgh_archetype_reserve(burgh_world *world, burgh_archetype *archetype, uint32_t rows,
                                     uint32_t *chunk_count, burgh_error *error) {
    burgh_store *store = &world->store;
    const burgh_allocator *allocator = &world->def.allocator;
    if (!archetype->listed) {
        if (!BURGH_ARRAY_RESERVE(allocator, &store->listed, store->listed.count + 1)) {
            return BURGH_FAIL_MEMORY(error);
        }
        BURGH_TRY(burgh_queries_add_archetype(world, archetype, error));
        burgh_archetype_insert(world, store->listed.items, &store->listed.count, archetype);
        archetype->listed = true;
    }
    rows += archetype->row_count;
    uint32_t needed = (rows + archetype->full_capacity - 1) / archetype->full_capacity;
    if (!BURGH_ARRAY_RESERVE(allocator, &archetype->chunks, needed)) {
        return BURGH_FAIL_MEMORY(error);
    }
    if (rows > archetype->chunk_capacity && archetype->chunk_capacity < archetype->full_capacity) {
        BURGH_TRY(grow(world, archetype, rows, error));
    }
    *chunk_count += archetype->small_chunk == 0 ? needed - archetype->chunks.count : 0;
    return burgh_archetype_has(archetype, BURGH_OWNER) ? burgh_ownership_reserve(world, error)
                                                       : BURGH_OK;
}

static void add_chunk(burgh_store *store, burgh_archetype *archetype) {
    assert(archetype->chunks.count < archetype->chunks.capacity);
    assert(archetype->small_chunk != 0 ? archetype->chunks.count == 0 : store->spare_count > 0);
    uint32_t id = (archetype->small_chunk != 0 ? archetype->small_chunk : store->first_spare) - 1;
    burgh_chunk *chunk = &store->chunks.items[id];
    if (archetype->small_chunk == 0) {
        store->first_spare = chunk->next_spare;
        store->spare_count--;
    }
    chunk->archetype = archetype;
    archetype->chunks.items[archetype->chunks.count++] = id;
    for (uint32_t index = 0; index < archetype->column_count; index++) {
        const burgh_column *column = &archetype->columns[index];
        burgh_mark_written(chunk, column, 0);
        if (column->switch_offset != 0) {
            memset(burgh_switches(chunk, column), 0, switch_bytes(archetype->chunk_capacity));
        }
    }
}

uint32_t burgh_archetype_append(burgh_world *world, burgh_archetype *archetype, uint32_t *count) {
    if (archetype->row_count == archetype->chunks.count * archetype->chunk_capacity) {
        add_chunk(&world->store, archetype);
    }
    uint32_t id = archetype->chunks.items[archetype->chunks.count - 1];
    burgh_chunk *chunk = &world->store.chunks.items[id];
    uint32_t location = id << BURGH_ROW_BITS | chunk->count;
    *count = BURGH_MIN(*count, archetype->chunk_capacity - chunk->count);
    chunk->count += *count;
    chunk->version = world->version;
    archetype->row_count += *count;
    return location;
}

void burgh_chunk_vacate(burgh_store *store, burgh_chunk *chunk) {
    const burgh_archetype *archetype = chunk->archetype;
    assert(chunk->count == archetype->chunk_capacity);
    chunk->is_vacated = true;
    if (store->first_spare == 0 || archetype->has_switches || archetype->small_chunk != 0) {
        return;
    }
    burgh_chunk *spare = &store->chunks.items[store->first_spare - 1];
    unsigned char *warm = chunk->bytes;
    chunk->bytes = spare->bytes;
    spare->bytes = warm;
    memcpy(chunk->bytes + archetype->versions_offset, warm + archetype->versions_offset,
           archetype->column_count * sizeof(uint64_t));
}

void burgh_archetype_truncate(burgh_store *store, burgh_archetype *archetype, uint32_t row_count) {
    while (archetype->row_count > row_count) {
        uint32_t id = archetype->chunks.items[archetype->chunks.count - 1];
        burgh_chunk *chunk = &store->chunks.items[id];
        uint32_t cut = BURGH_MIN(chunk->count, archetype->row_count - row_count);
        archetype->row_count -= cut;
        chunk->count -= cut;
        if (chunk->count == 0) {
            archetype->chunks.count--;
            return_chunk(store, id);
        }
    }
}

/* With local copies of all that a store of bytes could otherwise be taken to change. */
BURGH_INLINE void move_row(burgh_world *world, uint32_t from, uint32_t to) {
    const burgh_chunk source = *burgh_chunk_at(&world->store, from);
    burgh_chunk_at(&world->store, to)->version = world->version;
    const burgh_chunk target = *burgh_chunk_at(&world->store, to);
    assert(source.archetype == target.archetype && from != to);
    uint32_t source_row = burgh_row_at(from);
    uint32_t target_row = burgh_row_at(to);
    const burgh_column *column = target.archetype->columns;
    for (const burgh_column *end = column + target.archetype->column_count; column < end;
         column++) {
        burgh_set_off(&target, column, target_row, burgh_is_off(&source, column, source_row));
        burgh_copy_value(burgh_cell(&target, column, target_row),
                         burgh_cell(&source, column, source_row), column->size);
    }
    uint32_t entity_index = burgh_chunk_indices(&source)[source_row];
    burgh_chunk_indices(&target)[target_row] = entity_index;
    world->store.locators.items[entity_index].location = to;
}

void burgh_row_move(burgh_world *world, uint32_t from, uint32_t to) {
    move_row(world, from, to);
}

/* For an archetype whose last row is in use, or is the one at `location`. */
BURGH_INLINE void fill_from_last_row(burgh_world *world, burgh_archetype *archetype,
                                     uint32_t location) {
    uint32_t id = archetype->chunks.items[archetype->chunks.count - 1];
    burgh_chunk *chunk = &world->store.chunks.items[id];
    uint32_t last = id << BURGH_ROW_BITS | --chunk->count;
    archetype->row_count--;
    if (last != location) {
        move_row(world, last, location);
    }
    if (chunk->count == 0) {
        archetype->chunks.count--;
        return_chunk(&world->store, id);
    }
}

burgh_status burgh_row_transfer(burgh_world *world, uint32_t index, burgh_archetype *target,
                                const void *value, burgh_error *error) {
    burgh_store *store = &world->store;
    if (target->row_count == target->chunks.count * target->chunk_capacity) {
        uint32_t chunk_count = 0;
        BURGH_TRY(burgh_archetype_reserve(world, target, 1, &chunk_count, error));
        BURGH_TRY(burgh_chunks_reserve(world, chunk_count, error));
    }
    uint32_t from = store->locators.items[index].location;
    uint32_t to = burgh_archetype_append(world, target, &(uint32_t){1});
    const burgh_chunk left = *burgh_chunk_at(store, from);
    const burgh_chunk entered = *burgh_chunk_at(store, to);
    const burgh_column *column = target->columns;
    for (const burgh_column *end = column + target->column_count; column < end; column++) {
        const burgh_column *had = burgh_column_of(left.archetype, column->component);
        if (column->switch_offset != 0) {
            burgh_set_off(&entered, column, burgh_row_at(to),
                          had != NULL && burgh_is_off(&left, had, burgh_row_at(from)));
        }
        burgh_copy_value(burgh_cell(&entered, column, burgh_row_at(to)),
                         had != NULL ? burgh_cell(&left, had, burgh_row_at(from)) : value,
                         column->size);
    }
    burgh_chunk_indices(&entered)[burgh_row_at(to)] = index;
    store->locators.items[index].location = to;
    fill_from_last_row(world, left.archetype, from);
    return BURGH_OK;
}

static uint32_t rows_before_trailing_gap(const burgh_chunk *chunk) {
    static const uint32_t empty[8];
    const uint32_t *indices = burgh_chunk_indices(chunk);
    uint32_t kept = chunk->is_vacated ? 0 : chunk->count;
    while (kept >= 8 && memcmp(indices + kept - 8, empty, sizeof empty) == 0) {
        kept -= 8;
    }
    while (kept > 0 && indices[kept - 1] == 0) {
        kept--;
    }
    return kept;
}

/* Cuts the empty rows off the end. */
static void trim(burgh_store *store, burgh_archetype *archetype) {
    while (archetype->row_count > 0) {
        uint32_t id = archetype->chunks.items[archetype->chunks.count - 1];
        const burgh_chunk *chunk = &store->chunks.items[id];
        uint32_t kept = rows_before_trailing_gap(chunk);
        burgh_archetype_truncate(store, archetype, archetype->row_count - (chunk->count - kept));
        if (kept > 0) {
            return;
        }
    }
}

void burgh_chunk_sweep(burgh_store *store, burgh_chunk *chunk) {
    trim(store, chunk->archetype);
    if (chunk->is_vacated) {
        memset(burgh_chunk_indices(chunk), 0, chunk->count * sizeof(uint32_t));
        chunk->is_vacated = false;
    }
}

void burgh_row_close_gap(burgh_world *world, uint32_t location) {
    const burgh_chunk *chunk = burgh_chunk_at(&world->store, location);
    burgh_archetype *archetype = chunk->archetype;
    if (burgh_row_at(location) >= chunk->count) {
        return;
    }
    trim(&world->store, archetype);
    if (burgh_row_at(location) < chunk->count) {
        fill_from_last_row(world, archetype, location);
    }
}

void burgh_row_free_lists(burgh_world *world, uint32_t location) {
    const burgh_chunk *chunk = burgh_chunk_at(&world->store, location);
    const burgh_archetype *archetype = chunk->archetype;
    for (uint32_t index = 0; archetype->has_lists && index < archetype->column_count; index++) {
        const burgh_column *column = &archetype->columns[index];
        if (column->shape->has_lists) {
            burgh_value_free_lists(&world->lists, column->shape,
                                   burgh_cell(chunk, column, burgh_row_at(location)));
        }
    }
}
