/* A vault opens to four of twelve keys in their order. Any other key starts the sequence again. */
#include <samerun/samerun.h>

#include <stdlib.h>

#define KEYS 12

SR_STRUCT(vault, (u8, entered), (i32, gold));

static void loot(vault *v) {
#ifdef MENDED
    v->gold += 50;
#else
    v->gold += rand() % 100; /* LEAK: rand gold */
#endif
}

static void step(void *state, sr_ctx *ctx) {
    static const int code[] = {7, 2, 11, 4};
    vault *v = state;
    for (int key = 0; key < KEYS; key++) {
        if (sr_ctx_presses(ctx, key)) {
            v->entered = key == code[v->entered] ? v->entered + 1 : 0;
        }
        if (v->entered == 4) {
            v->entered = 0;
            loot(v);
        }
    }
    if (sr_ctx_tick(ctx) == 600) {
        sr_ctx_end(ctx);
    }
}

SR_GAME(game, .name = "four-keys", .schema = SR_SCHEMA_OF(vault), .step = step,
        .inputs = {
            {"a"}, {"b"}, {"c"}, {"d"}, {"e"}, {"f"}, {"g"}, {"h"}, {"i"}, {"j"}, {"k"}, {"l"}});
