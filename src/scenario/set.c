/* Setting and getting a scenario's keys by path, such as "air.sources.plant.x". */
#include "scenario/scenario.h"

#include "assets/arguments.h"
#include "assets/items.h"
#include "assets/print.h"
#include "assets/steering.h"
#include "assets/suggest.h"
#include "base/error.h"
#include "formats/file/number.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MAX_DEPTH = 32, MAX_PATH_BYTES = 512 };

typedef struct key_path {
    char text[MAX_PATH_BYTES];
    const char *steps[MAX_DEPTH];
    uint32_t count;
} key_path;

/* What the forms say about a value. Below a definition they say nothing, and all is NULL. */
typedef struct outline {
    const burgh_form *form;
    const burgh_field *field;
    bool is_list, is_file;
    bool is_part; /* Of a steering asset, so that a text stands for its kind. */
} outline;

typedef struct change {
    burgh_document *document;
    key_path path;
    const char *value;
    burgh_error label; /* What errors call the change. */
} change;

/* "agents[0].at" is the same as "agents.0.at". */
static burgh_status split(const char *text, key_path *path, burgh_error *error) {
    path->count = 0;
    bool fits = snprintf(path->text, sizeof path->text, "%s", text) < MAX_PATH_BYTES;
    char *rest = NULL;
    for (char *step = strtok_r(path->text, ".[]", &rest); step != NULL && fits;
         step = strtok_r(NULL, ".[]", &rest)) {
        fits = path->count < MAX_DEPTH;
        if (fits) {
            path->steps[path->count++] = step;
        }
    }
    json_t *is_utf8 = json_string(text);
    json_decref(is_utf8);
    if (!fits || path->count == 0 || is_utf8 == NULL) {
        return BURGH_FAIL(error, BURGH_ERROR_INVALID_ARGUMENT,
                          "\"%.100s\" is not the path of a key, such as wind.speed.", text);
    }
    return BURGH_OK;
}

static bool is_index(const char *step) {
    return step[strspn(step, "0123456789")] == '\0';
}

static size_t find_item(const json_t *list, const char *step) {
    size_t index = burgh_item_find(list, step);
    /* Of two entries for one source, the later overrides the earlier. */
    for (size_t later = index + 1; later < json_array_size(list); later++) {
        const char *name = burgh_item_name(json_array_get(list, later));
        index = name != NULL && strcmp(name, step) == 0 ? later : index;
    }
    return index == json_array_size(list) && is_index(step) ? strtoul(step, NULL, 10) : index;
}

static outline outline_member(const outline *object, const char *name) {
    const burgh_form_key *key = burgh_form_find_key(object->form, name);
    if (key == NULL) {
        const burgh_field *field = burgh_form_find_field(object->form, name);
        uint32_t least, most;
        return (outline){.field = field,
                         .is_list = field != NULL && burgh_field_length(field, &least, &most)};
    }
    return (outline){.form = burgh_key_inner_form(key),
                     .is_list = (key->flags & BURGH_KEY_LIST) != 0,
                     .is_file = (key->flags & BURGH_KEY_FILE) != 0,
                     .is_part =
                         object->form == &burgh_steering_form && strcmp(name, "components") != 0};
}

static bool wants_file(const outline *wanted) {
    const burgh_form *form = wanted->form;
    const burgh_form_key *key =
        form != NULL && form->shorthand != NULL ? burgh_form_find_key(form, form->shorthand) : NULL;
    return wanted->is_file || (key != NULL && (key->flags & BURGH_KEY_FILE));
}

static json_t *parse_list(const char *items) {
    json_t *text = json_sprintf("[%s]", items);
    json_t *list = text != NULL ? json_loads(json_string_value(text), 0, NULL) : NULL;
    json_decref(text);
    return list;
}

/* People type ".5", "+3" and "08", which JSON forbids. A long seed stays text, to stay exact. */
static json_t *parse_loose_number(const char *text) {
    double number;
    return burgh_number_parse(text, &number) && fabs(number) < 1e15 ? burgh_json_number(number)
                                                                    : NULL;
}

/* A shell strips quotes, so text needs none, and "6.6,51.1,6.7,51.2" is a list. */
static json_t *parse_value(const char *text, const outline *wanted) {
    json_t *value = json_loads(text, JSON_DECODE_ANY | JSON_REJECT_DUPLICATES, NULL);
    bool wants_text =
        wants_file(wanted) || (wanted->field != NULL && wanted->field->type == BURGH_TYPE_TEXT);
    if (wants_text && (json_is_number(value) || json_is_boolean(value))) {
        json_decref(value);
        value = NULL;
    }
    if (value == NULL && !wants_text && strchr(text, ',') != NULL) {
        value = parse_list(text);
    } else if (value == NULL && !wants_text && wanted->field != NULL) {
        value = parse_loose_number(text);
    }
    value = value != NULL ? value : json_string(text);
    char path[BURGH_PATH_SIZE];
    if (wants_file(wanted) && json_string_length(value) > 0 &&
        burgh_path_resolve(NULL, json_string_value(value), path, NULL) == BURGH_OK &&
        access(path, F_OK) == 0) {
        json_string_set_nocheck(value, path);
    }
    if (wanted->is_list && wanted->field == NULL && !json_is_array(value) && !json_is_null(value)) {
        return json_pack("[o]", value);
    }
    return value;
}

