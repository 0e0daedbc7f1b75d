/* The game's town and its rules. Nothing here knows of SDL. The world holds the whole map, and the
 * game keeps no copy of it. */
#ifndef GAME_TOWN_H
#define GAME_TOWN_H

#include <burgh/burgh.h>

/* Passes a failure on to the caller. The message is already in the error. */
#define TRY(call)                                                                                  \
    do {                                                                                           \
        burgh_status tried = (call);                                                               \
        if (tried != BURGH_OK) {                                                                   \
            return tried;                                                                          \
        }                                                                                          \
    } while (0)

#define LAND_WIDTH 480 /* Metres, centred on the origin. */
#define LAND_HEIGHT 240
#define AIR_CELLS 128
#define SMOKY 25.0 /* Micrograms a cubic metre. */
#define RESIDENTS_PER_PLANT 2000
#define GOAL_RESIDENTS 4000
#define FIRST_LEVELS 3
#define MOST_LEVELS 6

typedef struct town {
    burgh_world *world;
    burgh_driver driver;
    burgh_query out_of_doors; /* People and pets. */
    burgh_query driving;
    burgh_query sick;
    burgh_resource ids; /* The last id given out, which a save must keep. */
} town;

typedef struct census {
    burgh_town_summary summary;
    uint32_t in_smoke; /* Residents, at this moment. */
    uint32_t sick;
    uint32_t thriving; /* Those who are well, out of the smoke, and not looking for work. */
} census;

/* Makes bare land, in the morning. Call town_destroy even if it fails. */
burgh_status town_create(town *place, burgh_error *error);
void town_destroy(town *place);

/* It is no error to call it again. */
burgh_status town_start_traffic(town *place, burgh_error *error);

/* Streets, buildings and households take their ids from one count. */
uint64_t town_next_id(const town *place);
uint64_t town_take_id(town *place);

/* Turns the wind an eighth of the way round, clockwise. */
burgh_status town_turn_wind(town *place, burgh_error *error);

bool town_is_smoky_at(const town *place, burgh_point2 point);
burgh_status town_take_census(const town *place, census *count, burgh_error *error);

/* health.c */
burgh_status health_install(town *place, burgh_error *error);
bool town_is_sick(const town *place, burgh_entity resident);

#endif
