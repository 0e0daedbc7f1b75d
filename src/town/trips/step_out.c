/* TripSource counts down. Then Unspawned goes, and the creature stands at the door with a body that
 * can be moved. A ResetTrip puts it back indoors to count down again. */
#include "town/trips/trips.h"

#include "ecs/install.h"
#include "ecs/rest.h"

#define PERSON_RADIUS 0.2f
#define PACE_SPREAD 0.3
#define RETIRED_PACE 0.88

static burgh_body body_of(const burgh_world *world, const burgh_town_ids *ids,
                          burgh_entity creature, burgh_entity record) {
    const burgh_animal_data *breed = burgh_entity_get(
        world, burgh_linked(world, creature, BURGH_PREFAB_REF), ids->pets.animal_data);
    const uint64_t *seed = burgh_entity_get(world, creature, BURGH_PSEUDO_RANDOM_SEED);
    const burgh_traits *traits = burgh_entity_get(world, record, ids->traits);
    double pace = breed != NULL ? breed->pace : burgh_town_life(world, ids)->walking_speed;
    pace *= seed != NULL ? 1 + PACE_SPREAD * (burgh_trait_of(*seed, BURGH_TRAIT_PACE) - 0.5) : 1;
    pace *= traits != NULL && traits->occupation == BURGH_OCCUPATION_RETIRED ? RETIRED_PACE : 1;
    return (burgh_body){breed != NULL ? breed->radius : PERSON_RADIUS, (float)pace};
}

static void step_out(burgh_job *job, const burgh_town_ids *ids, uint32_t row, burgh_entity source) {
    burgh_world *world = burgh_job_world(job);
    burgh_commands *commands = burgh_job_commands(job, row);
    const burgh_town_settings *settings = burgh_resource_get(world, ids->settings);
    burgh_entity creature = burgh_job_entity(job, row);
    burgh_entity record = burgh_linked(world, creature, BURGH_OWNER);

    const burgh_building_row *building =
        burgh_town_map_building_of(world, ids, burgh_resource_get(world, ids->map), source);
    burgh_transform *place = (burgh_transform *)burgh_job_write(job, BURGH_TRANSFORM) + row;
    if (building != NULL) {
        burgh_point2 door = building->door;
        place->position = (burgh_point3){door.x, door.y, burgh_ground_height_at(world, door)};
    }
    burgh_body body = body_of(world, ids, creature, record);
    const burgh_trip trip = {
        .source = source, .began = burgh_world_tick(world), .pace = body.speed};
    burgh_commands_remove(commands, creature, ids->pets.trip_source);
    burgh_commands_remove(commands, creature, ids->pets.unspawned);
    burgh_commands_set(commands, creature, ids->trip, &trip);
    burgh_commands_set(commands, creature, ids->body, &body);
    burgh_commands_set(commands, creature, ids->path, &(burgh_path){{0}, 0, 0});
    burgh_commands_set(commands, creature, ids->level, &(burgh_level){0});
    burgh_commands_set(commands, creature, ids->unrouted, NULL);
    if (!(settings->host_parts & BURGH_TOWN_MOVEMENT) &&
        !burgh_entity_has(world, creature, ids->steering)) {
        burgh_creature_set_moving(world, ids, commands, creature, burgh_ground_point(place));
    }
    const burgh_stroll *stroll = burgh_entity_get(world, record, ids->stroll);
    const burgh_entity *leader =
        stroll != NULL ? burgh_entity_get(world, stroll->leader, ids->pets.current_transport)
                       : NULL;
    if (leader != NULL) {
        burgh_commands_set(commands, creature, ids->leash, leader);
    }
    burgh_announce_trip(commands, ids,
                        (burgh_trip_event){record, creature, source, BURGH_TRIP_BEGAN});
    burgh_counter_add(world, ids->started, !burgh_entity_has(world, creature, ids->trip));
}

