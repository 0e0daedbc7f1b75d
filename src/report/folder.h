/* The folder of a run's outputs, and safe names for what goes in it. */
#ifndef BURGH_REPORT_FOLDER_H
#define BURGH_REPORT_FOLDER_H

#include "formats/grid/grid.h"
#include "report/held_folder.h"

#include <burgh/field.h>
#include <burgh/io.h>

typedef struct burgh_output_folder {
    const burgh_world *world;
    burgh_held_folder *held;
    const char *path;
    bool wants_gis; /* GeoTIFF and GeoPackage too. */
    bool only_csv;
    uint32_t layer_count;
    /* Each layer's name in files and columns: unique, and only of a to z, digits and "_". */
    char stems[BURGH_MAX_AIR_LAYERS][BURGH_STEM_SIZE];
    uint32_t group_count;
    char share_suffixes[BURGH_MAX_SOURCE_GROUPS][BURGH_STEM_SIZE]; /* Such as "_from_roads". */
    bool is_on_earth;
    burgh_geographic origin;
} burgh_output_folder;

burgh_output_folder burgh_output_folder_of(const burgh_world *world, burgh_held_folder *held,
                                           bool wants_gis);

/* Writes STEM.asc, for a place on Earth STEM.prj, and if it is wanted STEM.tif. */
burgh_status burgh_output_grid(const burgh_output_folder *folder, const burgh_grid *grid,
                               const char *stem, burgh_error *error);

/* Claims those files. */
burgh_status burgh_output_expect_grid(const burgh_output_folder *folder, const char *stem,
                                      burgh_error *error);

#endif
