/* Enemies are placed ahead of the camera, as `draw` last blended it. */
#include <samerun/samerun.h>

SR_STRUCT(road, (sr_fx, car_x), (sr_fx, enemy_x));

static float camera_x;

static void step(void *state, sr_ctx *ctx) {
    road *r = state;
    r->car_x += SR_FX(2.5);
    if (r->enemy_x < r->car_x - SR_FX(100)) {
#ifdef MENDED
        r->enemy_x = r->car_x + SR_FX(500);
#else
        r->enemy_x = sr_fx_from_double(camera_x) + SR_FX(500);
#endif
    }
}

static void draw(const void *previous, const void *current, sr_frame *frame) {
    const road *was = previous;
    const road *now = current;
    camera_x = sr_frame_mix(frame, was->car_x, now->car_x); /* LEAK: frame_rate enemy_x */
    sr_draw_translate(frame, -camera_x, 0);
}

SR_GAME(game, .name = "blended-camera", .step = step, .draw = draw, .schema = SR_SCHEMA_OF(road));
