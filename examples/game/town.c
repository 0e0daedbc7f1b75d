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
    life.floor_area = 12;
    life.pet_share = 0.5F;
    life.work_start = life.school_start = 9;
    life.work_hours = life.school_hours = 4;
    life.start_spread = 1.2F;
    life.walking_speed = 0.7F;
    life.errand_share = 1;
    life.clean_way_share = 1;
    return burgh_daily_life_configure(world, &life, error);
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

burgh_status town_create(town *place, burgh_error *error) {
    *place = (town){.driver = {.max_ticks = 256}};
    TRY(burgh_world_create(BURGH_DEF(burgh_world_def, .seed = 1), &place->world, error));
    burgh_world *world = place->world;
    TRY(burgh_town_install(world, error));
    TRY(make_life_busy(world, error));
    TRY(start_air(world, error));
    TRY(burgh_town_start_at(world, FIRST_HOUR, error));
    TRY(burgh_events_subscribe(world, burgh_component_find(world, "TripEvent"), error));
    const burgh_term terms[] = {{burgh_component_find(world, "Person"), BURGH_ANY},
                                {burgh_component_find(world, "Pet"), BURGH_ANY},
                                {burgh_component_find(world, "Unspawned"), BURGH_WITHOUT}};
    return burgh_query_register(world, terms, BURGH_COUNT(terms), &place->out_of_doors, error);
}

void town_destroy(town *place) {
    burgh_world_destroy(place->world);
    place->world = NULL;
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

typedef struct smoke_count {
    const town *place;
    uint32_t residents;
} smoke_count;

static void count_if_in_smoke(const burgh_inhabitant *inhabitant, void *context) {
    smoke_count *count = context;
    count->residents += inhabitant->occupation != BURGH_OCCUPATION_PET &&
                        town_is_smoky_at(count->place, inhabitant->position);
}

burgh_status town_take_census(const town *place, census *count, burgh_error *error) {
    smoke_count in_smoke = {place, 0};
    TRY(burgh_inhabitants_each(place->world, count_if_in_smoke, &in_smoke, error));
    *count = (census){.summary.struct_size = sizeof count->summary,
                      .exposure.struct_size = sizeof count->exposure,
                      .in_smoke = in_smoke.residents};
    TRY(burgh_town_summarise(place->world, &count->summary, error));
    return burgh_exposure_summarise(place->world, 0, &count->exposure, error);
}
