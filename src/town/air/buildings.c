/* Works out the plumes at every building, once for each spell that they stand. That keeps each
 * building's statistics, and makes exposure indoors a look-up. */
#include "ecs/install.h"
#include "field/air/layer.h"
#include "field/air/tally.h"
#include "town/air/air.h"

#define BUILDINGS_SYSTEM "town.air_at_buildings"
enum { BATCH_BUILDINGS = 64 };

typedef struct building_tallies {
    uint64_t serial;
    burgh_list layers; /* Of burgh_air_tally, up to the last plume. */
} building_tallies;

static const burgh_field tallies_fields[] = {
    {BURGH_FIELD(building_tallies, serial, BURGH_TYPE_UINT64)},
    {BURGH_FIELD(building_tallies, layers, BURGH_TYPE_RECORD), .flags = BURGH_FIELD_LIST,
     .layout = &burgh_air_tally_reflection}};
static const burgh_layout tallies_layout = {BURGH_LAYOUT(building_tallies, tallies_fields)};

static const burgh_field air_fields[] = {
    {BURGH_FIELD(burgh_town_air, settings, BURGH_TYPE_RECORD),
     .layout = &burgh_town_air_settings_reflection},
    {BURGH_ID_TABLE_FIELD(burgh_town_air, buildings, &tallies_layout)},
    {BURGH_FIELD(burgh_town_air, stamp, BURGH_TYPE_UINT64)}};
static const burgh_layout air_layout = {BURGH_LAYOUT(burgh_town_air, air_fields)};

static void drop_cache(const burgh_allocator *allocator, burgh_town_air *air) {
    burgh_release(allocator, air->places);
    burgh_release(allocator, air->values);
    air->places = NULL;
    air->values = NULL;
    air->place_count = air->layer_count = 0;
}

static void release(const burgh_allocator *allocator, void *resource) {
    burgh_town_air *air = resource;
    drop_cache(allocator, air);
    burgh_id_table_release(allocator, &air->buildings);
}

/* In the ticks in which exposure is counted, or with long ticks in all. */
static burgh_status schedule(burgh_world *world, burgh_error *error) {
    burgh_system system = burgh_system_find(world, BUILDINGS_SYSTEM);
    uint32_t interval = burgh_world_tick_seconds(world) > 30.0 ? 1 : BURGH_EXPOSURE_INTERVAL;
    return system != 0 ? burgh_system_schedule(world, system, interval,
                                               BURGH_EXPOSURE_OFFSET % interval, error)
                       : BURGH_OK;
}

static burgh_status rebuild(burgh_world *world, void *resource, burgh_error *error) {
    burgh_town_air *air = resource;
    air->settings.struct_size = sizeof air->settings;
    if (burgh_layout_check(&air_layout, air, error) != BURGH_OK) {
        return BURGH_ERROR_BAD_DATA;
    }
    BURGH_TRY(burgh_id_table_rebuild(world, &air->buildings, sizeof(building_tallies), error));
    return schedule(world, error);
}

static building_tallies *tallies_of(const burgh_town_air *air, uint64_t serial) {
    return burgh_id_table_find(&air->buildings, sizeof(building_tallies), serial);
}

/* Makes the table's rows those of the map's buildings, in their order. */
static burgh_status follow_map(const burgh_world *world, burgh_town_air *air,
                               const burgh_town_map *map, burgh_error *error) {
    const burgh_building_row *buildings = map->buildings.rows.items;
    const building_tallies *kept = air->buildings.rows.items;
    uint32_t count = map->buildings.rows.count;
    bool matches = air->buildings.rows.count == count;
    for (uint32_t row = 0; matches && row < count; row++) {
        matches = kept[row].serial == buildings[row].serial;
    }
    if (matches) {
        return BURGH_OK;
    }
    burgh_id_table fresh = {0};
    for (uint32_t row = 0; row < count; row++) {
        const building_tallies empty = {.serial = buildings[row].serial};
        if (burgh_id_table_find(&fresh, sizeof empty, empty.serial) != NULL ||
            burgh_id_table_add(world, &fresh, sizeof empty, &empty, error) != BURGH_OK) {
            burgh_list_drop(world, &fresh.rows);
            burgh_id_table_release(burgh_world_allocator(world), &fresh);
            return BURGH_FAIL_MEMORY(error);
        }
    }
    for (uint32_t row = 0; row < air->buildings.rows.count; row++) {
        building_tallies *old = (building_tallies *)air->buildings.rows.items + row;
        building_tallies *moved = burgh_id_table_find(&fresh, sizeof *old, old->serial);
        if (moved != NULL) {
            moved->layers = old->layers;
        } else {
            burgh_list_drop(world, &old->layers);
        }
    }
    burgh_list_drop(world, &air->buildings.rows);
    burgh_id_table_release(burgh_world_allocator(world), &air->buildings);
    air->buildings = fresh;
    return BURGH_OK;
}

