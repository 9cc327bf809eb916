#include "tapper.h"

#include <stdlib.h>
#include <string.h>

static void step(void *state, sr_ctx *ctx) {
    tapper *s = state;
    for (int i = 0; i < (int)sr_ctx_param(ctx, 1); i++) {
        tapper_player *player = &s->players[i];
        int presses = sr_ctx_presses(ctx, SR_PLAYER(i, TAPPER_TAP));
        int steer = sr_ctx_value(ctx, SR_PLAYER(i, TAPPER_STEER));
        sr_bytes said = sr_ctx_command(ctx, i);
        player->presses += presses;
        player->held = sr_ctx_held(ctx, SR_PLAYER(i, TAPPER_TAP));
        player->foreign_inputs +=
            (steer != 0 && steer != i + 1) || (said.size && said.data[0] != i);
        s->mix = s->mix * 31 + (uint64_t)(presses + 3 * steer) + said.size;
        if (presses > 0) {
            sr_ctx_cue(ctx, 0, sr_vec_make(0, 0), i);
        }
    }
    if (sr_ctx_tick(ctx) + 1 >= sr_ctx_param(ctx, 0)) {
        sr_ctx_end(ctx);
    }
}

static int64_t player_score(const void *state, int player) {
    return ((const tapper *)state)->players[player].presses;
}

static void step_by_chance(void *state, sr_ctx *ctx) {
    sr_rng chance;
    ((tapper *)state)->luck = sr_ctx_chance(ctx, &chance) ? sr_rng_next(&chance) : 0;
    step(state, ctx);
}

static void step_leaking(void *state, sr_ctx *ctx) {
    static uint64_t steps;
    ((tapper *)state)->luck = steps++;
    step(state, ctx);
}

static void init_heap(void *state, sr_ctx *ctx) {
    (void)ctx;
    *(tapper **)state = calloc(1, sizeof(tapper));
}

static void step_heap(void *state, sr_ctx *ctx) {
    step(*(tapper **)state, ctx);
}

static int64_t score_heap(const void *state, int player) {
    return player_score(*(tapper *const *)state, player);
}

static void digest_heap(const void *state, sr_digest *digest) {
    sr_digest_i64(digest, "mix", (int64_t)(*(tapper *const *)state)->mix);
}

static void destroy_heap(void *state) {
    free(*(tapper **)state);
}

static void save_heap(const void *state, sr_saver *saver) {
    sr_saver_write(saver, *(tapper *const *)state, sizeof(tapper));
}

static bool load_heap(void *state, const sr_ctx *ctx, sr_bytes saved) {
    (void)ctx;
    *(tapper **)state = memcpy(malloc(saved.size), saved.data, saved.size);
    return true;
}

sr_game tapper_game(tapper_kind kind, uint32_t players) {
    sr_game game = {
        .size = sizeof game,
        .name = "tapper",
        .players = players,
        .scratch_bytes = 16,
        .inputs = {[TAPPER_TAP] = {"tap"}, [TAPPER_STEER] = {"steer", 100}},
        .params = {{"length", SR_PARAM_INT, 1, 1000000, .preset = 300},
                   {"players", SR_PARAM_INT, 1, players, .preset = 1}},
        .cues = {{"tap"}},
        .chance = kind == TAPPER_CHANCE,
    };
    if (kind != TAPPER_HEAP) {
        game.schema = SR_SCHEMA_OF(tapper);
        game.step = game.chance ? step_by_chance : kind == TAPPER_LEAKY ? step_leaking : step;
        game.player_score = player_score;
        return game;
    }
    game.state_bytes = sizeof(tapper *);
    game.init = init_heap;
    game.step = step_heap;
    game.digest = digest_heap;
    game.destroy = destroy_heap;
    game.save = save_heap;
    game.load = load_heap;
    game.player_score = score_heap;
    return game;
}
