/* What a frame of sumo costs when it rolls back 8 ticks, in simulated matches of four. Such a frame
 * runs 9 ticks, and is compared with as many ticks of a run that is played alone, and with the time
 * that they spend in the game's own `step`. */
#include "fidget.h"
#include "input/inputs.h"
#include "insist.h"
#include "net/simulate.h"
#include "timing.h"

#define ROLLBACK_TICKS 8
#define FRAME_TICKS (ROLLBACK_TICKS + 1)
#define MATCHES 40
#define MAX_SAMPLES 200000

typedef struct samples {
    size_t count;
    double seconds[MAX_SAMPLES];
} samples;

static samples frames, plain_frames, steps;

static void add(samples *to, double seconds) {
    if (to->count < MAX_SAMPLES) {
        to->seconds[to->count++] = seconds;
    }
}

static void on_frame(void *user, int player, sr_match *match, int64_t now_ns, bool after) {
    (void)now_ns;
    static double began;
    static uint32_t rolled_back, tick;
    sr_run *run = sr_match_run(match);
    if (!run || player == SR_SPECTATOR) {
        return;
    }
    if (!after) {
        fidget(match, user);
        rolled_back = sr_match_get_info(match)->rolled_back_ticks;
        tick = sr_run_tick(run);
        began = wall_seconds();
        return;
    }
    double seconds = wall_seconds() - began;
    if (sr_match_get_info(match)->rolled_back_ticks == rolled_back + ROLLBACK_TICKS &&
        sr_run_tick(run) == tick + 1) {
        add(&frames, seconds);
    }
}

static void timed_step(void *state, sr_ctx *ctx) {
    double began = wall_seconds();
    sumo_game.step(state, ctx);
    add(&steps, wall_seconds() - began);
}

/* Gives a live run without rollback the same inputs. */
static void play_alone(const sr_game *game, sr_bytes replay, samples *times) {
    sr_error error;
    sr_player *player = sr_player_create(replay.data, replay.size, &error);
    insist(player, &error);
    const sr_header *header = sr_player_header(player);
    sr_run *run = sr_run_create(&(sr_run_desc){.game = game,
                                               .seed = header->seed,
                                               .params = header->params,
                                               .param_count = header->param_count},
                                &error);
    insist(run, &error);
    static sr_inputs inputs[FRAME_TICKS];
    size_t count = 0;
    for (const sr_inputs *next; (next = sr_player_next(player));) {
        inputs[count++] = *next;
        if (count == FRAME_TICKS) {
            double began = wall_seconds();
            for (size_t i = 0; i < count; i++) {
                sr_run_step_with(run, &inputs[i]);
            }
            if (times) {
                add(times, wall_seconds() - began);
            }
            count = 0;
        }
    }
    sr_run_destroy(run);
    sr_player_destroy(player);
}

static double median_us(samples *of) {
    return percentile(of->seconds, of->count, 0.5) * 1e6;
}

static double clock_cost_us(void) {
    static samples gaps;
    while (gaps.count < MAX_SAMPLES) {
        double began = wall_seconds();
        add(&gaps, wall_seconds() - began);
    }
    return median_us(&gaps);
}

int main(void) {
    sr_game timed = sumo_game;
    timed.step = timed_step;
    for (uint64_t seed = 1; seed <= MATCHES; seed++) {
        sr_rng rng = sr_rng_stream(seed, "fidget");
        sr_net_trial trial = {.game = &sumo_game,
                              .seed = seed,
                              .round_trip_ms = 90,
                              .jitter_ms = 10,
                              .on_frame = on_frame,
                              .user = &rng};
        sr_net_report report;
        sr_error error;
        insist(sr_net_simulate(&trial, &report, &error), &error);
        play_alone(&sumo_game, sr_writer_bytes(&report.replay), &plain_frames);
        play_alone(&timed, sr_writer_bytes(&report.replay), NULL);
        sr_writer_free(&report.replay);
    }
    insist(frames.count > 0, &(sr_error){.message = "no frame rolled back 8 ticks"});
    double clock_us = clock_cost_us();
    double frame_us = median_us(&frames) - clock_us;
    double plain_us = median_us(&plain_frames) - clock_us;
    double steps_us = (median_us(&steps) - clock_us) * FRAME_TICKS;
    printf("a frame of sumo that rolls back %d ticks: %.2f us, the median of %zu\n", ROLLBACK_TICKS,
           frame_us, frames.count);
    printf("its ticks in a run without rollback:     %.2f us, ratio %.2f (target: 1.5)\n", plain_us,
           frame_us / plain_us);
    printf("the game's own step in those ticks:      %.2f us, ratio %.2f\n", steps_us,
           frame_us / steps_us);
    return 0;
}
