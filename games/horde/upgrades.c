/* Levels, and the choice of three cards that each one brings. The night stands still meanwhile, but
 * ticks go on: the choice is an input like any other. */
#include "horde.h"

enum {
    MOST_WEAPONS = 4,
    ARMING_LEVELS = 3, /* up to here every card is a weapon, so that no start is hopeless */
    SETTLE_TICKS = 20, /* so that a finger that was steering takes no card by accident */
    PATIENCE_TICKS = SECONDS(20),
    FEAST_HEALTH = 40
};

int32_t upgrades_experience_needed(const horde_state *s) {
    return 2 + 4 * s->level + s->level * s->level + s->level * s->level * s->level / 150;
}

/* Three different cards; a feast stands in when too few are left. */
static void deal(horde_state *s) {
    int weapons = 0;
    for (int kind = 0; kind < WEAPONS; kind++) {
        weapons += s->ranks[kind] > 0;
    }
    uint32_t odds[FEAST];
    for (int kind = 0; kind < FEAST; kind++) {
        bool has_no_hand = kind < WEAPONS && s->ranks[kind] == 0 && weapons == MOST_WEAPONS;
        odds[kind] = s->ranks[kind] == MAX_RANK || has_no_hand ? 0 : kind < WEAPONS ? 3 : 2;
    }
    for (int i = 0; i < CARDS; i++) {
        size_t kind = sr_rng_pick(&s->deck, odds, s->level <= ARMING_LEVELS ? WEAPONS : FEAST);
        s->choice.cards[i] = (uint8_t)(odds[kind] > 0 ? kind : FEAST);
        odds[kind] = 0;
    }
}

static void take(horde_state *s, sr_ctx *ctx, int card) {
    const int kind = s->choice.cards[card];
    if (kind != FEAST) {
        s->ranks[kind]++;
    }
    hero_heal(s, kind == FEAST || kind == VIGOUR ? FEAST_HEALTH : 0);
    sr_phase_enter(&s->phase, PLAYING, sr_ctx_tick(ctx), 0);
    sr_ctx_cue(ctx, CUE_TAKE, s->hero.at, kind);
}

void upgrades_offer(horde_state *s, sr_ctx *ctx) {
    if (s->hero.experience >= upgrades_experience_needed(s)) {
        s->hero.experience -= upgrades_experience_needed(s);
        s->level++;
        s->choice.owed++;
    }
    if (s->choice.owed == 0) {
        return;
    }
    s->choice.owed--;
    deal(s);
    /* A crowd that is being measured must not stand still, and three feasts are no choice. */
    if (s->crowd > 0 || s->choice.cards[0] == FEAST) {
        take(s, ctx, 0);
        return;
    }
    s->choice.focus = CARDS / 2;
    s->choice.stick_is_out = true;
    sr_phase_enter(&s->phase, CHOOSING, sr_ctx_tick(ctx), PATIENCE_TICKS);
    sr_ctx_cue(ctx, CUE_LEVEL, s->hero.at, s->level);
}

/* The cards lie in a row or in a column, by the screen's shape, so either axis moves the focus. */
static void move_focus(horde_choice *choice, const sr_ctx *ctx) {
    const int x = sr_ctx_value(ctx, INPUT_X);
    const int y = sr_ctx_value(ctx, INPUT_Y);
    const int lean = x * x > y * y ? x : y;
    const bool is_out = 2 * lean > STICK_STEPS || 2 * lean < -STICK_STEPS;
    if (is_out && !choice->stick_is_out) {
        choice->focus = (choice->focus + (lean > 0 ? 1 : CARDS - 1)) % CARDS;
    }
    choice->stick_is_out = is_out;
}

void upgrades_choose(horde_state *s, sr_ctx *ctx) {
    const uint32_t now = sr_ctx_tick(ctx);
    if (sr_phase_age(&s->phase, now) < SETTLE_TICKS) {
        return;
    }
    move_focus(&s->choice, ctx);
    for (int card = 0; card < CARDS; card++) {
        if (sr_ctx_presses(ctx, INPUT_FIRST_CARD + card) > 0) {
            take(s, ctx, card);
            return;
        }
    }
    if (sr_ctx_presses(ctx, INPUT_TAKE) > 0 || sr_phase_timed_out(&s->phase, now)) {
        take(s, ctx, s->choice.focus);
    }
}
