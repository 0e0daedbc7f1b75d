/* The tiles of the wall index: filing segments in them, and searching them. */
#include "spatial/wall_index.h"

#include <assert.h>
#include <math.h>
#include <string.h>

#include "base/array.h"
#include "base/bits.h"

/* Places are counted in marks of a quarter metre from a corner beyond any wall. */
#define MARKS_PER_METRE 4.0
#define CORNER_METRES ((double)BURGH_SCREEN_CORNER_METRES)
#define LAST_MARK 8388607.0
enum { TILE_SHIFT = 7, TILE_MARKS = 128, CELL_SHIFT = 3, CELL_MARKS = 8, TILE_CELLS = 16 };

/* Far more than any rounding error, so that no segment is missed at the border of a tile. */
#define SLACK_METRES 1e-4
#define SWEEP_PIECE_METRES 16.0
#define SPOT_METRES 0.75
#define SCREEN_GROWTH 1.125 /* Along each side. */

enum { BLOCK_ENTRIES = 7, FIRST_CAPACITY = 16, MOST_SCREEN_TILES_A_SLOT = 4 };
enum { TILE_WORDS = TILE_CELLS / BURGH_SCREEN_WORD_CELLS }; /* Of the screen, along a side. */

struct burgh_wall_tile {
    uint64_t key; /* 0 for an empty slot. */
    uint32_t block;
    uint16_t cells[TILE_CELLS]; /* A row of bits for each row of cells. */
};

/* One cache line of a tile's list. Only the first block of a list may be partly filled. */
struct burgh_wall_block {
    uint32_t next, count;
    uint32_t extents[BLOCK_ENTRIES];
    uint32_t segments[BLOCK_ENTRIES];
};

/* A run of marks along one axis, ends included. */
typedef struct span {
    uint32_t low, high;
} span;

static uint32_t mark_of(double metres) {
    return (uint32_t)BURGH_CLAMP((metres + CORNER_METRES) * MARKS_PER_METRE, 0.0, LAST_MARK);
}

static double metres_of(uint32_t mark) {
    return mark / MARKS_PER_METRE - CORNER_METRES;
}

static span span_of(double one, double other, double margin) {
    return (span){mark_of(BURGH_MIN(one, other) - margin), mark_of(BURGH_MAX(one, other) + margin)};
}

/* The part of a span in a tile that it touches, in marks from the tile's corner. */
static span span_in_tile(span whole, uint32_t tile) {
    return (span){whole.low >> TILE_SHIFT < tile ? 0 : whole.low % TILE_MARKS,
                  whole.high >> TILE_SHIFT > tile ? TILE_MARKS - 1 : whole.high % TILE_MARKS};
}

static bool span_touches(span marks, uint32_t tile) {
    return marks.low >> TILE_SHIFT <= tile && tile <= marks.high >> TILE_SHIFT;
}

static uint32_t cell_bits(span in_tile) {
    return (2U << (in_tile.high >> CELL_SHIFT)) - (1U << (in_tile.low >> CELL_SHIFT));
}

/* Four bytes, two of them mirrored, so that one subtraction compares all sides of two boxes. */
static uint32_t pack_extent(uint32_t x, uint32_t y, uint32_t mirrored_x, uint32_t mirrored_y) {
    return x | y << 8 | (TILE_MARKS - 1 - mirrored_x) << 16 | (TILE_MARKS - 1 - mirrored_y) << 24;
}

static bool extents_overlap(uint32_t high_first, uint32_t low_first) {
    const uint32_t borrows = 0x80808080U;
    return (((high_first | borrows) - low_first) & borrows) == borrows;
}

/* ---- The table ---- */

static uint64_t key_of(int32_t level, uint32_t column, uint32_t row) {
    return (uint64_t)1 << 63 | (uint64_t)((uint32_t)level & 0xFFFFU) << 32 | row << 16 | column;
}

static uint32_t first_slot(const burgh_wall_index *index, uint64_t key) {
    uint64_t mixed = key * 0x9E3779B97F4A7C15U;
    return (uint32_t)(mixed >> 32 ^ mixed >> 47) & (index->tile_capacity - 1);
}

/* The tile with this key, or the empty slot where it belongs. */
static burgh_wall_tile *slot_of(const burgh_wall_index *index, uint64_t key) {
    uint32_t slot = first_slot(index, key);
    while (index->tiles[slot].key != key && index->tiles[slot].key != 0) {
        slot = (slot + 1) & (index->tile_capacity - 1);
    }
    return &index->tiles[slot];
}

