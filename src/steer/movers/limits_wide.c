/* Brings velocities toward what is desired, within limits on speed, turning and acceleration, and
   turns the agents to face the way that they go. */
#include "base/wide_vector.h"
#include "steer/movers/mover.h"

enum { LANES = BURGH_WIDE_LANES };

/* Slower than this, in m/s, a velocity says nothing about direction. */
#define STILL 1e-4F

typedef struct wide_limits {
    burgh_wide max_pace, change, pace_change, turn_cosine, turn_sine;
    burgh_wide_mask climbs;
} wide_limits;

/* Eight rows on their way through the steps below. */
typedef struct lane_group {
    wide_limits limits;
    burgh_wide turn[4];
    burgh_wide3 facing, velocity, desired;
    burgh_wide3 way, course; /* Unit vectors: where it wants to go, and where it is going. */
    burgh_wide wanted_speed, body_speed;
    burgh_wide_mask turning;
} lane_group;

BURGH_INLINE wide_limits load_limits(const void *const *limits) {
    burgh_wide first[4];
    burgh_wide second[4];
    burgh_wide_load_quads(limits, offsetof(burgh_mover_limits, max_pace), first);
    burgh_wide_load_quads(limits, offsetof(burgh_mover_limits, turn_cosine), second);
    burgh_wide zero = burgh_wide_splat(0);
    return (wide_limits){first[0],  first[1],  first[2],
                         second[0], second[1], burgh_wide_greater(first[3], zero)};
}

