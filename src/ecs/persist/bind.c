/* Binding saved definitions to a world's, by name, by alias or by adoption. */
#include "ecs/persist/bind.h"

#include "ecs/persist/image.h"

enum { LEAST_DEFINITION_SIZE = 13 };

static burgh_bindings get_definitions(burgh_decoder *decoder, uint32_t limit) {
    uint32_t count = burgh_get_count(&decoder->reader, LEAST_DEFINITION_SIZE);
    if (count > limit) {
        burgh_reader_refuse(&decoder->reader, "it has more definitions than a world can");
    }
    burgh_binding *items = burgh_decoder_allocate(decoder, count, sizeof *items);
    if (items == NULL) {
        return (burgh_bindings){0};
    }
    for (uint32_t index = 0; index < count && burgh_decoder_ok(decoder); index++) {
        items[index] = (burgh_binding){0};
        burgh_get_definition(decoder, &items[index].saved);
        if (index > 0 && strcmp(items[index - 1].saved.name, items[index].saved.name) >= 0) {
            burgh_reader_refuse(&decoder->reader, "its definitions are out of order");
        }
    }
    return (burgh_bindings){items, burgh_decoder_ok(decoder) ? count : 0};
}

/* An alias counts only if the save has nothing under the present name. */
static bool was_named(burgh_bindings all, const char *name, const char *alias,
                      const char *saved_name) {
    if (alias == NULL || strcmp(alias, saved_name) != 0) {
        return false;
    }
    for (uint32_t index = 0; index < all.count; index++) {
        if (strcmp(all.items[index].saved.name, name) == 0) {
            return false;
        }
    }
    return true;
}

static bool was_adopted(burgh_decoder *decoder, burgh_status status, const burgh_error *cause) {
    if (status != BURGH_OK) {
        bool is_fault_of_save = status == BURGH_ERROR_INVALID_ARGUMENT;
        burgh_reader_fail(&decoder->reader, is_fault_of_save ? BURGH_ERROR_BAD_DATA : status,
                          cause->message);
    }
    return status == BURGH_OK;
}

static burgh_component bind_component(burgh_decoder *decoder, burgh_world *world,
                                      burgh_bindings all, const burgh_definition *saved) {
    burgh_component id = burgh_names_find(&world->component_names, saved->name);
    if (id != 0 && !world->components[id].adopted) {
        return id;
    }
    for (burgh_component other = 1; other <= world->component_names.count; other++) {
        const burgh_component_def *def = world->components[other].def;
        if (was_named(all, def->name, def->alias, saved->name)) {
            return other;
        }
    }
    const burgh_component_def *def = BURGH_DEF(burgh_component_def, .name = saved->name,
                                               .flags = saved->flags, .layout = saved->layout);
    burgh_error cause;
    if (id == 0 &&
        was_adopted(decoder, burgh_component_register(world, def, &id, &cause), &cause)) {
        world->components[id].adopted = true;
    }
    return id;
}

burgh_bindings burgh_bind_components(burgh_decoder *decoder, burgh_world *world) {
    burgh_bindings all = get_definitions(decoder, BURGH_MAX_COMPONENTS);
    for (uint32_t index = 0; index < all.count && burgh_decoder_ok(decoder); index++) {
        burgh_binding *binding = &all.items[index];
        binding->id = bind_component(decoder, world, all, &binding->saved);
        if (binding->id != 0) {
            const burgh_component_entry *entry = &world->components[binding->id];
            binding->adopted = entry->adopted;
            binding->plan = burgh_plan_make(decoder, entry->def->name, &binding->saved.layout,
                                            &entry->shape->layout);
        }
    }
    return (burgh_bindings){all.items, burgh_decoder_ok(decoder) ? all.count : 0};
}

