/* The second pass of a playback: putting values into the rows, which have now moved. */
#include "ecs/schedule/player.h"

/* `subject` is what the command was for. */
static BURGH_NEVER_INLINE void count_skip(const burgh_player *player, const char *subject,
                                          burgh_entity entity) {
    burgh_world *world = player->world;
    burgh_counter_add(world, BURGH_SKIPPED_COMMANDS, 1);
    if ((world->def.flags & BURGH_WORLD_STRICT) != 0 && world->playback.skipped_by == NULL) {
        world->playback.skipped_by = player->segment->system;
        burgh_error_format(&world->playback.skipped,
                           "its command for %s of entity %u was skipped: that entity is dead.",
                           subject, entity.index);
    }
}

static burgh_entity map_provisional(burgh_entity entity, void *context) {
    return burgh_real_entity(context, entity);
}

/* Replaces the provisional handles in values that lie side by side. */
static void resolve_handles(const burgh_player *player, const burgh_shape *shape, char *cells,
                            size_t count) {
    size_t size = shape->layout.size;
    for (uint64_t words = shape->handle_words; words != 0; words &= words - 1) {
        char *handle = cells + 4 * (size_t)burgh_lowest_bit(words);
        for (size_t left = count; left > 0; left--, handle += size) {
            burgh_entity entity;
            memcpy(&entity, handle, sizeof entity);
            if ((entity.generation & BURGH_PROVISIONAL) != 0) {
                entity = burgh_real_entity(player, entity);
                memcpy(handle, &entity, sizeof entity);
            }
        }
    }
    for (size_t index = 0; shape->handle_words == 0 && index < count; index++) {
        burgh_value_map_entities(shape, cells + index * size, map_provisional, (void *)player);
    }
}

/* Moves values, with the lists that they own, from a command into cells. With a stride of 0, all
   the cells get the same. */
BURGH_INLINE void move_values(const burgh_player *player, const burgh_shape *shape, char *cells,
                              const char *data, size_t stride, size_t count) {
    size_t size = shape->layout.size;
    for (size_t index = 0; shape->has_lists && index < count; index++) {
        burgh_value_free_lists(&player->world->lists, shape, cells + index * size);
    }
    if (stride == size) {
        burgh_copy_value(cells, data, count * size);
    } else if (size == 8) {
        for (size_t index = 0; index < count; index++) {
            memcpy(cells + index * 8, data + index * stride, 8);
        }
    } else {
        for (size_t index = 0; size > 0 && index < count; index++) {
            burgh_copy_value(cells + index * size, data + index * stride, size);
        }
    }
    /* The host has no provisional handles. One that looks so is only stale, and is stored as it is.
     */
    if (shape->has_entities && player->segment->system != NULL) {
        resolve_handles(player, shape, cells, count);
    }
}

/* New rows are seldom in the cache, and asking for all their columns at once overlaps the waits. */
BURGH_INLINE void prefetch_rows(const burgh_ingredient *ingredient, const burgh_ingredient *end,
                                burgh_slot slot, size_t count) {
    for (; ingredient < end; ingredient++) {
        slot.column = burgh_column_of(slot.chunk->archetype, ingredient->component);
        size_t size = slot.column != NULL ? count * slot.column->size : 0;
        for (size_t offset = 0; offset < size; offset += 64) {
            BURGH_PREFETCH((char *)burgh_slot_value(slot) + offset);
        }
    }
}

/* Writes entities `first` to `first + count` of a creation, whose rows start at the slot's. */
static void write_created_rows(const burgh_player *player, burgh_creation *creation, uint32_t first,
                               uint32_t count, burgh_slot slot) {
    const burgh_archetype *inherited = player->world->store.archetypes.items[creation->inherited];
    const burgh_ingredient *ingredients = creation->recipe->ingredients;
    const burgh_ingredient *end = ingredients + creation->recipe->count;
    if (count >= 16) {
        prefetch_rows(ingredients, end, slot, count);
    }
    /* Defaults go first, so that a component that is listed twice keeps its data. */
    for (const burgh_ingredient *ingredient = ingredients; ingredient < end; ingredient++) {
        if (!ingredient->has_data && !burgh_archetype_has(inherited, ingredient->component) &&
            (slot.column = burgh_column_of(slot.chunk->archetype, ingredient->component)) != NULL) {
            move_values(player, ingredient->shape, burgh_slot_value(slot),
                        ingredient->shape->layout.defaults, 0, count);
        }
    }
    for (const burgh_ingredient *ingredient = ingredients; ingredient < end; ingredient++) {
        if (!ingredient->has_data) {
            continue;
        }
        const burgh_shape *shape = ingredient->shape;
        char *data = burgh_creation_data(creation, ingredient, first);
        slot.column = burgh_column_of(slot.chunk->archetype, ingredient->component);
        if (slot.column != NULL) {
            move_values(player, shape, burgh_slot_value(slot), data, shape->layout.size, count);
            continue;
        }
        /* A later command has removed it. */
        for (size_t index = 0; index < count; index++) {
            burgh_value_free_lists(&player->world->lists, shape, data + index * shape->layout.size);
        }
    }
}

