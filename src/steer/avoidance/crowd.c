/* One step of a crowd: finds each agent's neighbours and walls, and hands them to its model. */
#include "steer/avoidance/crowd.h"

#include <assert.h>

#include "base/bits.h"
#include "base/error.h"
#include "base/vector.h"
#include "spatial/walls.h"
#include "steer/avoidance/giving_way.h"

enum { AGENTS_PER_JOB = 4 * BURGH_BATCH_SIZE };

/* Body widths between an agent and a resting one that it may settle against. */
#define SETTLING_GAP 0.8F
/* Body widths from its goal within which it waits for somebody to pass. */
#define LETTING_PASS_REACH 3.0F

/* ---- Memory ---- */

static void release_columns(burgh_crowd *crowd, const burgh_allocator *allocator) {
    void *columns[] = {crowd->transforms, crowd->velocities, crowd->bodies,
                       crowd->levels,     crowd->avoiders,   crowd->manners,
                       crowd->outcomes,   crowd->spans,      crowd->clusters.firsts};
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
    if (count + BURGH_WIDE_LANES > crowd->capacity) {
        uint32_t capacity = count + count / 2 + BURGH_BATCH_SIZE;
        release_columns(crowd, allocator);
        crowd->transforms = burgh_allocate(allocator, capacity, sizeof *crowd->transforms);
        crowd->velocities = burgh_allocate(allocator, capacity, sizeof *crowd->velocities);
        crowd->bodies = burgh_allocate(allocator, capacity, sizeof *crowd->bodies);
        crowd->levels = burgh_allocate(allocator, capacity, sizeof *crowd->levels);
        crowd->avoiders = burgh_allocate(allocator, capacity, sizeof *crowd->avoiders);
        crowd->manners = burgh_allocate(allocator, capacity, sizeof *crowd->manners);
        crowd->outcomes = burgh_allocate(allocator, capacity, sizeof *crowd->outcomes);
        crowd->spans =
            burgh_allocate(allocator, capacity / BURGH_SPAN_ROWS + 1, sizeof *crowd->spans);
        crowd->clusters.firsts = burgh_allocate(allocator, capacity, 2 * sizeof(uint32_t));
        if (crowd->clusters.firsts == NULL || crowd->transforms == NULL ||
            crowd->velocities == NULL || crowd->bodies == NULL || crowd->levels == NULL ||
            crowd->avoiders == NULL || crowd->outcomes == NULL || crowd->manners == NULL ||
            crowd->spans == NULL) {
            return false;
        }
        crowd->clusters.ends = crowd->clusters.firsts + capacity;
        crowd->capacity = capacity;
    }
    memset(crowd->clusters.firsts + count, 0, BURGH_WIDE_LANES * sizeof(uint32_t));
    memset(crowd->clusters.ends + count, 0, BURGH_WIDE_LANES * sizeof(uint32_t));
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
    uint32_t row = lanes->rows[lane];
    uint32_t column = lanes->first + lane;
    pair two = {.agent = &crowd->avoiders[row]};
    if (!two.agent->resting && two.agent->stalled < BURGH_SETTLING_SECONDS) {
        return BURGH_REST_NONE;
    }
    two.place =
        (burgh_point2){crowd->transforms[row].position.x, crowd->transforms[row].position.y};
    two.goal = nearest_image(&lanes->step->wrap, two.agent->goal, two.place);
    burgh_rest rest = BURGH_REST_NONE;
    uint32_t minded = BURGH_MIN(lanes->rank_count, burgh_neighbours_minded(two.agent));
    for (uint32_t number = 0; number < minded; number++) {
        const burgh_neighbour_rank *rank = &lanes->ranks[number];
        two.other = &crowd->avoiders[rank->id[column]];
        two.contact = lanes->radius[lane] + rank->radius[column];
        two.theirs = (burgh_point2){two.place.x + rank->offset.x[column],
                                    two.place.y + rank->offset.y[column]};
        two.their_goal = nearest_image(&lanes->step->wrap, two.other->goal, two.theirs);
        if (rank->present[column] > 0 &&
            rank->distance[column] < two.contact * (1 + SETTLING_GAP) &&
            (joins_huddle(&two) || lets_pass(&two)) &&
            burgh_walls_line_of_sight(lanes->step->walls, two.place, two.theirs, two.agent->level,
                                      0)) {
            if (lets_pass(&two) && holds_up_passer(&two)) {
                return BURGH_REST_MAKING_WAY;
            }
            rest = BURGH_REST_SETTLED;
        }
    }
    return rest;
}

