/** @file
 * Scenarios, the files that describe a real place, saves as files, and a run's outputs. This is the
 * library burgh::io. Most programs need only a scenario:
 *
 *     burgh_scenario_read("town.json", &scenario, &error);
 *     burgh_scenario_set(scenario, "air.sources.plant.x", "250", &error);
 *     burgh_scenario_build(scenario, NULL, &world, &error);
 *     burgh_world_step(world, burgh_scenario_ticks(scenario, world), &error);
 *     burgh_outputs_write(world, NULL, "out", &error);
 *
 * **Reading.** Any call that reads a file may fail with SYSTEM if it is missing or unreadable, with
 * BAD_DATA if it is malformed or ambiguous, and with LIMIT if it is too large. The message names
 * the file, the place, the cause and the remedy.
 *
 * **Writing.** Any call that writes a file may fail with SYSTEM. Each file is replaced whole or not
 * at all.
 *
 * A def or a log may be NULL. Many threads may share a const scenario, map or wind record. No call
 * here is for jobs. Memory comes from the C library, but for what a world holds or saves. */
#ifndef BURGH_IO_H
#define BURGH_IO_H

#include <burgh/assets.h>
#include <burgh/ecs.h>
#include <burgh/io_maps.h>
#include <burgh/io_saves.h>
#include <burgh/io_sources.h>
#include <burgh/io_weather.h>

