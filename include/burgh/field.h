/** @file
 * Cell maps, and the wind and air that are built on them.
 *
 * A cell map is a square of N by N cells, centred on the origin. Cell `i + N * j` has its centre at
 * `((i + 0.5) * size / N - size / 2, (j + 0.5) * size / N - size / 2)`, so row 0 is in the south.
 *
 * Until burgh_air_install, calls on the wind or the air fail with NOT_FOUND, or give zero.
 *
 * A job may read a resource that its system declares, and a serial job may change one that it
 * declares a write of. A change to the wind or the start hour writes both BURGH_WEATHER_RESOURCE
 * and the map "wind", and a new record BURGH_CONDITIONS_RESOURCE too. Installing, registering,
 * burgh_air_set_size and burgh_air_configure are not for jobs. */
#ifndef BURGH_FIELD_H
#define BURGH_FIELD_H

#include <burgh/ecs.h>

#ifdef __cplusplus
extern "C" {
#endif

/** @name Names of components
 * For burgh_component_find.
 * @{ */
#define BURGH_POLLUTION_PARAMETERS_COMPONENT "PollutionParameters"
/** @} */

#define BURGH_MAX_CELLS 8192       /**< Along one side of a cell map. */
#define BURGH_WIND_CELLS 64        /**< Along one side of the wind map. */
#define BURGH_MAX_AIR_LAYERS 16    /**< In one world. */
#define BURGH_HOURS_PER_DAY 24     /**< The number of a source's hourly factors. */
#define BURGH_DAYS_PER_WEEK 7      /**< The number of its weekday factors. */
#define BURGH_MONTHS_PER_YEAR 12   /**< The number of its monthly factors. */
#define BURGH_MAX_SOURCE_GROUPS 16 /**< In one world. */
#define BURGH_AIR_HIGHEST_KEPT 36  /**< The highest hours, and days, that a place remembers. */
#define BURGH_BREATHING_HEIGHT 1.5 /**< Metres up: where air is sampled by default. */

#define BURGH_WEATHER_RESOURCE "wind.weather"       /**< The wind's settings, record and clock. */
#define BURGH_CONDITIONS_RESOURCE "wind.conditions" /**< The rest of the weather, and the date. */
#define BURGH_AIR_RESOURCE "air.layers"             /**< Every layer of air. */
#define BURGH_AIR_SOURCES_RESOURCE "air.sources"    /**< Every source. */
#define BURGH_AIR_MONITORS_RESOURCE "air.monitors"  /**< Every monitor, with its readings. */

/** @name Cell maps
 * The wind is the map "wind": two floats a cell, east and north, in m/s. Each layer of air is a map
 * of int16 under the layer's name. The first layer is "air" unless it is renamed.
 * @{ */

/** A cell map of your own, such as noise or soil pollution. */
typedef struct burgh_cell_map_def {
    uint32_t struct_size;
    burgh_type type;            /**< Any numeric type, or RECORD. Default FLOAT. */
    const char *name;           /**< Also the name of the map's resource. */
    const char *unit;           /**< Optional. */
    const burgh_layout *layout; /**< For RECORD. Its fields are the map's channels. */
    uint32_t channels;          /**< Numbers in a cell, 1 to 16. Default 1. Not for RECORD. */
    uint32_t cells;             /**< Along one side, 2 to BURGH_MAX_CELLS. Default 256. */
    double size;                /**< Metres along one side, 1 to 1e7. Default burgh_air_size. */
    /** 2 to 15: in an update, a cell gives each neighbour 1 / 2^spread of itself, as the air's do.
     * Default 0, for none. This and `half_life` are for floats, and integers of up to 32 bits. */
    uint32_t spread;
    uint32_t interval; /**< Ticks between updates, up to 2^30. Default 2048. */
    double half_life;  /**< Seconds in which its values halve. Default 0, for never. */
    bool follows_air;  /**< It spans burgh_air_size, as that changes too. `size` is not used. */
    uint8_t reserved[7];
} burgh_cell_map_def;

/** A view of a cell map, good until the map is next written, or the world is loaded or restored. */
typedef struct burgh_cell_map {
    const void *values;         /**< Row by row from the south, with a cell's channels together. */
    const burgh_layout *layout; /**< For RECORD, or else NULL. */
    double size;                /**< Metres along one side. */
    double scale;               /**< For a layer of air, the µg/m³ in one unit. Otherwise 1. */
    uint32_t cells;             /**< Along one side. */
    uint32_t channels;          /**< Numbers in a cell, or fields in its record. */
    burgh_type type;            /**< Of each channel, or RECORD. */
    burgh_resource resource;    /**< What a system declares, and burgh_resource_lock waits for. */
} burgh_cell_map;

/** Adds a map with every cell zero. It is state like any other resource, but a load or a restore
 * that lacks the map leaves its cells as they are. `resource` may be NULL. Fails with
 * ALREADY_EXISTS, LIMIT, or INVALID_ARGUMENT for a value out of range. OUT_OF_MEMORY may leave a
 * map that does not spread or decay, which burgh_cell_map_configure mends. */
BURGH_API burgh_status burgh_cell_map_register(burgh_world *world, const burgh_cell_map_def *def,
                                               burgh_resource *resource, burgh_error *error);

/** Gives the map of the def's name its `spread`, `interval`, `half_life` and `follows_air`, and its
 * `cells` and `size` unless they are 0. The values stay where they are on the ground, and new
 * ground is zero. Fails with NOT_FOUND, or INVALID_ARGUMENT for a value out of range, the wind, a
 * layer of air, or new cells for records that hold lists. Not for jobs. */
BURGH_API burgh_status burgh_cell_map_configure(burgh_world *world, const burgh_cell_map_def *def,
                                                burgh_error *error);

/** Looks a map up, quickly enough to do for each batch. Fails with NOT_FOUND. */
BURGH_API burgh_status burgh_cell_map_find(const burgh_world *world, const char *name,
                                           burgh_cell_map *map, burgh_error *error);

/** A map's values for writing, or NULL if there is no such map. They belong to the world: call this
 * afresh for each change. Also in jobs that declare the write. Keep the air from 0 to 32767. */
BURGH_API void *burgh_cell_map_edit(burgh_world *world, const char *name);

/** The centre of a cell, in metres. */
BURGH_API burgh_point2 burgh_cell_map_centre(const burgh_cell_map *map, uint32_t cell);

/** Samples one channel at `count` places, bilinearly between the four nearest centres. A place past
 * the last centre reads the edge. Values of an integer type are rounded; gradients, in the map's
 * units per metre, are not. Either output may be NULL. A channel that the map lacks reads 0.
 *
 * Each place starts with two doubles, x and y, and is `stride` bytes after the last, so a column of
 * burgh_transform will do. A stride of 0 means sizeof(burgh_point2). Also in jobs. */
BURGH_API void burgh_cell_map_sample(const burgh_cell_map *map, uint32_t channel,
                                     const void *places, size_t stride, uint32_t count,
                                     float *values, burgh_vector2 *gradients);

/** @} */

/** @name The ground and the clock that wind and air share
 * @{ */

/** Adds the wind, at 3 m/s from the west, one clean layer of air with the default settings, the
 * singleton PollutionParameters, and the systems "wind.refresh" and "air.update". Fails with
 * ALREADY_EXISTS if something else has one of their names, or LIMIT. */
BURGH_API burgh_status burgh_air_install(burgh_world *world, burgh_error *error);

/** Sets the side of the square that the wind and the air span. The air stays where it is on the
 * ground, new ground is clean, and statistics restart. The wind's cells and densities stretch with
 * the square, and maps with `follows_air` follow. Fails with INVALID_ARGUMENT unless it is from 1
 * to 1e7 metres. */
BURGH_API burgh_status burgh_air_set_size(burgh_world *world, double size, burgh_error *error);

/** That side in metres: 14,336 until it is set, also before the air is installed. */
BURGH_API double burgh_air_size(const burgh_world *world);

/** Sets the time of day at tick 0, which the sources' hourly factors and the wind record follow.
 * burgh_town_start_at calls this. Fails with INVALID_ARGUMENT unless it is from 0 to 24 hours. */
BURGH_API burgh_status burgh_air_set_start_hour(burgh_world *world, double hour,
                                                burgh_error *error);

/** The time of day at tick 0, in hours: 0, midnight, until it is set. */
BURGH_API double burgh_air_start_hour(const burgh_world *world);

/** @} */

/** @name Wind
 * Directions are in degrees clockwise from north, and say where the wind blows from. Each call that
 * changes the wind rewrites the wind map at once. With a record, so does every 512th tick, or with
 * long ticks one in every ten minutes.
 * @{ */

/** How the wind blows. While there is a record, `speed` and `from` are not used. */
typedef struct burgh_wind_settings {
    uint32_t struct_size;
    uint32_t reserved;
    double speed; /**< Of the constant wind: 0 to 150 m/s. Default 3. */
    double from;  /**< Of the constant wind: -360 to 360 degrees. Default 270. */
    /** The time in the record at tick 0 is this plus burgh_air_start_hour. Default 0. */
    double start_seconds;
    double shelter; /**< The share of its speed lost over fully built ground. Default 0.5. */
    double height;  /**< Metres above the ground at which it was measured. The default, 0, is 10. */
} burgh_wind_settings;

/** Writes the defaults into `size` bytes: pass sizeof(burgh_wind_settings). */
BURGH_API void burgh_wind_settings_init(burgh_wind_settings *settings, size_t size);

/** The names, units, ranges and defaults of the wind's settings, for a form or a file. */
BURGH_API const burgh_layout *burgh_wind_settings_layout(void);

/** NULL settings are the defaults. Fails with INVALID_ARGUMENT for a value out of range. */
BURGH_API burgh_status burgh_wind_configure(burgh_world *world, const burgh_wind_settings *settings,
                                            burgh_error *error);

/** Fills in the settings in force, whose `struct_size` must be set. False with no wind. */
BURGH_API bool burgh_wind_settings_get(const burgh_world *world, burgh_wind_settings *settings);

/** One row of a weather record. */
typedef struct burgh_wind_sample {
    double seconds; /**< From midnight of the record's first day. Never less than the row before. */
    float speed;    /**< Up to 150 m/s. Negative or NaN if the row has no usable wind. */
    float from;     /**< Degrees. NaN makes the row missing, unless its speed is 0. */
} burgh_wind_sample;

/** Makes the wind follow a record, or with a count of 0 the constant again. The wind is
 * interpolated as a vector, across gaps too. Under 0.5 m/s it counts as 0.5 m/s from the last
 * direction. Before the first row it is that row's, and after the last the record repeats. Fails
 * with INVALID_ARGUMENT if times go back, a speed is too high, or no row is usable. */
BURGH_API burgh_status burgh_wind_set_record(burgh_world *world, const burgh_wind_sample *samples,
                                             uint32_t count, burgh_error *error);

/** Sets the share of the ground that is built on, for each of the wind map's 64 by 64 cells. NULL
 * means open ground. Fails with INVALID_ARGUMENT unless each is from 0 to 1. */
BURGH_API burgh_status burgh_wind_set_density(burgh_world *world, const float *density,
                                              burgh_error *error);

/** The wind over open ground, in m/s east and north, at any time in seconds from tick 0. */
BURGH_API burgh_vector2 burgh_wind_velocity(const burgh_world *world, double seconds);

/** Figures of a record as it was written, before the rule for calms. */
typedef struct burgh_wind_summary {
    uint32_t struct_size;
    uint32_t records;   /**< All rows. */
    uint32_t missing;   /**< Rows with no usable wind. */
    uint32_t calms;     /**< Usable rows under 0.5 m/s. */
    double mean_speed;  /**< m/s, over the usable rows. */
    double mean_from;   /**< The direction of their vector mean, from 0 up to 360 degrees. */
    double seconds;     /**< The time after which the record repeats. */
    double longest_gap; /**< The most seconds between two usable rows. */
} burgh_wind_summary;

/** Sums up the world's record. A constant wind has no rows, and gives its speed and direction. */
BURGH_API burgh_status burgh_wind_summarise(const burgh_world *world, burgh_wind_summary *summary,
                                            burgh_error *error);

/** @} */

/** @name Weather
 * What the plume model knows of each hour besides its wind. A value comes from the settings if it
 * is set there, or else from the record, or else it is derived or assumed.
 * @{ */

/** What is done with an hour that is calm, or missing from the record. */
typedef enum burgh_calms {
    BURGH_CALMS_MODEL = 0, /**< A calm spreads every way. A missing hour has the last known wind. */
    BURGH_CALMS_SKIP = 1   /**< The same, but it is left out of means, peaks and exposure. */
} burgh_calms;

/** The weather that holds for every hour, and where and when the run is. Each is unset at first,
 * which is 0 unless its comment gives another value. */
typedef struct burgh_weather_settings {
    uint32_t struct_size;
    burgh_calms calms;
    double temperature;         /**< Kelvin. */
    double cloud;               /**< The share of the sky that is covered, 0 to 1. Unset: -1. */
    double friction_velocity;   /**< m/s. */
    double obukhov_length;      /**< Metres: negative by day, when the ground warms the air. */
    double convective_velocity; /**< m/s. */
    double mixing_height;       /**< Metres. */
    double lid_gradient;        /**< K/m of potential temperature, above the mixed layer. */
    double roughness;           /**< Metres: the roughness length round the wind's mast. */
    /** Metres: the same at the sources. Unset, it is 1 if `urban` holds and the friction velocity
     * is derived, and otherwise that at the mast. */
    double site_roughness;
    double population; /**< Of the whole built-up area, which sets how warm its nights are. */
    double latitude;   /**< Degrees north. Unset: -999. */
    double longitude;  /**< Degrees east. Unset: -999. */
    double time_zone;  /**< Hours that the clock is ahead of UTC. Unset: -999, for solar time. */
    /** The date at the time 0 of the record, to which the wind's `start_seconds` is added. */
    uint32_t year, month, day;
    uint32_t weekday; /**< Of the run's first day: 1 is Monday. Unset, the date's, or Monday. */
    /** 1 for a city's warm nights and rough ground, or 0. Unset: -1, 1 in a town. */
    int32_t urban;
    uint32_t reserved;
} burgh_weather_settings;

/** Writes the defaults into `size` bytes: pass sizeof(burgh_weather_settings). */
BURGH_API void burgh_weather_settings_init(burgh_weather_settings *settings, size_t size);

/** The names, units, ranges and defaults of the weather's settings, for a form or a file. */
BURGH_API const burgh_layout *burgh_weather_settings_layout(void);

/** NULL settings are the defaults. Fails with INVALID_ARGUMENT for a value out of range. */
BURGH_API burgh_status burgh_weather_configure(burgh_world *world,
                                               const burgh_weather_settings *settings,
                                               burgh_error *error);

/** Fills in the settings as they were given, whose `struct_size` must be set. False with no air. */
BURGH_API bool burgh_weather_settings_get(const burgh_world *world,
                                          burgh_weather_settings *settings);

/** One row of a full weather record, in the units of the settings. What it lacks is NaN: start from
 * burgh_weather_sample_init. A value that no weather has, such as -999, counts as lacking too. */
typedef struct burgh_weather_sample {
    double seconds; /**< As for the wind. It belongs to the hour of the clock that this lies in. */
    float speed;    /**< Under 0.5 m/s is a calm. Without it the row is missing. */
    float from;     /**< Without it the direction is variable. */
    float wind_height;
    float temperature;
    float cloud;
    float radiation; /**< W/m² of sunlight, direct and diffuse, on level ground. */
    float friction_velocity;
    float obukhov_length;
    float convective_velocity;
    float convective_height; /**< The depth that the ground's heat has mixed. */
    float mechanical_height; /**< The depth that the wind has mixed. */
    float lid_gradient;
    float roughness;
    float albedo;
    float bowen_ratio;
    float reserved;
} burgh_weather_sample;

/** Makes a row at the time 0 that lacks everything. */
BURGH_API void burgh_weather_sample_init(burgh_weather_sample *sample);

/** As burgh_wind_set_record, and fails as it does, but keeps whole rows for the plume model. An
 * hour takes the row nearest its middle, and never a blend. burgh_wind_set_record drops these rows.
 */
BURGH_API burgh_status burgh_weather_set_record(burgh_world *world,
                                                const burgh_weather_sample *samples, uint32_t count,
                                                burgh_error *error);

/** The flags of an hour's weather. */
enum {
    BURGH_WEATHER_CALM = 1,     /**< The wind is under 0.5 m/s. */
    BURGH_WEATHER_MISSING = 2,  /**< The record has no wind for it. */
    BURGH_WEATHER_VARIABLE = 4, /**< The wind has no direction. */
    BURGH_WEATHER_SKIPPED = 8,  /**< It is left out of statistics. */
    BURGH_WEATHER_URBAN = 16,   /**< It is a city's. */
    BURGH_WEATHER_DERIVED = 32, /**< Its stability was derived, from the sun and the wind. */
    BURGH_WEATHER_ASSUMED_TEMPERATURE = 64, /**< 288 K. */
    BURGH_WEATHER_ASSUMED_CLOUD = 128,      /**< Half the sky. */
    BURGH_WEATHER_ASSUMED_ROUGHNESS = 256,  /**< 0.1 m at the mast. */
    BURGH_WEATHER_ASSUMED_PLACE = 512,      /**< 50° north. */
    BURGH_WEATHER_ASSUMED_DATE = 1024,      /**< The record begins on 21 March. */
    BURGH_WEATHER_ASSUMED_POPULATION = 2048 /**< 500,000. */
};

/** An hour's boundary layer at the sources, as the plume model uses it. */
typedef struct burgh_weather_summary {
    uint32_t struct_size;
    uint32_t flags; /**< BURGH_WEATHER_ and BURGH_ASSUMED_ flags. */
    double speed, from, wind_height;
    double temperature;
    double friction_velocity, obukhov_length, convective_velocity;
    double mixing_height, lid_gradient, roughness;
    uint32_t month;   /**< 1 to 12. */
    uint32_t weekday; /**< 1 is Monday. */
} burgh_weather_summary;

/** Works out the hour that holds any time, in seconds from tick 0. Also in jobs that declare
 * BURGH_WEATHER_RESOURCE and BURGH_CONDITIONS_RESOURCE. */
BURGH_API burgh_status burgh_weather_summarise(const burgh_world *world, double seconds,
                                               burgh_weather_summary *summary, burgh_error *error);

/** @} */

/** @name Air
 * Layers count from 0, and a call on one that does not exist fails with NOT_FOUND. Both models work
 * in BURGH_PHASE_ENVIRONMENT. Cells are updated at the end of each interval: they advect, spread,
 * decay and fade, and then sources emit. Plumes are worked out in a layer's first tick, and again
 * within a minute of each new hour and of each change to the sources, the weather or the walls.
 * @{ */

/** How a layer finds its concentrations. */
typedef enum burgh_air_model {
    BURGH_AIR_CELLS = 0, /**< A map that drifts and lingers, for games, puffs and fires. */
    BURGH_AIR_PLUME = 1  /**< A steady plume for each source and hour, for real places. */
} burgh_air_model;

/** What blows in over the edge of the cells. */
typedef enum burgh_air_edge {
    BURGH_EDGE_CLEAN = 0,  /**< Clean air. */
    BURGH_EDGE_CLAMPED = 1 /**< The edge's own air. */
} burgh_air_edge;

/** How advected cells are rounded. */
typedef enum burgh_air_rounding {
    BURGH_ROUNDING_DITHERED = 0, /**< At random, so that thin air moves too. */
    BURGH_ROUNDING_NEAREST = 1   /**< To the nearest unit. */
} burgh_air_rounding;

/** The singleton "PollutionParameters". The air stands still while there is none. */
typedef struct burgh_pollution_parameters {
    float emission_scale; /**< Multiplies every source. Default 1. */
} burgh_pollution_parameters;

/** How one layer of air behaves. Only cells have `spread`, `updates_per_day`, `diffusivity`,
 * `advection`, `fade`, `mixing_height`, `edge` and `rounding`. */
typedef struct burgh_air_settings {
    uint32_t struct_size;
    uint32_t cells;             /**< Along one side, 8 to BURGH_MAX_CELLS. Default 256. */
    char name[BURGH_NAME_SIZE]; /**< Default "air". */
    /** A cell gives `value >> spread` to each neighbour: 2 to 15, where 15 is off. The default, 0,
     * follows from the diffusivity, or is 3 without one. */
    uint32_t spread;
    /** Rounded to a whole number of ticks between updates. The default, 0, follows from the
     * diffusivity, or is 128 without one. */
    uint32_t updates_per_day;
    /** In m²/s. Default 0, for none given. Spreads are a factor of two apart, so it is matched
     * closely only while `updates_per_day` is 0: see burgh_air_warning. */
    double diffusivity;
    double advection;     /**< Seconds of wind an update. Default -1: the time between updates. */
    double fade;          /**< Cell units lost a day. Default 0. */
    double half_life;     /**< Seconds. Default 0, for no decay. */
    double mixing_height; /**< Metres of air that emissions mix into. Default 200. */
    double unit;          /**< µg/m³ for each unit of a cell. Default 0.1. */
    bool statistics;      /**< Keeps mean and peak grids, at 10 bytes a cell. Default true. */
    uint8_t reserved[7];
    burgh_air_model model;       /**< Default CELLS. */
    burgh_air_edge edge;         /**< Default CLEAN. */
    burgh_air_rounding rounding; /**< Default DITHERED. */
    /** Sources emit NOx, weighed as NO₂, and the layer gives the NO₂ that it becomes. */
    bool no2;
    uint8_t reserved_2[3];
    double ozone; /**< µg/m³, which limits that NO₂. Default 0, for the ambient ratio method. */
    double background; /**< µg/m³ that are added everywhere, after that. Default 0. */
    double hour_limit; /**< µg/m³ over which a place's hours are counted. Default 0, for none. */
    double day_limit;  /**< The same for its days. */
} burgh_air_settings;

/** Writes the defaults into `size` bytes: pass sizeof(burgh_air_settings). */
BURGH_API void burgh_air_settings_init(burgh_air_settings *settings, size_t size);

/** The names, units, ranges and defaults of a layer's settings, for a form or a file. */
BURGH_API const burgh_layout *burgh_air_settings_layout(void);

/** Sets `cells` and `diffusivity` to suit a town on a map of `size` metres: cells of about 20 m,
 * from 32 to 512 a side, and 4.5 m²/s. */
BURGH_API void burgh_air_settings_suit_town(burgh_air_settings *settings, double size);

/** Changes a layer, or adds one if `layer` is the number of layers. NULL settings are the defaults.
 * The air in it is resampled to new cells and rescaled to a new unit, either of which restarts its
 * statistics. Fails with INVALID_ARGUMENT for a value out of range or a higher `layer`,
 * ALREADY_EXISTS for a name that is taken, or LIMIT. */
BURGH_API burgh_status burgh_air_configure(burgh_world *world, uint32_t layer,
                                           const burgh_air_settings *settings, burgh_error *error);

/** Fills in a layer's settings as they were given. Set their `struct_size`. False past the last. */
BURGH_API bool burgh_air_settings_get(const burgh_world *world, uint32_t layer,
                                      burgh_air_settings *settings);

/** A layer's name, which is also its cell map's, or NULL past the last. It lasts until a layer is
 * next configured, or the world is loaded or restored. */
BURGH_API const char *burgh_air_layer_name(const burgh_world *world, uint32_t layer);

/** How many layers there are: 1 or more once the air is installed. */
BURGH_API uint32_t burgh_air_layer_count(const burgh_world *world);

/** Gives a layer a background for each hour from the run's first midnight, in µg/m³, which repeats
 * after the last. An hour that is negative or NaN has the setting `background`, as all do with a
 * count of 0. Fails with INVALID_ARGUMENT for a value above 1e9. */
BURGH_API burgh_status burgh_air_set_background(burgh_world *world, uint32_t layer,
                                                const float *hours, uint32_t count,
                                                burgh_error *error);

/** Writes the concentration in µg/m³ at `count` places, `height` metres above the ground, with the
 * background. Places and `stride` are as for burgh_cell_map_sample. Cells give the same at every
 * height, to the nearest unit. Plumes are worked out at each place, on the map or off it, and most
 * quickly at BURGH_BREATHING_HEIGHT. Also in parallel jobs that declare BURGH_AIR_RESOURCE. Fails
 * with INVALID_ARGUMENT unless the height is from 0 to 10,000. */
BURGH_API burgh_status burgh_air_sample_at(const burgh_world *world, uint32_t layer,
                                           const void *places, size_t stride, uint32_t count,
                                           double height, float *concentrations,
                                           burgh_error *error);

/** The same at BURGH_BREATHING_HEIGHT. */
BURGH_API burgh_status burgh_air_sample(const burgh_world *world, uint32_t layer,
                                        const void *places, size_t stride, uint32_t count,
                                        float *concentrations, burgh_error *error);

/** Replaces a layer's cells, in its units. Fails with INVALID_ARGUMENT for a negative value, or if
 * `count` is not its number of cells. */
BURGH_API burgh_status burgh_air_set_cells(burgh_world *world, uint32_t layer,
                                           const int16_t *values, uint32_t count,
                                           burgh_error *error);

/** How a layer of air stands. */
typedef struct burgh_air_summary {
    uint32_t struct_size;
    uint32_t reserved;
    uint64_t updates;         /**< So far. */
    uint64_t total;           /**< The sum of the cells now, in their units. */
    uint32_t peak;            /**< The highest cell now. */
    uint32_t saturated_cells; /**< How many cells would ever have passed 32767. */
    uint32_t spread;          /**< In force, whether given or derived, as are the next three. */
    uint32_t interval;        /**< Ticks between updates. */
    double advection;         /**< Seconds. */
    double diffusivity;       /**< m²/s. */
    uint32_t hours;           /**< That a plume layer has begun. The next three are among them. */
    uint32_t calm_hours;
    uint32_t missing_hours;
    uint32_t skipped_hours;
} burgh_air_summary;

/** Sums up a layer, for which it reads every cell. */
BURGH_API burgh_status burgh_air_summarise(const burgh_world *world, uint32_t layer,
                                           burgh_air_summary *summary, burgh_error *error);

/** True if a layer's results are in doubt: cells have saturated, or the diffusivity in force is
 * over 5% off the one asked for. `warning`, which may be NULL, then names the setting to change.
 * The counter "warning.air_saturated_cells" counts saturated cells over all layers. */
BURGH_API bool burgh_air_warning(const burgh_world *world, uint32_t layer, burgh_error *warning);

/** Writes up to `capacity` sentences, and returns how many there are: all that is assumed, passed
 * over or in doubt in the weather, the layers and their sources, each with the setting to change.
 * They include those of burgh_air_warning. `warnings` may be NULL. Not for jobs. */
BURGH_API uint32_t burgh_air_warnings(const burgh_world *world, burgh_error *warnings,
                                      uint32_t capacity);

/** Writes each cell's mean and peak in µg/m³, over the updates since the statistics began, or its
 * present value before the first. Either may be NULL. Fails with NOT_FOUND if the layer keeps none,
 * or INVALID_ARGUMENT if `count` is not its number of cells. */
BURGH_API burgh_status burgh_air_statistics_read(const burgh_world *world, uint32_t layer,
                                                 uint32_t count, float *mean, float *peak,
                                                 burgh_error *error);

/** Begins the statistics afresh, as after a warm-up. Fails with NOT_FOUND if there are none. */
BURGH_API burgh_status burgh_air_statistics_restart(burgh_world *world, uint32_t layer,
                                                    burgh_error *error);

/** @} */

/** @name Sources
 * A job that adds or changes a source reads BURGH_AIR_RESOURCE too. Cells lose what is emitted off
 * the map, and use none of a source's diameter, exit temperature, exit velocity, width or depth.
 * @{ */

/** What a source's points mean. */
typedef enum burgh_source_shape {
    BURGH_SOURCE_POINT = 0, /**< One point. */
    BURGH_SOURCE_LINE = 1,  /**< Two points or more. It emits evenly along its length. */
    BURGH_SOURCE_AREA = 2   /**< The three or more corners of a polygon. It emits evenly inside. */
} burgh_source_shape;

/** A chimney, a road or a yard that emits into one layer. */
typedef struct burgh_air_source_def {
    uint32_t struct_size;
    burgh_source_shape shape;   /**< Default POINT. */
    uint64_t id;                /**< The host's own. Any number that no other source has. */
    const char *name;           /**< Optional. Any length. */
    const burgh_point2 *points; /**< Each within 1e8 metres of the origin. */
    uint32_t point_count;       /**< At most 65,536. */
    uint32_t layer;             /**< The one that it emits into. */
    double grams_per_second;    /**< From the whole source. */
    double height;              /**< Above the ground: 0 to 10,000 m. For cells, add any rise. */
    const float *hourly;        /**< Optional: 24 factors on the rate, from midnight. */
    const float *weekdays;      /**< Optional: 7 more, from Monday. */
    const float *monthly;       /**< Optional: 12 more, from January. */
    const char *group;          /**< Optional: up to 63 bytes, under which its share is counted. */
    double diameter;         /**< Of a stack's mouth: 0 to 200 m. With 0 its plume does not rise. */
    double exit_temperature; /**< Of its gas: up to 3000 K, or 0 for that of the air. */
    double exit_velocity;    /**< Of its gas: 0 to 500 m/s. */
    double width;            /**< Of a line: 0 to 1000 m. */
    double initial_depth;    /**< The vertical spread at the source: 0 to 1000 m. */
    bool assumed;            /**< Its rate is a guess, and is to be shown as one. */
    uint8_t reserved[7];
} burgh_air_source_def;

/** Fails with ALREADY_EXISTS for an id that is taken, NOT_FOUND for an unknown layer,
 * INVALID_ARGUMENT for a value out of range, or LIMIT past 16,777,216 sources or
 * BURGH_MAX_SOURCE_GROUPS groups. */
BURGH_API burgh_status burgh_air_source_add(burgh_world *world, const burgh_air_source_def *def,
                                            burgh_error *error);

/** Replaces the source that has the def's id: find it, change it, and hand it back. Fails with
 * NOT_FOUND for an unknown id or layer, or INVALID_ARGUMENT for a value out of range. */
BURGH_API burgh_status burgh_air_source_change(burgh_world *world, const burgh_air_source_def *def,
                                               burgh_error *error);

/** Changes only a source's rate. It allocates nothing, so it suits every road in every hour. Fails
 * with NOT_FOUND, or INVALID_ARGUMENT unless it is from 0 to 1e15. */
BURGH_API burgh_status burgh_air_source_set_rate(burgh_world *world, uint64_t id,
                                                 double grams_per_second, burgh_error *error);

/** Moves a whole source so that its first point is at `place`. It allocates nothing, so it suits a
 * vehicle. Fails with NOT_FOUND, or INVALID_ARGUMENT for a place out of range. */
BURGH_API burgh_status burgh_air_source_move(burgh_world *world, uint64_t id, burgh_point2 place,
                                             burgh_error *error);

/** Removes a source, whose index the last one takes. Fails with NOT_FOUND. */
BURGH_API burgh_status burgh_air_source_remove(burgh_world *world, uint64_t id, burgh_error *error);

/** Reads a source into a def whose struct_size is set, unless that is NULL. Its pointers last until
 * the source next changes. False if there is no such id. */
BURGH_API bool burgh_air_source_find(const burgh_world *world, uint64_t id,
                                     burgh_air_source_def *def);

/** The same by index. */
BURGH_API bool burgh_air_source_at(const burgh_world *world, uint32_t index,
                                   burgh_air_source_def *def);

/** A group's name, or NULL past the last. The first is "other", for sources that name none, then
 * come a town's "roads", "industry" and "chimneys", and then the rest as they were first named. */
BURGH_API const char *burgh_air_group_name(const burgh_world *world, uint32_t group);

/** @} */

/** @name Monitors
 * A monitor's index is the number of those that were added before it and still exist.
 * @{ */

/** A place that keeps a time series of one layer. */
typedef struct burgh_air_monitor_def {
    uint32_t struct_size;
    uint32_t layer;     /**< The one that it samples, after each update. */
    const char *name;   /**< Unique within its layer. */
    burgh_point2 place; /**< Off the map, it reads the edge of cells. */
    double period;      /**< Seconds that each reading is the mean of: 1 to 1e9. Default 3600. */
    uint32_t capacity;  /**< Readings kept, after which the oldest go. Default 8784, a year's. */
    uint32_t reserved;
    double height; /**< Metres above the ground, 0 to 10,000. */
} burgh_air_monitor_def;

/** Starts a time series. Fails with ALREADY_EXISTS for a name that is taken, NOT_FOUND for an
 * unknown layer, or INVALID_ARGUMENT for a value out of range. */
BURGH_API burgh_status burgh_air_monitor_add(burgh_world *world, const burgh_air_monitor_def *def,
                                             burgh_error *error);

/** Removes a monitor with its readings. Fails with NOT_FOUND. */
BURGH_API burgh_status burgh_air_monitor_remove(burgh_world *world, uint32_t index,
                                                burgh_error *error);

/** Reads a monitor into a def whose struct_size is set, unless that is NULL. */
BURGH_API bool burgh_air_monitor_at(const burgh_world *world, uint32_t index,
                                    burgh_air_monitor_def *def);

/** What a monitor found in one period. */
typedef struct burgh_air_reading {
    double seconds;       /**< The start of its period, from tick 0. */
    double concentration; /**< The mean in µg/m³. The newest may cover only part of its period. */
} burgh_air_reading;

/** Writes up to `capacity` of a monitor's readings, oldest first, and returns how many it has.
 * `readings` may be NULL. */
BURGH_API uint32_t burgh_air_monitor_read(const burgh_world *world, uint32_t index,
                                          burgh_air_reading *readings, uint32_t capacity);

/** What the air has been at a monitor or a building, in µg/m³, without the hours that were skipped.
 * A percentile is the lowest value that at least that share of them do not pass. It is exact
 * while it is among the highest that are kept, as in a year, and after that within 3%. */
typedef struct burgh_air_place_summary {
    uint32_t struct_size;
    uint32_t reserved;
    uint32_t hours, days; /**< That were counted, in whole or in part. */
    double mean;
    double peak, p99_8;             /**< Of the hourly means. In a year, the 18th highest. */
    double daily_peak, daily_p90_4; /**< Of the daily means. In a year, the 36th highest. */
    uint32_t hours_over, days_over; /**< The layer's `hour_limit` and `day_limit`. */
    /** The part of the mean that each group of sources gave, for plumes. The rest is background. */
    double groups[BURGH_MAX_SOURCE_GROUPS];
    /** The highest hourly and daily means, falling, and 0 past their count. */
    float highest_hours[BURGH_AIR_HIGHEST_KEPT], highest_days[BURGH_AIR_HIGHEST_KEPT];
} burgh_air_place_summary;

/** Sums up a monitor, over all its time. Fails with NOT_FOUND. */
BURGH_API burgh_status burgh_air_monitor_summarise(const burgh_world *world, uint32_t index,
                                                   burgh_air_place_summary *summary,
                                                   burgh_error *error);

/** @} */

#ifdef __cplusplus
}
#endif
#endif
