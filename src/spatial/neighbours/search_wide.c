/* Searches for a batch, eight seekers at a time: those in nearby cells share a pass over the rows
   around them, and then their neighbours' records are turned into columns. */
#include "spatial/neighbours/measure.h"

enum { LANES = BURGH_WIDE_LANES, GROUPS = BURGH_BATCH_SIZE / LANES };

/* Eight seekers, and what they have found. */
typedef struct lane_group {
    burgh_seekers seekers;
    burgh_wide_int slots[BURGH_MAX_NEIGHBOURS];
    uint32_t rank_count;
} lane_group;

static uint32_t tests_for(const burgh_neighbours *index, const burgh_search *search) {
    const burgh_lattice *lattice = &index->lattice;
    return (lattice->axes == 3 ? BURGH_MEASURE_HEIGHT : 0) |
           (lattice->has_levels ? BURGH_MEASURE_LEVEL : 0) |
           (search->headings != NULL ? BURGH_MEASURE_VIEW : 0) |
           ((index->def.flags & BURGH_NEIGHBOURS_BODY_SIZE) != 0 ? BURGH_MEASURE_BODY_SIZE : 0) |
           (lattice->cramped ? BURGH_MEASURE_SHORTER_WAY : 0);
}

/* Lanes past the end of the batch repeat its last agent. */
static void find_own_records(const burgh_neighbours *index, const burgh_search *search,
                             uint32_t first, burgh_body_record *spare, const void **records) {
    for (uint32_t lane = 0; lane < LANES; lane++) {
        uint32_t agent = BURGH_MIN(first + lane, search->count - 1);
        if (search->ids != NULL) {
            uint32_t id = search->ids[agent];
            spare[lane] =
                burgh_lattice_record(&index->lattice, &index->def.spans[id / BURGH_SPAN_ROWS], id);
            records[lane] = &spare[lane];
        } else {
            uint32_t place = search->first + agent;
            records[lane] =
                &index->records
                     .items[index->lattice.wraps ? index->order_slots.items[place] : place];
        }
    }
}

static void load_seekers(const burgh_neighbours *index, const burgh_search *search, uint32_t first,
                         burgh_seekers *seekers) {
    burgh_body_record spare[LANES];
    const void *records[LANES];
    find_own_records(index, search, first, spare, records);
    burgh_wide columns[4];
    burgh_wide_load_quads(records, 0, columns);
    *seekers =
        (burgh_seekers){.place = {burgh_wide_to_bits(columns[0]), burgh_wide_to_bits(columns[1]),
                                  burgh_wide_to_bits(columns[2])},
                        .id = burgh_wide_to_bits(columns[3]),
                        .heading = burgh_wide3_zero(),
                        .view_cosine = burgh_wide_splat(search->view_cosine)};
    const burgh_lattice *lattice = &index->lattice;
    burgh_wide scale = burgh_wide_splat((float)lattice->quanta_per_metre);
    if ((index->def.flags & BURGH_NEIGHBOURS_BODY_SIZE) != 0) {
        burgh_wide_load_quads(records, offsetof(burgh_body_record, velocity), columns);
        burgh_wide reach = burgh_wide_splat(index->def.distance + lattice->largest_radius);
        seekers->limit = burgh_wide_multiply(burgh_wide_add(reach, columns[3]), scale);
    } else {
        burgh_wide reach = burgh_wide_multiply(burgh_wide_splat(index->def.distance), scale);
        seekers->limit = burgh_wide_multiply(reach, reach);
    }
    if (search->headings != NULL) {
        seekers->heading = BURGH_WIDE3_LOAD(*search->headings, first);
    }
}

/* As burgh_lattice_cell. */
static burgh_wide_int cells_of(const burgh_lattice *lattice, const burgh_seekers *seekers) {
    burgh_wide_int cell = burgh_wide_int_splat(0);
    for (uint32_t axis = 0; axis < lattice->axes; axis++) {
        burgh_wide_int along =
            burgh_wide_to_int(burgh_wide_multiply(burgh_wide_from_int(seekers->place[axis]),
                                                  burgh_wide_splat(lattice->cell_scale[axis])));
        int32_t stride = axis == 0 ? 1 : (int32_t)lattice->stride[axis];
        cell =
            burgh_wide_int_add(cell, burgh_wide_int_multiply(along, burgh_wide_int_splat(stride)));
    }
    return burgh_wide_int_and(cell, burgh_wide_int_splat((int32_t)lattice->cell_mask));
}

BURGH_INLINE void add_run(burgh_pass *pass, uint32_t first_cell, uint32_t end_cell) {
    const uint32_t *starts = pass->index->cell_starts.items;
    uint32_t count = starts[end_cell] - starts[first_cell];
    pass->runs[pass->run_count].first = starts[first_cell];
    pass->runs[pass->run_count].count = count;
    pass->run_count += count > 0;
    pass->candidate_count += count;
}

static void list_runs(burgh_pass *pass, uint32_t low_cell, uint32_t high_cell) {
    const burgh_lattice *lattice = &pass->index->lattice;
    uint32_t cell_count = lattice->cell_mask + 1;
    uint32_t length = high_cell - low_cell + 2 * lattice->cell_reach + 1;
    pass->run_count = pass->candidate_count = 0;
    for (uint32_t row = 0; row < lattice->row_count; row++) {
        uint32_t first =
            (low_cell - lattice->cell_reach + lattice->row_offsets[row]) & lattice->cell_mask;
        add_run(pass, first, BURGH_MIN(first + length, cell_count));
        if (first + length > cell_count) {
            add_run(pass, 0, first + length - cell_count);
        }
    }
}

