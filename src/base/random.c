/* Counter-based random streams. */
#include "base/random.h"

#include "base/vector.h"

burgh_random burgh_random_stream(uint64_t seed, uint64_t purpose, uint64_t key) {
    return (burgh_random){.key = burgh_random_derive(burgh_random_family(seed, purpose), key)};
}

uint64_t burgh_random_bits(burgh_random *random) {
    return random != NULL ? burgh_random_next(random) : 0;
}

double burgh_random_unit(burgh_random *random) {
    return random != NULL ? burgh_bits_to_unit(burgh_random_next(random)) : 0;
}

uint32_t burgh_random_below(burgh_random *random, uint32_t limit) {
    return random != NULL ? burgh_bits_below(burgh_random_next(random), limit) : 0;
}

/* Box and Muller's method, which always takes exactly two draws. */
double burgh_random_normal(burgh_random *random) {
    if (random == NULL) {
        return 0;
    }
    double radius = sqrt(-2 * burgh_logarithm(1 - burgh_random_unit(random)));
    return radius * burgh_cosine(2 * BURGH_PI * burgh_random_unit(random));
}
