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

/* Moves a value, with the lists that it owns, from a command into a cell. */
BURGH_INLINE void move_value(const burgh_player *player, const burgh_shape *shape, void *cell,
                             const void *data) {
    if (shape->has_lists) {
        burgh_value_free_lists(&player->world->lists, shape, cell);
    }
    burgh_copy_value(cell, data, shape->layout.size);
    for (uint64_t words = shape->handle_words; words != 0; words &= words - 1) {
        size_t offset = 4 * (size_t)burgh_lowest_bit(words);
        burgh_entity entity;
        memcpy(&entity, (const char *)data + offset, sizeof entity);
        if ((entity.generation & BURGH_PROVISIONAL) != 0) {
            entity = burgh_real_entity(player, entity);
            memcpy((char *)cell + offset, &entity, sizeof entity);
        }
    }
    if (shape->handle_words == 0 && shape->has_entities) {
        burgh_value_map_entities(shape, cell, map_provisional, (void *)player);
    }
}

/* Creations from one recipe whose rows are in one chunk, to be written a column at a time. */
enum { BATCH_SIZE = 64 };
typedef struct creation_batch {
    const burgh_recipe *recipe;
    const burgh_chunk *chunk;
    uint32_t inherited;
    uint32_t count;
    char *creations[BATCH_SIZE];
    uint32_t rows[BATCH_SIZE];
} creation_batch;

/* Most values are a handle, or are as small as one. */
static void write_words(const burgh_player *player, const creation_batch *batch,
                        const burgh_ingredient *ingredient, unsigned char *cells) {
    size_t offset = ingredient->offset;
    uint32_t provisional = ingredient->shape->has_entities ? BURGH_PROVISIONAL : 0;
    for (uint32_t index = 0, count = batch->count; index < count; index++) {
        burgh_entity word;
        memcpy(&word, batch->creations[index] + offset, sizeof word);
        if ((word.generation & provisional) != 0) {
            word = burgh_real_entity(player, word);
        }
        memcpy(cells + batch->rows[index] * sizeof word, &word, sizeof word);
    }
}

static void write_ingredient(const burgh_player *player, const creation_batch *batch,
                             const burgh_ingredient *ingredient) {
    const burgh_shape shape = *ingredient->shape;
    const burgh_column *column = burgh_column_of(batch->chunk->archetype, ingredient->component);
    if (column == NULL) {
        /* A later command has removed it. */
        for (uint32_t index = 0; ingredient->offset != 0 && index < batch->count; index++) {
            burgh_value_free_lists(&player->world->lists, &shape,
                                   batch->creations[index] + ingredient->offset);
        }
        return;
    }
    unsigned char *cells = burgh_cell(batch->chunk, column, 0);
    if (ingredient->offset != 0 && shape.layout.size == sizeof(burgh_entity)) {
        write_words(player, batch, ingredient, cells);
        return;
    }
    for (uint32_t index = 0; shape.layout.size > 0 && index < batch->count; index++) {
        move_value(player, &shape, cells + (size_t)batch->rows[index] * shape.layout.size,
                   ingredient->offset != 0 ? batch->creations[index] + ingredient->offset
                                           : shape.layout.defaults);
    }
}

/* Defaults go first, so that a component that is listed twice keeps its data. */
static void write_batch(const burgh_player *player, creation_batch *batch) {
    if (batch->count == 0) {
        return;
    }
    const burgh_archetype *inherited = player->world->store.archetypes.items[batch->inherited];
    const burgh_ingredient *first = batch->recipe->ingredients;
    const burgh_ingredient *end = first + batch->recipe->count;
    for (const burgh_ingredient *ingredient = first; ingredient < end; ingredient++) {
        if (ingredient->offset == 0 && !burgh_archetype_has(inherited, ingredient->component)) {
            write_ingredient(player, batch, ingredient);
        }
    }
    for (const burgh_ingredient *ingredient = first; ingredient < end; ingredient++) {
        if (ingredient->offset != 0) {
            write_ingredient(player, batch, ingredient);
        }
    }
    batch->count = 0;
}

BURGH_INLINE void write_creation(const burgh_player *player, creation_batch *batch,
                                 burgh_creation *creation) {
    burgh_entity entity = player->stream->created[creation->serial];
    if (entity.index == 0) {
        burgh_command_discard(player->world, &creation->command);
        count_skip(player, "a copy", creation->command.entity);
        return;
    }
    burgh_slot slot = burgh_slot_of(&player->world->store, entity.index, 0);
    if (batch->count == BATCH_SIZE || batch->recipe != creation->recipe ||
        batch->chunk != slot.chunk || batch->inherited != creation->inherited) {
        write_batch(player, batch);
        batch->recipe = creation->recipe;
        batch->chunk = slot.chunk;
        batch->inherited = creation->inherited;
    }
    batch->creations[batch->count] = (char *)creation;
    batch->rows[batch->count++] = slot.row;
}

