/* A resident chooses how to go while it gets ready. If it rides, the walk to the road is a leg of a
 * plan, which ends outside. There it boards, and where it gets off it steps out as from a door. */
#include "town/travel/travel.h"

#include "ecs/poses.h"
#include "town/trips/trips.h"

/* Metres of straight line that each mode covers in a second, as people reckon in choosing. */
static const double paces[] = {
    [BURGH_TRAVEL_WALK] = 1.0, [BURGH_TRAVEL_BICYCLE] = 2.8, [BURGH_TRAVEL_CAR] = 5.5};

static burgh_vehicle_kind kind_of(const burgh_ride *ride) {
    return ride->mode == BURGH_TRAVEL_CAR ? BURGH_VEHICLE_CAR : BURGH_VEHICLE_BICYCLE;
}

static burgh_point2 place_of(const burgh_world *world, const burgh_town_ids *town,
                             burgh_entity entity) {
    const burgh_building_row *building =
        burgh_town_map_building_of(world, town, burgh_resource_get(world, town->map), entity);
    const burgh_transform *place = burgh_entity_get(world, entity, BURGH_TRANSFORM);
    return building != NULL ? building->door
                            : (place != NULL ? burgh_ground_point(place) : (burgh_point2){0, 0});
}

/* A draw that an entity keeps for life. */
static double lasting_draw(const burgh_world *world, burgh_entity entity, const char *purpose) {
    burgh_random random = burgh_random_stream(burgh_world_seed(world), burgh_hash_text(purpose),
                                              burgh_entity_key(entity));
    return burgh_random_unit(&random);
}

/* It goes by the person and the distance alone, so people come back the way that they went. */
static burgh_travel_mode own_means(const burgh_world *world, const burgh_travel_ids *ids,
                                   burgh_entity record, double metres) {
    const burgh_town_traffic_settings *settings =
        &((const burgh_travel *)burgh_resource_get(world, ids->travel))->settings;
    const burgh_traits *traits = burgh_entity_get(world, record, ids->town.traits);
    burgh_entity household = burgh_linked(world, record, BURGH_OWNER);
    bool drives = lasting_draw(world, household, "town.car") < settings->car_share &&
                  (traits == NULL || traits->occupation != BURGH_OCCUPATION_PUPIL);
    bool cycles = lasting_draw(world, household, "town.bicycle") < settings->bicycle_share;
    double keenness = 0.5 + lasting_draw(world, record, "town.keenness");
    if (metres <= settings->walking_distance * keenness || !(drives || cycles)) {
        return BURGH_TRAVEL_WALK;
    }
    return cycles && (!drives || metres <= settings->cycling_distance * keenness)
               ? BURGH_TRAVEL_BICYCLE
               : BURGH_TRAVEL_CAR;
}

/* Fills in the mode, and for a ride where it gets on and off. */
static burgh_status choose_ride(burgh_world *world, const burgh_travel_ids *ids,
                                burgh_entity record, const burgh_point2 ends[2], burgh_ride *ride,
                                burgh_point2 *stop, burgh_error *error) {
    burgh_traffic_context context;
    BURGH_TRY(burgh_traffic_open(world, &context, error));
    double metres = burgh_point2_distance(ends[0], ends[1]), seconds = metres / paces[0];
    ride->mode = (uint8_t)own_means(world, ids, record, metres);
    if (ride->mode != BURGH_TRAVEL_WALK) {
        burgh_road_spot spots[2];
        double walk = 0;
        BURGH_TRY(burgh_network_find_main(world, context.traffic, kind_of(ride), error));
        for (int end = 0; end < 2; end++) {
            const burgh_spot_wish wish = {ends[end], {0, 0}, kind_of(ride), 1000};
            spots[end] = burgh_spot_find(context.traffic, wish);
            walk += spots[end].road != BURGH_NO_ROAD
                        ? burgh_point2_distance(spots[end].point, ends[end])
                        : metres;
        }
        double riding = walk / paces[0] +
                        burgh_point2_distance(spots[0].point, spots[1].point) / paces[ride->mode];
        ride->mode = riding < seconds ? ride->mode : BURGH_TRAVEL_WALK;
        seconds = BURGH_MIN(riding, seconds);
        *stop = spots[0].point;
        ride->end[0] = (float)spots[1].point.x;
        ride->end[1] = (float)spots[1].point.y;
    }
    burgh_bus_offer offer;
    if (burgh_bus_offer_find(&context, ends[0], ends[1], paces[0], &offer) &&
        offer.seconds < seconds) {
        *ride = (burgh_ride){.line = offer.line,
                             .from = (uint16_t)offer.from,
                             .to = (uint16_t)offer.to,
                             .mode = BURGH_TRAVEL_BUS};
        *stop = offer.stop;
    }
    return BURGH_OK;
}

