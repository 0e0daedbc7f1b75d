/* Puts the town's parts together, and says when each runs. */
#include <burgh/field.h>
#include <burgh/spatial.h>
#include <burgh/steer.h>

#include "base/error.h"
#include "ecs/install.h"
#include "ecs/invariants.h"
#include "town/air/air.h"
#include "town/life/life.h"
#include "town/trips/trips.h"

burgh_status burgh_town_schedule(burgh_world *world, const burgh_town_settings *settings,
                                 burgh_error *error) {
    bool lives = !(settings->host_parts & BURGH_TOWN_DAILY_LIFE);
    bool routes = !(settings->host_parts & BURGH_TOWN_ROUTING);
    bool breathes = settings->air_started;
    const struct {
        const char *name;
        bool runs;
        uint32_t interval, offset;
    } systems[] = {{"town.daily_life", lives, BURGH_DAILY_LIFE_INTERVAL, BURGH_DAILY_LIFE_OFFSET},
                   {"town.choose_movers", lives, BURGH_MOVING_INTERVAL, BURGH_MOVING_INTERVAL / 3},
                   {"town.route", routes, 1, 0},
                   {"town.review_paths", routes, 1, 0},
                   {"town.exposure", breathes, BURGH_EXPOSURE_INTERVAL, BURGH_EXPOSURE_OFFSET},
                   {"town.weigh_streets", breathes && routes, BURGH_WEIGHING_INTERVAL,
                    BURGH_WEIGHING_INTERVAL / 2}};
    for (uint32_t index = 0; index < BURGH_COUNT(systems); index++) {
        burgh_system system = burgh_system_find(world, systems[index].name);
        if (system != 0) {
            BURGH_TRY(burgh_system_schedule(
                world, system, systems[index].runs ? systems[index].interval : 0,
                systems[index].runs ? systems[index].offset : 0, error));
        }
    }
    return BURGH_OK;
}

static burgh_status install_layers(burgh_world *world, burgh_town_ids *ids, burgh_error *error) {
    BURGH_TRY(burgh_air_install(world, error));
    BURGH_TRY(burgh_spatial_install(world, error));
    BURGH_TRY(burgh_avoidance_install(world, error));
    BURGH_TRY(burgh_streets_install(world, error));
    ids->body = burgh_component_find(world, BURGH_BODY_COMPONENT);
    ids->path = burgh_component_find(world, BURGH_PATH_COMPONENT);
    ids->level = burgh_component_find(world, BURGH_LEVEL_COMPONENT);
    ids->steering = burgh_component_find(world, BURGH_STEERING_COMPONENT);
    ids->velocity = burgh_component_find(world, BURGH_VELOCITY_COMPONENT);
    ids->desired_velocity = burgh_component_find(world, BURGH_DESIRED_VELOCITY_COMPONENT);
    ids->avoidance = burgh_component_find(world, BURGH_AVOIDANCE_COMPONENT);
    ids->streets = burgh_resource_find(world, BURGH_STREETS_RESOURCE);
    ids->walls = burgh_resource_find(world, BURGH_WALLS_RESOURCE);
    ids->ground = burgh_resource_find(world, BURGH_GROUND_RESOURCE);
    ids->weather = burgh_resource_find(world, BURGH_WEATHER_RESOURCE);
    ids->conditions = burgh_resource_find(world, BURGH_CONDITIONS_RESOURCE);
    ids->air = burgh_resource_find(world, BURGH_AIR_RESOURCE);
    return burgh_pets_register(world, &ids->pets, error);
}

static burgh_status register_queries(burgh_world *world, burgh_town_ids *ids, burgh_error *error) {
    const burgh_pet_ids *pets = &ids->pets;
    const burgh_query_row queries[] = {
        {&ids->inhabitants,
         BURGH_TERMS({ids->traits, BURGH_READ}, {BURGH_OWNER, BURGH_READ}, BURGH_IN_PLAY)},
        {&ids->residents, BURGH_TERMS({pets->household_member, BURGH_READ}, BURGH_IN_PLAY)},
        {&ids->pet_records, BURGH_TERMS({pets->household_pet, BURGH_READ}, BURGH_IN_PLAY)},
        {&ids->exposed,
         BURGH_TERMS({pets->household_member, BURGH_READ}, {ids->dose, BURGH_READ}, BURGH_IN_PLAY)},
        {&ids->all_households, BURGH_TERMS({ids->household, BURGH_READ}, BURGH_IN_PLAY)},
        {&ids->applicants, BURGH_TERMS({ids->applicant, BURGH_READ}, BURGH_IN_PLAY)},
        {&ids->house_hunters, BURGH_TERMS({ids->house_hunt, BURGH_READ}, BURGH_IN_PLAY)},
        {&ids->without_work, BURGH_TERMS({ids->no_work, BURGH_READ}, BURGH_IN_PLAY)},
        {&ids->without_school, BURGH_TERMS({ids->no_school, BURGH_READ}, BURGH_IN_PLAY)},
        {&ids->unrouted_creatures, BURGH_TERMS(BURGH_UNROUTED_TERMS(ids))},
        {&ids->at_leisure, BURGH_TERMS(BURGH_LEISURE_TERMS(ids))},
        {&ids->steered_creatures, BURGH_TERMS(BURGH_STEERED_TERMS(ids))},
        {&ids->reviews, BURGH_TERMS({ids->review, BURGH_READ})},
        {&ids->routed_creatures, BURGH_TERMS(BURGH_ROUTED_TERMS(ids))},
        {&ids->people_on_streets, BURGH_TERMS({pets->human_lane, BURGH_READ},
                                              {pets->unspawned, BURGH_WITHOUT}, BURGH_IN_PLAY)},
        {&ids->creatures,
         BURGH_TERMS({pets->pet, BURGH_ANY}, {pets->person, BURGH_ANY}, BURGH_IN_PLAY)},
        {&ids->travellers, BURGH_TERMS({ids->trip, BURGH_READ}, {ids->path, BURGH_READ},
                                       {BURGH_OWNER, BURGH_OPTIONAL},
                                       {BURGH_TRANSFORM, BURGH_OPTIONAL}, BURGH_IN_PLAY)},
        {&ids->walking_residents,
         BURGH_TERMS({pets->person, BURGH_READ}, {pets->unspawned, BURGH_WITHOUT}, BURGH_IN_PLAY)}};
    return burgh_install_queries(world, queries, BURGH_COUNT(queries), error);
}

