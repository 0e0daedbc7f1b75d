/* follow_path: passes the waypoints it has reached, heads for the next, and stops at the end. */
#include "steer/behaviours/paths.h"

static const burgh_field path_fields[] = {
    BURGH_WISH_FIELDS,
    {BURGH_FIELD(burgh_path_settings, braking, BURGH_TYPE_FLOAT), .minimum = 0.01, .maximum = 600,
     .unit = "s", .description = "The time that it takes to stop from full speed at the end."}};
static const burgh_path_settings usual_path = {{.weight = 1, .speed_weight = 1, .pace = 1},
                                               .braking = 1};

/* A turn whose cosine is above this may be cut by one step. */
#define GENTLE_TURN 0.7F

typedef struct follower {
    const burgh_batch *batch;
    uint32_t agent;
    burgh_path *path;
    float cruise, step;
    burgh_waypoint target; /* The next waypoint. */
    burgh_vector3 offset;  /* To it. */
    float distance;
} follower;

static const burgh_waypoint *waypoint_at(const burgh_path *path, uint32_t place) {
    return (const burgh_waypoint *)path->waypoints.items + place;
}

static bool loops(const burgh_path *path) {
    return (path->flags & BURGH_PATH_LOOP) != 0 && path->waypoints.count > 1;
}

static bool is_last(const burgh_path *path, uint32_t place) {
    return place + 1 == path->waypoints.count && !loops(path);
}

static bool ends_at(const burgh_path *path, uint32_t place) {
    return is_last(path, place) && (path->flags & BURGH_PATH_OPEN_ENDED) == 0;
}

/* From one waypoint to the one after it. */
static burgh_vector3 leg_from(const follower *walker, uint32_t place) {
    const burgh_waypoint *from = waypoint_at(walker->path, place);
    const burgh_waypoint *to =
        waypoint_at(walker->path, place + 1 < walker->path->waypoints.count ? place + 1 : 0);
    return burgh_in_dimensions(walker->batch,
                               (burgh_vector3){to->x - from->x, to->y - from->y, to->z - from->z});
}

/* False once none is left. */
static bool find_target(burgh_path *path, burgh_waypoint *target) {
    if (path->next >= path->waypoints.count) {
        if (!loops(path)) {
            return false;
        }
        path->next = 0;
    }
    *target = *waypoint_at(path, path->next);
    return true;
}

static void aim(follower *walker) {
    burgh_point3 place = {walker->target.x, walker->target.y, walker->target.z};
    walker->offset = burgh_batch_offset(walker->batch, walker->agent, place);
    walker->distance = burgh_vector3_length(walker->offset);
}

/* Cutting a sharp corner could take it round the wrong side of a wall, so it steps onto those. */
static bool would_step_over(const follower *walker) {
    if (walker->distance >= walker->step) {
        return false;
    }
    if (is_last(walker->path, walker->path->next)) {
        return true;
    }
    burgh_vector3 leg = leg_from(walker, walker->path->next);
    return burgh_vector3_dot(walker->offset, leg) >=
           GENTLE_TURN * walker->distance * burgh_vector3_length(leg);
}

/* Pushed aside, or turning too widely, it has gone by. Going back would look foolish. */
static bool has_drawn_level(const follower *walker, float radius) {
    uint32_t next = walker->path->next;
    if (walker->distance > radius + walker->cruise + walker->step ||
        (next == 0 && !loops(walker->path))) {
        return false;
    }
    uint32_t previous = (next > 0 ? next : walker->path->waypoints.count) - 1;
    return burgh_vector3_dot(walker->offset, leg_from(walker, previous)) < 0;
}

static bool has_reached(const follower *walker) {
    float radius = walker->target.radius;
    if (!(radius > 0)) {
        radius = BURGH_MAX(walker->batch->radius[walker->agent], 0.01F);
    }
    if (walker->distance <= radius) {
        return true;
    }
    return !ends_at(walker->path, walker->path->next) &&
           (would_step_over(walker) || has_drawn_level(walker, radius));
}

/* False once none is left. A loop is gone round at most once in a tick. */
static bool pass_waypoints(follower *walker) {
    burgh_path *path = walker->path;
    for (uint32_t passed = 0;; passed++) {
        aim(walker);
        if (passed == path->waypoints.count || !has_reached(walker)) {
            return true;
        }
        path->next++;
        if (!find_target(path, &walker->target)) {
            return false;
        }
    }
}

static float speed_for(const follower *walker, float braking) {
    float horizon = BURGH_MAX(walker->cruise * braking / 2, walker->step);
    float left = walker->distance;
    float speed = BURGH_MIN(walker->cruise, left / walker->batch->seconds);
    for (uint32_t place = walker->path->next;
         left < horizon && place < walker->path->waypoints.count; place++) {
        if (ends_at(walker->path, place)) {
            float braked = burgh_braking_speed(walker->batch, walker->cruise, left, braking);
            return BURGH_MIN(speed, braked);
        }
        left += burgh_vector3_length(leg_from(walker, place));
    }
    return speed;
}

static void follow_closely(const burgh_batch *batch, uint32_t agent) {
    const burgh_path_settings *settings = batch->parameters;
    burgh_path *path = (burgh_path *)batch->columns[0] + agent;
    float cruise = burgh_wish_cruise(batch, agent);
    follower walker = {.batch = batch,
                       .agent = agent,
                       .path = path,
                       .cruise = cruise,
                       .step = cruise * batch->seconds};
    if (find_target(path, &walker.target) && pass_waypoints(&walker)) {
        burgh_wish(batch, agent, walker.offset, speed_for(&walker, settings->braking), 1);
    } else if (path->waypoints.count > 0) {
        burgh_wish_to_stop(batch, agent);
    }
}

static void follow_path(const burgh_batch *batch) {
    uint64_t left = BURGH_WIDE_PICK(burgh_world_simd(batch->world), burgh_paths_cruise)(batch);
    for (; left != 0; left &= left - 1) {
        follow_closely(batch, burgh_lowest_bit(left));
    }
}

burgh_status burgh_steer_add_paths(burgh_world *world, burgh_steer_setup *setup,
                                   burgh_error *error) {
    const burgh_kind_def kind = {
        BURGH_WISH_KIND("follow_path", follow_path, path_fields, usual_path),
        .description = "Follows its Path, and stops at the end.",
        .terms = {{setup->path, BURGH_WRITE}}};
    return burgh_kinds_install(world, &kind, 1, error);
}
