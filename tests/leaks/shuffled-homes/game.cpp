// Home systems are dealt out by the library's shuffle.
// Report: https://github.com/freeorion/freeorion/issues/1369
#include <samerun/samerun.h>

#include <algorithm>

SR_STRUCT(galaxy, (u8, homes, 8));

struct engine {
    using result_type = uint32_t;
    sr_rng dice;
    static constexpr uint32_t min() {
        return 0;
    }
    static constexpr uint32_t max() {
        return UINT32_MAX;
    }
    uint32_t operator()() {
        return static_cast<uint32_t>(sr_rng_next(&dice));
    }
};

static void init(void *state, sr_ctx *ctx) {
    uint8_t *homes = static_cast<galaxy *>(state)->homes;
    for (uint8_t i = 0; i < 8; i++) {
        homes[i] = i;
    }
    engine dice{sr_ctx_stream(ctx, "homes")};
#ifdef MENDED
    sr_rng_shuffle(&dice.dice, homes, 8, 1);
#else
    std::shuffle(homes, homes + 8, dice); /* LEAK: cxx_library */
#endif
}

static void step(void *, sr_ctx *) {
}

SR_GAME(game, .name = "shuffled-homes", .schema = SR_SCHEMA_OF(galaxy), .init = init, .step = step);
