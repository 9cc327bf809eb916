/* A beaten player's buildings burn in the order of a table that hashes their addresses.
 * Report: https://github.com/widelands/widelands/issues/4816 */
#include <samerun/samerun.h>

#include <stdlib.h>

#define BUILDINGS 5
#define SLOTS 13

typedef struct building {
    uint32_t serial;
} building;

typedef struct realm {
    building *table[SLOTS];
    uint32_t burnt;
} realm;

static uint32_t slot_of(const building *b) {
#ifdef MENDED
    return b->serial * 5 % SLOTS;
#else
    return (uint32_t)((uintptr_t)b / 16 % SLOTS); /* LEAK: address */
#endif
}

static void init(void *state, sr_ctx *ctx) {
    realm *r = state;
    for (uint32_t serial = 1; serial <= BUILDINGS; serial++) {
        building *b = malloc(sizeof *b);
        b->serial = serial;
        uint32_t slot = slot_of(b);
        while (r->table[slot]) {
            slot = (slot + 1) % SLOTS;
        }
        r->table[slot] = b;
    }
}

static void step(void *state, sr_ctx *ctx) {
    realm *r = state;
    for (int slot = 0; sr_ctx_tick(ctx) == 700 && slot < SLOTS; slot++) {
        r->burnt = r->table[slot] ? r->burnt * 10 + r->table[slot]->serial : r->burnt;
    }
}

static void digest(const void *state, sr_digest *values) {
    sr_digest_i32(values, "burnt", (int32_t)((const realm *)state)->burnt);
}

static void destroy(void *state) {
    for (int slot = 0; slot < SLOTS; slot++) {
        free(((realm *)state)->table[slot]);
    }
}

SR_GAME(game, .name = "table-by-address", .state_bytes = sizeof(realm), .init = init, .step = step,
        .digest = digest, .destroy = destroy);
