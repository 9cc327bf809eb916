/* The search for the nearest target starts from a distance that nobody set. */
#include <samerun/samerun.h>

SR_STRUCT(turret, (i32, target));

static int nearest(uint32_t tick) {
#ifdef MENDED
    int best_distance = INT32_MAX;
#else
    int best_distance; /* LEAK: uninitialised target */
#endif
    int best = 0;
    for (int i = 0; i < 5; i++) {
        int distance = (int)((tick + 3) * (uint32_t)(i + 7) % 101);
        /* NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): the leak */
        if (distance < best_distance) {
            best_distance = distance;
            best = i;
        }
    }
    return best;
}

static void step(void *state, sr_ctx *ctx) {
    ((turret *)state)->target = nearest(sr_ctx_tick(ctx));
}

SR_GAME(game, .name = "unset-local", .schema = SR_SCHEMA_OF(turret), .step = step);
