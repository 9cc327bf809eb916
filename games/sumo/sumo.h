/* Sumo: up to four wrestlers shove each other out of a ring that shrinks. Each fall gives a point
 * to everyone who is still in. There is no network code here: `.players` and `.player_score` are
 * all that matches need. Lengths are pixels from the ring's centre, and speeds pixels a tick. */
#ifndef SUMO_H
#define SUMO_H

#include <samerun/samerun.h>

enum {
    SUMO_RATE = 60,
    SUMO_WRESTLERS = 4,
    SUMO_RING = 210,
    SUMO_BODY = 25,
    SUMO_BOW_TICKS = 3 * SUMO_RATE / 2, /* before each round */
    SUMO_REST_TICKS = SUMO_RATE,        /* between two dashes */
    SUMO_STICK_STEPS = 4
};
enum {
    INPUT_X,
    INPUT_Y,
    INPUT_DASH
};
enum {
    PARAM_PLAYERS,
    PARAM_BOTS,
    PARAM_ROUNDS
};
enum {
    CUE_GO,
    CUE_DASH,
    CUE_BUMP,
    CUE_SLAM,
    CUE_OUT,
    CUE_ROUND
};
enum {
    PHASE_BOW,
    PHASE_FIGHT,
    PHASE_CHEER
};

// clang-format off
/* What a person or a bot wants in a tick. */
SR_STRUCT(sumo_move, (sr_vec, heading), (bool, dash));

SR_STRUCT(sumo_wrestler,
    (sr_vec, at), (sr_vec, velocity), (sr_vec, facing),
    (sumo_move, intent),  /* a bot's, which it keeps until it next thinks */
    (i32, dash_ticks),    /* left of the dash, */
    (i32, rest_ticks),    /* until the next one, */
    (i32, stagger_ticks), /* and until it finds its feet after a slam */
    (i32, out_ticks),     /* since it fell; 0 while it is in */
    (i32, points), (bool, human));

SR_STRUCT(sumo_state,
    (sr_rng, whims), (sr_phase, phase), (sr_fx, ring), (i32, round), (i32, count),
    (sumo_wrestler, wrestlers, SUMO_WRESTLERS, count));
// clang-format on

/* bots.c. `skill` goes from 0 to 1. */
sumo_move sumo_think(const sumo_state *s, int me, sr_fx skill, sr_rng *whims);

#if SR_DEV
void sumo_novice(const void *state, const sr_ctx *ctx, sr_pilot *pilot);
void sumo_expert(const void *state, const sr_ctx *ctx, sr_pilot *pilot);
#endif

void sumo_draw(const void *previous, const void *current, sr_frame *frame);

#endif
