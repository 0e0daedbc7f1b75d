/** @file
 * The part of io.h on files of sources and population, for a program that builds its world without
 * a scenario. */
#ifndef BURGH_IO_SOURCES_H
#define BURGH_IO_SOURCES_H

#include <burgh/io_weather.h>

#ifdef __cplusplus
extern "C" {
#endif

/** @name Sources and population
 * Warnings, such as for what is off the map, go to the world's log.
 * @{ */

#define BURGH_CRS_SIZE 256 /**< Bytes in the name of a coordinate system, with its zero. */

/** What the places in a file are. */
typedef enum burgh_coordinates {
    BURGH_COORDINATES_AUTOMATIC = 0,
    BURGH_COORDINATES_DEGREES = 1, /**< Longitude and latitude. */
    BURGH_COORDINATES_METRES = 2   /**< East and north of the map's centre. */
} burgh_coordinates;

/** Settles what a file of sources leaves open. */
typedef struct burgh_source_file_def {
    uint32_t struct_size;
    burgh_coordinates coordinates;
    burgh_decimal_mark decimal; /**< Says what a number such as 1,500 is. */
    uint32_t reserved;
    /** The column or property that holds the rates: its name, or a column's number from 1. */
    char rate_column[BURGH_NAME_SIZE];
    char layer[BURGH_NAME_SIZE]; /**< For sources that name no layer. Default: the first. */
    char crs[BURGH_CRS_SIZE];    /**< Such as "EPSG:27700". Default: what the file says. */
    char table[BURGH_NAME_SIZE]; /**< Which layer, sheet, band or zipped file, if it has several. */
    char rows[256]; /**< Keeps only rows with these values: "year=2020; kind=mill|works". */
} burgh_source_file_def;

/** Adds the sources of a table, GeoJSON or a GIS file to a world. Fails with NOT_FOUND if it has no
 * air, or lacks the def's layer, or UNSUPPORTED if the file needs GDAL and that cannot be loaded.
 */
BURGH_API burgh_status burgh_sources_import(burgh_world *world, const char *path,
                                            const burgh_source_file_def *def, burgh_error *error);

/** Settles what a file of population leaves open. */
typedef struct burgh_population_file_def {
    uint32_t struct_size;
    burgh_coordinates coordinates;
    char property[BURGH_NAME_SIZE]; /**< Holds the count. Default: "population" or its like. */
    uint32_t residents;             /**< Scales the counts to this total. Default: as they are. */
    uint32_t reserved;
    char crs[BURGH_CRS_SIZE]; /**< These four are as for sources. */
    char table[BURGH_NAME_SIZE];
    char rows[256];
    burgh_decimal_mark decimal;
    char x_column[BURGH_NAME_SIZE]; /**< Of a table: a name, or a number from 1. */
    char y_column[BURGH_NAME_SIZE];
    bool by_area; /**< A polygon that is partly on the map gives only that share of its count. */
    uint8_t reserved_2[3];
} burgh_population_file_def;

/** Calls burgh_town_populate with the districts of a file: polygons, points or a grid with counts,
 * and fails as that does. */
BURGH_API burgh_status burgh_population_import(burgh_world *world, const char *path,
                                               const burgh_population_file_def *def,
                                               burgh_error *error);

/** @} */

#ifdef __cplusplus
}
#endif
#endif
