/* Watches a world's driving vehicles through burgh_poses_read, as a game's camera would. */
#ifndef BURGH_TESTS_ONLOOKER_H
#define BURGH_TESTS_ONLOOKER_H

#include <burgh/traffic.h>

typedef struct burgh_test_sightings {
    uint32_t most;     /* Vehicles at once. */
    uint32_t overlaps; /* Pairs whose outlines met, in all the ticks. */
    uint32_t jumps;    /* Moves far longer than the vehicle's last, or backwards. */
    double metres;     /* That they were seen to drive. */
} burgh_test_sightings;

/* Steps a tick at a time. */
burgh_test_sightings burgh_test_watch_vehicles(burgh_world *world, uint32_t ticks);

/* Fails the test unless the vehicle is drawn. */
burgh_pose burgh_test_vehicle_pose(burgh_world *world, burgh_entity vehicle);

#endif
