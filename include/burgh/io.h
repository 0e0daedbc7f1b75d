/* Scenarios: from a JSON file to a world, and from a world to a summary. This is burgh::io.
 *
 *     burgh_scenario_read("town.json", &scenario, &error);
 *     burgh_scenario_set(scenario, "air.sources.plant.x", "250", &error);
 *     burgh_scenario_build(scenario, NULL, &world, &error);
 *     burgh_world_step(world, burgh_scenario_ticks(scenario, world), &error);
 *     burgh_run_summarise(world, BURGH_DEF(burgh_run_def, .scenario = scenario), &json, &error);
 *
 * Calls that take a const scenario may run on many threads at once. A fault in a scenario gives
 * BAD_DATA, with the file, line, column and key. Free JSON with burgh_json_release. */
#ifndef BURGH_IO_H
#define BURGH_IO_H

#include <burgh/assets.h>
#include <burgh/io_inputs.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Reading and changing a scenario ---- */

#define BURGH_SCENARIO_VERSION 1

typedef struct burgh_scenario burgh_scenario;

/** Reads and checks a file of up to 64 MB. The files that it names are read when it is built. */
BURGH_API burgh_status burgh_scenario_read(const char *path, burgh_scenario **scenario,
                                           burgh_error *error);

/** The same from memory. Paths are relative to `folder`, or with NULL to the working folder. A NULL
 * `json` gives a scenario with no keys, which is a day in a generated town. */
BURGH_API burgh_status burgh_scenario_parse(const burgh_json *json, const char *folder,
                                            burgh_scenario **scenario, burgh_error *error);

/** A copy to change. Copies share the maps and wind records that any of them reads, so each is read
 * once. They may be destroyed in any order. */
BURGH_API burgh_status burgh_scenario_copy(const burgh_scenario *scenario, burgh_scenario **copy,
                                           burgh_error *error);

/** NULL is ignored. */
BURGH_API void burgh_scenario_destroy(burgh_scenario *scenario);

/** Sets one key, such as "wind.speed". An item of a list goes by its name or by its number from 0,
 * as in "air.sources.plant.x" and "agents.0.speed"; a new name, or "+", adds an item. The value is
 * JSON or plain text, and "null" removes the key. Keys that this one rules out are removed. A path
 * to a file is tried from the working folder first. After a failure the scenario is as it was. */
BURGH_API burgh_status burgh_scenario_set(burgh_scenario *scenario, const char *path,
                                          const char *value, burgh_error *error);

/** Writes the value of one key, or with a NULL path the whole scenario. Paths to files come out
 * absolute, so the text works from any folder. Fails with NOT_FOUND if the key is not set. */
BURGH_API burgh_status burgh_scenario_get(const burgh_scenario *scenario, const char *path,
                                          char **json, burgh_error *error);

/** The JSON Schema of scenarios, made from the descriptions that the reader uses. */
BURGH_API burgh_status burgh_scenario_schema(char **json, burgh_error *error);

/* ---- Building a world ---- */

/** The component "AgentNumber": a uint32_t that counts a scenario's listed agents from 0, and then
 * those of its spawners. */
#define BURGH_AGENT_NUMBER "AgentNumber"

/** Installs every layer that a scenario can use. Call it on a new world before loading the save of
 * one that was built from a scenario. Harmless to repeat. */
BURGH_API burgh_status burgh_scenario_install(burgh_world *world, burgh_error *error);

/** Makes the scenario's world, at tick 0. `def` may be NULL; its seed and tick length are not used.
 * Warnings go to its log. On failure `*world` is NULL. */
BURGH_API burgh_status burgh_scenario_build(const burgh_scenario *scenario,
                                            const burgh_world_def *def, burgh_world **world,
                                            burgh_error *error);

/** Changes a world that exists, such as a loaded one, by the keys that `changes` sets. Settings are
 * overlaid; sources, layers and steering assets are changed by name, or else added; walls, agents
 * and the like are added. Keys that made the world, such as the map, are refused with ACCESS before
 * anything changes. After any other failure the world may hold a part of the changes. */
BURGH_API burgh_status burgh_scenario_apply(const burgh_scenario *changes, burgh_world *world,
                                            burgh_error *error);

/** How many ticks of this world the scenario asks for. If it does not say: a day, or a minute where
 * there are agents and no town. */
BURGH_API uint64_t burgh_scenario_ticks(const burgh_scenario *scenario, const burgh_world *world);

/** The scenario's wind record, read if need be, or NULL for a constant wind. It lasts as long as
 * the scenario. */
BURGH_API burgh_status burgh_scenario_wind(const burgh_scenario *scenario,
                                           const burgh_wind_file **file, burgh_error *error);

/* ---- Summaries ---- */

/** What a world does not know about its run. Every member is optional. */
typedef struct burgh_run_def {
    uint32_t struct_size;
    uint32_t warning_count;
    const char *const *warnings;    /**< What the world's log received. */
    const burgh_scenario *scenario; /**< Gives "settings", and "inputs" with their checksums. */
    const char *loaded;             /**< The path of the save that the run began with. */
    uint64_t first_tick;            /**< The world's tick when the run began. */
    double wall_seconds;
} burgh_run_def;

/** Writes the object that `burgh run --json` prints. `run` may be NULL. It changes no state. */
BURGH_API burgh_status burgh_run_summarise(const burgh_world *world, const burgh_run_def *run,
                                           char **json, burgh_error *error);

/** Writes what `burgh inspect --json` prints for the scenario's map and wind record: the same "map"
 * and "wind" objects as a run's, with what the readers found and chose. */
BURGH_API burgh_status burgh_scenario_inspect(const burgh_scenario *scenario, const burgh_log *log,
                                              char **json, burgh_error *error);

#ifdef __cplusplus
}
#endif
#endif
