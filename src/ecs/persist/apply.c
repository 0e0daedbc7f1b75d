/* Replacing a world's state with an image's, as one transaction.

   First all the memory is found and the new values are staged beside the old. Then the two change
   places, which cannot fail, and the resources rebuild their caches. If one refuses, they change
   places again. The old caches were never touched, so undoing needs no memory. */
#include "base/float_mode.h"
#include "ecs/persist/image.h"

/* Each `other` is whichever of the old and the new is not in the world at the moment. */
typedef struct singleton_swap {
    burgh_component_entry *entry;
    void *other;
    bool in_place; /* There is an old and a new, so the bytes are swapped and not the pointers. */
} singleton_swap;

typedef struct resource_swap {
    burgh_resource_entry *entry;
    void *other;
    uint64_t other_revision;
    bool is_default; /* The image lacks it. */
    bool declined;   /* Its hook refused the defaults, so the old value stays. */
} resource_swap;

typedef struct schedule_entry {
    uint32_t interval, offset;
} schedule_entry;

typedef struct transaction {
    burgh_world *world;
    burgh_copier copier;
    bool whole; /* Rather than resources alone. */
    bool has_hooks;
    burgh_image_rows new_rows, old_rows;
    burgh_clock other_clock;
    uint64_t other_counters[BURGH_MAX_COUNTERS + 1];
    singleton_swap *singletons;
    resource_swap *resources;
    schedule_entry *old_schedule;
    uint32_t singleton_count, resource_count, system_count;
} transaction;

/* ---- Staging ---- */

static void stage_singleton(transaction *change, burgh_component_entry *entry, const void *value) {
    singleton_swap swap = {entry, NULL, value != NULL && entry->singleton != NULL};
    if (value != NULL) {
        size_t size = entry->shape->layout.size;
        swap.other = swap.in_place ? burgh_copier_allocate(&change->copier, 1, size)
                                   : burgh_allocate(&change->world->def.allocator, 1, size);
        if (swap.other == NULL) {
            change->copier.failed = true;
            return;
        }
        burgh_copy_values(&change->copier, entry->shape, swap.other, value, 1);
    }
    change->singletons[change->singleton_count++] = swap;
}

static void stage_singletons(transaction *change, const burgh_image *image) {
    burgh_world *world = change->world;
    uint32_t count = world->component_names.count;
    change->singletons = burgh_copier_allocate(&change->copier, count, sizeof(singleton_swap));
    for (burgh_component id = 1; !change->copier.failed && id <= count; id++) {
        const void *value = id <= image->component_count ? image->singletons[id] : NULL;
        if (value != NULL || world->components[id].singleton != NULL) {
            stage_singleton(change, &world->components[id], value);
        }
    }
}

static void stage_resources(transaction *change, const burgh_image *image) {
    burgh_world *world = change->world;
    uint32_t count = world->resource_names.count;
    change->resources = burgh_copier_allocate(&change->copier, count, sizeof(resource_swap));
    for (burgh_resource id = 1; !change->copier.failed && id <= count; id++) {
        burgh_resource_entry *entry = world->resources[id];
        burgh_image_resource wanted =
            id <= image->resource_count ? image->resources[id] : (burgh_image_resource){0};
        bool is_own = image->origin == world->persistence.identity && wanted.value != NULL;
        if (!burgh_is_state(entry) || (is_own && wanted.revision == entry->revision) ||
            (wanted.value == NULL && !change->whole)) {
            continue;
        }
        resource_swap swap = {.entry = entry, .is_default = wanted.value == NULL};
        swap.other_revision = is_own ? wanted.revision : ++world->revision;
        swap.other =
            burgh_clone_values(&change->copier, entry->shape,
                               swap.is_default ? entry->shape->layout.defaults : wanted.value, 1);
        if (swap.other != NULL) {
            change->resources[change->resource_count++] = swap;
            change->has_hooks |= entry->def.rebuild != NULL;
        }
    }
}

/* Only a hook can fail once the rows are in, so without one there is no need to keep the old. */
static void prepare_to_undo(transaction *change) {
    const burgh_schedule *schedule = &change->world->schedule;
    if (change->whole) {
        burgh_rows_take(&change->copier, change->world, false, &change->old_rows);
    }
    change->system_count = schedule->systems.count;
    change->old_schedule =
        burgh_copier_allocate(&change->copier, change->system_count, sizeof(schedule_entry));
    for (uint32_t index = 0; !change->copier.failed && index < change->system_count; index++) {
        const burgh_system_def *def = &schedule->systems.items[index]->def;
        change->old_schedule[index] = (schedule_entry){def->interval, def->offset};
    }
}

static burgh_status stage(transaction *change, const burgh_image *image, burgh_error *error) {
    stage_resources(change, image);
    if (change->whole) {
        change->other_clock = image->clock;
        for (burgh_counter id = 1; id <= image->counter_count; id++) {
            change->other_counters[id] = image->counters[id];
        }
        stage_singletons(change, image);
        BURGH_TRY(burgh_rows_stage(&change->copier, &image->rows, &change->new_rows, error));
    }
    if (change->has_hooks) {
        prepare_to_undo(change);
    }
    return change->copier.failed ? BURGH_FAIL_MEMORY(error) : BURGH_OK;
}

/* ---- Changing places ---- */

static void swap_bytes(void *left, void *right, size_t size) {
    unsigned char held[256];
    for (size_t done = 0; done < size; done += sizeof held) {
        size_t count = BURGH_MIN(size - done, sizeof held);
        memcpy(held, (char *)left + done, count);
        memcpy((char *)left + done, (char *)right + done, count);
        memcpy((char *)right + done, held, count);
    }
}

