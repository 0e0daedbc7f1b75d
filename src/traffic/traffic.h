/* The resource "traffic": roads with their lanes, the trips under way, and bus lines. */
#ifndef BURGH_TRAFFIC_TRAFFIC_H
#define BURGH_TRAFFIC_TRAFFIC_H

#include <burgh/traffic.h>

#include "base/error.h"
#include "base/polygon.h"
#include "ecs/id_table.h"
#include "traffic/network.h"

#define BURGH_VEHICLE_KINDS 5
#define BURGH_ALL_KINDS 31U
#define BURGH_MOTOR_KINDS 15U

/* Times are in milliseconds from tick 0. With a trip's number they fit the agenda's 64-bit keys. */
typedef uint64_t burgh_instant;
#define BURGH_TRIP_BITS 24
#define BURGH_LAST_INSTANT ((burgh_instant)1 << 39)

#define BURGH_MAX_ROAD_REACH 1e6

typedef struct burgh_kind_traits {
    float length, width, top_speed;
    uint32_t spacing; /* Metres from its front to the next front, in a queue. */
    float headways;   /* In those of a car. */
} burgh_kind_traits;

static inline const burgh_kind_traits *burgh_kind_of(uint32_t kind) {
    static const burgh_kind_traits kinds[BURGH_VEHICLE_KINDS] = {{4.5f, 1.8f, 36, 7, 1},
                                                                 {5.5f, 2, 33, 8, 1},
                                                                 {12, 2.5f, 25, 15, 2},
                                                                 {12, 2.5f, 25, 15, 2},
                                                                 {1.8f, 0.6f, 4.2f, 2, 0.4f}};
    return &kinds[kind];
}

/* A queue of trips, which are numbered from 1. Lane 0 is the bicycles'. */
typedef struct burgh_lane_row {
    burgh_instant exit_opens, entry_opens;
    uint32_t first;
    uint32_t last, load; /* Caches. The load is in metres. */
} burgh_lane_row;

typedef struct burgh_road_row {
    uint64_t id;
    burgh_list queues; /* Never fewer than it has had, so that no lane goes under a vehicle. */
    uint64_t revision; /* The traffic's, when this row last changed. */
    /* Until the claim ends, room is kept for this trip, or one that has waited longer. */
    burgh_instant claimed_since, claim_ends;
    uint32_t claimant;
    /* Until then, only those from that row may enter: a ring of queues is turning. */
    uint32_t ring_feeder;
    burgh_instant ring_ends;
    float length; /* A cache. */
    float speed_limit;
    uint32_t lanes, flags;
    int32_t level;
    uint64_t vehicles, bicycles;
    double metres, seconds, grams;
    double grams_taken;            /* Those that a town has put into its air. */
    uint32_t delay;                /* Milliseconds that it has lately taken beyond its free time. */
    uint32_t delayed, delay_total; /* Since that was last worked out. */
    uint32_t priority, barred, closed;
    float inflow, outflow, lorry_share;
    uint64_t from, to, street;
    burgh_list points, bans;
} burgh_road_row;

typedef enum burgh_drive_stage {
    BURGH_DRIVE_NONE,    /* The row is free. */
    BURGH_DRIVE_PARKED,  /* It waits to pull out. */
    BURGH_DRIVE_DRIVING, /* It is in a lane. */
} burgh_drive_stage;

enum {
    BURGH_DRIVE_OWNED = 1,     /* The entity goes when the trip ends. */
    BURGH_DRIVE_SILENT = 2,    /* It makes no events. */
    BURGH_DRIVE_STOPS = 4,     /* It parks on the road that it is on. */
    BURGH_DRIVE_STUCK = 8,     /* It has been counted as that. */
    BURGH_DRIVE_REROUTED = 16, /* It has looked for a way round the queue that it is in. */
    BURGH_DRIVE_RUN = 32,      /* It is a bus's run. */
    BURGH_DRIVE_LINELESS = 64  /* Its line has been removed. */
};

