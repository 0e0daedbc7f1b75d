/* This code runs in whatever rounding mode the host has set, so its own arithmetic is all exact.
   The numbers that it hands in are not round, so that the core's arithmetic on them is not. */
#include "scenarios.h"

#include <burgh/burgh.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

burgh_error failure;

void must(burgh_status status) {
    if (status != BURGH_OK) {
        fprintf(stderr, "%s\n", failure.message);
        exit(1);
    }
}

static void expect(bool holds, const char *what) {
    burgh_error_format(&failure, "The scenario should have %s.", what);
    must(holds ? BURGH_OK : BURGH_ERROR_MISMATCH);
}

/* From -reach to reach, with 30 bits after the point. */
static double draw(burgh_random *random, uint32_t reach) {
    return ((double)burgh_random_below(random, 1U << 31) * 0x1p-30 - 1) * reach;
}

static burgh_point2 draw_place(burgh_random *random, uint32_t reach) {
    double x = draw(random, reach);
    return (burgh_point2){x, draw(random, reach)};
}

/* From 0 to 1, and exact as a float. */
static float draw_share(burgh_random *random) {
    return (float)burgh_random_below(random, 1U << 20) * 0x1p-20F;
}

static void put(burgh_world *world, burgh_entity entity, const char *component, const void *value) {
    must(burgh_entity_set(world, entity, burgh_component_find(world, component), value, &failure));
}

/* ---- A generated town's morning ---- */

static void build_town(burgh_world *world) {
    burgh_generator_settings town;
    burgh_generator_settings_init(&town, sizeof town);
    town.residents = 250;
    must(burgh_town_generate(world, &town, &failure));

    burgh_component daily_life = burgh_component_find(world, "DailyLife");
    burgh_daily_life_settings life =
        *(const burgh_daily_life_settings *)burgh_singleton_get(world, daily_life);
    life.pet_share = 0.9F;
    life.clean_way_share = 0.5F;
    life.start_spread = 0.1F;
    life.work_start = 7.4F;
    must(burgh_singleton_set(world, daily_life, &life, &failure));
    must(burgh_town_populate(world, NULL, &failure));
    must(burgh_town_start_at(world, 7.3, &failure));
    must(burgh_town_start_air(world, &failure));
    must(burgh_exposure_set_threshold(world, 0, 0.3, &failure));
}

static void extend_town(burgh_world *world) {
    static const burgh_point2 lane[] = {{-301.3, 3.7}, {-20.9, 11.1}, {33.3, -7.7}};
    static const burgh_point2 house[] = {{-290.1, 9.3}, {-278.7, 9.9}, {-279.3, 21.7}};
    static const char *const pets[] = {"dog", "cat"};
    const uint64_t id = 900001;
    must(burgh_town_street_add(
        world, BURGH_DEF(burgh_town_street_def, .id = id, .points = lane, .point_count = 3),
        &failure));
    must(burgh_building_add(
        world,
        BURGH_DEF(burgh_building_def, .id = id, .points = house, .point_count = 3, .height = 7.1F),
        NULL, &failure));
    must(burgh_chimney_add(world,
                           BURGH_DEF(burgh_chimney_def, .id = id, .height = 11.3F,
                                     .position = {-40.7, 13.1}, .grams_per_second = 0.7),
                           &failure));
    must(burgh_town_commit(world, &failure));
    burgh_entity records[5];
    must(burgh_household_add(world,
                             BURGH_DEF(burgh_household_def, .id = id, .home = id,
                                       .resident_count = 3, .pets = pets, .pet_count = 2),
                             records, &failure));
    for (uint32_t record = 0; record < BURGH_COUNT(records); record++) {
        must(burgh_trip_request(world, records[record], burgh_building_find(world, record + 1),
                                &failure));
    }
}

