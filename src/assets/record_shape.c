/* The JSON shape of a field, on which the reader, the writer and the schema must agree. */
#include "assets/record.h"

#include <stdio.h>
#include <string.h>

static const burgh_field handle_fields[] = {
    {BURGH_FIELD(burgh_entity, index, BURGH_TYPE_UINT32)},
    {BURGH_FIELD(burgh_entity, generation, BURGH_TYPE_UINT32)},
};
const burgh_layout burgh_handle_layout = {BURGH_LAYOUT(burgh_entity, handle_fields)};

static bool is_real(const burgh_field *field) {
    return field->type == BURGH_TYPE_FLOAT || field->type == BURGH_TYPE_DOUBLE;
}

bool burgh_field_length(const burgh_field *field, uint32_t *least, uint32_t *most) {
    *least = 0;
    *most = UINT32_MAX;
    if (field->type == BURGH_TYPE_TEXT) {
        return false;
    }
    if (field->flags & BURGH_FIELD_LIST) {
        return true;
    }
    uint32_t item_size = burgh_field_item_size(field);
    *most = item_size > 0 ? field->size / item_size : 1;
    *least = *most == 3 && is_real(field) ? 2 : *most;
    return *most > 1;
}

bool burgh_layout_is_vector(const burgh_layout *layout) {
    static const char *const axes[] = {"x", "y", "z", "w"};
    if (layout->field_count < 2 || layout->field_count > BURGH_COUNT(axes)) {
        return false;
    }
    for (uint32_t index = 0; index < layout->field_count; index++) {
        const burgh_field *field = &layout->fields[index];
        uint32_t least, most;
        if (!is_real(field) || burgh_field_length(field, &least, &most) ||
            strcmp(field->name, axes[index]) != 0) {
            return false;
        }
    }
    return true;
}

bool burgh_field_choice(const burgh_field *field, uint32_t index, char name[BURGH_NAME_SIZE]) {
    const char *choice = field->choices;
    for (; choice != NULL && index > 0; index--) {
        choice = strchr(choice, '|');
        choice = choice != NULL ? choice + 1 : NULL;
    }
    if (choice == NULL || choice[0] == '\0') {
        return false;
    }
    snprintf(name, BURGH_NAME_SIZE, "%.*s", (int)strcspn(choice, "|"), choice);
    return true;
}
