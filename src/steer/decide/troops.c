/* Sorts the roster's agents into troops. Their order affects speed alone. */
#include "steer/decide/troops.h"

#include "base/error.h"

static burgh_troop *troop_of(const burgh_troops *troops, const burgh_roster_span *span,
                             uint32_t asset) {
    return asset == BURGH_UNSTEERED
               ? NULL
               : &troops->troops.items[2 * asset + burgh_span_has(span, BURGH_COLUMN_OVERRIDES)];
}

/* A troop follows the first of its groups that sees its first member. */
static burgh_status open_troop(burgh_troop *troop, burgh_roster *roster, burgh_job *job,
                               const burgh_roster_span *span, burgh_error *error) {
    BURGH_TRY(burgh_roster_index(roster, job, troop->asset, troop->indexes, error));
    for (uint32_t group = 0; group < BURGH_MAX_GROUPS && !troop->overridden; group++) {
        uint32_t tag_column = troop->asset->neighbour_groups[group].tag_column;
        if (troop->indexes[group] != NULL && burgh_span_is_seen(span, tag_column)) {
            troop->lead = troop->indexes[group];
            troop->lead_tag_column = tag_column;
            break;
        }
    }
    return BURGH_OK;
}

static bool is_led(const burgh_troop *troop, const burgh_roster_span *span) {
    return troop->lead != NULL && burgh_span_is_seen(span, troop->lead_tag_column);
}

static void compare_bodies(burgh_troop *troop, const burgh_body *bodies, uint32_t count) {
    if (troop->count == 0) {
        troop->first_body = *bodies;
        troop->has_one_body = true;
    }
    /* They are all alike if each has the bits of the next. */
    /* NOLINTBEGIN(bugprone-suspicious-memory-comparison) */
    troop->has_one_body = troop->has_one_body &&
                          memcmp(&troop->first_body, bodies, sizeof *bodies) == 0 &&
                          memcmp(bodies, bodies + 1, (count - 1) * sizeof *bodies) == 0;
    /* NOLINTEND(bugprone-suspicious-memory-comparison) */
}

static burgh_status count_span(burgh_troops *troops, burgh_roster *roster, burgh_job *job,
                               uint32_t place, burgh_error *error) {
    const burgh_roster_span *span = &roster->spans.items[place];
    uint32_t step = span->asset == BURGH_MIXED ? 1 : span->count;
    for (uint32_t row = 0; row < span->count; row += step) {
        burgh_troop *troop =
            troop_of(troops, span, burgh_roster_asset(roster, place * BURGH_SPAN_ROWS + row));
        if (troop == NULL) {
            continue;
        }
        if (troop->count == 0) {
            BURGH_TRY(open_troop(troop, roster, job, span, error));
        }
        compare_bodies(troop,
                       burgh_roster_value(roster, BURGH_COLUMN_BODY, place * BURGH_SPAN_ROWS + row),
                       step);
        troop->count += step;
        troop->unseen += is_led(troop, span) ? 0 : step;
    }
    return BURGH_OK;
}

static void share_out_queue(burgh_troops *troops) {
    uint32_t *free_part = troops->queue.items;
    troops->slice_count = troops->agent_count = 0;
    for (uint32_t place = 0; place < troops->troops.count; place++) {
        burgh_troop *troop = &troops->troops.items[place];
        uint32_t held;
        const uint32_t *order = burgh_neighbours_order(troop->lead, &held);
        troop->whole_index = troop->unseen == 0 && troop->count == held;
        troop->ids = troop->whole_index ? order : free_part;
        troop->end = free_part;
        troop->first_slice = troops->slice_count;
        free_part += troop->whole_index ? 0 : troop->count;
        troops->slice_count += (troop->count + BURGH_SLICE_AGENTS - 1) / BURGH_SLICE_AGENTS;
        troops->agent_count += troop->count;
    }
}

static void queue_by_index(burgh_troops *troops, const burgh_roster *roster,
                           const burgh_neighbours *index) {
    bool followed = false;
    for (uint32_t place = 0; place < troops->troops.count; place++) {
        followed |=
            troops->troops.items[place].lead == index && !troops->troops.items[place].whole_index;
    }
    uint32_t count;
    const uint32_t *order = burgh_neighbours_order(followed ? index : NULL, &count);
    for (uint32_t place = 0; place < count; place++) {
        uint32_t id = order[place];
        burgh_troop *troop = troop_of(troops, &roster->spans.items[id / BURGH_SPAN_ROWS],
                                      burgh_roster_asset(roster, id));
        if (troop != NULL && troop->lead == index) {
            *troop->end++ = id;
        }
    }
}

static void queue_by_rows(burgh_troops *troops, const burgh_roster *roster, uint32_t place) {
    const burgh_roster_span *span = &roster->spans.items[place];
    uint32_t step = span->asset == BURGH_MIXED ? 1 : span->count;
    for (uint32_t row = 0; row < span->count; row += step) {
        uint32_t id = place * BURGH_SPAN_ROWS + row;
        burgh_troop *troop = troop_of(troops, span, burgh_roster_asset(roster, id));
        if (troop != NULL && !is_led(troop, span)) {
            for (uint32_t taken = 0; taken < step; taken++) {
                troop->end[taken] = id + taken;
            }
            troop->end += step;
        }
    }
}

burgh_status burgh_troops_muster(burgh_troops *troops, burgh_roster *roster, burgh_job *job,
                                 burgh_error *error) {
    const burgh_allocator *allocator = burgh_world_allocator(roster->world);
    if (!BURGH_ARRAY_RESIZE(allocator, &troops->troops, 2 * roster->assets->entries.count) ||
        !BURGH_ARRAY_RESERVE(allocator, &troops->queue, (size_t)roster->row_count + 1)) {
        return BURGH_FAIL_MEMORY(error);
    }
    for (uint32_t place = 0; place < troops->troops.count; place++) {
        troops->troops.items[place] = (burgh_troop){
            .asset = roster->assets->entries.items[place / 2].asset, .overridden = place % 2 != 0};
    }
    for (uint32_t place = 0; place < roster->spans.count; place++) {
        BURGH_TRY(count_span(troops, roster, job, place, error));
    }
    share_out_queue(troops);
    for (uint32_t place = 0; place < roster->indexes_built; place++) {
        queue_by_index(troops, roster, roster->indexes.items[place].index);
    }
    for (uint32_t place = 0; place < roster->spans.count; place++) {
        queue_by_rows(troops, roster, place);
    }
    return BURGH_OK;
}
