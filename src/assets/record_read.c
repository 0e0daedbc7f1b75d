/* Reading reflected records from JSON values. */
#include "assets/record.h"

#include "assets/suggest.h"
#include "base/error.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

typedef struct burgh_reader_block {
    struct burgh_reader_block *next;
    max_align_t data[];
} block;

void burgh_reader_release(burgh_reader *reader) {
    while (reader->blocks != NULL) {
        block *next = reader->blocks->next;
        free(reader->blocks);
        reader->blocks = next;
    }
}

void *burgh_reader_allocate(burgh_reader *reader, size_t count, size_t item_size) {
    bool fits = item_size == 0 || count <= (SIZE_MAX - sizeof(block)) / item_size;
    block *added = fits ? calloc(1, sizeof(block) + count * item_size) : NULL;
    if (added == NULL) {
        return NULL;
    }
    added->next = reader->blocks;
    reader->blocks = added;
    return added->data;
}

void *burgh_reader_record(burgh_reader *reader, const burgh_layout *layout, const void *start) {
    void *record = burgh_reader_allocate(reader, 1, layout->size);
    start = start != NULL ? start : layout->defaults;
    if (record != NULL && start != NULL) {
        memcpy(record, start, layout->size);
    }
    return record;
}

static void offer_prefabs(burgh_job *job, void *suggestion) {
    const burgh_prefab *prefabs = burgh_job_read(job, BURGH_PREFAB);
    for (uint32_t row = 0; row < burgh_job_count(job); row++) {
        if (prefabs[row].name[0] != '\0') {
            burgh_suggestion_offer(suggestion, prefabs[row].name);
        }
    }
}

static burgh_status fail_unknown_entity(const burgh_reader *reader, const burgh_node *node,
                                        burgh_error *error) {
    burgh_suggestion suggestion = {.typed = json_string_value(node->value)};
    const char *name;
    json_t *handle;
    json_object_foreach((json_t *)reader->names, name, handle) {
        if (json_is_integer(handle)) {
            burgh_suggestion_offer(&suggestion, name);
        }
    }
    /* Only a reader that may change the world has names. A query is not state. */
    burgh_query prefabs;
    if (reader->names != NULL &&
        burgh_query_register((burgh_world *)reader->world, &(burgh_term){BURGH_PREFAB, BURGH_READ},
                             1, &prefabs, NULL) == BURGH_OK) {
        (void)burgh_query_each(reader->world, prefabs, offer_prefabs, &suggestion, NULL);
    }
    if (suggestion.nearest[0] == '\0') {
        return BURGH_NODE_FAIL(node, error, "unknown prefab \"%.64s\".", suggestion.typed);
    }
    return burgh_suggestion_fail(&suggestion, node, "prefab", error);
}

burgh_status burgh_reader_entity(const burgh_reader *reader, const burgh_node *node,
                                 burgh_entity *entity, burgh_error *error) {
    const char *name = json_string_value(node->value);
    if (name == NULL) {
        return burgh_node_mismatch(node, "the name of a prefab", error);
    }
    *entity = burgh_entity_unpack(json_integer_value(json_object_get(reader->names, name)));
    if (burgh_entity_pack(*entity) == 0 && reader->world != NULL) {
        *entity = burgh_prefab_find(reader->world, name);
    }
    return burgh_entity_pack(*entity) != 0 ? BURGH_OK : fail_unknown_entity(reader, node, error);
}

static burgh_status read_choice(const burgh_node *node, const burgh_field *field, void *item,
                                burgh_error *error) {
    burgh_suggestion suggestion = {.typed = json_string_value(node->value)};
    if (suggestion.typed == NULL) {
        burgh_error wanted;
        burgh_error_format(&wanted, "one of %s", field->choices);
        return burgh_node_mismatch(node, wanted.message, error);
    }
    char name[BURGH_NAME_SIZE];
    for (uint32_t index = 0; burgh_field_choice(field, index, name); index++) {
        if (strcmp(name, suggestion.typed) == 0) {
            return burgh_node_blame(node, burgh_field_set_number(field, item, index, error), error);
        }
        burgh_suggestion_offer(&suggestion, name);
    }
    return burgh_suggestion_fail(&suggestion, node, "choice", error);
}

