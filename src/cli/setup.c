/* From the options that say which world to run, to a scenario and a world. */
#include "cli/setup.h"

#include "base/error.h"
#include "formats/file/identify.h"

#include <burgh/io.h>

#include <errno.h>
#include <string.h>
#include <unistd.h>

const burgh_option burgh_scenario_options[] = {
    {"map", "FILE", "An OpenStreetMap file. With no map, a town is generated."},
    {"bbox", "W,S,E,N", "Cut the town out of a bigger map, in degrees."},
    {"wind", "FILE", "A weather record. With none, 3 m/s from the west."},
    {"hours", "H", "How long to run. Default: the scenario's length, or 24."},
    {"seconds", "S", "The same in seconds."},
    {"ticks", "N", "The same in ticks."},
    {"seed", "N", "Chooses everything random. Default 1."},
    {"set", "PATH=VALUE", "Change a key of the scenario. May be repeated."},
    {BURGH_THREADS_OPTION},
    {NULL, NULL, NULL},
};

bool burgh_shapes_scenario(const burgh_argument *argument) {
    const burgh_option *option = burgh_scenario_options;
    while (option->name != NULL && !burgh_argument_is(argument, option->name)) {
        option++;
    }
    return option->name != NULL && !burgh_argument_is(argument, "threads");
}

const char *burgh_setup_misuse(const burgh_arguments *arguments) {
    int lengths = (burgh_option_value(arguments, "hours") != NULL) +
                  (burgh_option_value(arguments, "seconds") != NULL) +
                  (burgh_option_value(arguments, "ticks") != NULL);
    if (lengths > 1) {
        return "give only one of --hours, --seconds and --ticks.";
    }
    if (burgh_option_value(arguments, "load") != NULL && burgh_operand(arguments, 0) != NULL) {
        return "a save holds its whole world, so --load takes no scenario. Change it with --set.";
    }
    for (uint32_t index = 0; index < arguments->count; index++) {
        if (burgh_argument_is(&arguments->items[index], "set") &&
            strchr(arguments->items[index].value, '=') == NULL) {
            return "--set takes a path and a value, as in --set wind.speed=5.";
        }
    }
    return NULL;
}

burgh_status burgh_setup_file(burgh_scenario *scenario, const char *key, const char *path,
                              burgh_error *error) {
    if (access(path, F_OK) != 0) {
        return BURGH_FAIL(error, BURGH_ERROR_SYSTEM, "%s: %s. Check the path.", path,
                          strerror(errno));
    }
    return burgh_scenario_set(scenario, key, path, error);
}

static burgh_status apply_argument(burgh_scenario *scenario, const burgh_argument *argument,
                                   burgh_error *error) {
    if (burgh_argument_is(argument, "set")) {
        burgh_error path;
        size_t length = strcspn(argument->value, "=");
        const char *value = argument->value + length;
        burgh_error_format(&path, "%.*s", (int)length, argument->value);
        return burgh_scenario_set(scenario, path.message, value + (*value == '='), error);
    }
    if (burgh_argument_is(argument, "map") || burgh_argument_is(argument, "wind")) {
        return burgh_setup_file(scenario, argument->name, argument->value, error);
    }
    return burgh_shapes_scenario(argument)
               ? burgh_scenario_set(scenario, argument->name, argument->value, error)
               : BURGH_OK;
}

static burgh_status read_scenario(const char *path, burgh_scenario **scenario, burgh_error *error) {
    burgh_status status = burgh_scenario_read(path, scenario, error);
    burgh_file_kind kind;
    if (status != BURGH_OK && burgh_file_identify(path, &kind, NULL) == BURGH_OK &&
        (kind == BURGH_FILE_MAP || kind == BURGH_FILE_SAVE)) {
        return BURGH_FAIL(error, status, "%s: this is %s, not a scenario. Give it after %s.", path,
                          kind == BURGH_FILE_MAP ? "a map" : "a save",
                          kind == BURGH_FILE_MAP ? "--map" : "--load");
    }
    return status;
}

burgh_status burgh_setup_scenario(const char *path, const burgh_arguments *arguments,
                                  burgh_scenario **scenario, burgh_error *error) {
    BURGH_TRY(path != NULL ? read_scenario(path, scenario, error)
                           : burgh_scenario_parse(NULL, NULL, scenario, error));
    for (uint32_t index = 0; index < arguments->count; index++) {
        BURGH_TRY(apply_argument(*scenario, &arguments->items[index], error));
    }
    return BURGH_OK;
}

burgh_status burgh_setup_run(const burgh_arguments *arguments, const char *loaded, burgh_run *run,
                             burgh_error *error) {
    run->loaded = loaded;
    run->log = (burgh_log){burgh_warning_print, NULL};
    run->thread_count = burgh_processor_count();
    return burgh_option_count(arguments, "threads", 1, BURGH_MAX_THREADS, &run->thread_count,
                              error);
}

burgh_status burgh_setup_world(const burgh_arguments *arguments, burgh_run *run,
                               burgh_error *error) {
    BURGH_TRY(burgh_setup_scenario(burgh_operand(arguments, 0), arguments, &run->scenario, error));
    BURGH_TRY(burgh_setup_run(arguments, burgh_option_value(arguments, "load"), run, error));
    return burgh_run_start(run, error);
}
