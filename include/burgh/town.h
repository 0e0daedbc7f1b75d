/* A living town: its streets and buildings, its households and pets, their trips, and the air that
 * they breathe.
 *
 *     burgh_town_install(world, &error);
 *     burgh_town_street_add(...), burgh_building_add(...), burgh_chimney_add(...)
 *     burgh_town_commit(world, &error);          finds junctions, doors and walls
 *     burgh_town_populate(world, NULL, &error);  or burgh_household_add
 *     burgh_town_start_air(world, &error);
 *     burgh_world_step(world, ticks, &error);
 *
 * Ids are the host's own: any number, unique among the things of one kind. Tick 0 is midnight.
 * No call here is for jobs. Those that need a town fail with NOT_FOUND if none is installed. */
#ifndef BURGH_TOWN_H
#define BURGH_TOWN_H

#include <burgh/nav.h>

#ifdef __cplusplus
extern "C" {
#endif

#define BURGH_TOWN_MAX_METRES                                                                      \
    100000.0 /**< The furthest that a point may be from 0, on each axis. */
#define BURGH_TOWN_MAX_RESIDENTS 20000000
#define BURGH_TRIP_DELAY 512 /**< Ticks between a creature's making and its stepping out. */

/* ---- Installing ---- */

/** Adds the town's components and systems, the built-in prefabs, and the layers beneath. */
BURGH_API burgh_status burgh_town_install(burgh_world *world, burgh_error *error);

/** Adds only pet spawning: the system "town.spawn_pets", its components, the pet types "dog" and
 * "cat", and their breeds. burgh_town_install includes it. */
BURGH_API burgh_status burgh_pets_install(burgh_world *world, burgh_error *error);

/** The parts of a town that a host can do itself. */
enum {
    BURGH_TOWN_DAILY_LIFE = 1, /**< Nobody sets out until burgh_trip_request. */
    BURGH_TOWN_ROUTING = 2,    /**< A creature steps out and waits for burgh_trip_set_path. */
    BURGH_TOWN_MOVEMENT = 4    /**< The host writes Transforms, and calls burgh_trip_end. */
};

/** Switches these parts off and the others on. The choice is state, so a save keeps it. */
BURGH_API burgh_status burgh_town_leave_to_host(burgh_world *world, uint32_t parts,
                                                burgh_error *error);

/* ---- The builder ----
 * Add and remove things before or while the world runs, then call burgh_town_commit once. Adding
 * fails with ALREADY_EXISTS for an id in use, or INVALID_ARGUMENT. Removing fails with NOT_FOUND.
 */

/** Streets join wherever they share a point, on any level, and wherever they cross or end on one
 * another on the same level. Where a street on level 0 meets a building, the walls open for it. */
typedef struct burgh_town_street_def {
    uint32_t struct_size;
    burgh_street_class street_class; /**< Sets what its traffic emits. Nobody walks a motorway. */
    uint64_t id;
    const burgh_point2 *points; /**< The centre line. */
    const char *name;           /**< Optional. */
    uint32_t point_count;       /**< At least 2. */
    int32_t level;              /**< -8 to 8: 0 is the ground, above are bridges, below tunnels. */
    float width;                /**< Metres, up to 100. Default: by class. */
    uint32_t flags;             /**< BURGH_STREET_CLOSED if it only emits, or 0. */
} burgh_town_street_def;

BURGH_API burgh_status burgh_town_street_add(burgh_world *world, const burgh_town_street_def *def,
                                             burgh_error *error);
BURGH_API burgh_status burgh_town_street_remove(burgh_world *world, uint64_t id,
                                                burgh_error *error);

typedef enum burgh_building_use {
    BURGH_USE_HOME = 0,
    BURGH_USE_SHOP = 1,     /**< People shop and work here. */
    BURGH_USE_WORK = 2,     /**< Offices, hospitals, public buildings. */
    BURGH_USE_SCHOOL = 3,   /**< Pupils and some workers come here. */
    BURGH_USE_INDUSTRY = 4, /**< People work here, and it emits by its footprint. */
    BURGH_USE_PARK = 5,     /**< Open ground with no walls, where people stroll and walk dogs. */
    BURGH_USE_OTHER = 6,    /**< Sheds, garages, towers: they have walls, and nobody goes there. */
    BURGH_USE_MIXED = 7     /**< A shop on the ground floor, and homes above. */
} burgh_building_use;

typedef struct burgh_building_def {
    uint32_t struct_size;
    burgh_building_use use;
    uint64_t id;
    /** Rings one after another, each in either direction, with or without its closing point. A
     * ring inside another is a courtyard. */
    const burgh_point2 *points;
    const uint32_t *ring_sizes; /**< Points in each ring, at least 3. NULL for a single ring. */
    const char *name;           /**< Optional. */
    const burgh_point2 *door;   /**< Optional: the door goes as near here as leads to a street. */
    uint32_t point_count;       /**< In all the rings. */
    uint32_t ring_count;
    float levels; /**< Storeys, up to 200. Default: by use and footprint. */
    float height; /**< Metres, up to 1000. Default 3 a storey. Gives `levels` if that is 0. */
} burgh_building_def;

/** The building is an entity, whose Transform is a point inside it. `building` may be NULL. */
BURGH_API burgh_status burgh_building_add(burgh_world *world, const burgh_building_def *def,
                                          burgh_entity *building, burgh_error *error);

/** The building goes at the next commit. Its households move to other homes, or leave town if there
 * are none. Whoever is in it, or on the way to it, goes home. */
BURGH_API burgh_status burgh_building_remove(burgh_world *world, uint64_t id, burgh_error *error);

/** A chimney, which emits into the first air layer. field.h has every other kind of source. */
typedef struct burgh_chimney_def {
    uint32_t struct_size;
    float height; /**< Metres above the ground, 0 to 1000. */
    uint64_t id;
    burgh_point2 position;
    double grams_per_second; /**< 0 to 1e6. */
    const char *name;        /**< Optional. */
} burgh_chimney_def;

BURGH_API burgh_status burgh_chimney_add(burgh_world *world, const burgh_chimney_def *def,
                                         burgh_error *error);
BURGH_API burgh_status burgh_chimney_remove(burgh_world *world, uint64_t id, burgh_error *error);

/** Brings the street network, doors, walls, sources and trips in line with the edits so far. If
 * memory runs out, the edits are kept and it can be called again. */
BURGH_API burgh_status burgh_town_commit(burgh_world *world, burgh_error *error);

/** Where the map is on Earth, and whose it is. */
typedef struct burgh_town_origin_def {
    uint32_t struct_size;
    uint32_t on_earth;          /**< 1 if the next two are known, 0 for an invented town. */
    double longitude, latitude; /**< Degrees: the place of x = 0, y = 0. */
    const char *name;           /**< Optional: what to call the town. */
    const char *credit;         /**< Optional: a line that pictures of the map must show. */
} burgh_town_origin_def;

BURGH_API burgh_status burgh_town_set_origin(burgh_world *world,
                                             const burgh_town_origin_def *origin,
                                             burgh_error *error);

/* ---- People and pets ---- */

/** How a town lives: the singleton "DailyLife". Shares are from 0 to 1, and hours are of the day.
 * Shares of occupations and of pets apply to households made afterwards; the rest apply at once. */
typedef struct burgh_daily_life {
    float worker_share;   /**< Of residents. The rest keep house. */
    float pupil_share;    /**< If the three shares pass 1, they are scaled to fit. */
    float retired_share;  /**< Retired people go out by day. */
    float household_size; /**< The mean number of residents. */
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
} burgh_daily_life;

/** Its fields and defaults, for use before there is a world. */
BURGH_API const burgh_layout *burgh_daily_life_layout(void);

/** A number of residents for the homes whose middle is in a polygon. */
typedef struct burgh_district {
    const burgh_point2 *points; /**< Rings, as a building's. */
    const uint32_t *ring_sizes;
    uint32_t point_count;
    uint32_t ring_count;
    uint32_t residents;
    uint32_t reserved;
} burgh_district;

typedef struct burgh_population_def {
    uint32_t struct_size;
    uint32_t residents; /**< Exactly this many. Default: as many as the floor area holds. */
    /** Optional. Then only these are populated, and `residents`, if given, scales their counts. A
     * district with no home is left out, with a notice in the log. */
    const burgh_district *districts;
    uint32_t district_count;
    uint32_t reserved;
} burgh_population_def;

/** Shares households among the empty homes that have a way to the streets, by floor area. It
 * commits first. A NULL def takes the defaults. Fails with NOT_FOUND if residents are asked for
 * and no home can take them, or with LIMIT. */
BURGH_API burgh_status burgh_town_populate(burgh_world *world, const burgh_population_def *def,
                                           burgh_error *error);

typedef struct burgh_household_def {
    uint32_t struct_size;
    uint32_t resident_count; /**< 1 to 64. Default 1. */
    uint64_t id;             /**< burgh_town_populate takes free ones from 1,000,000,001 up. */
    uint64_t home;           /**< A building's id. */
    const char *const *pets; /**< Names of pet types, such as "dog". */
    uint32_t pet_count;      /**< Up to 16. */
    uint32_t reserved;
} burgh_household_def;

/** Adds a household, at home. `records` may be NULL; it gets the residents, then the pets. Fails
 * with NOT_FOUND for an unknown home or pet type. */
BURGH_API burgh_status burgh_household_add(burgh_world *world, const burgh_household_def *def,
                                           burgh_entity *records, burgh_error *error);

/** Destroys a household now, with its residents, its pets and their creatures. */
BURGH_API burgh_status burgh_household_remove(burgh_world *world, uint64_t id, burgh_error *error);

/** Gives a household a new home. Its members are there within 32 ticks, and those who were on the
 * street start their trip again from it. */
BURGH_API burgh_status burgh_household_move(burgh_world *world, uint64_t id, uint64_t home,
                                            burgh_error *error);

/** Puts everyone where their day would have them at this hour, 0 to 24, and sets the town's clock
 * so that now is that hour. It spares a benchmark or a game the night. Fails with ACCESS once a
 * trip has been made. */
BURGH_API burgh_status burgh_town_start_at(burgh_world *world, double hour, burgh_error *error);

/* ---- Pets and trips ----
 * A resident or a pet is a record. It has a body, its creature, only while it is on a trip.
 *
 * These components hold one burgh_entity each: HouseholdPet and HouseholdMember (the household),
 * Target, CurrentBuilding, CurrentTransport (the creature), Pet and Person (the creature's record).
 * Unspawned is a tag. */

/** "HouseholdPetData": makes a prefab a pet type, from which records are made. */
typedef struct burgh_household_pet_data {
    char type[32];  /**< Such as "dog". */
    float weight;   /**< How common it is among the pets of new households. */
    uint32_t habit; /**< A burgh_pet_habit. */
} burgh_household_pet_data;

typedef enum burgh_pet_habit {
    BURGH_PET_STAYS_HOME = 0,
    BURGH_PET_IS_WALKED = 1, /**< Goes out beside a resident, morning and evening. */
    BURGH_PET_ROAMS = 2      /**< Goes out alone, near home. */
} burgh_pet_habit;

/** "AnimalData": with PetData, makes a prefab a breed. */
typedef struct burgh_animal_data {
    float radius; /**< Metres. */
    float pace;   /**< Metres a second. */
} burgh_animal_data;

/** "PetData". */
typedef struct burgh_pet_data {
    char type[32];
    float weight; /**< How often it is drawn among the breeds of its type. */
} burgh_pet_data;

/** "ObjectData": the archetype of a breed's creatures. */
typedef struct burgh_object_data {
    /** Optional: the name of a prefab whose components the creatures get besides their own. */
    char archetype[BURGH_NAME_SIZE];
} burgh_object_data;

/** "TripSource". */
typedef struct burgh_trip_source {
    burgh_entity building;
    uint32_t delay; /**< Ticks left to wait. */
} burgh_trip_source;

/** "ResetTrip", an event: the creature goes back to `source` and starts again. */
typedef struct burgh_reset_trip {
    burgh_entity creature, source, target;
    uint32_t delay; /**< Ticks. */
} burgh_reset_trip;

typedef enum burgh_trip_outcome {
    BURGH_TRIP_BEGAN = 0,
    BURGH_TRIP_ARRIVED = 1,
    BURGH_TRIP_UNREACHABLE = 2, /**< No street leads there. The record is back where it set out. */
    BURGH_TRIP_ABANDONED = 3 /**< It took too long, or was given up. The record is put indoors. */
} burgh_trip_outcome;

/** "TripEvent", an event. Subscribe with burgh_events_subscribe, or read it in a system. */
typedef struct burgh_trip_event {
    burgh_entity record, creature;
    burgh_entity building; /**< The one left, for BEGAN; otherwise the target. */
    uint32_t outcome;      /**< A burgh_trip_outcome. */
} burgh_trip_event;

/** Sends a resident or a pet to a building. One that is on the street turns from where it stands.
 * Fails with STALE_HANDLE, or INVALID_ARGUMENT if `record` is not a record. */
BURGH_API burgh_status burgh_trip_request(burgh_world *world, burgh_entity record,
                                          burgh_entity building, burgh_error *error);

/** Gives a creature that has stepped out its way, on level 0. It arrives at the last point. */
BURGH_API burgh_status burgh_trip_set_path(burgh_world *world, burgh_entity creature,
                                           const burgh_point2 *points, uint32_t point_count,
                                           burgh_error *error);

/** Ends a creature's trip with any outcome but BEGAN, within 16 ticks. */
BURGH_API burgh_status burgh_trip_end(burgh_world *world, burgh_entity creature,
                                      burgh_trip_outcome outcome, burgh_error *error);

/* ---- Air ---- */

/** Makes chimneys, industry and roads emit into the first air layer, slows the wind over dense
 * blocks, and starts counting exposure. It commits first. If the field still has its first size,
 * it is fitted to the town. Each layer with no diffusivity, spread or update rate is given those
 * that suit the town. */
BURGH_API burgh_status burgh_town_start_air(burgh_world *world, burgh_error *error);

/** What a resident, a pet or a building has had of one air layer so far. */
typedef struct burgh_exposure {
    double mean;        /**< Micrograms a cubic metre. */
    double hours_above; /**< Above the layer's threshold. */
    double hours;       /**< In all. */
} burgh_exposure;

/** Layers count from 0. Fails with STALE_HANDLE, or NOT_FOUND if it is none of those three. */
BURGH_API burgh_status burgh_exposure_get(const burgh_world *world, burgh_entity entity,
                                          uint32_t layer, burgh_exposure *exposure,
                                          burgh_error *error);

/** Sets the level, in micrograms a cubic metre, above which hours are counted. Default 25. */
BURGH_API burgh_status burgh_exposure_set_threshold(burgh_world *world, uint32_t layer,
                                                    double level, burgh_error *error);

/** That level, or 0 with no town or past the last possible layer. */
BURGH_API double burgh_exposure_threshold(const burgh_world *world, uint32_t layer);

/* ---- Reading the town back ----
 * Set `struct_size` in what is to be filled. Pointers lead into the world, and texts are never
 * NULL. The calls that take an index count from 0 and return false past the last. */

typedef struct burgh_town_summary {
    uint32_t struct_size;
    uint32_t buildings; /**< Not counting parks. */
    uint32_t parks;
    uint32_t streets;
    uint32_t chimneys;
    uint32_t
        unreachable_buildings; /**< Places that people would use, with no way to the streets. */
    uint32_t households;
    uint32_t residents;
    uint32_t pets;
    uint32_t residents_walking;    /**< On the street now. */
    burgh_point2 minimum, maximum; /**< The corners of all that has been added. */
    double street_metres;          /**< Of the streets that may be walked. */
    double hour;                   /**< Hours since the first midnight. */
    uint64_t creatures_spawned;
    uint64_t trips_started; /**< The sum of the next four. */
    uint64_t trips_finished;
    uint64_t trips_under_way;
    uint64_t trips_unreachable;
    uint64_t trips_abandoned; /**< With those whose record was removed on the way. */
    /** Abandoned, or slower than three times the free walking time plus five minutes. */
    uint64_t trips_stuck;
} burgh_town_summary;

/** Takes time in proportion to the streets and buildings. */
BURGH_API burgh_status burgh_town_summarise(const burgh_world *world, burgh_town_summary *summary,
                                            burgh_error *error);

/** Figures, over the residents, of each one's mean exposure to a layer. */
typedef struct burgh_exposure_summary {
    uint32_t struct_size;
    uint32_t reserved;
    double mean;          /**< Micrograms a cubic metre. */
    double percentile_95; /**< Likewise. */
} burgh_exposure_summary;

/** Takes time in proportion to the residents. */
BURGH_API burgh_status burgh_exposure_summarise(const burgh_world *world, uint32_t layer,
                                                burgh_exposure_summary *summary,
                                                burgh_error *error);

/** False if the world has no town. */
BURGH_API bool burgh_town_get_origin(const burgh_world *world, burgh_town_origin_def *origin);

/** These give back what was added, with the defaults filled in. */
BURGH_API bool burgh_town_street_at(const burgh_world *world, uint32_t index,
                                    burgh_town_street_def *street);
BURGH_API bool burgh_chimney_at(const burgh_world *world, uint32_t index,
                                burgh_chimney_def *chimney);

/** `door` is where the door was put, or NULL if there is no way to the streets. Rings have no
 * closing point. `entity` may be NULL. */
BURGH_API bool burgh_building_at(const burgh_world *world, uint32_t index,
                                 burgh_building_def *building, burgh_entity *entity);

/** The building with that id, or no entity. */
BURGH_API burgh_entity burgh_building_find(const burgh_world *world, uint64_t id);

/** A straight piece of street, and how many trips have been routed along it. */
typedef struct burgh_footfall {
    burgh_point2 from, to;
    uint32_t trips;
    int32_t level;
} burgh_footfall;

BURGH_API bool burgh_footfall_at(const burgh_world *world, uint32_t index,
                                 burgh_footfall *footfall);

typedef enum burgh_occupation {
    BURGH_OCCUPATION_NONE = 0,
    BURGH_OCCUPATION_WORKER = 1,
    BURGH_OCCUPATION_PUPIL = 2,
    BURGH_OCCUPATION_RETIRED = 3,
    BURGH_OCCUPATION_PET = 4
} burgh_occupation;

/** A resident or a pet. Exactly one of `building` and `creature` is an entity. */
typedef struct burgh_inhabitant {
    burgh_entity record;
    burgh_entity home;
    burgh_entity building;
    burgh_entity creature;
    uint64_t household_id;
    uint64_t home_id;
    burgh_point2 position;
    burgh_occupation occupation;
    uint32_t member; /**< Its number in its household, from 0. */
} burgh_inhabitant;
typedef void burgh_inhabitant_function(const burgh_inhabitant *inhabitant, void *context);

/** Calls `function` for every resident and pet. It may only read the world. */
BURGH_API burgh_status burgh_inhabitants_each(const burgh_world *world,
                                              burgh_inhabitant_function *function, void *context,
                                              burgh_error *error);

/* ==== The generator ====
 * An invented town of any size, made through the builder. */

typedef struct burgh_generator_settings {
    uint32_t struct_size;
    uint32_t residents;     /**< How many its homes are to hold. Default 3000. */
    uint32_t seed;          /**< Chooses the town. With 0, the default, the world's seed does. */
    float floor_area;       /**< Square metres of home floor for each resident. Default 40. */
    float block_size;       /**< Metres across a usual block, 60 to 200. Default 90. */
    float curvature;        /**< From 0, straight streets, to 1. Default 0.7. */
    float park_share;       /**< Of blocks, 0 to 0.5. Default 0.08. */
    float industry_share;   /**< Of the town's edge, 0 to 0.5. Default 0.11. With 0, no plant. */
    float industry_bearing; /**< Degrees clockwise from north, from the centre. Default 260. */
    float chimney_height;   /**< Metres. Default 25. */
    float chimney_grams_per_second; /**< Default 2. */
} burgh_generator_settings;

/** Writes the defaults into `size` bytes: pass sizeof(burgh_generator_settings). */
BURGH_API void burgh_generator_settings_init(burgh_generator_settings *settings, size_t size);
BURGH_API const burgh_layout *burgh_generator_settings_layout(void);

/** Installs the town layer, adds streets, buildings, parks and chimneys round the origin, and
 * commits them. Each kind has ids from 1 up, and the first chimney is named "plant". It adds no
 * people: call burgh_town_populate next. NULL settings take the defaults. Fails with
 * INVALID_ARGUMENT, LIMIT, or as the builder does, and then what was added so far stays. */
BURGH_API burgh_status burgh_town_generate(burgh_world *world,
                                           const burgh_generator_settings *settings,
                                           burgh_error *error);

#ifdef __cplusplus
}
#endif
#endif
