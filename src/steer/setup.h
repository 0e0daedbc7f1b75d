/* The steering layer's part of the program: its ids, and the kinds that assets may name. */
#ifndef BURGH_STEER_SETUP_H
#define BURGH_STEER_SETUP_H

#include <burgh/steer.h>

#include "ecs/install.h"

#define BURGH_STEER_SETUP_RESOURCE "steer.setup"
#define BURGH_VELOCITY_RESULT "VelocityResult"
#define BURGH_CONTEXT_RESULT "ContextResult"

enum { BURGH_MAX_KINDS = 192, BURGH_MAX_RESULT_TYPES = 32 };

typedef struct burgh_steer_setup {
    bool installing, installed;
    burgh_component body, velocity, desired_velocity, steering, overrides;
    burgh_component goal, path, home_point, leader, unspawned, level;
    burgh_component avoidance; /* 0 until avoidance is installed. */
    burgh_resource self, assets, workspace, walls, ground;
    burgh_query population;     /* All that may be steered or seen. */
    burgh_query asset_users[2]; /* All that have Steering: entities, then prefabs. */
    burgh_system decide;
    burgh_counter not_finite;

    uint32_t result_count, kind_count;
    burgh_result_def results[BURGH_MAX_RESULT_TYPES];
    burgh_kind_def kinds[BURGH_MAX_KINDS]; /* As registered, so that they never move. */
    uint8_t kind_order[BURGH_MAX_KINDS];   /* By role, then name. */

    burgh_ray_function *cast_rays;
    void *cast_context;
} burgh_steer_setup;

/* NULL until the layer is installed. */
const burgh_steer_setup *burgh_steer_setup_get(const burgh_world *world);

/* Installs the layer if need be. In a job it fails with ACCESS, naming `call`. */
burgh_status burgh_steer_setup_edit(burgh_world *world, const char *call, burgh_steer_setup **setup,
                                    burgh_error *error);

/* The result type of that name, or NULL. */
const burgh_result_def *burgh_result_find(const burgh_world *world, const char *name);

/* Registers those of the built-in kinds that are not there yet, of any role. */
burgh_status burgh_kinds_install(burgh_world *world, const burgh_kind_def *kinds, uint32_t count,
                                 burgh_error *error);

/* "behaviour", "merger" and so on. */
const char *burgh_role_name(burgh_role role);

/* Whether a term names a component of the agents themselves. */
static inline bool burgh_term_is_column(burgh_term term) {
    return term.id != 0 && (term.flags & ~(uint32_t)BURGH_WRITE) == 0;
}

/* Up to so many agents stay in a core's cache from tick to tick, and prefetching only costs. */
enum { BURGH_ROWS_IN_CACHE = 2048 };

static inline burgh_vector3 burgh_vectors_at(const burgh_vectors *vectors, uint32_t agent) {
    return (burgh_vector3){vectors->x[agent], vectors->y[agent], vectors->z[agent]};
}

/* The steps of burgh_steer_install. Each may be repeated after a failure. */
typedef burgh_status burgh_steer_step(burgh_world *world, burgh_steer_setup *setup,
                                      burgh_error *error);
burgh_steer_step burgh_steer_add_components, burgh_steer_add_assets, burgh_steer_add_decide,
    burgh_steer_add_move, burgh_steer_add_mergers, burgh_steer_add_context_merger,
    burgh_steer_add_roaming, burgh_steer_add_goals, burgh_steer_add_paths;

/* Then the kinds that need none of its ids. */
typedef burgh_status burgh_kinds_step(burgh_world *world, burgh_error *error);
burgh_kinds_step burgh_steer_add_movers, burgh_steer_add_groups, burgh_steer_add_flocking,
    burgh_steer_add_chasing, burgh_steer_add_ray_behaviours, burgh_steer_add_map_behaviours,
    burgh_steer_add_context_behaviours;

/* As burgh_batch_offset, from each agent to a place of its own. */
void burgh_batch_offsets(const burgh_batch *batch, const burgh_vectors *places,
                         burgh_vectors *restrict offsets);

/* Points to each value that the next batch will have in the column of a term, for a kind to fetch
 * what those point to. Returns how many there are, or 0 if it is not worth it. */
uint32_t burgh_batch_later_values(const burgh_batch *batch, uint32_t term, const void **values);

#endif
