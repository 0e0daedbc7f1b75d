/* What joins a town to the traffic layer: its roads, its residents' rides, and their fumes. */
#ifndef BURGH_TOWN_TRAVEL_TRAVEL_H
#define BURGH_TOWN_TRAVEL_TRAVEL_H

#include <burgh/town_traffic.h>

#include "town/contents.h"
#include "town/map/map.h"
#include "traffic/traffic.h"

#define BURGH_TRAVEL_MODES 4

/* The resource "town.travel". */
typedef struct burgh_travel {
    burgh_town_traffic_settings settings;
    uint64_t trips[BURGH_TRAVEL_MODES];
    double seconds[BURGH_TRAVEL_MODES];
    double doses[BURGH_TRAVEL_MODES]; /* Micrograms a cubic metre, times seconds. */
    uint64_t emitted_at;              /* The tick at which the streets' rates were last set. */
    burgh_extent bounds;              /* Of the streets that cars have had. It only grows. */
    bool started;
} burgh_travel;

typedef enum burgh_ride_stage {
    BURGH_RIDE_ON_FOOT, /* For the rest of the trip. */
    BURGH_RIDE_TO_VEHICLE,
    BURGH_RIDE_WAITING,
    BURGH_RIDE_RIDING
} burgh_ride_stage;

/* "TownRide", on each resident's creature once it has chosen how to go. */
typedef struct burgh_ride {
    burgh_entity goal; /* Its Target, while that is `stop`. */
    burgh_entity stop; /* An entity that stands where it gets on. */
    uint64_t line;
    float end[2]; /* Where it is to drive or cycle to. */
    uint16_t from, to;
    uint8_t mode, stage;
} burgh_ride;

/* The resource "town.travel.setup", and the context of the systems. */
typedef struct burgh_travel_ids {
    burgh_town_ids town;
    burgh_traffic_ids traffic;
    burgh_resource travel;
    burgh_component ride, stop, vehicle_event;
    burgh_query undecided, at_stops, riders;
} burgh_travel_ids;

/* NULL unless the town's traffic has been started. */
const burgh_travel_ids *burgh_travel_find(const burgh_world *world);

/* The last step of a commit that has touched streets. It does nothing in a town without traffic. */
burgh_status burgh_travel_follow_map(burgh_world *world, burgh_town_map *map, burgh_error *error);

/* Brings the traffic layer's roads in line with the streets, which differ only within the boxes. */
burgh_status burgh_travel_lay_roads(burgh_world *world, const burgh_town_map *map,
                                    burgh_travel *travel, const burgh_list *boxes,
                                    burgh_error *error);

/* Silences the streets that emit at an assumed rate: those with the ids, or with NULL all. */
burgh_status burgh_travel_take_over_air(burgh_world *world, const burgh_travel_ids *ids,
                                        const burgh_list *streets, burgh_error *error);

/* Sets every street's rate from what has been emitted on it since that was last done, unless that
 * was too lately. */
burgh_status burgh_travel_feed_air(burgh_world *world, const burgh_travel_ids *ids,
                                   burgh_error *error);

/* Counts the air that travellers breathe now, as if for so many seconds. */
burgh_status burgh_travel_breathe(burgh_world *world, const burgh_travel_ids *ids, double seconds,
                                  burgh_error *error);

burgh_status burgh_rides_register(burgh_world *world, burgh_travel_ids *ids, burgh_error *error);

#endif
