/* Builds what a town has few of: the market square, parks, schools and plants. */
#include "town/generate/site.h"

#include <stdio.h>

enum { LOOP_STEPS = 4, TANK_SIDES = 12 };

static const burgh_lot_shape church = {12,
                                       {{-0.24, 0},
                                        {0.24, 0},
                                        {0.24, 0.52},
                                        {0.5, 0.52},
                                        {0.5, 0.78},
                                        {0.24, 0.78},
                                        {0.14, 1},
                                        {-0.14, 1},
                                        {-0.24, 0.78},
                                        {-0.5, 0.78},
                                        {-0.5, 0.52},
                                        {-0.24, 0.52}}};
static const burgh_lot_shape round_a_yard = {8,
                                             {{-0.5, 0},
                                              {0.5, 0},
                                              {0.5, 1},
                                              {0.27, 1},
                                              {0.27, 0.4},
                                              {-0.27, 0.4},
                                              {-0.27, 0.8},
                                              {-0.5, 0.8}}};
static const burgh_lot_shape works = {
    8, {{-0.5, 0}, {0.15, 0}, {0.15, 0.2}, {0.5, 0.2}, {0.5, 0.7}, {0, 0.7}, {0, 1}, {-0.5, 1}}};

/* Claims the largest lot of these proportions, down to half size, in the middle of a side. */
static bool claim_landmark(burgh_site *site, double setback, double width, double depth,
                           burgh_lot *lot) {
    uint32_t longest = burgh_block_longest_edge(site->plan, site->block);
    for (uint32_t tenths = 10; tenths >= 5; tenths--) {
        for (uint32_t turn = 0; turn < site->block->count; turn++) {
            burgh_frontage side = burgh_site_frontage(site, longest + turn);
            *lot = burgh_site_lot(site, &side, side.length / 2, setback, width * tenths / 10,
                                  depth * tenths / 10);
            if (burgh_site_claim(site, *lot, 0)) {
                return true;
            }
        }
    }
    return false;
}

/* ---- Parks ---- */

static bool add_lawn(burgh_site *site, const char *name) {
    burgh_point2 corners[BURGH_BLOCK_CORNERS];
    burgh_point2 points[BURGH_BLOCK_CORNERS * 8];
    if (!burgh_site_inset(site, 1, corners)) {
        return false;
    }
    uint32_t count = 0;
    for (uint32_t edge = 0; edge < site->block->count; edge++) {
        burgh_point2 next = corners[(edge + 1) % site->block->count];
        uint32_t steps =
            (uint32_t)fmin(ceil(burgh_point2_distance(corners[edge], next) / BURGH_PLAN_STEP), 8);
        for (uint32_t step = 0; step < steps; step++) {
            points[count++] = burgh_plan_ground(
                site->plan, burgh_point2_between(corners[edge], next, (double)step / steps));
        }
    }
    burgh_site_build_outline(site, points, count, BURGH_USE_PARK, 0, name);
    return true;
}

/* A rounded loop, and a path to it from each corner of the block. */
static void add_paths(burgh_site *site) {
    burgh_town_plan *plan = site->plan;
    const burgh_block *block = site->block;
    burgh_point2 middle = burgh_block_middle(plan, block);
    double size = burgh_plan_draw(plan, 0.4, 0.58);
    burgh_point2 loop[BURGH_BLOCK_CORNERS * LOOP_STEPS + 1];
    uint32_t count = 0;
    for (uint32_t corner = 0; corner < block->count; corner++) {
        burgh_point2 tip = burgh_block_corner(plan, block, corner);
        burgh_point2 from = burgh_point2_between(
            burgh_block_corner(plan, block, corner + block->count - 1), tip, 0.5);
        burgh_point2 to =
            burgh_point2_between(tip, burgh_block_corner(plan, block, corner + 1), 0.5);
        for (uint32_t step = 0; step < LOOP_STEPS; step++) {
            double share = (double)step / LOOP_STEPS;
            burgh_point2 curve = burgh_point2_between(burgh_point2_between(from, tip, share),
                                                      burgh_point2_between(tip, to, share), share);
            loop[count++] = burgh_plan_ground(plan, burgh_point2_between(middle, curve, size));
        }
        burgh_point2 path[] = {burgh_plan_ground(plan, tip), loop[count - LOOP_STEPS / 2]};
        burgh_paving_add(plan, BURGH_STREET_PATH, path, 2);
    }
    loop[count] = loop[0];
    burgh_paving_add(plan, BURGH_STREET_PATH, loop, count + 1);
}

bool burgh_build_park(burgh_site *site) {
    if (burgh_block_area(site->plan, site->block) < 3500 || !add_lawn(site, NULL)) {
        return false;
    }
    add_paths(site);
    return true;
}

void burgh_build_market_square(burgh_site *site) {
    add_lawn(site, "Market Square");
    add_paths(site);
}

/* ---- Schools and plants ---- */

bool burgh_build_school(burgh_site *site) {
    burgh_lot lot;
    if (!claim_landmark(site, 7, 58, 36, &lot)) {
        return false;
    }
    burgh_site_build(site, lot, &round_a_yard, BURGH_USE_SCHOOL, 2, "School");
    site->lots.items[0].depth += 8; /* The playground. */
    site->lots.items[0].width += 8;
    return true;
}

bool burgh_build_church(burgh_site *site) {
    burgh_lot lot;
    if (!claim_landmark(site, 6, 24, 38, &lot)) {
        return false;
    }
    burgh_site_build(site, lot, &church, BURGH_USE_WORK, 1, "Church");
    site->lots.items[0].width += 8; /* The churchyard. */
    return true;
}

static void add_tanks(burgh_site *site, const burgh_lot *plant) {
    burgh_lot_shape tank = {.count = TANK_SIDES};
    for (uint32_t side = 0; side < TANK_SIDES; side++) {
        double angle = side * 2 * BURGH_PI / TANK_SIDES;
        tank.points[side] =
            (burgh_point2){0.5 * burgh_sine(angle), 0.5 - 0.5 * burgh_cosine(angle)};
    }
    for (int32_t place = -1; place <= 1; place++) {
        burgh_lot lot = {
            burgh_plan_shift(plant->front, plant->along, 14.0 * place, plant->depth + 4),
            plant->along, 11, 11};
        if (burgh_site_claim(site, lot, 2)) {
            burgh_site_build(site, lot, &tank, BURGH_USE_OTHER, 3, NULL);
        }
    }
}

bool burgh_build_plant(burgh_site *site, uint32_t number) {
    burgh_town_plan *plan = site->plan;
    burgh_lot lot;
    if (!claim_landmark(site, 8, 72, 42, &lot)) {
        return false;
    }
    char name[32] = "plant";
    if (number > 1) {
        (void)snprintf(name, sizeof name, "plant_%u", number);
    }
    burgh_site_build(site, lot, &works, BURGH_USE_INDUSTRY, 2, name);
    add_tanks(site, &lot);
    if (plan->status == BURGH_OK) {
        plan->status = burgh_chimney_add(
            plan->world,
            BURGH_DEF(burgh_chimney_def, .id = number, .name = name,
                      .position = burgh_plan_shift(lot.front, lot.along, 0, lot.depth / 2),
                      .height = plan->settings.chimney_height,
                      .grams_per_second = plan->settings.chimney_grams_per_second),
            plan->error);
    }
    return true;
}
