/* Sound that a game computes, on its way to a host. */
#include "test.h"

#include "run/ahead.h"

#include <samerun/run.h>
#include <samerun/sound.h>

#include <math.h>

#define RATE 10
#define TICK_FRAMES 100
#define SAMPLE_RATE (RATE * TICK_FRAMES)
/* Resampling looks this far ahead, so the newest frames wait for the next tick's. */
#define HELD_BACK 3

SR_STRUCT(player, (u8, unused));

static int16_t computed[TICK_FRAMES][2];
static float taken[8 * TICK_FRAMES][2];

/* The left side holds the tick's number, and the right whether the button is down. */
static void step(void *state, sr_ctx *ctx) {
    (void)state;
    for (int i = 0; i < TICK_FRAMES; i++) {
        computed[i][0] = (int16_t)sr_ctx_tick(ctx);
        computed[i][1] = sr_inputs_held(sr_ctx_inputs(ctx), 0);
    }
    sr_ctx_sound(ctx, computed[0], TICK_FRAMES, SAMPLE_RATE);
}

static const sr_asset assets[] = {{"coin.png", (const uint8_t *)"1", 1},
                                  {"coin.OGG", (const uint8_t *)"2", 1},
                                  {"jumped.wav", (const uint8_t *)"3", 1},
                                  {0}};

static const sr_game game = {.size = sizeof game,
                             .name = "player",
                             .rate = RATE,
                             .schema = SR_SCHEMA_OF(player),
                             .inputs = {{"press"}},
                             .cues = {{"coin"}, {"jump"}},
                             .assets = assets,
                             .step = step};

static size_t take(sr_run *run, uint32_t sample_rate) {
    return sr_run_take_sound(run, sample_rate, taken[0], COUNT_OF(taken));
}

static long middle(int side) {
    return lroundf(taken[TICK_FRAMES / 2][side] * 32768);
}

static sr_run *listen_to_a_run(void) {
    sr_run *run = sr_run_create(&(sr_run_desc){.game = &game, .rollback_ticks = 4}, NULL);
    assert_int_equal(take(run, SAMPLE_RATE), 0);
    assert_true(sr_run_step(run));
    assert_in_range(take(run, SAMPLE_RATE), TICK_FRAMES - HELD_BACK, TICK_FRAMES);
    return run;
}

TEST(sound_is_converted_to_the_hosts_rate_and_the_clocks_speed) {
    sr_run *run = listen_to_a_run();
    sr_run_step(run);
    assert_int_equal(take(run, 4 * SAMPLE_RATE), 4 * TICK_FRAMES);
    assert_int_equal(middle(0), 1);
    sr_clock_set_speed(sr_run_clock(run), 0, 200);
    sr_run_step(run);
    assert_int_equal(take(run, SAMPLE_RATE), TICK_FRAMES / 2);
    sr_run_destroy(run);
}

TEST(a_tick_is_heard_once_however_often_it_runs) {
    sr_run *run = listen_to_a_run();
    assert_true(sr_run_ahead(run));
    assert_int_equal(take(run, SAMPLE_RATE), 0);
    sr_run_input(run, SR_NOW, 0, 1);
    sr_run_step(run);
    assert_int_equal(take(run, SAMPLE_RATE), TICK_FRAMES);
    assert_int_equal(middle(1), 1);

    assert_true(sr_run_ahead(run));
    sr_run_step(run);
    assert_int_equal(take(run, SAMPLE_RATE), TICK_FRAMES);
    assert_int_equal(middle(0), 2);

    assert_true(sr_run_rollback(run, 1, NULL));
    sr_run_step(run);
    assert_int_equal(take(run, SAMPLE_RATE), 0);
    sr_run_destroy(run);
}

TEST(a_seek_is_silent_and_what_follows_it_is_heard_again) {
    sr_run *run = listen_to_a_run();
    while (sr_run_tick(run) < 20) {
        sr_run_step(run);
    }
    sr_bytes replay = sr_run_finish(run, NULL);
    sr_run *playback = sr_run_open(&game, replay.data, replay.size, NULL);
    take(playback, SAMPLE_RATE);
    for (int pass = 0; pass < 2; pass++) {
        assert_true(sr_run_seek(playback, 15, NULL));
        assert_int_equal(take(playback, SAMPLE_RATE), 0);
        sr_run_step(playback);
        assert_in_range(take(playback, SAMPLE_RATE), TICK_FRAMES - HELD_BACK, TICK_FRAMES);
        assert_int_equal(middle(0), 15);
    }
    sr_run_destroy(playback);
    sr_run_destroy(run);
}

TEST(sound_that_nobody_took_is_not_played_late) {
    sr_run *run = listen_to_a_run();
    while (sr_run_tick(run) < 1000) {
        sr_run_step(run);
    }
    assert_int_equal(take(run, SAMPLE_RATE), 0);
    sr_run_step(run);
    take(run, SAMPLE_RATE);
    assert_int_equal(middle(0), 1000);
    sr_run_destroy(run);
}

TEST(a_cue_plays_the_sound_file_of_its_name) {
    assert_int_equal(sr_sound_asset(&game, 0), 1);
    assert_int_equal(sr_sound_asset(&game, 1), -1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sound_is_converted_to_the_hosts_rate_and_the_clocks_speed),
        cmocka_unit_test(a_tick_is_heard_once_however_often_it_runs),
        cmocka_unit_test(a_seek_is_silent_and_what_follows_it_is_heard_again),
        cmocka_unit_test(sound_that_nobody_took_is_not_played_late),
        cmocka_unit_test(a_cue_plays_the_sound_file_of_its_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
