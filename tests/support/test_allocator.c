/* An allocator that counts, and can be told to fail. */
#include "support/test_allocator.h"

#include <string.h>

/* The size is kept in front of each block, in room that keeps the block aligned. */
enum { HEADER = 64 };

static void *allocate_counted(void *context, size_t size, size_t alignment) {
    (void)alignment;
    burgh_test_memory *memory = context;
    if (++memory->calls == memory->fail_at) {
        return NULL;
    }
    unsigned char *block = burgh_allocate(NULL, 1, HEADER + size);
    if (block == NULL) {
        return NULL;
    }
    memcpy(block, &size, sizeof size);
    memory->blocks++;
    memory->bytes += (long long)size;
    return block + HEADER;
}

static void release_counted(void *context, void *released) {
    burgh_test_memory *memory = context;
    unsigned char *block = (unsigned char *)released - HEADER;
    size_t size;
    memcpy(&size, block, sizeof size);
    memory->blocks--;
    memory->bytes -= (long long)size;
    burgh_release(NULL, block);
}

burgh_allocator burgh_test_allocator(burgh_test_memory *memory) {
    return (burgh_allocator){allocate_counted, release_counted, memory};
}
