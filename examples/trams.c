/* Adds a result type, a behaviour, a merger and a final component to steering.
 *
 * Trams run along one line, so they have no direction to choose. Each behaviour names a speed limit
 * instead, the merger writes the lowest to a Throttle, and a system of our own moves them. */
#include "trams.h"

#include <stdio.h>
#include <stdlib.h>

/* The result type: an array over the batch for each of its channels. */
typedef struct speed_limits {
    float limit[BURGH_BATCH_SIZE];
} speed_limits;

/* The final component. */
typedef struct throttle {
    float speed;
} throttle;

typedef struct headway {
    float seconds, gap;
} headway;

/* The behaviour: no faster than would close the gap to the tram ahead in some seconds. */
static void keep_headway(const burgh_batch *batch) {
    const headway *wanted = batch->parameters;
    speed_limits *result = batch->result;
    for (uint32_t tram = 0; tram < batch->count; tram++) {
        bool follows = batch->rank_count > 0 && batch->neighbours[0].present[tram] != 0;
        float room = follows ? batch->neighbours[0].distance[tram] : batch->range;
        result->limit[tram] = room > wanted->gap ? (room - wanted->gap) / wanted->seconds : 0;
    }
}

/* The merger: the lowest limit, and at most the tram's own speed. */
static void obey_lowest(const burgh_batch *batch) {
    throttle *throttles = batch->columns[0];
    for (uint32_t tram = 0; tram < batch->count; tram++) {
        float speed = batch->speed[tram];
        for (uint32_t behaviour = 0; behaviour < batch->result_count; behaviour++) {
            const speed_limits *result = batch->results[behaviour];
            speed = result->limit[tram] < speed ? result->limit[tram] : speed;
        }
        throttles[tram].speed = speed;
    }
}

static void drive(burgh_job *job, void *context) {
    const throttle *throttles = burgh_job_read(job, *(const burgh_component *)context);
    burgh_transform *transforms = burgh_job_write(job, BURGH_TRANSFORM);
    double seconds = burgh_world_tick_seconds(burgh_job_world(job));
    for (uint32_t row = 0; row < burgh_job_count(job); row++) {
        transforms[row].position.x += throttles[row].speed * seconds;
    }
}

void check(burgh_status status, const burgh_error *error) {
    if (status != BURGH_OK) {
        (void)fprintf(stderr, "%s\n", error->message);
        exit(EXIT_FAILURE);
    }
}

static burgh_component add_throttle(burgh_world *world, burgh_error *error) {
    static const burgh_field fields[] = {
        {BURGH_FIELD(throttle, speed, BURGH_TYPE_FLOAT), .unit = "m/s"}};
    burgh_component component;
    check(burgh_component_register(world,
                                   BURGH_DEF(burgh_component_def, .name = "Throttle",
                                             .layout = {BURGH_LAYOUT(throttle, fields)}),
                                   &component, error),
          error);
    const burgh_term terms[] = {{component, BURGH_READ}, {BURGH_TRANSFORM, BURGH_WRITE}};
    const burgh_system_def system = {sizeof system,
                                     .name = "trams.drive",
                                     .function = drive,
                                     .context = &component,
                                     .context_size = sizeof component,
                                     .terms = terms,
                                     .term_count = BURGH_COUNT(terms),
                                     .phase = BURGH_PHASE_MOVE};
    check(burgh_system_register(world, &system, NULL, error), error);
    return component;
}

static void add_kinds(burgh_world *world, burgh_component final, burgh_error *error) {
    static const char *const channels[] = {"limit"};
    static const burgh_field fields[] = {
        {BURGH_FIELD(headway, seconds, BURGH_TYPE_FLOAT), .minimum = 1, .maximum = 60, .unit = "s"},
        {BURGH_FIELD(headway, gap, BURGH_TYPE_FLOAT), .maximum = 100, .unit = "m"}};
    static const headway usual = {.seconds = 4, .gap = 10};
    const burgh_result_def type = {sizeof type, BURGH_COUNT(channels), channels, "SpeedLimit"};
    const burgh_kind_def behaviour = {
        sizeof behaviour,
        .name = "keep_headway",
        .result = type.name,
        .function = keep_headway,
        .flags = BURGH_KIND_NEIGHBOURS,
        .parameters = {BURGH_LAYOUT(headway, fields), .defaults = &usual}};
    const burgh_kind_def merger = {sizeof merger,           BURGH_ROLE_MERGER,
                                   .name = "obey_lowest",   .result = type.name,
                                   .function = obey_lowest, .terms = {{final, BURGH_WRITE}}};
    check(burgh_result_register(world, &type, error), error);
    check(burgh_kind_register(world, &behaviour, error), error);
    check(burgh_kind_register(world, &merger, error), error);
}

static void define_tram(burgh_world *world, burgh_error *error) {
    const burgh_steering_part parts[] = {
        {.kind = "keep_headway", BURGH_PARAMETERS({.name = "gap", .number = 12})},
        {BURGH_ROLE_NEIGHBOURS, .kind = "nearest",
         BURGH_PARAMETERS({.name = "distance", .number = 200},
                          {.name = "field_of_view", .number = 30})},
        {BURGH_ROLE_MERGER, .kind = "obey_lowest"},
        {BURGH_ROLE_MOVER, .kind = "none"}};
    const burgh_steering_def asset = {sizeof asset, BURGH_COUNT(parts), parts, "tram"};
    check(burgh_steering_define(world, &asset, error), error);
}

burgh_world *create_tram_world(const burgh_world_def *def, burgh_error *error) {
    burgh_world *world;
    check(burgh_world_create(def, &world, error), error);
    add_kinds(world, add_throttle(world, error), error);
    define_tram(world, error);
    return world;
}

burgh_entity add_tram(burgh_world *world, double x, float speed, burgh_error *error) {
    const burgh_value values[] = {
        {BURGH_TRANSFORM, &(burgh_transform){{x, 0, 0}, {0, 0, 0, 1}}},
        {burgh_component_find(world, "Body"), &(burgh_body){1.2F, speed}}};
    burgh_entity tram;
    check(burgh_entity_create(world, BURGH_NO_ENTITY, values, BURGH_COUNT(values), &tram, error),
          error);
    check(burgh_steering_attach(world, tram, "tram", error), error); /* This adds the Throttle. */
    return tram;
}
