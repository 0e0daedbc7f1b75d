/* Brings velocities toward what is desired, within limits on speed, turning and acceleration, and
   turns the agents to face the way that they go. */
#include "base/wide_vector.h"
#include "steer/movers/mover.h"

enum { LANES = BURGH_WIDE_LANES };

/* Slower than this, in m/s, a velocity says nothing about direction. */
#define STILL 1e-4F

typedef struct wide_limits {
    burgh_wide max_pace, change, pace_change, turn_cosine, turn_sine;
    burgh_wide_mask climbs, obeys;
} wide_limits;

typedef struct lane_rows {
    const void *limits[LANES];
    const void *rotations[LANES];
    float speeds[LANES];
} lane_rows;

BURGH_INLINE wide_limits load_limits(const void *const *limits) {
    burgh_wide first[4];
    burgh_wide second[4];
    burgh_wide_load_quads(limits, offsetof(burgh_mover_limits, max_pace), first);
    burgh_wide_load_quads(limits, offsetof(burgh_mover_limits, turn_cosine), second);
    burgh_wide zero = burgh_wide_splat(0);
    return (wide_limits){first[0],
                         first[1],
                         first[2],
                         second[0],
                         second[1],
                         burgh_wide_greater(first[3], zero),
                         burgh_wide_greater(second[2], zero)};
}

/* Flattens it unless the agent climbs, and takes one that is not finite as zero. */
BURGH_INLINE burgh_wide3 usable(burgh_wide3 vector, burgh_wide_mask climbs) {
    vector.z = burgh_wide_keep(climbs, vector.z);
    return burgh_wide3_keep(burgh_wide_is_finite(burgh_wide3_dot(vector, vector)), vector);
}

/* Where a rotation takes +x. */
BURGH_INLINE burgh_wide3 facing_of(const burgh_wide *turn, burgh_wide_mask climbs) {
    burgh_wide x = turn[0];
    burgh_wide y = turn[1];
    burgh_wide z = turn[2];
    burgh_wide w = turn[3];
    burgh_wide3 half = {
        burgh_wide_subtract(burgh_wide_splat(0.5F),
                            burgh_wide_multiply_add(y, y, burgh_wide_multiply(z, z))),
        burgh_wide_multiply_add(x, y, burgh_wide_multiply(w, z)),
        burgh_wide_subtract(burgh_wide_multiply(x, z), burgh_wide_multiply(w, y))};
    half = usable(half, climbs);
    return burgh_wide3_add(half, half);
}

/* The rotation with no roll that faces along a direction: a yaw, then a pitch. Each half angle is
   found without trigonometry, as the bisector of the angle's two arms. */
BURGH_INLINE void rotation_facing(burgh_wide3 facing, burgh_wide *turn) {
    burgh_wide zero = burgh_wide_splat(0);
    burgh_wide level = burgh_wide_sqrt(
        burgh_wide_multiply_add(facing.x, facing.x, burgh_wide_multiply(facing.y, facing.y)));
    burgh_wide long_arm =
        burgh_wide_max(burgh_wide_add(level, burgh_wide_abs(facing.x)), burgh_wide_splat(1e-9F));
    burgh_wide_mask backward = burgh_wide_less(facing.x, zero);
    burgh_wide yaw_cosine = burgh_wide_select(backward, facing.y, long_arm);
    burgh_wide yaw_sine = burgh_wide_select(backward, long_arm, facing.y);
    burgh_wide pitch_cosine = burgh_wide_add(level, burgh_wide_splat(1));
    burgh_wide3 axis = {burgh_wide_multiply(yaw_sine, facing.z),
                        burgh_wide_subtract(zero, burgh_wide_multiply(yaw_cosine, facing.z)),
                        burgh_wide_multiply(yaw_sine, pitch_cosine)};
    burgh_wide real = burgh_wide_multiply(yaw_cosine, pitch_cosine);
    burgh_wide scale = burgh_wide_divide(
        burgh_wide_splat(1),
        burgh_wide_sqrt(burgh_wide_multiply_add(real, real, burgh_wide3_dot(axis, axis))));
    turn[0] = burgh_wide_multiply(axis.x, scale);
    turn[1] = burgh_wide_multiply(axis.y, scale);
    turn[2] = burgh_wide_multiply(axis.z, scale);
    turn[3] = burgh_wide_multiply(real, scale);
}

/* Turns one unit vector toward another by at most a tick's turn. A turn right round goes to the
   agent's right. */
BURGH_INLINE burgh_wide3 turn_toward(burgh_wide3 from, burgh_wide3 to, const wide_limits *limits) {
    burgh_wide cosine = burgh_wide3_dot(from, to);
    burgh_wide_mask too_far = burgh_wide_less(cosine, limits->turn_cosine);
    if (!burgh_wide_mask_any(too_far)) {
        return to;
    }
    burgh_wide3 side = burgh_wide3_subtract(to, burgh_wide3_scale(from, cosine));
    burgh_wide3 right = {burgh_wide_add(from.y, burgh_wide_multiply(from.z, from.z)),
                         burgh_wide_negate(from.x), burgh_wide_splat(0)};
    side = burgh_wide3_select(
        burgh_wide_greater(burgh_wide3_dot(side, side), burgh_wide_splat(1e-8F)), side, right);
    burgh_wide3 turned =
        burgh_wide3_add_scaled(burgh_wide3_scale(from, limits->turn_cosine), side,
                               burgh_wide_ratio(limits->turn_sine, burgh_wide3_length(side)));
    return burgh_wide3_select(too_far, turned, to);
}

