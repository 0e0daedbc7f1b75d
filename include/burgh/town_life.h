/** @file
 * The part of town.h on households, pets and their trips. */
#ifndef BURGH_TOWN_LIFE_H
#define BURGH_TOWN_LIFE_H

#include <burgh/town_map.h>

#ifdef __cplusplus
extern "C" {
#endif

/** The most residents that burgh_town_populate brings a town up to. */
#define BURGH_TOWN_MAX_RESIDENTS 20000000
/** Ticks between a creature's making and its stepping out. */
#define BURGH_TRIP_DELAY 512

/** @name People and pets
 * @{ */

/** How walkers get along their paths. */
typedef enum burgh_movement {
    BURGH_MOVEMENT_STEERED = 0, /**< Each steers round people and walls in every tick. */
    /** Each keeps to its path, slowed by the crowd on its street, except in a focus circle. */
    BURGH_MOVEMENT_ROUTED = 1
} burgh_movement;

/** How a town lives. Shares are from 0 to 1, and hours are of the day. What says who lives where
 * applies to households made afterwards, and the rest from each person's next step. The world keeps
 * these as the singleton "DailyLife", which can grow: use the calls below to read and change it. */
typedef struct burgh_daily_life_settings {
    uint32_t struct_size;
    float worker_share;   /**< Of residents. Those in none of these three shares keep house. */
    float pupil_share;    /**< If the three shares pass 1, they are scaled to fit. */
    float retired_share;  /**< Retired people go out by day. */
    float household_size; /**< The mean number of residents, 1 to 16. */
    float floor_area;     /**< Square metres of home floor for each resident. */
    float pet_share;      /**< Of households. The pet type is drawn by HouseholdPetData's weight. */
    float work_start;     /**< The mean hour of leaving for work. */
    float work_hours;     /**< From leaving home to leaving work. */
    float school_start;   /**< The mean hour of leaving for school. */
    float school_hours;   /**< From leaving home to leaving school. */
    float start_spread;   /**< Hours: the deviation of those starts between people. */
    float errand_share;   /**< Of workers and pupils, on a day. Everyone else has an errand. */
    float errand_hours;   /**< The mean stay in a shop or a park. */
    float commute_metres; /**< How far people usually look for work. */
    float walking_speed;  /**< The mean, in m/s. */
    float clean_way_share; /**< Of residents: they weigh pollution when they choose a route. */
    float moves_per_year;  /**< How often a household moves house. */
    /** Square metres of floor for each resident at which a home is full, unless it has a number of
     * its own. With 0, the default, it is never full. */
    float resident_area;
    float job_area;          /**< The same for each job in a workplace. */
    float pupil_area;        /**< The same for each pupil in a school. */
    burgh_movement movement; /**< Those on the street follow within 8 ticks. */
} burgh_daily_life_settings;

/** Writes the defaults into `size` bytes: pass the size of the struct. */
BURGH_API void burgh_daily_life_settings_init(burgh_daily_life_settings *settings, size_t size);

/** The settings' fields, with their ranges and defaults. */
BURGH_API const burgh_layout *burgh_daily_life_settings_layout(void);

/** Fills in the settings in force, as far as their `struct_size` goes. False with no town. */
BURGH_API bool burgh_daily_life_settings_get(const burgh_world *world,
                                             burgh_daily_life_settings *settings);

/** Changes the settings, at any time. NULL settings are the defaults. Fails with INVALID_ARGUMENT
 * for a value out of range. */
BURGH_API burgh_status burgh_daily_life_configure(burgh_world *world,
                                                  const burgh_daily_life_settings *settings,
                                                  burgh_error *error);

/** A number of residents for the homes whose middle is in a polygon. */
typedef struct burgh_district {
    const burgh_point2 *points; /**< Rings, as a building's. */
    const uint32_t *ring_sizes;
    uint32_t point_count;
    uint32_t ring_count;
    uint32_t residents;
    uint32_t reserved;
} burgh_district;

/** How many people burgh_town_populate adds, and where. */
typedef struct burgh_population_def {
    uint32_t struct_size;
    uint32_t residents; /**< Exactly this many more. Default: as many as the empty homes hold. */
    /** Optional. Then only these are populated, and `residents`, if given, scales their counts. A
     * district with no empty home is left out, with a notice in the log. */
    const burgh_district *districts;
    uint32_t district_count;
    uint32_t reserved;
} burgh_population_def;

/** Commits, and then shares new households among the empty homes that have a way to the streets, by
 * floor area. So call it again to fill the homes built since. Newcomers stay at home until the next
 * step of their day. No home gets more than its burgh_building_limit: those for whom there is no
 * room are left out, with a notice in the log. A NULL def takes the defaults. Fails with NOT_FOUND
 * if residents are asked for and no home can take them, INVALID_ARGUMENT for a bad district, LIMIT,
 * or as a commit does. */
BURGH_API burgh_status burgh_town_populate(burgh_world *world, const burgh_population_def *def,
                                           burgh_error *error);

/** Residents and pets who share a home. */
typedef struct burgh_household_def {
    uint32_t struct_size;
    uint32_t resident_count; /**< 1 to 64. Default 1. */
    uint64_t id;             /**< burgh_town_populate takes free ones from 1,000,000,001 up. */
    uint64_t home;           /**< The id of a building of any use. */
    const char *const *pets; /**< Names of pet types, such as "dog". */
    uint32_t pet_count;      /**< Up to 16. */
    uint32_t reserved;
} burgh_household_def;

/** Adds a household, at home. `records` may be NULL; it gets the residents, then the pets. Fails
 * with ALREADY_EXISTS, NOT_FOUND for an unknown home or pet type, INVALID_ARGUMENT for too many
 * members, or LIMIT if the home has no room for them. */
BURGH_API burgh_status burgh_household_add(burgh_world *world, const burgh_household_def *def,
                                           burgh_entity *records, burgh_error *error);

/** Destroys a household now, with its residents, its pets and their creatures. Fails with
 * NOT_FOUND. */
BURGH_API burgh_status burgh_household_remove(burgh_world *world, uint64_t id, burgh_error *error);

/** Gives a household the building with the id `home`. Its members are there within 32 ticks, and
 * those who were on the street start their trip again from it. Fails with NOT_FOUND, or LIMIT if it
 * has no room for them. */
BURGH_API burgh_status burgh_household_move(burgh_world *world, uint64_t id, uint64_t home,
                                            burgh_error *error);

/** Sets the clock so that now is this hour, 0 to 24, and puts everyone where their day would have
 * them, so populate first. It spares a game the night. The air's clock moves too, and with it the
 * sources' hourly factors and the wind record. Fails with INVALID_ARGUMENT for an hour out of
 * range, or ACCESS once anyone has set out on a trip. If memory runs out it may be half done: call
 * it again. */
BURGH_API burgh_status burgh_town_start_at(burgh_world *world, double hour, burgh_error *error);

/** The town's clock, in hours since its first midnight: 31.5 is 07:30 on the second day. */
BURGH_API double burgh_town_hour(const burgh_world *world);

/** @} */

/** @name Pets and trips
 * A resident or a pet is a record. It has a body, its creature, only while it is on a trip.
 *
 * These components hold one burgh_entity each: HouseholdPet and HouseholdMember (the household),
 * Target, CurrentBuilding, CurrentTransport (the creature), Pet and Person (the creature's record).
 * Unspawned is a tag, on a creature that has yet to step out. To draw those who are on the street,
 * give burgh_poses_read a query for Person or Pet (BURGH_ANY) and BURGH_WITHOUT Unspawned.
 *
 * The town's components that have no struct here are its own. Their layouts may grow, so read them
 * only through burgh_component_describe.
 * @{ */

/** "HouseholdPetData": makes a prefab a pet type, from which records are made. */
typedef struct burgh_household_pet_data {
    char type[32];  /**< Such as "dog". */
    float weight;   /**< How common it is among the pets of new households. */
    uint32_t habit; /**< A burgh_pet_habit. */
} burgh_household_pet_data;

/** How a type of pet gets out. */
typedef enum burgh_pet_habit {
    BURGH_PET_STAYS_HOME = 0, /**< Only when it is sent. */
    BURGH_PET_IS_WALKED = 1,  /**< Goes out beside a resident, morning and evening. */
    BURGH_PET_ROAMS = 2       /**< Goes out alone, near home. */
} burgh_pet_habit;

/** "AnimalData": with PetData, makes a prefab a breed. */
typedef struct burgh_animal_data {
    float radius; /**< Metres, 0.01 to 0.4. */
    float pace;   /**< Metres a second, 0.05 to 10. */
} burgh_animal_data;

/** "PetData": with AnimalData, makes a prefab a breed. */
typedef struct burgh_pet_data {
    char type[32]; /**< The pet type that it is a breed of. */
    float weight;  /**< How often it is drawn among the breeds of its type. */
} burgh_pet_data;

/** "ObjectData": the archetype of a breed's creatures, or on the prefab "person" of residents'. */
typedef struct burgh_object_data {
    /** Optional: the name of a prefab whose components the creatures get besides their own. */
    char archetype[BURGH_NAME_SIZE];
} burgh_object_data;

/** "TripSource": where a creature waits to step out. */
typedef struct burgh_trip_source {
    burgh_entity building;
    uint32_t delay; /**< Ticks left to wait. */
} burgh_trip_source;

/** "ResetTrip", an event: the creature goes back to `source` and starts again. */
typedef struct burgh_reset_trip {
    burgh_entity creature, source, target;
    uint32_t delay; /**< Ticks. */
} burgh_reset_trip;

/** What has become of a trip. */
typedef enum burgh_trip_outcome {
    BURGH_TRIP_BEGAN = 0,       /**< The creature has stepped out. */
    BURGH_TRIP_ARRIVED = 1,     /**< The record is in its target. */
    BURGH_TRIP_UNREACHABLE = 2, /**< No way leads there. The record is back where it set out. */
    BURGH_TRIP_ABANDONED = 3,   /**< It took too long. The record is put in its target. */
    BURGH_TRIP_WAITING = 4      /**< It stands at the end of a leg. BEGAN comes as it goes on. */
} burgh_trip_outcome;

/** "TripEvent", an event. Subscribe with burgh_events_subscribe, or read it in a system. */
typedef struct burgh_trip_event {
    burgh_entity record, creature;
    burgh_entity building; /**< The one left, for BEGAN; otherwise the target. */
    uint32_t outcome;      /**< A burgh_trip_outcome. */
} burgh_trip_event;

/** Sends a resident or a pet to a building, or to any entity with a Transform. One that is on the
 * street turns from where it stands, and any plan or pause ends. Fails with STALE_HANDLE, or
 * INVALID_ARGUMENT if `record` is not a record. */
BURGH_API burgh_status burgh_trip_request(burgh_world *world, burgh_entity record,
                                          burgh_entity building, burgh_error *error);

#define BURGH_MAX_TRIP_LEGS 1024 /**< In one plan. */
#define BURGH_TRIP_FOREVER 1e9F  /**< Seconds: the longest stay or pause. */

/** The flags of a leg. */
enum { BURGH_LEG_OUTSIDE = 1 /**< The creature waits at the target, and does not go in. */ };

/** One part of a plan: a trip, and a stay at its end. */
typedef struct burgh_trip_leg {
    burgh_entity target; /**< A building, or any entity with a Transform. */
    float stay;          /**< Seconds. */
    uint32_t flags;      /**< BURGH_LEG_OUTSIDE or 0. */
    uint64_t reserved;
} burgh_trip_leg;

/** Sends a resident or a pet to several targets in turn, in place of any other plan or request. No
 * leg waits for BURGH_TRIP_DELAY, and its day waits for the last stay, after which it goes in. A
 * leg whose target has gone by its start is passed over, and one that does not end in its target
 * ends the plan. Fails as burgh_trip_request does, or with INVALID_ARGUMENT for a bad leg. */
BURGH_API burgh_status burgh_trip_plan(burgh_world *world, burgh_entity record,
                                       const burgh_trip_leg *legs, uint32_t leg_count,
                                       burgh_error *error);

/** Has a resident or a pet stand still, or stay at its plan's stop, until `seconds` from now. With
 * 0 it goes on. The time does not count against its trip. Fails with STALE_HANDLE, or
 * INVALID_ARGUMENT for a time out of range or a record with neither a creature nor a plan. */
BURGH_API burgh_status burgh_trip_pause(burgh_world *world, burgh_entity record, float seconds,
                                        burgh_error *error);

#define BURGH_MAX_FOCUS_CIRCLES 256 /**< In one town. */

/** A circle in which walkers are steered, although the town's movement is routed. */
typedef struct burgh_focus_circle {
    burgh_point2 centre;
    double radius; /**< Metres, above 0. */
} burgh_focus_circle;

/** Replaces the town's focus circles, of which it has none at first. Walkers follow within 8 ticks.
 * The circles are state: they change results, and saves and input logs keep them. Fails with LIMIT,
 * or INVALID_ARGUMENT for a circle out of range. */
BURGH_API burgh_status burgh_town_set_focus(burgh_world *world, const burgh_focus_circle *circles,
                                            uint32_t count, burgh_error *error);

/** Writes up to `capacity` of the circles, and returns how many there are. `circles` may be NULL.
 */
BURGH_API uint32_t burgh_town_focus(const burgh_world *world, burgh_focus_circle *circles,
                                    uint32_t capacity);

/** Gives a creature that has stepped out its way, on level 0: 1 to 65535 points, at the last of
 * which it arrives. Fails with STALE_HANDLE, or INVALID_ARGUMENT for a point out of range or a
 * creature that is not on the street. If memory runs out it may be half done: call it again. */
BURGH_API burgh_status burgh_trip_set_path(burgh_world *world, burgh_entity creature,
                                           const burgh_point2 *points, uint32_t point_count,
                                           burgh_error *error);

/** Ends a creature's trip within 16 ticks. Fails with STALE_HANDLE, or INVALID_ARGUMENT for the
 * outcome BEGAN or a creature that is not on the street. */
BURGH_API burgh_status burgh_trip_end(burgh_world *world, burgh_entity creature,
                                      burgh_trip_outcome outcome, burgh_error *error);

/** @} */

/** @name Reading the inhabitants back
 * @{ */

/** Writes the ids of up to `capacity` of the households that live in the building with that id, and
 * returns how many there are. The lowest ids come first, and `households` may be NULL. It costs
 * what burgh_building_people does. */
BURGH_API uint32_t burgh_building_households(const burgh_world *world, uint64_t id,
                                             uint64_t *households, uint32_t capacity);

/** What an inhabitant does with its day. */
typedef enum burgh_occupation {
    BURGH_OCCUPATION_NONE = 0,    /**< Keeps house. */
    BURGH_OCCUPATION_WORKER = 1,  /**< Goes to work. */
    BURGH_OCCUPATION_PUPIL = 2,   /**< Goes to school. */
    BURGH_OCCUPATION_RETIRED = 3, /**< Goes out by day. */
    BURGH_OCCUPATION_PET = 4      /**< Follows its type's habit. */
} burgh_occupation;

/** A resident or a pet. Exactly one of `building` and `creature` is an entity. */
typedef struct burgh_inhabitant {
    burgh_entity record;
    burgh_entity home;
    burgh_entity building; /**< The one that it is in. */
    burgh_entity creature; /**< Its body, which may be waiting to step out. */
    uint64_t household_id;
    uint64_t home_id;
    burgh_point2 position; /**< Of that building or that creature. */
    burgh_occupation occupation;
    uint32_t member; /**< Its number in its household, from 0. */
} burgh_inhabitant;

/** Is shown one inhabitant, which lasts for the call. It may only read the world. */
typedef void burgh_inhabitant_function(const burgh_inhabitant *inhabitant, void *context);

/** Calls `function` for every resident and pet, on this thread. */
BURGH_API burgh_status burgh_inhabitants_each(const burgh_world *world,
                                              burgh_inhabitant_function *function, void *context,
                                              burgh_error *error);

/** @} */

#ifdef __cplusplus
}
#endif
#endif
