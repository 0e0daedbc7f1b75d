/* An entity's components, to and from JSON. */
#include "assets/components.h"

#include "assets/arguments.h"
#include "assets/print.h"
#include "assets/schema.h"
#include "assets/suggest.h"
#include "base/error.h"

#include <string.h>

burgh_status burgh_components_find(const burgh_world *world, const char *name,
                                   const burgh_node *node, burgh_component *component,
                                   burgh_error *error) {
    *component = burgh_component_find(world, name);
    if (*component != 0) {
        return BURGH_OK;
    }
    burgh_suggestion suggestion = {.typed = name};
    const burgh_component_def *def;
    for (burgh_component id = 1; (def = burgh_component_describe(world, id)) != NULL; id++) {
        burgh_suggestion_offer(&suggestion, def->name);
    }
    return burgh_suggestion_fail(&suggestion, node, "component", error);
}

/* A value with no data stands for a removal. */
static burgh_status read_value(burgh_reader *reader, const burgh_node *node, burgh_entity entity,
                               burgh_value *value, burgh_error *error) {
    BURGH_TRY(burgh_components_find(reader->world, node->key, node, &value->component, error));
    if (node->value == NULL) {
        return BURGH_OK;
    }
    const burgh_layout *layout = &burgh_component_describe(reader->world, value->component)->layout;
    void *record = burgh_reader_record(reader, layout,
                                       burgh_entity_get(reader->world, entity, value->component));
    if (record == NULL) {
        return BURGH_FAIL_MEMORY(error);
    }
    value->data = record;
    bool is_tag_shorthand = layout->field_count == 0 && json_is_true(node->value);
    return is_tag_shorthand ? BURGH_OK : burgh_record_read(reader, node, layout, record, error);
}

burgh_status burgh_components_read(burgh_world *world, burgh_reader *reader, const burgh_node *node,
                                   burgh_entity entity, burgh_error *error) {
    if (node->value == NULL) {
        return BURGH_OK;
    }
    if (!json_is_object(node->value)) {
        return burgh_node_mismatch(node, "an object with a key for each component", error);
    }
    burgh_value *values =
        burgh_reader_allocate(reader, json_object_size(node->value), sizeof *values);
    if (values == NULL) {
        return BURGH_FAIL_MEMORY(error);
    }
    size_t count = 0;
    const char *name;
    json_t *unused;
    json_object_foreach(node->value, name, unused) {
        burgh_node member = burgh_node_member(node, name);
        BURGH_TRY(read_value(reader, &member, entity, &values[count++], error));
    }
    for (size_t index = 0; index < count; index++) {
        burgh_status status =
            values[index].data != NULL
                ? burgh_entity_set(world, entity, values[index].component, values[index].data,
                                   error)
                : burgh_entity_remove(world, entity, values[index].component, error);
        BURGH_TRY(burgh_node_blame(node, status, error));
    }
    return BURGH_OK;
}

json_t *burgh_components_schema(const burgh_world *world) {
    json_t *properties = json_object();
    const burgh_component_def *def;
    for (burgh_component id = 1; (def = burgh_component_describe(world, id)) != NULL; id++) {
        json_t *schema = def->layout.field_count > 0 ? burgh_layout_schema(&def->layout)
                                                     : json_pack("{s[{} b]}", "enum", true);
        properties =
            burgh_json_with(properties, def->name, burgh_schema_describe(schema, def->description));
    }
    /* Other keys are allowed, as they may be the file's own tags. */
    return json_pack("{ss so}", "type", "object", "properties", properties);
}

static burgh_status check_alive(const burgh_world *world, burgh_entity entity, burgh_error *error) {
    if (!burgh_entity_alive(world, entity)) {
        return BURGH_FAIL(error, BURGH_ERROR_STALE_HANDLE,
                          "entity %u of generation %u does not exist", entity.index,
                          entity.generation);
    }
    return BURGH_OK;
}

burgh_status burgh_entity_to_json(const burgh_world *world, burgh_entity entity, char **json,
                                  burgh_error *error) {
    BURGH_NEED_RESULT(json);
    BURGH_NEED(world);
    BURGH_TRY(check_alive(world, entity, error));
    uint32_t count = 0;
    const burgh_component *components = burgh_entity_components(world, entity, &count);
    json_t *object = json_object();
    for (uint32_t index = 0; index < count; index++) {
        const burgh_component_def *def = burgh_component_describe(world, components[index]);
        const void *value = burgh_entity_get(world, entity, components[index]);
        object = burgh_json_with(object, def->name, burgh_record_write(world, &def->layout, value));
    }
    return burgh_json_print(object, json, error);
}

burgh_status burgh_entity_from_json(burgh_world *world, burgh_entity entity, const burgh_json *json,
                                    burgh_error *error) {
    BURGH_TRY(burgh_world_require_idle(world, __func__, error));
    BURGH_TRY(check_alive(world, entity, error));
    burgh_document document;
    BURGH_TRY(burgh_document_parse(json, &document, error));
    burgh_reader reader = {.world = world};
    burgh_node root = burgh_node_root(&document);
    burgh_status status = burgh_components_read(world, &reader, &root, entity, error);
    burgh_reader_release(&reader);
    burgh_document_release(&document);
    return status;
}
