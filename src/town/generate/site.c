/* Finds room for buildings in a block. Lots are tested on the ground, after the plan is bent, so
 * that buildings stay square and still clear the curved streets. */
#include "town/generate/site.h"

#define KERB_CLEARANCE 1.2 /* Metres from a street's edge to the nearest wall. */

burgh_frontage burgh_site_frontage(const burgh_site *site, uint32_t edge) {
    const burgh_town_plan *plan = site->plan;
    burgh_point2 from = burgh_block_corner(plan, site->block, edge);
    burgh_point2 to = burgh_block_corner(plan, site->block, edge + 1);
    uint32_t line = site->block->lines[edge % site->block->count];
    return (burgh_frontage){from, burgh_plan_direction(from, to), burgh_point2_distance(from, to),
                            plan->lines.items[line].street_class};
}

static void add_kerbs(burgh_site *site, const burgh_frontage *frontage, burgh_point2 start) {
    burgh_town_plan *plan = site->plan;
    uint32_t steps = (uint32_t)ceil(frontage->length / BURGH_PLAN_STEP);
    burgh_kerb kerb = {
        .to = start, .clearance = burgh_paving_width(frontage->street_class) / 2 + KERB_CLEARANCE};
    for (uint32_t step = 1; step <= steps; step++) {
        kerb.from = kerb.to;
        kerb.to = burgh_plan_ground(plan, burgh_plan_shift(frontage->from, frontage->direction,
                                                           frontage->length * step / steps, 0));
        burgh_plan_expect(plan, BURGH_ARRAY_PUSH(plan->allocator, &site->kerbs, kerb));
    }
}

void burgh_site_open(burgh_site *site, const burgh_block *block) {
    site->block = block;
    site->kerbs.count = 0;
    site->lots.count = 0;
    for (uint32_t edge = 0; edge < block->count; edge++) {
        burgh_frontage frontage = burgh_site_frontage(site, edge);
        add_kerbs(site, &frontage, burgh_plan_ground(site->plan, frontage.from));
    }
    site->boundary_count = site->kerbs.count;
}

void burgh_site_release(burgh_site *site) {
    BURGH_ARRAY_FREE(site->plan->allocator, &site->kerbs);
    BURGH_ARRAY_FREE(site->plan->allocator, &site->lots);
}

void burgh_site_add_lane(burgh_site *site, const burgh_frontage *lane) {
    burgh_point2 points[32] = {burgh_plan_ground(site->plan, lane->from)};
    uint32_t count = 1;
    uint32_t kerb = site->kerbs.count;
    add_kerbs(site, lane, points[0]);
    while (kerb < site->kerbs.count && count < BURGH_COUNT(points)) {
        points[count++] = site->kerbs.items[kerb++].to;
    }
    burgh_paving_add(site->plan, lane->street_class, points, count);
}

burgh_lot burgh_site_lot(const burgh_site *site, const burgh_frontage *frontage, double along,
                         double setback, double width, double depth) {
    burgh_point2 ends[2];
    for (uint32_t end = 0; end < 2; end++) {
        double ahead = along + (end - 0.5) * width;
        ends[end] = burgh_plan_ground(
            site->plan, burgh_plan_shift(frontage->from, frontage->direction, ahead, 0));
    }
    burgh_point2 direction = burgh_plan_direction(ends[0], ends[1]);
    double back = burgh_paving_width(frontage->street_class) / 2 + setback;
    return (burgh_lot){
        burgh_plan_shift(burgh_point2_between(ends[0], ends[1], 0.5), direction, 0, back),
        direction, width, depth};
}

/* ---- Whether a lot is free ---- */

static burgh_point2 lot_point(const burgh_lot *lot, double across, double back) {
    return burgh_plan_shift(lot->front, lot->along, across * lot->width, back * lot->depth);
}

/* Whether all the points lie beyond one of the lot's four sides, by more than `gap`. */
static bool beyond_a_side(const burgh_lot *lot, const burgh_point2 *points, uint32_t count,
                          double gap) {
    uint32_t sides = 0xf;
    for (uint32_t index = 0; index < count; index++) {
        burgh_point2 at = burgh_plan_relative(lot->front, lot->along, points[index]);
        sides &= (at.x < -lot->width / 2 - gap ? 1U : 0U) |
                 (at.x > lot->width / 2 + gap ? 2U : 0U) | (at.y < -gap ? 4U : 0U) |
                 (at.y > lot->depth + gap ? 8U : 0U);
    }
    return sides != 0;
}

static void lot_corners(const burgh_lot *lot, burgh_point2 corners[4]) {
    corners[0] = lot_point(lot, -0.5, 0);
    corners[1] = lot_point(lot, 0.5, 0);
    corners[2] = lot_point(lot, 0.5, 1);
    corners[3] = lot_point(lot, -0.5, 1);
}

