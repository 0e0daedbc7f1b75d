/* Finds the segments near a box: a hash table of 32 m tiles, each with a map of which of its 2 m
 * cells hold anything, and a list of the segments that cross it.
 *
 * The index may offer a segment that is not in the box, may offer one twice, and offers them in an
 * order that depends on its history. Callers test each exactly and break ties by its number. */
#ifndef BURGH_SPATIAL_WALL_INDEX_H
#define BURGH_SPATIAL_WALL_INDEX_H

#include "spatial/geometry.h"
#include "spatial/screen.h"

#define BURGH_WALL_TILE_METRES 32.0

typedef struct burgh_wall_tile burgh_wall_tile;
typedef struct burgh_wall_block burgh_wall_block;

/* All zero is an empty index. */
typedef struct burgh_wall_index {
    burgh_wall_tile *tiles;
    burgh_wall_block *blocks; /* Numbered from 1. */
    uint32_t tile_count, tile_capacity;
    uint32_t block_count, block_capacity;
    uint32_t free_block;
    burgh_extent bounds; /* Of all that was ever inserted, if there is any tile. */

    burgh_screen screen; /* The tiles' maps of cells once more. A removal leaves it as it is. */
} burgh_wall_index;

/* Where a body is about to ask for the walls. */
typedef struct burgh_wall_spot {
    float x, y;
    int32_t level;
} burgh_wall_spot;

typedef void burgh_wall_visitor(void *context, uint32_t segment);
typedef burgh_capsule burgh_wall_reader(const void *context, uint32_t segment);

/* False if memory ran out, in which case the segment may be in some tiles and must be removed. */
bool burgh_wall_index_insert(burgh_wall_index *index, const burgh_allocator *allocator,
                             uint32_t segment, const burgh_capsule *capsule, int32_t level);

/* `read` gives the shape of this segment and of those that share its tiles. */
void burgh_wall_index_remove(burgh_wall_index *index, uint32_t segment, int32_t level,
                             burgh_wall_reader *read, const void *context);

/* Keeps the memory, so that inserting what was there before cannot fail. */
void burgh_wall_index_clear(burgh_wall_index *index);
void burgh_wall_index_release(burgh_wall_index *index, const burgh_allocator *allocator);

/* Not under NDEBUG: asserts that the table and the lists are sound, and visits every entry. */
void burgh_wall_index_validate(const burgh_wall_index *index, burgh_wall_visitor *visit,
                               void *context);

/* Whether it is too large to stay in a core's cache. */
static inline bool burgh_wall_index_is_large(const burgh_wall_index *index) {
    return index->block_count > 4096;
}

/* Visits what is within a body's width and a step of each spot, and waits for the memory of many at
 * once. */
void burgh_wall_index_visit_spots(const burgh_wall_index *index, const burgh_wall_spot *spots,
                                  uint32_t count, burgh_wall_visitor *visit, void *context);

void burgh_wall_index_visit(const burgh_wall_index *index, int32_t level, const burgh_extent *box,
                            burgh_wall_visitor *visit, void *context);

/* Visits what is within `margin` of the line from `from` to `from + step`, nearer parts first. It
 * stops once past `*limit`, a share of the step that the visitor may lower. */
void burgh_wall_index_sweep(const burgh_wall_index *index, int32_t level, burgh_point2 from,
                            burgh_point2 step, double margin, const double *limit,
                            burgh_wall_visitor *visit, void *context);

#endif
