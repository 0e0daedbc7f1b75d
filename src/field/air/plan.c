/* Keeps the plan of an advection, and turns the wind into offsets for the kernel that fills it. */
#include "field/air/plan.h"

#include <math.h>
#include <string.h>

/* Cells. Air from this far is off any map, and a cell's number plus this still fits an int16. */
#define LONGEST_OFFSET 20000.0

bool burgh_air_plan_create(const burgh_allocator *allocator, uint32_t cells, burgh_air_plan *plan) {
    size_t blocks = (size_t)burgh_air_blocks(cells) * cells;
    *plan = (burgh_air_plan){0};
    plan->shares = burgh_allocate(allocator, blocks, sizeof *plan->shares);
    plan->fetches =
        burgh_allocate(allocator, blocks * BURGH_AIR_KEPT_FETCHES_PER_BLOCK, sizeof *plan->fetches);
    plan->row_is_kept = burgh_allocate(allocator, cells, sizeof *plan->row_is_kept);
    plan->wind_spans = burgh_allocate(allocator, cells, sizeof *plan->wind_spans);
    plan->wind = burgh_allocate(allocator, 1, sizeof *plan->wind);
    if (plan->shares == NULL || plan->fetches == NULL || plan->row_is_kept == NULL ||
        plan->wind_spans == NULL || plan->wind == NULL) {
        burgh_air_plan_release(allocator, plan);
        return false;
    }
    for (uint32_t cell = 0; cell < cells; cell++) {
        plan->wind_spans[cell] = burgh_cell_span_in(cell, cells, BURGH_WIND_CELLS);
    }
    return true;
}

void burgh_air_plan_release(const burgh_allocator *allocator, burgh_air_plan *plan) {
    burgh_release(allocator, plan->shares);
    burgh_release(allocator, plan->fetches);
    burgh_release(allocator, plan->row_is_kept);
    burgh_release(allocator, plan->wind_spans);
    burgh_release(allocator, plan->wind);
    *plan = (burgh_air_plan){0};
}

bool burgh_air_plan_retarget(burgh_air_plan *plan, const burgh_wind_map *wind, double reach) {
    if (plan->is_made && plan->reach == reach && burgh_wind_maps_match(plan->wind, wind)) {
        return false;
    }
    *plan->wind = *wind;
    plan->reach = reach;
    plan->is_made = true;
    return true;
}

/* A host may write anything into the wind map, so NaN counts as calm. */
static double offset_for(float speed, double reach) {
    double cells = -speed * reach;
    if (!(fabs(cells) <= LONGEST_OFFSET)) {
        cells = isnan(cells) ? 0.0 : copysign(LONGEST_OFFSET, cells);
    }
    return cells * 65536.0;
}

void burgh_air_plan_offsets(const burgh_air_plan *plan, uint32_t cells, uint32_t wind_row,
                            double *offsets) {
    burgh_point2 nodes[BURGH_WIND_CELLS];
    for (uint32_t node = 0; node < BURGH_WIND_CELLS; node++) {
        burgh_vector2 wind = plan->wind->at[wind_row][node];
        nodes[node] =
            (burgh_point2){offset_for(wind.x, plan->reach), offset_for(wind.y, plan->reach)};
    }
    uint32_t padded = burgh_air_padded(cells);
    for (uint32_t column = 0; column < cells; column++) {
        burgh_cell_span span = plan->wind_spans[column];
        const burgh_point2 *west = &nodes[span.cell];
        offsets[column] = burgh_blend(west[0].x, west[1].x, span.share);
        offsets[padded + column] = burgh_blend(west[0].y, west[1].y, span.share);
    }
    /* Lanes past the last column copy it, and so never need a fetch of their own. */
    for (uint32_t column = cells; column < padded; column++) {
        offsets[column] = offsets[cells - 1];
        offsets[padded + column] = offsets[padded + cells - 1];
    }
}
