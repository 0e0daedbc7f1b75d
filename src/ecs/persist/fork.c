/* Forks: a new world registers all that the original did, in order, and takes its state. */
#include "ecs/persist/image.h"

static burgh_status copy_components(const burgh_world *world, burgh_world *fork,
                                    burgh_error *error) {
    for (burgh_component id = 1; id <= world->component_names.count; id++) {
        if (id > fork->component_names.count) {
            BURGH_TRY(burgh_component_register(fork, world->components[id].def, NULL, error));
        }
    }
    /* Only now, or an alias that names an adopted one would be refused. */
    for (burgh_component id = 1; id <= world->component_names.count; id++) {
        fork->components[id].subscribed = world->components[id].subscribed;
        fork->components[id].adopted = world->components[id].adopted;
    }
    for (uint32_t index = 0; index < world->poses.sources.count; index++) {
        BURGH_TRY(burgh_pose_source_add(fork, world->poses.sources.items[index], error));
    }
    return BURGH_OK;
}

static burgh_status copy_resources(const burgh_world *world, burgh_world *fork,
                                   burgh_error *error) {
    for (burgh_resource id = 1; id <= world->resource_names.count; id++) {
        const burgh_resource_entry *entry = world->resources[id];
        BURGH_TRY(burgh_resource_register(fork, &entry->def, NULL, error));
        fork->resources[id]->adopted = entry->adopted;
        if (!burgh_is_state(entry)) {
            memcpy(fork->resources[id]->value, entry->value, entry->shape->layout.size);
        }
    }
    return BURGH_OK;
}

static burgh_status copy_counters_and_queries(const burgh_world *world, burgh_world *fork,
                                              burgh_error *error) {
    for (burgh_counter id = 1; id <= world->counter_names.count; id++) {
        BURGH_TRY(burgh_counter_register(fork, burgh_counter_name(world, id), NULL, error));
    }
    for (burgh_query id = 1; id <= world->queries.count; id++) {
        const burgh_query_entry *query = burgh_query_entry_of(world, id);
        burgh_query same;
        BURGH_TRY(burgh_query_register(fork, query->terms, query->term_count, &same, error));
    }
    return BURGH_OK;
}

/* With what it declared after it was registered. */
static burgh_status copy_system(const burgh_system_entry *system, burgh_world *fork,
                                burgh_error *error) {
    burgh_system_def def = system->def;
    def.offset = 0;
    burgh_system id;
    BURGH_TRY(burgh_system_register(fork, &def, &id, error));
    burgh_system_entry *copy = fork->schedule.systems.items[id - 1];
    for (uint32_t index = copy->required_singletons.count;
         index < system->required_singletons.count; index++) {
        burgh_term term = {system->required_singletons.items[index], BURGH_SINGLETON};
        BURGH_TRY(burgh_system_declare(fork, id, term, error));
    }
    for (uint32_t index = 0; index < system->written_resources.count; index++) {
        burgh_term term = {system->written_resources.items[index], BURGH_RESOURCE | BURGH_WRITE};
        BURGH_TRY(burgh_system_declare(fork, id, term, error));
    }
    if (system->rest.function != NULL) {
        burgh_system_let_rest(fork, def.name, system->rest.function);
    }
    memcpy(copy->touched, system->touched, sizeof copy->touched);
    memcpy(copy->written, system->written, sizeof copy->written);
    return burgh_system_schedule(fork, id, system->def.interval, system->def.offset, error);
}

static burgh_status copy_schedule(const burgh_schedule *schedule, burgh_world *fork,
                                  burgh_error *error) {
    /* The last barrier is the end of the tick, which every world has. */
    for (uint32_t index = 0; index + 1 < schedule->barriers.count; index++) {
        const burgh_barrier *barrier = schedule->barriers.items[index];
        BURGH_TRY(
            burgh_barrier_register(fork, barrier->timing.name, (int32_t)barrier->phase, error));
    }
    for (uint32_t index = 0; index < schedule->systems.count; index++) {
        BURGH_TRY(copy_system(schedule->systems.items[index], fork, error));
    }
    return BURGH_OK;
}

static burgh_status fill_fork(const burgh_world *world, burgh_world *fork, burgh_error *error) {
    BURGH_TRY(copy_components(world, fork, error));
    BURGH_TRY(copy_resources(world, fork, error));
    BURGH_TRY(copy_counters_and_queries(world, fork, error));
    BURGH_TRY(copy_schedule(&world->schedule, fork, error));
    memcpy(fork->validators, world->validators, sizeof fork->validators);
    burgh_snapshot *snapshot = NULL;
    BURGH_TRY(burgh_snapshot_take(world, &snapshot, error));
    burgh_status status = burgh_snapshot_restore(fork, snapshot, error);
    burgh_snapshot_destroy(snapshot);
    burgh_persistence_trim(fork);
    return status;
}

burgh_status burgh_world_fork(const burgh_world *world, const burgh_world_def *def,
                              burgh_world **fork, burgh_error *error) {
    BURGH_TRY(burgh_require_argument(fork != NULL, __func__, "fork", error));
    *fork = NULL;
    BURGH_TRY(burgh_world_require_idle(world, __func__, error));
    burgh_world_def settings = world->def;
    settings.struct_size = sizeof settings;
    burgh_world *made;
    BURGH_TRY(burgh_world_create(def != NULL ? def : &settings, &made, error));
    burgh_status status = fill_fork(world, made, error);
    if (status != BURGH_OK) {
        burgh_world_destroy(made);
        return status;
    }
    *fork = made;
    return BURGH_OK;
}
