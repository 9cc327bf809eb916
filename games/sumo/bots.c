/* One way of thinking, for the bots that fill empty places and for the pilots that play a
 * person's. A bot is part of the rules, so it takes no input and costs a match no traffic. */
#include "sumo.h"

#define DASH_REACH SR_FX(115)
#define LEAD_TICKS 8   /* it aims at where its rival is going */
#define BRAKE_TICKS 14 /* and turns back if it would itself be near the edge by then */
#define EDGE SR_FX(22)
#define WILDEST_AIM SR_FX(0.9) /* in radians */

static sr_vec ahead(const sumo_wrestler *w, int ticks) {
    return sr_vec_add(w->at, sr_vec_scale(w->velocity, sr_fx_from_int(ticks)));
}

/* One who is near, and near the edge. NULL if nobody else is in. */
static const sumo_wrestler *pick_rival(const sumo_state *s, const sumo_wrestler *self) {
    const sumo_wrestler *best = NULL;
    sr_fx least = SR_FX_MAX;
    for (const sumo_wrestler *w = s->wrestlers; w < s->wrestlers + s->count; w++) {
        sr_fx cost = sr_vec_distance(w->at, self->at) - sr_vec_length(w->at) / 2;
        if (w != self && w->out_ticks == 0 && cost < least) {
            best = w;
            least = cost;
        }
    }
    return best;
}

sumo_move sumo_think(const sumo_state *s, int me, sr_fx skill, sr_rng *whims) {
    const sumo_wrestler *self = &s->wrestlers[me];
    const sumo_wrestler *rival = pick_rival(s, self);
    sr_fx wildness = sr_fx_mul(WILDEST_AIM, SR_FX_ONE - skill);
    sr_fx error = sr_rng_fx_range(whims, -wildness, wildness);
    bool dares = sr_rng_chance(whims, skill);
    if (!rival || self->out_ticks > 0) {
        return (sumo_move){0};
    }
    if (sr_vec_length(ahead(self, BRAKE_TICKS)) > s->ring - EDGE) {
        return (sumo_move){sr_vec_normalize(sr_vec_neg(self->at)), false};
    }
    sr_vec way = sr_vec_sub(ahead(rival, LEAD_TICKS), self->at);
    bool is_inside = sr_vec_length(self->at) < sr_vec_length(rival->at) + EDGE;
    return (sumo_move){sr_vec_rotate(sr_vec_normalize(way), error),
                       dares && is_inside && sr_vec_length(way) < DASH_REACH};
}

#if SR_DEV
static void play(const sumo_state *s, const sr_ctx *ctx, sr_pilot *pilot, sr_fx skill,
                 uint32_t think_ticks) {
    int me = sr_pilot_player(pilot);
    if (sr_ctx_tick(ctx) % think_ticks != 0) {
        return;
    }
    sumo_move move = sumo_think(s, me, skill, sr_pilot_rng(pilot));
    sr_pilot_set(pilot, SR_PLAYER(me, INPUT_X),
                 sr_fx_to_int(sr_fx_round(SUMO_STICK_STEPS * move.heading.x)));
    sr_pilot_set(pilot, SR_PLAYER(me, INPUT_Y),
                 sr_fx_to_int(sr_fx_round(SUMO_STICK_STEPS * move.heading.y)));
    sr_pilot_set(pilot, SR_PLAYER(me, INPUT_DASH), move.dash);
}

void sumo_novice(const void *state, const sr_ctx *ctx, sr_pilot *pilot) {
    play(state, ctx, pilot, SR_FX(0.2), SUMO_RATE / 3);
}

void sumo_expert(const void *state, const sr_ctx *ctx, sr_pilot *pilot) {
    play(state, ctx, pilot, SR_FX(0.9), SUMO_RATE / 15);
}
#endif
