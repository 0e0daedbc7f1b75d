/* Ranks the candidates of a pass for eight seekers at once.

   The quick way replaces the last bits of each measure with the candidate's number, so that min and
   max alone sort both. Where that leaves two of a lane's best level with each other, or one with
   the range, the pass is ranked again the exact way. So the answer is always that of the full
   measure, with ties to the lower id. */
#include "base/wide_keys.h"
#include "spatial/neighbours/measure.h"

enum {
    BLOCK = 8, /* Keys that one sorting network takes. */
    SORTED_AT_ONCE = BLOCK * BURGH_KEY_GROUPS,
    KEY_ROOM = 256, /* Keys that may pile up before all but the best are dropped. */
    MOST_KEPT = 40, /* One more than the most neighbours, in whole blocks. */
    MOST_NUMBER_BITS = 14,
    CRUSH_CANDIDATES = 256 /* Past this many, the tree of a crush is quicker than a scan. */
};

BURGH_INLINE void order_pair(burgh_wide_keys *keys, int low, int high) {
    burgh_wide_keys least = burgh_wide_keys_min(keys[low], keys[high]);
    keys[high] = burgh_wide_keys_max(keys[low], keys[high]);
    keys[low] = least;
}

BURGH_INLINE void order_two_pairs(burgh_wide_keys *keys, int low, int high, int step) {
    order_pair(keys, low, high);
    order_pair(keys, low + step, high + step);
}

/* Batcher's odd-even merge sort. */
BURGH_INLINE void sort_block(burgh_wide_keys *keys) {
    order_two_pairs(keys, 0, 1, 4);
    order_two_pairs(keys, 2, 3, 4);
    order_two_pairs(keys, 0, 2, 4);
    order_two_pairs(keys, 1, 3, 4);
    order_two_pairs(keys, 1, 2, 4);
    order_two_pairs(keys, 0, 4, 1);
    order_two_pairs(keys, 2, 6, 1);
    order_two_pairs(keys, 2, 4, 1);
    order_two_pairs(keys, 1, 2, 2);
    order_pair(keys, 5, 6);
}

/* The lesser of each key and its mirror in the other block are the best eight, and they rise and
   then fall, which three rounds sort. */
BURGH_INLINE void keep_best(burgh_wide_keys *best, const burgh_wide_keys *block) {
    best[0] = burgh_wide_keys_min(best[0], block[7]);
    best[1] = burgh_wide_keys_min(best[1], block[6]);
    best[2] = burgh_wide_keys_min(best[2], block[5]);
    best[3] = burgh_wide_keys_min(best[3], block[4]);
    best[4] = burgh_wide_keys_min(best[4], block[3]);
    best[5] = burgh_wide_keys_min(best[5], block[2]);
    best[6] = burgh_wide_keys_min(best[6], block[1]);
    best[7] = burgh_wide_keys_min(best[7], block[0]);
    order_two_pairs(best, 0, 4, 1);
    order_two_pairs(best, 2, 6, 1);
    order_two_pairs(best, 0, 2, 4);
    order_two_pairs(best, 1, 3, 4);
    order_two_pairs(best, 0, 1, 4);
    order_two_pairs(best, 2, 3, 4);
}

BURGH_INLINE void load_sorted(const burgh_wide_int *keys, burgh_wide_keys *block) {
    for (uint32_t key = 0; key < BLOCK; key++) {
        block[key] = burgh_wide_keys_load(keys + key * BURGH_KEY_GROUPS);
    }
    sort_block(block);
}

/* Each group of a register finds the best of its share of the keys, and then the groups merge. */
static void select_block(const burgh_wide_int *keys, uint32_t count, burgh_wide_int *selected) {
    burgh_wide_keys best[BLOCK], block[BLOCK];
    load_sorted(keys, best);
    for (uint32_t first = SORTED_AT_ONCE; first < count; first += SORTED_AT_ONCE) {
        load_sorted(keys + first, block);
        keep_best(best, block);
    }
#if BURGH_KEY_GROUPS == 2
    for (uint32_t key = 0; key < BLOCK; key++) {
        block[key] = burgh_wide_keys_swap_groups(best[key]);
    }
    keep_best(best, block);
#endif
    for (uint32_t key = 0; key < BLOCK; key++) {
        selected[key] = burgh_wide_keys_first_group(best[key]);
    }
}