static burgh_status make_room(const burgh_world *world, burgh_town_air *air,
                              const burgh_town_map *map, uint32_t layer_count, burgh_error *error) {
    const burgh_allocator *allocator = burgh_world_allocator(world);
    uint32_t count = map->buildings.rows.count;
    drop_cache(allocator, air);
    BURGH_TRY(follow_map(world, air, map, error));
    air->places = burgh_allocate(allocator, count + 1, sizeof *air->places);
    air->values = burgh_allocate(allocator, (size_t)layer_count * count + 1, sizeof *air->values);
    if (air->places == NULL || air->values == NULL) {
        return BURGH_FAIL_MEMORY(error);
    }
    for (uint32_t row = 0; row < count; row++) {
        burgh_list *layers = &((building_tallies *)air->buildings.rows.items)[row].layers;
        if (layers->count < layer_count) {
            BURGH_TRY(
                burgh_list_resize(world, layers, sizeof(burgh_air_tally), layer_count, error));
        }
        air->places[row] = ((const burgh_building_row *)map->buildings.rows.items)[row].middle;
    }
    air->place_count = count;
    air->layer_count = layer_count;
    return BURGH_OK;
}

typedef struct building_survey {
    burgh_town_air *air;
    uint32_t layer;
    const burgh_air_settings *settings;
    burgh_air_spell spell;
} building_survey;

static void survey_buildings(burgh_job *job, void *context) {
    const building_survey *work = context;
    burgh_town_air *air = work->air;
    uint32_t end = burgh_job_first(job) + burgh_job_count(job);
    for (uint32_t first = burgh_job_first(job); first < end; first += BATCH_BUILDINGS) {
        burgh_air_places places = {air->places + first, 0, BURGH_MIN(end - first, BATCH_BUILDINGS),
                                   BURGH_BREATHING_HEIGHT};
        double *values = air->values + (size_t)work->layer * air->place_count + first;
        float groups[BATCH_BUILDINGS][BURGH_MAX_SOURCE_GROUPS];
        burgh_air_read(burgh_job_world(job), work->layer, places, values, groups);
        for (uint32_t index = 0; index < places.count; index++) {
            const building_tallies *kept =
                (building_tallies *)air->buildings.rows.items + first + index;
            burgh_air_tally *tally = (burgh_air_tally *)kept->layers.items + work->layer;
            burgh_air_spell spell = work->spell;
            spell.value = values[index];
            memcpy(spell.groups, groups[index], sizeof spell.groups);
            burgh_air_tally_begin(tally, work->settings, &spell);
        }
    }
}