static void swap_resource(resource_swap *swap) {
    swap_bytes(swap->entry->value, swap->other, swap->entry->shape->layout.size);
    swap->other_revision = atomic_exchange(&swap->entry->revision, swap->other_revision);
}

static void swap_clock_and_counters(transaction *change) {
    burgh_world *world = change->world;
    burgh_clock clock = change->other_clock;
    change->other_clock = burgh_clock_of(world);
    world->def.seed = clock.seed;
    world->def.tick_seconds = clock.tick_seconds;
    world->tick = clock.tick;
    for (burgh_counter id = 1; id <= world->counter_names.count; id++) {
        change->other_counters[id] =
            atomic_exchange(&world->counters[id], change->other_counters[id]);
    }
}

static void change_places(transaction *change, const burgh_image_rows *rows) {
    if (change->whole) {
        change->world->version++;
        burgh_rows_put(change->world, rows);
        swap_clock_and_counters(change);
    }
    for (uint32_t index = 0; index < change->singleton_count; index++) {
        singleton_swap *swap = &change->singletons[index];
        if (swap->in_place) {
            swap_bytes(swap->entry->singleton, swap->other, swap->entry->shape->layout.size);
        } else {
            swap_bytes((void *)&swap->entry->singleton, (void *)&swap->other, sizeof(void *));
        }
    }
    for (uint32_t index = 0; index < change->resource_count; index++) {
        if (!change->resources[index].declined) {
            swap_resource(&change->resources[index]);
        }
    }
    burgh_schedule_refresh(change->world);
}

static burgh_status rebuild(burgh_world *world, resource_swap *swap, burgh_error *error) {
    burgh_resource_entry *entry = swap->entry;
    burgh_error cause = {{0}};
    uint64_t revision = entry->revision;
    burgh_status status = entry->def.rebuild(world, entry->value, &cause);
    /* A hook may have asked to edit its own caches, which is no change of state. */
    entry->revision = revision;
    if (status == BURGH_OK) {
        return BURGH_OK;
    }
    if (swap->is_default && status != BURGH_ERROR_OUT_OF_MEMORY) {
        swap_resource(swap);
        swap->declined = true;
        return BURGH_OK;
    }
    return BURGH_FAIL(error, status, "%s: %s", entry->def.name,
                      cause.message[0] != '\0' ? cause.message : burgh_status_name(status));
}

static burgh_status commit(transaction *change, burgh_error *error) {
    burgh_world *world = change->world;
    if (change->whole && !change->has_hooks) {
        burgh_store_retire_lists(world);
    }
    change_places(change, &change->new_rows);
    burgh_status status = BURGH_OK;
    for (uint32_t index = 0; status == BURGH_OK && index < change->resource_count; index++) {
        if (change->resources[index].entry->def.rebuild != NULL) {
            status = rebuild(world, &change->resources[index], error);
        }
    }
    if (status != BURGH_OK) {
        for (uint32_t index = 0; index < change->system_count; index++) {
            burgh_system_def *def = &world->schedule.systems.items[index]->def;
            def->interval = change->old_schedule[index].interval;
            def->offset = change->old_schedule[index].offset;
        }
        change_places(change, &change->old_rows);
    }
    return status;
}

/* ---- Clearing up ---- */

static void discard_others(transaction *change) {
    burgh_world *world = change->world;
    for (uint32_t index = 0; index < change->singleton_count; index++) {
        const singleton_swap *swap = &change->singletons[index];
        if (swap->other != NULL) {
            burgh_retire_lists(world, swap->entry->shape, swap->other);
            burgh_release(&world->def.allocator, swap->in_place ? NULL : swap->other);
        }
    }
    for (uint32_t index = change->resource_count; index-- > 0;) {
        resource_swap *swap = &change->resources[index];
        if (swap->entry->def.release != NULL) {
            /* At the resource's own address, into which its caches may point. */
            swap_resource(swap);
            swap->entry->def.release(&world->def.allocator, swap->entry->value);
            swap_resource(swap);
        }
        burgh_retire_lists(world, swap->entry->shape, swap->other);
    }
}

static burgh_status apply(burgh_world *world, const burgh_image *image, bool whole,
                          burgh_error *error) {
    transaction change = {.world = world,
                          .copier = {.arena = &world->persistence.scratch, .world = world},
                          .whole = whole};
    burgh_float_mode host_mode = burgh_float_mode_enter();
    /* What hooks do is no input of the host's. */
    burgh_recorder *recorder = world->recorder;
    world->recorder = NULL;
    burgh_status status = stage(&change, image, error);
    burgh_free_parked_blocks(world);
    if (status == BURGH_OK) {
        status = commit(&change, error);
    }
    burgh_rows_retire_lists(world, status == BURGH_OK ? &change.old_rows : &change.new_rows);
    discard_others(&change);
    world->poses.capture += whole && status == BURGH_OK;
    world->persistence.scratch.top = (burgh_arena_mark){0};
    world->recorder = recorder;
    burgh_float_mode_leave(host_mode);
    return status;
}

burgh_status burgh_image_apply(burgh_world *world, const burgh_image *image, burgh_error *error) {
    return apply(world, image, true, error);
}

burgh_status burgh_image_apply_resources(burgh_world *world, const burgh_image *image,
                                         burgh_error *error) {
    return apply(world, image, false, error);
}

void burgh_persistence_trim(burgh_world *world) {
    burgh_free_parked_blocks(world);
    burgh_arena_free(&world->persistence.scratch);
}
