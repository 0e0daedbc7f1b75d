/* Bilinear values and gradients of cell maps, a batch at a time. */
#include "field/cell_map.h"

#include <math.h>
#include <string.h>

/* One channel of a map. */
typedef struct channel_view {
    const char *first;
    size_t cell_bytes, row_bytes;
    burgh_field field;
} channel_view;

typedef struct corners {
    double south_west, south_east, north_west, north_east;
} corners;

burgh_point2 burgh_cell_map_centre(const burgh_cell_map *map, uint32_t cell) {
    if (map == NULL || map->cells == 0) {
        return (burgh_point2){0.0, 0.0};
    }
    uint32_t column = cell % map->cells;
    uint32_t row = cell / map->cells;
    return (burgh_point2){(column + 0.5) * map->size / map->cells - map->size / 2,
                          (row + 0.5) * map->size / map->cells - map->size / 2};
}

static bool view_channel(const burgh_cell_map *map, uint32_t channel, channel_view *view) {
    if (map == NULL || map->values == NULL || channel >= map->channels || map->cells < 2) {
        return false;
    }
    if (map->layout != NULL) {
        view->field = map->layout->fields[channel];
        view->cell_bytes = map->layout->size;
    } else {
        view->field = (burgh_field){.type = map->type};
        view->field.size = burgh_field_item_size(&view->field);
        view->field.offset = view->field.size * channel;
        view->cell_bytes = (size_t)view->field.size * map->channels;
    }
    view->first = (const char *)map->values + view->field.offset;
    view->row_bytes = view->cell_bytes * map->cells;
    return view->field.type <= BURGH_TYPE_DOUBLE && (view->field.flags & BURGH_FIELD_LIST) == 0;
}

static inline double number_at(const channel_view *view, const void *item) {
    switch (view->field.type) {
    case BURGH_TYPE_INT16:
        return *(const int16_t *)item;
    case BURGH_TYPE_FLOAT:
        return *(const float *)item;
    default:
        return burgh_field_get_number(&view->field, item);
    }
}

static corners corners_at(const channel_view *view, uint32_t column, uint32_t row) {
    const char *south = view->first + row * view->row_bytes + column * view->cell_bytes;
    const char *north = south + view->row_bytes;
    return (corners){number_at(view, south), number_at(view, south + view->cell_bytes),
                     number_at(view, north), number_at(view, north + view->cell_bytes)};
}

/* Past the last centre the map reads its edge, and so is level. */
static float slope(double rise_per_metre, double coordinate, uint32_t cells) {
    return coordinate >= 0.0 && coordinate <= (double)(cells - 1) ? (float)rise_per_metre : 0.0f;
}

static void read_nothing(uint32_t count, float *values, burgh_vector2 *gradients) {
    if (values != NULL) {
        memset(values, 0, count * sizeof *values);
    }
    if (gradients != NULL) {
        memset(gradients, 0, count * sizeof *gradients);
    }
}

void burgh_cell_map_sample(const burgh_cell_map *map, uint32_t channel, const void *places,
                           size_t stride, uint32_t count, float *values, burgh_vector2 *gradients) {
    channel_view view;
    if (places == NULL || !view_channel(map, channel, &view)) {
        read_nothing(count, values, gradients);
        return;
    }
    stride = stride == 0 ? sizeof(burgh_point2) : stride;
    uint32_t cells = map->cells;
    double cells_per_metre = cells / map->size;
    bool rounds = view.field.type < BURGH_TYPE_FLOAT;
    for (uint32_t index = 0; index < count; index++) {
        burgh_point2 place;
        memcpy(&place, (const char *)places + index * stride, sizeof place);
        double x = burgh_cell_coordinate(place.x, cells_per_metre, cells);
        double y = burgh_cell_coordinate(place.y, cells_per_metre, cells);
        burgh_cell_span across = burgh_cell_span_at(x, cells);
        burgh_cell_span up = burgh_cell_span_at(y, cells);
        corners near = corners_at(&view, across.cell, up.cell);
        double south = burgh_blend(near.south_west, near.south_east, across.share);
        double north = burgh_blend(near.north_west, near.north_east, across.share);
        if (values != NULL) {
            double value = burgh_blend(south, north, up.share);
            values[index] = (float)(rounds ? floor(value + 0.5) : value);
        }
        if (gradients != NULL) {
            double eastward = burgh_blend(near.south_east - near.south_west,
                                          near.north_east - near.north_west, up.share);
            gradients[index] = (burgh_vector2){slope(eastward * cells_per_metre, x, cells),
                                               slope((north - south) * cells_per_metre, y, cells)};
        }
    }
}
