/** @file
 * Directed roads, the vehicles on them, and bus lines. It needs no town.
 *
 * It is a queue model. A lane takes a free time to drive, lets one vehicle out in each headway, and
 * has room for so many. Work is done when a vehicle changes road. docs/traffic.md has the rules.
 *
 * Every call but the first fails with NOT_FOUND until burgh_traffic_install. None is for jobs. */
#ifndef BURGH_TRAFFIC_H
#define BURGH_TRAFFIC_H

#include <burgh/ecs.h>

#ifdef __cplusplus
extern "C" {
#endif

/** Registers the layer, which changes no state. It is no error to call it again. */
BURGH_API burgh_status burgh_traffic_install(burgh_world *world, burgh_error *error);

/** Kinds of vehicle. A set of them has the bit `1 << kind` for each. */
typedef enum burgh_vehicle_kind {
    BURGH_VEHICLE_CAR = 0,
    BURGH_VEHICLE_VAN = 1,
    BURGH_VEHICLE_LORRY = 2,
    BURGH_VEHICLE_BUS = 3,
    BURGH_VEHICLE_BICYCLE = 4 /**< Has a lane of its own on every road. */
} burgh_vehicle_kind;

/** @name Settings
 * @{ */

/** Grams a kilometre from one vehicle, at mean speeds of 5, 10, 20, 30, 50, 70, 100 and 130 km/h.
 * Between those it is interpolated. Below them the grams a second stay as at 5 km/h. */
typedef struct burgh_emission_table {
    float car[8], van[8], lorry[8], bus[8];
} burgh_emission_table;

/** How traffic behaves. */
typedef struct burgh_traffic_settings {
    uint32_t struct_size;
    float headway;      /**< Seconds between cars that leave a lane: 1 to 10. Default 2. */
    float signal_cycle; /**< Seconds: 30 to 240. Default 60. */
    /** Of the traffic from outside, the share that only passes through. Default 0.5. */
    float through_share;
    bool drives_on_left; /**< Which side vehicles are drawn on. */
    uint8_t reserved[3];
    burgh_emission_table emissions; /**< Default: nitrogen oxides. */
} burgh_traffic_settings;

/** Writes the defaults into `size` bytes: pass the size of the struct. */
BURGH_API void burgh_traffic_settings_init(burgh_traffic_settings *settings, size_t size);

/** The settings' fields, with their ranges and defaults. */
BURGH_API const burgh_layout *burgh_traffic_settings_layout(void);

/** Fills in the settings in force, as far as their `struct_size` goes. */
BURGH_API bool burgh_traffic_settings_get(const burgh_world *world,
                                          burgh_traffic_settings *settings);

/** Changes the settings, at any time. NULL settings are the defaults. Fails with INVALID_ARGUMENT
 * for a value out of range. */
BURGH_API burgh_status burgh_traffic_configure(burgh_world *world,
                                               const burgh_traffic_settings *settings,
                                               burgh_error *error);

/** @} */
/** @name Roads
 * A road runs one way, from one junction to another. Edit them at any time.
 * @{ */

/** The flags of a road. */
enum {
    BURGH_ROAD_SIGNAL = 1,      /**< It ends at traffic lights. */
    BURGH_ROAD_GIVE_WAY = 2,    /**< At its end it gives way, whatever its priority. */
    BURGH_ROAD_ROUNDABOUT = 4,  /**< At its end all others give way to it. */
    BURGH_ROAD_NO_STOPPING = 8, /**< No trip from or to a place starts or ends on it. */
    BURGH_ROAD_TWO_WAY = 16,    /**< Its points are the middle of a street, not of its lanes. */
    BURGH_ROAD_BACKWARD = 32,   /**< For the host: it runs against its street. */
    /** Its inflow is a guess for a whole motorway. If it leads to no exit along roads with no
     * stopping, it is taken for a slip road, and only a tenth of that comes. */
    BURGH_ROAD_MAY_BE_SLIP = 64,
    BURGH_ROAD_REMOVED = 1 << 16 /**< Only read back: it is listed until it has been cleared. */
};

/** A forbidden turn, or a forbidden run of turns. */
typedef struct burgh_turn_ban {
    uint64_t roads[6]; /**< The roads that may not be taken one after another, from this one. */
    uint32_t count;    /**< Of those: 1 to 6. */
    uint32_t exempt;   /**< The set of kinds that it does not bind. */
} burgh_turn_ban;

/** A road. */
typedef struct burgh_traffic_road_def {
    uint32_t struct_size;
    uint32_t flags;    /**< BURGH_ROAD_ flags. */
    uint64_t id;       /**< The host's own, and not 0. */
    uint64_t from, to; /**< The host's ids for its junctions. Roads join where they agree. */
    uint64_t street;   /**< For the host: what it is a part of. */
    const burgh_point2 *points; /**< Within 1000 km of the origin. The road is up to 100 km long. */
    const burgh_turn_ban *bans; /**< Optional. */
    uint32_t point_count;       /**< 2 to 65535. */
    uint32_t ban_count;         /**< Up to 1024. */
    uint32_t lanes;             /**< For motor vehicles, up to 16. Default 1. */
    uint32_t priority;          /**< Up to 100. At a junction, lower gives way to higher. */
    uint32_t barred;            /**< The set of kinds that never use it. */
    uint32_t closed;            /**< The set of kinds that use it only to get out of a trap. */
    float speed_limit;          /**< Metres a second, 1 to 100. Default 50 km/h. */
    float inflow;               /**< Vehicles a day that come from outside to its start, to 1e6. */
    float outflow;              /**< Its weight among the roads by whose ends they leave, to 1e6. */
    float lorry_share;          /**< Of its inflow, 0 to 1. */
    int32_t level; /**< -8 to 8: 0 follows the ground, above are bridges, below tunnels. */
    uint32_t reserved;
} burgh_traffic_road_def;

/** Adds a road, or changes the one with that id, which keeps its vehicles and its counts. Those
 * who were to take it look for their way afresh at their next junction. Fails with INVALID_ARGUMENT
 * for a value out of range, or LIMIT past 16,777,215 roads. */
BURGH_API burgh_status burgh_traffic_road_define(burgh_world *world,
                                                 const burgh_traffic_road_def *def,
                                                 burgh_error *error);

/** Removes a road. Those who are on it drive off it first. Fails with NOT_FOUND. */
BURGH_API burgh_status burgh_traffic_road_remove(burgh_world *world, uint64_t id,
                                                 burgh_error *error);

/** What a road has carried. A vehicle is counted as it leaves the road or parks on it. */
typedef struct burgh_traffic_road_summary {
    uint32_t struct_size;
    uint32_t present;  /**< Motor vehicles on it now. */
    uint64_t vehicles; /**< Motor vehicles. */
    uint64_t bicycles;
    double metres, seconds; /**< That motor vehicles spent on it. Their ratio is the mean speed. */
    double grams;           /**< That they emitted. */
    double length;          /**< Metres. */
} burgh_traffic_road_summary;

/** Reads a road into whichever of `def` and `summary` is not NULL. Set their `struct_size`. The
 * def's pointers last until the next edit, restore or load. False past the last. */
BURGH_API bool burgh_traffic_road_at(const burgh_world *world, uint32_t index,
                                     burgh_traffic_road_def *def,
                                     burgh_traffic_road_summary *summary);

/** The same by id. False if there is none. */
BURGH_API bool burgh_traffic_road_find(const burgh_world *world, uint64_t id,
                                       burgh_traffic_road_def *def,
                                       burgh_traffic_road_summary *summary);

/** @} */
/** @name Vehicles
 * To draw them, give burgh_poses_read a query for TrafficVehicle, and leave Transform out of it.
 * One that is TrafficParked is beside the road. A vehicle that the layer made has a Transform only
 * then. Any other has its place in its queue written there in each tick, which its pose trails a
 * little.
 * @{ */

#define BURGH_VEHICLE_COMPONENT "TrafficVehicle"     /**< A burgh_vehicle. */
#define BURGH_PARKED_COMPONENT "TrafficParked"       /**< A tag: the vehicle is in no lane. */
#define BURGH_VEHICLE_EVENT_COMPONENT "TrafficEvent" /**< A burgh_vehicle_event. */

/** "TrafficVehicle". */
typedef struct burgh_vehicle {
    uint32_t kind; /**< A burgh_vehicle_kind. */
    uint32_t trip; /**< The layer's own. */
} burgh_vehicle;

/** A trip from place to place. It starts and ends on the nearest road, within 1 km, that the kind
 * can both reach from the rest of the network and leave again. */
typedef struct burgh_vehicle_trip_def {
    uint32_t struct_size;
    burgh_vehicle_kind kind;
    /** Optional: the entity that makes the trip, and is parked at its end. If it is on a trip, it
     * goes on from where it is. With none, one is made, and is Deleted at the end. */
    burgh_entity vehicle;
    burgh_entity rider; /**< Optional: named in the trip's events. */
    burgh_point2 from, to;
    uint64_t from_road; /**< Optional: start at the start of this road, in place of `from`. */
    uint64_t to_road;   /**< Optional: end at the end of this road, in place of `to`. */
    double delay;       /**< Seconds before it sets out, up to 1e6. */
    /** Optional: the ids of the roads to take, in place of `from_road` and `to_road`. It leaves
     * them only after an edit of one of them, or a minute's wait to enter one. */
    const uint64_t *route;
    uint32_t route_count; /**< Up to 65535. */
    uint32_t reserved;
} burgh_vehicle_trip_def;

/** Sends a vehicle. Unless it is given a route, one is found as it sets out. `vehicle` may be NULL.
 * Fails with STALE_HANDLE, or LIMIT past 8 million trips at once. Fails with INVALID_ARGUMENT for a
 * value out of range, a line's bus, or a route that is not open to it or is for one on a trip. */
BURGH_API burgh_status burgh_vehicle_send(burgh_world *world, const burgh_vehicle_trip_def *def,
                                          burgh_entity *vehicle, burgh_error *error);

/** The id of the road that a vehicle is on, or 0. */
BURGH_API uint64_t burgh_vehicle_road(const burgh_world *world, burgh_entity vehicle);

/** What has happened to a vehicle or a passenger. */
typedef enum burgh_vehicle_outcome {
    BURGH_VEHICLE_ARRIVED = 0,
    BURGH_VEHICLE_NO_ROUTE = 1, /**< No way leads there. It is parked where it found that out. */
    BURGH_PASSENGER_BOARDED = 2,
    BURGH_PASSENGER_ALIGHTED = 3, /**< At its stop, or wherever the bus ended its run. */
    BURGH_PASSENGER_NO_BUS = 4    /**< No more will call today, so it has stopped waiting. */
} burgh_vehicle_outcome;

/** "TrafficEvent", an event. Traffic from outside makes none, and buses only for passengers. */
typedef struct burgh_vehicle_event {
    burgh_entity vehicle, rider;
    burgh_point2 place;
    uint32_t outcome; /**< A burgh_vehicle_outcome. */
    float seconds;    /**< Since the vehicle was due to set out. */
} burgh_vehicle_event;

/** @} */
/** @name Bus lines
 * @{ */

/** A line, whose buses run from its first stop to its last. The way back is a line of its own. */
typedef struct burgh_bus_line_def {
    uint32_t struct_size;
    uint32_t stop_count; /**< 2 to 1024. */
    uint64_t id;
    const burgh_point2 *stops; /**< A stop with no road within 100 m is passed over. */
    float headway;             /**< Seconds between buses, 30 to 86400. Default 600. */
    uint32_t seats;            /**< Up to 1000. Default 60. */
    float first_hour;          /**< When the day's first bus sets out, 0 to 24. */
    float last_hour;           /**< None sets out from then on. Default 24. */
} burgh_bus_line_def;

/** Adds a line. Fails with ALREADY_EXISTS, or INVALID_ARGUMENT for a value out of range. */
BURGH_API burgh_status burgh_bus_line_add(burgh_world *world, const burgh_bus_line_def *def,
                                          burgh_error *error);

/** Removes a line. Those who wait hear NO_BUS, and its buses end their runs at their next stops.
 * Fails with NOT_FOUND. */
BURGH_API burgh_status burgh_bus_line_remove(burgh_world *world, uint64_t id, burgh_error *error);

/** Has an entity wait at stop `from` of a line, for a seat to the later stop `to`. Stops count from
 * 0. Events say what becomes of it. Fails with NOT_FOUND, or INVALID_ARGUMENT for such stops as the
 * line lacks. */
BURGH_API burgh_status burgh_bus_wait(burgh_world *world, burgh_entity rider, uint64_t line,
                                      uint32_t from, uint32_t to, burgh_error *error);

/** @} */

/** Totals since the world was made. A bus's run is one trip. */
typedef struct burgh_traffic_summary {
    uint32_t struct_size;
    uint32_t under_way; /**< Trips that have been sent and have not ended. */
    uint64_t sent, arrived, no_route;
    uint64_t stuck; /**< Trips that stood for five minutes, and then pushed into a full road. */
    uint64_t turned_away; /**< Vehicles from outside that found their road full, and never came. */
    double vehicle_km;    /**< Of motor vehicles. */
    double grams;         /**< That they emitted. */
} burgh_traffic_summary;

/** Fills in the totals, as far as `struct_size` goes. */
BURGH_API burgh_status burgh_traffic_summarise(const burgh_world *world,
                                               burgh_traffic_summary *summary, burgh_error *error);

#ifdef __cplusplus
}
#endif
#endif
