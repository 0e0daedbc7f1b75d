/* Draws a town: parks, streets, and buildings by use. */
#include "report/draw/parts.h"

#include "base/bits.h"
#include "town/uses.h"

#include <burgh/town.h>

enum { KERB_COLOUR = 0xB8B2A6, PARK_COLOUR = 0xA9D89A, PARK_EDGE_COLOUR = 0x5E9E58 };

/* Pixels to a metre, below which kerbs, shadows and outlines would only be a blur. */
#define DETAILED 0.3

/* Greys, blues and greens, which leave the warm colours to the air. */
static const struct {
    burgh_building_use use;
    uint32_t colour;
} uses[] = {{BURGH_USE_HOME, 0xC9CDD4},   {BURGH_USE_MIXED, 0x8CC4C0},
            {BURGH_USE_SHOP, 0x1F9A94},   {BURGH_USE_WORK, 0x7184AD},
            {BURGH_USE_SCHOOL, 0xB9A3E3}, {BURGH_USE_INDUSTRY, 0x454B57},
            {BURGH_USE_OTHER, 0xE6E4DF},  {BURGH_USE_PARK, 0xC5E2B5}};

static uint32_t colour_of(burgh_building_use use) {
    uint32_t row = 0;
    while (row + 1 < BURGH_COUNT(uses) && uses[row].use != use) {
        row++;
    }
    return uses[row].colour;
}

static bool is_detailed(const burgh_canvas *canvas) {
    return canvas->points_per_metre * canvas->pixels_per_point >= DETAILED;
}

static void outline(const burgh_canvas *canvas, const burgh_building_def *building) {
    const burgh_point2 *points = building->points;
    cairo_set_fill_rule(canvas->pen, CAIRO_FILL_RULE_EVEN_ODD);
    for (uint32_t ring = 0; ring < building->ring_count; points += building->ring_sizes[ring++]) {
        burgh_canvas_trace(canvas, points, building->ring_sizes[ring]);
        cairo_close_path(canvas->pen);
    }
}

static void draw_streets(const burgh_canvas *canvas, const burgh_world *world, bool as_kerbs) {
    static const double thinnest[] = {
        [BURGH_STREET_RESIDENTIAL] = 0.9, [BURGH_STREET_PATH] = 0.4, [BURGH_STREET_SERVICE] = 0.5,
        [BURGH_STREET_SECONDARY] = 1.6,   [BURGH_STREET_MAIN] = 2.2, [BURGH_STREET_MOTORWAY] = 2.4};
    double thinning = is_detailed(canvas) ? 1 : 0.5;
    burgh_town_street_def street = {.struct_size = sizeof street};
    for (uint32_t index = 0; burgh_town_street_at(world, index, &street); index++) {
        if (street.level >= 0) {
            double width = fmax(street.width * canvas->points_per_metre,
                                thinnest[street.street_class] * thinning);
            burgh_canvas_trace(canvas, street.points, street.point_count);
            burgh_canvas_stroke(canvas, as_kerbs ? KERB_COLOUR : BURGH_WHITE, 1,
                                width + (as_kerbs ? 0.9 : 0));
        }
    }
}

/* They lie over the air and let it show through, so that a plume hides neither. */
void burgh_draw_parks_and_streets(const burgh_canvas *canvas, const burgh_world *world) {
    cairo_push_group(canvas->pen);
    burgh_building_def park = {.struct_size = sizeof park};
    for (uint32_t index = 0; burgh_building_at(world, index, &park, NULL); index++) {
        if (park.use == BURGH_USE_PARK) {
            outline(canvas, &park);
            burgh_canvas_fill_edged(canvas, PARK_COLOUR, PARK_EDGE_COLOUR,
                                    is_detailed(canvas) ? 1 : 0.3);
        }
    }
    if (is_detailed(canvas)) {
        draw_streets(canvas, world, true);
    }
    draw_streets(canvas, world, false);
    cairo_pop_group_to_source(canvas->pen);
    cairo_paint_with_alpha(canvas->pen, 0.6);
}

/* The sun stands in the north-west, as is the custom of maps. */
static void draw_shadows(const burgh_canvas *canvas, const burgh_world *world) {
    burgh_building_def building = {.struct_size = sizeof building};
    for (uint32_t index = 0; burgh_building_at(world, index, &building, NULL); index++) {
        if (building.use != BURGH_USE_PARK) {
            burgh_canvas shifted = *canvas;
            double metres = 0.17 * fmin(building.height, 20);
            shifted.centre = (burgh_point2){canvas->centre.x - metres, canvas->centre.y + metres};
            outline(&shifted, &building);
            burgh_canvas_fill(canvas, BURGH_INK, 0.22);
        }
    }
}

void burgh_draw_buildings(const burgh_canvas *canvas, const burgh_world *world) {
    if (is_detailed(canvas)) {
        draw_shadows(canvas, world);
    }
    burgh_building_def building = {.struct_size = sizeof building};
    for (uint32_t index = 0; burgh_building_at(world, index, &building, NULL); index++) {
        if (building.use == BURGH_USE_PARK) {
            continue;
        }
        uint32_t colour = colour_of(building.use);
        outline(canvas, &building);
        if (is_detailed(canvas)) {
            burgh_canvas_fill_edged(canvas, colour, burgh_colour_mix(colour, BURGH_INK, 0.45),
                                    0.35);
        } else {
            burgh_canvas_fill(canvas, burgh_colour_mix(colour, BURGH_INK, 0.15), 0.8);
        }
    }
}

void burgh_legend_buildings(burgh_legend *legend, const burgh_world *world) {
    uint32_t present = 0;
    burgh_building_def building = {.struct_size = sizeof building};
    for (uint32_t index = 0; burgh_building_at(world, index, &building, NULL); index++) {
        present |= 1U << building.use;
    }
    if (present != 0) {
        burgh_legend_heading(legend, "Buildings");
    }
    for (uint32_t row = 0; row < BURGH_COUNT(uses); row++) {
        if (present >> uses[row].use & 1) {
            burgh_point2 at = burgh_legend_entry(legend, burgh_use_names_of(uses[row].use).many);
            cairo_rectangle(legend->canvas->pen, at.x - 6, at.y - 6, 12, 12);
            burgh_canvas_fill_edged(legend->canvas, uses[row].colour,
                                    burgh_colour_mix(uses[row].colour, BURGH_INK, 0.35), 0.5);
        }
    }
}
