/* The generator's plan: straight lines that cut the land into convex blocks. The plan is bent on
 * its way to the ground, which is what makes streets curve. It reaches well past the town, and only
 * the lines round blocks that are built on become streets. */
#ifndef BURGH_TOWN_GENERATE_PLAN_H
#define BURGH_TOWN_GENERATE_PLAN_H

#include "base/array.h"
#include "base/polygon.h"

#include <burgh/town.h>

enum { BURGH_BLOCK_CORNERS = 10, BURGH_PLAN_BENDS = 6, BURGH_PLAN_SPOKES = 6 };

/* Metres between the points of a curved street. */
#define BURGH_PLAN_STEP 20.0

typedef struct burgh_plan_vertex {
    burgh_point2 point;
    uint32_t next; /* On the line that it lies along, from 1. */
    bool paved;
} burgh_plan_vertex;

typedef struct burgh_plan_line {
    burgh_point2 origin, direction;
    uint32_t first_vertex; /* From 1. */
    burgh_street_class street_class;
} burgh_plan_line;

/* Corners run anticlockwise, and each line leads from its corner to the next. */
typedef struct burgh_block {
    uint32_t vertices[BURGH_BLOCK_CORNERS], lines[BURGH_BLOCK_CORNERS];
    uint32_t count;
    float remoteness; /* The town grows from the least to the greatest. */
    bool paved;
} burgh_block;

/* A sideways shift, in a sine wave along one direction. */
typedef struct burgh_plan_bend {
    burgh_point2 along;
    double amplitude, wavelength, phase;
} burgh_plan_bend;

/* A point of a line at which a paved stretch starts (+1), ends (-1), or is only met (0). */
typedef struct burgh_plan_stop {
    burgh_point2 point;
    double along;
    uint32_t line;
    int32_t change; /* Once the streets are laid: how many stretches go on from here. */
} burgh_plan_stop;

typedef struct burgh_town_plan {
    burgh_world *world;
    const burgh_allocator *allocator;
    burgh_generator_settings settings;
    burgh_random random;
    double radius; /* Metres: a guess at the town's. */
    burgh_plan_bend bends[BURGH_PLAN_BENDS];
    BURGH_ARRAY(burgh_plan_vertex) vertices;
    BURGH_ARRAY(burgh_plan_line) lines; /* The spokes come first. */
    BURGH_ARRAY(burgh_block) blocks;    /* By remoteness. The first is the market square. */
    BURGH_ARRAY(burgh_plan_stop) stops;
    uint64_t street_count, building_count;
    double home_floor; /* Square metres so far. */

    /* The first failure. After it nothing more is added, so callers need only check at the end. */
    burgh_status status;
    burgh_error *error;
} burgh_town_plan;

static inline double burgh_plan_draw(burgh_town_plan *plan, double low, double high) {
    return low + (high - low) * burgh_random_unit(&plan->random);
}

static inline bool burgh_plan_chance(burgh_town_plan *plan, double probability) {
    return burgh_random_unit(&plan->random) < probability;
}

/* Corners count round and round. */
static inline burgh_point2 burgh_block_corner(const burgh_town_plan *plan, const burgh_block *block,
                                              uint32_t corner) {
    return plan->vertices.items[block->vertices[corner % block->count]].point;
}

static inline burgh_point2 burgh_plan_direction(burgh_point2 from, burgh_point2 to) {
    double length = burgh_point2_distance(from, to);
    return (burgh_point2){(to.x - from.x) / length, (to.y - from.y) / length};
}

/* The point so far `ahead` of an origin along a unit direction, and so far to its `left`. */
static inline burgh_point2 burgh_plan_shift(burgh_point2 origin, burgh_point2 direction,
                                            double ahead, double left) {
    return (burgh_point2){origin.x + direction.x * ahead - direction.y * left,
                          origin.y + direction.y * ahead + direction.x * left};
}

/* The other way: x is how far ahead the point is, and y how far to the left. */
static inline burgh_point2 burgh_plan_relative(burgh_point2 origin, burgh_point2 direction,
                                               burgh_point2 point) {
    double x = point.x - origin.x;
    double y = point.y - origin.y;
    return (burgh_point2){x * direction.x + y * direction.y, y * direction.x - x * direction.y};
}

/* plan.c */

/* Cuts the land into blocks. */
void burgh_plan_lay_out(burgh_town_plan *plan);
void burgh_town_plan_release(burgh_town_plan *plan);

/* Notes a lack of memory unless `fits`, and returns whether all is still well. */
bool burgh_plan_expect(burgh_town_plan *plan, bool fits);

/* Where a point of the plan lies on the ground. */
burgh_point2 burgh_plan_ground(const burgh_town_plan *plan, burgh_point2 point);

double burgh_block_area(const burgh_town_plan *plan, const burgh_block *block);
burgh_point2 burgh_block_middle(const burgh_town_plan *plan, const burgh_block *block);
uint32_t burgh_block_longest_edge(const burgh_town_plan *plan, const burgh_block *block);

/* paving.c */

double burgh_paving_width(burgh_street_class street_class);

/* Asks for streets all round a block, or for a junction at a point of a line. */
void burgh_paving_surround(burgh_town_plan *plan, burgh_block *block);
void burgh_paving_meet(burgh_town_plan *plan, uint32_t line, burgh_point2 point);

/* Adds one street, through points on the ground. */
void burgh_paving_add(burgh_town_plan *plan, burgh_street_class street_class,
                      const burgh_point2 *points, uint32_t count);

/* Adds the streets that were asked for, and runs the spokes out of town. */
void burgh_paving_lay(burgh_town_plan *plan);

/* Whether a point of a line has a street, once they are laid. */
bool burgh_paving_covers(const burgh_town_plan *plan, uint32_t line, burgh_point2 point);

#endif
