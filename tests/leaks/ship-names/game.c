/* A ship's name comes from the list of the player's language.
 * Report: https://github.com/widelands/widelands/issues/3335 */
#include <samerun/samerun.h>

#include <locale.h>

SR_STRUCT(fleet, (u32, name));

static void step(void *state, sr_ctx *ctx) {
    if (sr_ctx_tick(ctx) == 300) {
#ifdef MENDED
        const char *language = "en";
#else
        const char *language = setlocale(LC_MESSAGES, NULL); /* LEAK: environment */
#endif
        uint32_t names = language[0] == 'd' ? 31 : 24;
        sr_rng dice = sr_ctx_stream(ctx, "names");
        ((fleet *)state)->name = sr_rng_below(&dice, names);
    }
}

SR_GAME(game, .name = "ship-names", .schema = SR_SCHEMA_OF(fleet), .step = step);
