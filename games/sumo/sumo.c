/* The rules. */
#include "sumo.h"

enum {
    DASH_TICKS = 11,
    STAGGER_TICKS = 14,
    CHEER_TICKS = 3 * SUMO_RATE / 2,
    CALM_TICKS = 4 * SUMO_RATE, /* before the ring starts to shrink */
    THINK_TICKS = 10            /* a bot's time to react */
};

#define BODY SR_FX(SUMO_BODY)
#define START_DISTANCE SR_FX(120)
#define PUSH SR_FX(0.26)
#define DRAG SR_FX(0.925)
#define STAGGER_DRAG SR_FX(0.955)
#define DASH_SPEED SR_FX(7.5)
#define LEAST_BUMP SR_FX(1.6) /* so that leaning on someone moves them too */
#define HEARD_BUMP SR_FX(2.5)
#define SHRINK SR_FX(0.16)
#define BOTS_ONLY_SHRINK SR_FX(0.9) /* nobody likes to watch bots for long */
#define BOT_SKILL SR_FX(0.3)

static void start_round(sumo_state *s, uint32_t tick) {
    s->ring = SR_FX(SUMO_RING);
    sr_phase_enter(&s->phase, PHASE_BOW, tick, SUMO_BOW_TICKS);
    for (int i = 0; i < s->count; i++) {
        sumo_wrestler *w = &s->wrestlers[i];
        /* The first two face each other, from the left and from the right. */
        int place = s->count == SUMO_WRESTLERS ? i % 2 * 2 + i / 2 : i;
        sr_vec facing = sr_vec_from_angle(SR_FX_TAU * place / s->count);
        *w = (sumo_wrestler){.at = sr_vec_scale(facing, -START_DISTANCE),
                             .facing = facing,
                             .points = w->points,
                             .human = w->human};
    }
}

static void init(void *state, sr_ctx *ctx) {
    sumo_state *s = state;
    int players = (int)sr_ctx_param(ctx, PARAM_PLAYERS);
    int count = players + (int)sr_ctx_param(ctx, PARAM_BOTS);
    s->count = count < 2 ? 2 : count > SUMO_WRESTLERS ? SUMO_WRESTLERS : count;
    s->whims = sr_ctx_stream(ctx, "bots");
    for (int i = 0; i < players && players > 1; i++) {
        s->wrestlers[i].human = true;
    }
    start_round(s, 0);
}

/* A bot plays each wrestler until someone touches its controls, so a friend can join at any time.
 * They start from no points. */
static sumo_move choose_move(sumo_state *s, sr_ctx *ctx, int player) {
    sumo_wrestler *w = &s->wrestlers[player];
    sr_vec stick = {sr_ctx_axis(ctx, SR_PLAYER(player, INPUT_X)),
                    sr_ctx_axis(ctx, SR_PLAYER(player, INPUT_Y))};
    sumo_move move = {sr_vec_limit(stick, SR_FX_ONE),
                      sr_ctx_held(ctx, SR_PLAYER(player, INPUT_DASH))};
    if (!w->human && (move.dash || stick.x != 0 || stick.y != 0)) {
        w->human = true;
        w->points = 0;
    }
    if (!w->human && (sr_ctx_tick(ctx) + 3u * (uint32_t)player) % THINK_TICKS == 0) {
        w->intent = sumo_think(s, player, BOT_SKILL, &s->whims);
    }
    return w->human ? move : w->intent;
}

static void steer(sumo_wrestler *w, sr_ctx *ctx, sumo_move move, bool may_move) {
    if (move.heading.x != 0 || move.heading.y != 0) {
        w->facing = sr_vec_normalize(move.heading);
    }
    if (!may_move || w->stagger_ticks > 0 || w->dash_ticks > 0) {
        return;
    }
    w->velocity = sr_vec_add(w->velocity, sr_vec_scale(move.heading, PUSH));
    if (move.dash && w->rest_ticks == 0) {
        w->velocity = sr_vec_scale(w->facing, DASH_SPEED);
        w->dash_ticks = DASH_TICKS;
        w->rest_ticks = SUMO_REST_TICKS;
        sr_ctx_cue(ctx, CUE_DASH, w->at, 0);
    }
}

