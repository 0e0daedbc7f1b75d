/* One run of bytes in terms of an earlier one: new bytes, and pieces of the old from anywhere in
   it, so that an item put into or taken out of a long list costs about its own size. */
#ifndef BURGH_ECS_PERSIST_DELTA_H
#define BURGH_ECS_PERSIST_DELTA_H

#include "ecs/persist/bytes.h"

/* `writer` must have an allocator. It fails if either of the others has. */
void burgh_put_delta(burgh_byte_writer *writer, const burgh_byte_writer *before,
                     const burgh_byte_writer *after);

/* Appends to `after`. Fails with MISMATCH if `before` is not what the delta was made from. */
void burgh_get_delta(burgh_byte_reader *reader, const burgh_byte_writer *before,
                     burgh_byte_writer *after);

#endif
