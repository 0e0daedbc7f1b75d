/* Playing commands back, in two passes. The first works out where each entity ends up, and can be
   abandoned. Then every row moves once, and the second pass writes the values. */
#include "ecs/world.h"

typedef struct player {
    burgh_world *world;
    const burgh_segment *segment;
    const burgh_command_stream *stream;
    burgh_error *error;
} player;

static player player_for(burgh_world *world, const burgh_segment *segment, burgh_error *error) {
    return (player){world, segment, &world->threads[segment->thread].commands, error};
}

static BURGH_NEVER_INLINE burgh_entity refuse_provisional(const player *play) {
    burgh_schedule_fail(play->world, play->segment->system, play->segment->row,
                        BURGH_ERROR_STALE_HANDLE,
                        "a provisional handle was used outside the call that made it.");
    return (burgh_entity){0};
}

BURGH_INLINE burgh_entity real_entity(const player *play, burgh_entity entity) {
    if ((entity.generation & BURGH_PROVISIONAL) == 0) {
        return entity;
    }
    bool is_own =
        entity.generation == play->segment->tag && entity.index < play->stream->created_count;
    return is_own ? play->stream->created[entity.index] : refuse_provisional(play);
}

static burgh_entity map_provisional(burgh_entity entity, void *context) {
    return real_entity(context, entity);
}

static BURGH_NEVER_INLINE void skip(const player *play, burgh_command *command) {
    static const char *const deeds[] = {"copy",
                                        "destroy",
                                        "set a component of",
                                        "add to",
                                        "remove from",
                                        "switch a component of",
                                        "switch a component of"};
    burgh_world *world = play->world;
    burgh_command_discard(world, command);
    burgh_counter_add(world, BURGH_SKIPPED_COMMANDS, 1);
    if ((world->def.flags & BURGH_WORLD_STRICT) != 0 && world->playback.skipped_by == NULL) {
        world->playback.skipped_by = play->segment->system;
        burgh_error_format(&world->playback.skipped, "it asked to %s entity %u, which is dead.",
                           deeds[burgh_command_operation(command)], command->entity.index);
    }
}

/* ---- Planning ---- */

BURGH_INLINE burgh_status toggle(burgh_world *world, uint16_t *archetype_id,
                                 burgh_component component, burgh_error *error) {
    burgh_archetype *archetype = world->store.archetypes.items[*archetype_id];
    if (archetype->neighbours[component] != 0) {
        *archetype_id = archetype->neighbours[component];
        return BURGH_OK;
    }
    BURGH_TRY(burgh_archetype_neighbour(world, archetype, component, &archetype, error));
    *archetype_id = archetype->id;
    return BURGH_OK;
}

static burgh_status plan_creation(const player *play, burgh_command *command) {
    burgh_world *world = play->world;
    burgh_changes *changes = &world->changes;
    burgh_entity prefab = command->entity;
    burgh_change *change;
    if ((prefab.index != 0 || prefab.generation != 0) &&
        (!burgh_changes_find(changes, &world->store, prefab, &change) ||
         (change != NULL && (change->flags & BURGH_CHANGE_CREATES) != 0))) {
        return BURGH_OK;
    }
    burgh_entity *created = &play->stream->created[((const burgh_entity *)(command + 1))->index];
    BURGH_TRY(burgh_changes_create(world, prefab, created, play->error));
    change = &changes->list.items[changes->list.count - 1];
    uint16_t target = change->target;
    burgh_recorded_value *value = burgh_first_value(command);
    for (uint32_t left = burgh_command_argument(command); left > 0; left--) {
        if (!burgh_archetype_has(world->store.archetypes.items[target], value->component)) {
            value->is_new = true;
            BURGH_TRY(toggle(world, &target, value->component, play->error));
        }
        value = burgh_next_value(value);
    }
    change->target = target;
    return BURGH_OK;
}

