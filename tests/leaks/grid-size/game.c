/* `init` sizes a grid by the screen that the title was drawn on. */
#include <samerun/samerun.h>

SR_STRUCT(field, (u32, columns), (u32, cell));

static struct { uint32_t width_px, height_px; } window = {640, 480};

static void init(void *state, sr_ctx *ctx) {
#ifdef MENDED
    ((field *)state)->columns = 20;
#else
    ((field *)state)->columns = window.width_px / 32;
#endif
}

static void step(void *state, sr_ctx *ctx) {
    field *f = state;
    f->cell = (f->cell + 7) % f->columns;
}

static void draw(const void *previous, const void *current, sr_frame *frame) {
    window.height_px = sr_frame_screen(frame)->height;
    window.width_px = sr_frame_screen(frame)->width; /* LEAK: screen columns */
}

SR_GAME(game, .name = "grid-size", .init = init, .step = step, .draw = draw,
        .schema = SR_SCHEMA_OF(field));
