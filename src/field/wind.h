/* The wind map, as the rest of the layer sees it. */
#ifndef BURGH_FIELD_WIND_H
#define BURGH_FIELD_WIND_H

#include "field/cell_map.h"

#include <string.h>

#define BURGH_WIND_MAP "wind"
#define BURGH_SECONDS_PER_HOUR 3600.0

typedef struct burgh_wind_map {
    burgh_vector2 at[BURGH_WIND_CELLS][BURGH_WIND_CELLS];
} burgh_wind_map;

/* Bit for bit, which is what a cache of anything made from the wind needs to know. */
static inline bool burgh_wind_maps_match(const void *one, const void *other) {
    return memcmp(one, other, sizeof(burgh_wind_map)) == 0;
}

/* Harmless to repeat, also after a failure. */
burgh_status burgh_wind_install(burgh_world *world, burgh_error *error);

/* The message for a call that came before burgh_air_install. Returns NOT_FOUND. */
static inline burgh_status burgh_field_missing(burgh_error *error) {
    burgh_error_format(error, "this world has no wind or air. Call burgh_air_install first.");
    return BURGH_ERROR_NOT_FOUND;
}

/* Finds one of the layer's resources for writing. `resource` is the address of a pointer to it. */
static inline burgh_status burgh_field_edit(burgh_world *world, const char *name, void *resource,
                                            burgh_error *error) {
    burgh_resource id = burgh_resource_find(world, name);
    if (id == 0) {
        return burgh_field_missing(error);
    }
    void *found = burgh_resource_edit(world, id);
    memcpy(resource, &found, sizeof found);
    return BURGH_OK;
}

#endif
