/* Loading the GIS module, and the reading and writing of grids that needs it. */
#include "formats/gis/gis.h"

#include "base/error.h"
#include "formats/file/input.h"
#include "formats/file/module.h"
#include "formats/file/output.h"
#include "formats/geo/projection.h"
#include "formats/gis/module.h"

#include <string.h>

#define MODULE_NAME "burgh-gis.so"

burgh_status burgh_gis_load(const char *path, const burgh_gis_module **module, burgh_error *error) {
    const void *found = NULL;
    burgh_error cause;
    burgh_status status = burgh_module_load(MODULE_NAME, "burgh_gis", false, &found, &cause);
    *module = found;
    if (status == BURGH_ERROR_NOT_FOUND) {
        return BURGH_FAIL(error, BURGH_ERROR_UNSUPPORTED,
                          "%s: this needs " MODULE_NAME ", which was not found. Build Burgh with "
                          "GDAL's headers (libgdal-dev), or add its folder to LD_LIBRARY_PATH.",
                          path);
    }
    return status == BURGH_OK ? status
                              : BURGH_FAIL(error, BURGH_ERROR_UNSUPPORTED,
                                           "%s: this needs GDAL, which cannot be loaded: %s.", path,
                                           cause.message);
}

burgh_status burgh_gis_require(const char *path, burgh_error *error) {
    const burgh_gis_module *module;
    return burgh_gis_load(path, &module, error);
}

burgh_status burgh_geotiff_write(const burgh_grid *grid, const burgh_geographic *origin,
                                 const char *path, burgh_error *error) {
    const burgh_gis_module *module;
    BURGH_TRY(burgh_gis_load(path, &module, error));
    char crs[BURGH_PROJECTION_TEXT_SIZE] = "";
    if (origin != NULL) {
        burgh_projection_text(*origin, crs);
    }
    return burgh_blame_file(path, module->write_grid(grid, crs, path, burgh_output_save, error),
                            error);
}

burgh_status burgh_geopackage_write(const char *const *geojson_paths, uint32_t count,
                                    bool is_on_earth, const char *path, burgh_error *error) {
    const burgh_gis_module *module;
    BURGH_TRY(burgh_gis_load(path, &module, error));
    return burgh_blame_file(
        path,
        module->write_features(geojson_paths, count, is_on_earth, path, burgh_output_save, error),
        error);
}

static burgh_status resample(burgh_world *world, burgh_gis_input input, burgh_grid *heights,
                             burgh_error *error) {
    const burgh_gis_module *module;
    BURGH_TRY(burgh_gis_load(input.path, &module, error));
    char map_crs[BURGH_PROJECTION_TEXT_SIZE];
    burgh_geographic origin;
    input.table = "";
    input.map_crs =
        burgh_projection_find(world, &origin) ? burgh_projection_text(origin, map_crs) : NULL;
    input.reach = burgh_air_size(world) / 2;
    return burgh_blame_file(input.path, module->read_heights(&input, heights, error), error);
}

/* A grid that holds the map's longitude and latitude, in cells too small to be metres. */
static bool is_in_degrees(const burgh_grid *grid, burgh_geographic origin) {
    burgh_extent covered = burgh_grid_extent(grid);
    return grid->cell_size < 1 &&
           burgh_extent_holds(covered, (burgh_point2){origin.longitude, origin.latitude}) &&
           !burgh_extent_holds(covered, (burgh_point2){-90, -90});
}

/* The format has no place for a system. That is in a .prj file beside it, if anywhere. */
static burgh_status place_ascii_grid(burgh_world *world, burgh_gis_input input, burgh_grid *grid,
                                     burgh_error *error) {
    burgh_geographic origin;
    burgh_bytes beside = {0};
    char path[BURGH_SIDECAR_SIZE], own[BURGH_PROJECTION_TEXT_SIZE];
    if (input.crs[0] == '\0' && burgh_projection_find(world, &origin)) {
        if (burgh_input_sidecar(input.path, "prj", path)) {
            BURGH_TRY(burgh_input_read_text(path, BURGH_MEGABYTE, &beside, error));
            burgh_projection_text(origin, own);
            input.crs = strncmp(beside.data, own, strlen(own)) == 0 ? "" : beside.data;
        } else if (is_in_degrees(grid, origin)) {
            burgh_log log = burgh_input_log_of(world);
            burgh_input_warn(&log,
                             "%s: the grid matches the map's longitude and latitude, and is taken "
                             "to be in degrees. Set \"crs\" to EPSG:4326 to say so.",
                             input.path);
            input.crs = "EPSG:4326";
        }
    }
    burgh_status status = BURGH_OK;
    if (input.crs[0] != '\0') {
        burgh_grid written = *grid;
        input.grid = &written;
        *grid = (burgh_grid){0};
        status = resample(world, input, grid, error);
        burgh_grid_release(&written);
    }
    burgh_bytes_release(&beside);
    return status;
}

burgh_status burgh_terrain_read(burgh_world *world, const char *path, const char *crs,
                                burgh_grid *heights, burgh_error *error) {
    *heights = (burgh_grid){0};
    burgh_gis_input input = {.path = path, .crs = crs};
    burgh_file_kind kind;
    BURGH_TRY(burgh_file_identify(path, &kind, error));
    bool is_gis = kind == BURGH_FILE_GIS_GRID || kind == BURGH_FILE_GIS_FEATURES;
    BURGH_TRY(is_gis ? BURGH_OK : burgh_grid_read(path, heights, error));
    burgh_status status = is_gis ? resample(world, input, heights, error)
                                 : place_ascii_grid(world, input, heights, error);
    if (status != BURGH_OK) {
        burgh_grid_release(heights);
    }
    return status;
}
