/* A checksum adds up the words of a struct of bit-fields, which Windows lays out differently.
 * Report: https://github.com/NBlood/NBlood/issues/191 */
#include <samerun/samerun.h>

#include <string.h>

SR_STRUCT(level, (u32, checksum));
typedef struct sprite {
    uint8_t state : 1;
    uint16_t busy : 10;
    uint32_t health : 12;
} sprite;

static void step(void *state, sr_ctx *ctx) {
    sprite extra;
    memset(&extra, 0, sizeof extra);
    extra.state = 1;
    extra.busy = sr_ctx_tick(ctx) & 1023; /* LEAK: type_width */
    extra.health = 100;
#ifdef MENDED
    uint32_t word = extra.state + extra.busy * 2u + extra.health * 2048u;
#else
    uint32_t word;
    memcpy(&word, &extra, sizeof word);
#endif
    ((level *)state)->checksum += word;
}

SR_GAME(game, .name = "packed-sprite", .schema = SR_SCHEMA_OF(level), .step = step);
