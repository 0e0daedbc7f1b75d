/* The components of pet and resident records and of creatures, and the built-in pets. */
#include "town/pets/pets.h"

#include <burgh/steer.h>

#include "base/error.h"
#include "ecs/install.h"

static const burgh_field pet_type_fields[] = {
    {BURGH_FIELD(burgh_household_pet_data, type, BURGH_TYPE_TEXT),
     .description = "The pet type, which its breeds name too"},
    {BURGH_FIELD(burgh_household_pet_data, weight, BURGH_TYPE_FLOAT), .maximum = 1e6,
     .description = "How common it is among the pets of new households"},
    {BURGH_FIELD(burgh_household_pet_data, habit, BURGH_TYPE_UINT32), .maximum = BURGH_PET_ROAMS,
     .choices = "stays_home|is_walked|roams", .description = "How it gets out"}};
static const burgh_household_pet_data usual_pet_type = {.weight = 1};

static const burgh_field animal_fields[] = {
    {BURGH_FIELD(burgh_animal_data, radius, BURGH_TYPE_FLOAT), .unit = "m", .minimum = 0.01,
     .maximum = 0.4, .description = "Half the body's width"},
    {BURGH_FIELD(burgh_animal_data, pace, BURGH_TYPE_FLOAT), .unit = "m/s", .minimum = 0.05,
     .maximum = 10, .description = "Its speed when it is out alone"}};
static const burgh_animal_data usual_animal = {.radius = 0.15f, .pace = 1.4f};

static const burgh_field breed_fields[] = {
    {BURGH_FIELD(burgh_pet_data, type, BURGH_TYPE_TEXT),
     .description = "The pet type that it is a breed of"},
    {BURGH_FIELD(burgh_pet_data, weight, BURGH_TYPE_FLOAT), .maximum = 1e6,
     .description = "How often it is drawn among the breeds of its type"}};
static const burgh_pet_data usual_breed = {.type = BURGH_DEFAULT_PET_TYPE, .weight = 1};

static const burgh_field object_fields[] = {
    {BURGH_FIELD(burgh_object_data, archetype, BURGH_TYPE_TEXT),
     .description = "A prefab whose components its creatures get besides their own"}};

static const burgh_field lane_fields[] = {
    {BURGH_FIELD(burgh_current_lane, street, BURGH_TYPE_UINT32),
     .description = "The street of the graph that it is on, or 0"}};

static const burgh_field source_fields[] = {
    {BURGH_FIELD(burgh_trip_source, building, BURGH_TYPE_ENTITY)},
    {BURGH_FIELD(burgh_trip_source, delay, BURGH_TYPE_UINT32), .unit = "ticks",
     .description = "The wait that is left"}};

static const burgh_field reset_fields[] = {
    {BURGH_FIELD(burgh_reset_trip, creature, BURGH_TYPE_ENTITY)},
    {BURGH_FIELD(burgh_reset_trip, source, BURGH_TYPE_ENTITY)},
    {BURGH_FIELD(burgh_reset_trip, target, BURGH_TYPE_ENTITY)},
    {BURGH_FIELD(burgh_reset_trip, delay, BURGH_TYPE_UINT32), .unit = "ticks"}};

static burgh_status register_components(burgh_world *world, burgh_pet_ids *ids,
                                        burgh_error *error) {
    const burgh_component_row rows[] = {
        {&ids->household_pet, BURGH_HOUSEHOLD_PET_COMPONENT, "The record of a pet",
         .link = "household"},
        {&ids->household_member, BURGH_HOUSEHOLD_MEMBER_COMPONENT, "The record of a resident",
         .link = "household"},
        {&ids->target, BURGH_TARGET_COMPONENT, "Where to go; on a record, the request for a trip",
         .link = "entity"},
        {&ids->current_building, BURGH_CURRENT_BUILDING_COMPONENT, "Where a record is",
         .link = "building"},
        {&ids->current_transport, BURGH_CURRENT_TRANSPORT_COMPONENT,
         "The body of a record that is on a trip", .link = "creature"},
        {&ids->pet, BURGH_PET_COMPONENT, "The creature of a pet", .link = "owner"},
        {&ids->person, BURGH_PERSON_COMPONENT, "The creature of a resident", .link = "owner"},
        {&ids->household_pet_data, BURGH_HOUSEHOLD_PET_DATA_COMPONENT, "Makes a prefab a pet type",
         .layout = {BURGH_LAYOUT(burgh_household_pet_data, pet_type_fields),
                    .defaults = &usual_pet_type}},
        {&ids->animal_data, BURGH_ANIMAL_DATA_COMPONENT, "The size and pace of a breed",
         .layout = {BURGH_LAYOUT(burgh_animal_data, animal_fields), .defaults = &usual_animal}},
        {&ids->pet_data, BURGH_PET_DATA_COMPONENT, "With AnimalData, makes a prefab a breed",
         .layout = {BURGH_LAYOUT(burgh_pet_data, breed_fields), .defaults = &usual_breed}},
        {&ids->object_data, BURGH_OBJECT_DATA_COMPONENT, "The archetype of a prefab's creatures",
         .layout = {BURGH_LAYOUT(burgh_object_data, object_fields)}},
        {&ids->animal_lane, BURGH_ANIMAL_CURRENT_LANE_COMPONENT,
         "Where a pet is on the street network",
         .layout = {BURGH_LAYOUT(burgh_current_lane, lane_fields)}},
        {&ids->human_lane, "HumanCurrentLane", "Where a resident is on the street network",
         .layout = {BURGH_LAYOUT(burgh_current_lane, lane_fields)}},
        {&ids->trip_source, BURGH_TRIP_SOURCE_COMPONENT,
         "The building in which a creature waits to step out",
         .layout = {BURGH_LAYOUT(burgh_trip_source, source_fields)}},
        {&ids->reset_trip, BURGH_RESET_TRIP_COMPONENT,
         "An event: a creature starts again from a building",
         .layout = {BURGH_LAYOUT(burgh_reset_trip, reset_fields)}}};
    ids->unspawned = burgh_component_find(world, BURGH_UNSPAWNED_COMPONENT);
    return burgh_install_components(world, rows, BURGH_COUNT(rows), error);
}

