/* A grid that files numbered items under the cells that their boxes touch. */
#ifndef BURGH_TOWN_GRID_H
#define BURGH_TOWN_GRID_H

#include "base/polygon.h"

typedef struct burgh_town_grid {
    burgh_point2 origin;
    double cell_size;
    uint32_t columns, rows;
    uint32_t *starts; /* Where each cell's items begin, row by row, and one more for the end. */
    uint32_t *items;
} burgh_town_grid;

/* An item's box. An empty one leaves the item out. */
typedef burgh_extent burgh_extent_function(const void *context, uint32_t item);

/* Cells are at least `cell_size` wide, and wider on a map too big for that. */
burgh_status burgh_town_grid_build(const burgh_allocator *allocator, uint32_t item_count,
                                   burgh_extent_function *box_of, const void *context,
                                   double cell_size, burgh_town_grid *grid, burgh_error *error);
void burgh_town_grid_release(const burgh_allocator *allocator, burgh_town_grid *grid);

/* The cells that a box touches, ends included. A box off the grid touches its edge. */
typedef struct burgh_cell_range {
    uint32_t first_column, last_column, first_row, last_row;
} burgh_cell_range;

/* Steps through the items whose boxes meet a box, each once. */
typedef struct burgh_grid_search {
    const burgh_town_grid *grid;
    burgh_extent_function *box_of;
    const void *context;
    burgh_extent box;
    burgh_cell_range range;
    uint32_t row, column, next;
} burgh_grid_search;
burgh_grid_search burgh_town_grid_search(const burgh_town_grid *grid, burgh_extent_function *box_of,
                                         const void *context, burgh_extent box);
bool burgh_town_grid_next(burgh_grid_search *search, uint32_t *item);

#endif
