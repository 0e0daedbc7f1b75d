/* Fills a block with everyday buildings: houses, terraces, flats, the town centre and industry. */
#include "town/generate/site.h"

#define LOT_STEP 1.5 /* Metres to move on when a lot is not free. */

static const burgh_lot_shape plain = {4, {{-0.5, 0}, {0.5, 0}, {0.5, 1}, {-0.5, 1}}};
static const burgh_lot_shape with_wing = {
    6, {{-0.5, 0}, {0.5, 0}, {0.5, 0.62}, {0.05, 0.62}, {0.05, 1}, {-0.5, 1}}};
static const burgh_lot_shape with_bay = {
    6, {{-0.5, 0}, {0.1, 0}, {0.1, 0.25}, {0.5, 0.25}, {0.5, 1}, {-0.5, 1}}};

typedef struct range {
    double low, high;
} range;

/* What stands along a street. Lengths are in metres. */
typedef struct row_style row_style;
struct row_style {
    range width, depth, setback, spacing;
    double gap; /* The least distance to any other building. */
    double levels;
    void (*build)(burgh_site *site, const row_style *style, const burgh_frontage *frontage,
                  burgh_lot lot);
};

static double draw(burgh_site *site, range between) {
    return burgh_plan_draw(site->plan, between.low, between.high);
}

/* A block at the town's edge has streets along only some of its length, and stops once the town
 * has its homes. */
static bool may_build(const burgh_site *site, const burgh_frontage *frontage, uint32_t edge,
                      double along) {
    const burgh_town_plan *plan = site->plan;
    return site->block->paved ||
           (plan->home_floor < (double)plan->settings.residents * plan->settings.floor_area &&
            burgh_paving_covers(plan, site->block->lines[edge],
                                burgh_plan_shift(frontage->from, frontage->direction, along, 0)));
}

static void build_row(burgh_site *site, const row_style *style, const burgh_frontage *frontage,
                      uint32_t edge) {
    double setback = draw(site, style->setback);
    double start = 4;
    while (start + style->width.low < frontage->length) {
        double width = fmin(draw(site, style->width), frontage->length - start);
        double depth = draw(site, style->depth);
        bool built = false;
        /* A long building is tried shorter too, so that rows reach their corners. */
        while (!built && width >= style->width.low &&
               may_build(site, frontage, edge, start + width / 2)) {
            burgh_lot lot =
                burgh_site_lot(site, frontage, start + width / 2, setback, width, depth);
            built = burgh_site_claim(site, lot, style->gap);
            if (built) {
                style->build(site, style, frontage, lot);
            } else {
                width -= 6;
            }
        }
        start += built ? width + draw(site, style->spacing) : LOT_STEP;
    }
}

/* The longest side and the one across from it go first, so that the corners fall to them. */
static void build_rows(burgh_site *site, const row_style *style) {
    uint32_t count = site->block->count;
    uint32_t longest = burgh_block_longest_edge(site->plan, site->block);
    for (uint32_t parity = 0; parity < 2; parity++) {
        for (uint32_t turn = parity; turn < count; turn += 2) {
            burgh_frontage frontage = burgh_site_frontage(site, longest + turn);
            build_row(site, style, &frontage, (longest + turn) % count);
        }
    }
}

static bool is_busy(const burgh_frontage *frontage) {
    return frontage->street_class == BURGH_STREET_MAIN ||
           frontage->street_class == BURGH_STREET_SECONDARY;
}

/* ---- Houses ---- */

static void build_house(burgh_site *site, const row_style *style, const burgh_frontage *frontage,
                        burgh_lot lot) {
    double kind = burgh_plan_draw(site->plan, 0, 1);
    const burgh_lot_shape *shape = kind < 0.35 ? &with_wing : kind < 0.55 ? &with_bay : &plain;
    lot.depth *= shape == &plain ? 0.8 : 1;
    bool is_shop = is_busy(frontage) && burgh_plan_chance(site->plan, 0.05);
    double levels = style->levels + (burgh_plan_chance(site->plan, 0.4) ? 0.5 : 0);
    burgh_site_build(site, lot, shape, is_shop ? BURGH_USE_SHOP : BURGH_USE_HOME, levels, NULL);
}

