/* How the ground is stored, and what the rest of the layer asks of it. */
#ifndef BURGH_SPATIAL_GROUND_H
#define BURGH_SPATIAL_GROUND_H

#include <burgh/spatial.h>

struct burgh_ground {
    burgh_point2 origin;
    float spacing;
    uint32_t columns, rows; /* 0 while the ground is the plane z = 0. */
    burgh_list heights;

    float highest;
    uint64_t fingerprint;
};

burgh_status burgh_ground_install(burgh_world *world, burgh_error *error);

static inline float burgh_ground_height(const burgh_ground *ground, burgh_point2 point) {
    float height = 0;
    burgh_ground_sample(ground, &(burgh_point3){point.x, point.y, 0}, 1, &height, NULL);
    return height;
}

/* This finds the ground by its name, so a loop over many points uses the one above. */
static inline float burgh_ground_height_at(const burgh_world *world, burgh_point2 point) {
    return burgh_ground_height(burgh_ground_get(world), point);
}

/* The distance at which a ray first goes under the ground, if that is less than `length`, or else
 * a negative number. */
double burgh_ground_cast(const burgh_ground *ground, burgh_point3 origin, burgh_vector3 direction,
                         double length);

#endif
