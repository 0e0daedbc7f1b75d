/* A world with a few components, and short ways to use it. */
#ifndef BURGH_TESTS_PLAYGROUND_H
#define BURGH_TESTS_PLAYGROUND_H

#include "support/check.h"

/* The ids that playground_create gives, which follow the built-in ones. */
enum {
    APPLES = BURGH_PSEUDO_RANDOM_SEED + 1, /* An int32_t, 7 by default. */
    BEANS,                                 /* An int32_t. */
    LAMP,                                  /* A switchable int32_t. */
    MARKED,                                /* A tag. */
    FRIEND,                                /* A burgh_entity. */
    DIARY,                                 /* A burgh_list of int32_t. */
    PLAYGROUND_END
};

extern const burgh_component_def playground_components[PLAYGROUND_END - APPLES];

/* NULL takes the defaults. */
burgh_world *playground_create(const burgh_world_def *def);

burgh_entity create_with(burgh_world *world, burgh_component component, int32_t value);
void create_numbered(burgh_world *world, burgh_component component, uint32_t count,
                     burgh_entity *entities);
int32_t number_of(const burgh_world *world, burgh_entity entity, burgh_component component);
burgh_entity handle_in(const burgh_world *world, burgh_entity entity, burgh_component component);
uint32_t count_with(burgh_world *world, burgh_component component);
uint64_t skipped_commands(const burgh_world *world);
void step(burgh_world *world, uint64_t ticks);

/* Fills in the def's size. */
burgh_system add_system(burgh_world *world, burgh_system_def def);

/* The terms of a system def or a query: `TERMS({APPLES, BURGH_READ})`. */
#define TERM_ARRAY(...) ((const burgh_term[]){__VA_ARGS__})
#define TERMS(...)                                                                                 \
    .terms = TERM_ARRAY(__VA_ARGS__), .term_count = BURGH_COUNT(TERM_ARRAY(__VA_ARGS__))
#define QUERY(world, ...)                                                                          \
    add_query(world, TERM_ARRAY(__VA_ARGS__), BURGH_COUNT(TERM_ARRAY(__VA_ARGS__)))
burgh_query add_query(burgh_world *world, const burgh_term *terms, uint32_t count);

/* A job that adds 1 to the Apples of each row. */
void add_an_apple(burgh_job *job, void *context);

#endif
