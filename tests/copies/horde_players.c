#include "horde.h"
#include "players.h"

#define MAX_TICKS (40 * HORDE_RATE)

static uint64_t player_number;

/* The game's pilots take their chance from the world's seed. This gives them the player's. */
static void decide(const void *state, const sr_ctx *ctx, sr_pilot *pilot) {
    if (sr_ctx_tick(ctx) == 0) {
        *sr_pilot_rng(pilot) = sr_rng_stream(player_number, "horde player");
    }
    (player_number % 4 ? horde_novice : horde_expert)(state, ctx, pilot);
}

static sr_bytes play_with_stick(uint64_t seed, uint64_t number) {
    sr_game game = horde_game;
    game.pilots[0] = (sr_pilot_desc){"player", decide};
    player_number = number;
    sr_run *run = start_run((sr_run_desc){.game = &game, .seed = seed, .pilot = "player"});
    while (sr_run_step(run) && sr_run_tick(run) < MAX_TICKS) {
    }
    return take_replay(run);
}

/* Away from the enemies that are near, and otherwise to the first gem. */
static sr_vec wish_of(const horde_state *s) {
    sr_vec wish = sr_vec_make(0, 0);
    if (s->pickup_count > 0) {
        wish = towards(s->hero.at, sr_coord_to_vec(s->pickups[0].x, s->pickups[0].y), SR_FX_ONE);
    }
    for (uint32_t i = 0; i < s->enemies.count; i++) {
        sr_vec enemy = sr_coord_to_vec(s->enemies.x[i], s->enemies.y[i]);
        if (sr_vec_distance(enemy, s->hero.at) < SR_FX(4)) {
            wish = sr_vec_add(wish, towards(enemy, s->hero.at, SR_FX(2)));
        }
    }
    return wish;
}

static int key_for(sr_fx wish) {
    return STICK_STEPS * ((wish > SR_FX(0.4)) - (wish < -SR_FX(0.4)));
}

static sr_bytes play_with_keys(uint64_t seed, uint64_t number) {
    sr_rng dice = sr_rng_stream(number, "horde player");
    uint32_t haste_ticks = 8 + (uint32_t)sr_rng_below(&dice, 12);
    uint32_t next_glance = 0;
    sr_run *run = start_run((sr_run_desc){.game = &horde_game, .seed = seed});
    do {
        const horde_state *s = sr_run_state(run);
        if (sr_run_tick(run) == next_glance) {
            next_glance += haste_ticks + (uint32_t)sr_rng_below(&dice, haste_ticks);
            sr_vec wish = sr_vec_add(wish_of(s), sr_rng_in_circle(&dice, SR_FX(0.7)));
            sr_run_input(run, SR_NOW, INPUT_X, key_for(wish.x));
            sr_run_input(run, SR_NOW, INPUT_Y, key_for(wish.y));
            if (s->phase.state == CHOOSING) {
                int card = INPUT_FIRST_CARD + (int)sr_rng_below(&dice, CARDS);
                sr_run_input(run, SR_NOW, card, 1);
                sr_run_input(run, SR_NOW, card, 0);
            }
        }
    } while (sr_run_step(run) && sr_run_tick(run) < MAX_TICKS);
    return take_replay(run);
}

sr_bytes play_horde(uint64_t seed, uint64_t number) {
    return number % 2 ? play_with_keys(seed, number) : play_with_stick(seed, number);
}
