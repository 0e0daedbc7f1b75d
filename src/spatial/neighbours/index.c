/* Builds a neighbour index by a counting sort in two rounds: into buckets of cells that fit the
   cache, then each bucket into its cells. Every round runs in parallel. */
#include "spatial/neighbours/index.h"

#include "base/error.h"

#include <assert.h>

enum {
    PART_ROWS = 4096,
    MOST_PARTS = 64,
    MOST_BUCKETS = 256,
    SMALLEST_BUCKET_SHIFT = 12,
    PREFETCH_ROWS = 40,
    MOST_SPANS = 1 << 19 /* Keeps ids positive as 32-bit lanes. */
};

typedef void index_step(burgh_neighbours *index, uint32_t item);

typedef struct index_round {
    burgh_neighbours *index;
    index_step *step;
} index_round;

static void run_items(burgh_job *job, void *context) {
    const index_round *round = context;
    for (uint32_t item = 0; item < burgh_job_count(job); item++) {
        round->step(round->index, burgh_job_first(job) + item);
    }
}

static void run_round(burgh_neighbours *index, burgh_job *job, uint32_t count, index_step *step) {
    if (job != NULL && index->staged.count > PART_ROWS) {
        burgh_job_for(job, count, 1, run_items, &(index_round){index, step});
        return;
    }
    for (uint32_t item = 0; item < count; item++) {
        step(index, item);
    }
}

/* Leaves room for one more part, that of the ghosts. */
static bool divide_spans(burgh_neighbours *index) {
    const burgh_neighbours_def *def = &index->def;
    size_t rows = 0;
    for (uint32_t span = 0; span < def->span_count; span++) {
        rows += def->spans[span].count;
    }
    if (!BURGH_ARRAY_RESERVE(&index->allocator, &index->parts, MOST_PARTS + 2)) {
        return false;
    }
    size_t share = BURGH_MAX(rows / MOST_PARTS + 1, PART_ROWS);
    uint32_t visible = 0;
    index->parts.count = 0;
    for (uint32_t span = 0; span < def->span_count;) {
        burgh_index_part *part = &index->parts.items[index->parts.count++];
        part->first_span = span;
        part->first = visible;
        for (size_t taken = 0; taken < share && span < def->span_count; span++) {
            taken += def->spans[span].count;
            visible += def->spans[span].hidden != 0 ? 0 : def->spans[span].count;
        }
        part->end_span = span;
        part->end = visible;
    }
    index->staged.count = index->staged_cells.count = 0;
    return BURGH_ARRAY_RESIZE(&index->allocator, &index->staged, visible) &&
           BURGH_ARRAY_RESIZE(&index->allocator, &index->staged_cells, visible);
}

static void measure_part(burgh_neighbours *index, uint32_t number) {
    burgh_index_part *part = &index->parts.items[number];
    part->extent = BURGH_NO_BODIES;
    for (uint32_t span = part->first_span; span < part->end_span; span++) {
        burgh_body_extent_add_span(&part->extent, &index->def.spans[span]);
    }
}

static burgh_body_extent measure_bodies(burgh_neighbours *index, burgh_job *job) {
    burgh_body_extent extent = BURGH_NO_BODIES;
    run_round(index, job, index->parts.count, measure_part);
    for (uint32_t part = 0; part < index->parts.count; part++) {
        burgh_body_extent_merge(&extent, &index->parts.items[part].extent);
    }
    return extent;
}

static bool make_buckets(burgh_neighbours *index) {
    uint32_t lost_cell = index->lattice.cell_mask + 1;
    index->bucket_shift = SMALLEST_BUCKET_SHIFT;
    while (lost_cell >> index->bucket_shift > MOST_BUCKETS) {
        index->bucket_shift++;
    }
    index->bucket_count = (lost_cell >> index->bucket_shift) + 1;
    index->cell_starts.count = index->bucket_cursors.count = index->bucket_starts.count = 0;
    return BURGH_ARRAY_RESERVE(&index->allocator, &index->cell_starts, lost_cell + 1) &&
           BURGH_ARRAY_RESERVE(&index->allocator, &index->fullest_cells, index->bucket_count) &&
           BURGH_ARRAY_RESERVE(&index->allocator, &index->bucket_starts, index->bucket_count + 1) &&
           BURGH_ARRAY_RESERVE(&index->allocator, &index->bucket_cursors,
                               (index->parts.count + 1) * index->bucket_count);
}

static void count_buckets(burgh_neighbours *index, uint32_t number) {
    const burgh_index_part part = index->parts.items[number];
    uint32_t *cursors = index->bucket_cursors.items + number * index->bucket_count;
    if (index->bucket_count == 1) {
        cursors[0] = part.end - part.first;
        return;
    }
    uint32_t counts[MOST_BUCKETS + 1] = {0};
    for (uint32_t staged = part.first; staged < part.end; staged++) {
        counts[index->staged_cells.items[staged] >> index->bucket_shift]++;
    }
    memcpy(cursors, counts, index->bucket_count * sizeof *counts);
}

