/* Checking and reading JSON objects by their forms. */
#include "assets/form.h"

#include "assets/suggest.h"
#include "base/error.h"

#include <string.h>

const burgh_layout *burgh_form_layout(const burgh_form *form, uint32_t index) {
    if (form->layout != NULL && index-- == 0) {
        return form->layout;
    }
    bool is_borrowed = index < BURGH_COUNT(form->borrowed) && form->borrowed[index] != NULL;
    return is_borrowed ? form->borrowed[index]() : NULL;
}

const burgh_form_key *burgh_form_find_key(const burgh_form *form, const char *name) {
    for (; form != NULL; form = form->base) {
        for (uint32_t index = 0; index < form->key_count; index++) {
            if (strcmp(form->keys[index].name, name) == 0) {
                return &form->keys[index];
            }
        }
    }
    return NULL;
}

static const burgh_layout *layout_with(const burgh_form *form, const char *name) {
    for (; form != NULL; form = form->base) {
        const burgh_layout *layout;
        for (uint32_t index = 0; (layout = burgh_form_layout(form, index)) != NULL; index++) {
            if (burgh_layout_find(layout, name) != NULL) {
                return layout;
            }
        }
    }
    return NULL;
}

const burgh_field *burgh_form_find_field(const burgh_form *form, const char *name) {
    const burgh_layout *layout = layout_with(form, name);
    return layout != NULL ? burgh_layout_find(layout, name) : NULL;
}

/* Which of the sets holds the key, from 1, or 0. */
static uint32_t alternative_of(const char *alternatives, const char *key) {
    uint32_t set = 1;
    for (const char *at = alternatives; at != NULL && *at != '\0';) {
        size_t length = strcspn(at, ",|");
        if (length == strlen(key) && strncmp(at, key, length) == 0) {
            return set;
        }
        set += at[length] == '|';
        at += length + (at[length] != '\0');
    }
    return 0;
}

bool burgh_form_rules_out(const burgh_form *form, const char *key, const char *other) {
    for (; form != NULL; form = form->base) {
        uint32_t set = alternative_of(form->alternatives, key);
        uint32_t other_set = alternative_of(form->alternatives, other);
        if (set != 0 && other_set != 0 && set != other_set) {
            return true;
        }
    }
    return false;
}

burgh_status burgh_node_require(const burgh_node *object, const char *key, burgh_error *error) {
    if (!burgh_node_has(object, key)) {
        return BURGH_NODE_FAIL(object, error, "the key \"%s\" is missing. Add it.", key);
    }
    return BURGH_OK;
}

burgh_status burgh_form_require(const burgh_form *form, const burgh_node *node,
                                burgh_error *error) {
    for (uint32_t index = 0; index < BURGH_COUNT(form->required); index++) {
        if (form->required[index] != NULL && json_is_object(node->value)) {
            BURGH_TRY(burgh_node_require(node, form->required[index], error));
        }
    }
    return BURGH_OK;
}

static burgh_status fail_unknown_key(const burgh_form *form, const burgh_node *node,
                                     burgh_error *error) {
    burgh_suggestion suggestion = {.typed = node->key};
    for (; form != NULL; form = form->base) {
        for (uint32_t index = 0; index < form->key_count; index++) {
            burgh_suggestion_offer(&suggestion, form->keys[index].name);
        }
        const burgh_layout *layout;
        for (uint32_t index = 0; (layout = burgh_form_layout(form, index)) != NULL; index++) {
            burgh_suggestion_offer_fields(&suggestion, layout);
        }
    }
    burgh_suggestion_offer(&suggestion, "description");
    return burgh_suggestion_fail(&suggestion, node, "key", error);
}

static burgh_status check_text(const burgh_node *node, const char *wanted, burgh_error *error) {
    return json_string_length(node->value) > 0 ? BURGH_OK
                                               : burgh_node_mismatch(node, wanted, error);
}

static burgh_status check_keyed(const burgh_node *node, void *context, burgh_error *error) {
    const burgh_form_key *key = context;
    if (key->flags & BURGH_KEY_FILE) {
        return check_text(node, "the path of a file", error);
    }
    return key->form != NULL ? burgh_form_check(key->form, node, error) : BURGH_OK;
}

