/* A memory game: ordinary C, with globals, malloc, rand and fopen. */
#include <samerun/samerun.h>

#include <stdio.h>
#include <stdlib.h>

enum {
    WIDTH = 320,
    HEIGHT = 240,
    FLOOR = 220,
    REACH = 24,
    SPEED = 6,
    CATCHES_A_LEVEL = 10
};
enum {
    MOVE
};

typedef struct apple {
    int x, y;
    struct apple *next;
} apple;

static apple *apples; /* the lowest first */
static int basket = WIDTH / 2, lives = 3, caught;
static int level, ticks_between, fall;

/* After the last level's file, that level goes on. */
static void next_level(void) {
    char path[32];
    snprintf(path, sizeof path, "/levels/%d.txt", level + 1);
    FILE *file = fopen(path, "r");
    if (file) {
        level += fscanf(file, "%d %d", &ticks_between, &fall) == 2;
        fclose(file);
    }
}

static void init(void *state, sr_ctx *ctx) {
    next_level();
}

static void step(void *state, sr_ctx *ctx) {
    basket += SPEED * sr_ctx_value(ctx, MOVE);
    basket = basket < 0 ? 0 : basket > WIDTH ? WIDTH : basket;

    apple **end = &apples;
    for (; *end; end = &(*end)->next) {
        (*end)->y += fall;
    }
    if (sr_ctx_tick(ctx) % ticks_between == 0 && (*end = malloc(sizeof **end))) {
        **end = (apple){.x = rand() % WIDTH};
    }

    if (apples && apples->y >= FLOOR) {
        apple *landed = apples;
        apples = landed->next;
        if (abs(landed->x - basket) > REACH) {
            lives--;
        } else if (++caught % CATCHES_A_LEVEL == 0) {
            next_level();
        }
        free(landed);
    }
    sr_ctx_set_score(ctx, caught);
    sr_ctx_report(ctx, "level", level);
    sr_ctx_report(ctx, "basket", basket);
    if (lives == 0) {
        sr_ctx_end(ctx);
    }
}

static void draw(const void *previous, const void *current, sr_frame *frame) {
    sr_frame_view(frame, WIDTH, HEIGHT, 0x102030);
    for (const apple *each = apples; each; each = each->next) {
        sr_draw_circle(frame, (float)each->x, (float)each->y, 5, 0xff5544);
    }
    sr_draw_rect(frame, (float)(basket - REACH), FLOOR, 2 * REACH, 8, 0xffcc00);
    for (int i = 0; i < lives; i++) {
        sr_draw_circle(frame, (float)(12 + 12 * i), 12, 4, 0xffffff);
    }
}

#if SR_DEV
static void chase(const void *state, const sr_ctx *ctx, sr_pilot *pilot) {
    int gap = apples ? apples->x - basket : 0;
    sr_pilot_set(pilot, MOVE, (gap > SPEED) - (gap < -SPEED));
}
#endif

SR_GAME(catch_game, .name = "catch", .help = "Catch the apples.",
        .inputs = {{"move", 1, "ArrowRight KeyD", "ArrowLeft KeyA"}}, .stats = {"level"},
        .init = init, .step = step, .draw = draw, SR_PILOTS({"chase", chase}));
