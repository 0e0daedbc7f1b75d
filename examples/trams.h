/* A world of trams, with a component, a behaviour and a merger of its own. */
#ifndef EXAMPLE_TRAMS_H
#define EXAMPLE_TRAMS_H

#include <burgh/steer.h>

/* Ends the program if a call has failed. */
void check(burgh_status status, const burgh_error *error);

burgh_world *create_tram_world(const burgh_world_def *def, burgh_error *error);
burgh_entity add_tram(burgh_world *world, double x, float speed, burgh_error *error);

#endif
