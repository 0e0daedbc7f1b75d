/* Reading steering assets, and an entity's choice of one, from JSON. */
#include "assets/steering.h"

#include "assets/components.h"
#include "assets/suggest.h"
#include "base/error.h"

#include <string.h>

enum { MAX_PARTS = 64 };

const burgh_role_key burgh_role_keys[BURGH_ROLE_COMPONENT] = {
    [BURGH_ROLE_BEHAVIOUR] = {"behaviours", "behaviour", NULL, true},
    [BURGH_ROLE_MERGER] = {"merger", "merger", "combine_velocities", false},
    [BURGH_ROLE_MOVER] = {"mover", "mover", "flat", false},
    [BURGH_ROLE_NEIGHBOURS] = {"neighbours", "neighbour_group", "nearest", true},
    [BURGH_ROLE_RAYS] = {"rays", "ray_group", NULL, true},
};

typedef struct asset_labels {
    char name[BURGH_NAME_SIZE];
    bool amend;
} asset_labels;

static const burgh_field asset_fields[] = {
    {BURGH_FIELD(asset_labels, name, BURGH_TYPE_TEXT), .description = "What prefabs call it."},
    {BURGH_FIELD(asset_labels, amend, BURGH_TYPE_BOOL),
     .description = "Changes only what is given in the asset of this name, if there is one."},
};
static const burgh_layout asset_layout = {BURGH_LAYOUT(asset_labels, asset_fields)};
static const burgh_form_key asset_keys[] = {
    {"merger", "Turns the behaviours' results into one.", .definition = "merger"},
    {"behaviours", "What its agents want.", BURGH_KEY_LIST, .definition = "behaviour"},
    {"neighbours", "Whom they see.", BURGH_KEY_LIST, .definition = "neighbour_group"},
    {"rays", "How they feel for walls and ground.", BURGH_KEY_LIST, .definition = "ray_group"},
    {"mover", "How they move.", .definition = "mover"},
    {"components", "More components for its agents, such as a Body.", .definition = "components"},
};
const burgh_form burgh_steering_form = {
    .layout = &asset_layout, BURGH_FORM_KEYS(asset_keys), .required = {"name"}};

typedef struct part_labels {
    char kind[BURGH_NAME_SIZE], name[BURGH_NAME_SIZE], group[BURGH_NAME_SIZE];
} part_labels;

static const burgh_field label_fields[] = {
    {BURGH_FIELD(part_labels, kind, BURGH_TYPE_TEXT)},
    {BURGH_FIELD(part_labels, name, BURGH_TYPE_TEXT)},
    {BURGH_FIELD(part_labels, group, BURGH_TYPE_TEXT)},
};
static const burgh_layout label_layout = {BURGH_LAYOUT(part_labels, label_fields)};
static const burgh_form label_form = {.layout = &label_layout};

typedef struct asset_draft {
    burgh_reader reader;
    burgh_role role; /* Of the parts that are being read. */
    uint32_t part_count;
    burgh_steering_part parts[MAX_PARTS];
} asset_draft;

/* Writes a parameter for each item that was given, and returns their number. */
static uint32_t list_parameters(const burgh_field *field, const void *record, json_t *given,
                                burgh_parameter *parameters) {
    uint32_t count;
    const char *items = burgh_field_items(field, record, &count);
    count = json_is_array(given) ? (uint32_t)json_array_size(given) : 1;
    for (uint32_t index = 0; index < count; index++) {
        parameters[index] = (burgh_parameter){.name = field->name, .item = index};
        if (field->type == BURGH_TYPE_TEXT) {
            parameters[index].text = items;
        } else {
            const char *item = items + (size_t)index * burgh_field_item_size(field);
            parameters[index].number = burgh_field_get_number(field, item);
        }
    }
    return count;
}

/* The object's values pass through a record, so that a bad one is reported at its own line. */
static burgh_status read_parameters(burgh_reader *reader, const burgh_node *node,
                                    const burgh_form *form, burgh_steering_part *part,
                                    burgh_error *error) {
    const burgh_layout *layout = form->layout;
    BURGH_TRY(burgh_form_check(form, node, error));
    void *record = burgh_reader_record(reader, layout, NULL);
    burgh_parameter *parameters = burgh_reader_allocate(reader, layout->size, sizeof *parameters);
    if (record == NULL || parameters == NULL) {
        return BURGH_FAIL_MEMORY(error);
    }
    BURGH_TRY(burgh_record_read_part(reader, node, layout, record, error));
    part->parameters = parameters;
    for (uint32_t index = 0; index < layout->field_count; index++) {
        const burgh_field *field = &layout->fields[index];
        burgh_node given = burgh_node_member(node, field->name);
        if (given.value == NULL) {
            continue;
        }
        if ((field->flags & BURGH_FIELD_LIST) || field->type == BURGH_TYPE_RECORD ||
            field->type == BURGH_TYPE_ENTITY) {
            return BURGH_NODE_FAIL(&given, error,
                                   "a steering asset can set only numbers, switches and texts. "
                                   "Set this one on a prefab.");
        }
        part->parameter_count +=
            list_parameters(field, record, given.value, parameters + part->parameter_count);
    }
    return BURGH_OK;
}

