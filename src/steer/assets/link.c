/* The second half of compiling an asset: checks that its parts fit together, works out the
   components that it needs, and declares what it touches to the system that will run it. */
#include <string.h>

#include "base/bits.h"
#include "base/error.h"
#include "steer/assets/asset.h"

typedef struct linker {
    burgh_world *world;
    const burgh_steer_setup *setup;
    burgh_column_table *columns;
    burgh_asset *asset;
    burgh_error *error;
} linker;

static burgh_status find_column(const linker *link, burgh_term term, uint8_t *column) {
    burgh_column_table *table = link->columns;
    uint32_t place = 0;
    while (place < table->count && table->components[place] != term.id) {
        place++;
    }
    if (place == BURGH_MAX_COLUMNS) {
        return BURGH_FAIL(link->error, BURGH_ERROR_LIMIT,
                          "the steering assets of a world can use at most %d components and tags.",
                          BURGH_MAX_COLUMNS);
    }
    BURGH_TRY(burgh_system_declare(link->world, link->setup->decide,
                                   (burgh_term){term.id, term.flags | BURGH_LOOKUP}, link->error));
    table->count = BURGH_MAX(table->count, place + 1);
    table->components[place] = term.id;
    table->sizes[place] = burgh_component_describe(link->world, term.id)->layout.size;
    table->written |= (uint64_t)((term.flags & BURGH_WRITE) != 0) << place;
    *column = (uint8_t)place;
    return BURGH_OK;
}

static burgh_status add_fixed_columns(const linker *link) {
    const burgh_steer_setup *setup = link->setup;
    const burgh_component fixed[BURGH_FIXED_COLUMNS] = {
        [BURGH_COLUMN_TRANSFORM] = BURGH_TRANSFORM,    [BURGH_COLUMN_BODY] = setup->body,
        [BURGH_COLUMN_VELOCITY] = setup->velocity,     [BURGH_COLUMN_STEERING] = setup->steering,
        [BURGH_COLUMN_LEVEL] = setup->level,           [BURGH_COLUMN_OVERRIDES] = setup->overrides,
        [BURGH_COLUMN_SEED] = BURGH_PSEUDO_RANDOM_SEED};
    for (uint32_t place = link->columns->count; place < BURGH_FIXED_COLUMNS; place++) {
        uint8_t column;
        BURGH_TRY(find_column(link, (burgh_term){fixed[place], BURGH_READ}, &column));
    }
    return BURGH_OK;
}

static burgh_status require(const linker *link, burgh_term term, uint8_t *column) {
    burgh_asset *asset = link->asset;
    BURGH_TRY(find_column(link, term, column));
    if ((asset->required_columns >> *column & 1) == 0) {
        asset->required_columns |= (uint64_t)1 << *column;
        asset->required[asset->required_count++] = term.id;
    }
    return BURGH_OK;
}

static burgh_status require_component(const linker *link, burgh_component component) {
    uint8_t column;
    return require(link, (burgh_term){component, BURGH_READ}, &column);
}

static burgh_status link_kind(const linker *link, burgh_part *part) {
    const burgh_kind_def *kind = part->kind;
    uint32_t bytes = 0;
    memset(part->columns, BURGH_NO_COLUMN, sizeof part->columns);
    for (uint32_t place = 0; place < BURGH_MAX_KIND_TERMS && kind->terms[place].id != 0; place++) {
        burgh_term term = kind->terms[place];
        if (burgh_term_is_column(term)) {
            BURGH_TRY(require(link, term, &part->columns[place]));
            bytes += link->columns->sizes[part->columns[place]];
            continue;
        }
        /* A singleton that one asset's behaviour misses must not stop all steering. */
        term.flags |= (term.flags & BURGH_SINGLETON) != 0 ? BURGH_OPTIONAL : 0;
        BURGH_TRY(burgh_system_declare(link->world, link->setup->decide, term, link->error));
    }
    link->asset->column_bytes = BURGH_MAX(link->asset->column_bytes, bytes);
    return kind->prepare == NULL
               ? BURGH_OK
               : kind->prepare(link->world, part->values, link->setup->decide, link->error);
}

