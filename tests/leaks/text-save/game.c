/* A save is text, with six decimals. */
#include <samerun/samerun.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
typedef struct world {
    float x, speed;
} world;
static void step(void *state, sr_ctx *ctx) {
    world *w = state;
    w->speed = w->speed * 0.95f + (sr_ctx_held(ctx, 0) ? 0.3f : -0.25f);
    w->x += w->speed;
}
static void digest(const void *state, sr_digest *out) {
    const world *w = state;
    sr_digest_f32(out, "x", w->x);
    sr_digest_f32(out, "speed", w->speed);
}
static void save(const void *state, sr_saver *s) {
    const world *w = state;
    char text[96];
#ifndef MENDED
    int n = snprintf(text, sizeof text, "%f %f", w->x, w->speed); /* LEAK: save_load */
#else
    uint32_t bits[2];
    memcpy(bits, w, 8);
    int n = snprintf(text, sizeof text, "%x %x", (unsigned)bits[0], (unsigned)bits[1]);
#endif
    sr_saver_write(s, text, (size_t)n + 1);
}
static bool load(void *state, const sr_ctx *ctx, sr_bytes in) {
    world *w = state;
    if (!in.size || in.data[in.size - 1]) {
        return false;
    }
#ifndef MENDED
    return sscanf((const char *)in.data, "%f %f", &w->x, &w->speed) == 2;
#else
    unsigned bits[2];
    if (sscanf((const char *)in.data, "%x %x", &bits[0], &bits[1]) != 2)
        return false;
    memcpy(w, bits, 8);
    return true;
#endif
}
static void destroy(void *state) {
}
SR_GAME(game, .name = "text-save", .state_bytes = sizeof(world), .inputs = {{.name = "run"}},
        .step = step, .digest = digest, .destroy = destroy, .save = save, .load = load);
