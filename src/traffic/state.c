/* The layer's state: its layouts, its settings, its checks after a load, and its installation. */
#include "traffic/poses.h"

#include "ecs/install.h"
#include "spatial/ground.h"
#include "traffic/factors.h"

#define RESOURCE_NAME "traffic"
#define SETUP_NAME "traffic.setup"

#define NUMBER(record, member, type) BURGH_FIELD(record, member, BURGH_TYPE_##type)
#define LIST(record, member, type) NUMBER(record, member, type), .flags = BURGH_FIELD_LIST
#define INSTANT(record, member)                                                                    \
    NUMBER(record, member, UINT64), .maximum = 2.0 * (double)BURGH_LAST_INSTANT, .unit = "ms"
#define KINDS "car|van|lorry|bus|bicycle"

/* The factors of traffic counts, taken to hold at 50 km/h, times a curve of speed for each kind.
 * docs/traffic.md gives the curves' sources. */
#define BY_SPEED(factor, a, b, c, d, e, f, g)                                                      \
    {                                                                                              \
        (float)((factor) * (a)), (float)((factor) * (b)), (float)((factor) * (c)),                 \
            (float)((factor) * (d)), (float)(factor), (float)((factor) * (e)),                     \
            (float)((factor) * (f)), (float)((factor) * (g))                                       \
    }

static const burgh_traffic default_traffic = {
    .settings = {
        .struct_size = sizeof(burgh_traffic_settings),
        .headway = 2,
        .signal_cycle = 60,
        .through_share = 0.5f,
        .emissions = {.car = BY_SPEED(BURGH_CAR_NOX, 2.15, 1.96, 1.63, 1.36, 0.90, 1.21, 2.10),
                      .van = BY_SPEED(BURGH_CAR_NOX, 2.15, 1.96, 1.63, 1.36, 0.90, 1.21, 2.10),
                      .lorry = BY_SPEED(BURGH_LORRY_NOX, 7.29, 3.79, 2.05, 1.47, 0.80, 0.65, 0.57),
                      .bus = BY_SPEED(BURGH_LORRY_NOX, 6.25, 3.33, 1.87, 1.39, 0.83, 0.71, 0.64)}}};

#define FACTORS(member)                                                                            \
    NUMBER(burgh_emission_table, member, FLOAT),                                                   \
        .maximum = 1e6, .unit = "g/km",                                                            \
        .description = "At 5, 10, 20, 30, 50, 70, 100 and 130 km/h."
static const burgh_field emission_fields[] = {
    {FACTORS(car)}, {FACTORS(van)}, {FACTORS(lorry)}, {FACTORS(bus)}};
static const burgh_layout emission_layout = {BURGH_LAYOUT(burgh_emission_table, emission_fields),
                                             .defaults = &default_traffic.settings.emissions};

static const burgh_field settings_fields[] = {
    {NUMBER(burgh_traffic_settings, headway, FLOAT), .minimum = 1, .maximum = 10, .unit = "s",
     .description = "Between cars that leave a lane."},
    {NUMBER(burgh_traffic_settings, signal_cycle, FLOAT), .minimum = 30, .maximum = 240,
     .unit = "s", .description = "From one green to the next."},
    {NUMBER(burgh_traffic_settings, through_share, FLOAT), .maximum = 1,
     .description = "Of the traffic from outside, the share that only passes through."},
    {NUMBER(burgh_traffic_settings, drives_on_left, BOOL),
     .description = "Which side vehicles are drawn on."},
    {NUMBER(burgh_traffic_settings, emissions, RECORD), .layout = &emission_layout,
     .description =
         "What one vehicle emits, by kind and mean speed. By default, nitrogen oxides."}};
static const burgh_layout settings_layout = {BURGH_LAYOUT(burgh_traffic_settings, settings_fields),
                                             .defaults = &default_traffic.settings};

#define COORDINATE(member, reach)                                                                  \
    NUMBER(burgh_point2, member, DOUBLE), .minimum = -(reach), .maximum = (reach), .unit = "m"
static const burgh_field point_fields[] = {{COORDINATE(x, BURGH_MAX_ROAD_REACH)},
                                           {COORDINATE(y, BURGH_MAX_ROAD_REACH)}};
static const burgh_layout point_layout = {BURGH_LAYOUT(burgh_point2, point_fields)};

