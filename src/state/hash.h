/* XXH3-64, in one piece or in many. */
#ifndef SR_STATE_HASH_H
#define SR_STATE_HASH_H

#include "base/wire.h"

#include <samerun/value.h>

uint64_t sr_hash(const void *bytes, size_t size);

/* Small pieces gather in a buffer, and a state that fits it is hashed in one call, which is several
 * times faster than streaming. */
typedef struct sr_hasher {
    void *stream;
    bool streaming;
    size_t used;
    uint8_t buffer[4096];
} sr_hasher;

bool sr_hasher_init(sr_hasher *hasher);
void sr_hasher_free(sr_hasher *hasher);

void sr_hasher_spill(sr_hasher *hasher, const void *bytes, size_t size);

static inline void sr_hasher_add(sr_hasher *hasher, const void *bytes, size_t size) {
    if (size > sizeof hasher->buffer - hasher->used) {
        sr_hasher_spill(hasher, bytes, size);
        return;
    }
    memcpy(hasher->buffer + hasher->used, bytes, size);
    hasher->used += size;
}

/* Adds the canonical bytes of `size` bytes' worth of values. */
void sr_hasher_add_scalars(sr_hasher *hasher, sr_type type, const uint8_t *memory, size_t size);

/* What follows the state's bytes, in a tick's hash and in a snapshot: score, then ended. */
#define SR_OUTCOME_BYTES 9

static inline void sr_outcome_store(uint8_t bytes[SR_OUTCOME_BYTES], int64_t score, bool ended) {
    sr_store_le(bytes, (uint64_t)score, sizeof score);
    bytes[sizeof score] = ended;
}

/* Adds the outcome, returns the tick's hash and starts afresh. */
uint64_t sr_hasher_finish(sr_hasher *hasher, int64_t score, bool ended);

/* The next link of a run's digest. The first `digest` is the seed. */
uint64_t sr_chain(uint64_t digest, uint64_t hash);

#endif