static void follow_plumes(burgh_job *job, void *context) {
    const burgh_town_ids *ids = context;
    burgh_world *world = burgh_job_world(job);
    const burgh_air *layers = burgh_resource_get(world, ids->air);
    const burgh_town_settings *settings = burgh_resource_get(world, ids->settings);
    uint64_t stamp = settings->air_started ? burgh_air_stamp(layers) : 0;
    if (stamp == burgh_town_air_of(world)->stamp) {
        return;
    }
    burgh_town_air *air =
        burgh_resource_edit(world, burgh_resource_find(world, BURGH_TOWN_AIR_RESOURCE));
    uint32_t count = layers->layers.count;
    while (count > 0 && burgh_air_standing(layers, count - 1) == NULL) {
        count--;
    }
    burgh_error error;
    burgh_status status = make_room(world, air, burgh_resource_get(world, ids->map), count, &error);
    if (status != BURGH_OK) {
        burgh_job_fail(job, status, error.message);
        return;
    }
    air->stamp = stamp;
    double midnight = burgh_weather_clock(burgh_weather_of(world), 0.0);
    for (uint32_t index = 0; index < count; index++) {
        const burgh_plume_spell *spell = burgh_air_standing(layers, index);
        if (spell != NULL) {
            building_survey work = {air,
                                    index,
                                    &burgh_air_layer_at(layers, index)->settings,
                                    {.from = midnight + spell->from,
                                     .to = midnight + (spell->skips ? spell->from : spell->to)}};
            burgh_job_for(job, air->place_count, 4 * BATCH_BUILDINGS, survey_buildings, &work);
        }
    }
}

burgh_status burgh_town_air_register(burgh_world *world, const burgh_town_ids *ids,
                                     burgh_error *error) {
    burgh_town_air defaults = {0};
    burgh_town_air_settings_init(&defaults.settings, sizeof defaults.settings);
    burgh_resource resource = 0;
    BURGH_TRY(burgh_install_resource(
        world,
        BURGH_DEF(burgh_resource_def, .name = BURGH_TOWN_AIR_RESOURCE,
                  .layout = {BURGH_LAYOUT(burgh_town_air, air_fields), .defaults = &defaults},
                  .rebuild = rebuild, .release = release),
        &resource, error));
    const burgh_system_def system = {
        .name = BUILDINGS_SYSTEM,
        .function = follow_plumes,
        .phase = BURGH_PHASE_OBSERVE,
        .before = "town.exposure",
        BURGH_TERMS({ids->air, BURGH_RESOURCE}, {ids->map, BURGH_RESOURCE},
                    {ids->settings, BURGH_RESOURCE},
                    {burgh_resource_find(world, BURGH_WEATHER_RESOURCE), BURGH_RESOURCE},
                    {resource, BURGH_RESOURCE | BURGH_WRITE})};
    BURGH_TRY(burgh_install_systems(world, &system, 1, ids, sizeof *ids, error));
    return schedule(world, error);
}

burgh_status burgh_building_air_summarise(const burgh_world *world, burgh_entity building,
                                          uint32_t layer, burgh_air_place_summary *summary,
                                          burgh_error *error) {
    const burgh_town_ids *ids;
    const burgh_air_layer *found = NULL;
    BURGH_TRY(burgh_town_require(world, &ids, error));
    BURGH_TRY(burgh_air_layer_get(world, layer, &found, error));
    const burgh_building_row *row =
        burgh_town_map_building_of(world, ids, burgh_resource_get(world, ids->map), building);
    if (row == NULL) {
        return BURGH_FAIL(error,
                          burgh_entity_alive(world, building) ? BURGH_ERROR_NOT_FOUND
                                                              : BURGH_ERROR_STALE_HANDLE,
                          "that is not a building of the town.");
    }
    if (burgh_air_standing(burgh_air_of(world), layer) == NULL) {
        return BURGH_FAIL(
            error, BURGH_ERROR_NOT_FOUND,
            "buildings keep hourly statistics only of plumes, and the layer \"%s\" is "
            "of cells.",
            found->settings.name);
    }
    const building_tallies *kept = tallies_of(burgh_town_air_of(world), row->serial);
    burgh_air_place_summary all = {0};
    if (kept != NULL && layer < kept->layers.count) {
        double seconds = (double)burgh_world_tick(world) * burgh_world_tick_seconds(world);
        all = burgh_air_tally_summary((const burgh_air_tally *)kept->layers.items + layer,
                                      &found->settings,
                                      burgh_weather_clock(burgh_weather_of(world), seconds));
    }
    return burgh_summary_write(summary, &all, sizeof all, "burgh_air_place_summary", error);
}
