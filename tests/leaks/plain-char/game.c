/* Directions are kept in plain chars, and -1 is 255 on ARM. */
#include <samerun/samerun.h>

SR_STRUCT(snake, (i32, x));

#ifdef MENDED
static const int8_t turns[] = {1, 1, -1};
#else
static const char turns[] = {1, 1, -1};
#endif

static void step(void *state, sr_ctx *ctx) {
    ((snake *)state)->x += turns[sr_ctx_tick(ctx) % 3]; /* LEAK: char_sign x */
}

SR_GAME(game, .name = "plain-char", .step = step, .schema = SR_SCHEMA_OF(snake));
