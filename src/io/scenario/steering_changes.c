/* Changing a part of a steering asset that the world already has, such as "walker". */
#include "io/scenario/stage.h"

#include "assets/steering.h"
#include "base/error.h"
#include "io/scenario/items.h"

/* A part that is given as just its kind. */
static json_t *spelt_out(json_t *part) {
    return json_is_string(part) ? json_pack("{sO}", "kind", part) : json_incref(part);
}

static bool is_another_kind(const json_t *present, const json_t *change) {
    const json_t *kind = json_object_get(change, "kind");
    return kind != NULL && !json_equal(kind, json_object_get(present, "kind"));
}

/* These return false when memory runs out. */
static bool overlay_parts(json_t *parts, const json_t *changes) {
    bool done = true;
    for (size_t i = 0; i < json_array_size(changes) && done; i++) {
        json_t *change = spelt_out(json_array_get(changes, i));
        const char *name = burgh_item_name(change);
        size_t index = name != NULL ? burgh_item_find(parts, name) : json_array_size(parts);
        if (index == json_array_size(parts)) {
            done = json_array_append(parts, change) == 0;
        } else {
            /* A path gives the part's name as its kind, as it cannot know which it is. */
            json_t *present = json_array_get(parts, index);
            json_t *kind = json_incref(json_object_get(present, "kind"));
            done = json_object_update(present, change) == 0;
            done &= json_object_set_new(present, "kind", kind) == 0;
        }
        json_decref(change);
    }
    return done;
}

static bool overlay(json_t *asset, json_t *changes) {
    bool done = true;
    const char *key;
    json_t *change;
    json_object_foreach(changes, key, change) {
        json_t *present = json_object_get(asset, key);
        if (json_is_array(present) && json_is_array(change)) {
            done &= overlay_parts(present, change);
        } else if (json_is_object(present) && json_is_object(change) &&
                   !is_another_kind(present, change)) {
            done &= json_object_update_recursive(present, change) == 0;
        } else {
            done &= json_object_set(asset, key, change) == 0;
        }
    }
    return done;
}

burgh_status burgh_steering_complete(const burgh_world *world, burgh_document *document,
                                     burgh_error *error) {
    json_t *assets = json_object_get(document->root, "steering");
    burgh_node root = burgh_node_root(document);
    burgh_node list = burgh_node_member(&root, "steering");
    for (size_t i = 0; i < json_array_size(assets); i++) {
        burgh_node node = burgh_node_item(&list, i);
        const char *name = burgh_node_text(&node, "name");
        const burgh_steering_def *present =
            name != NULL ? burgh_steering_describe(world, burgh_steering_id(name)) : NULL;
        if (present == NULL || burgh_node_attributed(&node) == NULL) {
            continue;
        }
        json_t *whole = burgh_steering_write(world, present);
        bool done = whole != NULL && overlay(whole, node.value);
        if (json_array_set_new(assets, i, whole) != 0 || !done) {
            return BURGH_FAIL_MEMORY(error);
        }
    }
    return BURGH_OK;
}