/* Writes at least the `wanted` least keys in order, or all if there are fewer, and spoils `keys`.
   Those past `last_key` become nobody. Returns how many it wrote. */
static uint32_t select_keys(burgh_wide_int *keys, uint32_t count, uint32_t wanted,
                            burgh_wide_int last_key, burgh_wide_int *best) {
    const burgh_wide_int nobody = burgh_wide_int_splat(BURGH_NOBODY);
    for (uint32_t spare = 0; spare < SORTED_AT_ONCE; spare++) {
        keys[count + spare] = nobody;
    }
    for (uint32_t kept = BLOCK;; kept += BLOCK) {
        select_block(keys, count, best + kept - BLOCK);
        for (uint32_t key = kept - BLOCK; key < kept; key++) {
            best[key] =
                burgh_wide_int_select(burgh_wide_int_less(last_key, best[key]), nobody, best[key]);
        }
        if (kept >= wanted || burgh_is_nobody(best[kept - 1])) {
            return kept;
        }
        for (uint32_t key = 0; key < count; key++) {
            keys[key] = burgh_wide_int_select(burgh_wide_int_less(best[kept - 1], keys[key]),
                                              keys[key], nobody);
        }
    }
}

/* As add_keys, where the squared distance is all that counts. It takes a candidate for each group
   of a register, so it may read a record and write a key too many. */
BURGH_INLINE void add_plain_keys(const burgh_seekers *seekers, uint32_t axes,
                                 const burgh_body_record *records, uint32_t count,
                                 int32_t first_number, int32_t number_mask, burgh_wide_int *keys) {
    const burgh_wide_keys own[] = {
        burgh_wide_keys_repeat(seekers->place[0]), burgh_wide_keys_repeat(seekers->place[1]),
        burgh_wide_keys_repeat(seekers->place[2]), burgh_wide_keys_repeat(seekers->id)};
    const burgh_wide_keys measure_mask =
        burgh_wide_keys_splat(BURGH_NOBODY - number_mask, BURGH_NOBODY - number_mask);
    burgh_wide_keys number = burgh_wide_keys_splat(first_number, first_number + 1);
    for (size_t first = 0; first < count; first += BURGH_KEY_GROUPS) {
        const burgh_body_record *one = &records[first];
        const burgh_body_record *next = one + BURGH_KEY_GROUPS - 1;
        burgh_wide_keys measure = number;
        for (uint32_t axis = 0; axis < axes; axis++) {
            burgh_wide_keys square = burgh_wide_keys_square(burgh_wide_keys_subtract(
                burgh_wide_keys_splat(one->place[axis], next->place[axis]), own[axis]));
            measure = axis == 0 ? square : burgh_wide_keys_add_floats(square, measure);
        }
        measure = burgh_wide_keys_or(
            measure, burgh_wide_keys_equal(
                         burgh_wide_keys_splat((int32_t)one->id, (int32_t)next->id), own[3]));
        burgh_wide_keys_store(
            keys + first, burgh_wide_keys_or(burgh_wide_keys_and(measure, measure_mask), number));
        number =
            burgh_wide_keys_add(number, burgh_wide_keys_splat(BURGH_KEY_GROUPS, BURGH_KEY_GROUPS));
    }
}

/* Adds a key for each candidate. Most are in somebody's range, and sorting the others to the end
   costs less than leaving them out. One that is not seen is beyond any range. */
