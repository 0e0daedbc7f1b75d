/* Allocation through the host's hooks or the C library. */
#include <burgh/base.h>

#include <stdlib.h>

#ifdef _WIN32
#include <malloc.h>
#endif
#ifdef __linux__
#include <sys/mman.h>
#endif

enum { ALIGNMENT = 64, HUGE_PAGE = 2 << 20 };

static void *allocate_from_system(size_t size) {
#ifdef _WIN32
    return _aligned_malloc(size, ALIGNMENT);
#else
#ifdef MADV_HUGEPAGE
    /* Huge pages spare big columns and grids most of their page faults and TLB misses. Only whole
       ones are asked for, so that the tail of a block costs no more than it uses. */
    if (size >= HUGE_PAGE) {
        void *memory = NULL;
        if (posix_memalign(&memory, HUGE_PAGE, size) != 0) {
            return NULL;
        }
        (void)madvise(memory, size / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE);
        return memory;
    }
#endif
    return aligned_alloc(ALIGNMENT, size);
#endif
}

void *burgh_allocate(const burgh_allocator *allocator, size_t count, size_t item_size) {
    if (item_size != 0 && count > (SIZE_MAX / 2) / item_size) {
        return NULL;
    }
    size_t size = (count * item_size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (size == 0) {
        size = ALIGNMENT;
    }
    if (allocator != NULL && allocator->allocate != NULL) {
        return allocator->allocate(allocator->context, size, ALIGNMENT);
    }
    return allocate_from_system(size);
}

void burgh_release(const burgh_allocator *allocator, void *memory) {
    if (memory == NULL) {
        return;
    }
    if (allocator != NULL && allocator->release != NULL) {
        allocator->release(allocator->context, memory);
        return;
    }
#ifdef _WIN32
    _aligned_free(memory);
#else
    free(memory);
#endif
}