/* Shows a row of a tile's cells in the words that it starts in, and the one to their west. */
static void show_row(const burgh_screen *screen, uint32_t first_word, uint32_t row_in_word,
                     uint32_t cells) {
    cells <<= BURGH_SCREEN_WORD_CELLS;
    for (uint32_t word = first_word - 1; cells != 0; word++, cells >>= BURGH_SCREEN_WORD_CELLS) {
        *burgh_screen_word(screen, word) |= cells % (1U << BURGH_SCREEN_ROW_BITS)
                                            << row_in_word * BURGH_SCREEN_ROW_BITS;
    }
}

static void show_on_screen(const burgh_screen *screen, const burgh_wall_tile *tile) {
    uint32_t corner =
        (((uint32_t)tile->key & 0xFFFFU) + ((uint32_t)tile->key >> 16) * screen->stride) *
        TILE_WORDS;
    for (uint32_t row = 0; row < TILE_CELLS; row++) {
        uint32_t word = corner + row / BURGH_SCREEN_WORD_CELLS * screen->stride;
        show_row(screen, word, row % BURGH_SCREEN_WORD_CELLS, tile->cells[row]);
        if (row % BURGH_SCREEN_WORD_CELLS == 0) {
            show_row(screen, word - screen->stride, BURGH_SCREEN_WORD_CELLS, tile->cells[row]);
        }
    }
}

/* Makes the screen wide and high enough for no two tiles to share a place, unless the walls are so
 * scattered that this would take more than a few times the memory of the table. */
static bool fit_screen(burgh_wall_index *index, const burgh_allocator *allocator) {
    const double word_metres = BURGH_WALL_TILE_METRES / TILE_WORDS;
    burgh_screen *screen = &index->screen;
    double width = (index->bounds.high.x - index->bounds.low.x) / word_metres + 3;
    double height = (index->bounds.high.y - index->bounds.low.y) / word_metres + 3;
    double most = BURGH_MIN(
        (double)index->tile_capacity * MOST_SCREEN_TILES_A_SLOT * TILE_WORDS * TILE_WORDS, 0x1p30);
    if (screen->count >= most ||
        (width <= screen->stride && height * screen->stride <= screen->count)) {
        return true;
    }
    uint32_t stride = (uint32_t)(width * SCREEN_GROWTH + 1) | 1;
    uint32_t count = (uint32_t)BURGH_MIN(stride * height * SCREEN_GROWTH, most);
    uint32_t *words = burgh_allocate_zeroed(allocator, count, sizeof *words);
    if (words == NULL) {
        return false;
    }
    burgh_release(allocator, screen->words);
    stride = count < most ? stride : (uint32_t)sqrt(count * width / height) | 1;
    uint32_t west = mark_of(index->bounds.low.x) / (CELL_MARKS * BURGH_SCREEN_WORD_CELLS);
    uint32_t south = mark_of(index->bounds.low.y) / (CELL_MARKS * BURGH_SCREEN_WORD_CELLS);
    uint32_t spare_rows = (uint32_t)(height * (SCREEN_GROWTH - 1) / 2) + 1;
    *screen = (burgh_screen){words, count, stride, west + (south - spare_rows) * stride,
                             UINT32_MAX >> (31 - burgh_highest_bit(count - 1))};
    for (uint32_t slot = 0; slot < index->tile_capacity; slot++) {
        show_on_screen(screen, &index->tiles[slot]);
    }
    return true;
}

static bool grow_tiles(burgh_wall_index *index, const burgh_allocator *allocator) {
    burgh_wall_index grown = *index;
    grown.tile_capacity = index->tile_capacity > 0 ? index->tile_capacity * 2 : FIRST_CAPACITY;
    grown.tiles = burgh_allocate_zeroed(allocator, grown.tile_capacity, sizeof *grown.tiles);
    if (grown.tiles == NULL) {
        return false;
    }
    for (uint32_t slot = 0; slot < index->tile_capacity; slot++) {
        if (index->tiles[slot].key != 0) {
            *slot_of(&grown, index->tiles[slot].key) = index->tiles[slot];
        }
    }
    burgh_release(allocator, index->tiles);
    *index = grown;
    return true;
}

