/* Where smoke from a stack comes down to the ground, after a Gaussian plume. */
#ifndef BURGH_FIELD_AIR_PLUME_H
#define BURGH_FIELD_AIR_PLUME_H

#include <stdint.h>

#define BURGH_PLUME_MAX_LANDINGS 24

/* A share of the smoke lands between two distances downwind. All lengths are in metres. */
typedef struct burgh_plume_landing {
    double nearest, farthest;
    double width; /* The standard deviation across the wind. */
    double share;
} burgh_plume_landing;

typedef struct burgh_plume {
    uint32_t count;
    burgh_plume_landing landings[BURGH_PLUME_MAX_LANDINGS]; /* Their shares sum to 1. */
} burgh_plume;

void burgh_plume_make(double height, double mixing_height, burgh_plume *plume);

#endif
