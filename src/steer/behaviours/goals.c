/* Behaviours that make for one place or entity: seek, arrive, homing and follow_leader. */
#include "steer/behaviours/wish.h"

static const burgh_transform *transform_of(const burgh_batch *batch, burgh_entity entity) {
    return entity.generation != 0 || entity.index != 0
               ? burgh_entity_get(batch->world, entity, BURGH_TRANSFORM)
               : NULL;
}

static burgh_vector3 offset_to_goal(const burgh_batch *batch, uint32_t agent) {
    const burgh_goal *goal = (const burgh_goal *)batch->columns[0] + agent;
    const burgh_transform *followed = transform_of(batch, goal->entity);
    return burgh_batch_offset(batch, agent, followed != NULL ? followed->position : goal->position);
}

static const burgh_field seek_fields[] = {BURGH_WISH_FIELDS};
static const burgh_wish_settings usual_seek = {.weight = 1, .speed_weight = 1, .pace = 1};

static void seek(const burgh_batch *batch) {
    for (uint32_t agent = 0; agent < batch->count; agent++) {
        burgh_wish_to_cruise(batch, agent, offset_to_goal(batch, agent), 1);
    }
}

typedef struct arrive_settings {
    burgh_wish_settings wish;
    float radius, braking;
} arrive_settings;

static const burgh_field arrive_fields[] = {
    BURGH_WISH_FIELDS,
    {BURGH_FIELD(arrive_settings, radius, BURGH_TYPE_FLOAT), .maximum = 100000, .unit = "m",
     .description = "It stops within this of the goal. 0 for the body's radius."},
    {BURGH_FIELD(arrive_settings, braking, BURGH_TYPE_FLOAT), .minimum = 0.01, .maximum = 600,
     .unit = "s", .description = "The time that it takes to stop from full speed."}};
static const arrive_settings usual_arrive = {{.weight = 1, .speed_weight = 1, .pace = 1},
                                             .braking = 1};

/* It brakes for a place well inside the radius, so that it comes to rest in there. */
static void arrive(const burgh_batch *batch) {
    const arrive_settings *settings = batch->parameters;
    for (uint32_t agent = 0; agent < batch->count; agent++) {
        burgh_vector3 offset = offset_to_goal(batch, agent);
        float distance = burgh_vector3_length(offset);
        float radius =
            settings->radius > 0 ? settings->radius : BURGH_MAX(batch->radius[agent], 0.01F);
        if (distance <= 0.75F * radius) {
            burgh_wish_to_stop(batch, agent);
            continue;
        }
        float speed = burgh_braking_speed(batch, burgh_wish_cruise(batch, agent),
                                          distance - 0.5F * radius, settings->braking);
        burgh_wish(batch, agent, offset, speed, 1);
    }
}

typedef struct homing_settings {
    burgh_wish_settings wish;
    float radius;
} homing_settings;

static const burgh_field homing_fields[] = {
    BURGH_WISH_FIELDS,
    {BURGH_FIELD(homing_settings, radius, BURGH_TYPE_FLOAT), .minimum = 0.01, .maximum = 1000000,
     .unit = "m", .description = "Its desire grows from nothing at half of this to full at this."}};
static const homing_settings usual_homing = {{.weight = 1, .speed_weight = 0.5F, .pace = 1},
                                             .radius = 30};

static void homing(const burgh_batch *batch) {
    const homing_settings *settings = batch->parameters;
    const burgh_point3 *homes = batch->columns[0];
    for (uint32_t agent = 0; agent < batch->count; agent++) {
        burgh_vector3 offset = burgh_batch_offset(batch, agent, homes[agent]);
        burgh_wish_to_cruise(batch, agent, offset,
                             2 * burgh_vector3_length(offset) / settings->radius - 1);
    }
}

typedef struct leader_settings {
    burgh_wish_settings wish;
    float distance, catch_up;
} leader_settings;

static const burgh_field leader_fields[] = {
    BURGH_WISH_FIELDS,
    {BURGH_FIELD(leader_settings, distance, BURGH_TYPE_FLOAT), .minimum = 0.01, .maximum = 100000,
     .unit = "m", .description = "How far from the leader it likes to be."},
    {BURGH_FIELD(leader_settings, catch_up, BURGH_TYPE_FLOAT), .minimum = 0.01, .maximum = 600,
     .unit = "s", .description = "The time in which it tries to close a gap."}};
