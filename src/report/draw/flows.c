/* Draws how many walked along each street and drove along each road, as lines of that width. */
#include "report/draw/parts.h"

#include "base/bits.h"
#include "report/wording.h"

#include <burgh/town.h>
#include <burgh/traffic.h>

typedef struct flow {
    const char *heading;
    uint32_t colour;
    double most;
    double widest; /* Points. */
} flow;

/* Lines narrow as the town grows, so that they stay about as wide as its streets. */
static double street_width(const burgh_canvas *canvas) {
    return BURGH_CLAMP(7 * canvas->points_per_metre, 2.2, 4.2);
}

static flow footfall_of(const burgh_canvas *canvas, const burgh_world *world) {
    flow walked = {"Where people walked, in trips", 0x0A5BC4, 0, street_width(canvas)};
    burgh_footfall piece;
    for (uint32_t index = 0; burgh_footfall_at(world, index, &piece); index++) {
        walked.most = fmax(walked.most, piece.trips);
    }
    return walked;
}

static flow traffic_of(const burgh_canvas *canvas, const burgh_world *world) {
    flow driven = {"Motor vehicles, each way", 0xC2264B, 0, 0.8 * street_width(canvas)};
    burgh_traffic_road_summary road = {.struct_size = sizeof road};
    for (uint32_t index = 0; burgh_traffic_road_at(world, index, NULL, &road); index++) {
        driven.most = fmax(driven.most, (double)road.vehicles);
    }
    return driven;
}

static double width_of(flow kind, double count) {
    return kind.widest * sqrt(count / kind.most);
}

/* A line too thin to draw is drawn fainter instead. */
static void stroke_flow(const burgh_canvas *canvas, flow kind, double count) {
    double width = width_of(kind, count), thinnest = 0.5;
    burgh_canvas_stroke(canvas, kind.colour, fmin(1, width / thinnest), fmax(width, thinnest));
}

/* Each direction lies on its own side, which leaves the middle of the street to the walkers. */
static void draw_traffic(const burgh_canvas *canvas, const burgh_world *world) {
    flow driven = traffic_of(canvas, world);
    burgh_traffic_settings settings = {.struct_size = sizeof settings};
    double side = burgh_traffic_settings_get(world, &settings) && settings.drives_on_left ? -1 : 1;
    burgh_traffic_road_def road = {.struct_size = sizeof road};
    burgh_traffic_road_summary counts = {.struct_size = sizeof counts};
    for (uint32_t index = 0; burgh_traffic_road_at(world, index, &road, &counts); index++) {
        if (counts.vehicles == 0) {
            continue;
        }
        double points = width_of(driven, (double)counts.vehicles) / 2 + street_width(canvas) / 3;
        for (uint32_t point = 0; point < road.point_count; point++) {
            burgh_vector2 along =
                burgh_direction(road.points[point - (point > 0)],
                                road.points[point + (point + 1 < road.point_count)]);
            burgh_point2 at = burgh_canvas_point(
                canvas, burgh_point_beside(road.points[point], along, 0,
                                           side * points / canvas->points_per_metre));
            cairo_line_to(canvas->pen, at.x, at.y);
        }
        stroke_flow(canvas, driven, (double)counts.vehicles);
    }
}

void burgh_draw_flows(const burgh_canvas *canvas, const burgh_world *world) {
    draw_traffic(canvas, world);
    flow walked = footfall_of(canvas, world);
    burgh_footfall piece;
    for (uint32_t index = 0; burgh_footfall_at(world, index, &piece); index++) {
        if (piece.trips > 0) {
            burgh_canvas_trace(canvas, (burgh_point2[]){piece.from, piece.to}, 2);
            stroke_flow(canvas, walked, piece.trips);
        }
    }
}

static void explain(burgh_legend *legend, flow kind) {
    if (kind.most == 0) {
        return;
    }
    burgh_legend_heading(legend, kind.heading);
    double top = burgh_round_number_below(kind.most), step = BURGH_LEGEND_WIDTH / 3.0;
    const double samples[] = {top / 100, top / 10, top};
    burgh_point2 at = {BURGH_LEGEND_LEFT + 2, legend->y + 14};
    for (uint32_t index = 0; index < BURGH_COUNT(samples); index++) {
        if (samples[index] >= 1) {
            burgh_canvas_line(legend->canvas, at, (burgh_point2){at.x + step - 14, at.y});
            stroke_flow(legend->canvas, kind, samples[index]);
            burgh_canvas_text(
                legend->canvas, (burgh_lettering){.size = 10.5, .align = 0.5, .colour = BURGH_INK},
                (burgh_point2){at.x + step / 2 - 7, at.y + 17}, burgh_figure(samples[index]).text);
            at.x += step;
        }
    }
    legend->y = at.y + 17;
}

void burgh_legend_flows(burgh_legend *legend, const burgh_world *world) {
    explain(legend, footfall_of(legend->canvas, world));
    explain(legend, traffic_of(legend->canvas, world));
}
