/* Checking the pointers that callers hand to the public calls of the layers above the core. */
#ifndef BURGH_ASSETS_ARGUMENTS_H
#define BURGH_ASSETS_ARGUMENTS_H

#include "base/error.h"

/* Returns INVALID_ARGUMENT from the calling function, which has an `error`, if this is NULL. */
#define BURGH_NEED(pointer)                                                                        \
    BURGH_TRY(burgh_require_argument((pointer) != NULL, __func__, #pointer, error))

/* The same for a pointer to a result, which is NULL from here on unless the call succeeds. */
#define BURGH_NEED_RESULT(pointer)                                                                 \
    do {                                                                                           \
        BURGH_NEED(pointer);                                                                       \
        *(pointer) = NULL;                                                                         \
    } while (0)

#endif
