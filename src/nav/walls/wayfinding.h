/* The system that keeps each walker's Path leading round the walls to its goal. */
#ifndef BURGH_NAV_WALLS_WAYFINDING_H
#define BURGH_NAV_WALLS_WAYFINDING_H

#include <burgh/nav.h>

/* Adds the component "Wayfinding" and the system, for entities that also have `walker`, a Body and
 * a Path. Steering must be installed. Harmless to repeat. */
burgh_status burgh_wayfinding_install(burgh_world *world, burgh_component walker,
                                      burgh_error *error);

#endif
