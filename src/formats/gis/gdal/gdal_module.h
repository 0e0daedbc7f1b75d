/* What the files of the GIS module share. They run between `enter` and `leave` of module.c. */
#ifndef BURGH_FORMATS_GIS_GDAL_GDAL_MODULE_H
#define BURGH_FORMATS_GIS_GDAL_GDAL_MODULE_H

#include "base/error.h"
#include "formats/gis/module.h"

#include <cpl_conv.h>
#include <cpl_string.h>
#include <gdal.h>
#include <ogr_api.h>
#include <ogr_srs_api.h>

/* Fails with what went wrong, and what GDAL last said of it. */
burgh_status burgh_gdal_fail(const char *what, burgh_error *error);

/* open.c. `kind` is GDAL_OF_VECTOR or GDAL_OF_RASTER. `table` is left as what remains to choose. */
burgh_status burgh_gdal_open(const burgh_gis_input *input, unsigned kind, const char **table,
                             GDALDatasetH *file, burgh_error *error);

/* The one of `names` that is wanted, or the only one. `things` is their plural, for a message. */
burgh_status burgh_gdal_choose(char **names, const char *wanted, const char *things, int *chosen,
                               burgh_error *error);

/* systems.c. The system that `crs` names, or else `own`, as WKT for CPLFree. Empty if none. */
burgh_status burgh_gdal_system_text(const char *crs, OGRSpatialReferenceH own, char **text,
                                    burgh_error *error);

/* rasters.c. A dataset in memory, with the grid's values unless those are NULL. */
GDALDatasetH burgh_gdal_grid(const burgh_grid *grid, GDALDataType type);

/* The bodies of the module's calls. */
burgh_status burgh_gdal_read_features(const burgh_gis_input *input, const burgh_gis_sink *sink,
                                      burgh_error *error);
burgh_status burgh_gdal_read_shape(const char *text, const burgh_gis_sink *sink,
                                   burgh_error *error);
burgh_status burgh_gdal_read_cells(const burgh_gis_input *input, const burgh_gis_sink *sink,
                                   burgh_error *error);
burgh_status burgh_gdal_read_heights(const burgh_gis_input *input, burgh_grid *heights,
                                     burgh_error *error);
burgh_status burgh_gdal_to_degrees(const char *crs, burgh_point2 *points, uint32_t count,
                                   bool *is_rough, burgh_error *error);
burgh_status burgh_gdal_write_grid(const burgh_grid *grid, const char *crs, const char *path,
                                   burgh_gis_saver *save, burgh_error *error);
burgh_status burgh_gdal_write_features(const char *const *geojson_paths, uint32_t count,
                                       bool is_on_earth, const char *path, burgh_gis_saver *save,
                                       burgh_error *error);

#endif
