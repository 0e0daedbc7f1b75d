/* Finds streets by where they are, through a hashed grid of cells. */
#include "base/bits.h"
#include "base/error.h"
#include "nav/streets/claim.h"
#include "nav/streets/graph.h"

#include <assert.h>
#include <string.h>

/* Cells are 65.536 m wide, so that a column and a row fit 16 bits each. */
enum { CELL_SIZE = 1 << 16, MIDDLE_CELL = 1 << 15, MOST_ENTRIES = 1 << 28 };

static int32_t cell_along(double millimetres) {
    return (int32_t)floor(millimetres / CELL_SIZE);
}

static uint32_t cell_key(int32_t column, int32_t row) {
    return (uint32_t)(column + MIDDLE_CELL) << 16 | (uint32_t)(row + MIDDLE_CELL);
}

static uint32_t *bucket_of(const burgh_street_grid *grid, uint32_t cell) {
    assert(grid->capacity > 0 && (grid->capacity & (grid->capacity - 1)) == 0);
    return &grid->buckets[(cell * UINT64_C(0x9e3779b97f4a7c15)) >> 32 & (grid->capacity - 1)];
}

static void chain_entries(burgh_street_grid *grid) {
    memset(grid->buckets, 0, grid->capacity * sizeof(uint32_t));
    for (uint32_t index = 0; index < grid->count; index++) {
        uint32_t *bucket = bucket_of(grid, grid->entries[index].cell);
        grid->entries[index].next = *bucket;
        *bucket = index + 1;
    }
}

static bool grow(const burgh_allocator *allocator, burgh_street_grid *grid) {
    if (grid->capacity == MOST_ENTRIES) {
        return false;
    }
    uint32_t capacity = grid->capacity != 0 ? grid->capacity * 2 : 64;
    uint32_t *buckets = burgh_allocate(allocator, capacity, sizeof *buckets);
    burgh_street_grid_entry *entries = burgh_allocate(allocator, capacity, sizeof *entries);
    if (buckets == NULL || entries == NULL) {
        burgh_release(allocator, buckets);
        burgh_release(allocator, entries);
        return false;
    }
    if (grid->count > 0) {
        memcpy(entries, grid->entries, grid->count * sizeof *entries);
    }
    burgh_release(allocator, grid->buckets);
    burgh_release(allocator, grid->entries);
    *grid = (burgh_street_grid){buckets, entries, grid->count, capacity, 0};
    chain_entries(grid);
    return true;
}

/* A street that is being put into the grid, or taken out. */
typedef struct filing {
    const burgh_allocator *allocator;
    burgh_street_grid *grid;
    burgh_street street;
} filing;

typedef bool cell_function(const filing *job, uint32_t cell);

static bool add_entry(const filing *job, uint32_t cell) {
    burgh_street_grid *grid = job->grid;
    if (grid->free_entry == 0 && grid->count == grid->capacity && !grow(job->allocator, grid)) {
        return false;
    }
    uint32_t *bucket = bucket_of(grid, cell);
    uint32_t newest = *bucket;
    if (newest == 0 || grid->entries[newest - 1].street != job->street ||
        grid->entries[newest - 1].cell != cell) {
        *bucket = grid->free_entry != 0 ? grid->free_entry : ++grid->count;
        grid->free_entry = grid->free_entry != 0 ? grid->entries[*bucket - 1].next : 0;
        grid->entries[*bucket - 1] = (burgh_street_grid_entry){cell, job->street, newest};
    }
    return true;
}

static bool remove_entries(const filing *job, uint32_t cell) {
    burgh_street_grid *grid = job->grid;
    for (uint32_t *link = bucket_of(grid, cell); *link != 0;) {
        uint32_t number = *link;
        burgh_street_grid_entry *entry = &grid->entries[number - 1];
        if (entry->street == job->street) {
            *link = entry->next;
            entry->next = grid->free_entry;
            grid->free_entry = number;
        } else {
            link = &entry->next;
        }
    }
    return true;
}

