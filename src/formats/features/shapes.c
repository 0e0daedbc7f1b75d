/* Gathering a file's shapes, and bringing their points into the world's metres. */
#include "formats/features/shapes.h"

#include "base/error.h"
#include "formats/geo/projection.h"
#include "formats/gis/gis.h"
#include "formats/gis/module.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define TALLEST_COUNTRY 40  /* Degrees of latitude. */
#define FURTHEST_METRES 1e5 /* Of any map from its middle. */

static burgh_status too_few_points(burgh_error *error) {
    return BURGH_FAIL(error, BURGH_ERROR_BAD_DATA,
                      "a line needs 2 positions, and a polygon 3 corners.");
}

burgh_status burgh_shapes_end_part(burgh_shapes *shapes, burgh_source_shape kind, uint32_t count,
                                   bool is_hole, burgh_error *error) {
    if (count == 0) {
        return too_few_points(error);
    }
    burgh_shape_part part = {shapes->points.count - count, count, kind, is_hole};
    const burgh_point2 *points = shapes->points.items + part.first;
    for (uint32_t index = 0; index < count; index++) {
        if (!(fabs(points[index].x) <= 1e9 && fabs(points[index].y) <= 1e9)) {
            return BURGH_FAIL(error, BURGH_ERROR_BAD_DATA,
                              "this is not a place in degrees or in metres.");
        }
    }
    if (kind == BURGH_SOURCE_AREA && count > 1 && burgh_same_point(points[0], points[count - 1])) {
        shapes->points.count--;
        part.count--;
    }
    if (part.count <= (uint32_t)kind) {
        return too_few_points(error);
    }
    if (shapes->points.count > BURGH_MAX_FILE_POINTS) {
        return BURGH_FAIL(error, BURGH_ERROR_LIMIT,
                          "a file may have up to %d points. Cut it to the town.",
                          BURGH_MAX_FILE_POINTS);
    }
    return BURGH_ARRAY_PUSH(NULL, &shapes->parts, part) ? BURGH_OK : BURGH_FAIL_MEMORY(error);
}

burgh_shape burgh_shapes_end(burgh_shapes *shapes) {
    burgh_shape shape = {BURGH_SOURCE_POINT, shapes->open_part, 0};
    burgh_shape_part *parts = shapes->parts.items;
    for (uint32_t index = shape.first_part; index < shapes->parts.count; index++) {
        shape.kind = BURGH_MAX(shape.kind, parts[index].kind);
    }
    for (uint32_t index = shape.first_part; index < shapes->parts.count; index++) {
        if (parts[index].kind == shape.kind) {
            parts[shape.first_part + shape.part_count++] = parts[index];
        }
    }
    shapes->mixed += shape.first_part + shape.part_count < shapes->parts.count;
    shapes->open_part = shapes->parts.count = shape.first_part + shape.part_count;
    return shape;
}

burgh_status burgh_shapes_set_crs(burgh_shapes *shapes, const char *crs, burgh_error *error) {
    if (crs[0] == '\0' || shapes->crs != NULL || shapes->coordinates == BURGH_COORDINATES_METRES) {
        return BURGH_OK;
    }
    shapes->crs = strdup(crs);
    return shapes->crs != NULL ? BURGH_OK : burgh_input_out_of_memory(shapes->name, error);
}

/* What the points look like if they are taken for longitude and latitude. */
typedef struct survey {
    bool in_range;
    uint32_t near, near_if_swapped; /* Within a degree of the town. */
    uint32_t fine;                  /* With more decimals than metres would be given. */
} survey;

static bool is_near(burgh_geographic origin, double longitude, double latitude) {
    return fabs(latitude - origin.latitude) < 1 &&
           fabs(burgh_longitude_wrap(longitude - origin.longitude)) < 1;
}

static bool is_finer_than(double value, double step) {
    return fabs(value / step - round(value / step)) > 1e-6;
}

static survey survey_of(const burgh_shapes *shapes, const burgh_geographic *origin) {
    survey found = {.in_range = true};
    for (uint32_t index = 0; index < shapes->points.count; index++) {
        burgh_point2 point = shapes->points.items[index];
        found.in_range &= fabs(point.x) <= 180 && fabs(point.y) <= 90;
        found.near += origin != NULL && is_near(*origin, point.x, point.y);
        found.near_if_swapped += origin != NULL && is_near(*origin, point.y, point.x);
        found.fine += is_finer_than(point.x, 0.001) || is_finer_than(point.y, 0.001);
    }
    return found;
}