/* ---- A step ---- */

static float wall_reach(const burgh_crowd_step *step, const burgh_avoider *agent) {
    return agent->radius + agent->speed * BURGH_MAX(BURGH_WALL_SECONDS, step->step_seconds);
}

/* A bit for each of these rows that may have a wall within reach. */
static uint64_t near_walls(const burgh_crowd *crowd, const burgh_crowd_step *step,
                           const uint32_t *rows, uint32_t count, burgh_simd simd) {
    if (burgh_walls_revision(step->walls) == 0) {
        return 0;
    }
    burgh_screened_areas areas;
    for (size_t column = 0; column < burgh_round_up(count, BURGH_WIDE_LANES); column++) {
        uint32_t row = rows[BURGH_MIN(column, count - 1)];
        areas.x[column] = (float)crowd->transforms[row].position.x;
        areas.y[column] = (float)crowd->transforms[row].position.y;
        areas.reach[column] = wall_reach(step, &crowd->avoiders[row]);
    }
    return BURGH_WIDE_PICK(simd, burgh_screen_suspects)(&step->walls->index.screen, &areas, count);
}

void burgh_crowd_prefetch_walls(const burgh_crowd *crowd, const burgh_crowd_step *step,
                                burgh_simd simd) {
    burgh_wall_spot spots[2 * BURGH_BATCH_SIZE];
    uint32_t spot_count = 0;
    if (!burgh_wall_index_is_large(&step->walls->index)) {
        return;
    }
    for (uint32_t first = 0; first < crowd->count && spot_count <= BURGH_BATCH_SIZE;
         first += BURGH_BATCH_SIZE) {
        uint32_t rows[BURGH_BATCH_SIZE];
        for (uint32_t column = 0; column < BURGH_BATCH_SIZE; column++) {
            rows[column] = first + column;
        }
        for (uint64_t left = near_walls(crowd, step, rows,
                                        BURGH_MIN(crowd->count - first, BURGH_BATCH_SIZE), simd);
             left != 0; left &= left - 1) {
            uint32_t row = first + burgh_lowest_bit(left);
            burgh_point3 place = crowd->transforms[row].position;
            spots[spot_count++] =
                (burgh_wall_spot){(float)place.x, (float)place.y, crowd->avoiders[row].level};
        }
    }
    burgh_wall_index_prefetch(&step->walls->index, spots, spot_count);
}

static void find_walls(burgh_avoid_lanes *lanes, uint32_t lane) {
    uint32_t row = lanes->rows[lane];
    const burgh_avoider *agent = &lanes->crowd->avoiders[row];
    burgh_nearby_wall nearby[BURGH_AVOIDED_WALLS];
    uint32_t count =
        burgh_walls_near(lanes->step->walls, lanes->crowd->transforms[row].position, agent->level,
                         wall_reach(lanes->step, agent), nearby, BURGH_AVOIDED_WALLS);
    for (; lanes->wall_count < count; lanes->wall_count++) {
        lanes->walls[lanes->wall_count] = (burgh_wall_rank){0};
    }
    for (uint32_t number = 0; number < count; number++) {
        burgh_vector2 towards = burgh_vector2_unit(nearby[number].closest);
        lanes->walls[number].towards.x[lane] = towards.x;
        lanes->walls[number].towards.y[lane] = towards.y;
        lanes->walls[number].gap[lane] = BURGH_MAX(nearby[number].distance - agent->radius, 0.0F);
    }
}

static void store_outcomes(const burgh_avoid_lanes *lanes, uint32_t members,
                           const burgh_lane_outcomes *chosen) {
    for (; members != 0; members &= members - 1) {
        uint32_t lane = burgh_lowest_bit(members);
        const burgh_avoider *agent = &lanes->crowd->avoiders[lanes->rows[lane]];
        burgh_avoid_outcome *outcome = &lanes->crowd->outcomes[lanes->rows[lane]];
        outcome->is_close |= (chosen->close >> lane & 1) != 0;
        if (agent->share > 0) {
            outcome->velocity = (burgh_vector2){chosen->velocity.x[lane], chosen->velocity.y[lane]};
            outcome->opposed = chosen->opposed[lane];
            outcome->has_company = true;
            outcome->rest =
                (uint8_t)(lanes->step->is_first ? rest_of(lanes, lane) : BURGH_REST_NONE);
        }
    }
}

