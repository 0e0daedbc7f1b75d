/* XXH64 over a stream: the result does not depend on how the bytes are cut into pieces. */
#ifndef BURGH_BASE_HASH_H
#define BURGH_BASE_HASH_H

#include <burgh/base.h>

typedef struct burgh_hasher {
    uint64_t lanes[4];
    uint64_t seed;
    uint64_t size;
    unsigned char waiting[32];
} burgh_hasher;

void burgh_hasher_start(burgh_hasher *hasher, uint64_t seed);
void burgh_hasher_add(burgh_hasher *hasher, const void *bytes, size_t size);
void burgh_hasher_add_number(burgh_hasher *hasher, uint64_t number);

/* With its closing zero, so that neighbouring texts cannot run together. */
void burgh_hasher_add_text(burgh_hasher *hasher, const char *text);
uint64_t burgh_hasher_finish(const burgh_hasher *hasher);

#endif
