/* Starts a town's traffic, and holds its settings and its totals. */
#include "town/travel/travel.h"

#include "base/float_mode.h"
#include "ecs/install.h"

#define SETUP_NAME "town.travel.setup"

/* Ticks between samples of the travellers' air, and between settings of the streets' rates. */
#define BREATH_INTERVAL 256

static const burgh_travel default_travel = {
    .settings = {.struct_size = sizeof default_travel.settings,
                 .car_share = 0.7f,
                 .bicycle_share = 0.4f,
                 .walking_distance = 600,
                 .cycling_distance = 1500,
                 .outside_scale = 1}};

#define SETTING(member) BURGH_FIELD(burgh_town_traffic_settings, member, BURGH_TYPE_FLOAT)
static const burgh_field settings_fields[] = {
    {SETTING(car_share), .maximum = 1,
     .description = "Of households, those with a car for each adult."},
    {SETTING(bicycle_share), .maximum = 1, .description = "Of households, those with bicycles."},
    {SETTING(walking_distance), .maximum = 1e6, .unit = "m",
     .description = "The straight line up to which people walk, on average."},
    {SETTING(cycling_distance), .maximum = 1e6, .unit = "m",
     .description = "The straight line up to which they would rather cycle than drive."},
    {SETTING(outside_scale), .maximum = 10,
     .description = "A factor on the traffic from outside."}};
static const burgh_layout settings_layout = {
    BURGH_LAYOUT(burgh_town_traffic_settings, settings_fields),
    .defaults = &default_travel.settings};

static const burgh_field travel_fields[] = {
    {BURGH_FIELD(burgh_travel, settings, BURGH_TYPE_RECORD), .layout = &settings_layout},
    {BURGH_FIELD(burgh_travel, trips, BURGH_TYPE_UINT64)},
    {BURGH_FIELD(burgh_travel, seconds, BURGH_TYPE_DOUBLE), .unit = "s"},
    {BURGH_FIELD(burgh_travel, doses, BURGH_TYPE_DOUBLE)},
    {BURGH_FIELD(burgh_travel, emitted_at, BURGH_TYPE_UINT64)},
    {.name = "bounds",
     .type = BURGH_TYPE_DOUBLE,
     .offset = offsetof(burgh_travel, bounds),
     .size = sizeof(burgh_extent),
     .unit = "m"},
    {BURGH_FIELD(burgh_travel, started, BURGH_TYPE_BOOL)}};
static const burgh_layout travel_layout = {BURGH_LAYOUT(burgh_travel, travel_fields),
                                           .defaults = &default_travel};

static const burgh_field ride_fields[] = {
    {BURGH_FIELD(burgh_ride, goal, BURGH_TYPE_ENTITY)},
    {BURGH_FIELD(burgh_ride, stop, BURGH_TYPE_ENTITY)},
    {BURGH_FIELD(burgh_ride, line, BURGH_TYPE_UINT64)},
    {BURGH_FIELD(burgh_ride, end, BURGH_TYPE_FLOAT), .unit = "m"},
    {BURGH_FIELD(burgh_ride, from, BURGH_TYPE_UINT16)},
    {BURGH_FIELD(burgh_ride, to, BURGH_TYPE_UINT16)},
    {BURGH_FIELD(burgh_ride, mode, BURGH_TYPE_UINT8), .choices = "walk|bicycle|car|bus"},
    {BURGH_FIELD(burgh_ride, stage, BURGH_TYPE_UINT8),
     .choices = "on_foot|to_vehicle|waiting|riding"}};

static const burgh_travel_ids *ids_of(const burgh_world *world) {
    burgh_resource setup = burgh_resource_find(world, SETUP_NAME);
    return setup != 0 ? burgh_resource_get(world, setup) : NULL;
}

static const burgh_travel *started_travel(const burgh_world *world) {
    const burgh_travel_ids *ids = ids_of(world);
    const burgh_travel *travel = ids != NULL ? burgh_resource_get(world, ids->travel) : NULL;
    return travel != NULL && travel->started ? travel : NULL;
}

const burgh_travel_ids *burgh_travel_find(const burgh_world *world) {
    return started_travel(world) != NULL ? ids_of(world) : NULL;
}

