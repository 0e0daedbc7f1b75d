/* Spawning: a pet or resident record with a Target has asked for a trip, and gets a creature.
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

#include <assert.h>
#include <string.h>

#include "base/bits.h"
#include "base/error.h"
#include "base/random.h"
#include "ecs/install.h"

#define CACHED_TYPES 8
#define BATCH_SIZE 128

/* What one update's requests share: those of pets, or those of residents. */
typedef struct spawner {
    const burgh_pet_ids *ids;
    burgh_component link, lane; /* Pet and AnimalCurrentLane, or their human twins. */
    burgh_choices bodies;
    bool by_pet_type;
    uint64_t family; /* Of the random draws. */
    uint32_t delay;
} spawner;

/* The breeds of a pet type met lately, since there are many requests and few types. */
typedef struct cached_breeds {
    bool known;
    burgh_entity record_prefab;
    burgh_choices breeds;
} cached_breeds;

typedef struct request {
    burgh_entity record, building, target;
    const burgh_transform *place; /* The building's, or NULL. */
    bool is_possible;             /* The building and the target are alive. */
} request;

/* The creatures of consecutive requests, with one archetype, waiting to be made together. */
typedef struct creature_batch {
    burgh_commands *commands;
    burgh_entity archetype;
    uint32_t count;
    burgh_entity records[BATCH_SIZE], targets[BATCH_SIZE], breeds[BATCH_SIZE];
    burgh_transform places[BATCH_SIZE];
    uint64_t seeds[BATCH_SIZE];
    burgh_trip_source sources[BATCH_SIZE];
} creature_batch;

static const burgh_choices *bodies_for(const spawner *kind, const burgh_world *world,
                                       burgh_entity record_prefab, cached_breeds *cache) {
    if (!kind->by_pet_type) {
        return &kind->bodies;
    }
    cached_breeds *cached = &cache[record_prefab.index % CACHED_TYPES];
    if (!cached->known || !burgh_entity_equal(cached->record_prefab, record_prefab)) {
        const burgh_household_pet_data *data =
            burgh_entity_get(world, record_prefab, kind->ids->household_pet_data);
        const char *type = data != NULL ? data->type : BURGH_DEFAULT_PET_TYPE;
        *cached = (cached_breeds){true, record_prefab, burgh_choices_of_type(kind->bodies, type)};
    }
    return &cached->breeds;
}

static bool is_stale(const burgh_world *world, burgh_entity creature) {
    return !burgh_entity_alive(world, creature) || burgh_entity_has(world, creature, BURGH_DELETED);
}

/* Empties the batch. Ids and rows come out as if each creature had been made alone. */
static void make_creatures(const spawner *kind, creature_batch *batch) {
    if (batch->count == 0) {
        return;
    }
    const burgh_pet_ids *ids = kind->ids;
    const burgh_value columns[] = {{BURGH_PREFAB_REF, batch->breeds},
                                   {BURGH_TRANSFORM, batch->places},
                                   {ids->target, batch->targets},
                                   {kind->link, batch->records},
                                   {BURGH_OWNER, batch->records},
                                   {BURGH_PSEUDO_RANDOM_SEED, batch->seeds},
                                   {ids->trip_source, batch->sources},
                                   {ids->unspawned, NULL},
                                   {kind->lane, NULL}};
    burgh_entity creatures[BATCH_SIZE];
    burgh_commands_create_many(batch->commands, batch->archetype, columns, BURGH_COUNT(columns),
                               batch->count, creatures);
    burgh_commands_set_many(batch->commands, batch->records, batch->count, ids->current_transport,
                            creatures);
    burgh_commands_remove_many(batch->commands, batch->records, batch->count,
                               ids->current_building);
    burgh_commands_remove_many(batch->commands, batch->records, batch->count, ids->target);
    batch->count = 0;
}

static void add_creature(const spawner *kind, creature_batch *batch, const request *asked,
                         const burgh_choice *body, uint64_t seed) {
    if (batch->count == BATCH_SIZE || !burgh_entity_equal(batch->archetype, body->archetype)) {
        make_creatures(kind, batch);
    }
    uint32_t next = batch->count++;
    batch->archetype = body->archetype;
    batch->records[next] = asked->record;
    batch->targets[next] = asked->target;
    batch->breeds[next] = body->prefab;
    batch->places[next] = *asked->place;
    batch->seeds[next] = seed;
    batch->sources[next] = (burgh_trip_source){asked->building, kind->delay};
}

