/* How a layer puts its components, resources and systems into a world, from tables. */
#ifndef BURGH_ECS_INSTALL_H
#define BURGH_ECS_INSTALL_H

#include <burgh/ecs.h>

/* In a system's or a query's definition: `BURGH_TERMS({ids->target}, {BURGH_TEMP, ...})`. */
#define BURGH_TERMS(...)                                                                           \
    .terms = (const burgh_term[]){__VA_ARGS__},                                                    \
    .term_count = BURGH_COUNT(((const burgh_term[]){__VA_ARGS__}))

/* The terms that leave out what is about to go, and previews. */
#define BURGH_IN_PLAY                                                                              \
    {BURGH_DELETED, BURGH_WITHOUT}, {                                                              \
        BURGH_TEMP, BURGH_WITHOUT                                                                  \
    }

typedef struct burgh_component_row {
    burgh_component *id; /* Out. */
    const char *name;
    const char *description;
    burgh_layout layout;
    const char *link; /* In place of a layout: the component is one entity, in a field so named. */
} burgh_component_row;

typedef struct burgh_query_row {
    burgh_query *id; /* Out. */
    const burgh_term *terms;
    uint32_t term_count;
} burgh_query_row;

/* Each keeps what is already there, so that an install that ran out of memory can be repeated. A
 * host's component of the same name is kept only if it has the same fields, and otherwise fails the
 * install with ALREADY_EXISTS. */
burgh_status burgh_install_components(burgh_world *world, const burgh_component_row *rows,
                                      uint32_t count, burgh_error *error);
burgh_status burgh_install_queries(burgh_world *world, const burgh_query_row *rows, uint32_t count,
                                   burgh_error *error);
burgh_status burgh_install_resource(burgh_world *world, const burgh_resource_def *def,
                                    burgh_resource *resource, burgh_error *error);
burgh_status burgh_install_prefab(burgh_world *world, const char *name, const burgh_value *values,
                                  uint32_t value_count, burgh_error *error);

/* A set-up resource that holds a copy of `value`, such as the ids that an install has found. */
burgh_status burgh_install_setup(burgh_world *world, const char *name, const void *value,
                                 uint32_t size, burgh_error *error);

/* Every system gets a copy of `context`. */
burgh_status burgh_install_systems(burgh_world *world, const burgh_system_def *defs, uint32_t count,
                                   const void *context, size_t context_size, burgh_error *error);

/* For a system that runs between ticks, whose burgh_job_for keeps to one thread: does items 0 to
 * `count` on all the world's, and waits. They may do only what a parallel job may. */
void burgh_world_for(const burgh_world *world, uint32_t count,
                     void (*function)(void *context, uint32_t item, uint32_t thread),
                     void *context);

#endif
