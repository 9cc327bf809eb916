/* The novice looks at the screen once a frame and reacts 200 ms later. Its mean score must not
 * depend on the screen's refresh rate. `cave_fairness_test SEEDS` gives the figures of the docs. */
#include "flight.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define FAIR_SHARE 0.03
#define NS_A_SECOND 1e9

enum {
    JITTER_NS = 250000,
    LONGEST_SECONDS = 1800
};

static size_t seeds = 500;

typedef struct flights {
    double *scores, *seconds;
} flights;

/* A screen is not in step with the start of a run, and frames come a little early or late. */
static void fly_on_screen(sr_run *run, uint64_t seed, uint32_t hz) {
    sr_rng dice = sr_rng_stream(seed, "screen");
    double phase = sr_fx_to_double(sr_rng_fx(&dice));
    sr_run_advance(run, 0);
    for (uint32_t frame = 1; !sr_run_is_over(run) && frame < hz * LONGEST_SECONDS; frame++) {
        int64_t due_ns = (int64_t)((frame + phase) * NS_A_SECOND / hz);
        sr_run_advance(run, due_ns + sr_rng_range(&dice, -JITTER_NS, JITTER_NS));
    }
}

/* With `step_a_frame` the game is built the usual way: one step a frame, of the frame's length. */
static flights fly(uint32_t hz, bool step_a_frame) {
    sr_game game = cave_game;
    game.rate = step_a_frame ? hz : game.rate;
    flights all = {calloc(seeds, sizeof(double)), calloc(seeds, sizeof(double))};
    for (size_t seed = 0; seed < seeds; seed++) {
        sr_run_desc desc = {.game = &game, .seed = seed, .pilot = "novice"};
        desc.pilot_per_frame = !step_a_frame;
        sr_run *run = start_flight(desc, 0);
        if (step_a_frame) {
            while (sr_run_tick(run) < hz * LONGEST_SECONDS && sr_run_step(run)) {
            }
        } else {
            fly_on_screen(run, seed, hz);
        }
        assert_true(state_of(run)->crashed);
        all.scores[seed] = (double)sr_run_score(run);
        all.seconds[seed] = (double)sr_run_tick(run) / sr_run_header(run)->rate;
        sr_run_destroy(run);
    }
    return all;
}

static void forget(flights all) {
    free(all.scores);
    free(all.seconds);
}

static double mean_of(const double *values) {
    double sum = 0;
    for (size_t i = 0; i < seeds; i++) {
        sum += values[i];
    }
    return sum / (double)seeds;
}

static double share_lasting(flights all, double seconds) {
    double count = 0;
    for (size_t i = 0; i < seeds; i++) {
        count += all.seconds[i] >= seconds;
    }
    return count / (double)seeds;
}

static int median_seconds(flights all) {
    int seconds = 0;
    while (share_lasting(all, seconds + 1) >= 0.5) {
        seconds++;
    }
    return seconds;
}

/* How much more than at 60 Hz, as a share, with the half width of its 95% interval. */
typedef struct gain {
    double share, margin;
} gain;

static gain gain_at(uint32_t hz, bool step_a_frame, flights at_60) {
    flights other = fly(hz, step_a_frame);
    double base = mean_of(at_60.scores);
    double ratio = mean_of(other.scores) / base;
    double squares = 0;
    for (size_t i = 0; i < seeds; i++) {
        squares += pow(other.scores[i] - ratio * at_60.scores[i], 2);
    }
    gain found = {ratio - 1, 1.96 * sqrt(squares) / (double)seeds / base};
    print_message("%s, %zu seeds: %.0f at 60 Hz (median %d s), %.0f at %u Hz: %+.1f%% ± %.1f\n",
                  step_a_frame ? "a step a frame" : "fixed ticks", seeds, base,
                  median_seconds(at_60), base * ratio, (unsigned)hz, 100 * found.share,
                  100 * found.margin);
    assert_true(hz < 60 || median_seconds(other) >= 20);
    forget(other);
    return found;
}

TEST(fixed_ticks_score_alike_at_60_and_144_hz) {
    flights at_60 = fly(60, false);
    assert_true(median_seconds(at_60) >= 20);
    gain at_144 = gain_at(144, false, at_60);
    assert_true(fabs(at_144.share) + at_144.margin <= FAIR_SHARE);

    /* Half the pictures cost something, whatever the software does: the pilot does feel frames. */
    gain at_30 = gain_at(30, false, at_60);
    assert_true(at_30.share + at_30.margin < 0);
    forget(at_60);
}

TEST(a_step_a_frame_does_not) {
    flights at_60 = fly(60, true);
    gain at_144 = gain_at(144, true, at_60);
    assert_true(fabs(at_144.share) - at_144.margin > FAIR_SHARE);
    forget(at_60);
}

int main(int argc, char **argv) {
    seeds = argc > 1 ? strtoul(argv[1], NULL, 10) : seeds;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fixed_ticks_score_alike_at_60_and_144_hz),
        cmocka_unit_test(a_step_a_frame_does_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