typedef struct burgh_passenger {
    burgh_entity rider;
    uint32_t from, to;
} burgh_passenger;

typedef struct burgh_drive_row {
    burgh_instant wake; /* When it next acts, or 0 while it waits for the one ahead. */
    burgh_instant entered, ready;
    burgh_instant held_since; /* When it was first kept from going on, or 0. */
    uint64_t revision;        /* Of the roads that its route was found on, or 0. */
    burgh_list route;         /* Rows of roads. */
    uint32_t step;            /* Its road's place in the route. */
    uint32_t road, lane, behind;
    uint32_t ahead; /* A cache. */
    uint8_t kind, stage, flags;
    /* Its front drives from `start` metres along its road. */
    float start, speed;
    float goal; /* Metres along the last road. */
    burgh_entity entity, rider;
    burgh_point2 from, to;
    uint64_t from_road, to_road;
    burgh_instant due;
    uint64_t line;
    uint32_t stop; /* That it is making for. */
    burgh_list passengers;
} burgh_drive_row;

typedef struct burgh_line_row {
    uint64_t id;
    burgh_list stops;
    burgh_list coming; /* For each stop, how many buses on the road have yet to call there. */
    burgh_list waiting;
    float headway, first_hour, last_hour;
    uint32_t seats;
} burgh_line_row;

typedef struct burgh_traffic {
    burgh_traffic_settings settings;
    burgh_id_table roads, lines;
    burgh_list drives;
    burgh_list removed;        /* The ids of roads that have yet to be cleared away. */
    burgh_list let_down;       /* Events for those who waited for a line that has been removed. */
    uint64_t revision;         /* 0 until the layer is first used. */
    burgh_instant next_second; /* When the timetables and the world outside are next looked at. */
    double start_hour;         /* The hour of the day at tick 0. */
    burgh_traffic_summary totals;
    uint32_t next_row; /* Where the search for a free row starts. */
    bool edited;       /* Since the last tick. */

    /* The rest is not state. */
    burgh_heap agenda; /* The trips that have a `wake`. */
    burgh_network network;
    struct burgh_drawing *drawing;  /* NULL until poses are first read. */
    burgh_road_numbers setting_out; /* Scratch: trips. */
} burgh_traffic;

/* The resource "traffic.setup", and the context of the systems. */
typedef struct burgh_traffic_ids {
    burgh_resource traffic;
    burgh_component vehicle, parked, event;
} burgh_traffic_ids;

/* What every change to the traffic needs. */
typedef struct burgh_traffic_context {
    burgh_world *world;
    const burgh_traffic_ids *ids;
    burgh_traffic *traffic;
    burgh_instant now;
} burgh_traffic_context;

/* Both are NULL if the layer is not installed. */
const burgh_traffic_ids *burgh_traffic_ids_of(const burgh_world *world);
const burgh_traffic *burgh_traffic_of(const burgh_world *world);

/* The first step of a call that changes the traffic. */
burgh_status burgh_traffic_open(burgh_world *world, burgh_traffic_context *context,
                                burgh_error *error);

/* Notes that routes may no longer hold, and sees that the systems run. */
burgh_status burgh_traffic_revise(const burgh_traffic_context *context, burgh_error *error);

static inline burgh_instant burgh_traffic_now(const burgh_world *world) {
    double milliseconds = (double)burgh_world_tick(world) * burgh_world_tick_seconds(world) * 1000;
    return (burgh_instant)BURGH_MIN(milliseconds, (double)BURGH_LAST_INSTANT);
}

static inline burgh_road_row *burgh_road_row_at(const burgh_traffic *traffic, uint32_t row) {
    return (burgh_road_row *)traffic->roads.rows.items + row;
}

static inline uint32_t burgh_road_number(const burgh_traffic *traffic, const burgh_road_row *road) {
    return (uint32_t)(road - (const burgh_road_row *)traffic->roads.rows.items);
}

