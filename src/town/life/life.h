/* Households and their days. */
#ifndef BURGH_TOWN_LIFE_LIFE_H
#define BURGH_TOWN_LIFE_LIFE_H

#include "town/announce.h"
#include "town/map/map.h"

#define BURGH_MAX_MEMBERS 64
#define BURGH_MAX_PETS 16
/* The records that are indoors with no trip ahead, and whose day is their own. */
#define BURGH_LEISURE_TERMS(ids)                                                                   \
    {(ids)->routine, BURGH_READ}, {(ids)->traits, BURGH_READ},                                     \
        {BURGH_PSEUDO_RANDOM_SEED, BURGH_READ}, {(ids)->pets.current_building, BURGH_READ},        \
        {(ids)->pets.target, BURGH_WITHOUT}, {(ids)->pets.current_transport, BURGH_WITHOUT},       \
        {(ids)->taken_over, BURGH_WITHOUT}, {(ids)->plan, BURGH_WITHOUT}, BURGH_IN_PLAY

#define BURGH_DAILY_LIFE_INTERVAL 16
#define BURGH_DAILY_LIFE_OFFSET 13 /* Shortly before spawning. */
#define BURGH_MOVING_INTERVAL 8192 /* Ticks between the chances of moving house. */

typedef struct burgh_household_row {
    uint64_t id;
    burgh_entity entity;
} burgh_household_row;

/* The resource "town.households". */
typedef struct burgh_households {
    burgh_id_table table;
    uint64_t ids_used; /* By burgh_town_populate. */
    bool validated;    /* Since the last edit. Not state. */
} burgh_households;

static inline burgh_households *burgh_households_edit(burgh_world *world,
                                                      const burgh_town_ids *ids) {
    burgh_households *households = burgh_resource_edit(world, ids->households);
    households->validated = false;
    return households;
}

/* ---- households.c ---- */

/* The residents and pets of a household, in the order of their numbers. */
typedef struct burgh_members {
    uint32_t count, resident_count;
    burgh_entity records[BURGH_MAX_MEMBERS + BURGH_MAX_PETS];
} burgh_members;

/* Also in jobs that look up Inhabitant. */
burgh_members burgh_members_of(const burgh_world *world, const burgh_town_ids *ids,
                               burgh_entity household);

/* The entity of the household with that id, or NOT_FOUND. */
burgh_status burgh_household_require(const burgh_world *world, const burgh_town_ids *ids,
                                     uint64_t id, burgh_entity *household, burgh_error *error);

/* Takes the next of the ids that the town gives out itself. */
uint64_t burgh_household_take_id(burgh_households *households);

/* Announces the change for a household and each of its members. */
burgh_status burgh_household_tell(burgh_world *world, const burgh_town_ids *ids,
                                  burgh_entity household, burgh_town_event event,
                                  burgh_error *error);

burgh_status burgh_household_dissolve(burgh_world *world, const burgh_town_ids *ids,
                                      burgh_entity household, burgh_error *error);

/* A household that has been checked. */
typedef struct burgh_new_household {
    uint64_t id;
    burgh_entity home;
    uint32_t resident_count, pet_count;
    burgh_entity pet_types[BURGH_MAX_PETS]; /* Prefabs. */
    const burgh_templates *templates;
} burgh_new_household;

/* Makes member `number`, a pet if `pet_type` is a prefab, by the next two draws of `random`. */
burgh_status burgh_member_create(burgh_world *world, const burgh_town_ids *ids,
                                 burgh_entity household, burgh_entity pet_type, uint32_t number,
                                 burgh_random *random, burgh_entity *record, burgh_error *error);

/* Has a household's first resident walk all its dogs. */
burgh_status burgh_dogs_link(burgh_world *world, const burgh_town_ids *ids, burgh_entity household,
                             burgh_error *error);

burgh_status burgh_pet_types_find(const burgh_world *world, const burgh_town_ids *ids,
                                  const char *const *names, uint32_t count, burgh_entity *prefabs,
                                  burgh_error *error);

/* `records` may be NULL. One with no members yet must be given a resident. */
burgh_status burgh_household_create(burgh_world *world, const burgh_town_ids *ids,
                                    const burgh_new_household *household, burgh_entity *records,
                                    burgh_error *error);

/* The caller releases the items. */
burgh_status burgh_pet_types_gather(const burgh_world *world, const burgh_town_ids *ids,
                                    burgh_choices *types, burgh_error *error);

/* ---- moving.c ---- */

/* Gives a household another home, whatever its room. Its members follow within 32 ticks. */
burgh_status burgh_household_start_move(burgh_world *world, const burgh_town_ids *ids,
                                        burgh_entity household, burgh_entity home,
                                        burgh_error *error);

