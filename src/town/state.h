/* The town's components and resources, and the ids by which its systems reach them. */
#ifndef BURGH_TOWN_STATE_H
#define BURGH_TOWN_STATE_H

#include <burgh/field.h>

#include "base/array.h"
#include "base/polygon.h"
#include "town/pets/pets.h"

#define BURGH_TOWNSFOLK_ASSET "townsfolk"

/* What looks at routed creatures does so at this offset from a multiple of the interval, so that
 * they need to be moved only once for all of it. */
#define BURGH_BEAT_INTERVAL 8
#define BURGH_BEAT_OFFSET 2

/* Whether an entity's index has the turn in that run, as for burgh_job_turn. `turns` is a power of
 * two. */
static inline bool burgh_has_turn(uint32_t index, uint64_t run, uint32_t turns) {
    return ((index / 64 - (uint32_t)run) & (turns - 1)) == 0;
}

/* "Building": the entity's way to its row of the map. */
typedef struct burgh_building_link {
    uint64_t id;
    uint32_t row;
    uint32_t use;
} burgh_building_link;

/* "Household". */
typedef struct burgh_household {
    uint64_t id;
    burgh_entity home;
} burgh_household;

/* "Inhabitant": what a pet or resident is for life. */
typedef struct burgh_traits {
    burgh_entity next_dog; /* The first pet that this resident walks, or the one after this pet. */
    uint8_t occupation;
    uint8_t habit;
    uint8_t member;
    uint8_t kept_posts; /* A bit for each burgh_tie that the host chose. */
} burgh_traits;

/* "Routine". The store indexes it by workplace, so jobs set it by command. */
typedef struct burgh_routine {
    double due; /* The hour of its next step, from the first midnight. */
    burgh_entity workplace;
} burgh_routine;

/* "Stroll", on a pet or resident record whose trip leads back to where it began. */
typedef struct burgh_stroll {
    burgh_entity via;    /* The building outside which it turns round. */
    burgh_entity leader; /* The resident record that it walks beside, if any. */
} burgh_stroll;

/* "TownShelter", on a record that is in an entity of the host's, which may go at any time. */
typedef struct burgh_shelter {
    burgh_entity place;
    burgh_point3 position;
} burgh_shelter;

typedef enum burgh_plan_stage { BURGH_STAYING, BURGH_GOING, BURGH_WAITING } burgh_plan_stage;

/* "TownTripPlan", on a record. Each stay indoors ends a trip, so the next leg has a creature of its
 * own.
 */
typedef struct burgh_trip_plan_state {
    burgh_list legs;
    uint64_t until; /* The tick at which a stay ends. */
    uint32_t begun; /* How many of the legs have been. */
    uint32_t stage;
} burgh_trip_plan_state;

/* "TownTripPause", on a creature. */
typedef struct burgh_pause {
    uint64_t until; /* A tick. */
    float speed;    /* What its Body had. */
} burgh_pause;

/* "Trip", on a creature from when it first steps out. */
typedef struct burgh_trip {
    burgh_entity source;
    burgh_entity goal;  /* The target that its path leads to. */
    burgh_list streets; /* For each waypoint, the burgh_street that leads to it, or 0. */
    uint64_t began;     /* A tick. */
    float free_seconds; /* How long it would take with nobody in the way. 0 until it has a path. */
    float pace;
    float closest; /* The least distance so far to the waypoint `heading_for`. */
    float stalled; /* Seconds since it got closer. */
    uint32_t heading_for;
    uint32_t outcome; /* BURGH_TRIP_BEGAN while it goes on. */
    float seen_at[2]; /* Where it stood when last watched. */
    bool walled;      /* A wall stands across its path. */
} burgh_trip;

/* "TownPassage", on a creature that is routed and not steered: the stretch that it is on. */
typedef struct burgh_passage {
    burgh_vector2 direction;
    double ahead;    /* Metres before it must look at its path again. */
    float hindrance; /* The share of its speed that the crowd takes. */
} burgh_passage;

#define BURGH_FIRST_LAYERS 2

/* "Exposure": the first layers of air, which are all that most towns have. */
typedef struct burgh_dose {
    uint64_t until; /* The tick up to which it has been counted. */
    uint64_t ticks;
    double dose[BURGH_FIRST_LAYERS]; /* Micrograms a cubic metre, times ticks. */
    uint32_t ticks_above[BURGH_FIRST_LAYERS];
} burgh_dose;

