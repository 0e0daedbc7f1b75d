/* GIS files, through a module that holds GDAL and is loaded when the first of them is met. */
#ifndef BURGH_FORMATS_GIS_GIS_H
#define BURGH_FORMATS_GIS_GIS_H

#include "formats/grid/grid.h"

/* Fails, naming the file that needs the module and the remedy, if that cannot be loaded. */
burgh_status burgh_gis_require(const char *path, burgh_error *error);

/* A grid in the map's metres, as floats. `origin` is NULL if the map is nowhere on Earth. */
burgh_status burgh_geotiff_write(const burgh_grid *grid, const burgh_geographic *origin,
                                 const char *path, burgh_error *error);

/* One layer for each GeoJSON file, named as that is. Their places are in degrees if they are on
 * Earth, and otherwise in metres. */
burgh_status burgh_geopackage_write(const char *const *geojson_paths, uint32_t count,
                                    bool is_on_earth, const char *path, burgh_error *error);

/* Heights over a world's map, from a GeoTIFF or an ESRI ASCII grid in any system. `crs` may be
 * empty. Warnings go to the world's log. */
burgh_status burgh_terrain_read(burgh_world *world, const char *path, const char *crs,
                                burgh_grid *heights, burgh_error *error);

/* ---- For the readers of this layer ---- */

struct burgh_gis_module;
burgh_status burgh_gis_load(const char *path, const struct burgh_gis_module **module,
                            burgh_error *error);

#endif