static void drop_request(const spawner *kind, creature_batch *batch, const request *asked) {
    make_creatures(kind, batch); /* Commands keep the order of their rows. */
    burgh_commands_remove(batch->commands, asked->record, kind->ids->target);
}

/* False if there is no breed or no place for one, and the request is dropped. */
static bool spawn_creature(const spawner *kind, creature_batch *batch, const request *asked,
                           const burgh_choices *bodies, uint64_t key) {
    burgh_random random = {burgh_random_derive(kind->family, key), 0};
    const burgh_choice *body =
        burgh_choices_draw(bodies, burgh_bits_to_unit(burgh_random_next(&random)));
    if (body == NULL || asked->place == NULL) {
        drop_request(kind, batch, asked);
        return false;
    }
    add_creature(kind, batch, asked, body, burgh_random_next(&random));
    return true;
}

static void reset_trip(const spawner *kind, creature_batch *batch, const request *asked,
                       burgh_entity creature) {
    assert(batch->count == 0); /* The rows of a job all have a creature, or none does. */
    const burgh_reset_trip reset = {creature, asked->building, asked->target, BURGH_TRIP_DELAY};
    const burgh_value values[] = {{BURGH_EVENT, NULL}, {kind->ids->reset_trip, &reset}};
    burgh_commands_create(batch->commands, BURGH_NO_ENTITY, values, BURGH_COUNT(values));
    burgh_commands_remove(batch->commands, asked->record, kind->ids->current_building);
    burgh_commands_remove(batch->commands, asked->record, kind->ids->target);
}

/* Looks everything up before any request is served, so that the cache misses overlap. */
static request *read_requests(burgh_job *job, const burgh_pet_ids *ids) {
    const burgh_world *world = burgh_job_world(job);
    const burgh_entity *targets = burgh_job_read(job, ids->target);
    const burgh_entity *buildings = burgh_job_read(job, ids->current_building);
    uint32_t count = burgh_job_count(job);
    burgh_entity *records = burgh_job_scratch(job, count, sizeof *records);
    request *requests = burgh_job_scratch(job, count, sizeof *requests);
    if (records == NULL || requests == NULL) {
        return NULL;
    }
    burgh_job_entities(job, records);
    for (uint32_t row = 0; row < count; row++) {
        burgh_entity building = buildings != NULL ? buildings[row] : BURGH_NO_ENTITY;
        const burgh_transform *place = burgh_entity_get(world, building, BURGH_TRANSFORM);
        BURGH_PREFETCH(place);
        bool is_possible = (place != NULL || burgh_entity_alive(world, building)) &&
                           burgh_entity_alive(world, targets[row]);
        requests[row] = (request){records[row], building, targets[row], place, is_possible};
    }
    return requests;
}

static void serve_requests(burgh_job *job, void *context) {
    const spawner *kind = context;
    const burgh_pet_ids *ids = kind->ids;
    burgh_world *world = burgh_job_world(job);
    bool are_indoors = burgh_job_read(job, ids->current_building) != NULL;
    const burgh_entity *creatures = burgh_job_read(job, ids->current_transport);
    const burgh_entity *prefabs = burgh_job_read(job, BURGH_PREFAB_REF);
    const uint64_t *seeds = burgh_job_read(job, BURGH_PSEUDO_RANDOM_SEED);
    cached_breeds cache[CACHED_TYPES] = {{0}};
    uint64_t spawned = 0, dropped = 0;
    uint32_t count = burgh_job_count(job);
    const request *requests = read_requests(job, ids);
    creature_batch *batch = burgh_job_scratch(job, 1, sizeof *batch);
    if (requests == NULL || batch == NULL) {
        return;
    }
    /* Commands are queued in the order of their rows, so one buffer serves them all. */
    memset(batch, 0, offsetof(creature_batch, records));
    batch->commands = burgh_job_commands(job, 0);

    for (uint32_t row = 0; row < count; row++) {
        const request asked = requests[row];
        if (!are_indoors) {
            drop_request(kind, batch, &asked);
        } else if (!asked.is_possible) {
            drop_request(kind, batch, &asked);
            dropped++;
        } else if (creatures == NULL) {
            burgh_entity prefab = prefabs != NULL ? prefabs[row] : BURGH_NO_ENTITY;
            spawned += spawn_creature(kind, batch, &asked, bodies_for(kind, world, prefab, cache),
                                      seeds != NULL ? seeds[row] : burgh_entity_key(asked.record));
        } else if (!is_stale(world, creatures[row])) {
            reset_trip(kind, batch, &asked, creatures[row]);
        } /* Otherwise the request waits. */
    }
    make_creatures(kind, batch);
    burgh_counter_add(world, ids->spawned, spawned);
    burgh_counter_add(world, ids->dropped, dropped);
}

