/* Registers tables of components and systems, for the parts of the town that install themselves. */
#include "town/register.h"

#include "base/error.h"

static burgh_status register_component(burgh_world *world, const burgh_component_row *row,
                                       burgh_error *error) {
    *row->id = burgh_component_find(world, row->name);
    if (*row->id != 0) {
        return burgh_component_describe(world, *row->id)->layout.size ==
                       (row->link != NULL ? sizeof(burgh_entity) : row->layout.size)
                   ? BURGH_OK
                   : BURGH_FAIL(error, BURGH_ERROR_ALREADY_EXISTS,
                                "the town needs the component name \"%s\". Rename yours.",
                                row->name);
    }
    const burgh_field link = {
        .name = row->link, .type = BURGH_TYPE_ENTITY, .size = sizeof(burgh_entity)};
    const burgh_layout link_layout = {.size = link.size, .field_count = 1, .fields = &link};
    return burgh_component_register(
        world,
        BURGH_DEF(burgh_component_def, .name = row->name, .description = row->description,
                  .layout = row->link != NULL ? link_layout : row->layout),
        row->id, error);
}

burgh_status burgh_town_register_components(burgh_world *world, const burgh_component_row *rows,
                                            uint32_t count, burgh_error *error) {
    for (uint32_t index = 0; index < count; index++) {
        BURGH_TRY(register_component(world, &rows[index], error));
    }
    return BURGH_OK;
}

burgh_status burgh_town_register_queries(burgh_world *world, const burgh_query_row *rows,
                                         uint32_t count, burgh_error *error) {
    for (uint32_t index = 0; index < count; index++) {
        BURGH_TRY(burgh_query_register(world, rows[index].terms, rows[index].term_count,
                                       rows[index].id, error));
    }
    return BURGH_OK;
}

burgh_status burgh_town_register_resource(burgh_world *world, const burgh_resource_def *def,
                                          burgh_resource *resource, burgh_error *error) {
    *resource = burgh_resource_find(world, def->name);
    return *resource != 0 ? BURGH_OK : burgh_resource_register(world, def, resource, error);
}

burgh_status burgh_town_register_prefab(burgh_world *world, const char *name,
                                        const burgh_value *values, uint32_t value_count,
                                        burgh_error *error) {
    burgh_entity prefab = burgh_prefab_find(world, name);
    return burgh_entity_alive(world, prefab)
               ? BURGH_OK
               : burgh_prefab_create(world, name, values, value_count, &prefab, error);
}

burgh_status burgh_town_register_systems(burgh_world *world, const burgh_system_def *defs,
                                         uint32_t count, const void *context, size_t context_size,
                                         burgh_error *error) {
    for (uint32_t index = 0; index < count; index++) {
        burgh_system_def def = defs[index];
        def.struct_size = sizeof def;
        def.context = (void *)context;
        def.context_size = (uint32_t)context_size;
        if (burgh_system_find(world, def.name) == 0) {
            BURGH_TRY(burgh_system_register(world, &def, NULL, error));
        }
    }
    return BURGH_OK;
}
