/* Elementary functions from the four exactly rounded operations, so their bits never vary.
   Each reduces its argument to a small range and sums a Taylor series there. */
#include "base/bits.h"
#include "base/vector.h"

/* A game that vendors the core compiles it with flags of its own. */
#if defined(__FAST_MATH__) || (defined(__FLT_EVAL_METHOD__) && __FLT_EVAL_METHOD__ == 2)
#error "Burgh needs IEEE arithmetic. Compile it without -ffast-math, and on 32-bit x86 with SSE2."
#endif

static double polynomial(double x, const double *coefficients, uint32_t count) {
    double sum = coefficients[count - 1];
    for (uint32_t term = count - 1; term-- > 0;) {
        sum = sum * x + coefficients[term];
    }
    return sum;
}

static double sine_near_zero(double x) {
    static const double series[] = {
        -1.0 / 6,        1.0 / 120,        -1.0 / 5040,          1.0 / 362880,
        -1.0 / 39916800, 1.0 / 6227020800, -1.0 / 1307674368000, 1.0 / 355687428096000};
    return x + x * (x * x) * polynomial(x * x, series, BURGH_COUNT(series));
}

static double cosine_near_zero(double x) {
    static const double series[] = {
        -1.0 / 2,       1.0 / 24,        -1.0 / 720,         1.0 / 40320,
        -1.0 / 3628800, 1.0 / 479001600, -1.0 / 87178291200, 1.0 / 20922789888000};
    return 1 + (x * x) * polynomial(x * x, series, BURGH_COUNT(series));
}

static double sine_after_quarter_turns(double radians, uint32_t quarter_turns) {
    /* Pi / 2 in three parts. The first two have 33 bits, so their multiples are exact. */
    const double high = 0x1.921fb544p0;
    const double middle = 0x1.0b4611a6p-34;
    const double low = 0x1.3198a2e037073p-69;
    if (!isfinite(radians)) {
        return NAN;
    }
    if (fabs(radians) > 1.5e6) {
        radians = fmod(radians, 2 * BURGH_PI);
    }
    double turns = floor(radians * (2 / BURGH_PI) + 0.5);
    double rest = radians - turns * high - turns * middle - turns * low;
    uint32_t quadrant = (uint32_t)(int32_t)turns + quarter_turns;
    double value = (quadrant & 1) != 0 ? cosine_near_zero(rest) : sine_near_zero(rest);
    return (quadrant & 2) != 0 ? -value : value;
}

double burgh_sine(double radians) {
    return sine_after_quarter_turns(radians, 0);
}

double burgh_cosine(double radians) {
    return sine_after_quarter_turns(radians, 1);
}

/* (atanh(x) - x) / x^3 as a series in x^2. In -x^2 it serves the arctangent. */
static double odd_reciprocal_series(double square) {
    static const double series[] = {1.0 / 3,  1.0 / 5,  1.0 / 7,  1.0 / 9,  1.0 / 11, 1.0 / 13,
                                    1.0 / 15, 1.0 / 17, 1.0 / 19, 1.0 / 21, 1.0 / 23};
    return polynomial(square, series, BURGH_COUNT(series));
}

static double arctangent_up_to_one(double slope) {
    static const double at_quarters[] = {0, 0.24497866312686414, 0.4636476090008061,
                                         0.6435011087932844, BURGH_PI / 4};
    double quarters = floor(slope * 4 + 0.5);
    double rest = (slope - quarters / 4) / (1 + slope * (quarters / 4));
    double square = rest * rest;
    return at_quarters[(int)quarters] + (rest - rest * square * odd_reciprocal_series(-square));
}

double burgh_arctangent(double y, double x) {
    if (isnan(x) || isnan(y)) {
        return NAN;
    }
    double across = fabs(x);
    double up = fabs(y);
    double angle = 0;
    if (up < across) {
        angle = arctangent_up_to_one(up / across);
    } else if (up > across) {
        angle = BURGH_PI / 2 - arctangent_up_to_one(across / up);
    } else if (up > 0) {
        angle = BURGH_PI / 4;
    }
    if (x < 0) {
        angle = BURGH_PI - angle;
    }
    return y < 0 ? -angle : angle;
}

/* The logarithm of 2 in two parts, of which the first has exact multiples. */
#define LOG_TWO_HIGH 0x1.62e42feep-1
#define LOG_TWO_LOW 0x1.a39ef35793c76p-33

static double power_of_two(int32_t exponent) {
    return burgh_double_from_bits((uint64_t)(exponent + 1023) << 52);
}

double burgh_exponential(double x) {
    static const double series[] = {1.0 / 2,        1.0 / 6,         1.0 / 24,
                                    1.0 / 120,      1.0 / 720,       1.0 / 5040,
                                    1.0 / 40320,    1.0 / 362880,    1.0 / 3628800,
                                    1.0 / 39916800, 1.0 / 479001600, 1.0 / 6227020800};
    if (isnan(x)) {
        return NAN;
    }
    x = BURGH_CLAMP(x, -750, 710);
    double doublings = floor(x / LOG_TWO_HIGH + 0.5);
    double rest = x - doublings * LOG_TWO_HIGH - doublings * LOG_TWO_LOW;
    double value = 1 + (rest + rest * rest * polynomial(rest, series, BURGH_COUNT(series)));
    /* Two factors, because one could not reach the largest or the subnormal results. */
    int32_t half = (int32_t)doublings / 2;
    return value * power_of_two(half) * power_of_two((int32_t)doublings - half);
}

double burgh_logarithm(double x) {
    if (x <= 0) {
        return -INFINITY;
    }
    if (!isfinite(x)) {
        return x;
    }
    int exponent;
    double mantissa = frexp(x, &exponent);
    if (mantissa < 0.7071067811865476) {
        mantissa *= 2;
        exponent--;
    }
    double ratio = (mantissa - 1) / (mantissa + 1);
    double square = ratio * ratio;
    double tail = 2 * ratio * square * odd_reciprocal_series(square) + exponent * LOG_TWO_LOW;
    return exponent * LOG_TWO_HIGH + (2 * ratio + tail);
}
