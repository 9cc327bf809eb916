/* Each attack gets its number from a static local, which a rollback does not take back.
 * Report: https://github.com/crowded-street/3sx/pull/110 */
#include <samerun/samerun.h>

SR_STRUCT(fight, (u16, serial), (u16, attack, 2));

static uint16_t next_serial(fight *f) {
#ifdef MENDED
    return ++f->serial;
#else
    static uint16_t serial;
    return ++serial; /* LEAK: static attack */
#endif
}

static void step(void *state, sr_ctx *ctx) {
    fight *f = state;
    for (int player = 0; player < 2; player++) {
        if (sr_ctx_presses(ctx, SR_PLAYER(player, 0))) {
            f->attack[player] = next_serial(f);
        }
    }
}

SR_GAME(game, .name = "attack-serial", .players = 2, .schema = SR_SCHEMA_OF(fight),
        .inputs = {{.name = "punch"}}, .step = step);