/* A batch of agents that have looked around. Sets of them have a bit for each column. */
typedef struct batch {
    const uint32_t *rows;
    uint32_t count, rank_count;
    burgh_neighbour_rank ranks[BURGH_ORCA_NEIGHBOURS];
    burgh_vectors velocities;
    uint64_t in_company, near_walls;
} batch;

_Static_assert(BURGH_BATCH_SIZE <= BURGH_SCREENED_AREAS, "a batch is screened in one call");

static uint64_t with_neighbours(const batch *agents) {
    uint64_t present = 0;
    for (uint32_t column = 0; column < agents->count; column++) {
        present |= (uint64_t)(agents->ranks->present[column] > 0) << column;
    }
    return present;
}

/* A batch lies all over the crowd's columns, so all that it will touch is asked for at once. */
BURGH_INLINE void prefetch_rows(const burgh_crowd *crowd, const batch *agents, uint64_t columns) {
    for (; columns != 0; columns &= columns - 1) {
        uint32_t row = agents->rows[burgh_lowest_bit(columns)];
        BURGH_PREFETCH(&crowd->avoiders[row]);
        BURGH_PREFETCH(&crowd->transforms[row].position.y);
        BURGH_PREFETCH(&crowd->outcomes[row]);
    }
}

/* Keeps those whose nearest neighbour is one that they mind, or might touch. The search reaches as
 * far as anybody needs, and what others need must not change an agent's step. */
static uint64_t with_company(const burgh_avoid_lanes *lanes, const batch *agents,
                             uint64_t columns) {
    uint64_t kept = 0;
    for (; columns != 0; columns &= columns - 1) {
        uint32_t column = burgh_lowest_bit(columns);
        const burgh_avoider *agent = &lanes->crowd->avoiders[agents->rows[column]];
        float gap = agents->ranks->distance[column] - agents->ranks->radius[column] - agent->radius;
        kept |= (uint64_t)(gap <= BURGH_MAX(agent->distance, lanes->step->contact_range)) << column;
    }
    return kept;
}

/* The part of a set that is in the lanes. */
static uint32_t in_lanes(const burgh_avoid_lanes *lanes, uint64_t columns) {
    return (uint32_t)(columns >> lanes->first) & ((1U << BURGH_WIDE_LANES) - 1);
}

static void share_out_efforts(burgh_avoid_lanes *lanes) {
    for (uint32_t rank = 0; rank < lanes->rank_count; rank++) {
        for (uint32_t lane = 0; lane < BURGH_WIDE_LANES; lane++) {
            lanes->efforts[rank][lane] = burgh_effort_against(
                lanes->crowd, lanes->rows[lane], lanes->ranks[rank].id[lanes->first + lane]);
        }
    }
}

static void give_way_in_lanes(burgh_avoid_lanes *lanes, const batch *agents, uint64_t columns) {
    for (uint32_t left = in_lanes(lanes, columns); left != 0; left &= left - 1) {
        uint32_t lane = burgh_lowest_bit(left);
        lanes->rows[lane] = agents->rows[lanes->first + lane];
        lanes->crowd->outcomes[lanes->rows[lane]].giving_way = burgh_giving_way_of(lanes, lane);
    }
}

