#include "game/ctx.h"

uint32_t sr_ctx_tick(const sr_ctx *ctx) {
    return ctx->tick;
}

uint32_t sr_ctx_rate(const sr_ctx *ctx) {
    return ctx->rate;
}

sr_fx sr_ctx_dt(const sr_ctx *ctx) {
    return ctx->dt;
}

uint64_t sr_ctx_seed(const sr_ctx *ctx) {
    return ctx->seed;
}

sr_rng sr_ctx_stream(const sr_ctx *ctx, const char *name) {
    return sr_rng_stream(ctx->seed, name);
}

/* Chance is the command of one more player, the server, so replays need nothing new to hold it. */
bool sr_ctx_chance(const sr_ctx *ctx, sr_rng *rng) {
    sr_bytes link = sr_ctx_command(ctx, ctx->has_chance ? (int)ctx->inputs.players - 1 : -1);
    *rng = sr_ctx_stream(ctx, "samerun.chance");
    *rng = sr_rng_keyed(rng, ctx->tick);
    for (size_t at = 0; at + sizeof(uint64_t) <= link.size; at += sizeof(uint64_t)) {
        *rng = sr_rng_keyed(rng, sr_load_le(link.data + at, sizeof(uint64_t)));
    }
    return link.size != SR_PENDING_CHANCE_BYTES;
}

int64_t sr_ctx_param(const sr_ctx *ctx, int index) {
    return (unsigned)index < SR_MAX_PARAMS ? ctx->params[index] : 0;
}

sr_bytes sr_ctx_setup(const sr_ctx *ctx) {
    return ctx->setup;
}

bool sr_ctx_held(const sr_ctx *ctx, int channel) {
    return sr_inputs_held(&ctx->inputs, channel);
}

int sr_ctx_presses(const sr_ctx *ctx, int channel) {
    return sr_inputs_presses(&ctx->inputs, channel);
}

int sr_ctx_releases(const sr_ctx *ctx, int channel) {
    return sr_inputs_releases(&ctx->inputs, channel);
}

int sr_ctx_value(const sr_ctx *ctx, int channel) {
    return sr_inputs_value(&ctx->inputs, channel);
}

sr_bytes sr_ctx_command(const sr_ctx *ctx, int player) {
    return sr_inputs_command(&ctx->inputs, player);
}

const sr_inputs *sr_ctx_inputs(const sr_ctx *ctx) {
    return &ctx->inputs;
}

sr_fx sr_ctx_axis(const sr_ctx *ctx, int channel) {
    int32_t steps = ctx->inputs.steps[(unsigned)channel % SR_MAX_INPUTS];
    return sr_fx_div(sr_ctx_value(ctx, channel), steps > 0 ? steps : 1);
}

int64_t sr_ctx_score(const sr_ctx *ctx) {
    return ctx->score;
}

bool sr_ctx_ended(const sr_ctx *ctx) {
    return ctx->ended;
}

void sr_ctx_set_score(sr_ctx *ctx, int64_t score) {
    ctx->score = score;
}

void sr_ctx_add_score(sr_ctx *ctx, int64_t points) {
    if (points > 0 && ctx->score > INT64_MAX - points) {
        ctx->score = INT64_MAX;
    } else if (points < 0 && ctx->score < INT64_MIN - points) {
        ctx->score = INT64_MIN;
    } else {
        ctx->score += points;
    }
}

void sr_ctx_end(sr_ctx *ctx) {
    ctx->ended = true;
}

sr_arena *sr_ctx_scratch(sr_ctx *ctx) {
    return &ctx->scratch;
}

void sr_ctx_cue(sr_ctx *ctx, int kind, sr_vec at, int64_t value) {
    if ((uint32_t)kind < ctx->cue_kinds && ctx->cue_count < SR_MAX_CUES_PER_TICK) {
        ctx->cues[ctx->cue_count++] = (sr_cue){ctx->tick, kind, at, value};
    }
}

void sr_ctx_sound(sr_ctx *ctx, const int16_t *stereo, uint32_t frames, uint32_t sample_rate) {
    bool is_valid = stereo && sample_rate >= 1 && sample_rate <= SR_MAX_SAMPLE_RATE;
    ctx->sound = stereo;
    ctx->sound_frames = !is_valid ? 0 : frames < sample_rate ? frames : sample_rate;
    ctx->sample_rate = sample_rate;
}

void sr_saver_write(sr_saver *saver, const void *bytes, size_t size) {
    sr_put_raw(saver->out, bytes, size);
}

#if SR_DEV

bool sr_ctx_cheat(const sr_ctx *ctx, int index) {
    return (unsigned)index < SR_MAX_CHEATS && (ctx->cheats >> index & 1) != 0;
}

void sr_pilot_set(sr_pilot *pilot, int channel, int value) {
    sr_put_u8(pilot->moves, SR_PILOT_SET);
    sr_put_u32(pilot->moves, (uint32_t)channel);
    sr_put_u32(pilot->moves, (uint32_t)value);
}

void sr_pilot_command(sr_pilot *pilot, int player, const void *bytes, size_t size) {
    sr_put_u8(pilot->moves, SR_PILOT_COMMAND);
    sr_put_u32(pilot->moves, (uint32_t)player);
    sr_put_blob(pilot->moves, bytes, size);
}

int sr_pilot_player(const sr_pilot *pilot) {
    return pilot->player;
}

sr_rng *sr_pilot_rng(sr_pilot *pilot) {
    return &pilot->rng;
}

void *sr_pilot_memory(sr_pilot *pilot) {
    return pilot->memory;
}

#endif
