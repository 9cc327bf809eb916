/* A live run, flown by one of the game's pilots or by random input:
 *
 *   seed=N params=1     its seed, and whether its parameters are drawn from that
 *   pilot=NAME          who plays
 *   route=D:T:H,…       legs that shims/steer.c has found, which random input then follows
 *   work=N              how long it may be, once it has had least-ticks=N */
#include "probe.h"

#include "internal.h"

#include <stdio.h>
#include <stdlib.h>

/* A run's length is bounded by work and not by time, so that every machine plays the same runs. The
 * work of a tick is the blocks of code that it runs, its number of live values, and this much more.
 */
#define WORK_A_TICK 200
#define COUNT_EVERY_TICKS 64
#define TICKS_A_COMMAND 45

static sr_rng dice;
static bool is_random;
static int64_t work_left;
static uint64_t values_a_tick;
static uint32_t mean_hold_ticks;
static const char *route;
static sr_probe_leg present_leg;
static uint32_t leg_tick;

/* Each end of a range is as likely as its inside. Unranked parameters are for measuring, and may
 * make a run very slow. */
static uint32_t choose_params(const sr_game *game, sr_param *params) {
    uint32_t count = 0;
    for (int i = 0; i < SR_MAX_PARAMS && game->params[i].name; i++) {
        const sr_param_desc *desc = &game->params[i];
        int64_t choices[] = {desc->min, desc->max, sr_rng_range64(&dice, desc->min, desc->max)};
        if (!desc->unranked) {
            params[count] = (sr_param){"", choices[sr_rng_below(&dice, 3)], desc->kind};
            snprintf(params[count++].name, SR_NAME_SIZE, "%s", desc->name);
        }
    }
    return count;
}

sr_run *sr_probe_live_run(const sr_game *game, uint64_t seed, bool varies_params) {
    sr_param params[SR_MAX_PARAMS];
    sr_run_desc desc = {
        .game = game,
        .seed = seed,
        .params = params,
        .checkpoint_ticks = 1,
        .pilot = sr_probe_setting("pilot"),
    };
    /* That pilot knows which of a whole keyboard's keys are worth pressing. */
    desc.pilot = !desc.pilot && sr_game_is_raw(game) ? "random" : desc.pilot;
    dice = sr_rng_stream(desc.seed, "samerun check");
    is_random = !desc.pilot;
    work_left = sr_probe_number("work", INT64_MAX);
    mean_hold_ticks = 4u << (desc.seed % 4);
    route = sr_probe_setting("route");
    if (varies_params) {
        desc.param_count = choose_params(game, params);
    }
    sr_error error;
    sr_run *run = sr_run_create(&desc, &error);
    if (!run) {
        sr_probe_refuse(&error);
    }
    return run;
}

static int32_t choose_value(sr_rng *rng, int32_t steps, int32_t hint) {
    int32_t near = hint < -steps ? -steps : hint > steps ? steps : hint;
    int32_t choices[] = {-steps, near, steps, sr_rng_range(rng, -steps, steps)};
    return steps == 0 ? 1 : choices[sr_rng_below(rng, 4)];
}

/* A game does not declare its commands. Short ones of small numbers are the likeliest to mean
 * something. */
static void send_command(sr_run *run, sr_rng *rng, int player, int32_t hint) {
    uint8_t bytes[SR_MAX_COMMAND_BYTES];
    for (size_t i = 0; i < sizeof bytes; i++) {
        bytes[i] = (uint8_t)(hint && sr_rng_below(rng, 2) ? (uint32_t)hint : sr_rng_below(rng, 4));
    }
    size_t size = 1 + sr_rng_below(rng, sr_rng_below(rng, 4) ? 4 : sizeof bytes);
    sr_run_command(run, SR_NOW, player, bytes, size);
}