static void check_town(burgh_world *world) {
    burgh_town_summary town = {.struct_size = sizeof town};
    burgh_air_summary air = {.struct_size = sizeof air};
    must(burgh_town_summarise(world, &town, &failure));
    must(burgh_air_summarise(world, 0, &air, &failure));
    expect(town.trips_finished > 0 && town.residents_walking > 0, "trips finished and under way");
    expect(town.creatures_spawned > 0, "pets on the street");
    expect(air.total > 0, "something in the air");
}

/* ---- The same town on wheels ---- */

static void build_traffic(burgh_world *world) {
    static const burgh_point2 stops[] = {{-80.3, 10.7}, {3.1, -4.9}, {70.9, 33.3}};
    build_town(world);
    burgh_town_traffic_settings settings;
    burgh_town_traffic_settings_init(&settings, sizeof settings);
    settings.walking_distance = 40.7F;
    settings.cycling_distance = 110.3F;
    must(burgh_town_start_traffic(world, &settings, &failure));
    must(burgh_bus_line_add(
        world, BURGH_DEF(burgh_bus_line_def, .stops = stops, .stop_count = 3, .headway = 60),
        &failure));
}

static void check_traffic(burgh_world *world) {
    burgh_travel_summary travel = {.struct_size = sizeof travel};
    burgh_traffic_summary traffic = {.struct_size = sizeof traffic};
    must(burgh_traffic_summarise(world, &traffic, &failure));
    expect(burgh_travel_summarise(world, &travel, NULL) == BURGH_OK &&
               travel.trips[BURGH_TRAVEL_CAR] > 0,
           "drivers");
    expect(traffic.arrived > 0 && traffic.under_way > 0, "vehicles that arrived and under way");
}

/* ---- Two layers of air under a wind record ---- */

static void build_wind(burgh_world *world) {
    static const burgh_wind_sample record[] = {
        {0, 3.3F, 251.7F}, {700, 0.2F, 10}, {1500, -1, 0}, {2900, 6.1F, 47.3F}, {5000, 1.7F, 171}};
    float density[BURGH_WIND_CELLS * BURGH_WIND_CELLS];
    burgh_random random = burgh_random_stream(1, burgh_hash_text("density"), 0);
    for (uint32_t cell = 0; cell < BURGH_COUNT(density); cell++) {
        density[cell] = draw_share(&random);
    }
    burgh_wind_settings wind;
    burgh_wind_settings_init(&wind, sizeof wind);
    wind.start_seconds = 100.1;
    must(burgh_wind_configure(world, &wind, &failure));
    must(burgh_wind_set_record(world, record, BURGH_COUNT(record), &failure));
    must(burgh_wind_set_density(world, density, &failure));
}

static void build_air(burgh_world *world) {
    must(burgh_air_install(world, &failure));
    must(burgh_air_set_size(world, 7001.3, &failure));
    build_wind(world);

    burgh_air_settings air;
    burgh_air_settings_init(&air, sizeof air);
    burgh_air_settings_suit_town(&air, 7001.3);
    air.cells = 128;
    air.half_life = 9000.7;
    must(burgh_air_configure(world, 0, &air, &failure));
    memcpy(air.name, "dust", sizeof "dust");
    air.cells = 53;
    air.fade = 333.3;
    must(burgh_air_configure(world, 1, &air, &failure));

    static const burgh_point2 points[] = {{-901.7, 33.1}, {410.3, -720.9}, {655.1, 800.3}};
    for (uint32_t shape = BURGH_SOURCE_POINT; shape <= BURGH_SOURCE_AREA; shape++) {
        must(burgh_air_source_add(world,
                                  BURGH_DEF(burgh_air_source_def, .id = shape,
                                            .shape = (burgh_source_shape)shape, .points = points,
                                            .point_count = shape + 1, .layer = shape % 2,
                                            .grams_per_second = 41.3, .height = 17.9),
                                  &failure));
    }
    must(burgh_air_monitor_add(world,
                               BURGH_DEF(burgh_air_monitor_def, .name = "school",
                                         .place = {100.1, 20.3}, .period = 300.7, .capacity = 16),
                               &failure));
}

