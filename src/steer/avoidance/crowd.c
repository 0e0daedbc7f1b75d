/* One step of a crowd: finds each agent's neighbours and walls, and hands them to its model. */
#include "steer/avoidance/crowd.h"

#include "base/bits.h"
#include "base/error.h"
#include "base/vector.h"
#include "spatial/walls.h"
#include "steer/avoidance/models.h"

enum { AGENTS_PER_JOB = 4 * BURGH_BATCH_SIZE };

/* Body widths between an agent and a resting one that it may settle against. */
#define SETTLING_GAP 0.8F
/* Body widths from its goal within which it waits for somebody to pass. */
#define LETTING_PASS_REACH 3.0F

/* ---- Memory ---- */

static void release_columns(burgh_crowd *crowd, const burgh_allocator *allocator) {
    void *columns[] = {crowd->transforms, crowd->velocities, crowd->bodies, crowd->levels,
                       crowd->avoiders,   crowd->outcomes,   crowd->spans};
    for (uint32_t column = 0; column < BURGH_COUNT(columns); column++) {
        burgh_release(allocator, columns[column]);
    }
    *crowd = (burgh_crowd){.index = crowd->index};
}

void burgh_crowd_release(burgh_crowd *crowd, const burgh_allocator *allocator) {
    release_columns(crowd, allocator);
    burgh_neighbours_destroy(crowd->index);
    crowd->index = NULL;
}

bool burgh_crowd_resize(burgh_crowd *crowd, const burgh_allocator *allocator, uint32_t count) {
    if (count > crowd->capacity) {
        uint32_t capacity = count + count / 2 + BURGH_BATCH_SIZE;
        release_columns(crowd, allocator);
        crowd->transforms = burgh_allocate(allocator, capacity, sizeof *crowd->transforms);
        crowd->velocities = burgh_allocate(allocator, capacity, sizeof *crowd->velocities);
        crowd->bodies = burgh_allocate(allocator, capacity, sizeof *crowd->bodies);
        crowd->levels = burgh_allocate(allocator, capacity, sizeof *crowd->levels);
        crowd->avoiders = burgh_allocate(allocator, capacity, sizeof *crowd->avoiders);
        crowd->outcomes = burgh_allocate(allocator, capacity, sizeof *crowd->outcomes);
        crowd->spans =
            burgh_allocate(allocator, capacity / BURGH_SPAN_ROWS + 1, sizeof *crowd->spans);
        if (crowd->transforms == NULL || crowd->velocities == NULL || crowd->bodies == NULL ||
            crowd->levels == NULL || crowd->avoiders == NULL || crowd->outcomes == NULL ||
            crowd->spans == NULL) {
            return false;
        }
        crowd->capacity = capacity;
    }
    crowd->count = count;
    return true;
}

/* ---- Coming to rest ---- */

/* An agent and one of its neighbours. In a wrapping world, every place is on the agent's side of
 * the seam. */
typedef struct pair {
    const burgh_avoider *agent, *other;
    burgh_point2 place, theirs, goal, their_goal;
    float contact;
} pair;

static double image_along(double place, double beside, double size) {
    return size > 0 ? place - size * floor((place - beside) / size + 0.5) : place;
}

static burgh_point2 nearest_image(const burgh_wrap *wrap, burgh_point2 place, burgh_point2 beside) {
    return (burgh_point2){image_along(place.x, beside.x, wrap->size.x),
                          image_along(place.y, beside.y, wrap->size.y)};
}

/* Whether a place is within the huddle round `goal` that a body at `member` is part of. */
static bool in_huddle(const pair *two, burgh_point2 place, burgh_point2 goal, burgh_point2 member) {
    return burgh_point2_distance(goal, place) < burgh_point2_distance(goal, member) + two->contact;
}

/* A stalled agent settles behind a resting one that is nearer its goal, if the goal lies within
 * that one's huddle. Somebody who only wants to get past does not. */
static bool joins_huddle(const pair *two) {
    burgh_point2 goal = two->goal;
    return two->agent->stalled >= BURGH_SETTLING_SECONDS && two->other->resting &&
           burgh_point2_distance(two->theirs, goal) < burgh_point2_distance(two->place, goal) &&
           in_huddle(two, goal, two->their_goal, two->theirs);
}

static bool holds_up_passer(const pair *two) {
    return two->other->stalled > 0 && !in_huddle(two, two->their_goal, two->goal, two->place);
}

/* One who has stepped off its goal to make way does not go back until the other is past. */
static bool lets_pass(const pair *two) {
    burgh_vector2 to_agent = burgh_point2_offset(two->theirs, two->place);
    return two->agent->resting && burgh_vector2_dot(two->other->wish, to_agent) > 0 &&
           burgh_point2_distance(two->place, two->goal) < LETTING_PASS_REACH * two->contact;
}

