/* Records that are in an entity of the host's, such as a stop or a tent. When that is destroyed
 * they step out where it stood, and go on with their day. */
#include "town/life/daily_life.h"

#include "town/trips/trips.h"

/* The search looks at everyone to find what is rare, so it takes its time. A small town's has
 * all its turns at once. */
#define SEARCH_INTERVAL 256
#define SEARCH_TURNS 16

static burgh_entity where_next(const burgh_world *world, const burgh_town_ids *ids,
                               burgh_entity record) {
    const burgh_town_settings *settings = burgh_resource_get(world, ids->settings);
    burgh_entity requested = burgh_linked(world, record, ids->pets.target);
    if (burgh_entity_alive(world, requested)) {
        return requested;
    }
    burgh_decision made = burgh_decide(world, ids, record);
    bool has_day = made.home != NULL && !(settings->host_parts & BURGH_TOWN_DAILY_LIFE) &&
                   !burgh_entity_has(world, record, ids->taken_over);
    return has_day ? burgh_decision_destination(&made) : burgh_town_home_of(world, ids, record);
}

static void watch_shelters(burgh_job *job, void *context) {
    const burgh_town_ids *ids = context;
    const burgh_world *world = burgh_job_world(job);
    const burgh_entity *buildings = burgh_job_read(job, ids->pets.current_building);
    burgh_shelter *shelters = burgh_job_write(job, ids->shelter);
    for (uint32_t row = 0; row < burgh_job_count(job); row++) {
        burgh_shelter *shelter = &shelters[row];
        burgh_entity record = burgh_job_entity(job, row);
        const burgh_transform *place = burgh_entity_get(world, shelter->place, BURGH_TRANSFORM);
        if (buildings == NULL || !burgh_entity_equal(buildings[row], shelter->place) ||
            burgh_entity_has(world, record, ids->pets.current_transport)) {
            burgh_commands_remove(burgh_job_commands(job, row), record, ids->shelter);
        } else if (place != NULL) {
            shelter->position = place->position;
        } else if (!burgh_entity_alive(world, shelter->place) &&
                   !burgh_plan_goes_on(world, ids, record)) {
            const burgh_transform last = {shelter->position, {0, 0, 0, 1}};
            burgh_entity target = where_next(world, ids, record);
            if (burgh_entity_alive(world, target)) {
                (void)burgh_spawn_at_once(job, row, &ids->pets, shelter->place, &last, target);
            }
        }
    }
}

/* An arrival notes its shelter at once. This is for the records that the host put somewhere. */
static void find_shelters(burgh_job *job, void *context) {
    const burgh_town_ids *ids = context;
    const burgh_world *world = burgh_job_world(job);
    const burgh_entity *buildings = burgh_job_read(job, ids->pets.current_building);
    bool is_small = burgh_town_is_small(world, ids);
    if (is_small && burgh_world_tick(world) / SEARCH_INTERVAL % SEARCH_TURNS != 0) {
        return;
    }
    uint32_t count;
    const uint32_t *rows = burgh_job_turn(job, is_small ? 1 : SEARCH_TURNS, &count);
    for (uint32_t index = 0; index < count; index++) {
        uint32_t row = rows[index];
        if (burgh_entity_has(world, buildings[row], ids->building)) {
            continue;
        }
        burgh_entity record = burgh_job_entity(job, row);
        burgh_entity home = burgh_town_home_of(world, ids, record);
        burgh_commands *commands = burgh_job_commands(job, row);
        if (burgh_entity_alive(world, buildings[row])) {
            burgh_shelter_note(world, ids, commands, record, buildings[row]);
        } else if (burgh_entity_alive(world, home)) {
            burgh_commands_set(commands, record, ids->pets.current_building, &home);
        }
    }
}

burgh_status burgh_shelters_register(burgh_world *world, const burgh_town_ids *ids,
                                     burgh_error *error) {
    const burgh_system_def systems[] = {
        {.name = "town.watch_shelters",
         .function = watch_shelters,
         BURGH_TERMS({ids->shelter, BURGH_WRITE}, {ids->pets.current_building, BURGH_OPTIONAL},
                     BURGH_IN_PLAY, {BURGH_TRANSFORM, BURGH_LOOKUP}, {ids->plan, BURGH_LOOKUP},
                     {ids->pets.target, BURGH_LOOKUP}, BURGH_DECISION_TERMS(ids),
                     BURGH_SPAWN_TERMS(&ids->pets))},
        {.name = "town.find_shelters",
         .function = find_shelters,
         .interval = SEARCH_INTERVAL,
         .offset = 9,
         BURGH_TERMS({ids->traits, BURGH_READ}, {ids->pets.current_building, BURGH_READ},
                     {ids->shelter, BURGH_WITHOUT}, BURGH_IN_PLAY, {BURGH_TRANSFORM, BURGH_LOOKUP},
                     {BURGH_OWNER, BURGH_LOOKUP}, {ids->household, BURGH_LOOKUP})}};
    return burgh_install_systems(world, systems, BURGH_COUNT(systems), ids, sizeof *ids, error);
}