/* What walks slows down for a turn that it cannot finish, so it never circles its goal. What flies
   keeps its speed. */
BURGH_INLINE burgh_wide3 limited_velocity(burgh_wide3 velocity, burgh_wide3 facing, burgh_wide3 way,
                                          burgh_wide wanted_speed, burgh_wide body_speed,
                                          const wide_limits *limits) {
    burgh_wide speed = burgh_wide3_length(velocity);
    burgh_wide3 course = burgh_wide3_select(burgh_wide_greater(speed, burgh_wide_splat(STILL)),
                                            burgh_wide3_shorten(velocity, speed), facing);
    course = turn_toward(course, way, limits);
    burgh_wide share = burgh_wide_select(
        limits->climbs, burgh_wide_splat(1),
        burgh_wide_clamp(burgh_wide3_dot(course, way), burgh_wide_splat(0), burgh_wide_splat(1)));
    wanted_speed = burgh_wide_min(wanted_speed, burgh_wide_multiply(limits->max_pace, body_speed));
    burgh_wide3 target = burgh_wide3_scale(course, burgh_wide_multiply(wanted_speed, share));

    burgh_wide3 change = burgh_wide3_subtract(target, velocity);
    burgh_wide size = burgh_wide3_length(change);
    burgh_wide most = burgh_wide_multiply_add(limits->pace_change, body_speed, limits->change);
    return burgh_wide3_select(
        burgh_wide_greater(size, most),
        burgh_wide3_add_scaled(velocity, change, burgh_wide_ratio(most, size)), target);
}

/* An agent with neither a velocity nor a wish keeps its rotation as it is. */
static void limit_lanes(const lane_rows *rows, const burgh_vector3 *desires,
                        burgh_vector3 *velocities, burgh_quaternion *rotations) {
    const burgh_wide still = burgh_wide_splat(STILL);
    wide_limits limits = load_limits(rows->limits);
    burgh_wide turn[4];
    burgh_wide_load_quads(rows->rotations, 0, turn);
    burgh_wide3 facing = facing_of(turn, limits.climbs);
    burgh_wide3 desired = usable(burgh_wide3_load_packed(desires), limits.climbs);
    burgh_wide wanted_speed = burgh_wide3_length(desired);
    burgh_wide3 way = burgh_wide3_shorten(desired, wanted_speed);

    burgh_wide3 velocity = desired;
    if (!burgh_wide_mask_all(limits.obeys)) {
        burgh_wide body_speed = burgh_wide_max(burgh_wide_load(rows->speeds), burgh_wide_splat(0));
        burgh_wide3 before = usable(burgh_wide3_load_packed(velocities), limits.climbs);
        velocity = burgh_wide3_select(
            limits.obeys, desired,
            limited_velocity(before, facing, way, wanted_speed, body_speed, &limits));
    }
    burgh_wide3_store_packed(velocities, velocity);

    burgh_wide speed = burgh_wide3_length(velocity);
    burgh_wide_mask moving = burgh_wide_greater(speed, still);
    burgh_wide_mask turning = burgh_wide_mask_or(moving, burgh_wide_greater(wanted_speed, still));
    way = burgh_wide3_select(moving, burgh_wide3_shorten(velocity, speed), way);
    burgh_wide turned[4];
    rotation_facing(turn_toward(facing, way, &limits), turned);
    for (int part = 0; part < 4; part++) {
        turn[part] = burgh_wide_select(turning, turned[part], turn[part]);
    }
    burgh_wide_store_quads((float *)rotations, turn);
}

/* Lanes past the last row repeat it, and are thrown away. */
BURGH_INLINE void limit_rows(const burgh_motion *motion, uint32_t first, uint32_t count) {
    lane_rows rows;
    for (uint32_t lane = 0; lane < LANES; lane++) {
        uint32_t row = first + BURGH_MIN(lane, count - 1);
        rows.limits[lane] = motion->limits[row];
        rows.rotations[lane] = &motion->transforms[row].rotation;
        rows.speeds[lane] = motion->bodies[row].speed;
    }
    burgh_quaternion rotations[LANES];
    if (count == LANES) {
        limit_lanes(&rows, motion->desired + first, motion->velocities + first, rotations);
    } else {
        burgh_vector3 desires[LANES] = {{0}};
        burgh_vector3 velocities[LANES] = {{0}};
        memcpy(desires, motion->desired + first, count * sizeof *desires);
        memcpy(velocities, motion->velocities + first, count * sizeof *velocities);
        limit_lanes(&rows, desires, velocities, rotations);
        memcpy(motion->velocities + first, velocities, count * sizeof *velocities);
    }
    for (uint32_t lane = 0; lane < count; lane++) {
        motion->transforms[first + lane].rotation = rotations[lane];
    }
}

void BURGH_WIDE_NAME(burgh_motion_limit)(const burgh_motion *motion) {
    uint32_t first = 0;
    for (; first + LANES <= motion->count; first += LANES) {
        limit_rows(motion, first, LANES);
    }
    if (first < motion->count) {
        limit_rows(motion, first, motion->count - first);
    }
}
