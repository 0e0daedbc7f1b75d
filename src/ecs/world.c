/* Making and destroying worlds, and what a world says of itself. */
#include "ecs/world.h"

_Static_assert(sizeof(burgh_entity) == 8, "burgh_entity is part of the ABI");
_Static_assert(sizeof(burgh_transform) == 40, "burgh_transform is part of the ABI");
_Static_assert(sizeof(burgh_pose) == 44, "burgh_pose is part of the ABI");
_Static_assert(sizeof(burgh_status) == 4 && sizeof(burgh_type) == 4, "enums are 32 bits");

static burgh_status complete_def(burgh_world_def *def, burgh_error *error) {
    def->thread_count = def->thread_count != 0 ? def->thread_count : 1;
    def->tick_seconds = def->tick_seconds != 0 ? def->tick_seconds : 86400.0 / BURGH_TICKS_PER_DAY;
    def->max_chunk_rows = def->max_chunk_rows != 0 ? def->max_chunk_rows : BURGH_MAX_CALL_ROWS;
    static const burgh_field fields[] = {
        {BURGH_FIELD(burgh_world_def, thread_count, BURGH_TYPE_UINT32), .minimum = 1,
         .maximum = BURGH_MAX_THREADS},
        {BURGH_FIELD(burgh_world_def, tick_seconds, BURGH_TYPE_DOUBLE), .minimum = 1e-6,
         .maximum = 86400, .unit = "s"},
        {BURGH_FIELD(burgh_world_def, max_chunk_rows, BURGH_TYPE_UINT32), .minimum = 8,
         .maximum = BURGH_MAX_CALL_ROWS},
        {BURGH_FIELD(burgh_world_def, flags, BURGH_TYPE_UINT32),
         .maximum = BURGH_WORLD_CHECKED | BURGH_WORLD_STRICT},
    };
    BURGH_TRY(
        burgh_layout_check(&(burgh_layout){BURGH_LAYOUT(burgh_world_def, fields)}, def, error));
    if (def->reserved != 0) {
        return BURGH_FAIL(error, BURGH_ERROR_INVALID_ARGUMENT,
                          "burgh_world_def.reserved must be 0.");
    }
    if ((def->allocator.allocate == NULL) != (def->allocator.release == NULL)) {
        return BURGH_FAIL(error, BURGH_ERROR_INVALID_ARGUMENT,
                          "an allocator needs both `allocate` and `release`.");
    }
    return burgh_simd_choose(def->simd, &def->simd, error);
}

static burgh_status create_threads(burgh_world *world, burgh_error *error) {
    const burgh_allocator *allocator = &world->def.allocator;
    uint32_t count = world->def.thread_count;
    world->threads = burgh_allocate_zeroed(allocator, count, sizeof *world->threads);
    if (world->threads == NULL) {
        return BURGH_FAIL_MEMORY(error);
    }
    for (uint32_t thread = 0; thread < count; thread++) {
        world->threads[thread].scratch.allocator = allocator;
    }
    return burgh_pool_create(allocator, count, world->def.tasks, &world->pool, error);
}

static burgh_status furnish(burgh_world *world, burgh_error *error) {
    burgh_counter skipped;
    BURGH_TRY(create_threads(world, error));
    BURGH_TRY(burgh_persistence_create(world, error));
    BURGH_TRY(burgh_store_create(world, error));
    burgh_world_add_validator(world, burgh_store_validate);
    BURGH_TRY(burgh_register_built_in_components(world, error));
    BURGH_TRY(burgh_counter_register(world, "commands.skipped", &skipped, error));
    BURGH_TRY(burgh_query_register(world, &(burgh_term){BURGH_PREFAB, BURGH_READ}, 1,
                                   &world->prefab_query, error));
    BURGH_TRY(burgh_query_register(world, &(burgh_term){BURGH_EVENT, BURGH_READ}, 1,
                                   &world->events.query, error));
    return burgh_schedule_create(world, error);
}

burgh_status burgh_world_create(const burgh_world_def *def, burgh_world **world,
                                burgh_error *error) {
    BURGH_TRY(burgh_require_argument(world != NULL, __func__, "world", error));
    *world = NULL;
    burgh_world_def settings = {0};
    BURGH_TRY(burgh_def_read(&settings, sizeof settings, def, "burgh_world_def", error));
    BURGH_TRY(complete_def(&settings, error));
    burgh_world *made = burgh_allocate_zeroed(&settings.allocator, 1, sizeof *made);
    if (made == NULL) {
        return BURGH_FAIL_MEMORY(error);
    }
    made->def = settings;
    made->version = 1;
    made->registry.allocator = &made->def.allocator;
    burgh_list_pool_create(&made->lists, &made->def.allocator);
    burgh_mutex_create(&made->mutex);
    burgh_condition_create(&made->resource_freed);
    burgh_status status = furnish(made, error);
    if (status != BURGH_OK) {
        burgh_world_destroy(made);
        return status;
    }
    *world = made;
    return BURGH_OK;
}