/* A vehicle is drawn beside its road, and may be past its end. */
static const burgh_field place_fields[] = {{COORDINATE(x, 1e12)}, {COORDINATE(y, 1e12)}};
static const burgh_layout place_layout = {BURGH_LAYOUT(burgh_point2, place_fields)};

static const burgh_field ban_fields[] = {
    {NUMBER(burgh_turn_ban, roads, UINT64)},
    {NUMBER(burgh_turn_ban, count, UINT32), .minimum = 1, .maximum = BURGH_LONGEST_BAN},
    {NUMBER(burgh_turn_ban, exempt, UINT32), .maximum = BURGH_ALL_KINDS}};
static const burgh_layout ban_layout = {BURGH_LAYOUT(burgh_turn_ban, ban_fields)};

static const burgh_field lane_fields[] = {{INSTANT(burgh_lane_row, exit_opens)},
                                          {INSTANT(burgh_lane_row, entry_opens)},
                                          {NUMBER(burgh_lane_row, first, UINT32)}};
static const burgh_layout lane_layout = {BURGH_LAYOUT(burgh_lane_row, lane_fields)};

static const burgh_field road_fields[] = {
    {NUMBER(burgh_road_row, id, UINT64)},
    {LIST(burgh_road_row, queues, RECORD), .layout = &lane_layout},
    {NUMBER(burgh_road_row, revision, UINT64)},
    {INSTANT(burgh_road_row, claimed_since)},
    {INSTANT(burgh_road_row, claim_ends)},
    {NUMBER(burgh_road_row, claimant, UINT32)},
    {NUMBER(burgh_road_row, ring_feeder, UINT32)},
    {INSTANT(burgh_road_row, ring_ends)},
    {NUMBER(burgh_road_row, speed_limit, FLOAT), .minimum = 1, .maximum = 100, .unit = "m/s"},
    {NUMBER(burgh_road_row, lanes, UINT32), .minimum = 1, .maximum = 16},
    {NUMBER(burgh_road_row, flags, UINT32)},
    {NUMBER(burgh_road_row, level, INT32), .minimum = -8, .maximum = 8},
    {NUMBER(burgh_road_row, vehicles, UINT64)},
    {NUMBER(burgh_road_row, bicycles, UINT64)},
    {NUMBER(burgh_road_row, metres, DOUBLE)},
    {NUMBER(burgh_road_row, seconds, DOUBLE)},
    {NUMBER(burgh_road_row, grams, DOUBLE)},
    {NUMBER(burgh_road_row, grams_taken, DOUBLE)},
    {NUMBER(burgh_road_row, delay, UINT32), .maximum = 3.6e6, .unit = "ms"},
    {NUMBER(burgh_road_row, delayed, UINT32)},
    {NUMBER(burgh_road_row, delay_total, UINT32)},
    {NUMBER(burgh_road_row, priority, UINT32), .maximum = 100},
    {NUMBER(burgh_road_row, barred, UINT32), .maximum = BURGH_ALL_KINDS},
    {NUMBER(burgh_road_row, closed, UINT32), .maximum = BURGH_ALL_KINDS},
    {NUMBER(burgh_road_row, inflow, FLOAT), .maximum = 1e6},
    {NUMBER(burgh_road_row, outflow, FLOAT), .maximum = 1e6},
    {NUMBER(burgh_road_row, lorry_share, FLOAT), .maximum = 1},
    {NUMBER(burgh_road_row, from, UINT64)},
    {NUMBER(burgh_road_row, to, UINT64)},
    {NUMBER(burgh_road_row, street, UINT64)},
    {LIST(burgh_road_row, points, RECORD), .layout = &point_layout},
    {LIST(burgh_road_row, bans, RECORD), .layout = &ban_layout}};
const burgh_layout burgh_road_row_layout = {BURGH_LAYOUT(burgh_road_row, road_fields)};

static const burgh_field passenger_fields[] = {{NUMBER(burgh_passenger, rider, ENTITY)},
                                               {NUMBER(burgh_passenger, from, UINT32)},
                                               {NUMBER(burgh_passenger, to, UINT32)}};
static const burgh_layout passenger_layout = {BURGH_LAYOUT(burgh_passenger, passenger_fields)};

