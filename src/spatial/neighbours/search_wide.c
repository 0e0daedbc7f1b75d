/* Searches for a batch, eight seekers at a time: those in nearby cells share a pass over the rows
   around them, and then their neighbours' records are turned into columns. */
#include "spatial/neighbours/measure.h"

enum { LANES = BURGH_WIDE_LANES, GROUPS = BURGH_BATCH_SIZE / LANES, CELLS_AHEAD = 64 };

/* Eight seekers, and what they have found. */
typedef struct lane_group {
    burgh_seekers seekers;
    burgh_wide limit; /* That of the seekers, before a pass shuts some of them out. */
    burgh_wide_int cells;
    burgh_wide_mask waiting; /* For a later pass. */
    burgh_pass pass;
    uint32_t rank_count;
    burgh_wide_int slots[BURGH_MAX_NEIGHBOURS];
} lane_group;

static uint32_t tests_for(const burgh_neighbours *index, const burgh_neighbour_search *search) {
    const burgh_lattice *lattice = &index->lattice;
    return (lattice->axes == 3 ? BURGH_MEASURE_HEIGHT : 0) |
           (lattice->has_levels ? BURGH_MEASURE_LEVEL : 0) |
           (search->headings != NULL ? BURGH_MEASURE_VIEW : 0) |
           ((index->def.flags & BURGH_NEIGHBOURS_BODY_SIZE) != 0 ? BURGH_MEASURE_BODY_SIZE : 0) |
           ((index->def.flags & BURGH_NEIGHBOURS_LAYERS) != 0 ? BURGH_MEASURE_LAYER : 0) |
           (lattice->cramped ? BURGH_MEASURE_SHORTER_WAY : 0);
}

/* Lanes past the end of the batch repeat its last agent. */
static void find_own_records(const burgh_neighbours *index, const burgh_neighbour_search *search,
                             uint32_t first, burgh_body_record *spare, const void **records) {
    for (uint32_t lane = 0; lane < LANES; lane++) {
        uint32_t agent = BURGH_MIN(first + lane, search->count - 1);
        if (search->ids != NULL) {
            uint32_t id = search->ids[agent];
            spare[lane] =
                burgh_lattice_record(&index->lattice, &index->def.spans[id / BURGH_SPAN_ROWS],
                                     id - id % BURGH_SPAN_ROWS, id % BURGH_SPAN_ROWS);
            records[lane] = &spare[lane];
        } else {
            uint32_t place = search->first + agent;
            records[lane] =
                &index->records
                     .items[index->lattice.wraps ? index->order_slots.items[place] : place];
        }
    }
}

static void load_seekers(const burgh_neighbours *index, const burgh_neighbour_search *search,
                         uint32_t first, burgh_seekers *seekers) {
    burgh_body_record spare[LANES];
    const void *records[LANES];
    find_own_records(index, search, first, spare, records);
    burgh_wide columns[4];
    burgh_wide_load_quads(records, 0, columns);
    for (int axis = 0; axis < 3; axis++) {
        seekers->place[axis] = burgh_wide_to_bits(columns[axis]);
    }
    seekers->id = burgh_wide_to_bits(columns[3]);
    seekers->ignores = search->ignores != NULL
                           ? burgh_wide_int_load((const int32_t *)search->ignores + first)
                           : burgh_wide_int_splat(0);
    seekers->view_cosine = burgh_wide_splat(search->view_cosine);
    const burgh_lattice *lattice = &index->lattice;
    burgh_wide scale = burgh_wide_splat(lattice->per_quantum);
    burgh_wide_load_quads(records, offsetof(burgh_body_record, velocity), columns);
    if (search->velocities != NULL) {
        burgh_wide_store(search->velocities->x + first, columns[0]);
        burgh_wide_store(search->velocities->y + first, columns[1]);
        burgh_wide_store(search->velocities->z + first, columns[2]);
    }
    if ((index->def.flags & BURGH_NEIGHBOURS_BODY_SIZE) != 0) {
        burgh_wide reach = burgh_wide_splat(index->def.distance + lattice->largest_radius);
        seekers->limit = burgh_wide_multiply(burgh_wide_add(reach, columns[3]), scale);
    } else {
        burgh_wide reach = burgh_wide_multiply(burgh_wide_splat(index->def.distance), scale);
        seekers->limit = burgh_wide_multiply(reach, reach);
    }
    seekers->heading =
        search->headings != NULL ? BURGH_WIDE3_LOAD(*search->headings, first) : burgh_wide3_zero();
}

