/* Where vehicles are. The queues give each a place, which follows from the state and the time. What
 * is drawn follows that place along a trail, and keeps clear of the others. */
#ifndef BURGH_TRAFFIC_POSES_H
#define BURGH_TRAFFIC_POSES_H

#include "ecs/poses.h"
#include "traffic/traffic.h"

/* ---- poses.c ---- */

/* Metres to the right of a road's points. Lane 1 is the nearest to the kerb. */
float burgh_lane_offset(const burgh_traffic *traffic, const burgh_road_row *road, uint32_t lane);
float burgh_parking_offset(const burgh_traffic *traffic, const burgh_road_row *road);

/* Metres from a road's points to its kerb. */
float burgh_road_half_width(const burgh_road_row *road);

typedef struct burgh_lane_place {
    burgh_point2 point;
    burgh_vector2 heading;
} burgh_lane_place;

/* Before a road's start and past its end, it goes straight on. */
burgh_lane_place burgh_lane_place_at(const burgh_road_row *road, float metres, float offset);

/* The height of a road at a point so far along it, given the levels of its two junctions. */
float burgh_road_height(const burgh_world *world, const burgh_road_row *road,
                        const int32_t end_levels[2], float metres, burgh_point2 point);

/* Metres along a road that the front of a vehicle is, when it is parked for the place `metres`. */
float burgh_parked_front(const burgh_road_row *road, uint32_t kind, float metres);

/* Halfway between a vehicle's axles, and facing from the rear one to the front one. */
burgh_transform burgh_pose_between(burgh_point3 rear, burgh_point3 front);

burgh_transform burgh_drive_parked_pose(const burgh_traffic_context *context,
                                        const burgh_drive_row *drive, float metres);

/* The system that keeps up the Transforms of the vehicles that have one as they drive. */
burgh_job_function burgh_traffic_pose;

/* ---- trails.c ---- */

#define BURGH_TRAIL_POINTS 40

typedef struct burgh_trail_point {
    double x, y;
    double along; /* Metres from wherever the trail began. */
    float z;
    int32_t level;
} burgh_trail_point;

/* The line that a drawn vehicle follows: along its lanes, and across junctions on curves. */
typedef struct burgh_trail {
    uint64_t road; /* The id of the road that it is being laid on. */
    uint32_t step, lane;
    float metres;      /* Along that road. -INFINITY until the trail has reached it. */
    float pulled_out;  /* Metres along it at which it leaves the kerb, or -INFINITY. */
    float radii[2];    /* Metres from the middles of its two junctions to their stop lines. */
    int32_t levels[2]; /* Of those junctions: of their roads', the nearest to the ground. */
    burgh_vector2 heading;
    uint32_t count;
    burgh_trail_point points[BURGH_TRAIL_POINTS];
} burgh_trail;

/* What trails are laid on. Its network is built. */
typedef struct burgh_trail_map {
    const burgh_world *world;
    const burgh_traffic *traffic;
} burgh_trail_map;

/* Starts a trail some way behind a vehicle whose front is so far along its road. */
void burgh_trail_begin(burgh_trail *trail, const burgh_trail_map *map, const burgh_drive_row *drive,
                       float front);

/* Lays it on to the vehicle's front, and gives where that is along it. False if the vehicle is no
 * longer on the route that the trail was laid on. */
bool burgh_trail_extend(burgh_trail *trail, const burgh_trail_map *map,
                        const burgh_drive_row *drive, float front, double *along);

/* Before its start and past its end, it goes straight on. */
burgh_trail_point burgh_trail_at(const burgh_trail *trail, double along);

/* ---- drawing.c ---- */

burgh_pose_function burgh_traffic_draw;

/* Notes that the state has been replaced. */
void burgh_drawing_doubt(struct burgh_drawing *drawing);
void burgh_drawing_destroy(const burgh_allocator *allocator, struct burgh_drawing *drawing);

#endif
