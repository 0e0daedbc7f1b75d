/* The keys at the top of a scenario, and reading, checking and copying one. */
#include "scenario/scenario.h"

#include "assets/arguments.h"
#include "assets/asset_file.h"
#include "assets/print.h"
#include "base/error.h"
#include "formats/file/input.h"
#include "scenario/file_cache.h"
#include "scenario/stage.h"
#include "town/contents.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SECONDS_PER_DAY = 86400 };

static const burgh_run_keys usual_run = {
    .seed = 1, .hours = 24, .tick_seconds = (double)SECONDS_PER_DAY / BURGH_TICKS_PER_DAY};
static const burgh_field run_fields[] = {
    {BURGH_FIELD(burgh_run_keys, seed, BURGH_TYPE_UINT64),
     .description = "Every random choice follows from it."},
    {BURGH_FIELD(burgh_run_keys, hours, BURGH_TYPE_DOUBLE), .maximum = 1e6, .unit = "h",
     .description = "How long to run. Agents on an empty square get a minute."},
    {BURGH_FIELD(burgh_run_keys, seconds, BURGH_TYPE_DOUBLE), .maximum = 1e9, .unit = "s",
     .description = "In place of hours."},
    {BURGH_FIELD(burgh_run_keys, ticks, BURGH_TYPE_UINT64), .maximum = 1e15,
     .description = "In place of hours."},
    {BURGH_FIELD(burgh_run_keys, tick_seconds, BURGH_TYPE_DOUBLE), .minimum = 1e-6,
     .maximum = SECONDS_PER_DAY, .unit = "s", .description = "The length of a tick."},
    {BURGH_FIELD(burgh_run_keys, start_hour, BURGH_TYPE_DOUBLE), .maximum = 24, .unit = "h",
     .description =
         "The time of day at tick 0: for residents, hourly factors and the wind record."},
};
static const burgh_layout run_layout = {BURGH_LAYOUT(burgh_run_keys, run_fields),
                                        .defaults = &usual_run};

static const burgh_form_key scenario_keys[] = {
    {"map", "The place. With none, a town is generated.", .form = &burgh_map_form},
    {"population", "Who lives in the town, and how.", .form = &burgh_population_form},
    {"traffic", "Cars, bicycles and buses. Without this key, everyone walks.",
     .form = &burgh_traffic_form},
    {"wind", "A weather record or a constant wind.", .form = &burgh_wind_form},
    {"weather", "What plumes need besides the wind, and the run's place and date.",
     .form = &burgh_weather_form},
    {"air", "The air's layers, sources and monitors.", .form = &burgh_air_form},
    {"walls", "Lines that nobody crosses.", BURGH_KEY_LIST, .form = &burgh_wall_form},
    {"obstacles", "Upright cylinders.", BURGH_KEY_LIST, .form = &burgh_obstacle_form},
    {"terrain", "The height of the ground.", .form = &burgh_terrain_form},
    {"flow_fields", "Ways to goals, for any number of agents.", BURGH_KEY_LIST,
     .form = &burgh_flow_field_form},
    {"assets", "Files of tags, steering assets, prefabs and entities.",
     .flags = BURGH_KEY_LIST | BURGH_KEY_FILE},
    {"agents", "Single agents.", BURGH_KEY_LIST, .form = &burgh_agent_form},
    {"spawners", "Shapes that start full of agents.", BURGH_KEY_LIST, .form = &burgh_spawner_form},
};
const burgh_form burgh_scenario_form = {.layout = &run_layout,
                                        BURGH_FORM_KEYS(scenario_keys),
                                        .base = &burgh_asset_keys_form,
                                        .alternatives = "hours|seconds|ticks",
                                        .required = {"burgh"}};

burgh_run_keys burgh_scenario_run_keys(const burgh_scenario *scenario) {
    burgh_run_keys keys;
    burgh_node root = burgh_node_root(&scenario->document);
    /* The document has been checked, and these keys need no memory. */
    (void)burgh_form_read(&(burgh_reader){0}, &burgh_scenario_form, &root, &keys, NULL);
    return keys;
}

uint64_t burgh_scenario_ticks(const burgh_scenario *scenario, const burgh_world *world) {
    if (scenario == NULL || world == NULL) {
        return 0;
    }
    burgh_node root = burgh_node_root(&scenario->document);
    burgh_run_keys keys = burgh_scenario_run_keys(scenario);
    if (burgh_node_has(&root, "ticks")) {
        return keys.ticks;
    }
    double seconds = burgh_node_has(&root, "seconds") ? keys.seconds : keys.hours * 3600;
    if (!burgh_node_has(&root, "seconds") && !burgh_node_has(&root, "hours") &&
        burgh_agents_present(world) > 0 && !burgh_world_has_town(world)) {
        seconds = 60;
    }
    return (uint64_t)floor(seconds / burgh_world_tick_seconds(world) + 0.5);
}