static const leader_settings usual_leader = {
    {.weight = 1, .speed_weight = 1, .pace = 1.8F}, .distance = 1.2F, .catch_up = 1};

enum { LEADER_TERM, LEADER_TRANSFORM_TERM, LEADER_VELOCITY_TERM };

/* The agent's Leader if that is alive, or else the nearest in its group. */
static bool find_leader(const burgh_batch *batch, uint32_t agent, burgh_vector3 *offset,
                        burgh_vector3 *velocity) {
    burgh_entity leader = ((const burgh_entity *)batch->columns[LEADER_TERM])[agent];
    const burgh_transform *transform = transform_of(batch, leader);
    if (transform != NULL) {
        const burgh_vector3 *moving =
            burgh_entity_get(batch->world, leader, batch->kind->terms[LEADER_VELOCITY_TERM].id);
        *offset = burgh_batch_offset(batch, agent, transform->position);
        *velocity = moving != NULL ? burgh_in_dimensions(batch, *moving) : (burgh_vector3){0, 0, 0};
        return true;
    }
    if (batch->rank_count == 0 || batch->neighbours->present[agent] == 0) {
        return false;
    }
    *offset = burgh_vectors_at(&batch->neighbours->offset, agent);
    *velocity = burgh_vectors_at(&batch->neighbours->velocity, agent);
    return true;
}

/* It matches the leader's velocity and closes the gap. The gap counts only beyond `distance` or
   within half of it, so a follower comes to rest by a leader who has. */
static void follow_leader(const burgh_batch *batch) {
    const leader_settings *settings = batch->parameters;
    float seconds = BURGH_MAX(settings->catch_up, 2 * batch->seconds);
    for (uint32_t agent = 0; agent < batch->count; agent++) {
        burgh_vector3 offset;
        burgh_vector3 velocity;
        if (!find_leader(batch, agent, &offset, &velocity)) {
            continue;
        }
        float distance = burgh_vector3_length(offset);
        float gap = distance - BURGH_CLAMP(distance, 0.5F * settings->distance, settings->distance);
        if (distance > 0 && fabsf(gap) > 0.05F * settings->distance) {
            velocity = burgh_vector3_add(velocity,
                                         burgh_vector3_scale(offset, gap / (distance * seconds)));
        }
        float speed = burgh_vector3_length(velocity);
        float most = burgh_wish_cruise(batch, agent);
        burgh_wish(batch, agent, velocity, BURGH_MIN(speed, most), 1);
    }
}

burgh_status burgh_steer_add_goals(burgh_world *world, burgh_steer_setup *setup,
                                   burgh_error *error) {
    const burgh_term any_transform = {BURGH_TRANSFORM, BURGH_LOOKUP};
    const burgh_kind_def kinds[] = {
        {BURGH_WISH_KIND("seek", seek, seek_fields, usual_seek),
         .description = "Heads for its Goal at full speed.",
         .terms = {{setup->goal, BURGH_READ}, any_transform}},
        {BURGH_WISH_KIND("arrive", arrive, arrive_fields, usual_arrive),
         .description = "Heads for its Goal, and stops there.",
         .terms = {{setup->goal, BURGH_READ}, any_transform}},
        {BURGH_WISH_KIND("homing", homing, homing_fields, usual_homing),
         .description = "Turns back when it strays from its HomePoint.",
         .terms = {{setup->home_point, BURGH_READ}}},
        {BURGH_WISH_KIND("follow_leader", follow_leader, leader_fields, usual_leader),
         .description =
             "Stays by its Leader, or without one by the nearest of a group that it names.",
         .terms = {{setup->leader, BURGH_READ}, any_transform, {setup->velocity, BURGH_LOOKUP}},
         .flags = BURGH_KIND_NEIGHBOURS | BURGH_KIND_GROUP_OPTIONAL}};
    return burgh_kinds_install(world, kinds, BURGH_COUNT(kinds), error);
}
