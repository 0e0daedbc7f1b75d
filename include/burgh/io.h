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
#include <burgh/ecs.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ==== Input files ====
 * Readers of the files that describe a real place: maps, wind records, sources, population and
 * grids. They are part of burgh::io.
 *
 * A reader's error names the file, the place, the cause and the remedy. A missing or unreadable
 * file gives SYSTEM, a malformed or ambiguous one BAD_DATA, and one past a stated size LIMIT.
 * Warnings go to the log, which may be NULL. NULL settings take every default. What has been read
 * never changes, so many worlds on many threads may share it. */

/* ---- Places on Earth ---- */

/** Degrees on WGS 84. As a projection's origin, it is the place that lies at (0, 0). */
typedef struct burgh_geographic {
    double longitude, latitude;
} burgh_geographic;

/** Metres east and north of `origin`, by a transverse Mercator projection with a scale of 1. */
BURGH_API burgh_point2 burgh_project(burgh_geographic origin, burgh_geographic place);

/** The inverse of burgh_project. */
BURGH_API burgh_geographic burgh_unproject(burgh_geographic origin, burgh_point2 point);

/** Writes that projection as a .prj file, with which a GIS places a grid of the same name. */
BURGH_API burgh_status burgh_projection_write(burgh_geographic origin, const char *path,
                                              burgh_error *error);

/** The origin of a world that was built from a map. False for any other world. */
BURGH_API bool burgh_projection_find(const burgh_world *world, burgh_geographic *origin);

/* ---- Maps ---- */

typedef struct burgh_map burgh_map;

typedef struct burgh_map_def {
    uint32_t struct_size;
    uint32_t reserved;
    double bbox[4]; /**< West, south, east and north in degrees. All 0 for the whole file. */
} burgh_map_def;

typedef struct burgh_map_info {
    burgh_geographic origin; /**< The middle of the frame. */
    double width, height;    /**< Metres. The frame holds every building, with a margin. */
    double street_metres;    /**< Of walkable streets inside the frame. */
    uint32_t buildings;
    uint32_t homes; /**< Buildings in which people live. */
    uint32_t streets;
    uint32_t parks;
    uint32_t chimneys;
    uint32_t skipped; /**< Buildings whose outline the file does not hold in full. */
} burgh_map_info;

/** Reads an OpenStreetMap file. Fails with BAD_DATA if it has no buildings or no streets. */
BURGH_API burgh_status burgh_map_read(const char *path, const burgh_map_def *settings,
                                      const burgh_log *log, burgh_map **map, burgh_error *error);

/** NULL is ignored. */
BURGH_API void burgh_map_destroy(burgh_map *map);

BURGH_API const burgh_map_info *burgh_map_describe(const burgh_map *map);

/** Installs a town, adds the map's streets, buildings, parks and chimneys through the builder of
 * town.h, and sets its origin and credit. It does not commit. Ids are those of OpenStreetMap; a
 * relation's is 2^62 more. After a failure the world holds a part of the map. */
BURGH_API burgh_status burgh_map_build(const burgh_map *map, burgh_world *world,
                                       burgh_error *error);

/* ---- Population ---- */

typedef struct burgh_population_file_def {
    uint32_t struct_size;
    uint32_t coordinates;           /**< automatic, degrees or metres. */
    char property[BURGH_NAME_SIZE]; /**< Holds the count. Empty: "population" or its like. */
} burgh_population_file_def;

/** Calls burgh_town_populate with the districts of a GeoJSON file: polygons with counts. Unless it
 * is 0, `residents` scales the counts to that total. Warnings go to the world's log. */
BURGH_API burgh_status burgh_population_import(burgh_world *world, const char *path,
                                               const burgh_population_file_def *settings,
                                               uint32_t residents, burgh_error *error);

/* ---- Wind records ---- */

typedef struct burgh_wind_file burgh_wind_file;

