/* The parts of a frame, each of which holds only what a page can see. */
#ifndef BURGH_STUDIO_FRAME_H
#define BURGH_STUDIO_FRAME_H

#include "studio/requests/requests.h"

/* Metres from the origin, beyond which nothing is drawn. */
#define BURGH_FURTHEST_SEEN 1e9

typedef struct burgh_view {
    burgh_point2 low, high;
} burgh_view;

burgh_status burgh_frame_add_agents(const burgh_studio *studio, burgh_view seen,
                                    burgh_request *request, burgh_error *error);

burgh_status burgh_frame_add_air(const burgh_world *world, burgh_view seen, burgh_request *request,
                                 burgh_error *error);

/* Rows of x, y, east and north, on a lattice that stays put while the view pans. */
void burgh_frame_add_wind(const burgh_world *world, burgh_view seen, burgh_request *request);

#endif