static burgh_status head_for_stop(burgh_world *world, const burgh_town_ids *town,
                                  burgh_entity creature, burgh_point2 stop, burgh_ride *ride,
                                  burgh_error *error) {
    const burgh_transform place = {{stop.x, stop.y, 0}, {0, 0, 0, 1}};
    const burgh_value values[] = {{BURGH_TRANSFORM, &place},
                                  {BURGH_OWNER, &creature},
                                  {burgh_travel_find(world)->stop, NULL}};
    BURGH_TRY(burgh_entity_create(world, BURGH_NO_ENTITY, values, BURGH_COUNT(values), &ride->stop,
                                  error));
    burgh_trip_leg leg = {ride->stop, BURGH_TRIP_FOREVER, BURGH_LEG_OUTSIDE, 0};
    const burgh_trip_plan_state plan = {.legs = {&leg, 1, 0}, .begun = 1, .stage = BURGH_GOING};
    ride->goal = burgh_linked(world, creature, town->pets.target);
    ride->stage = BURGH_RIDE_TO_VEHICLE;
    return burgh_entity_set(world, burgh_linked(world, creature, BURGH_OWNER), town->plan, &plan,
                            error);
}

static burgh_status decide(burgh_world *world, const burgh_town_ids *town, burgh_entity creature,
                           burgh_error *error) {
    const burgh_travel_ids *ids = burgh_travel_find(world);
    burgh_entity record = burgh_linked(world, creature, BURGH_OWNER);
    burgh_entity target = burgh_linked(world, creature, town->pets.target);
    const burgh_trip_source *source = burgh_entity_get(world, creature, town->pets.trip_source);
    const burgh_town_settings *settings = burgh_resource_get(world, town->settings);
    burgh_ride ride = {0};
    burgh_point2 stop = {0, 0};
    if (burgh_entity_has(world, target, town->building) &&
        burgh_entity_has(world, source->building, town->building) &&
        burgh_entity_alive(world, record) && !burgh_entity_has(world, record, town->stroll) &&
        !burgh_entity_has(world, record, town->plan) &&
        !(settings->host_parts & (BURGH_TOWN_MOVEMENT | BURGH_TOWN_ROUTING))) {
        const burgh_point2 ends[] = {place_of(world, town, source->building),
                                     place_of(world, town, target)};
        BURGH_TRY(choose_ride(world, ids, record, ends, &ride, &stop, error));
    }
    bool rides = ride.mode != BURGH_TRAVEL_WALK;
    BURGH_TRY(rides ? head_for_stop(world, town, creature, stop, &ride, error) : BURGH_OK);
    BURGH_TRY(burgh_entity_set(world, creature, ids->ride, &ride, error));
    ((burgh_travel *)burgh_resource_edit(world, ids->travel))->trips[ride.mode]++;
    return rides ? burgh_entity_set(world, creature, town->pets.target, &ride.stop, error)
                 : BURGH_OK;
}

/* Takes a creature off the street. Stepping out gives it back all that this takes. */
static burgh_status hide(burgh_world *world, const burgh_town_ids *town, burgh_entity creature,
                         burgh_error *error) {
    const burgh_component taken[] = {town->steering, town->desired_velocity, town->avoidance,
                                     town->pause};
    BURGH_TRY(burgh_entity_set(world, creature, town->pets.unspawned, NULL, error));
    for (uint32_t index = 0; index < BURGH_COUNT(taken); index++) {
        BURGH_TRY(burgh_entity_remove(world, creature, taken[index], error));
    }
    return burgh_entity_remove(world, burgh_linked(world, creature, BURGH_OWNER), town->plan,
                               error);
}

