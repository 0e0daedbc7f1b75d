/* Small road networks for the tests, and a log of what becomes of the trips on them. */
#ifndef BURGH_TESTS_TRAFFIC_RIG_H
#define BURGH_TESTS_TRAFFIC_RIG_H

#include <burgh/traffic.h>

#include "support/check.h"

/* A checked world with ticks of half a second. */
burgh_world *traffic_world(uint32_t threads);

/* A straight road at 10 m/s. Its junctions, and so its id, follow from its ends' whole metres. */
uint64_t road_id(burgh_point2 from, burgh_point2 to);
uint64_t add_road(burgh_world *world, burgh_point2 from, burgh_point2 to,
                  burgh_traffic_road_def def);
void add_street(burgh_world *world, burgh_point2 from, burgh_point2 to, burgh_traffic_road_def def);

/* Two-way streets between `size` by `size` junctions that are 100 m apart, from the origin. */
void add_grid(burgh_world *world, int size);

#define AT(x, y) ((burgh_point2){(x), (y)})
#define PLAIN ((burgh_traffic_road_def){0})
#define ROAD(...) ((burgh_traffic_road_def){__VA_ARGS__})
#define TRIP(...) ((burgh_vehicle_trip_def){__VA_ARGS__})

burgh_entity send_on(burgh_world *world, burgh_vehicle_trip_def def);
void run_seconds(burgh_world *world, double seconds);
burgh_traffic_road_summary counts_of(const burgh_world *world, uint64_t road);
burgh_traffic_summary totals_of(const burgh_world *world);
burgh_point2 place_of(const burgh_world *world, burgh_entity entity);

/* Takes the next event, which must be there. */
burgh_vehicle_event next_event(burgh_world *world);

#endif
