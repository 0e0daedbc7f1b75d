/* Compressing and unpacking. The sizes that a file claims only ever set a limit: memory grows with
   what has really been unpacked. */
#include "formats/saves/packed.h"

#include <stdlib.h>
#include <string.h>
#include <zstd.h>

#include "base/bits.h"
#include "base/error.h"
#include "formats/file/output.h"

enum { LEVEL = 3, FIRST_CAPACITY = 1 << 16 };

typedef struct packer {
    ZSTD_CCtx *context;
    burgh_output *output;
    uint64_t size;
} packer;

/* A write that fails is for burgh_output_commit to report. */
static burgh_status compress(packer *target, ZSTD_inBuffer input, ZSTD_EndDirective directive,
                             burgh_error *error) {
    char block[1 << 15];
    for (bool done = false; !done && !burgh_output_failed(target->output);) {
        ZSTD_outBuffer packed = {block, sizeof block, 0};
        size_t waiting = ZSTD_compressStream2(target->context, &packed, &input, directive);
        if (ZSTD_isError(waiting)) {
            return BURGH_FAIL(error, BURGH_ERROR_OUT_OF_MEMORY,
                              "there is not enough memory to compress it.");
        }
        burgh_output_write(target->output, block, packed.pos);
        done = directive == ZSTD_e_end ? waiting == 0 : input.pos == input.size;
    }
    return BURGH_OK;
}

static burgh_status pack(const void *bytes, size_t size, void *context, burgh_error *error) {
    packer *target = context;
    target->size += size;
    if (target->size > BURGH_MAX_SAVE_BYTES) {
        return BURGH_FAIL(error, BURGH_ERROR_LIMIT, "it would hold more than the limit of 16 GiB.");
    }
    return compress(target, (ZSTD_inBuffer){bytes, size, 0}, ZSTD_e_continue, error);
}

static burgh_status pack_all(packer *target, burgh_packed_source *produce, const void *source,
                             burgh_error *error) {
    if (target->context == NULL) {
        return BURGH_FAIL_MEMORY(error);
    }
    (void)ZSTD_CCtx_setParameter(target->context, ZSTD_c_compressionLevel, LEVEL);
    BURGH_TRY(produce(source, pack, target, error));
    return compress(target, (ZSTD_inBuffer){0}, ZSTD_e_end, error);
}

burgh_status burgh_packed_write(const char *path, burgh_packed_source *produce, const void *source,
                                burgh_error *error) {
    packer target = {0};
    BURGH_TRY(burgh_output_open(path, &target.output, error));
    target.context = ZSTD_createCCtx();
    burgh_status status = burgh_blame_file(path, pack_all(&target, produce, source, error), error);
    ZSTD_freeCCtx(target.context);
    return burgh_output_finish(target.output, status, error);
}

typedef struct unpacker {
    ZSTD_DCtx *context;
    ZSTD_inBuffer input;
    burgh_bytes *bytes;
    bool frame_ended;
} unpacker;

/* Stops early at the end of the input. */
static burgh_status unpack_up_to(unpacker *source, size_t capacity, burgh_error *error) {
    char *larger = realloc(source->bytes->data, capacity);
    if (larger == NULL) {
        return BURGH_FAIL(error, BURGH_ERROR_OUT_OF_MEMORY, "there is not enough memory for it.");
    }
    source->bytes->data = larger;
    ZSTD_outBuffer output = {larger, capacity, source->bytes->size};
    for (bool moved = true; moved && output.pos < capacity;) {
        if (source->frame_ended && source->input.pos == source->input.size) {
            break;
        }
        size_t before = source->input.pos + output.pos;
        size_t result = ZSTD_decompressStream(source->context, &output, &source->input);
        if (ZSTD_isError(result)) {
            return BURGH_FAIL(error, BURGH_ERROR_BAD_DATA,
                              "it is damaged: it cannot be unpacked (%s). Use another copy.",
                              ZSTD_getErrorName(result));
        }
        source->frame_ended = result == 0;
        moved = source->input.pos + output.pos > before;
    }
    source->bytes->size = output.pos;
    if (output.pos < capacity && !source->frame_ended) {
        return BURGH_FAIL(error, BURGH_ERROR_BAD_DATA, "the file is cut short. Use another copy.");
    }
    return BURGH_OK;
}

/* From the envelope's header. If that is not one to trust this is 0, and the core says why. */
static uint64_t claimed_size(const burgh_bytes *start) {
    enum { FORMAT_PLACE = 8, SIZE_PLACE = 12 };
    uint32_t format;
    uint64_t size;
    if (start->size < SIZE_PLACE + sizeof size || memcmp(start->data, "BURGH", 5) != 0) {
        return 0;
    }
    memcpy(&format, start->data + FORMAT_PLACE, sizeof format);
    memcpy(&size, start->data + SIZE_PLACE, sizeof size);
    return format <= BURGH_SAVE_FORMAT ? size : 0;
}

static burgh_status unpack(unpacker *source, burgh_error *error) {
    const burgh_bytes *bytes = source->bytes;
    size_t capacity = FIRST_CAPACITY;
    BURGH_TRY(unpack_up_to(source, capacity, error));
    uint64_t claimed = claimed_size(bytes);
    if (claimed > BURGH_MIN(BURGH_MAX_SAVE_BYTES, SIZE_MAX / 4)) {
        return BURGH_FAIL(
            error, BURGH_ERROR_BAD_DATA,
            "it claims to hold %llu bytes, and the limit is 16 GiB. Use another copy.",
            (unsigned long long)claimed);
    }
    /* One byte more than it claims is enough to show that it is too long. */
    while (bytes->size == capacity && capacity <= claimed) {
        capacity = (size_t)BURGH_MIN((uint64_t)capacity * 2, claimed + 1);
        BURGH_TRY(unpack_up_to(source, capacity, error));
    }
    return BURGH_OK;
}

static bool is_compressed(const burgh_bytes *file) {
    const uint32_t magic = ZSTD_MAGICNUMBER;
    return memcmp(file->data, &magic, BURGH_MIN(file->size, sizeof magic)) == 0;
}

/* So that a huge file of another kind is not read just to be refused. */
static burgh_status check_kind(const char *path, burgh_error *error) {
    char start[4096];
    size_t count;
    uint64_t file_size;
    BURGH_TRY(burgh_input_peek(path, start, sizeof start, &count, &file_size, error));
    if (count >= sizeof(uint64_t) && burgh_input_kind(start, count) != BURGH_FILE_SAVE) {
        return BURGH_FAIL(error, BURGH_ERROR_BAD_DATA, "%s: this is %s, not a Burgh save.", path,
                          burgh_input_kind_words(start, count));
    }
    return BURGH_OK;
}

burgh_status burgh_packed_read(const char *path, burgh_bytes *bytes, burgh_error *error) {
    *bytes = (burgh_bytes){0};
    BURGH_TRY(check_kind(path, error));
    burgh_bytes file;
    BURGH_TRY(burgh_input_read(path, (size_t)BURGH_MIN(BURGH_MAX_SAVE_BYTES, SIZE_MAX / 4), &file,
                               error));
    if (!is_compressed(&file)) {
        *bytes = file;
        return BURGH_OK;
    }
    unpacker source = {ZSTD_createDCtx(), {file.data, file.size, 0}, bytes, false};
    burgh_status status =
        source.context != NULL ? unpack(&source, error) : BURGH_FAIL_MEMORY(error);
    ZSTD_freeDCtx(source.context);
    burgh_bytes_release(&file);
    return burgh_blame_file(path, status, error);
}
