/* The tables of what each resident, pet, building and monitor has breathed. */
#include "report/tables/tables.h"

#include "base/error.h"
#include "formats/gis/gis.h"
#include "report/places.h"
#include "report/tables/statistics.h"
#include "report/wording.h"
#include "town/contents.h"
#include "town/uses.h"

#include <inttypes.h>

/* Ids go as text, because some are past what a JSON number holds exactly. */
static burgh_phrase id_text(uint64_t id) {
    /* Signed, since a map editor gives negative ids to what it has not uploaded. */
    return burgh_say("%" PRId64, (int64_t)id);
}

static void add_exposure(burgh_feature *feature, const burgh_output_folder *folder,
                         burgh_entity entity) {
    burgh_feature_add_number(feature, "hours", NULL,
                             burgh_exposure_or_none(folder->world, entity, 0).hours);
    for (uint32_t layer = 0; layer < folder->layer_count; layer++) {
        burgh_exposure exposure = burgh_exposure_or_none(folder->world, entity, layer);
        burgh_feature_add_number(feature, folder->stems[layer], "_mean", exposure.mean);
        burgh_feature_add_number(feature, folder->stems[layer], "_hours_above",
                                 exposure.hours_above);
    }
}

static void start_at(burgh_feature *feature, const burgh_world *world, burgh_entity building) {
    feature->place = burgh_building_place(world, building);
    feature->cell_count = 0;
}

static burgh_status write_inhabitants(const burgh_output_folder *folder, const char *stem,
                                      const burgh_inhabitants *inhabitants, uint32_t first,
                                      uint32_t end, burgh_error *error) {
    if (first == end) {
        return BURGH_OK;
    }
    burgh_feature_files files;
    BURGH_TRY(burgh_features_open(&files, folder, stem, error));
    burgh_feature feature = {0};
    for (uint32_t index = first; index < end; index++) {
        const burgh_listed_inhabitant *one = &inhabitants->entries.items[index];
        burgh_phrase household = id_text(one->household_id), home = id_text(one->home_id);
        start_at(&feature, folder->world, one->home);
        burgh_feature_add_text(&feature, "household", household.text);
        burgh_feature_add_number(&feature, "member", NULL, one->member);
        burgh_feature_add_text(&feature, "occupation", burgh_occupation_name(one->occupation));
        burgh_feature_add_text(&feature, "home", home.text);
        add_exposure(&feature, folder, one->entity);
        burgh_features_add(&files, &feature);
    }
    return burgh_features_commit(&files, error);
}

/* These follow the place, which keeps its columns whatever the model. */
static void add_statistics(burgh_feature *feature, const burgh_output_folder *folder,
                           burgh_entity building) {
    uint32_t early_count = feature->cell_count;
    for (uint32_t layer = 0; layer < folder->layer_count; layer++) {
        burgh_air_place_summary air;
        if (burgh_building_air(folder->world, building, layer, &air)) {
            burgh_feature_add_statistics(feature, folder, layer, folder->stems[layer], &air);
        }
    }
    feature->late_count = feature->cell_count - early_count;
}

static burgh_status write_buildings(const burgh_output_folder *folder,
                                    const burgh_inhabitants *inhabitants, burgh_error *error) {
    burgh_building_def building = {.struct_size = sizeof building};
    burgh_entity entity;
    if (!burgh_building_at(folder->world, 0, &building, &entity)) {
        return BURGH_OK;
    }
    burgh_feature_files files;
    BURGH_TRY(burgh_features_open(&files, folder, "buildings", error));
    burgh_feature feature = {.outline = &building};
    for (uint32_t index = 0; burgh_building_at(folder->world, index, &building, &entity); index++) {
        burgh_phrase id = id_text(building.id);
        start_at(&feature, folder->world, entity);
        burgh_feature_add_text(&feature, "building", id.text);
        burgh_feature_add_text(&feature, "name", building.name);
        burgh_feature_add_text(&feature, "use", burgh_use_names_of(building.use).key);
        burgh_feature_add_number(&feature, "residents", NULL,
                                 burgh_inhabitants_residents_of(inhabitants, building.id));
        add_exposure(&feature, folder, entity);
        add_statistics(&feature, folder, entity);
        burgh_features_add(&files, &feature);
    }
    return burgh_features_commit(&files, error);
}

enum { MOST_TABLES = 4 };

/* The stems of those that the world has rows for. */
static uint32_t list_tables(const burgh_world *world, const char *stems[MOST_TABLES]) {
    burgh_town_summary town = {.struct_size = sizeof town};
    burgh_air_monitor_def monitor = {.struct_size = sizeof monitor};
    if (burgh_world_has_town(world)) {
        (void)burgh_town_summarise(world, &town, NULL);
    }
    const struct {
        const char *stem;
        uint32_t rows;
    } tables[MOST_TABLES] = {{"buildings", town.buildings + town.parks},
                             {"residents", town.residents},
                             {"pets", town.pets},
                             {BURGH_MONITOR_TABLE, burgh_air_monitor_at(world, 0, &monitor)}};
    uint32_t count = 0;
    for (uint32_t index = 0; index < MOST_TABLES; index++) {
        stems[count] = tables[index].stem;
        count += tables[index].rows > 0;
    }
    return count;
}

static bool wants_package(const burgh_output_folder *folder) {
    return folder->wants_gis && folder->is_on_earth && !folder->only_csv;
}

burgh_status burgh_expect_exposure(const burgh_output_folder *folder, burgh_error *error) {
    const char *stems[MOST_TABLES];
    uint32_t count = list_tables(folder->world, stems);
    for (uint32_t index = 0; index < count; index++) {
        BURGH_TRY(burgh_features_expect(folder, stems[index], error));
    }
    return wants_package(folder) ? burgh_folder_expect(folder->held, "town", ".gpkg", error)
                                 : BURGH_OK;
}

static burgh_status write_package(const burgh_output_folder *folder, burgh_error *error) {
    const char *stems[MOST_TABLES], *layers[MOST_TABLES];
    burgh_output_path paths[MOST_TABLES];
    uint32_t count = list_tables(folder->world, stems);
    for (uint32_t index = 0; index < count; index++) {
        paths[index] = burgh_output_file(folder->path, stems[index], ".geojson");
        layers[index] = paths[index].text;
    }
    return count > 0 ? burgh_geopackage_write(layers, count, true,
                                              burgh_output_file(folder->path, "town", ".gpkg").text,
                                              error)
                     : BURGH_OK;
}

burgh_status burgh_write_exposure(const burgh_output_folder *folder,
                                  const burgh_inhabitants *inhabitants, burgh_error *error) {
    BURGH_TRY(
        write_inhabitants(folder, "residents", inhabitants, 0, inhabitants->resident_count, error));
    BURGH_TRY(write_inhabitants(folder, "pets", inhabitants, inhabitants->resident_count,
                                inhabitants->entries.count, error));
    BURGH_TRY(write_buildings(folder, inhabitants, error));
    BURGH_TRY(burgh_write_monitor_statistics(folder, error));
    return wants_package(folder) ? write_package(folder, error) : BURGH_OK;
}