static const burgh_field drive_fields[] = {
    {NUMBER(burgh_drive_row, wake, UINT64), .maximum = (double)BURGH_LAST_INSTANT, .unit = "ms"},
    {INSTANT(burgh_drive_row, entered)},
    {INSTANT(burgh_drive_row, ready)},
    {INSTANT(burgh_drive_row, held_since)},
    {NUMBER(burgh_drive_row, revision, UINT64)},
    {LIST(burgh_drive_row, route, UINT32)},
    {NUMBER(burgh_drive_row, step, UINT32), .maximum = 1e9},
    {NUMBER(burgh_drive_row, road, UINT32)},
    {NUMBER(burgh_drive_row, lane, UINT32)},
    {NUMBER(burgh_drive_row, behind, UINT32)},
    {NUMBER(burgh_drive_row, kind, UINT8), .maximum = BURGH_VEHICLE_BICYCLE, .choices = KINDS},
    {NUMBER(burgh_drive_row, stage, UINT8), .maximum = BURGH_DRIVE_DRIVING,
     .choices = "none|parked|driving"},
    {NUMBER(burgh_drive_row, flags, UINT8)},
    {NUMBER(burgh_drive_row, start, FLOAT), .maximum = 1e5, .unit = "m"},
    {NUMBER(burgh_drive_row, speed, FLOAT), .maximum = 100, .unit = "m/s"},
    {NUMBER(burgh_drive_row, goal, FLOAT), .maximum = 1e5, .unit = "m"},
    {NUMBER(burgh_drive_row, entity, ENTITY)},
    {NUMBER(burgh_drive_row, rider, ENTITY)},
    {NUMBER(burgh_drive_row, from, RECORD), .layout = &place_layout},
    {NUMBER(burgh_drive_row, to, RECORD), .layout = &place_layout},
    {NUMBER(burgh_drive_row, from_road, UINT64)},
    {NUMBER(burgh_drive_row, to_road, UINT64)},
    {INSTANT(burgh_drive_row, due)},
    {NUMBER(burgh_drive_row, line, UINT64)},
    {NUMBER(burgh_drive_row, stop, UINT32)},
    {LIST(burgh_drive_row, passengers, RECORD), .layout = &passenger_layout}};
static const burgh_layout drive_layout = {BURGH_LAYOUT(burgh_drive_row, drive_fields)};

static const burgh_field line_fields[] = {
    {NUMBER(burgh_line_row, id, UINT64)},
    {LIST(burgh_line_row, stops, RECORD), .layout = &point_layout},
    {LIST(burgh_line_row, coming, UINT32)},
    {LIST(burgh_line_row, waiting, RECORD), .layout = &passenger_layout},
    {NUMBER(burgh_line_row, headway, FLOAT), .minimum = 30, .maximum = 86400, .unit = "s"},
    {NUMBER(burgh_line_row, first_hour, FLOAT), .maximum = 24},
    {NUMBER(burgh_line_row, last_hour, FLOAT), .maximum = 24},
    {NUMBER(burgh_line_row, seats, UINT32), .minimum = 1, .maximum = 1000}};
const burgh_layout burgh_line_row_layout = {BURGH_LAYOUT(burgh_line_row, line_fields)};

static const burgh_field event_fields[] = {
    {NUMBER(burgh_vehicle_event, vehicle, ENTITY)},
    {NUMBER(burgh_vehicle_event, rider, ENTITY)},
    {NUMBER(burgh_vehicle_event, place, RECORD), .layout = &place_layout},
    {NUMBER(burgh_vehicle_event, outcome, UINT32),
     .choices = "arrived|no_route|boarded|alighted|no_bus"},
    {NUMBER(burgh_vehicle_event, seconds, FLOAT), .unit = "s"}};
static const burgh_layout event_layout = {BURGH_LAYOUT(burgh_vehicle_event, event_fields)};

static const burgh_field vehicle_fields[] = {
    {NUMBER(burgh_vehicle, kind, UINT32), .maximum = BURGH_VEHICLE_BICYCLE, .choices = KINDS},
    {NUMBER(burgh_vehicle, trip, UINT32)}};

