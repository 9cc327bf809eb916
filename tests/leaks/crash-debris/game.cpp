// Debris is placed by two draws in one call's arguments. Braces do have an order.
// Report: https://github.com/OpenRCT2/OpenRCT2/pull/10104
#include <samerun/samerun.h>

SR_STRUCT(ride, (u32, dice), (u32, x), (u32, y));

static uint32_t scenario_random(ride *r) {
    r->dice = r->dice * 1664525 + 1013904223;
    return r->dice >> 24;
}

struct offset {
    uint32_t x, y;
    offset(uint32_t across, uint32_t down) : x(across), y(down) {
    }
};

static void step(void *state, sr_ctx *ctx) {
    ride *r = static_cast<ride *>(state);
    if (sr_ctx_tick(ctx) % 400 == 399) {
#ifdef MENDED
        offset at{scenario_random(r), scenario_random(r)};
#else
        offset at(scenario_random(r), scenario_random(r)); /* LEAK: evaluation_order */
#endif
        r->x = at.x;
        r->y = at.y;
    }
}

SR_GAME(game, .name = "crash-debris", .schema = SR_SCHEMA_OF(ride), .step = step);
