/* Yann Collet's XXH64 algorithm, for little-endian machines. */
#include "base/hash.h"

#include "base/bits.h"

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "Burgh's hashes and saves need a little-endian machine."
#endif

#define PRIME_1 0x9E3779B185EBCA87U
#define PRIME_2 0xC2B2AE3D27D4EB4FU
#define PRIME_3 0x165667B19E3779F9U
#define PRIME_4 0x85EBCA77C2B2AE63U
#define PRIME_5 0x27D4EB2F165667C5U

enum { STRIPE = 32 };

static uint64_t rotate(uint64_t bits, uint32_t places) {
    return bits << places | bits >> (64 - places);
}

static uint64_t word_at(const unsigned char *bytes) {
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

static uint64_t absorb(uint64_t lane, uint64_t word) {
    return rotate(lane + word * PRIME_2, 31) * PRIME_1;
}

static void absorb_stripes(burgh_hasher *hasher, const unsigned char *bytes, size_t count) {
    uint64_t lanes[4];
    memcpy(lanes, hasher->lanes, sizeof lanes);
    for (; count > 0; count--, bytes += STRIPE) {
        for (size_t lane = 0; lane < 4; lane++) {
            lanes[lane] = absorb(lanes[lane], word_at(bytes + 8 * lane));
        }
    }
    memcpy(hasher->lanes, lanes, sizeof lanes);
}

void burgh_hasher_start(burgh_hasher *hasher, uint64_t seed) {
    *hasher = (burgh_hasher){
        .lanes = {seed + PRIME_1 + PRIME_2, seed + PRIME_2, seed, seed - PRIME_1}, .seed = seed};
}

void burgh_hasher_add(burgh_hasher *hasher, const void *bytes, size_t size) {
    if (size == 0) {
        return;
    }
    const unsigned char *next = bytes;
    size_t waiting = (size_t)(hasher->size % STRIPE);
    hasher->size += size;
    if (waiting > 0) {
        size_t taken = BURGH_MIN(size, STRIPE - waiting);
        memcpy(hasher->waiting + waiting, next, taken);
        if (waiting + taken < STRIPE) {
            return;
        }
        absorb_stripes(hasher, hasher->waiting, 1);
        next += taken;
        size -= taken;
    }
    absorb_stripes(hasher, next, size / STRIPE);
    memcpy(hasher->waiting, next + size / STRIPE * STRIPE, size % STRIPE);
}

void burgh_hasher_add_number(burgh_hasher *hasher, uint64_t number) {
    burgh_hasher_add(hasher, &number, sizeof number);
}

void burgh_hasher_add_text(burgh_hasher *hasher, const char *text) {
    burgh_hasher_add(hasher, text, strlen(text) + 1);
}

static uint64_t merge_lanes(const uint64_t lanes[4]) {
    uint64_t hash =
        rotate(lanes[0], 1) + rotate(lanes[1], 7) + rotate(lanes[2], 12) + rotate(lanes[3], 18);
    for (size_t lane = 0; lane < 4; lane++) {
        hash = (hash ^ absorb(0, lanes[lane])) * PRIME_1 + PRIME_4;
    }
    return hash;
}

uint64_t burgh_hasher_finish(const burgh_hasher *hasher) {
    uint64_t hash = hasher->size >= STRIPE ? merge_lanes(hasher->lanes) : hasher->seed + PRIME_5;
    hash += hasher->size;
    const unsigned char *next = hasher->waiting;
    size_t left = (size_t)(hasher->size % STRIPE);
    for (; left >= 8; left -= 8, next += 8) {
        hash = rotate(hash ^ absorb(0, word_at(next)), 27) * PRIME_1 + PRIME_4;
    }
    for (; left >= 4; left -= 4, next += 4) {
        uint32_t half_word;
        memcpy(&half_word, next, sizeof half_word);
        hash = rotate(hash ^ half_word * PRIME_1, 23) * PRIME_2 + PRIME_3;
    }
    for (; left > 0; left--, next++) {
        hash = rotate(hash ^ *next * PRIME_5, 11) * PRIME_1;
    }
    hash = (hash ^ hash >> 33) * PRIME_2;
    hash = (hash ^ hash >> 29) * PRIME_3;
    return hash ^ hash >> 32;
}

uint64_t burgh_hash_bytes(const void *bytes, size_t size, uint64_t seed) {
    burgh_hasher hasher;
    burgh_hasher_start(&hasher, seed);
    burgh_hasher_add(&hasher, bytes, bytes != NULL ? size : 0);
    return burgh_hasher_finish(&hasher);
}

uint64_t burgh_hash_text(const char *text) {
    return text != NULL ? burgh_hash_bytes(text, strlen(text), 0) : 0;
}
