/* Only actors that were in view move, and a wider view shows more of them.
 * Report: https://github.com/BanjoRecomp/BanjoRecomp/pull/29 */
#include <samerun/samerun.h>

#define ACTORS 6

SR_STRUCT(level, (i32, hops, ACTORS));

static bool is_in_view[ACTORS];

static void step(void *state, sr_ctx *ctx) {
    for (int i = 0; i < ACTORS; i++) {
#ifdef MENDED
        bool is_awake = i < 4;
#else
        bool is_awake = is_in_view[i];
#endif
        if (is_awake) {
            ((level *)state)->hops[i]++;
        }
    }
}

static void cull(const sr_screen *screen) {
    uint32_t reach = 100 * screen->width / screen->height;
    for (uint32_t i = 0; i < ACTORS; i++) {
        is_in_view[i] = i * 45 < reach; /* LEAK: screen */
    }
}

static void draw(const void *previous, const void *current, sr_frame *frame) {
    cull(sr_frame_screen(frame));
    sr_draw_circle(frame, is_in_view[0], 10, 4, 0xffffff);
}

SR_GAME(game, .name = "culled-actors", .schema = SR_SCHEMA_OF(level), .step = step, .draw = draw);
