/* Writing reflected records as JSON values. */
#include "assets/record.h"

#include "assets/print.h"

#include <inttypes.h>
#include <string.h>

static json_t *write_entity(const burgh_world *world, burgh_entity entity) {
    if (burgh_entity_pack(entity) == 0) {
        return json_null();
    }
    const burgh_prefab *prefab =
        world != NULL ? burgh_entity_get(world, entity, BURGH_PREFAB) : NULL;
    return prefab != NULL && prefab->name[0] != '\0'
               ? burgh_json_string(prefab->name)
               : burgh_record_write(world, &burgh_handle_layout, &entity);
}

static json_t *write_signed(int64_t number) {
    const int64_t largest_exact = INT64_C(1) << 53;
    return number >= -largest_exact && number <= largest_exact ? json_integer(number)
                                                               : json_sprintf("%" PRId64, number);
}

static json_t *write_item(const burgh_world *world, const burgh_field *field, const void *item) {
    if (field->type == BURGH_TYPE_RECORD) {
        return burgh_record_write(world, field->layout, item);
    }
    if (field->type == BURGH_TYPE_ENTITY) {
        return write_entity(world, *(const burgh_entity *)item);
    }
    double number = burgh_field_get_number(field, item);
    char choice[BURGH_NAME_SIZE];
    if (number >= 0 && number <= UINT16_MAX &&
        burgh_field_choice(field, (uint32_t)number, choice)) {
        return json_string(choice);
    }
    switch (field->type) {
    case BURGH_TYPE_BOOL:
        return json_boolean(number != 0);
    case BURGH_TYPE_INT64:
        return write_signed(*(const int64_t *)item);
    case BURGH_TYPE_UINT64:
        return burgh_json_unsigned(*(const uint64_t *)item);
    case BURGH_TYPE_FLOAT:
        return burgh_json_float((float)number);
    default:
        return burgh_json_number(number);
    }
}

json_t *burgh_field_write(const burgh_world *world, const burgh_field *field, const void *record) {
    uint32_t count, least, most;
    const char *items = burgh_field_items(field, record, &count);
    if (field->type == BURGH_TYPE_TEXT) {
        const char *end = count > 0 ? memchr(items, '\0', count) : NULL;
        return burgh_json_text(count > 0 ? items : "", end != NULL ? (size_t)(end - items) : count);
    }
    if (!burgh_field_length(field, &least, &most)) {
        return write_item(world, field, items);
    }
    json_t *array = json_array();
    size_t item_size = burgh_field_item_size(field);
    for (uint32_t index = 0; index < count; index++) {
        array = burgh_json_append(array, write_item(world, field, items + index * item_size));
    }
    return array;
}

json_t *burgh_record_write(const burgh_world *world, const burgh_layout *layout,
                           const void *record) {
    bool is_vector = burgh_layout_is_vector(layout);
    json_t *result = is_vector ? json_array() : json_object();
    for (uint32_t index = 0; index < layout->field_count; index++) {
        json_t *value = burgh_field_write(world, &layout->fields[index], record);
        result = is_vector ? burgh_json_append(result, value)
                           : burgh_json_with(result, layout->fields[index].name, value);
    }
    return result;
}
