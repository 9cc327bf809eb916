/* A table is read one past its end, from the fourth wave on. */
#include <samerun/samerun.h>

SR_STRUCT(siege, (i32, strength));

static void step(void *state, sr_ctx *ctx) {
    static const int32_t strengths[] = {5, 8, 13};
    uint32_t wave = sr_ctx_tick(ctx) / 100 % 4;
#ifdef MENDED
    wave = wave < 3 ? wave : 2;
#endif
    ((siege *)state)->strength = strengths[wave]; /* LEAK: undefined */
}

SR_GAME(game, .name = "past-the-end", .step = step, .schema = SR_SCHEMA_OF(siege));