/* Writes the plain values of the edits from `index` on that go to the rows after the slot's, and
   returns the first edit that is left. */
static uint32_t write_repeats(const burgh_store *store, const burgh_edits *edits, uint32_t index,
                              burgh_slot slot) {
    uint32_t location = (uint32_t)(slot.chunk - store->chunks.items) << BURGH_ROW_BITS | slot.row;
    uint32_t count = slot.row + 1 < slot.chunk->count
                         ? burgh_count_consecutive(store, edits, index, location + 1)
                         : 0;
    unsigned char *cells = burgh_cell(slot.chunk, slot.column, slot.row + 1);
    const char *data = (const char *)(burgh_edited(edits, index - 1) + 1);
    size_t size = edits->has_data ? slot.column->size : 0;
    size_t stride = edits->stride;
    for (size_t step = 0; size > 0 && step < count; step++) {
        burgh_copy_value(cells + step * size, data + (step + 1) * stride, size);
    }
    return index + count;
}

BURGH_INLINE uint32_t write_value(const burgh_player *player, const burgh_edits *edits,
                                  uint32_t index, burgh_slot slot) {
    const burgh_shape *shape = slot.column->shape;
    bool is_new = edits->operation == BURGH_OPERATION_ADD;
    if (edits->has_data || is_new) {
        move_value(player, shape, burgh_slot_value(slot),
                   edits->has_data ? (void *)(burgh_edited(edits, index) + 1)
                                   : shape->layout.defaults);
        burgh_mark_written(slot.chunk, slot.column, player->world->version);
    }
    if (is_new) {
        burgh_set_off(slot.chunk, slot.column, slot.row, false);
    }
    bool repeats = index + 1 < edits->count && !is_new && !shape->has_entities && !shape->has_lists;
    return repeats ? write_repeats(&player->world->store, edits, index + 1, slot) : index + 1;
}

static void drop_edit(burgh_world *world, const burgh_edits *edits, uint32_t index) {
    if (edits->has_data) {
        burgh_value_free_lists(&world->lists, world->components[edits->component].shape,
                               burgh_edited(edits, index) + 1);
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
        if (operation != BURGH_OPERATION_DESTROY) {
            count_skip(player, world->component_names.texts[edits->component], entity);
        } else if (edits->component != BURGH_DECISIVE) {
            count_skip(player, "the end", entity);
        }
        return index + 1;
    }
    burgh_slot slot = burgh_slot_of(&world->store, entity.index, edits->component);
    if (slot.column == NULL || operation == BURGH_OPERATION_REMOVE) {
        drop_edit(world, edits, index);
    } else if (operation == BURGH_OPERATION_SET || operation == BURGH_OPERATION_ADD) {
        return write_value(player, edits, index, slot);
    } else {
        burgh_set_off(slot.chunk, slot.column, slot.row, operation == BURGH_OPERATION_SWITCH_OFF);
        /* The row may now be new to a query, whichever of its columns that watches. */
        slot.chunk->version = world->version;
    }
    return index + 1;
}

/* An entity's creation comes before any edit of it, so the creations can all be written first. */
void burgh_write_segment(const burgh_player *player) {
    const burgh_segment *segment = player->segment;
    if ((segment->unfinished & 1U << BURGH_OPERATION_CREATE) != 0) {
        creation_batch batch;
        memset(&batch, 0, offsetof(creation_batch, creations));
        for (burgh_command *command = segment->begin; command < segment->end;
             command = burgh_command_next(command)) {
            if (burgh_command_operation(command) == BURGH_OPERATION_CREATE) {
                write_creation(player, &batch, (burgh_creation *)command);
            }
        }
        write_batch(player, &batch);
    }
    /* Where no command names a dead entity, a removal has nothing left to do or to count. */
    uint32_t wanted = player->world->changes.destroys ||
                              (segment->unfinished & 1U << BURGH_OPERATION_DESTROY) != 0
                          ? UINT32_MAX
                          : segment->unfinished | 1U << BURGH_OPERATION_ADD;
    wanted &= ~(1U << BURGH_OPERATION_RECIPE | 1U << BURGH_OPERATION_CREATE);
    for (burgh_command *command = segment->begin; command < segment->end;) {
        if ((wanted >> burgh_command_operation(command) & 1) == 0) {
            command = burgh_command_next(command);
            continue;
        }
        burgh_edits edits = burgh_edits_at(player, command);
        for (uint32_t index = 0; index < edits.count;) {
            index = write_edit(player, &edits, index);
        }
        command = edits.next;
    }
}