BURGH_INLINE burgh_wide_int *add_keys(const burgh_pass *pass, uint32_t tests, uint32_t first,
                                      uint32_t count, int32_t first_number, int32_t number_mask,
                                      burgh_wide_int *keys) {
    const burgh_seekers seekers = *pass->seekers;
    const burgh_lattice *lattice = &pass->index->lattice;
    const burgh_body_record *candidate = pass->index->records.items + first;
    if ((tests & ~(uint32_t)BURGH_MEASURE_HEIGHT) == 0) {
        add_plain_keys(&seekers, tests != 0 ? 3 : 2, candidate, count, first_number, number_mask,
                       keys);
        return keys + count;
    }
    const burgh_wide_int measure_mask = burgh_wide_int_splat(BURGH_NOBODY - number_mask);
    burgh_wide_int number = burgh_wide_int_splat(first_number);
    for (const burgh_body_record *end = candidate + count; candidate < end; candidate++) {
        burgh_wide_int measure;
        const burgh_candidate lanes = burgh_candidate_for_all(lattice, candidate);
        burgh_wide_int unseen = burgh_wide_int_from_mask(
            burgh_measure(lattice, tests | BURGH_MEASURE_ANY_RANGE, &seekers, &lanes, &measure));
        *keys++ = burgh_wide_int_or(
            burgh_wide_int_and(burgh_wide_int_or(measure, unseen), measure_mask), number);
        number = burgh_wide_int_add(number, burgh_wide_int_splat(1));
    }
    return keys;
}

BURGH_INLINE burgh_wide_int last_key_in_range(const burgh_pass *pass, int32_t number_mask) {
    return burgh_wide_int_or(burgh_wide_to_bits(pass->seekers->limit),
                             burgh_wide_int_splat(number_mask));
}

/* Returns how many keys it wrote to `best`. */
BURGH_INLINE uint32_t find_best_keys(const burgh_pass *pass, uint32_t tests, int32_t number_mask,
                                     burgh_wide_int *best) {
    _Alignas(64) burgh_wide_int keys[KEY_ROOM + SORTED_AT_ONCE];
    burgh_wide_int *end = keys;
    const burgh_wide_int last_key = last_key_in_range(pass, number_mask);
    uint32_t number = 0;
    for (uint32_t run = 0; run < pass->run_count; run++) {
        for (uint32_t done = 0; done < pass->runs[run].count;) {
            if (end - keys > KEY_ROOM / 2) {
                uint32_t kept =
                    select_keys(keys, (uint32_t)(end - keys), pass->nearest + 1, last_key, best);
                memcpy(keys, best, kept * sizeof *keys);
                end = keys + kept;
            }
            uint32_t count = BURGH_MIN(pass->runs[run].count - done, KEY_ROOM / 2);
            end = add_keys(pass, tests, pass->runs[run].first + done, count, (int32_t)number,
                           number_mask, end);
            done += count;
            number += count;
        }
    }
    return end == keys
               ? 0
               : select_keys(keys, (uint32_t)(end - keys), pass->nearest + 1, last_key, best);
}

static uint32_t find_best_keys_for_tests(const burgh_pass *pass, int32_t number_mask,
                                         burgh_wide_int *best) {
    switch (pass->tests) {
    case 0:
        return find_best_keys(pass, 0, number_mask, best);
    case BURGH_MEASURE_HEIGHT:
        return find_best_keys(pass, BURGH_MEASURE_HEIGHT, number_mask, best);
    case BURGH_MEASURE_LEVEL:
        return find_best_keys(pass, BURGH_MEASURE_LEVEL, number_mask, best);
    case BURGH_MEASURE_BODY_SIZE:
        return find_best_keys(pass, BURGH_MEASURE_BODY_SIZE, number_mask, best);
    case BURGH_MEASURE_BODY_SIZE | BURGH_MEASURE_LEVEL:
        return find_best_keys(pass, BURGH_MEASURE_BODY_SIZE | BURGH_MEASURE_LEVEL, number_mask,
                              best);
    default:
        return find_best_keys(pass, pass->tests, number_mask, best);
    }
}

/* Candidates are numbered through the runs, so a number past a run's start skips the gap too. */
static void skip_gaps(const burgh_pass *pass, const burgh_wide_int *numbers, uint32_t count,
                      burgh_wide_int *slots) {
    uint32_t number = 0;
    for (uint32_t run = 1; run < pass->run_count; run++) {
        number += pass->runs[run - 1].count;
        uint32_t end = pass->runs[run - 1].first + pass->runs[run - 1].count;
        burgh_wide_int before = burgh_wide_int_splat((int32_t)number - 1);
        burgh_wide_int gap = burgh_wide_int_splat((int32_t)(pass->runs[run].first - end));
        for (uint32_t rank = 0; rank < count; rank++) {
            burgh_wide_int past =
                burgh_wide_int_from_mask(burgh_wide_int_less(before, numbers[rank]));
            slots[rank] = burgh_wide_int_add(slots[rank], burgh_wide_int_and(past, gap));
        }
    }
}

