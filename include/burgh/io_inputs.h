/* Readers of the files that describe a real place: maps, wind records, sources, population and
 * grids. They are part of burgh::io.
 *
 * A reader's error names the file, the place, the cause and the remedy. A missing or unreadable
 * file gives SYSTEM, a malformed or ambiguous one BAD_DATA, and one past a stated size LIMIT.
 * Warnings go to the log, which may be NULL. NULL settings take every default. What has been read
 * never changes, so many worlds on many threads may share it. */
#ifndef BURGH_IO_INPUTS_H
#define BURGH_IO_INPUTS_H

#include <burgh/ecs.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Any file ---- */

typedef enum burgh_file_kind {
    BURGH_FILE_UNKNOWN = 0,
    BURGH_FILE_MAP = 1,     /**< OpenStreetMap: PBF, or XML that is plain, gzipped or bzipped. */
    BURGH_FILE_TABLE = 2,   /**< Any other text: it may be a wind record or a list of sources. */
    BURGH_FILE_GRID = 3,    /**< An ESRI ASCII grid. */
    BURGH_FILE_JSON = 4,    /**< Such as a scenario. */
    BURGH_FILE_GEOJSON = 5, /**< Sources or population. */
    BURGH_FILE_SAVE = 6     /**< A save, compressed or not. */
} burgh_file_kind;

/** Tells what a file is from its first bytes, whatever its name. Fails if it is empty. */
BURGH_API burgh_status burgh_file_identify(const char *path, burgh_file_kind *kind,
                                           burgh_error *error);

/** The XXH64 of a file's bytes, as `xxhsum -H1` prints it. */
BURGH_API burgh_status burgh_file_checksum(const char *path, uint64_t *checksum,
                                           burgh_error *error);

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

typedef struct burgh_map_settings {
    uint32_t struct_size;
    uint32_t reserved;
    double bbox[4]; /**< West, south, east and north in degrees. All 0 for the whole file. */
} burgh_map_settings;

/** The fields, under the names that a scenario uses, and the defaults. */
BURGH_API const burgh_layout *burgh_map_settings_layout(void);

typedef struct burgh_map_summary {
    burgh_geographic origin; /**< The middle of the frame. */
    double width, height;    /**< Metres. The frame holds every building, with a margin. */
    double street_metres;    /**< Of walkable streets inside the frame. */
    uint32_t buildings;
    uint32_t homes; /**< Buildings in which people live. */
    uint32_t streets;
    uint32_t parks;
    uint32_t chimneys;
    uint32_t skipped; /**< Buildings whose outline the file does not hold in full. */
} burgh_map_summary;

/** Reads an OpenStreetMap file. Fails with BAD_DATA if it has no buildings or no streets. */
BURGH_API burgh_status burgh_map_read(const char *path, const burgh_map_settings *settings,
                                      const burgh_log *log, burgh_map **map, burgh_error *error);

/** NULL is ignored. */
BURGH_API void burgh_map_destroy(burgh_map *map);

BURGH_API const burgh_map_summary *burgh_map_describe(const burgh_map *map);

/** Installs a town, adds the map's streets, buildings, parks and chimneys through the builder of
 * town.h, and sets its origin and credit. It does not commit. Ids are those of OpenStreetMap; a
 * relation's is 2^62 more. After a failure the world holds a part of the map. */
BURGH_API burgh_status burgh_map_build(const burgh_map *map, burgh_world *world,
                                       burgh_error *error);

/* ---- Population ---- */

typedef struct burgh_population_file_settings {
    uint32_t struct_size;
    uint32_t coordinates;           /**< automatic, degrees or metres. */
    char property[BURGH_NAME_SIZE]; /**< Holds the count. Empty: "population" or its like. */
} burgh_population_file_settings;

BURGH_API const burgh_layout *burgh_population_file_settings_layout(void);

/** Calls burgh_town_populate with the districts of a GeoJSON file: polygons with counts. Unless it
 * is 0, `residents` scales the counts to that total. Warnings go to the world's log. */
BURGH_API burgh_status burgh_population_import(burgh_world *world, const char *path,
                                               const burgh_population_file_settings *settings,
                                               uint32_t residents, burgh_error *error);

/* ---- Wind records ---- */

typedef struct burgh_wind_file burgh_wind_file;

/** Each member overrides one guess. Zero or empty leaves it to the reader. */
typedef struct burgh_wind_file_settings {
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
} burgh_wind_file_settings;

/** The fields, under the names that a scenario uses, and the defaults. */
BURGH_API const burgh_layout *burgh_wind_file_settings_layout(void);

typedef struct burgh_wind_file_summary {
    uint32_t records;         /**< All data rows. */
    uint32_t missing;         /**< Those without a usable wind. */
    uint32_t calms;           /**< Those under 0.5 m/s. */
    uint32_t days;            /**< Calendar days from the first to the last. */
    double mean_speed;        /**< m/s, over the rows that are not missing. */
    double mean_from;         /**< Degrees clockwise from north, of the vector mean. */
    char format[32];          /**< "EPW", "TMY3", "Open-Meteo", "DWD", "NOAA ISD" or "table". */
    char first[32], last[32]; /**< Such as "2020-07-15 13:00". A typical year gives no year. */
    char choices[1024];       /**< What the reader chose, as lines of "topic: choice". */
} burgh_wind_file_summary;

/** Reads a weather file or a table of wind. */
BURGH_API burgh_status burgh_wind_file_read(const char *path,
                                            const burgh_wind_file_settings *settings,
                                            const burgh_log *log, burgh_wind_file **file,
                                            burgh_error *error);

/** NULL is ignored. */
BURGH_API void burgh_wind_file_destroy(burgh_wind_file *file);

BURGH_API const burgh_wind_file_summary *burgh_wind_file_describe(const burgh_wind_file *file);

/** Writes the date of a day, counted from 0, in a form that the `start` setting takes. */
BURGH_API void burgh_wind_file_date(const burgh_wind_file *file, uint32_t day, char date[32]);

/** Makes the record the wind of a world in which the wind is installed. If the record was read with
 * a `start`, this also sets the wind's `start_seconds`. */
BURGH_API burgh_status burgh_wind_file_apply(const burgh_wind_file *file, burgh_world *world,
                                             burgh_error *error);

/* ---- Sources ---- */

typedef struct burgh_source_file_settings {
    uint32_t struct_size;
    uint32_t coordinates; /**< automatic, degrees or metres. */
    uint32_t decimal;     /**< automatic, point or comma. */
    uint32_t reserved;
} burgh_source_file_settings;

BURGH_API const burgh_layout *burgh_source_file_settings_layout(void);

/** Adds the sources of a CSV or GeoJSON file to a world whose air layers are in place. Warnings,
 * such as for a source that is off the map, go to the world's log. */
BURGH_API burgh_status burgh_sources_import(burgh_world *world, const char *path,
                                            const burgh_source_file_settings *settings,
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

#ifdef __cplusplus
}
#endif
#endif
