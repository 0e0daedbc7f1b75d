/* Sorting integer keys. For anything else there is burgh_sort. */
#ifndef BURGH_BASE_SORT_H
#define BURGH_BASE_SORT_H

#include <burgh/base.h>

/* Sorts upwards in linear time. Put an index in the low bits to sort other things by a key.
   `scratch` has room for `count` keys. */
void burgh_sort_keys(uint64_t *keys, uint64_t *scratch, size_t count);

#endif
