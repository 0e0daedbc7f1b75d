/* The paths of the files that a scenario names, and a copy of it that works from any folder. */
#include "scenario/scenario.h"

#include "assets/print.h"
#include "assets/steering.h"
#include "base/error.h"
#include "formats/file/input.h"
#include "formats/table/words.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

const burgh_form *burgh_key_inner_form(const burgh_form_key *key) {
    bool is_steering = key->definition != NULL && strcmp(key->definition, "steering") == 0;
    return is_steering ? &burgh_steering_form : key->form;
}

burgh_status burgh_path_resolve(const char *folder, const char *path,
                                char absolute[BURGH_PATH_SIZE], burgh_error *error) {
    char working[BURGH_PATH_SIZE];
    if (path[0] == '/') {
        folder = "";
    } else if (folder == NULL && (folder = getcwd(working, sizeof working)) == NULL) {
        return BURGH_FAIL(error, BURGH_ERROR_SYSTEM, "cannot find the working folder: %s",
                          strerror(errno));
    }
    size_t length = strlen(folder);
    const char *slash = length > 0 && folder[length - 1] != '/' ? "/" : "";
    if (snprintf(absolute, BURGH_PATH_SIZE, "%s%s%s", folder, slash, path) >= BURGH_PATH_SIZE) {
        return BURGH_FAIL(error, BURGH_ERROR_LIMIT, "%.100s...: the path is over %d bytes long.",
                          path, BURGH_PATH_SIZE - 1);
    }
    return BURGH_OK;
}

static burgh_status resolve_node(const burgh_scenario *scenario, const burgh_node *node,
                                 char path[BURGH_PATH_SIZE], burgh_error *error) {
    const char *given = json_string_value(node->value);
    BURGH_TRY(
        burgh_node_blame(node, burgh_path_resolve(scenario->folder, given, path, error), error));
    /* A scenario that was written on Windows has backslashes between its folders. */
    if (strchr(given, '\\') != NULL && access(path, F_OK) != 0) {
        for (char *at = path + strlen(path) - strlen(given); (at = strchr(at, '\\')) != NULL;) {
            *at = '/';
        }
    }
    return BURGH_OK;
}

burgh_status burgh_scenario_file(const burgh_scenario *scenario, const burgh_node *node,
                                 char path[BURGH_PATH_SIZE], burgh_error *error) {
    BURGH_TRY(resolve_node(scenario, node, path, error));
    char working[BURGH_PATH_SIZE];
    size_t length = getcwd(working, sizeof working) != NULL ? strlen(working) : 0;
    if (length > 1 && strncmp(path, working, length) == 0 && path[length] == '/' &&
        path[length + 1] != '/' && path[length + 1] != '\0') {
        memmove(path, path + length + 1, strlen(path + length));
    }
    return BURGH_OK;
}

burgh_status burgh_scenario_blame_file(const burgh_node *node, burgh_status status,
                                       burgh_error *error) {
    if (status == BURGH_OK || burgh_node_attributed(node) != NULL) {
        return burgh_status_for_data(status);
    }
    return burgh_node_blame(node, status, error);
}

static burgh_status make_absolute(const burgh_node *node, void *scenario, burgh_error *error) {
    char path[BURGH_PATH_SIZE];
    BURGH_TRY(resolve_node(scenario, node, path, error));
    json_t *text = burgh_json_string(path);
    int failed = json_string_set(node->value, json_string_value(text));
    json_decref(text);
    return failed ? BURGH_FAIL_MEMORY(error) : BURGH_OK;
}

/* An item that was removed by path stays as a null, so that the others keep their places. */
static void drop_removed_items(json_t *object, const burgh_form *form) {
    const char *name;
    json_t *member;
    json_object_foreach(object, name, member) {
        const burgh_form_key *key = burgh_form_find_key(form, name);
        if (key == NULL) {
            continue;
        }
        for (size_t index = json_array_size(member); index-- > 0;) {
            if (json_is_null(json_array_get(member, index))) {
                json_array_remove(member, index);
            } else {
                drop_removed_items(json_array_get(member, index), burgh_key_inner_form(key));
            }
        }
        drop_removed_items(member, key->form);
    }
}

burgh_status burgh_document_each_file(const burgh_document *document, burgh_node_function *visit,
                                      const void *context, burgh_error *error) {
    burgh_node root = burgh_node_root(document);
    return burgh_form_each_file(&burgh_scenario_form, &root, visit, (void *)context, error);
}

/* The endings of the files that are read along with another, in place of its own. */
static const struct {
    const char *endings;
    const char *sidecars[5];
} companions[] = {
    {"shp", {"shx", "dbf", "prj", "cpg", "qix"}},
    {"tif|tiff", {"tfw", "prj", "tif.aux.xml"}},
    {"asc", {"prj"}},
    {"tab", {"dat", "map", "id", "ind"}},
    {"mif", {"mid"}},
    {"gpkg", {"gpkg-wal"}},
};

typedef struct input_walk {
    const burgh_scenario *scenario;
    burgh_claims *claims;
} input_walk;

static burgh_status claim_input(const burgh_node *node, void *context, burgh_error *error) {
    const input_walk *walk = context;
    char path[BURGH_PATH_SIZE], sidecar[BURGH_SIDECAR_SIZE];
    BURGH_TRY(burgh_scenario_file(walk->scenario, node, path, error));
    BURGH_TRY(burgh_claim_input(walk->claims, path, error));
    const char *dot = strrchr(path, '.');
    for (size_t kind = 0; dot != NULL && kind < BURGH_COUNT(companions); kind++) {
        bool is_kind = burgh_is_listed(dot + 1, strlen(dot + 1), companions[kind].endings);
        for (size_t index = 0; is_kind && index < BURGH_COUNT(companions[kind].sidecars); index++) {
            const char *ending = companions[kind].sidecars[index];
            if (ending != NULL && burgh_input_sidecar(path, ending, sidecar)) {
                BURGH_TRY(burgh_claim_input(walk->claims, sidecar, error));
            }
        }
    }
    return BURGH_OK;
}

burgh_status burgh_scenario_claim_inputs(const burgh_scenario *scenario, burgh_claims *claims,
                                         burgh_error *error) {
    BURGH_TRY(burgh_claim_input(claims, burgh_scenario_path(scenario), error));
    return burgh_document_each_file(&scenario->document, claim_input,
                                    &(input_walk){scenario, claims}, error);
}

json_t *burgh_scenario_with_paths(const burgh_scenario *scenario, burgh_node_function *rewrite) {
    burgh_document copy;
    bool is_made = burgh_document_copy(&scenario->document, &copy, NULL) == BURGH_OK &&
                   burgh_document_each_file(&copy, rewrite, scenario, NULL) == BURGH_OK;
    json_t *root = is_made ? json_incref(copy.root) : NULL;
    burgh_document_release(&copy);
    return root;
}

json_t *burgh_scenario_export(const burgh_scenario *scenario) {
    json_t *root = burgh_scenario_with_paths(scenario, make_absolute);
    drop_removed_items(root, &burgh_scenario_form);
    return root;
}
