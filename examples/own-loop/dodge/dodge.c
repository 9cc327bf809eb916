#include "dodge.h"

/* Speeds are in pixels a tick. */
#define WALK_SPEED SR_FX(3)
#define FIRST_FALL_SPEED SR_FX(3)
#define FALL_SPEED_GAIN SR_FX(0.002)

enum {
    ROCK_SPACING = HEIGHT / ROCK_COUNT
};

static sr_fx any_column(dodge *game) {
    return sr_rng_fx_range(&game->places, 0, SR_FX(WIDTH - SIZE));
}

static void init(void *state, sr_ctx *ctx) {
    dodge *game = state;
    game->x = SR_FX(WIDTH - SIZE) / 2;
    game->places = sr_ctx_stream(ctx, "places");
    for (int i = 0; i < ROCK_COUNT; i++) {
        game->rocks[i] = (sr_vec){any_column(game), -(i + 1) * SR_FX(ROCK_SPACING)};
    }
}

static void step(void *state, sr_ctx *ctx) {
    dodge *game = state;
    int direction = sr_ctx_held(ctx, INPUT_RIGHT) - sr_ctx_held(ctx, INPUT_LEFT);
    game->x = sr_fx_clamp(game->x + direction * WALK_SPEED, 0, SR_FX(WIDTH - SIZE));

    for (int i = 0; i < ROCK_COUNT; i++) {
        sr_vec *rock = &game->rocks[i];
        rock->y += FIRST_FALL_SPEED + sr_ctx_tick(ctx) * FALL_SPEED_GAIN;
        if (rock->y > SR_FX(HEIGHT)) {
            /* The first rock comes straight at the player, so standing still is no plan. */
            *rock = (sr_vec){i == 0 ? game->x : any_column(game), -SR_FX(SIZE)};
            sr_ctx_add_score(ctx, 1);
        }
        if (sr_fx_abs(rock->x - game->x) < SR_FX(SIZE) &&
            sr_fx_abs(rock->y - SR_FX(PLAYER_Y)) < SR_FX(SIZE)) {
            sr_ctx_end(ctx);
        }
    }
}

SR_GAME(dodge_game, .name = "dodge", .schema = SR_SCHEMA_OF(dodge),
        .inputs = {{.name = "left"}, {.name = "right"}}, .init = init, .step = step);
