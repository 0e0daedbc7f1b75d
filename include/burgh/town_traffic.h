/** @file
 * Traffic in a town: its streets become the roads of traffic.h, its residents choose how to go,
 * and what the vehicles emit takes the place of the rates that are assumed for streets. A street
 * emits at the rate of the period just gone: about 4 minutes under cells, and 15 under plumes.
 *
 * A resident who rides keeps its creature. That walks to the road, is Unspawned while it waits or
 * rides, and has a CurrentTransport of its own: the vehicle. While it rides it has the
 * vehicle's pose, and no Transform. Then it steps out again and walks on.
 * TrafficEvents name the creature as their rider. The town's roads have ids from
 * 0xB000000000000000 up, and the id of a street as their `street`. */
#ifndef BURGH_TOWN_TRAFFIC_H
#define BURGH_TOWN_TRAFFIC_H

#include <burgh/town.h>
#include <burgh/traffic.h>

#ifdef __cplusplus
extern "C" {
#endif

/** Installs the town, the traffic layer and what joins them, as a program must before it loads a
 * save with traffic. It starts nothing. */
BURGH_API burgh_status burgh_town_traffic_install(burgh_world *world, burgh_error *error);

/** How residents choose. Distances are straight lines, and each person's differ from these means
 * by up to a half. */
typedef struct burgh_town_traffic_settings {
    uint32_t struct_size;
    float car_share;        /**< Of households, those with a car for each adult. Default 0.7. */
    float bicycle_share;    /**< Of households, those with bicycles. Default 0.4. */
    float walking_distance; /**< Metres up to which people walk. Default 600. */
    float cycling_distance; /**< Metres up to which they would rather cycle. Default 1500. */
    /** A factor on the traffic from outside, which comes where a through road ends towards the
     * map's edge, by that street's `vehicles_per_day`. 0 to 10. Default 1. */
    float outside_scale;
} burgh_town_traffic_settings;

/** Writes the defaults into `size` bytes: pass the size of the struct. */
BURGH_API void burgh_town_traffic_settings_init(burgh_town_traffic_settings *settings, size_t size);

/** The settings' fields, with their ranges and defaults. */
BURGH_API const burgh_layout *burgh_town_traffic_settings_layout(void);

/** Fills in the settings in force. False unless the town's traffic has been started. */
BURGH_API bool burgh_town_traffic_settings_get(const burgh_world *world,
                                               burgh_town_traffic_settings *settings);

/** Installs, commits and starts the traffic, or changes its settings. NULL settings are the
 * defaults. From then on each commit keeps the roads in line with the streets. Fails with
 * INVALID_ARGUMENT for a value out of range, or as a commit does, and can then be called again. */
BURGH_API burgh_status burgh_town_start_traffic(burgh_world *world,
                                                const burgh_town_traffic_settings *settings,
                                                burgh_error *error);

/** How a resident makes the main part of a trip. */
typedef enum burgh_travel_mode {
    BURGH_TRAVEL_WALK = 0,
    BURGH_TRAVEL_BICYCLE = 1,
    BURGH_TRAVEL_CAR = 2,
    BURGH_TRAVEL_BUS = 3
} burgh_travel_mode;

/** Residents' travel since the traffic started. Each array is by burgh_travel_mode. */
typedef struct burgh_travel_summary {
    uint32_t struct_size;
    uint32_t reserved;
    uint64_t trips[4];  /**< By the mode that was chosen. */
    double hours[4];    /**< Spent that way. Walking to a vehicle, and waiting, count as walking. */
    double exposure[4]; /**< The mean of the first air layer over those hours, in µg/m³. */
} burgh_travel_summary;

/** Fills that in, as far as `struct_size` goes. Fails with NOT_FOUND unless the town's traffic has
 * been started. */
BURGH_API burgh_status burgh_travel_summarise(const burgh_world *world,
                                              burgh_travel_summary *summary, burgh_error *error);

#ifdef __cplusplus
}
#endif
#endif
