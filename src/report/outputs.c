/* Writes all the outputs of a run, or only its map. */
#include "report/outputs.h"

#include "assets/arguments.h"
#include "base/bits.h"
#include "base/error.h"
#include "formats/file/input.h"
#include "formats/gis/gis.h"
#include "report/draw/map.h"
#include "report/observe/observer.h"
#include "report/page/report.h"
#include "report/places.h"
#include "report/summary.h"
#include "report/tables/tables.h"
#include "report/wording.h"

#include <string.h>

static burgh_status read_def(burgh_outputs_def *def, const burgh_outputs_def *given,
                             burgh_error *error) {
    *def = (burgh_outputs_def){.struct_size = sizeof *def};
    BURGH_TRY(burgh_def_read(def, sizeof *def, given, "burgh_outputs_def", error));
    return burgh_output_setting(&def->width, "width", 1600, 320, 8192, error);
}

static uint32_t pin_worst(const burgh_world *world, uint32_t layer, burgh_map_pin pins[2]) {
    uint32_t count = 0;
    for (burgh_place_kind kind = BURGH_HOMES; kind <= BURGH_SCHOOLS; kind++) {
        burgh_place_survey places = burgh_places_survey(world, layer, kind);
        if (places.worst.count > 0) {
            pins[count] = (burgh_map_pin){
                .place = burgh_building_place(world, places.worst.places[0].building)};
            snprintf(pins[count++].label, sizeof pins->label, "Worst %s: %.30s",
                     kind == BURGH_HOMES ? "home" : "school", burgh_figure(places.highest).text);
        }
    }
    return count;
}

static burgh_status write_map(const burgh_world *world, const burgh_outputs_def *def,
                              const json_t *summary, uint32_t layer, const char *path,
                              burgh_drawn_map *map, burgh_error *error) {
    burgh_air_settings air = {.struct_size = sizeof air};
    bool has_air = burgh_air_settings_get(world, layer, &air);
    bool has_mean = air.statistics;
    burgh_phrase heading = burgh_say("%s %s, " BURGH_AIR_UNIT, has_mean ? "Mean" : "Final",
                                     burgh_layer_noun(world, layer));
    burgh_map_pin pins[2];
    bool assumes_wind = burgh_is_assumed(summary, "weather", "wind");
    const json_t *weather = json_object_get(json_object_get(summary, "assumed"), "weather");
    burgh_map_sheet sheet = {.title = def->title,
                             .pins = pins,
                             .pin_count = pin_worst(world, layer, pins),
                             .assumes_wind = assumes_wind,
                             .assumes_weather = json_array_size(weather) > assumes_wind,
                             .width = def->width,
                             .layer = layer,
                             .heading = heading.text,
                             .frames = burgh_observer_frames(def->observer)};
    if (has_air || layer > 0) {
        BURGH_TRY(burgh_air_grid_read(world, layer, has_mean ? BURGH_AIR_MEAN : BURGH_AIR_NOW,
                                      &sheet.grid, error));
    }
    burgh_status status = burgh_map_draw(world, &sheet, map, error);
    burgh_release(NULL, sheet.grid.values);
    return status == BURGH_OK ? burgh_output_save(path, map->png.items, map->png.count, error)
                              : status;
}

/* With no observer to tell where they went, the map still shows where the agents are. */
static burgh_status look_once(burgh_world *world, burgh_outputs_def *def, burgh_observer **own,
                              burgh_error *error) {
    if (def->observer == NULL) {
        BURGH_TRY(
            burgh_observer_create(world, BURGH_DEF(burgh_observer_def, .frames = 20), own, error));
        def->observer = *own;
    }
    return BURGH_OK;
}

burgh_status burgh_picture_write(burgh_world *world, const burgh_outputs_def *def, uint32_t layer,
                                 const char *path, burgh_error *error) {
    BURGH_TRY(burgh_world_require_idle(world, __func__, error));
    BURGH_NEED(path);
    burgh_outputs_def settled;
    burgh_observer *own = NULL;
    BURGH_TRY(read_def(&settled, def, error));
    BURGH_TRY(look_once(world, &settled, &own, error));
    burgh_drawn_map map = {0};
    json_t *summary = NULL;
    burgh_status status = burgh_summary_for_page(world, settled.summary, &summary, error);
    if (status == BURGH_OK) {
        status = write_map(world, &settled, summary, layer, path, &map, error);
    }
    json_decref(summary);
    BURGH_ARRAY_FREE(NULL, &map.png);
    burgh_observer_destroy(own);
    return status;
}

static burgh_phrase map_stem(const burgh_output_folder *folder, uint32_t layer) {
    return layer == 0 ? burgh_say("map") : burgh_say("map-%s", folder->stems[layer]);
}

