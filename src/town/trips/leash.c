/* A dog follows the same path as the resident who walks it, a little to the side. It hurries when
 * it is behind and lingers when it is ahead, so no corner can ever come between the two for long.
 */
#include "town/trips/trips.h"

#include "ecs/install.h"

#define CATCH_UP_SECONDS 3.0
#define FASTEST_PACE 1.8

/* Metres by which the dog is ahead. */
static double lead_of(burgh_point2 dog, const burgh_path *path, burgh_point2 leader,
                      const burgh_path *leaders_path) {
    if (path->next != leaders_path->next) {
        double gap = burgh_point2_distance(dog, leader);
        return path->next > leaders_path->next ? gap : -gap;
    }
    return burgh_vector2_dot(burgh_point2_offset(leader, dog),
                             burgh_direction(dog, burgh_waypoint_point(path, path->next)));
}

static void keep_beside(burgh_job *job, void *context) {
    const burgh_town_ids *ids = context;
    const burgh_world *world = burgh_job_world(job);
    const burgh_entity *leaders = burgh_job_read(job, ids->leash);
    const burgh_transform *transforms = burgh_job_read(job, BURGH_TRANSFORM);
    const burgh_path *paths = burgh_job_read(job, ids->path);
    const burgh_trip *trips = burgh_job_read(job, ids->trip);
    burgh_body *bodies = burgh_job_write(job, ids->body);
    for (uint32_t row = 0; row < burgh_job_count(job); row++) {
        const burgh_path *path = &paths[row];
        const burgh_path *leaders_path = burgh_entity_get(world, leaders[row], ids->path);
        const burgh_trip *leaders_trip = burgh_entity_get(world, leaders[row], ids->trip);
        const burgh_transform *leader = burgh_entity_get(world, leaders[row], BURGH_TRANSFORM);
        bodies[row].speed = trips[row].pace;
        if (leader != NULL && leaders_path != NULL && leaders_trip != NULL &&
            path->next < path->waypoints.count &&
            leaders_path->waypoints.count == path->waypoints.count) {
            double lead = lead_of(burgh_ground_point(&transforms[row]), path,
                                  burgh_ground_point(leader), leaders_path);
            bool waits = burgh_entity_has(world, leaders[row], ids->pause);
            double speed = waits ? 0 : leaders_trip->pace - lead / CATCH_UP_SECONDS;
            bodies[row].speed = (float)BURGH_CLAMP(speed, 0, FASTEST_PACE * leaders_trip->pace);
        }
    }
}

#define LEASH_TERMS(ids)                                                                           \
    {(ids)->leash, BURGH_READ}, {(ids)->body, BURGH_WRITE}, {(ids)->path, BURGH_READ},             \
        {(ids)->trip, BURGH_READ}, {BURGH_TRANSFORM, BURGH_READ}, {(ids)->pause, BURGH_WITHOUT},   \
        {(ids)->path, BURGH_LOOKUP}, {(ids)->trip, BURGH_LOOKUP}, {BURGH_TRANSFORM, BURGH_LOOKUP}, \
        BURGH_IN_PLAY

burgh_status burgh_leashes_register(burgh_world *world, const burgh_town_ids *ids,
                                    burgh_error *error) {
    const burgh_system_def systems[] = {
        {.name = "town.keep_dogs_close",
         .function = keep_beside,
         .interval = BURGH_WATCH_INTERVAL,
         .offset = 3,
         BURGH_TERMS(LEASH_TERMS(ids), {ids->passage, BURGH_WITHOUT})},
        {.name = "town.keep_routed_dogs_close",
         .function = keep_beside,
         .phase = BURGH_PHASE_OBSERVE,
         .interval = BURGH_BEAT_INTERVAL,
         .offset = BURGH_BEAT_OFFSET,
         BURGH_TERMS(LEASH_TERMS(ids), {ids->passage, BURGH_READ})}};
    return burgh_install_systems(world, systems, BURGH_COUNT(systems), ids, sizeof *ids, error);
}