static burgh_status link_behaviour(const linker *link, burgh_part *part) {
    burgh_asset *asset = link->asset;
    const burgh_kind_def *merger = asset->merger->kind;
    if (merger->result == NULL || strcmp(merger->result, part->kind->result) != 0) {
        return BURGH_FAIL(link->error, BURGH_ERROR_MISMATCH,
                          "the behaviour \"%s\" makes %s, but the merger \"%s\" accepts %s. Choose "
                          "another behaviour or another merger.",
                          part->kind->name, part->kind->result, merger->name,
                          merger->result != NULL ? merger->result : "nothing");
    }
    asset->behaviours[asset->behaviour_count++] = part;
    if (part->has_group && (part->kind->flags & BURGH_KIND_RAYS) != 0) {
        asset->ray_groups[part->group].used = true;
    } else if (part->has_group) {
        asset->neighbour_groups[part->group].used = true;
    }
    return link_kind(link, part);
}

static burgh_status link_neighbours(const linker *link, const burgh_part *part) {
    burgh_asset *asset = link->asset;
    burgh_neighbour_group *group = &asset->neighbour_groups[asset->neighbour_group_count++];
    group->part = part;
    group->tag_column = BURGH_NO_COLUMN;
    burgh_neighbour_group_prepare(group, asset->mover.way == BURGH_MOVES_FLYING);
    const char *tag = ((const burgh_neighbour_settings *)part->values)->tag;
    if (tag[0] == 0) {
        return BURGH_OK;
    }
    burgh_component component = burgh_asset_find_component(link->world, tag);
    if (component == 0) {
        return BURGH_FAIL(link->error, BURGH_ERROR_NOT_FOUND,
                          "the group \"%s\" looks for the tag \"%s\", but no component has that "
                          "name. Register it first, or list it under \"tags\" in the same file.",
                          part->name, tag);
    }
    if ((burgh_component_describe(link->world, component)->flags & BURGH_COMPONENT_SWITCHABLE) !=
        0) {
        return BURGH_FAIL(link->error, BURGH_ERROR_INVALID_ARGUMENT,
                          "the group \"%s\" cannot look for \"%s\", which is switchable. Use a "
                          "plain tag.",
                          part->name, tag);
    }
    return find_column(link, (burgh_term){component, BURGH_READ}, &group->tag_column);
}

static burgh_status link_component(const linker *link, const burgh_part *part) {
    burgh_component component = part->component;
    const burgh_steer_setup *setup = link->setup;
    if (component < BURGH_TRANSFORM || component == setup->steering ||
        component == setup->unspawned) {
        return BURGH_FAIL(link->error, BURGH_ERROR_INVALID_ARGUMENT,
                          "an asset cannot add the component \"%s\".",
                          burgh_component_describe(link->world, component)->name);
    }
    return require_component(link, component);
}

static burgh_status link_part(const linker *link, burgh_part *part) {
    burgh_asset *asset = link->asset;
    switch (part->role) {
    case BURGH_ROLE_BEHAVIOUR:
        return link_behaviour(link, part);
    case BURGH_ROLE_MERGER:
        return link_kind(link, part);
    case BURGH_ROLE_MOVER:
        return asset->mover.way == BURGH_MOVES_NOT
                   ? BURGH_OK
                   : require_component(link, link->setup->desired_velocity);
    case BURGH_ROLE_NEIGHBOURS:
        return link_neighbours(link, part);
    case BURGH_ROLE_RAYS:
        asset->ray_groups[asset->ray_group_count].part = part;
        burgh_ray_group_prepare(&asset->ray_groups[asset->ray_group_count++]);
        return BURGH_OK;
    default:
        return link_component(link, part);
    }
}

burgh_status burgh_asset_link(burgh_world *world, const burgh_steer_setup *setup,
                              burgh_column_table *columns, burgh_asset *asset, burgh_error *error) {
    const linker link = {world, setup, columns, asset, error};
    asset->result = burgh_result_find(world, asset->merger->kind->result);
    asset->mover = burgh_mover_make(burgh_mover_way(asset->mover_part->kind->name),
                                    asset->mover_part->values, burgh_world_tick_seconds(world));
    BURGH_TRY(add_fixed_columns(&link));
    BURGH_TRY(require_component(&link, BURGH_TRANSFORM));
    BURGH_TRY(require_component(&link, setup->body));
    BURGH_TRY(require_component(&link, setup->velocity));
    for (uint32_t place = 0; place < asset->def.part_count; place++) {
        BURGH_TRY(link_part(&link, &asset->parts[place]));
    }
    return BURGH_OK;
}