static void count_down(burgh_job *job, void *context) {
    const burgh_town_ids *ids = context;
    burgh_trip_source *sources = burgh_job_write(job, ids->pets.trip_source);
    uint32_t ticks = burgh_job_ticks(job);
    for (uint32_t row = 0, count = burgh_job_count(job); row < count; row++) {
        if (sources[row].delay > ticks) {
            sources[row].delay -= ticks;
        } else {
            sources[row].delay -= ticks - 1;
            step_out(job, ids, row, sources[row].building);
        }
    }
}

static uint32_t ticks_of_counting(burgh_job *job, void *context) {
    const burgh_town_ids *ids = context;
    const burgh_trip_source *sources = burgh_job_read(job, ids->pets.trip_source);
    uint32_t least = UINT32_MAX;
    for (uint32_t row = 0, count = burgh_job_count(job); row < count; row++) {
        least = BURGH_MIN(least, sources[row].delay);
    }
    return BURGH_MAX(least, 1) - 1;
}

static void reset_trips(burgh_job *job, void *context) {
    const burgh_town_ids *ids = context;
    const burgh_world *world = burgh_job_world(job);
    const burgh_reset_trip *resets = burgh_job_read(job, ids->pets.reset_trip);
    for (uint32_t row = 0; row < burgh_job_count(job); row++) {
        burgh_entity creature = resets[row].creature;
        if (!burgh_entity_has(world, creature, ids->pets.target) ||
            burgh_entity_has(world, creature, BURGH_DELETED)) {
            continue;
        }
        burgh_commands *commands = burgh_job_commands(job, row);
        const burgh_trip_source source = {resets[row].source, resets[row].delay};
        const burgh_transform *place = burgh_entity_get(world, source.building, BURGH_TRANSFORM);
        burgh_commands_set(commands, creature, BURGH_TRANSFORM, place);
        burgh_commands_set(commands, creature, ids->pets.target, &resets[row].target);
        burgh_commands_set(commands, creature, ids->pets.trip_source, &source);
        burgh_commands_set(commands, creature, ids->pets.unspawned, NULL);
        burgh_commands_remove(commands, creature, ids->leash);
    }
}

burgh_status burgh_stepping_out_register(burgh_world *world, const burgh_town_ids *ids,
                                         burgh_error *error) {
    const burgh_system_def systems[] = {
        {.name = "town.step_out",
         .function = count_down,
         BURGH_TERMS({ids->pets.trip_source, BURGH_WRITE}, {BURGH_TRANSFORM, BURGH_WRITE},
                     BURGH_IN_PLAY, {BURGH_OWNER, BURGH_LOOKUP}, {BURGH_PREFAB_REF, BURGH_LOOKUP},
                     {BURGH_PSEUDO_RANDOM_SEED, BURGH_LOOKUP},
                     {ids->pets.animal_data, BURGH_LOOKUP},
                     {ids->pets.current_transport, BURGH_LOOKUP}, {ids->traits, BURGH_LOOKUP},
                     {ids->stroll, BURGH_LOOKUP}, {ids->building, BURGH_LOOKUP},
                     {ids->daily_life, BURGH_SINGLETON | BURGH_OPTIONAL},
                     {ids->map, BURGH_RESOURCE}, {ids->settings, BURGH_RESOURCE},
                     {ids->ground, BURGH_RESOURCE}, {ids->focus, BURGH_RESOURCE})},
        /* After stepping out, so that it has the last word on a creature that does both. */
        {.name = "town.reset_trips",
         .function = reset_trips,
         .after = "town.step_out",
         BURGH_TERMS({BURGH_EVENT, BURGH_READ}, {ids->pets.reset_trip, BURGH_READ},
                     {BURGH_TRANSFORM, BURGH_LOOKUP})}};
    BURGH_TRY(burgh_install_systems(world, systems, BURGH_COUNT(systems), ids, sizeof *ids, error));
    burgh_system_let_rest(world, systems[0].name, ticks_of_counting);
    return BURGH_OK;
}
