/* One block as a building site, and the kinds of quarter that can be built on it. */
#ifndef BURGH_TOWN_GENERATE_SITE_H
#define BURGH_TOWN_GENERATE_SITE_H

#include "town/generate/plan.h"

/* A rectangle on the ground. Its front faces a street, and its depth runs to the left of `along`.
 */
typedef struct burgh_lot {
    burgh_point2 front; /* The middle of the front. */
    burgh_point2 along;
    double width, depth;
} burgh_lot;

/* A straight piece of street, with the distance that buildings keep from it. */
typedef struct burgh_kerb {
    burgh_point2 from, to;
    double clearance;
} burgh_kerb;

typedef struct burgh_site {
    burgh_town_plan *plan;
    const burgh_block *block;
    BURGH_ARRAY(burgh_kerb) kerbs;
    BURGH_ARRAY(burgh_lot) lots;
    uint32_t boundary_count; /* The first kerbs are the block's outline. */
} burgh_site;

/* A straight stretch of the plan whose left side can be built on. */
typedef struct burgh_frontage {
    burgh_point2 from, direction;
    double length;
    burgh_street_class street_class;
} burgh_frontage;

/* An outline in a lot's own terms: x runs from -0.5 to 0.5 across it, and y from 0 to 1 back. */
typedef struct burgh_lot_shape {
    uint32_t count;
    burgh_point2 points[12];
} burgh_lot_shape;

/* site.c */

void burgh_site_open(burgh_site *site, const burgh_block *block);
void burgh_site_release(burgh_site *site);

burgh_frontage burgh_site_frontage(const burgh_site *site, uint32_t edge);

/* Adds a street inside the block, along a frontage, and keeps buildings off it. */
void burgh_site_add_lane(burgh_site *site, const burgh_frontage *lane);

/* The lot whose middle is `along` metres down a frontage, `setback` from the street's edge. */
burgh_lot burgh_site_lot(const burgh_site *site, const burgh_frontage *frontage, double along,
                         double setback, double width, double depth);

/* Takes a lot if it is in the block, clear of the streets, and `gap` metres from all others. */
bool burgh_site_claim(burgh_site *site, burgh_lot lot, double gap);

/* Both add a building, with its door at the front. An outline's front is its first side. */
void burgh_site_build(burgh_site *site, burgh_lot lot, const burgh_lot_shape *shape,
                      burgh_building_use use, double levels, const char *name);
void burgh_site_build_outline(burgh_site *site, const burgh_point2 *points, uint32_t count,
                              burgh_building_use use, double levels, const char *name);

/* Writes the block's corners in the plan, moved in by `margin` from the edge of each street. False
 * if that would use up one of its sides. */
bool burgh_site_inset(const burgh_site *site, double margin, burgh_point2 *corners);

/* quarters.c. `levels` is the usual number of storeys. */

void burgh_build_houses(burgh_site *site);
void burgh_build_terraces(burgh_site *site);
void burgh_build_flats(burgh_site *site, double levels);
void burgh_build_town_centre(burgh_site *site, double levels);
void burgh_build_industry(burgh_site *site);

/* landmarks.c. All but the first are false, and build nothing, if the block is too small. */

void burgh_build_market_square(burgh_site *site);
bool burgh_build_park(burgh_site *site);
bool burgh_build_school(burgh_site *site);
bool burgh_build_church(burgh_site *site);
bool burgh_build_plant(burgh_site *site, uint32_t number);

#endif
