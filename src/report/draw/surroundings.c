/* Frames a world, and draws its hills, walls and obstacles from above. */
#include "report/draw/parts.h"

#include "report/wording.h"
#include "spatial/ground.h"
#include "town/contents.h"

#include <burgh/town.h>

enum { RELIEF_SAMPLES = 64, LOWLAND_COLOUR = 0xB5D3A5, UPLAND_COLOUR = 0xF4EDD2 };

#define SCALE_BAR_ROOM 0.03

/* Roads may run out of the picture, but a source outside the town should still be seen. */
static burgh_extent frame_town(const burgh_world *world) {
    burgh_extent frame = BURGH_EMPTY_EXTENT;
    burgh_building_def building = {.struct_size = sizeof building};
    for (uint32_t index = 0; burgh_building_at(world, index, &building, NULL); index++) {
        for (uint32_t point = 0; point < building.point_count; point++) {
            burgh_frame_include(&frame, building.points[point]);
        }
    }
    burgh_town_summary town = {.struct_size = sizeof town};
    if (frame.low.x > frame.high.x && burgh_town_summarise(world, &town, NULL) == BURGH_OK) {
        frame = (burgh_extent){town.minimum, town.maximum};
    }
    burgh_air_source_def source = {.struct_size = sizeof source};
    for (uint32_t index = 0; burgh_air_source_at(world, index, &source); index++) {
        burgh_point2 place = source.points[0];
        bool is_marked =
            source.shape == BURGH_SOURCE_POINT || (source.name != NULL && source.name[0] != '\0');
        if (is_marked && fmax(fabs(place.x), fabs(place.y)) <= burgh_air_size(world) / 2) {
            burgh_frame_include(&frame, place);
        }
    }
    return frame;
}

static void include_disc(burgh_extent *frame, burgh_point2 centre, double radius) {
    burgh_frame_include(frame, (burgh_point2){centre.x - radius, centre.y - radius});
    burgh_frame_include(frame, (burgh_point2){centre.x + radius, centre.y + radius});
}

burgh_extent burgh_frame_world(const burgh_world *world, const burgh_frames *frames,
                               bool shows_air) {
    if (burgh_world_has_town(world)) {
        return frame_town(world);
    }
    burgh_extent frame = BURGH_EMPTY_EXTENT;
    burgh_segment wall;
    for (uint64_t cursor = 0; burgh_walls_next(burgh_walls_get(world), &cursor, &wall);) {
        include_disc(&frame, wall.from, wall.radius);
        include_disc(&frame, wall.to, wall.radius);
    }
    for (uint32_t index = 0; frames != NULL && index < frames->shots.count; index++) {
        const burgh_shot *shot = &frames->shots.items[index];
        for (uint32_t mark = 0; mark < shot->count; mark++) {
            include_disc(&frame, burgh_mark_place(&shot->marks[mark]), shot->marks[mark].radius);
        }
    }
    frame.low.y -= frame.low.x < frame.high.x ? SCALE_BAR_ROOM * (frame.high.x - frame.low.x) : 0;
    if (shows_air || frame.low.x > frame.high.x) {
        include_disc(&frame, (burgh_point2){0, 0}, fmax(burgh_air_size(world) / 2, 1));
    }
    return frame;
}

burgh_relief burgh_relief_of(const burgh_world *world, burgh_extent frame) {
    const burgh_ground *ground = burgh_ground_get(world);
    burgh_relief relief = {INFINITY, -INFINITY};
    for (int row = 0; row <= RELIEF_SAMPLES; row++) {
        for (int column = 0; column <= RELIEF_SAMPLES; column++) {
            burgh_point2 place = {
                frame.low.x + (frame.high.x - frame.low.x) * column / RELIEF_SAMPLES,
                frame.low.y + (frame.high.y - frame.low.y) * row / RELIEF_SAMPLES};
            float height = burgh_ground_height(ground, place);
            relief = (burgh_relief){fmin(relief.lowest, height), fmax(relief.highest, height)};
        }
    }
    return relief;
}

uint32_t burgh_ground_colour(const burgh_world *world, burgh_relief relief, burgh_point2 place) {
    float height;
    burgh_vector3 normal;
    burgh_ground_sample(burgh_ground_get(world), &(burgh_point3){place.x, place.y, 0}, 1, &height,
                        &normal);
    double rise = (height - relief.lowest) / fmax(relief.highest - relief.lowest, 1e-3);
    uint32_t colour = burgh_colour_mix(LOWLAND_COLOUR, UPLAND_COLOUR, rise);
    double light = 0.7 * (normal.y - normal.x);
    return light > 0 ? burgh_colour_mix(colour, BURGH_WHITE, 0.7 * light)
                     : burgh_colour_mix(colour, 0x4A6A62, -0.8 * light);
}

void burgh_draw_hills(const burgh_canvas *canvas, const burgh_world *world, burgh_relief relief) {
    if (!(relief.highest > relief.lowest)) {
        return;
    }
    burgh_pixels view = burgh_pixels_of_view(canvas);
    for (uint32_t y = 0; y < view.height; y++) {
        for (uint32_t x = 0; x < view.width; x++) {
            burgh_point2 place = burgh_canvas_place(
                canvas, (burgh_point2){x / canvas->pixels_per_point, y / canvas->pixels_per_point});
            view.colours[(size_t)y * view.stride + x] = burgh_colour_mix(
                burgh_ground_colour(world, relief, place), BURGH_GROUND_COLOUR, 0.35);
        }
    }
    burgh_pixels_done(canvas);
}

void burgh_legend_hills(burgh_legend *legend, burgh_relief relief) {
    if (!(relief.highest > relief.lowest)) {
        return;
    }
    burgh_legend_heading(legend, "Height of the ground");
    const double heights[] = {relief.lowest, relief.highest};
    for (uint32_t index = 0; index < BURGH_COUNT(heights); index++) {
        burgh_point2 at =
            burgh_legend_entry(legend, burgh_say("%s m", burgh_figure(heights[index]).text).text);
        cairo_rectangle(legend->canvas->pen, at.x - 6, at.y - 6, 12, 12);
        burgh_canvas_fill_edged(legend->canvas, index == 0 ? LOWLAND_COLOUR : UPLAND_COLOUR,
                                BURGH_FAINT_INK, 0.4);
    }
}

void burgh_draw_walls(const burgh_canvas *canvas, const burgh_world *world) {
    burgh_segment wall;
    for (uint64_t cursor = 0; burgh_walls_next(burgh_walls_get(world), &cursor, &wall);) {
        if (wall.radius > 0) {
            burgh_canvas_disc(canvas, burgh_canvas_point(canvas, wall.from),
                              fmax(wall.radius * canvas->points_per_metre, 1));
            burgh_canvas_fill_edged(canvas, 0xB4B9C1, 0x454B57, 1.2);
        } else {
            burgh_canvas_trace(canvas, (burgh_point2[]){wall.from, wall.to}, 2);
            burgh_canvas_stroke(canvas, 0x454B57, 1, 2.4);
        }
    }
}