/* The lattice is a copy, so that the compiler sees which of its cases apply. */
BURGH_INLINE void stage_span(burgh_lattice lattice, burgh_body_span span, uint32_t first_id,
                             burgh_body_record *records) {
    for (uint32_t row = 0; row < span.count; row++) {
        records[row] = burgh_lattice_record(&lattice, &span, first_id, row);
    }
}

BURGH_INLINE burgh_lattice flattened(const burgh_lattice *lattice) {
    burgh_lattice plain = *lattice;
    plain.axes = 2;
    plain.period[0] = plain.period[1] = 0;
    return plain;
}

static void place_in_cells(burgh_neighbours *index, uint32_t first, uint32_t count) {
    BURGH_WIDE_PICK(index->simd, burgh_lattice_cells)
    (&index->lattice, index->staged.items + first, count, index->staged_cells.items + first);
}

static void stage_part(burgh_neighbours *index, uint32_t number) {
    const burgh_index_part *part = &index->parts.items[number];
    uint32_t staged = part->first;
    for (uint32_t place = part->first_span; place < part->end_span; place++) {
        const burgh_body_span *span = &index->def.spans[place];
        if (span->hidden != 0 || span->count == 0) {
            continue;
        }
        if (index->lattice.axes == 2 && !index->lattice.wraps) {
            stage_span(flattened(&index->lattice), *span, place * BURGH_SPAN_ROWS,
                       index->staged.items + staged);
        } else {
            stage_span(index->lattice, *span, place * BURGH_SPAN_ROWS,
                       index->staged.items + staged);
        }
        place_in_cells(index, staged, span->count);
        staged += span->count;
    }
    count_buckets(index, number);
}

static bool stage_ghost(burgh_neighbours *index, uint32_t staged, uint32_t axis, int32_t shift) {
    burgh_body_record ghost = index->staged.items[staged];
    ghost.place[axis] += shift;
    return BURGH_ARRAY_PUSH(&index->allocator, &index->staged, ghost);
}

/* Each axis also copies the ghosts of the axes before it, which fills the corners. */
static bool stage_ghosts(burgh_neighbours *index) {
    uint32_t first = index->staged.count;
    for (uint32_t axis = 0; axis < index->lattice.axes; axis++) {
        int32_t period = index->lattice.period[axis];
        int32_t margin = index->lattice.margin[axis];
        uint32_t count = period > 0 ? index->staged.count : 0;
        for (uint32_t staged = 0; staged < count; staged++) {
            const int32_t *place = index->staged.items[staged].place;
            bool near_start = place[axis] - margin < margin;
            bool near_end = place[axis] >= period;
            if (place[0] != BURGH_BODY_LOST &&
                ((near_start && !stage_ghost(index, staged, axis, period)) ||
                 (near_end && !stage_ghost(index, staged, axis, -period)))) {
                return false;
            }
        }
    }
    if (!BURGH_ARRAY_RESIZE(&index->allocator, &index->staged_cells, index->staged.count)) {
        return false;
    }
    if (index->staged.count > first) {
        place_in_cells(index, first, index->staged.count - first);
    }
    index->parts.items[index->parts.count] =
        (burgh_index_part){.first = first, .end = index->staged.count};
    count_buckets(index, index->parts.count++);
    return true;
}

/* Turns each part's count for a bucket into the place where it starts to write. */
static bool place_buckets(burgh_neighbours *index) {
    uint32_t total = 0;
    for (uint32_t bucket = 0; bucket < index->bucket_count; bucket++) {
        index->bucket_starts.items[bucket] = total;
        for (uint32_t part = 0; part < index->parts.count; part++) {
            uint32_t *cursor = &index->bucket_cursors.items[part * index->bucket_count + bucket];
            total += *cursor;
            *cursor = total - *cursor;
        }
    }
    index->bucket_starts.items[index->bucket_count] = total;
    const burgh_allocator *allocator = &index->allocator;
    index->records.count = 0;
    if (!BURGH_ARRAY_RESERVE(allocator, &index->records, (size_t)total + 1)) {
        return false;
    }
    index->records.count = total;
    index->records.items[total] = (burgh_body_record){0}; /* A search may read one too many. */
    return BURGH_ARRAY_RESERVE(allocator, &index->entries, total) &&
           BURGH_ARRAY_RESERVE(allocator, &index->order, total) &&
           BURGH_ARRAY_RESERVE(allocator, &index->order_slots, index->lattice.wraps ? total : 0);
}

