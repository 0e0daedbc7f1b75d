/* Forms: descriptions of JSON objects that are made of more than one record. The check of a
 * document, the paths into it and its schema all come from the same forms. */
#ifndef BURGH_ASSETS_FORM_H
#define BURGH_ASSETS_FORM_H

#include "assets/record.h"

typedef struct burgh_form burgh_form;
typedef const burgh_layout *burgh_layout_function(void);

enum {
    BURGH_KEY_LIST = 1, /* The value is an array of what the key describes. */
    BURGH_KEY_FILE = 2  /* The path of a file. */
};

/* A key whose value is not a field. It has a form, or is a file, or else has a definition. */
typedef struct burgh_form_key {
    const char *name;
    const char *description;
    uint32_t flags;
    const burgh_form *form;
    /* The name of a schema under "$defs", for a value that only a world can check. */
    const char *definition;
} burgh_form_key;

/* Every form also takes a "description", which stands in for the comments that JSON lacks. */
struct burgh_form {
    const burgh_layout *layout;         /* Its own fields. Optional, as is every member. */
    burgh_layout_function *borrowed[2]; /* Settings of other layers, whose fields it takes too. */
    const burgh_form_key *keys;
    uint32_t key_count;
    const burgh_form *base; /* A form whose keys it shares. */
    const char *shorthand;  /* The key that a value stands for if it is not an object. */
    /* Sets of keys that rule each other out, such as "record|speed,from". */
    const char *alternatives;
    /* Keys that it needs by the time that it is used. Settings may add them one by one till then.
     */
    const char *required[2];
};

#define BURGH_FORM_KEYS(array) .keys = (array), .key_count = BURGH_COUNT(array)

/* Both give NULL if the form has none of that name. */
const burgh_form_key *burgh_form_find_key(const burgh_form *form, const char *name);
const burgh_field *burgh_form_find_field(const burgh_form *form, const char *name);

/* The form's layouts from 0, without those of its base. NULL past the last. */
const burgh_layout *burgh_form_layout(const burgh_form *form, uint32_t index);

bool burgh_form_rules_out(const burgh_form *form, const char *key, const char *other);

/* Checks the keys, types and ranges of a value and of all the forms inside it. */
burgh_status burgh_form_check(const burgh_form *form, const burgh_node *node, burgh_error *error);

/* Fills `record` from the form's own layout: its defaults, then what the node says. */
burgh_status burgh_form_read(burgh_reader *reader, const burgh_form *form, const burgh_node *node,
                             void *record, burgh_error *error);

/* Calls `visit` for the path of each file in a value that has been checked. */
burgh_status burgh_form_each_file(const burgh_form *form, const burgh_node *node,
                                  burgh_node_function *visit, void *context, burgh_error *error);

/* Fails unless an object has the form's own required keys. */
burgh_status burgh_form_require(const burgh_form *form, const burgh_node *node, burgh_error *error);

/* Fails unless the object has that key. */
burgh_status burgh_node_require(const burgh_node *object, const char *key, burgh_error *error);

static inline bool burgh_node_has(const burgh_node *object, const char *key) {
    return burgh_node_member(object, key).value != NULL;
}

#endif