static burgh_wall_tile *find_or_add_tile(burgh_wall_index *index, const burgh_allocator *allocator,
                                         uint64_t key) {
    if (index->tile_count == 0 || slot_of(index, key)->key == 0) {
        if (index->tile_count >= index->tile_capacity / 4 * 3 && !grow_tiles(index, allocator)) {
            return NULL;
        }
        index->tile_count++;
    }
    burgh_wall_tile *tile = slot_of(index, key);
    tile->key = key;
    return tile;
}

/* Returns 0 if memory ran out. */
static uint32_t take_block(burgh_wall_index *index, const burgh_allocator *allocator) {
    if (index->free_block != 0) {
        uint32_t block = index->free_block;
        index->free_block = index->blocks[block].next;
        return block;
    }
    if (index->block_count + 1 >= index->block_capacity) {
        index->blocks =
            burgh_array_grow(allocator, index->blocks, index->block_capacity,
                             &index->block_capacity, FIRST_CAPACITY, sizeof *index->blocks);
    }
    return index->block_count + 1 < index->block_capacity ? ++index->block_count : 0;
}

void burgh_wall_index_clear(burgh_wall_index *index) {
    if (index->tiles != NULL) {
        memset(index->tiles, 0, index->tile_capacity * sizeof *index->tiles);
    }
    if (index->screen.words != NULL) {
        memset(index->screen.words, 0, index->screen.count * sizeof *index->screen.words);
    }
    index->tile_count = index->block_count = index->free_block = 0;
}

void burgh_wall_index_release(burgh_wall_index *index, const burgh_allocator *allocator) {
    burgh_release(allocator, index->tiles);
    burgh_release(allocator, index->blocks);
    burgh_release(allocator, index->screen.words);
    *index = (burgh_wall_index){0};
}

/* ---- Filing segments ---- */

static span rows_of(const burgh_capsule *capsule) {
    return span_of(capsule->from.y, capsule->to.y, capsule->radius + SLACK_METRES);
}

/* The marks along x that a capsule covers in the band of `height` marks that starts at `row`. */
static span columns_of(const burgh_capsule *capsule, uint32_t row, uint32_t height) {
    burgh_point2 along = burgh_plane_offset(capsule->from, capsule->to);
    double margin = capsule->radius + SLACK_METRES;
    if (along.y == 0.0) {
        return span_of(capsule->from.x, capsule->to.x, margin);
    }
    double enter = BURGH_CLAMP((metres_of(row) - margin - capsule->from.y) / along.y, 0.0, 1.0);
    double leave =
        BURGH_CLAMP((metres_of(row + height) + margin - capsule->from.y) / along.y, 0.0, 1.0);
    return span_of(capsule->from.x + along.x * enter, capsule->from.x + along.x * leave, margin);
}

static void mark_cells(burgh_wall_tile *tile, uint32_t column, uint32_t row,
                       const burgh_capsule *capsule) {
    span rows = span_in_tile(rows_of(capsule), row);
    for (uint32_t cell = rows.low >> CELL_SHIFT; cell <= rows.high >> CELL_SHIFT; cell++) {
        span columns = columns_of(capsule, row * TILE_MARKS + cell * CELL_MARKS, CELL_MARKS);
        if (span_touches(columns, column)) {
            tile->cells[cell] |= (uint16_t)cell_bits(span_in_tile(columns, column));
        }
    }
}

static bool append_entry(burgh_wall_index *index, const burgh_allocator *allocator,
                         burgh_wall_tile *tile, uint32_t segment, uint32_t extent) {
    if (tile->block == 0 || index->blocks[tile->block].count == BLOCK_ENTRIES) {
        uint32_t fresh = take_block(index, allocator);
        if (fresh == 0) {
            return false;
        }
        index->blocks[fresh] = (burgh_wall_block){.next = tile->block};
        tile->block = fresh;
    }
    burgh_wall_block *block = &index->blocks[tile->block];
    block->extents[block->count] = extent;
    block->segments[block->count++] = segment;
    return true;
}

static void widen_bounds(burgh_wall_index *index, const burgh_capsule *capsule) {
    burgh_extent box = burgh_box_around(capsule->from, capsule->to, capsule->radius + 1.0);
    index->bounds = index->tile_count > 0 ? burgh_extent_join(box, index->bounds) : box;
}

