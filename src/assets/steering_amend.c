/* Changing a part of a steering asset that the world already has, such as "walker". */
#include "assets/steering.h"

#include "assets/items.h"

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
    for (size_t place = 0; place < json_array_size(changes) && done; place++) {
        json_t *change = spelt_out(json_array_get(changes, place));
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

json_t *burgh_steering_amended(const burgh_world *world, const burgh_steering_def *present,
                               const json_t *changes) {
    /* Other threads may be reading the changes, so not even their reference counts may move. */
    json_t *own_changes = json_deep_copy(changes);
    json_t *whole = burgh_steering_write(world, present);
    if (own_changes == NULL || whole == NULL || !overlay(whole, own_changes)) {
        json_decref(whole);
        whole = NULL;
    }
    json_decref(own_changes);
    return whole;
}