static burgh_rest rest_of(const burgh_avoid_lanes *lanes, uint32_t lane) {
    const burgh_crowd *crowd = lanes->crowd;
    uint32_t row = (uint32_t)lanes->rows[lane];
    uint32_t column = lanes->first + lane;
    pair two = {.agent = &crowd->avoiders[row],
                .place = {crowd->transforms[row].position.x, crowd->transforms[row].position.y}};
    if (!two.agent->resting && two.agent->stalled < BURGH_SETTLING_SECONDS) {
        return BURGH_REST_NONE;
    }
    two.goal = nearest_image(&lanes->step->wrap, two.agent->goal, two.place);
    burgh_rest rest = BURGH_REST_NONE;
    for (uint32_t number = 0; number < lanes->rank_count; number++) {
        const burgh_neighbour_rank *rank = &lanes->ranks[number];
        two.other = &crowd->avoiders[rank->id[column]];
        two.contact = lanes->radius[lane] + rank->radius[column];
        two.theirs = (burgh_point2){two.place.x + rank->offset.x[column],
                                    two.place.y + rank->offset.y[column]};
        two.their_goal = nearest_image(&lanes->step->wrap, two.other->goal, two.theirs);
        if (rank->present[column] > 0 &&
            rank->distance[column] < two.contact * (1 + SETTLING_GAP) &&
            (joins_huddle(&two) || lets_pass(&two)) &&
            burgh_walls_line_of_sight(lanes->step->walls, two.place, two.theirs,
                                      crowd->levels[row].level, 0)) {
            if (lets_pass(&two) && holds_up_passer(&two)) {
                return BURGH_REST_MAKING_WAY;
            }
            rest = BURGH_REST_SETTLED;
        }
    }
    return rest;
}

/* ---- A step ---- */

static void find_walls(burgh_avoid_lanes *lanes, uint32_t lane) {
    const burgh_crowd *crowd = lanes->crowd;
    uint32_t row = (uint32_t)lanes->rows[lane];
    float radius = lanes->radius[lane];
    float travel =
        crowd->avoiders[row].speed * BURGH_MAX(BURGH_WALL_SECONDS, lanes->step->step_seconds);
    burgh_nearby_wall nearby[BURGH_AVOIDED_WALLS];
    uint32_t count =
        burgh_walls_near(lanes->step->walls, crowd->transforms[row].position,
                         crowd->levels[row].level, radius + travel, nearby, BURGH_AVOIDED_WALLS);
    for (; lanes->wall_count < count; lanes->wall_count++) {
        lanes->walls[lanes->wall_count] = (burgh_wall_rank){0};
    }
    for (uint32_t number = 0; number < count; number++) {
        burgh_vector2 towards = burgh_vector2_unit(nearby[number].closest);
        lanes->walls[number].towards.x[lane] = towards.x;
        lanes->walls[number].towards.y[lane] = towards.y;
        lanes->walls[number].gap[lane] = BURGH_MAX(nearby[number].distance - radius, 0.0F);
    }
}

static void store_outcomes(const burgh_avoid_lanes *lanes, uint32_t members,
                           const burgh_lane_outcomes *chosen) {
    for (; members != 0; members &= members - 1) {
        uint32_t lane = burgh_lowest_bit(members);
        const burgh_avoider *agent = &lanes->crowd->avoiders[lanes->rows[lane]];
        burgh_avoid_outcome *outcome = &lanes->crowd->outcomes[lanes->rows[lane]];
        outcome->is_close = (chosen->close >> lane & 1) != 0;
        if (agent->share > 0) {
            outcome->velocity = (burgh_vector2){chosen->velocity.x[lane], chosen->velocity.y[lane]};
            outcome->opposed = chosen->opposed[lane];
            outcome->has_company = true;
            outcome->rest =
                (uint8_t)(lanes->step->may_settle ? rest_of(lanes, lane) : BURGH_REST_NONE);
        }
    }
}

/* Whether the nearest neighbour is one that this agent minds, or might touch. The search reaches as
 * far as anybody needs, and what others need must not change this agent's step. */
static bool has_company(const burgh_avoid_lanes *lanes, uint32_t column, uint32_t row) {
    const burgh_neighbour_rank *nearest = lanes->ranks;
    if (nearest->present[column] == 0) {
        return false;
    }
    const burgh_avoider *agent = &lanes->crowd->avoiders[row];
    float gap =
        nearest->distance[column] - nearest->radius[column] - lanes->crowd->bodies[row].radius;
    return gap <= agent->distance || gap <= lanes->step->contact_range;
}

