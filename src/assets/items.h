/* Telling the items of a JSON list apart by name. */
#ifndef BURGH_ASSETS_ITEMS_H
#define BURGH_ASSETS_ITEMS_H

#include <jansson.h>
#include <string.h>

/* An item's name. A steering part with none goes by its kind, and may be just that text. */
static inline const char *burgh_item_name(const json_t *item) {
    const json_t *name = json_object_get(item, "name");
    name = name != NULL ? name : json_object_get(item, "kind");
    return json_string_value(name != NULL ? name : item);
}

/* The index of the item of that name, or the size of the list. */
static inline size_t burgh_item_find(const json_t *list, const char *name) {
    size_t index = 0;
    for (; index < json_array_size(list); index++) {
        const char *other = burgh_item_name(json_array_get(list, index));
        if (other != NULL && strcmp(other, name) == 0) {
            break;
        }
    }
    return index;
}

#endif
