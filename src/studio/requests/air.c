/* The air and the wind of a frame, sampled down to what a page can show. */
#include "base/error.h"
#include "studio/requests/frame.h"

#include <burgh/field.h>

#include <math.h>

enum { MAX_AIR_SIDE = 256, WIND_SIDE = 12 };

/* A run of cells along one axis, of which every `stride` make one sample. */
typedef struct span {
    uint32_t first, count, stride;
} span;

static span span_of(const burgh_cell_map *map, double low, double high) {
    double per_metre = map->cells / map->size;
    double first = fmax(0, fmin(floor(low * per_metre + map->cells / 2.0) - 1, map->cells - 1));
    double end = fmax(first + 1, fmin(ceil(high * per_metre + map->cells / 2.0) + 1, map->cells));
    uint32_t cells = (uint32_t)(end - first);
    uint32_t stride = (cells + MAX_AIR_SIDE - 1) / MAX_AIR_SIDE;
    return (span){(uint32_t)first, cells / stride, stride};
}

static double edge_of(const burgh_cell_map *map, span cells, uint32_t sample) {
    return ((double)(cells.first + sample * cells.stride) / map->cells - 0.5) * map->size;
}

burgh_status burgh_frame_add_air(const burgh_world *world, burgh_view seen, burgh_request *request,
                                 burgh_error *error) {
    double layer = 0;
    BURGH_TRY(burgh_question_number(request, "layer", -1, BURGH_MAX_AIR_LAYERS, &layer, error));
    const char *name = layer >= 0 ? burgh_air_layer_name(world, (uint32_t)layer) : NULL;
    burgh_cell_map map;
    if (name == NULL || burgh_cell_map_find(world, name, &map, NULL) != BURGH_OK) {
        return BURGH_OK;
    }
    span columns = span_of(&map, seen.low.x, seen.high.x);
    span rows = span_of(&map, seen.low.y, seen.high.y);
    size_t count = (size_t)columns.count * rows.count;
    int16_t *samples = burgh_answer_array(request, "cells", count, sizeof *samples);
    if (samples == NULL) {
        return BURGH_FAIL_MEMORY(error);
    }
    for (uint32_t row = 0; row < rows.count; row++) {
        size_t middle = rows.first + row * rows.stride + rows.stride / 2;
        const int16_t *cells = (const int16_t *)map.values + middle * map.cells + columns.first;
        for (uint32_t column = 0; column < columns.count; column++) {
            samples[row * columns.count + column] =
                cells[column * columns.stride + columns.stride / 2];
        }
    }
    /* The air changes seldom, so a page says which samples it has, and is spared the same again. */
    uint32_t stamp = (uint32_t)burgh_hash_bytes(samples, count * sizeof *samples, columns.count);
    if (json_number_value(json_object_get(request->question, "stamp")) == stamp) {
        burgh_answer_trim(request, "cells", 0);
    }
    burgh_answer_set(request, "air",
                     json_pack("{sI si si sf s[ffff]}", "stamp", (json_int_t)stamp, "columns",
                               columns.count, "rows", rows.count, "unit", map.scale, "box",
                               edge_of(&map, columns, 0), edge_of(&map, rows, 0),
                               edge_of(&map, columns, columns.count),
                               edge_of(&map, rows, rows.count)));
    return BURGH_OK;
}

void burgh_frame_add_wind(const burgh_world *world, burgh_view seen, burgh_request *request) {
    burgh_cell_map map;
    if (burgh_cell_map_find(world, "wind", &map, NULL) != BURGH_OK) {
        return;
    }
    double half = map.size / 2;
    burgh_point2 low = {fmax(seen.low.x, -half), fmax(seen.low.y, -half)};
    burgh_point2 high = {fmin(seen.high.x, half), fmin(seen.high.y, half)};
    double spacing = exp2(ceil(log2(fmax(1, fmax(high.x - low.x, high.y - low.y)) / WIND_SIDE)));
    float(*arrows)[4] =
        burgh_answer_array(request, "arrows", (size_t)WIND_SIDE * WIND_SIDE, sizeof *arrows);
    size_t count = 0;
    for (uint32_t index = 0; arrows != NULL && index < WIND_SIDE * WIND_SIDE; index++) {
        uint32_t row = index / WIND_SIDE;
        burgh_point2 place = {(ceil(low.x / spacing) + index % WIND_SIDE) * spacing,
                              (ceil(low.y / spacing) + row) * spacing};
        if (place.x < high.x && place.y < high.y) {
            float *arrow = arrows[count++];
            arrow[0] = (float)place.x;
            arrow[1] = (float)place.y;
            burgh_cell_map_sample(&map, 0, &place, 0, 1, &arrow[2], NULL);
            burgh_cell_map_sample(&map, 1, &place, 0, 1, &arrow[3], NULL);
        }
    }
    if (arrows != NULL) {
        burgh_answer_trim(request, "arrows", count * sizeof *arrows);
    }
}