static burgh_status read_number(const burgh_node *node, const burgh_field *field, double number,
                                void *item, burgh_error *error) {
    return burgh_node_blame(node, burgh_field_set_number(field, item, number, error), error);
}

/* A double cannot carry every 64-bit integer, so one is used for the range check only. */
static burgh_status read_long_integer(const burgh_node *node, const burgh_field *field, void *item,
                                      burgh_error *error) {
    uint64_t bits = (uint64_t)json_integer_value(node->value);
    double number = json_number_value(node->value);
    const char *digits = json_string_value(node->value);
    if (digits != NULL) {
        bool is_signed = field->type == BURGH_TYPE_INT64;
        const char *first = digits + (is_signed && digits[0] == '-');
        errno = 0;
        bits = is_signed ? (uint64_t)strtoll(digits, NULL, 10) : strtoull(digits, NULL, 10);
        if (first[0] == '\0' || first[strspn(first, "0123456789")] != '\0' || errno != 0) {
            return burgh_node_mismatch(node, "a whole number of at most 64 bits", error);
        }
        number = is_signed ? (double)(int64_t)bits : (double)bits;
    }
    bool has_range = field->minimum != 0 || field->maximum != 0;
    if (has_range || (number < 0 && field->type == BURGH_TYPE_UINT64)) {
        BURGH_TRY(read_number(node, field, number, item, error));
    }
    memcpy(item, &bits, sizeof bits);
    return BURGH_OK;
}

static burgh_status read_item(burgh_reader *reader, const burgh_node *node,
                              const burgh_field *field, void *item, burgh_error *error) {
    json_t *value = node->value;
    switch (field->type) {
    case BURGH_TYPE_RECORD:
        return value != NULL ? burgh_record_read(reader, node, field->layout, item, error)
                             : burgh_node_mismatch(node, "a value", error);
    case BURGH_TYPE_ENTITY:
        *(burgh_entity *)item = BURGH_NO_ENTITY;
        return value == NULL || json_is_object(value)
                   ? burgh_record_read(reader, node, &burgh_handle_layout, item, error)
                   : burgh_reader_entity(reader, node, item, error);
    case BURGH_TYPE_BOOL:
        return json_is_boolean(value) ? read_number(node, field, json_is_true(value), item, error)
                                      : burgh_node_mismatch(node, "true or false", error);
    default:
        break;
    }
    if (field->choices != NULL && field->choices[0] != '\0') {
        return read_choice(node, field, item, error);
    }
    if ((field->type == BURGH_TYPE_INT64 || field->type == BURGH_TYPE_UINT64) &&
        (json_is_integer(value) || json_is_string(value))) {
        return read_long_integer(node, field, item, error);
    }
    return json_is_number(value) ? read_number(node, field, json_number_value(value), item, error)
                                 : burgh_node_mismatch(node, "a number", error);
}

static burgh_status read_text(burgh_reader *reader, const burgh_node *node,
                              const burgh_field *field, void *member, burgh_error *error) {
    if (!json_is_string(node->value)) {
        return burgh_node_mismatch(node, "text in quotes", error);
    }
    size_t length = json_string_length(node->value);
    char *text = member;
    if (field->flags & BURGH_FIELD_LIST) {
        /* The list has no closing zero, but its memory has, so it also serves as a C string. */
        text = burgh_reader_allocate(reader, length + 1, 1);
        if (text == NULL) {
            return BURGH_FAIL_MEMORY(error);
        }
        *(burgh_list *)member = (burgh_list){.items = text, .count = (uint32_t)length};
    } else if (length < field->size) {
        memset(text, 0, field->size);
    } else {
        return BURGH_NODE_FAIL(node, error, "the text has %zu bytes. Shorten it to %u.", length,
                               field->size - 1);
    }
    memcpy(text, json_string_value(node->value), length);
    return BURGH_OK;
}