static void avoid_in_lanes(burgh_avoid_lanes *lanes, const batch *agents, burgh_simd simd) {
    uint32_t members[2] = {0, 0}; /* For each model, a bit for each lane. */
    for (uint32_t left = in_lanes(lanes, agents->in_company); left != 0; left &= left - 1) {
        uint32_t lane = burgh_lowest_bit(left);
        lanes->rows[lane] = agents->rows[lanes->first + lane];
        const burgh_avoider *agent = &lanes->crowd->avoiders[lanes->rows[lane]];
        lanes->radius[lane] = agent->radius;
        members[agent->model] |= 1U << lane;
    }
    lanes->wall_count = 0;
    for (uint32_t left = in_lanes(lanes, agents->near_walls); left != 0; left &= left - 1) {
        find_walls(lanes, burgh_lowest_bit(left));
    }
    if (lanes->step->has_rules) {
        share_out_efforts(lanes);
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

BURGH_INLINE void prefetch_neighbours(const burgh_crowd *crowd, const batch *agents, uint32_t first,
                                      uint32_t rank_count) {
    for (uint32_t rank = 0; rank < rank_count; rank++) {
        for (uint32_t column = first; column < first + BURGH_WIDE_LANES; column++) {
            BURGH_PREFETCH(&crowd->avoiders[agents->ranks[rank].id[column]]);
        }
    }
}

static void avoid_in_batch(burgh_avoid_lanes *lanes, batch *agents, burgh_simd simd) {
    uint64_t present = with_neighbours(agents);
    prefetch_rows(lanes->crowd, agents, lanes->step->is_thin ? 0 : present);
    uint32_t rank_counts[BURGH_BATCH_SIZE / BURGH_WIDE_LANES] = {0};
    for (uint32_t first = 0; first < agents->count; first += BURGH_WIDE_LANES) {
        uint32_t rank_count = ranks_in_use(agents->ranks, agents->rank_count, first);
        rank_counts[first / BURGH_WIDE_LANES] = rank_count;
        prefetch_neighbours(lanes->crowd, agents, first, lanes->step->is_thin ? 0 : rank_count);
    }
    agents->in_company = with_company(lanes, agents, present);
    agents->near_walls = agents->in_company &
                         near_walls(lanes->crowd, lanes->step, agents->rows, agents->count, simd);
    for (lanes->first = 0; lanes->first < agents->count; lanes->first += BURGH_WIDE_LANES) {
        lanes->rank_count = rank_counts[lanes->first / BURGH_WIDE_LANES];
        avoid_in_lanes(lanes, agents, simd);
        if (lanes->step->is_first) {
            /* Without priorities, giving way begins only between walls. */
            give_way_in_lanes(lanes, agents,
                              lanes->step->is_any_given_way ? present : agents->near_walls);
        }
    }
}

static void avoid_in_range(burgh_job *job, void *context) {
    burgh_avoid_lanes lanes = *(const burgh_avoid_lanes *)context;
    burgh_simd simd = burgh_world_simd(burgh_job_world(job));
    batch agents;
    lanes.ranks = agents.ranks;
    lanes.velocities = &agents.velocities;
    uint32_t indexed;
    const uint32_t *order = burgh_neighbours_order(lanes.crowd->index, &indexed);
    uint32_t end = burgh_job_first(job) + burgh_job_count(job);
    for (uint32_t first = burgh_job_first(job); first < end; first += BURGH_BATCH_SIZE) {
        agents.rows = order + first;
        agents.count = BURGH_MIN(end - first, BURGH_BATCH_SIZE);
        uint32_t ignores[BURGH_BATCH_SIZE];
        for (uint32_t column = 0; lanes.step->has_rules && column < BURGH_BATCH_SIZE; column++) {
            ignores[column] = lanes.crowd->manners[agents.rows[column % agents.count]].ignores;
        }
        burgh_neighbour_search search = {.ignores = lanes.step->has_rules ? ignores : NULL,
                                         .first = first,
                                         .count = agents.count,
                                         .nearest = lanes.step->nearest,
                                         .velocities = &agents.velocities};
        agents.rank_count = burgh_neighbours_find(lanes.crowd->index, &search, agents.ranks);
        if (agents.rank_count > 0) {
            avoid_in_batch(&lanes, &agents, simd);
        }
    }
}

burgh_status burgh_crowd_avoid(burgh_crowd *crowd, burgh_job *job, const burgh_crowd_step *step,
                               burgh_error *error) {
    assert(step->nearest > 0 && step->nearest <= BURGH_ORCA_NEIGHBOURS);
    uint32_t span_count = 0;
    for (uint32_t first = 0; first < crowd->count; first += BURGH_SPAN_ROWS) {
        crowd->spans[span_count++] =
            (burgh_body_span){.transforms = crowd->transforms + first,
                              .velocities = crowd->velocities + first,
                              .bodies = crowd->bodies + first,
                              .levels = crowd->levels + first,
                              .count = BURGH_MIN(crowd->count - first, BURGH_SPAN_ROWS)};
    }
    const burgh_neighbours_def def = {.flags = BURGH_NEIGHBOURS_BODY_SIZE |
                                               (step->has_rules ? BURGH_NEIGHBOURS_LAYERS : 0),
                                      .distance = step->range,
                                      .span_count = span_count,
                                      .spans = crowd->spans,
                                      .wrap = step->wrap,
                                      .extent = &step->extent,
                                      .candidates = step->is_thin ? &crowd->clusters : NULL};
    BURGH_TRY(burgh_neighbours_build(burgh_job_world(job), job, &def, &crowd->index, error));
    uint32_t indexed;
    burgh_neighbours_order(crowd->index, &indexed);
    burgh_avoid_lanes lanes = {.crowd = crowd, .step = step};
    burgh_job_for(job, indexed, AGENTS_PER_JOB, avoid_in_range, &lanes);
    return BURGH_OK;
}
