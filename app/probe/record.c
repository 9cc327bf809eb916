/* A live run, flown by one of the game's pilots or by random input. */
#include "probe.h"

#include <stdio.h>
#include <stdlib.h>

/* A run's length is bounded by work and not by time, so that every machine plays the same runs. The
 * work of a tick is its number of live values, and this much more. */
#define WORK_A_TICK 200
#define COUNT_EVERY_TICKS 64
#define TICKS_A_COMMAND 45

static sr_rng dice;
static bool is_random;
static int64_t work_left, values_a_tick;
static uint32_t mean_hold_ticks;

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

sr_run *sr_probe_live_run(const sr_game *game) {
    sr_param params[SR_MAX_PARAMS];
    sr_run_desc desc = {
        .game = game,
        .seed = strtoull(sr_probe_setting("seed"), NULL, 10),
        .params = params,
        .checkpoint_ticks = 1,
        .pilot = sr_probe_setting("pilot"),
    };
    dice = sr_rng_stream(desc.seed, "samerun check");
    is_random = !desc.pilot;
    work_left = sr_probe_number("work", INT64_MAX);
    mean_hold_ticks = 4u << (desc.seed % 4);
    if (sr_probe_setting("vary")) {
        desc.param_count = choose_params(game, params);
    }
    sr_error error;
    sr_run *run = sr_run_create(&desc, &error);
    if (!run) {
        sr_probe_refuse(&error);
    }
    return run;
}

static void work_input(sr_run *run, int channel, int32_t steps) {
    if (sr_rng_below(&dice, mean_hold_ticks) != 0) {
        return;
    }
    if (steps == 0) {
        sr_run_input(run, SR_NOW, channel, !sr_inputs_value(sr_run_inputs(run), channel));
        return;
    }
    int32_t choices[] = {-steps, 0, steps, sr_rng_range(&dice, -steps, steps)};
    sr_run_input(run, SR_NOW, channel, choices[sr_rng_below(&dice, 4)]);
}

/* A game does not declare its commands. Short ones of small numbers are the likeliest to mean
 * something. */
static void send_command(sr_run *run, int player) {
    uint8_t bytes[4];
    for (size_t i = 0; i < sizeof bytes; i++) {
        bytes[i] = (uint8_t)sr_rng_below(&dice, 4);
    }
    sr_run_command(run, SR_NOW, player, bytes, 1 + sr_rng_below(&dice, sizeof bytes));
}

static bool count_value(void *user, const sr_value *value) {
    (void)user;
    (void)value;
    values_a_tick++;
    return true;
}

bool sr_probe_live_next(sr_run *run) {
    const sr_header *header = sr_run_header(run);
    for (int player = 0; is_random && player < (int)header->players; player++) {
        for (int input = 0; input < (int)header->input_count; input++) {
            work_input(run, SR_PLAYER(player, input), header->inputs[input].steps);
        }
        if (sr_rng_below(&dice, TICKS_A_COMMAND) == 0) {
            send_command(run, player);
        }
    }
    if (sr_run_tick(run) % COUNT_EVERY_TICKS == 0) {
        values_a_tick = 0;
        sr_run_values(run, count_value, NULL);
    }
    work_left -= WORK_A_TICK + values_a_tick;
    return work_left >= 0;
}
