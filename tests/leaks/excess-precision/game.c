/* A percentage goes through a float. The x87 keeps the product a hair under a whole number. */
#include <samerun/samerun.h>

SR_STRUCT(shop, (i32, price), (i32, sale_price));

static void step(void *state, sr_ctx *ctx) {
    shop *s = state;
    s->price = (int32_t)(sr_ctx_tick(ctx) % 500);
#ifdef MENDED
    s->sale_price = s->price * 70 / 100;
#else
    s->sale_price = (int32_t)((float)s->price * 0.7F); /* LEAK: x87 sale_price */
#endif
}

SR_GAME(game, .name = "excess-precision", .schema = SR_SCHEMA_OF(shop), .step = step);
