/* Holding the processor to IEEE defaults, whatever rounding or flushing the host has chosen. */
#ifndef BURGH_BASE_FLOAT_MODE_H
#define BURGH_BASE_FLOAT_MODE_H

#include <burgh/base.h>

typedef struct burgh_float_mode {
    uint64_t control;
} burgh_float_mode;

/* Sets round-to-nearest with subnormals and no traps on this thread. Returns the host's mode. */
burgh_float_mode burgh_float_mode_enter(void);
void burgh_float_mode_leave(burgh_float_mode host);

/* The whole body of a public call that computes state in floating point. `call` gives a status. */
#define BURGH_RETURN_IN_IEEE_MODE(call)                                                            \
    do {                                                                                           \
        burgh_float_mode burgh_host_mode = burgh_float_mode_enter();                               \
        burgh_status burgh_outcome = (call);                                                       \
        burgh_float_mode_leave(burgh_host_mode);                                                   \
        return burgh_outcome;                                                                      \
    } while (0)

#endif