/* Chooses the waiting lanes for the next pass: the one in the lowest cell, and those near it. */
static burgh_wide_mask plan_pass(burgh_pass *pass, burgh_wide_int cells, burgh_wide_mask waiting) {
    int32_t lanes[LANES];
    burgh_wide_int_store(lanes,
                         burgh_wide_int_select(waiting, cells, burgh_wide_int_splat(INT32_MAX)));
    int32_t low = INT32_MAX;
    for (int lane = 0; lane < LANES; lane++) {
        low = BURGH_MIN(low, lanes[lane]);
    }
    int32_t end = low + (int32_t)pass->index->lattice.widest_pass + 1;
    burgh_wide_mask taken =
        burgh_wide_mask_and(waiting, burgh_wide_int_less(cells, burgh_wide_int_splat(end)));
    burgh_wide_int_store(lanes, burgh_wide_int_and(cells, burgh_wide_int_from_mask(taken)));
    int32_t high = 0;
    for (int lane = 0; lane < LANES; lane++) {
        high = BURGH_MAX(high, lanes[lane]);
    }
    list_runs(pass, (uint32_t)low, (uint32_t)high);
    return taken;
}

/* Lanes outside a pass find nobody in it, so the passes of a group merge by taking the least. */
static void add_later_pass(lane_group *group, const burgh_pass *pass) {
    burgh_wide_int slots[BURGH_MAX_NEIGHBOURS];
    uint32_t count = BURGH_WIDE_NAME(burgh_rank_by_keys)(pass, slots);
    for (uint32_t rank = 0; rank < count; rank++) {
        group->slots[rank] = rank < group->rank_count
                                 ? burgh_wide_int_min(group->slots[rank], slots[rank])
                                 : slots[rank];
    }
    group->rank_count = BURGH_MAX(group->rank_count, count);
}

static void search_group(burgh_pass *pass, uint32_t agents, lane_group *group) {
    burgh_seekers *seekers = &group->seekers;
    const burgh_wide limit = seekers->limit;
    burgh_wide_int cells = cells_of(&pass->index->lattice, seekers);
    burgh_wide_mask waiting = burgh_wide_mask_and_not(
        burgh_wide_int_less(burgh_wide_int_lane_numbers(), burgh_wide_int_splat((int32_t)agents)),
        burgh_wide_int_equal(seekers->place[0], burgh_wide_int_splat(BURGH_BODY_LOST)));
    pass->seekers = seekers;
    group->rank_count = 0;
    while (burgh_wide_mask_any(waiting)) {
        burgh_wide_mask taken = plan_pass(pass, cells, waiting);
        seekers->limit = burgh_wide_select(taken, limit, burgh_wide_splat(-1));
        if (group->rank_count == 0) {
            group->rank_count = BURGH_WIDE_NAME(burgh_rank_by_keys)(pass, group->slots);
        } else {
            add_later_pass(group, pass);
        }
        waiting = burgh_wide_mask_and_not(waiting, taken);
    }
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
    burgh_wide_store(rank->distance + first, burgh_wide3_length(offset));
    burgh_wide_store(rank->radius + first, burgh_wide_keep(present, motion[3]));
    burgh_wide_store(rank->present + first, burgh_wide_keep(present, burgh_wide_splat(1)));
    burgh_wide_int_store((int32_t *)rank->id + first,
                         burgh_wide_to_bits(burgh_wide_keep(present, place[3])));
}

static void clear_rank(uint32_t first, burgh_neighbour_rank *rank) {
    const burgh_wide3 zero = burgh_wide3_zero();
    BURGH_WIDE3_STORE(rank->offset, first, zero);
    BURGH_WIDE3_STORE(rank->velocity, first, zero);
    burgh_wide3_store(rank->distance + first, rank->radius + first, rank->present + first, zero);
    burgh_wide_int_store((int32_t *)rank->id + first, burgh_wide_int_splat(0));
}

uint32_t BURGH_WIDE_NAME(burgh_neighbours_search)(const burgh_neighbours *index,
                                                  const burgh_search *search,
                                                  burgh_neighbour_rank *ranks) {
    burgh_pass pass = {
        .index = index, .tests = tests_for(index, search), .nearest = search->nearest};
    uint32_t filled[GROUPS];
    uint32_t most = 0;
    for (uint32_t first = 0; first < search->count; first += LANES) {
        lane_group group;
        load_seekers(index, search, first, &group.seekers);
        search_group(&pass, search->count - first, &group);
        for (uint32_t rank = 0; rank < group.rank_count; rank++) {
            fill_rank(index, &group.seekers, group.slots[rank], first, &ranks[rank]);
        }
        filled[first / LANES] = group.rank_count;
        most = BURGH_MAX(most, group.rank_count);
    }
    for (uint32_t first = 0; first < search->count; first += LANES) {
        for (uint32_t rank = filled[first / LANES]; rank < most; rank++) {
            clear_rank(first, &ranks[rank]);
        }
    }
    return most;
}