bool burgh_wall_index_insert(burgh_wall_index *index, const burgh_allocator *allocator,
                             uint32_t segment, const burgh_capsule *capsule, int32_t level) {
    widen_bounds(index, capsule);
    span rows = rows_of(capsule);
    for (uint32_t row = rows.low >> TILE_SHIFT; row <= rows.high >> TILE_SHIFT; row++) {
        span columns = columns_of(capsule, row * TILE_MARKS, TILE_MARKS);
        for (uint32_t column = columns.low >> TILE_SHIFT; column <= columns.high >> TILE_SHIFT;
             column++) {
            span x = span_in_tile(columns, column);
            span y = span_in_tile(rows, row);
            burgh_wall_tile *tile = find_or_add_tile(index, allocator, key_of(level, column, row));
            if (tile == NULL || !fit_screen(index, allocator) ||
                !append_entry(index, allocator, tile, segment,
                              pack_extent(x.low, y.low, x.high, y.high))) {
                return false;
            }
            mark_cells(tile, column, row, capsule);
            show_on_screen(&index->screen, tile);
        }
    }
    return true;
}

/* The tile's newest entry fills the hole. */
static void drop_entry(burgh_wall_index *index, burgh_wall_tile *tile, uint32_t segment) {
    for (uint32_t number = tile->block; number != 0; number = index->blocks[number].next) {
        burgh_wall_block *block = &index->blocks[number];
        for (uint32_t entry = 0; entry < block->count; entry++) {
            if (block->segments[entry] != segment) {
                continue;
            }
            uint32_t newest = tile->block;
            burgh_wall_block *first = &index->blocks[newest];
            first->count--;
            block->segments[entry] = first->segments[first->count];
            block->extents[entry] = first->extents[first->count];
            if (first->count == 0) {
                tile->block = first->next;
                first->next = index->free_block;
                index->free_block = newest;
            }
            return;
        }
    }
}

/* A cell left marked costs time but changes no result, so a crowded tile is not worth redrawing. */
static void redraw_cells(const burgh_wall_index *index, burgh_wall_tile *tile, uint32_t column,
                         uint32_t row, burgh_wall_reader *read, const void *context) {
    enum { MOST_BLOCKS = 8 };
    burgh_wall_tile redrawn = {.key = tile->key, .block = tile->block};
    uint32_t number = tile->block;
    for (uint32_t drawn = 0; number != 0 && drawn < MOST_BLOCKS; drawn++) {
        const burgh_wall_block *block = &index->blocks[number];
        for (uint32_t entry = 0; entry < block->count; entry++) {
            burgh_capsule capsule = read(context, block->segments[entry]);
            mark_cells(&redrawn, column, row, &capsule);
        }
        number = block->next;
    }
    if (number == 0) {
        *tile = redrawn;
    }
}

void burgh_wall_index_remove(burgh_wall_index *index, uint32_t segment, int32_t level,
                             burgh_wall_reader *read, const void *context) {
    if (index->tile_count == 0) {
        return;
    }
    burgh_capsule capsule = read(context, segment);
    span rows = rows_of(&capsule);
    for (uint32_t row = rows.low >> TILE_SHIFT; row <= rows.high >> TILE_SHIFT; row++) {
        span columns = columns_of(&capsule, row * TILE_MARKS, TILE_MARKS);
        for (uint32_t column = columns.low >> TILE_SHIFT; column <= columns.high >> TILE_SHIFT;
             column++) {
            burgh_wall_tile *tile = slot_of(index, key_of(level, column, row));
            drop_entry(index, tile, segment);
            redraw_cells(index, tile, column, row, read, context);
        }
    }
}

#ifndef NDEBUG
void burgh_wall_index_validate(const burgh_wall_index *index, burgh_wall_visitor *visit,
                               void *context) {
    uint32_t tiles = 0;
    uint32_t blocks = 0;
    for (uint32_t slot = 0; slot < index->tile_capacity; slot++) {
        const burgh_wall_tile *tile = &index->tiles[slot];
        tiles += tile->key != 0;
        assert(tile->key != 0 ? slot_of(index, tile->key) == tile : tile->block == 0);
        for (uint32_t number = tile->block; number != 0;
             number = index->blocks[number].next, blocks++) {
            assert(number <= index->block_count && blocks < index->block_count);
            uint32_t count = index->blocks[number].count;
            assert(count == BLOCK_ENTRIES ||
                   (number == tile->block && count > 0 && count < BLOCK_ENTRIES));
            for (uint32_t entry = 0; entry < count; entry++) {
                visit(context, index->blocks[number].segments[entry]);
            }
        }
    }
    for (uint32_t number = index->free_block; number != 0;
         number = index->blocks[number].next, blocks++) {
        assert(number <= index->block_count && blocks < index->block_count);
    }
    assert(blocks == index->block_count && tiles == index->tile_count &&
           tiles <= index->tile_capacity / 4 * 3);
}
#endif

