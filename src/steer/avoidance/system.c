/* The system "steer.avoid": finds the agents that have anybody near, and steps them as crowds.
 *
 * Clusters cannot affect each other within a tick. So a few hundred agents' worth of small ones
 * make a crowd that one thread reads, steps and writes back within its cache. All the others make
 * one crowd, which the threads share. The outcomes are the same however the agents are split. */
#include "base/error.h"
#include "base/random.h"
#include "spatial/neighbours/clusters.h"
#include "steer/avoidance/agents.h"
#include "steer/avoidance/substeps.h"

#define SCRATCH_RESOURCE "steer.avoidance"
#define SYSTEM_NAME "steer.avoid"

#define JITTER_SECONDS 0.5

enum { THIN_CROWD_ROWS = 384, COPIED_ROWS = 1024 };

typedef struct burgh_avoid_ids {
    burgh_component avoidance, rules, body, desired, velocity, level, goal, path, steering;
    burgh_resource scratch, walls, assets;
    burgh_query agents;
} burgh_avoid_ids;

typedef struct thread_room {
    _Alignas(64) burgh_crowd crowd;
    burgh_substeps substeps;
} thread_room;

/* A resource with no fields: nothing in it outlasts a tick but its memory. */
typedef struct scratch {
    burgh_avoiding_agents agents;
    burgh_clusters clusters;
    BURGH_ARRAY(thread_room) rooms;
} scratch;

typedef struct avoiding {
    const burgh_avoid_ids *ids;
    scratch *memory;
    uint32_t place_count;
    bool is_incomplete, has_movers;
    burgh_crowd_step step;
} avoiding;

/* ---- The survey ---- */

/* Where movers disagree, an axis does not wrap: a seam that an agent does not have would show it
 * neighbours that are not there. */
static void agree_on_wrap(avoiding *now, const burgh_wrap *wrap) {
    burgh_wrap *agreed = &now->step.wrap;
    if (!now->has_movers) {
        now->has_movers = true;
        *agreed = *wrap;
    }
    if (agreed->size.x != wrap->size.x || agreed->centre.x != wrap->centre.x) {
        agreed->size.x = agreed->centre.x = 0;
    }
    if (agreed->size.y != wrap->size.y || agreed->centre.y != wrap->centre.y) {
        agreed->size.y = agreed->centre.y = 0;
    }
    agreed->size.z = agreed->centre.z = 0;
}

static bool wraps(const avoiding *now) {
    return now->step.wrap.size.x > 0 || now->step.wrap.size.y > 0;
}

static void note_movers(burgh_job *job, avoiding *now) {
    const burgh_steering *steering = burgh_job_read(job, now->ids->steering);
    const burgh_assets *assets = burgh_resource_get(burgh_job_world(job), now->ids->assets);
    uint32_t count = steering != NULL ? burgh_job_count(job) : 0;
    for (uint32_t row = 0; row < count && (!now->has_movers || wraps(now)); row++) {
        bool repeats = row > 0 && steering[row].asset == steering[row - 1].asset;
        const burgh_asset *asset = repeats ? NULL : burgh_assets_find(assets, steering[row].asset);
        if (asset != NULL) {
            agree_on_wrap(now, &asset->mover.wrap);
        }
    }
}

static void list_span(burgh_job *job, void *context) {
    avoiding *now = context;
    const burgh_avoid_ids *ids = now->ids;
    const burgh_agent_span span = {.transforms = burgh_job_read(job, BURGH_TRANSFORM),
                                   .bodies = burgh_job_read(job, ids->body),
                                   .avoidances = burgh_job_write(job, ids->avoidance),
                                   .desired = burgh_job_write(job, ids->desired),
                                   .velocities = burgh_job_read(job, ids->velocity),
                                   .levels = burgh_job_read(job, ids->level),
                                   .rules = burgh_job_read(job, ids->rules),
                                   .goals = burgh_job_read(job, ids->goal),
                                   .paths = burgh_job_read(job, ids->path),
                                   .first_place = now->place_count,
                                   .first_row = burgh_job_first(job),
                                   .count = burgh_job_count(job)};
    now->place_count += (uint32_t)burgh_round_up(span.count, BURGH_WIDE_LANES);
    now->step.has_rules |= span.rules != NULL;
    now->is_incomplete |= !BURGH_ARRAY_PUSH(burgh_world_allocator(burgh_job_world(job)),
                                            &now->memory->agents.spans, span);
    if (!now->has_movers || wraps(now)) {
        note_movers(job, now);
    }
}