static bool cross_segment(const filing *job, cell_function *cross, burgh_street_point from,
                          burgh_street_point to) {
    burgh_street_point west = from.x < to.x ? from : to;
    burgh_street_point east = from.x < to.x ? to : from;
    int32_t last_column = cell_along(east.x);
    double entry = west.y;
    for (int32_t column = cell_along(west.x); column <= last_column; column++) {
        double exit = east.y;
        if (column < last_column) {
            double share = ((column + 1.0) * CELL_SIZE - west.x) / ((double)east.x - west.x);
            exit = west.y + share * ((double)east.y - west.y);
        }
        /* The spare millimetre covers rounding at the corner of a cell. */
        int32_t last_row = cell_along(BURGH_MAX(exit, entry) + 1);
        for (int32_t row = cell_along(BURGH_MIN(entry, exit) - 1); row <= last_row; row++) {
            if (!cross(job, cell_key(column, row))) {
                return false;
            }
        }
        entry = exit;
    }
    return true;
}

static bool cross_cells(const filing *job, cell_function *cross, const burgh_street_point *points,
                        uint32_t count) {
    bool done = true;
    for (uint32_t index = 1; done && index < count; index++) {
        done = cross_segment(job, cross, points[index - 1], points[index]);
    }
    return done;
}

bool burgh_street_grid_add(const burgh_allocator *allocator, burgh_street_grid *grid,
                           burgh_street street, const burgh_street_point *points, uint32_t count) {
    return cross_cells(&(filing){allocator, grid, street}, add_entry, points, count);
}

void burgh_street_grid_remove(burgh_street_grid *grid, burgh_street street,
                              const burgh_street_point *points, uint32_t count) {
    if (grid->count > 0) {
        (void)cross_cells(&(filing){NULL, grid, street}, remove_entries, points, count);
    }
}

void burgh_street_grid_release(const burgh_allocator *allocator, burgh_street_grid *grid) {
    burgh_release(allocator, grid->buckets);
    burgh_release(allocator, grid->entries);
    *grid = (burgh_street_grid){0};
}

burgh_junction burgh_graph_find_junction(const burgh_graph *graph, burgh_junction_record junction) {
    const burgh_street_grid *grid = &graph->grid;
    uint32_t cell = cell_key(cell_along(junction.position.x), cell_along(junction.position.y));
    uint32_t entry = grid->count > 0 ? *bucket_of(grid, cell) : 0;
    for (; entry != 0; entry = grid->entries[entry - 1].next) {
        int32_t leg = (int32_t)grid->entries[entry - 1].street;
        for (uint32_t end = 0; end < 2; end++) {
            burgh_junction candidate = burgh_leg_record(graph, leg)->ends[end];
            const burgh_junction_record *record = burgh_graph_junction(graph, candidate);
            if (record->position.x == junction.position.x &&
                record->position.y == junction.position.y && record->host_id == junction.host_id) {
                return candidate;
            }
        }
    }
    return 0;
}

/* ---- The nearest street ---- */

typedef struct nearest_search {
    const burgh_graph *graph;
    const burgh_nearest_def *def;
    burgh_point2 position;   /* Millimetres. */
    double distance_squared; /* To the best place so far, or else to the limit. */
    burgh_place best;
} nearest_search;

