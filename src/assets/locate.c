/* Lines and columns in a JSON text. Jansson keeps none, so an error searches the text again. */
#include "assets/locate.h"

#include <assert.h>
#include <string.h>

typedef struct search {
    const char *mark;  /* The best place found so far. */
    const char *value; /* Where that place's value starts, or NULL once the trail is lost. */
} search;

static const char *skip_between(const char *at) {
    return at + strspn(at, " \t\r\n,:");
}

static const char *skip_string(const char *at) {
    for (at++; *at != '"'; at++) {
        at += *at == '\\';
    }
    return at + 1;
}

static const char *skip_value(const char *at) {
    if (strchr("\"[{", *at) == NULL) {
        return at + strcspn(at, " \t\r\n,]}");
    }
    size_t depth = 0;
    do {
        if (*at == '"') {
            at = skip_string(at);
        } else {
            depth += *at == '[' || *at == '{';
            depth -= *at == ']' || *at == '}';
            at++;
        }
    } while (depth > 0);
    return at;
}

static bool spells(const char *start, const char *end, const char *key) {
    json_t *decoded = json_loadb(start, (size_t)(end - start), JSON_DECODE_ANY, NULL);
    bool same = decoded != NULL && strcmp(json_string_value(decoded), key) == 0;
    json_decref(decoded);
    return same;
}

static search find_member(search object, const char *key) {
    for (const char *at = skip_between(object.value + 1); *at == '"';) {
        const char *end = skip_string(at);
        if (spells(at, end, key)) {
            return (search){at, skip_between(end)};
        }
        at = skip_between(skip_value(skip_between(end)));
    }
    return (search){object.mark, NULL};
}

static search find_item(search array, size_t index) {
    const char *at = skip_between(array.value + 1);
    for (; *at != ']' && index > 0; index--) {
        at = skip_between(skip_value(at));
    }
    return *at == ']' ? (search){array.mark, NULL} : (search){at, at};
}

static search find(const char *text, const burgh_node *node) {
    if (node->parent == NULL) {
        return (search){skip_between(text), skip_between(text)};
    }
    search parent = find(text, node->parent);
    if (parent.value == NULL || *parent.value != (node->key != NULL ? '{' : '[')) {
        return (search){parent.mark, NULL};
    }
    return node->key != NULL ? find_member(parent, node->key) : find_item(parent, node->index);
}

burgh_text_place burgh_node_locate(const char *text, const burgh_node *node) {
    assert(text != NULL); /* It is valid JSON, so the search needs no checks. */
    burgh_text_place place = {1, 1};
    for (const char *end = find(text, node).mark; text < end; text++) {
        if (*text == '\n') {
            place = (burgh_text_place){place.line + 1, 1};
        } else if (((unsigned char)*text & 0xC0) != 0x80) {
            place.column++;
        }
    }
    return place;
}
