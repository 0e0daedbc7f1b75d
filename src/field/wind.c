/* Keeps the wind map in step with a constant wind or a record, slowed over built ground. */
#include "field/wind.h"

#include "base/error.h"
#include "base/float_mode.h"
#include "field/weather.h"

#define REFRESH_SYSTEM "wind.refresh"

enum { REFRESH_TICKS = 512, WIND_CELL_COUNT = BURGH_WIND_CELLS * BURGH_WIND_CELLS };

typedef struct weather {
    burgh_wind_settings settings;
    burgh_wind_summary summary;
    double start_hour; /* The time of day at tick 0. */
    burgh_list rows;   /* Of burgh_weather_row. Empty for a constant wind. */
    float density[WIND_CELL_COUNT];
} weather;

static const burgh_wind_settings default_settings = {
    .struct_size = sizeof(burgh_wind_settings), .speed = 3.0, .from = 270.0, .shelter = 0.5};

static const burgh_field settings_fields[] = {
    {BURGH_FIELD(burgh_wind_settings, speed, BURGH_TYPE_DOUBLE), .maximum = BURGH_MAX_WIND_SPEED,
     .unit = "m/s", .description = "The speed of the constant wind."},
    {BURGH_FIELD(burgh_wind_settings, from, BURGH_TYPE_DOUBLE), .minimum = -360, .maximum = 360,
     .unit = "°", .description = "Where the constant wind blows from, clockwise from north."},
    {BURGH_FIELD(burgh_wind_settings, start_seconds, BURGH_TYPE_DOUBLE),
     .minimum = -BURGH_MAX_RECORD_SECONDS, .maximum = BURGH_MAX_RECORD_SECONDS, .unit = "s",
     .description = "The time in the record at which the run's first day begins, from midnight of "
                    "the record's first day."},
    {BURGH_FIELD(burgh_wind_settings, shelter, BURGH_TYPE_DOUBLE), .maximum = 1,
     .description = "The share of its speed that wind loses over fully built ground."}};
static const burgh_layout settings_layout = {BURGH_LAYOUT(burgh_wind_settings, settings_fields),
                                             .defaults = &default_settings};

static const burgh_field summary_fields[] = {
    {BURGH_FIELD(burgh_wind_summary, records, BURGH_TYPE_UINT32)},
    {BURGH_FIELD(burgh_wind_summary, missing, BURGH_TYPE_UINT32)},
    {BURGH_FIELD(burgh_wind_summary, calms, BURGH_TYPE_UINT32)},
    {BURGH_FIELD(burgh_wind_summary, mean_speed, BURGH_TYPE_DOUBLE), .unit = "m/s"},
    {BURGH_FIELD(burgh_wind_summary, mean_from, BURGH_TYPE_DOUBLE), .unit = "°"},
    {BURGH_FIELD(burgh_wind_summary, seconds, BURGH_TYPE_DOUBLE), .unit = "s"},
    {BURGH_FIELD(burgh_wind_summary, longest_gap, BURGH_TYPE_DOUBLE), .unit = "s"}};
static const burgh_layout summary_layout = {BURGH_LAYOUT(burgh_wind_summary, summary_fields)};

static const burgh_field row_fields[] = {
    {BURGH_FIELD(burgh_weather_row, seconds, BURGH_TYPE_DOUBLE), .unit = "s"},
    {BURGH_FIELD(burgh_weather_row, velocity, BURGH_TYPE_FLOAT), .unit = "m/s",
     .minimum = -BURGH_MAX_WIND_SPEED, .maximum = BURGH_MAX_WIND_SPEED}};
static const burgh_layout row_layout = {BURGH_LAYOUT(burgh_weather_row, row_fields)};

static const burgh_field weather_fields[] = {
    {BURGH_FIELD(weather, settings, BURGH_TYPE_RECORD), .layout = &settings_layout},
    {BURGH_FIELD(weather, summary, BURGH_TYPE_RECORD), .layout = &summary_layout},
    {BURGH_FIELD(weather, start_hour, BURGH_TYPE_DOUBLE), .unit = "h",
     .maximum = BURGH_HOURS_PER_DAY},
    {BURGH_FIELD(weather, rows, BURGH_TYPE_RECORD), .layout = &row_layout,
     .flags = BURGH_FIELD_LIST},
    {BURGH_FIELD(weather, density, BURGH_TYPE_FLOAT), .maximum = 1}};
static const burgh_layout weather_layout = {BURGH_LAYOUT(weather, weather_fields)};

void burgh_wind_settings_init(burgh_wind_settings *settings, size_t size) {
    burgh_def_write(settings, size, &default_settings, sizeof default_settings);
}

const burgh_layout *burgh_wind_settings_layout(void) {
    return &settings_layout;
}

