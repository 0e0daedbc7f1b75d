/* Tags, steering assets, routines, prefabs and entities from JSON. */
#include "assets/asset_file.h"

#include "assets/arguments.h"
#include "assets/components.h"
#include "assets/items.h"
#include "assets/print.h"
#include "assets/routines.h"
#include "assets/schema.h"
#include "assets/steering.h"
#include "base/error.h"

#include <assert.h>
#include <string.h>

enum { MAX_CHILD_DEPTH = 32 };

typedef struct labels {
    uint32_t burgh;
    char name[BURGH_NAME_SIZE], base[BURGH_NAME_SIZE], prefab[BURGH_NAME_SIZE];
    char steering[BURGH_NAME_SIZE];
    burgh_list tags, prevail;
} labels;

static const burgh_field part_fields[] = {
    {BURGH_FIELD(labels, steering, BURGH_TYPE_TEXT), .description = "A steering asset's name."},
};
static const burgh_layout part_layout = {BURGH_LAYOUT(labels, part_fields)};
static const burgh_form_key part_keys[] = {
    {"components", "Values for components, which are added if need be.",
     .definition = "components"},
    {"overrides", "Its own values for parameters of its steering, by part.",
     .definition = "overrides"},
};
const burgh_form burgh_entity_parts_form = {.layout = &part_layout, BURGH_FORM_KEYS(part_keys)};

static const burgh_field prefab_fields[] = {
    {BURGH_FIELD(labels, name, BURGH_TYPE_TEXT), .description = "A child needs none."},
    {BURGH_FIELD(labels, base, BURGH_TYPE_TEXT),
     .description = "An earlier prefab whose components it starts with."},
};
static const burgh_layout prefab_layout = {BURGH_LAYOUT(labels, prefab_fields)};
static const burgh_form_key prefab_keys[] = {
    {"children", "Entities that come and go with it.", BURGH_KEY_LIST, .definition = "prefab"},
};
static const burgh_form prefab_form = {
    .layout = &prefab_layout, BURGH_FORM_KEYS(prefab_keys), .base = &burgh_entity_parts_form};

static const burgh_field entity_fields[] = {
    {BURGH_FIELD(labels, name, BURGH_TYPE_TEXT), .description = "For entity fields in this file."},
    {BURGH_FIELD(labels, prefab, BURGH_TYPE_TEXT), .description = "What it starts as a copy of."},
};
static const burgh_layout entity_layout = {BURGH_LAYOUT(labels, entity_fields)};
static const burgh_form entity_form = {.layout = &entity_layout, .base = &burgh_entity_parts_form};

static const burgh_field tag_fields[] = {
    {BURGH_FIELD(burgh_prefab, name, BURGH_TYPE_TEXT), .description = "Such as \"Sheep\"."},
};
static const burgh_layout tag_layout = {BURGH_LAYOUT(burgh_prefab, tag_fields)};
static const burgh_field asset_fields[] = {
    {BURGH_FIELD(labels, burgh, BURGH_TYPE_UINT32), .minimum = 1, .maximum = 1,
     .description = "The version of this format."},
    {BURGH_FIELD(labels, tags, BURGH_TYPE_RECORD), .flags = BURGH_FIELD_LIST, .layout = &tag_layout,
     .description = "Names of new components that hold nothing, to tell kinds of agent apart."},
    {BURGH_FIELD(labels, prevail, BURGH_TYPE_RECORD), .flags = BURGH_FIELD_LIST,
     .layout = &tag_layout,
     .description =
         "Names of its steering assets and routines that a later definition leaves as they are."},
};
static const burgh_layout asset_layout = {BURGH_LAYOUT(labels, asset_fields)};
static const burgh_form_key asset_keys[] = {
    {"$schema", "Tells an editor where this schema is.", .definition = "text"},
    {"steering", "Steering assets.", BURGH_KEY_LIST, .definition = "steering"},
    {"routines", "Days for a town's residents.", BURGH_KEY_LIST, .form = &burgh_routine_form},
    {"prefabs", "Templates for entities.", BURGH_KEY_LIST, .definition = "prefab"},
    {"entities", "Entities of any kind.", BURGH_KEY_LIST, .form = &entity_form},
};
const burgh_form burgh_asset_keys_form = {.layout = &asset_layout, BURGH_FORM_KEYS(asset_keys)};