static void consider_street(nearest_search *search, burgh_street street) {
    const burgh_street_record *record = burgh_graph_open_street(search->graph, street);
    if (record == NULL || street == search->best.street) {
        return;
    }
    const burgh_street_point *points = burgh_graph_points(search->graph, record);
    double least = HUGE_VAL;
    double least_share = 0;
    uint32_t segment = 0;
    for (uint32_t index = 0; index + 1 < record->point_count; index++) {
        double x = search->position.x - points[index].x;
        double y = search->position.y - points[index].y;
        double along_x = (double)points[index + 1].x - points[index].x;
        double along_y = (double)points[index + 1].y - points[index].y;
        double share = (x * along_x + y * along_y) / (along_x * along_x + along_y * along_y);
        share = share < 0 ? 0 : share > 1 ? 1 : share;
        x -= share * along_x;
        y -= share * along_y;
        if (x * x + y * y < least) {
            least = x * x + y * y;
            least_share = share;
            segment = index;
        }
    }
    bool wins_tie = search->best.street == 0 || street < search->best.street;
    if (least > search->distance_squared || (least == search->distance_squared && !wins_tie)) {
        return;
    }
    const burgh_nearest_def *def = search->def;
    if (def->part != 0 &&
        def->part != burgh_graph_part_name(
                         search->graph, burgh_graph_part_index(search->graph, record->ends[0]))) {
        return;
    }
    double offset = least_share * burgh_street_point_distance(points[segment], points[segment + 1]);
    for (uint32_t index = 0; index < segment; index++) {
        offset += burgh_street_point_distance(points[index], points[index + 1]);
    }
    burgh_place place = {street, (float)(offset / 1000)};
    if (def->filter != NULL) {
        uint32_t whole_offset = burgh_street_offset(record, place.offset);
        burgh_point2 position = burgh_street_position(search->graph, record, whole_offset, NULL);
        if (!def->filter(place, position, def->context)) {
            return;
        }
    }
    search->best = place;
    search->distance_squared = least;
}

static void consider_cell(nearest_search *search, int32_t column, int32_t row) {
    const burgh_street_grid *grid = &search->graph->grid;
    uint32_t cell = cell_key(column, row);
    for (uint32_t entry = *bucket_of(grid, cell); entry != 0;
         entry = grid->entries[entry - 1].next) {
        if (grid->entries[entry - 1].cell == cell) {
            consider_street(search, grid->entries[entry - 1].street);
        }
    }
}

/* Searches ever wider square rings. False if it gave up, because the rings had come to hold more
 * cells than there are streets. */
static bool search_rings(nearest_search *search) {
    int32_t column = cell_along(search->position.x);
    int32_t row = cell_along(search->position.y);
    double off_centre_x = fabs(search->position.x - (column + 0.5) * CELL_SIZE);
    double off_centre_y = fabs(search->position.y - (row + 0.5) * CELL_SIZE);
    double off_centre = BURGH_MAX(off_centre_x, off_centre_y);
    for (int32_t ring = 0; (uint32_t)(4 * ring * ring) <= search->graph->streets.count; ring++) {
        for (int32_t y = -ring; y <= ring; y++) {
            int32_t step = y == -ring || y == ring ? 1 : 2 * ring;
            for (int32_t x = -ring; x <= ring; x += step) {
                consider_cell(search, column + x, row + y);
            }
        }
        double covered = (ring + 0.5) * CELL_SIZE - off_centre;
        if (search->distance_squared < covered * covered) {
            return true;
        }
    }
    return false;
}

bool burgh_street_nearest(const burgh_world *world, const burgh_nearest_def *def,
                          burgh_place *place) {
    const burgh_graph *graph = burgh_graph_of(world);
    burgh_nearest_def wanted = {0};
    if (def == NULL || place == NULL || graph->street_count == 0 ||
        burgh_def_read(&wanted, sizeof wanted, def, "burgh_nearest_def", NULL) != BURGH_OK ||
        !isfinite(wanted.position.x) || !isfinite(wanted.position.y)) {
        return false;
    }
    double limit = wanted.max_distance > 0 ? wanted.max_distance * 1000 : HUGE_VAL;
    nearest_search search = {.graph = graph,
                             .def = &wanted,
                             .position = {wanted.position.x * 1000, wanted.position.y * 1000},
                             .distance_squared = limit * limit};
    bool on_grid = fabs(wanted.position.x) <= BURGH_MAX_STREET_REACH &&
                   fabs(wanted.position.y) <= BURGH_MAX_STREET_REACH;
    if (!on_grid || !search_rings(&search)) {
        for (burgh_street street = 1; street <= graph->streets.count; street++) {
            consider_street(&search, street);
        }
    }
    *place = search.best;
    return search.best.street != 0;
}
