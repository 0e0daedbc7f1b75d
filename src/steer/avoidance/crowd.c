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

typedef struct shared_work {
    burgh_row_work *work;
    void *context;
} shared_work;

static void work_on_share(burgh_job *job, void *context) {
    const shared_work *shared = context;
    shared->work(shared->context, burgh_job_first(job), burgh_job_count(job));
}

void burgh_crowd_share_rows(burgh_job *job, const burgh_crowd_step *step, uint32_t count,
                            uint32_t grain, burgh_row_work *work, void *context) {
    if (step->is_thin) {
        work(context, 0, count);
    } else {
        burgh_job_for(job, count, grain, work_on_share, &(shared_work){work, context});
    }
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

static burgh_settling rest_of(const burgh_avoid_lanes *lanes, uint32_t lane) {
    const burgh_crowd *crowd = lanes->crowd;
    uint32_t row = lanes->rows[lane];
    uint32_t column = lanes->first + lane;
    pair two = {.agent = &crowd->avoiders[row]};
    if (!two.agent->resting && two.agent->stalled < BURGH_SETTLING_SECONDS) {
        return BURGH_NOT_SETTLED;
    }
    two.place =
        (burgh_point2){crowd->transforms[row].position.x, crowd->transforms[row].position.y};
    two.goal = nearest_image(&lanes->step->wrap, two.agent->goal, two.place);
    burgh_settling rest = BURGH_NOT_SETTLED;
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
                return BURGH_MAKING_WAY;
            }
            rest = BURGH_SETTLED;
        }
    }
    return rest;
}

/* ---- A step ---- */

static float wall_reach(float step_seconds, const burgh_avoider *agent) {
    return agent->radius + agent->speed * BURGH_MAX(BURGH_WALL_SECONDS, step_seconds);
}

static bool is_idle_pedestrian(const burgh_avoider *agent) {
    return agent->wish.x == 0 && agent->wish.y == 0 && agent->model == BURGH_AVOIDANCE_PEDESTRIAN;
}

BURGH_INLINE void set_area(burgh_screened_areas *areas, size_t column, const burgh_crowd *crowd,
                           float step_seconds, uint32_t row) {
    areas->x[column] = (float)crowd->transforms[row].position.x;
    areas->y[column] = (float)crowd->transforms[row].position.y;
    areas->reach[column] = wall_reach(step_seconds, &crowd->avoiders[row]);
}

static uint64_t near_walls(const burgh_crowd_step *step, const burgh_screened_areas *areas,
                           uint32_t count) {
    return BURGH_WIDE_PICK(step->simd, burgh_screen_suspects)(&step->walls->index.screen, areas,
                                                              count);
}

void burgh_crowd_prefetch_walls(const burgh_crowd *crowd, const burgh_crowd_step *step) {
    if (!burgh_wall_index_is_large(&step->walls->index)) {
        return;
    }
    burgh_wall_spot spots[2 * BURGH_BATCH_SIZE];
    uint32_t spot_count = 0;
    for (uint32_t first = 0; first < crowd->count; first += BURGH_BATCH_SIZE) {
        if (spot_count > BURGH_BATCH_SIZE) {
            burgh_walls_prefetch(step->walls, spots, spot_count);
            spot_count = 0;
        }
        burgh_screened_areas areas;
        uint32_t count = BURGH_MIN(crowd->count - first, BURGH_BATCH_SIZE);
        for (uint32_t column = 0; column < BURGH_BATCH_SIZE; column++) {
            set_area(&areas, column, crowd, step->step_seconds,
                     first + BURGH_MIN(column, count - 1));
        }
        for (uint64_t left = near_walls(step, &areas, count); left != 0; left &= left - 1) {
            uint32_t column = burgh_lowest_bit(left);
            const burgh_avoider *agent = &crowd->avoiders[first + column];
            spots[spot_count] = (burgh_wall_spot){areas.x[column], areas.y[column], agent->level};
            spot_count += !is_idle_pedestrian(agent);
        }
    }
    burgh_walls_prefetch(step->walls, spots, spot_count);
}

