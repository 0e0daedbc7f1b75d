/* The parts of a map, from the ground up. Each has its part of the legend. */
#ifndef BURGH_REPORT_DRAW_PARTS_H
#define BURGH_REPORT_DRAW_PARTS_H

#include "report/air_grid.h"
#include "report/draw/legend.h"
#include "report/draw/map.h"

#include <burgh/spatial.h>

/* What a picture should hold: the town, or else the air if it is shown, the walls, and wherever the
 * frames, which may be NULL, show an agent. */
burgh_extent burgh_frame_world(const burgh_world *world, const burgh_frames *frames,
                               bool shows_air);

/* ---- Hills, walls and obstacles ---- */

/* The lowest and highest ground in a frame. */
typedef struct burgh_relief {
    double lowest, highest;
} burgh_relief;
burgh_relief burgh_relief_of(const burgh_world *world, burgh_extent frame);

/* By the height of the place, and the light on its slope. */
uint32_t burgh_ground_colour(const burgh_world *world, burgh_relief relief, burgh_point2 place);

void burgh_draw_hills(const burgh_canvas *canvas, const burgh_world *world, burgh_relief relief);
void burgh_legend_hills(burgh_legend *legend, burgh_relief relief);
void burgh_draw_walls(const burgh_canvas *canvas, const burgh_world *world);

/* ---- The town ---- */

void burgh_draw_parks_and_streets(const burgh_canvas *canvas, const burgh_world *world);
void burgh_draw_buildings(const burgh_canvas *canvas, const burgh_world *world);
void burgh_legend_buildings(burgh_legend *legend, const burgh_world *world);

void burgh_draw_flows(const burgh_canvas *canvas, const burgh_world *world);
void burgh_legend_flows(burgh_legend *legend, const burgh_world *world);

/* ---- The air ---- */

/* Bands that suit the grid. None if it is missing or all zero. */
burgh_bands burgh_bands_for(const burgh_air_grid *grid, bool is_difference);

/* Bands in shares of a layer's limit. None if it has no limit, or the grid is all zero. */
burgh_bands burgh_bands_to_limit(const burgh_air_grid *grid, bool is_difference,
                                 const burgh_world *world, uint32_t layer);

/* Tints what has been drawn so far. */
burgh_status burgh_draw_air(const burgh_canvas *canvas, const burgh_air_grid *grid,
                            const burgh_bands *bands, burgh_error *error);
void burgh_legend_air(burgh_legend *legend, const char *heading, const burgh_bands *bands);

/* Chimneys and other sources of the sheet's layer, its monitors, and the sheet's own places. Their
 * entries join the last section. */
void burgh_draw_sources(const burgh_canvas *canvas, const burgh_world *world,
                        const burgh_map_sheet *sheet);
void burgh_legend_sources(burgh_legend *legend, const burgh_world *world,
                          const burgh_map_sheet *sheet);

/* ---- Agents ---- */

uint32_t burgh_kind_colour(uint32_t kind);

/* Where agents went between two of the shots. */
void burgh_draw_trails(const burgh_canvas *canvas, const burgh_frames *frames, uint32_t first,
                       uint32_t last, double opacity);
void burgh_draw_agents(const burgh_canvas *canvas, const burgh_shot *shot);
void burgh_legend_agents(burgh_legend *legend, const char *heading, const burgh_frames *frames,
                         const burgh_shot *shot);

#endif