static inline burgh_lane_row *burgh_lane_at(const burgh_road_row *road, uint32_t lane) {
    return (burgh_lane_row *)road->queues.items + lane;
}

static inline burgh_drive_row *burgh_drive_at(const burgh_traffic *traffic, uint32_t number) {
    return (burgh_drive_row *)traffic->drives.items + (number - 1);
}

static inline uint32_t burgh_drive_number(const burgh_traffic *traffic,
                                          const burgh_drive_row *drive) {
    return (uint32_t)(drive - (const burgh_drive_row *)traffic->drives.items) + 1;
}

/* NULL if the entity is on no trip. A host may have written anything in its component. */
static inline burgh_drive_row *
burgh_drive_named(const burgh_traffic *traffic, const burgh_vehicle *vehicle, burgh_entity entity) {
    burgh_drive_row *drive = vehicle != NULL && vehicle->trip - 1 < traffic->drives.count
                                 ? burgh_drive_at(traffic, vehicle->trip)
                                 : NULL;
    return drive != NULL && burgh_entity_equal(drive->entity, entity) ? drive : NULL;
}

static inline bool burgh_drive_is_gone(const burgh_world *world, const burgh_drive_row *drive) {
    return !burgh_entity_alive(world, drive->entity) ||
           burgh_entity_has(world, drive->entity, BURGH_DELETED);
}

/* Whether a step of its route is on a road that is as it was when the route was found. */
static inline bool burgh_drive_step_holds(const burgh_traffic *traffic,
                                          const burgh_drive_row *drive, uint32_t step) {
    if (drive->revision == 0 || step >= drive->route.count) {
        return false;
    }
    uint32_t row = ((const uint32_t *)drive->route.items)[step];
    return drive->revision == traffic->revision ||
           (row < traffic->roads.rows.count &&
            burgh_road_row_at(traffic, row)->revision <= drive->revision);
}

/* The row of the road that it takes next, or BURGH_NO_ROAD if it has yet to find out. */
static inline uint32_t burgh_drive_next_road(const burgh_traffic *traffic,
                                             const burgh_drive_row *drive) {
    return burgh_drive_step_holds(traffic, drive, drive->step + 1)
               ? ((const uint32_t *)drive->route.items)[drive->step + 1]
               : BURGH_NO_ROAD;
}

/* Metres along its road that its front would be with nobody in the way. */
static inline float burgh_drive_free_front(const burgh_drive_row *drive, const burgh_road_row *road,
                                           burgh_instant now) {
    float driven = drive->speed * (float)(int64_t)(now - drive->entered) * 0.001f;
    return BURGH_MIN(drive->start + driven,
                     drive->flags & BURGH_DRIVE_STOPS ? drive->goal : road->length);
}

/* Hours since the first midnight. */
static inline double burgh_traffic_hour(const burgh_traffic *traffic, burgh_instant instant) {
    return traffic->start_hour + (double)instant / 3.6e6;
}

static inline bool burgh_is_road_place(burgh_point2 point) {
    return fabs(point.x) <= BURGH_MAX_ROAD_REACH && fabs(point.y) <= BURGH_MAX_ROAD_REACH;
}

/* ---- roads.c and state.c ---- */

extern const burgh_layout burgh_road_row_layout, burgh_line_row_layout;

/* Checks all but the row's numbers, and fills in its length. */
burgh_status burgh_road_row_measure(burgh_road_row *road, burgh_error *error);

/* Has room made in the agenda for every row of `drives`, and puts those with a `wake` in it. */
burgh_status burgh_agenda_rebuild(const burgh_world *world, burgh_traffic *traffic, uint32_t rows,
                                  burgh_error *error);

/* ---- trips.c ---- */

