/* A parsed JSON text, and places in it that an error can name by file, line, column and path. */
#ifndef BURGH_ASSETS_DOCUMENT_H
#define BURGH_ASSETS_DOCUMENT_H

#include <burgh/assets.h>

#include <jansson.h>

typedef struct burgh_document {
    json_t *root;
    json_t *name; /* A string, as is the text. */
    json_t *text;
    /* For values that did not come from the text: {"air.sources[0].x": "what put it there"}. */
    json_t *origins;
} burgh_document;

/* A value and the way to it. Nodes live on the stack, and each must outlive its children. */
typedef struct burgh_node {
    const burgh_document *document;
    const struct burgh_node *parent;
    json_t *value;   /* NULL if it is absent or a JSON null. */
    const char *key; /* NULL for an item of an array. */
    size_t index;
} burgh_node;

burgh_status burgh_document_parse(const burgh_json *json, burgh_document *document,
                                  burgh_error *error);
/* With more of Jansson's flags for decoding. */
burgh_status burgh_document_parse_with(const burgh_json *json, size_t flags,
                                       burgh_document *document, burgh_error *error);
burgh_status burgh_document_copy(const burgh_document *document, burgh_document *copy,
                                 burgh_error *error);
void burgh_document_release(burgh_document *document);

/* Makes errors at or below `node` name `origin` in place of a line of the text. */
burgh_status burgh_document_attribute(burgh_document *document, const burgh_node *node,
                                      const char *origin, burgh_error *error);

/* The node or its nearest ancestor that has such an origin, or NULL if it is from the text. */
const burgh_node *burgh_node_attributed(const burgh_node *node);

burgh_node burgh_node_root(const burgh_document *document);

/* Both give an absent node if the parent has no such member or item. */
burgh_node burgh_node_member(const burgh_node *object, const char *key);
burgh_node burgh_node_item(const burgh_node *array, size_t index);

/* The string at `key`, or NULL. */
const char *burgh_node_text(const burgh_node *object, const char *key);

/* What the core takes for a bad argument or name is bad data if it came from a file. */
static inline burgh_status burgh_status_for_data(burgh_status status) {
    bool is_refusal = status == BURGH_ERROR_INVALID_ARGUMENT || status == BURGH_ERROR_NOT_FOUND ||
                      status == BURGH_ERROR_ALREADY_EXISTS || status == BURGH_ERROR_STALE_HANDLE ||
                      status == BURGH_ERROR_MISMATCH;
    return is_refusal ? BURGH_ERROR_BAD_DATA : status;
}

/* Writes "file:line:column: path: " before the message that is already in `error`, and returns
 * the status for data. BURGH_OK passes through, so it can wrap a call. */
burgh_status burgh_node_blame(const burgh_node *node, burgh_status status, burgh_error *error);

/* Writes the place and the message, and gives BAD_DATA. */
#define BURGH_NODE_FAIL(node, error, ...)                                                          \
    (burgh_error_format(error, __VA_ARGS__),                                                       \
     (void)burgh_node_blame(node, BURGH_ERROR_BAD_DATA, error), BURGH_ERROR_BAD_DATA)

/* Fails with "expected `wanted`, found ...". */
burgh_status burgh_node_mismatch(const burgh_node *node, const char *wanted, burgh_error *error);

/* Calls `visit` for each item of an array that is not null. An absent array has none. */
typedef burgh_status burgh_node_function(const burgh_node *node, void *context, burgh_error *error);
burgh_status burgh_node_each(const burgh_node *array, burgh_node_function *visit, void *context,
                             burgh_error *error);

#endif
