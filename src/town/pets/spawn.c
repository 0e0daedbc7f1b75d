/* Spawning: a record with a Target has asked for a trip, and gets a creature to make it with.
 *
 *   no CurrentBuilding              the request is dropped
 *   a dead building or target       the request is dropped, and counted
 *   no CurrentTransport             a creature is made, if there is a breed and a place for it
 *   a creature that is alive        that creature starts again, through a ResetTrip event
 *   a creature Deleted or gone      the request waits until clean-up has dropped the stale link
 *
 * Pets and residents differ only in the components that name them, and in where a body comes from.
 */
#include "town/pets/pets.h"

#include "base/error.h"
#include "base/random.h"
#include "town/register.h"

#define REMEMBERED_TYPES 8

/* One update's requests of one kind. */
typedef struct wave {
    const burgh_pet_ids *ids;
    burgh_component link, lane; /* Pet and AnimalCurrentLane, or their human twins. */
    burgh_candidates bodies;
    bool by_pet_type;
} wave;

/* The breeds for the record prefabs met lately, since a wave has many records and few types. */
typedef struct type_memory {
    bool known;
    burgh_entity record_prefab;
    burgh_candidates breeds;
} type_memory;

typedef struct request {
    burgh_commands *commands;
    burgh_entity record, building, target;
} request;

static const burgh_candidates *bodies_for(const wave *kind, const burgh_world *world,
                                          burgh_entity record_prefab, type_memory *memories) {
    if (!kind->by_pet_type) {
        return &kind->bodies;
    }
    type_memory *memory = &memories[record_prefab.index % REMEMBERED_TYPES];
    if (!memory->known || !burgh_same_entity(memory->record_prefab, record_prefab)) {
        const burgh_household_pet_data *data =
            burgh_entity_get(world, record_prefab, kind->ids->household_pet_data);
        const char *type = data ? data->type : BURGH_DEFAULT_PET_TYPE;
        *memory = (type_memory){true, record_prefab, burgh_candidates_of_type(kind->bodies, type)};
    }
    return &memory->breeds;
}

static bool is_stale(const burgh_world *world, burgh_entity creature) {
    return !burgh_entity_alive(world, creature) || burgh_entity_has(world, creature, BURGH_DELETED);
}

static void make_creature(const wave *kind, const request *asked, const burgh_candidate *body,
                          const burgh_transform *place, uint64_t seed) {
    const burgh_pet_ids *ids = kind->ids;
    const burgh_trip_source source = {asked->building, BURGH_TRIP_DELAY};
    const burgh_value values[] = {{BURGH_PREFAB_REF, &body->prefab},
                                  {BURGH_TRANSFORM, place},
                                  {ids->target, &asked->target},
                                  {kind->link, &asked->record},
                                  {BURGH_OWNER, &asked->record},
                                  {BURGH_PSEUDO_RANDOM_SEED, &seed},
                                  {ids->trip_source, &source},
                                  {ids->unspawned, NULL},
                                  {kind->lane, NULL}};
    burgh_entity creature =
        burgh_commands_create(asked->commands, body->archetype, values, BURGH_COUNT(values));
    burgh_commands_set(asked->commands, asked->record, ids->current_transport, &creature);
    burgh_commands_remove(asked->commands, asked->record, ids->current_building);
}

static void reset_trip(const burgh_pet_ids *ids, const request *asked, burgh_entity creature) {
    const burgh_reset_trip reset = {creature, asked->building, asked->target, BURGH_TRIP_DELAY};
    const burgh_value values[] = {{BURGH_EVENT, NULL}, {ids->reset_trip, &reset}};
    burgh_commands_create(asked->commands, (burgh_entity){0, 0}, values, BURGH_COUNT(values));
    burgh_commands_remove(asked->commands, asked->record, ids->current_building);
}

static void serve_requests(burgh_job *job, void *context) {
    const wave *kind = context;
    const burgh_pet_ids *ids = kind->ids;
    burgh_world *world = burgh_job_world(job);
    const burgh_entity *targets = burgh_job_read(job, ids->target);
    const burgh_entity *buildings = burgh_job_read(job, ids->current_building);
    const burgh_entity *creatures = burgh_job_read(job, ids->current_transport);
    const burgh_entity *prefabs = burgh_job_read(job, BURGH_PREFAB_REF);
    const uint64_t *seeds = burgh_job_read(job, BURGH_PSEUDO_RANDOM_SEED);
    const uint64_t family =
        burgh_random_family(burgh_world_seed(world), burgh_hash_text("town.breed"));
    type_memory memories[REMEMBERED_TYPES] = {{0}};
    uint64_t spawned = 0, dropped = 0;

    for (uint32_t row = 0, count = burgh_job_count(job); row < count; row++) {
        request asked = {burgh_job_commands(job, row), burgh_job_entity(job, row),
                         buildings ? buildings[row] : (burgh_entity){0, 0}, targets[row]};
        const burgh_transform *place = burgh_entity_get(world, asked.building, BURGH_TRANSFORM);
        if (!buildings) {
            /* There is nowhere to set out from. */
        } else if (!(place || burgh_entity_alive(world, asked.building)) ||
                   !burgh_entity_alive(world, asked.target)) {
            dropped++;
        } else if (!creatures) {
            uint64_t key = seeds ? seeds[row] : burgh_entity_key(asked.record);
            burgh_random random = {burgh_random_derive(family, key), 0};
            const burgh_candidate *body = burgh_candidates_draw(
                bodies_for(kind, world, prefabs ? prefabs[row] : (burgh_entity){0, 0}, memories),
                burgh_bits_to_unit(burgh_random_next(&random)));
            if (body && place) {
                make_creature(kind, &asked, body, place, burgh_random_next(&random));
                spawned++;
            }
        } else if (is_stale(world, creatures[row])) {
            continue;
        } else {
            reset_trip(ids, &asked, creatures[row]);
        }
        burgh_commands_remove(asked.commands, asked.record, ids->target);
    }
    burgh_counter_add(world, ids->spawned, spawned);
    burgh_counter_add(world, ids->dropped, dropped);
}

