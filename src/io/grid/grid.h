/* ESRI ASCII grids. */
#ifndef BURGH_IO_GRID_GRID_H
#define BURGH_IO_GRID_GRID_H

#include <burgh/io.h>

/* burgh_grid_read for bytes in memory. */
burgh_status burgh_grid_parse(const char *name, const void *bytes, size_t size, burgh_grid *grid,
                              burgh_error *error);

#endif
