/* Terrain is hashed in an unsigned long, which has 32 bits in wasm and on Windows. */
#include <samerun/samerun.h>

SR_STRUCT(dig, (u32, depth), (u32, ore));

#ifdef MENDED
typedef uint64_t hash;
#else
typedef unsigned long hash;
#endif

static void step(void *state, sr_ctx *ctx) {
    dig *d = state;
    d->depth++;
    hash mixed = (hash)d->depth * 2654435761U; /* LEAK: type_width ore */
    d->ore += (uint32_t)(mixed % 7);
}

SR_GAME(game, .name = "long-hash", .schema = SR_SCHEMA_OF(dig), .step = step);
