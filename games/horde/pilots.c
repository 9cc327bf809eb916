/* Two bots. Each weighs where a short walk in each direction would leave it, and works the stick as
 * a thumb does: late, smoothly and with a tremor. */
#include "horde.h"

#if SR_DEV

enum {
    WAYS = 16,
    READING_TICKS = 45
};

typedef struct skill {
    uint32_t glance_ticks; /* between decisions */
    uint32_t foresight_ticks;
    int64_t wariness; /* the distance at which it minds an enemy, in coords */
    uint32_t whim;    /* the most that chance adds to a way's worth */
    bool knows_cards;
} skill;

typedef struct thumb {
    sr_vec wanted, stick;
} thumb;

typedef struct prospect {
    int64_t x, y; /* in coords */
    int64_t worth;
} prospect;

static int64_t squared_distance(const prospect *p, int64_t x, int64_t y) {
    return (x - p->x) * (x - p->x) + (y - p->y) * (y - p->y);
}

/* Fear grows steeply from nothing at `range` to `most` at the threat itself. */
static void fear(prospect *ways, int64_t x, int64_t y, int64_t range, int64_t most) {
    for (int way = 0; way < WAYS; way++) {
        int64_t inside = range * range - squared_distance(&ways[way], x, y);
        if (inside > 0) {
            int64_t percent = 100 * inside / (range * range);
            ways[way].worth -= most * percent * percent * percent / 1000;
        }
    }
}

static void mind_threats(const horde_state *s, const skill *k, prospect *ways, int64_t ticks) {
    const horde_enemies *e = &s->enemies;
    for (uint32_t i = 0; i < e->count; i++) {
        if (squared_distance(&ways[0], e->x[i], e->y[i]) < (int64_t)SR_COORD(10) * SR_COORD(10)) {
            fear(ways, e->x[i] + ticks * e->velocity_x[i], e->y[i] + ticks * e->velocity_y[i],
                 e->radius[i] + k->wariness, horde_kinds[e->kind[i]].damage);
        }
    }
    for (uint32_t i = 0; i < s->shot_count; i++) {
        const horde_shot *shot = &s->shots[i];
        if (shot->kind == SHOT_CURSE) {
            fear(ways, sr_coord_from_fx(shot->at.x + ticks * shot->velocity.x),
                 sr_coord_from_fx(shot->at.y + ticks * shot->velocity.y), SR_COORD(1.1), 14);
        }
    }
}

/* The pickup that is worth most for its distance, or the hero's own place. */
static sr_vec best_prize(const horde_state *s) {
    static const int64_t worths[] = {[GEM] = 4, [HEART] = 12, [MAGNET] = 30, [CHEST] = 100};
    sr_vec best = s->hero.at;
    int64_t best_worth = 0;
    for (uint32_t i = 0; i < s->pickup_count; i++) {
        const horde_pickup *pickup = &s->pickups[i];
        sr_vec at = sr_coord_to_vec(pickup->x, pickup->y);
        int64_t worth = (worths[pickup->kind] + pickup->value / 3) * SR_FX(1000) /
                        (sr_vec_distance(at, s->hero.at) + SR_FX_ONE);
        if (pickup->pull_ticks == 0 && worth > best_worth) {
            best = at;
            best_worth = worth;
        }
    }
    return best;
}

static sr_vec direction_of(int way) {
    return sr_vec_from_angle(SR_FX_TAU * way / WAYS);
}

static sr_vec choose_way(const horde_state *s, const skill *k, sr_rng *rng) {
    const sr_collider body = sr_collider_circle(s->hero.at, HERO_RADIUS);
    const sr_vec lure = towards(s->hero.at, best_prize(s), SR_FX(700));
    const sr_vec pull = sr_vec_add(lure, sr_vec_scale(s->hero.facing, SR_FX(250)));
    const sr_fx stride = k->foresight_ticks * A_TICK(5);
    prospect ways[WAYS];
    sr_vec walks[WAYS];
    for (int way = 0; way < WAYS; way++) {
        walks[way] = sr_collide_move(&body, sr_vec_scale(direction_of(way), stride), s->rocks,
                                     s->rock_count);
        ways[way].worth = sr_fx_to_int(sr_fx_div(sr_vec_dot(walks[way], pull), stride));
        ways[way].worth += sr_rng_below(rng, k->whim);
    }
    for (int half = 1; half <= 2; half++) {
        for (int way = 0; way < WAYS; way++) {
            ways[way].x = sr_coord_from_fx(s->hero.at.x + walks[way].x * half / 2);
            ways[way].y = sr_coord_from_fx(s->hero.at.y + walks[way].y * half / 2);
        }
        mind_threats(s, k, ways, k->foresight_ticks * (uint32_t)half / 2);
    }
    int best = 0;
    for (int way = 1; way < WAYS; way++) {
        best = ways[way].worth > ways[best].worth ? way : best;
    }
    return direction_of(best);
}

static int choose_card(const horde_state *s, const skill *k, sr_rng *rng) {
    static const int liking[UPGRADES] = {
        [WAND] = 7,  [BLADES] = 9, [FLARE] = 10, [STORM] = 6, [LANCE] = 8, [WISPS] = 8,
        [MIGHT] = 7, [HASTE] = 7,  [BOOTS] = 2,  [REACH] = 4, [VIGOUR] = 5};
    int best = (int)sr_rng_below(rng, CARDS);
    for (int card = 0; card < CARDS && k->knows_cards; card++) {
        best = liking[s->choice.cards[card]] > liking[s->choice.cards[best]] ? card : best;
    }
    return best;
}

static void play(const horde_state *s, const sr_ctx *ctx, sr_pilot *pilot, const skill *k) {
    thumb *t = sr_pilot_memory(pilot);
    sr_rng *rng = sr_pilot_rng(pilot);
    const uint32_t now = sr_ctx_tick(ctx);
    int card = -1;
    if (s->phase.state == CHOOSING) {
        t->wanted = sr_vec_make(0, 0);
        card = sr_phase_age(&s->phase, now) >= READING_TICKS ? choose_card(s, k, rng) : -1;
    } else if (now % k->glance_ticks == 0) {
        t->wanted = choose_way(s, k, rng);
    }
    for (int i = 0; i < CARDS; i++) {
        sr_pilot_set(pilot, INPUT_FIRST_CARD + i, i == card);
    }
    t->stick = sr_vec_lerp(t->stick, t->wanted, SR_FX(0.35));
    t->stick = sr_vec_limit(sr_vec_add(t->stick, sr_rng_in_circle(rng, SR_FX(0.03))), SR_FX_ONE);
    sr_pilot_set(pilot, INPUT_X, sr_fx_to_int(sr_fx_round(t->stick.x * STICK_STEPS)));
    sr_pilot_set(pilot, INPUT_Y, sr_fx_to_int(sr_fx_round(t->stick.y * STICK_STEPS)));
}

void horde_novice(const void *state, const sr_ctx *ctx, sr_pilot *pilot) {
    static const skill novice = {30, 16, SR_COORD(1.2), 900, false};
    play(state, ctx, pilot, &novice);
}

void horde_expert(const void *state, const sr_ctx *ctx, sr_pilot *pilot) {
    static const skill expert = {8, 24, SR_COORD(1.6), 50, true};
    play(state, ctx, pilot, &expert);
}

#endif