static const burgh_field total_fields[] = {{NUMBER(burgh_traffic_summary, under_way, UINT32)},
                                           {NUMBER(burgh_traffic_summary, sent, UINT64)},
                                           {NUMBER(burgh_traffic_summary, arrived, UINT64)},
                                           {NUMBER(burgh_traffic_summary, no_route, UINT64)},
                                           {NUMBER(burgh_traffic_summary, stuck, UINT64)},
                                           {NUMBER(burgh_traffic_summary, turned_away, UINT64)},
                                           {NUMBER(burgh_traffic_summary, vehicle_km, DOUBLE)},
                                           {NUMBER(burgh_traffic_summary, grams, DOUBLE)}};
static const burgh_layout total_layout = {BURGH_LAYOUT(burgh_traffic_summary, total_fields)};

static const burgh_field traffic_fields[] = {
    {NUMBER(burgh_traffic, settings, RECORD), .layout = &settings_layout},
    {BURGH_ID_TABLE_FIELD(burgh_traffic, roads, &burgh_road_row_layout)},
    {BURGH_ID_TABLE_FIELD(burgh_traffic, lines, &burgh_line_row_layout)},
    {LIST(burgh_traffic, drives, RECORD), .layout = &drive_layout},
    {LIST(burgh_traffic, removed, UINT64)},
    {LIST(burgh_traffic, let_down, RECORD), .layout = &event_layout},
    {NUMBER(burgh_traffic, revision, UINT64)},
    {INSTANT(burgh_traffic, next_second)},
    {NUMBER(burgh_traffic, start_hour, DOUBLE), .maximum = 24},
    {NUMBER(burgh_traffic, totals, RECORD), .layout = &total_layout},
    {NUMBER(burgh_traffic, next_row, UINT32)},
    {NUMBER(burgh_traffic, edited, BOOL)}};
static const burgh_layout traffic_layout = {BURGH_LAYOUT(burgh_traffic, traffic_fields),
                                            .defaults = &default_traffic};

/* ---- After a load ---- */

/* Follows a lane's queue, and fills in its caches. No trip can be met twice, since each is given
 * an `ahead` as it is met. */
static bool link_lane(burgh_traffic *traffic, uint32_t row, uint32_t lane, uint32_t *linked) {
    burgh_lane_row *queue = burgh_lane_at(burgh_road_row_at(traffic, row), lane);
    queue->last = queue->load = 0;
    for (uint32_t number = queue->first; number != 0; ++*linked) {
        if (number > traffic->drives.count) {
            return false;
        }
        burgh_drive_row *drive = burgh_drive_at(traffic, number);
        if (drive->stage != BURGH_DRIVE_DRIVING || drive->road != row || drive->lane != lane ||
            drive->ahead != UINT32_MAX || drive->speed < 0.25f) {
            return false;
        }
        drive->ahead = queue->last;
        queue->last = number;
        queue->load += burgh_kind_of(drive->kind)->spacing;
        number = drive->behind;
    }
    return true;
}

static bool drive_is_sound(const burgh_traffic *traffic, const burgh_drive_row *drive) {
    if (drive->stage == BURGH_DRIVE_NONE) {
        return drive->wake == 0 && drive->route.count + drive->passengers.count == 0 &&
               burgh_entity_equal(drive->entity, BURGH_NO_ENTITY);
    }
    bool is_current = drive->revision == traffic->revision;
    for (uint32_t step = drive->step; is_current && step < drive->route.count; step++) {
        if (((const uint32_t *)drive->route.items)[step] >= traffic->roads.rows.count) {
            return false;
        }
    }
    return drive->revision <= traffic->revision && drive->step <= drive->route.count &&
           (!is_current || drive->road < traffic->roads.rows.count);
}

static bool line_is_sound(const burgh_line_row *line) {
    for (uint32_t index = 0; index < line->waiting.count; index++) {
        if (((const burgh_passenger *)line->waiting.items)[index].from >= line->stops.count) {
            return false;
        }
    }
    return line->stops.count >= 2 && line->coming.count == line->stops.count;
}