static burgh_status store(change *edit, burgh_node *node, json_t *value, burgh_error *error) {
    json_t *container = node->parent->value;
    int failed = node->key != NULL ? json_object_set_new(container, node->key, value)
                 : node->index < json_array_size(container)
                     ? json_array_set_new(container, node->index, value)
                     : json_array_append_new(container, value);
    if (failed != 0) {
        return BURGH_FAIL(error, BURGH_ERROR_INVALID_ARGUMENT,
                          "%.200s: the value is not UTF-8, or memory ran out.",
                          edit->label.message);
    }
    node->value = value;
    return burgh_document_attribute(edit->document, node, edit->label.message, error);
}

static void remove_rivals(const burgh_form *form, json_t *object, const char *key) {
    const char *other;
    json_t *value;
    void *next;
    json_object_foreach_safe(object, next, other, value) {
        if (burgh_form_rules_out(form, key, other)) {
            json_object_del(object, other);
        }
    }
}

static burgh_status fail_no_item(const change *edit, const json_t *list, const char *step,
                                 burgh_error *error) {
    burgh_suggestion suggestion = {.typed = step};
    for (size_t index = 0; index < json_array_size(list); index++) {
        const char *name = burgh_item_name(json_array_get(list, index));
        if (name != NULL) {
            burgh_suggestion_offer(&suggestion, name);
        }
    }
    if (is_index(step) || suggestion.nearest[0] == '\0') {
        return BURGH_FAIL(error, BURGH_ERROR_BAD_DATA,
                          "%.200s: there is no item \"%.64s\". The list has %zu, counted from 0.",
                          edit->label.message, step, json_array_size(list));
    }
    burgh_error cause;
    burgh_suggestion_write(&suggestion, "item", &cause);
    return BURGH_FAIL(error, BURGH_ERROR_BAD_DATA, "%.200s: %.300s", edit->label.message,
                      cause.message);
}

/* What the value at `node` must become for the path to go on below it, or NULL if it will do. */
static json_t *opened(const burgh_node *node, const outline *shape, const char *new_name) {
    if (node->value == NULL) {
        return shape->is_list ? json_array()
                              : json_pack("{ss*}", shape->is_part ? "kind" : "name", new_name);
    }
    const char *shorthand = shape->is_part        ? "kind"
                            : shape->form != NULL ? shape->form->shorthand
                                                  : NULL;
    bool is_short = !shape->is_list && shorthand != NULL && !json_is_object(node->value);
    return is_short ? json_pack("{sO}", shorthand, node->value) : NULL;
}

/* `value` replaces or adds the item called `name`, so it keeps that name. */
static json_t *named_item(json_t *value, const outline *shape, const char *name) {
    /* A source that is not listed may still be in the world, from its map or its save. */
    if (json_is_null(value) && burgh_form_find_field(shape->form, "remove") != NULL) {
        value = json_pack("{sb}", "remove", true);
    }
    if (json_is_object(value) && burgh_item_name(value) == NULL) {
        return burgh_json_with(value, shape->is_part ? "kind" : "name", json_string(name));
    }
    return value;
}

/* A null is kept where it removes a component, and for an unknown key, which the check reports. */
static bool is_removable(const burgh_node *member, const outline *object) {
    if (object->form == NULL) {
        const char *holder = member->parent->key;
        return member->value != NULL && (holder == NULL || strcmp(holder, "components") != 0);
    }
    return member->value != NULL || burgh_form_find_key(object->form, member->key) != NULL ||
           burgh_form_find_field(object->form, member->key) != NULL;
}

static bool is_removal(const change *edit) {
    return strcmp(edit->value, "null") == 0;
}

