/* The floating-point control register of each processor. */
#include "base/float_mode.h"

#if defined(__x86_64__) || defined(_M_X64)
#include <xmmintrin.h>

enum { IEEE_CONTROL = 0x1F80, STATUS_BITS = 0x3F };

static uint64_t read_control(void) {
    return _mm_getcsr() & ~(unsigned)STATUS_BITS;
}

static void write_control(uint64_t control) {
    _mm_setcsr((unsigned)control);
}

#elif defined(__aarch64__)

enum { IEEE_CONTROL = 0 };

static uint64_t read_control(void) {
    uint64_t control;
    __asm__ volatile("mrs %0, fpcr" : "=r"(control));
    return control;
}

static void write_control(uint64_t control) {
    __asm__ volatile("msr fpcr, %0" : : "r"(control) : "memory");
}

#else
#include <fenv.h>

enum { IEEE_CONTROL = FE_TONEAREST };

static uint64_t read_control(void) {
    return (uint64_t)fegetround();
}

static void write_control(uint64_t control) {
    (void)fesetround((int)control);
}

#endif

burgh_float_mode burgh_float_mode_enter(void) {
    burgh_float_mode host = {read_control()};
    if (host.control != IEEE_CONTROL) {
        write_control(IEEE_CONTROL);
    }
    return host;
}

void burgh_float_mode_leave(burgh_float_mode host) {
    if (host.control != IEEE_CONTROL) {
        write_control(host.control);
    }
}