static bool link_everything(burgh_traffic *traffic) {
    uint32_t under_way = 0, driving = 0, linked = 0;
    bool is_sound = traffic->drives.count <= 1U << BURGH_TRIP_BITS;
    for (uint32_t number = 1; is_sound && number <= traffic->drives.count; number++) {
        burgh_drive_row *drive = burgh_drive_at(traffic, number);
        drive->ahead = drive->stage == BURGH_DRIVE_DRIVING ? UINT32_MAX : 0;
        under_way += drive->stage != BURGH_DRIVE_NONE;
        driving += drive->stage == BURGH_DRIVE_DRIVING;
        is_sound = drive_is_sound(traffic, drive);
    }
    for (uint32_t row = 0; is_sound && row < traffic->roads.rows.count; row++) {
        burgh_road_row *road = burgh_road_row_at(traffic, row);
        is_sound =
            burgh_road_row_measure(road, NULL) == BURGH_OK && road->queues.count > road->lanes;
        for (uint32_t lane = 0; is_sound && lane < road->queues.count; lane++) {
            is_sound = link_lane(traffic, row, lane, &linked);
        }
    }
    for (uint32_t row = 0; is_sound && row < traffic->lines.rows.count; row++) {
        is_sound = line_is_sound((const burgh_line_row *)traffic->lines.rows.items + row);
    }
    return is_sound && linked == driving && under_way == traffic->totals.under_way;
}

/* The systems cost nothing in a world that has never had traffic. */
static burgh_status schedule(burgh_world *world, const burgh_traffic *traffic, burgh_error *error) {
    bool is_used = traffic->revision != 0;
    burgh_system drive = burgh_system_find(world, "traffic.drive");
    burgh_system pose = burgh_system_find(world, "traffic.pose");
    BURGH_TRY(drive != 0 ? burgh_system_schedule(world, drive, is_used, 0, error) : BURGH_OK);
    return pose != 0 ? burgh_system_schedule(world, pose, is_used, 0, error) : BURGH_OK;
}

static burgh_status rebuild(burgh_world *world, void *resource, burgh_error *error) {
    burgh_traffic *traffic = resource;
    burgh_drawing_doubt(traffic->drawing);
    if (burgh_layout_check(&traffic_layout, traffic, error) != BURGH_OK) {
        return BURGH_ERROR_BAD_DATA;
    }
    if (!link_everything(traffic)) {
        return BURGH_FAIL(error, BURGH_ERROR_BAD_DATA,
                          "the traffic's roads, vehicles and bus lines do not agree.");
    }
    if (traffic->revision != 0 ||
        traffic->drives.count + traffic->roads.rows.count + traffic->lines.rows.count > 0) {
        BURGH_TRY(burgh_id_table_rebuild(world, &traffic->roads, sizeof(burgh_road_row), error));
        BURGH_TRY(burgh_id_table_rebuild(world, &traffic->lines, sizeof(burgh_line_row), error));
        BURGH_TRY(burgh_agenda_rebuild(world, traffic, traffic->drives.count, error));
    }
    return schedule(world, traffic, error);
}

static void release(const burgh_allocator *allocator, void *resource) {
    burgh_traffic *traffic = resource;
    burgh_id_table_release(allocator, &traffic->roads);
    burgh_id_table_release(allocator, &traffic->lines);
    burgh_heap_release(allocator, &traffic->agenda);
    burgh_drawing_destroy(allocator, traffic->drawing);
    burgh_network_release(allocator, &traffic->network);
    BURGH_ARRAY_FREE(allocator, &traffic->setting_out);
}

/* ---- Installing and opening ---- */

const burgh_traffic_ids *burgh_traffic_ids_of(const burgh_world *world) {
    burgh_resource setup = burgh_resource_find(world, SETUP_NAME);
    return setup != 0 ? burgh_resource_get(world, setup) : NULL;
}

