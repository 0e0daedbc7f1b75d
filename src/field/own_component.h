/* Registering a layer's component, in an install that may be repeated. */
#ifndef BURGH_FIELD_OWN_COMPONENT_H
#define BURGH_FIELD_OWN_COMPONENT_H

#include <burgh/ecs.h>

#include <string.h>

/* A game may have a component of the same name, which must be refused and not read as the layer's.
 * The layer's own is known by its description. */
static inline burgh_status burgh_component_register_once(burgh_world *world,
                                                         const burgh_component_def *def,
                                                         burgh_component *component,
                                                         burgh_error *error) {
    *component = burgh_component_find(world, def->name);
    const burgh_component_def *found = burgh_component_describe(world, *component);
    if (found != NULL && found->description != NULL &&
        strcmp(found->description, def->description) == 0) {
        return BURGH_OK;
    }
    return burgh_component_register(world, def, component, error);
}

#endif
