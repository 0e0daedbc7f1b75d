/* Everything that can be steered or seen in one tick, as spans of columns, and its neighbour
   indexes. An agent is named by its id: span * BURGH_SPAN_ROWS + row. */
#ifndef BURGH_STEER_DECIDE_ROSTER_H
#define BURGH_STEER_DECIDE_ROSTER_H

#include "base/bits.h"
#include "steer/assets/asset.h"

/* What stands for the place of an asset among the entries. */
enum { BURGH_UNSTEERED = 0xFFFF, BURGH_MIXED = 0xFFFE };

typedef struct burgh_roster_span {
    uint32_t first, count;
    uint64_t columns; /* A bit for each that it has. */
    uint16_t asset;   /* Of every row, or BURGH_MIXED. */
    bool lacking;     /* Some rows wait for components that their asset needs. */
} burgh_roster_span;

/* One index serves every group that would build the same one. */
typedef struct burgh_shared_index {
    burgh_neighbours *index;
    BURGH_ARRAY(burgh_body_span) spans;
    burgh_neighbours_def def;
    uint8_t tag_column;
} burgh_shared_index;

typedef struct burgh_roster {
    const burgh_world *world;
    const burgh_assets *assets;
    bool writable, incomplete;
    uint32_t row_count;
    BURGH_ARRAY(burgh_roster_span) spans;
    BURGH_ARRAY(char *) columns; /* For each column, one for each span. */
    BURGH_ARRAY(burgh_entity) entities;
    BURGH_ARRAY(uint16_t) row_assets; /* Only filled for mixed spans. */
    BURGH_ARRAY(burgh_shared_index) indexes;
    uint32_t indexes_built;
} burgh_roster;

/* With no job, the columns are only for reading. */
burgh_status burgh_roster_take(burgh_roster *roster, const burgh_world *world, burgh_job *job,
                               const burgh_steer_setup *setup, burgh_error *error);
void burgh_roster_release(const burgh_allocator *allocator, burgh_roster *roster);

/* Finds or builds the index for each group that an asset uses. The others get NULL. */
burgh_status burgh_roster_index(burgh_roster *roster, burgh_job *job, const burgh_asset *asset,
                                const burgh_neighbours **indexes, burgh_error *error);

BURGH_INLINE char *const *burgh_roster_column(const burgh_roster *roster, uint32_t column) {
    return roster->columns.items + (size_t)column * roster->spans.count;
}

/* An agent's value in a column that it may lack. */
BURGH_INLINE const void *burgh_roster_value(const burgh_roster *roster, uint32_t column,
                                            uint32_t id) {
    const char *values = burgh_roster_column(roster, column)[id / BURGH_SPAN_ROWS];
    return values != NULL ? values + (id % BURGH_SPAN_ROWS) * roster->assets->columns.sizes[column]
                          : NULL;
}

BURGH_INLINE bool burgh_span_has(const burgh_roster_span *span, uint32_t column) {
    return (span->columns >> column & 1) != 0;
}

BURGH_INLINE uint32_t burgh_roster_row(const burgh_roster *roster, uint32_t id) {
    return roster->spans.items[id / BURGH_SPAN_ROWS].first + id % BURGH_SPAN_ROWS;
}

BURGH_INLINE uint32_t burgh_roster_asset(const burgh_roster *roster, uint32_t id) {
    uint32_t asset = roster->spans.items[id / BURGH_SPAN_ROWS].asset;
    return asset != BURGH_MIXED ? asset : roster->row_assets.items[burgh_roster_row(roster, id)];
}

static inline bool burgh_span_is_seen(const burgh_roster_span *span, uint32_t tag_column) {
    return burgh_span_has(span, BURGH_COLUMN_TRANSFORM) &&
           burgh_span_has(span, BURGH_COLUMN_BODY) &&
           (tag_column == BURGH_NO_COLUMN || burgh_span_has(span, tag_column));
}

#endif