#ifdef __cplusplus
extern "C" {
#endif

/** @name Scenarios
 * A fault in a scenario gives BAD_DATA, with the file, line, column and key.
 * @{ */

/** The newest value of a scenario's key "burgh" that this library reads. */
#define BURGH_SCENARIO_VERSION 1

/** The name of a component: a uint32_t that counts a scenario's listed agents from 0, and then
 * those of its spawners. */
#define BURGH_AGENT_NUMBER "AgentNumber"

/** A checked description of a world, and of how long to run it. */
typedef struct burgh_scenario burgh_scenario;

/** Reads and checks a file of up to 64 MB. The files that it names are read when it is built. Fails
 * with UNSUPPORTED for a newer version. */
BURGH_API burgh_status burgh_scenario_read(const char *path, burgh_scenario **scenario,
                                           burgh_error *error);

/** The same from memory. Paths are relative to `folder`, or with NULL to the working folder. A NULL
 * `json` gives a scenario with no keys, which is a day in a generated town. */
BURGH_API burgh_status burgh_scenario_parse(const burgh_json *json, const char *folder,
                                            burgh_scenario **scenario, burgh_error *error);

/** Makes a copy to change. Copies share the maps and wind records that any of them reads, so each
 * is read once. They may be destroyed in any order. */
BURGH_API burgh_status burgh_scenario_copy(const burgh_scenario *scenario, burgh_scenario **copy,
                                           burgh_error *error);

/** Frees a scenario. Worlds that were built from it do not need it. */
BURGH_API void burgh_scenario_destroy(burgh_scenario *scenario);

/** Sets one key, such as "wind.speed". An item of a list goes by its name or by its number from 0,
 * as in "air.sources.plant.x" and "agents.0.speed"; a new name, or "+", adds an item. The value is
 * JSON or plain text, and "null" removes the key. Keys that this one rules out are removed. A
 * file's name is tried from the working folder first. A path given for "map" or "wind" sets
 * "map.osm" or "wind.record", and "bbox" is short for "map.bbox". Fails with BAD_DATA or
 * UNSUPPORTED. */
BURGH_API burgh_status burgh_scenario_set(burgh_scenario *scenario, const char *key,
                                          const char *value, burgh_error *error);

/** Writes the value of one key, or with NULL the whole scenario. Files' names come out absolute, so
 * the text builds the same world from any folder. Free it with burgh_json_release. Fails with
 * NOT_FOUND if the key is not set. */
BURGH_API burgh_status burgh_scenario_get(const burgh_scenario *scenario, const char *key,
                                          char **json, burgh_error *error);

/** Installs every layer that a scenario can use. Call it on a new world before loading the save of
 * one that was built from a scenario. */
BURGH_API burgh_status burgh_scenario_install(burgh_world *world, burgh_error *error);

/** Makes the scenario's world at tick 0, for you to destroy. The def's seed and tick length are not
 * used, and warnings go to its log. Fails as burgh_world_create does, or as reading a file does. */
BURGH_API burgh_status burgh_scenario_build(const burgh_scenario *scenario,
                                            const burgh_world_def *def, burgh_world **world,
                                            burgh_error *error);

/** Changes a world that exists, such as a loaded one, by the keys that `changes` sets. Settings are
 * overlaid; sources, layers and steering assets are changed by name, or else added; walls, agents
 * and the like are added. Keys that made the world, such as the map, fail with ACCESS before
 * anything changes. After any other failure the world may hold a part of the changes. This is also
 * how to use your own components and behaviours in a scenario: register them, and then apply it. */
BURGH_API burgh_status burgh_scenario_apply(const burgh_scenario *changes, burgh_world *world,
                                            burgh_error *error);

/** How many ticks of this world the scenario asks for. If it does not say: a day, or a minute where
 * there are agents and no town. */
BURGH_API uint64_t burgh_scenario_ticks(const burgh_scenario *scenario, const burgh_world *world);

/** @} */
/** @name Outputs
 * Looking at a world never changes its state.
 *
 *     burgh_observer_create(world, BURGH_DEF(burgh_observer_def, .ticks = ticks,
 *                                            .animation = "run.webp"), &observer, &error);
 *     burgh_observer_step(observer, ticks, &error);
 *     burgh_observer_finish(observer, &error);
 *     burgh_outputs_write(world, BURGH_DEF(burgh_outputs_def, .observer = observer),
 *                         "out", &error);
 *     burgh_observer_destroy(observer);
 * @{ */

/** What a world does not know about its run. Every member is optional. */
typedef struct burgh_run_def {
    uint32_t struct_size;
    uint32_t warning_count;
    const char *const *warnings;    /**< What the world's log received. */
    const burgh_scenario *scenario; /**< Gives "settings", and "inputs" with their checksums. */
    const char *loaded;             /**< The path of the save that the run began with. */
    uint64_t first_tick;            /**< The world's tick when the run began. */
    double wall_seconds;            /**< How long it took. */
} burgh_run_def;

/** Writes the object that `burgh run --json` prints. Free it with burgh_json_release. */
BURGH_API burgh_status burgh_run_summarise(const burgh_world *world, const burgh_run_def *def,
                                           char **json, burgh_error *error);

/** Steps a world, and keeps a trace or an animation of it. */
typedef struct burgh_observer burgh_observer;

/** What an observer keeps. */
typedef struct burgh_observer_def {
    uint32_t struct_size;
    uint32_t frames;       /**< The most that the animation has: 2 to 2000. Default 240. */
    uint64_t ticks;        /**< How long the run will be. Frames are spread over it. */
    const char *trace;     /**< Optional: a CSV file, with a row a tick for each moving agent. */
    const char *animation; /**< Optional: a WebP file. */
    const char *title;     /**< Optional: heads the frames. Default: the town's name. */
    uint32_t width;        /**< Of a frame: 320 to 2048 pixels. Default 960. */
    uint32_t reserved;
} burgh_observer_def;

/** Starts watching a world, which must outlive the observer. Even with no file to write, it notes
 * where agents go in a world with no town, for the map. Its memory does not grow with the run. */
BURGH_API burgh_status burgh_observer_create(burgh_world *world, const burgh_observer_def *def,
                                             burgh_observer **observer, burgh_error *error);

/** Steps the world, and looks at it between ticks where it needs to. Fails as burgh_world_step
 * does, or at once if the trace cannot be written. That file is then given up, and the observer can
 * go on. */
BURGH_API burgh_status burgh_observer_step(burgh_observer *observer, uint64_t ticks,
                                           burgh_error *error);

/** Puts the trace and the animation in place, also after fewer ticks than were announced. */
BURGH_API burgh_status burgh_observer_finish(burgh_observer *observer, burgh_error *error);

/** Frees an observer. Files that were not finished are left as they were before the run. */
BURGH_API void burgh_observer_destroy(burgh_observer *observer);

/** The flags of a folder of outputs. */
enum {
    /** Also write the grids as GeoTIFF, and the tables of a real map as one GeoPackage. Fails with
     * UNSUPPORTED if Burgh's module for GDAL is not installed. */
    BURGH_OUTPUTS_GIS = 1,
    BURGH_OUTPUTS_ONLY_CSV = 2 /**< Write only the tables, and only as CSV. */
};

/** How a run's map and report look. */
typedef struct burgh_outputs_def {
    uint32_t struct_size;
    uint32_t width;                 /**< Of the map: 320 to 8192 pixels. Default 1600. */
    const char *title;              /**< Optional. Default: the town's name. */
    const char *summary;            /**< Optional: the JSON of burgh_run_summarise. */
    const burgh_observer *observer; /**< Optional: gives the map the agents' trails. */
    uint32_t flags;                 /**< BURGH_OUTPUTS_ flags. */
    uint32_t reserved;
} burgh_outputs_def;

/** Makes a folder and writes into it all that applies to the world: map.png, report.html,
 * summary.json if it is given, the grids of each air layer, and the tables of exposure and of
 * monitors. One that fails does not cost the others. What an earlier call wrote there and this one
 * does not is removed, unless it has been changed since. Fails with ACCESS if another run is
 * writing to the folder, or if it holds a sweep. */
BURGH_API burgh_status burgh_outputs_write(burgh_world *world, const burgh_outputs_def *def,
                                           const char *folder, burgh_error *error);

/** Writes only the map, as a PNG file, with one layer of air. Fails with NOT_FOUND for a layer
 * other than 0 that the world lacks. */
BURGH_API burgh_status burgh_picture_write(burgh_world *world, const burgh_outputs_def *def,
                                           uint32_t layer, const char *path, burgh_error *error);

/** @} */
/** @name Whole runs and sweeps
 * What `burgh run` and `burgh sweep` do. Their hooks are called on the caller's thread.
 * @{ */

/** How far a run goes, and what it writes. Every member is optional. */
typedef struct burgh_world_run_def {
    uint32_t struct_size;
    uint32_t flags; /**< BURGH_OUTPUTS_ flags, for the folder. */
    uint64_t ticks;
    const burgh_scenario *scenario; /**< What the world was built from, or changed by. */
    const char *loaded;             /**< The path of the save that it was loaded from. */
    const char *folder;             /**< As for burgh_outputs_write. */
    const char *save;               /**< A file for the world at the end. */
    const char *trace, *animation;  /**< As for an observer. */
    /** Hears what share of the ticks is done, some 20 times a second. False ends the run there. */
    bool (*progress)(void *context, double share);
    /** The messages that the world's log has received, from 0, and NULL past the last. */
    const char *(*message_at)(void *context, uint32_t index);
    void *context;
} burgh_world_run_def;

/** Steps a world, writes its outputs, and gives the `summary` of burgh_run_summarise. Before the
 * first tick it fails if an output cannot be written, and with ALREADY_EXISTS if one would replace
 * an input or another output. After that it fails as a step does, or with the first output that
 * failed, which does not cost the others. */
BURGH_API burgh_status burgh_world_run(burgh_world *world, const burgh_world_run_def *def,
                                       char **summary, burgh_error *error);

/** The flags of a sweep. */
enum {
    BURGH_SWEEP_RESTART = 1, /**< Discards the runs that the folder holds. */
    BURGH_SWEEP_GIS = 2      /**< Also writes the grids as GeoTIFF. */
};

/** Which runs a sweep has. All but the scenario and the folder is optional. */
typedef struct burgh_sweep_def {
    uint32_t struct_size;
    uint32_t flags; /**< BURGH_SWEEP_ flags. */
    const burgh_scenario *scenario;
    const char *folder;        /**< For the results. A sweep that was left there is resumed. */
    const char *cases;         /**< The path of a table of named alternatives. */
    const char *const *varied; /**< Each is "key=a,b,c" or "key=from:to:step". */
    uint32_t varied_count;     /**< Up to 16, of which the cases count as one. */
    uint32_t seed_count;       /**< Seeds from the scenario's up. Default 1. */
    uint32_t day_count;        /**< Start dates, which are spread over the weather record. */
    uint32_t thread_count;     /**< Default: one for each processor. */
    const char *baseline;      /**< An option's label, case, value or number. Default: the first. */
    const char *compared;      /**< The option whose difference from the baseline is mapped. */
    /** Hears what share of the work is done, many times a second. False stops the sweep. */
    bool (*progress)(void *context, double share);
    void *context;
    burgh_log log; /**< Gets the runs' warnings at the end, each with how many gave it. */
} burgh_sweep_def;

/** Runs every combination, up to 100,000, and writes runs.csv, differences.csv, their report and
 * the rest, also after a stop. A run that fails has the cause in its row, and does not fail the
 * sweep. Fails with MISMATCH if the folder holds the runs of another sweep, with ACCESS if one is
 * writing there, or as burgh_scenario_set does if no combination is valid. */
BURGH_API burgh_status burgh_sweep_run(const burgh_sweep_def *def, burgh_error *error);

/** @} */
#ifdef __cplusplus
}
#endif
#endif