/** Each member overrides one guess. Zero or empty leaves it to the reader. */
typedef struct burgh_wind_file_def {
    uint32_t struct_size;
    uint32_t header_line; /**< The line that holds the columns' names, from 1. */
    uint32_t separator;   /**< automatic, comma, semicolon, tab, space or bar. */
    uint32_t decimal;     /**< automatic, point or comma. */
    uint32_t date_order;  /**< automatic, ymd, dmy or mdy. */
    uint32_t unit;        /**< automatic, m/s, km/h, knots, mph or dm/s. */
    uint32_t
        time_unit; /**< Of times that are plain numbers: automatic, seconds, minutes or hours. */
    uint32_t reserved;
    double time_shift; /**< Hours to add to every time, such as from UTC to the town's clock. */
    double height;     /**< Metres. Of several heights the nearest is taken. Default 10. */
    char time_column[BURGH_NAME_SIZE]; /**< A name or a number from 1, as are the next four. */
    char speed_column[BURGH_NAME_SIZE];
    char direction_column[BURGH_NAME_SIZE];
    char u_column[BURGH_NAME_SIZE];
    char v_column[BURGH_NAME_SIZE];
    char missing[BURGH_NAME_SIZE]; /**< One more mark for a missing value. */
    char start[32]; /**< The day at tick 0: "2020-07-15" or "07-15". Default: the first. */
} burgh_wind_file_def;

typedef struct burgh_wind_file_info {
    uint32_t records;         /**< All data rows. */
    uint32_t missing;         /**< Those without a usable wind. */
    uint32_t calms;           /**< Those under 0.5 m/s. */
    uint32_t days;            /**< Calendar days from the first to the last. */
    double mean_speed;        /**< m/s, over the rows that are not missing. */
    double mean_from;         /**< Degrees clockwise from north, of the vector mean. */
    char format[32];          /**< "EPW", "TMY3", "Open-Meteo", "DWD", "NOAA ISD" or "table". */
    char first[32], last[32]; /**< Such as "2020-07-15 13:00". A typical year gives no year. */
    char choices[1024];       /**< What the reader chose, as lines of "topic: choice". */
} burgh_wind_file_info;

/** Reads a weather file or a table of wind. */
BURGH_API burgh_status burgh_wind_file_read(const char *path, const burgh_wind_file_def *settings,
                                            const burgh_log *log, burgh_wind_file **file,
                                            burgh_error *error);

/** NULL is ignored. */
BURGH_API void burgh_wind_file_destroy(burgh_wind_file *file);

BURGH_API const burgh_wind_file_info *burgh_wind_file_describe(const burgh_wind_file *file);

/** Makes the record the wind of a world in which the wind is installed. If the record was read with
 * a `start`, this also sets the wind's `start_seconds`. */
BURGH_API burgh_status burgh_wind_file_apply(const burgh_wind_file *file, burgh_world *world,
                                             burgh_error *error);

/* ---- Sources ---- */

typedef struct burgh_source_file_def {
    uint32_t struct_size;
    uint32_t coordinates; /**< automatic, degrees or metres. */
    uint32_t decimal;     /**< automatic, point or comma. */
    uint32_t reserved;
} burgh_source_file_def;

/** Adds the sources of a CSV or GeoJSON file to a world whose air layers are in place. Warnings,
 * such as for a source that is off the map, go to the world's log. */
BURGH_API burgh_status burgh_sources_import(burgh_world *world, const char *path,
                                            const burgh_source_file_def *settings,
                                            burgh_error *error);

/* ---- Grids ---- */

typedef struct burgh_grid {
    uint32_t columns, rows;
    burgh_point2 corner; /**< The south-west corner of the south-west cell. */
    double cell_size;
    double *values; /**< Row by row from the SOUTH, as in a cell map. NaN where there is no data. */
} burgh_grid;

/** Reads an ESRI ASCII grid. Free its values with burgh_grid_release. */
BURGH_API burgh_status burgh_grid_read(const char *path, burgh_grid *grid, burgh_error *error);

/** Frees the values of a grid that was read, and zeroes it. */
BURGH_API void burgh_grid_release(burgh_grid *grid);

/** Writes an ESRI ASCII grid, north row first. Whole numbers are written in full, and others to
 * nine digits, which is all that a float holds. The file is replaced whole or not at all. */
BURGH_API burgh_status burgh_grid_write(const burgh_grid *grid, const char *path,
                                        burgh_error *error);

/* ==== Scenarios and runs ==== */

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

