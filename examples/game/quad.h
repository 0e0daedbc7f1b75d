/* Rectangles at any angle. Every street and building in the game is one. */
#ifndef GAME_QUAD_H
#define GAME_QUAD_H

#include <burgh/base.h>

/* The corners go round anticlockwise. The first two are the front. */
typedef struct quad {
    burgh_point2 corners[4];
} quad;

double distance_between(burgh_point2 from, burgh_point2 to);
burgh_point2 point_between(burgh_point2 from, burgh_point2 to, double share);

/* The strip of this width along a line between two different points. */
quad quad_along(burgh_point2 from, burgh_point2 to, double width);

/* An upright rectangle, with its front to the south. */
quad quad_around(burgh_point2 centre, double width, double height);

/* `across` runs from 0 to 1 along the front, and `back` from 0 to 1 away from it. */
burgh_point2 quad_point(quad whole, double across, double back);
quad quad_part(quad whole, double left, double front, double right, double back);

bool quads_overlap(quad first, quad second);

#endif
