/** @file
 * The part of town.h by which a game's rules reach single people: their posts, their households and
 * their days, and who belongs to a building. */
#ifndef BURGH_TOWN_PEOPLE_H
#define BURGH_TOWN_PEOPLE_H

#include <burgh/town_life.h>

#ifdef __cplusplus
extern "C" {
#endif

/** @name Names of components
 * For burgh_component_find. A system may ask for the tags, but should leave them to the town.
 * @{ */
#define BURGH_TOWN_EVENT_COMPONENT "TownEvent"
#define BURGH_TAKEN_OVER_COMPONENT "TownTakenOver" /**< A tag: see burgh_resident_settings. */
#define BURGH_NO_WORK_COMPONENT "TownNoWork"       /**< A tag: it looked, and all were full. */
#define BURGH_NO_SCHOOL_COMPONENT "TownNoSchool"   /**< Likewise. */
/** @} */

/** @name One resident
 * @{ */

/** What a game may change about a resident. A pet has a household, a home and `taken_over`. */
typedef struct burgh_resident_settings {
    uint32_t struct_size;
    /** With a new one it gives up its workplace and its school, unless those are changed too. */
    burgh_occupation occupation;
    /** With another id it joins that household, and `home` is not looked at. A household that is
     * left with no resident leaves town. */
    uint64_t household;
    /** With another building, a household's only resident moves house as by burgh_household_move,
     * and any other starts a household of its own there. */
    burgh_entity home;
    /** Any entity with a Transform. One that you set is kept through moves of house. With no entity
     * it looks for one when its day next calls for it. */
    burgh_entity workplace;
    burgh_entity school;           /**< Likewise. */
    char routine[BURGH_NAME_SIZE]; /**< The name of its own, or empty for its occupation's. */
    /** It makes only the trips that you ask for, after any that is under way. */
    bool taken_over;
    uint8_t reserved[7];
} burgh_resident_settings;

/** Fills in a resident's or a pet's settings, as far as their `struct_size` goes. False for any
 * other entity. */
BURGH_API bool burgh_resident_settings_get(const burgh_world *world, burgh_entity record,
                                           burgh_resident_settings *settings);

/** Changes whatever differs from what burgh_resident_settings_get gives. Unless it is taken over,
 * the resident then makes for where its day has it, within 256 ticks of being indoors. Fails,
 * changing nothing, with STALE_HANDLE, NOT_FOUND for an unknown household or routine, LIMIT for a
 * place or a household that is full, or INVALID_ARGUMENT. If memory runs out it may be half done.
 */
BURGH_API burgh_status burgh_resident_configure(burgh_world *world, burgh_entity record,
                                                const burgh_resident_settings *settings,
                                                burgh_error *error);

/** @} */

/** @name A household's members
 * @{ */

/** Adds a pet of that type, or with NULL a resident, at home. `record` may be NULL. Fails with
 * NOT_FOUND for an unknown household or pet type, or LIMIT if it or its home is full. */
BURGH_API burgh_status burgh_household_member_add(burgh_world *world, uint64_t household,
                                                  const char *pet_type, burgh_entity *record,
                                                  burgh_error *error);

/** Destroys a resident or a pet, and its creature. With the last resident the household and its
 * pets leave town. Fails with STALE_HANDLE, or INVALID_ARGUMENT for any other entity. */
BURGH_API burgh_status burgh_household_member_remove(burgh_world *world, burgh_entity record,
                                                     burgh_error *error);

/** Writes up to `capacity` of a household's residents and pets, in the order of their numbers, and
 * returns how many it has. `records` may be NULL. */
BURGH_API uint32_t burgh_household_members(const burgh_world *world, uint64_t household,
                                           burgh_entity *records, uint32_t capacity);

/** @} */

/** @name A building's people
 * @{ */

/** What ties someone to a building. */
typedef enum burgh_tie {
    BURGH_TIE_LIVES = 0,  /**< Residents whose home it is. */
    BURGH_TIE_WORKS = 1,  /**< Those whose workplace it is. */
    BURGH_TIE_LEARNS = 2, /**< Those whose school it is. */
    BURGH_TIE_INSIDE = 3, /**< Residents and pets whose CurrentBuilding it is. */
} burgh_tie;

/** Writes up to `capacity` records, by rising index, and returns how many there are. `records` may
 * be NULL, and `building` may be an entity of your own. It takes time in proportion to the answer,
 * except that the first call for a tie, and the first after a load or a restore, look at everyone.
 */
BURGH_API uint32_t burgh_building_people(const burgh_world *world, burgh_entity building,
                                         burgh_tie tie, burgh_entity *records, uint32_t capacity);

/** How many a building takes in that way: the number in its def, or else what the settings of daily
 * life give for its floor. UINT32_MAX if there is no limit. Those who are there already stay when a
 * limit falls. */
BURGH_API uint32_t burgh_building_limit(const burgh_world *world, burgh_entity building,
                                        burgh_tie tie);

/** @} */

/** @name Routines
 * A day as data. Whoever is given none has the day that burgh_daily_life_settings describes.
 * @{ */

#define BURGH_MAX_ROUTINES 1024 /**< In one world. */
#define BURGH_MAX_ACTIVITIES 64 /**< In one routine. */

/** Where an activity takes someone. */
typedef enum burgh_activity_place {
    BURGH_ACTIVITY_HOME = 0,
    BURGH_ACTIVITY_WORK = 1,    /**< Its workplace. */
    BURGH_ACTIVITY_SCHOOL = 2,  /**< Its school. */
    BURGH_ACTIVITY_SHOP = 3,    /**< One near home, drawn each time. */
    BURGH_ACTIVITY_PARK = 4,    /**< Likewise. */
    BURGH_ACTIVITY_VISIT = 5,   /**< Likewise, another home. */
    BURGH_ACTIVITY_WALK_DOG = 6 /**< A round with the dogs, if it is at home and walks any. */
} burgh_activity_place;

/** Days of the week, as bits. The weather's clock says which the first day is. */
enum {
    BURGH_ON_MONDAY = 1,
    BURGH_ON_TUESDAY = 2,
    BURGH_ON_WEDNESDAY = 4,
    BURGH_ON_THURSDAY = 8,
    BURGH_ON_FRIDAY = 16,
    BURGH_ON_SATURDAY = 32,
    BURGH_ON_SUNDAY = 64,
    BURGH_ON_WORKDAYS = 31, /**< Monday to Friday. */
    BURGH_ON_WEEKENDS = 96  /**< Saturday and Sunday. */
};

/** A part of a day. Outside them all, one is at home. Where two overlap the later start wins, and
 * the other goes on afterwards. */
typedef struct burgh_activity {
    uint32_t place; /**< A burgh_activity_place. */
    uint32_t days;  /**< BURGH_ON_ bits of the days on which it starts. Default: all. */
    float start;    /**< The hour of setting out, 0 to 24. */
    float hours;    /**< From then to setting out again: up to 24, and over midnight too. */
    float spread;   /**< Hours, 0 to 4: the deviation of the start between people. */
    float chance;   /**< Of its happening on one of those days, up to 1. Default 1. */
    uint32_t reserved[2];
} burgh_activity;

/** A named list of activities. */
typedef struct burgh_routine_def {
    uint32_t struct_size;
    uint32_t activity_count;
    const burgh_activity *activities;
    const char *name; /**< 1 to 63 bytes. */
    /** Who follows it, as bits such as `1 << BURGH_OCCUPATION_WORKER`. With 0, only those to whom
     * burgh_resident_configure gives it. */
    uint32_t occupations;
    /** Of those occupations, up to 1, drawn for life. Default: all whom no share takes. */
    float share;
} burgh_routine_def;

/** Adds a routine, or replaces the one of that name. Routines are state. People take it up at the
 * next step of their day. Fails with INVALID_ARGUMENT for a value out of range, or if an
 * occupation's shares would pass 1 or it would have two routines with none; or with LIMIT. */
BURGH_API burgh_status burgh_routine_define(burgh_world *world, const burgh_routine_def *def,
                                            burgh_error *error);

/** Gives the routines in the order in which they were added. The pointers last until the next
 * definition, restore or load. False past the last. */
BURGH_API bool burgh_routine_at(const burgh_world *world, uint32_t index, burgh_routine_def *def);

/** @} */

/** @name Comings and goings
 * Make a prefab of one of these names, in C or JSON, and every new thing of that kind gets a copy
 * of the components that it would otherwise lack. The prefab's children are not copied.
 * @{ */
#define BURGH_RESIDENT_PREFAB "town.resident"
#define BURGH_PET_PREFAB "town.pet"
#define BURGH_HOUSEHOLD_PREFAB "town.household"
#define BURGH_BUILDING_PREFAB "town.building"

/** What a town is made of. */
typedef enum burgh_town_thing {
    BURGH_TOWN_RESIDENT = 0,
    BURGH_TOWN_PET = 1,
    BURGH_TOWN_HOUSEHOLD = 2,
    BURGH_TOWN_BUILDING = 3
} burgh_town_thing;

/** What has happened to one of them. */
typedef enum burgh_town_change {
    BURGH_TOWN_CAME = 0,
    BURGH_TOWN_WENT = 1, /**< Its entity is dead. Destroying that yourself makes no event. */
    BURGH_TOWN_MOVED = 2 /**< To another home or household. */
} burgh_town_change;

/** "TownEvent", an event. Subscribe with burgh_events_subscribe, or read it in a system. */
typedef struct burgh_town_event {
    burgh_entity entity;
    burgh_entity from, to; /**< The home that it had and that it has, or no entity. */
    uint64_t id;           /**< Of the building or the household, or of a member's household. */
    uint32_t thing;        /**< A burgh_town_thing. */
    uint32_t change;       /**< A burgh_town_change. */
} burgh_town_event;

/** Switches those events on or off. They are off at first, and the choice is state. */
BURGH_API burgh_status burgh_town_events_switch(burgh_world *world, bool on, burgh_error *error);

/** @} */

/** @name Edits from systems
 * A job cannot change the town, but can ask for a change: by command, it puts a component of yours
 * on an entity, or makes one that has only that component.
 * @{ */

/** Carries out one request, by any call that changes a town or an entity. `request` is a copy of
 * the component, whose lists are good while `entity` has it. */
typedef burgh_status burgh_town_edit_function(burgh_world *world, burgh_entity entity,
                                              const void *request, void *context,
                                              burgh_error *error);

/** Adds a system which, after each tick's last barrier, calls `function` for every entity that has
 * `request`, in a query's order: new entities come in the order of their commands. It then takes
 * the component off, or destroys an entity that has no other, and commits once. If calls fail, the
 * rest are still made, and the step fails with the first one's error. As for any system, `context`
 * is not state. Fails as burgh_system_register does. */
BURGH_API burgh_status burgh_town_edits_register(burgh_world *world, burgh_component request,
                                                 burgh_town_edit_function *function, void *context,
                                                 burgh_error *error);

/** @} */

#ifdef __cplusplus
}
#endif
#endif
