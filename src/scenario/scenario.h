/* What a scenario is inside: a checked JSON document, its folder, and the files read so far. */
#ifndef BURGH_SCENARIO_SCENARIO_H
#define BURGH_SCENARIO_SCENARIO_H

#include "assets/form.h"
#include "formats/file/claims.h"

#include <burgh/io.h>

#define BURGH_PATH_SIZE 4096
#define BURGH_SCENARIO_MAX_BYTES ((size_t)64 << 20)

struct burgh_scenario {
    burgh_document document;
    struct burgh_file_cache *cache;
    char folder[BURGH_PATH_SIZE]; /* Absolute. */
    char path[BURGH_PATH_SIZE];   /* As it was given, or empty if it is not from a file. */
};

/* The plain keys at the top of a scenario. */
typedef struct burgh_run_keys {
    uint64_t seed, ticks;
    double hours, seconds, tick_seconds, start_hour;
} burgh_run_keys;

extern const burgh_form burgh_scenario_form;

/* Checks all that can be checked without a world. */
burgh_status burgh_scenario_check(const burgh_document *document, burgh_error *error);

/* The path that it was read from, or NULL. */
const char *burgh_scenario_path(const burgh_scenario *scenario);

burgh_run_keys burgh_scenario_run_keys(const burgh_scenario *scenario);

/* Reads a JSON file in any of the usual encodings, and says so if it is another kind of file. */
burgh_status burgh_document_read(const char *path, burgh_document *document, burgh_error *error);

/* The absolute form of a path that is relative to `folder`, or with NULL to the working folder. */
burgh_status burgh_path_resolve(const char *folder, const char *path,
                                char absolute[BURGH_PATH_SIZE], burgh_error *error);

/* The file that a node names. One inside the working folder is given from there, for messages. */
burgh_status burgh_scenario_file(const burgh_scenario *scenario, const burgh_node *node,
                                 char path[BURGH_PATH_SIZE], burgh_error *error);

/* Adds the node's place to the error of a file that it names, if that place is in a file too. */
burgh_status burgh_scenario_blame_file(const burgh_node *node, burgh_status status,
                                       burgh_error *error);

/* The form of a key's value as far as it is known without a world, or NULL. */
const burgh_form *burgh_key_inner_form(const burgh_form_key *key);

/* Calls `visit` for the path of each file that a scenario's document names. */
burgh_status burgh_document_each_file(const burgh_document *document, burgh_node_function *visit,
                                      const void *context, burgh_error *error);

/* Claims the scenario's own file, those that it names, and those that a GIS keeps beside them. */
burgh_status burgh_scenario_claim_inputs(const burgh_scenario *scenario, burgh_claims *claims,
                                         burgh_error *error);

/* A copy of the root, on whose paths `rewrite` has been called with the scenario. NULL if it fails.
 */
json_t *burgh_scenario_with_paths(const burgh_scenario *scenario, burgh_node_function *rewrite);

/* A copy of the document's root with absolute paths, or NULL without memory. */
json_t *burgh_scenario_export(const burgh_scenario *scenario);

/* The JSON Schema of scenarios, made from the descriptions that the reader uses. */
burgh_status burgh_scenario_schema(char **json, burgh_error *error);

/* The scenario's wind record, read if need be, or NULL for a constant wind. It lasts as long as
 * the scenario. The reader's warnings go to the log, unless that is NULL. */
burgh_status burgh_scenario_wind(const burgh_scenario *scenario, const burgh_log *log,
                                 const burgh_wind_file **file, burgh_error *error);

#endif
