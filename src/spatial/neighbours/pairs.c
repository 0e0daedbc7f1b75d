/* Deals each part of a thin crowd out into bands, and then sorts each band for its sweep. */
#include "spatial/neighbours/pairs.h"

enum {
    BAND_BODIES = 4096,
    MOST_BAND_BITS = 7,
    MOST_BANDS = 1 << MOST_BAND_BITS,
    MOST_PARTS = 128,
    MOST_BODIES = 1 << 26,
    FEWEST_CELLS = 64,
    PADDING = 3 * BURGH_WIDE_LANES,
    SPARE_PAIRS =
        256 /* For each band, besides one for each entry. Past that, an index is quicker. */
};

typedef struct band_search {
    burgh_pairs *pairs;
    const burgh_flat_places *places;
    burgh_strips strips;
    uint32_t part_size, part_count, band_count;
    uint32_t starts[MOST_BANDS + 1]; /* How many entries the bands before each have. */
    uint32_t found[MOST_BANDS];      /* How many pairs, or UINT32_MAX. */
} band_search;

static burgh_strips strips_for(const burgh_flat_places *places) {
    const burgh_body_extent *extent = places->extent;
    double furthest = 0;
    for (uint32_t axis = 0; axis < 2; axis++) {
        furthest = BURGH_MAX(furthest, BURGH_MAX(-extent->low[axis], extent->high[axis]));
    }
    float rounding = (float)(furthest * 0x1p-19);
    burgh_strips strips = {{(float)extent->low[0], (float)extent->low[1]},
                           places->inner * 1.001F + rounding,
                           places->outer * 1.001F + rounding,
                           0};
    while (places->count >> strips.band_bits > BAND_BODIES && strips.band_bits < MOST_BAND_BITS) {
        strips.band_bits++;
    }
    return strips;
}

/* Where each band's run of a part's entries starts, and then where the last ends. */
static uint32_t *runs_of_part(const band_search *search, uint32_t part) {
    return search->pairs->runs.items + (size_t)part * (search->band_count + 1);
}

static void deal_out(burgh_job *job, void *context) {
    const band_search *search = context;
    const uint32_t first = burgh_job_first(job);
    const uint32_t count = burgh_job_count(job);
    uint32_t *runs = runs_of_part(search, first / search->part_size);
    memset(runs, 0, (search->band_count + 1) * sizeof *runs);
    burgh_strip_entry *repeats =
        burgh_job_scratch(job, count, sizeof *repeats + 2 * sizeof(uint32_t));
    if (repeats == NULL) {
        return;
    }
    uint32_t *keys = (uint32_t *)(repeats + count);
    const uint32_t repeat_count =
        BURGH_WIDE_PICK(burgh_world_simd(burgh_job_world(job)), burgh_strips_key)(
            &search->strips, search->places, first, count, keys, repeats);
    const float *x = search->places->x + first;
    const float *y = search->places->y + first;
    burgh_strip_entry *entries = search->pairs->entries.items;
    if (search->band_count == 1) {
        for (uint32_t body = 0; body < count; body++) {
            entries[body] = (burgh_strip_entry){x[body], y[body], keys[body], body};
        }
        memcpy(entries + count, repeats, repeat_count * sizeof *repeats);
        runs[1] = count + repeat_count;
        return;
    }
    burgh_prefetch_bytes(entries + 2 * (size_t)first, count * sizeof *entries);
    uint32_t next[MOST_BANDS] = {0};
    uint32_t *ranks = keys + count;
    for (uint32_t body = 0; body < count; body++) {
        ranks[body] = next[keys[body] >> BURGH_BAND_SHIFT]++;
    }
    for (uint32_t repeat = 0; repeat < repeat_count; repeat++) {
        next[repeats[repeat].key >> BURGH_BAND_SHIFT]++;
    }
    runs[0] = 2 * first;
    for (uint32_t band = 0; band < search->band_count; band++) {
        runs[band + 1] = runs[band] + next[band];
        next[band] = runs[band + 1];
    }
    for (uint32_t body = 0; body < count; body++) {
        uint32_t key = keys[body];
        entries[runs[key >> BURGH_BAND_SHIFT] + ranks[body]] =
            (burgh_strip_entry){x[body], y[body], key, first + body};
    }
    for (uint32_t repeat = repeat_count; repeat-- > 0;) {
        entries[--next[repeats[repeat].key >> BURGH_BAND_SHIFT]] = repeats[repeat];
    }
}

/* NULL if there is no memory. */
static const burgh_strip_entry *gather_band(burgh_job *job, const band_search *search,
                                            uint32_t band, uint32_t count) {
    const burgh_strip_entry *entries = search->pairs->entries.items;
    if (search->band_count == 1) {
        return entries;
    }
    for (uint32_t part = 0; part < search->part_count; part++) {
        const uint32_t *run = runs_of_part(search, part) + band;
        burgh_prefetch_bytes(entries + run[0], (run[1] - run[0]) * sizeof *entries);
    }
    burgh_strip_entry *gathered = burgh_job_scratch(job, (size_t)count + 1, sizeof *gathered);
    for (uint32_t part = 0, taken = 0; gathered != NULL && part < search->part_count; part++) {
        const uint32_t *run = runs_of_part(search, part) + band;
        memcpy(gathered + taken, entries + run[0], (run[1] - run[0]) * sizeof *entries);
        taken += run[1] - run[0];
    }
    return gathered;
}

