/* Copies agents from the store into a crowd, and writes their outcomes back. */
#include "steer/avoidance/agents.h"

#include "base/vector.h"
#include "steer/avoidance/giving_way.h"

#define STALLED_PROGRESS 0.1F /* The share of its wished velocity below which it is stalling. */
#define FASTEST_CHANGE 2.0F   /* Of the seconds stalled, in a second. */

enum { PREFETCH_MEMBERS = 8 };

static const burgh_avoidance usual = BURGH_USUAL_AVOIDANCE;

static float setting(float value, float usual_value, float most) {
    return value > 0 ? BURGH_MIN(value, most) : usual_value;
}

static burgh_vector2 in_plane(const burgh_vector3 *column, uint32_t row) {
    burgh_vector2 flat = {column != NULL ? column[row].x : 0, column != NULL ? column[row].y : 0};
    float squared = burgh_vector2_dot(flat, flat);
    return squared >= BURGH_SLOWEST_AVOIDER * BURGH_SLOWEST_AVOIDER &&
                   squared <= BURGH_FASTEST_AVOIDER * BURGH_FASTEST_AVOIDER
               ? flat
               : (burgh_vector2){0, 0};
}

BURGH_INLINE const burgh_agent_span *span_at(const burgh_avoiding_agents *agents, uint32_t place) {
    return &agents->spans.items[agents->span_numbers.items[place / 8]];
}

/* ---- Reading ---- */

static bool is_zero(burgh_vector2 vector) {
    return vector.x == 0 && vector.y == 0;
}

static bool has_settled(const burgh_avoidance *avoidance) {
    return avoidance->resting && avoidance->stalled >= BURGH_SETTLING_SECONDS;
}

static burgh_point2 goal_of(const burgh_world *world, const burgh_agent_span *span, uint32_t row) {
    if (span->goals != NULL) {
        const burgh_goal *goal = &span->goals[row];
        const burgh_transform *moving = burgh_entity_get(world, goal->entity, BURGH_TRANSFORM);
        burgh_point3 place = moving != NULL ? moving->position : goal->position;
        return (burgh_point2){place.x, place.y};
    }
    const burgh_path *path = span->paths != NULL ? &span->paths[row] : NULL;
    if (path != NULL && path->flags == 0 && path->waypoints.count > 0) {
        const burgh_waypoint *last =
            (const burgh_waypoint *)path->waypoints.items + path->waypoints.count - 1;
        return (burgh_point2){last->x, last->y};
    }
    return (burgh_point2){NAN, NAN};
}

static float stalled_of(const burgh_avoidance *avoidance) {
    return setting(avoidance->stalled, 0, BURGH_LONGEST_STALL);
}

/* In place, since copying a struct that has just been put together stalls the processor. */
static void describe(burgh_avoider *avoider, const burgh_avoidance *avoidance,
                     const burgh_body *body, burgh_vector2 desired) {
    bool orca = avoidance->model == BURGH_AVOIDANCE_ORCA;
    float desired_speed = burgh_vector2_length(desired);
    avoider->wish = has_settled(avoidance) ? (burgh_vector2){0, 0} : desired;
    avoider->speed = BURGH_MAX(setting(body->speed, 0, BURGH_FASTEST_AVOIDER), desired_speed);
    avoider->opposed = setting(avoidance->opposed, 0, 1);
    avoider->stalled = stalled_of(avoidance);
    avoider->distance = setting(avoidance->distance, usual.distance, BURGH_LONGEST_AVOIDING_RANGE);
    avoider->seconds = orca ? setting(avoidance->horizon, usual.horizon, BURGH_FASTEST_AVOIDER)
                            : setting(avoidance->time_gap, usual.time_gap, BURGH_FASTEST_AVOIDER);
    avoider->goal = (burgh_point2){0, 0};
    avoider->radius = BURGH_CLAMP(body->radius, BURGH_SMALLEST_AVOIDER, BURGH_LARGEST_AVOIDER);
    avoider->model = orca ? BURGH_AVOIDANCE_ORCA : BURGH_AVOIDANCE_PEDESTRIAN;
    avoider->resting = avoidance->resting;
    avoider->giving_way = avoidance->giving_way;
    if (avoider->giving_way != 0) {
        avoider->wish = burgh_giving_way_wish(avoider->giving_way, avoider->speed);
    }
}

/* Both ends of what is read, which may lie in two lines. */
BURGH_INLINE void prefetch_agent(const burgh_avoiding_agents *agents, uint32_t place) {
    const burgh_agent_span *span = span_at(agents, place);
    uint32_t row = place - span->first_place;
    BURGH_PREFETCH(&span->transforms[row].position.x);
    BURGH_PREFETCH(&span->transforms[row].position.z);
    BURGH_PREFETCH(&span->avoidances[row].distance);
    BURGH_PREFETCH(&span->avoidances[row].model);
    BURGH_PREFETCH(&span->bodies[row]);
    if (span->desired != NULL && span->velocities != NULL) {
        BURGH_PREFETCH(&span->desired[row].x);
        BURGH_PREFETCH(&span->desired[row].y);
        BURGH_PREFETCH(&span->velocities[row].x);
        BURGH_PREFETCH(&span->velocities[row].y);
    }
}