static void change_air(burgh_world *world) {
    burgh_air_settings air = {.struct_size = sizeof air};
    (void)burgh_air_settings_get(world, 1, &air);
    air.cells = 70;
    air.unit = 0.07;
    must(burgh_air_configure(world, 1, &air, &failure));
    must(burgh_air_source_move(world, BURGH_SOURCE_LINE, (burgh_point2){-333.3, 777.7}, &failure));
}

static void check_air(burgh_world *world) {
    for (uint32_t layer = 0; layer < 2; layer++) {
        burgh_air_summary air = {.struct_size = sizeof air};
        must(burgh_air_summarise(world, layer, &air, &failure));
        expect(air.updates > 10 && air.total > 0, "something in each layer");
    }
}

/* ---- The same town under plumes, through a dawn ---- */

static void build_plumes(burgh_world *world) {
    burgh_air_settings air;
    burgh_air_settings_init(&air, sizeof air);
    air.model = BURGH_AIR_PLUME;
    air.cells = 45;
    air.half_life = 9000.7;
    air.no2 = true;
    air.background = 7.3;
    must(burgh_air_install(world, &failure));
    must(burgh_air_configure(world, 0, &air, &failure));
    build_town(world);
    burgh_weather_sample hours[5];
    for (int hour = 0; hour < 5; hour++) {
        burgh_weather_sample_init(&hours[hour]);
        hours[hour].seconds = 3600.0 * hour;
        hours[hour].speed = 1.25f * (float)hour;
        hours[hour].from = 71.75f * (float)hour;
        hours[hour].radiation = hour % 2 == 0 ? 0.0f : 411.3f;
    }
    must(burgh_weather_set_record(world, hours, 5, &failure));
    static const burgh_point2 points[] = {{-91.7, 33.1}, {41.3, -72.9}, {65.1, 80.3}};
    for (uint32_t id = 0; id < 9; id++) {
        uint32_t shape = id < 3 ? 0 : 1 + id % 2;
        must(burgh_air_source_add(
            world,
            BURGH_DEF(burgh_air_source_def, .id = id, .shape = (burgh_source_shape)shape,
                      .points = points + (shape == 0 ? id : 0), .point_count = shape + 1,
                      .grams_per_second = 0.13,
                      .height = shape == 0 ? 3.25 + 11.5 * id * id : 12.75 * (shape - 1),
                      .diameter = 1.75 * id, .exit_temperature = 411.1, .exit_velocity = 9.3,
                      .width = 6.1),
            &failure));
    }
    must(burgh_air_monitor_add(world,
                               BURGH_DEF(burgh_air_monitor_def, .name = "roof",
                                         .place = {100.1, 20.3}, .period = 700.7, .height = 9.3),
                               &failure));
}

static void change_plumes(burgh_world *world) {
    must(burgh_air_source_set_rate(world, 4, 0.7, &failure));
    must(burgh_air_source_move(world, 1, (burgh_point2){-33.3, 77.7}, &failure));
}

static void check_plumes(burgh_world *world) {
    burgh_air_place_summary roof = {.struct_size = sizeof roof};
    must(burgh_air_monitor_summarise(world, 0, &roof, &failure));
    expect(roof.hours >= 4 && roof.groups[0] > 0, "hours of plumes at the monitor");
}

/* ---- Two streams of walkers that meet at a door ---- */

static void build_room(burgh_world *world) {
    static const burgh_point2 outline[] = {{0.1, 1.3},    {0.3, 9.1},  {-14.3, 9.7},
                                           {-14.1, -9.3}, {0.7, -9.9}, {0.1, -1.1}};
    must(burgh_wall_add(
        world,
        BURGH_DEF(burgh_wall_def, .id = 1, .points = outline, .point_count = BURGH_COUNT(outline)),
        &failure));
    must(burgh_obstacle_add(
        world, BURGH_DEF(burgh_obstacle_def, .id = 2, .centre = {-3.3, 2.1}, .radius = 0.7F),
        &failure));
}

