/* A line was copied, and two streams have one name. A copy that is kept for a retry is no leak. */
#include <samerun/samerun.h>

SR_STRUCT(dungeon, (sr_rng, traps), (sr_rng, gems), (sr_rng, traps_at_start), (i32, luck));

static void init(void *state, sr_ctx *ctx) {
    dungeon *d = state;
    d->traps = sr_ctx_stream(ctx, "traps");
#ifdef MENDED
    d->gems = sr_ctx_stream(ctx, "gems");
#else
    d->gems = sr_ctx_stream(ctx, "traps"); /* LEAK: same_stream gems */
#endif
    d->traps_at_start = d->traps;
}

static void step(void *state, sr_ctx *ctx) {
    dungeon *d = state;
    d->luck -= sr_rng_range(&d->traps, 0, 9);
    d->luck += sr_rng_range(&d->gems, 0, 9);
    if (sr_ctx_tick(ctx) % 50 == 49) {
        d->traps = d->traps_at_start;
    }
}

SR_GAME(game, .name = "twin-streams", .schema = SR_SCHEMA_OF(dungeon), .step = step, .init = init);
