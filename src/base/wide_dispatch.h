/* Declaring a kernel's forms, and calling the one for a world's back end:

       BURGH_WIDE_DECLARE(void, burgh_smoke_update, (float *smoke, size_t count));
       BURGH_WIDE_PICK(simd, burgh_smoke_update)(smoke, count); */
#ifndef BURGH_BASE_WIDE_DISPATCH_H
#define BURGH_BASE_WIDE_DISPATCH_H

#include <burgh/base.h>

#define BURGH_WIDE_LANES 8

#if defined(__x86_64__)
#define BURGH_WIDE_VECTOR_NAME(name) name##_avx2
#elif defined(__aarch64__)
#define BURGH_WIDE_VECTOR_NAME(name) name##_neon
#endif

#ifdef BURGH_WIDE_VECTOR_NAME
#define BURGH_WIDE_DECLARE(result, name, parameters)                                               \
    result name##_scalar parameters;                                                               \
    result BURGH_WIDE_VECTOR_NAME(name) parameters
#define BURGH_WIDE_PICK(simd, name)                                                                \
    ((simd) == BURGH_SIMD_SCALAR ? name##_scalar : BURGH_WIDE_VECTOR_NAME(name))
#else
#define BURGH_WIDE_DECLARE(result, name, parameters) result name##_scalar parameters
#define BURGH_WIDE_PICK(simd, name) ((void)(simd), name##_scalar)
#endif

#endif