/* ---- Searching ---- */

static bool any_cell_marked(const burgh_wall_tile *tile, span x, span y) {
    uint32_t low = y.low >> CELL_SHIFT;
    uint32_t high = y.high >> CELL_SHIFT;
    /* A body seldom covers more than two rows, so the loop's branch is easy to foresee. */
    uint32_t occupied = tile->cells[low] | tile->cells[high];
    for (uint32_t cell = low + 1; cell < high; cell++) {
        occupied |= tile->cells[cell];
    }
    return (occupied & cell_bits(x)) != 0;
}

/* Returns the next block of the list, which it has begun to fetch. */
BURGH_INLINE uint32_t visit_block(const burgh_wall_index *index, uint32_t number, uint32_t wanted,
                                  burgh_wall_visitor *visit, void *context) {
    const burgh_wall_block *block = &index->blocks[number];
    BURGH_PREFETCH(&index->blocks[block->next]);
    uint32_t overlapping = 0;
    for (uint32_t entry = 0; entry < BLOCK_ENTRIES; entry++) {
        overlapping |= (uint32_t)extents_overlap(wanted, block->extents[entry]) << entry;
    }
    for (overlapping &= (1U << block->count) - 1; overlapping != 0;
         overlapping &= overlapping - 1) {
        visit(context, block->segments[burgh_lowest_bit(overlapping)]);
    }
    return block->next;
}

static void visit_tile(const burgh_wall_index *index, const burgh_wall_tile *tile, span x, span y,
                       burgh_wall_visitor *visit, void *context) {
    uint32_t wanted = pack_extent(x.high, y.high, x.low, y.low);
    for (uint32_t number = any_cell_marked(tile, x, y) ? tile->block : 0; number != 0;) {
        number = visit_block(index, number, wanted, visit, context);
    }
}

/* The part of a spot that is in one tile. */
typedef struct tile_visit {
    uint64_t key;
    span x, y;
    uint32_t block;
} tile_visit;

static void visit_side_by_side(const burgh_wall_index *index, tile_visit *visits, uint32_t count,
                               burgh_wall_visitor *visit, void *context) {
    for (tile_visit *one = visits; one < visits + count; one++) {
        const burgh_wall_tile *tile = slot_of(index, one->key);
        one->block = any_cell_marked(tile, one->x, one->y) ? tile->block : 0;
        BURGH_PREFETCH(&index->blocks[one->block]);
    }
    while (count > 0) {
        uint32_t kept = 0;
        for (uint32_t place = 0; place < count; place++) {
            tile_visit one = visits[place];
            if (one.block != 0) {
                one.block = visit_block(index, one.block,
                                        pack_extent(one.x.high, one.y.high, one.x.low, one.y.low),
                                        visit, context);
            }
            visits[kept] = one;
            kept += one.block != 0;
        }
        count = kept;
    }
}

void burgh_wall_index_visit_spots(const burgh_wall_index *index, const burgh_wall_spot *spots,
                                  uint32_t count, burgh_wall_visitor *visit, void *context) {
    enum { AT_ONCE = 32, MOST_A_SPOT = 4 };
    tile_visit visits[AT_ONCE + MOST_A_SPOT];
    uint32_t listed = 0;
    for (const burgh_wall_spot *spot = spots; spot < spots + count; spot++) {
        span x = span_of(spot->x, spot->x, SPOT_METRES);
        span y = span_of(spot->y, spot->y, SPOT_METRES);
        for (uint32_t row = y.low >> TILE_SHIFT; row <= y.high >> TILE_SHIFT; row++) {
            for (uint32_t column = x.low >> TILE_SHIFT; column <= x.high >> TILE_SHIFT; column++) {
                uint64_t key = key_of(spot->level, column, row);
                visits[listed++] =
                    (tile_visit){key, span_in_tile(x, column), span_in_tile(y, row), 0};
                const burgh_wall_tile *tile = &index->tiles[first_slot(index, key)];
                BURGH_PREFETCH(tile);
                BURGH_PREFETCH(tile + 1);
            }
        }
        if (listed >= AT_ONCE || spot + 1 == spots + count) {
            visit_side_by_side(index, visits, listed, visit, context);
            listed = 0;
        }
    }
}