burgh_status burgh_traffic_install(burgh_world *world, burgh_error *error) {
    BURGH_TRY(burgh_world_require_idle(world, __func__, error));
    burgh_traffic_ids ids = {0};
    const burgh_component_row components[] = {
        {&ids.vehicle, BURGH_VEHICLE_COMPONENT, "A car, van, lorry, bus or bicycle.",
         .layout = {BURGH_LAYOUT(burgh_vehicle, vehicle_fields)}},
        {&ids.parked, BURGH_PARKED_COMPONENT, .description = "The vehicle is in no lane."},
        {&ids.event, BURGH_VEHICLE_EVENT_COMPONENT, "What became of a vehicle or a passenger.",
         .layout = event_layout}};
    BURGH_TRY(burgh_install_components(world, components, BURGH_COUNT(components), error));
    BURGH_TRY(burgh_install_resource(world,
                                     BURGH_DEF(burgh_resource_def, .name = RESOURCE_NAME,
                                               .layout = traffic_layout, .rebuild = rebuild,
                                               .release = release),
                                     &ids.traffic, error));
    BURGH_TRY(
        burgh_pose_source_add(world, (burgh_pose_source){ids.vehicle, burgh_traffic_draw}, error));
    BURGH_TRY(burgh_ground_install(world, error));
    const burgh_system_def systems[] = {
        {.name = "traffic.drive",
         .function = burgh_traffic_drive,
         .flags = BURGH_SYSTEM_BETWEEN_TICKS},
        {.name = "traffic.pose",
         .function = burgh_traffic_pose,
         .phase = BURGH_PHASE_MOVE,
         BURGH_TERMS({ids.vehicle, BURGH_READ}, {ids.parked, BURGH_WITHOUT},
                     {BURGH_TRANSFORM, BURGH_WRITE}, {ids.traffic, BURGH_RESOURCE},
                     {burgh_resource_find(world, BURGH_GROUND_RESOURCE), BURGH_RESOURCE})}};
    BURGH_TRY(burgh_install_systems(world, systems, BURGH_COUNT(systems), &ids, sizeof ids, error));
    BURGH_TRY(schedule(world, burgh_resource_get(world, ids.traffic), error));
    return burgh_install_setup(world, SETUP_NAME, &ids, sizeof ids, error);
}

const burgh_traffic *burgh_traffic_of(const burgh_world *world) {
    const burgh_traffic_ids *ids = burgh_traffic_ids_of(world);
    return ids != NULL ? burgh_resource_get(world, ids->traffic) : NULL;
}

static burgh_status require_installed(const burgh_world *world, burgh_error *error) {
    return burgh_traffic_ids_of(world) != NULL
               ? BURGH_OK
               : BURGH_FAIL(error, BURGH_ERROR_NOT_FOUND,
                            "the world has no traffic. Call burgh_traffic_install.");
}

burgh_status burgh_traffic_open(burgh_world *world, burgh_traffic_context *context,
                                burgh_error *error) {
    BURGH_TRY(burgh_world_require_idle(world, "a call that changes the traffic", error));
    BURGH_TRY(require_installed(world, error));
    const burgh_traffic_ids *ids = burgh_traffic_ids_of(world);
    *context = (burgh_traffic_context){world, ids, burgh_resource_edit(world, ids->traffic),
                                       burgh_traffic_now(world)};
    return BURGH_OK;
}

burgh_status burgh_traffic_revise(const burgh_traffic_context *context, burgh_error *error) {
    return context->traffic->revision++ == 0 ? schedule(context->world, context->traffic, error)
                                             : BURGH_OK;
}

void burgh_traffic_settings_init(burgh_traffic_settings *settings, size_t size) {
    burgh_def_write(settings, size, &default_traffic.settings, sizeof *settings);
}

const burgh_layout *burgh_traffic_settings_layout(void) {
    return &settings_layout;
}

bool burgh_traffic_settings_get(const burgh_world *world, burgh_traffic_settings *settings) {
    const burgh_traffic *traffic = burgh_traffic_of(world);
    return traffic != NULL && burgh_summary_write(settings, &traffic->settings, sizeof *settings,
                                                  "burgh_traffic_settings", NULL) == BURGH_OK;
}

burgh_status burgh_traffic_configure(burgh_world *world, const burgh_traffic_settings *settings,
                                     burgh_error *error) {
    burgh_traffic_context context;
    BURGH_TRY(burgh_traffic_open(world, &context, error));
    burgh_traffic_settings given =
        (settings != NULL ? context.traffic : &default_traffic)->settings;
    BURGH_TRY(burgh_def_read(&given, sizeof given, settings, "burgh_traffic_settings", error));
    BURGH_TRY(burgh_layout_check(&settings_layout, &given, error));
    context.traffic->network.is_built &=
        given.signal_cycle == context.traffic->settings.signal_cycle;
    context.traffic->settings = given;
    return BURGH_OK;
}

burgh_status burgh_traffic_summarise(const burgh_world *world, burgh_traffic_summary *summary,
                                     burgh_error *error) {
    BURGH_TRY(require_installed(world, error));
    return burgh_summary_write(summary, &burgh_traffic_of(world)->totals, sizeof *summary,
                               "burgh_traffic_summary", error);
}
