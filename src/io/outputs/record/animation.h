/* Turns a reel into an animated WebP file. */
#ifndef BURGH_IO_OUTPUTS_RECORD_ANIMATION_H
#define BURGH_IO_OUTPUTS_RECORD_ANIMATION_H

#include "io/file/output.h"
#include "io/outputs/record/reel.h"

/* The reel must hold a shot. */
burgh_status burgh_animation_write(burgh_output *file, const burgh_world *world,
                                   const burgh_reel *reel, const char *title, uint32_t width,
                                   burgh_error *error);

#endif