static void find_walls(burgh_avoid_lanes *lanes, uint32_t lane) {
    uint32_t row = lanes->rows[lane];
    const burgh_avoider *agent = &lanes->crowd->avoiders[row];
    burgh_nearby_wall nearby[BURGH_AVOIDED_WALLS];
    uint32_t count =
        burgh_walls_near(lanes->step->walls, lanes->crowd->transforms[row].position, agent->level,
                         wall_reach(lanes->step->step_seconds, agent), nearby, BURGH_AVOIDED_WALLS);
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
                (uint8_t)(lanes->step->is_first ? rest_of(lanes, lane) : BURGH_NOT_SETTLED);
        }
    }
}

/* A batch of agents that have looked around. Sets of them have a bit for each column. */
typedef struct batch {
    uint32_t count, rank_count;
    uint32_t rows[BURGH_BATCH_SIZE]; /* Lanes after the last agent repeat it. */
    float radius[BURGH_BATCH_SIZE];
    burgh_neighbour_rank ranks[BURGH_ORCA_NEIGHBOURS];
    burgh_vectors velocities;
    uint64_t present, in_company, near_walls, orca;
} batch;

_Static_assert(BURGH_BATCH_SIZE <= BURGH_SCREENED_AREAS, "a batch is screened in one call");

/* A pedestrian with no wish walks only to make way for somebody who is stalled. Otherwise no wall
 * can change its step, which spares those who wait at their doors the search. */
static bool stands_whatever_the_walls(const burgh_crowd *crowd, const batch *agents,
                                      uint32_t column) {
    bool stands = is_idle_pedestrian(&crowd->avoiders[agents->rows[column]]);
    for (const burgh_neighbour_rank *rank = agents->ranks;
         stands && rank < agents->ranks + agents->rank_count && rank->present[column] > 0; rank++) {
        stands = crowd->avoiders[rank->id[column]].stalled == 0;
    }
    return stands;
}

/* An agent has company if its nearest neighbour is one that it minds, or might touch. The search
 * reaches as far as anybody needs, and what others need must not change an agent's step. */
