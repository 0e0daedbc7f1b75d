/* Everything that decides a sweep's results, as JSON. */
#include "study/manifest.h"

#include "assets/print.h"
#include "base/error.h"
#include "formats/file/identify.h"
#include "formats/file/paths.h"
#include "scenario/file_cache.h"
#include "scenario/scenario.h"

#include <inttypes.h>
#include <string.h>

typedef struct survey {
    const burgh_scenario *scenario;
    json_t *inputs, *seen;
} survey;

/* A file that cannot be read has no checksum, and fails the runs that need it. */
static burgh_status list_input(const burgh_node *node, void *context, burgh_error *error) {
    survey *files = context;
    char path[BURGH_PATH_SIZE];
    uint64_t checksum = 0;
    BURGH_TRY(burgh_scenario_file(files->scenario, node, path, error));
    if (json_object_get(files->seen, path) != NULL) {
        return BURGH_OK;
    }
    if (burgh_is_pipe(path)) {
        return BURGH_FAIL(error, BURGH_ERROR_INVALID_ARGUMENT,
                          "%.300s is a pipe, so a sweep could not tell if it had changed. Save it "
                          "as a file first.",
                          path);
    }
    bool is_read =
        burgh_file_cache_checksum(files->scenario->cache, path, &checksum, NULL) == BURGH_OK;
    json_t *input = json_pack("{so so}", "file", burgh_json_string(path), "xxh64",
                              is_read ? json_sprintf("%016" PRIx64, checksum) : json_null());
    bool is_listed = json_array_append_new(files->inputs, input) == 0 &&
                     json_object_set_new_nocheck(files->seen, path, json_true()) == 0;
    return is_listed ? BURGH_OK : BURGH_FAIL_MEMORY(error);
}

static burgh_status list_inputs(const burgh_sweep_plan *plan, json_t *inputs, burgh_error *error) {
    survey files = {.inputs = inputs, .seen = json_object()};
    burgh_status status = BURGH_OK;
    for (uint32_t option = 0; option < plan->option_count && status == BURGH_OK; option++) {
        burgh_scenario *scenario;
        if (burgh_sweep_plan_option_scenario(plan, option, &scenario, NULL) == BURGH_OK) {
            files.scenario = scenario;
            status = burgh_document_each_file(&scenario->document, list_input, &files, error);
        }
        burgh_scenario_destroy(scenario);
    }
    json_decref(files.seen);
    return status;
}

static burgh_status drop_folder(const burgh_node *node, void *context, burgh_error *error) {
    (void)context;
    const char *name = burgh_name_in_path(json_string_value(node->value));
    return json_string_set(node->value, name) == 0 ? BURGH_OK : BURGH_FAIL_MEMORY(error);
}

static json_t *describe_axes(const burgh_sweep_plan *plan) {
    json_t *axes = json_array();
    for (uint32_t index = 0; index < plan->axis_count; index++) {
        const burgh_axis *axis = &plan->axes[index];
        json_t *changes = index == 0 && plan->has_cases ? axis->changes : NULL;
        axes = burgh_json_append(axes, json_pack("{sO sO sO*}", "name", axis->name, "values",
                                                 axis->labels, "changes", changes));
    }
    return axes;
}

burgh_status burgh_manifest_make(const burgh_sweep_plan *plan, json_t **manifest,
                                 burgh_error *error) {
    *manifest = json_pack("{ss so s[] so sO sO}", "version", burgh_version(), "scenario",
                          burgh_scenario_with_paths(plan->scenario, drop_folder), "inputs",
                          "varied", describe_axes(plan), "seeds", plan->seeds, "days", plan->dates);
    return *manifest != NULL ? list_inputs(plan, json_object_get(*manifest, "inputs"), error)
                             : BURGH_FAIL_MEMORY(error);
}

static bool differs(const json_t *left, const json_t *right, const char *key) {
    return !json_equal(json_object_get(left, key), json_object_get(right, key));
}

/* A key that only `right` has, or that the two disagree on. */
static const char *changed_key(const json_t *left, const json_t *right) {
    const char *key;
    json_t *value;
    json_object_foreach((json_t *)right, key, value) {
        if (differs(left, right, key)) {
            return key;
        }
    }
    return NULL;
}

static burgh_status compare_scenarios(const json_t *earlier, const json_t *now,
                                      burgh_error *error) {
    const char *key = changed_key(earlier, now);
    key = key != NULL ? key : changed_key(now, earlier);
    return key == NULL ? BURGH_OK
                       : BURGH_FAIL(error, BURGH_ERROR_MISMATCH,
                                    "the scenario has changed under \"%.64s\"", key);
}

/* Runs that failed for want of a file gave no result, so that file may turn up later. */
static burgh_status compare_inputs(const json_t *earlier, const json_t *now, burgh_error *error) {
    for (size_t index = 0; index < json_array_size(now); index++) {
        const json_t *before = json_array_get(earlier, index), *after = json_array_get(now, index);
        if (!json_is_null(json_object_get(before, "xxh64")) && differs(before, after, "xxh64")) {
            return BURGH_FAIL(error, BURGH_ERROR_MISMATCH, "%.200s has changed",
                              json_string_value(json_object_get(after, "file")));
        }
    }
    return BURGH_OK;
}

burgh_status burgh_manifest_compare(const json_t *earlier, const json_t *now, burgh_error *error) {
    static const struct {
        const char *key, *words;
    } parts[] = {{"version", "the version of Burgh has"},
                 {"varied", "the cases or the varied values have"},
                 {"seeds", "the seeds have"},
                 {"days", "the start dates have"}};
    BURGH_TRY(compare_scenarios(json_object_get(earlier, "scenario"),
                                json_object_get(now, "scenario"), error));
    for (uint32_t index = 0; index < BURGH_COUNT(parts); index++) {
        if (differs(earlier, now, parts[index].key)) {
            return BURGH_FAIL(error, BURGH_ERROR_MISMATCH, "%s changed", parts[index].words);
        }
    }
    return compare_inputs(json_object_get(earlier, "inputs"), json_object_get(now, "inputs"),
                          error);
}

static burgh_status check_input(const burgh_node *node, void *context, burgh_error *error) {
    const burgh_scenario *scenario = context;
    bool is_read_once =
        node->key != NULL && (strcmp(node->key, "osm") == 0 || strcmp(node->key, "record") == 0);
    if (is_read_once) {
        return BURGH_OK;
    }
    char path[BURGH_PATH_SIZE];
    uint64_t first = 0, now = 0;
    BURGH_TRY(burgh_scenario_file(scenario, node, path, error));
    BURGH_TRY(burgh_file_cache_checksum(scenario->cache, path, &first, error));
    BURGH_TRY(burgh_file_checksum(path, &now, error));
    return first == now ? BURGH_OK
                        : BURGH_FAIL(error, BURGH_ERROR_MISMATCH,
                                     "%.300s changed during the sweep. Put it back, and run the "
                                     "sweep again.",
                                     path);
}

burgh_status burgh_manifest_check_inputs(const burgh_scenario *scenario, burgh_error *error) {
    return burgh_document_each_file(&scenario->document, check_input, scenario, error);
}
