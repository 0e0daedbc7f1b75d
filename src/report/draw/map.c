/* Puts the parts of a map together. */
#include "report/draw/map.h"

#include "base/error.h"
#include "report/draw/parts.h"
#include "report/places.h"
#include "town/contents.h"

#include <burgh/town.h>

#include <string.h>
#include <strings.h>

enum { USUAL_WIDTH = 1600, TALL_LEGEND = 790, SHORT_LEGEND = 480 };

typedef struct drawing {
    const burgh_world *world;
    const burgh_map_sheet *sheet;
    burgh_canvas canvas;
    burgh_relief relief;
    burgh_bands bands;      /* None if there is no air to show. */
    const burgh_shot *last; /* NULL if no agents are shown. */
    bool has_town;
} drawing;

const char *burgh_layer_noun(const burgh_world *world, uint32_t layer) {
    const char *name = burgh_air_layer_name(world, layer);
    const burgh_pollutant *pollutant = burgh_layer_pollutant(world, layer);
    if (name != NULL && strcmp(name, "air") != 0) {
        return pollutant != NULL && strcasecmp(name, "no2") == 0 ? pollutant->name : name;
    }
    return pollutant != NULL ? pollutant->name : "pollution";
}

static burgh_status draw_view(const drawing *map, burgh_error *error) {
    const burgh_canvas *canvas = &map->canvas;
    burgh_draw_hills(canvas, map->world, map->relief);
    if (map->bands.count > 0) {
        BURGH_TRY(burgh_draw_air(canvas, &map->sheet->grid, &map->bands, error));
    }
    burgh_draw_parks_and_streets(canvas, map->world);
    burgh_draw_buildings(canvas, map->world);
    if (!map->sheet->is_difference) {
        burgh_draw_flows(canvas, map->world);
    }
    if (map->last != NULL) {
        burgh_draw_trails(canvas, map->sheet->frames, 0, map->sheet->frames->shots.count - 1, 0.22);
        burgh_draw_agents(canvas, map->last);
    }
    if (!map->has_town) {
        burgh_draw_walls(canvas, map->world);
    }
    burgh_draw_sources(canvas, map->world, map->sheet);
    burgh_draw_scale_bar(canvas);
    burgh_draw_credit(canvas, map->world);
    return BURGH_OK;
}

static void note_run(burgh_legend *legend, const drawing *map) {
    burgh_town_summary town = {.struct_size = sizeof town};
    if (map->has_town && burgh_town_summarise(map->world, &town, NULL) == BURGH_OK &&
        town.residents > 0) {
        burgh_legend_note(legend,
                          burgh_say("%s residents, %s pets", burgh_figure(town.residents).text,
                                    burgh_figure(town.pets).text)
                              .text);
    }
    burgh_phrase span = burgh_time_span(burgh_seconds_run(map->world));
    burgh_phrase trips = burgh_figure((double)town.trips_started);
    burgh_phrase usual = town.trips_started > 0 ? burgh_say("%s trips in %s", trips.text, span.text)
                                                : burgh_say("After %s", span.text);
    burgh_legend_note(legend, map->sheet->note != NULL ? map->sheet->note : usual.text);
}

/* Cells hold only what the sources emitted. The background and NO₂ are worked out at each place. */
static bool shows_emitted_only(const burgh_world *world, uint32_t layer) {
    burgh_air_settings air = {.struct_size = sizeof air};
    return burgh_air_settings_get(world, layer, &air) && air.model == BURGH_AIR_CELLS &&
           (air.background > 0 || air.no2);
}

static void draw_legend(const drawing *map) {
    const burgh_map_sheet *sheet = map->sheet;
    burgh_legend legend =
        burgh_legend_start(&map->canvas, burgh_title_or_default(map->world, sheet->title));
    note_run(&legend, map);
    const char *heading = sheet->heading != NULL ? sheet->heading : BURGH_AIR_UNIT;
    if (map->bands.count > 0) {
        burgh_legend_air(&legend, heading, &map->bands);
        if (shows_emitted_only(map->world, sheet->layer)) {
            burgh_legend_note(&legend, "As emitted, with no background");
        }
    } else if (map->has_town && sheet->grid.values != NULL) {
        burgh_legend_heading(&legend, heading);
        burgh_legend_note(&legend, "Zero everywhere");
    }
    burgh_legend_sources(&legend, map->world, sheet);
    if (!sheet->is_difference) {
        burgh_legend_flows(&legend, map->world);
    }
    burgh_legend_buildings(&legend, map->world);
    if (map->last != NULL) {
        burgh_legend_agents(&legend, "Trails, and agents at the end", sheet->frames, map->last);
    }
    burgh_legend_hills(&legend, map->relief);
    if (!sheet->omits_wind && burgh_air_layer_count(map->world) > 0 &&
        (map->has_town || map->bands.count > 0)) {
        burgh_wind_rose rose = burgh_wind_rose_of_run(map->world);
        burgh_legend_wind(&legend, sheet->assumes_wind ? "Wind, assumed" : "Mean wind", &rose);
        if (sheet->assumes_weather) {
            burgh_legend_note(&legend, "Some other weather is assumed");
        }
    }
}

burgh_status burgh_map_draw(const burgh_world *world, const burgh_map_sheet *sheet,
                            burgh_drawn_map *drawn, burgh_error *error) {
    drawing map = {.world = world, .sheet = sheet, .has_town = burgh_world_has_town(world)};
    map.bands = burgh_bands_to_limit(&sheet->grid, sheet->is_difference, world, sheet->layer);
    if (map.bands.count == 0 || shows_emitted_only(world, sheet->layer)) {
        map.bands = burgh_bands_for(&sheet->grid, sheet->is_difference);
    }
    drawn->bands = map.bands;
    if (sheet->frames != NULL && sheet->frames->shots.count > 0 && !map.has_town) {
        map.last = &sheet->frames->shots.items[sheet->frames->shots.count - 1];
    }
    burgh_extent frame = burgh_frame_world(world, sheet->frames, map.bands.count > 0);
    for (uint32_t index = 0; index < sheet->pin_count; index++) {
        burgh_frame_include(&frame, sheet->pins[index].place);
    }
    map.relief = burgh_relief_of(world, frame);
    burgh_status status =
        burgh_canvas_open(&map.canvas, sheet->width > 0 ? sheet->width : USUAL_WIDTH, frame,
                          map.has_town || map.bands.count > 0 ? TALL_LEGEND : SHORT_LEGEND, error);
    if (status == BURGH_OK) {
        status = draw_view(&map, error);
    }
    if (status == BURGH_OK) {
        draw_legend(&map);
        status = burgh_canvas_encode(&map.canvas, &drawn->png, error);
    }
    burgh_canvas_close(&map.canvas);
    return status;
}
