/* The first pass of a playback: working out which archetype each entity ends up in. */
#include "ecs/schedule/player.h"

#include <assert.h>

BURGH_INLINE burgh_status toggle(burgh_world *world, uint16_t *archetype_id,
                                 burgh_component component, burgh_error *error) {
    burgh_archetype *archetype = world->store.archetypes.items[*archetype_id];
    uint16_t known = burgh_known_neighbour(archetype, component);
    if (known != 0) {
        *archetype_id = known;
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
    burgh_entity *created = &player->stream->created[creation->serial];
    for (uint32_t done = 0; done < creation->count; done++) {
        BURGH_TRY(burgh_changes_create(world, prefab, &created[done], error));
        change = &changes->list.items[changes->list.count - 1];
        if (creation->recipe->planned_from != change->target) {
            BURGH_TRY(plan_recipe(world, creation->recipe, change->target, error));
        }
        creation->inherited = change->target;
        change->target = creation->recipe->planned_to;
        if (creation->count > 1 && !burgh_has_dependants(&world->ownership, prefab.index)) {
            return burgh_changes_create_alike(world, creation->count - 1, created + 1, error);
        }
    }
    return BURGH_OK;
}

/* While the edits from `index` on name untouched entities of the model's archetype, their changes
   are copies of it. Returns the first edit that is left. */
static uint32_t plan_repeats(burgh_world *world, const burgh_edits *edits, uint32_t index,
                             burgh_change model) {
    enum { SHORTEST_RUN = 8 };
    burgh_changes *changes = &world->changes;
    burgh_store *store = &world->store;
    bool may_run = !changes->runs_were_split && !burgh_needs_settling(edits->component);
    while (index < edits->count && changes->list.count < changes->list.capacity) {
        burgh_entity entity = *burgh_edited(edits, index);
        if (!burgh_store_alive(store, entity)) {
            break;
        }
        uint32_t location = store->locators.items[entity.index].location;
        burgh_chunk *chunk = burgh_chunk_at(store, location);
        if (chunk->archetype->id != model.source || burgh_row_at(location) < chunk->claimed_rows) {
            break;
        }
        uint32_t count =
            may_run ? 1 + burgh_count_consecutive(store, edits, index + 1, location + 1) : 1;
        count = BURGH_MIN(count, chunk->count - burgh_row_at(location));
        if (count >= SHORTEST_RUN) {
            chunk->last_run = changes->list.count;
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

/* Tells the second pass what planning found. Commands for many are never rewritten, since they
   hold only components that need no settling and no reset. */
static void rewrite(const burgh_edits *edits, uint32_t index, burgh_operation operation) {
    assert(edits->stride >= sizeof(burgh_command));
    char *command = (char *)burgh_edited(edits, index) - offsetof(burgh_command, entity);
    ((burgh_command *)command)->code = (uint16_t)(edits->component << 4 | operation);
}

static void plan_consequences(burgh_changes *changes, burgh_change *change,
                              const burgh_edits *edits, uint32_t index) {
    if (edits->operation != BURGH_OPERATION_DESTROY) {
        change->flags |= BURGH_CHANGE_SETS_OWNER;
    } else if ((change->flags & BURGH_CHANGE_DESTROYS) == 0) {
        change->flags |= BURGH_CHANGE_DESTROYS;
        changes->destroys = true;
        rewrite(edits, index, BURGH_OPERATION_DESTROYED);
    }
    changes->needs_settling = true;
}

/* Whether a component that is added must get its default, or be switched on, even in a row that
   had it until an earlier command of this barrier. */
static bool must_reset(const burgh_world *world, const burgh_edits *edits) {
    return (!edits->has_data && world->components[edits->component].shape->layout.size > 0) ||
           burgh_is_switchable(world, edits->component);
}

/* The entity at `*next` may be in a run. If the edits cover that whole run, they apply to it as
   one. Otherwise the runs are taken apart, and the edit is left to be planned again. */
static burgh_status plan_claimed_edit(burgh_world *world, const burgh_edits *edits, uint32_t *next,
                                      const burgh_chunk *chunk, burgh_error *error) {
    assert(world->changes.list.items != NULL && chunk->last_run < world->changes.list.count);
    burgh_change *run = &world->changes.list.items[chunk->last_run];
    bool sets = edits->operation == BURGH_OPERATION_SET;
    if (burgh_needs_settling(edits->component) ||
        (sets ? must_reset(world, edits) : edits->operation != BURGH_OPERATION_REMOVE) ||
        burgh_count_consecutive(&world->store, edits, *next, run->location) < run->count) {
        return burgh_changes_split_runs(world, error);
    }
    *next += run->count;
    bool has = burgh_archetype_has(world->store.archetypes.items[run->target], edits->component);
    return has != sets ? toggle(world, &run->target, edits->component, error) : BURGH_OK;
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
        /* A creation in a later row may yet bring a provisional handle to life, and the second
           pass must skip what this one does. */
        *burgh_edited(edits, index) = entity;
        player->segment->names_the_dead = true;
        return BURGH_OK;
    }
    const burgh_archetype *archetype;
    if (change != NULL) {
        archetype = store->archetypes.items[change->target];
    } else {
        burgh_slot slot = burgh_slot_of(store, entity.index, 0);
        if (slot.row < slot.chunk->claimed_rows) {
            *next = index;
            return plan_claimed_edit(world, edits, next, slot.chunk, error);
        }
        archetype = slot.chunk->archetype;
    }
    bool has = burgh_archetype_has(archetype, component);
    bool toggles = edits->operation == (has ? BURGH_OPERATION_REMOVE : BURGH_OPERATION_SET);
    bool has_consequences = edits->operation == BURGH_OPERATION_DESTROY || component == BURGH_OWNER;
    if (!toggles && !has_consequences) {
        return BURGH_OK;
    }
    bool resets = toggles && !has && must_reset(world, edits);
    if (change == NULL) {
        if (!BURGH_ARRAY_RESERVE(&world->def.allocator, &changes->list, changes->list.count + 1)) {
            return BURGH_FAIL_MEMORY(error);
        }
        if (!has_consequences && !resets && *next < edits->count) {
            burgh_change model = {.source = archetype->id, .target = archetype->id};
            BURGH_TRY(toggle(world, &model.target, component, error));
            *next = plan_repeats(world, edits, index, model);
            return BURGH_OK;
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
    if (resets) {
        rewrite(edits, index, BURGH_OPERATION_ADD);
        if (component == BURGH_EVENT) {
            change->flags |= BURGH_CHANGE_SETS_EVENT;
            changes->needs_settling = true;
        }
    }
    return BURGH_OK;
}

burgh_status burgh_plan_segment(const burgh_player *player, burgh_error *error) {
    for (burgh_command *command = player->segment->begin; command < player->segment->end;) {
        burgh_operation operation = burgh_command_operation(command);
        burgh_command *following = burgh_command_next(command);
        if (operation == BURGH_OPERATION_CREATE) {
            burgh_prefetch_past_creation(command);
            BURGH_TRY(plan_creation(player, (burgh_creation *)command, error));
        } else if (operation != BURGH_OPERATION_RECIPE) {
            burgh_edits edits = burgh_edits_at(player, command);
            for (uint32_t next = 0; next < edits.count;) {
                BURGH_TRY(plan_edit(player, &edits, &next, error));
            }
            following = edits.next;
        }
        command = following;
    }
    return BURGH_OK;
}
