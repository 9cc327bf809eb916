// Wares go to the requests in the order in which a hash map lists them.
// Report: https://github.com/widelands/widelands/issues/120
#include <samerun/samerun.h>

#ifdef MENDED
#include <map>
using requests = std::map<uint32_t, int>;
#else
#include <unordered_map>
using requests = std::unordered_map<uint32_t, int>;
#endif

SR_STRUCT(economy, (u32, served));

static void step(void *state, sr_ctx *ctx) {
    if (sr_ctx_tick(ctx) % 50 != 0) {
        return;
    }
    requests open;
    for (uint32_t building = 1; building <= 4; building++) {
        open[building * 7 + sr_ctx_tick(ctx) % 3] = 2;
    }
    int wares = 3;
    for (const auto &[building, wanted] : open) { /* LEAK: cxx_library served */
        if (wares >= wanted) {
            wares -= wanted;
            static_cast<economy *>(state)->served += building;
        }
    }
}

SR_GAME(game, .name = "hashed-requests", .schema = SR_SCHEMA_OF(economy), .step = step);
