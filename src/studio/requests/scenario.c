/* The scenario to download: the one that was given, with its wind, sources and steering as they
 * are now. Comparing the world with how it began needs no record of edits, undos and rewinds. */
#include "assets/record.h"
#include "base/error.h"
#include "studio/requests/requests.h"

#include <burgh/field.h>

#include <stdlib.h>
#include <string.h>

burgh_status burgh_baseline_take(burgh_studio *studio, const burgh_scenario *scenario,
                                 burgh_error *error) {
    if (scenario == NULL) {
        return BURGH_OK;
    }
    char *text;
    BURGH_TRY(burgh_scenario_get(scenario, NULL, &text, error));
    studio->scenario = json_loads(text, 0, NULL);
    burgh_json_release(text);
    const burgh_world *world = studio->world;
    studio->baseline = json_pack("{so so so}", "wind", burgh_json_wind(world), "sources",
                                 burgh_json_sources(world), "assets", burgh_json_assets(world));
    return studio->scenario != NULL && studio->baseline != NULL ? BURGH_OK
                                                                : BURGH_FAIL_MEMORY(error);
}

typedef struct draft {
    const burgh_world *world;
    const json_t *baseline;
    json_t *scenario;
    uint32_t left_out; /* Changes to sources that a scenario has no name for. */
    bool failed;
} draft;

/* Takes over `value`. */
static void put(draft *text, json_t *object, const char *key, json_t *value) {
    text->failed |= json_object_set_new(object, key, value) != 0;
}

/* The member of that key, which is made by `make` if there is none. */
static json_t *member(draft *text, json_t *object, const char *key, json_t *(*make)(void)) {
    if (json_object_get(object, key) == NULL) {
        put(text, object, key, make());
    }
    return json_object_get(object, key);
}

static bool same_key(const json_t *left, const json_t *right, const char *key) {
    return json_equal(json_object_get(left, key), json_object_get(right, key));
}

static bool same_place(const json_t *left, const json_t *right) {
    bool same = json_is_number(json_object_get(left, "x"));
    for (const char *const *key = (const char *const[]){"x", "y", NULL}; *key != NULL; key++) {
        same &= json_number_value(json_object_get(left, *key)) ==
                json_number_value(json_object_get(right, *key));
    }
    return same;
}

/* Takes out the item that has the name of `item`, or for an unnamed one its place. NULL if none. */
static json_t *take_like(json_t *list, const json_t *item) {
    bool is_named = json_string_length(json_object_get(item, "name")) > 0;
    for (size_t i = 0; i < json_array_size(list); i++) {
        json_t *listed = json_array_get(list, i);
        if (is_named ? same_key(listed, item, "name") : same_place(listed, item)) {
            json_incref(listed);
            json_array_remove(list, i);
            return listed;
        }
    }
    return NULL;
}

static void update_wind(draft *text) {
    json_t *wind = burgh_json_wind(text->world);
    text->failed |= wind == NULL;
    if (json_is_false(json_object_get(wind, "recorded")) &&
        !json_equal(wind, json_object_get(text->baseline, "wind"))) {
        json_t *shelter = json_object_get(json_object_get(text->scenario, "wind"), "shelter");
        put(text, text->scenario, "wind",
            json_pack("{sO sO sO*}", "speed", json_object_get(wind, "speed"), "from",
                      json_object_get(wind, "from"), "shelter", shelter));
    }
    json_decref(wind);
}

static void update_steering(draft *text) {
    json_t *assets = burgh_json_assets(text->world);
    text->failed |= assets == NULL;
    const char *name;
    json_t *asset;
    json_object_foreach(assets, name, asset) {
        if (!same_key(assets, json_object_get(text->baseline, "assets"), name)) {
            json_t *list = member(text, text->scenario, "steering", json_array);
            json_decref(take_like(list, asset));
            text->failed |= json_array_append(list, asset) != 0;
        }
    }
    json_decref(assets);
}

static json_t *source_list(draft *text) {
    return member(text, member(text, text->scenario, "air", json_object), "sources", json_array);
}

/* True for a source of the map or of a file, whose name then goes to the entry that removes it. */
static bool take_out_source(draft *text, const json_t *source) {
    json_t *list = source_list(text);
    json_t *name = json_object_get(source, "name");
    json_t *entry = take_like(list, source);
    bool was_own =
        json_object_get(entry, "grams_per_second") != NULL &&
        (json_object_get(entry, "x") != NULL || json_object_get(entry, "longitude") != NULL);
    json_decref(entry);
    if (was_own || json_string_length(name) == 0) {
        text->left_out += !was_own;
        return false;
    }
    text->failed |=
        json_array_append_new(list, json_pack("{sO sb}", "name", name, "remove", 1)) != 0;
    return true;
}

static void put_in_source(draft *text, const char *id, json_t *source, bool is_name_taken) {
    static const burgh_field hourly = {.type = BURGH_TYPE_FLOAT,
                                       .size = BURGH_HOURS_PER_DAY * sizeof(float)};
    burgh_air_source_def def = {.struct_size = sizeof def};
    burgh_air_source_find(text->world, strtoull(id, NULL, 10), &def);
    const char *name = json_string_value(json_object_get(source, "name"));
    if (name[0] == '\0') {
        json_object_del(source, "name");
    } else if (is_name_taken) {
        put(text, source, "name", json_sprintf("%s (edited)", name));
    }
    if (def.layer > 0) {
        put(text, source, "layer",
            burgh_json_label(burgh_air_settings_get(text->world, def.layer)->name));
    }
    if (def.hourly != NULL) {
        put(text, source, "hourly", burgh_field_write(NULL, &hourly, def.hourly));
    }
    text->failed |= json_array_append(source_list(text), source) != 0;
}

static void update_sources(draft *text) {
    json_t *before = json_object_get(text->baseline, "sources");
    json_t *now = burgh_json_sources(text->world);
    text->failed |= now == NULL;
    const char *id;
    json_t *source;
    json_object_foreach(before, id, source) {
        if (!same_key(before, now, id)) {
            uint32_t left_out = text->left_out;
            bool is_name_taken = take_out_source(text, source);
            if (json_object_get(now, id) != NULL && left_out == text->left_out) {
                put_in_source(text, id, json_object_get(now, id), is_name_taken);
            }
        }
    }
    json_object_foreach(now, id, source) {
        if (json_object_get(before, id) == NULL) {
            put_in_source(text, id, source, false);
        }
    }
    json_decref(now);
}

burgh_status burgh_answer_scenario(burgh_studio *studio, burgh_request *request,
                                   burgh_error *error) {
    if (studio->scenario == NULL) {
        return BURGH_FAIL(error, BURGH_ERROR_NOT_FOUND,
                          "this world did not come from a scenario. Save it instead.");
    }
    draft text = {studio->world, studio->baseline, json_deep_copy(studio->scenario), 0, false};
    update_wind(&text);
    update_steering(&text);
    update_sources(&text);
    if (text.failed) {
        json_decref(text.scenario);
        return BURGH_FAIL_MEMORY(error);
    }
    char *json;
    BURGH_TRY(burgh_json_print(text.scenario, &json, error));
    burgh_answer_set(request, "text", json_string(json));
    burgh_answer_set(request, "leftOut", json_integer(text.left_out));
    burgh_json_release(json);
    return BURGH_OK;
}
