/* Deltas. The old bytes are indexed by the hashes of their blocks, and the new are searched for
   those at every position. The pieces together are never longer than the old bytes, so a short
   delta cannot stand for something huge. */
#include "ecs/persist/delta.h"

#include "base/array.h"
#include "base/random.h"

enum { BLOCK = 32 };

#define NOWHERE SIZE_MAX

typedef struct block_index {
    uint32_t *blocks; /* By hash: a block's number plus 1. */
    size_t mask;
} block_index;

static size_t slot_of(const block_index *index, const unsigned char *bytes) {
    uint64_t words[BLOCK / 8];
    memcpy(words, bytes, BLOCK);
    uint64_t folded = 0;
    for (uint32_t word = 0; word < BLOCK / 8; word++) {
        folded = (folded ^ folded >> 29 ^ words[word]) * 0x9E3779B97F4A7C15U;
    }
    return (size_t)burgh_mix(folded) & index->mask;
}

static block_index index_blocks(const burgh_allocator *allocator, const burgh_byte_writer *before) {
    uint32_t count = (uint32_t)BURGH_MIN(before->size / BLOCK, 1U << 28);
    block_index index = {.mask = ((size_t)4 << burgh_highest_bit(count + 1)) - 1};
    index.blocks = burgh_allocate_zeroed(allocator, index.mask + 1, sizeof *index.blocks);
    for (uint32_t block = count; index.blocks != NULL && block > 0; block--) {
        index.blocks[slot_of(&index, before->bytes + (size_t)(block - 1) * BLOCK)] = block;
    }
    return index;
}

static bool block_is_at(const burgh_byte_writer *before, size_t place, const unsigned char *block) {
    return before->size >= BLOCK && place <= before->size - BLOCK &&
           memcmp(before->bytes + place, block, BLOCK) == 0;
}

/* `likely` is where it would be if bytes had only been overwritten. */
static size_t find_block(const block_index *index, const burgh_byte_writer *before, size_t likely,
                         const unsigned char *block) {
    if (block_is_at(before, likely, block)) {
        return likely;
    }
    uint32_t number = index->blocks[slot_of(index, block)];
    size_t place = ((size_t)number - 1) * BLOCK;
    return number != 0 && block_is_at(before, place, block) ? place : NOWHERE;
}

static size_t shared_length(const unsigned char *left, const unsigned char *right, size_t most) {
    size_t length = 0;
    while (most - length >= BLOCK && memcmp(left + length, right + length, BLOCK) == 0) {
        length += BLOCK;
    }
    while (length < most && left[length] == right[length]) {
        length++;
    }
    return length;
}

static void put_step(burgh_byte_writer *writer, const burgh_byte_writer *after, size_t fresh_start,
                     size_t fresh_end, size_t piece_start, size_t piece_size) {
    burgh_put_64(writer, fresh_end - fresh_start);
    if (fresh_end > fresh_start) {
        burgh_put(writer, after->bytes + fresh_start, fresh_end - fresh_start);
    }
    burgh_put_64(writer, piece_start);
    burgh_put_64(writer, piece_size);
}

static void put_steps(burgh_byte_writer *writer, const block_index *index,
                      const burgh_byte_writer *before, const burgh_byte_writer *after) {
    size_t done = 0;
    size_t done_before = 0;
    size_t spendable = before->size;
    for (size_t place = 0; place + BLOCK <= after->size && spendable >= BLOCK;) {
        size_t found = find_block(index, before, done_before + place - done, after->bytes + place);
        if (found == NOWHERE) {
            place++;
            continue;
        }
        while (place > done && found > 0 && after->bytes[place - 1] == before->bytes[found - 1]) {
            place--;
            found--;
        }
        size_t most = BURGH_MIN(before->size - found, after->size - place);
        size_t length =
            shared_length(before->bytes + found, after->bytes + place, BURGH_MIN(most, spendable));
        put_step(writer, after, done, place, found, length);
        spendable -= length;
        done_before = found + length;
        done = place += length;
    }
    put_step(writer, after, done, after->size, 0, 0);
}

void burgh_put_delta(burgh_byte_writer *writer, const burgh_byte_writer *before,
                     const burgh_byte_writer *after) {
    block_index index = index_blocks(writer->allocator, before);
    writer->failed |= before->failed || after->failed || index.blocks == NULL;
    if (!writer->failed) {
        burgh_put_64(writer,
                     before->size > 0 ? burgh_hash_bytes(before->bytes, before->size, 0) : 0);
        put_steps(writer, &index, before, after);
    }
    burgh_release(writer->allocator, index.blocks);
}

void burgh_get_delta(burgh_byte_reader *reader, const burgh_byte_writer *before,
                     burgh_byte_writer *after) {
    uint64_t hash = burgh_get_64(reader);
    if (before->failed) {
        burgh_reader_fail(reader, BURGH_ERROR_OUT_OF_MEMORY, "out of memory");
    } else if (hash != 0 && hash != burgh_hash_bytes(before->bytes, before->size, 0)) {
        burgh_reader_fail(reader, BURGH_ERROR_MISMATCH,
                          "a resource that the host edited is not as it was when recorded.");
    }
    uint64_t spendable = before->size;
    for (uint64_t piece_size = 1; piece_size > 0;) {
        uint64_t fresh_size = burgh_get_64(reader);
        const unsigned char *fresh = burgh_get(reader, fresh_size, 1);
        uint64_t piece_start = burgh_get_64(reader);
        piece_size = burgh_get_64(reader);
        if (piece_size > spendable || piece_start > before->size - piece_size) {
            burgh_reader_refuse(reader, "an edit reaches outside its resource");
        }
        if (reader->status != BURGH_OK) {
            return;
        }
        spendable -= piece_size;
        burgh_put(after, fresh, (size_t)fresh_size);
        if (piece_size > 0) {
            burgh_put(after, before->bytes + piece_start, (size_t)piece_size);
        }
    }
    if (after->failed) {
        burgh_reader_fail(reader, BURGH_ERROR_OUT_OF_MEMORY, "out of memory");
    }
}
