/* Reading, writing and checking single fields through their descriptions. */
#include <math.h>

#include "base/bits.h"
#include "base/error.h"
#include "base/float_mode.h"
#include "base/text.h"
#include "ecs/reflect/shape.h"

typedef struct type_facts {
    uint32_t size;
    double lowest, highest; /* Both 0 if it is no number. */
} type_facts;

static type_facts facts_of(burgh_type type) {
    static const type_facts facts[] = {
        [BURGH_TYPE_BOOL] = {1, 0, 1},
        [BURGH_TYPE_INT8] = {1, INT8_MIN, INT8_MAX},
        [BURGH_TYPE_UINT8] = {1, 0, UINT8_MAX},
        [BURGH_TYPE_INT16] = {2, INT16_MIN, INT16_MAX},
        [BURGH_TYPE_UINT16] = {2, 0, UINT16_MAX},
        [BURGH_TYPE_INT32] = {4, INT32_MIN, INT32_MAX},
        [BURGH_TYPE_UINT32] = {4, 0, UINT32_MAX},
        [BURGH_TYPE_INT64] = {8, -0x1p63, 0x1.fffffffffffffp62},
        [BURGH_TYPE_UINT64] = {8, 0, 0x1.fffffffffffffp63},
        [BURGH_TYPE_FLOAT] = {4, -0x1.fffffep127, 0x1.fffffep127},
        [BURGH_TYPE_DOUBLE] = {8, -0x1.fffffffffffffp1023, 0x1.fffffffffffffp1023},
        [BURGH_TYPE_ENTITY] = {sizeof(burgh_entity), 0, 0},
        [BURGH_TYPE_TEXT] = {1, 0, 0},
    };
    return facts[(uint32_t)type < BURGH_COUNT(facts) ? type : 0];
}

uint32_t burgh_field_item_size(const burgh_field *field) {
    if (field == NULL) {
        return 0;
    }
    return field->layout != NULL ? field->layout->size : facts_of(field->type).size;
}

static const void *items_in(const burgh_field *field, const void *record, uint32_t *count) {
    const char *member = (const char *)record + field->offset;
    if (burgh_field_is_list(field)) {
        burgh_list list;
        memcpy(&list, member, sizeof list);
        *count = list.count;
        return list.items;
    }
    uint32_t item_size = burgh_field_item_size(field);
    if (field->type == BURGH_TYPE_TEXT) {
        *count = (uint32_t)burgh_text_length(member, field->size);
    } else {
        *count = item_size > 0 ? field->size / item_size : 0;
    }
    return member;
}

const void *burgh_field_items(const burgh_field *field, const void *record, uint32_t *count) {
    uint32_t found = 0;
    const void *items = field != NULL && record != NULL ? items_in(field, record, &found) : NULL;
    if (count != NULL) {
        *count = found;
    }
    return items;
}

const burgh_field *burgh_layout_find(const burgh_layout *layout, const char *name) {
    if (layout == NULL || layout->fields == NULL || name == NULL) {
        return NULL;
    }
    for (uint32_t index = 0; index < layout->field_count; index++) {
        if (strcmp(layout->fields[index].name, name) == 0) {
            return &layout->fields[index];
        }
    }
    return NULL;
}

static bool is_integer(burgh_type type) {
    return type >= BURGH_TYPE_BOOL && type <= BURGH_TYPE_UINT64;
}

double burgh_field_get_number(const burgh_field *field, const void *item) {
    if (field == NULL || item == NULL) {
        return 0;
    }
    type_facts facts = facts_of(field->type);
    if (facts.size == 0 || facts.highest == 0) {
        return 0;
    }
    uint64_t bits = 0;
    memcpy(&bits, item, facts.size);
    if (!is_integer(field->type)) {
        return field->type == BURGH_TYPE_FLOAT ? burgh_float_from_bits((uint32_t)bits)
                                               : burgh_double_from_bits(bits);
    }
    uint32_t spare_bits = 64 - 8 * facts.size;
    return facts.lowest < 0 ? (double)((int64_t)(bits << spare_bits) >> spare_bits) : (double)bits;
}

static uint32_t count_choices(const char *choices) {
    uint32_t count = 1;
    for (; *choices != '\0'; choices++) {
        count += *choices == '|';
    }
    return count;
}

