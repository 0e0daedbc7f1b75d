/* Sets up the world, and asks it how the residents are doing. */
#include "town.h"

#include <math.h>

#define AIR_METRES 512
#define FIRST_HOUR 8

/* A real town's streets are empty for most of the day. These people live close together,
 * keep all sorts of hours, and are in no hurry. */
static burgh_status make_life_busy(burgh_world *world, burgh_error *error) {
    burgh_daily_life_settings life = {.struct_size = sizeof life};
    burgh_daily_life_settings_get(world, &life);
    life.floor_area = life.resident_area = life.job_area = 12;
    life.pet_share = 0.5F;
    life.work_start = life.school_start = 9;
    life.work_hours = life.school_hours = 4;
    life.start_spread = 1.2F;
    life.walking_speed = 0.7F;
    life.errand_share = 1;
    life.clean_way_share = 1;
    TRY(burgh_daily_life_configure(world, &life, error));
    static const burgh_activity late_shift[] = {
        {BURGH_ACTIVITY_SHOP, .start = 11, .hours = 1, .spread = 1.2F},
        {BURGH_ACTIVITY_WORK, .start = 19, .hours = 6, .spread = 1}};
    return burgh_routine_define(
        world,
        BURGH_DEF(burgh_routine_def, .name = "late shift", .activities = late_shift,
                  .activity_count = BURGH_COUNT(late_shift),
                  .occupations = 1 << BURGH_OCCUPATION_WORKER, .share = 0.15F),
        error);
}

/* The town would fit the air to what has been built, and nothing has been yet. */
static burgh_status start_air(burgh_world *world, burgh_error *error) {
    burgh_air_settings air = {.struct_size = sizeof air};
    burgh_air_settings_get(world, 0, &air);
    air.cells = AIR_CELLS;
    air.diffusivity = 2;
    air.statistics = false;
    TRY(burgh_air_set_size(world, AIR_METRES, error));
    TRY(burgh_air_configure(world, 0, &air, error));
    return burgh_town_start_air(world, error);
}

/* The land is small, so people take to wheels for trips that they would really walk. */
burgh_status town_start_traffic(town *place, burgh_error *error) {
    burgh_town_traffic_settings traffic;
    burgh_town_traffic_settings_init(&traffic, sizeof traffic);
    traffic.car_share = 0.6F;
    traffic.bicycle_share = 0.2F;
    traffic.walking_distance = 100;
    traffic.outside_scale = 0;
    return burgh_town_start_traffic(place->world, &traffic, error);
}

burgh_status town_create(town *place, burgh_error *error) {
    *place = (town){.driver = {.max_ticks = 256}};
    TRY(burgh_world_create(BURGH_DEF(burgh_world_def, .seed = 1), &place->world, error));
    burgh_world *world = place->world;
    TRY(burgh_town_traffic_install(world, error));
    static const burgh_field last_id = {
        .name = "last", .type = BURGH_TYPE_UINT64, .size = sizeof(uint64_t)};
    TRY(burgh_resource_register(world,
                                BURGH_DEF(burgh_resource_def, .name = "game.ids",
                                          .layout = {last_id.size, 1, &last_id, NULL}),
                                &place->ids, error));
    TRY(health_install(place, error));
    TRY(make_life_busy(world, error));
    TRY(start_air(world, error));
    TRY(burgh_town_start_at(world, FIRST_HOUR, error));
    TRY(town_start_traffic(place, error));
    TRY(burgh_events_subscribe(world, burgh_component_find(world, "TripEvent"), error));
    const burgh_term in_lanes[] = {
        {burgh_component_find(world, BURGH_VEHICLE_COMPONENT), BURGH_READ},
        {burgh_component_find(world, BURGH_PARKED_COMPONENT), BURGH_WITHOUT}};
    TRY(burgh_query_register(world, in_lanes, BURGH_COUNT(in_lanes), &place->driving, error));
    const burgh_term terms[] = {{burgh_component_find(world, "Person"), BURGH_ANY},
                                {burgh_component_find(world, "Pet"), BURGH_ANY},
                                {burgh_component_find(world, "Unspawned"), BURGH_WITHOUT}};
    return burgh_query_register(world, terms, BURGH_COUNT(terms), &place->out_of_doors, error);
}

void town_destroy(town *place) {
    burgh_world_destroy(place->world);
    place->world = NULL;
}

uint64_t town_next_id(const town *place) {
    return *(const uint64_t *)burgh_resource_get(place->world, place->ids) + 1;
}

uint64_t town_take_id(town *place) {
    return ++*(uint64_t *)burgh_resource_edit(place->world, place->ids);
}

burgh_status town_turn_wind(town *place, burgh_error *error) {
    burgh_wind_settings wind = {.struct_size = sizeof wind};
    burgh_wind_settings_get(place->world, &wind);
    wind.from = fmod(wind.from + 45, 360);
    return burgh_wind_configure(place->world, &wind, error);
}

bool town_is_smoky_at(const town *place, burgh_point2 point) {
    float concentration;
    return burgh_air_sample(place->world, 0, &point, 0, 1, &concentration, NULL) == BURGH_OK &&
           concentration > SMOKY;
}

typedef struct roll_call {
    const town *place;
    burgh_component no_work;
    census *count;
} roll_call;

static void count_resident(const burgh_inhabitant *inhabitant, void *context) {
    const roll_call *roll = context;
    if (inhabitant->occupation != BURGH_OCCUPATION_PET) {
        bool is_in_smoke = town_is_smoky_at(roll->place, inhabitant->position);
        roll->count->in_smoke += is_in_smoke;
        roll->count->thriving +=
            !is_in_smoke && !town_is_sick(roll->place, inhabitant->record) &&
            !burgh_entity_has(roll->place->world, inhabitant->record, roll->no_work);
    }
}

burgh_status town_take_census(const town *place, census *count, burgh_error *error) {
    *count = (census){.summary.struct_size = sizeof count->summary,
                      .sick = burgh_query_count(place->world, place->sick)};
    roll_call roll = {place, burgh_component_find(place->world, BURGH_NO_WORK_COMPONENT), count};
    TRY(burgh_inhabitants_each(place->world, count_resident, &roll, error));
    return burgh_town_summarise(place->world, &count->summary, error);
}