static uint64_t random_family(const burgh_world *world) {
    return burgh_random_family(burgh_world_seed(world), burgh_hash_text("town.breed"));
}

/* False if memory ran out, which fails the step. */
static bool prepare(burgh_job *job, const burgh_pet_ids *ids, bool for_pets, spawner *kind) {
    const burgh_world *world = burgh_job_world(job);
    burgh_choice *bodies = burgh_job_scratch(
        job, (for_pets ? burgh_query_count(world, ids->breeds) : 0) + 1, sizeof *bodies);
    if (bodies == NULL) {
        return false;
    }
    *kind = (spawner){.ids = ids,
                      .link = for_pets ? ids->pet : ids->person,
                      .lane = for_pets ? ids->animal_lane : ids->human_lane,
                      .bodies = {bodies, 1, 1},
                      .by_pet_type = for_pets,
                      .family = random_family(world),
                      .delay = BURGH_TRIP_DELAY};
    if (for_pets) {
        kind->bodies = burgh_choices_gather(world, ids, ids->breeds, bodies);
    } else {
        *bodies =
            (burgh_choice){.prefab = burgh_prefab_find(world, BURGH_PERSON_PREFAB), .weight = 1};
        bodies->archetype = burgh_archetype_of(world, ids, bodies->prefab);
    }
    return true;
}

static void spawn_pets(burgh_job *job, void *context) {
    const burgh_pet_ids *ids = context;
    spawner pets;
    if (prepare(job, ids, true, &pets)) {
        burgh_job_each(job, ids->pet_requests, 0, serve_requests, &pets);
    }
}

static void spawn_residents(burgh_job *job, void *context) {
    const burgh_pet_ids *ids = context;
    spawner residents;
    if (prepare(job, ids, false, &residents)) {
        burgh_job_each(job, ids->resident_requests, 0, serve_requests, &residents);
    }
}

bool burgh_spawn_at_once(burgh_job *job, uint32_t row, const burgh_pet_ids *ids,
                         burgh_entity building, const burgh_transform *place, burgh_entity target) {
    burgh_world *world = burgh_job_world(job);
    const request asked = {burgh_job_entity(job, row), building, target, place, true};
    spawner kind;
    /* A move of house in this tick would put the record indoors, and not know of its creature. */
    if (burgh_world_tick(world) % BURGH_SPAWN_INTERVAL == BURGH_MOVING_OFFSET ||
        !prepare(job, ids, burgh_entity_has(world, asked.record, ids->household_pet), &kind)) {
        return false;
    }
    kind.delay = 1;
    creature_batch batch;
    memset(&batch, 0, offsetof(creature_batch, records));
    batch.commands = burgh_job_commands(job, row);
    cached_breeds cache[CACHED_TYPES] = {{0}};
    const uint64_t *seed = burgh_entity_get(world, asked.record, BURGH_PSEUDO_RANDOM_SEED);
    const burgh_choices *bodies =
        bodies_for(&kind, world, burgh_linked(world, asked.record, BURGH_PREFAB_REF), cache);
    burgh_counter_add(world, ids->spawned,
                      spawn_creature(&kind, &batch, &asked, bodies,
                                     seed != NULL ? *seed : burgh_entity_key(asked.record)));
    make_creatures(&kind, &batch);
    return true;
}

static void drop_stale_transport(burgh_job *job, void *context) {
    const burgh_pet_ids *ids = context;
    const burgh_world *world = burgh_job_world(job);
    const burgh_entity *creatures = burgh_job_read(job, ids->current_transport);
    bool any_is_deleted = burgh_query_count(world, ids->deleted) > 0;
    for (uint32_t row = 0, count = burgh_job_count(job); row < count; row++) {
        if (any_is_deleted ? is_stale(world, creatures[row])
                           : !burgh_entity_alive(world, creatures[row])) {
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
    return burgh_install_systems(world, &system, 1, ids, sizeof *ids, error);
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
    return burgh_install_systems(world, &clean_up, 1, ids, sizeof *ids, error);
}
