/* The trace: a CSV row after every tick for each agent with a mover. */
#ifndef BURGH_IO_OUTPUTS_RECORD_TRACE_H
#define BURGH_IO_OUTPUTS_RECORD_TRACE_H

#include "io/file/output.h"
#include "io/outputs/record/census.h"

burgh_status burgh_trace_open(const char *path, burgh_output **trace, burgh_error *error);
void burgh_trace_write(burgh_output *trace, const burgh_world *world, const burgh_census *census);

#endif
