/* Answers a request from the hierarchy: climbs from both ends, then unpacks the arcs of the best
 * meeting.
 *
 * A climb skips each node that the landmarks show cannot be on a way within some limit. The limit
 * starts just above the least that the way could cost, and is raised until a way is found within
 * it. The climb keeps keys only, with no branch for each arc. The arcs that were used are found
 * afterwards, which also shows whether any other way ties. */
#include "nav/routes/hierarchy.h"

#define NO_LIMIT (BURGH_KEY_NONE - 1)

/* The ancestors of one end, by depth. */
typedef struct chain {
    const burgh_hierarchy *hierarchy;
    const burgh_metric *metric;
    const burgh_route_end *end;
    uint64_t *keys;
    uint64_t *climbed_at; /* The key that each node had when its arcs were last offered. */
    uint64_t *least_left;
    uint32_t *nodes;
    uint32_t *climbed; /* The depths of the nodes whose arcs were offered. */
    uint32_t count, climbed_count;
    burgh_landmark_keys low,
        high; /* The other end's: the lesser and the greater of its junctions'. */
} chain;

enum { KEYS_A_DEPTH = 3 };

bool burgh_climb_reserve(const burgh_allocator *allocator, uint32_t height, burgh_climb *climb) {
    if (height <= climb->height) {
        return true;
    }
    burgh_climb_release(allocator, climb);
    climb->keys = burgh_allocate(allocator, height, sizeof *climb->keys * 2 * KEYS_A_DEPTH);
    climb->nodes = burgh_allocate(allocator, height, 4 * sizeof *climb->nodes);
    climb->height = climb->keys != NULL && climb->nodes != NULL ? height : 0;
    return climb->height > 0;
}

void burgh_climb_release(const burgh_allocator *allocator, burgh_climb *climb) {
    burgh_release(allocator, climb->keys);
    burgh_release(allocator, climb->nodes);
    *climb = (burgh_climb){0};
}

/* A street's ends are neighbours, so the higher is an ancestor of the lower. */
static void start_chain(chain *side, const burgh_climb *climb, size_t which) {
    const burgh_hierarchy *hierarchy = side->hierarchy;
    uint32_t ends[2] = {hierarchy->nodes[side->end->junctions[0]],
                        hierarchy->nodes[side->end->junctions[1]]};
    uint32_t node = BURGH_MIN(ends[0], ends[1]);
    uint32_t count = hierarchy->depths[node] + 1U;
    side->count = count;
    side->nodes = climb->nodes + which * climb->height * 2;
    side->climbed = side->nodes + count;
    side->keys = climb->keys + which * climb->height * KEYS_A_DEPTH;
    side->climbed_at = side->keys + count;
    side->least_left = side->climbed_at + count;
    for (uint32_t depth = 0; depth < count; depth++) {
        side->keys[depth] = BURGH_KEY_NONE;
        side->climbed_at[depth] = BURGH_KEY_NONE;
    }
    const uint32_t *parents = hierarchy->parents;
    for (uint32_t depth = count; depth > 0; node = parents[node - 1]) {
        /* A cut's nodes are each other's parents in a row, so this need not wait for its loads. */
        do {
            side->nodes[--depth] = node++;
        } while (parents[node - 1] == node);
    }
    for (uint32_t end = 0; end < 2; end++) {
        uint64_t *key = &side->keys[hierarchy->depths[ends[end]]];
        *key = BURGH_MIN(*key, side->end->keys[end]);
    }
}

static void aim(chain *side, const burgh_route_end *other) {
    burgh_landmark_keys first =
        side->metric->landmark_keys[side->hierarchy->nodes[other->junctions[0]]];
    burgh_landmark_keys second =
        side->metric->landmark_keys[side->hierarchy->nodes[other->junctions[1]]];
    for (uint32_t landmark = 0; landmark < BURGH_LANDMARKS; landmark++) {
        side->low.steps[landmark] = BURGH_MIN(first.steps[landmark], second.steps[landmark]);
        side->high.steps[landmark] = BURGH_MAX(first.steps[landmark], second.steps[landmark]);
    }
}

/* No way from a node to either junction of the other end has a lower key. */
static uint64_t least_key_left(const chain *side, uint32_t node) {
    int16_t most = burgh_steps_outside(&side->metric->landmark_keys[node], &side->low, &side->high);
    return (uint64_t)(most - 1) << side->metric->step_shift; /* One step is for the rounding. */
}

