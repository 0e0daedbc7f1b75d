/* Who is steered and who is routed: the town's setting, and the circles in which all are steered.
 */
#include "town/trips/trips.h"

#include "base/error.h"
#include "base/float_mode.h"

/* Metres beyond a circle at which steering lets go, so that nobody on its edge goes to and fro. */
#define FOCUS_MARGIN 4.0

#define LARGEST_METRES 1e7

/* The resource "town.focus". */
typedef struct focus_state {
    burgh_list circles;
} focus_state;

static const burgh_field circle_fields[] = {
    {BURGH_FIELD(burgh_focus_circle, centre, BURGH_TYPE_DOUBLE), .unit = "m"},
    {BURGH_FIELD(burgh_focus_circle, radius, BURGH_TYPE_DOUBLE), .unit = "m"}};
static const burgh_layout circle_layout = {BURGH_LAYOUT(burgh_focus_circle, circle_fields)};
static const burgh_field focus_fields[] = {{BURGH_FIELD(focus_state, circles, BURGH_TYPE_RECORD),
                                            .flags = BURGH_FIELD_LIST, .layout = &circle_layout}};

static const burgh_list *circles_of(const burgh_world *world, const burgh_town_ids *ids) {
    return &((const focus_state *)burgh_resource_get(world, ids->focus))->circles;
}

static bool is_within(const burgh_list *circles, burgh_point2 point, double margin) {
    const burgh_focus_circle *circle = circles->items;
    for (uint32_t index = 0; index < circles->count; index++, circle++) {
        double x = point.x - circle->centre.x, y = point.y - circle->centre.y;
        if (x * x + y * y <= (circle->radius + margin) * (circle->radius + margin)) {
            return true;
        }
    }
    return false;
}

static bool steers_everyone(const burgh_world *world, const burgh_town_ids *ids) {
    return burgh_town_life(world, ids)->movement != BURGH_MOVEMENT_ROUTED;
}

static void start_steering(burgh_commands *commands, const burgh_town_ids *ids,
                           burgh_entity creature) {
    const burgh_steering steering = {burgh_steering_id(BURGH_TOWNSFOLK_ASSET)};
    burgh_commands_set(commands, creature, ids->steering, &steering);
}

void burgh_creature_set_moving(const burgh_world *world, const burgh_town_ids *ids,
                               burgh_commands *commands, burgh_entity creature,
                               burgh_point2 place) {
    if (steers_everyone(world, ids) || is_within(circles_of(world, ids), place, 0)) {
        start_steering(commands, ids, creature);
    } else {
        burgh_commands_set(commands, creature, ids->passage, &(burgh_passage){.ahead = 0});
        burgh_commands_set(commands, creature, ids->velocity, &(burgh_vector3){0, 0, 0});
    }
}

static void enter_focus(burgh_job *job, void *context) {
    const burgh_town_ids *ids = context;
    const burgh_list *circles = circles_of(burgh_job_world(job), ids);
    const burgh_transform *places = burgh_job_read(job, BURGH_TRANSFORM);
    bool takes_all = steers_everyone(burgh_job_world(job), ids);
    uint32_t count = takes_all || circles->count > 0 ? burgh_job_count(job) : 0;
    for (uint32_t row = 0; row < count; row++) {
        if (takes_all || is_within(circles, burgh_ground_point(&places[row]), 0)) {
            start_steering(burgh_job_commands(job, row), ids, burgh_job_entity(job, row));
        }
    }
}

/* A creature with an asset of the host's is left to it, and one that a wall holds up stays held. */
static void leave_focus(burgh_job *job, void *context) {
    const burgh_town_ids *ids = context;
    const burgh_world *world = burgh_job_world(job);
    const burgh_town_settings *settings = burgh_resource_get(world, ids->settings);
    if (steers_everyone(world, ids) || settings->host_parts & BURGH_TOWN_MOVEMENT) {
        return;
    }
    const burgh_list *circles = circles_of(world, ids);
    const burgh_transform *places = burgh_job_read(job, BURGH_TRANSFORM);
    const burgh_steering *steerings = burgh_job_read(job, ids->steering);
    const burgh_trip *trips = burgh_job_read(job, ids->trip);
    uint32_t townsfolk = burgh_steering_id(BURGH_TOWNSFOLK_ASSET);
    for (uint32_t row = 0, count = burgh_job_count(job); row < count; row++) {
        if (!is_within(circles, burgh_ground_point(&places[row]), FOCUS_MARGIN) &&
            steerings[row].asset == townsfolk && !trips[row].walled) {
            burgh_commands *commands = burgh_job_commands(job, row);
            burgh_entity creature = burgh_job_entity(job, row);
            burgh_commands_remove(commands, creature, ids->steering);
            burgh_commands_remove(commands, creature, ids->desired_velocity);
            burgh_commands_remove(commands, creature, ids->avoidance);
            burgh_commands_set(commands, creature, ids->passage, &(burgh_passage){.ahead = 0});
        }
    }
}

