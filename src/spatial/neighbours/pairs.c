/* Deals a thin crowd out into bands, and sorts each for its sweep. */
#include "spatial/neighbours/pairs.h"

enum {
    BAND_BODIES = 4096,
    MOST_BAND_BITS = 7,
    MOST_BANDS = 1 << MOST_BAND_BITS,
    MOST_BODIES = 1 << 26,
    FEWEST_CELLS = 64,
    PADDING = 3 * BURGH_WIDE_LANES,
    SPARE_PAIRS =
        256 /* For each band, besides one for each entry. Past that, an index is quicker. */
};

typedef struct band_search {
    burgh_pairs *pairs;
    burgh_strips strips;
    uint32_t starts[MOST_BANDS + 1];
    uint32_t found[MOST_BANDS]; /* How many pairs, or UINT32_MAX. */
} band_search;

static burgh_strips strips_for(const burgh_flat_places *places) {
    const burgh_body_extent *extent = places->extent;
    double furthest = 0;
    for (uint32_t axis = 0; axis < 2; axis++) {
        furthest = BURGH_MAX(furthest, BURGH_MAX(-extent->low[axis], extent->high[axis]));
    }
    float rounding = (float)(furthest * 0x1p-19);
    burgh_strips strips = {{(float)extent->low[0], (float)extent->low[1]},
                           places->near * 1.001F + rounding,
                           places->far * 1.001F + rounding,
                           0};
    while (places->count >> strips.band_bits > BAND_BODIES && strips.band_bits < MOST_BAND_BITS) {
        strips.band_bits++;
    }
    return strips;
}

static void deal_out(band_search *search, const burgh_flat_places *places) {
    const uint32_t *keys = search->pairs->keys.items;
    const burgh_strip_entry *repeats = search->pairs->repeats.items;
    const uint32_t repeat_count = search->pairs->repeats.count;
    const uint32_t band_count = 1U << search->strips.band_bits;
    uint32_t next[MOST_BANDS];
    memset(next, 0, band_count * sizeof *next);
    for (uint32_t body = 0; body < places->count; body++) {
        next[keys[body] >> BURGH_BAND_SHIFT]++;
    }
    for (uint32_t repeat = 0; repeat < repeat_count; repeat++) {
        next[repeats[repeat].key >> BURGH_BAND_SHIFT]++;
    }
    search->starts[0] = 0;
    for (uint32_t band = 0; band < band_count; band++) {
        search->starts[band + 1] = search->starts[band] + next[band];
        next[band] = search->starts[band];
    }
    burgh_strip_entry *entries = search->pairs->entries.items;
    const float *x = places->x;
    const float *y = places->y;
    for (uint32_t body = 0, count = places->count; body < count; body++) {
        uint32_t key = keys[body];
        entries[next[key >> BURGH_BAND_SHIFT]++] = (burgh_strip_entry){x[body], y[body], key, body};
    }
    for (uint32_t repeat = 0; repeat < repeat_count; repeat++) {
        entries[next[repeats[repeat].key >> BURGH_BAND_SHIFT]++] = repeats[repeat];
    }
}

/* The cells fold, so the first is repeated after the last. False if there is no memory. */
static bool sort_band(burgh_job *job, const burgh_strip_entry *entries, uint32_t count,
                      burgh_sorted_band *sorted) {
    uint32_t cell_count = FEWEST_CELLS;
    while (cell_count < count && cell_count < 1U << BURGH_BAND_SHIFT) {
        cell_count *= 2;
    }
    const uint32_t mask = cell_count - 1;
    uint32_t *next = burgh_job_scratch(job, cell_count, sizeof *next);
    if (next == NULL) {
        return false;
    }
    memset(next, 0, cell_count * sizeof *next);
    for (uint32_t entry = 0; entry < count; entry++) {
        next[entries[entry].key & mask]++;
    }
    const uint32_t folded = next[0];
    const size_t room = (size_t)count + folded + PADDING;
    float *columns = burgh_job_scratch(job, 4 * room, sizeof *columns);
    if (columns == NULL) {
        return false;
    }
    const burgh_sorted_band band = {columns, columns + room, (int32_t *)(columns + 2 * room),
                                    (uint32_t *)(columns + 3 * room), count};
    for (uint32_t cell = 0, total = 0; cell < cell_count; cell++) {
        uint32_t held = next[cell];
        next[cell] = total;
        total += held;
    }
    for (const burgh_strip_entry *entry = entries; entry < entries + count; entry++) {
        uint32_t cell = entry->key & mask;
        uint32_t slot = next[cell]++;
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
    burgh_sorted_band sorted;
    search->found[band] =
        sort_band(job, search->pairs->entries.items + search->starts[band], count, &sorted)
            ? BURGH_WIDE_PICK(burgh_world_simd(burgh_job_world(job)), burgh_band_sweep)(
                  &search->strips, &sorted, pairs_of_band(search, band), count + SPARE_PAIRS)
            : UINT32_MAX;
}

bool burgh_pairs_find(burgh_pairs *pairs, burgh_job *job, const burgh_flat_places *places) {
    const burgh_world *world = burgh_job_world(job);
    const burgh_allocator *allocator = burgh_world_allocator(world);
    band_search search;
    search.pairs = pairs;
    search.strips = strips_for(places);
    const uint32_t band_count = 1U << search.strips.band_bits;
    const size_t count = places->count;
    pairs->found.count = pairs->repeats.count = 0;
    if (count > MOST_BODIES || !BURGH_ARRAY_RESERVE(allocator, &pairs->keys, count) ||
        !BURGH_ARRAY_RESERVE(allocator, &pairs->repeats, count + 1) ||
        !BURGH_ARRAY_RESERVE(allocator, &pairs->entries, 2 * count + 1) ||
        !BURGH_ARRAY_RESERVE(allocator, &pairs->found, 2 * count + band_count * SPARE_PAIRS)) {
        return false;
    }
    pairs->repeats.count = BURGH_WIDE_PICK(burgh_world_simd(world), burgh_strips_key)(
        &search.strips, places, pairs->keys.items, pairs->repeats.items);
    deal_out(&search, places);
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
    BURGH_ARRAY_FREE(allocator, &pairs->keys);
    BURGH_ARRAY_FREE(allocator, &pairs->repeats);
    BURGH_ARRAY_FREE(allocator, &pairs->entries);
}
