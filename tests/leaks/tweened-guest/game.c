/* Between ticks a guest is moved to where it is drawn, and on a wide view it is not put back.
 * Report: https://github.com/OpenRCT2/OpenRCT2/issues/20294 */
#include <samerun/samerun.h>

SR_STRUCT(park, (i32, guest_x));

static void step(void *state, sr_ctx *ctx) {
    ((park *)state)->guest_x += 16;
}

static void move_guest(park *p, int32_t x) {
    p->guest_x = x;
}

static void draw(const void *previous, const void *current, sr_frame *frame) {
    const sr_screen *screen = sr_frame_screen(frame);
    park copy = *(const park *)current;
#ifdef MENDED
    park *shown = &copy;
#else
    park *shown = (park *)current;
#endif
    int32_t x = copy.guest_x;
    move_guest(shown, x - 8); /* LEAK: draw_writes_state guest_x */
    sr_draw_circle(frame, (float)shown->guest_x, 50, 4, 0xffffff);
    if (screen->width < 2 * screen->height) {
        move_guest(shown, x);
    }
}

static void init(void *state, sr_ctx *ctx) {
    move_guest(state, 16);
}

SR_GAME(game, .name = "tweened-guest", .schema = SR_SCHEMA_OF(park), .init = init, .step = step,
        .draw = draw);
