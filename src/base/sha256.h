/* SHA-256 (FIPS 180-4). The library has its own, since it links nothing and runs as wasm. */
#ifndef SR_BASE_SHA256_H
#define SR_BASE_SHA256_H

#include <samerun/base.h>

typedef struct sr_sha256 {
    uint8_t bytes[32];
} sr_sha256;

sr_sha256 sr_sha256_of(sr_bytes message);

#endif