static burgh_status check_length(const burgh_node *node, uint32_t least, uint32_t most,
                                 burgh_error *error) {
    size_t count = json_array_size(node->value);
    if (json_is_array(node->value) && count >= least && count <= most) {
        return BURGH_OK;
    }
    burgh_error wanted = {"a list in [ ]"};
    if (least == most) {
        burgh_error_format(&wanted, "a list of %u", most);
    } else if (least > 0) {
        burgh_error_format(&wanted, "a list of %u or %u", least, most);
    }
    return burgh_node_mismatch(node, wanted.message, error);
}

static char *start_list(burgh_reader *reader, const burgh_field *field, size_t count,
                        burgh_list *list) {
    size_t item_size = burgh_field_item_size(field);
    char *items = burgh_reader_allocate(reader, count, item_size);
    const void *defaults = field->type == BURGH_TYPE_RECORD ? field->layout->defaults : NULL;
    for (size_t index = 0; items != NULL && defaults != NULL && index < count; index++) {
        memcpy(items + index * item_size, defaults, item_size);
    }
    *list = (burgh_list){.items = items, .count = items != NULL ? (uint32_t)count : 0};
    return items;
}

burgh_status burgh_field_read(burgh_reader *reader, const burgh_node *node,
                              const burgh_field *field, void *record, burgh_error *error) {
    void *member = (char *)record + field->offset;
    uint32_t least, most;
    if (field->type == BURGH_TYPE_TEXT) {
        return read_text(reader, node, field, member, error);
    }
    if (!burgh_field_length(field, &least, &most)) {
        return read_item(reader, node, field, member, error);
    }
    BURGH_TRY(check_length(node, least, most, error));
    size_t count = json_array_size(node->value);
    char *items =
        field->flags & BURGH_FIELD_LIST ? start_list(reader, field, count, member) : member;
    if (items == NULL) {
        return BURGH_FAIL_MEMORY(error);
    }
    for (size_t index = 0; index < count; index++) {
        burgh_node item = burgh_node_item(node, index);
        BURGH_TRY(
            read_item(reader, &item, field, items + index * burgh_field_item_size(field), error));
    }
    return BURGH_OK;
}

static burgh_status read_vector(burgh_reader *reader, const burgh_node *node,
                                const burgh_layout *layout, void *record, burgh_error *error) {
    uint32_t most = layout->field_count;
    BURGH_TRY(check_length(node, most == 3 ? 2 : most, most, error));
    for (size_t index = 0; index < json_array_size(node->value); index++) {
        burgh_node item = burgh_node_item(node, index);
        BURGH_TRY(burgh_field_read(reader, &item, &layout->fields[index], record, error));
    }
    return BURGH_OK;
}

burgh_status burgh_record_read_part(burgh_reader *reader, const burgh_node *node,
                                    const burgh_layout *layout, void *record, burgh_error *error) {
    for (uint32_t index = 0; index < layout->field_count; index++) {
        const burgh_field *field = &layout->fields[index];
        burgh_node member = burgh_node_member(node, field->name);
        /* A null is read too, and refused: it is often a number that a script failed to work out.
         */
        if (json_object_get(node->value, field->name) != NULL) {
            BURGH_TRY(burgh_field_read(reader, &member, field, record, error));
        }
    }
    return BURGH_OK;
}

burgh_status burgh_record_read(burgh_reader *reader, const burgh_node *node,
                               const burgh_layout *layout, void *record, burgh_error *error) {
    if (node->value != NULL && !json_is_object(node->value)) {
        return layout->field_count == 1
                   ? burgh_field_read(reader, node, layout->fields, record, error)
               : burgh_layout_is_vector(layout)
                   ? read_vector(reader, node, layout, record, error)
                   : burgh_node_mismatch(node, "an object in { }", error);
    }
    const char *key;
    json_t *value;
    json_object_foreach(node->value, key, value) {
        if (burgh_layout_find(layout, key) == NULL) {
            burgh_node member = burgh_node_member(node, key);
            burgh_suggestion suggestion = {.typed = key};
            burgh_suggestion_offer_fields(&suggestion, layout);
            return burgh_suggestion_fail(&suggestion, &member, "key", error);
        }
    }
    return burgh_record_read_part(reader, node, layout, record, error);
}
