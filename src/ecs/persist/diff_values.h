/* The first difference between two values, whose layouts may differ too. */
#ifndef BURGH_ECS_PERSIST_DIFF_VALUES_H
#define BURGH_ECS_PERSIST_DIFF_VALUES_H

#include <burgh/ecs.h>

typedef struct burgh_finding {
    burgh_difference *difference;
    char cell[80]; /* Such as ", cell (3, 4)", if the field is a grid. */
} burgh_finding;

typedef struct burgh_side {
    const burgh_layout *layout;
    const void *value;
} burgh_side;

/* If they differ, sets the field and both values. */
bool burgh_values_differ(burgh_finding *finding, burgh_side left, burgh_side right);

/* Sets both values, and returns true. */
bool burgh_found_words(burgh_finding *finding, const char *left, const char *right);

/* The same, if the numbers differ. */
bool burgh_counts_differ(burgh_finding *finding, uint64_t left, uint64_t right);

#endif