static bool make_room(const burgh_world *world, scratch *memory, uint32_t places) {
    const burgh_allocator *allocator = burgh_world_allocator(world);
    burgh_avoiding_agents *agents = &memory->agents;
    while (memory->rooms.count < burgh_world_thread_count(world)) {
        if (!BURGH_ARRAY_PUSH(allocator, &memory->rooms, (thread_room){0})) {
            return false;
        }
    }
    agents->x.count = 0;
    if (!BURGH_ARRAY_RESIZE(allocator, &agents->x, places) ||
        !BURGH_ARRAY_RESERVE(allocator, &agents->y, places) ||
        !BURGH_ARRAY_RESERVE(allocator, &agents->span_numbers, places / 8) ||
        !BURGH_ARRAY_RESERVE(allocator, &agents->wanted, places / 8 + sizeof(uint64_t))) {
        return false;
    }
    memset(agents->wanted.items + places / 8, 0, sizeof(uint64_t));
    return true;
}

static void survey_spans(burgh_job *job, void *context) {
    for (uint32_t span = 0; span < burgh_job_count(job); span++) {
        BURGH_WIDE_PICK(burgh_world_simd(burgh_job_world(job)), burgh_agents_survey)
        (context, burgh_job_first(job) + span);
    }
}

static void plan_step(const burgh_world *world, avoiding *now) {
    const burgh_avoiding_agents *agents = &now->memory->agents;
    burgh_crowd_step *step = &now->step;
    step->extent = BURGH_NO_BODIES;
    for (uint32_t span = 0; span < agents->spans.count; span++) {
        const burgh_avoid_needs *needs = &agents->spans.items[span].needs;
        burgh_body_extent_merge(&step->extent, &needs->extent);
        step->range = BURGH_MAX(step->range, needs->distance);
        step->fastest = BURGH_MAX(step->fastest, needs->speed);
        step->nearest = BURGH_MAX(step->nearest, needs->neighbours);
        step->is_any_given_way |= needs->is_any_given_way;
    }
    double seconds = burgh_world_tick_seconds(world);
    double period = fmod((double)burgh_world_tick(world) * seconds / JITTER_SECONDS, UINT32_MAX);
    step->walls = burgh_resource_get(world, now->ids->walls);
    step->simd = burgh_world_simd(world);
    step->tick_seconds = (float)seconds;
    step->step_seconds = (float)(seconds / burgh_substep_count(seconds));
    step->contact_range =
        BURGH_MIN(2 * step->fastest * step->tick_seconds, BURGH_LONGEST_AVOIDING_RANGE);
    step->range = BURGH_MAX(BURGH_MAX(step->range, step->contact_range), BURGH_SMALLEST_AVOIDER);
    step->jitter_key = (uint32_t)burgh_random_family(burgh_world_seed(world), (uint64_t)period);
    step->is_first = true;
}

/* ---- The crowds ---- */

/* Only one with a neighbour in the first step takes more, in which it may meet others that do. */
static bool find_clusters(burgh_job *job, const avoiding *now) {
    const burgh_crowd_step *step = &now->step;
    const burgh_avoiding_agents *agents = &now->memory->agents;
    float inner = step->range + 2 * step->extent.largest_radius;
    float closing = 2 * step->fastest * (step->tick_seconds - step->step_seconds);
    const burgh_flat_places places = {agents->x.items, agents->y.items, now->place_count,
                                      &step->extent,   inner,           inner + closing};
    return !wraps(now) &&
           burgh_clusters_find(&now->memory->clusters, job, &places, agents->wanted.items);
}

