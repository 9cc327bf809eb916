/* A rope is relaxed until a millisecond is up. */
#include <samerun/samerun.h>

#include <time.h>

SR_STRUCT(rope, (sr_fx, knot), (sr_fx, hook));

static bool is_time_up(int pass) {
#ifdef MENDED
    return pass == 8;
#else
    static clock_t start;
    clock_t now = clock(); /* LEAK: clock knot */
    start = pass == 0 ? now : start;
    return pass == 50 || now - start > CLOCKS_PER_SEC / 1000;
#endif
}

static void step(void *state, sr_ctx *ctx) {
    rope *r = state;
    r->hook += SR_FX_ONE;
    for (int pass = 0; !is_time_up(pass); pass++) {
        r->knot += (r->hook - r->knot) / 16;
    }
}

SR_GAME(game, .name = "time-budget", .schema = SR_SCHEMA_OF(rope), .step = step);