static void build_crowd(burgh_world *world, burgh_avoidance_model model) {
    must(burgh_walker_install(world, &failure));
    build_room(world);
    burgh_random random = burgh_random_stream(1, burgh_hash_text("crowd"), 0);
    for (int walker = 0; walker < 70; walker++) {
        int side = walker % 2 * 2 - 1;
        burgh_point2 place = draw_place(&random, 3);
        burgh_point2 goal = draw_place(&random, 2);
        burgh_entity entity;
        must(burgh_walker_create(world,
                                 BURGH_DEF(burgh_walker_def, .leave = walker % 3 == 0,
                                           .position = {place.x + 4 * side, place.y},
                                           .goal = {goal.x - 4 * side, goal.y}),
                                 &entity, &failure));
        put(world, entity, "Avoidance", &(burgh_avoidance){.model = (uint8_t)model});
    }
}

static void build_pedestrians(burgh_world *world) {
    build_crowd(world, BURGH_AVOIDANCE_PEDESTRIAN);
}

static void build_orca(burgh_world *world) {
    build_crowd(world, BURGH_AVOIDANCE_ORCA);
}

static void remove_pillar(burgh_world *world) {
    must(burgh_wall_remove(world, 2, &failure));
}

/* ---- Every mover with every merger, and every behaviour that the merger accepts ---- */

static void build_landscape(burgh_world *world) {
    float heights[9 * 9];
    burgh_random random = burgh_random_stream(1, burgh_hash_text("ground"), 0);
    for (uint32_t point = 0; point < BURGH_COUNT(heights); point++) {
        heights[point] = 2 * draw_share(&random);
    }
    must(burgh_ground_set(world,
                          BURGH_DEF(burgh_ground_def, .spacing = 5.3F, .columns = 9, .rows = 9,
                                    .origin = {-21.1, -20.7}, .heights = heights),
                          &failure));
    build_room(world);
    must(burgh_flow_field_define(world,
                                 BURGH_DEF(burgh_flow_field_def, .name = "exit",
                                           .goals = &(burgh_point2){9.1, 3.3}, .goal_count = 1,
                                           .origin = {-20.3, -20.1}, .columns = 44, .rows = 44,
                                           .cell_size = 0.9F),
                                 &failure));

    must(burgh_cell_map_register(
        world, BURGH_DEF(burgh_cell_map_def, .name = "scent", .cells = 8, .size = 50.3), NULL,
        &failure));
    float *scent = burgh_cell_map_edit(world, "scent");
    for (uint32_t cell = 0; cell < 8 * 8; cell++) {
        /* Half are subnormal, which a host may be flushing. */
        uint32_t bits = burgh_random_below(&random, 1U << 23) | (cell < 32 ? 0x3F000000U : 0);
        memcpy(&scent[cell], &bits, sizeof bits);
    }
}

static burgh_steering_part behaviour_part(const burgh_kind_def *kind) {
    static const burgh_parameter subjects[] = {{.name = "map", .text = "scent"},
                                               {.name = "field", .text = "exit"}};
    burgh_steering_part part = {.kind = kind->name};
    for (uint32_t subject = 0; subject < BURGH_COUNT(subjects); subject++) {
        if (burgh_layout_find(&kind->parameters, subjects[subject].name) != NULL) {
            part.parameters = &subjects[subject];
            part.parameter_count = 1;
        }
    }
    return part;
}