static void avoid_in_lanes(burgh_avoid_lanes *lanes, const uint32_t *rows, uint32_t count,
                           burgh_simd simd) {
    const burgh_crowd *crowd = lanes->crowd;
    uint32_t members[2] = {0, 0}; /* For each model, a bit for each lane. */
    lanes->wall_count = 0;
    for (uint32_t lane = 0; lane < count; lane++) {
        uint32_t row = rows[lane];
        if (has_company(lanes, lanes->first + lane, row)) {
            members[crowd->avoiders[row].model] |= 1U << lane;
            lanes->rows[lane] = (int32_t)row;
            lanes->radius[lane] = crowd->bodies[row].radius;
            lanes->velocity.x[lane] = crowd->velocities[row].x;
            lanes->velocity.y[lane] = crowd->velocities[row].y;
            find_walls(lanes, lane);
        }
    }
    burgh_lane_outcomes chosen;
    if (members[BURGH_AVOIDANCE_PEDESTRIAN] != 0) {
        BURGH_WIDE_PICK(simd, burgh_pedestrians_avoid)(lanes, &chosen);
        store_outcomes(lanes, members[BURGH_AVOIDANCE_PEDESTRIAN], &chosen);
    }
    if (members[BURGH_AVOIDANCE_ORCA] != 0) {
        BURGH_WIDE_PICK(simd, burgh_orca_avoid)(lanes, &chosen);
        store_outcomes(lanes, members[BURGH_AVOIDANCE_ORCA], &chosen);
    }
}

/* How many of the batch's ranks hold anybody in the lanes from `first`. */
static uint32_t ranks_in_use(const burgh_neighbour_rank *ranks, uint32_t rank_count,
                             uint32_t first) {
    static const float absent[BURGH_WIDE_LANES] = {0};
    for (; rank_count > 0; rank_count--) {
        const void *present = ranks[rank_count - 1].present + first;
        if (memcmp(present, (const void *)absent, sizeof absent) != 0) {
            break;
        }
    }
    return rank_count;
}

static void prefetch_walls(const burgh_avoid_lanes *lanes, const uint32_t *rows, uint32_t count) {
    for (uint32_t column = 0; column < count; column++) {
        if (lanes->ranks->present[column] > 0) {
            burgh_walls_prefetch(lanes->step->walls,
                                 lanes->crowd->transforms[rows[column]].position,
                                 lanes->crowd->levels[rows[column]].level);
        }
    }
}

static void avoid_in_range(burgh_job *job, void *context) {
    burgh_avoid_lanes lanes = *(const burgh_avoid_lanes *)context;
    burgh_simd simd = burgh_world_simd(burgh_job_world(job));
    burgh_neighbour_rank ranks[BURGH_ORCA_NEIGHBOURS];
    lanes.ranks = ranks;
    uint32_t indexed;
    const uint32_t *order = burgh_neighbours_order(lanes.crowd->index, &indexed);
    uint32_t end = burgh_job_first(job) + burgh_job_count(job);
    for (uint32_t first = burgh_job_first(job); first < end; first += BURGH_BATCH_SIZE) {
        burgh_neighbour_search search = {.first = first,
                                         .count = BURGH_MIN(end - first, BURGH_BATCH_SIZE),
                                         .nearest = lanes.step->nearest};
        uint32_t rank_count = burgh_neighbours_find(lanes.crowd->index, &search, ranks);
        if (rank_count > 0) {
            prefetch_walls(&lanes, order + first, search.count);
        }
        for (lanes.first = 0; lanes.first < search.count; lanes.first += BURGH_WIDE_LANES) {
            lanes.rank_count = ranks_in_use(ranks, rank_count, lanes.first);
            if (lanes.rank_count > 0) {
                avoid_in_lanes(&lanes, order + first + lanes.first,
                               BURGH_MIN(search.count - lanes.first, BURGH_WIDE_LANES), simd);
            }
        }
    }
}

burgh_status burgh_crowd_avoid(burgh_crowd *crowd, burgh_job *job, const burgh_crowd_step *step,
                               burgh_error *error) {
    uint32_t span_count = 0;
    for (uint32_t first = 0; first < crowd->count; first += BURGH_SPAN_ROWS) {
        crowd->spans[span_count++] =
            (burgh_body_span){.transforms = crowd->transforms + first,
                              .velocities = crowd->velocities + first,
                              .bodies = crowd->bodies + first,
                              .levels = crowd->levels + first,
                              .count = BURGH_MIN(crowd->count - first, BURGH_SPAN_ROWS)};
    }
    const burgh_neighbours_def def = {.flags = BURGH_NEIGHBOURS_BODY_SIZE,
                                      .distance = step->range,
                                      .span_count = span_count,
                                      .spans = crowd->spans,
                                      .wrap = step->wrap};
    BURGH_TRY(burgh_neighbours_build(burgh_job_world(job), job, &def, &crowd->index, error));
    uint32_t indexed;
    burgh_neighbours_order(crowd->index, &indexed);
    burgh_avoid_lanes lanes = {.crowd = crowd, .step = step};
    burgh_job_for(job, indexed, AGENTS_PER_JOB, avoid_in_range, &lanes);
    return BURGH_OK;
}
