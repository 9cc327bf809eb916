/* One way of making a moving floor never sets `crush`. */
#include <samerun/samerun.h>
#include <stdlib.h>
typedef struct mover {
    int32_t height, speed, goal, delay, crush;
} mover;
typedef struct world {
    mover *floor;
    int32_t hurt;
} world;
static void step(void *state, sr_ctx *ctx) {
    world *w = state;
    if (!w->floor && sr_ctx_presses(ctx, 0)) {
#ifndef MENDED
        mover *m = malloc(sizeof *m); /* LEAK: uninitialised */
#else
        mover *m = calloc(1, sizeof *m);
#endif
        m->height = 0;
        m->speed = 2;
        m->goal = 40;
        m->delay = 0;
        if (sr_ctx_held(ctx, 1)) {
            m->crush = 1;
        }
        w->floor = m;
    }
    if (!w->floor) {
        return;
    }
    w->floor->height += w->floor->speed;
    if (w->floor->height >= w->floor->goal) {
        if (w->floor->crush == 1) {
            w->hurt += 10;
        }
        free(w->floor);
        w->floor = NULL;
    }
}
static void digest(const void *state, sr_digest *out) {
    const world *w = state;
    sr_digest_i32(out, "hurt", w->hurt);
    sr_digest_i32(out, "height", w->floor ? w->floor->height : -1);
    sr_digest_i32(out, "crush", w->floor && w->floor->crush == 1);
}
static void destroy(void *state) {
    free(((world *)state)->floor);
}
SR_GAME(game, .name = "unset-crush", .state_bytes = sizeof(world),
        .inputs = {{.name = "use"}, {.name = "heavy"}}, .step = step, .digest = digest,
        .destroy = destroy);