static void spawn_pets(burgh_job *job, void *context) {
    const burgh_pet_ids *ids = context;
    const burgh_world *world = burgh_job_world(job);
    burgh_candidate *breeds =
        burgh_job_scratch(job, burgh_query_count(world, ids->breeds) + 1, sizeof *breeds);
    if (breeds) {
        wave pets = {ids, ids->pet, ids->animal_lane,
                     burgh_candidates_gather(world, ids, ids->breeds, breeds), true};
        burgh_job_each(job, ids->pet_requests, 0, serve_requests, &pets);
    }
}

static void spawn_residents(burgh_job *job, void *context) {
    const burgh_pet_ids *ids = context;
    const burgh_world *world = burgh_job_world(job);
    burgh_candidate person = {.prefab = burgh_prefab_find(world, BURGH_PERSON_PREFAB), .weight = 1};
    person.archetype = burgh_archetype_of(world, ids, person.prefab);
    wave residents = {ids, ids->person, ids->human_lane, {&person, 1, 1}, false};
    burgh_job_each(job, ids->resident_requests, 0, serve_requests, &residents);
}

static void drop_stale_transport(burgh_job *job, void *context) {
    const burgh_pet_ids *ids = context;
    const burgh_world *world = burgh_job_world(job);
    const burgh_entity *creatures = burgh_job_read(job, ids->current_transport);
    for (uint32_t row = 0, count = burgh_job_count(job); row < count; row++) {
        if (is_stale(world, creatures[row])) {
            burgh_commands_remove(burgh_job_commands(job, row), burgh_job_entity(job, row),
                                  ids->current_transport);
        }
    }
}

static burgh_status register_spawner(burgh_world *world, burgh_pet_ids *ids, const char *name,
                                     burgh_job_function *function, burgh_component membership,
                                     burgh_query *requests, burgh_error *error) {
    const burgh_term terms[] = {{membership, BURGH_READ},
                                {ids->target, BURGH_READ},
                                BURGH_IN_PLAY,
                                {ids->current_building, BURGH_OPTIONAL},
                                {ids->current_transport, BURGH_OPTIONAL},
                                {BURGH_PREFAB_REF, BURGH_OPTIONAL},
                                {BURGH_PSEUDO_RANDOM_SEED, BURGH_OPTIONAL},
                                {BURGH_TRANSFORM, BURGH_LOOKUP},
                                {BURGH_PREFAB, BURGH_LOOKUP},
                                {ids->household_pet_data, BURGH_LOOKUP},
                                {ids->animal_data, BURGH_LOOKUP},
                                {ids->pet_data, BURGH_LOOKUP},
                                {ids->object_data, BURGH_LOOKUP}};
    uint32_t query_term_count = 0;
    while (terms[query_term_count].flags != BURGH_LOOKUP) {
        query_term_count++;
    }
    BURGH_TRY(burgh_query_register(world, terms, query_term_count, requests, error));
    const burgh_system_def system = {.name = name,
                                     .flags = BURGH_SYSTEM_ONCE,
                                     .function = function,
                                     .interval = BURGH_SPAWN_INTERVAL,
                                     .terms = terms,
                                     .term_count = BURGH_COUNT(terms)};
    return burgh_town_register_systems(world, &system, 1, ids, sizeof *ids, error);
}

burgh_status burgh_spawning_register(burgh_world *world, burgh_pet_ids *ids, burgh_error *error) {
    BURGH_TRY(register_spawner(world, ids, "town.spawn_pets", spawn_pets, ids->household_pet,
                               &ids->pet_requests, error));
    BURGH_TRY(register_spawner(world, ids, "town.spawn_residents", spawn_residents,
                               ids->household_member, &ids->resident_requests, error));
    const burgh_system_def clean_up = {
        .name = "town.drop_stale_transport",
        .function = drop_stale_transport,
        .interval = BURGH_SPAWN_INTERVAL,
        .offset = BURGH_SPAWN_INTERVAL / 2,
        BURGH_TERMS({ids->current_transport, BURGH_READ}, BURGH_IN_PLAY)};
    return burgh_town_register_systems(world, &clean_up, 1, ids, sizeof *ids, error);
}