/* "FurtherExposure": the other layers. It is added once there are any. */
typedef struct burgh_further_dose {
    double dose[BURGH_MAX_AIR_LAYERS - BURGH_FIRST_LAYERS];
    uint32_t ticks_above[BURGH_MAX_AIR_LAYERS - BURGH_FIRST_LAYERS];
} burgh_further_dose;

/* The resource "town.settings". */
typedef struct burgh_town_settings {
    double start_hour; /* What the town's clock shows at tick 0. */
    double thresholds[BURGH_MAX_AIR_LAYERS];
    double fitted_air_size; /* Metres, as the town last set it. 0 if it never has. */
    uint64_t air_since;     /* A tick. */
    uint32_t host_parts;
    bool air_started;
    bool announces;
} burgh_town_settings;

/* The resource "town.footfall". */
typedef struct burgh_footfall_counts {
    burgh_list trips; /* A uint32_t for each segment. */
} burgh_footfall_counts;

/* The resource "town.setup", and the context of every system. */
typedef struct burgh_town_ids {
    burgh_pet_ids pets;
    burgh_component building, household, moving, traits, routine, stroll, dose, daily_life;
    burgh_component trip, unrouted, leash, trip_event, further_dose;
    burgh_component school, own_routine, taken_over, applicant, no_work, no_school, house_hunt;
    burgh_component town_event, shelter, plan, pause;
    burgh_resource routines, changes, ground, weather, conditions;
    burgh_query applicants, house_hunters, without_work, without_school, unrouted_creatures;
    burgh_component passage, velocity, desired_velocity, avoidance;
    burgh_component review;
    burgh_query reviews, at_leisure, steered_creatures;
    burgh_resource focus;
    burgh_query routed_creatures, people_on_streets;
    burgh_counter no_vacancy, left_town;
    burgh_component body, path, level, steering;
    burgh_resource map, households, settings, footfall, streets, walls, air;
    burgh_query inhabitants, residents, pet_records, all_households;
    burgh_query travellers, creatures, walking_residents, exposed;
    burgh_counter started, finished, unreachable, late;
} burgh_town_ids;

/* NULL if no town is installed. */
const burgh_town_ids *burgh_town_find(const burgh_world *world);

/* The same, as the first step of a public call. */
burgh_status burgh_town_require(const burgh_world *world, const burgh_town_ids **ids,
                                burgh_error *error);

/* The same for a call that changes the town, which no job may make. */
burgh_status burgh_town_require_idle(burgh_world *world, const burgh_town_ids **ids,
                                     burgh_error *error);

burgh_status burgh_town_register_state(burgh_world *world, burgh_town_ids *ids, burgh_error *error);

void burgh_town_validate(const burgh_world *world);

/* Switches systems on and off to match the settings. */
burgh_status burgh_town_schedule(burgh_world *world, const burgh_town_settings *settings,
                                 burgh_error *error);

/* The singleton, or the defaults while there is none. */
const burgh_daily_life_settings *burgh_town_life(const burgh_world *world,
                                                 const burgh_town_ids *ids);

/* Whether a pass over everyone is so soon over that it need not be spread over many ticks. */
static inline bool burgh_town_is_small(const burgh_world *world, const burgh_town_ids *ids) {
    return burgh_query_count(world, ids->inhabitants) <= 1U << 16;
}

/* Hours since the first midnight. */
double burgh_town_clock(const burgh_world *world, const burgh_town_ids *ids);

/* The home of a pet or resident record, or no entity. */
burgh_entity burgh_town_home_of(const burgh_world *world, const burgh_town_ids *ids,
                                burgh_entity record);

typedef BURGH_ARRAY(burgh_entity) burgh_entity_array;

/* The entities that match a query, in its order. The caller frees the array, also after a failure.
 */
burgh_status burgh_town_list(const burgh_world *world, burgh_query query,
                             burgh_entity_array *entities, burgh_error *error);

/* By index, for burgh_sort: an order that no change of components disturbs. */
int burgh_entity_order(const void *left, const void *right, void *context);

/* Calls `function`, which may change the world, for each entity that matches the query now. */
typedef burgh_status burgh_entity_function(burgh_world *world, const burgh_town_ids *ids,
                                           burgh_entity entity, burgh_error *error);
burgh_status burgh_town_for_each(burgh_world *world, const burgh_town_ids *ids, burgh_query query,
                                 burgh_entity_function *function, burgh_error *error);

/* An entity's Transform. A creature that rides has none, and this gives its vehicle's place. */
burgh_transform burgh_place_or_ride(const burgh_world *world, burgh_entity entity);

#endif
