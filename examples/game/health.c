/* Smoke makes people ill. Each resident has a Health, a system reads its exposure, and one who
 * falls ill is taken over and sent to bed until it is well. */
#include "town.h"

#define SMOKY_HOURS_TO_FALL_ILL 2
#define HOURS_IN_BED 8

typedef struct health {
    double smoky_hours; /* Of its exposure, when it last got well. */
    double well_at;     /* Hours from the first tick, while it is Sick. */
} health;

typedef struct health_ids {
    burgh_component health, sick, turn;
} health_ids;

static health_ids find_ids(const burgh_world *world) {
    return (health_ids){burgh_component_find(world, "Health"), burgh_component_find(world, "Sick"),
                        burgh_component_find(world, "HealthTurns")};
}

/* A job cannot change the town, so it only marks whose health turns. */
static void examine(burgh_job *job, void *context) {
    (void)context;
    const burgh_world *world = burgh_job_world(job);
    health_ids ids = find_ids(world);
    health *healths = burgh_job_write(job, ids.health);
    bool are_sick = burgh_job_read(job, ids.sick) != NULL;
    double hour = (double)burgh_world_tick(world) * burgh_world_tick_seconds(world) / 3600;
    for (uint32_t row = 0; row < burgh_job_count(job); row++) {
        burgh_entity resident = burgh_job_entity(job, row);
        burgh_exposure exposure;
        if (burgh_exposure_get(world, resident, 0, &exposure, NULL) == BURGH_OK &&
            (are_sick
                 ? hour >= healths[row].well_at
                 : exposure.hours_above >= healths[row].smoky_hours + SMOKY_HOURS_TO_FALL_ILL)) {
            healths[row] = (health){exposure.hours_above, hour + HOURS_IN_BED};
            burgh_commands_set(burgh_job_commands(job, row), resident, ids.turn, NULL);
        }
    }
}

/* This runs after the tick, for each resident that was marked. */
static burgh_status turn_health(burgh_world *world, burgh_entity resident, const void *request,
                                void *context, burgh_error *error) {
    (void)request;
    (void)context;
    burgh_component sick = find_ids(world).sick;
    burgh_resident_settings settings = {.struct_size = sizeof settings};
    burgh_resident_settings_get(world, resident, &settings);
    settings.taken_over = !burgh_entity_has(world, resident, sick);
    TRY(burgh_resident_configure(world, resident, &settings, error));
    if (!settings.taken_over) {
        return burgh_entity_remove(world, resident, sick, error);
    }
    const burgh_entity *inside = burgh_entity_get(
        world, resident, burgh_component_find(world, BURGH_CURRENT_BUILDING_COMPONENT));
    if (inside == NULL || !burgh_entity_equal(*inside, settings.home)) {
        TRY(burgh_trip_plan(world, resident, &(burgh_trip_leg){.target = settings.home}, 1, error));
    }
    return burgh_entity_set(world, resident, sick, NULL, error);
}

burgh_status health_install(town *place, burgh_error *error) {
    static const burgh_field fields[] = {{BURGH_FIELD(health, smoky_hours, BURGH_TYPE_DOUBLE)},
                                         {BURGH_FIELD(health, well_at, BURGH_TYPE_DOUBLE)}};
    burgh_world *world = place->world;
    health_ids ids;
    TRY(burgh_component_register(
        world,
        BURGH_DEF(burgh_component_def, .name = "Health", .layout = {BURGH_LAYOUT(health, fields)}),
        &ids.health, error));
    TRY(burgh_component_register(world, BURGH_DEF(burgh_component_def, .name = "Sick"), &ids.sick,
                                 error));
    TRY(burgh_component_register(world, BURGH_DEF(burgh_component_def, .name = "HealthTurns"),
                                 &ids.turn, error));
    TRY(burgh_prefab_create(world, BURGH_RESIDENT_PREFAB, &(burgh_value){ids.health, NULL}, 1, NULL,
                            error));
    const burgh_term terms[] = {
        {ids.health, BURGH_WRITE},
        {ids.sick, BURGH_OPTIONAL},
        {burgh_component_find(world, BURGH_EXPOSURE_COMPONENT), BURGH_LOOKUP}};
    TRY(burgh_system_register(world,
                              BURGH_DEF(burgh_system_def, .name = "game.examine",
                                        .function = examine, .terms = terms,
                                        .term_count = BURGH_COUNT(terms), .interval = 512),
                              NULL, error));
    TRY(burgh_town_edits_register(world, ids.turn, turn_health, NULL, error));
    return burgh_query_register(world, &(burgh_term){ids.sick, BURGH_READ}, 1, &place->sick, error);
}

bool town_is_sick(const town *place, burgh_entity resident) {
    return burgh_entity_has(place->world, resident, burgh_component_find(place->world, "Sick"));
}