BURGH_INLINE burgh_status plan_edit(const player *play, burgh_command *command) {
    burgh_world *world = play->world;
    burgh_changes *changes = &world->changes;
    burgh_store *store = &world->store;
    burgh_operation operation = burgh_command_operation(command);
    burgh_component component = burgh_command_argument(command);
    burgh_entity entity = real_entity(play, command->entity);
    burgh_change *change;
    if (!burgh_changes_find(changes, store, entity, &change)) {
        return BURGH_OK;
    }
    const burgh_archetype *archetype =
        change != NULL
            ? store->archetypes.items[change->target]
            : burgh_chunk_at(store, store->records.items[entity.index].location)->archetype;
    bool has = burgh_archetype_has(archetype, component);
    bool toggles = operation == (has ? BURGH_OPERATION_REMOVE : BURGH_OPERATION_SET);
    uint32_t flags = (operation == BURGH_OPERATION_DESTROY ? BURGH_CHANGE_DESTROYS : 0) |
                     (component == BURGH_OWNER ? BURGH_CHANGE_SETS_OWNER : 0);
    if (!toggles && flags == 0) {
        return BURGH_OK;
    }
    if (change == NULL) {
        if (!BURGH_ARRAY_RESERVE(&world->def.allocator, &changes->list, changes->list.count + 1)) {
            return BURGH_FAIL_MEMORY(play->error);
        }
        change = burgh_changes_start(changes, store, entity.index);
    }
    if (flags != 0) {
        /* Only the first command to destroy an entity is marked as the one that does. */
        if ((flags & ~change->flags & BURGH_CHANGE_DESTROYS) != 0) {
            command->code = 1 << 4 | BURGH_OPERATION_DESTROY;
        }
        change->flags |= flags;
        changes->needs_settling = true;
    }
    if (toggles && !has) {
        command->code = (uint16_t)(component << 4 | BURGH_OPERATION_ADD);
    }
    return toggles ? toggle(world, &change->target, component, play->error) : BURGH_OK;
}

static burgh_status plan_segment(const player *play) {
    for (burgh_command *command = play->segment->begin; command < play->segment->end;
         command = burgh_command_next(command)) {
        BURGH_TRY(burgh_command_operation(command) == BURGH_OPERATION_CREATE
                      ? plan_creation(play, command)
                      : plan_edit(play, command));
    }
    return BURGH_OK;
}

static bool plan(burgh_world *world) {
    const burgh_playback *playback = &world->playback;
    burgh_error error;
    burgh_changes_begin(world);
    for (uint32_t index = 0; index < playback->segments.count; index++) {
        const burgh_segment *segment = &playback->segments.items[index];
        player play = player_for(world, segment, &error);
        burgh_status status = plan_segment(&play);
        if (status != BURGH_OK) {
            burgh_schedule_fail(world, segment->system, segment->row, status, error.message);
            return false;
        }
    }
    burgh_status status = burgh_changes_reserve(world, &error);
    if (status != BURGH_OK) {
        burgh_schedule_fail(world, NULL, 0, status, error.message);
    }
    return world->schedule.failure.status == BURGH_OK;
}

/* ---- Writing ---- */

/* Moves a value from a command into its cell. `data` is NULL if the command has none. */
BURGH_INLINE void write_value(const player *play, burgh_slot slot, burgh_component component,
                              void *data, bool is_new) {
    burgh_world *world = play->world;
    if (slot.column == NULL) {
        /* A later command removed it. */
        if (data != NULL) {
            burgh_value_free_lists(&world->lists, world->components[component].shape, data);
        }
        return;
    }
    if (is_new) {
        burgh_set_off(slot.chunk, slot.column, slot.row, false);
    } else if (data == NULL) {
        return;
    }
    const burgh_shape *shape = slot.column->shape;
    void *cell = burgh_slot_value(slot);
    if (shape->has_lists) {
        burgh_value_free_lists(&world->lists, shape, cell);
    }
    if (shape->is_one_entity && data != NULL) {
        *(burgh_entity *)cell = real_entity(play, *(const burgh_entity *)data);
    } else {
        burgh_copy_value(cell, data != NULL ? data : shape->layout.defaults, slot.column->size);
        if (shape->has_entities && play->stream->created_count > 0) {
            burgh_value_map_entities(shape, cell, map_provisional, (void *)play);
        }
    }
    if (slot.chunk->version != world->version) {
        burgh_mark_written(slot.chunk, slot.column, world->version);
    }
}