BURGH_INLINE void read_agent(const burgh_crowd_copy *copy, const burgh_crowd *crowd,
                             uint32_t member) {
    const burgh_agent_span *span = span_at(copy->agents, copy->places[member]);
    uint32_t row = copy->places[member] - span->first_place;
    burgh_vector2 velocity = in_plane(span->velocities, row);
    burgh_avoidance_rules rules =
        span->rules != NULL ? span->rules[row] : (burgh_avoidance_rules){0};
    burgh_manners manners = {span->desired != NULL ? in_plane(span->desired, row) : velocity,
                             1U << rules.layer % 32, rules.ignores};
    burgh_avoider *avoider = &crowd->avoiders[member];
    describe(avoider, &span->avoidances[row], &span->bodies[row], manners.desired);
    avoider->share = span->desired != NULL ? 1 : 0;
    avoider->level = span->levels != NULL ? span->levels[row].level : 0;
    avoider->number = span->first_row + row;
    avoider->priority = rules.priority;
    if (is_zero(velocity) && avoider->stalled == 0) {
        /* It is about to set off, so those who set off with it need not go round it. */
        velocity = avoider->wish;
    }
    /* Only those who might come to rest need a goal, and most are spared the look-up. */
    if (avoider->resting || avoider->stalled > 0) {
        avoider->goal = goal_of(copy->world, span, row);
    }
    crowd->transforms[member].position = span->transforms[row].position;
    crowd->manners[member] = manners;
    crowd->bodies[member] = (burgh_body){avoider->radius, 0};
    crowd->velocities[member] =
        (burgh_vector3){velocity.x, velocity.y, burgh_float_from_bits(manners.layer_bit)};
    crowd->levels[member].level = avoider->level;
    crowd->outcomes[member] = burgh_outcome_alone(avoider);
    /* It may be close to somebody who minds it, though it does not mind them. */
    crowd->outcomes[member].is_close = rules.ignores != 0;
}

void burgh_agents_read(void *context, uint32_t first, uint32_t count) {
    const burgh_crowd_copy *copy = context;
    const burgh_crowd crowd = *copy->crowd;
    bool is_in_cache = copy->agents->x.count <= BURGH_ROWS_IN_CACHE;
    for (uint32_t member = first, fetched = first, end = first + count; member < end; member++) {
        /* In bursts, since the processor looks pages up side by side only in a short loop. */
        if (!is_in_cache && (member - first) % PREFETCH_MEMBERS == 0) {
            for (; fetched < BURGH_MIN(member + 2 * PREFETCH_MEMBERS, end); fetched++) {
                prefetch_agent(copy->agents, copy->places[fetched]);
            }
        }
        read_agent(copy, &crowd, member);
    }
}

/* ---- Writing back ---- */

/* Steps back count against steps forward, so one who only shuffles to and fro is stalled too. */
static float stalled_after(float stalled, burgh_vector2 wish, burgh_vector2 velocity,
                           float seconds) {
    float wished = burgh_vector2_dot(wish, wish);
    float progress = wished > 0 ? burgh_vector2_dot(velocity, wish) / wished : 0;
    float rate = BURGH_CLAMP(1 - progress / STALLED_PROGRESS, -FASTEST_CHANGE, FASTEST_CHANGE);
    return BURGH_CLAMP(stalled + rate * seconds, 0.0F, BURGH_LONGEST_STALL);
}

static void write_agent(const burgh_crowd *crowd, uint32_t member, float seconds,
                        burgh_avoidance *avoidance) {
    const burgh_avoid_outcome *outcome = &crowd->outcomes[member];
    const burgh_avoider *agent = &crowd->avoiders[member];
    bool idle = is_zero(crowd->manners[member].desired);
    burgh_settling rest =
        agent->giving_way == 0 ? (burgh_settling)outcome->rest : BURGH_NOT_SETTLED;
    avoidance->resting = idle || rest != BURGH_NOT_SETTLED;
    avoidance->opposed = outcome->opposed;
    avoidance->giving_way = outcome->giving_way;
    if ((outcome->giving_way == 0) != (agent->giving_way == 0) ||
        outcome->giving_way == BURGH_STANDING_BY) {
        avoidance->stalled = 0;
    } else if (rest != BURGH_NOT_SETTLED) {
        avoidance->stalled = rest == BURGH_SETTLED ? BURGH_SETTLING_SECONDS : BURGH_LONGEST_STALL;
    } else {
        avoidance->stalled =
            idle || !outcome->has_company
                ? 0
                : stalled_after(agent->stalled, agent->wish, outcome->velocity, seconds);
    }
}

void burgh_agents_write(void *context, uint32_t first, uint32_t count) {
    const burgh_crowd_copy *copy = context;
    const burgh_crowd crowd = *copy->crowd;
    float seconds = (float)burgh_world_tick_seconds(copy->world);
    for (uint32_t member = first; member < first + count; member++) {
        const burgh_agent_span *span = span_at(copy->agents, copy->places[member]);
        uint32_t row = copy->places[member] - span->first_place;
        if (span->desired != NULL) {
            write_agent(&crowd, member, seconds, &span->avoidances[row]);
            span->desired[row].x = crowd.outcomes[member].velocity.x;
            span->desired[row].y = crowd.outcomes[member].velocity.y;
        }
    }
}
