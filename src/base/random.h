/* The random streams, inline for hot loops. The public calls give the same numbers. */
#ifndef BURGH_BASE_RANDOM_H
#define BURGH_BASE_RANDOM_H

#include <burgh/base.h>

#define BURGH_GOLDEN_GAMMA 0x9E3779B97F4A7C15U

/* SplitMix64's finaliser: a bijection in which every input bit affects every output bit. */
static inline uint64_t burgh_mix(uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBU;
    return bits ^ (bits >> 31);
}

/* A key for a child of `key`. Use it to hoist the seed and the purpose out of a loop. */
static inline uint64_t burgh_random_derive(uint64_t key, uint64_t child) {
    return burgh_mix(key + (child + 1) * BURGH_GOLDEN_GAMMA);
}

/* burgh_random_stream(seed, purpose, key) has the key burgh_random_derive(this, key). */
static inline uint64_t burgh_random_family(uint64_t seed, uint64_t purpose) {
    return burgh_random_derive(burgh_random_derive(0, seed), purpose);
}

static inline uint64_t burgh_random_next(burgh_random *random) {
    return burgh_random_derive(random->key, random->counter++);
}

static inline double burgh_bits_to_unit(uint64_t bits) {
    return (double)(int64_t)(bits >> 11) * 0x1p-53;
}

/* Scaling favours some results by at most limit / 2^32, and never needs a second draw. */
static inline uint32_t burgh_bits_below(uint64_t bits, uint32_t limit) {
    return (uint32_t)(((bits >> 32) * limit) >> 32);
}

#endif
