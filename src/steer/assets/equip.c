/* Fits an entity to an asset: the components that it needs, and its own parameters. */
#include <string.h>

#include "base/error.h"
#include "base/float_mode.h"
#include "base/text.h"
#include "steer/assets/asset.h"

const void *burgh_asset_component_value(const burgh_asset *asset, burgh_component component) {
    for (uint32_t place = 0; asset != NULL && place < asset->def.part_count; place++) {
        if (asset->parts[place].component == component) {
            return asset->parts[place].values;
        }
    }
    return NULL;
}

static bool holds(const burgh_world *world, burgh_entity entity, burgh_component component) {
    return burgh_entity_has(world, entity, component) ||
           burgh_entity_get(world, entity, component) != NULL;
}

static burgh_status add_missing(burgh_world *world, burgh_entity entity, const burgh_asset *asset,
                                burgh_error *error) {
    for (uint32_t place = 0; place < asset->required_count; place++) {
        burgh_component component = asset->required[place];
        if (!holds(world, entity, component)) {
            BURGH_TRY(burgh_entity_set(world, entity, component,
                                       burgh_asset_component_value(asset, component), error));
        }
    }
    return BURGH_OK;
}

/* Moves each field that still has the old asset's value to the new one's. */
static burgh_status follow_part(burgh_world *world, burgh_entity entity, const burgh_part *part,
                                const unsigned char *before, burgh_error *error) {
    static const unsigned char zeros[BURGH_MAX_ENTITY_BYTES] = {0};
    const burgh_layout *layout = part->layout;
    const unsigned char *after = part->values;
    const void *current = burgh_entity_get(world, entity, part->component);
    if (before == NULL) {
        before = layout->defaults != NULL ? layout->defaults : zeros;
    }
    if (current == NULL || memcmp(before, after, layout->size) == 0) {
        return BURGH_OK;
    }
    _Alignas(16) unsigned char value[BURGH_MAX_ENTITY_BYTES];
    memcpy(value, current, layout->size);
    for (uint32_t place = 0; place < layout->field_count; place++) {
        const burgh_field *field = &layout->fields[place];
        if (burgh_field_is_parameter(field) &&
            memcmp(value + field->offset, before + field->offset, field->size) == 0) {
            memcpy(value + field->offset, after + field->offset, field->size);
        }
    }
    return burgh_entity_set(world, entity, part->component, value, error);
}

static burgh_status equip(burgh_world *world, burgh_entity entity, const burgh_asset *asset,
                          const burgh_asset *old, burgh_error *error) {
    for (uint32_t place = 0; place < asset->def.part_count; place++) {
        const burgh_part *part = &asset->parts[place];
        if (part->role == BURGH_ROLE_COMPONENT) {
            BURGH_TRY(follow_part(world, entity, part,
                                  burgh_asset_component_value(old, part->component), error));
        }
    }
    return add_missing(world, entity, asset, error);
}

typedef struct user_list {
    burgh_component steering;
    uint32_t asset;
    const burgh_allocator *allocator;
    BURGH_ARRAY(burgh_entity) entities;
    bool incomplete;
} user_list;

static void list_users(burgh_job *job, void *context) {
    user_list *users = context;
    const burgh_steering *steering = burgh_job_read(job, users->steering);
    for (uint32_t row = 0; row < burgh_job_count(job) && !users->incomplete; row++) {
        users->incomplete =
            steering[row].asset == users->asset &&
            !BURGH_ARRAY_PUSH(users->allocator, &users->entities, burgh_job_entity(job, row));
    }
}

burgh_status burgh_asset_equip_users(burgh_world *world, const burgh_steer_setup *setup,
                                     const burgh_asset *asset, const burgh_asset *old,
                                     burgh_error *error) {
    user_list users = {
        .steering = setup->steering, .asset = asset->id, .allocator = burgh_world_allocator(world)};
    burgh_status status = BURGH_OK;
    for (uint32_t query = 0; status == BURGH_OK && query < BURGH_COUNT(setup->asset_users);
         query++) {
        status = burgh_query_each(world, setup->asset_users[query], list_users, &users, error);
    }
    if (users.incomplete) {
        status = BURGH_FAIL_MEMORY(error);
    }
    for (uint32_t place = 0; status == BURGH_OK && place < users.entities.count; place++) {
        status = equip(world, users.entities.items[place], asset, old, error);
    }
    BURGH_ARRAY_FREE(users.allocator, &users.entities);
    return status;
}

burgh_status burgh_steering_attach(burgh_world *world, burgh_entity entity, const char *asset,
                                   burgh_error *error) {
    burgh_steer_setup *setup;
    BURGH_TRY(burgh_steer_setup_edit(world, __func__, &setup, error));
    const burgh_asset *found =
        burgh_assets_find(burgh_resource_get(world, setup->assets), burgh_steering_id(asset));
    if (found == NULL || asset == NULL || strcmp(found->name, asset) != 0) {
        burgh_error_format(error, "there is no steering asset \"%s\"", asset != NULL ? asset : "");
        const burgh_steering_def *known;
        for (uint32_t place = 0; (known = burgh_steering_at(world, place)) != NULL; place++) {
            burgh_error_list_name(error, place == 0, known->name);
        }
        return BURGH_ERROR_NOT_FOUND;
    }
    BURGH_TRY(add_missing(world, entity, found, error));
    return burgh_entity_set(world, entity, setup->steering, &(burgh_steering){found->id}, error);
}