/* A GIS exports longitude and latitude under the names X and Y. */
static burgh_coordinates guess_x_and_y(const burgh_shapes *shapes, survey found, bool is_on_earth,
                                       const burgh_log *log) {
    /* Metres that a program worked out have many decimals too, but lie round the map's middle. */
    burgh_extent extent = burgh_extent_around(shapes->points.items, shapes->points.count);
    bool is_elsewhere = found.fine > 0 && !burgh_extent_holds(extent, (burgh_point2){0, 0}) &&
                        extent.high.y - extent.low.y < TALLEST_COUNTRY;
    bool are_degrees = is_on_earth && (found.near_if_swapped == shapes->points.count ||
                                       (found.in_range && (found.near > 0 || is_elsewhere)));
    bool has_fraction = false;
    for (uint32_t index = 0; index < shapes->points.count; index++) {
        has_fraction |= is_finer_than(shapes->points.items[index].y, 1);
    }
    if (are_degrees) {
        burgh_input_warn(log,
                         "%s: x and y look like longitude and latitude, and are taken as those. "
                         "If they are metres, set \"coordinates\" to metres.",
                         shapes->name);
    } else if (found.in_range && (is_on_earth ? has_fraction : found.fine > 0)) {
        burgh_input_warn(log,
                         "%s: x and y are taken as metres from the map's middle, but could be "
                         "degrees. Set \"coordinates\" to say which.",
                         shapes->name);
    }
    return are_degrees ? BURGH_COORDINATES_DEGREES : BURGH_COORDINATES_METRES;
}

static void warn_if_in_a_national_grid(const burgh_shapes *shapes, const burgh_log *log) {
    burgh_extent extent = burgh_extent_around(shapes->points.items, shapes->points.count);
    if (!burgh_extents_meet(extent, burgh_extent_grow((burgh_extent){0}, FURTHEST_METRES))) {
        burgh_input_warn(log,
                         "%s: the places look like those of a national grid or UTM, but the file "
                         "names no system. Set \"crs\" to its code, such as EPSG:25832.",
                         shapes->name);
    }
}

static burgh_status system_to_degrees(burgh_shapes *shapes, const burgh_log *log,
                                      burgh_error *error) {
    const burgh_gis_module *module;
    bool is_rough = false;
    BURGH_TRY(burgh_gis_load(shapes->name, &module, error));
    BURGH_TRY(burgh_blame_file(shapes->name,
                               module->to_degrees(shapes->crs, shapes->points.items,
                                                  shapes->points.count, &is_rough, error),
                               error));
    if (is_rough) {
        burgh_input_warn(log,
                         "%s: PROJ knows no shift from its datum to WGS 84, so places may be "
                         "hundreds of metres out. Set \"crs\" to an EPSG code.",
                         shapes->name);
    }
    return BURGH_OK;
}

static burgh_status check_degrees(const burgh_shapes *shapes, survey found, bool is_on_earth,
                                  burgh_error *error) {
    const char *fault = NULL;
    if (found.near == 0 && found.near_if_swapped > 0) {
        fault = "the places are far from the map, but would be near it if longitude and latitude "
                "changed places. Swap them: the longitude comes first";
    } else if (!found.in_range) {
        fault = "a place is outside -180 to 180 degrees of longitude or -90 to 90 of latitude. "
                "Correct it, or set \"coordinates\" to metres";
    } else if (!is_on_earth) {
        fault = "the places read as longitude and latitude, but this map is nowhere on Earth. Use "
                "a real map, or if they are metres from the map's middle, set \"coordinates\" to "
                "metres";
    }
    return fault == NULL ? BURGH_OK
                         : BURGH_FAIL(error, BURGH_ERROR_BAD_DATA, "%s: %s.", shapes->name, fault);
}

burgh_status burgh_shapes_to_metres(burgh_shapes *shapes, burgh_world *world, burgh_error *error) {
    if (shapes->coordinates == BURGH_COORDINATES_METRES || shapes->points.count == 0) {
        return BURGH_OK;
    }
    burgh_log log = burgh_input_log_of(world);
    if (shapes->crs != NULL) {
        BURGH_TRY(system_to_degrees(shapes, &log, error));
        shapes->coordinates = BURGH_COORDINATES_DEGREES;
    }
    burgh_geographic origin = {0};
    bool is_on_earth = burgh_projection_find(world, &origin);
    survey found = survey_of(shapes, is_on_earth ? &origin : NULL);
    if (shapes->coordinates == BURGH_COORDINATES_AUTOMATIC) {
        shapes->coordinates = shapes->are_x_and_y ? guess_x_and_y(shapes, found, is_on_earth, &log)
                              : found.in_range || found.near + found.near_if_swapped > 0
                                  ? BURGH_COORDINATES_DEGREES
                                  : BURGH_COORDINATES_METRES;
    }
    if (shapes->coordinates == BURGH_COORDINATES_METRES) {
        warn_if_in_a_national_grid(shapes, &log);
        return BURGH_OK;
    }
    BURGH_TRY(check_degrees(shapes, found, is_on_earth, error));
    burgh_projector projector = burgh_projector_at(origin);
    for (uint32_t index = 0; index < shapes->points.count; index++) {
        burgh_point2 *point = &shapes->points.items[index];
        *point = burgh_projector_apply(projector, (burgh_geographic){point->x, point->y});
        /* PROJ's last bits differ between machines, and must not reach a run. Adding 0 makes a
         * negative zero positive. */
        if (shapes->crs != NULL) {
            *point = (burgh_point2){round(point->x * 1000) / 1000 + 0.0,
                                    round(point->y * 1000) / 1000 + 0.0};
        }
    }
    return BURGH_OK;
}

void burgh_shapes_release(burgh_shapes *shapes) {
    free(shapes->crs);
    BURGH_ARRAY_FREE(NULL, &shapes->points);
    BURGH_ARRAY_FREE(NULL, &shapes->parts);
}
