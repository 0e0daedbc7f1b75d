/* Turns the shape of a source into straight strokes, each with its share of the emission. */
#ifndef BURGH_FIELD_AIR_FOOTPRINT_H
#define BURGH_FIELD_AIR_FOOTPRINT_H

#include "field/air/source.h"

typedef void burgh_stroke_function(burgh_point2 from, burgh_point2 to, double share, void *context);

/* The shares sum to 1. An area is hatched with strokes at most `spacing` metres apart. An area with
 * no inside counts as a line, and a line with no length as a point. */
void burgh_footprint_trace(const burgh_air_source *source, double spacing,
                           burgh_stroke_function *stroke, void *context);

/* The longer side of the box round a source, in metres. */
double burgh_footprint_extent(const burgh_air_source *source);

#endif
