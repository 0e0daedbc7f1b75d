/* One flow field: what was asked for, and the cells worked out from that and the walls. */
#ifndef BURGH_NAV_FLOW_FIELD_H
#define BURGH_NAV_FLOW_FIELD_H

#include <burgh/nav.h>
#include <burgh/spatial.h>

enum {
    BURGH_FLOW_REACHED = 1,
    BURGH_FLOW_BY_WALL = 2 /* A wall may come between its centre and a point that samples it. */
};

typedef struct burgh_flow_cell {
    float cost;
    int8_t direction[2]; /* In 127ths. */
    uint8_t flags;
} burgh_flow_cell;

typedef struct burgh_flow_field {
    char name[BURGH_NAME_SIZE];
    burgh_point2 origin;
    uint32_t columns, rows;
    float cell_size, radius;
    int32_t level;
    uint64_t walls_revision; /* That the cells were worked out for. */
    burgh_list goals;        /* Of doubles: x and y in turn. */
    burgh_list costs;        /* Of floats, one a cell, or empty. */
    burgh_list cells;
} burgh_flow_field;

static inline burgh_point2 burgh_flow_cell_centre(const burgh_flow_field *field, uint32_t cell) {
    uint32_t row = cell / field->columns;
    return (burgh_point2){field->origin.x + (cell % field->columns + 0.5) * field->cell_size,
                          field->origin.y + (row + 0.5) * field->cell_size};
}

/* The four cells whose centres are round a point, with their bilinear weights. */
typedef struct burgh_flow_patch {
    uint32_t cells[4];
    float weights[4];
} burgh_flow_patch;

/* False for a point outside the field. */
bool burgh_flow_field_patch(const burgh_flow_field *field, burgh_point2 point,
                            burgh_flow_patch *patch);

/* Works out the cells. False, with the field as it was, if memory ran out. */
bool burgh_flow_field_march(const burgh_allocator *allocator, const burgh_walls *walls,
                            burgh_flow_field *field);

/* The field of that name, or NULL. */
const burgh_flow_field *burgh_flow_field_find(const burgh_world *world, const char *name);

/* Adds the behaviour "follow_flow_field". Harmless to repeat. */
burgh_status burgh_flow_behaviour_install(burgh_world *world, burgh_error *error);

#endif
