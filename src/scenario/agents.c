/* The keys "agents" and "spawners". */
#include "scenario/stage.h"

#include "assets/asset_file.h"
#include "base/error.h"
#include "base/vector.h"
#include "ecs/install.h"
#include "scenario/scatter.h"
#include "spatial/ground.h"
#include "town/contents.h"

#include <burgh/nav.h>
#include <burgh/steer.h>

#include <math.h>
#include <string.h>

#define SETUP_NAME "scenario.setup"

enum { MAX_SPAWNED = 10000000, SHAPE_ROUND = 1 };

typedef struct agent_keys {
    char name[BURGH_NAME_SIZE], prefab[BURGH_NAME_SIZE];
    burgh_point3 at, goal, goal_offset, velocity;
    float speed, radius;
    bool leave;
} agent_keys;

#define POINT_FIELD(record, member)                                                                \
    BURGH_FIELD(record, member, BURGH_TYPE_RECORD), .layout = &burgh_point3_key_layout

static const burgh_field agent_fields[] = {
    {BURGH_FIELD(agent_keys, name, BURGH_TYPE_TEXT),
     .description = "For paths. A later agent's entity fields, such as Leader, can name an agent."},
    {BURGH_FIELD(agent_keys, prefab, BURGH_TYPE_TEXT),
     .description = "What it starts as a copy of: \"walker\", unless it has \"steering\"."},
    {POINT_FIELD(agent_keys, at), .description = "Where it starts. z counts from the ground."},
    {POINT_FIELD(agent_keys, goal), .description = "Where it goes."},
    {POINT_FIELD(agent_keys, goal_offset), .description = "Its goal, as an offset from its start."},
    {POINT_FIELD(agent_keys, velocity), .description = "At the start, in m/s."},
    {BURGH_FIELD(agent_keys, speed, BURGH_TYPE_FLOAT), .maximum = 1000, .unit = "m/s",
     .description = "How fast it likes to go."},
    {BURGH_FIELD(agent_keys, radius, BURGH_TYPE_FLOAT), .minimum = 0.001, .maximum = 100,
     .unit = "m", .description = "Of its body."},
    {BURGH_FIELD(agent_keys, leave, BURGH_TYPE_BOOL),
     .description = "Whether a walker is removed when it arrives."},
};
static const burgh_layout agent_layout = {BURGH_LAYOUT(agent_keys, agent_fields)};
const burgh_form burgh_agent_form = {.layout = &agent_layout,
                                     .base = &burgh_entity_parts_form,
                                     .alternatives = "goal|goal_offset",
                                     .required = {"at"}};

typedef struct spawner_keys {
    uint32_t count, shape;
    double size[3], spacing;
    burgh_list area;
    float speed_spread;
} spawner_keys;

static const burgh_field spawner_fields[] = {
    {BURGH_FIELD(spawner_keys, count, BURGH_TYPE_UINT32), .maximum = MAX_SPAWNED,
     .description = "How many agents."},
    {BURGH_FIELD(spawner_keys, size, BURGH_TYPE_DOUBLE), .maximum = 1e6, .unit = "m",
     .description = "Of a box whose centre is \"at\"."},
    {BURGH_FIELD(spawner_keys, shape, BURGH_TYPE_UINT32), .choices = "box|round",
     .description = "The whole box, or the disc or ball that fits it."},
    {BURGH_POINTS_FIELD(spawner_keys, area), .description = "Corners, in place of a box."},
    {BURGH_FIELD(spawner_keys, spacing, BURGH_TYPE_DOUBLE), .maximum = 1e4, .unit = "m",
     .description = "The least distance between centres. Unless it is set, a body's width."},
    {BURGH_FIELD(spawner_keys, speed_spread, BURGH_TYPE_FLOAT), .maximum = 1,
     .description = "Speeds vary evenly by up to this share, each way."},
};
static const burgh_layout spawner_layout = {BURGH_LAYOUT(spawner_keys, spawner_fields)};
const burgh_form burgh_spawner_form = {.layout = &spawner_layout,
                                       .base = &burgh_agent_form,
                                       .alternatives = "size,shape|area",
                                       .required = {"count"}};

typedef struct agent_ids {
    burgh_component number, body, walker, goal, velocity;
    burgh_query agents;
    burgh_counter made;
} agent_ids;

/* What all the agents of one entry share. */
typedef struct agent_plan {
    burgh_stage *stage;
    const agent_ids *ids;
    const burgh_node *node;
    agent_keys keys;
    burgh_entity prefab;
} agent_plan;

