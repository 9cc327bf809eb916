// The preview of a path fills the cache that the units' own searches use.
// Report: https://github.com/beyond-all-reason/RecoilEngine/pull/2279
#include <samerun/samerun.h>

#include <map>

struct pathfinder {
    std::map<int, int> cache;
    int cost(int goal, int traffic) {
        auto found = cache.find(goal);
        if (found != cache.end()) {
            return found->second;
        }
        return cache[goal] = goal * 10 + traffic;
    }
};
struct war {
    pathfinder *paths, *previews;
    int32_t traffic, spent;
};

static void init(void *state, sr_ctx *) {
    static_cast<war *>(state)->paths = new pathfinder;
    static_cast<war *>(state)->previews = new pathfinder;
}

static void step(void *state, sr_ctx *ctx) {
    war *w = static_cast<war *>(state);
    w->traffic = static_cast<int32_t>(sr_ctx_tick(ctx) / 40);
    if (sr_ctx_tick(ctx) % 200 == 199) {
        w->spent += w->paths->cost(w->traffic / 5, w->traffic);
    }
}

static void draw(const void *, const void *current, sr_frame *frame) {
    const war *w = static_cast<const war *>(current);
#ifdef MENDED
    int length = w->previews->cost(3, w->traffic);
#else
    int length = w->paths->cost(3, w->traffic); /* LEAK: draw_writes_state */
#endif
    sr_draw_circle(frame, static_cast<float>(length), 0, 1, 0);
}

static void digest(const void *state, sr_digest *values) {
    sr_digest_i32(values, "spent", static_cast<const war *>(state)->spent);
}

static void destroy(void *state) {
    delete static_cast<war *>(state)->paths;
    delete static_cast<war *>(state)->previews;
}

SR_GAME(game, .name = "previewed-path", .state_bytes = sizeof(war), .init = init, .step = step,
        .draw = draw, .digest = digest, .destroy = destroy);