static void fill_buckets(burgh_neighbours *index, uint32_t number) {
    const burgh_index_part part = index->parts.items[number];
    const uint32_t *cells = index->staged_cells.items;
    uint32_t shift = index->bucket_shift;
    uint32_t cursors[MOST_BUCKETS + 1];
    memcpy(cursors, index->bucket_cursors.items + number * index->bucket_count,
           index->bucket_count * sizeof *cursors);
    for (uint32_t staged = part.first; staged < part.end; staged++) {
        index->entries.items[cursors[cells[staged] >> shift]++] =
            (burgh_cell_entry){cells[staged], staged};
    }
}

/* Counts each cell up to its end, then fills it downward, which leaves its start behind. */
static void sort_bucket(burgh_neighbours *index, uint32_t bucket) {
    uint32_t first = index->bucket_starts.items[bucket];
    uint32_t end = index->bucket_starts.items[bucket + 1];
    uint32_t first_cell = bucket << index->bucket_shift;
    uint32_t end_cell =
        BURGH_MIN((bucket + 1) << index->bucket_shift, index->lattice.cell_mask + 2);
    const burgh_cell_entry *entries = index->entries.items;
    uint32_t *starts = index->cell_starts.items;
    uint32_t *order = index->order.items;
    const burgh_body_record *staged = index->staged.items;
    burgh_body_record *records = index->records.items;
    memset(starts + first_cell, 0, (end_cell - first_cell) * sizeof *starts);
    for (uint32_t entry = first; entry < end; entry++) {
        starts[entries[entry].cell]++;
    }
    uint32_t fullest = 0;
    for (uint32_t cell = first_cell, total = first; cell < end_cell; cell++) {
        fullest = BURGH_MAX(fullest, starts[cell]);
        total += starts[cell];
        starts[cell] = total;
    }
    index->fullest_cells.items[bucket] = fullest;
    for (uint32_t entry = first; entry < end; entry++) {
        /* A bucket's records fit the cache, and some can arrive while it is being sorted. */
        BURGH_PREFETCH(&staged[entries[entry].staged]);
        order[--starts[entries[entry].cell]] = entries[entry].staged;
    }
    for (uint32_t slot = first; slot < end; slot++) {
        BURGH_PREFETCH(&staged[order[BURGH_MIN(slot + PREFETCH_ROWS, end - 1)]]);
        const burgh_body_record *record = &staged[order[slot]];
        records[slot] = *record;
        order[slot] = record->id;
    }
}

static bool is_ghost(const burgh_lattice *lattice, const burgh_body_record *record) {
    bool outside = false;
    for (uint32_t axis = 0; axis < lattice->axes; axis++) {
        uint32_t inside = (uint32_t)(record->place[axis] - lattice->margin[axis]);
        outside |= lattice->period[axis] > 0 && inside >= (uint32_t)lattice->period[axis];
    }
    return outside && record->place[0] != BURGH_BODY_LOST;
}

static void list_real_bodies(burgh_neighbours *index) {
    uint32_t count = 0;
    for (uint32_t slot = 0; slot < index->records.count; slot++) {
        if (!is_ghost(&index->lattice, &index->records.items[slot])) {
            index->order.items[count] = index->records.items[slot].id;
            index->order_slots.items[count++] = slot;
        }
    }
    index->order.count = count;
}

static void record_part(burgh_neighbours *index, uint32_t number) {
    const burgh_index_part *part = &index->parts.items[number];
    for (uint32_t place = part->first_span; place < part->end_span; place++) {
        stage_span(flattened(&index->lattice), index->def.spans[place], place * BURGH_SPAN_ROWS,
                   index->records.items + (size_t)place * BURGH_SPAN_ROWS);
    }
    for (uint32_t id = part->first; id < part->end; id++) {
        index->order.items[id] = id;
    }
}

static bool keep_in_order_of_ids(burgh_neighbours *index, burgh_job *job) {
    assert(index->lattice.axes == 2 && !index->lattice.wraps);
    index->records.count = 0;
    if (!BURGH_ARRAY_RESIZE(&index->allocator, &index->records, index->staged.count) ||
        !BURGH_ARRAY_RESIZE(&index->allocator, &index->order, index->staged.count)) {
        return false;
    }
    run_round(index, job, index->parts.count, record_part);
    return true;
}

static bool fill_index(burgh_neighbours *index, burgh_job *job) {
    if (!divide_spans(index)) {
        return false;
    }
    const burgh_neighbours_def *def = &index->def;
    burgh_body_extent extent = def->extent != NULL ? *def->extent : measure_bodies(index, job);
    burgh_lattice_fit(&index->lattice, def, &extent,
                      def->candidates != NULL ? 0 : index->staged.count);
    if (def->candidates != NULL) {
        return keep_in_order_of_ids(index, job);
    }
    if (!make_buckets(index)) {
        return false;
    }
    run_round(index, job, index->parts.count, stage_part);
    if ((index->lattice.wraps && !stage_ghosts(index)) || !place_buckets(index)) {
        return false;
    }
    run_round(index, job, index->parts.count, fill_buckets);
    run_round(index, job, index->bucket_count, sort_bucket);
    if (!burgh_neighbours_box_crushes(index)) {
        return false;
    }
    index->order.count = index->records.count;
    if (index->lattice.wraps) {
        list_real_bodies(index);
    }
    return true;
}