/* Starts a trip, and gives its row, which lasts until the next is started. */
burgh_status burgh_drive_start(const burgh_traffic_context *context,
                               const burgh_vehicle_trip_def *def, burgh_drive_row **drive,
                               burgh_error *error);

/* Has it act no later than `when`. */
void burgh_drive_wake(burgh_traffic *traffic, burgh_drive_row *drive, burgh_instant when);

/* Ends the trip of a vehicle that is in no lane. */
burgh_status burgh_drive_end(const burgh_traffic_context *context, burgh_drive_row *drive,
                             burgh_vehicle_outcome outcome, burgh_error *error);

burgh_status burgh_traffic_announce(const burgh_traffic_context *context, burgh_vehicle_event event,
                                    burgh_error *error);

/* ---- plans.c ---- */

/* Whether it has a route, none of whose remaining roads has been edited since. */
bool burgh_drive_keeps_route(const burgh_traffic *traffic, burgh_drive_row *drive);

/* Finds a way from the road that it is on, or for one that is parked, from where it can pull out.
 * Fails with NOT_FOUND, and no message, if there is none. */
burgh_status burgh_drive_plan(const burgh_traffic_context *context, burgh_drive_row *drive,
                              burgh_error *error);

/* Does that on all threads for those who are to pull out by `end`. It only saves time: until the
 * next second, each would find the same way in its own turn. */
void burgh_drives_plan_ahead(burgh_traffic_context *context, burgh_instant end);

/* ---- queues.c ---- */

burgh_job_function burgh_traffic_drive;

/* ---- junctions.c ---- */

/* The first moment, from now, at which the junction ahead lets it go. */
burgh_instant burgh_junction_opens(const burgh_traffic_context *context,
                                   const burgh_drive_row *drive);

/* The lane of a road that has most room for the kind, or NULL if `must_fit` and none has enough. */
burgh_lane_row *burgh_lane_choose(const burgh_road_row *road, uint32_t kind, bool must_fit);

/* The same for a vehicle that has to fit, and to take its turn. */
burgh_lane_row *burgh_room_find(const burgh_traffic_context *context, const burgh_drive_row *drive,
                                burgh_road_row *road);

/* Whether the road that it waits for is waiting, through other queues, for its own. If so it is to
 * squeeze in, and the ring is kept for those who are in it. */
bool burgh_gridlock_turn(const burgh_traffic_context *context, const burgh_drive_row *drive);

/* ---- poses.c ---- */

/* Its place in its queue, or where it is parked. False if it is nowhere. */
bool burgh_vehicle_place(const burgh_world *world, const burgh_traffic_ids *ids,
                         burgh_entity vehicle, burgh_transform *place);

/* ---- buses.c ---- */

/* Sends the buses that are due in the second that starts now. */
burgh_status burgh_buses_dispatch(const burgh_traffic_context *context, burgh_error *error);

/* For a bus that is parked: serves its stop, or passes it over, and goes on or ends its run. */
burgh_status burgh_bus_call(const burgh_traffic_context *context, burgh_drive_row *bus,
                            bool is_at_stop, burgh_error *error);

/* A way by bus from one place to another. */
typedef struct burgh_bus_offer {
    uint64_t line;
    uint32_t from, to;
    burgh_point2 stop; /* The first of those. */
    double seconds;    /* With the walks to and from it, and the wait. */
} burgh_bus_offer;

/* The quickest, on one line, for one who covers `pace` metres of straight line a second. False if
 * no line runs at this hour. */
bool burgh_bus_offer_find(const burgh_traffic_context *context, burgh_point2 from, burgh_point2 to,
                          double pace, burgh_bus_offer *offer);

/* ---- outside.c ---- */

/* Sends the vehicles from outside that come in the second that starts now. */
burgh_status burgh_outside_arrive(const burgh_traffic_context *context, burgh_error *error);

/* ---- emissions.c ---- */

double burgh_emitted_grams(const burgh_emission_table *table, uint32_t kind, double metres,
                           double seconds);

#endif