static burgh_status find_kind(const asset_draft *draft, const burgh_node *part,
                              const burgh_kind_def **kind, burgh_error *error) {
    const burgh_role_key *role = &burgh_role_keys[draft->role];
    burgh_node node = json_is_object(part->value) ? burgh_node_member(part, "kind") : *part;
    burgh_suggestion suggestion = {.typed = node.value != NULL ? json_string_value(node.value)
                                                               : role->usual_kind};
    if (suggestion.typed == NULL) {
        return burgh_node_mismatch(&node, "the name of a kind", error);
    }
    *kind = burgh_kind_find(draft->reader.world, draft->role, suggestion.typed);
    if (*kind != NULL) {
        return BURGH_OK;
    }
    const burgh_kind_def *known;
    for (uint32_t index = 0; (known = burgh_kind_at(draft->reader.world, index)) != NULL; index++) {
        if (known->role == draft->role) {
            burgh_suggestion_offer(&suggestion, known->name);
        }
    }
    return burgh_suggestion_fail(&suggestion, &node, role->noun, error);
}

static burgh_status check_room(const asset_draft *draft, const burgh_node *node,
                               burgh_error *error) {
    if (draft->part_count == MAX_PARTS) {
        return BURGH_NODE_FAIL(node, error, "an asset has at most %d parts.", MAX_PARTS);
    }
    return BURGH_OK;
}

static burgh_status read_part(const burgh_node *node, void *context, burgh_error *error) {
    asset_draft *draft = context;
    const burgh_kind_def *kind = NULL;
    BURGH_TRY(check_room(draft, node, error));
    burgh_status found = find_kind(draft, node, &kind, error);
    if (kind == NULL) {
        return found;
    }
    burgh_steering_part *part = &draft->parts[draft->part_count++];
    *part = (burgh_steering_part){.role = draft->role,
                                  .kind = kind->name,
                                  .name = burgh_node_text(node, "name"),
                                  .group = burgh_node_text(node, "group")};
    burgh_form form = {.layout = &kind->parameters, .base = &label_form};
    return json_is_object(node->value) ? read_parameters(&draft->reader, node, &form, part, error)
                                       : BURGH_OK;
}

static burgh_status read_component_parts(asset_draft *draft, const burgh_node *node,
                                         burgh_error *error) {
    if (node->value != NULL && !json_is_object(node->value)) {
        return burgh_node_mismatch(node, "an object with a key for each component", error);
    }
    const char *name;
    json_t *value;
    json_object_foreach(node->value, name, value) {
        burgh_node member = burgh_node_member(node, name);
        burgh_component component;
        BURGH_TRY(check_room(draft, &member, error));
        BURGH_TRY(burgh_components_find(draft->reader.world, name, &member, &component, error));
        if (member.value == NULL) {
            continue;
        }
        burgh_steering_part *part = &draft->parts[draft->part_count++];
        *part = (burgh_steering_part){.role = BURGH_ROLE_COMPONENT, .kind = name};
        burgh_form form = {.layout =
                               &burgh_component_describe(draft->reader.world, component)->layout};
        if (!json_is_true(value)) {
            BURGH_TRY(read_parameters(&draft->reader, &member, &form, part, error));
        }
    }
    return BURGH_OK;
}

static burgh_status read_asset(burgh_world *world, asset_draft *draft, const burgh_node *node,
                               burgh_error *error) {
    for (uint32_t role = 0; role < BURGH_COUNT(burgh_role_keys); role++) {
        burgh_node parts = burgh_node_member(node, burgh_role_keys[role].key);
        draft->role = (burgh_role)role;
        if (burgh_role_keys[role].is_list) {
            BURGH_TRY(burgh_node_each(&parts, read_part, draft, error));
        } else if (parts.value != NULL) {
            BURGH_TRY(read_part(&parts, draft, error));
        }
    }
    burgh_node components = burgh_node_member(node, "components");
    BURGH_TRY(read_component_parts(draft, &components, error));
    burgh_steering_def def = {.struct_size = sizeof def,
                              .name = burgh_node_text(node, "name"),
                              .parts = draft->parts,
                              .part_count = draft->part_count};
    return burgh_node_blame(node, burgh_steering_define(world, &def, error), error);
}

