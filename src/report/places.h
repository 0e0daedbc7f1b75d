/* The air at a town's homes and schools: the worst of them, and how many are over each limit. */
#ifndef BURGH_REPORT_PLACES_H
#define BURGH_REPORT_PLACES_H

#include "report/wording.h"
#include "scenario/limits.h"

#include <burgh/town.h>

enum { BURGH_WORST_KEPT = 10 };

/* NULL for a layer that has no limits, or is not there. */
const burgh_pollutant *burgh_layer_pollutant(const burgh_world *world, uint32_t layer);

/* Outside a building. False if the layer has only its mean, as cells do. */
bool burgh_building_air(const burgh_world *world, burgh_entity building, uint32_t layer,
                        burgh_air_place_summary *air);

/* The parts of a mean that came from some groups of sources, a bit for each, and from no source. */
double burgh_place_share(const burgh_air_place_summary *air, uint32_t groups);
double burgh_place_background(const burgh_air_place_summary *air);

/* What is held against a limit: the mean, or the highest day or hour after those that are allowed
 * in as many years. NaN if too few of them are kept. */
double burgh_place_against(const burgh_air_place_summary *air, const burgh_limit *limit);

typedef struct burgh_ranked_place {
    burgh_entity building;
    double value;
} burgh_ranked_place;

/* The highest first. None has a value of 0. */
typedef struct burgh_ranking {
    uint32_t count;
    burgh_ranked_place places[BURGH_WORST_KEPT + 1];
} burgh_ranking;

/* Of the places at which some air has been counted. */
typedef struct burgh_place_survey {
    uint32_t count;
    bool has_detail; /* Its buildings know their hours, their days and their background. */
    bool has_shares; /* What the added sources gave is known. */
    uint32_t added_groups;
    double mean, highest;
    double added_mean, added_highest;
    double groups[BURGH_MAX_SOURCE_GROUPS]; /* Means, as is the next. */
    double background;
    burgh_ranking worst, most_added;
    struct {
        uint32_t over;
        double highest; /* NaN if it cannot be told. */
    } limits[BURGH_MAX_LIMITS];
} burgh_place_survey;

typedef enum burgh_place_kind {
    BURGH_HOMES, /* Whether or not anybody was put in them. */
    BURGH_SCHOOLS,
    BURGH_MONITORS,
    BURGH_PLACE_KINDS
} burgh_place_kind;

burgh_place_survey burgh_places_survey(const burgh_world *world, uint32_t layer,
                                       burgh_place_kind kind);

/* Its name and address, or else such as "Home 4711, by Main Street". */
burgh_phrase burgh_building_words(const burgh_world *world, burgh_entity building);

burgh_point2 burgh_building_place(const burgh_world *world, burgh_entity building);

#endif