static burgh_status check_circles(const burgh_focus_circle *circles, uint32_t count,
                                  burgh_error *error) {
    if (count > BURGH_MAX_FOCUS_CIRCLES) {
        return BURGH_FAIL(error, BURGH_ERROR_LIMIT, "a town has at most %u focus circles, not %u.",
                          BURGH_MAX_FOCUS_CIRCLES, count);
    }
    for (uint32_t index = 0; index < count; index++) {
        const burgh_focus_circle *circle = &circles[index];
        if (!(fabs(circle->centre.x) <= LARGEST_METRES &&
              fabs(circle->centre.y) <= LARGEST_METRES && circle->radius > 0 &&
              circle->radius <= LARGEST_METRES)) {
            return BURGH_FAIL(error, BURGH_ERROR_INVALID_ARGUMENT,
                              "focus circle %u is at (%g, %g) with a radius of %g m. The radius "
                              "must be above 0, and none of the three beyond %g m.",
                              index + 1, circle->centre.x, circle->centre.y, circle->radius,
                              LARGEST_METRES);
        }
    }
    return BURGH_OK;
}

static burgh_status set_focus(burgh_world *world, const burgh_focus_circle *circles, uint32_t count,
                              burgh_error *error) {
    const burgh_town_ids *ids;
    BURGH_TRY(burgh_town_require_idle(world, &ids, error));
    BURGH_TRY(burgh_require_argument(circles != NULL || count == 0, "burgh_town_set_focus",
                                     "circles", error));
    BURGH_TRY(check_circles(circles, count, error));
    focus_state *focus = burgh_resource_edit(world, ids->focus);
    return burgh_list_fill(world, &focus->circles, circles, sizeof *circles, count, error);
}

burgh_status burgh_town_set_focus(burgh_world *world, const burgh_focus_circle *circles,
                                  uint32_t count, burgh_error *error) {
    BURGH_RETURN_IN_IEEE_MODE(set_focus(world, circles, count, error));
}

uint32_t burgh_town_focus(const burgh_world *world, burgh_focus_circle *circles,
                          uint32_t capacity) {
    const burgh_town_ids *ids = burgh_town_find(world);
    if (ids == NULL) {
        return 0;
    }
    const burgh_list *held = circles_of(world, ids);
    for (uint32_t index = 0; circles != NULL && index < BURGH_MIN(capacity, held->count); index++) {
        circles[index] = ((const burgh_focus_circle *)held->items)[index];
    }
    return held->count;
}

static burgh_status rebuild_focus(burgh_world *world, void *resource, burgh_error *error) {
    (void)world;
    const focus_state *focus = resource;
    return check_circles(focus->circles.items, focus->circles.count, error) == BURGH_OK
               ? BURGH_OK
               : BURGH_ERROR_BAD_DATA;
}

burgh_status burgh_focus_register_state(burgh_world *world, burgh_town_ids *ids,
                                        burgh_error *error) {
    return burgh_install_resource(world,
                                  BURGH_DEF(burgh_resource_def, .name = "town.focus",
                                            .layout = {BURGH_LAYOUT(focus_state, focus_fields)},
                                            .rebuild = rebuild_focus),
                                  &ids->focus, error);
}

burgh_status burgh_focus_register(burgh_world *world, const burgh_town_ids *ids,
                                  burgh_error *error) {
    const burgh_system_def systems[] = {
        {.name = "town.enter_focus",
         .function = enter_focus,
         .phase = BURGH_PHASE_OBSERVE,
         .interval = BURGH_BEAT_INTERVAL,
         .offset = BURGH_BEAT_OFFSET,
         BURGH_TERMS({ids->passage, BURGH_READ}, {BURGH_TRANSFORM, BURGH_READ},
                     {ids->steering, BURGH_WITHOUT}, {ids->pets.unspawned, BURGH_WITHOUT},
                     BURGH_IN_PLAY, {ids->daily_life, BURGH_SINGLETON | BURGH_OPTIONAL},
                     {ids->focus, BURGH_RESOURCE})},
        {.name = "town.leave_focus",
         .function = leave_focus,
         .phase = BURGH_PHASE_OBSERVE,
         .interval = BURGH_BEAT_INTERVAL,
         .offset = BURGH_BEAT_OFFSET,
         BURGH_TERMS({ids->trip, BURGH_READ}, {ids->steering, BURGH_READ},
                     {ids->velocity, BURGH_READ}, {BURGH_TRANSFORM, BURGH_READ},
                     {ids->passage, BURGH_WITHOUT}, {ids->pets.unspawned, BURGH_WITHOUT},
                     BURGH_IN_PLAY, {ids->daily_life, BURGH_SINGLETON | BURGH_OPTIONAL},
                     {ids->focus, BURGH_RESOURCE}, {ids->settings, BURGH_RESOURCE})}};
    return burgh_install_systems(world, systems, BURGH_COUNT(systems), ids, sizeof *ids, error);
}
