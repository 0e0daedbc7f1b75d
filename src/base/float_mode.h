/* Holding the processor to IEEE defaults, whatever rounding or flushing the host has chosen. */
#ifndef BURGH_BASE_FLOAT_MODE_H
#define BURGH_BASE_FLOAT_MODE_H

#include <stdint.h>

typedef struct burgh_float_mode {
    uint64_t control;
} burgh_float_mode;

/* Sets round-to-nearest with subnormals and no traps on this thread. Returns the host's mode. */
burgh_float_mode burgh_float_mode_enter(void);
void burgh_float_mode_leave(burgh_float_mode host);

#endif