void burgh_world_destroy(burgh_world *world) {
    if (world == NULL) {
        return;
    }
    burgh_allocator allocator = world->def.allocator;
    burgh_pool_destroy(world->pool);
    burgh_persistence_destroy(world);
    burgh_resources_destroy(world);
    burgh_singletons_destroy(world);
    burgh_store_destroy(world);
    burgh_ownership_destroy(world);
    burgh_backlinks_destroy(world);
    burgh_changes_destroy(world);
    burgh_queries_destroy(world);
    burgh_schedule_destroy(world);
    burgh_playback_destroy(world);
    BURGH_ARRAY_FREE(&allocator, &world->events.queue);
    BURGH_ARRAY_FREE(&allocator, &world->prefabs.slots);
    BURGH_ARRAY_FREE(&allocator, &world->poses.sources);
    BURGH_ARRAY_FREE(&allocator, &world->poses.queries);
    BURGH_ARRAY_FREE(&allocator, &world->poses.earlier);
    for (uint32_t thread = 0; world->threads != NULL && thread < world->def.thread_count;
         thread++) {
        burgh_arena_free(&world->threads[thread].scratch);
    }
    burgh_release(&allocator, world->threads);
    burgh_list_pool_destroy(&world->lists);
    burgh_registry_release(world);
    burgh_condition_destroy(&world->resource_freed);
    burgh_mutex_destroy(&world->mutex);
    burgh_release(&allocator, world);
}

burgh_status burgh_world_require_idle(const burgh_world *world, const char *call,
                                      burgh_error *error) {
    call = call != NULL ? call : __func__;
    BURGH_TRY(burgh_require_argument(world != NULL, call, "world", error));
    if (!world->stepping && atomic_load_explicit(&world->visitors, memory_order_relaxed) == 0) {
        return BURGH_OK;
    }
    burgh_error refusal;
    burgh_error_format(
        &refusal, "%s cannot be called from a job. Record a command, or wait until after.", call);
    if (world->schedule.checked_system != NULL) {
        burgh_schedule_fail((burgh_world *)world, world->schedule.checked_system, 0,
                            BURGH_ERROR_ACCESS, refusal.message);
    }
    return BURGH_FAIL(error, BURGH_ERROR_ACCESS, "%s", refusal.message);
}

burgh_status burgh_require_host(const burgh_world *world, const char *call, burgh_error *error) {
    BURGH_TRY(burgh_world_require_idle(world, call, error));
    return world->between_ticks
               ? BURGH_FAIL(error, BURGH_ERROR_ACCESS,
                            "%s cannot be called during a step, even between its ticks.", call)
               : BURGH_OK;
}

uint64_t burgh_world_tick(const burgh_world *world) {
    return world != NULL ? world->tick : 0;
}

double burgh_world_tick_seconds(const burgh_world *world) {
    return world != NULL ? world->def.tick_seconds : 0;
}

uint64_t burgh_world_seed(const burgh_world *world) {
    return world != NULL ? world->def.seed : 0;
}

burgh_status burgh_world_reseed(burgh_world *world, uint64_t seed, burgh_error *error) {
    BURGH_TRY(burgh_world_require_idle(world, __func__, error));
    world->def.seed = seed;
    burgh_input_note(world, BURGH_ENTRY_SEED, 0, seed);
    return BURGH_OK;
}

uint32_t burgh_world_thread_count(const burgh_world *world) {
    return world != NULL ? world->def.thread_count : 0;
}

burgh_simd burgh_world_simd(const burgh_world *world) {
    return world != NULL ? world->def.simd : BURGH_SIMD_AUTOMATIC;
}

const burgh_allocator *burgh_world_allocator(const burgh_world *world) {
    return world != NULL ? &world->def.allocator : NULL;
}

uint32_t burgh_world_entity_count(const burgh_world *world) {
    return world != NULL ? world->store.entity_count : 0;
}

void burgh_world_notice(const burgh_world *world, const char *message) {
    if (world != NULL && message != NULL && world->def.log.write != NULL) {
        world->def.log.write(world->def.log.context, message);
    }
}
