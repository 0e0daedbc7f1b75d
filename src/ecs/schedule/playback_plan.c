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

/* While the edits from `index` on name untouched entities of the model's archetype, their changes
   are copies of it. Returns the first edit that is left. */
static uint32_t plan_repeats(burgh_world *world, const burgh_edits *edits, uint32_t index,
                             burgh_change model) {
    enum { SHORTEST_RUN = 8 };
    burgh_changes *changes = &world->changes;
    burgh_store *store = &world->store;
    bool may_run = !changes->runs_were_split && edits->component > BURGH_OWNER;
    while (index < edits->count && changes->list.count < changes->list.capacity) {
        burgh_entity entity = *burgh_edited(edits, index);
        if (!burgh_store_alive(store, entity)) {
            break;
        }
        uint32_t location = store->records.items[entity.index].location;
        burgh_chunk *chunk = burgh_chunk_at(store, location);
        if (chunk->archetype->id != model.source || burgh_row_at(location) < chunk->claimed_rows) {
            break;
        }
        uint32_t count =
            may_run ? 1 + burgh_count_consecutive(store, edits, index + 1, location + 1) : 1;
        count = BURGH_MIN(count, chunk->count - burgh_row_at(location));
        if (count >= SHORTEST_RUN) {
            chunk->claimed_rows = (uint16_t)(burgh_row_at(location) + count);
            changes->list.items[changes->list.count++] = (burgh_change){
                0, location, model.source, model.target, BURGH_CHANGE_RUN, (uint16_t)count};
            index += count;
        } else {
            burgh_changes_start(changes, store, entity.index)->target = model.target;
            index++;
        }
    }
    return index;
}

/* Only a single command is ever rewritten, so its entity follows its header. */
static void rewrite(const burgh_edits *edits, uint32_t index, burgh_operation operation,
                    burgh_component component) {
    char *command = (char *)burgh_edited(edits, index) - offsetof(burgh_command, entity);
    ((burgh_command *)command)->code = (uint16_t)(component << 4 | operation);
}

static void plan_consequences(burgh_changes *changes, burgh_change *change,
                              const burgh_edits *edits, uint32_t index) {
    if (edits->operation != BURGH_OPERATION_DESTROY) {
        change->flags |= BURGH_CHANGE_SETS_OWNER;
    } else if ((change->flags & BURGH_CHANGE_DESTROYS) == 0) {
        change->flags |= BURGH_CHANGE_DESTROYS;
        changes->destroys = true;
        rewrite(edits, index, BURGH_OPERATION_DESTROY, BURGH_DECISIVE);
    }
    changes->needs_settling = true;
}

/* Plans the edit at `*next`, and any after it that are alike, and moves `*next` past them. */
BURGH_INLINE burgh_status plan_edit(const burgh_player *player, const burgh_edits *edits,
                                    uint32_t *next, burgh_error *error) {
    burgh_world *world = player->world;
    burgh_changes *changes = &world->changes;
    burgh_store *store = &world->store;
    uint32_t index = (*next)++;
    burgh_component component = edits->component;
    burgh_entity entity = burgh_real_entity(player, *burgh_edited(edits, index));
    burgh_change *change;
    if (!burgh_changes_find(changes, store, entity, &change)) {
        player->segment->unfinished |= 1U << BURGH_OPERATION_DESTROY;
        return BURGH_OK;
    }
    const burgh_archetype *archetype;
    if (change != NULL) {
        archetype = store->archetypes.items[change->target];
    } else {
        burgh_slot slot = burgh_slot_of(store, entity.index, 0);
        if (slot.row < slot.chunk->claimed_rows) {
            /* It may be in a run. Take the runs apart, and come back to it. */
            *next = index;
            return burgh_changes_split_runs(world, error);
        }
        archetype = slot.chunk->archetype;
    }
    bool has = burgh_archetype_has(archetype, component);
    bool toggles = edits->operation == (has ? BURGH_OPERATION_REMOVE : BURGH_OPERATION_SET);
    bool has_consequences = edits->operation == BURGH_OPERATION_DESTROY || component == BURGH_OWNER;
    if (!toggles && !has_consequences) {
        return BURGH_OK;
    }
    bool repeats = change == NULL && !has_consequences && *next < edits->count;
    if (change == NULL) {
        if (!BURGH_ARRAY_RESERVE(&world->def.allocator, &changes->list, changes->list.count + 1)) {
            return BURGH_FAIL_MEMORY(error);
        }
        change = burgh_changes_start(changes, store, entity.index);
    }
    if (has_consequences) {
        plan_consequences(changes, change, edits, index);
    }
    if (!toggles) {
        return BURGH_OK;
    }
    BURGH_TRY(toggle(world, &change->target, component, error));
    if (!has && ((!edits->has_data && world->components[component].shape->layout.size > 0) ||
                 burgh_is_switchable(world, component))) {
        /* It must get its default, or be switched on, even if the row had it before a removal. */
        rewrite(edits, index, BURGH_OPERATION_ADD, component);
    } else if (repeats) {
        *next = plan_repeats(world, edits, *next, *change);
    }
    return BURGH_OK;
}

/* Jobs often follow one edit of an entity with another. If this is a removal from the entity last
   planned, by a way already known, there is nothing to look up. */
BURGH_INLINE bool plan_further_removal(burgh_world *world, const burgh_command *command) {
    const burgh_changes *changes = &world->changes;
    burgh_component component = burgh_command_component(command);
    if (changes->list.count == 0 || component == BURGH_OWNER) {
        return false;
    }
    burgh_change *last = &changes->list.items[changes->list.count - 1];
    const burgh_archetype *archetype = world->store.archetypes.items[last->target];
    if (last->index != command->entity.index || last->flags != 0 ||
        burgh_store_entity(&world->store, last->index).generation != command->entity.generation ||
        !burgh_archetype_has(archetype, component) || archetype->neighbours[component] == 0) {
        return false;
    }
    last->target = archetype->neighbours[component];
    return true;
}

burgh_status burgh_plan_segment(const burgh_player *player, burgh_error *error) {
    burgh_segment *segment = player->segment;
    burgh_world *world = player->world;
    uint32_t operations = 0;
    for (burgh_command *command = segment->begin; command < segment->end;) {
        burgh_operation operation = burgh_command_operation(command);
        operations |= 1U << operation;
        if (operation > BURGH_OPERATION_CREATE && !(operation == BURGH_OPERATION_REMOVE && plan_further_removal(world, command))) {
            burgh_edits edits = burgh_edits_at(player, command);
            for (uint32_t next = 0; next < edits.count;) {
                BURGH_TRY(plan_edit(player, &edits, &next, error));
            }
            command = edits.next;
            continue;
        }
        if (operation == BURGH_OPERATION_CREATE) {
            BURGH_TRY(plan_creation(player, (burgh_creation *)command, error));
        }
        command = burgh_command_next(command);
    }
    uint32_t finished = 1U << BURGH_OPERATION_RECIPE | 1U << BURGH_OPERATION_REMOVE |
                        1U << BURGH_OPERATION_REMOVE_MANY;
    segment->unfinished |= (uint16_t)(operations & ~finished);
    return BURGH_OK;
}