/* All at once, since a loop with no branches streams through memory. */
static void measure_what_is_left(chain *side) {
    for (uint32_t depth = 0; depth < side->count; depth++) {
        BURGH_PREFETCH(&side->metric->first_arcs[side->nodes[depth]]);
        side->least_left[depth] = least_key_left(side, side->nodes[depth]);
    }
}

static inline void climb_from(chain *side, uint32_t depth, uint64_t limit) {
    uint64_t key = side->keys[depth];
    if (key + side->least_left[depth] <= limit && key != side->climbed_at[depth]) {
        if (side->climbed_at[depth] == BURGH_KEY_NONE) {
            side->climbed[side->climbed_count++] = depth;
        }
        side->climbed_at[depth] = key;
        /* The next few nodes are often climbed too, and their arcs are far off in memory. */
        uint32_t arc = side->metric->first_arcs[side->nodes[depth > 2 ? depth - 2 : 0]];
        BURGH_PREFETCH(&side->metric->head_depths[arc]);
        BURGH_PREFETCH(&side->metric->keys[arc]);
        burgh_metric_relax(side->metric, side->nodes[depth], key, side->keys);
    }
}

/* The least way that has been found, and the depth at which it tops out. */
typedef struct meeting {
    uint64_t key;
    uint32_t depth; /* BURGH_NO_NODE for no way, or a tie. */
} meeting;

static meeting climb_within(chain *from, chain *to, uint32_t shared, uint64_t limit) {
    for (uint32_t depth = from->count; depth-- > shared;) {
        climb_from(from, depth, limit);
    }
    for (uint32_t depth = to->count; depth-- > shared;) {
        climb_from(to, depth, limit);
    }
    meeting best = {NO_LIMIT, BURGH_NO_NODE};
    for (uint32_t depth = shared; depth-- > 0;) {
        uint64_t key = from->keys[depth] + to->keys[depth];
        if (key <= best.key) {
            best = (meeting){key, key < best.key ? depth : BURGH_NO_NODE};
            limit = BURGH_MIN(limit, key);
        }
        climb_from(from, depth, limit);
        climb_from(to, depth, limit);
    }
    return best;
}

static meeting meet(chain *from, chain *to) {
    uint32_t shared = 0;
    while (shared < from->count && shared < to->count && from->nodes[shared] == to->nodes[shared]) {
        shared++;
    }
    uint64_t stretches =
        from->end->keys[0] + from->end->keys[1] + to->end->keys[0] + to->end->keys[1];
    measure_what_is_left(from);
    measure_what_is_left(to);
    uint64_t least = from->least_left[from->count - 1];
    uint64_t slack = least / 50 + stretches / 2 + (UINT64_C(48) << from->metric->step_shift);
    uint64_t limit = BURGH_MIN(least + slack, NO_LIMIT);
    for (;;) {
        meeting best = climb_within(from, to, shared, limit);
        if (best.key <= limit) {
            return best;
        }
        slack = 3 * slack; /* It was below the limit, so this cannot overflow. */
        limit = BURGH_MIN(least + slack, best.key);
    }
}

/* The last of a node's arcs whose head is at least so deep, or else its first. It must have one. */
static uint32_t arc_towards(const burgh_metric *metric, uint32_t node, uint32_t depth) {
    uint32_t arc = metric->first_arcs[node];
    for (uint32_t count = metric->first_arcs[node + 1] - arc; count > 1; count -= count / 2) {
        arc += metric->head_depths[arc + count / 2] >= depth ? count / 2 : 0;
    }
    return arc;
}

/* Keeps, of the climbed nodes, those below a depth that have arcs and can be on the least way. */
static void narrow_climbed(chain *side, uint32_t depth, uint64_t least) {
    uint32_t kept = 0;
    for (uint32_t index = 0; index < side->climbed_count; index++) {
        uint32_t lower = side->climbed[index];
        const uint32_t *arcs = side->metric->first_arcs + side->nodes[lower];
        side->climbed[kept] = lower;
        kept += (lower > depth) & (side->keys[lower] < side->keys[depth]) & (arcs[0] < arcs[1]) &
                (side->keys[lower] + side->least_left[lower] <= least);
    }
    side->climbed_count = kept;
}

/* Appends the pieces from the meeting down to the chain's end, and returns the
 * junction there, or 0 if there is more than one such way. */