static void write_creation(const player *play, burgh_command *command) {
    burgh_entity entity = play->stream->created[((const burgh_entity *)(command + 1))->index];
    if (entity.index == 0) {
        skip(play, command);
        return;
    }
    burgh_slot slot = burgh_slot_of(&play->world->store, entity.index, 0);
    burgh_recorded_value *value = burgh_first_value(command);
    for (uint32_t left = burgh_command_argument(command); left > 0; left--) {
        slot.column = burgh_column_of(slot.chunk->archetype, value->component);
        write_value(play, slot, value->component, value->size > 0 ? value + 1 : NULL,
                    value->is_new);
        value = burgh_next_value(value);
    }
}

BURGH_INLINE void write_edit(const player *play, burgh_command *command) {
    burgh_world *world = play->world;
    burgh_operation operation = burgh_command_operation(command);
    burgh_component component = burgh_command_argument(command);
    burgh_entity entity = real_entity(play, command->entity);
    if (!burgh_store_alive(&world->store, entity)) {
        if (operation != BURGH_OPERATION_DESTROY || component == 0) {
            skip(play, command);
        }
        return;
    }
    if (operation == BURGH_OPERATION_REMOVE) {
        return;
    }
    burgh_slot slot = burgh_slot_of(&world->store, entity.index, component);
    if (operation == BURGH_OPERATION_SET || operation == BURGH_OPERATION_ADD) {
        write_value(play, slot, component, command->size > sizeof *command ? command + 1 : NULL,
                    operation == BURGH_OPERATION_ADD);
    } else if (slot.column != NULL) {
        burgh_set_off(slot.chunk, slot.column, slot.row, operation == BURGH_OPERATION_SWITCH_OFF);
        /* The row may now be new to a query, whichever of its columns that watches. */
        slot.chunk->version = world->version;
    }
}

static void write_segment(const player *play) {
    for (burgh_command *command = play->segment->begin; command < play->segment->end;
         command = burgh_command_next(command)) {
        if (burgh_command_operation(command) == BURGH_OPERATION_CREATE) {
            write_creation(play, command);
        } else {
            write_edit(play, command);
        }
    }
}

bool burgh_playback_run(burgh_world *world, const burgh_barrier *barrier) {
    const burgh_playback *playback = &world->playback;
    if (!burgh_playback_collect(world, barrier)) {
        burgh_schedule_fail(world, NULL, 0, BURGH_ERROR_OUT_OF_MEMORY, "out of memory");
        return false;
    }
    bool failed_earlier = world->schedule.failure.status != BURGH_OK;
    if (failed_earlier || !plan(world)) {
        if (!failed_earlier) {
            burgh_changes_abandon(world);
        }
        for (uint32_t index = 0; index < playback->segments.count; index++) {
            burgh_segment_discard(world, &playback->segments.items[index]);
        }
        return false;
    }
    if (!burgh_changes_move(world)) {
        burgh_schedule_fail(world, NULL, 0, BURGH_ERROR_OUT_OF_MEMORY, "out of memory for a list");
    }
    burgh_error error;
    for (uint32_t index = 0; index < playback->segments.count; index++) {
        player play = player_for(world, &playback->segments.items[index], &error);
        write_segment(&play);
    }
    burgh_status status = burgh_changes_settle(world, &error);
    if (status != BURGH_OK) {
        burgh_schedule_fail(world, NULL, 0, status, error.message);
    }
    return true;
}

burgh_status burgh_host_commands_play(burgh_commands *commands, burgh_entity *created,
                                      burgh_error *error) {
    burgh_world *world = commands->world;
    const burgh_command_stream *stream = commands->stream;
    burgh_commands_close(commands);
    bool played = burgh_playback_run(world, NULL);
    burgh_status status = burgh_schedule_take_failure(world, error);
    for (uint32_t index = 0; played && index < stream->created_count; index++) {
        burgh_entity entity = stream->created[index];
        if (status != BURGH_OK && burgh_store_alive(&world->store, entity)) {
            burgh_entity_destroy_family(world, entity.index);
        } else if (status == BURGH_OK && created != NULL) {
            created[index] = entity;
        }
    }
    burgh_playback_reset(world);
    return status;
}