static bool is_in_crush(const burgh_pass *pass) {
    return pass->candidate_count > CRUSH_CANDIDATES && pass->index->boxes.count > 0;
}

uint32_t BURGH_WIDE_NAME(burgh_rank_by_keys)(const burgh_pass *pass, burgh_wide_int *slots) {
    uint32_t number_bits = burgh_highest_bit(pass->candidate_count | 1) + 1;
    if (number_bits > MOST_NUMBER_BITS || is_in_crush(pass)) {
        return BURGH_WIDE_NAME(burgh_rank_exactly)(pass, slots);
    }
    const int32_t number_mask = (1 << number_bits) - 1;
    burgh_wide_int best[MOST_KEPT];
    uint32_t kept = find_best_keys_for_tests(pass, number_mask, best);

    const burgh_wide_int nobody = burgh_wide_int_splat(BURGH_NOBODY);
    const burgh_wide_int low_bits = burgh_wide_int_splat(number_mask);
    const burgh_wide_int last_key = last_key_in_range(pass, number_mask);
    burgh_wide_mask in_doubt = burgh_wide_int_less(nobody, nobody);
    burgh_wide_int numbers[BURGH_MAX_NEIGHBOURS];
    uint32_t count = 0;
    for (; count < BURGH_MIN(kept, pass->nearest) && !burgh_is_nobody(best[count]); count++) {
        burgh_wide_mask absent = burgh_wide_int_equal(best[count], nobody);
        burgh_wide_int after =
            burgh_wide_int_min(burgh_wide_int_or(best[count + 1], low_bits), last_key);
        in_doubt = burgh_wide_mask_or(
            in_doubt, burgh_wide_int_equal(burgh_wide_int_or(best[count], low_bits), after));
        numbers[count] = burgh_wide_int_or(burgh_wide_int_and(best[count], low_bits),
                                           burgh_wide_int_from_mask(absent));
        slots[count] = burgh_wide_int_select(
            absent, nobody,
            burgh_wide_int_add(numbers[count], burgh_wide_int_splat((int32_t)pass->runs[0].first)));
    }
    if (burgh_wide_mask_any(in_doubt)) {
        return BURGH_WIDE_NAME(burgh_rank_exactly)(pass, slots);
    }
    skip_gaps(pass, numbers, count, slots);
    return count;
}

typedef struct ranked {
    burgh_wide_int measure, id, slot;
} ranked;

BURGH_INLINE burgh_wide_mask goes_before(const ranked *left, const ranked *right) {
    burgh_wide_mask wins_tie =
        burgh_wide_mask_and(burgh_wide_int_equal(left->measure, right->measure),
                            burgh_wide_int_less(left->id, right->id));
    return burgh_wide_mask_or(burgh_wide_int_less(left->measure, right->measure), wins_tie);
}

BURGH_INLINE ranked select_ranked(burgh_wide_mask mask, const ranked *chosen, const ranked *other) {
    return (ranked){burgh_wide_int_select(mask, chosen->measure, other->measure),
                    burgh_wide_int_select(mask, chosen->id, other->id),
                    burgh_wide_int_select(mask, chosen->slot, other->slot)};
}

/* In each lane where `seen` holds, moves the worse ranks down one to make room. */
static void insert_ranked(ranked *best, uint32_t count, const ranked *candidate,
                          burgh_wide_mask seen) {
    uint32_t rank = count - 1;
    burgh_wide_mask beats = burgh_wide_mask_and(seen, goes_before(candidate, &best[rank]));
    for (; rank > 0 && burgh_wide_mask_any(beats); rank--) {
        burgh_wide_mask beats_next =
            burgh_wide_mask_and(beats, goes_before(candidate, &best[rank - 1]));
        ranked incoming = select_ranked(beats_next, &best[rank - 1], candidate);
        best[rank] = select_ranked(beats, &incoming, &best[rank]);
        beats = beats_next;
    }
    best[rank] = select_ranked(beats, candidate, &best[rank]);
}

