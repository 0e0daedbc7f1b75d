/* Pet and resident records and their creatures: what spawning shares with the rest of the town. */
#ifndef BURGH_TOWN_PETS_H
#define BURGH_TOWN_PETS_H

#include <burgh/nav.h>
#include <burgh/town.h>

#define BURGH_SPAWN_INTERVAL 16
/* Moving house is in the tick before spawning, so that nobody is in two places for long. */
#define BURGH_MOVING_OFFSET (BURGH_SPAWN_INTERVAL - 1)
#define BURGH_DEFAULT_PET_TYPE "dog"
#define BURGH_PERSON_PREFAB "person"

/* "AnimalCurrentLane" and "HumanCurrentLane". */
typedef struct burgh_current_lane {
    burgh_street street; /* 0 indoors, and between a door and the street. */
} burgh_current_lane;

typedef struct burgh_pet_ids {
    burgh_component household_pet, household_member, target, current_building, current_transport;
    burgh_component household_pet_data, animal_data, pet_data, object_data;
    burgh_component pet, person, animal_lane, human_lane, trip_source, unspawned, reset_trip;
    burgh_query breeds, pet_types, pet_requests, resident_requests, deleted;
    burgh_counter spawned, dropped;
} burgh_pet_ids;

static inline bool burgh_is_entity(burgh_entity entity) {
    return (entity.index | entity.generation) != 0;
}

/* What keys the lasting traits of an entity with no seed of its own. */
static inline uint64_t burgh_entity_key(burgh_entity entity) {
    return (uint64_t)entity.generation << 32 | entity.index;
}

/* The value of a component that is one entity, or no entity. */
static inline burgh_entity burgh_linked(const burgh_world *world, burgh_entity entity,
                                        burgh_component link) {
    const burgh_entity *linked = burgh_entity_get(world, entity, link);
    return linked != NULL ? *linked : BURGH_NO_ENTITY;
}

/* As burgh_pets_install, giving back the ids. */
burgh_status burgh_pets_register(burgh_world *world, burgh_pet_ids *ids, burgh_error *error);

burgh_status burgh_spawning_register(burgh_world *world, burgh_pet_ids *ids, burgh_error *error);

/* What a system declares in order to call burgh_spawn_at_once. */
#define BURGH_SPAWN_TERMS(pets)                                                                    \
    {BURGH_PREFAB, BURGH_LOOKUP}, {BURGH_PREFAB_REF, BURGH_LOOKUP},                                \
        {BURGH_PSEUDO_RANDOM_SEED, BURGH_LOOKUP}, {(pets)->household_pet_data, BURGH_LOOKUP},      \
        {(pets)->animal_data, BURGH_LOOKUP}, {(pets)->pet_data, BURGH_LOOKUP}, {                   \
        (pets)->object_data, BURGH_LOOKUP                                                          \
    }

/* Serves a request as spawning would, for the record of `row`, which has no creature. This one
 * starts from `place`, and steps out in the next tick. False if it cannot be made in this tick. */
bool burgh_spawn_at_once(burgh_job *job, uint32_t row, const burgh_pet_ids *ids,
                         burgh_entity building, const burgh_transform *place, burgh_entity target);

/* A prefab that can be drawn by weight: a breed, or a pet type. */
typedef struct burgh_choice {
    burgh_entity prefab;
    burgh_entity archetype; /* The prefab that its creatures start from, or no entity. */
    const char *name, *type;
    double weight;
} burgh_choice;

typedef struct burgh_choices {
    burgh_choice *items;
    uint32_t count;
    double total_weight;
} burgh_choices;

/* Fills `items`, which has room for all that the query `breeds` or `pet_types` matches, in order of
 * type and then name. */
burgh_choices burgh_choices_gather(const burgh_world *world, const burgh_pet_ids *ids,
                                   burgh_query query, burgh_choice *items);

burgh_choices burgh_choices_of_type(burgh_choices all, const char *type);

/* The candidate at `unit`, in [0, 1), of the total weight. NULL if none has any weight. */
const burgh_choice *burgh_choices_draw(const burgh_choices *candidates, double unit);

/* The prefab that `prefab`'s ObjectData names, or no entity. */
burgh_entity burgh_archetype_of(const burgh_world *world, const burgh_pet_ids *ids,
                                burgh_entity prefab);

#endif
