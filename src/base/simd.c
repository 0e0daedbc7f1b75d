/* Choosing a vector back end at run time. */
#include <stdlib.h>
#include <string.h>

#include "base/error.h"

const char *burgh_simd_name(burgh_simd simd) {
    static const char *const names[] = {"automatic", "scalar", "avx2", "neon"};
    return (uint32_t)simd < BURGH_COUNT(names) ? names[simd] : "unknown";
}

static burgh_simd fastest_here(void) {
#if defined(__x86_64__)
    __builtin_cpu_init();
    return __builtin_cpu_supports("avx2") ? BURGH_SIMD_AVX2 : BURGH_SIMD_SCALAR;
#elif defined(__aarch64__)
    return BURGH_SIMD_NEON;
#else
    return BURGH_SIMD_SCALAR;
#endif
}

static burgh_status wish_from_environment(burgh_simd *wish, burgh_error *error) {
    const char *name = getenv("BURGH_SIMD");
    if (name == NULL || name[0] == '\0') {
        return BURGH_OK;
    }
    for (int simd = BURGH_SIMD_AUTOMATIC; simd <= BURGH_SIMD_NEON; simd++) {
        if (strcmp(name, burgh_simd_name((burgh_simd)simd)) == 0) {
            *wish = (burgh_simd)simd;
            return BURGH_OK;
        }
    }
    return BURGH_FAIL(error, BURGH_ERROR_INVALID_ARGUMENT,
                      "BURGH_SIMD is \"%s\". Set it to scalar, avx2 or neon, or unset it.", name);
}

burgh_status burgh_simd_choose(burgh_simd wish, burgh_simd *chosen, burgh_error *error) {
    BURGH_TRY(burgh_require_argument(chosen != NULL, __func__, "chosen", error));
    if (wish == BURGH_SIMD_AUTOMATIC) {
        BURGH_TRY(wish_from_environment(&wish, error));
    }
    burgh_simd fastest = fastest_here();
    if (wish != BURGH_SIMD_AUTOMATIC && wish != BURGH_SIMD_SCALAR && wish != fastest) {
        return BURGH_FAIL(error, BURGH_ERROR_UNSUPPORTED,
                          "this machine has no %s back end. Its fastest is %s.",
                          burgh_simd_name(wish), burgh_simd_name(fastest));
    }
    *chosen = wish == BURGH_SIMD_AUTOMATIC ? fastest : wish;
    return BURGH_OK;
}