static void slide(sumo_wrestler *w) {
    w->at = sr_vec_add(w->at, w->velocity);
    if (w->dash_ticks == 0) {
        w->velocity = sr_vec_scale(w->velocity, w->stagger_ticks > 0 ? STAGGER_DRAG : DRAG);
    }
    w->dash_ticks -= w->dash_ticks > 0;
    w->rest_ticks -= w->rest_ticks > 0;
    w->stagger_ticks -= w->stagger_ticks > 0;
    w->out_ticks += w->out_ticks > 0;
}

/* Equal masses trade their speeds along the line between them, so a dash stops where it lands. */
static void collide(sumo_wrestler *a, sumo_wrestler *b, sr_ctx *ctx) {
    sr_vec gap = sr_vec_sub(b->at, a->at);
    if (a->out_ticks > 0 || b->out_ticks > 0 ||
        sr_vec_dot(gap, gap) >= sr_fx_mul(2 * BODY, 2 * BODY)) {
        return;
    }
    sr_vec line = gap.x != 0 || gap.y != 0 ? sr_vec_normalize(gap) : a->facing;
    sr_vec apart = sr_vec_scale(line, BODY - sr_vec_length(gap) / 2);
    a->at = sr_vec_sub(a->at, apart);
    b->at = sr_vec_add(b->at, apart);
    sr_fx closing = sr_vec_dot(sr_vec_sub(a->velocity, b->velocity), line);
    if (closing <= 0) {
        return;
    }
    sr_vec traded = sr_vec_scale(line, sr_fx_max(closing, LEAST_BUMP));
    a->velocity = sr_vec_sub(a->velocity, traded);
    b->velocity = sr_vec_add(b->velocity, traded);
    bool is_slam = a->dash_ticks > 0 || b->dash_ticks > 0;
    a->stagger_ticks = b->dash_ticks > 0 ? STAGGER_TICKS : a->stagger_ticks;
    b->stagger_ticks = a->dash_ticks > 0 ? STAGGER_TICKS : b->stagger_ticks;
    a->dash_ticks = b->dash_ticks = 0;
    if (is_slam || closing > HEARD_BUMP) {
        sr_ctx_cue(ctx, is_slam ? CUE_SLAM : CUE_BUMP, sr_vec_lerp(a->at, b->at, SR_FX_HALF), 0);
    }
}

/* Those who fall in the same tick score nothing off each other. */
static void judge_falls(sumo_state *s, sr_ctx *ctx) {
    int fallen = 0;
    for (int i = 0; i < s->count; i++) {
        sumo_wrestler *w = &s->wrestlers[i];
        if (w->out_ticks == 0 && sr_vec_length(w->at) > s->ring) {
            w->out_ticks = 1;
            fallen++;
            sr_ctx_cue(ctx, CUE_OUT, w->at, i);
        }
    }
    int standing = 0;
    bool humans_are_out = false;
    bool a_human_is_in = false;
    for (int i = 0; i < s->count; i++) {
        sumo_wrestler *w = &s->wrestlers[i];
        standing += w->out_ticks == 0;
        w->points += w->out_ticks == 0 ? fallen : 0;
        humans_are_out |= w->human && w->out_ticks > 0;
        a_human_is_in |= w->human && w->out_ticks == 0;
    }
    if (standing < 2) {
        sr_phase_enter(&s->phase, PHASE_CHEER, sr_ctx_tick(ctx), CHEER_TICKS);
        sr_ctx_cue(ctx, CUE_ROUND, sr_vec_make(0, 0), 0);
    } else if (humans_are_out && !a_human_is_in) {
        s->ring -= BOTS_ONLY_SHRINK;
    } else if (sr_phase_age(&s->phase, sr_ctx_tick(ctx)) > CALM_TICKS) {
        s->ring -= SHRINK;
    }
}

