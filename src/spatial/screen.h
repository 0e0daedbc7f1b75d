/* The screen: a map of which 2 m cells hold any wall, on any level. In a town nearly every small
 * area that a body asks about is empty, and one word of the screen says so.
 *
 * A word stands for 4 by 4 cells, and also shows the column to their east and the row to their
 * north. So any 2 by 2 cells are in one word. Cells count from a corner beyond any wall. */
#ifndef BURGH_SPATIAL_SCREEN_H
#define BURGH_SPATIAL_SCREEN_H

#include "base/wide_dispatch.h"

enum {
    BURGH_SCREEN_CELL_METRES = 2,
    BURGH_SCREEN_CORNER_METRES = 1 << 20,
    BURGH_SCREEN_WORD_CELLS = 4,
    BURGH_SCREEN_ROW_BITS = BURGH_SCREEN_WORD_CELLS + 1,
    BURGH_SCREENED_AREAS = 64
};

/* Rows of words follow each other. Where the walls are far apart, they fold onto each other. */
typedef struct burgh_screen {
    uint32_t *words; /* NULL if there has been no wall. */
    uint32_t count, stride;
    uint32_t first; /* The number of the first word. That of any is column + row * stride. */
    uint32_t mask;  /* One less than a power of two, from count - 1 up to twice that. */
} burgh_screen;

static inline uint32_t *burgh_screen_word(const burgh_screen *screen, uint32_t number) {
    uint32_t place = (number - screen->first) & screen->mask;
    return &screen->words[place < screen->count ? place : place - screen->count];
}

/* Squares that reach so many metres to either side of a place. */
typedef struct burgh_screened_areas {
    float x[BURGH_SCREENED_AREAS], y[BURGH_SCREENED_AREAS], reach[BURGH_SCREENED_AREAS];
} burgh_screened_areas;

/* A bit for each area, which is clear only if the area has no wall, even with its place as it was
 * before rounding to floats. One that is wider than a cell is not looked up, and has its bit set.
 * It reads whole lanes. */
BURGH_WIDE_DECLARE(uint64_t, burgh_screen_suspects,
                   (const burgh_screen *screen, const burgh_screened_areas *areas, uint32_t count));

/* Starts to fetch the words at the areas' places. */
BURGH_WIDE_DECLARE(void, burgh_screen_prefetch,
                   (const burgh_screen *screen, const burgh_screened_areas *areas, uint32_t count));

#endif
