// A C++ set keyed by pointer. Units 1 to 5; 2 dies and 6 is born.
#include <samerun/samerun.h>
#include <set>
struct unit {
    uint32_t id;
};
#ifndef MENDED
using roster = std::set<unit *>; /* LEAK: address */
#else
struct by_id {
    bool operator()(const unit *a, const unit *b) const {
        return a->id < b->id;
    }
};
using roster = std::set<unit *, by_id>;
#endif
struct world {
    roster *units;
    int32_t order;
};
static void init(void *state, sr_ctx *) {
    world *w = static_cast<world *>(state);
    w->units = new roster;
    for (uint32_t id = 1; id <= 5; id++) {
        w->units->insert(new unit{id});
    }
}
static void step(void *state, sr_ctx *ctx) {
    world *w = static_cast<world *>(state);
    if (sr_ctx_tick(ctx) == 10) {
        for (unit *u : *w->units) {
            if (u->id == 2) {
                w->units->erase(u);
                delete u;
                break;
            }
        }
        w->units->insert(new unit{6});
    }
    w->order = 0;
    for (unit *u : *w->units) {
        w->order = w->order * 10 + static_cast<int32_t>(u->id);
    }
}
static void digest(const void *state, sr_digest *out) {
    sr_digest_i32(out, "order", static_cast<const world *>(state)->order);
}
static void destroy(void *state) {
    world *w = static_cast<world *>(state);
    for (unit *u : *w->units) {
        delete u;
    }
    delete w->units;
}
SR_GAME(game, .name = "pointer-set", .state_bytes = sizeof(world), .inputs = {{.name = "a"}},
        .init = init, .step = step, .digest = digest, .destroy = destroy);
