/* follow_path between waypoints, for eight agents at a time. */
#include "base/wide_vector.h"
#include "steer/behaviours/paths.h"

/* The waypoint that each agent heads for. Where there is none, the radius is one that nobody can be
   outside. */
typedef struct legs {
    burgh_vectors targets;
    float radii[BURGH_BATCH_SIZE];
} legs;

BURGH_INLINE void list_waypoints(const burgh_path *paths, uint32_t count, const void **waypoints) {
    static const burgh_waypoint none = {.radius = HUGE_VALF};
    for (size_t agent = 0; agent < count; agent++) {
        const burgh_path *path = &paths[agent];
        waypoints[agent] = path->next < path->waypoints.count
                               ? (const burgh_waypoint *)path->waypoints.items + path->next
                               : &none;
    }
    for (size_t agent = count; agent % BURGH_WIDE_LANES != 0; agent++) {
        waypoints[agent] = &none;
    }
}

static void load_legs(const burgh_batch *batch, legs *ahead) {
    const void *waypoints[BURGH_BATCH_SIZE];
    list_waypoints(batch->columns[0], batch->count, waypoints);
    for (uint32_t first = 0; first < batch->count; first += BURGH_WIDE_LANES) {
        burgh_wide columns[4];
        burgh_wide_load_quads(waypoints + first, 0, columns);
        BURGH_WIDE3_STORE(ahead->targets, first,
                          ((burgh_wide3){columns[0], columns[1], columns[2]}));
        burgh_wide_store(ahead->radii + first, columns[3]);
    }
    /* Each path is on another page of memory. The processor looks pages up side by side only if
       it is asked for them in a loop that does nothing else. */
    const void *later = NULL;
    uint32_t later_count = burgh_batch_later_column(batch, 0, &later);
    list_waypoints(later, later_count, waypoints);
    for (uint32_t agent = 0; agent < later_count; agent++) {
        BURGH_PREFETCH(waypoints[agent]);
    }
}

/* Those for whom paths.c would do nothing but go straight on. */
BURGH_INLINE burgh_wide_mask goes_straight_on(const burgh_batch *batch, const legs *ahead,
                                              uint32_t first, burgh_wide cruise,
                                              burgh_wide distance) {
    const burgh_path_settings *settings = batch->parameters;
    burgh_wide radius = burgh_wide_load(ahead->radii + first);
    burgh_wide own =
        burgh_wide_max(burgh_wide_load(batch->radius + first), burgh_wide_splat(0.01F));
    radius = burgh_wide_select(burgh_wide_greater(radius, burgh_wide_splat(0)), radius, own);
    burgh_wide step = burgh_wide_multiply(cruise, burgh_wide_splat(batch->seconds));
    burgh_wide braking = burgh_wide_multiply(
        burgh_wide_multiply(cruise, burgh_wide_splat(settings->braking)), burgh_wide_splat(0.5F));
    burgh_wide least = burgh_wide_max(burgh_wide_max(braking, burgh_wide_splat(1e-6F)),
                                      burgh_wide_add(burgh_wide_add(radius, cruise), step));
    return burgh_wide_mask_and(burgh_wide_mask_and(burgh_wide_greater(distance, least),
                                                   burgh_wide_greater(cruise, burgh_wide_splat(0))),
                               burgh_wide_is_finite(distance));
}

uint64_t BURGH_WIDE_NAME(burgh_paths_cruise)(const burgh_batch *batch) {
    const burgh_wish_settings *settings = batch->parameters;
    burgh_velocity_results *result = batch->result;
    legs ahead;
    burgh_vectors offsets;
    load_legs(batch, &ahead);
    BURGH_WIDE3_STORE(offsets, (batch->count - 1) / BURGH_WIDE_LANES * BURGH_WIDE_LANES,
                      burgh_wide3_zero());
    burgh_batch_offsets(batch, &ahead.targets, &offsets);
    uint64_t others = 0;
    for (uint32_t first = 0; first < batch->count; first += BURGH_WIDE_LANES) {
        burgh_wide3 offset = BURGH_WIDE3_LOAD(offsets, first);
        burgh_wide distance = burgh_wide3_length(offset);
        burgh_wide cruise = burgh_wide_multiply(burgh_wide_splat(settings->pace),
                                                burgh_wide_load(batch->speed + first));
        burgh_wide_mask cruises = goes_straight_on(batch, &ahead, first, cruise, distance);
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
    return batch->count < BURGH_BATCH_SIZE ? others & ((UINT64_C(1) << batch->count) - 1) : others;
}