BURGH_INLINE wide_limits spread_limits(const burgh_mover_limits *limits) {
    return (wide_limits){burgh_wide_splat(limits->max_pace),
                         burgh_wide_splat(limits->change),
                         burgh_wide_splat(limits->pace_change),
                         burgh_wide_splat(limits->turn_cosine),
                         burgh_wide_splat(limits->turn_sine),
                         burgh_wide_greater(burgh_wide_splat(limits->climbs), burgh_wide_splat(0))};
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

/* Lanes past the last row repeat it or are zero, and are thrown away. */
BURGH_INLINE void load_group(const burgh_motion *motion, uint32_t first, uint32_t count,
                             lane_group *group) {
    const void *rotations[LANES];
    float speeds[LANES];
    for (uint32_t lane = 0; lane < LANES; lane++) {
        uint32_t row = first + BURGH_MIN(lane, count - 1);
        rotations[lane] = &motion->transforms[row].rotation;
        speeds[lane] = motion->bodies[row].speed;
    }
    group->limits = motion->shares_limits ? spread_limits(motion->limits[0])
                                          : load_limits(motion->limits + first);
    burgh_wide_load_quads(rotations, 0, group->turn);
    group->body_speed = burgh_wide_max(burgh_wide_load(speeds), burgh_wide_splat(0));
    if (count == LANES) {
        group->desired = burgh_wide3_load_packed(motion->desired + first);
        group->velocity = burgh_wide3_load_packed(motion->velocities + first);
        return;
    }
    burgh_vector3 padded[LANES] = {{0}};
    group->desired =
        burgh_wide3_load_packed(memcpy(padded, motion->desired + first, count * sizeof *padded));
    group->velocity =
        burgh_wide3_load_packed(memcpy(padded, motion->velocities + first, count * sizeof *padded));
}

BURGH_INLINE void store_group(const burgh_motion *motion, uint32_t first, uint32_t count,
                              const lane_group *group) {
    burgh_vector3 velocities[LANES];
    burgh_wide3_store_packed(count == LANES ? motion->velocities + first : velocities,
                             group->velocity);
    if (count < LANES) {
        memcpy(motion->velocities + first, velocities, count * sizeof *velocities);
    }
    burgh_quaternion rotations[LANES];
    burgh_wide_store_quads((float *)rotations, group->turn);
    for (uint32_t lane = 0; lane < count; lane++) {
        motion->transforms[first + lane].rotation = rotations[lane];
    }
}

static inline void find_directions(lane_group *group) {
    group->facing = facing_of(group->turn, group->limits.climbs);
    group->desired = usable(group->desired, group->limits.climbs);
    group->wanted_speed = burgh_wide3_length(group->desired);
    group->way = burgh_wide3_shorten(group->desired, group->wanted_speed);
}

static inline void obey(lane_group *group) {
    group->velocity = group->desired;
    group->turning = burgh_wide_greater(group->wanted_speed, burgh_wide_splat(STILL));
}

static inline void find_course(lane_group *group) {
    group->velocity = usable(group->velocity, group->limits.climbs);
    burgh_wide speed = burgh_wide3_length(group->velocity);
    group->course = burgh_wide3_select(burgh_wide_greater(speed, burgh_wide_splat(STILL)),
                                       burgh_wide3_shorten(group->velocity, speed), group->facing);
}

static inline void turn_course(lane_group *group) {
    group->course = turn_toward(group->course, group->way, &group->limits);
}

/* What walks slows down for a turn that it cannot finish, so it never circles its goal. What flies
   keeps its speed. */
static inline void accelerate(lane_group *group) {
    const wide_limits *limits = &group->limits;
    const burgh_wide one = burgh_wide_splat(1);
    burgh_wide share = burgh_wide_select(
        limits->climbs, one,
        burgh_wide_clamp(burgh_wide3_dot(group->course, group->way), burgh_wide_splat(0), one));
    burgh_wide speed = burgh_wide_min(group->wanted_speed,
                                      burgh_wide_multiply(limits->max_pace, group->body_speed));
    burgh_wide3 target = burgh_wide3_scale(group->course, burgh_wide_multiply(speed, share));

    burgh_wide3 change = burgh_wide3_subtract(target, group->velocity);
    burgh_wide size = burgh_wide3_length(change);
    burgh_wide most =
        burgh_wide_multiply_add(limits->pace_change, group->body_speed, limits->change);
    group->velocity = burgh_wide3_select(
        burgh_wide_greater(size, most),
        burgh_wide3_add_scaled(group->velocity, change, burgh_wide_ratio(most, size)), target);
}

/* It faces the way that it moves, or at rest the way that it wants to. */
static inline void choose_facing(lane_group *group) {
    const burgh_wide still = burgh_wide_splat(STILL);
    burgh_wide speed = burgh_wide3_length(group->velocity);
    burgh_wide_mask moving = burgh_wide_greater(speed, still);
    group->turning = burgh_wide_mask_or(moving, burgh_wide_greater(group->wanted_speed, still));
    group->way =
        burgh_wide3_select(moving, burgh_wide3_shorten(group->velocity, speed), group->way);
}

static inline void turn_facing(lane_group *group) {
    group->facing = turn_toward(group->facing, group->way, &group->limits);
}

/* An agent with neither a velocity nor a wish keeps its rotation as it is. */
static inline void set_rotation(lane_group *group) {
    burgh_wide turned[4];
    rotation_facing(group->facing, turned);
    for (int part = 0; part < 4; part++) {
        group->turn[part] = burgh_wide_select(group->turning, turned[part], group->turn[part]);
    }
}

/* Each step is taken for all groups before the next, so that their roots and divisions overlap. */
BURGH_INLINE void take_step(lane_group *groups, uint32_t count, void (*step)(lane_group *group)) {
    for (uint32_t group = 0; group < count; group++) {
        step(&groups[group]);
    }
}

void BURGH_WIDE_NAME(burgh_motion_limit)(const burgh_motion *motion) {
    lane_group groups[BURGH_BATCH_SIZE / LANES];
    uint32_t whole = motion->count / LANES;
    uint32_t rest = motion->count % LANES;
    for (uint32_t group = 0; group < whole; group++) {
        load_group(motion, group * LANES, LANES, &groups[group]);
    }
    if (rest > 0) {
        load_group(motion, whole * LANES, rest, &groups[whole]);
    }
    uint32_t count = whole + (rest > 0);
    take_step(groups, count, find_directions);
    if (motion->obeys) {
        take_step(groups, count, obey);
    } else {
        take_step(groups, count, find_course);
        take_step(groups, count, turn_course);
        take_step(groups, count, accelerate);
        take_step(groups, count, choose_facing);
    }
    take_step(groups, count, turn_facing);
    take_step(groups, count, set_rotation);
    for (uint32_t group = 0; group < whole; group++) {
        store_group(motion, group * LANES, LANES, &groups[group]);
    }
    if (rest > 0) {
        store_group(motion, whole * LANES, rest, &groups[whole]);
    }
}
