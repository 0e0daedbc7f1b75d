/* The state of the air: its layers, their settings, and the memory that updating them needs. */
#ifndef BURGH_FIELD_AIR_LAYER_H
#define BURGH_FIELD_AIR_LAYER_H

#include "field/air/plan.h"
#include "field/plume/plume.h"

#include <assert.h>

#define BURGH_AIR_SYSTEM "air.update"
#define BURGH_TOWN_DIFFUSIVITY 4.5 /* m²/s */

typedef struct burgh_air_layer {
    burgh_air_settings settings;
    uint64_t updates;
    uint64_t tallied_updates; /* Those in the statistics. */
    burgh_list values;        /* int16. */
    burgh_list saturated;     /* uint16: a bit for each cell of a block. */
    /* Empty without statistics. A cell's sum is sums + 65536 * carried_sums, so that an update
     * touches only 32 bits of it. */
    burgh_list sums, carried_sums; /* uint32. */
    burgh_list peaks;              /* int16. */
    burgh_list backgrounds;        /* A float for each hour, negative where there is none. */
    uint32_t background_hour;      /* The one in force. */
    burgh_plume plume;             /* Zero for cells. A plume keeps its statistics there. */
} burgh_air_layer;

/* What a layer's settings come to on a given map and clock. */
typedef struct burgh_air_pace {
    uint32_t spread;
    uint32_t interval; /* Ticks between updates. */
    double seconds;    /* Likewise. */
    double advection;
    double cell_size;
    double diffusivity; /* What the spread amounts to at that rate. */
} burgh_air_pace;

typedef struct burgh_air_workspace {
    burgh_air_pace pace;
    burgh_list spare; /* An update writes here, and then swaps it with the layer's values. */
    const burgh_world *world; /* Whose list that is. */
    burgh_air_plan plan;
} burgh_air_workspace;

typedef struct burgh_air {
    double size;
    burgh_list layers; /* Of burgh_air_layer. */
    burgh_air_workspace workspaces[BURGH_MAX_AIR_LAYERS];
    burgh_plume_cache *plumes[BURGH_MAX_AIR_LAYERS];
    bool sees_walls; /* The plumes' system has declared them. */
} burgh_air;

static inline burgh_air_layer *burgh_air_layer_at(const burgh_air *air, uint32_t index) {
    assert(index < air->layers.count);
    return (burgh_air_layer *)air->layers.items + index;
}

static inline burgh_cell_map burgh_air_layer_map(const burgh_air *air,
                                                 const burgh_air_layer *layer) {
    return (burgh_cell_map){.values = layer->values.items,
                            .size = air->size,
                            .scale = layer->settings.unit,
                            .cells = layer->settings.cells,
                            .channels = 1,
                            .type = BURGH_TYPE_INT16};
}

static inline void burgh_air_swap_in_spare(burgh_air_layer *layer, burgh_air_workspace *workspace) {
    assert(workspace->spare.count == layer->values.count);
    burgh_list before = layer->values;
    layer->values = workspace->spare;
    workspace->spare = before;
}

static inline const burgh_air *burgh_air_of(const burgh_world *world) {
    return burgh_resource_get(world, burgh_resource_find(world, BURGH_AIR_RESOURCE));
}

/* The share that decay leaves after a time. A half-life of 0 is no decay. */
static inline double burgh_air_share_left(double seconds, double half_life) {
    return half_life > 0.0 ? burgh_exponential(-0.6931471805599453 * seconds / half_life) : 1.0;
}

/* ---- settings.c ---- */

extern const burgh_layout burgh_air_settings_reflection;

/* A field's range cannot leave out 1, so a reader of files asks this before it asks the layout. */
burgh_status burgh_air_spread_check(double spread, burgh_error *error);

burgh_status burgh_air_settings_check(const burgh_air_settings *settings, burgh_error *error);
burgh_air_pace burgh_air_pace_for(const burgh_air_settings *settings, double size,
                                  double tick_seconds);

/* ---- layer.c ---- */

/* Registers the resource, with no layers. */
burgh_status burgh_air_layers_register(burgh_world *world, burgh_error *error);

/* Derives each layer's pace, and makes the system due whenever a layer is. */
burgh_status burgh_air_reschedule(burgh_world *world, burgh_air *air, burgh_error *error);

/* Spreads every layer's cells over other ground. It allocates nothing, and so cannot fail. */
void burgh_air_resize(const burgh_world *world, burgh_air *air, double size);

bool burgh_air_map_find(const burgh_world *world, const char *name, burgh_cell_map *map);

/* Both fail with NOT_FOUND. */
burgh_status burgh_air_layer_get(const burgh_world *world, uint32_t index,
                                 const burgh_air_layer **layer, burgh_error *error);
burgh_status burgh_air_layer_edit(burgh_world *world, uint32_t index, burgh_air_layer **layer,
                                  burgh_error *error);

/* ---- sampler.c ---- */

/* The hour counts from the first midnight. */
void burgh_air_background_choose(burgh_air_layer *layer, double hour);
double burgh_air_background(const burgh_air_layer *layer);

/* Both are µg/m³, weighed as NO₂. */
double burgh_air_no2(double nox, double ozone);

typedef struct burgh_air_places {
    const void *first; /* As for burgh_cell_map_sample. */
    size_t stride;
    uint32_t count;
    double height;
} burgh_air_places;

/* Changes whenever what a plume layer gives may have. 0 if no layer is a plume. */
uint64_t burgh_air_stamp(const burgh_air *air);

/* The time through which a layer stands as it is, or NULL if it drifts or there is none. */
static inline const burgh_plume_spell *burgh_air_standing(const burgh_air *air, uint32_t index) {
    const burgh_air_layer *layer =
        index < air->layers.count ? burgh_air_layer_at(air, index) : NULL;
    return layer != NULL && layer->settings.model == BURGH_AIR_PLUME ? &layer->plume.spell : NULL;
}

/* Whether this hour is left out of statistics. */
bool burgh_air_skips(const burgh_air *air);

/* The one sampler. `groups`, which may be NULL, gets each group's part of each value. */
void burgh_air_read(const burgh_world *world, uint32_t index, burgh_air_places places,
                    double *values, float (*groups)[BURGH_MAX_SOURCE_GROUPS]);

/* ---- statistics.c ---- */

/* A list of warnings that counts those for which it has no room. */
typedef struct burgh_warnings {
    burgh_error *items;
    uint32_t count, capacity;
} burgh_warnings;

/* Where the next one goes, for burgh_error_format. */
static inline burgh_error *burgh_warning_next(burgh_warnings *list) {
    uint32_t place = list->count++;
    return list->items != NULL && place < list->capacity ? &list->items[place] : NULL;
}

/* Counts an update whose values the kernel has added to the sums. */
void burgh_air_statistics_advance(burgh_air_layer *layer);
void burgh_air_statistics_clear(const burgh_world *world, burgh_air_layer *layer);

/* ---- update.c ---- */

burgh_status burgh_air_update_register(burgh_world *world, burgh_error *error);

#endif
