/* The first pass of a playback: working out which archetype each entity ends up in. */
#include "ecs/schedule/player.h"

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

static burgh_status plan_recipe(burgh_world *world, burgh_recipe *recipe, uint16_t from,
                                burgh_error *error) {
    uint16_t target = from;
    for (uint32_t index = 0; index < recipe->count; index++) {
        burgh_component component = recipe->ingredients[index].component;
        if (!burgh_archetype_has(world->store.archetypes.items[target], component)) {
            BURGH_TRY(toggle(world, &target, component, error));
        }
    }
    recipe->planned_from = from;
    recipe->planned_to = target;
    return BURGH_OK;
}

static burgh_status plan_creation(const burgh_player *player, burgh_creation *creation,
                                  burgh_error *error) {
    burgh_world *world = player->world;
    burgh_changes *changes = &world->changes;
    burgh_entity prefab = creation->command.entity;
    burgh_change *change;
    if ((prefab.index != 0 || prefab.generation != 0) &&
        (!burgh_changes_find(changes, &world->store, prefab, &change) ||
         (change != NULL && (change->flags & BURGH_CHANGE_CREATES) != 0))) {
        return BURGH_OK;
    }
    BURGH_TRY(
        burgh_changes_create(world, prefab, &player->stream->created[creation->serial], error));
    change = &changes->list.items[changes->list.count - 1];
    if (creation->recipe->planned_from != change->target) {
        BURGH_TRY(plan_recipe(world, creation->recipe, change->target, error));
    }
    creation->inherited = change->target;
    change->target = creation->recipe->planned_to;
    return BURGH_OK;
}

/* Jobs often do one thing to entity after entity. While the commands after `*command` do what it
   did, to untouched entities of the same archetype, their changes are copies of its change. */
static void plan_repeats(const burgh_player *player, burgh_command **command, burgh_change model) {
    burgh_changes *changes = &player->world->changes;
    const burgh_store store = player->world->store;
    const burgh_archetype *source = store.archetypes.items[model.source];
    const burgh_command first = **command;
    const burgh_command *end = player->segment->end;
    burgh_change *list = changes->list.items;
    uint32_t capacity = changes->list.capacity;
    uint32_t count = changes->list.count;
    burgh_command *next = burgh_command_next(*command);
    for (; next < end && count < capacity && burgh_commands_alike(next, &first) &&
           burgh_store_alive(&store, next->entity);
         next = (burgh_command *)((char *)next + first.size)) {
        model.index = next->entity.index;
        burgh_record *record = &store.records.items[model.index];
        model.location = record->location;
        if (burgh_chunk_at(&store, model.location)->archetype != source) {
            break;
        }
        *record = (burgh_record){record->generation | BURGH_RECORD_CHANGING, count};
        list[count++] = model;
    }
    changes->list.count = count;
    *command = (burgh_command *)((char *)next - first.size);
}

static void plan_consequences(burgh_changes *changes, burgh_change *change,
                              burgh_command *command) {
    if (burgh_command_operation(command) != BURGH_OPERATION_DESTROY) {
        change->flags |= BURGH_CHANGE_SETS_OWNER;
    } else if ((change->flags & BURGH_CHANGE_DESTROYS) == 0) {
        change->flags |= BURGH_CHANGE_DESTROYS;
        command->code = BURGH_DECISIVE << 4 | BURGH_OPERATION_DESTROY;
        changes->destroys = true;
    }
    changes->needs_settling = true;
}

/* May take in later commands too, and then moves `*cursor` to the last of them. */
BURGH_INLINE burgh_status plan_edit(const burgh_player *player, burgh_command **cursor,
                                    burgh_error *error) {
    burgh_world *world = player->world;
    burgh_changes *changes = &world->changes;
    burgh_store *store = &world->store;
    burgh_command *command = *cursor;
    burgh_operation operation = burgh_command_operation(command);
    burgh_component component = burgh_command_component(command);
    burgh_entity entity = burgh_real_entity(player, command->entity);
    burgh_change *change;
    if (!burgh_changes_find(changes, store, entity, &change)) {
        player->segment->only_removes = false;
        return BURGH_OK;
    }
    const burgh_archetype *archetype =
        change != NULL
            ? store->archetypes.items[change->target]
            : burgh_chunk_at(store, store->records.items[entity.index].location)->archetype;
    bool has = burgh_archetype_has(archetype, component);
    bool toggles = operation == (has ? BURGH_OPERATION_REMOVE : BURGH_OPERATION_SET);
    bool has_consequences = operation == BURGH_OPERATION_DESTROY || component == BURGH_OWNER;
    if (!toggles && !has_consequences) {
        return BURGH_OK;
    }
    bool repeatable = change == NULL && !has_consequences;
    if (change == NULL) {
        if (!BURGH_ARRAY_RESERVE(&world->def.allocator, &changes->list, changes->list.count + 1)) {
            return BURGH_FAIL_MEMORY(error);
        }
        change = burgh_changes_start(changes, store, entity.index);
    }
    if (has_consequences) {
        plan_consequences(changes, change, command);
    }
    if (!toggles) {
        return BURGH_OK;
    }
    BURGH_TRY(toggle(world, &change->target, component, error));
    const burgh_command *next = burgh_command_next(command);
    if (!has && ((command->size == sizeof *command &&
                  world->components[component].shape->layout.size > 0) ||
                 burgh_is_switchable(world, component))) {
        /* It must get its default, or be switched on, even if the row had it before a removal. */
        command->code = (uint16_t)(component << 4 | BURGH_OPERATION_ADD);
    } else if (repeatable && next < player->segment->end && burgh_commands_alike(command, next)) {
        plan_repeats(player, cursor, *change);
    }
    return BURGH_OK;
}

burgh_status burgh_plan_segment(const burgh_player *player, burgh_error *error) {
    burgh_segment *segment = player->segment;
    uint32_t operations = 0;
    segment->only_removes = true;
    for (burgh_command *command = segment->begin; command < segment->end;
         command = burgh_command_next(command)) {
        burgh_operation operation = burgh_command_operation(command);
        operations |= 1U << operation;
        if (operation == BURGH_OPERATION_CREATE) {
            BURGH_TRY(plan_creation(player, (burgh_creation *)command, error));
        } else if (operation != BURGH_OPERATION_RECIPE) {
            BURGH_TRY(plan_edit(player, &command, error));
        }
    }
    segment->only_removes &= operations == 1U << BURGH_OPERATION_REMOVE;
    return BURGH_OK;
}
