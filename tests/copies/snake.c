/* A grid game at 8 ticks a second: steer to ten apples. */
#include "snake.h"

static void apple(snake *s) {
    s->ax = sr_fx_to_int(sr_rng_fx_range(&s->apples, SR_FX(1), SR_FX(19)));
    s->ay = sr_fx_to_int(sr_rng_fx_range(&s->apples, SR_FX(1), SR_FX(19)));
}

static void init(void *state, sr_ctx *ctx) {
    snake *s = state;
    *s = (snake){.x = 2, .y = 10, .dx = 1, .apples = sr_ctx_stream(ctx, "apples")};
    apple(s);
}

static void step(void *state, sr_ctx *ctx) {
    snake *s = state;
    static const int dx[] = {-1, 1, 0, 0}, dy[] = {0, 0, -1, 1};
    for (int i = 0; i < 4; i++) {
        if (sr_ctx_presses(ctx, i)) {
            s->dx = dx[i];
            s->dy = dy[i];
        }
    }

    s->x += s->dx;
    s->y += s->dy;
    if (s->x == s->ax && s->y == s->ay) {
        s->eaten++;
        sr_ctx_add_score(ctx, 1);
        apple(s);
    }

    if (s->eaten == 10 || s->x < 0 || s->y < 0 || s->x > 19 || s->y > 19) {
        sr_ctx_end(ctx);
    }
}

SR_GAME(snake_game, .name = "snake", .rate = 8, .schema = SR_SCHEMA_OF(snake),
        .inputs = {{.name = "left"}, {.name = "right"}, {.name = "up"}, {.name = "down"}},
        .init = init, .step = step);
