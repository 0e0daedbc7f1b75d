/* The sources of pollution, as the world stores them. */
#ifndef BURGH_FIELD_AIR_SOURCE_H
#define BURGH_FIELD_AIR_SOURCE_H

#include "ecs/id_table.h"
#include "field/air/emission.h"

typedef struct burgh_air_source {
    uint64_t id;
    uint32_t layer;
    uint32_t shape;
    double grams_per_second;
    double height;
    burgh_list points;            /* Of burgh_point2. */
    burgh_list hourly;            /* 24 floats, or none. */
    burgh_list name;              /* See field/air/name.h. */
    burgh_list weekdays, monthly; /* 7 and 12 floats, or none. */
    double diameter, exit_temperature, exit_velocity, width, initial_depth;
    /* A town's sources in an older save have neither, so both are kept as a departure from what the
     * id and the shape suggest. */
    uint32_t other_group; /* The group plus 1, or 0. */
    bool is_marked_otherwise;
} burgh_air_source;

typedef struct burgh_group_name {
    char text[BURGH_NAME_SIZE];
} burgh_group_name;

typedef struct burgh_air_sources {
    burgh_id_table sources;  /* Of burgh_air_source. */
    burgh_list groups;       /* Of burgh_group_name: those that the host has named. */
    uint64_t revision;       /* Counts changes to plumes' sources, */
    uint64_t shape_revision; /* and those of more than a rate. */
    burgh_air_emission emissions[BURGH_MAX_AIR_LAYERS];
} burgh_air_sources;

/* Roads and yards are many and seldom change, so they are summed on one grid ahead of the wind.
 * The rest, the outlets, are laid one by one from exactly where they are. */
static inline bool burgh_air_source_is_ground(const burgh_air_source *source) {
    return source->shape != BURGH_SOURCE_POINT && source->height == 0.0;
}

static inline const burgh_air_sources *burgh_air_sources_of(const burgh_world *world) {
    return burgh_resource_get(world, burgh_resource_find(world, BURGH_AIR_SOURCES_RESOURCE));
}

/* What the weekday and the month multiply its rate by. Both count from 0. */
static inline double burgh_air_source_season(const burgh_air_source *source, uint32_t weekday,
                                             uint32_t month) {
    const float *weekdays = source->weekdays.items, *monthly = source->monthly.items;
    return (source->weekdays.count > 0 ? weekdays[weekday] : 1.0) *
           (source->monthly.count > 0 ? monthly[month] : 1.0);
}

uint32_t burgh_air_source_group(const burgh_air_source *source);
bool burgh_air_source_is_street(const burgh_air_source *source);

burgh_status burgh_air_sources_register(burgh_world *world, burgh_error *error);

#endif