static const agent_ids *ids_of(const burgh_world *world) {
    return burgh_resource_get(world, burgh_resource_find(world, SETUP_NAME));
}

burgh_status burgh_agents_install(burgh_world *world, burgh_error *error) {
    static const burgh_field number_fields[] = {
        {.name = "number", .type = BURGH_TYPE_UINT32, .size = sizeof(uint32_t)}};
    if (ids_of(world) != NULL) {
        return BURGH_OK;
    }
    agent_ids ids = {.body = burgh_component_find(world, BURGH_BODY_COMPONENT),
                     .walker = burgh_component_find(world, BURGH_WALKER_COMPONENT),
                     .goal = burgh_component_find(world, BURGH_GOAL_COMPONENT),
                     .velocity = burgh_component_find(world, BURGH_VELOCITY_COMPONENT)};
    const burgh_component_row row = {
        &ids.number, BURGH_AGENT_NUMBER,
        "Counts a scenario's agents from 0. It is their id in a trace.",
        .layout = {BURGH_LAYOUT(uint32_t, number_fields)}};
    BURGH_TRY(burgh_install_components(world, &row, 1, error));
    BURGH_TRY(burgh_agents_query(world, ids.number, &ids.agents, error));
    BURGH_TRY(burgh_counter_register(world, BURGH_AGENTS_COUNTER, &ids.made, error));
    return burgh_install_setup(world, SETUP_NAME, &ids, sizeof ids, error);
}

uint32_t burgh_agents_present(const burgh_world *world) {
    const agent_ids *ids = ids_of(world);
    return ids != NULL ? burgh_query_count(world, ids->agents) : 0;
}

static burgh_status read_plan(burgh_stage *stage, const burgh_node *node, agent_plan *plan,
                              burgh_error *error) {
    *plan = (agent_plan){.stage = stage, .ids = ids_of(stage->world), .node = node};
    BURGH_TRY(burgh_form_read(&stage->reader, &burgh_agent_form, node, &plan->keys, error));
    burgh_node prefab = burgh_node_member(node, "prefab");
    if (prefab.value != NULL) {
        /* An earlier agent may well be called after its prefab, and must not stand in for it. */
        plan->prefab = burgh_prefab_find(stage->world, plan->keys.prefab);
        return burgh_entity_pack(plan->prefab) != 0
                   ? BURGH_OK
                   : burgh_reader_entity(&stage->reader, &prefab, &plan->prefab, error);
    }
    if (!burgh_node_has(node, "steering")) {
        plan->prefab = burgh_prefab_find(stage->world, "walker");
    }
    return BURGH_OK;
}

static burgh_point3 above_ground(const burgh_world *world, burgh_point3 place) {
    float height = burgh_ground_height_at(world, (burgh_point2){place.x, place.y});
    return (burgh_point3){place.x, place.y, place.z + height};
}

static bool has_goal(const agent_plan *plan) {
    return burgh_node_has(plan->node, "goal") || burgh_node_has(plan->node, "goal_offset");
}

/* An agent with no goal has its start as one. */
static burgh_point3 goal_from(const agent_plan *plan, burgh_point3 start) {
    burgh_point3 offset = plan->keys.goal_offset;
    return burgh_node_has(plan->node, "goal")
               ? plan->keys.goal
               : (burgh_point3){start.x + offset.x, start.y + offset.y, start.z + offset.z};
}

/* Along its velocity, or else towards its goal, or else at `heading`. */
static burgh_quaternion facing(const agent_plan *plan, burgh_point3 start, double heading) {
    burgh_point3 velocity = plan->keys.velocity, goal = goal_from(plan, start);
    if (velocity.x != 0 || velocity.y != 0) {
        heading = burgh_arctangent(velocity.y, velocity.x);
    } else if (goal.x != start.x || goal.y != start.y) {
        heading = burgh_arctangent(goal.y - start.y, goal.x - start.x);
    }
    return (burgh_quaternion){.z = (float)burgh_sine(heading / 2),
                              .w = (float)burgh_cosine(heading / 2)};
}

