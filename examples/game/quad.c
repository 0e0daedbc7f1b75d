/* The geometry of rectangles at any angle. */
#include "quad.h"

#include <math.h>

double distance_between(burgh_point2 from, burgh_point2 to) {
    return sqrt((to.x - from.x) * (to.x - from.x) + (to.y - from.y) * (to.y - from.y));
}

burgh_point2 point_between(burgh_point2 from, burgh_point2 to, double share) {
    return (burgh_point2){from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share};
}

quad quad_along(burgh_point2 from, burgh_point2 to, double width) {
    double scale = width / 2 / distance_between(from, to);
    burgh_point2 left = {(from.y - to.y) * scale, (to.x - from.x) * scale};
    return (quad){{{from.x - left.x, from.y - left.y},
                   {to.x - left.x, to.y - left.y},
                   {to.x + left.x, to.y + left.y},
                   {from.x + left.x, from.y + left.y}}};
}

quad quad_around(burgh_point2 centre, double width, double height) {
    return quad_along((burgh_point2){centre.x - width / 2, centre.y},
                      (burgh_point2){centre.x + width / 2, centre.y}, height);
}

burgh_point2 quad_point(quad whole, double across, double back) {
    return point_between(point_between(whole.corners[0], whole.corners[1], across),
                         point_between(whole.corners[3], whole.corners[2], across), back);
}

quad quad_part(quad whole, double left, double front, double right, double back) {
    return (quad){{quad_point(whole, left, front), quad_point(whole, right, front),
                   quad_point(whole, right, back), quad_point(whole, left, back)}};
}

/* Whether all of `other` lies beyond one of the sides of `shape`. */
static bool is_beyond_a_side(quad shape, quad other) {
    for (int side = 0; side < 4; side++) {
        burgh_point2 from = shape.corners[side], to = shape.corners[(side + 1) % 4];
        int beyond = 0;
        for (int corner = 0; corner < 4; corner++) {
            burgh_point2 point = other.corners[corner];
            beyond += (to.x - from.x) * (point.y - from.y) < (to.y - from.y) * (point.x - from.x);
        }
        if (beyond == 4) {
            return true;
        }
    }
    return false;
}

bool quads_overlap(quad first, quad second) {
    return !is_beyond_a_side(first, second) && !is_beyond_a_side(second, first);
}