/* The last step of a commit: sees to the people of `map->ruins`, and to paths near `map->changed`.
 * It can be repeated after a failure. */
burgh_status burgh_town_follow_map(burgh_world *world, const burgh_town_ids *ids,
                                   const burgh_town_map *map, burgh_error *error);

/* ---- read.c ---- */

/* How many live there. It never waits for a whole index to be built. */
uint32_t burgh_residents_of(const burgh_world *world, const burgh_town_ids *ids, burgh_entity home);

/* ---- vacancies.c ---- */

/* As burgh_building_limit. */
uint32_t burgh_limit_of(const burgh_daily_life_settings *life, const burgh_building_row *building,
                        burgh_tie tie);

/* Whether a building, or an entity of the host's, can take `count` more. */
bool burgh_has_room(const burgh_world *world, const burgh_town_ids *ids, burgh_entity building,
                    burgh_tie tie, uint32_t count);

/* The same, or else LIMIT. */
burgh_status burgh_require_room(const burgh_world *world, const burgh_town_ids *ids,
                                burgh_entity building, burgh_tie tie, uint32_t count,
                                burgh_error *error);

static inline burgh_place_kind burgh_place_kind_of(burgh_tie tie) {
    return tie == BURGH_TIE_WORKS    ? BURGH_PLACE_WORK
           : tie == BURGH_TIE_LEARNS ? BURGH_PLACE_SCHOOL
                                     : BURGH_PLACE_HOME;
}

/* The places of one kind that had room when they were first asked for. It spares a batch of
 * searches all but one look at the map. Start with only the tie, and free `rows` afterwards. */
typedef struct burgh_room_list {
    burgh_tie tie;
    bool listed;
    BURGH_ARRAY(uint32_t) rows;
} burgh_room_list;

/* Someone's search for a place with room. */
typedef struct burgh_place_search {
    const burgh_building_row *from; /* If not NULL, the place must be walkable from here. */
    burgh_point2 near;
    double reach;
    uint32_t count;
    burgh_random *random;
    const burgh_building_row *found; /* Out: NULL if there is none. */
    bool met_any;                    /* Out: whether there was a place, full or not. */
} burgh_place_search;

/* Draws among the places in reach. If those are full, it takes the nearest that is not. */
burgh_status burgh_vacancy_find(const burgh_world *world, const burgh_town_ids *ids,
                                burgh_room_list *vacancies, burgh_place_search *search,
                                burgh_error *error);

/* Whether the streets lead from one to the other. A job declares that it reads them. */
static inline bool burgh_are_joined(const burgh_world *world, const burgh_building_row *one,
                                    const burgh_building_row *other) {
    return burgh_street_part(world, one->place.street) ==
           burgh_street_part(world, other->place.street);
}

/* Draws a place of that kind which can be walked to from `from`. NULL if it finds none. */
const burgh_building_row *burgh_draw_reachable(const burgh_world *world, const burgh_town_map *map,
                                               const burgh_building_row *from,
                                               burgh_place_kind kind, double reach,
                                               burgh_random *random);

/* ---- hiring.c ---- */

/* Whether it is a pupil from a save of release 1.0, whose Routine holds its school. */
bool burgh_post_is_old_school(const burgh_world *world, const burgh_town_ids *ids,
                              burgh_entity record);

/* A resident's workplace or school, which may be dead or none. Also in jobs. */
burgh_entity burgh_post_of(const burgh_world *world, const burgh_town_ids *ids, burgh_entity record,
                           burgh_tie tie);

/* Sets it, whatever the room, and forgets that the resident found none. */
burgh_status burgh_post_set(burgh_world *world, const burgh_town_ids *ids, burgh_entity record,
                            burgh_tie tie, burgh_entity post, burgh_error *error);

/* ---- Registering ---- */

burgh_status burgh_routines_register(burgh_world *world, burgh_town_ids *ids, burgh_error *error);
burgh_status burgh_hiring_register(burgh_world *world, const burgh_town_ids *ids,
                                   burgh_error *error);
burgh_status burgh_shelters_register(burgh_world *world, const burgh_town_ids *ids,
                                     burgh_error *error);
burgh_status burgh_households_register(burgh_world *world, burgh_town_ids *ids, burgh_error *error);
burgh_status burgh_daily_life_register(burgh_world *world, const burgh_town_ids *ids,
                                       burgh_error *error);
burgh_status burgh_moving_register(burgh_world *world, const burgh_town_ids *ids,
                                   burgh_error *error);

#endif
