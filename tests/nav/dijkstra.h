/* Dijkstra's algorithm with the documented rule for ties, written on the public API alone. */
#ifndef BURGH_TESTS_NAV_DIJKSTRA_H
#define BURGH_TESTS_NAV_DIJKSTRA_H

#include <burgh/nav.h>

uint32_t dijkstra_street_hash(burgh_street street);

/* Checks the routes from one place to several, leg for leg. `factor` is NULL for the shortest, and
 * otherwise gives whole quarters. */
void dijkstra_check_routes(const burgh_world *world, uint32_t weighting,
                           burgh_street_factor_function *factor, burgh_place from,
                           const burgh_place *goals, uint32_t goal_count);

#endif
