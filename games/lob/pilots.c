/* Two ways to play, from nothing but what the screen shows. Neither beats the odds: that every
 * pilot returns the same is what `samerun sweep --expect` checks. */
#include "lob.h"

#if SR_DEV

enum {
    REACTION_TICKS = LOB_RATE / 4,
    NOVICE_MOST_BOUNCES = 3,
    EXPERT_MOST_GREED = 8
};

/* A number from 1 to `most` that is drawn once a round. */
static int32_t nerve(sr_pilot *pilot, int32_t most) {
    int32_t *drawn = sr_pilot_memory(pilot);
    if (*drawn == 0) {
        *drawn = sr_rng_range(sr_pilot_rng(pilot), 1, most);
    }
    return *drawn;
}

/* Takes fright soon after the first few bounces. */
void lob_novice(const void *state, const sr_ctx *ctx, sr_pilot *pilot) {
    const lob_state *s = state;
    bool wants = s->phase.state == PHASE_READY || s->bounces >= nerve(pilot, NOVICE_MOST_BOUNCES);
    bool has_seen = sr_phase_age(&s->phase, sr_ctx_tick(ctx)) >= REACTION_TICKS;
    sr_pilot_set(pilot, INPUT_PRESS, wants && has_seen);
}

/* Rides every pad, and leaves the sky on the very tick that it has had enough. */
void lob_expert(const void *state, const sr_ctx *ctx, sr_pilot *pilot) {
    const lob_state *s = state;
    (void)ctx;
    sr_fx enough = s->plan.prizes[LOB_PADS - 1] + nerve(pilot, EXPERT_MOST_GREED) * SR_FX_HALF;
    sr_pilot_set(pilot, INPUT_PRESS, s->phase.state == PHASE_READY || s->multiplier >= enough);
}

#endif