/* Everything is made first and filled in afterwards, so that it can name what comes later. */
typedef struct loader {
    burgh_world *world;
    burgh_reader reader;
    json_t *names;
    json_t *made;       /* Packed handles, in the order in which they were made. */
    size_t filled;      /* How many of those are done. */
    burgh_entity owner; /* Of the children that are being made. */
    uint32_t depth;
} loader;

static burgh_status add_tag(const burgh_node *node, void *context, burgh_error *error) {
    loader *load = context;
    burgh_prefab tag = {{0}};
    BURGH_TRY(burgh_record_read(&load->reader, node, &tag_layout, &tag, error));
    burgh_component component = burgh_component_find(load->world, tag.name);
    if (component == 0) {
        const burgh_component_def *def =
            BURGH_DEF(burgh_component_def, .name = tag.name, .flags = BURGH_COMPONENT_FROM_DATA);
        return burgh_node_blame(node, burgh_component_register(load->world, def, &component, error),
                                error);
    }
    if (burgh_component_describe(load->world, component)->layout.size > 0) {
        return BURGH_NODE_FAIL(node, error, "\"%s\" is a component already. Choose another name.",
                               tag.name);
    }
    return BURGH_OK;
}

static bool is_asked_to_prevail(const burgh_node *definition, const char *name) {
    const json_t *names = json_object_get(definition->parent->parent->value, "prevail");
    return burgh_item_find(names, name) < json_array_size(names);
}

/* Settles which of two definitions of one name counts, and warns of the other. A definition is
 * noted among the names, under a key too long for any entity's. */
static burgh_status settle_rivalry(loader *load, const burgh_node *node, bool *counts,
                                   burgh_error *error) {
    const char *name = burgh_node_text(node, "name");
    *counts = true;
    if (name == NULL || json_is_true(json_object_get(node->value, "amend"))) {
        return BURGH_OK;
    }
    burgh_error key, warning;
    burgh_error_format(&key, "%*s/%s", BURGH_NAME_SIZE, node->parent->key, name);
    const json_t *earlier = json_object_get(load->names, key.message);
    bool prevails = is_asked_to_prevail(node, name);
    *counts = prevails || !json_is_true(earlier);
    if (earlier != NULL) {
        (void)BURGH_NODE_FAIL(node, &warning,
                              *counts
                                  ? "this overrides an earlier definition of \"%.64s\". To keep "
                                    "that one, list the name under \"prevail\" in its file."
                                  : "this is overridden by a file that lists \"%.64s\" under "
                                    "\"prevail\".",
                              name);
        burgh_world_notice(load->world, warning.message);
    }
    return *counts && json_object_set_new_nocheck(load->names, key.message,
                                                  json_boolean(prevails)) != 0
               ? BURGH_FAIL_MEMORY(error)
               : BURGH_OK;
}

static burgh_status add_steering(const burgh_node *node, void *context, burgh_error *error) {
    loader *load = context;
    bool counts;
    BURGH_TRY(settle_rivalry(load, node, &counts, error));
    return counts ? burgh_steering_read(load->world, node, error) : BURGH_OK;
}

static burgh_status add_routine(const burgh_node *node, void *context, burgh_error *error) {
    loader *load = context;
    bool counts;
    BURGH_TRY(settle_rivalry(load, node, &counts, error));
    return counts ? burgh_routine_read(load->world, &load->reader, node, error) : BURGH_OK;
}

static burgh_status remember(loader *load, const char *name, burgh_entity entity,
                             burgh_error *error) {
    json_t *handle = json_integer(burgh_entity_pack(entity));
    if (json_array_append_new(load->made, handle) != 0) {
        (void)burgh_entity_destroy(load->world, entity, NULL);
        return BURGH_FAIL_MEMORY(error);
    }
    if (name != NULL && name[0] != '\0' && json_object_set(load->names, name, handle) != 0) {
        return BURGH_FAIL_MEMORY(error);
    }
    return BURGH_OK;
}

