/* Comparing values field by field, and putting what differs into words. A field's path is built
   on the way back out, so equal values cost no text. */
#include "ecs/persist/diff_values.h"

#include <stdio.h>

#include "base/bits.h"
#include "base/text.h"
#include "ecs/persist/decode.h"

enum { WORDS_SIZE = sizeof(((burgh_difference *)0)->left) };

/* The items of one field on one side. */
typedef struct items {
    const burgh_field *field;
    const char *first;
    uint32_t count;
    size_t size;
} items;

static items items_of(const burgh_field *field, const void *record) {
    items found = {.field = field, .size = burgh_field_item_size(field)};
    found.first = burgh_field_items(field, record, &found.count);
    return found;
}

bool burgh_found_words(burgh_finding *finding, const char *left, const char *right) {
    (void)burgh_text_copy(finding->difference->left, WORDS_SIZE, left);
    (void)burgh_text_copy(finding->difference->right, WORDS_SIZE, right);
    return true;
}

bool burgh_counts_differ(burgh_finding *finding, uint64_t left, uint64_t right) {
    if (left != right) {
        (void)snprintf(finding->difference->left, WORDS_SIZE, "%llu", (unsigned long long)left);
        (void)snprintf(finding->difference->right, WORDS_SIZE, "%llu", (unsigned long long)right);
    }
    return left != right;
}

/* `index` is UINT32_MAX for none. */
static bool found_in(burgh_finding *finding, const char *name, uint32_t index) {
    char *field = finding->difference->field;
    char subscript[16] = "";
    if (index != UINT32_MAX) {
        (void)snprintf(subscript, sizeof subscript, "[%u]", index);
    }
    burgh_error path;
    burgh_error_format(&path, "%s%s%s%s", name, subscript, field[0] != '\0' ? "." : "", field);
    (void)burgh_text_copy(field, sizeof finding->difference->field, path.message);
    return true;
}

static bool name_choice(const char *choices, double number, char *words) {
    for (uint32_t index = 0; choices != NULL; index++) {
        const char *bar = strchr(choices, '|');
        if (index == number) {
            size_t length = bar != NULL ? (size_t)(bar - choices) : strlen(choices);
            (void)snprintf(words, WORDS_SIZE, "%.*s", (int)BURGH_MIN(length, 100), choices);
            return true;
        }
        choices = bar != NULL ? bar + 1 : NULL;
    }
    return false;
}

static void describe_number(const burgh_field *field, const char *item, char *words) {
    double number = burgh_field_get_number(field, item);
    uint64_t bits = 0;
    memcpy(&bits, item, burgh_field_item_size(field));
    const char *unit = field->unit != NULL ? field->unit : "";
    const char *gap = unit[0] != '\0' ? " " : "";
    if (name_choice(field->type == BURGH_TYPE_BOOL ? "false|true" : field->choices, number,
                    words)) {
        return;
    }
    if (number != number) {
        (void)snprintf(words, WORDS_SIZE, "NaN (0x%llx)", (unsigned long long)bits);
    } else if (field->type == BURGH_TYPE_UINT64) {
        (void)snprintf(words, WORDS_SIZE, "%llu%s%.32s", (unsigned long long)bits, gap, unit);
    } else if (field->type == BURGH_TYPE_INT64) {
        (void)snprintf(words, WORDS_SIZE, "%lld%s%.32s", (long long)bits, gap, unit);
    } else {
        (void)snprintf(words, WORDS_SIZE, "%.*g%s%.32s", field->type == BURGH_TYPE_FLOAT ? 9 : 17,
                       number, gap, unit);
    }
}

static void describe_item(items side, uint32_t index, char *words) {
    if (index >= side.count) {
        (void)snprintf(words, WORDS_SIZE, "absent (there are %u)", side.count);
    } else if (side.field->type == BURGH_TYPE_RECORD) {
        (void)snprintf(words, WORDS_SIZE, "present (there are %u)", side.count);
    } else if (side.field->type == BURGH_TYPE_ENTITY) {
        burgh_entity entity;
        memcpy(&entity, side.first + index * side.size, sizeof entity);
        (void)snprintf(words, WORDS_SIZE,
                       entity.generation != 0 || entity.index != 0 ? "entity %u of generation %u"
                                                                   : "no entity",
                       entity.index, entity.generation);
    } else {
        describe_number(side.field, side.first + index * side.size, words);
    }
}

/* Quotes the text from `start`, with anything that could steer a terminal made harmless. */
static void quote(items text, uint32_t start, char *words) {
    enum { SHOWN = 100 };
    char part[SHOWN + 2] = "";
    for (uint32_t index = 0; index <= SHOWN && start + index < text.count; index++) {
        unsigned char letter = (unsigned char)text.first[start + index];
        part[index] = (char)(letter < ' ' || letter == 0x7F ? '?' : letter);
    }
    char shown[SHOWN + 1];
    bool whole = burgh_text_copy(shown, sizeof shown, part);
    (void)snprintf(words, WORDS_SIZE, "%s\"%s\"%s", start > 0 ? "..." : "", shown,
                   whole ? "" : "...");
}