static void write_creation(const burgh_player *player, burgh_creation *creation) {
    const burgh_store *store = &player->world->store;
    const burgh_entity *created = &player->stream->created[creation->serial];
    if (created->index == 0) {
        burgh_command_discard(player->world, &creation->command);
        for (uint32_t index = 0; index < creation->count; index++) {
            count_skip(player, "a copy", creation->command.entity);
        }
        return;
    }
    for (uint32_t first = 0, count; first < creation->count; first += count) {
        burgh_slot slot = burgh_slot_of(store, created[first].index, 0);
        const uint32_t *indices = burgh_chunk_indices(slot.chunk) + slot.row;
        uint32_t most = BURGH_MIN(creation->count - first, slot.chunk->count - slot.row);
        for (count = 1; count < most && indices[count] == created[first + count].index;) {
            count++;
        }
        write_created_rows(player, creation, first, count, slot);
    }
}

static bool all_are_alive(const burgh_player *player) {
    return !player->world->changes.destroys && !player->segment->names_the_dead;
}

/* As burgh_count_consecutive, where planning has found every entity alive. Then the chunk's own
   list of indices settles it, which is half as much to read as their locators. */
static uint32_t count_living_rows(const burgh_edits *edits, uint32_t index, burgh_slot slot) {
    const uint32_t *indices = burgh_chunk_indices(slot.chunk) + slot.row;
    uint32_t most = BURGH_MIN(edits->count - index, slot.chunk->count - slot.row);
    uint32_t count = 0;
    for (; count < most; count++) {
        const burgh_entity *entity = burgh_edited(edits, index + count);
        burgh_prefetch_commands(entity);
        if (entity->index != indices[count] || (entity->generation & BURGH_PROVISIONAL) != 0) {
            break;
        }
    }
    return count;
}

/* Writes the edit at `index`, and those after it that go to the next rows. Returns how many. */
BURGH_INLINE uint32_t write_values(const burgh_player *player, const burgh_edits *edits,
                                   uint32_t index, burgh_slot slot) {
    const burgh_store *store = &player->world->store;
    const burgh_shape *shape = slot.column->shape;
    bool is_new = edits->operation == BURGH_OPERATION_ADD;
    uint32_t count = 1;
    if (index + 1 < edits->count && !is_new) {
        uint32_t location =
            (uint32_t)(slot.chunk - store->chunks.items) << BURGH_ROW_BITS | slot.row;
        count = all_are_alive(player) ? count_living_rows(edits, index, slot)
                                      : burgh_count_consecutive(store, edits, index, location);
        count = BURGH_MAX(count, 1);
    }
    if (edits->has_data || is_new) {
        const void *data = edits->has_data ? burgh_edit_data(edits, index) : shape->layout.defaults;
        move_values(player, shape, burgh_slot_value(slot), data, edits->data_stride, count);
        burgh_mark_written(slot.chunk, slot.column, player->world->version);
    }
    if (is_new) {
        burgh_set_off(slot.chunk, slot.column, slot.row, false);
    }
    return count;
}

static void drop_edit(burgh_world *world, const burgh_edits *edits, uint32_t index) {
    if (edits->has_data) {
        burgh_value_free_lists(&world->lists, world->components[edits->component].shape,
                               burgh_edit_data(edits, index));
    }
}

/* Returns the first edit that is left. */
BURGH_INLINE uint32_t write_edit(const burgh_player *player, const burgh_edits *edits,
                                 uint32_t index) {
    burgh_world *world = player->world;
    burgh_operation operation = edits->operation;
    burgh_entity entity = burgh_real_entity(player, *burgh_edited(edits, index));
    if (!burgh_store_alive(&world->store, entity)) {
        drop_edit(world, edits, index);
        bool destroys = operation == BURGH_OPERATION_DESTROY;
        count_skip(player, destroys ? "the end" : world->component_names.texts[edits->component],
                   entity);
        return index + 1;
    }
    burgh_slot slot = burgh_slot_of(&world->store, entity.index, edits->component);
    if (slot.column == NULL || operation == BURGH_OPERATION_REMOVE) {
        drop_edit(world, edits, index);
    } else if (operation == BURGH_OPERATION_SET || operation == BURGH_OPERATION_ADD) {
        return index + write_values(player, edits, index, slot);
    } else {
        burgh_set_off(slot.chunk, slot.column, slot.row, operation == BURGH_OPERATION_SWITCH_OFF);
        /* The row may now be new to a query, whichever of its columns that watches. */
        slot.chunk->version = world->version;
    }
    return index + 1;
}

void burgh_write_segment(const burgh_player *player) {
    const burgh_command_segment *segment = player->segment;
    uint32_t finished = 1U << BURGH_OPERATION_RECIPE | 1U << BURGH_OPERATION_DESTROYED;
    /* Where no command names a dead entity, a removal has nothing left to do or to count. */
    if (all_are_alive(player)) {
        finished |= 1U << BURGH_OPERATION_REMOVE | 1U << BURGH_OPERATION_REMOVE_MANY;
    }
    for (burgh_command *command = segment->begin; command < segment->end;) {
        burgh_operation operation = burgh_command_operation(command);
        burgh_command *next = burgh_command_next(command);
        if (operation == BURGH_OPERATION_CREATE) {
            burgh_prefetch_past_creation(command);
            write_creation(player, (burgh_creation *)command);
        } else if ((finished >> operation & 1) == 0) {
            burgh_edits edits = burgh_edits_at(player, command);
            for (uint32_t index = 0; index < edits.count;) {
                index = write_edit(player, &edits, index);
            }
            next = edits.next;
        }
        command = next;
    }
}
