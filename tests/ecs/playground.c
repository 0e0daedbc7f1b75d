/* A world with a few components. */
#include "ecs/playground.h"

static const burgh_field number[] = {{.name = "number", .type = BURGH_TYPE_INT32, .size = 4}};
static const burgh_field handle[] = {{.name = "who", .type = BURGH_TYPE_ENTITY, .size = 8}};
static const burgh_field days[] = {{.name = "days",
                                    .type = BURGH_TYPE_INT32,
                                    .size = sizeof(burgh_list),
                                    .flags = BURGH_FIELD_LIST}};
static const int32_t seven = 7;

#define SIZED .struct_size = sizeof(burgh_component_def)

const burgh_component_def playground_components[] = {
    {SIZED, .name = "Apples", .layout = {BURGH_LAYOUT(int32_t, number), .defaults = &seven}},
    {SIZED, .name = "Beans", .layout = {BURGH_LAYOUT(int32_t, number)}},
    {SIZED, .name = "Lamp", .layout = {BURGH_LAYOUT(int32_t, number)},
     .flags = BURGH_COMPONENT_SWITCHABLE},
    {SIZED, .name = "Marked"},
    {SIZED, .name = "Friend", .layout = {BURGH_LAYOUT(burgh_entity, handle)}},
    {SIZED, .name = "Diary", .layout = {BURGH_LAYOUT(burgh_list, days)}},
};

burgh_world *playground_create(const burgh_world_def *def) {
    burgh_world *world = NULL;
    assert_ok(burgh_world_create(def, &world, &error));
    for (uint32_t index = 0; index < BURGH_COUNT(playground_components); index++) {
        burgh_component id = 0;
        assert_ok(burgh_component_register(world, &playground_components[index], &id, &error));
        assert_int_equal(id, APPLES + index);
    }
    return world;
}

burgh_entity create_with(burgh_world *world, burgh_component component, int32_t value) {
    burgh_entity entity = BURGH_NO_ENTITY;
    assert_ok(burgh_entity_create(world, BURGH_NO_ENTITY, &(burgh_value){component, &value}, 1,
                                  &entity, &error));
    return entity;
}

void create_numbered(burgh_world *world, burgh_component component, uint32_t count,
                     burgh_entity *entities) {
    int32_t *numbers = burgh_allocate(NULL, count, sizeof *numbers);
    assert_non_null(numbers);
    for (uint32_t index = 0; index < count; index++) {
        numbers[index] = (int32_t)index;
    }
    assert_ok(burgh_entity_create_many(world, BURGH_NO_ENTITY, &(burgh_value){component, numbers},
                                       1, count, entities, &error));
    burgh_release(NULL, numbers);
}

int32_t number_of(const burgh_world *world, burgh_entity entity, burgh_component component) {
    const int32_t *value = burgh_entity_get(world, entity, component);
    assert_non_null(value);
    return *value;
}

burgh_entity handle_in(const burgh_world *world, burgh_entity entity, burgh_component component) {
    const burgh_entity *value = burgh_entity_get(world, entity, component);
    assert_non_null(value);
    return *value;
}

burgh_query add_query(burgh_world *world, const burgh_term *terms, uint32_t count) {
    burgh_query query = 0;
    assert_ok(burgh_query_register(world, terms, count, &query, &error));
    return query;
}

uint32_t count_with(burgh_world *world, burgh_component component) {
    return burgh_query_count(world, QUERY(world, {component, BURGH_READ}));
}

uint64_t skipped_commands(const burgh_world *world) {
    return burgh_counter_get(world, burgh_counter_find(world, "commands.skipped"));
}

void step(burgh_world *world, uint64_t ticks) {
    assert_ok(burgh_world_step(world, ticks, &error));
}

burgh_system add_system(burgh_world *world, burgh_system_def def) {
    burgh_system system = 0;
    def.struct_size = sizeof def;
    assert_ok(burgh_system_register(world, &def, &system, &error));
    return system;
}

void add_an_apple(burgh_job *job, void *context) {
    (void)context;
    int32_t *apples = burgh_job_write(job, APPLES);
    for (uint32_t row = 0; row < burgh_job_count(job); row++) {
        apples[row]++;
    }
}