/* Ranks those of the pass's candidates that are in a range of slots. */
static void rank_slots(const burgh_pass *pass, uint32_t first, uint32_t end, ranked *best) {
    for (uint32_t run = 0; run < pass->run_count; run++) {
        uint32_t run_end = BURGH_MIN(pass->runs[run].first + pass->runs[run].count, end);
        for (uint32_t slot = BURGH_MAX(pass->runs[run].first, first); slot < run_end; slot++) {
            const burgh_candidate lanes =
                burgh_candidate_for_all(&pass->index->lattice, &pass->index->records.items[slot]);
            ranked candidate = {.id = lanes.id, .slot = burgh_wide_int_splat((int32_t)slot)};
            burgh_wide_mask unseen = burgh_measure(&pass->index->lattice, pass->tests,
                                                   pass->seekers, &lanes, &candidate.measure);
            insert_ranked(best, pass->nearest, &candidate, burgh_wide_mask_not(unseen));
        }
    }
}

/* Nobody in a box ranks before this: its nearest point, largest radius and lowest id. Rounding
   keeps that so, since the sums are those of the measure itself. */
static ranked best_in_box(const burgh_pass *pass, size_t number, size_t first, size_t count) {
    const burgh_wide_int nobody = burgh_wide_int_splat(BURGH_NOBODY);
    ranked bound = {nobody, nobody, nobody};
    bool has_candidates = false;
    for (uint32_t run = 0; run < pass->run_count; run++) {
        has_candidates |= pass->runs[run].first < first + count &&
                          first < pass->runs[run].first + pass->runs[run].count;
    }
    if (!has_candidates) {
        return bound;
    }
    const burgh_record_box *box = &pass->index->boxes.items[number];
    burgh_seekers moved = *pass->seekers;
    moved.id = nobody;
    for (int axis = 0; axis < 3; axis++) {
        burgh_wide_int low = burgh_wide_int_splat(box->low.place[axis]);
        burgh_wide_int nearest = burgh_wide_int_min(burgh_wide_int_max(moved.place[axis], low),
                                                    burgh_wide_int_splat(box->high[axis]));
        moved.place[axis] =
            burgh_wide_int_subtract(moved.place[axis], burgh_wide_int_subtract(nearest, low));
    }
    uint32_t tests =
        pass->tests & (BURGH_MEASURE_HEIGHT | BURGH_MEASURE_LEVEL | BURGH_MEASURE_BODY_SIZE);
    const burgh_candidate corner = burgh_candidate_for_all(&pass->index->lattice, &box->low);
    burgh_wide_int measure;
    burgh_wide_mask unseen = burgh_measure(&pass->index->lattice, tests, &moved, &corner, &measure);
    bound.measure = burgh_wide_int_select(unseen, nobody, measure);
    bound.id = burgh_wide_int_select(unseen, nobody, burgh_wide_int_splat((int32_t)box->low.id));
    return bound;
}

/* Goes down the tree from a box round `count` slots, into the more promising half first. */
static void rank_box(const burgh_pass *pass, size_t number, size_t first, size_t count,
                     ranked *best) {
    if (count == BURGH_RECORDS_A_LEAF) {
        rank_slots(pass, (uint32_t)first, (uint32_t)(first + count), best);
        return;
    }
    count /= 2;
    const ranked bounds[] = {best_in_box(pass, 2 * number, first, count),
                             best_in_box(pass, 2 * number + 1, first + count, count)};
    size_t better = burgh_count_ones(burgh_wide_mask_bits(goes_before(&bounds[1], &bounds[0]))) >
                    burgh_count_ones(burgh_wide_mask_bits(goes_before(&bounds[0], &bounds[1])));
    for (size_t turn = 0; turn < 2; turn++) {
        size_t half = turn ^ better;
        if (burgh_wide_mask_any(goes_before(&bounds[half], &best[pass->nearest - 1]))) {
            rank_box(pass, 2 * number + half, first + half * count, count, best);
        }
    }
}

