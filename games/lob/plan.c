/* The crash point is drawn first, and the round is laid out to meet it.
 *
 * The multiplier rises only at a moment when the ball may be lost, and the ball is lost exactly if
 * the new multiplier would pass the crash point. So every way of cashing out has the same odds. */
#include "hills_heightmap.h"
#include "lob.h"

#define PIT_WIDTH SR_FX(140)
#define PIT_SPACING SR_FX(64) /* of the places where an open pit can be */

#define FIRST_HOP SR_FX(480)
#define HOP_GROWTH SR_FX(1.15)
#define HOP_SPREAD SR_FX(0.08)

#define LEAST_BOUNCE_STEP SR_FX(1.12)
#define MOST_BOUNCE_STEP SR_FX(1.35)
#define CRUISE_STEP SR_FX(1.004) /* a tick */

const sr_terrain lob_hills = {.map = &hills_heightmap, .scale = SR_FX(0.5), .repeats = true};
const sr_vec lob_muzzle = {SR_FX(40), SR_FX(-30)};

sr_odds lob_odds(const sr_ctx *ctx) {
    return (sr_odds){.edge = sr_ctx_param(ctx, PARAM_EDGE), .cap = LOB_CAP};
}

/* Rounds up to hundredths, so that the multiplier on the screen is the one that is paid. */
static sr_fx as_shown(sr_fx multiplier, sr_fx goal) {
    int32_t hundredths = sr_fx_to_int(sr_fx_ceil(100 * multiplier));
    return sr_fx_min(SR_FX_RATIO(hundredths, 100), goal);
}

/* Compounding the rounded value would double the rate at once, as a step went from 0.01 to 0.02. */
sr_fx lob_climb(sr_fx *unrounded, sr_fx goal) {
    *unrounded = sr_fx_mul(*unrounded, CRUISE_STEP);
    return as_shown(*unrounded, goal);
}

static const sr_pit *cut_pit(lob_plan *plan, sr_fx x) {
    plan->pits[plan->pit_count] = sr_terrain_cut(&lob_hills, x - PIT_WIDTH / 2, x + PIT_WIDTH / 2);
    return &plan->pits[plan->pit_count++];
}

const sr_pit *lob_open_pit(lob_plan *plan, sr_fx x) {
    return cut_pit(plan, x - x % PIT_SPACING + PIT_SPACING);
}

/* Hops grow faster than they spread, so no bounce slows the ball by more than a few percent. */
static void place_pads(lob_plan *plan, sr_rng course) {
    sr_fx x = lob_muzzle.x;
    sr_fx hop = FIRST_HOP;
    for (int pad = 0; pad < LOB_PADS; pad++) {
        x += hop + sr_fx_mul(hop, sr_fx_lerp(-HOP_SPREAD, HOP_SPREAD, sr_rng_fx(&course)));
        cut_pit(plan, x);
        hop = sr_fx_mul(hop, HOP_GROWTH);
    }
}

static void price_pads(lob_plan *plan, sr_rng steps) {
    sr_fx multiplier = SR_FX_ONE;
    for (int pad = 0; pad < LOB_PADS; pad++) {
        sr_fx step = sr_fx_lerp(LEAST_BOUNCE_STEP, MOST_BOUNCE_STEP, sr_rng_fx(&steps));
        multiplier = as_shown(sr_fx_mul(multiplier, step), plan->goal);
        plan->prizes[pad] = multiplier;
        if (multiplier > plan->crash_point && plan->weak_pad == LOB_NEVER) {
            plan->weak_pad = pad;
        }
    }
}

/* The cruise is a chain of one step a tick, and the strike is its last. A chain that was too short
 * for the cap would cheat the highest targets. */
static int32_t time_strike(const lob_plan *plan) {
    int32_t steps = sr_odds_chain_length(LOB_CAP, CRUISE_STEP);
    sr_fx unrounded = plan->prizes[LOB_PADS - 1];
    for (int32_t tick = 1; tick < steps; tick++) {
        sr_fx multiplier = lob_climb(&unrounded, plan->goal);
        if (multiplier > plan->crash_point) {
            return tick;
        }
        if (multiplier == plan->goal) {
            return LOB_NEVER;
        }
    }
    return steps;
}

sr_fx lob_reach(const lob_plan *plan) {
    if (plan->weak_pad != LOB_NEVER) {
        return plan->prizes[plan->weak_pad - 1];
    }
    sr_fx unrounded = plan->prizes[LOB_PADS - 1];
    sr_fx reach = plan->strike_tick == LOB_NEVER ? plan->goal : unrounded;
    for (int32_t tick = 1; tick < plan->strike_tick; tick++) {
        reach = lob_climb(&unrounded, plan->goal);
    }
    return reach;
}

/* The risk of each step is that of the crash point lying within it, so the odds are the same. */
bool lob_is_lost(const lob_state *s, const sr_ctx *ctx, sr_fx next) {
    sr_rng chance;
    sr_fx so_far = s->bounces > 0 ? sr_odds_chance(lob_odds(ctx), s->multiplier) : SR_FX_ONE;
    sr_fx survives = sr_fx_div(sr_odds_chance(lob_odds(ctx), next), so_far);
    return sr_ctx_chance(ctx, &chance) && !sr_rng_chance(&chance, survives);
}

lob_plan lob_plan_round(const sr_ctx *ctx) {
    sr_rng crash = sr_ctx_stream(ctx, "crash");
    lob_plan plan = {
        .crash_point = LOB_LIVE ? LOB_CAP : sr_odds_draw(lob_odds(ctx), &crash),
        .goal = sr_odds_goal(lob_odds(ctx), sr_ctx_param(ctx, PARAM_TARGET)),
        .weak_pad = LOB_NEVER,
        .strike_tick = LOB_NEVER,
    };
    place_pads(&plan, sr_ctx_stream(ctx, "course"));
    price_pads(&plan, sr_ctx_stream(ctx, "steps"));
    if (plan.weak_pad == LOB_NEVER) {
        plan.strike_tick = time_strike(&plan);
    }
    return plan;
}
