/* A combo triples until it no longer fits. */
#include <samerun/samerun.h>

SR_STRUCT(streak, (i32, combo));

static void step(void *state, sr_ctx *ctx) {
    streak *s = state;
#ifdef MENDED
    s->combo = (int32_t)(((int64_t)s->combo * 3 + 1) % 1000003);
#else
    s->combo = s->combo * 3 + 1; /* LEAK: signed_overflow combo */
#endif
}

SR_GAME(game, .name = "signed-overflow", .schema = SR_SCHEMA_OF(streak), .step = step);