uint32_t BURGH_WIDE_NAME(burgh_rank_exactly)(const burgh_pass *pass, burgh_wide_int *slots) {
    const burgh_wide_int nobody = burgh_wide_int_splat(BURGH_NOBODY);
    ranked best[BURGH_MAX_NEIGHBOURS];
    for (uint32_t rank = 0; rank < BURGH_MAX_NEIGHBOURS; rank++) {
        best[rank] = (ranked){nobody, nobody, nobody};
    }
    if (is_in_crush(pass)) {
        rank_box(pass, 1, 0, (size_t)pass->index->boxes.count / 2 * BURGH_RECORDS_A_LEAF, best);
    } else {
        rank_slots(pass, 0, UINT32_MAX, best);
    }
    uint32_t count = 0;
    for (; count < pass->nearest && !burgh_is_nobody(best[count].slot); count++) {
        slots[count] = best[count].slot;
    }
    return count;
}

static burgh_candidate load_candidates(const burgh_neighbours *index, const int32_t *slots) {
    const burgh_body_record *all = index->records.items;
    const void *records[] = {all + slots[0], all + slots[1], all + slots[2], all + slots[3],
                             all + slots[4], all + slots[5], all + slots[6], all + slots[7]};
    burgh_wide place[4];
    burgh_wide motion[4];
    burgh_wide_load_quads(records, 0, place);
    burgh_wide_load_quads(records, offsetof(burgh_body_record, velocity), motion);
    burgh_wide smaller_by =
        burgh_wide_subtract(burgh_wide_splat(index->lattice.largest_radius), motion[3]);
    return (burgh_candidate){
        {burgh_wide_to_bits(place[0]), burgh_wide_to_bits(place[1]), burgh_wide_to_bits(place[2])},
        burgh_wide_to_bits(place[3]),
        burgh_wide_to_bits(motion[2]),
        burgh_wide_multiply(smaller_by, burgh_wide_splat(index->lattice.per_quantum))};
}

/* Each seeker takes the candidates after itself, and then those before. */
uint32_t BURGH_WIDE_NAME(burgh_rank_listed)(const burgh_pass *pass, uint32_t first,
                                            burgh_wide_int *slots) {
    const burgh_candidates *lists = pass->index->def.candidates;
    const burgh_wide_int nobody = burgh_wide_int_splat(BURGH_NOBODY);
    const burgh_wide_int one = burgh_wide_int_splat(1);
    const burgh_wide_int firsts = burgh_wide_int_load((const int32_t *)lists->firsts + first);
    const burgh_wide_int ends = burgh_wide_int_load((const int32_t *)lists->ends + first);
    burgh_wide_int next = pass->seekers->id;
    ranked best[BURGH_MAX_NEIGHBOURS];
    uint32_t count = 0;
    for (burgh_wide_int left = burgh_wide_int_subtract(ends, firsts);
         burgh_wide_mask_any(burgh_wide_int_less(one, left));
         left = burgh_wide_int_subtract(left, one)) {
        burgh_wide_mask listed = burgh_wide_int_less(one, left);
        next = burgh_wide_int_add(next, one);
        next = burgh_wide_int_select(burgh_wide_int_less(next, ends), next, firsts);
        int32_t lanes[BURGH_WIDE_LANES];
        burgh_wide_int_store(lanes, next);
        const burgh_candidate other = load_candidates(pass->index, lanes);
        ranked candidate = {.id = other.id, .slot = other.id};
        burgh_wide_mask unseen = burgh_measure(&pass->index->lattice, pass->tests, pass->seekers,
                                               &other, &candidate.measure);
        burgh_wide_mask seen = burgh_wide_mask_and_not(
            burgh_wide_mask_and_not(listed, unseen),
            burgh_wide_int_equal(other.place[0], burgh_wide_int_splat(BURGH_BODY_LOST)));
        if (count < pass->nearest) {
            best[count++] = (ranked){nobody, nobody, nobody};
        }
        insert_ranked(best, count, &candidate, seen);
    }
    uint32_t filled = 0;
    for (; filled < count && !burgh_is_nobody(best[filled].slot); filled++) {
        slots[filled] = best[filled].slot;
    }
    return filled;
}
