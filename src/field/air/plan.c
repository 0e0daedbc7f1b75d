/* Keeps the plan of an advection: its memory, and whether it still holds. */
#include "field/air/plan.h"

#include "base/bits.h"

static void find_wind_spans(burgh_air_plan *plan, uint32_t cells) {
    for (uint32_t cell = 0; cell < burgh_air_offsets_stride(cells); cell++) {
        /* Lanes past the last column copy it, and so never need a fetch of their own. */
        plan->wind_shares[cell] =
            burgh_cell_span_in(BURGH_MIN(cell, cells - 1), cells, BURGH_WIND_CELLS).share;
    }
}

bool burgh_air_plan_create(const burgh_allocator *allocator, uint32_t cells, burgh_air_plan *plan) {
    size_t blocks = (size_t)burgh_air_blocks(cells) * cells;
    *plan = (burgh_air_plan){0};
    plan->shares =
        burgh_allocate(allocator, cells * burgh_air_share_count(cells), sizeof *plan->shares);
    plan->fetches =
        burgh_allocate(allocator, blocks * BURGH_AIR_KEPT_FETCHES_PER_BLOCK, sizeof *plan->fetches);
    plan->row_is_kept = burgh_allocate(allocator, cells, sizeof *plan->row_is_kept);
    plan->wind_shares =
        burgh_allocate(allocator, burgh_air_offsets_stride(cells), sizeof *plan->wind_shares);
    plan->wind = burgh_allocate(allocator, 1, sizeof *plan->wind);
    if (plan->shares == NULL || plan->fetches == NULL || plan->row_is_kept == NULL ||
        plan->wind_shares == NULL || plan->wind == NULL) {
        burgh_air_plan_release(allocator, plan);
        return false;
    }
    find_wind_spans(plan, cells);
    return true;
}

void burgh_air_plan_release(const burgh_allocator *allocator, burgh_air_plan *plan) {
    burgh_release(allocator, plan->shares);
    burgh_release(allocator, plan->fetches);
    burgh_release(allocator, plan->row_is_kept);
    burgh_release(allocator, plan->wind_shares);
    burgh_release(allocator, plan->wind);
    *plan = (burgh_air_plan){0};
}

bool burgh_air_plan_retarget(burgh_air_plan *plan, const burgh_wind_map *wind, double reach) {
    bool changes =
        !plan->has_wind || plan->reach != reach || !burgh_wind_maps_match(plan->wind, wind);
    bool replans = changes || !plan->is_kept;
    if (changes) {
        *plan->wind = *wind;
        plan->reach = reach;
        plan->has_wind = true;
    }
    /* A wind that has changed twice running will likely do so again, so keeping would be wasted. */
    plan->is_kept = !(changes && plan->has_just_changed);
    plan->has_just_changed = changes;
    return replans;
}
