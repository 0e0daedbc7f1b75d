/* Parsing JSON, walking it, and naming places in errors. */
#include "assets/document.h"

#include "assets/locate.h"
#include "base/error.h"

#include <stdio.h>
#include <string.h>

enum { PATH_SIZE = 200 };

/* Jansson says what it expected. These are the habits that usually lie behind that. */
static const char *syntax_remedy(const json_error_t *fault) {
    static const struct {
        const char *symptom, *remedy;
    } remedies[] = {
        {"near '/'", "JSON has no comments: use a \"description\" key"},
        {"near '#'", "JSON has no comments: use a \"description\" key"},
        {"near '''", "JSON needs \"double quotes\""},
        {"near '\xE2\x80\x9C'", "Use straight \"double quotes\", not curly ones"},
        {"expected near '}'", "Remove the comma before it"},
        {"unexpected token near ']'", "Remove the comma before it"},
        {"near '`'", "Remove the lines of backticks round the JSON"},
        {"near 'True'", "JSON has true, false and null, in lower case"},
        {"near 'False'", "JSON has true, false and null, in lower case"},
        {"near 'None'", "JSON has true, false and null, in lower case"},
        {"near '\xC2\xA0'", "Replace the no-break space there with a plain one"},
        {"JSON_ALLOW_NUL", "Remove the zero from the text"},
        {"near 'NaN'", "JSON has finite numbers only"},
        {"near 'Infinity'", "JSON has finite numbers only"},
        {"invalid escape", "Write a path with / or with \\\\"},
        {"end of file", "The file may be cut off, or lack a closing bracket"},
        {"premature end", "The file may be cut off, or lack a closing quote"},
        {"string or '}' expected", "A key needs \"double quotes\""},
        {"expected near", "A comma or a colon may be missing before it"},
        {"too big", "Write so large a number in quotes"},
        {"duplicate", "Keep one of the two"},
    };
    for (uint32_t index = 0; index < BURGH_COUNT(remedies); index++) {
        if (strstr(fault->text, remedies[index].symptom) != NULL) {
            return remedies[index].remedy;
        }
    }
    return "Check the spelling there";
}

burgh_status burgh_document_parse(const burgh_json *json, burgh_document *document,
                                  burgh_error *error) {
    return burgh_document_parse_with(json, 0, document, error);
}

burgh_status burgh_document_parse_with(const burgh_json *json, size_t flags,
                                       burgh_document *document, burgh_error *error) {
    *document = (burgh_document){0};
    if (json == NULL || json->text == NULL) {
        return BURGH_FAIL(error, BURGH_ERROR_INVALID_ARGUMENT, "the JSON or its text is NULL.");
    }
    const char *name = json->name != NULL ? json->name : "JSON";
    const char *text = json->text;
    size_t size = json->size != 0 ? json->size : strlen(text);
    if (size >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0) {
        text += 3;
        size -= 3;
    }
    json_error_t fault;
    document->root =
        json_loadb(text, size, flags | JSON_DECODE_ANY | JSON_REJECT_DUPLICATES, &fault);
    if (document->root == NULL) {
        burgh_error_format(error, "%s:%d:%d: not valid JSON: %s. %s.", name, fault.line,
                           fault.column, fault.text, syntax_remedy(&fault));
        return BURGH_ERROR_BAD_DATA;
    }
    document->name = json_string_nocheck(name);
    document->text = json_stringn_nocheck(text, size);
    document->origins = json_object();
    if (document->name == NULL || document->text == NULL || document->origins == NULL) {
        burgh_document_release(document);
        return BURGH_FAIL_MEMORY(error);
    }
    return BURGH_OK;
}

/* Nothing is shared, as Jansson reads a reference count without a lock and copies go to threads. */
burgh_status burgh_document_copy(const burgh_document *document, burgh_document *copy,
                                 burgh_error *error) {
    *copy = (burgh_document){.root = json_deep_copy(document->root),
                             .name = json_deep_copy(document->name),
                             .text = json_deep_copy(document->text),
                             .origins = json_deep_copy(document->origins)};
    if (copy->root == NULL || copy->origins == NULL ||
        (document->name != NULL && copy->name == NULL) ||
        (document->text != NULL && copy->text == NULL)) {
        burgh_document_release(copy);
        return BURGH_FAIL_MEMORY(error);
    }
    return BURGH_OK;
}

void burgh_document_release(burgh_document *document) {
    json_decref(document->root);
    json_decref(document->name);
    json_decref(document->text);
    json_decref(document->origins);
    *document = (burgh_document){0};
}