static burgh_status check_number(const burgh_field *field, double number, burgh_error *error) {
    type_facts facts = facts_of(field->type);
    double lowest = facts.lowest;
    double highest = facts.highest;
    if (field->choices != NULL) {
        lowest = 0;
        highest = BURGH_MIN(highest, count_choices(field->choices) - 1);
    }
    if (field->minimum != 0 || field->maximum != 0) {
        lowest = BURGH_MAX(lowest, field->minimum);
        highest = BURGH_MIN(highest, field->maximum);
    }
    if (!isfinite(number) || (is_integer(field->type) && number != floor(number))) {
        return BURGH_FAIL(error, BURGH_ERROR_INVALID_ARGUMENT, "%s is %.10g, not a %s number.",
                          field->name, number, isfinite(number) ? "whole" : "finite");
    }
    bool in_range = number >= lowest && number <= highest;
    /* A float can only come near an end such as 0.1. */
    if (field->type == BURGH_TYPE_FLOAT && fabs(number) <= facts.highest) {
        in_range = (float)number >= (float)lowest && (float)number <= (float)highest;
    }
    if (!in_range) {
        bool has_unit = field->unit != NULL && field->unit[0] != '\0';
        return BURGH_FAIL(error, BURGH_ERROR_INVALID_ARGUMENT,
                          "%s is %.*g, outside the range %.10g to %.10g%s%s.", field->name,
                          field->type == BURGH_TYPE_FLOAT ? 7 : 12, number, lowest, highest,
                          has_unit ? " " : "", has_unit ? field->unit : "");
    }
    return BURGH_OK;
}

static burgh_status set_number(const burgh_field *field, void *item, double number,
                               burgh_error *error) {
    type_facts facts = facts_of(field->type);
    if (facts.highest == 0) {
        return BURGH_FAIL(error, BURGH_ERROR_INVALID_ARGUMENT, "%s is not a number.", field->name);
    }
    BURGH_TRY(check_number(field, number, error));
    uint64_t bits = burgh_double_bits(number);
    if (field->type == BURGH_TYPE_FLOAT) {
        bits = burgh_float_bits((float)number);
    } else if (is_integer(field->type)) {
        bits = number < 0 ? (uint64_t)(int64_t)number : (uint64_t)number;
    }
    memcpy(item, &bits, facts.size);
    return BURGH_OK;
}

burgh_status burgh_field_set_number(const burgh_field *field, void *item, double number,
                                    burgh_error *error) {
    BURGH_TRY(burgh_require_argument(field != NULL, __func__, "field", error));
    BURGH_TRY(burgh_require_argument(item != NULL, __func__, "item", error));
    BURGH_RETURN_IN_IEEE_MODE(set_number(field, item, number, error));
}

static burgh_status check_field(const burgh_field *field, const void *record, burgh_error *error) {
    uint32_t count;
    const char *items = items_in(field, record, &count);
    if (items == NULL && count > 0) {
        return BURGH_FAIL(error, BURGH_ERROR_INVALID_ARGUMENT,
                          "%s has a count of %u, but no items.", field->name, count);
    }
    if (field->type == BURGH_TYPE_TEXT && !burgh_field_is_list(field) && count == field->size) {
        return BURGH_FAIL(error, BURGH_ERROR_INVALID_ARGUMENT, "%s is longer than %u bytes.",
                          field->name, field->size - 1);
    }
    bool has_range = field->minimum != 0 || field->maximum != 0 || field->choices != NULL;
    bool any_value_will_do =
        is_integer(field->type) && field->type != BURGH_TYPE_BOOL && !has_range;
    if (field->type == BURGH_TYPE_TEXT || field->type == BURGH_TYPE_ENTITY || any_value_will_do) {
        return BURGH_OK;
    }
    size_t item_size = burgh_field_item_size(field);
    for (uint32_t index = 0; index < count; index++) {
        const void *item = items + index * item_size;
        BURGH_TRY(field->layout != NULL
                      ? burgh_layout_check(field->layout, item, error)
                      : check_number(field, burgh_field_get_number(field, item), error));
    }
    return BURGH_OK;
}

static burgh_status check_layout(const burgh_layout *layout, const void *record,
                                 burgh_error *error) {
    for (uint32_t index = 0; index < layout->field_count; index++) {
        BURGH_TRY(check_field(&layout->fields[index], record, error));
    }
    return BURGH_OK;
}

burgh_status burgh_layout_check(const burgh_layout *layout, const void *record,
                                burgh_error *error) {
    BURGH_TRY(burgh_require_argument(layout != NULL, __func__, "layout", error));
    BURGH_TRY(burgh_require_argument(record != NULL, __func__, "record", error));
    BURGH_TRY(burgh_require_argument(layout->fields != NULL || layout->field_count == 0, __func__,
                                     "layout->fields", error));
    BURGH_RETURN_IN_IEEE_MODE(check_layout(layout, record, error));
}
