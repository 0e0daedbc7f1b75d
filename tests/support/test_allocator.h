/* An allocator that counts, and can be told to fail. */
#ifndef BURGH_TESTS_TEST_ALLOCATOR_H
#define BURGH_TESTS_TEST_ALLOCATOR_H

#include <burgh/base.h>

#include <stdatomic.h>

typedef struct burgh_test_memory {
    atomic_llong calls;   /* Requests so far, granted or not. */
    atomic_llong blocks;  /* Granted and not yet released. */
    atomic_llong bytes;   /* In those blocks. */
    atomic_llong fail_at; /* The request with this number, from 1, is refused. 0 for none. */
} burgh_test_memory;

/* `memory` starts zeroed, and must outlive what uses the allocator. */
burgh_allocator burgh_test_allocator(burgh_test_memory *memory);

#endif
