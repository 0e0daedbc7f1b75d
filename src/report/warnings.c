/* All that a world's state gives cause to warn of: its air, monitors, counters and trips. */
#include "report/warnings.h"

#include "assets/print.h"
#include "town/contents.h"

#include <burgh/town.h>

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define WARNING_PREFIX "warning."

static json_t *describe_counter(const char *name, uint64_t count) {
    static const struct {
        const char *name, *what, *remedy;
    } explained[] = {
        {"steering_not_finite", "steering results were not finite, and were ignored",
         "Check the parameters under \"steering\"."},
        {"walker_has_no_way", "of the walkers' searches found no way to the goal",
         "Check that walls and obstacles leave a gap as wide as its body."},
        {"trips_unreachable", "trips were given up, as no street leads to their goal",
         "Check that the map's streets join up."},
        {"trip_requests_dropped", "requests for trips were dropped, as a building or goal had gone",
         "That is to be expected if buildings were removed."},
    };
    for (uint32_t index = 0; index < BURGH_COUNT(explained); index++) {
        if (strcmp(name, explained[index].name) == 0) {
            return json_sprintf("%" PRIu64 " %s. %s", count, explained[index].what,
                                explained[index].remedy);
        }
    }
    burgh_error text;
    burgh_error_format(&text, "%s: %" PRIu64 ".", name, count);
    for (char *at = text.message; (at = strchr(at, '_')) != NULL;) {
        *at = ' ';
    }
    return burgh_json_string(text.message);
}

static json_t *warnings_of_air(const burgh_world *world) {
    uint32_t count = burgh_town_air_warnings(world, NULL, 0);
    burgh_error *texts = calloc((size_t)count + 1, sizeof *texts);
    if (texts == NULL) {
        return NULL;
    }
    burgh_town_air_warnings(world, texts, count);
    json_t *warnings = json_array();
    for (uint32_t index = 0; index < count; index++) {
        warnings = burgh_json_append(warnings, burgh_json_string(texts[index].message));
    }
    free(texts);
    return warnings;
}

/* Once for all of them, since a file may list thousands. */
static json_t *warn_of_full_monitors(const burgh_world *world, json_t *warnings) {
    burgh_air_monitor_def monitor = {.struct_size = sizeof monitor};
    for (uint32_t index = 0; burgh_air_monitor_at(world, index, &monitor); index++) {
        burgh_air_reading oldest;
        if (burgh_air_monitor_read(world, index, &oldest, 1) == monitor.capacity &&
            oldest.seconds > 0) {
            burgh_error text;
            burgh_error_format(&text,
                               "Monitors such as \"%s\" keep only their last %u readings, so their "
                               "series lack the start of the run. Their statistics do not. Give "
                               "them a longer \"period\" or a higher \"capacity\".",
                               monitor.name, monitor.capacity);
            return burgh_json_append(warnings, burgh_json_string(text.message));
        }
    }
    return warnings;
}

json_t *burgh_world_warnings(const burgh_world *world) {
    json_t *warnings = warn_of_full_monitors(world, warnings_of_air(world));
    const char *name;
    for (burgh_counter id = 1; (name = burgh_counter_name(world, id)) != NULL; id++) {
        uint64_t count = burgh_counter_get(world, id);
        if (count > 0 && strncmp(name, WARNING_PREFIX, strlen(WARNING_PREFIX)) == 0 &&
            strcmp(name, "warning.air_saturated_cells") != 0) {
            warnings =
                burgh_json_append(warnings, describe_counter(name + strlen(WARNING_PREFIX), count));
        }
    }
    burgh_town_summary town = {.struct_size = sizeof town};
    if (burgh_world_has_town(world) && burgh_town_summarise(world, &town, NULL) == BURGH_OK &&
        town.trips_stuck * 1000 > town.trips_started) {
        warnings = burgh_json_append(warnings,
                                     json_sprintf("%" PRIu64 " of %" PRIu64
                                                  " trips were stuck. If the streets are "
                                                  "too full, lower population.residents or raise "
                                                  "population.start_spread.",
                                                  town.trips_stuck, town.trips_started));
    }
    return warnings;
}