static const weather *weather_of(const burgh_world *world) {
    return burgh_resource_get(world, burgh_resource_find(world, BURGH_WEATHER_RESOURCE));
}

static burgh_vector2 open_wind(const weather *state, double seconds) {
    if (state->rows.count == 0) {
        return burgh_wind_from_compass(state->settings.speed, state->settings.from);
    }
    double start = state->settings.start_seconds + state->start_hour * BURGH_SECONDS_PER_HOUR;
    return burgh_weather_at(state->rows.items, state->rows.count, state->summary.seconds,
                            start + seconds);
}

static void write_map(burgh_world *world, const weather *state) {
    uint64_t tick = burgh_world_tick(world);
    double seconds = (double)(tick - tick % REFRESH_TICKS) * burgh_world_tick_seconds(world);
    burgh_vector2 open = open_wind(state, seconds);
    float shelter = (float)state->settings.shelter;
    burgh_vector2 *map = burgh_cell_map_edit(world, BURGH_WIND_MAP);
    for (uint32_t cell = 0; map != NULL && cell < WIND_CELL_COUNT; cell++) {
        float kept = 1.0f - shelter * state->density[cell];
        map[cell] = (burgh_vector2){open.x * kept, open.y * kept};
    }
}

/* A constant wind is left as it is, so that a host can write the map itself. */
static void follow_record(burgh_world *world, const weather *state) {
    if (state->rows.count > 0) {
        write_map(world, state);
    }
}

static void refresh(burgh_job *job, void *context) {
    (void)context;
    burgh_world *world = burgh_job_world(job);
    follow_record(world, weather_of(world));
}

static burgh_status check_loaded(burgh_world *world, void *resource, burgh_error *error) {
    weather *state = resource;
    state->settings.struct_size = sizeof state->settings;
    if (burgh_layout_check(&weather_layout, state, error) != BURGH_OK) {
        return BURGH_ERROR_BAD_DATA;
    }
    burgh_cell_map map;
    BURGH_TRY(burgh_cell_map_find(world, BURGH_WIND_MAP, &map, error));
    if (map.cells != BURGH_WIND_CELLS || map.channels != 2) {
        return BURGH_FAIL(error, BURGH_ERROR_BAD_DATA, "the wind map is not 64 by 64 vectors.");
    }
    return BURGH_OK;
}

static burgh_status install_map(burgh_world *world, burgh_error *error) {
    burgh_cell_map map;
    if (burgh_cell_map_find(world, BURGH_WIND_MAP, &map, NULL) == BURGH_OK &&
        map.type == BURGH_TYPE_FLOAT && map.cells == BURGH_WIND_CELLS && map.channels == 2) {
        return BURGH_OK;
    }
    return burgh_cell_map_register(world,
                                   BURGH_DEF(burgh_cell_map_def, .name = BURGH_WIND_MAP,
                                             .unit = "m/s", .channels = 2,
                                             .cells = BURGH_WIND_CELLS),
                                   NULL, error);
}

burgh_status burgh_wind_install(burgh_world *world, burgh_error *error) {
    BURGH_TRY(install_map(world, error));
    burgh_resource resource = burgh_resource_find(world, BURGH_WEATHER_RESOURCE);
    if (resource == 0) {
        BURGH_TRY(
            burgh_resource_register(world,
                                    BURGH_DEF(burgh_resource_def, .name = BURGH_WEATHER_RESOURCE,
                                              .layout = weather_layout, .rebuild = check_loaded),
                                    &resource, error));
        weather *state = burgh_resource_edit(world, resource);
        state->settings = default_settings;
        write_map(world, state);
    }
    if (burgh_system_find(world, REFRESH_SYSTEM) != 0) {
        return BURGH_OK;
    }
    const burgh_term terms[] = {
        {resource, BURGH_RESOURCE},
        {burgh_resource_find(world, BURGH_WIND_MAP), BURGH_RESOURCE | BURGH_WRITE}};
    return burgh_system_register(world,
                                 BURGH_DEF(burgh_system_def, .name = REFRESH_SYSTEM,
                                           .function = refresh, .terms = terms,
                                           .term_count = BURGH_COUNT(terms),
                                           .phase = BURGH_PHASE_INPUT, .interval = REFRESH_TICKS),
                                 NULL, error);
}

static burgh_status configure_wind(burgh_world *world, const burgh_wind_settings *given,
                                   burgh_error *error) {
    burgh_wind_settings settings = default_settings;
    if (given != NULL) {
        /* Members that an older program does not know stay as they are. */
        (void)burgh_wind_settings_get(world, &settings);
    }
    BURGH_TRY(burgh_def_read(&settings, sizeof settings, given, "burgh_wind_settings", error));
    BURGH_TRY(burgh_layout_check(&settings_layout, &settings, error));
    weather *state = NULL;
    BURGH_TRY(burgh_field_edit(world, BURGH_WEATHER_RESOURCE, &state, error));
    state->settings = settings;
    write_map(world, state);
    return BURGH_OK;
}

