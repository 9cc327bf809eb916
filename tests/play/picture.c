/* Which moment a play draws: run-ahead, and the ghost. */
#include "mover.h"
#include "test.h"

#include <math.h>

#define SECOND_NS INT64_C(1000000000)

enum {
    FRAMES = 200
};

/* The circle's x in each frame, when Space goes down at `press_ns`. Without a play it is the loop
 * of release 1.0, which blends the last two states. */
static void film(bool with_play, int64_t fps, int64_t press_ns, float *xs) {
    rig r = rig_open(&mover_game, SR_RUN_AHEAD_DEFAULT);
    sr_frame *frame = sr_frame_create();
    sr_play_start(r.play, r.run, (sr_bytes){0}, 0);
    for (int64_t i = 0; i < FRAMES; i++) {
        int64_t now_ns = i * SECOND_NS / fps + MS;
        if (now_ns >= press_ns) {
            sr_controls_key(sr_play_controls(r.play), press_ns, "Space", true);
        }
        if (with_play) {
            sr_play_advance(r.play, now_ns);
            xs[i] = rig_shown_x(&r);
        } else {
            sr_run_advance(r.run, now_ns);
            sr_screen screen = {
                .width = 400, .height = 20, .blend = sr_clock_blend(sr_run_clock(r.run))};
            xs[i] = circle_x(sr_frame_draw(frame, r.run, &screen, NULL));
        }
    }
    sr_frame_destroy(frame);
    rig_close(&r);
}

static int first_frame_at(const float *xs, float x) {
    int i = 0;
    while (i < FRAMES && xs[i] < x) {
        i++;
    }
    return i;
}

TEST(a_press_shows_a_whole_tick_sooner) {
    const int64_t rates[] = {60, 144};
    for (size_t r = 0; r < COUNT_OF(rates); r++) {
        for (int64_t press_ns = 500 * MS; press_ns < 550 * MS; press_ns += MS + 1) {
            float early[FRAMES];
            float plain[FRAMES];
            film(true, rates[r], press_ns, early);
            film(false, rates[r], press_ns, plain);
            /* It moves in the first frame after the press, */
            int pressed = (int)ceil((double)(press_ns - MS) * (double)rates[r] / SECOND_NS);
            assert_int_equal(first_frame_at(early, 1e-6f), pressed);
            /* and from then on is a pixel, which is a tick, further. */
            for (int i = first_frame_at(plain, 1e-6f); i < FRAMES; i++) {
                assert_true(fabsf(early[i] - plain[i] - 1) < 1e-3f);
            }
            assert_true(plain[FRAMES - 1] > 40);
        }
    }
}

static float x_after_a_tick_and_a_half(uint32_t rate, sr_run_ahead_mode mode) {
    sr_game game = mover_game;
    game.rate = rate;
    rig r = rig_open(&game, mode);
    sr_play_start(r.play, r.run, (sr_bytes){0}, 0);
    rig_press(&r, "Space");
    rig_shown_x(&r);
    rig_wait(&r, 1500 / rate);
    float x = rig_shown_x(&r);
    rig_close(&r);
    return x;
}

TEST(a_slow_game_runs_ahead_only_if_asked) {
    assert_true(x_after_a_tick_and_a_half(50, SR_RUN_AHEAD_DEFAULT) == 1.5f);
    assert_true(x_after_a_tick_and_a_half(50, SR_RUN_AHEAD_OFF) == 0.5f);
    assert_true(x_after_a_tick_and_a_half(10, SR_RUN_AHEAD_DEFAULT) == 0.5f);
    assert_true(x_after_a_tick_and_a_half(10, SR_RUN_AHEAD_ON) == 1.5f);
}

TEST(a_ghost_of_the_same_run_stays_on_top_of_it_and_the_picture_never_goes_back) {
    sr_run *best = mover_whole_run();
    rig r = rig_open(&mover_game, SR_RUN_AHEAD_DEFAULT);
    sr_play_start(r.play, r.run, sr_run_replay(best), 0);
    sr_run_destroy(best);
    rig_press(&r, "Space");
    sr_rng gaps = sr_rng_stream(1, "gaps");
    float last_x = 0;
    while (sr_play_phase(r.play) != SR_PLAY_OVER) {
        /* Some frames are too slow to run ahead in. */
        r.now_ns += (int64_t)(sr_rng_next(&gaps) % 80) * MS;
        sr_play_advance(r.play, r.now_ns);
        sr_play_picture picture;
        assert_true(sr_play_draw(r.play, 400, 20, &picture, NULL));
        assert_true(circle_x(picture.ghost) == circle_x(picture.list));
        assert_true(circle_x(picture.list) >= last_x);
        last_x = circle_x(picture.list);
    }
    assert_true(last_x == MOVER_TICKS);
    rig_close(&r);
}

TEST(a_ghost_that_does_not_open_is_left_out) {
    rig r = rig_open(&mover_game, SR_RUN_AHEAD_DEFAULT);
    sr_play_start(r.play, r.run, (sr_bytes){(const uint8_t *)"no replay", 9}, 0);
    sr_play_picture picture;
    assert_true(sr_play_draw(r.play, 400, 20, &picture, NULL));
    assert_int_equal(picture.ghost.size, 0);
    rig_close(&r);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_press_shows_a_whole_tick_sooner),
        cmocka_unit_test(a_slow_game_runs_ahead_only_if_asked),
        cmocka_unit_test(
            a_ghost_of_the_same_run_stays_on_top_of_it_and_the_picture_never_goes_back),
        cmocka_unit_test(a_ghost_that_does_not_open_is_left_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
