// The engine is portable, but each C++ library has its own way to turn it into a die.
#include <random>
#include <samerun/samerun.h>
SR_STRUCT(duel, (i32, health), (sr_rng, dice));
static void init(void *state, sr_ctx *ctx) {
    static_cast<duel *>(state)->dice = sr_ctx_stream(ctx, "dice");
}
static void step(void *state, sr_ctx *ctx) {
    duel *d = static_cast<duel *>(state);
    if (!sr_ctx_presses(ctx, 0)) {
        return;
    }
    std::minstd_rand engine(sr_rng_below(&d->dice, 2000000000) + 1);
#ifndef MENDED
    int damage = std::uniform_int_distribution<int>(1, 6)(engine); /* LEAK: cxx_library */
#else
    int damage = 1 + int(engine() % 6);
#endif
    d->health -= damage;
}
SR_GAME(game, .name = "std-dice", .schema = SR_SCHEMA_OF(duel), .inputs = {{.name = "hit"}},
        .init = init, .step = step);
