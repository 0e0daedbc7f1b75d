/* What the town puts into the air, and what its people take from it. */
#ifndef BURGH_TOWN_AIR_AIR_H
#define BURGH_TOWN_AIR_AIR_H

#include <burgh/town_air.h>

#include "town/map/map.h"

/* Ticks between the slices in which the cleaner way's costs are renewed. */
#define BURGH_WEIGHING_INTERVAL 16

#define BURGH_EXPOSURE_INTERVAL 16
#define BURGH_EXPOSURE_OFFSET (BURGH_BEAT_INTERVAL + BURGH_BEAT_OFFSET)

#define BURGH_TOWN_AIR_RESOURCE "town.air"

typedef struct burgh_town_air {
    burgh_town_air_settings settings;
    burgh_id_table buildings; /* Their statistics, while there is a plume. */
    uint64_t stamp;           /* Of the plumes that those last heard of. */
    /* A cache of what the sampler gives at each row of the map's buildings, for that stamp. */
    burgh_point2 *places;
    double *values; /* A layer's together. */
    uint32_t place_count, layer_count;
} burgh_town_air;

static inline const burgh_town_air *burgh_town_air_of(const burgh_world *world) {
    return burgh_resource_get(world, burgh_resource_find(world, BURGH_TOWN_AIR_RESOURCE));
}

burgh_status burgh_town_air_register(burgh_world *world, const burgh_town_ids *ids,
                                     burgh_error *error);

extern const burgh_layout burgh_town_air_settings_reflection;

/* Enlarges the air if the town has outgrown it, unless the host has set its size. */
burgh_status burgh_town_air_grow(burgh_world *world, const burgh_town_ids *ids,
                                 const burgh_town_map *map, burgh_error *error);

/* Adds the sources of what a commit has touched, and tells the wind how densely that is built on.
 */
burgh_status burgh_emissions_update(burgh_world *world, burgh_town_map *map, burgh_error *error);

/* The same for the whole map. It also removes the sources that have been switched off. */
burgh_status burgh_emissions_update_all(burgh_world *world, burgh_town_map *map,
                                        burgh_error *error);

burgh_status burgh_exposure_register(burgh_world *world, const burgh_town_ids *ids,
                                     burgh_error *error);
burgh_status burgh_clean_way_register(burgh_world *world, const burgh_town_ids *ids,
                                      burgh_error *error);

#endif
