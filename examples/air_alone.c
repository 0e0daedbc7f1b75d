/* Air alone, in a host's loop: no town and no entities, only a fire and the wind. */
#include <burgh/field.h>

#include <stdio.h>

#define MAP_METRES 5000
#define FRAME_SECONDS (1.0 / 60)
#define PACE 60    /* Simulated seconds in a real one. */
#define FRAMES 600 /* So ten minutes pass. */

static const burgh_point2 fire = {-1000, 0};

static bool light_fire(burgh_world *world, burgh_error *error) {
    burgh_air_settings air;
    burgh_air_settings_init(&air, sizeof air);
    burgh_air_settings_suit_town(&air, MAP_METRES);
    burgh_wind_settings wind;
    burgh_wind_settings_init(&wind, sizeof wind);
    wind.speed = 3;
    wind.from = 270;
    const burgh_air_source_def source = {sizeof source, .id = 1, .points = &fire, .point_count = 1,
                                         .grams_per_second = 5};
    return !burgh_air_install(world, error) && !burgh_air_set_size(world, MAP_METRES, error) &&
           !burgh_air_configure(world, 0, &air, error) &&
           !burgh_wind_configure(world, &wind, error) &&
           !burgh_air_source_add(world, &source, error);
}

/* The driver carries the part of a tick that is left over from one frame to the next. */
static bool run_frames(burgh_world *world, burgh_error *error) {
    burgh_driver driver = {.max_ticks = 16};
    for (int frame = 0; frame < FRAMES; frame++) {
        if (burgh_world_advance(world, &driver, FRAME_SECONDS * PACE, error)) {
            return false;
        }
    }
    return true;
}

/* A character is 35 m wide and 40 m high. */
static bool draw_plume(const burgh_world *world, burgh_error *error) {
    for (int row = 4; row >= -4; row--) {
        burgh_point2 places[64];
        float concentrations[BURGH_COUNT(places)];
        for (uint32_t column = 0; column < BURGH_COUNT(places); column++) {
            places[column] = (burgh_point2){fire.x - 140 + 35.0 * column, fire.y + 40.0 * row};
        }
        if (burgh_air_sample(world, 0, places, 0, BURGH_COUNT(places), concentrations, error)) {
            return false;
        }
        for (uint32_t column = 0; column < BURGH_COUNT(places); column++) {
            float value = concentrations[column];
            putchar(" .:*#"[(value > 2) + (value > 15) + (value > 40) + (value > 70)]);
        }
        putchar('\n');
    }
    return true;
}

static bool measure(const burgh_world *world, burgh_error *error) {
    const burgh_point2 places[] = {{fire.x + 1000, fire.y}, {fire.x - 1000, fire.y}};
    float concentrations[2];
    if (burgh_air_sample(world, 0, places, 0, 2, concentrations, error)) {
        return false;
    }
    printf("A kilometre downwind: %.0f ug/m3. Upwind: %.0f.\n", concentrations[0],
           concentrations[1]);
    return true;
}

int main(void) {
    burgh_world *world;
    burgh_error error;
    bool ran = !burgh_world_create(NULL, &world, &error) && light_fire(world, &error) &&
               run_frames(world, &error) && draw_plume(world, &error) && measure(world, &error);
    if (!ran) {
        fprintf(stderr, "%s\n", error.message);
    }
    burgh_world_destroy(world);
    return ran ? 0 : 1;
}
