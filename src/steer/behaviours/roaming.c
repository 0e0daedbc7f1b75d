/* Behaviours that need no goal and no company: go_forward, wander, keep_height and align_up. */
#include "base/random.h"
#include "steer/behaviours/wish.h"

#define WANDER_PURPOSE 0x77616E646572U

static const burgh_field wish_fields[] = {BURGH_WISH_FIELDS};
static const burgh_wish_settings usual_forward = {.weight = 0.3F, .speed_weight = 1, .pace = 1};

static void go_forward(const burgh_batch *batch) {
    const burgh_vectors *headings = burgh_batch_headings(batch);
    for (uint32_t agent = 0; agent < batch->count; agent++) {
        burgh_wish_to_cruise(batch, agent, burgh_vectors_at(headings, agent), 1);
    }
}

typedef struct wander_settings {
    burgh_wish_settings wish;
    float period, wiggle, climb;
} wander_settings;

static const burgh_field wander_fields[] = {
    BURGH_WISH_FIELDS,
    {BURGH_FIELD(wander_settings, period, BURGH_TYPE_FLOAT), .minimum = 0.01, .maximum = 86400,
     .unit = "s", .description = "The time in which it comes round to a wholly new direction."},
    {BURGH_FIELD(wander_settings, wiggle, BURGH_TYPE_FLOAT), .maximum = 2,
     .description = "How much it weaves on the way."},
    {BURGH_FIELD(wander_settings, climb, BURGH_TYPE_FLOAT), .maximum = 1,
     .description = "How freely it climbs and dives, if it flies."}};
static const wander_settings usual_wander = {
    {.weight = 0.15F, .speed_weight = 0.5F, .pace = 1}, .period = 8, .wiggle = 0.3F, .climb = 0.3F};

/* Glides from one random vector to the next as `time` passes each whole number. */
static burgh_vector3 drift(const burgh_batch *batch, uint64_t key, double time) {
    uint64_t knot = (uint64_t)(int64_t)BURGH_MIN(time, 0x1p62);
    float share = (float)BURGH_MIN(time - (double)(int64_t)knot, 1);
    burgh_vector3 from = burgh_random_vector(batch, burgh_random_derive(key, knot));
    burgh_vector3 to = burgh_random_vector(batch, burgh_random_derive(key, knot + 1));
    return burgh_vector3_add(burgh_vector3_scale(from, 1 - share), burgh_vector3_scale(to, share));
}

/* The way is a smooth function of time alone, so it keeps no state and suits any tick length. */
static void wander(const burgh_batch *batch) {
    const wander_settings *settings = batch->parameters;
    double periods = (double)burgh_world_tick(batch->world) * batch->seconds / settings->period;
    for (uint32_t agent = 0; agent < batch->count; agent++) {
        uint64_t key = burgh_batch_random(batch, agent, WANDER_PURPOSE).key;
        double time = periods + burgh_bits_to_unit(key);
        burgh_vector3 weave = burgh_vector3_scale(drift(batch, ~key, time * 5), settings->wiggle);
        burgh_vector3 way = burgh_vector3_add(drift(batch, key, time), weave);
        way.z *= settings->climb;
        burgh_wish_to_cruise(batch, agent, way, 1);
    }
}

typedef struct height_settings {
    burgh_wish_settings wish;
    float height, tolerance;
    bool above_ground;
} height_settings;

static const burgh_field height_fields[] = {
    BURGH_WISH_FIELDS,
    {BURGH_FIELD(height_settings, height, BURGH_TYPE_FLOAT), .minimum = -100000, .maximum = 100000,
     .unit = "m", .description = "The height that it likes."},
    {BURGH_FIELD(height_settings, tolerance, BURGH_TYPE_FLOAT), .minimum = 0.01, .maximum = 100000,
     .unit = "m", .description = "So far from that height, its desire is full."},
    {BURGH_FIELD(height_settings, above_ground, BURGH_TYPE_BOOL),
     .description = "Measures from the ground instead of from z = 0."}};
static const height_settings usual_height = {{.weight = 0.6F, .speed_weight = 0.2F, .pace = 1},
                                             .height = 20,
                                             .tolerance = 10,
                                             .above_ground = true};

static void keep_height(const burgh_batch *batch) {
    const height_settings *settings = batch->parameters;
    const burgh_point3 *positions = burgh_batch_positions(batch);
    const burgh_vectors *headings = burgh_batch_headings(batch);
    float ground[BURGH_BATCH_SIZE];
    burgh_ground_sample(settings->above_ground ? burgh_ground_get(batch->world) : NULL, positions,
                        batch->count, ground, NULL);
    for (uint32_t agent = 0; agent < batch->count && batch->dimensions == 3; agent++) {
        float rise =
            (float)(settings->height + ground[agent] - positions[agent].z) / settings->tolerance;
        burgh_vector3 way = {headings->x[agent], headings->y[agent], rise > 0 ? 1.0F : -1.0F};
        burgh_wish_to_cruise(batch, agent, way, fabsf(rise));
    }
}

static const burgh_wish_settings usual_up = {.weight = 0.4F, .speed_weight = 0, .pace = 1};

/* Movers never roll, so being upright is flying level. */
static void align_up(const burgh_batch *batch) {
    const burgh_vectors *headings = burgh_batch_headings(batch);
    for (uint32_t agent = 0; agent < batch->count; agent++) {
        burgh_vector3 level = {headings->x[agent], headings->y[agent], 0};
        level.x += level.x == 0 && level.y == 0 ? 1.0F : 0.0F;
        burgh_wish_to_cruise(batch, agent, level, 2 * fabsf(headings->z[agent]));
    }
}

burgh_status burgh_steer_add_roaming(burgh_world *world, burgh_steer_setup *setup,
                                     burgh_error *error) {
    const burgh_kind_def kinds[] = {
        {BURGH_WISH_KIND("go_forward", go_forward, wish_fields, usual_forward),
         .description = "Carries on the way that it faces."},
        {BURGH_WISH_KIND("wander", wander, wander_fields, usual_wander),
         .description = "Roams in smooth random curves."},
        {BURGH_WISH_KIND("keep_height", keep_height, height_fields, usual_height),
         .description = "Climbs or dives toward a height.",
         .terms = {{setup->ground, BURGH_RESOURCE}}},
        {BURGH_WISH_KIND("align_up", align_up, wish_fields, usual_up),
         .description = "Levels out, so that its own up is the world's."}};
    return burgh_kinds_install(world, kinds, BURGH_COUNT(kinds), error);
}