BURGH_INLINE burgh_wide_int cells_along(const burgh_lattice *lattice, const burgh_wide_int *place,
                                        int axis) {
    return burgh_wide_to_int(burgh_wide_multiply(burgh_wide_from_int(place[axis]),
                                                 burgh_wide_splat(lattice->cell_scale[axis])));
}

/* In 2D, the scale along z is 0. */
BURGH_INLINE burgh_wide_int cells_of(const burgh_lattice *lattice, const burgh_wide_int *place) {
    burgh_wide_int cell = cells_along(lattice, place, 0);
    for (int axis = 1; axis < 3; axis++) {
        burgh_wide_int stride = burgh_wide_int_splat((int32_t)lattice->stride[axis]);
        cell = burgh_wide_int_add(
            cell, burgh_wide_int_multiply(cells_along(lattice, place, axis), stride));
    }
    burgh_wide_int mask = burgh_wide_int_splat((int32_t)lattice->cell_mask);
    return burgh_wide_int_select(
        burgh_wide_int_equal(place[0], burgh_wide_int_splat(BURGH_BODY_LOST)),
        burgh_wide_int_add(mask, burgh_wide_int_splat(1)), burgh_wide_int_and(cell, mask));
}

BURGH_INLINE void store_cells(const burgh_lattice *lattice, const burgh_body_record *records,
                              uint32_t count, uint32_t *cells) {
    const void *lanes[LANES];
    for (uint32_t lane = 0; lane < LANES; lane++) {
        lanes[lane] = records + BURGH_MIN(lane, count - 1);
    }
    burgh_wide columns[4];
    burgh_wide_load_quads(lanes, 0, columns);
    burgh_wide_int place[3] = {burgh_wide_to_bits(columns[0]), burgh_wide_to_bits(columns[1]),
                               burgh_wide_to_bits(columns[2])};
    int32_t found[LANES];
    burgh_wide_int_store(count == LANES ? (int32_t *)cells : found, cells_of(lattice, place));
    if (count < LANES) {
        memcpy(cells, found, count * sizeof *cells);
    }
}

void BURGH_WIDE_NAME(burgh_lattice_cells)(const burgh_lattice *lattice,
                                          const burgh_body_record *records, uint32_t count,
                                          uint32_t *cells) {
    uint32_t first = 0;
    for (; first + LANES <= count; first += LANES) {
        store_cells(lattice, records + first, LANES, cells + first);
    }
    if (first < count) {
        store_cells(lattice, records + first, count - first, cells + first);
    }
}

BURGH_INLINE void add_run(const uint32_t *starts, uint32_t first_cell, uint32_t end_cell,
                          burgh_pass *pass, uint32_t *run_count, uint32_t *candidate_count) {
    uint32_t first = starts[first_cell];
    uint32_t count = starts[end_cell] - first;
    pass->runs[*run_count].first = first;
    pass->runs[*run_count].count = count;
    *run_count += count > 0;
    *candidate_count += count;
}

BURGH_INLINE void list_runs(burgh_pass *pass, uint32_t low_cell, uint32_t high_cell) {
    const burgh_lattice *lattice = &pass->index->lattice;
    const uint32_t *starts = pass->index->cell_starts.items;
    uint32_t cell_count = lattice->cell_mask + 1;
    uint32_t length = high_cell - low_cell + 2 * lattice->cell_reach + 1;
    uint32_t runs = 0;
    uint32_t candidates = 0;
    for (uint32_t row = 0; row < lattice->row_count; row++) {
        uint32_t first =
            (low_cell - lattice->cell_reach + lattice->row_offsets[row]) & (cell_count - 1);
        add_run(starts, first, BURGH_MIN(first + length, cell_count), pass, &runs, &candidates);
        if (first + length > cell_count) {
            add_run(starts, 0, first + length - cell_count, pass, &runs, &candidates);
        }
    }
    pass->run_count = runs;
    pass->candidate_count = candidates;
}

