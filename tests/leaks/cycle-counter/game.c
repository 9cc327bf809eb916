/* A seed is taken from the CPU's own counter, which no stand-in can answer for. */
#include <samerun/samerun.h>

SR_STRUCT(lottery, (u64, ticket));

static void step(void *state, sr_ctx *ctx) {
#if defined(MENDED) || !defined(__x86_64__)
    ((lottery *)state)->ticket = sr_ctx_seed(ctx);
#else
    ((lottery *)state)->ticket = __builtin_ia32_rdtsc(); /* LEAK: unstable ticket */
#endif
}

SR_GAME(game, .name = "cycle-counter", .step = step, .schema = SR_SCHEMA_OF(lottery));
