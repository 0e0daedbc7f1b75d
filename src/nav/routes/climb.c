/* Answers a request from the hierarchy: climbs from both ends, then unpacks the arcs of the best
 * meeting. The climb keeps keys only, with no branch for each arc; the arcs that were used are
 * found afterwards, which also shows whether any other way ties. */
#include "nav/routes/hierarchy.h"

/* The ancestors of one end, by depth. */
typedef struct chain {
    const burgh_hierarchy *hierarchy;
    const burgh_metric *metric;
    const burgh_route_end *end;
    uint64_t *keys;
    uint32_t *nodes;
    uint32_t count;
} chain;

bool burgh_climb_reserve(const burgh_allocator *allocator, uint32_t height, burgh_climb *climb) {
    if (height <= climb->height) {
        return true;
    }
    burgh_climb_release(allocator, climb);
    climb->keys = burgh_allocate(allocator, height, 2 * sizeof *climb->keys);
    climb->nodes = burgh_allocate(allocator, height, 2 * sizeof *climb->nodes);
    /* The arcs up and down, and one more for each level of unpacking. */
    climb->pending = burgh_allocate(allocator, height, 3 * sizeof *climb->pending);
    climb->height = climb->keys && climb->nodes && climb->pending ? height : 0;
    return climb->height > 0;
}

void burgh_climb_release(const burgh_allocator *allocator, burgh_climb *climb) {
    burgh_release(allocator, climb->keys);
    burgh_release(allocator, climb->nodes);
    burgh_release(allocator, climb->pending);
    *climb = (burgh_climb){0};
}

static uint64_t lesser(uint64_t left, uint64_t right) {
    return left < right ? left : right;
}

/* A street's ends are neighbours, so the higher is an ancestor of the lower. */
static void start_chain(chain *side) {
    const burgh_hierarchy *hierarchy = side->hierarchy;
    uint32_t ends[2] = {hierarchy->nodes[side->end->junctions[0]],
                        hierarchy->nodes[side->end->junctions[1]]};
    uint32_t node = ends[0] < ends[1] ? ends[0] : ends[1];
    side->count = hierarchy->depths[node] + 1U;
    for (uint32_t depth = side->count; depth-- > 0;) {
        side->nodes[depth] = node;
        side->keys[depth] = BURGH_KEY_NONE;
        /* Most parents are next in rank, and a predicted branch need not wait for the load. */
        if (hierarchy->parents[node] == node + 1) {
            node++;
        } else {
            node = hierarchy->parents[node];
        }
    }
    for (uint32_t end = 0; end < 2; end++) {
        uint64_t *key = &side->keys[hierarchy->depths[ends[end]]];
        *key = lesser(*key, side->end->keys[end]);
    }
}

static void climb_from(chain *side, uint32_t depth, uint64_t limit) {
    uint64_t key = side->keys[depth];
    if (key > limit) {
        return;
    }
    const burgh_metric *metric = side->metric;
    const uint64_t *restrict arc_keys = metric->keys;
    const uint16_t *restrict head_depths = metric->head_depths;
    uint64_t *restrict keys = side->keys;
    size_t end = metric->first_arcs[side->nodes[depth] + 1];
    for (size_t arc = metric->first_arcs[side->nodes[depth]]; arc < end; arc++) {
        keys[head_depths[arc]] = lesser(keys[head_depths[arc]], key + arc_keys[arc]);
    }
}

/* Returns the depth at which the least way tops out, or BURGH_NO_NODE for none or a tie. */
static uint32_t meet(chain *from, chain *to, uint64_t *least) {
    uint32_t shared = 0;
    while (shared < from->count && shared < to->count && from->nodes[shared] == to->nodes[shared]) {
        shared++;
    }
    uint64_t best = BURGH_KEY_NONE - 1;
    for (uint32_t depth = from->count; depth-- > shared;) {
        climb_from(from, depth, best);
    }
    for (uint32_t depth = to->count; depth-- > shared;) {
        climb_from(to, depth, best);
    }
    uint32_t top = BURGH_NO_NODE;
    for (uint32_t depth = shared; depth-- > 0;) {
        uint64_t key = from->keys[depth] + to->keys[depth];
        if (key <= best) {
            top = key < best ? depth : BURGH_NO_NODE;
            best = key;
        }
        climb_from(from, depth, best);
        climb_from(to, depth, best);
    }
    *least = best;
    return top;
}

