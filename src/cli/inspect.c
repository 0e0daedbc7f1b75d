/* burgh inspect: what is in a file, and what the reader made of it. */
#include "assets/print.h"
#include "base/error.h"
#include "cli/readable.h"
#include "cli/setup.h"

#include <math.h>
#include <string.h>

static const burgh_option inspect_options[] = {
    {"bbox", "W,S,E,N", "Cut the town out of a bigger map, in degrees."},
    {"set", "PATH=VALUE", "Override one of the reader's guesses, as in a scenario."},
    {"json", NULL, "Print one JSON object."},
    {NULL, NULL, NULL},
};

typedef struct inspection {
    const burgh_arguments *arguments;
    const char *path;
    bool wants_json;
    burgh_warnings warnings;
} inspection;

/* Takes over the JSON. */
static burgh_status print_summary(const inspection *look, char *json, burgh_error *error) {
    json_t *summary = json_loads(json, 0, NULL);
    burgh_json_release(json);
    if (summary == NULL) {
        return BURGH_FAIL_MEMORY(error);
    }
    if (!look->wants_json) {
        burgh_readable_print(summary);
        json_decref(summary);
        return BURGH_OK;
    }
    if (json_object_get(summary, "warnings") == NULL) {
        json_t *warnings = json_array();
        for (uint32_t i = 0; i < look->warnings.count; i++) {
            const char *message = look->warnings.messages[i];
            warnings = burgh_json_append(warnings, burgh_json_text(message, strlen(message)));
        }
        summary = burgh_json_with(summary, "warnings", warnings);
    }
    BURGH_TRY(burgh_json_print(summary, &json, error));
    fputs(json, stdout);
    burgh_json_release(json);
    return BURGH_OK;
}

/* A map or a wind record is read through a scenario that names it, just as a run would read it. */
static burgh_status inspect_input(inspection *look, const char *key, burgh_error *error) {
    burgh_scenario *scenario;
    BURGH_TRY(burgh_setup_scenario(NULL, look->arguments, &scenario, error));
    burgh_log log = burgh_warnings_log(&look->warnings);
    char *json = NULL;
    burgh_status status = burgh_setup_file(scenario, key, look->path, error);
    if (status == BURGH_OK) {
        status = burgh_scenario_inspect(scenario, &log, &json, error);
    }
    burgh_scenario_destroy(scenario);
    return status == BURGH_OK ? print_summary(look, json, error) : status;
}

/* Building the world is the only full check of a scenario. */
static burgh_status inspect_scenario(const inspection *look, burgh_error *error) {
    burgh_setup setup;
    char *json = NULL;
    burgh_status status = burgh_setup_world(look->arguments, &setup, error);
    if (status == BURGH_OK) {
        burgh_run_def run = burgh_setup_describe(&setup);
        status = burgh_run_summarise(setup.world, &run, &json, error);
    }
    burgh_setup_release(&setup);
    return status == BURGH_OK ? print_summary(look, json, error) : status;
}

static burgh_status inspect_grid(const inspection *look, burgh_error *error) {
    burgh_grid grid;
    BURGH_TRY(burgh_grid_read(look->path, &grid, error));
    double least = NAN, most = NAN, total = 0;
    json_int_t missing = 0;
    for (size_t i = 0; i < (size_t)grid.columns * grid.rows; i++) {
        least = fmin(least, grid.values[i]);
        most = fmax(most, grid.values[i]);
        total += isnan(grid.values[i]) ? 0 : grid.values[i];
        missing += isnan(grid.values[i]) != 0;
    }
    json_t *summary =
        json_pack("{s{si si so s[oo] so so so sI}}", "grid", "columns", (int)grid.columns, "rows",
                  (int)grid.rows, "cell_m", burgh_json_number(grid.cell_size), "corner",
                  burgh_json_number(grid.corner.x), burgh_json_number(grid.corner.y), "minimum",
                  burgh_json_number(least), "maximum", burgh_json_number(most), "total",
                  burgh_json_number(total), "missing", missing);
    burgh_grid_release(&grid);
    char *json;
    BURGH_TRY(burgh_json_print(summary, &json, error));
    return print_summary(look, json, error);
}

static burgh_status inspect_file(inspection *look, burgh_error *error) {
    burgh_file_kind kind;
    BURGH_TRY(burgh_file_identify(look->path, &kind, error));
    switch (kind) {
    case BURGH_FILE_MAP:
        return inspect_input(look, "map.osm", error);
    case BURGH_FILE_TABLE:
        return inspect_input(look, "wind.record", error);
    case BURGH_FILE_JSON:
        return inspect_scenario(look, error);
    case BURGH_FILE_GRID:
        return inspect_grid(look, error);
    case BURGH_FILE_GEOJSON:
        return BURGH_FAIL(error, BURGH_ERROR_BAD_DATA,
                          "%s: GeoJSON needs a map to lie on. Name it in a scenario, under "
                          "air.source_files or population.file, and inspect that.",
                          look->path);
    default:
        return BURGH_FAIL(error, BURGH_ERROR_BAD_DATA,
                          "%s: this is not a map, a wind record, a grid, a scenario or a save.",
                          look->path);
    }
}

static int inspect(const burgh_arguments *arguments) {
    const char *misuse = burgh_setup_misuse(arguments);
    if (misuse != NULL) {
        return burgh_exit_usage(arguments->command, misuse);
    }
    burgh_error error;
    inspection look = {.arguments = arguments,
                       .path = burgh_operand(arguments, 0),
                       .wants_json = burgh_option_value(arguments, "json") != NULL};
    burgh_status status = inspect_file(&look, &error);
    burgh_warnings_release(&look.warnings);
    return burgh_exit_with(status, &error);
}

const burgh_command burgh_inspect_command = {
    .name = "inspect",
    .operands = "FILE",
    .summary = "Say what is in a map, a weather record, a grid, a scenario or a save.",
    .examples = "  burgh inspect town.osm.pbf\n"
                "  burgh inspect station.csv --set wind.unit=knots\n",
    .least_operands = 1,
    .most_operands = 1,
    .options = {inspect_options},
    .run = inspect};