static burgh_status check_field(const burgh_layout *layout, const char *name,
                                const burgh_node *node, burgh_error *error) {
    burgh_reader reader = {0};
    void *scratch = burgh_reader_record(&reader, layout, NULL);
    burgh_status status =
        scratch != NULL
            ? burgh_field_read(&reader, node, burgh_layout_find(layout, name), scratch, error)
            : BURGH_FAIL_MEMORY(error);
    burgh_reader_release(&reader);
    return status;
}

static burgh_status check_member(const burgh_form *form, const char *name, const burgh_node *node,
                                 burgh_error *error) {
    burgh_form_key *key = (burgh_form_key *)burgh_form_find_key(form, name);
    const burgh_layout *layout = layout_with(form, name);
    if (key == NULL && layout == NULL && strcmp(name, "description") != 0) {
        return fail_unknown_key(form, node, error);
    }
    if (node->value == NULL && layout == NULL) {
        return burgh_node_mismatch(node, "a value", error);
    }
    if (key != NULL) {
        return key->flags & BURGH_KEY_LIST ? burgh_node_each(node, check_keyed, key, error)
                                           : check_keyed(node, key, error);
    }
    if (layout != NULL) {
        return check_field(layout, name, node, error);
    }
    return json_is_string(node->value) ? BURGH_OK : burgh_node_mismatch(node, "text", error);
}

static burgh_status check_rivals(const burgh_form *form, const burgh_node *member,
                                 burgh_error *error) {
    const char *other;
    json_t *value;
    json_object_foreach(member->parent->value, other, value) {
        if (burgh_form_rules_out(form, member->key, other)) {
            return BURGH_NODE_FAIL(member, error,
                                   "\"%s\" and \"%s\" rule each other out. Keep one.", member->key,
                                   other);
        }
    }
    return BURGH_OK;
}

burgh_status burgh_form_check(const burgh_form *form, const burgh_node *node, burgh_error *error) {
    if (!json_is_object(node->value)) {
        return form->shorthand != NULL ? check_member(form, form->shorthand, node, error)
                                       : burgh_node_mismatch(node, "an object in { }", error);
    }
    const char *name;
    json_t *value;
    json_object_foreach(node->value, name, value) {
        burgh_node member = burgh_node_member(node, name);
        BURGH_TRY(check_member(form, name, &member, error));
        BURGH_TRY(check_rivals(form, &member, error));
    }
    return BURGH_OK;
}

burgh_status burgh_form_read(burgh_reader *reader, const burgh_form *form, const burgh_node *node,
                             void *record, burgh_error *error) {
    const burgh_layout *layout = form->layout;
    memset(record, 0, layout->size);
    if (layout->defaults != NULL) {
        memcpy(record, layout->defaults, layout->size);
    }
    if (node->value == NULL || json_is_object(node->value)) {
        return burgh_record_read_part(reader, node, layout, record, error);
    }
    const burgh_field *field = burgh_layout_find(layout, form->shorthand);
    return field != NULL ? burgh_field_read(reader, node, field, record, error) : BURGH_OK;
}

typedef struct file_search {
    const burgh_form_key *key;
    burgh_node_function *visit;
    void *context;
} file_search;

static burgh_status search_keyed(const burgh_node *node, void *context, burgh_error *error) {
    const file_search *search = context;
    if (search->key->flags & BURGH_KEY_FILE) {
        return search->visit(node, search->context, error);
    }
    return burgh_form_each_file(search->key->form, node, search->visit, search->context, error);
}

burgh_status burgh_form_each_file(const burgh_form *form, const burgh_node *node,
                                  burgh_node_function *visit, void *context, burgh_error *error) {
    for (; form != NULL; form = form->base) {
        for (uint32_t index = 0; index < form->key_count; index++) {
            file_search search = {&form->keys[index], visit, context};
            bool is_short = !json_is_object(node->value) && form->shorthand != NULL &&
                            strcmp(form->shorthand, search.key->name) == 0;
            burgh_node member = is_short ? *node : burgh_node_member(node, search.key->name);
            if (search.key->flags & BURGH_KEY_LIST) {
                BURGH_TRY(burgh_node_each(&member, search_keyed, &search, error));
            } else if (member.value != NULL) {
                BURGH_TRY(search_keyed(&member, &search, error));
            }
        }
    }
    return BURGH_OK;
}
