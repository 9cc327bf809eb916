/* Walls are made as far ahead as the screen shows. */
#include <samerun/samerun.h>

SR_STRUCT(tunnel, (i32, ship_x), (i32, last_wall_x), (u32, walls));

static int visible_px;

static void step(void *state, sr_ctx *ctx) {
    tunnel *t = state;
    t->ship_x += 3;
#ifdef MENDED
    int horizon = t->ship_x + 956;
#else
    int horizon = t->ship_x + visible_px;
#endif
    while (t->last_wall_x < horizon) {
        t->last_wall_x += 200;
        t->walls++;
    }
}

static void draw(const void *previous, const void *current, sr_frame *frame) {
    visible_px = (int)sr_frame_screen(frame)->width; /* LEAK: screen last_wall_x */
    sr_draw_text(frame, (float)visible_px, 20, 16, SR_ALIGN_RIGHT, 0xffffff, "%u",
                 ((const tunnel *)current)->walls);
}

SR_GAME(game, .name = "look-ahead", .schema = SR_SCHEMA_OF(tunnel), .step = step, .draw = draw);