static void sort_out(const burgh_crowd *crowd, const burgh_crowd_step *step, batch *agents) {
    const burgh_neighbour_rank *nearest = agents->ranks;
    const float contact_range = step->contact_range;
    const float step_seconds = step->step_seconds;
    burgh_screened_areas areas;
    uint64_t present = 0, minding = 0, orca = 0;
    for (size_t column = burgh_round_up(agents->count, BURGH_WIDE_LANES); column-- > 0;) {
        const burgh_avoider *agent = &crowd->avoiders[agents->rows[column]];
        float gap = nearest->distance[column] - nearest->radius[column] - agent->radius;
        present = 2 * present + (burgh_float_bits(nearest->present[column]) != 0);
        minding = 2 * minding + (gap <= BURGH_MAX(agent->distance, contact_range));
        orca = 2 * orca + (agent->model == BURGH_AVOIDANCE_ORCA);
        agents->radius[column] = agent->radius;
        set_area(&areas, column, crowd, step_seconds, agents->rows[column]);
    }
    agents->present = present;
    agents->in_company = present & minding;
    agents->orca = orca;
    agents->near_walls = agents->in_company & near_walls(step, &areas, agents->count);
    for (uint64_t left = agents->near_walls; left != 0; left &= left - 1) {
        uint32_t column = burgh_lowest_bit(left);
        agents->near_walls ^= (uint64_t)stands_whatever_the_walls(crowd, agents, column) << column;
    }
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

static void give_way_in_lanes(burgh_avoid_lanes *lanes, uint64_t columns) {
    for (uint32_t left = in_lanes(lanes, columns); left != 0; left &= left - 1) {
        uint32_t lane = burgh_lowest_bit(left);
        lanes->crowd->outcomes[lanes->rows[lane]].giving_way = burgh_giving_way_of(lanes, lane);
    }
}

static void avoid_in_lanes(burgh_avoid_lanes *lanes, const batch *agents) {
    lanes->wall_count = 0;
    for (uint32_t left = in_lanes(lanes, agents->near_walls); left != 0; left &= left - 1) {
        find_walls(lanes, burgh_lowest_bit(left));
    }
    if (lanes->step->has_rules) {
        share_out_efforts(lanes);
    }
    burgh_lane_outcomes chosen;
    uint32_t pedestrians = in_lanes(lanes, agents->in_company & ~agents->orca);
    if (pedestrians != 0) {
        BURGH_WIDE_PICK(lanes->step->simd, burgh_pedestrians_avoid)(lanes, &chosen);
        store_outcomes(lanes, pedestrians, &chosen);
    }
    uint32_t others = in_lanes(lanes, agents->in_company & agents->orca);
    if (others != 0) {
        BURGH_WIDE_PICK(lanes->step->simd, burgh_orca_avoid)(lanes, &chosen);
        store_outcomes(lanes, others, &chosen);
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

/* A dense crowd's batch lies all over its columns, so all that it will touch is asked for at once.
 */
BURGH_INLINE void prefetch_batch(const burgh_crowd *crowd, const batch *agents) {
    for (uint32_t column = 0; column < agents->count; column++) {
        uint32_t row = agents->rows[column];
        BURGH_PREFETCH(&crowd->avoiders[row]);
        BURGH_PREFETCH(&crowd->transforms[row].position.y);
        BURGH_PREFETCH(&crowd->outcomes[row]);
    }
    for (uint32_t rank = 0; rank < agents->rank_count; rank++) {
        for (uint32_t column = 0; column < agents->count; column++) {
            BURGH_PREFETCH(&crowd->avoiders[agents->ranks[rank].id[column]]);
        }
    }
}

static void avoid_in_batch(const burgh_crowd *crowd, const burgh_crowd_step *step, batch *agents) {
    if (!step->is_thin) {
        prefetch_batch(crowd, agents);
    }
    sort_out(crowd, step, agents);
    burgh_avoid_lanes lanes;
    lanes.crowd = crowd;
    lanes.step = step;
    lanes.ranks = agents->ranks;
    lanes.velocities = &agents->velocities;
    for (lanes.first = 0; lanes.first < agents->count; lanes.first += BURGH_WIDE_LANES) {
        lanes.rows = agents->rows + lanes.first;
        lanes.radius = agents->radius + lanes.first;
        lanes.rank_count = ranks_in_use(agents->ranks, agents->rank_count, lanes.first);
        avoid_in_lanes(&lanes, agents);
        if (step->is_first) {
            /* Without priorities, giving way begins only between walls. */
            give_way_in_lanes(&lanes,
                              step->is_any_given_way ? agents->present : agents->near_walls);
        }
    }
}

typedef struct stepping_crowd {
    const burgh_crowd *crowd;
    const burgh_crowd_step *step;
} stepping_crowd;

static void avoid_in_range(void *context, uint32_t first, uint32_t count) {
    const stepping_crowd now = *(const stepping_crowd *)context;
    batch agents;
    uint32_t indexed;
    const uint32_t *order = burgh_neighbours_order(now.crowd->index, &indexed);
    for (uint32_t end = first + count; first < end; first += BURGH_BATCH_SIZE) {
        agents.count = BURGH_MIN(end - first, BURGH_BATCH_SIZE);
        for (size_t column = 0; column < BURGH_WIDE_LANES; column++) {
            agents.rows[(agents.count - 1) / BURGH_WIDE_LANES * BURGH_WIDE_LANES + column] =
                order[first + agents.count - 1];
        }
        memcpy(agents.rows, order + first, agents.count * sizeof *order);
        uint32_t ignores[BURGH_BATCH_SIZE];
        for (uint32_t column = 0; now.step->has_rules && column < BURGH_BATCH_SIZE; column++) {
            ignores[column] = now.crowd->manners[agents.rows[column % agents.count]].ignores;
        }
        burgh_neighbour_search search = {.ignores = now.step->has_rules ? ignores : NULL,
                                         .first = first,
                                         .count = agents.count,
                                         .nearest = now.step->nearest,
                                         .velocities = &agents.velocities};
        agents.rank_count = burgh_neighbours_find(now.crowd->index, &search, agents.ranks);
        if (agents.rank_count > 0) {
            avoid_in_batch(now.crowd, now.step, &agents);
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
    burgh_crowd_share_rows(job, step, indexed, AGENTS_PER_JOB, avoid_in_range,
                           &(stepping_crowd){crowd, step});
    return BURGH_OK;
}