/* ==== Outputs ====
 * What a run writes: its map, grids, tables and report, a trace and an animation. They are part of
 * burgh::io.
 *
 *     burgh_observer_create(world, BURGH_DEF(burgh_observer_def, .ticks = ticks,
 *                                          .animation = "run.webp"), &observer, &error);
 *     burgh_observer_step(observer, ticks, &error);
 *     burgh_observer_finish(observer, &error);
 *     burgh_outputs_write(world, BURGH_DEF(burgh_outputs_def, .observer = observer),
 *                         "out", &error);
 *     burgh_observer_destroy(observer);
 *
 * Looking never changes a world's state, though it registers queries, so no call here is for jobs.
 * Each file is replaced whole or not at all, and one that cannot be written gives SYSTEM. */

/* ---- While the world runs ---- */

typedef struct burgh_observer burgh_observer;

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

/** Steps the world as burgh_world_step does, and looks at it between ticks where it needs to. */
BURGH_API burgh_status burgh_observer_step(burgh_observer *observer, uint64_t ticks,
                                           burgh_error *error);

/** Puts the trace and the animation in place, also after fewer ticks than were announced. */
BURGH_API burgh_status burgh_observer_finish(burgh_observer *observer, burgh_error *error);

/** Files that were not finished are left as they were before the run. NULL is ignored. */
BURGH_API void burgh_observer_destroy(burgh_observer *observer);

/* ---- After the run ---- */

typedef struct burgh_outputs_def {
    uint32_t struct_size;
    uint32_t width;                 /**< Of the map: 320 to 8192 pixels. Default 1600. */
    const char *title;              /**< Optional. Default: the town's name. */
    const char *summary;            /**< Optional: the JSON of burgh_run_summarise. */
    const burgh_observer *observer; /**< Optional: gives the map the agents' trails. */
} burgh_outputs_def;

/** Makes a folder and writes into it all that applies to the world: map.png, report.html,
 * summary.json if it is given, the grids of each air layer, and the tables of exposure and of
 * monitors. `def` may be NULL. After a failure the folder may hold some of them. */
BURGH_API burgh_status burgh_outputs_write(burgh_world *world, const burgh_outputs_def *def,
                                           const char *folder, burgh_error *error);

/** Writes only the map, as a PNG file, with one layer of air. Fails with NOT_FOUND for a layer
 * other than 0 that the world lacks. */
BURGH_API burgh_status burgh_picture_write(burgh_world *world, const burgh_outputs_def *def,
                                           uint32_t layer, const char *path, burgh_error *error);

/* ==== Save files ====
 * Saves and input logs as files: compressed with zstd, and written so that a crash or a full disk
 * leaves the earlier file whole. Every message names the file. This is part of burgh::io. */

/** Fails with SYSTEM, or LIMIT for a state of more than 16 GiB. */
BURGH_API burgh_status burgh_save_file_write(const burgh_world *world, const char *path,
                                             burgh_error *error);

/** burgh_world_load from a file, compressed or not. */
BURGH_API burgh_status burgh_save_file_load(burgh_world *world, const char *path,
                                            burgh_error *error);

/** For the path "town.burgh", writes "town.auto-N.burgh", where N is one more than the highest
 * there is. Once that is on the disk, it removes all but the newest `keep` (0 means 3). `written`
 * gets the new path, and may be NULL. */
BURGH_API burgh_status burgh_save_file_autosave(const burgh_world *world, const char *path,
                                                uint32_t keep, char *written, size_t written_size,
                                                burgh_error *error);

/** burgh_save_summarise for a file. */
BURGH_API burgh_status burgh_save_file_summarise(const char *path,
                                                 burgh_save_part_function *function, void *context,
                                                 burgh_save_summary *summary, burgh_error *error);

/** burgh_world_diff for two files. A difference is no failure: look at its kind. */
BURGH_API burgh_status burgh_save_file_diff(const char *left_path, const char *right_path,
                                            burgh_difference *difference, burgh_error *error);

/** burgh_recording_write to a file. */
BURGH_API burgh_status burgh_recording_file_write(burgh_world *world, const char *path,
                                                  burgh_error *error);

/** burgh_replay_create from a file. */
BURGH_API burgh_status burgh_replay_file_read(burgh_world *world, const char *path,
                                              burgh_replay **replay, burgh_error *error);

#ifdef __cplusplus
}
#endif
#endif
