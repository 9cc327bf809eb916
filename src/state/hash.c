/* At -Og, gcc 12 fails on the functions that xxHash wants inlined. */
#if defined(__OPTIMIZE__) && !defined(__OPTIMIZE_SIZE__) && !defined(__clang__)
#pragma GCC optimize("O2")
#endif

#include "state/hash.h"

#include "state/scalar.h"

/* Inlined, so that the library needs xxHash's header and nothing to link, on any target. */
#define XXH_INLINE_ALL
#include <xxhash.h>

uint64_t sr_hash(const void *bytes, size_t size) {
    return XXH3_64bits(bytes, size);
}

bool sr_hasher_init(sr_hasher *hasher) {
    hasher->stream = XXH3_createState();
    hasher->streaming = false;
    hasher->used = 0;
    return hasher->stream != NULL;
}

void sr_hasher_free(sr_hasher *hasher) {
    XXH3_freeState(hasher->stream);
    hasher->stream = NULL;
}

static void stream(sr_hasher *hasher, const void *bytes, size_t size) {
    if (!hasher->streaming) {
        XXH3_64bits_reset(hasher->stream);
        hasher->streaming = true;
    }
    XXH3_64bits_update(hasher->stream, bytes, size);
}

void sr_hasher_spill(sr_hasher *hasher, const void *bytes, size_t size) {
    stream(hasher, hasher->buffer, hasher->used);
    stream(hasher, bytes, size);
    hasher->used = 0;
}

void sr_hasher_add_scalars(sr_hasher *hasher, sr_type type, const uint8_t *memory, size_t size) {
    while (size > 0) {
        size_t piece = size < sizeof hasher->buffer ? size : sizeof hasher->buffer;
        if (piece > sizeof hasher->buffer - hasher->used) {
            stream(hasher, hasher->buffer, hasher->used);
            hasher->used = 0;
        }
        sr_scalars_encode(type, memory, piece, hasher->buffer + hasher->used);
        hasher->used += piece;
        memory += piece;
        size -= piece;
    }
}

uint64_t sr_hasher_finish(sr_hasher *hasher, int64_t score, bool ended) {
    uint8_t outcome[SR_OUTCOME_BYTES];
    sr_outcome_store(outcome, score, ended);
    sr_hasher_add(hasher, outcome, sizeof outcome);

    size_t used = hasher->used;
    hasher->used = 0;
    if (!hasher->streaming) {
        return sr_hash(hasher->buffer, used);
    }
    stream(hasher, hasher->buffer, used);
    hasher->streaming = false;
    return XXH3_64bits_digest(hasher->stream);
}

uint64_t sr_chain(uint64_t digest, uint64_t hash) {
    uint8_t bytes[2 * sizeof(uint64_t)];
    sr_store_le(bytes, digest, sizeof digest);
    sr_store_le(bytes + sizeof digest, hash, sizeof hash);
    return XXH3_64bits(bytes, sizeof bytes);
}