static bool take_all_as_one(const burgh_world *world, const avoiding *now) {
    burgh_clusters *clusters = &now->memory->clusters;
    const burgh_avoiding_agents *agents = &now->memory->agents;
    clusters->members.count = clusters->small_count = 0;
    if (!BURGH_ARRAY_RESERVE(burgh_world_allocator(world), &clusters->members, now->place_count)) {
        return false;
    }
    for (uint32_t number = 0; number < agents->spans.count; number++) {
        const burgh_agent_span span = agents->spans.items[number];
        for (uint32_t row = 0; row < span.count; row++) {
            clusters->members.items[span.first_row + row] = span.first_place + row;
        }
        clusters->members.count += span.count;
    }
    return true;
}

static void note_clusters(const burgh_crowd *crowd, const uint32_t *firsts) {
    const burgh_candidates own = crowd->clusters;
    for (uint32_t row = crowd->count, end = row; row-- > 0;) {
        own.firsts[row] = firsts[row] - firsts[0];
        own.ends[row] = end;
        end = own.firsts[row] == row ? row : end;
    }
}

/* Takes the members from `first` up to `end` through the tick. */
static burgh_status avoid_as_a_crowd(burgh_job *job, const avoiding *now, uint32_t first,
                                     uint32_t end, burgh_error *error) {
    const burgh_world *world = burgh_job_world(job);
    const burgh_clusters *clusters = &now->memory->clusters;
    burgh_crowd_step step = now->step;
    step.is_thin = first < clusters->small_count;
    /* A large crowd keeps to one room, whichever thread runs the system. */
    thread_room *room = &now->memory->rooms.items[step.is_thin ? burgh_job_thread(job) : 0];
    burgh_crowd *crowd = &room->crowd;
    if (!burgh_crowd_resize(crowd, burgh_world_allocator(world), end - first)) {
        return BURGH_FAIL_MEMORY(error);
    }
    burgh_crowd_copy copy = {world, &now->memory->agents, clusters->members.items + first, crowd};
    burgh_crowd_share_rows(job, &step, crowd->count, COPIED_ROWS, burgh_agents_read, &copy);
    if (step.is_thin) {
        note_clusters(crowd, clusters->firsts.items + first);
        burgh_crowd_prefetch_walls(crowd, &step);
    }
    BURGH_TRY(burgh_crowd_avoid(crowd, job, &step, error));
    BURGH_TRY(burgh_substeps_take(&room->substeps, crowd, job, step, error));
    burgh_crowd_share_rows(job, &step, crowd->count, COPIED_ROWS, burgh_agents_write, &copy);
    return BURGH_OK;
}

/* The job has the clusters that end among its rows. */
static void avoid_in_clusters(burgh_job *job, void *context) {
    const avoiding *now = context;
    const uint32_t *firsts = now->memory->clusters.firsts.items + burgh_job_first(job);
    burgh_error error;
    burgh_status status =
        avoid_as_a_crowd(job, now, firsts[0], firsts[burgh_job_count(job)], &error);
    if (status != BURGH_OK) {
        burgh_job_fail(job, status, error.message);
    }
}