burgh_status burgh_steering_read(burgh_world *world, const burgh_node *node, burgh_error *error) {
    BURGH_TRY(burgh_form_check(&burgh_steering_form, node, error));
    BURGH_TRY(burgh_form_require(&burgh_steering_form, node, error));
    BURGH_TRY(burgh_steer_install(world, error));
    const burgh_steering_def *present =
        burgh_steering_describe(world, burgh_steering_id(burgh_node_text(node, "name")));
    burgh_node whole = *node;
    json_t *amended = NULL;
    if (present != NULL && json_is_true(json_object_get(node->value, "amend"))) {
        whole.value = amended = burgh_steering_amended(world, present, node->value);
    }
    asset_draft draft = {.reader = {.world = world}};
    burgh_status status =
        whole.value != NULL ? read_asset(world, &draft, &whole, error) : BURGH_FAIL_MEMORY(error);
    json_decref(amended);
    burgh_reader_release(&draft.reader);
    return status;
}

burgh_status burgh_steering_from_json(burgh_world *world, const burgh_json *json,
                                      burgh_error *error) {
    BURGH_TRY(burgh_world_require_idle(world, __func__, error));
    burgh_document document;
    BURGH_TRY(burgh_document_parse(json, &document, error));
    burgh_node root = burgh_node_root(&document);
    burgh_status status = burgh_steering_read(world, &root, error);
    burgh_document_release(&document);
    return status;
}

burgh_status burgh_steering_look_up(const burgh_world *world, const char *name,
                                    const burgh_node *node, const burgh_steering_def **def,
                                    burgh_error *error) {
    burgh_suggestion suggestion = {.typed = name};
    for (uint32_t index = 0; (*def = burgh_steering_at(world, index)) != NULL; index++) {
        if (strcmp((*def)->name, name) == 0) {
            return BURGH_OK;
        }
        burgh_suggestion_offer(&suggestion, (*def)->name);
    }
    if (node != NULL) {
        return burgh_suggestion_fail(&suggestion, node, "steering asset", error);
    }
    burgh_suggestion_write(&suggestion, "steering asset", error);
    return BURGH_ERROR_NOT_FOUND;
}

static burgh_status read_override(burgh_world *world, burgh_reader *reader, const burgh_node *node,
                                  const burgh_steering_def *asset, burgh_entity entity,
                                  burgh_error *error) {
    burgh_suggestion suggestion = {.typed = node->key};
    const burgh_kind_def *kind = NULL;
    for (uint32_t index = 0; index < asset->part_count && kind == NULL; index++) {
        const burgh_steering_part *part = &asset->parts[index];
        if (part->role != BURGH_ROLE_COMPONENT && strcmp(part->name, node->key) == 0) {
            kind = burgh_kind_find(world, part->role, part->kind);
        }
        burgh_suggestion_offer(&suggestion, part->name);
    }
    if (kind == NULL) {
        return burgh_suggestion_fail(&suggestion, node, "part", error);
    }
    burgh_steering_part values = {0};
    BURGH_TRY(
        read_parameters(reader, node, &(burgh_form){.layout = &kind->parameters}, &values, error));
    for (uint32_t index = 0; index < values.parameter_count; index++) {
        burgh_status status =
            burgh_steering_override(world, entity, node->key, &values.parameters[index], error);
        BURGH_TRY(burgh_node_blame(node, status, error));
    }
    return BURGH_OK;
}

static burgh_status read_overrides(burgh_world *world, const burgh_node *node, burgh_entity entity,
                                   burgh_error *error) {
    if (!json_is_object(node->value)) {
        return burgh_node_mismatch(node, "an object with a key for each part", error);
    }
    const burgh_steering *steering =
        burgh_entity_get(world, entity, burgh_component_find(world, BURGH_STEERING_COMPONENT));
    const burgh_steering_def *asset =
        steering != NULL ? burgh_steering_describe(world, steering->asset) : NULL;
    if (asset == NULL) {
        return BURGH_NODE_FAIL(node, error, "there is nothing to override. Add \"steering\".");
    }
    burgh_reader reader = {.world = world};
    burgh_status status = BURGH_OK;
    const char *part;
    json_t *value;
    json_object_foreach(node->value, part, value) {
        burgh_node member = burgh_node_member(node, part);
        if (status == BURGH_OK && member.value != NULL) {
            status = read_override(world, &reader, &member, asset, entity, error);
        }
    }
    burgh_reader_release(&reader);
    return status;
}

burgh_status burgh_steering_read_choice(burgh_world *world, const burgh_node *node,
                                        burgh_entity entity, burgh_error *error) {
    burgh_node choice = burgh_node_member(node, "steering");
    const char *name = json_string_value(choice.value);
    if (name != NULL) {
        const burgh_steering_def *asset;
        BURGH_TRY(burgh_steering_look_up(world, name, &choice, &asset, error));
        BURGH_TRY(
            burgh_node_blame(&choice, burgh_steering_attach(world, entity, name, error), error));
    }
    burgh_node overrides = burgh_node_member(node, "overrides");
    return overrides.value != NULL ? read_overrides(world, &overrides, entity, error) : BURGH_OK;
}
