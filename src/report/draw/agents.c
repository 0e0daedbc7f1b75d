/* Draws agents and their trails from above. */
#include "report/draw/parts.h"

#include "base/bits.h"
#include "report/wording.h"

/* Trails are thinned out to about this many pieces, which is all that a picture can show. */
enum { MOST_TRAIL_PIECES = 100000 };

/* After Okabe and Ito, whose colours stay apart for colour-blind readers. */
uint32_t burgh_kind_colour(uint32_t kind) {
    static const uint32_t colours[BURGH_MAX_KINDS] = {0x0A5BC4, 0xD55E00, 0x009E73, 0xCC79A7,
                                                      0xE69F00, 0x56B4E9, 0x454B57, 0x999999};
    return colours[kind % BURGH_MAX_KINDS];
}

void burgh_draw_trails(const burgh_canvas *canvas, const burgh_frames *frames, uint32_t first,
                       uint32_t last, double opacity) {
    uint64_t pieces = 0;
    for (uint32_t index = first; index < last; index++) {
        pieces += frames->shots.items[index].count;
    }
    uint64_t one_in = pieces / MOST_TRAIL_PIECES + 1;
    cairo_set_line_cap(canvas->pen, CAIRO_LINE_CAP_BUTT);
    for (uint32_t index = first + 1; index <= last; index++) {
        const burgh_shot *shot = &frames->shots.items[index];
        for (const burgh_mark *mark = shot->marks; mark < shot->marks + shot->count; mark++) {
            const burgh_mark *before =
                mark->key % one_in == 0 ? burgh_mark_before(shot, mark) : NULL;
            if (before != NULL) {
                burgh_canvas_trace(
                    canvas, (burgh_point2[]){burgh_mark_place(before), burgh_mark_place(mark)}, 2);
                burgh_canvas_stroke(canvas, burgh_kind_colour(mark->kind), opacity, 1);
            }
        }
    }
    cairo_set_line_cap(canvas->pen, CAIRO_LINE_CAP_ROUND);
}

/* An oblong, which is drawn larger than life where it would otherwise pass for a walker. */
static void draw_vehicle(const burgh_canvas *canvas, const burgh_mark *mark, double smallest) {
    burgh_point2 at = burgh_canvas_point(canvas, burgh_mark_place(mark));
    double reach =
        fmax(mark->radius * canvas->points_per_metre, smallest * (1.1 + mark->radius / 3.0));
    double half_width =
        fmax(fmin(0.4 * mark->radius, 1.25) * canvas->points_per_metre, 0.7 * smallest);
    cairo_save(canvas->pen);
    cairo_translate(canvas->pen, at.x, at.y);
    cairo_rotate(canvas->pen, atan2(-mark->facing[1], mark->facing[0]));
    cairo_rectangle(canvas->pen, -reach, -half_width, 2 * reach, 2 * half_width);
    cairo_restore(canvas->pen);
    burgh_canvas_fill_edged(canvas, burgh_kind_colour(mark->kind), BURGH_WHITE, smallest / 4);
}

void burgh_draw_agents(const burgh_canvas *canvas, const burgh_shot *shot) {
    double smallest = shot->count > 2000 ? 1.3 : 2.4;
    for (uint32_t index = 0; index < shot->count; index++) {
        const burgh_mark *mark = &shot->marks[index];
        if (mark->facing[0] != 0 || mark->facing[1] != 0) {
            draw_vehicle(canvas, mark, smallest);
            continue;
        }
        burgh_point2 at = burgh_canvas_point(canvas, burgh_mark_place(mark));
        double radius = fmax(mark->radius * canvas->points_per_metre, smallest);
        double speed = hypotf(mark->velocity.x, mark->velocity.y);
        burgh_canvas_disc(canvas, at, radius);
        burgh_canvas_fill_edged(canvas, burgh_kind_colour(mark->kind), BURGH_WHITE, smallest / 4);
        if (radius > 4 && speed > 0.05) {
            double reach = 0.55 * radius / speed;
            burgh_canvas_disc(
                canvas,
                (burgh_point2){at.x + mark->velocity.x * reach, at.y - mark->velocity.y * reach},
                radius / 4.5);
            burgh_canvas_fill(canvas, BURGH_WHITE, 0.9);
        }
    }
}

void burgh_legend_agents(burgh_legend *legend, const char *heading, const burgh_frames *frames,
                         const burgh_shot *shot) {
    if (frames->kind_count == 0) {
        return;
    }
    burgh_legend_heading(legend, heading);
    uint32_t total = 0;
    for (uint32_t kind = 0; kind < frames->kind_count; kind++) {
        total += shot->totals[kind];
        legend->is_half_row = false;
        burgh_point2 at = burgh_legend_entry(
            legend,
            burgh_say("%s: %s", frames->kinds[kind], burgh_figure(shot->totals[kind]).text).text);
        burgh_canvas_disc(legend->canvas, at, 4.5);
        burgh_canvas_fill(legend->canvas, burgh_kind_colour(kind), 1);
    }
    if (shot->count < total) {
        burgh_legend_note(legend, burgh_say("%s are drawn", burgh_figure(shot->count).text).text);
    }
}