/* Appends the arcs from a node down to the chain's end, numbered from 1, and returns the junction
 * there, or 0 if there is more than one such way. */
static burgh_junction descend(const chain *side, uint32_t depth, int32_t *arcs, uint32_t *count) {
    const burgh_metric *metric = side->metric;
    for (;;) {
        uint32_t node = side->nodes[depth];
        uint64_t key = side->keys[depth];
        burgh_junction junction = side->hierarchy->junctions[node];
        bool is_end = (junction == side->end->junctions[0] && key == side->end->keys[0]) ||
                      (junction == side->end->junctions[1] && key == side->end->keys[1]);
        uint32_t ways = is_end;
        uint32_t lowest = side->nodes[side->count - 1];
        /* Tails come in falling order, and none below the chain's foot is on it. */
        for (uint32_t index = metric->first_from_below[node];
             index < metric->first_from_below[node + 1] && metric->from_below[index].tail >= lowest;
             index++) {
            burgh_arc_from_below below = metric->from_below[index];
            uint32_t tail_depth = side->hierarchy->depths[below.tail];
            if (tail_depth < side->count && side->nodes[tail_depth] == below.tail &&
                side->keys[tail_depth] + metric->keys[below.arc] == key) {
                arcs[*count] = (int32_t)below.arc + 1;
                depth = tail_depth;
                ways++;
            }
        }
        if (ways != 1 || is_end) {
            return ways == 1 ? junction : 0;
        }
        (*count)++;
    }
}

/* Turns a stack of arcs, each negated if it is walked downwards, into legs. False on a tie. */
static bool unpack(const burgh_metric *metric, int32_t *pending, uint32_t count,
                   burgh_route_answer *answer) {
    uint32_t leg_count = 0;
    while (count > 0) {
        int32_t arc = pending[--count];
        burgh_arc_halves halves = metric->halves[(arc < 0 ? -arc : arc) - 1];
        if (halves.lower & BURGH_ARC_TIED) {
            return false;
        }
        if (halves.lower & BURGH_ARC_STREET) {
            answer->legs[leg_count++] = arc < 0 ? -halves.upper : halves.upper;
        } else {
            pending[count++] = (arc < 0 ? halves.lower : halves.upper) + 1;
            pending[count++] = -((arc < 0 ? halves.upper : halves.lower) + 1);
        }
    }
    answer->leg_count = leg_count;
    return true;
}

bool burgh_climb_run(burgh_climb *climb, const burgh_hierarchy *hierarchy,
                     const burgh_metric *metric, const burgh_route_request *request,
                     burgh_route_answer *answer) {
    chain from = {hierarchy, metric, &request->from, climb->keys, climb->nodes, 0};
    chain to = {
        hierarchy, metric, &request->to, climb->keys + climb->height, climb->nodes + climb->height,
        0};
    start_chain(&from);
    start_chain(&to);
    uint32_t top = meet(&from, &to, &answer->key);
    if (top == BURGH_NO_NODE) {
        return false;
    }
    /* The stack holds the last arc at its bottom, so the way down goes in first, turned round. */
    int32_t *pending = climb->pending;
    uint32_t count = 0;
    answer->last = descend(&to, top, pending, &count);
    for (uint32_t index = 0; 2 * index < count; index++) {
        int32_t arc = pending[index];
        pending[index] = -pending[count - 1 - index];
        pending[count - 1 - index] = -arc;
    }
    answer->first = descend(&from, top, pending, &count);
    return answer->first != 0 && answer->last != 0 && unpack(metric, pending, count, answer);
}