/* The size and speed that the keys give, or else those of `model`, an agent or a prefab. */
static burgh_body body_like(const agent_plan *plan, burgh_entity model) {
    const burgh_world *world = plan->stage->world;
    const burgh_walker *walker = burgh_entity_get(world, model, plan->ids->walker);
    const burgh_body *own = burgh_entity_get(world, model, plan->ids->body);
    own = own != NULL ? own : burgh_component_describe(world, plan->ids->body)->layout.defaults;
    burgh_body body =
        walker != NULL ? (burgh_body){.radius = walker->radius, .speed = walker->speed} : *own;
    body.radius = burgh_node_has(plan->node, "radius") ? plan->keys.radius : body.radius;
    body.speed = burgh_node_has(plan->node, "speed") ? plan->keys.speed : body.speed;
    return body;
}

static burgh_status set_goal(const agent_plan *plan, burgh_entity agent, burgh_point3 start,
                             burgh_body body, burgh_error *error) {
    burgh_world *world = plan->stage->world;
    burgh_point3 goal = goal_from(plan, start);
    const burgh_walker *present = burgh_entity_get(world, agent, plan->ids->walker);
    burgh_node leave = burgh_node_member(plan->node, "leave");
    if (present == NULL && plan->keys.leave) {
        return BURGH_NODE_FAIL(&leave, error,
                               "only a walker can leave. Use the prefab \"walker\".");
    }
    if (present == NULL) {
        burgh_goal value = {.position = above_ground(world, goal)};
        return has_goal(plan) ? burgh_entity_set(world, agent, plan->ids->goal, &value, error)
                              : BURGH_OK;
    }
    burgh_walker walker = *present;
    if (has_goal(plan) || (walker.goal.x == 0 && walker.goal.y == 0)) {
        walker.goal = (burgh_point2){goal.x, goal.y};
    }
    walker.speed = body.speed;
    walker.radius = body.radius;
    walker.leave = leave.value != NULL ? plan->keys.leave : walker.leave;
    const burgh_layout *layout = &burgh_component_describe(world, plan->ids->walker)->layout;
    BURGH_TRY(burgh_node_blame(plan->node, burgh_layout_check(layout, &walker, error), error));
    return burgh_entity_set(world, agent, plan->ids->walker, &walker, error);
}

static burgh_status make_agent(const agent_plan *plan, burgh_point3 start, double heading,
                               float pace, burgh_entity *agent, burgh_error *error) {
    burgh_world *world = plan->stage->world;
    uint32_t number = (uint32_t)burgh_counter_get(world, plan->ids->made);
    burgh_transform transform = {above_ground(world, start), facing(plan, start, heading)};
    burgh_value values[] = {{BURGH_TRANSFORM, &transform}, {plan->ids->number, &number}};
    BURGH_TRY(burgh_entity_create(world, plan->prefab, values, BURGH_COUNT(values), agent, error));
    burgh_counter_add(world, plan->ids->made, 1);

    /* A reader of its own, or a million agents would each leave their values in the stage's. */
    burgh_reader reader = {.world = world, .names = plan->stage->names};
    burgh_status status = burgh_entity_parts_read(world, &reader, plan->node, *agent, error);
    burgh_reader_release(&reader);
    BURGH_TRY(status);

    burgh_body body = body_like(plan, *agent);
    body.speed *= pace;
    BURGH_TRY(burgh_entity_set(world, *agent, plan->ids->body, &body, error));
    if (burgh_node_has(plan->node, "velocity")) {
        burgh_point3 given = plan->keys.velocity;
        burgh_vector3 velocity = {(float)given.x, (float)given.y, (float)given.z};
        BURGH_TRY(burgh_entity_set(world, *agent, plan->ids->velocity, &velocity, error));
    }
    return set_goal(plan, *agent, start, body, error);
}

burgh_status burgh_stage_agent(const burgh_node *node, void *context, burgh_error *error) {
    burgh_stage *stage = context;
    agent_plan plan;
    burgh_entity agent;
    BURGH_TRY(burgh_form_require(&burgh_agent_form, node, error));
    BURGH_TRY(read_plan(stage, node, &plan, error));
    json_t *namesake = json_object_get(stage->names, plan.keys.name);
    if (burgh_entity_get(stage->world, burgh_entity_unpack(json_integer_value(namesake)),
                         plan.ids->number) != NULL) {
        return BURGH_NODE_FAIL(node, error, "two agents are named \"%s\". Rename one.",
                               plan.keys.name);
    }
    BURGH_TRY(make_agent(&plan, plan.keys.at, 0, 1, &agent, error));
    if (plan.keys.name[0] != '\0' &&
        json_object_set_new(stage->names, plan.keys.name, json_integer(burgh_entity_pack(agent)))) {
        return BURGH_FAIL_MEMORY(error);
    }
    return BURGH_OK;
}

