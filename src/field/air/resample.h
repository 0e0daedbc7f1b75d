/* Moves air onto other cells, keeping it where it is on the ground. */
#ifndef BURGH_FIELD_AIR_RESAMPLE_H
#define BURGH_FIELD_AIR_RESAMPLE_H

#include <burgh/field.h>

/* Writes `values` for a map with the cells, size and scale of `to`. New ground is clean. */
void burgh_air_resample(const burgh_cell_map *from, const burgh_cell_map *to, int16_t *values);

#endif
