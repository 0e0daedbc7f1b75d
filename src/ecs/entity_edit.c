/* Changes that the host makes between ticks. Each is recorded as a command and played back at
   once, so it means just what the command means. Two common cases take a shorter way. */
#include "base/text.h"
#include "ecs/world.h"

static bool is_plain(const burgh_world *world, burgh_component component) {
    return component != BURGH_OWNER && component != BURGH_EVENT &&
           !world->components[component].shape->has_lists;
}

static burgh_status require_editable(burgh_world *world, const char *call, burgh_entity entity,
                                     burgh_component component, burgh_error *error) {
    BURGH_TRY(burgh_world_require_idle(world, call, error));
    BURGH_TRY(burgh_require_component(world, component, error));
    return burgh_require_alive(world, entity, error);
}

typedef struct creation {
    burgh_entity prefab;
    const burgh_value *columns;
    uint32_t column_count;
    uint32_t count;
    burgh_entity *entities;
} creation;

static void fill_rows(burgh_world *world, const creation *wish, uint32_t done, uint32_t location,
                      uint32_t count) {
    burgh_store *store = &world->store;
    const burgh_chunk *chunk = burgh_chunk_at(store, location);
    uint32_t row = burgh_row_at(location);
    for (uint32_t index = 0; index < chunk->archetype->column_count; index++) {
        const burgh_column *column = &chunk->archetype->columns[index];
        const unsigned char *given = NULL;
        for (uint32_t value = 0; value < wish->column_count; value++) {
            if (wish->columns[value].component == column->component &&
                wish->columns[value].data != NULL) {
                given = wish->columns[value].data;
            }
        }
        if (given != NULL) {
            memcpy(burgh_cell(chunk, column, row), given + (size_t)done * column->size,
                   (size_t)count * column->size);
        } else {
            burgh_fill_values(burgh_cell(chunk, column, row), column->shape->layout.defaults,
                              column->size, count);
        }
        for (uint32_t step = 0; column->switch_offset != 0 && step < count; step++) {
            burgh_set_off(chunk, column, row + step, false);
        }
    }
    /* A local copy lets the compiler keep the store's counts in registers. */
    burgh_store local = *store;
    uint32_t *indices = burgh_chunk_indices(chunk) + row;
    burgh_entity *entities = wish->entities != NULL ? wish->entities + done : NULL;
    for (uint32_t step = 0; step < count; step++) {
        burgh_entity entity = burgh_record_take(&local);
        local.records.items[entity.index].location = location + step;
        indices[step] = entity.index;
        if (entities != NULL) {
            entities[step] = entity;
        }
    }
    *store = local;
}

/* With no prefab and only plain components, whole columns are copied straight into chunks. */
static burgh_status create_plain(burgh_world *world, const creation *wish, burgh_error *error) {
    burgh_archetype *archetype = world->store.archetypes.items[BURGH_EMPTY_ARCHETYPE];
    for (uint32_t index = 0; index < wish->column_count; index++) {
        burgh_component component = wish->columns[index].component;
        if (!burgh_archetype_has(archetype, component)) {
            BURGH_TRY(burgh_archetype_neighbour(world, archetype, component, &archetype, error));
        }
    }
    uint32_t chunk_count = 0;
    BURGH_TRY(burgh_records_reserve(world, wish->count, error));
    BURGH_TRY(burgh_archetype_reserve(world, archetype, wish->count, &chunk_count, error));
    BURGH_TRY(burgh_chunks_reserve(world, chunk_count, error));
    for (uint32_t done = 0, count; done < wish->count; done += count) {
        count = wish->count - done;
        uint32_t location = burgh_archetype_append(world, archetype, &count);
        fill_rows(world, wish, done, location, count);
    }
    return BURGH_OK;
}

static burgh_status create_by_commands(burgh_world *world, const creation *wish,
                                       burgh_error *error) {
    /* Refuses too many now, and not once their commands have filled the memory. */
    BURGH_TRY(burgh_records_reserve(world, wish->count, error));
    burgh_commands commands = burgh_host_commands(world);
    burgh_commands_create_many(&commands, wish->prefab, wish->columns, wish->column_count,
                               wish->count, NULL);
    return burgh_host_commands_play(&commands, wish->entities, error);
}

burgh_status burgh_entity_create_many(burgh_world *world, burgh_entity prefab,
                                      const burgh_value *columns, uint32_t column_count,
                                      uint32_t count, burgh_entity *entities, burgh_error *error) {
    BURGH_TRY(burgh_world_require_idle(world, "burgh_entity_create", error));
    BURGH_TRY(burgh_require_values(world, columns, column_count, error));
    if (world->recorder != NULL) {
        burgh_host_call call = {.kind = BURGH_ENTRY_CREATE,
                                .entity = prefab,
                                .values = columns,
                                .value_count = column_count,
                                .count = count,
                                .created = entities};
        return burgh_recorder_call(world, &call, error);
    }
    bool plain = prefab.index == 0 && prefab.generation == 0;
    if (!plain) {
        BURGH_TRY(burgh_require_alive(world, prefab, error));
    }
    for (uint32_t index = 0; index < column_count; index++) {
        plain &= is_plain(world, columns[index].component);
    }
    creation wish = {prefab, columns, column_count, count, entities};
    return plain ? create_plain(world, &wish, error) : create_by_commands(world, &wish, error);
}

