/* Who does what at which hour. A plan follows from a seed and the day, so none is ever stored. */
#ifndef BURGH_TOWN_DAY_PLAN_H
#define BURGH_TOWN_DAY_PLAN_H

#include "town/state.h"

typedef enum burgh_activity {
    BURGH_ACTIVITY_HOME,
    BURGH_ACTIVITY_WORK,
    BURGH_ACTIVITY_SCHOOL,
    BURGH_ACTIVITY_SHOP,
    BURGH_ACTIVITY_PARK,
    BURGH_ACTIVITY_WALK_DOG,
    BURGH_ACTIVITY_ROAM
} burgh_activity;

/* The step of a plan that holds at some hour. Hours count from the first midnight. */
typedef struct burgh_plan_step {
    burgh_activity activity;
    double from, until;
} burgh_plan_step;

burgh_plan_step burgh_plan_step_at(const burgh_daily_life_settings *life,
                                   const burgh_traits *traits, uint64_t seed, double hour);

#endif
