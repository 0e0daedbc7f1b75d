/* A grid that files numbered items under the cells that their boxes touch. */
#include "town/map/grid.h"

#include "base/array.h"
#include "base/error.h"

#include <assert.h>

#define MAX_CELLS_ACROSS 512

static uint32_t cell_along(const burgh_town_grid *grid, double metres, uint32_t cell_count) {
    return (uint32_t)BURGH_CLAMP(metres / grid->cell_size, 0, cell_count - 1);
}

/* The first item in one row of a range. */
static uint32_t row_begin(const burgh_town_grid *grid, burgh_cell_range range, uint32_t row) {
    return grid->starts[row * grid->columns + range.first_column];
}

static burgh_cell_range cells_touched(const burgh_town_grid *grid, burgh_extent box) {
    return (burgh_cell_range){cell_along(grid, box.low.x - grid->origin.x, grid->columns),
                              cell_along(grid, box.high.x - grid->origin.x, grid->columns),
                              cell_along(grid, box.low.y - grid->origin.y, grid->rows),
                              cell_along(grid, box.high.y - grid->origin.y, grid->rows)};
}

/* With no room for items yet, this only counts them. */
static void file_item(burgh_town_grid *grid, burgh_extent box, uint32_t item) {
    if (box.low.x > box.high.x) {
        return;
    }
    burgh_cell_range range = cells_touched(grid, box);
    for (uint32_t row = range.first_row; row <= range.last_row; row++) {
        for (uint32_t column = range.first_column; column <= range.last_column; column++) {
            uint32_t *start = &grid->starts[row * grid->columns + column];
            if (grid->items != NULL) {
                assert(*start > 0);
                grid->items[--*start] = item;
            } else {
                ++*start;
            }
        }
    }
}

burgh_status burgh_town_grid_build(const burgh_allocator *allocator, uint32_t item_count,
                                   burgh_extent_function *box_of, const void *context,
                                   double cell_size, burgh_town_grid *grid, burgh_error *error) {
    burgh_extent all = BURGH_EMPTY_EXTENT;
    for (uint32_t item = 0; item < item_count; item++) {
        all = burgh_extent_join(all, box_of(context, item));
    }
    double width = BURGH_MAX(all.high.x - all.low.x, 0);
    double height = BURGH_MAX(all.high.y - all.low.y, 0);
    cell_size = BURGH_MAX(cell_size, BURGH_MAX(width, height) / MAX_CELLS_ACROSS);
    *grid = (burgh_town_grid){.origin = all.low,
                              .cell_size = cell_size,
                              .columns = (uint32_t)(width / cell_size) + 1,
                              .rows = (uint32_t)(height / cell_size) + 1};
    uint32_t cell_count = grid->columns * grid->rows;
    grid->starts = burgh_allocate_zeroed(allocator, cell_count + 1, sizeof *grid->starts);
    if (grid->starts == NULL) {
        return BURGH_FAIL_MEMORY(error);
    }
    for (uint32_t item = 0; item < item_count; item++) {
        file_item(grid, box_of(context, item), item);
    }
    for (uint32_t cell = 0; cell < cell_count; cell++) {
        grid->starts[cell + 1] += grid->starts[cell];
    }
    grid->items = burgh_allocate(allocator, grid->starts[cell_count] + 1, sizeof *grid->items);
    if (grid->items == NULL) {
        burgh_town_grid_release(allocator, grid);
        return BURGH_FAIL_MEMORY(error);
    }
    for (uint32_t item = item_count; item-- > 0;) {
        file_item(grid, box_of(context, item), item);
    }
    return BURGH_OK;
}

void burgh_town_grid_release(const burgh_allocator *allocator, burgh_town_grid *grid) {
    burgh_release(allocator, grid->starts);
    burgh_release(allocator, grid->items);
    *grid = (burgh_town_grid){0};
}

burgh_grid_search burgh_town_grid_search(const burgh_town_grid *grid, burgh_extent_function *box_of,
                                         const void *context, burgh_extent box) {
    burgh_cell_range range = cells_touched(grid, box);
    return (burgh_grid_search){grid,
                               box_of,
                               context,
                               box,
                               range,
                               range.first_row,
                               range.first_column,
                               row_begin(grid, range, range.first_row)};
}

/* An item in several cells is given from the first that it shares with the search. */
static bool is_found_here(const burgh_grid_search *search, uint32_t item) {
    burgh_extent box = search->box_of(search->context, item);
    if (!burgh_extents_meet(box, search->box)) {
        return false;
    }
    burgh_cell_range own = cells_touched(search->grid, box);
    return BURGH_MAX(own.first_column, search->range.first_column) == search->column &&
           BURGH_MAX(own.first_row, search->range.first_row) == search->row;
}

bool burgh_town_grid_next(burgh_grid_search *search, uint32_t *item) {
    const burgh_town_grid *grid = search->grid;
    for (;;) {
        while (search->next < grid->starts[search->row * grid->columns + search->column + 1]) {
            *item = grid->items[search->next++];
            if (is_found_here(search, *item)) {
                return true;
            }
        }
        if (search->column < search->range.last_column) {
            search->column++;
        } else if (search->row < search->range.last_row) {
            search->column = search->range.first_column;
            search->next = row_begin(grid, search->range, ++search->row);
        } else {
            return false;
        }
    }
}
