/* Writing steering assets, and their schema, as JSON. */
#include "assets/steering.h"

#include "assets/arguments.h"
#include "assets/print.h"
#include "assets/schema.h"
#include "base/error.h"

#include <stdio.h>
#include <string.h>

static void store_parameter(const burgh_field *field, const burgh_parameter *parameter,
                            char *record) {
    char *member = record + field->offset;
    size_t item_size = burgh_field_item_size(field);
    if (field->type == BURGH_TYPE_TEXT) {
        snprintf(member, field->size, "%s", parameter->text != NULL ? parameter->text : "");
    } else if ((parameter->item + 1) * item_size <= field->size) {
        /* The asset was checked when it was defined, so this cannot fail. */
        (void)burgh_field_set_number(field, member + parameter->item * item_size, parameter->number,
                                     NULL);
    }
}

/* Adds the part's parameters to `object`, which it takes over and returns. */
static json_t *add_parameters(json_t *object, const burgh_steering_part *part,
                              const burgh_layout *layout) {
    burgh_reader reader = {0};
    char *record = burgh_reader_record(&reader, layout, NULL);
    for (uint32_t index = 0; index < part->parameter_count; index++) {
        const burgh_field *field = burgh_layout_find(layout, part->parameters[index].name);
        json_t *value = NULL;
        if (record != NULL && field != NULL) {
            store_parameter(field, &part->parameters[index], record);
            value = burgh_field_write(NULL, field, record);
        }
        object = burgh_json_with(object, part->parameters[index].name, value);
    }
    burgh_reader_release(&reader);
    return object;
}

static json_t *write_part(const burgh_world *world, const burgh_steering_part *part) {
    const burgh_role_key *role = &burgh_role_keys[part->role];
    bool has_usual_name = strcmp(part->name, role->is_list ? part->kind : role->key) == 0;
    bool has_group = part->group != NULL && part->group[0] != '\0';
    json_t *object =
        json_pack("{ss ss* ss*}", "kind", part->kind, "name", has_usual_name ? NULL : part->name,
                  "group", has_group ? part->group : NULL);
    const burgh_kind_def *kind = burgh_kind_find(world, part->role, part->kind);
    return kind != NULL ? add_parameters(object, part, &kind->parameters) : object;
}

static json_t *write_component_part(const burgh_world *world, const burgh_steering_part *part) {
    const burgh_component_def *component =
        burgh_component_describe(world, burgh_component_find(world, part->kind));
    return component != NULL ? add_parameters(json_object(), part, &component->layout)
                             : json_object();
}

json_t *burgh_steering_write(const burgh_world *world, const burgh_steering_def *def) {
    json_t *asset = json_pack("{ss sn sn s[] s[] s[] s{}}", "name", def->name, "merger", "mover",
                              "neighbours", "rays", "behaviours", "components");
    for (uint32_t index = 0; index < def->part_count && asset != NULL; index++) {
        const burgh_steering_part *part = &def->parts[index];
        int failed;
        if (part->role == BURGH_ROLE_COMPONENT) {
            failed = json_object_set_new(json_object_get(asset, "components"), part->kind,
                                         write_component_part(world, part));
        } else {
            const burgh_role_key *role = &burgh_role_keys[part->role];
            json_t *value = write_part(world, part);
            failed = role->is_list ? json_array_append_new(json_object_get(asset, role->key), value)
                                   : json_object_set_new(asset, role->key, value);
        }
        if (failed != 0) {
            json_decref(asset);
            return NULL;
        }
    }
    return asset;
}

burgh_status burgh_steering_to_json(const burgh_world *world, const char *name, char **json,
                                    burgh_error *error) {
    BURGH_NEED_RESULT(json);
    BURGH_NEED(world);
    BURGH_NEED(name);
    const burgh_steering_def *def;
    BURGH_TRY(burgh_steering_look_up(world, name, NULL, &def, error));
    return burgh_json_print(burgh_steering_write(world, def), json, error);
}

/* A kind may be spelt with hyphens. */
static json_t *spellings(const char *name) {
    char hyphenated[BURGH_NAME_SIZE];
    snprintf(hyphenated, sizeof hyphenated, "%s", name);
    for (char *at = hyphenated; (at = strchr(at, '_')) != NULL;) {
        *at = '-';
    }
    return json_pack("{s[ss*]}", "enum", name, strcmp(name, hyphenated) != 0 ? hyphenated : NULL);
}

static json_t *kind_schema(const burgh_kind_def *kind) {
    json_t *properties =
        json_pack("{so s{ss} s{ss} s{ss}}", "kind", spellings(kind->name), "name", "type", "string",
                  "group", "type", "string", "description", "type", "string");
    json_t *schema = burgh_schema_object(burgh_schema_add_fields(properties, &kind->parameters));
    const char *usual_kind = burgh_role_keys[kind->role].usual_kind;
    if (usual_kind == NULL || strcmp(usual_kind, kind->name) != 0) {
        schema = burgh_json_with(schema, "required", json_pack("[s]", "kind"));
    }
    return burgh_schema_describe(schema, kind->description);
}

json_t *burgh_steering_add_schemas(json_t *definitions, const burgh_world *world) {
    definitions = burgh_json_with(definitions, "steering", burgh_form_schema(&burgh_steering_form));
    for (uint32_t role = 0; role < BURGH_COUNT(burgh_role_keys); role++) {
        json_t *options = json_array();
        const burgh_kind_def *kind;
        for (uint32_t index = 0; (kind = burgh_kind_at(world, index)) != NULL; index++) {
            if (kind->role == (burgh_role)role) {
                options = burgh_json_append(options, spellings(kind->name));
                options = burgh_json_append(options, kind_schema(kind));
            }
        }
        if (json_array_size(options) == 0) {
            options = burgh_json_append(options, json_false());
        }
        definitions = burgh_json_with(definitions, burgh_role_keys[role].noun,
                                      json_pack("{so}", "anyOf", options));
    }
    return definitions;
}