/* Searches go through the cells in order, so the last row is the one that none has read yet. */
BURGH_INLINE void prefetch_ahead(const burgh_neighbours *index, uint32_t cell) {
    const burgh_lattice *lattice = &index->lattice;
    uint32_t ahead = cell + lattice->row_offsets[lattice->row_count - 1] + CELLS_AHEAD;
    BURGH_PREFETCH(&index->cell_starts.items[(ahead + CELLS_AHEAD) & lattice->cell_mask]);
    uint32_t first = index->cell_starts.items[ahead & lattice->cell_mask];
    if (first + LANES <= index->records.count) {
        burgh_prefetch_bytes(index->records.items + first, LANES * sizeof(burgh_body_record));
    }
}

/* The next pass takes the waiting lane in the lowest cell, and those near it. */
static void plan_pass(lane_group *group) {
    const burgh_wide_int zero = burgh_wide_int_splat(0);
    int32_t last_cell = (int32_t)group->pass.index->lattice.cell_mask;
    int32_t low = burgh_wide_int_least(
        burgh_wide_int_select(group->waiting, group->cells, burgh_wide_int_splat(last_cell)));
    int32_t end = low + (int32_t)group->pass.index->lattice.widest_pass + 1;
    burgh_wide_mask taken = burgh_wide_mask_and(
        group->waiting, burgh_wide_int_less(group->cells, burgh_wide_int_splat(end)));
    int32_t high = -burgh_wide_int_least(burgh_wide_int_select(
        taken, burgh_wide_int_subtract(zero, group->cells), burgh_wide_int_splat(-low)));
    list_runs(&group->pass, (uint32_t)low, (uint32_t)high);
    prefetch_ahead(group->pass.index, (uint32_t)high);
    group->seekers.limit = burgh_wide_select(taken, group->limit, burgh_wide_splat(-1));
    group->waiting = burgh_wide_mask_and_not(group->waiting, taken);
}

static void open_group(const burgh_neighbours *index, const burgh_neighbour_search *search,
                       uint32_t first, lane_group *group) {
    load_seekers(index, search, first, &group->seekers);
    group->limit = group->seekers.limit;
    group->waiting = burgh_wide_mask_and_not(
        burgh_wide_int_less(burgh_wide_int_lane_numbers(),
                            burgh_wide_int_splat((int32_t)(search->count - first))),
        burgh_wide_int_equal(group->seekers.place[0], burgh_wide_int_splat(BURGH_BODY_LOST)));
    group->pass.index = index;
    group->pass.seekers = &group->seekers;
    group->pass.tests = tests_for(index, search);
    group->pass.nearest = search->nearest;
}

/* Lanes outside a pass find nobody in it, so the passes of a group merge by taking the least. */
static void run_passes(lane_group *group) {
    group->rank_count = BURGH_WIDE_NAME(burgh_rank_by_keys)(&group->pass, group->slots);
    while (burgh_wide_mask_any(group->waiting)) {
        plan_pass(group);
        burgh_wide_int slots[BURGH_MAX_NEIGHBOURS];
        uint32_t count = BURGH_WIDE_NAME(burgh_rank_by_keys)(&group->pass, slots);
        for (uint32_t rank = 0; rank < count; rank++) {
            group->slots[rank] = rank < group->rank_count
                                     ? burgh_wide_int_min(group->slots[rank], slots[rank])
                                     : slots[rank];
        }
        group->rank_count = BURGH_MAX(group->rank_count, count);
    }
}

static void run_lists(lane_group *group, uint32_t first) {
    group->seekers.limit = burgh_wide_select(group->waiting, group->limit, burgh_wide_splat(-1));
    group->rank_count = BURGH_WIDE_NAME(burgh_rank_listed)(&group->pass, first, group->slots);
}

BURGH_INLINE burgh_wide metres_to(burgh_wide place_bits, burgh_wide_int own, burgh_wide quantum) {
    return burgh_wide_multiply(
        burgh_wide_from_int(burgh_wide_int_subtract(burgh_wide_to_bits(place_bits), own)), quantum);
}