static burgh_status register_state(burgh_world *world, burgh_town_ids *ids, burgh_error *error) {
    BURGH_TRY(burgh_town_register_state(world, ids, error));
    BURGH_TRY(burgh_town_map_register(world, ids, error));
    BURGH_TRY(burgh_households_register(world, ids, error));
    BURGH_TRY(burgh_counter_register(world, "town.trips_started", &ids->started, error));
    BURGH_TRY(burgh_counter_register(world, "town.trips_finished", &ids->finished, error));
    BURGH_TRY(burgh_counter_register(world, "town.trips_late", &ids->late, error));
    BURGH_TRY(burgh_counter_register(world, "warning.trips_unreachable", &ids->unreachable, error));
    BURGH_TRY(burgh_counter_register(world, "warning.found_work_or_school_full", &ids->no_vacancy,
                                     error));
    BURGH_TRY(burgh_counter_register(world, "warning.households_left_with_no_home", &ids->left_town,
                                     error));
    BURGH_TRY(burgh_routines_register(world, ids, error));
    BURGH_TRY(burgh_recent_changes_register(world, ids, error));
    BURGH_TRY(burgh_focus_register_state(world, ids, error));
    return register_queries(world, ids, error);
}

static burgh_status register_systems(burgh_world *world, const burgh_town_ids *ids,
                                     burgh_error *error) {
    BURGH_TRY(burgh_daily_life_register(world, ids, error));
    BURGH_TRY(burgh_hiring_register(world, ids, error));
    BURGH_TRY(burgh_shelters_register(world, ids, error));
    BURGH_TRY(burgh_plans_register(world, ids, error));
    BURGH_TRY(burgh_review_register(world, ids, error));
    BURGH_TRY(burgh_footing_register(world, ids, error));
    BURGH_TRY(burgh_moving_register(world, ids, error));
    BURGH_TRY(burgh_stepping_out_register(world, ids, error));
    BURGH_TRY(burgh_routing_register(world, ids, error));
    BURGH_TRY(burgh_watching_register(world, ids, error));
    BURGH_TRY(burgh_routed_register(world, ids, error));
    BURGH_TRY(burgh_focus_register(world, ids, error));
    BURGH_TRY(burgh_leashes_register(world, ids, error));
    BURGH_TRY(burgh_exposure_register(world, ids, error));
    BURGH_TRY(burgh_clean_way_register(world, ids, error));
    return burgh_town_schedule(world, burgh_resource_get(world, ids->settings), error);
}

/* A host that has defined an asset of this name keeps its own. */
static burgh_status define_townsfolk(burgh_world *world, burgh_error *error) {
    const burgh_steering_part parts[] = {{.role = BURGH_ROLE_BEHAVIOUR, .kind = "follow_path"},
                                         {.role = BURGH_ROLE_MERGER, .kind = "combine_velocities"},
                                         {.role = BURGH_ROLE_COMPONENT,
                                          .kind = BURGH_AVOIDANCE_COMPONENT,
                                          BURGH_PARAMETERS({.name = "distance", .number = 1.2})},
                                         {.role = BURGH_ROLE_MOVER, .kind = "flat"}};
    return burgh_steering_describe(world, burgh_steering_id(BURGH_TOWNSFOLK_ASSET)) != NULL
               ? BURGH_OK
               : burgh_steering_define(world,
                                       BURGH_DEF(burgh_steering_def, .name = BURGH_TOWNSFOLK_ASSET,
                                                 .parts = parts, .part_count = BURGH_COUNT(parts)),
                                       error);
}

burgh_status burgh_town_install(burgh_world *world, burgh_error *error) {
    BURGH_TRY(burgh_world_require_idle(world, __func__, error));
    /* A load or a restore from before the install keeps the program, but not the prefabs, the asset
     * or the air. DailyLife is set after those, so it shows whether they have to be made again. */
    const burgh_town_ids *installed = burgh_town_find(world);
    if (installed != NULL && burgh_singleton_get(world, installed->daily_life) != NULL) {
        return BURGH_OK;
    }
    burgh_town_ids ids = {0};
    BURGH_TRY(install_layers(world, &ids, error));
    BURGH_TRY(register_state(world, &ids, error));
    BURGH_TRY(register_systems(world, &ids, error));
    BURGH_TRY(define_townsfolk(world, error));
    BURGH_TRY(burgh_singleton_set(world, ids.daily_life, NULL, error));
    BURGH_TRY(burgh_install_setup(world, "town.setup", &ids, sizeof ids, error));
    burgh_world_add_validator(world, burgh_town_validate);
    return BURGH_OK;
}
