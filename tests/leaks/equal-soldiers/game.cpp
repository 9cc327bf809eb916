// A warehouse sends out its best soldier, and two are equally good.
// Report: https://github.com/widelands/widelands/pull/6954
#include <samerun/samerun.h>

#include <algorithm>

SR_STRUCT(warehouse, (u32, sent));

struct soldier {
    uint32_t serial, level;
};

static bool is_better(const soldier &a, const soldier &b) {
#ifdef MENDED
    return a.level != b.level ? a.level > b.level : a.serial < b.serial;
#else
    return a.level > b.level; /* LEAK: sort_order sent */
#endif
}

static void step(void *state, sr_ctx *ctx) {
    if (sr_ctx_presses(ctx, 0)) {
        soldier stock[] = {{1, 2}, {2, 5}, {3, 1}, {4, 5}, {5, 0}};
        std::sort(stock, stock + 5, is_better);
        static_cast<warehouse *>(state)->sent = stock[0].serial;
    }
}

SR_GAME(game, .name = "equal-soldiers", .schema = SR_SCHEMA_OF(warehouse),
        .inputs = {{.name = "launch"}}, .step = step);