static burgh_status board(burgh_world *world, const burgh_town_ids *town, burgh_entity creature,
                          burgh_error *error) {
    const burgh_travel_ids *ids = burgh_travel_find(world);
    burgh_ride ride = *(const burgh_ride *)burgh_entity_get(world, creature, ids->ride);
    const burgh_trip_plan_state *plan =
        burgh_entity_get(world, burgh_linked(world, creature, BURGH_OWNER), town->plan);
    if (ride.stage != BURGH_RIDE_TO_VEHICLE || plan == NULL || plan->stage != BURGH_WAITING ||
        !burgh_entity_equal(burgh_linked(world, creature, town->pets.target), ride.stop)) {
        return BURGH_OK;
    }
    BURGH_TRY(hide(world, town, creature, error));
    BURGH_TRY(burgh_entity_set(world, creature, town->pets.target, &ride.goal, error));
    ride.stage = ride.mode == BURGH_TRAVEL_BUS ? BURGH_RIDE_WAITING : BURGH_RIDE_RIDING;
    const burgh_vehicle_trip_def drive = {.struct_size = sizeof drive,
                                          .kind = kind_of(&ride),
                                          .rider = creature,
                                          .from = place_of(world, town, ride.stop),
                                          .to = {ride.end[0], ride.end[1]}};
    burgh_entity vehicle = BURGH_NO_ENTITY;
    burgh_status status = ride.mode == BURGH_TRAVEL_BUS
                              ? burgh_bus_wait(world, creature, ride.line, ride.from, ride.to, NULL)
                              : burgh_vehicle_send(world, &drive, &vehicle, NULL);
    /* Its line has gone, say. */
    ride.stage = status == BURGH_OK ? ride.stage : BURGH_RIDE_ON_FOOT;
    BURGH_TRY(burgh_entity_set(world, creature, ids->ride, &ride, error));
    if (status != BURGH_OK) {
        return burgh_entity_set(world, creature, town->pets.trip_source,
                                &(burgh_trip_source){.delay = 1}, error);
    }
    if (!burgh_is_entity(vehicle)) {
        return BURGH_OK;
    }
    BURGH_TRY(burgh_entity_set(world, creature, town->pets.current_transport, &vehicle, error));
    return burgh_entity_remove(world, creature, BURGH_TRANSFORM, error);
}

static void serve(burgh_job *job, const burgh_travel_ids *ids, burgh_query query,
                  burgh_entity_function *function) {
    burgh_error error = {{0}};
    burgh_status status =
        burgh_town_for_each(burgh_job_world(job), &ids->town, query, function, &error);
    if (status != BURGH_OK) {
        burgh_job_fail(job, status, error.message);
    }
}

static void choose_modes(burgh_job *job, void *context) {
    serve(job, context, ((const burgh_travel_ids *)context)->undecided, decide);
}

static void board_vehicles(burgh_job *job, void *context) {
    serve(job, context, ((const burgh_travel_ids *)context)->at_stops, board);
}

/* A move of house starts a creature's trip again, and the vehicle goes on without it. */
static bool is_off_the_street(const burgh_world *world, const burgh_town_ids *town,
                              burgh_entity creature) {
    return burgh_entity_has(world, creature, town->pets.unspawned) &&
           !burgh_entity_has(world, creature, town->pets.trip_source);
}

static void hear_vehicles(burgh_job *job, void *context) {
    const burgh_travel_ids *ids = context;
    const burgh_pet_ids *pets = &ids->town.pets;
    const burgh_world *world = burgh_job_world(job);
    const burgh_vehicle_event *events = burgh_job_read(job, ids->vehicle_event);
    for (uint32_t row = 0; row < burgh_job_count(job); row++) {
        const burgh_vehicle_event *event = &events[row];
        burgh_ride *ride = burgh_job_write_entity(job, event->rider, ids->ride);
        if (ride == NULL || ride->stage < BURGH_RIDE_WAITING) {
            continue;
        }
        burgh_commands *commands = burgh_job_commands(job, row);
        bool is_there = is_off_the_street(world, &ids->town, event->rider);
        if (is_there && event->outcome == BURGH_PASSENGER_BOARDED) {
            ride->stage = BURGH_RIDE_RIDING;
            burgh_commands_set(commands, event->rider, pets->current_transport, &event->vehicle);
            burgh_commands_remove(commands, event->rider, BURGH_TRANSFORM);
            continue;
        }
        ride->stage = BURGH_RIDE_ON_FOOT;
        burgh_commands_remove(commands, event->rider, pets->current_transport);
        burgh_point2 end = event->place;
        if (is_there) {
            const burgh_transform place = {{end.x, end.y, burgh_ground_height_at(world, end)},
                                           {0, 0, 0, 1}};
            burgh_commands_set(commands, event->rider, BURGH_TRANSFORM, &place);
            burgh_commands_set(commands, event->rider, pets->trip_source,
                               &(burgh_trip_source){.delay = 1});
        }
    }
}