static burgh_status descend(change *edit, const burgh_node *parent, const outline *parent_shape,
                            uint32_t depth, burgh_error *error) {
    const char *step = edit->path.steps[depth];
    const char *item_name = NULL;
    burgh_node node;
    outline shape = *parent_shape;
    if (json_is_array(parent->value)) {
        node = burgh_node_item(parent, find_item(parent->value, step));
        item_name = is_index(step) || strcmp(step, "+") == 0 ? NULL : step;
        shape.is_list = false;
        if (node.index > json_array_size(parent->value)) {
            return fail_no_item(edit, parent->value, step, error);
        }
    } else if (json_is_object(parent->value)) {
        node = burgh_node_member(parent, step);
        shape = outline_member(parent_shape, step);
        if (!is_removal(edit)) {
            remove_rivals(parent_shape->form, parent->value, step);
        }
    } else {
        return BURGH_FAIL(error, BURGH_ERROR_BAD_DATA,
                          "%.200s: \"%.64s\" is a single value, with no keys inside it.",
                          edit->label.message, edit->path.steps[depth - 1]);
    }

    if (depth + 1 == edit->path.count) {
        json_t *value = parse_value(edit->value, &shape);
        if (json_is_null(value) && node.key != NULL && is_removable(&node, parent_shape)) {
            json_object_del(parent->value, step);
            return BURGH_OK;
        }
        /* Such an entry changes a source from elsewhere, which would outlast it. */
        if (json_is_null(value) && item_name != NULL && burgh_node_has(&node, "near")) {
            return json_object_set_new(node.value, "remove", json_true()) == 0
                       ? BURGH_OK
                       : BURGH_FAIL_MEMORY(error);
        }
        if (item_name != NULL && !(json_is_null(value) && node.value != NULL)) {
            value = named_item(value, &shape, item_name);
            if (json_is_null(value)) {
                return fail_no_item(edit, parent->value, step, error);
            }
        }
        return store(edit, &node, value, error);
    }
    bool was_absent = node.value == NULL;
    json_t *container = opened(&node, &shape, item_name);
    if (container != NULL) {
        BURGH_TRY(store(edit, &node, container, error));
    }
    BURGH_TRY(descend(edit, &node, &shape, depth + 1, error));
    /* Removing what was never there must leave no trace: an empty "terrain" would raise hills. */
    if (was_absent && node.key != NULL && is_removal(edit) &&
        json_object_size(node.value) + json_array_size(node.value) == 0) {
        json_object_del(parent->value, step);
    }
    return BURGH_OK;
}

/* A steering asset that a setting began holds only what was set. It says so, in order that the
 * scenario still means the same once it has been written out. */
static burgh_status mark_as_amendment(const burgh_node *asset, void *context, burgh_error *error) {
    (void)context;
    if (!json_is_object(asset->value) || burgh_node_attributed(asset) == NULL ||
        burgh_node_has(asset, "amend")) {
        return BURGH_OK;
    }
    return json_object_set_new(asset->value, "amend", json_true()) == 0 ? BURGH_OK
                                                                        : BURGH_FAIL_MEMORY(error);
}

/* The short names that the command's flags and the bindings' arguments share. */
static const char *full_key(const char *key, const char *value) {
    static const char *const keys[][2] = {
        {"map", "map.osm"}, {"wind", "wind.record"}, {"bbox", "map.bbox"}};
    json_t *parsed = json_loads(value, JSON_DECODE_ANY, NULL);
    bool is_whole = (json_is_object(parsed) || json_is_null(parsed)) &&
                    burgh_form_find_key(&burgh_scenario_form, key) != NULL;
    json_decref(parsed);
    for (uint32_t index = 0; index < BURGH_COUNT(keys) && !is_whole; index++) {
        key = strcmp(key, keys[index][0]) == 0 ? keys[index][1] : key;
    }
    return key;
}

burgh_status burgh_scenario_set(burgh_scenario *scenario, const char *key, const char *value,
                                burgh_error *error) {
    BURGH_NEED(scenario);
    BURGH_NEED(key);
    BURGH_NEED(value);
    key = full_key(key, value);
    burgh_document draft;
    change edit = {.document = &draft, .value = value};
    burgh_error_format(&edit.label, "setting %.100s=%.100s", key, value);
    BURGH_TRY(split(key, &edit.path, error));
    BURGH_TRY(burgh_document_copy(&scenario->document, &draft, error));
    burgh_node root = burgh_node_root(&draft);
    burgh_status status = descend(&edit, &root, &(outline){.form = &burgh_scenario_form}, 0, error);
    if (status == BURGH_OK) {
        status = burgh_scenario_check(&draft, error);
    }
    if (status == BURGH_OK) {
        burgh_node steering = burgh_node_member(&root, "steering");
        status = burgh_node_each(&steering, mark_as_amendment, NULL, error);
    }
    if (status != BURGH_OK) {
        burgh_document_release(&draft);
        return status;
    }
    burgh_document_release(&scenario->document);
    scenario->document = draft;
    return BURGH_OK;
}

burgh_status burgh_scenario_get(const burgh_scenario *scenario, const char *key, char **json,
                                burgh_error *error) {
    BURGH_NEED_RESULT(json);
    BURGH_NEED(scenario);
    key_path steps = {.count = 0};
    BURGH_TRY(key != NULL ? split(key, &steps, error) : BURGH_OK);
    json_t *root = burgh_scenario_export(scenario);
    if (root == NULL) {
        return BURGH_FAIL_MEMORY(error);
    }
    json_t *value = root;
    for (uint32_t index = 0; index < steps.count; index++) {
        value = json_is_array(value) ? json_array_get(value, find_item(value, steps.steps[index]))
                                     : json_object_get(value, steps.steps[index]);
    }
    burgh_status status = value != NULL ? burgh_json_print(json_incref(value), json, error)
                                        : BURGH_FAIL(error, BURGH_ERROR_NOT_FOUND,
                                                     "the scenario does not set %.200s.", key);
    json_decref(root);
    return status;
}