static const row_style houses = {{8.5, 11.5}, {9.5, 11.5}, {3, 5}, {3, 5.5}, 2.5, 1.5, build_house};

/* Where a block is deep enough, a close leads into it from its longest side. */
static bool build_with_close(burgh_site *site) {
    uint32_t edge = burgh_block_longest_edge(site->plan, site->block);
    burgh_frontage side = burgh_site_frontage(site, edge);
    burgh_point2 middle =
        burgh_plan_relative(side.from, side.direction, burgh_block_middle(site->plan, site->block));
    if (middle.y < 40 || middle.x < 42 || side.length - middle.x < 42) {
        return false;
    }
    burgh_frontage close = {burgh_plan_shift(side.from, side.direction, middle.x, 0),
                            {-side.direction.y, side.direction.x},
                            fmin(2 * middle.y - 34, 1.3 * middle.y),
                            BURGH_STREET_SERVICE};
    burgh_paving_meet(site->plan, site->block->lines[edge], close.from);
    burgh_site_add_lane(site, &close);
    build_rows(site, &houses);
    burgh_frontage back = {burgh_plan_shift(close.from, close.direction, close.length + 7, 0),
                           {-close.direction.x, -close.direction.y},
                           close.length,
                           close.street_class};
    close.length += 3;
    build_row(site, &houses, &close, edge);
    build_row(site, &houses, &back, edge);
    return true;
}

void burgh_build_houses(burgh_site *site) {
    bool is_empty = site->block->paved && site->lots.count == 0;
    if (!is_empty || !build_with_close(site)) {
        build_rows(site, &houses);
    }
}

/* ---- Terraces and flats ---- */

static void build_terrace(burgh_site *site, const row_style *style, const burgh_frontage *frontage,
                          burgh_lot lot) {
    uint32_t count = (uint32_t)(lot.width / 6.5);
    for (uint32_t index = 0; index < count; index++) {
        burgh_lot house = {.along = lot.along, .width = lot.width / count, .depth = lot.depth};
        house.front =
            burgh_plan_shift(lot.front, lot.along, (index + 0.5) * house.width - lot.width / 2, 0);
        bool is_extended = burgh_plan_chance(site->plan, 0.3);
        house.depth *= is_extended ? 1 : 0.82;
        bool is_shop = index == 0 && is_busy(frontage) && burgh_plan_chance(site->plan, 0.4);
        burgh_site_build(site, house, &plain, is_shop ? BURGH_USE_MIXED : BURGH_USE_HOME,
                         style->levels, NULL);
    }
}

void burgh_build_terraces(burgh_site *site) {
    static const row_style terraces = {{13.5, 46}, {11, 12}, {2.2, 3.2},   {3, 4},
                                       2.5,        2,        build_terrace};
    build_rows(site, &terraces);
}

static void build_slab(burgh_site *site, const row_style *style, const burgh_frontage *frontage,
                       burgh_lot lot) {
    double kind = is_busy(frontage) ? burgh_plan_draw(site->plan, 0, 1) : 1;
    burgh_building_use use = kind < 0.25  ? BURGH_USE_WORK
                             : kind < 0.5 ? BURGH_USE_MIXED
                                          : BURGH_USE_HOME;
    burgh_site_build(site, lot, &plain, use, style->levels, NULL);
}

void burgh_build_flats(burgh_site *site, double levels) {
    row_style flats = {{18, 42}, {11.5, 13}, {3, 5}, {6, 9}, 5.5, levels, build_slab};
    build_rows(site, &flats);
}

/* ---- The centre ---- */

static burgh_building_use centre_use(burgh_site *site, const burgh_frontage *frontage) {
    double kind = burgh_plan_draw(site->plan, 0, is_busy(frontage) ? 1 : 2.2);
    return kind < 0.25  ? BURGH_USE_SHOP
           : kind < 0.5 ? BURGH_USE_WORK
           : kind < 1   ? BURGH_USE_MIXED
                        : BURGH_USE_HOME;
}

/* The points of one side of a ring of buildings, in the plan. */
typedef struct ring_side {
    burgh_frontage frontage;
    burgh_point2 outer[2], inner[2];
    burgh_point2 next_wall; /* On the street, where the next side's first party wall starts. */
} ring_side;