static void fill_rank(const burgh_neighbours *index, const burgh_seekers *seekers,
                      burgh_wide_int slots, uint32_t first, burgh_neighbour_rank *rank) {
    burgh_wide_mask present = burgh_wide_int_less(slots, burgh_wide_int_splat(BURGH_NOBODY));
    int32_t lanes[LANES];
    burgh_wide_int_store(lanes, burgh_wide_int_and(slots, burgh_wide_int_from_mask(present)));
    const burgh_body_record *all = index->records.items;
    const void *records[LANES] = {all + lanes[0], all + lanes[1], all + lanes[2], all + lanes[3],
                                  all + lanes[4], all + lanes[5], all + lanes[6], all + lanes[7]};
    burgh_wide place[4];
    burgh_wide motion[4];
    burgh_wide_load_quads(records, 0, place);
    burgh_wide_load_quads(records, offsetof(burgh_body_record, velocity), motion);

    burgh_wide quantum = burgh_wide_splat(index->lattice.quantum);
    burgh_wide3 offset = {metres_to(place[0], seekers->place[0], quantum),
                          metres_to(place[1], seekers->place[1], quantum), burgh_wide_splat(0)};
    burgh_wide3 velocity = {motion[0], motion[1], burgh_wide_splat(0)};
    if (index->lattice.axes == 3) {
        offset.z = metres_to(place[2], seekers->place[2], quantum);
        velocity.z = motion[2];
    }
    offset = burgh_wide3_keep(present, offset);
    BURGH_WIDE3_STORE(rank->offset, first, offset);
    BURGH_WIDE3_STORE(rank->velocity, first, burgh_wide3_keep(present, velocity));
    burgh_wide_store(rank->radius + first, burgh_wide_keep(present, motion[3]));
    burgh_wide_store(rank->present + first, burgh_wide_keep(present, burgh_wide_splat(1)));
    burgh_wide_int_store((int32_t *)rank->id + first,
                         burgh_wide_to_bits(burgh_wide_keep(present, place[3])));
}

static void measure_rank(uint32_t group_count, burgh_neighbour_rank *rank) {
    for (uint32_t first = 0; first < group_count * LANES; first += LANES) {
        burgh_wide_store(rank->distance + first,
                         burgh_wide3_length(BURGH_WIDE3_LOAD(rank->offset, first)));
    }
}

static void clear_rank(uint32_t first, burgh_neighbour_rank *rank) {
    const burgh_wide3 zero = burgh_wide3_zero();
    BURGH_WIDE3_STORE(rank->offset, first, zero);
    BURGH_WIDE3_STORE(rank->velocity, first, zero);
    burgh_wide_store(rank->radius + first, zero.x);
    burgh_wide_store(rank->present + first, zero.x);
    burgh_wide_int_store((int32_t *)rank->id + first, burgh_wide_int_splat(0));
}

/* Each step is taken for all groups before the next, so that their waits overlap. */
uint32_t BURGH_WIDE_NAME(burgh_neighbours_search)(const burgh_neighbours *index,
                                                  const burgh_neighbour_search *search,
                                                  burgh_neighbour_rank *ranks) {
    lane_group groups[GROUPS];
    uint32_t group_count = (search->count + LANES - 1) / LANES;
    for (uint32_t group = 0; group < group_count; group++) {
        open_group(index, search, group * LANES, &groups[group]);
    }
    bool is_listed = index->def.candidates != NULL;
    for (uint32_t group = 0; group < group_count && !is_listed; group++) {
        groups[group].cells = cells_of(&index->lattice, groups[group].seekers.place);
        plan_pass(&groups[group]);
    }
    uint32_t most = 0;
    for (uint32_t group = 0; group < group_count; group++) {
        if (is_listed) {
            run_lists(&groups[group], search->first + group * LANES);
        } else {
            run_passes(&groups[group]);
        }
        most = BURGH_MAX(most, groups[group].rank_count);
    }
    for (uint32_t rank = 0; rank < most; rank++) {
        for (uint32_t group = 0; group < group_count; group++) {
            if (rank < groups[group].rank_count) {
                fill_rank(index, &groups[group].seekers, groups[group].slots[rank], group * LANES,
                          &ranks[rank]);
            } else {
                clear_rank(group * LANES, &ranks[rank]);
            }
        }
        measure_rank(group_count, &ranks[rank]);
    }
    return most;
}
