/* An entity's components, as an object with a key for each. */
#ifndef BURGH_ASSETS_COMPONENTS_H
#define BURGH_ASSETS_COMPONENTS_H

#include "assets/record.h"

/* The component of that name. Fails at `node`, with the nearest name, if there is none. */
burgh_status burgh_components_find(const burgh_world *world, const char *name,
                                   const burgh_node *node, burgh_component *component,
                                   burgh_error *error);

/* Changes or adds each component that the node names, and removes those that are null. Nothing
 * changes unless all can be read. `world` is the reader's. */
burgh_status burgh_components_read(burgh_world *world, burgh_reader *reader, const burgh_node *node,
                                   burgh_entity entity, burgh_error *error);

json_t *burgh_components_schema(const burgh_world *world);

#endif