static burgh_status schedule(burgh_world *world, const burgh_travel *travel, burgh_error *error) {
    const struct {
        const char *name;
        uint32_t interval;
    } systems[] = {{"town.choose_modes", 1},
                   {"town.board", 1},
                   {"town.hear_vehicles", 1},
                   {"town.traffic_air", BREATH_INTERVAL}};
    for (uint32_t index = 0; index < BURGH_COUNT(systems); index++) {
        burgh_system system = burgh_system_find(world, systems[index].name);
        BURGH_TRY(system != 0 ? burgh_system_schedule(world, system,
                                                      travel->started ? systems[index].interval : 0,
                                                      0, error)
                              : BURGH_OK);
    }
    return BURGH_OK;
}

static burgh_status rebuild(burgh_world *world, void *resource, burgh_error *error) {
    return burgh_layout_check(&travel_layout, resource, error) == BURGH_OK
               ? schedule(world, resource, error)
               : BURGH_ERROR_BAD_DATA;
}

static burgh_status set_clock(burgh_world *world, const burgh_travel_ids *ids, burgh_error *error) {
    burgh_traffic_context context;
    BURGH_TRY(burgh_traffic_open(world, &context, error));
    double hour =
        ((const burgh_town_settings *)burgh_resource_get(world, ids->town.settings))->start_hour;
    context.traffic->start_hour = BURGH_CLAMP(hour, 0, 24);
    return BURGH_OK;
}

static burgh_status keep_air(burgh_world *world, const burgh_travel_ids *ids, burgh_error *error) {
    BURGH_TRY(set_clock(world, ids, error));
    BURGH_TRY(
        burgh_travel_breathe(world, ids, BREATH_INTERVAL * burgh_world_tick_seconds(world), error));
    return burgh_travel_feed_air(world, ids, error);
}

static void traffic_air(burgh_job *job, void *context) {
    burgh_error error = {{0}};
    burgh_status status = keep_air(burgh_job_world(job), context, &error);
    if (status != BURGH_OK) {
        burgh_job_fail(job, status, error.message);
    }
}

burgh_status burgh_town_traffic_install(burgh_world *world, burgh_error *error) {
    BURGH_TRY(burgh_town_install(world, error));
    BURGH_TRY(burgh_traffic_install(world, error));
    burgh_travel_ids ids = {.town = *burgh_town_find(world),
                            .vehicle_event =
                                burgh_component_find(world, BURGH_VEHICLE_EVENT_COMPONENT)};
    const burgh_component_row components[] = {
        {&ids.ride, "TownRide", "How a resident has chosen to go.",
         .layout = {BURGH_LAYOUT(burgh_ride, ride_fields)}},
        {&ids.stop, BURGH_RIDE_STOP_COMPONENT, .description = "Where a resident is to get on."}};
    BURGH_TRY(burgh_install_components(world, components, BURGH_COUNT(components), error));
    BURGH_TRY(burgh_install_resource(world,
                                     BURGH_DEF(burgh_resource_def, .name = "town.travel",
                                               .layout = travel_layout, .rebuild = rebuild),
                                     &ids.travel, error));
    BURGH_TRY(burgh_rides_register(world, &ids, error));
    const burgh_system_def air = {
        .name = "town.traffic_air", .function = traffic_air, .flags = BURGH_SYSTEM_BETWEEN_TICKS};
    BURGH_TRY(burgh_install_systems(world, &air, 1, &ids, sizeof ids, error));
    BURGH_TRY(schedule(world, burgh_resource_get(world, ids.travel), error));
    BURGH_TRY(burgh_install_setup(world, SETUP_NAME, &ids, sizeof ids, error));
    /* What burgh_place_or_ride reads for a rider. */
    const burgh_term terms[] = {{burgh_resource_find(world, SETUP_NAME), BURGH_RESOURCE},
                                {ids.travel, BURGH_RESOURCE},
                                {ids.traffic.traffic, BURGH_RESOURCE},
                                {ids.town.ground, BURGH_RESOURCE},
                                {ids.traffic.vehicle, BURGH_LOOKUP},
                                {ids.ride, BURGH_LOOKUP}};
    for (uint32_t index = 0; index < BURGH_COUNT(terms); index++) {
        BURGH_TRY(burgh_system_declare(world, burgh_system_find(world, "town.exposure"),
                                       terms[index], error));
    }
    return BURGH_OK;
}