static burgh_status avoid_for_a_tick(burgh_job *job, const burgh_avoid_ids *ids,
                                     burgh_error *error) {
    burgh_world *world = burgh_job_world(job);
    scratch *memory = burgh_resource_edit(world, ids->scratch);
    avoiding now = {.ids = ids, .memory = memory};
    memory->agents.spans.count = 0;
    /* No query has more rows than this grain, so the spans come in order, on this thread. */
    burgh_job_each(job, ids->agents, UINT32_MAX, list_span, &now);
    if (now.is_incomplete || !make_room(world, memory, now.place_count)) {
        return BURGH_FAIL_MEMORY(error);
    }
    uint32_t span_count = memory->agents.spans.count;
    burgh_job_for(job, span_count, now.place_count > BURGH_ROWS_IN_CACHE ? 1 : span_count,
                  survey_spans, &memory->agents);
    plan_step(world, &now);
    if (!find_clusters(job, &now) && !take_all_as_one(world, &now)) {
        return BURGH_FAIL_MEMORY(error);
    }
    const burgh_clusters *clusters = &memory->clusters;
    burgh_job_for(job, clusters->small_count, THIN_CROWD_ROWS, avoid_in_clusters, &now);
    return clusters->members.count > clusters->small_count
               ? avoid_as_a_crowd(job, &now, clusters->small_count, clusters->members.count, error)
               : BURGH_OK;
}

static void avoid(burgh_job *job, void *context) {
    burgh_error error;
    burgh_status status = avoid_for_a_tick(job, context, &error);
    if (status != BURGH_OK) {
        burgh_job_fail(job, status, error.message);
    }
}

/* ---- Installing ---- */

static const burgh_field avoidance_fields[] = {
    {BURGH_FIELD(burgh_avoidance, model, BURGH_TYPE_UINT8), .maximum = BURGH_AVOIDANCE_ORCA,
     .choices = "pedestrian|orca",
     .description = "People slow down in a crowd. ORCA agents keep their speed."},
    {BURGH_FIELD(burgh_avoidance, distance, BURGH_TYPE_FLOAT),
     .maximum = BURGH_LONGEST_AVOIDING_RANGE, .unit = "m",
     .description = "The gap between bodies within which it minds others."},
    {BURGH_FIELD(burgh_avoidance, time_gap, BURGH_TYPE_FLOAT), .maximum = 10, .unit = "s",
     .description = "How far a pedestrian keeps behind the one ahead."},
    {BURGH_FIELD(burgh_avoidance, horizon, BURGH_TYPE_FLOAT), .maximum = 60, .unit = "s",
     .description = "For how long an ORCA agent's velocity must be safe."},
    {BURGH_FIELD(burgh_avoidance, stalled, BURGH_TYPE_FLOAT), .maximum = BURGH_LONGEST_STALL,
     .unit = "s", .description = "Kept by the system: how long it has been getting nowhere."},
    {BURGH_FIELD(burgh_avoidance, opposed, BURGH_TYPE_FLOAT), .maximum = 1,
     .description = "Kept by the system: how thick the oncoming stream is."},
    {BURGH_FIELD(burgh_avoidance, resting, BURGH_TYPE_BOOL),
     .description = "Kept by the system: it has arrived, or has settled as near as it can get."},
    {BURGH_FIELD(burgh_avoidance, giving_way, BURGH_TYPE_UINT8), .flags = BURGH_FIELD_ADDED,
     .description = "Kept by the system: not 0 while it lets somebody by."},
};

static const burgh_field rules_fields[] = {
    {BURGH_FIELD(burgh_avoidance_rules, priority, BURGH_TYPE_UINT8),
     .description = "Those with less get out of its path."},
    {BURGH_FIELD(burgh_avoidance_rules, layer, BURGH_TYPE_UINT8), .maximum = 31,
     .description = "The layer that it is on, for others to ignore."},
    {BURGH_FIELD(burgh_avoidance_rules, ignores, BURGH_TYPE_UINT32),
     .description = "The sum of 2 to the power of each layer that it takes no notice of."},
};

static void release_scratch(const burgh_allocator *allocator, void *resource) {
    scratch *memory = resource;
    for (uint32_t room = 0; room < memory->rooms.count; room++) {
        burgh_crowd_release(&memory->rooms.items[room].crowd, allocator);
        burgh_substeps_release(&memory->rooms.items[room].substeps, allocator);
    }
    burgh_clusters_release(&memory->clusters, allocator);
    const burgh_avoiding_agents *agents = &memory->agents;
    void *blocks[] = {memory->rooms.items, agents->spans.items, agents->span_numbers.items,
                      agents->x.items,     agents->y.items,     agents->wanted.items};
    for (uint32_t block = 0; block < BURGH_COUNT(blocks); block++) {
        burgh_release(allocator, blocks[block]);
    }
}