static void add_agents(burgh_world *world, const char *asset) {
    burgh_waypoint route[] = {{7.1F, 3.3F, 4.1F, 0}, {-5.3F, 11.9F, 2.3F, 0}};
    burgh_random random = burgh_random_stream(1, burgh_hash_text(asset), 0);
    burgh_entity leader = {0};
    for (int agent = 0; agent < 5; agent++) {
        burgh_point2 place = draw_place(&random, 16);
        burgh_transform transform = {{place.x, place.y, 3 + draw(&random, 1)}, {0, 0, 0, 1}};
        burgh_entity entity;
        must(burgh_entity_create(world, BURGH_NO_ENTITY,
                                 &(burgh_value){BURGH_TRANSFORM, &transform}, 1, &entity,
                                 &failure));
        must(burgh_steering_attach(world, entity, asset, &failure));
        put(world, entity, "DesiredVelocity", &(burgh_vector3){1.1F, 0.3F, 0.1F});
        put(world, entity, "Goal", &(burgh_goal){.position = {11.3, -4.7, 5.1}});
        put(world, entity, "Path", &(burgh_path){.waypoints = {route, 2, 0}});
        put(world, entity, "Leader", &leader);
        leader = entity;
    }
    must(burgh_steering_override(
        world, leader, "mover", &(burgh_parameter){.name = "wrap_size", .number = 40.3}, &failure));
}

/* The behaviours are shared among several assets, so that the urgent ones cannot hide the rest. */
static void add_pairing(burgh_world *world, const char *mover, const char *merger) {
    enum { BEHAVIOURS_EACH = 4 };
    uint32_t next = 0;
    do {
        burgh_steering_part parts[2 + BEHAVIOURS_EACH] = {
            {.role = BURGH_ROLE_MOVER, .kind = mover}, {.role = BURGH_ROLE_MERGER, .kind = merger}};
        uint32_t count = 2;
        while (count < BURGH_COUNT(parts) && burgh_kind_compatible(world, merger, next) != NULL) {
            parts[count++] = behaviour_part(burgh_kind_compatible(world, merger, next++));
        }
        char name[BURGH_NAME_SIZE];
        snprintf(name, sizeof name, "%s_%s_%u", mover, merger, next);
        must(burgh_steering_define(
            world, BURGH_DEF(burgh_steering_def, .name = name, .parts = parts, .part_count = count),
            &failure));
        add_agents(world, name);
    } while (burgh_kind_compatible(world, merger, next) != NULL);
}

static void build_steering(burgh_world *world) {
    build_landscape(world);
    for (uint32_t one = 0; burgh_kind_at(world, one) != NULL; one++) {
        for (uint32_t other = 0; burgh_kind_at(world, other) != NULL; other++) {
            const burgh_kind_def *mover = burgh_kind_at(world, one);
            const burgh_kind_def *merger = burgh_kind_at(world, other);
            if (mover->role == BURGH_ROLE_MOVER && merger->role == BURGH_ROLE_MERGER) {
                add_pairing(world, mover->name, merger->name);
            }
        }
    }
}

/* A game loop's uneven frames. The part of a tick that is left over goes into the state. */
static void run_frames(burgh_world *world) {
    remove_pillar(world);
    burgh_driver driver = {0};
    for (int frame = 0; frame < 10; frame++) {
        must(burgh_world_advance(world, &driver, 0.07, &failure));
    }
    must(
        burgh_world_reseed(world, burgh_hash_bytes(&driver.fraction, sizeof(double), 0), &failure));
}

const scenario scenarios[] = {{"town", 0, 800, build_town, extend_town, check_town},
                              {"air", 0, 6000, build_air, change_air, check_air},
                              {"plumes", 40.3, 170, build_plumes, change_plumes, check_plumes},
                              {"pedestrians", 0, 15, build_pedestrians, remove_pillar, NULL},
                              {"orca", 0.1, 40, build_orca, remove_pillar, NULL},
                              {"steering", 0.1, 6, build_steering, run_frames, NULL},
                              {"traffic", 0, 1450, build_traffic, extend_town, check_traffic}};
const uint32_t scenario_count = BURGH_COUNT(scenarios);