/* Checks the parameter against the part, and words it as an override. */
static burgh_status make_override(const burgh_asset *asset, const char *part_name,
                                  const burgh_parameter *parameter, burgh_override *own,
                                  burgh_error *error) {
    const burgh_part *part = burgh_asset_part(asset, part_name);
    if (part == NULL || part->role > BURGH_ROLE_MOVER) {
        return BURGH_FAIL(
            error, BURGH_ERROR_NOT_FOUND,
            "the steering asset \"%s\" has no behaviour, merger or mover named \"%s\".",
            asset->name, part_name != NULL ? part_name : "");
    }
    if (parameter == NULL) {
        return BURGH_FAIL(error, BURGH_ERROR_INVALID_ARGUMENT, "the parameter is NULL.");
    }
    burgh_parameter_block trial;
    BURGH_TRY(burgh_parameter_apply(part->layout, parameter, &trial, error));
    const burgh_field *field = burgh_layout_find(part->layout, parameter->name);
    if (field == NULL || field->type == BURGH_TYPE_TEXT) {
        return BURGH_FAIL(error, BURGH_ERROR_INVALID_ARGUMENT,
                          "one entity cannot override \"%s\". Define another asset for it.",
                          parameter->name);
    }
    const void *item = trial.bytes + field->offset + parameter->item * burgh_field_item_size(field);
    *own = (burgh_override){.number = burgh_field_get_number(field, item), .item = parameter->item};
    (void)burgh_text_copy(own->part, sizeof own->part, part->name);
    (void)burgh_text_copy(own->parameter, sizeof own->parameter, field->name);
    return BURGH_OK;
}

static burgh_status set_override(burgh_world *world, burgh_entity entity, burgh_component component,
                                 const burgh_override *own, burgh_error *error) {
    const burgh_list *held = burgh_entity_get(world, entity, component);
    uint32_t held_count = held != NULL ? held->count : 0;
    burgh_override *items =
        burgh_allocate(burgh_world_allocator(world), (size_t)held_count + 1, sizeof *items);
    if (items == NULL) {
        return BURGH_FAIL_MEMORY(error);
    }
    uint32_t count = 0;
    for (uint32_t place = 0; place < held_count; place++) {
        const burgh_override *other = (const burgh_override *)held->items + place;
        if (other->item != own->item || strncmp(other->part, own->part, sizeof own->part) != 0 ||
            strncmp(other->parameter, own->parameter, sizeof own->parameter) != 0) {
            items[count++] = *other;
        }
    }
    items[count++] = *own;
    burgh_status status =
        burgh_entity_set(world, entity, component, &(burgh_list){items, count, 0}, error);
    burgh_release(burgh_world_allocator(world), items);
    return status;
}

static burgh_status override_parameter(burgh_world *world, burgh_entity entity, const char *part,
                                       const burgh_parameter *parameter, burgh_error *error) {
    burgh_steer_setup *setup;
    BURGH_TRY(burgh_steer_setup_edit(world, "burgh_steering_override", &setup, error));
    const burgh_asset *asset;
    BURGH_TRY(burgh_asset_of_entity(world, setup, entity, &asset, error));
    burgh_override own;
    BURGH_TRY(make_override(asset, part, parameter, &own, error));
    return set_override(world, entity, setup->overrides, &own, error);
}

burgh_status burgh_steering_override(burgh_world *world, burgh_entity entity, const char *part,
                                     const burgh_parameter *parameter, burgh_error *error) {
    BURGH_RETURN_IN_IEEE_MODE(override_parameter(world, entity, part, parameter, error));
}

burgh_status burgh_asset_of_entity(const burgh_world *world, const burgh_steer_setup *setup,
                                   burgh_entity entity, const burgh_asset **asset,
                                   burgh_error *error) {
    if (!burgh_entity_alive(world, entity)) {
        return BURGH_FAIL(error, BURGH_ERROR_STALE_HANDLE, "entity %u:%u is not alive.",
                          entity.index, entity.generation);
    }
    const burgh_steering *steering =
        setup != NULL ? burgh_entity_get(world, entity, setup->steering) : NULL;
    *asset = steering != NULL
                 ? burgh_assets_find(burgh_resource_get(world, setup->assets), steering->asset)
                 : NULL;
    if (*asset == NULL) {
        return BURGH_FAIL(error, BURGH_ERROR_NOT_FOUND,
                          "entity %u:%u has no steering asset. Attach one first.", entity.index,
                          entity.generation);
    }
    return BURGH_OK;
}
