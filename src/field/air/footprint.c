/* Turns the shape of a source into straight strokes, each with its share of the emission. */
#include "field/air/footprint.h"

#include "base/bits.h"
#include "base/vector.h"

enum { FEWEST_HATCHES = 2, MOST_HATCHES = 4 * BURGH_MAX_CELLS };

typedef struct box {
    burgh_point2 low, high;
} box;

/* Tracing runs twice: with no function, to measure the strokes, and then to hand them out. */
typedef struct pen {
    double length;
    burgh_stroke_function *stroke;
    void *context;
} pen;

/* Where an edge of a polygon meets a hatch. The edge's number breaks ties. */
typedef struct crossing {
    double x;
    uint32_t edge;
} crossing;

static box box_round(const burgh_air_source *source) {
    const burgh_point2 *points = source->points.items;
    box bounds = {points[0], points[0]};
    for (uint32_t index = 1; index < source->points.count; index++) {
        burgh_point2 point = points[index];
        bounds = (box){{BURGH_MIN(bounds.low.x, point.x), BURGH_MIN(bounds.low.y, point.y)},
                       {BURGH_MAX(bounds.high.x, point.x), BURGH_MAX(bounds.high.y, point.y)}};
    }
    return bounds;
}

double burgh_footprint_extent(const burgh_air_source *source) {
    box bounds = box_round(source);
    return BURGH_MAX(bounds.high.x - bounds.low.x, bounds.high.y - bounds.low.y);
}

static void draw(pen *with, burgh_point2 from, burgh_point2 to) {
    double length = burgh_point2_distance(from, to);
    if (with->stroke == NULL) {
        with->length += length;
    } else if (length > 0.0) {
        with->stroke(from, to, length / with->length, with->context);
    }
}

static void trace_line(const burgh_air_source *source, pen *with) {
    const burgh_point2 *points = source->points.items;
    for (uint32_t index = 1; index < source->points.count; index++) {
        draw(with, points[index - 1], points[index]);
    }
}

static bool comes_before(crossing left, crossing right) {
    return left.x < right.x || (left.x == right.x && left.edge < right.edge);
}

/* A hatch crosses few edges, so searching for each in turn beats sorting, and needs no memory. */
static crossing next_crossing(const burgh_air_source *source, double y, crossing after) {
    const burgh_point2 *points = source->points.items;
    uint32_t count = source->points.count;
    crossing next = {INFINITY, 0};
    for (uint32_t edge = 0; edge < count; edge++) {
        burgh_point2 from = points[edge];
        burgh_point2 to = points[edge + 1 < count ? edge + 1 : 0];
        if ((from.y <= y) == (to.y <= y)) {
            continue;
        }
        crossing here = {burgh_blend(from.x, to.x, (y - from.y) / (to.y - from.y)), edge};
        if (comes_before(after, here) && comes_before(here, next)) {
            next = here;
        }
    }
    return next;
}

static void trace_hatch(const burgh_air_source *source, double y, pen *with) {
    crossing out = {-INFINITY, 0};
    for (;;) {
        crossing in = next_crossing(source, y, out);
        out = isfinite(in.x) ? next_crossing(source, y, in) : in;
        if (!isfinite(out.x)) {
            return;
        }
        draw(with, (burgh_point2){in.x, y}, (burgh_point2){out.x, y});
    }
}

static void trace_area(const burgh_air_source *source, double spacing, pen *with) {
    box bounds = box_round(source);
    double wanted = ceil((bounds.high.y - bounds.low.y) / spacing);
    uint32_t hatches = (uint32_t)BURGH_CLAMP(wanted, (double)FEWEST_HATCHES, (double)MOST_HATCHES);
    for (uint32_t hatch = 0; hatch < hatches; hatch++) {
        trace_hatch(source, burgh_blend(bounds.low.y, bounds.high.y, (hatch + 0.5) / hatches),
                    with);
    }
}

void burgh_footprint_trace(const burgh_air_source *source, double spacing,
                           burgh_stroke_function *stroke, void *context) {
    pen measure = {0};
    if (source->shape == BURGH_SOURCE_AREA) {
        trace_area(source, spacing, &measure);
    }
    if (measure.length > 0.0) {
        trace_area(source, spacing, &(pen){measure.length, stroke, context});
        return;
    }
    trace_line(source, &measure);
    if (measure.length > 0.0) {
        trace_line(source, &(pen){measure.length, stroke, context});
        return;
    }
    const burgh_point2 *point = source->points.items;
    stroke(*point, *point, 1.0, context);
}
