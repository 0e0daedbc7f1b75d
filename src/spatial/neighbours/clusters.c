/* Joins the pairs of a thin crowd into clusters, and lays those out by size. */
#include "spatial/neighbours/clusters.h"

enum { LARGE = BURGH_LARGEST_SMALL_CLUSTER + 1 };

/* Columns with a row for each member, as they rise. */
typedef struct member_rows {
    uint32_t *bodies;
    uint32_t *leaders; /* An earlier member of its cluster, and in the end the first. */
    uint32_t *sizes;   /* Of the cluster that it leads. */
    uint32_t *ranks;   /* How many of its cluster come before it. */
    uint32_t count;
} member_rows;

static uint32_t bit_of(const uint8_t *bits, uint32_t body) {
    return bits[body / 8] >> body % 8 & 1U;
}

/* Also drops the pairs that are not of two members. */
static void mark_members(burgh_pairs *pairs, uint8_t *wanted) {
    burgh_body_pair *found = pairs->found.items;
    const uint32_t count = pairs->found.count;
    for (uint32_t pair = 0; pair < count; pair++) {
        burgh_body_pair two = found[pair];
        wanted[two.one / 8] |= (uint8_t)(two.is_near << two.one % 8);
        wanted[two.other / 8] |= (uint8_t)(two.is_near << two.other % 8);
    }
    uint32_t kept = 0;
    for (uint32_t pair = 0; pair < count; pair++) {
        uint32_t one = found[pair].one;
        uint32_t other = found[pair].other;
        found[kept].one = one;
        found[kept].other = other;
        kept += bit_of(wanted, one) & bit_of(wanted, other);
    }
    pairs->found.count = kept;
}

static void list_members(const uint8_t *wanted, uint32_t body_count, uint32_t *numbers,
                         member_rows *rows) {
    uint32_t count = 0;
    for (uint32_t first = 0; first < body_count; first += 64) {
        uint64_t bits;
        memcpy(&bits, wanted + first / 8, sizeof bits);
        for (; bits != 0; bits &= bits - 1) {
            uint32_t body = first + burgh_lowest_bit(bits);
            numbers[body] = count;
            rows->bodies[count++] = body;
        }
    }
    for (uint32_t member = 0; member < count; member++) {
        rows->leaders[member] = member;
    }
    memset(rows->sizes, 0, count * sizeof *rows->sizes);
    rows->count = count;
}

/* Two steps nearly always get there, and cost less than a branch that cannot be foreseen. */
BURGH_INLINE uint32_t leader_of(uint32_t *leaders, uint32_t member) {
    uint32_t leader = leaders[leaders[member]];
    while (leaders[leader] != leader) {
        leaders[leader] = leaders[leaders[leader]];
        leader = leaders[leader];
    }
    return leader;
}

static void join_pairs(const burgh_pairs *pairs, const uint32_t *numbers, const member_rows *rows) {
    uint32_t *leaders = rows->leaders;
    const burgh_body_pair *found = pairs->found.items;
    for (uint32_t pair = 0, count = pairs->found.count; pair < count; pair++) {
        uint32_t one = leader_of(leaders, numbers[found[pair].one]);
        uint32_t other = leader_of(leaders, numbers[found[pair].other]);
        leaders[BURGH_MAX(one, other)] = BURGH_MIN(one, other);
    }
    for (uint32_t member = 0, count = rows->count; member < count; member++) {
        leaders[member] = leaders[leaders[member]];
        rows->ranks[member] = rows->sizes[leaders[member]]++;
    }
}

/* `offsets` has room for each member. */
static void lay_out_by_size(burgh_clusters *clusters, const member_rows *rows, uint32_t *offsets) {
    const member_rows own = *rows;
    uint32_t *members = clusters->members.items;
    uint32_t *firsts = clusters->firsts.items;
    uint32_t *leaders = members;
    uint32_t leader_count = 0;
    for (uint32_t member = 0; member < own.count; member++) {
        leaders[leader_count] = member;
        leader_count += own.ranks[member] == 0;
    }
    uint32_t starts[LARGE + 1] = {0};
    for (const uint32_t *leader = leaders; leader < leaders + leader_count; leader++) {
        uint32_t size = own.sizes[*leader];
        offsets[*leader] = starts[BURGH_MIN(size, LARGE)];
        starts[BURGH_MIN(size, LARGE)] += size;
    }
    for (uint32_t size = 0, total = 0; size <= LARGE; size++) {
        total += starts[size];
        starts[size] = total - starts[size];
    }
    uint32_t large_end = clusters->small_count = firsts[starts[LARGE]] = starts[LARGE];
    for (uint32_t member = 0; member < own.count; member++) {
        uint32_t leader = own.leaders[member];
        if (own.sizes[leader] >= LARGE) {
            members[large_end++] = own.bodies[member];
            continue;
        }
        uint32_t first = starts[own.sizes[leader]] + offsets[leader];
        members[first + own.ranks[member]] = own.bodies[member];
        firsts[first + own.ranks[member]] = first;
    }
}

bool burgh_clusters_find(burgh_clusters *clusters, burgh_job *job, const burgh_flat_places *places,
                         uint8_t *wanted) {
    const burgh_allocator *allocator = burgh_world_allocator(burgh_job_world(job));
    const size_t room = (size_t)places->count + 1;
    clusters->members.count = 0;
    if (!burgh_pairs_find(&clusters->pairs, job, places) ||
        !BURGH_ARRAY_RESERVE(allocator, &clusters->members, room) ||
        !BURGH_ARRAY_RESERVE(allocator, &clusters->firsts, room) ||
        !BURGH_ARRAY_RESERVE(allocator, &clusters->numbers, room) ||
        !BURGH_ARRAY_RESERVE(allocator, &clusters->work, 4 * room)) {
        return false;
    }
    uint32_t *work = clusters->work.items;
    member_rows rows = {work, work + room, work + 2 * room, work + 3 * room, 0};
    mark_members(&clusters->pairs, wanted);
    list_members(wanted, places->count, clusters->numbers.items, &rows);
    join_pairs(&clusters->pairs, clusters->numbers.items, &rows);
    lay_out_by_size(clusters, &rows, clusters->numbers.items);
    clusters->members.count = rows.count;
    return true;
}

void burgh_clusters_release(burgh_clusters *clusters, const burgh_allocator *allocator) {
    burgh_pairs_release(&clusters->pairs, allocator);
    BURGH_ARRAY_FREE(allocator, &clusters->members);
    BURGH_ARRAY_FREE(allocator, &clusters->firsts);
    BURGH_ARRAY_FREE(allocator, &clusters->numbers);
    BURGH_ARRAY_FREE(allocator, &clusters->work);
}
