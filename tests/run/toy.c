#include "toy.h"

#include "replay/section.h"
#include "state/hash.h"

#include <stdlib.h>

static void init(void *state, sr_ctx *ctx) {
    toy *s = state;
    s->dice = sr_ctx_stream(ctx, "dice");
    s->said = sr_ctx_setup(ctx).size > 0 ? sr_ctx_setup(ctx).data[0] : 0;
}

static void step_player(toy *s, sr_ctx *ctx, int player) {
    int jump = SR_PLAYER(player, TOY_JUMP);
    s->presses += sr_ctx_presses(ctx, jump);
    s->releases += sr_ctx_releases(ctx, jump);
    s->held_ticks += sr_ctx_held(ctx, jump);
    s->at.x += sr_ctx_axis(ctx, SR_PLAYER(player, TOY_STEER)) * (player + 1);
    if (sr_ctx_presses(ctx, jump) > 0) {
        if (s->mark_count == TOY_MAX_MARKS) {
            memset(s->marks, 0, sizeof s->marks);
            s->mark_count = 0;
        }
        s->marks[s->mark_count++] = (toy_mark){(uint8_t)player, sr_ctx_tick(ctx)};
        sr_ctx_add_score(ctx, (int64_t)(sr_rng_next(&s->dice) % 100));
        sr_ctx_cue(ctx, TOY_CUE_JUMP, s->at, player);
    }
    sr_bytes command = sr_ctx_command(ctx, player);
    for (size_t i = 0; i < command.size; i++) {
        s->said = s->said * 257 + command.data[i] + 1;
    }
}

static void step(void *state, sr_ctx *ctx) {
    toy *s = state;
    step_player(s, ctx, 0);
    step_player(s, ctx, 1);
    s->airborne = sr_ctx_held(ctx, TOY_JUMP);
    s->at.y += sr_ctx_param(ctx, TOY_PULL);
    s->drift += 0.1f;
    if (sr_ctx_cheat(ctx, 0)) {
        sr_ctx_add_score(ctx, 1000);
    }
    if (sr_ctx_tick(ctx) + 1 >= sr_ctx_param(ctx, TOY_LENGTH)) {
        sr_ctx_end(ctx);
    }
}

#if SR_DEV
static void hopper(const void *state, const sr_ctx *ctx, sr_pilot *pilot) {
    (void)state;
    (void)ctx;
    uint8_t *decisions = sr_pilot_memory(pilot);
    sr_pilot_set(pilot, TOY_JUMP, sr_rng_next(sr_pilot_rng(pilot)) % 3 == 0);
    if (++*decisions % 50 == 0) {
        sr_pilot_command(pilot, 1, decisions, 1);
    }
}
#endif

SR_GAME(toy_game, .name = "toy", .rules = 1, .players = 2, .schema = SR_SCHEMA_OF(toy),
        .inputs = {{.name = "jump"}, {.name = "steer", .steps = TOY_STEER_STEPS}},
        .params = {{.name = "length", .min = 1, .max = 100000000, .preset = 600},
                   {.name = "pull", .kind = SR_PARAM_FX, .max = SR_FX(4), .preset = SR_FX(0.5)}},
        .stats = {"presses", "drift"}, .cues = {{.name = "jump"}}, .init = init, .step = step,
        SR_PILOTS({"hopper", hopper}), SR_CHEATS("rich"));

sr_run *toy_start(uint64_t seed, int64_t length, sr_run_desc desc) {
    sr_param param = {.name = "length", .value = length};
    desc.game = desc.game ? desc.game : &toy_game;
    desc.seed = seed;
    desc.params = &param;
    desc.param_count = 1;
    sr_run *run = sr_run_create(&desc, NULL);
    if (!run) {
        abort();
    }
    return run;
}

void toy_play(sr_run *run, sr_rng *script, uint32_t ticks) {
    for (uint32_t i = 0; i < ticks; i++) {
        while (sr_rng_next(script) % 3 == 0) {
            uint64_t bits = sr_rng_next(script);
            int player = (int)(bits & 1);
            uint8_t command[SR_MAX_COMMAND_BYTES] = {(uint8_t)(bits >> 24), (uint8_t)(bits >> 32)};
            if ((bits >> 1) % 16 == 0 && sr_run_tick(run) % 4 == 0) {
                /* The last event of its tick, so that no command waits for another tick. */
                sr_run_command(run, SR_NOW, player, command, 1 + (bits >> 8) % sizeof command);
                break;
            }
            if (bits >> 40 & 1) {
                sr_run_input(run, SR_NOW, SR_PLAYER(player, TOY_JUMP), (int)(bits >> 41 & 1));
            } else {
                sr_run_input(run, SR_NOW, SR_PLAYER(player, TOY_STEER),
                             (int)((bits >> 44) % 201) - TOY_STEER_STEPS);
            }
        }
        sr_run_step(run);
    }
}

sr_bytes copy_of(sr_bytes bytes) {
    uint8_t *copy = malloc(bytes.size + 1);
    if (bytes.size > 0) {
        memcpy(copy, bytes.data, bytes.size);
    }
    return (sr_bytes){copy, bytes.size};
}

sr_bytes toy_replay(uint64_t seed, int64_t length, uint32_t checkpoint_ticks) {
    sr_run *run = toy_start(seed, length, (sr_run_desc){.checkpoint_ticks = checkpoint_ticks});
    sr_rng script = sr_rng_stream(seed, "script");
    toy_play(run, &script, (uint32_t)length);
    sr_bytes replay = copy_of(sr_run_finish(run, NULL));
    sr_run_destroy(run);
    return replay;
}

void mend_checksums(uint8_t *replay, size_t size) {
    sr_reader in = sr_reader_over((sr_bytes){replay, size});
    sr_get_raw(&in, 8);
    while (in.left > 0) {
        size_t start = size - in.left;
        if (sr_section_get(&in, true).state != SR_SECTION_WHOLE) {
            return;
        }
        size_t checksum_at = size - in.left - 4;
        sr_store_le(replay + checksum_at, sr_hash(replay + start, checksum_at - start), 4);
    }
}