static burgh_status check_name_is_free(const loader *load, const burgh_node *node,
                                       burgh_error *error) {
    burgh_node name = burgh_node_member(node, "name");
    const char *text = json_string_value(name.value);
    if (json_string_length(name.value) > 0 &&
        (json_object_get(load->names, text) != NULL ||
         burgh_entity_pack(burgh_prefab_find(load->world, text)) != 0)) {
        return BURGH_NODE_FAIL(&name, error,
                               "the name \"%s\" is taken. Choose another, and use \"base\" or "
                               "\"prefab\" to start from a prefab that exists.",
                               text);
    }
    return BURGH_OK;
}

static burgh_status make_prefab(const burgh_node *node, void *context, burgh_error *error) {
    loader *load = context;
    bool is_child = load->depth > 0;
    BURGH_TRY(burgh_form_check(&prefab_form, node, error));
    BURGH_TRY(is_child ? BURGH_OK : burgh_node_require(node, "name", error));
    BURGH_TRY(check_name_is_free(load, node, error));
    if (load->depth > MAX_CHILD_DEPTH) {
        return BURGH_NODE_FAIL(node, error, "children nest at most %d deep.", MAX_CHILD_DEPTH);
    }
    const char *name = burgh_node_text(node, "name");
    burgh_entity owner = load->owner, prefab;
    burgh_status status =
        burgh_prefab_create(load->world, is_child ? "" : name, &(burgh_value){BURGH_OWNER, &owner},
                            is_child, &prefab, error);
    BURGH_TRY(burgh_node_blame(node, status, error));
    BURGH_TRY(remember(load, name, prefab, error));

    burgh_node children = burgh_node_member(node, "children");
    load->owner = prefab;
    load->depth++;
    status = burgh_node_each(&children, make_prefab, load, error);
    load->depth--;
    load->owner = owner;
    return status;
}

static burgh_entity next_to_fill(loader *load) {
    assert(load->filled < json_array_size(load->made));
    return burgh_entity_unpack(json_integer_value(json_array_get(load->made, load->filled++)));
}

static burgh_status inherit(loader *load, const burgh_node *base_name, burgh_entity prefab,
                            burgh_error *error) {
    burgh_entity base;
    BURGH_TRY(burgh_reader_entity(&load->reader, base_name, &base, error));
    for (size_t index = load->filled - 1; index < json_array_size(load->made); index++) {
        if (json_integer_value(json_array_get(load->made, index)) == burgh_entity_pack(base)) {
            return BURGH_NODE_FAIL(base_name, error, "a base must be listed before its users.");
        }
    }
    uint32_t count = 0;
    (void)burgh_entity_components(load->world, base, &count);
    for (uint32_t index = 0; index < count; index++) {
        /* Each set may move both entities, so nothing is kept from one to the next. */
        burgh_component component = burgh_entity_components(load->world, base, &count)[index];
        if (component == BURGH_PREFAB || component == BURGH_OWNER) {
            continue;
        }
        void *value = burgh_reader_record(&load->reader,
                                          &burgh_component_describe(load->world, component)->layout,
                                          burgh_entity_get(load->world, base, component));
        BURGH_TRY(value != NULL ? burgh_entity_set(load->world, prefab, component, value, error)
                                : BURGH_FAIL_MEMORY(error));
    }
    return BURGH_OK;
}

burgh_status burgh_entity_parts_read(burgh_world *world, burgh_reader *reader,
                                     const burgh_node *node, burgh_entity entity,
                                     burgh_error *error) {
    /* Steering comes first, so that a component's keys change the value that the asset gave it. */
    BURGH_TRY(burgh_steering_read_choice(world, node, entity, error));
    burgh_node components = burgh_node_member(node, "components");
    return burgh_components_read(world, reader, &components, entity, error);
}

