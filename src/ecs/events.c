/* The life of events, and the host's copies of them. */
#include "ecs/world.h"

enum { HEADER_WORDS = 2 };

static uint32_t words_in_copy(uint32_t size) {
    return HEADER_WORDS + (size + 7) / 8;
}

static void drop_taken_copies(burgh_events *events) {
    if (events->taken > 0 && events->taken >= events->queue.count / 2) {
        events->queue.count -= events->taken;
        memmove(events->queue.items, events->queue.items + events->taken,
                events->queue.count * sizeof(uint64_t));
        events->taken = 0;
    }
}

static bool copy_for_host(burgh_world *world, uint64_t tick, burgh_slot slot) {
    burgh_events *events = &world->events;
    drop_taken_copies(events);
    uint32_t start = events->queue.count;
    if (!BURGH_ARRAY_RESIZE(&world->def.allocator, &events->queue,
                            (size_t)start + words_in_copy(slot.column->size))) {
        return false;
    }
    uint64_t *words = events->queue.items + start;
    words[0] = tick;
    words[1] = slot.column->component;
    memcpy(words + HEADER_WORDS, burgh_slot_value(slot), slot.column->size);
    burgh_value_forget_lists(slot.column->shape, words + HEADER_WORDS);
    return true;
}

bool burgh_events_admit(burgh_world *world, uint32_t index) {
    burgh_slot slot = burgh_slot_of(&world->store, index, BURGH_EVENT);
    const burgh_archetype *archetype = slot.chunk->archetype;
    burgh_event *event = burgh_slot_value(slot);
    if (event == NULL || burgh_archetype_has(archetype, BURGH_PREFAB)) {
        return true;
    }
    event->tick = world->tick + world->stepping;
    bool copied = true;
    for (uint32_t column = 0; column < archetype->column_count; column++) {
        slot.column = &archetype->columns[column];
        if (world->components[slot.column->component].subscribed) {
            copied &= copy_for_host(world, event->tick, slot);
        }
    }
    return copied;
}

burgh_status burgh_events_subscribe(burgh_world *world, burgh_component component,
                                    burgh_error *error) {
    BURGH_TRY(burgh_world_require_idle(world, __func__, error));
    BURGH_TRY(burgh_require_component(world, component, error));
    world->components[component].subscribed = true;
    return BURGH_OK;
}

bool burgh_events_next(burgh_world *world, burgh_event_copy *event) {
    if (world == NULL || event == NULL || world->stepping ||
        world->events.taken == world->events.queue.count) {
        return false;
    }
    burgh_events *events = &world->events;
    const uint64_t *words = events->queue.items + events->taken;
    burgh_component component = (burgh_component)words[1];
    *event = (burgh_event_copy){.tick = words[0],
                                .data = words + HEADER_WORDS,
                                .component = component,
                                .size = world->components[component].shape->layout.size};
    events->taken += words_in_copy(event->size);
    return true;
}

/* The earliest stamp that some reader of the archetype has yet to pass. */
static uint64_t first_unseen_tick(const burgh_world *world, const burgh_archetype *archetype) {
    uint64_t unseen = world->tick + 1;
    for (uint32_t place = 0; place < world->schedule.order.count; place++) {
        const burgh_system_entry *system = world->schedule.order.items[place];
        uint64_t interval = system->def.interval;
        if (system->reads_events && interval > 0 &&
            burgh_query_accepts(world, system->query, archetype)) {
            uint64_t passed = system->next_due >= interval ? system->next_due - interval + 1 : 0;
            unseen = BURGH_MIN(unseen, passed);
        }
    }
    return unseen;
}

static uint64_t stamp_at(const burgh_store *store, uint32_t location) {
    const burgh_chunk *chunk = burgh_chunk_at(store, location);
    const burgh_column *column = burgh_column_of(chunk->archetype, BURGH_EVENT);
    return ((const burgh_event *)burgh_cell(chunk, column, burgh_row_at(location)))->tick;
}

/* Closes ranks instead of filling gaps from the end, so that readers see events in order. Returns
   false if it had to leave expired events that have dependants. */
static bool expire_archetype(burgh_world *world, burgh_archetype *archetype, uint64_t unseen) {
    burgh_store *store = &world->store;
    bool finished = true;
    uint32_t kept = 0;
    for (uint32_t row = 0; row < archetype->row_count; row++) {
        uint32_t location = burgh_location_of(archetype, row);
        uint32_t index = burgh_index_at(store, location);
        if (stamp_at(store, location) < unseen) {
            if (!burgh_has_dependants(&world->ownership, index)) {
                burgh_entity_dissolve(world, index);
                continue;
            }
            finished = false;
        }
        if (kept < row) {
            burgh_row_move(world, location, burgh_location_of(archetype, kept));
        }
        kept++;
    }
    burgh_archetype_truncate(store, archetype, kept);
    return finished;
}

static void destroy_dependants_of_expired(burgh_world *world, const burgh_archetype *archetype,
                                          uint64_t unseen) {
    for (uint32_t row = 0; row < archetype->row_count; row++) {
        uint32_t location = burgh_location_of(archetype, row);
        uint32_t index = burgh_index_at(&world->store, location);
        if (stamp_at(&world->store, location) < unseen &&
            burgh_has_dependants(&world->ownership, index)) {
            burgh_entity_destroy_dependants(world, index);
        }
    }
}

void burgh_events_expire(burgh_world *world) {
    const burgh_query_entry *query = burgh_query_entry_of(world, world->events.query);
    for (uint32_t place = 0; place < query->archetypes.count; place++) {
        burgh_archetype *archetype = query->archetypes.items[place];
        if (archetype->row_count == 0) {
            continue;
        }
        uint64_t unseen = first_unseen_tick(world, archetype);
        /* The oldest comes first, so a queue that waits for a slow reader costs one look a tick. */
        if (stamp_at(&world->store, burgh_location_of(archetype, 0)) >= unseen) {
            continue;
        }
        while (!expire_archetype(world, archetype, unseen)) {
            destroy_dependants_of_expired(world, archetype, unseen);
        }
    }
}