static json_t *unless_null(json_t *value) {
    return json_is_null(value) ? NULL : value;
}

burgh_node burgh_node_root(const burgh_document *document) {
    return (burgh_node){.document = document, .value = unless_null(document->root)};
}

burgh_node burgh_node_member(const burgh_node *object, const char *key) {
    return (burgh_node){.document = object->document,
                        .parent = object,
                        .value = unless_null(json_object_get(object->value, key)),
                        .key = key};
}

burgh_node burgh_node_item(const burgh_node *array, size_t index) {
    return (burgh_node){.document = array->document,
                        .parent = array,
                        .value = unless_null(json_array_get(array->value, index)),
                        .index = index};
}

const char *burgh_node_text(const burgh_node *object, const char *key) {
    return json_string_value(json_object_get(object->value, key));
}

burgh_status burgh_node_each(const burgh_node *array, burgh_node_function *visit, void *context,
                             burgh_error *error) {
    if (array->value != NULL && !json_is_array(array->value)) {
        return burgh_node_mismatch(array, "a list in [ ]", error);
    }
    for (size_t index = 0; index < json_array_size(array->value); index++) {
        burgh_node item = burgh_node_item(array, index);
        if (item.value != NULL) {
            BURGH_TRY(visit(&item, context, error));
        }
    }
    return BURGH_OK;
}

static void write_path(const burgh_node *node, char path[PATH_SIZE]) {
    if (node->parent == NULL) {
        path[0] = '\0';
        return;
    }
    write_path(node->parent, path);
    size_t length = strlen(path);
    if (node->key != NULL) {
        snprintf(path + length, PATH_SIZE - length, "%s%.64s", length > 0 ? "." : "", node->key);
    } else {
        snprintf(path + length, PATH_SIZE - length, "[%zu]", node->index);
    }
}

burgh_status burgh_document_attribute(burgh_document *document, const burgh_node *node,
                                      const char *origin, burgh_error *error) {
    char path[PATH_SIZE];
    write_path(node, path);
    if (json_object_set_new_nocheck(document->origins, path, json_string_nocheck(origin)) != 0) {
        return BURGH_FAIL_MEMORY(error);
    }
    return BURGH_OK;
}

static const char *origin_of(const burgh_node *node) {
    char path[PATH_SIZE];
    write_path(node, path);
    return json_string_value(json_object_get(node->document->origins, path));
}

const burgh_node *burgh_node_attributed(const burgh_node *node) {
    while (node != NULL && origin_of(node) == NULL) {
        node = node->parent;
    }
    return node;
}

burgh_status burgh_node_blame(const burgh_node *node, burgh_status status, burgh_error *error) {
    status = burgh_status_for_data(status);
    if (status == BURGH_OK || error == NULL) {
        return status;
    }
    char path[PATH_SIZE];
    write_path(node, path);
    const char *colon = path[0] != '\0' ? ": " : "";
    const burgh_node *attributed = burgh_node_attributed(node);
    if (attributed == node) {
        burgh_error_format(error, "%.160s: %s", origin_of(node), error->message);
    } else if (attributed != NULL) {
        burgh_error_format(error, "%.160s: %s: %s", origin_of(attributed), path, error->message);
    } else {
        burgh_text_place place = burgh_node_locate(json_string_value(node->document->text), node);
        burgh_error_format(error, "%s:%u:%u: %s%s%s", json_string_value(node->document->name),
                           place.line, place.column, path, colon, error->message);
    }
    return status;
}

burgh_status burgh_node_mismatch(const burgh_node *node, const char *wanted, burgh_error *error) {
    json_t *value = node->value;
    if (json_is_string(value)) {
        return BURGH_NODE_FAIL(node, error, "expected %s, found the text \"%.60s\".", wanted,
                               json_string_value(value));
    }
    if (json_is_number(value)) {
        return BURGH_NODE_FAIL(node, error, "expected %s, found the number %.10g.", wanted,
                               json_number_value(value));
    }
    if (json_is_array(value)) {
        return BURGH_NODE_FAIL(node, error, "expected %s, found a list of %zu.", wanted,
                               json_array_size(value));
    }
    const char *found = value == NULL           ? "null or nothing"
                        : json_is_object(value) ? "an object"
                        : json_is_true(value)   ? "true"
                                                : "false";
    return BURGH_NODE_FAIL(node, error, "expected %s, found %s.", wanted, found);
}
