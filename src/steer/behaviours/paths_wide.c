/* follow_path between waypoints, for eight agents at a time. */
#include "base/wide_vector.h"
#include "steer/behaviours/paths.h"

/* The waypoint that each agent heads for. Where there is none, the radius is one that nobody can be
   outside. */
typedef struct legs {
    burgh_vectors targets;
    float radii[BURGH_BATCH_SIZE];
} legs;

static const burgh_waypoint no_waypoint = {.radius = HUGE_VALF};

BURGH_INLINE const burgh_waypoint *next_waypoint(const burgh_path *path) {
    return path->next < path->waypoints.count
               ? (const burgh_waypoint *)path->waypoints.items + path->next
               : &no_waypoint;
}

static void load_legs(const burgh_batch *batch, legs *ahead) {
    const burgh_path *paths = batch->columns[0];
    const void *waypoints[BURGH_BATCH_SIZE];
    for (size_t agent = 0; agent < batch->count; agent++) {
        waypoints[agent] = next_waypoint(&paths[agent]);
    }
    for (size_t agent = batch->count; agent % BURGH_WIDE_LANES != 0; agent++) {
        waypoints[agent] = &no_waypoint;
    }
    for (uint32_t first = 0; first < batch->count; first += BURGH_WIDE_LANES) {
        burgh_wide columns[4];
        burgh_wide_load_quads(waypoints + first, 0, columns);
        BURGH_WIDE3_STORE(ahead->targets, first,
                          ((burgh_wide3){columns[0], columns[1], columns[2]}));
        burgh_wide_store(ahead->radii + first, columns[3]);
    }
}

/* Each path is on another page of memory. The processor looks pages up side by side only if it is
   asked for them in a loop that does nothing else. */
BURGH_INLINE void prefetch_later_waypoints(const burgh_batch *batch) {
    const void *later[BURGH_BATCH_SIZE];
    uint32_t count = burgh_batch_later_values(batch, 0, later);
    for (uint32_t agent = 0; agent < count; agent++) {
        later[agent] = next_waypoint(later[agent]);
    }
    for (uint32_t agent = 0; agent < count; agent++) {
        BURGH_PREFETCH(later[agent]);
    }
}

BURGH_INLINE void prefetch_last_waypoints(const burgh_path *paths, uint64_t agents) {
    for (; agents != 0; agents &= agents - 1) {
        const burgh_path *path = &paths[burgh_lowest_bit(agents)];
        BURGH_PREFETCH(next_waypoint(path) - (path->next > 0));
    }
}

/* Of those who are near their waypoint, the ones who may have drawn level with it. */
static uint64_t may_have_gone_by(const burgh_path *paths, const burgh_vectors *offsets,
                                 uint64_t nearing) {
    uint64_t gone_by = 0;
    for (; nearing != 0; nearing &= nearing - 1) {
        uint32_t agent = burgh_lowest_bit(nearing);
        const burgh_waypoint *to = next_waypoint(&paths[agent]);
        const burgh_waypoint *from = to - (paths[agent].next > 0);
        burgh_vector3 leg = {to->x - from->x, to->y - from->y, to->z - from->z};
        gone_by |= (uint64_t) !(burgh_vector3_dot(burgh_vectors_at(offsets, agent), leg) > 0)
                   << agent;
    }
    return gone_by;
}

/* Those for whom paths.c would do nothing but go straight on, unless they are `nearing` and have
 * drawn level. */
BURGH_INLINE burgh_wide_mask goes_straight_on(const burgh_batch *batch, const legs *ahead,
                                              uint32_t first, burgh_wide cruise,
                                              burgh_wide distance, uint64_t *nearing) {
    const burgh_path_settings *settings = batch->parameters;
    burgh_wide radius = burgh_wide_load(ahead->radii + first);
    burgh_wide own =
        burgh_wide_max(burgh_wide_load(batch->radius + first), burgh_wide_splat(0.01F));
    radius = burgh_wide_select(burgh_wide_greater(radius, burgh_wide_splat(0)), radius, own);
    burgh_wide step = burgh_wide_multiply(cruise, burgh_wide_splat(batch->seconds));
    burgh_wide braking = burgh_wide_multiply(
        burgh_wide_multiply(cruise, burgh_wide_splat(settings->braking)), burgh_wide_splat(0.5F));
    burgh_wide least = burgh_wide_max(burgh_wide_max(braking, step),
                                      burgh_wide_max(radius, burgh_wide_splat(1e-6F)));
    *nearing |= (uint64_t)burgh_wide_mask_bits(burgh_wide_less_equal(
                    distance, burgh_wide_add(burgh_wide_add(radius, cruise), step)))
                << first;
    return burgh_wide_mask_and(burgh_wide_mask_and(burgh_wide_greater(distance, least),
                                                   burgh_wide_greater(cruise, burgh_wide_splat(0))),
                               burgh_wide_is_finite(distance));
}

uint64_t BURGH_WIDE_NAME(burgh_paths_cruise)(const burgh_batch *batch) {
    if (batch->count == 0) {
        return 0;
    }
    const burgh_wish_settings *settings = batch->parameters;
    burgh_velocity_results *result = batch->result;
    legs ahead;
    burgh_vectors offsets;
    load_legs(batch, &ahead);
    BURGH_WIDE3_STORE(offsets, (batch->count - 1) / BURGH_WIDE_LANES * BURGH_WIDE_LANES,
                      burgh_wide3_zero());
    burgh_batch_offsets(batch, &ahead.targets, &offsets);
    uint64_t others = 0, nearing = 0;
    for (uint32_t first = 0; first < batch->count; first += BURGH_WIDE_LANES) {
        burgh_wide3 offset = BURGH_WIDE3_LOAD(offsets, first);
        burgh_wide distance = burgh_wide3_length(offset);
        burgh_wide cruise = burgh_wide_multiply(burgh_wide_splat(settings->pace),
                                                burgh_wide_load(batch->speed + first));
        burgh_wide_mask cruises =
            goes_straight_on(batch, &ahead, first, cruise, distance, &nearing);
        others |= (uint64_t)burgh_wide_mask_bits(burgh_wide_mask_not(cruises)) << first;
        burgh_wide3 way =
            burgh_wide3_scale(offset, burgh_wide_divide(burgh_wide_splat(1), distance));
        burgh_wide speed =
            burgh_wide_min(cruise, burgh_wide_divide(distance, burgh_wide_splat(batch->seconds)));
        BURGH_WIDE3_STORE(result->direction, first, burgh_wide3_keep(cruises, way));
        burgh_wide_store(result->speed + first, burgh_wide_keep(cruises, speed));
        burgh_wide_store(result->direction_desire + first,
                         burgh_wide_keep(cruises, burgh_wide_splat(settings->weight)));
        burgh_wide_store(result->speed_desire + first,
                         burgh_wide_keep(cruises, burgh_wide_splat(settings->speed_weight)));
        burgh_wide_store(result->priority + first,
                         burgh_wide_keep(cruises, burgh_wide_splat((float)settings->priority)));
    }
    prefetch_last_waypoints(batch->columns[0], nearing & ~others);
    prefetch_later_waypoints(batch);
    others |= may_have_gone_by(batch->columns[0], &offsets, nearing & ~others);
    return batch->count < BURGH_BATCH_SIZE ? others & ((UINT64_C(1) << batch->count) - 1) : others;
}