/* The radius that a steering asset gives its agents' bodies, or else `radius`. */
static float radius_in(const burgh_steering_def *asset, float radius) {
    for (uint32_t index = 0; asset != NULL && index < asset->part_count; index++) {
        const burgh_steering_part *part = &asset->parts[index];
        bool is_body =
            part->role == BURGH_ROLE_COMPONENT && strcmp(part->kind, BURGH_BODY_COMPONENT) == 0;
        for (uint32_t number = 0; is_body && number < part->parameter_count; number++) {
            if (strcmp(part->parameters[number].name, "radius") == 0) {
                radius = (float)part->parameters[number].number;
            }
        }
    }
    return radius;
}

/* Places are chosen before any agent exists, so this foresees the radius that each will get. */
static float radius_to_come(const agent_plan *plan) {
    const burgh_world *world = plan->stage->world;
    float radius = body_like(plan, plan->prefab).radius;
    if (burgh_node_has(plan->node, "radius")) {
        return radius;
    }
    burgh_node components = burgh_node_member(plan->node, "components");
    bool is_walker = burgh_node_has(&components, BURGH_WALKER_COMPONENT) ||
                     burgh_entity_get(world, plan->prefab, plan->ids->walker) != NULL;
    burgh_node sized =
        burgh_node_member(&components, is_walker ? BURGH_WALKER_COMPONENT : BURGH_BODY_COMPONENT);
    if (burgh_node_has(&sized, "radius")) {
        return (float)json_number_value(json_object_get(sized.value, "radius"));
    }
    const char *steering = burgh_node_text(plan->node, "steering");
    if (is_walker || steering == NULL ||
        burgh_entity_get(world, plan->prefab, plan->ids->body) != NULL) {
        return radius;
    }
    return radius_in(burgh_steering_describe(world, burgh_steering_id(steering)), radius);
}

/* A spawner that a setting removed does not count, as it would not if it were taken from the file.
 */
static uint64_t number_of(const burgh_node *spawner) {
    uint64_t number = 0;
    for (size_t index = 0; index < spawner->index; index++) {
        number += burgh_node_item(spawner->parent, index).value != NULL;
    }
    return number;
}

static burgh_scatter scatter_for(const agent_plan *plan, const spawner_keys *keys) {
    float radius = radius_to_come(plan);
    return (burgh_scatter){.centre = plan->keys.at,
                           .size = {keys->size[0], keys->size[1], keys->size[2]},
                           .is_round = keys->shape == SHAPE_ROUND,
                           .polygon = keys->area.items,
                           .corner_count = keys->area.count,
                           .spacing =
                               burgh_node_has(plan->node, "spacing") ? keys->spacing : 2.0 * radius,
                           .clearance = radius,
                           .walls = burgh_walls_get(plan->stage->world)};
}

burgh_status burgh_stage_spawner(const burgh_node *node, void *context, burgh_error *error) {
    burgh_stage *stage = context;
    agent_plan plan;
    spawner_keys keys;
    BURGH_TRY(burgh_form_require(&burgh_spawner_form, node, error));
    BURGH_TRY(read_plan(stage, node, &plan, error));
    BURGH_TRY(burgh_form_read(&stage->reader, &burgh_spawner_form, node, &keys, error));
    if (!burgh_node_has(node, "size") && keys.area.count < 3) {
        return BURGH_NODE_FAIL(node, error,
                               "a spawner needs a \"size\", or an \"area\" of 3 corners or more.");
    }
    burgh_point3 *places = burgh_reader_allocate(&stage->reader, keys.count, sizeof *places);
    if (places == NULL) {
        return BURGH_FAIL_MEMORY(error);
    }
    /* Keyed by the spawner, so that changing one leaves the others' agents where they were. */
    burgh_random random =
        burgh_random_stream(burgh_world_seed(stage->world) + burgh_world_tick(stage->world),
                            burgh_hash_text("scenario.spawner"), number_of(node));
    burgh_scatter scatter = scatter_for(&plan, &keys);
    BURGH_TRY(burgh_node_blame(
        node, burgh_scatter_places(&scatter, &random, keys.count, places, error), error));
    for (uint32_t index = 0; index < keys.count; index++) {
        double heading = burgh_random_unit(&random) * (2 * BURGH_PI);
        float pace = 1 + keys.speed_spread * (float)(2 * burgh_random_unit(&random) - 1);
        burgh_entity agent;
        BURGH_TRY(make_agent(&plan, places[index], heading, pace, &agent, error));
    }
    return BURGH_OK;
}
