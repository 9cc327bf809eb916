// A city takes the first of its best plots, which it keeps by pointer.
// Report: https://github.com/LoneGazebo/Community-Patch-DLL/pull/10112
#include <samerun/samerun.h>

#include <map>

struct plot {
    int index;
};

#ifdef MENDED
struct by_index {
    bool operator()(const plot *a, const plot *b) const {
        return a->index < b->index;
    }
};
using scores = std::map<const plot *, int, by_index>;
#else
using scores = std::map<const plot *, int>; /* LEAK: address */
#endif

struct city {
    plot *plots[3];
    int32_t worked;
};

static void init(void *state, sr_ctx *) {
    int index = 0;
    for (plot *&each : static_cast<city *>(state)->plots) {
        each = new plot{index++};
    }
}

static void step(void *state, sr_ctx *ctx) {
    city *c = static_cast<city *>(state);
    if (sr_ctx_tick(ctx) % 100 != 99) {
        return;
    }
    scores worth;
    for (const plot *each : c->plots) {
        worth[each] = each->index == 0 ? 1 : 4;
    }
    int best = 0;
    for (const auto &[each, score] : worth) {
        c->worked = score > best ? each->index : c->worked;
        best = score > best ? score : best;
    }
}

static void digest(const void *state, sr_digest *values) {
    sr_digest_i32(values, "worked", static_cast<const city *>(state)->worked);
}

static void destroy(void *state) {
    for (plot *each : static_cast<city *>(state)->plots) {
        delete each;
    }
}

SR_GAME(game, .name = "plots-by-pointer", .state_bytes = sizeof(city), .init = init, .step = step,
        .digest = digest, .destroy = destroy);
