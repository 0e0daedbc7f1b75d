/* Summarising a save. An empty world adopts all that is in it, and is then measured. */
#include "ecs/persist/encode.h"
#include "ecs/persist/image.h"

typedef struct listener {
    burgh_save_part_function *function;
    void *context;
} listener;

static void tell(listener to, burgh_save_part part) {
    if (part.count > 0) {
        to.function(&part, to.context);
    }
}

static uint64_t saved_size(const burgh_shape *shape, const void *values, size_t count) {
    burgh_byte_writer measure = {0};
    burgh_put_values(&measure, shape, values, count);
    return measure.size;
}

static burgh_save_part measure_component(const burgh_world *world, burgh_component id) {
    const burgh_store *store = &world->store;
    burgh_save_part part = {.name = world->component_names.texts[id], .kind = BURGH_PART_COMPONENT};
    for (uint32_t listed = 0; listed < store->listed.count; listed++) {
        const burgh_archetype *archetype = store->listed.items[listed];
        const burgh_column *column = burgh_column_of(archetype, id);
        for (uint32_t place = 0; column != NULL && place < archetype->chunks.count; place++) {
            const burgh_chunk *chunk = &store->chunks.items[archetype->chunks.items[place]];
            part.count += chunk->count;
            part.bytes += saved_size(column->shape, burgh_cell(chunk, column, 0), chunk->count);
        }
    }
    return part;
}

static void tell_parts(const burgh_world *world, listener to) {
    const burgh_names *components = &world->component_names;
    for (uint32_t place = 0; place < components->count; place++) {
        tell(to, measure_component(world, components->sorted[place]));
    }
    for (uint32_t place = 0; place < components->count; place++) {
        const burgh_component_entry *entry = &world->components[components->sorted[place]];
        if (entry->singleton != NULL) {
            uint64_t size = saved_size(entry->shape, entry->singleton, 1);
            tell(to, (burgh_save_part){entry->def->name, 1, size, BURGH_PART_SINGLETON});
        }
    }
    for (uint32_t place = 0; place < world->resource_names.count; place++) {
        const burgh_resource_entry *entry = world->resources[world->resource_names.sorted[place]];
        uint64_t size = saved_size(entry->shape, entry->value, 1);
        tell(to, (burgh_save_part){entry->def.name, 1, size, BURGH_PART_RESOURCE});
    }
    for (uint32_t place = 0; place < world->counter_names.count; place++) {
        burgh_counter id = world->counter_names.sorted[place];
        tell(to, (burgh_save_part){burgh_counter_name(world, id), burgh_counter_get(world, id),
                                   sizeof(uint64_t), BURGH_PART_COUNTER});
    }
}

burgh_status burgh_save_summarise(const burgh_allocator *allocator, const void *bytes, size_t size,
                                  burgh_save_part_function *function, void *context,
                                  burgh_save_summary *summary, burgh_error *error) {
    BURGH_TRY(burgh_require_argument(bytes != NULL, __func__, "bytes", error));
    burgh_world_def def = {.struct_size = sizeof def, .simd = BURGH_SIMD_SCALAR};
    def.allocator = allocator != NULL ? *allocator : def.allocator;
    burgh_world *world;
    BURGH_TRY(burgh_world_create(&def, &world, error));
    burgh_status status = burgh_world_load(world, bytes, size, error);
    if (status == BURGH_OK && summary != NULL) {
        /* There has been no other format, and a newer one is refused. */
        const burgh_save_summary found = {.format = BURGH_SAVE_FORMAT,
                                          .entity_count = world->store.entity_count,
                                          .seed = world->def.seed,
                                          .tick = world->tick,
                                          .tick_seconds = world->def.tick_seconds,
                                          .state_hash = burgh_world_hash(world)};
        status = burgh_summary_write(summary, &found, sizeof found, "burgh_save_summary", error);
    }
    if (status == BURGH_OK && function != NULL) {
        tell_parts(world, (listener){function, context});
    }
    burgh_world_destroy(world);
    return status;
}