burgh_status burgh_entity_create(burgh_world *world, burgh_entity prefab, const burgh_value *values,
                                 uint32_t value_count, burgh_entity *entity, burgh_error *error) {
    return burgh_entity_create_many(world, prefab, values, value_count, 1, entity, error);
}

burgh_status burgh_prefab_create(burgh_world *world, const char *name, const burgh_value *values,
                                 uint32_t value_count, burgh_entity *prefab, burgh_error *error) {
    BURGH_TRY(burgh_world_require_idle(world, __func__, error));
    burgh_prefab label;
    if (!burgh_text_copy(label.name, sizeof label.name, name)) {
        return BURGH_FAIL(error, BURGH_ERROR_INVALID_ARGUMENT,
                          "the prefab name \"%s\" is longer than %d bytes.", name,
                          BURGH_NAME_SIZE - 1);
    }
    if (burgh_prefab_find(world, name).generation != 0) {
        return BURGH_FAIL(error, BURGH_ERROR_ALREADY_EXISTS,
                          "there is already a prefab named \"%s\".", name);
    }
    BURGH_TRY(burgh_require_values(world, values, value_count, error));
    burgh_value labelled[BURGH_MAX_ENTITY_COMPONENTS + 1];
    for (uint32_t index = 0; index < value_count; index++) {
        labelled[index] = values[index];
    }
    labelled[value_count] = (burgh_value){BURGH_PREFAB, &label};
    return burgh_entity_create(world, BURGH_NO_ENTITY, labelled, value_count + 1, prefab, error);
}

burgh_status burgh_entity_destroy_many(burgh_world *world, const burgh_entity *entities,
                                       uint32_t count, burgh_error *error) {
    BURGH_TRY(burgh_world_require_idle(world, __func__, error));
    BURGH_TRY(burgh_require_argument(entities != NULL || count == 0, __func__, "entities", error));
    if (world->recorder != NULL) {
        burgh_host_call call = {.kind = BURGH_ENTRY_DESTROY, .count = count, .destroyed = entities};
        return burgh_recorder_call(world, &call, error);
    }
    for (uint32_t index = 0; index < count; index++) {
        BURGH_TRY(burgh_require_alive(world, entities[index], error));
    }
    for (uint32_t index = 0; index < count; index++) {
        /* It may have been listed twice, or have gone with its owner. */
        if (burgh_store_alive(&world->store, entities[index])) {
            burgh_entity_destroy_family(world, entities[index].index);
        }
    }
    return BURGH_OK;
}

burgh_status burgh_entity_destroy(burgh_world *world, burgh_entity entity, burgh_error *error) {
    BURGH_TRY(burgh_world_require_idle(world, __func__, error));
    return burgh_entity_destroy_many(world, &entity, 1, error);
}

burgh_status burgh_entity_set(burgh_world *world, burgh_entity entity, burgh_component component,
                              const void *data, burgh_error *error) {
    BURGH_TRY(require_editable(world, __func__, entity, component, error));
    if (world->recorder != NULL) {
        return burgh_recorder_call_on(world, BURGH_ENTRY_SET, entity,
                                      (burgh_value){component, data}, error);
    }
    burgh_slot slot = burgh_slot_of(&world->store, entity.index, component);
    if (slot.column != NULL && data != NULL && is_plain(world, component)) {
        memmove(burgh_slot_value(slot), data, slot.column->size);
        burgh_mark_written(slot.chunk, slot.column, world->version);
        return BURGH_OK;
    }
    burgh_commands commands = burgh_host_commands(world);
    burgh_commands_set(&commands, entity, component, data);
    return burgh_host_commands_play(&commands, NULL, error);
}

burgh_status burgh_entity_remove(burgh_world *world, burgh_entity entity, burgh_component component,
                                 burgh_error *error) {
    BURGH_TRY(require_editable(world, __func__, entity, component, error));
    if (world->recorder != NULL) {
        return burgh_recorder_call_on(world, BURGH_ENTRY_REMOVE, entity,
                                      (burgh_value){component, NULL}, error);
    }
    burgh_commands commands = burgh_host_commands(world);
    burgh_commands_remove(&commands, entity, component);
    return burgh_host_commands_play(&commands, NULL, error);
}

burgh_status burgh_entity_switch(burgh_world *world, burgh_entity entity, burgh_component component,
                                 bool on, burgh_error *error) {
    BURGH_TRY(require_editable(world, __func__, entity, component, error));
    if (burgh_slot_of(&world->store, entity.index, component).column == NULL) {
        return BURGH_FAIL(error, BURGH_ERROR_NOT_FOUND, "entity %u has no %s.", entity.index,
                          world->component_names.texts[component]);
    }
    if (world->recorder != NULL) {
        return burgh_recorder_call_on(world, on ? BURGH_ENTRY_SWITCH_ON : BURGH_ENTRY_SWITCH_OFF,
                                      entity, (burgh_value){component, NULL}, error);
    }
    burgh_commands commands = burgh_host_commands(world);
    burgh_commands_switch(&commands, entity, component, on);
    return burgh_host_commands_play(&commands, NULL, error);
}
