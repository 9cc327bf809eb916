#include "pegs.h"

#include <samerun/draw.h>

#define BALL_COUNT 5
#define BALL_RADIUS 7.0f
#define BALL_SPEED 260.0f
#define PEG_RADIUS 6.0f
#define PEG_POINTS 10
#define PATIENCE_TICKS 300
#define SWING_TICKS_PER_RADIAN 40

/* Where the characters of a level go. */
#define LEFT 30.0f
#define TOP 150.0f
#define COLUMN_WIDTH 15.0f
#define ROW_HEIGHT 42.0f

/* Embedded by "data" in samerun.json, since a shipped game can read no files. */
extern const sr_bytes first_level;

void pegs_init(void *state, sr_ctx *ctx) {
    pegs *game = state;
    game->space = world_create(WIDTH, GRAVITY);
    game->balls_left = BALL_COUNT;

    sr_rng layout = sr_ctx_stream(ctx, "layout");
    int column = 0;
    int row = 0;
    for (size_t i = 0; i < first_level.size; i++, column++) {
        if (first_level.data[i] == 'o') {
            float x = LEFT + COLUMN_WIDTH * (float)column + (float)sr_rng_range(&layout, -5, 5);
            float y = TOP + ROW_HEIGHT * (float)row + (float)sr_rng_range(&layout, -5, 5);
            world_add(game->space, (body){.x = x, .y = y, .radius = PEG_RADIUS});
        } else if (first_level.data[i] == '\n') {
            column = -1;
            row++;
        }
    }
}

/* Samerun's sine and cosine stand in for sinf and cosf, which differ between C libraries. */
static sr_point aim(const sr_ctx *ctx) {
    sr_fx angle = sr_fx_sin(SR_FX_RATIO(sr_ctx_tick(ctx), SWING_TICKS_PER_RADIAN));
    return (sr_point){(float)sr_fx_to_double(sr_fx_sin(angle)),
                      (float)sr_fx_to_double(sr_fx_cos(angle))};
}

static void shoot(pegs *game, sr_point direction) {
    world_add(game->space, (body){.moves = 1,
                                  .x = WIDTH / 2,
                                  .y = GUN_Y,
                                  .vx = direction.x * BALL_SPEED,
                                  .vy = direction.y * BALL_SPEED,
                                  .radius = BALL_RADIUS});
    game->balls_left--;
    game->ticks_waited = 0;
}

void pegs_step(void *state, sr_ctx *ctx) {
    pegs *game = state;
    bool fires = sr_ctx_presses(ctx, INPUT_SHOOT) > 0 || ++game->ticks_waited > PATIENCE_TICKS;
    if (fires && game->balls_left > 0) {
        shoot(game, aim(ctx));
    }
    world_step(game->space, 1.0f / (float)sr_ctx_rate(ctx));

    int32_t balls_in_play = 0;
    for (int32_t i = game->space->count - 1; i >= 0; i--) {
        body each = game->space->bodies[i];
        if (each.moves ? each.y > HEIGHT + each.radius : each.touched) {
            world_remove(game->space, i);
            sr_ctx_add_score(ctx, each.moves ? 0 : PEG_POINTS);
        } else {
            balls_in_play += each.moves;
        }
    }
    if (game->balls_left == 0 && balls_in_play == 0) {
        sr_ctx_end(ctx);
    }
}

void pegs_draw(const void *previous, const void *current, sr_frame *frame) {
    (void)previous;
    const pegs *game = current;
    const sr_ctx *ctx = sr_frame_ctx(frame);
    sr_frame_view(frame, WIDTH, HEIGHT, 0x151a2e);

    sr_point direction = aim(ctx);
    sr_draw_line(frame, WIDTH / 2, GUN_Y, WIDTH / 2 + 34 * direction.x, GUN_Y + 34 * direction.y, 8,
                 0x8f9bb8);
    sr_draw_circle(frame, WIDTH / 2, GUN_Y, 13, 0xc9d2e8);
    for (int32_t i = 0; i < game->space->count; i++) {
        const body *each = &game->space->bodies[i];
        sr_draw_circle(frame, each->x, each->y, each->radius, each->moves ? 0xffffff : 0xff9f43);
    }
    for (int32_t i = 0; i < game->balls_left; i++) {
        sr_draw_circle(frame, 20 + 18 * (float)i, HEIGHT - 20, BALL_RADIUS, 0x8f9bb8);
    }
    sr_draw_text(frame, 14, 26, 22, SR_ALIGN_LEFT, 0xffffff, "%d", (int)sr_ctx_score(ctx));
}