burgh_status burgh_wind_configure(burgh_world *world, const burgh_wind_settings *given,
                                  burgh_error *error) {
    BURGH_RETURN_IN_IEEE_MODE(configure_wind(world, given, error));
}

bool burgh_wind_settings_get(const burgh_world *world, burgh_wind_settings *settings) {
    const weather *state = weather_of(world);
    return state != NULL && burgh_summary_write(settings, &state->settings, sizeof state->settings,
                                                "burgh_wind_settings", NULL) == BURGH_OK;
}

static burgh_status set_start_hour(burgh_world *world, double hour, burgh_error *error) {
    if (!(hour >= 0.0 && hour <= BURGH_HOURS_PER_DAY)) {
        return BURGH_FAIL(error, BURGH_ERROR_INVALID_ARGUMENT,
                          "the hour to start at is %g, outside the range 0 to 24.", hour);
    }
    weather *state = NULL;
    BURGH_TRY(burgh_field_edit(world, BURGH_WEATHER_RESOURCE, &state, error));
    state->start_hour = hour;
    follow_record(world, state);
    return BURGH_OK;
}

burgh_status burgh_air_set_start_hour(burgh_world *world, double hour, burgh_error *error) {
    BURGH_RETURN_IN_IEEE_MODE(set_start_hour(world, hour, error));
}

double burgh_air_start_hour(const burgh_world *world) {
    const weather *state = weather_of(world);
    return state != NULL ? state->start_hour : 0.0;
}

static burgh_status set_record(burgh_world *world, const burgh_wind_sample *samples, uint32_t count,
                               burgh_error *error) {
    BURGH_TRY(burgh_require_argument(samples != NULL || count == 0, "burgh_wind_set_record",
                                     "samples", error));
    BURGH_TRY(burgh_weather_check(samples, count, error));
    weather *state = NULL;
    BURGH_TRY(burgh_field_edit(world, BURGH_WEATHER_RESOURCE, &state, error));
    burgh_wind_summary summary = burgh_wind_samples_summarise(samples, count);
    burgh_status status = burgh_list_resize(world, &state->rows, sizeof(burgh_weather_row),
                                            count - summary.missing, error);
    if (status == BURGH_OK) {
        burgh_weather_convert(samples, count, state->rows.items);
        state->summary = summary;
        write_map(world, state);
    }
    return status;
}

burgh_status burgh_wind_set_record(burgh_world *world, const burgh_wind_sample *samples,
                                   uint32_t count, burgh_error *error) {
    BURGH_RETURN_IN_IEEE_MODE(set_record(world, samples, count, error));
}

static burgh_status set_density(burgh_world *world, const float *density, burgh_error *error) {
    for (uint32_t cell = 0; density != NULL && cell < WIND_CELL_COUNT; cell++) {
        if (!(density[cell] >= 0.0f && density[cell] <= 1.0f)) {
            return BURGH_FAIL(error, BURGH_ERROR_INVALID_ARGUMENT,
                              "the density of wind cell %u is %g, outside the range 0 to 1.", cell,
                              (double)density[cell]);
        }
    }
    weather *state = NULL;
    BURGH_TRY(burgh_field_edit(world, BURGH_WEATHER_RESOURCE, &state, error));
    for (uint32_t cell = 0; cell < WIND_CELL_COUNT; cell++) {
        state->density[cell] = density != NULL ? density[cell] : 0.0f;
    }
    write_map(world, state);
    return BURGH_OK;
}

burgh_status burgh_wind_set_density(burgh_world *world, const float *density, burgh_error *error) {
    BURGH_RETURN_IN_IEEE_MODE(set_density(world, density, error));
}

burgh_vector2 burgh_wind_velocity(const burgh_world *world, double seconds) {
    const weather *state = weather_of(world);
    return state != NULL ? open_wind(state, seconds) : (burgh_vector2){0.0f, 0.0f};
}

burgh_status burgh_wind_summarise(const burgh_world *world, burgh_wind_summary *summary,
                                  burgh_error *error) {
    BURGH_TRY(burgh_require_argument(world != NULL, __func__, "world", error));
    const weather *state = weather_of(world);
    if (state == NULL) {
        return BURGH_FAIL(error, BURGH_ERROR_NOT_FOUND,
                          "this world has no wind. Call burgh_air_install first.");
    }
    const burgh_wind_summary constant = {.mean_speed = state->settings.speed,
                                         .mean_from = burgh_compass_degrees(state->settings.from)};
    return burgh_summary_write(summary, state->rows.count > 0 ? &state->summary : &constant,
                               sizeof constant, "burgh_wind_summary", error);
}