static burgh_status fill_prefab(const burgh_node *node, void *context, burgh_error *error) {
    loader *load = context;
    burgh_entity prefab = next_to_fill(load);
    burgh_node base = burgh_node_member(node, "base");
    if (base.value != NULL) {
        BURGH_TRY(inherit(load, &base, prefab, error));
    }
    BURGH_TRY(burgh_entity_parts_read(load->world, &load->reader, node, prefab, error));
    burgh_node children = burgh_node_member(node, "children");
    return burgh_node_each(&children, fill_prefab, load, error);
}

static burgh_status make_entity(const burgh_node *node, void *context, burgh_error *error) {
    loader *load = context;
    burgh_node prefab_name = burgh_node_member(node, "prefab");
    burgh_entity prefab = {0}, entity;
    BURGH_TRY(check_name_is_free(load, node, error));
    if (prefab_name.value != NULL) {
        BURGH_TRY(burgh_reader_entity(&load->reader, &prefab_name, &prefab, error));
    }
    BURGH_TRY(burgh_node_blame(
        node, burgh_entity_create(load->world, prefab, NULL, 0, &entity, error), error));
    return remember(load, burgh_node_text(node, "name"), entity, error);
}

static burgh_status fill_entity(const burgh_node *node, void *context, burgh_error *error) {
    loader *load = context;
    return burgh_entity_parts_read(load->world, &load->reader, node, next_to_fill(load), error);
}

static burgh_status load_all(loader *load, const burgh_node *node, burgh_error *error) {
    static const struct {
        const char *key;
        burgh_node_function *step;
    } passes[] = {{"tags", add_tag},        {"steering", add_steering}, {"routines", add_routine},
                  {"prefabs", make_prefab}, {"prefabs", fill_prefab},   {"entities", make_entity},
                  {"entities", fill_entity}};
    for (uint32_t index = 0; index < BURGH_COUNT(passes); index++) {
        burgh_node list = burgh_node_member(node, passes[index].key);
        BURGH_TRY(burgh_node_each(&list, passes[index].step, load, error));
    }
    return BURGH_OK;
}

burgh_status burgh_asset_keys_read(burgh_world *world, const burgh_node *node, json_t *names,
                                   burgh_error *error) {
    loader load = {.world = world,
                   .reader = {.world = world, .names = names},
                   .names = names,
                   .made = json_array()};
    burgh_status status = load.made != NULL && names != NULL ? load_all(&load, node, error)
                                                             : BURGH_FAIL_MEMORY(error);
    for (load.filled = 0; status != BURGH_OK && load.filled < json_array_size(load.made);) {
        /* This fails, harmlessly, for a child that has gone with its owner. */
        burgh_entity entity = next_to_fill(&load);
        (void)burgh_entity_destroy(world, entity, NULL);
    }
    burgh_reader_release(&load.reader);
    json_decref(load.made);
    return status;
}

burgh_status burgh_assets_load(burgh_world *world, const burgh_json *json, burgh_error *error) {
    BURGH_TRY(burgh_world_require_idle(world, __func__, error));
    burgh_document document;
    BURGH_TRY(burgh_document_parse(json, &document, error));
    burgh_node root = burgh_node_root(&document);
    json_t *names = json_object();
    burgh_status status = burgh_form_check(&burgh_asset_keys_form, &root, error);
    if (status == BURGH_OK) {
        status = burgh_asset_keys_read(world, &root, names, error);
    }
    json_decref(names);
    burgh_document_release(&document);
    return status;
}

json_t *burgh_asset_keys_schema(const burgh_form *form, const burgh_world *world) {
    json_t *definitions =
        json_pack("{s{ss} s{ss s{ss}} so so}", "text", "type", "string", "overrides", "type",
                  "object", "additionalProperties", "type", "object", "prefab",
                  burgh_form_schema(&prefab_form), "components", burgh_components_schema(world));
    return burgh_json_with(burgh_form_schema(form), "$defs",
                           burgh_steering_add_schemas(definitions, world));
}

burgh_status burgh_assets_schema(const burgh_world *world, char **json, burgh_error *error) {
    BURGH_NEED_RESULT(json);
    BURGH_NEED(world);
    return burgh_schema_print(burgh_asset_keys_schema(&burgh_asset_keys_form, world),
                              "Burgh assets", json, error);
}