/* For a box with more tiles in it than the table has slots. */
static void visit_whole_table(const burgh_wall_index *index, int32_t level, span x, span y,
                              burgh_wall_visitor *visit, void *context) {
    for (uint32_t slot = 0; slot < index->tile_capacity; slot++) {
        const burgh_wall_tile *tile = &index->tiles[slot];
        uint32_t column = (uint32_t)tile->key & 0xFFFFU;
        uint32_t row = (uint32_t)tile->key >> 16;
        if (tile->key == key_of(level, column, row) && span_touches(x, column) &&
            span_touches(y, row)) {
            visit_tile(index, tile, span_in_tile(x, column), span_in_tile(y, row), visit, context);
        }
    }
}

void burgh_wall_index_visit(const burgh_wall_index *index, int32_t level, const burgh_extent *box,
                            burgh_wall_visitor *visit, void *context) {
    span x = {mark_of(box->low.x), mark_of(box->high.x)};
    span y = {mark_of(box->low.y), mark_of(box->high.y)};
    if (index->tile_count == 0 || x.low > x.high || y.low > y.high) {
        return;
    }
    if ((uint64_t)((x.high - x.low) / TILE_MARKS + 1) * ((y.high - y.low) / TILE_MARKS + 1) >
        index->tile_capacity) {
        visit_whole_table(index, level, x, y, visit, context);
        return;
    }
    for (uint32_t row = y.low >> TILE_SHIFT; row <= y.high >> TILE_SHIFT; row++) {
        for (uint32_t column = x.low >> TILE_SHIFT; column <= x.high >> TILE_SHIFT; column++) {
            const burgh_wall_tile *tile = slot_of(index, key_of(level, column, row));
            if (tile->block != 0) {
                visit_tile(index, tile, span_in_tile(x, column), span_in_tile(y, row), visit,
                           context);
            }
        }
    }
}

/* Narrows `*enter` and `*leave`, shares of a step, to where one coordinate is in a range. */
static void clip_axis(double from, double step, double low, double high, double *enter,
                      double *leave) {
    if (step != 0.0) {
        double one = (low - from) / step;
        double other = (high - from) / step;
        *enter = BURGH_MAX(BURGH_MIN(one, other), *enter);
        *leave = BURGH_MIN(BURGH_MAX(one, other), *leave);
    } else if (from < low || from > high) {
        *leave = -1.0;
    }
}

void burgh_wall_index_sweep(const burgh_wall_index *index, int32_t level, burgh_point2 from,
                            burgh_point2 step, double margin, const double *limit,
                            burgh_wall_visitor *visit, void *context) {
    double length = BURGH_MAX(fabs(step.x), fabs(step.y));
    if (length <= SWEEP_PIECE_METRES) {
        burgh_extent box = burgh_box_around(from, burgh_plane_along(from, step, 1.0), margin);
        burgh_wall_index_visit(index, level, &box, visit, context);
        return;
    }
    burgh_extent bounds = burgh_box_around(index->bounds.low, index->bounds.high, margin);
    double enter = 0.0;
    double leave = 1.0;
    clip_axis(from.x, step.x, bounds.low.x, bounds.high.x, &enter, &leave);
    clip_axis(from.y, step.y, bounds.low.y, bounds.high.y, &enter, &leave);
    if (index->tile_count == 0 || enter > leave) {
        return;
    }
    double piece_metres = BURGH_MAX(margin, SWEEP_PIECE_METRES);
    uint32_t pieces =
        1 + (uint32_t)BURGH_CLAMP((leave - enter) * length / piece_metres, 0.0, CORNER_METRES);
    double start = enter;
    for (uint32_t piece = 1; piece <= pieces && start <= *limit; piece++) {
        double end = enter + (leave - enter) * piece / pieces;
        burgh_extent box = burgh_box_around(burgh_plane_along(from, step, start),
                                            burgh_plane_along(from, step, end), margin);
        burgh_wall_index_visit(index, level, &box, visit, context);
        start = end;
    }
}