static burgh_status check_def(const burgh_neighbours_def *def, burgh_error *error) {
    if (!(def->distance >= 0.0001F && def->distance <= 100000)) {
        return BURGH_FAIL(error, BURGH_ERROR_INVALID_ARGUMENT,
                          "the distance of a neighbour search is %g, outside the range 0.0001 to "
                          "100000 metres.",
                          (double)def->distance);
    }
    burgh_point3 size = def->wrap.size;
    if (burgh_place_is_lost(def->wrap.centre) || burgh_place_is_lost(size) || size.x < 0 ||
        size.y < 0 || size.z < 0) {
        return BURGH_FAIL(
            error, BURGH_ERROR_INVALID_ARGUMENT,
            "a wrapping box needs sizes from 0 to %g metres, and a centre within that "
            "distance of the origin.",
            BURGH_WALLS_EXTENT);
    }
    if (def->span_count > MOST_SPANS || (def->span_count > 0 && def->spans == NULL)) {
        return BURGH_FAIL(error, BURGH_ERROR_INVALID_ARGUMENT,
                          "a neighbour search takes an array of at most %d spans.", MOST_SPANS);
    }
    for (uint32_t place = 0; place < def->span_count; place++) {
        const burgh_body_span *span = &def->spans[place];
        if (span->count > BURGH_SPAN_ROWS || (span->count > 0 && span->transforms == NULL)) {
            return BURGH_FAIL(
                error, BURGH_ERROR_INVALID_ARGUMENT,
                "span %u of a neighbour search needs transforms, and at most %d rows.", place,
                BURGH_SPAN_ROWS);
        }
    }
    return BURGH_OK;
}

burgh_status burgh_neighbours_build(const burgh_world *world, burgh_job *job,
                                    const burgh_neighbours_def *def, burgh_neighbours **index,
                                    burgh_error *error) {
    if (*index == NULL) {
        *index = burgh_allocate_zeroed(burgh_world_allocator(world), 1, sizeof **index);
        if (*index == NULL) {
            return BURGH_FAIL_MEMORY(error);
        }
        (*index)->allocator = *burgh_world_allocator(world);
    }
    burgh_neighbours *built = *index;
    built->simd = burgh_world_simd(world);
    built->order.count = 0;
    built->def = *def;
    BURGH_TRY(check_def(&built->def, error));
    return fill_index(built, job) ? BURGH_OK : BURGH_FAIL_MEMORY(error);
}

void burgh_neighbours_destroy(burgh_neighbours *index) {
    if (index == NULL) {
        return;
    }
    burgh_allocator allocator = index->allocator;
    void *blocks[] = {index->records.items,       index->cell_starts.items,
                      index->order.items,         index->order_slots.items,
                      index->boxes.items,         index->crush_keys.items,
                      index->fullest_cells.items, index->parts.items,
                      index->staged.items,        index->staged_cells.items,
                      index->entries.items,       index->bucket_cursors.items,
                      index->bucket_starts.items, index};
    for (uint32_t block = 0; block < BURGH_COUNT(blocks); block++) {
        burgh_release(&allocator, blocks[block]);
    }
}

const uint32_t *burgh_neighbours_order(const burgh_neighbours *index, uint32_t *count) {
    *count = index != NULL ? index->order.count : 0;
    return *count > 0 ? index->order.items : NULL;
}

static bool names_bodies(const burgh_neighbours *index, const burgh_neighbour_search *search) {
    if (search->ids == NULL) {
        return (uint64_t)search->first + search->count <= index->order.count;
    }
    for (uint32_t agent = 0; agent < search->count; agent++) {
        uint32_t span = search->ids[agent] / BURGH_SPAN_ROWS;
        if (span >= index->def.span_count ||
            search->ids[agent] % BURGH_SPAN_ROWS >= index->def.spans[span].count) {
            return false;
        }
    }
    return true;
}

uint32_t burgh_neighbours_find(const burgh_neighbours *index, const burgh_neighbour_search *search,
                               burgh_neighbour_rank *ranks) {
    if (index == NULL || index->order.count == 0 || search->count == 0 ||
        search->count > BURGH_BATCH_SIZE || search->nearest == 0 ||
        search->nearest > BURGH_MAX_NEIGHBOURS || !names_bodies(index, search)) {
        return 0;
    }
    return BURGH_WIDE_PICK(index->simd, burgh_neighbours_search)(index, search, ranks);
}