/* Changes each input once in `hold_ticks`, on average. */
static void mash(sr_run *run, sr_rng *rng, uint32_t hold_ticks, int32_t hint) {
    const sr_header *header = sr_run_header(run);
    for (int player = 0; player < (int)header->players; player++) {
        for (int input = 0; input < (int)header->input_count; input++) {
            int channel = SR_PLAYER(player, input);
            int32_t steps = header->inputs[input].steps;
            if (sr_rng_below(rng, hold_ticks) == 0) {
                sr_run_input(run, SR_NOW, channel,
                             steps ? choose_value(rng, steps, hint)
                                   : !sr_inputs_value(sr_run_inputs(run), channel));
            }
        }
        if (sr_rng_below(rng, TICKS_A_COMMAND) == 0) {
            send_command(run, rng, player, hint);
        }
    }
}

static void release_all(sr_run *run) {
    const sr_header *header = sr_run_header(run);
    for (int player = 0; player < (int)header->players; player++) {
        for (int input = 0; input < (int)header->input_count; input++) {
            if (sr_inputs_value(sr_run_inputs(run), SR_PLAYER(player, input)) != 0) {
                sr_run_input(run, SR_NOW, SR_PLAYER(player, input), 0);
            }
        }
    }
}

/* Works one input, or sends one command. */
static void tap(sr_run *run, sr_rng *rng, int32_t hint) {
    const sr_header *header = sr_run_header(run);
    int player = (int)sr_rng_below(rng, header->players);
    uint32_t input = sr_rng_below(rng, header->input_count + 1);
    if (input == header->input_count) {
        send_command(run, rng, player, hint);
    } else {
        sr_run_input(run, SR_NOW, SR_PLAYER(player, (int)input),
                     choose_value(rng, header->inputs[input].steps, hint));
    }
}

/* Most legs tap one input at a time, as a menu or a lock wants; mashing never does that. The others
 * mash, hold a few inputs, or wait. */
void sr_probe_leg_next(sr_run *run, sr_probe_leg leg, uint32_t tick) {
    sr_rng legs = sr_rng_stream(leg.dice, "leg");
    sr_rng rng = sr_rng_keyed(&legs, tick);
    uint32_t style = leg.dice % 8;
    if (style == 4) {
        mash(run, &rng, 4u << (leg.dice / 8 % 4), leg.hint);
        return;
    }
    if (style < 4 || tick == 0) {
        release_all(run);
    }
    uint32_t taps = style < 4 ? tick % 2 == style / 3 : tick == 0 ? 7 - style : 0;
    for (; taps > 0; taps--) {
        tap(run, &rng, leg.hint);
    }
}

static bool count_value(void *user, const sr_value *value) {
    (void)user;
    (void)value;
    values_a_tick++;
    return true;
}

uint64_t sr_probe_take_work(sr_run *run) {
    if (sr_run_tick(run) % COUNT_EVERY_TICKS == 0) {
        values_a_tick = 0;
        sr_run_values(run, count_value, NULL);
    }
    uint64_t work = WORK_A_TICK + values_a_tick + sr_probe_work / SR_PROBE_BLOCKS_A_WORK;
    sr_probe_work = 0;
    return work;
}

static bool follow_route(sr_run *run) {
    while (leg_tick == present_leg.ticks && route && *route) {
        char *rest;
        present_leg.dice = (uint32_t)strtoul(route, &rest, 10);
        present_leg.ticks = (uint32_t)strtoul(rest + 1, &rest, 10);
        present_leg.hint = (int32_t)strtol(rest + 1, &rest, 10);
        route = rest + (*rest == ',');
        leg_tick = 0;
    }
    if (leg_tick == present_leg.ticks) {
        return false;
    }
    sr_probe_leg_next(run, present_leg, leg_tick++);
    return true;
}

bool sr_probe_live_next(sr_run *run) {
    int64_t work = (int64_t)sr_probe_take_work(run);
    if (follow_route(run)) {
        return true;
    }
    if (is_random) {
        mash(run, &dice, mean_hold_ticks, 0);
    }
    work_left -= sr_run_tick(run) > 0 ? work : 0; /* `init` may build a whole world */
    return work_left >= 0 || sr_run_tick(run) < sr_probe_number("least-ticks", 0);
}