burgh_transform burgh_place_or_ride(const burgh_world *world, burgh_entity entity) {
    const burgh_transform *stored = burgh_entity_get(world, entity, BURGH_TRANSFORM);
    const burgh_travel_ids *ids = stored == NULL ? burgh_travel_find(world) : NULL;
    const burgh_ride *ride = ids != NULL ? burgh_entity_get(world, entity, ids->ride) : NULL;
    burgh_transform place = {.rotation.w = 1};
    if (ride != NULL &&
        !burgh_vehicle_place(world, &ids->traffic,
                             burgh_linked(world, entity, ids->town.pets.current_transport),
                             &place)) {
        /* The host has destroyed its vehicle. */
        stored = burgh_entity_get(world, ride->stop, BURGH_TRANSFORM);
    }
    return stored != NULL ? *stored : place;
}

static void pose_riders(burgh_job *job, burgh_transform *poses) {
    const burgh_world *world = burgh_job_world(job);
    const burgh_entity *vehicles =
        burgh_job_read(job, burgh_town_find(world)->pets.current_transport);
    for (uint32_t row = 0; vehicles != NULL && row < burgh_job_count(job); row++) {
        if (!burgh_entity_has(world, vehicles[row], burgh_traffic_ids_of(world)->vehicle) ||
            !burgh_entity_pose(world, vehicles[row], &poses[row])) {
            poses[row] = burgh_place_or_ride(world, burgh_job_entity(job, row));
        }
    }
}

#define UNDECIDED(ids, pets)                                                                       \
    BURGH_TERMS({(pets)->person, BURGH_READ}, {(pets)->trip_source, BURGH_READ},                   \
                {(ids)->ride, BURGH_WITHOUT}, BURGH_IN_PLAY)
#define AT_STOPS(ids, pets)                                                                        \
    BURGH_TERMS({(ids)->ride, BURGH_READ}, {(ids)->town.pause, BURGH_READ}, BURGH_IN_PLAY)

burgh_status burgh_rides_register(burgh_world *world, burgh_travel_ids *ids, burgh_error *error) {
    const burgh_pet_ids *pets = &ids->town.pets;
    ids->traffic = *burgh_traffic_ids_of(world);
    const burgh_query_row queries[] = {
        {&ids->undecided, UNDECIDED(ids, pets)},
        {&ids->at_stops, AT_STOPS(ids, pets)},
        {&ids->riders,
         BURGH_TERMS({ids->ride, BURGH_READ}, {pets->trip_source, BURGH_WITHOUT}, BURGH_IN_PLAY)}};
    BURGH_TRY(burgh_install_queries(world, queries, BURGH_COUNT(queries), error));
    BURGH_TRY(burgh_pose_source_add(world, (burgh_pose_source){ids->ride, pose_riders}, error));
    const burgh_system_def systems[] = {
        {.name = "town.choose_modes",
         .function = choose_modes,
         .flags = BURGH_SYSTEM_BETWEEN_TICKS,
         UNDECIDED(ids, pets)},
        {.name = "town.board",
         .function = board_vehicles,
         .flags = BURGH_SYSTEM_BETWEEN_TICKS,
         AT_STOPS(ids, pets)},
        {.name = "town.hear_vehicles",
         .function = hear_vehicles,
         .flags = BURGH_SYSTEM_SERIAL,
         .before = "town.reset_trips",
         BURGH_TERMS({BURGH_EVENT, BURGH_READ}, {ids->vehicle_event, BURGH_READ},
                     {ids->ride, BURGH_LOOKUP | BURGH_WRITE}, {ids->town.ground, BURGH_RESOURCE})}};
    return burgh_install_systems(world, systems, BURGH_COUNT(systems), ids, sizeof *ids, error);
}
