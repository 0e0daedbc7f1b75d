/* Singletons: a world's one value of a component. */
#include "ecs/world.h"

static void free_singleton(burgh_world *world, burgh_component_entry *entry) {
    if (entry->singleton != NULL) {
        burgh_value_free_lists(&world->lists, entry->shape, entry->singleton);
        burgh_release(&world->def.allocator, entry->singleton);
        entry->singleton = NULL;
    }
}

burgh_status burgh_singleton_set(burgh_world *world, burgh_component component, const void *data,
                                 burgh_error *error) {
    BURGH_TRY(burgh_world_require_idle(world, __func__, error));
    BURGH_TRY(burgh_require_component(world, component, error));
    if (world->recorder != NULL) {
        return burgh_recorder_call_on(world, BURGH_ENTRY_SET_SINGLETON, BURGH_NO_ENTITY,
                                      (burgh_value){component, data}, error);
    }
    burgh_component_entry *entry = &world->components[component];
    const burgh_layout *layout = &entry->shape->layout;
    if (entry->singleton != NULL && (data == NULL || !entry->shape->has_lists)) {
        memmove(entry->singleton, data != NULL ? data : entry->singleton, layout->size);
        return BURGH_OK;
    }
    burgh_component_entry made = *entry;
    made.singleton = burgh_allocate(&world->def.allocator, 1, layout->size);
    if (made.singleton == NULL) {
        return BURGH_FAIL_MEMORY(error);
    }
    memcpy(made.singleton, data != NULL ? data : layout->defaults, layout->size);
    if (!burgh_value_own_lists(&world->lists, made.shape, made.singleton)) {
        free_singleton(world, &made);
        return BURGH_FAIL_MEMORY(error);
    }
    free_singleton(world, entry);
    *entry = made;
    return BURGH_OK;
}

burgh_status burgh_singleton_remove(burgh_world *world, burgh_component component,
                                    burgh_error *error) {
    BURGH_TRY(burgh_world_require_idle(world, __func__, error));
    BURGH_TRY(burgh_require_component(world, component, error));
    if (world->recorder != NULL) {
        return burgh_recorder_call_on(world, BURGH_ENTRY_REMOVE_SINGLETON, BURGH_NO_ENTITY,
                                      (burgh_value){component, NULL}, error);
    }
    free_singleton(world, &world->components[component]);
    return BURGH_OK;
}

const void *burgh_singleton_get(const burgh_world *world, burgh_component component) {
    if (world == NULL) {
        return NULL;
    }
    burgh_check_access(world, component, BURGH_READ);
    return component <= BURGH_MAX_COMPONENTS ? world->components[component].singleton : NULL;
}

void burgh_singletons_destroy(burgh_world *world) {
    for (burgh_component component = 1; component <= world->component_names.count; component++) {
        free_singleton(world, &world->components[component]);
    }
}
