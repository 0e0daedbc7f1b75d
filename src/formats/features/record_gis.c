/* Records from a file that GDAL reads. */
#include "formats/features/records.h"

#include "base/error.h"
#include "formats/geo/projection.h"
#include "formats/gis/gis.h"
#include "formats/gis/module.h"

#include <string.h>

static burgh_status begin(void *context, const char *crs, bool is_grid, burgh_error *error) {
    burgh_records *records = context;
    records->format = is_grid ? BURGH_RECORDS_GRID : BURGH_RECORDS_LAYER;
    if (is_grid && crs[0] == '\0') {
        records->shapes.coordinates = BURGH_COORDINATES_METRES;
    }
    return burgh_shapes_set_crs(&records->shapes, crs, error);
}

static burgh_status take_table(void *context, const char *csv, burgh_error *error) {
    burgh_records *records = context;
    records->format = BURGH_RECORDS_SHEET;
    return burgh_records_read_table(records, csv, error);
}

static burgh_status take_part(void *context, burgh_source_shape kind, const burgh_point2 *points,
                              uint32_t count, bool is_hole, burgh_error *error) {
    burgh_records *records = context;
    if (!BURGH_ARRAY_APPEND(NULL, &records->shapes.points, points, count)) {
        return BURGH_FAIL_MEMORY(error);
    }
    burgh_status status = burgh_shapes_end_part(&records->shapes, kind, count, is_hole, error);
    if (status != BURGH_OK && error != NULL && !burgh_records_are_rows(records)) {
        burgh_error_format(error, "features[%u]: %s", records->records.count, error->message);
    }
    return status;
}

static burgh_status take_cell(void *records, const char *name, const char *text, double number,
                              burgh_error *error) {
    return burgh_records_add_cell(records, name, text, number, error);
}

static burgh_status end_record(void *context, burgh_error *error) {
    burgh_records *records = context;
    return burgh_records_end(records, records->records.count, error);
}

static burgh_gis_sink sink_of(burgh_records *records) {
    return (burgh_gis_sink){records, begin, take_table, take_part, take_cell, end_record};
}

burgh_status burgh_records_read_gis(burgh_records *records, bool is_grid, const burgh_world *world,
                                    double reach, burgh_error *error) {
    const char *path = records->shapes.name;
    const burgh_gis_module *module;
    BURGH_TRY(burgh_gis_load(path, &module, error));
    const burgh_feature_settings *settings = records->settings;
    burgh_gis_input input = {path, settings->table, settings->crs, .reach = reach};
    if (settings->crs[0] == '\0' && settings->coordinates == BURGH_COORDINATES_DEGREES) {
        input.crs = "EPSG:4326";
    }
    char map_crs[BURGH_PROJECTION_TEXT_SIZE];
    burgh_geographic origin;
    if (world != NULL && burgh_projection_find(world, &origin)) {
        input.map_crs = burgh_projection_text(origin, map_crs);
    }
    burgh_gis_sink sink = sink_of(records);
    return burgh_blame_file(
        path, (is_grid ? module->read_cells : module->read_features)(&input, &sink, error), error);
}

burgh_status burgh_records_read_wkt(burgh_records *records, const char *text, burgh_error *error) {
    const burgh_gis_module *module;
    BURGH_TRY(burgh_gis_load("a shape in well-known text", &module, error));
    burgh_gis_sink sink = sink_of(records);
    return module->read_shape(text, &sink, error);
}