/* The version comes first, since a newer one may well have keys that are not known here. */
burgh_status burgh_scenario_check(const burgh_document *document, burgh_error *error) {
    burgh_node root = burgh_node_root(document);
    burgh_node version = burgh_node_member(&root, "burgh");
    if (json_is_object(root.value) && version.value == NULL) {
        return BURGH_NODE_FAIL(&root, error,
                               "this is not a scenario, as it has no key \"burgh\". If it is meant "
                               "to be one, add \"burgh\": %d.",
                               BURGH_SCENARIO_VERSION);
    }
    if (json_number_value(version.value) > BURGH_SCENARIO_VERSION) {
        burgh_error_format(error, "version %g needs a newer Burgh. This one reads version %d.",
                           json_number_value(version.value), BURGH_SCENARIO_VERSION);
        return burgh_node_blame(&version, BURGH_ERROR_UNSUPPORTED, error);
    }
    burgh_node air = burgh_node_member(&root, "air");
    BURGH_TRY(burgh_scenario_check_spreads(&air, error));
    return burgh_form_check(&burgh_scenario_form, &root, error);
}

/* Takes over the document. */
static burgh_status adopt(burgh_document *document, const char *folder, burgh_scenario **result,
                          burgh_error *error) {
    burgh_scenario *scenario = calloc(1, sizeof *scenario);
    if (scenario == NULL) {
        burgh_document_release(document);
        return BURGH_FAIL_MEMORY(error);
    }
    scenario->document = *document;
    scenario->cache = burgh_file_cache_create();
    burgh_status status =
        scenario->cache != NULL ? burgh_scenario_check(document, error) : BURGH_FAIL_MEMORY(error);
    if (status == BURGH_OK) {
        status = burgh_path_resolve(NULL, folder, scenario->folder, error);
    }
    if (status != BURGH_OK) {
        burgh_scenario_destroy(scenario);
        return status;
    }
    *result = scenario;
    return BURGH_OK;
}

burgh_status burgh_scenario_parse(const burgh_json *json, const char *folder,
                                  burgh_scenario **scenario, burgh_error *error) {
    BURGH_NEED_RESULT(scenario);
    static const burgh_json empty = {.name = "scenario", .text = "{\"burgh\": 1}"};
    burgh_document document;
    BURGH_TRY(burgh_document_parse(json != NULL ? json : &empty, &document, error));
    return adopt(&document, folder != NULL ? folder : "", scenario, error);
}

static burgh_status parse_bytes(const char *path, const burgh_bytes *bytes,
                                burgh_document *document, burgh_error *error) {
    burgh_file_kind kind = burgh_input_kind(bytes->data, bytes->size);
    if (kind != BURGH_FILE_JSON && kind != BURGH_FILE_TABLE && kind != BURGH_FILE_GEOJSON) {
        return BURGH_FAIL(error, BURGH_ERROR_BAD_DATA, "%s: expected JSON, but this is %s.", path,
                          burgh_input_kind_words(bytes->data, bytes->size));
    }
    burgh_bytes text;
    BURGH_TRY(burgh_input_decode(path, bytes->data, bytes->size, &text, error));
    burgh_status status =
        burgh_document_parse(&(burgh_json){path, text.data, text.size}, document, error);
    burgh_bytes_release(&text);
    return status;
}

burgh_status burgh_document_read(const char *path, burgh_document *document, burgh_error *error) {
    burgh_bytes bytes;
    BURGH_TRY(burgh_input_read(path, BURGH_SCENARIO_MAX_BYTES, &bytes, error));
    burgh_status status = parse_bytes(path, &bytes, document, error);
    burgh_bytes_release(&bytes);
    return status;
}

burgh_status burgh_scenario_read(const char *path, burgh_scenario **scenario, burgh_error *error) {
    BURGH_NEED_RESULT(scenario);
    BURGH_NEED(path);
    burgh_document document;
    BURGH_TRY(burgh_document_read(path, &document, error));
    char folder[BURGH_PATH_SIZE];
    const char *slash = strrchr(path, '/');
    snprintf(folder, sizeof folder, "%.*s", slash != NULL ? (int)(slash - path) + 1 : 0, path);
    BURGH_TRY(adopt(&document, folder, scenario, error));
    snprintf((*scenario)->path, sizeof(*scenario)->path, "%s", path);
    return BURGH_OK;
}

const char *burgh_scenario_path(const burgh_scenario *scenario) {
    return scenario->path[0] != '\0' ? scenario->path : NULL;
}

burgh_status burgh_scenario_copy(const burgh_scenario *scenario, burgh_scenario **copy,
                                 burgh_error *error) {
    BURGH_NEED_RESULT(copy);
    BURGH_NEED(scenario);
    burgh_document document;
    BURGH_TRY(burgh_document_copy(&scenario->document, &document, error));
    *copy = malloc(sizeof **copy);
    if (*copy == NULL) {
        burgh_document_release(&document);
        return BURGH_FAIL_MEMORY(error);
    }
    **copy = *scenario;
    (*copy)->document = document;
    burgh_file_cache_share(scenario->cache);
    return BURGH_OK;
}

void burgh_scenario_destroy(burgh_scenario *scenario) {
    if (scenario != NULL) {
        burgh_document_release(&scenario->document);
        burgh_file_cache_release(scenario->cache);
        free(scenario);
    }
}