/* The cells fold, so the first is repeated after the last. False if there is no memory. */
static bool sort_band(burgh_job *job, const burgh_strip_entry *entries, uint32_t count,
                      burgh_sorted_band *sorted) {
    uint32_t cell_count = FEWEST_CELLS;
    while (cell_count < count && cell_count < 1U << BURGH_BAND_SHIFT) {
        cell_count *= 2;
    }
    const uint32_t mask = cell_count - 1;
    uint32_t *starts = burgh_job_scratch(job, (size_t)cell_count + count, sizeof *starts);
    if (starts == NULL) {
        return false;
    }
    uint32_t *ranks = starts + cell_count;
    memset(starts, 0, cell_count * sizeof *starts);
    for (uint32_t entry = 0; entry < count; entry++) {
        ranks[entry] = starts[entries[entry].key & mask]++;
    }
    const uint32_t folded = starts[0];
    const size_t room = (size_t)count + folded + PADDING;
    float *columns = burgh_job_scratch(job, 4 * room, sizeof *columns);
    if (columns == NULL) {
        return false;
    }
    const burgh_sorted_band band = {columns, columns + room, (int32_t *)(columns + 2 * room),
                                    (uint32_t *)(columns + 3 * room), count};
    for (uint32_t cell = 0, total = 0; cell < cell_count; cell++) {
        uint32_t held = starts[cell];
        starts[cell] = total;
        total += held;
    }
    for (const burgh_strip_entry *entry = entries; entry < entries + count; entry++) {
        uint32_t cell = entry->key & mask;
        uint32_t slot = starts[cell] + *ranks++;
        band.x[slot] = entry->x;
        band.y[slot] = entry->y;
        band.cells[slot] = (int32_t)cell;
        band.bodies[slot] = entry->body;
    }
    for (uint32_t slot = 0; slot < folded; slot++) {
        band.x[count + slot] = band.x[slot];
        band.y[count + slot] = band.y[slot];
        band.cells[count + slot] = (int32_t)cell_count;
        band.bodies[count + slot] = band.bodies[slot];
    }
    for (uint32_t spare = 0; spare < PADDING; spare++) {
        size_t slot = (size_t)count + folded + spare;
        band.x[slot] = band.y[slot] = NAN;
        band.cells[slot] = (int32_t)(cell_count + 2 + spare);
    }
    *sorted = band;
    return true;
}

static burgh_body_pair *pairs_of_band(const band_search *search, uint32_t band) {
    return search->pairs->found.items + search->starts[band] + band * SPARE_PAIRS;
}

static void search_band(burgh_job *job, void *context) {
    band_search *search = context;
    uint32_t band = burgh_job_first(job);
    uint32_t count = search->starts[band + 1] - search->starts[band];
    const burgh_strip_entry *entries = gather_band(job, search, band, count);
    burgh_sorted_band sorted;
    search->found[band] =
        entries != NULL && sort_band(job, entries, count, &sorted)
            ? BURGH_WIDE_PICK(burgh_world_simd(burgh_job_world(job)), burgh_band_sweep)(
                  &search->strips, &sorted, pairs_of_band(search, band), count + SPARE_PAIRS)
            : UINT32_MAX;
}

bool burgh_pairs_find(burgh_pairs *pairs, burgh_job *job, const burgh_flat_places *places) {
    const burgh_allocator *allocator = burgh_world_allocator(burgh_job_world(job));
    const size_t count = places->count;
    band_search search;
    search.pairs = pairs;
    search.places = places;
    search.strips = strips_for(places);
    search.part_size = (uint32_t)burgh_round_up(count / MOST_PARTS + 1, BAND_BODIES);
    search.part_count = (uint32_t)((count + search.part_size - 1) / search.part_size);
    const uint32_t band_count = search.band_count = 1U << search.strips.band_bits;
    pairs->found.count = 0;
    if (count > MOST_BODIES || !BURGH_ARRAY_RESERVE(allocator, &pairs->entries, 2 * count + 1) ||
        !BURGH_ARRAY_RESERVE(allocator, &pairs->runs, search.part_count * (band_count + 1)) ||
        !BURGH_ARRAY_RESERVE(allocator, &pairs->found, 2 * count + band_count * SPARE_PAIRS)) {
        return false;
    }
    burgh_job_for(job, places->count, search.part_size, deal_out, &search);
    search.starts[0] = 0;
    for (uint32_t band = 0; band < band_count; band++) {
        search.starts[band + 1] = search.starts[band];
        for (uint32_t part = 0; part < search.part_count; part++) {
            const uint32_t *run = runs_of_part(&search, part) + band;
            search.starts[band + 1] += run[1] - run[0];
        }
    }
    burgh_job_for(job, band_count, 1, search_band, &search);
    for (uint32_t band = 0; band < band_count; band++) {
        if (search.found[band] == UINT32_MAX) {
            return false;
        }
        memmove(pairs->found.items + pairs->found.count, pairs_of_band(&search, band),
                search.found[band] * sizeof *pairs->found.items);
        pairs->found.count += search.found[band];
    }
    return true;
}

void burgh_pairs_release(burgh_pairs *pairs, const burgh_allocator *allocator) {
    BURGH_ARRAY_FREE(allocator, &pairs->found);
    BURGH_ARRAY_FREE(allocator, &pairs->runs);
    BURGH_ARRAY_FREE(allocator, &pairs->entries);
}