static burgh_junction descend(chain *side, meeting top, int32_t *arcs, uint32_t *count) {
    const burgh_metric *metric = side->metric;
    for (uint32_t depth = top.depth;; (*count)++) {
        uint64_t key = side->keys[depth];
        burgh_junction junction = side->hierarchy->junctions[side->nodes[depth]];
        bool is_end = (junction == side->end->junctions[0] && key == side->end->keys[0]) ||
                      (junction == side->end->junctions[1] && key == side->end->keys[1]);
        uint32_t ways = is_end;
        uint32_t next = depth;
        narrow_climbed(side, depth, top.key);
        for (uint32_t index = 0; index < side->climbed_count; index++) {
            uint32_t lower = side->climbed[index];
            uint32_t arc = arc_towards(metric, side->nodes[lower], depth);
            if (side->keys[lower] + metric->keys[arc] == key && metric->head_depths[arc] == depth) {
                BURGH_PREFETCH(&metric->pieces[arc]);
                arcs[*count] = -(int32_t)arc - 1;
                next = lower;
                ways++;
            }
        }
        if (ways != 1 || is_end) {
            return ways == 1 ? junction : 0;
        }
        depth = next;
    }
}

static uint32_t size_of(int32_t piece) {
    return (uint32_t)(piece < 0 ? -piece : piece);
}

static bool is_arc(int32_t piece) {
    return size_of(piece) < BURGH_PIECE_STREET;
}

/* A street reads the first arc, which is harmless and saves a branch. */
static const burgh_arc_pieces *pieces_of(const burgh_metric *metric, int32_t piece) {
    return &metric->pieces[is_arc(piece) ? size_of(piece) - 1 : 0];
}

/* Turns arcs into legs, in place. False on a tie. Every arc is split once in each round, so that
 * the processor can wait for all their pieces at the same time. */
static bool unpack(const burgh_metric *metric, uint32_t room, int32_t *way, uint32_t *count) {
    uint32_t arcs = 0;
    for (uint32_t index = 0; index < *count; index++) {
        burgh_arc_pieces arc = *pieces_of(metric, way[index]);
        if (arc.first != 0 && arc.second == 0) {
            way[index] = way[index] < 0 ? -arc.first : arc.first;
        }
        arcs += is_arc(way[index]);
    }
    while (arcs > 0) {
        uint32_t index = *count, end = index + arcs;
        /* No least way is so long. An arc that ties may be a single street. */
        if (end > room) {
            return false;
        }
        *count = end;
        for (arcs = 0; index < end;) {
            int32_t piece = way[--index];
            if (!is_arc(piece)) {
                way[--end] = piece;
                continue;
            }
            burgh_arc_pieces arc = *pieces_of(metric, piece);
            if (arc.first == 0) {
                return false;
            }
            BURGH_PREFETCH(pieces_of(metric, arc.first));
            BURGH_PREFETCH(pieces_of(metric, arc.second));
            arcs += (uint32_t)is_arc(arc.first) + is_arc(arc.second);
            way[--end] = piece > 0 ? arc.second : -arc.first;
            way[--end] = piece > 0 ? arc.first : -arc.second;
        }
    }
    for (uint32_t index = 0; index < *count; index++) {
        way[index] -= way[index] < 0 ? -BURGH_PIECE_STREET : BURGH_PIECE_STREET;
    }
    return true;
}

bool burgh_climb_run(burgh_climb *climb, const burgh_hierarchy *hierarchy,
                     const burgh_metric *metric, const burgh_route_request *request,
                     burgh_route_answer *answer) {
    chain from = {.hierarchy = hierarchy, .metric = metric, .end = &request->from};
    chain to = {.hierarchy = hierarchy, .metric = metric, .end = &request->to};
    aim(&from, &request->to);
    aim(&to, &request->from);
    start_chain(&from, climb, 0);
    start_chain(&to, climb, 1);
    meeting top = meet(&from, &to);
    if (top.depth == BURGH_NO_NODE) {
        return false;
    }
    answer->key = top.key;
    answer->leg_count = 0;
    answer->first = descend(&from, top, answer->legs, &answer->leg_count);
    burgh_legs_turn_round(answer->legs, answer->leg_count);
    answer->last = descend(&to, top, answer->legs, &answer->leg_count);
    return answer->first != 0 && answer->last != 0 &&
           unpack(metric, hierarchy->node_count, answer->legs, &answer->leg_count);
}