static bool clears_kerb(const burgh_lot *lot, const burgh_point2 corners[4],
                        const burgh_kerb *kerb) {
    if (beyond_a_side(lot, (burgh_point2[]){kerb->from, kerb->to}, 2, kerb->clearance)) {
        return true;
    }
    burgh_lot line = {burgh_point2_between(kerb->from, kerb->to, 0.5),
                      burgh_plan_direction(kerb->from, kerb->to),
                      burgh_point2_distance(kerb->from, kerb->to), 0};
    return beyond_a_side(&line, corners, 4, kerb->clearance);
}

static bool is_in_block(const burgh_site *site, burgh_point2 point) {
    bool inside = false;
    for (uint32_t index = 0; index < site->boundary_count; index++) {
        burgh_point2 from = site->kerbs.items[index].from;
        burgh_point2 to = site->kerbs.items[index].to;
        if ((from.y > point.y) != (to.y > point.y) &&
            point.x < from.x + (point.y - from.y) / (to.y - from.y) * (to.x - from.x)) {
            inside = !inside;
        }
    }
    return inside;
}

bool burgh_site_claim(burgh_site *site, burgh_lot lot, double gap) {
    burgh_point2 corners[4];
    lot_corners(&lot, corners);
    for (uint32_t index = site->lots.count; index-- > 0;) {
        burgh_point2 others[4];
        lot_corners(&site->lots.items[index], others);
        if (!beyond_a_side(&lot, others, 4, gap) &&
            !beyond_a_side(&site->lots.items[index], corners, 4, gap)) {
            return false;
        }
    }
    for (uint32_t index = 0; index < site->kerbs.count; index++) {
        if (!clears_kerb(&lot, corners, &site->kerbs.items[index])) {
            return false;
        }
    }
    return is_in_block(site, lot_point(&lot, 0, 0.5)) &&
           burgh_plan_expect(site->plan, BURGH_ARRAY_PUSH(site->plan->allocator, &site->lots, lot));
}

/* ---- Building ---- */

void burgh_site_build_outline(burgh_site *site, const burgh_point2 *points, uint32_t count,
                              burgh_building_use use, double levels, const char *name) {
    burgh_town_plan *plan = site->plan;
    if (plan->status != BURGH_OK) {
        return;
    }
    double home_levels = use == BURGH_USE_HOME ? levels : use == BURGH_USE_MIXED ? levels - 1 : 0;
    plan->home_floor += fabs(burgh_signed_area(points, count)) * home_levels;
    burgh_point2 door = burgh_point2_between(points[0], points[1], 0.5);
    plan->status = burgh_building_add(plan->world,
                                      BURGH_DEF(burgh_building_def, .id = ++plan->building_count,
                                                .use = use, .points = points, .point_count = count,
                                                .levels = (float)levels, .name = name,
                                                .door = use == BURGH_USE_PARK ? NULL : &door),
                                      NULL, plan->error);
}

void burgh_site_build(burgh_site *site, burgh_lot lot, const burgh_lot_shape *shape,
                      burgh_building_use use, double levels, const char *name) {
    burgh_point2 points[BURGH_COUNT(shape->points)] = {{0}};
    double mirror = burgh_plan_chance(site->plan, 0.5) ? -1 : 1;
    for (uint32_t index = 0; index < shape->count; index++) {
        points[index] = lot_point(&lot, mirror * shape->points[index].x, shape->points[index].y);
    }
    burgh_site_build_outline(site, points, shape->count, use, levels, name);
}

bool burgh_site_inset(const burgh_site *site, double margin, burgh_point2 *corners) {
    uint32_t count = site->block->count;
    for (uint32_t corner = 0; corner < count; corner++) {
        burgh_frontage before = burgh_site_frontage(site, corner + count - 1);
        burgh_frontage after = burgh_site_frontage(site, corner);
        double from_before = burgh_paving_width(before.street_class) / 2 + margin;
        double from_after = burgh_paving_width(after.street_class) / 2 + margin;
        burgh_point2 turn =
            burgh_plan_relative((burgh_point2){0, 0}, before.direction, after.direction);
        if (turn.y < 0.15) {
            return false;
        }
        corners[corner] = burgh_plan_shift(
            after.from, after.direction, (from_before - from_after * turn.x) / turn.y, from_after);
    }
    for (uint32_t edge = 0; edge < count; edge++) {
        burgh_point2 direction = burgh_site_frontage(site, edge).direction;
        if (burgh_plan_relative(corners[edge], direction, corners[(edge + 1) % count]).x < 1.5) {
            return false;
        }
    }
    return true;
}
