/* A tile is read from packed bytes as one number. Only the matrix has a big-endian CPU. */
#include <samerun/samerun.h>

#include <string.h>

SR_STRUCT(map, (u16, tile));

static void step(void *state, sr_ctx *ctx) {
    static const uint8_t packed[] = {1, 2, 3, 4, 5};
    const uint8_t *at = &packed[sr_ctx_tick(ctx) % 4];
#ifdef MENDED
    ((map *)state)->tile = (uint16_t)(at[0] | at[1] << 8);
#else
    memcpy(&((map *)state)->tile, at, sizeof(uint16_t)); /* LEAK: byte_order tile */
#endif
}

SR_GAME(game, .name = "byte-order", .schema = SR_SCHEMA_OF(map), .step = step);
