/* Keeps walkers on the ground. Their mover works in the plane, which on flat ground is all there is
 * to pay for. A host that gives them another mover has their height to itself. */
#include "town/trips/trips.h"

#include <burgh/spatial.h>

#include "spatial/ground.h"

static bool moves_in_plane(const burgh_world *world, uint32_t asset) {
    const burgh_steering_def *def = burgh_steering_describe(world, asset);
    for (uint32_t index = 0; def != NULL && index < def->part_count; index++) {
        if (def->parts[index].role == BURGH_ROLE_MOVER) {
            return strcmp(def->parts[index].kind, "flat") == 0;
        }
    }
    return false;
}

static void set_heights(burgh_job *job, void *context) {
    const burgh_town_ids *ids = context;
    const burgh_world *world = burgh_job_world(job);
    const burgh_ground *ground = burgh_resource_get(world, ids->ground);
    const burgh_steering *steerings = burgh_job_read(job, ids->steering);
    burgh_transform *transforms = burgh_job_write(job, BURGH_TRANSFORM);
    bool is_flat = false;
    for (uint32_t row = 0; row < burgh_job_count(job); row++) {
        if (row == 0 || steerings[row].asset != steerings[row - 1].asset) {
            is_flat = moves_in_plane(world, steerings[row].asset);
        }
        if (is_flat) {
            burgh_transform *place = &transforms[row];
            place->position.z = burgh_ground_height(ground, burgh_ground_point(place));
        }
    }
}

static void stand_on_ground(burgh_job *job, void *context) {
    const burgh_town_ids *ids = context;
    const burgh_ground *ground = burgh_resource_get(burgh_job_world(job), ids->ground);
    if (ground->columns > 0) {
        burgh_job_each(job, ids->steered_creatures, 0, set_heights, context);
    }
}

burgh_status burgh_footing_register(burgh_world *world, const burgh_town_ids *ids,
                                    burgh_error *error) {
    const burgh_system_def system = {
        .name = "town.stand_on_ground",
        .function = stand_on_ground,
        .flags = BURGH_SYSTEM_ONCE,
        .phase = BURGH_PHASE_MOVE,
        .after = "steer.move",
        BURGH_TERMS(BURGH_STEERED_TERMS(ids), {ids->ground, BURGH_RESOURCE},
                    {burgh_resource_find(world, BURGH_STEERING_RESOURCE), BURGH_RESOURCE})};
    return burgh_install_systems(world, &system, 1, ids, sizeof *ids, error);
}
