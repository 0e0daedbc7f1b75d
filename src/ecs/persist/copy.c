/* Deep copies of values. */
#include "ecs/persist/copy.h"

#include "ecs/world.h"

/* The list pool reuses smaller blocks by itself. */
enum { SMALLEST_PARKED = 16 << 10 };

void *burgh_copier_allocate(burgh_copier *copier, size_t count, size_t item_size) {
    void *memory = burgh_arena_allocate(copier->arena, count, item_size);
    copier->failed |= memory == NULL;
    return memory;
}

static burgh_list unpark(burgh_persistence *persistence, size_t item_size, uint32_t count) {
    size_t size = count * item_size;
    burgh_parked_block *best = NULL;
    for (uint32_t index = 0; index < persistence->parked_count; index++) {
        burgh_parked_block *block = &persistence->parked[index];
        if (block->size >= size && block->size / 4 <= size &&
            (best == NULL || block->size < best->size)) {
            best = block;
        }
    }
    if (best == NULL) {
        return (burgh_list){0};
    }
    burgh_list list = {best->items, 0, (uint32_t)BURGH_MIN(best->size / item_size, UINT32_MAX)};
    *best = persistence->parked[--persistence->parked_count];
    return list;
}

static burgh_list make_list(burgh_copier *copier, size_t item_size, uint32_t count) {
    burgh_list list = {0};
    if (count == 0 || copier->failed) {
        return list;
    }
    if (copier->world == NULL) {
        list.items = burgh_copier_allocate(copier, count, item_size);
    } else {
        if (count * item_size >= SMALLEST_PARKED) {
            list = unpark(&copier->world->persistence, item_size, count);
        }
        copier->failed = !burgh_list_pool_reserve(&copier->world->lists, &list, item_size, count);
    }
    list.count = copier->failed ? 0 : count;
    return list;
}

static void copy_field(burgh_copier *copier, const burgh_field *field, char *to, const void *from);

/* Over values that already hold defaults. */
static void copy_fields(burgh_copier *copier, const burgh_shape *shape, char *to, const char *from,
                        size_t count) {
    for (; count > 0; count--, to += shape->layout.size, from += shape->layout.size) {
        for (uint32_t index = 0; index < shape->layout.field_count; index++) {
            copy_field(copier, &shape->layout.fields[index], to, from);
        }
    }
}

static void copy_field(burgh_copier *copier, const burgh_field *field, char *to, const void *from) {
    const burgh_shape *nested = burgh_shape_of(field);
    const char *member = (const char *)from + field->offset;
    if (!burgh_field_is_list(field)) {
        if (nested == NULL || nested->dense) {
            burgh_copy_value(to + field->offset, member, field->size);
        } else {
            copy_fields(copier, nested, to + field->offset, member,
                        field->size / nested->layout.size);
        }
        return;
    }
    const burgh_list *source = (const burgh_list *)member;
    size_t item_size = burgh_field_item_size(field);
    burgh_list list = make_list(copier, item_size, source->count);
    *(burgh_list *)(to + field->offset) = list;
    if (list.count > 0 && nested != NULL) {
        burgh_copy_values(copier, nested, list.items, source->items, list.count);
    } else if (list.count > 0) {
        memcpy(list.items, source->items, list.count * item_size);
    }
}

void burgh_copy_values(burgh_copier *copier, const burgh_shape *shape, void *to, const void *from,
                       size_t count) {
    size_t size = shape->layout.size;
    if (shape->dense) {
        memcpy(to, from, count * size);
        return;
    }
    for (size_t index = 0; index < count; index++) {
        char *value = (char *)to + index * size;
        burgh_copy_value(value, shape->layout.defaults, size);
        copy_fields(copier, shape, value, (const char *)from + index * size, 1);
    }
}

void *burgh_clone_values(burgh_copier *copier, const burgh_shape *shape, const void *from,
                         size_t count) {
    void *values = burgh_copier_allocate(copier, count, shape->layout.size);
    if (values != NULL) {
        burgh_copy_values(copier, shape, values, from, count);
    }
    return values;
}

static void retire_list(burgh_world *world, burgh_list *list, size_t item_size) {
    burgh_persistence *persistence = &world->persistence;
    size_t size = list->capacity * item_size;
    if (size >= SMALLEST_PARKED && persistence->parked_count < BURGH_MAX_PARKED_BLOCKS) {
        persistence->parked[persistence->parked_count++] = (burgh_parked_block){list->items, size};
        *list = (burgh_list){0};
    } else {
        burgh_list_pool_free(&world->lists, list);
    }
}

void burgh_retire_lists(burgh_world *world, const burgh_shape *shape, void *value) {
    for (uint32_t index = 0; shape->has_lists && index < shape->layout.field_count; index++) {
        const burgh_field *field = &shape->layout.fields[index];
        const burgh_shape *nested = burgh_shape_of(field);
        if (nested != NULL && nested->has_lists) {
            uint32_t count;
            char *records = (char *)burgh_field_items(field, value, &count);
            for (size_t record = 0; record < count; record++) {
                burgh_retire_lists(world, nested, records + record * nested->layout.size);
            }
        }
        if (burgh_field_is_list(field)) {
            retire_list(world, (burgh_list *)((char *)value + field->offset),
                        burgh_field_item_size(field));
        }
    }
}

void burgh_free_parked_blocks(burgh_world *world) {
    burgh_persistence *persistence = &world->persistence;
    while (persistence->parked_count > 0) {
        burgh_list list = {persistence->parked[--persistence->parked_count].items, 0, 1};
        burgh_list_pool_free(&world->lists, &list);
    }
}