static bool texts_differ(burgh_finding *finding, items left, items right) {
    enum { LEAD = 64 };
    uint32_t same = 0;
    while (same < BURGH_MIN(left.count, right.count) && left.first[same] == right.first[same]) {
        same++;
    }
    if (same == left.count && same == right.count) {
        return false;
    }
    uint32_t start = same > LEAD ? same - LEAD : 0;
    while (start > 0 && (left.first[start] & 0xC0) == 0x80) {
        start--;
    }
    quote(left, start, finding->difference->left);
    quote(right, start, finding->difference->right);
    return found_in(finding, left.field->name, UINT32_MAX);
}

/* By custom, a number called "cells" in a record or in its settings is the side of its grids. */
static uint32_t side_of_grids(const burgh_layout *layout, const char *record) {
    const burgh_field *cells = burgh_layout_find(layout, "cells");
    if (cells != NULL && cells->type == BURGH_TYPE_UINT32 && !burgh_field_is_list(cells)) {
        return (uint32_t)burgh_field_get_number(cells, record + cells->offset);
    }
    const burgh_field *settings = burgh_layout_find(layout, "settings");
    return settings != NULL && settings->layout != NULL && !burgh_field_is_list(settings)
               ? side_of_grids(settings->layout, record + settings->offset)
               : 0;
}

static void name_cell(burgh_finding *finding, burgh_side side, items grid, uint32_t index) {
    uint64_t width = side_of_grids(side.layout, side.value);
    if (burgh_field_is_list(grid.field) && width > 0 && index < grid.count &&
        grid.count % (width * width) == 0) {
        uint32_t cell = (uint32_t)(index / (grid.count / (width * width)));
        (void)snprintf(finding->cell, sizeof finding->cell, ", cell (%u, %u)",
                       (uint32_t)(cell % width), (uint32_t)(cell / width));
    }
}

static bool item_differs(burgh_finding *finding, items left, items right, size_t index) {
    const char *left_item = left.first + index * left.size;
    const char *right_item = right.first + index * right.size;
    if (left.field->layout != NULL) {
        return burgh_values_differ(finding, (burgh_side){left.field->layout, left_item},
                                   (burgh_side){right.field->layout, right_item});
    }
    return left.field->type == right.field->type
               ? memcmp(left_item, right_item, left.size) != 0
               : burgh_field_get_number(left.field, left_item) !=
                     burgh_field_get_number(right.field, right_item);
}

static bool field_differs(burgh_finding *finding, burgh_side side, items left, items right) {
    burgh_type type = left.field->type;
    bool same_type = type == right.field->type;
    if (!burgh_types_convert(type, right.field->type)) {
        return burgh_found_words(finding, "of one type", "of another") &&
               found_in(finding, left.field->name, UINT32_MAX);
    }
    if (type == BURGH_TYPE_TEXT) {
        return texts_differ(finding, left, right);
    }
    uint32_t shared = BURGH_MIN(left.count, right.count);
    bool all_alike = same_type && type != BURGH_TYPE_RECORD && shared > 0 &&
                     memcmp(left.first, right.first, shared * left.size) == 0;
    uint32_t index = all_alike ? shared : 0;
    while (index < shared && !item_differs(finding, left, right, index)) {
        index++;
    }
    if (index == left.count && index == right.count) {
        return false;
    }
    if (index == shared || type != BURGH_TYPE_RECORD) {
        describe_item(left, index, finding->difference->left);
        describe_item(right, index, finding->difference->right);
    }
    name_cell(finding, side, left, index);
    bool is_single = !burgh_field_is_list(left.field) && left.count == 1 && right.count == 1;
    return found_in(finding, left.field->name, is_single ? UINT32_MAX : index);
}

static const burgh_field *namesake(const burgh_layout *layout, uint32_t likely, const char *name) {
    return likely < layout->field_count && strcmp(layout->fields[likely].name, name) == 0
               ? &layout->fields[likely]
               : burgh_layout_find(layout, name);
}

bool burgh_values_differ(burgh_finding *finding, burgh_side left, burgh_side right) {
    for (uint32_t index = 0; index < left.layout->field_count; index++) {
        const burgh_field *field = &left.layout->fields[index];
        const burgh_field *other = namesake(right.layout, index, field->name);
        if (other == NULL) {
            return burgh_found_words(finding, "present", "absent") &&
                   found_in(finding, field->name, UINT32_MAX);
        }
        if (field_differs(finding, left, items_of(field, left.value),
                          items_of(other, right.value))) {
            return true;
        }
    }
    if (left.layout->field_count == right.layout->field_count) {
        return false;
    }
    const burgh_field *extra = right.layout->fields;
    while (burgh_layout_find(left.layout, extra->name) != NULL) {
        extra++;
    }
    return burgh_found_words(finding, "absent", "present") &&
           found_in(finding, extra->name, UINT32_MAX);
}