static burgh_resource bind_resource(burgh_decoder *decoder, burgh_world *world, burgh_bindings all,
                                    const burgh_definition *saved) {
    burgh_resource id = burgh_names_find(&world->resource_names, saved->name);
    if (id != 0 && !world->resources[id]->adopted) {
        return id;
    }
    for (burgh_resource other = 1; other <= world->resource_names.count; other++) {
        const burgh_resource_def *def = &world->resources[other]->def;
        if (was_named(all, def->name, def->alias, saved->name)) {
            return other;
        }
    }
    const burgh_resource_def *def =
        BURGH_DEF(burgh_resource_def, .name = saved->name, .layout = saved->layout);
    burgh_error cause;
    if (id == 0 && was_adopted(decoder, burgh_resource_register(world, def, &id, &cause), &cause)) {
        world->resources[id]->adopted = true;
    }
    return id;
}

burgh_bindings burgh_bind_resources(burgh_decoder *decoder, burgh_world *world) {
    burgh_bindings all = get_definitions(decoder, BURGH_MAX_RESOURCES);
    for (uint32_t index = 0; index < all.count && burgh_decoder_ok(decoder); index++) {
        burgh_binding *binding = &all.items[index];
        burgh_resource id = bind_resource(decoder, world, all, &binding->saved);
        if (id == 0) {
            break;
        }
        const burgh_resource_entry *entry = world->resources[id];
        if (burgh_is_state(entry)) {
            binding->id = id;
            binding->adopted = entry->adopted;
        } else {
            burgh_error notice;
            burgh_error_format(&notice,
                               "%s is no longer state, so what was saved in it is dropped.",
                               entry->def.name);
            burgh_decoder_notice(decoder, notice.message);
        }
        binding->plan = burgh_plan_make(decoder, entry->def.name, &binding->saved.layout,
                                        binding->id != 0 ? &entry->shape->layout : NULL);
    }
    return (burgh_bindings){all.items, burgh_decoder_ok(decoder) ? all.count : 0};
}

void burgh_binding_note(burgh_decoder *decoder, burgh_binding *binding, const char *kind) {
    bool is_from_data = (binding->saved.flags & BURGH_COMPONENT_FROM_DATA) != 0;
    if (binding->adopted && !binding->noted && !is_from_data) {
        binding->noted = true;
        burgh_error notice;
        burgh_error_format(&notice,
                           "The save has the %s \"%s\", which this program does not define. It is "
                           "kept, and will be saved again.",
                           kind, binding->saved.name);
        burgh_decoder_notice(decoder, notice.message);
    }
}

burgh_registry_mark burgh_registry_mark_of(const burgh_world *world) {
    return (burgh_registry_mark){world->component_names.count, world->resource_names.count,
                                 world->counter_names.count, world->store.archetypes.count,
                                 world->registry.top};
}

static void forget_names(burgh_names *names, uint32_t kept) {
    while (names->count > kept) {
        names->texts[names->count--] = NULL;
    }
    names->count = 0;
    memset(names->slots, 0, sizeof names->slots);
    while (names->count < kept) {
        (void)burgh_names_add(names, names->texts[names->count + 1]);
    }
}

static bool queries_name_any_after(const burgh_world *world, burgh_component last) {
    for (uint32_t index = 0; index < world->queries.count; index++) {
        const burgh_query_entry *query = world->queries.items[index];
        for (uint32_t term = 0; term < query->term_count; term++) {
            if (query->terms[term].id > last) {
                return true;
            }
        }
    }
    return false;
}

void burgh_registry_forget(burgh_world *world, burgh_registry_mark before,
                           burgh_registry_mark adopted) {
    const burgh_arena_mark *top = &world->registry.top;
    if (top->block != adopted.top.block || top->used != adopted.top.used ||
        queries_name_any_after(world, before.components)) {
        return;
    }
    burgh_archetypes_forget(world, before.archetypes);
    for (burgh_component id = before.components + 1; id <= adopted.components; id++) {
        world->components[id] = (burgh_component_entry){0};
    }
    for (burgh_resource id = before.resources + 1; id <= adopted.resources; id++) {
        world->resources[id] = NULL;
    }
    forget_names(&world->component_names, before.components);
    forget_names(&world->resource_names, before.resources);
    forget_names(&world->counter_names, before.counters);
    world->registry.top = before.top;
}