static void build_in_plan(burgh_site *site, burgh_point2 *points, uint32_t count,
                          burgh_building_use use, double levels) {
    for (uint32_t index = 0; index < count; index++) {
        points[index] = burgh_plan_ground(site->plan, points[index]);
    }
    burgh_site_build_outline(site, points, count, use,
                             levels + burgh_random_below(&site->plan->random, 2), NULL);
}

/* Party walls stand square to the street, and the last building turns the corner. */
static void build_ring_side(burgh_site *site, const ring_side *side, double depth, double levels) {
    double length = burgh_point2_distance(side->inner[0], side->inner[1]);
    uint32_t count = (uint32_t)(length / 13 + 0.5);
    burgh_point2 direction = side->frontage.direction;
    burgh_point2 start = burgh_plan_shift(side->inner[0], direction, 0, -depth);
    double done = 0;
    for (uint32_t index = 1; index <= count; index++) {
        double end = index < count
                         ? length * (index + burgh_plan_draw(site->plan, -0.25, 0.25)) / count
                         : length;
        double back =
            depth + (index > 1 && index < count ? burgh_plan_draw(site->plan, -2.5, 0) : 0);
        burgh_point2 points[] = {burgh_plan_shift(start, direction, done, 0),
                                 burgh_plan_shift(start, direction, end, 0),
                                 burgh_plan_shift(start, direction, end, back),
                                 burgh_plan_shift(start, direction, done, back)};
        build_in_plan(site, points, BURGH_COUNT(points), centre_use(site, &side->frontage), levels);
        done = end;
    }
    burgh_point2 corner[] = {burgh_plan_shift(start, direction, done, 0), side->outer[1],
                             side->next_wall, side->inner[1],
                             burgh_plan_shift(start, direction, done, depth)};
    build_in_plan(site, corner, count > 0 ? 4 : 5, centre_use(site, &side->frontage), levels);
}

static void build_town_house(burgh_site *site, const row_style *style,
                             const burgh_frontage *frontage, burgh_lot lot) {
    burgh_building_use use = centre_use(site, frontage);
    burgh_site_build(site, lot, &plain, use,
                     style->levels + burgh_random_below(&site->plan->random, 2), NULL);
}

/* A closed ring round a courtyard, or single town houses where the block has no room for one. */
void burgh_build_town_centre(burgh_site *site, double levels) {
    const double margin = 1.6;
    burgh_point2 outer[BURGH_BLOCK_CORNERS];
    burgh_point2 inner[BURGH_BLOCK_CORNERS];
    double depth = burgh_site_inset(site, margin + 11.5, inner) ? 11.5 : 9;
    if (site->lots.count > 0 || !burgh_site_inset(site, margin, outer) ||
        !burgh_site_inset(site, margin + depth, inner)) {
        row_style town_houses = {{7, 14}, {10, 13}, {margin, margin}, {0.2, 0.2},
                                 0,       levels,   build_town_house};
        build_rows(site, &town_houses);
        return;
    }
    for (uint32_t edge = 0; edge < site->block->count; edge++) {
        uint32_t next = (edge + 1) % site->block->count;
        ring_side side = {
            burgh_site_frontage(site, edge),
            {outer[edge], outer[next]},
            {inner[edge], inner[next]},
            burgh_plan_shift(inner[next], burgh_site_frontage(site, next).direction, 0, -depth)};
        build_ring_side(site, &side, depth, levels);
    }
}

/* ---- Industry ---- */

static void build_shed(burgh_site *site, const row_style *style, const burgh_frontage *frontage,
                       burgh_lot lot) {
    (void)frontage;
    const burgh_lot_shape *shape = burgh_plan_chance(site->plan, 0.4) ? &with_bay : &plain;
    burgh_site_build(site, lot, shape, BURGH_USE_INDUSTRY, style->levels, NULL);
}

void burgh_build_industry(burgh_site *site) {
    static const row_style sheds = {{20, 52}, {18, 32}, {5, 8}, {8, 13}, 7, 1, build_shed};
    build_rows(site, &sheds);
}