burgh_status burgh_travel_follow_map(burgh_world *world, burgh_town_map *map, burgh_error *error) {
    const burgh_travel_ids *ids = burgh_travel_find(world);
    if (ids == NULL) {
        return BURGH_OK;
    }
    BURGH_TRY(burgh_travel_lay_roads(world, map, burgh_resource_edit(world, ids->travel),
                                     &map->recut, error));
    return burgh_travel_take_over_air(world, ids, &map->edited_streets, error);
}

static burgh_status start(burgh_world *world, const burgh_town_traffic_settings *given,
                          burgh_error *error) {
    BURGH_TRY(burgh_town_traffic_install(world, error));
    const burgh_travel_ids *ids = ids_of(world);
    const burgh_travel *before = burgh_resource_get(world, ids->travel);
    burgh_town_traffic_settings settings = (given != NULL ? before : &default_travel)->settings;
    BURGH_TRY(
        burgh_def_read(&settings, sizeof settings, given, "burgh_town_traffic_settings", error));
    BURGH_TRY(burgh_layout_check(&settings_layout, &settings, error));
    BURGH_TRY(burgh_town_commit(world, error));
    burgh_travel *travel = burgh_resource_edit(world, ids->travel);
    travel->settings = settings;
    travel->emitted_at = travel->started ? travel->emitted_at : burgh_world_tick(world);
    travel->started = true;
    BURGH_TRY(schedule(world, travel, error));
    BURGH_TRY(set_clock(world, ids, error));
    burgh_extent everywhere =
        burgh_extent_grow((burgh_extent){{0, 0}, {0, 0}}, BURGH_TOWN_MAX_METRES);
    travel->bounds = burgh_extent_grow(everywhere, -2 * BURGH_TOWN_MAX_METRES);
    BURGH_TRY(burgh_travel_lay_roads(world, burgh_resource_get(world, ids->town.map), travel,
                                     &(burgh_list){&everywhere, 1, 0}, error));
    return burgh_travel_take_over_air(world, ids, NULL, error);
}

burgh_status burgh_town_start_traffic(burgh_world *world,
                                      const burgh_town_traffic_settings *settings,
                                      burgh_error *error) {
    BURGH_RETURN_IN_IEEE_MODE(start(world, settings, error));
}

void burgh_town_traffic_settings_init(burgh_town_traffic_settings *settings, size_t size) {
    burgh_def_write(settings, size, &default_travel.settings, sizeof *settings);
}

const burgh_layout *burgh_town_traffic_settings_layout(void) {
    return &settings_layout;
}

bool burgh_town_traffic_settings_get(const burgh_world *world,
                                     burgh_town_traffic_settings *settings) {
    const burgh_travel *travel = started_travel(world);
    return travel != NULL && burgh_summary_write(settings, &travel->settings, sizeof *settings,
                                                 "burgh_town_traffic_settings", NULL) == BURGH_OK;
}

burgh_status burgh_travel_summarise(const burgh_world *world, burgh_travel_summary *summary,
                                    burgh_error *error) {
    const burgh_travel *travel = started_travel(world);
    if (travel == NULL) {
        return BURGH_FAIL(error,
                          world == NULL ? BURGH_ERROR_INVALID_ARGUMENT : BURGH_ERROR_NOT_FOUND,
                          "the town has no traffic. Call burgh_town_start_traffic.");
    }
    burgh_travel_summary all = {0};
    for (uint32_t mode = 0; mode < BURGH_TRAVEL_MODES; mode++) {
        all.trips[mode] = travel->trips[mode];
        all.hours[mode] = travel->seconds[mode] / 3600;
        all.exposure[mode] =
            travel->seconds[mode] > 0 ? travel->doses[mode] / travel->seconds[mode] : 0;
    }
    return burgh_summary_write(summary, &all, sizeof all, "burgh_travel_summary", error);
}