static burgh_status register_data(burgh_world *world, burgh_avoid_ids *ids, burgh_error *error) {
    burgh_steer_setup *setup;
    BURGH_TRY(burgh_steer_setup_edit(world, "burgh_avoidance_install", &setup, error));
    *ids = (burgh_avoid_ids){.body = setup->body,
                             .desired = setup->desired_velocity,
                             .velocity = setup->velocity,
                             .level = setup->level,
                             .goal = setup->goal,
                             .path = setup->path,
                             .steering = setup->steering,
                             .assets = setup->assets,
                             .walls = setup->walls};
    static const burgh_avoidance usual = BURGH_USUAL_AVOIDANCE;
    const burgh_component_row rows[] = {
        {&ids->avoidance, BURGH_AVOIDANCE_COMPONENT, "It keeps clear of the others that have this.",
         .layout = {BURGH_LAYOUT(burgh_avoidance, avoidance_fields), .defaults = &usual}},
        {&ids->rules, BURGH_AVOIDANCE_RULES_COMPONENT,
         "Who gives way to it, and whom it passes through.",
         .layout = {BURGH_LAYOUT(burgh_avoidance_rules, rules_fields)}}};
    BURGH_TRY(burgh_install_components(world, rows, BURGH_COUNT(rows), error));
    setup->avoidance = ids->avoidance;
    return burgh_install_resource(world,
                                  BURGH_DEF(burgh_resource_def, .name = SCRATCH_RESOURCE,
                                            .layout = {.size = sizeof(scratch)},
                                            .release = release_scratch),
                                  &ids->scratch, error);
}

burgh_status burgh_avoidance_install(burgh_world *world, burgh_error *error) {
    BURGH_TRY(burgh_steer_install(world, error));
    if (burgh_system_find(world, SYSTEM_NAME) != 0) {
        return BURGH_OK;
    }
    burgh_avoid_ids ids;
    BURGH_TRY(register_data(world, &ids, error));
    const burgh_term terms[] = {{BURGH_TRANSFORM, BURGH_READ},
                                {ids.body, BURGH_READ},
                                {ids.avoidance, BURGH_WRITE},
                                {ids.desired, BURGH_WRITE | BURGH_OPTIONAL},
                                {ids.velocity, BURGH_OPTIONAL},
                                {ids.level, BURGH_OPTIONAL},
                                {ids.goal, BURGH_OPTIONAL},
                                {ids.path, BURGH_OPTIONAL},
                                {ids.steering, BURGH_OPTIONAL},
                                {ids.rules, BURGH_OPTIONAL},
                                {BURGH_DELETED, BURGH_WITHOUT},
                                {BURGH_TEMP, BURGH_WITHOUT},
                                {burgh_steer_setup_get(world)->unspawned, BURGH_WITHOUT},
                                {BURGH_TRANSFORM, BURGH_LOOKUP},
                                {ids.walls, BURGH_RESOURCE},
                                {ids.assets, BURGH_RESOURCE},
                                {ids.scratch, BURGH_RESOURCE | BURGH_WRITE}};
    enum { TERMS_BEYOND_THE_QUERY = 4 };
    BURGH_TRY(burgh_query_register(world, terms, BURGH_COUNT(terms) - TERMS_BEYOND_THE_QUERY,
                                   &ids.agents, error));
    const burgh_system_def def = {.flags = BURGH_SYSTEM_ONCE,
                                  .name = SYSTEM_NAME,
                                  .function = avoid,
                                  .terms = terms,
                                  .term_count = BURGH_COUNT(terms),
                                  .phase = BURGH_PHASE_AVOID};
    return burgh_install_systems(world, &def, 1, &ids, sizeof ids, error);
}
