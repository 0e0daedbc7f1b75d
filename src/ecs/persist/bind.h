/* Finding what a save's components and resources are in a world. What the world lacks, it adopts:
   it registers the save's own definition, and so hashes, copies and saves the data like any other.
 */
#ifndef BURGH_ECS_PERSIST_BIND_H
#define BURGH_ECS_PERSIST_BIND_H

#include "ecs/persist/decode.h"

typedef struct burgh_binding {
    burgh_definition saved;
    uint32_t id; /* 0 if its values are passed over. */
    burgh_plan *plan;
    bool adopted;
    bool noted; /* The host has been told that it is unknown. */
} burgh_binding;

typedef struct burgh_bindings {
    burgh_binding *items;
    uint32_t count;
} burgh_bindings;

/* Each reads a count of definitions, and binds them. */
burgh_bindings burgh_bind_components(burgh_decoder *decoder, burgh_world *world);
burgh_bindings burgh_bind_resources(burgh_decoder *decoder, burgh_world *world);

/* Says once that the save holds data of a kind that the program does not know. */
void burgh_binding_note(burgh_decoder *decoder, burgh_binding *binding, const char *kind);

/* How much a world has registered, so that a load that fails can take back what it adopted. */
typedef struct burgh_registry_mark {
    uint32_t components, resources, counters, archetypes;
    burgh_arena_mark top;
} burgh_registry_mark;

burgh_registry_mark burgh_registry_mark_of(const burgh_world *world);

/* `adopted` is the mark just after the adopting. If hooks have registered more since, all stays. */
void burgh_registry_forget(burgh_world *world, burgh_registry_mark before,
                           burgh_registry_mark adopted);

#endif
