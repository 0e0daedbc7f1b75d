/* The second pass of a playback: putting values into the rows, which have now moved. */
#include "ecs/schedule/player.h"

static BURGH_NEVER_INLINE void skip(const burgh_player *player, burgh_command *command) {
    burgh_world *world = player->world;
    burgh_operation operation = burgh_command_operation(command);
    burgh_command_discard(world, command);
    burgh_counter_add(world, BURGH_SKIPPED_COMMANDS, 1);
    if ((world->def.flags & BURGH_WORLD_STRICT) != 0 && world->playback.skipped_by == NULL) {
        const char *subject = operation == BURGH_OPERATION_CREATE ? "a copy"
                              : operation == BURGH_OPERATION_DESTROY
                                  ? "the end"
                                  : world->component_names.texts[burgh_command_component(command)];
        world->playback.skipped_by = player->segment->system;
        burgh_error_format(&world->playback.skipped,
                           "its command for %s of entity %u was skipped: that entity is dead.",
                           subject, command->entity.index);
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

static void write_defaults(const burgh_player *player, const burgh_creation *creation,
                           const burgh_chunk *chunk, uint32_t row) {
    const burgh_archetype *inherited = player->world->store.archetypes.items[creation->inherited];
    const burgh_ingredient *ingredient = creation->recipe->ingredients;
    for (uint32_t left = creation->recipe->count; left > 0; left--, ingredient++) {
        if (ingredient->offset == 0 && !burgh_archetype_has(inherited, ingredient->component)) {
            const burgh_column *column = burgh_column_of(chunk->archetype, ingredient->component);
            if (column != NULL) {
                burgh_copy_value(burgh_cell(chunk, column, row), ingredient->shape->layout.defaults,
                                 ingredient->size);
            }
        }
    }
}

static void write_creation(const burgh_player *player, burgh_creation *creation) {
    burgh_entity entity = player->stream->created[creation->serial];
    if (entity.index == 0) {
        skip(player, &creation->command);
        return;
    }
    burgh_slot slot = burgh_slot_of(&player->world->store, entity.index, 0);
    const burgh_chunk chunk = *slot.chunk;
    if (creation->recipe->has_defaults) {
        write_defaults(player, creation, &chunk, slot.row);
    }
    const burgh_ingredient *ingredient = creation->recipe->ingredients;
    for (uint32_t left = creation->recipe->count; left > 0; left--, ingredient++) {
        if (ingredient->offset == 0) {
            continue;
        }
        void *data = (char *)creation + ingredient->offset;
        const burgh_column *column = burgh_column_of(chunk.archetype, ingredient->component);
        if (column != NULL) {
            move_value(player, ingredient->shape, burgh_cell(&chunk, column, slot.row), data);
        } else {
            /* A later command has removed it. */
            burgh_value_free_lists(&player->world->lists, ingredient->shape, data);
        }
    }
}

/* Writes the commands after `command` that set the same plain component in the same chunk, and
   returns the last of them. */
static burgh_command *write_repeats(const burgh_player *player, burgh_command *command,
                                    burgh_slot slot) {
    const burgh_store store = player->world->store;
    const burgh_command first = *command;
    const burgh_command *end = player->segment->end;
    unsigned char *cells = burgh_cell(slot.chunk, slot.column, 0);
    size_t size = first.size > sizeof first ? slot.column->size : 0;
    uint32_t first_location = (uint32_t)(slot.chunk - store.chunks.items) << BURGH_ROW_BITS;
    burgh_command *next = burgh_command_next(command);
    for (; next < end && burgh_commands_alike(next, &first) &&
           burgh_store_alive(&store, next->entity);
         next = (burgh_command *)((char *)next + first.size)) {
        uint32_t row = store.records.items[next->entity.index].location - first_location;
        if (row >= BURGH_MAX_CHUNK_ROWS) {
            break;
        }
        burgh_copy_value(cells + row * size, next + 1, size);
    }
    return (burgh_command *)((char *)next - first.size);
}

BURGH_INLINE burgh_command *write_value(const burgh_player *player, burgh_command *command,
                                        burgh_slot slot) {
    const burgh_shape *shape = slot.column->shape;
    bool has_data = command->size > sizeof *command;
    bool is_new = burgh_command_operation(command) == BURGH_OPERATION_ADD;
    if (has_data || is_new) {
        move_value(player, shape, burgh_slot_value(slot),
                   has_data ? command + 1 : shape->layout.defaults);
        burgh_mark_written(slot.chunk, slot.column, player->world->version);
    }
    if (is_new) {
        burgh_set_off(slot.chunk, slot.column, slot.row, false);
        return command;
    }
    const burgh_command *next = burgh_command_next(command);
    bool repeats = !shape->has_entities && !shape->has_lists && next < player->segment->end &&
                   burgh_commands_alike(command, next);
    return repeats ? write_repeats(player, command, slot) : command;
}

/* Returns the last command that it dealt with. */
BURGH_INLINE burgh_command *write_edit(const burgh_player *player, burgh_command *command) {
    burgh_world *world = player->world;
    burgh_operation operation = burgh_command_operation(command);
    burgh_component component = burgh_command_component(command);
    burgh_entity entity = burgh_real_entity(player, command->entity);
    if (!burgh_store_alive(&world->store, entity)) {
        if (operation != BURGH_OPERATION_DESTROY || component != BURGH_DECISIVE) {
            skip(player, command);
        }
        return command;
    }
    if (operation == BURGH_OPERATION_REMOVE) {
        return command;
    }
    burgh_slot slot = burgh_slot_of(&world->store, entity.index, component);
    if (slot.column == NULL) {
        burgh_command_discard(world, command);
    } else if (operation == BURGH_OPERATION_SET || operation == BURGH_OPERATION_ADD) {
        return write_value(player, command, slot);
    } else {
        burgh_set_off(slot.chunk, slot.column, slot.row, operation == BURGH_OPERATION_SWITCH_OFF);
        /* The row may now be new to a query, whichever of its columns that watches. */
        slot.chunk->version = world->version;
    }
    return command;
}

void burgh_write_segment(const burgh_player *player) {
    const burgh_segment *segment = player->segment;
    if (segment->only_removes && !player->world->changes.destroys) {
        return;
    }
    for (burgh_command *command = segment->begin; command < segment->end;
         command = burgh_command_next(command)) {
        burgh_operation operation = burgh_command_operation(command);
        if (operation == BURGH_OPERATION_CREATE) {
            write_creation(player, (burgh_creation *)command);
        } else if (operation != BURGH_OPERATION_RECIPE) {
            command = write_edit(player, command);
        }
    }
}
