/* The agents that are out in a world. */
#include "report/observe/agent_list.h"

#include "base/bits.h"
#include "base/error.h"
#include "ecs/poses.h"
#include "town/contents.h"
#include "traffic/traffic.h"

#include <burgh/io.h>
#include <burgh/steer.h>

#include <string.h>

typedef struct count {
    burgh_agent_list *agent_list;
    burgh_component body, velocity, steering, number, pet, person, vehicle;
    uint32_t asset; /* The last one met, and whether it moves its agents. */
    bool has_mover;
} count;

static bool has_mover(const burgh_world *world, uint32_t id) {
    const burgh_steering_def *asset = burgh_steering_describe(world, id);
    for (uint32_t index = 0; asset != NULL && index < asset->part_count; index++) {
        if (asset->parts[index].role == BURGH_ROLE_MOVER) {
            return strcmp(asset->parts[index].kind, "none") != 0;
        }
    }
    return false;
}

static const char *prefab_name(const burgh_world *world, const burgh_entity *prefab) {
    const burgh_prefab *named =
        prefab != NULL ? burgh_entity_get(world, *prefab, BURGH_PREFAB) : NULL;
    return named != NULL ? named->name : "agent";
}

static void count_rows(burgh_job *job, void *context) {
    count *all = context;
    const burgh_world *world = burgh_job_world(job);
    const burgh_transform *transforms = burgh_job_poses(job);
    const burgh_body *bodies = burgh_job_read(job, all->body);
    const burgh_vector3 *velocities = burgh_job_read(job, all->velocity);
    const burgh_steering *steering = burgh_job_read(job, all->steering);
    const uint32_t *numbers = burgh_job_read(job, all->number);
    const burgh_entity *prefabs = burgh_job_read(job, BURGH_PREFAB_REF);
    const char *kind = burgh_job_read(job, all->pet)      ? "Pets"
                       : burgh_job_read(job, all->person) ? BURGH_RESIDENTS_KIND
                                                          : NULL;
    for (uint32_t row = 0; transforms != NULL && row < burgh_job_count(job); row++) {
        uint32_t asset = steering != NULL ? steering[row].asset : 0;
        if (asset != all->asset) {
            all->asset = asset;
            all->has_mover = has_mover(world, asset);
        }
        burgh_entity entity = burgh_job_entity(job, row);
        all->agent_list->items[all->agent_list->count++] = (burgh_listed_agent){
            .id = numbers != NULL ? numbers[row]
                                  : ((uint64_t)entity.generation + 1) << 32 | entity.index,
            .position = transforms[row].position,
            .velocity = velocities != NULL ? velocities[row] : (burgh_vector3){0, 0, 0},
            .radius = bodies[row].radius,
            .kind =
                kind != NULL ? kind : prefab_name(world, prefabs != NULL ? &prefabs[row] : NULL),
            .has_mover = all->has_mover};
    }
}

static void count_vehicles(burgh_job *job, void *context) {
    static const char *const kinds[BURGH_VEHICLE_KINDS] = {BURGH_CARS_KIND, BURGH_CARS_KIND,
                                                           "Lorries", "Buses", BURGH_BICYCLES_KIND};
    count *all = context;
    const burgh_transform *transforms = burgh_job_poses(job);
    const burgh_vehicle *vehicles = burgh_job_read(job, all->vehicle);
    for (uint32_t row = 0; transforms != NULL && row < burgh_job_count(job); row++) {
        burgh_entity entity = burgh_job_entity(job, row);
        uint32_t kind = vehicles[row].kind % BURGH_VEHICLE_KINDS;
        burgh_vector3 facing =
            burgh_quaternion_rotate(transforms[row].rotation, (burgh_vector3){1, 0, 0});
        all->agent_list->items[all->agent_list->count++] =
            (burgh_listed_agent){.id = ((uint64_t)entity.generation + 1) << 32 | entity.index,
                                 .position = transforms[row].position,
                                 .facing = burgh_vector2_unit((burgh_vector2){facing.x, facing.y}),
                                 .radius = burgh_kind_of(kind)->length / 2,
                                 .kind = kinds[kind]};
    }
}

static burgh_status add_vehicles(burgh_world *world, count *all, burgh_error *error) {
    all->vehicle = burgh_component_find(world, BURGH_VEHICLE_COMPONENT);
    if (all->vehicle == 0) {
        return BURGH_OK;
    }
    const burgh_term terms[] = {{all->vehicle, BURGH_READ}, {BURGH_DELETED, BURGH_WITHOUT}};
    burgh_query query;
    BURGH_TRY(burgh_query_register(world, terms, BURGH_COUNT(terms), &query, error));
    uint32_t expected = all->agent_list->count + burgh_query_count(world, query);
    return BURGH_ARRAY_RESERVE(NULL, all->agent_list, expected)
               ? burgh_query_each(world, query, count_vehicles, all, error)
               : BURGH_FAIL_MEMORY(error);
}

static int by_id(const void *left, const void *right, void *context) {
    (void)context;
    uint64_t first = ((const burgh_listed_agent *)left)->id;
    uint64_t second = ((const burgh_listed_agent *)right)->id;
    return BURGH_COMPARE(first, second);
}

burgh_status burgh_agent_list_fill(burgh_world *world, burgh_agent_list *agent_list,
                                   burgh_error *error) {
    agent_list->count = 0;
    count all = {.agent_list = agent_list,
                 .body = burgh_component_find(world, BURGH_BODY_COMPONENT),
                 .velocity = burgh_component_find(world, BURGH_VELOCITY_COMPONENT),
                 .steering = burgh_component_find(world, BURGH_STEERING_COMPONENT),
                 .number = burgh_component_find(world, BURGH_AGENT_NUMBER),
                 .pet = burgh_component_find(world, BURGH_PET_COMPONENT),
                 .person = burgh_component_find(world, BURGH_PERSON_COMPONENT)};
    if (all.body == 0) {
        return BURGH_OK;
    }
    burgh_query query;
    BURGH_TRY(burgh_agents_query(world, all.body, &query, error));
    uint32_t expected = burgh_query_count(world, query);
    if (!BURGH_ARRAY_RESERVE(NULL, agent_list, expected)) {
        return BURGH_FAIL_MEMORY(error);
    }
    BURGH_TRY(burgh_query_each(world, query, count_rows, &all, error));
    BURGH_TRY(add_vehicles(world, &all, error));
    burgh_sort(agent_list->items, agent_list->count, sizeof *agent_list->items, by_id, NULL);
    return BURGH_OK;
}
