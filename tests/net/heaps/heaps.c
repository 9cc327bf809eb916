/* A memory game for eight, all in globals and on the heap. Each tick of holding the button adds a
 * stone to that player's heap, and the largest heap wins. A build may define CRASH_TICK or STONE.
 */
#include <samerun/samerun.h>
#include <stdlib.h>

#ifndef CRASH_TICK
#define CRASH_TICK UINT32_MAX
#endif
#ifndef STONE
#define STONE 1
#endif

typedef struct stone {
    struct stone *below;
    int weight;
} stone;

static stone *heaps[SR_MAX_PLAYERS];

static int64_t player_score(const void *state, int player) {
    (void)state;
    return heaps[player] ? heaps[player]->weight : 0;
}

static void step(void *state, sr_ctx *ctx) {
    int64_t total = 0;
    for (int i = 0; i < SR_MAX_PLAYERS; i++) {
        if (sr_ctx_held(ctx, SR_PLAYER(i, 0))) {
            stone *top = malloc(sizeof *top);
            *top = (stone){heaps[i], (int)player_score(state, i) + STONE};
            heaps[i] = top;
        }
        total += player_score(state, i) * (i + 1);
    }
    sr_ctx_set_score(ctx, total);
    if (sr_ctx_tick(ctx) == CRASH_TICK) {
        abort();
    }
    if (sr_ctx_tick(ctx) == 480) {
        sr_ctx_end(ctx);
    }
}

SR_GAME(heaps_game, .name = "heaps", .players = SR_MAX_PLAYERS, .inputs = {{"add"}},
        .params = {{"players", SR_PARAM_INT, 2, SR_MAX_PLAYERS, .preset = 2}}, .step = step,
        .player_score = player_score);
