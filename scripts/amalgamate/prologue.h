#if !defined(_WIN32) && !defined(_GNU_SOURCE)
#define _GNU_SOURCE
#endif

/* The same bits everywhere rest on each operation being rounded by itself, as written. */
#if defined(__FAST_MATH__) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__)
#error "Compile burgh.c without -ffast-math and its parts: add -fno-fast-math."
#endif
#if defined(__clang__)
#pragma STDC FP_CONTRACT OFF
/* Inline functions from headers count as unused once they are in the main file. */
#pragma clang diagnostic ignored "-Wunused-function"
#elif defined(__GNUC__)
#pragma GCC optimize("fp-contract=off", "no-math-errno")
#elif defined(_MSC_VER)
#pragma fp_contract(off)
#endif

#if defined(__MINGW32__)
/* An unoptimised build would call its library's square roots, which round twice on the x87. */
#include <math.h>
#define sqrt __builtin_sqrt
#define sqrtf __builtin_sqrtf
#endif
#if defined(__MINGW64__) && !defined(__clang__)
/* GCC spills 32-byte vectors with aligned moves, to a stack that Windows aligns to only 16. */
__asm__(".macro vmovaps operands:vararg\n vmovups \\operands\n.endm\n"
        ".macro vmovapd operands:vararg\n vmovupd \\operands\n.endm\n"
        ".macro vmovdqa operands:vararg\n vmovdqu \\operands\n.endm");
#endif
