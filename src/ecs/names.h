/* The names of one kind of registered thing, numbered from 1. */
#ifndef BURGH_ECS_NAMES_H
#define BURGH_ECS_NAMES_H

#include <burgh/ecs.h>

enum { BURGH_MAX_NAMES = 1024 };

typedef struct burgh_names {
    uint32_t count;
    const char *texts[BURGH_MAX_NAMES + 1]; /* By id. */
    uint16_t sorted[BURGH_MAX_NAMES];       /* The ids in the order of their names. */
    uint16_t slots[2 * BURGH_MAX_NAMES];    /* An open hash table of ids. */
} burgh_names;

/* 0 if there is none. */
uint32_t burgh_names_find(const burgh_names *names, const char *name);

/* Whether `name` can be added: it is valid and free, and there are fewer than `limit`. `kind` is
   for the message: "component", say. */
burgh_status burgh_names_check(const burgh_names *names, const char *name, const char *kind,
                               uint32_t limit, burgh_error *error);

/* Keeps the pointer, and returns the new id. */
uint32_t burgh_names_add(burgh_names *names, const char *name);

static inline bool burgh_names_has(const burgh_names *names, uint32_t id) {
    return id - 1 < names->count;
}

#endif
