/* Registering components, and the built-in ones. */
#include "ecs/world.h"

burgh_status burgh_refuse_after_load(const char *kind, const char *name, burgh_error *error) {
    return BURGH_FAIL(error, BURGH_ERROR_ALREADY_EXISTS,
                      "the %s \"%s\" came from a save that was loaded before this program defined "
                      "it. Make a new world, register and install everything, and then load.",
                      kind, name);
}

static burgh_status check_def(const burgh_world *world, const burgh_component_def *def,
                              burgh_error *error) {
    if (!world->components[burgh_component_find(world, def->name)].adopted) {
        BURGH_TRY(burgh_names_check(&world->component_names, def->name, "component",
                                    BURGH_MAX_COMPONENTS, error));
        /* The saved values would stay under the old name, out of the program's sight for good. */
        if (world->components[burgh_component_find(world, def->alias)].adopted) {
            return burgh_refuse_after_load("component", def->alias, error);
        }
    }
    if (def->flags > (BURGH_COMPONENT_SWITCHABLE | BURGH_COMPONENT_FROM_DATA)) {
        return BURGH_FAIL(error, BURGH_ERROR_INVALID_ARGUMENT,
                          "%s has flags that are not BURGH_COMPONENT_ flags.", def->name);
    }
    if (def->layout.size > BURGH_MAX_ENTITY_BYTES) {
        return BURGH_FAIL(error, BURGH_ERROR_LIMIT,
                          "%s has %u bytes, and the limit is %d. Keep large data in a list.",
                          def->name, def->layout.size, BURGH_MAX_ENTITY_BYTES);
    }
    if (def->layout.size > 0 && def->layout.field_count == 0) {
        return BURGH_FAIL(error, BURGH_ERROR_INVALID_ARGUMENT,
                          "%s has a size but no fields, so it could not be hashed or saved.",
                          def->name);
    }
    return BURGH_OK;
}

/* The program defines a component that a save brought. Its values stay where they are. */
static burgh_status take_over(burgh_component_entry *adopted, const burgh_component_entry *entry,
                              burgh_error *error) {
    if (adopted->signature != entry->signature) {
        return burgh_refuse_after_load("component", entry->def->name, error);
    }
    /* In place, since columns point to it. */
    *(burgh_shape *)adopted->shape = *entry->shape;
    adopted->def = entry->def;
    adopted->adopted = false;
    return BURGH_OK;
}

burgh_status burgh_component_register(burgh_world *world, const burgh_component_def *def,
                                      burgh_component *component, burgh_error *error) {
    burgh_component_def given = {0};
    BURGH_TRY(burgh_world_require_idle(world, __func__, error));
    BURGH_TRY(burgh_def_read(&given, sizeof given, def, "burgh_component_def", error));
    BURGH_TRY(check_def(world, &given, error));
    burgh_component id = burgh_component_find(world, given.name);
    const burgh_shape *shape;
    BURGH_TRY(burgh_shape_make(&world->registry, &given.layout, given.name, &shape, error));
    given.layout = shape->layout;
    burgh_component_def *kept = burgh_arena_copy(&world->registry, &given, sizeof given);
    if (kept == NULL || !burgh_arena_keep_text(&world->registry, &kept->name) ||
        !burgh_arena_keep_text(&world->registry, &kept->description) ||
        !burgh_arena_keep_text(&world->registry, &kept->alias)) {
        return BURGH_FAIL_MEMORY(error);
    }
    burgh_component earlier = (id != 0 ? id : world->component_names.count + 1) - 1;
    burgh_component_entry entry = {.shape = shape, .def = kept};
    entry.signature =
        burgh_layout_signature(world->components[earlier].signature, kept->name,
                               kept->flags & BURGH_COMPONENT_SWITCHABLE, &kept->layout);
    if (id != 0) {
        BURGH_TRY(take_over(&world->components[id], &entry, error));
    } else {
        id = burgh_names_add(&world->component_names, kept->name);
        world->components[id] = entry;
    }
    if (component != NULL) {
        *component = id;
    }
    return BURGH_OK;
}

burgh_component burgh_component_find(const burgh_world *world, const char *name) {
    return world != NULL ? burgh_names_find(&world->component_names, name) : 0;
}

const burgh_component_def *burgh_component_describe(const burgh_world *world,
                                                    burgh_component component) {
    return world != NULL && component <= BURGH_MAX_COMPONENTS ? world->components[component].def
                                                              : NULL;
}

burgh_status burgh_require_component(const burgh_world *world, burgh_component component,
                                     burgh_error *error) {
    if (!burgh_names_has(&world->component_names, component)) {
        return BURGH_FAIL(error, BURGH_ERROR_INVALID_ARGUMENT,
                          "%u is not a component of this world.", component);
    }
    return BURGH_OK;
}

burgh_status burgh_register_built_in_components(burgh_world *world, burgh_error *error) {
    static const burgh_field event[] = {{BURGH_FIELD(burgh_event, tick, BURGH_TYPE_UINT64)}};
    static const burgh_field owner[] = {{.name = "owner", .type = BURGH_TYPE_ENTITY, .size = 8}};
    static const burgh_field prefab[] = {{BURGH_FIELD(burgh_prefab, name, BURGH_TYPE_TEXT)}};
    static const burgh_field origin[] = {{.name = "prefab", .type = BURGH_TYPE_ENTITY, .size = 8}};
    static const burgh_field seed[] = {{.name = "seed", .type = BURGH_TYPE_UINT64, .size = 8}};
    static const burgh_field transform[] = {
        {BURGH_FIELD(burgh_transform, position, BURGH_TYPE_DOUBLE), .unit = "m",
         .description = "East, north and up from the centre of the map."},
        {BURGH_FIELD(burgh_transform, rotation, BURGH_TYPE_FLOAT),
         .description = "A unit quaternion, x, y, z and w. With none it faces east."}};
    static const burgh_transform at_origin = {.rotation.w = 1};
    /* In the order of their ids. */
    static const burgh_component_def built_in[] = {
        {.name = "Deleted", .description = "About to be destroyed."},
        {.name = "Temp", .description = "A preview, which systems leave alone."},
        {.name = "Event",
         .layout = {BURGH_LAYOUT(burgh_event, event)},
         .description = "Seen once by each system that reads it, then destroyed."},
        {.name = "Owner",
         .layout = {BURGH_LAYOUT(burgh_entity, owner)},
         .description = "The entity that this one goes with."},
        {.name = "Prefab",
         .layout = {BURGH_LAYOUT(burgh_prefab, prefab)},
         .description = "A template for other entities."},
        {.name = "PrefabRef",
         .layout = {BURGH_LAYOUT(burgh_entity, origin)},
         .description = "The template that it was made from."},
        {.name = "Transform",
         .layout = {BURGH_LAYOUT(burgh_transform, transform), .defaults = &at_origin},
         .description = "Its place and heading."},
        {.name = "PseudoRandomSeed",
         .layout = {BURGH_LAYOUT(uint64_t, seed)},
         .description = "The key of its own random numbers."},
    };
    for (uint32_t index = 0; index < BURGH_COUNT(built_in); index++) {
        burgh_component_def def = built_in[index];
        def.struct_size = sizeof def;
        BURGH_TRY(burgh_component_register(world, &def, NULL, error));
    }
    return BURGH_OK;
}