static burgh_status add_prefabs(burgh_world *world, const burgh_pet_ids *ids, burgh_error *error) {
    static const burgh_household_pet_data types[] = {{"dog", 1, BURGH_PET_IS_WALKED},
                                                     {"cat", 1, BURGH_PET_ROAMS}};
    static const struct {
        const char *name;
        burgh_pet_data pet;
        burgh_animal_data animal;
    } breeds[] = {{"beagle", {"dog", 2}, {0.14f, 1.4f}},   {"collie", {"dog", 1}, {0.17f, 1.7f}},
                  {"labrador", {"dog", 3}, {0.18f, 1.5f}}, {"terrier", {"dog", 2}, {0.12f, 1.3f}},
                  {"siamese", {"cat", 1}, {0.1f, 1.1f}},   {"tabby", {"cat", 4}, {0.1f, 0.9f}}};
    for (uint32_t index = 0; index < BURGH_COUNT(types); index++) {
        const burgh_value type = {ids->household_pet_data, &types[index]};
        BURGH_TRY(burgh_install_prefab(world, types[index].type, &type, 1, error));
    }
    const burgh_value object = {ids->object_data, NULL};
    for (uint32_t index = 0; index < BURGH_COUNT(breeds); index++) {
        const burgh_value values[] = {
            {ids->pet_data, &breeds[index].pet}, {ids->animal_data, &breeds[index].animal}, object};
        BURGH_TRY(
            burgh_install_prefab(world, breeds[index].name, values, BURGH_COUNT(values), error));
    }
    return burgh_install_prefab(world, BURGH_PERSON_PREFAB, &object, 1, error);
}

burgh_status burgh_pets_register(burgh_world *world, burgh_pet_ids *ids, burgh_error *error) {
    BURGH_TRY(burgh_steer_install(world, error));
    BURGH_TRY(register_components(world, ids, error));
    const burgh_query_row queries[] = {
        {&ids->deleted, BURGH_TERMS({BURGH_DELETED, BURGH_READ})},
        {&ids->breeds, BURGH_TERMS({BURGH_PREFAB, BURGH_READ}, {ids->animal_data, BURGH_READ},
                                   {ids->pet_data, BURGH_READ}, BURGH_IN_PLAY)},
        {&ids->pet_types, BURGH_TERMS({BURGH_PREFAB, BURGH_READ},
                                      {ids->household_pet_data, BURGH_READ}, BURGH_IN_PLAY)}};
    BURGH_TRY(burgh_install_queries(world, queries, BURGH_COUNT(queries), error));
    BURGH_TRY(burgh_counter_register(world, "town.creatures_spawned", &ids->spawned, error));
    BURGH_TRY(burgh_counter_register(world, "warning.trip_requests_dropped", &ids->dropped, error));
    /* Once installed, a host's removal of a built-in breed must stand. With no person either, the
     * state is from before the install. */
    if (burgh_system_find(world, "town.spawn_pets") == 0 ||
        !burgh_entity_alive(world, burgh_prefab_find(world, BURGH_PERSON_PREFAB))) {
        BURGH_TRY(add_prefabs(world, ids, error));
    }
    return burgh_spawning_register(world, ids, error);
}

burgh_status burgh_pets_install(burgh_world *world, burgh_error *error) {
    BURGH_TRY(burgh_world_require_idle(world, __func__, error));
    burgh_pet_ids ids = {0};
    return burgh_pets_register(world, &ids, error);
}