static void keep_time(sumo_state *s, sr_ctx *ctx) {
    uint32_t tick = sr_ctx_tick(ctx);
    if (s->phase.state == PHASE_FIGHT) {
        judge_falls(s, ctx);
    } else if (!sr_phase_timed_out(&s->phase, tick)) {
        return;
    } else if (s->phase.state == PHASE_BOW) {
        sr_phase_enter(&s->phase, PHASE_FIGHT, tick, 0);
        sr_ctx_cue(ctx, CUE_GO, sr_vec_make(0, 0), 0);
    } else if (s->round + 1 < sr_ctx_param(ctx, PARAM_ROUNDS)) {
        s->round++;
        start_round(s, tick);
    } else {
        sr_ctx_end(ctx);
    }
}

static void step(void *state, sr_ctx *ctx) {
    sumo_state *s = state;
    for (int i = 0; i < s->count; i++) {
        sumo_wrestler *w = &s->wrestlers[i];
        steer(w, ctx, choose_move(s, ctx, i), s->phase.state == PHASE_FIGHT && w->out_ticks == 0);
    }
    for (int i = 0; i < s->count; i++) {
        slide(&s->wrestlers[i]);
    }
    for (int i = 0; i < s->count; i++) {
        for (int k = i + 1; k < s->count; k++) {
            collide(&s->wrestlers[i], &s->wrestlers[k], ctx);
        }
    }
    keep_time(s, ctx);

    /* The run's own score is that of the best person in it. */
    int32_t best = 0;
    for (int i = 0; i < s->count; i++) {
        best =
            s->wrestlers[i].human && s->wrestlers[i].points > best ? s->wrestlers[i].points : best;
    }
    sr_ctx_set_score(ctx, best);
}

static int64_t player_score(const void *state, int player) {
    return ((const sumo_state *)state)->wrestlers[player].points;
}

/* An input's controls for all four players: two share the keyboard, and each may have a gamepad. */
#define CONTROLS(first, second, pad) first " " pad " | " second " " pad " | " pad " | " pad

// clang-format off
SR_GAME(sumo_game,
    .name = "sumo",
    .title = "Sumo",
    .help = "Shove the others out of the ring. WASD or a drag moves, and Space dashes. Offline, a friend joins with the arrows and Enter.",
    .rate = SUMO_RATE,
    .players = SUMO_WRESTLERS,
    .schema = SR_SCHEMA_OF(sumo_state),
    .inputs = {
        [INPUT_X] = {"x", SUMO_STICK_STEPS, CONTROLS("KeyD DragRight", "ArrowRight", "PadRight StickRight"),
                                            CONTROLS("KeyA DragLeft", "ArrowLeft", "PadLeft StickLeft")},
        [INPUT_Y] = {"y", SUMO_STICK_STEPS, CONTROLS("KeyS DragDown", "ArrowDown", "PadDown StickDown"),
                                            CONTROLS("KeyW DragUp", "ArrowUp", "PadUp StickUp")},
        [INPUT_DASH] = {"dash", .controls = CONTROLS("Space", "Enter ShiftRight", "PadA")},
    },
    .params = {
        /* A match sets this one to the number who came. */
        [PARAM_PLAYERS] = {"players", SR_PARAM_INT, 1, SUMO_WRESTLERS, .preset = 1},
        [PARAM_BOTS] = {"bots", SR_PARAM_INT, 0, SUMO_WRESTLERS - 1, .preset = SUMO_WRESTLERS - 1},
        [PARAM_ROUNDS] = {"rounds", SR_PARAM_INT, 1, 9, .preset = 5},
    },
    .cues = {
        [CUE_GO] = {"go", SR_WAVE_TRIANGLE, 196, 180, 500, 55},
        [CUE_DASH] = {"dash", SR_WAVE_NOISE, 900, 2600, 130, 16},
        [CUE_BUMP] = {"bump", SR_WAVE_SINE, 170, 90, 90, 45},
        [CUE_SLAM] = {"slam", SR_WAVE_NOISE, 520, 60, 220, 60},
        [CUE_OUT] = {"out", SR_WAVE_TRIANGLE, 620, 90, 480, 45},
        [CUE_ROUND] = {"round", SR_WAVE_TRIANGLE, 523, 1568, 380, 40},
    },
    .init = init,
    .step = step,
    .draw = sumo_draw,
    .player_score = player_score,
    SR_PILOTS({"novice", sumo_novice}, {"expert", sumo_expert}));
// clang-format on