static burgh_status expect_all(const burgh_output_folder *folder, burgh_error *error) {
    BURGH_TRY(folder->wants_gis ? burgh_gis_require(folder->path, error) : BURGH_OK);
    BURGH_TRY(burgh_folder_expect(folder->held, "summary", ".json", error));
    BURGH_TRY(burgh_folder_expect(folder->held, "report", ".html", error));
    for (uint32_t layer = 0; layer < BURGH_MAX(folder->layer_count, 1); layer++) {
        BURGH_TRY(burgh_folder_expect(folder->held, map_stem(folder, layer).text, ".png", error));
    }
    BURGH_TRY(burgh_expect_grids_and_monitors(folder, error));
    BURGH_TRY(burgh_expect_roads(folder, error));
    return burgh_expect_exposure(folder, error);
}

burgh_status burgh_outputs_prepare(burgh_world *world, uint32_t flags, burgh_held_folder *held,
                                   burgh_error *error) {
    static const char *const results[] = {
        "residents.csv",     "residents.geojson", "pets.csv",   "pets.geojson",  "buildings.csv",
        "buildings.geojson", "monitors.csv",      "air.asc",    "air.prj",       "*-mean.asc",
        "*-mean.prj",        "*-peak.asc",        "*-peak.prj", "map-*.png",     "*-mean.tif",
        "*-peak.tif",        "town.gpkg",         "roads.csv",  "roads.geojson", NULL};
    burgh_output_folder folder = burgh_output_folder_of(world, held, flags & BURGH_OUTPUTS_GIS);
    BURGH_TRY(expect_all(&folder, error));
    burgh_log log = burgh_input_log_of(world);
    burgh_folder_warn_of_strays(held, results, &log);
    return BURGH_OK;
}

/* The first failure among outputs that are all tried. */
typedef struct outcome {
    burgh_status status;
    burgh_error *error; /* NULL once there is one. */
} outcome;

static void note(outcome *so_far, burgh_status status) {
    if (so_far->status == BURGH_OK && status != BURGH_OK) {
        *so_far = (outcome){status, NULL};
    }
}

/* The figures go first, so that a long run's results are the likeliest to find room. */
static burgh_status write_all(const burgh_output_folder *folder, const burgh_outputs_def *def,
                              burgh_inhabitants *inhabitants, burgh_drawn_map *maps,
                              burgh_error *error) {
    const burgh_world *world = folder->world;
    outcome all = {BURGH_OK, error};
    if (def->summary != NULL && !folder->only_csv) {
        note(&all, burgh_output_save(burgh_output_file(folder->path, "summary", ".json").text,
                                     def->summary, strlen(def->summary), all.error));
    }
    note(&all, folder->only_csv ? BURGH_OK : burgh_write_grids(folder, all.error));
    note(&all, burgh_write_monitors(folder, all.error));
    note(&all, burgh_write_roads(folder, all.error));
    note(&all, burgh_inhabitants_list(world, inhabitants, all.error));
    note(&all, burgh_write_exposure(folder, inhabitants, all.error));
    if (folder->only_csv) {
        return all.status;
    }
    json_t *summary = NULL;
    note(&all, burgh_summary_for_page(world, def->summary, &summary, all.error));
    for (uint32_t layer = 0; layer < BURGH_MAX(folder->layer_count, 1); layer++) {
        burgh_output_path path =
            burgh_output_file(folder->path, map_stem(folder, layer).text, ".png");
        note(&all, write_map(world, def, summary, layer, path.text, &maps[layer], all.error));
    }
    note(&all,
         burgh_report_write(&(burgh_report){world, inhabitants, maps, def->title, summary},
                            burgh_output_file(folder->path, "report", ".html").text, all.error));
    json_decref(summary);
    return all.status;
}

burgh_status burgh_outputs_write_held(burgh_world *world, const burgh_outputs_def *def,
                                      burgh_held_folder *held, burgh_error *error) {
    burgh_outputs_def settled;
    burgh_observer *own = NULL;
    BURGH_TRY(read_def(&settled, def, error));
    burgh_output_folder folder =
        burgh_output_folder_of(world, held, settled.flags & BURGH_OUTPUTS_GIS);
    folder.only_csv = settled.flags & BURGH_OUTPUTS_ONLY_CSV;
    BURGH_TRY(expect_all(&folder, error));
    BURGH_TRY(look_once(world, &settled, &own, error));
    burgh_inhabitants inhabitants = {0};
    burgh_drawn_map maps[BURGH_MAX_AIR_LAYERS] = {0};
    burgh_status status = write_all(&folder, &settled, &inhabitants, maps, error);
    for (uint32_t layer = 0; layer < BURGH_MAX_AIR_LAYERS; layer++) {
        BURGH_ARRAY_FREE(NULL, &maps[layer].png);
    }
    burgh_inhabitants_release(&inhabitants);
    burgh_observer_destroy(own);
    return burgh_folder_settle(held, status, error);
}

burgh_status burgh_outputs_write(burgh_world *world, const burgh_outputs_def *def,
                                 const char *folder, burgh_error *error) {
    BURGH_TRY(burgh_world_require_idle(world, __func__, error));
    burgh_held_folder held = {0};
    burgh_status status = burgh_folder_hold(&held, folder, false, error);
    if (status == BURGH_OK) {
        status = burgh_outputs_write_held(world, def, &held, error);
    }
    burgh_folder_release(&held);
    return status;
}
