/* Title, play, pause and result, and a viewer's seeking. */
#include "mover.h"
#include "test.h"

#define assert_phase(r, phase) assert_int_equal(sr_play_phase((r).play), phase)

TEST(the_press_that_starts_reaches_the_game_and_one_that_resumes_does_not) {
    rig r = rig_open(&mover_game, SR_RUN_AHEAD_DEFAULT);
    rig_wait(&r, 500);
    assert_int_equal(sr_run_tick(r.run), 0);
    assert_int_equal(rig_press(&r, "KeyX"), SR_PRESS_PASSES);
    assert_int_equal(rig_press(&r, "Space"), SR_PRESS_STARTS);
    rig_wait(&r, 1000);
    assert_int_equal(sr_run_score(r.run), 60);

    assert_int_equal(rig_press(&r, "Escape"), SR_PRESS_TAKEN);
    rig_wait(&r, 2000);
    assert_phase(r, SR_PLAY_PAUSED);
    assert_int_equal(rig_press(&r, "Space"), SR_PRESS_TAKEN);
    rig_wait(&r, 1000);
    assert_int_equal(sr_run_tick(r.run), 120);
    /* The tick in which it is let go still counts as held. */
    assert_int_equal(sr_run_score(r.run), 61);

    sr_timing timing;
    sr_clock_timing(sr_run_clock(r.run), &timing);
    assert_true(timing.pauses == 1 && timing.paused_ms == 2000 && timing.dropped_ticks == 0);
    rig_close(&r);
}

TEST(a_late_press_does_not_start_another_run) {
    rig r = rig_open(&mover_game, SR_RUN_AHEAD_DEFAULT);
    rig_press(&r, "Space");
    rig_wait(&r, 5000);
    assert_phase(r, SR_PLAY_ENDING);
    rig_wait(&r, 650);
    assert_int_equal(rig_press(&r, "Enter"), SR_PRESS_PASSES);
    sr_play_pause(r.play, r.now_ns);
    rig_wait(&r, 100);
    assert_phase(r, SR_PLAY_OVER);
    rig_shown_x(&r);
    assert_true(sr_play_needs_drawing(r.play));
    rig_wait(&r, 10000);
    assert_false(sr_play_needs_drawing(r.play));

    /* Space has been held all along. */
    assert_int_equal(rig_press(&r, "PadA"), SR_PRESS_STARTS);
    rig_wait(&r, 500);
    assert_int_equal(sr_run_score(r.run), 30);
    rig_close(&r);
}

TEST(a_time_that_goes_back_does_not_unpause_early) {
    rig r = rig_open(&mover_game, SR_RUN_AHEAD_DEFAULT);
    rig_press(&r, "Space");
    sr_play_set_speed(r.play, r.now_ns, 1);
    assert_int_equal(sr_play_speed(r.play), SR_MIN_SPEED_PERCENT);
    rig_wait(&r, 1000);
    sr_play_pause(r.play, r.now_ns);
    rig_wait(&r, 1000);
    sr_play_resume(r.play, r.now_ns - 900 * MS);
    rig_wait(&r, 1000);
    assert_int_equal(sr_run_tick(r.run), 30);
    rig_close(&r);
}

TEST(a_run_that_takes_over_goes_on_at_rest_and_in_silence) {
    rig r = rig_open(&mover_game, SR_RUN_AHEAD_DEFAULT);
    sr_run *old = sr_run_create(&(sr_run_desc){.game = &mover_game}, NULL);
    sr_run_input(old, SR_NOW, 0, 1);
    for (int i = 0; i < 50; i++) {
        sr_run_step(old);
    }
    sr_error error;
    assert_false(sr_play_take_over(r.play, r.run, (sr_bytes){0}, 0, &error));
    assert_true(sr_play_take_over(r.play, r.run, sr_run_finish(old, NULL), 0, &error));
    rig_wait(&r, 500);
    assert_int_equal(sr_run_tick(r.run), 80);
    assert_int_equal(sr_run_score(r.run), 51);
    assert_false(sr_run_take_cue(r.run, &(sr_cue){0}));
    sr_run_destroy(old);
    rig_close(&r);
}

static void note_value(void *user, int64_t time_ns, int channel, int value) {
    (void)time_ns;
    (void)channel;
    *(int *)user = value;
}

TEST(a_run_that_is_elsewhere_gets_its_inputs_and_phases) {
    int value = -1;
    rig r = {sr_play_create(
                 &(sr_play_desc){.game = &mover_game, .sink = note_value, .user = &value}, NULL),
             NULL, 0};
    sr_controls_key(sr_play_controls(r.play), 0, "Space", true);
    assert_int_equal(value, -1);
    sr_play_start(r.play, NULL, (sr_bytes){0}, 0);
    assert_int_equal(value, 1);
    rig_press(&r, "Pause");
    assert_int_equal(value, 0);
    rig_press(&r, "Pause");
    rig_wait(&r, 5000);
    sr_play_end(r.play, r.now_ns);
    rig_wait(&r, 600);
    assert_phase(r, SR_PLAY_ENDING);
    rig_wait(&r, 200);
    assert_phase(r, SR_PLAY_OVER);
    rig_close(&r);
}

static uint32_t count_cues(sr_run *run) {
    uint32_t count = 0;
    for (sr_cue cue; sr_run_take_cue(run, &cue);) {
        count++;
    }
    return count;
}

TEST(a_viewer_seeks_in_steps_and_starts_again_from_its_end) {
    rig r = rig_open(&mover_game, SR_RUN_AHEAD_DEFAULT);
    sr_run *played = mover_whole_run();
    sr_bytes replay = sr_run_replay(played);
    sr_run_destroy(r.run);
    r.run = sr_run_open(&mover_game, replay.data, replay.size, NULL);
    sr_play_watch(r.play, r.run, 0);
    assert_int_equal(rig_press(&r, "Space"), SR_PRESS_PASSES);
    rig_wait(&r, 100);
    assert_phase(r, SR_PLAY_PAUSED);

    sr_play_resume(r.play, r.now_ns);
    rig_wait(&r, 5000);
    assert_phase(r, SR_PLAY_OVER);
    assert_int_equal(count_cues(r.run), 3);
    sr_verdict verdict;
    assert_true(sr_run_judge(r.run, &verdict));

    sr_play_seek(r.play, r.now_ns, 10);
    rig_wait(&r, 100);
    assert_phase(r, SR_PLAY_PAUSED);
    assert_true(rig_shown_x(&r) == 10);
    assert_false(sr_play_needs_drawing(r.play));
    sr_play_seek(r.play, r.now_ns, UINT32_MAX);
    assert_int_equal(sr_play_tick(r.play), MOVER_TICKS);
    rig_wait(&r, 200);
    assert_phase(r, SR_PLAY_OVER);
    assert_int_equal(count_cues(r.run), 0);

    sr_play_set_speed(r.play, r.now_ns, 200);
    sr_play_resume(r.play, r.now_ns);
    rig_wait(&r, 1000);
    assert_int_equal(sr_run_tick(r.run), 120);
    assert_int_equal(count_cues(r.run), 2);
    sr_run_destroy(played);
    rig_close(&r);
}

TEST(a_descriptor_of_the_wrong_size_is_refused) {
    sr_error error;
    assert_null(sr_play_create(&(sr_play_desc){.size = 4, .game = &mover_game}, &error));
    assert_error(error, SR_ERROR_VERSION, "size");
    assert_null(sr_play_create(&(sr_play_desc){0}, &error));
    assert_error(error, SR_ERROR_INVALID, "game");

    rig r = rig_open(&mover_game, SR_RUN_AHEAD_DEFAULT);
    sr_frame *frame = sr_frame_create();
    sr_screen screen = {.size = sizeof screen, .width = 10, .height = 10};
    assert_true(sr_frame_draw(frame, r.run, &screen, &error).size > 0);
    screen.size += 8;
    assert_int_equal(sr_frame_draw(frame, r.run, &screen, &error).size, 0);
    assert_error(error, SR_ERROR_VERSION, "size");
    sr_frame_destroy(frame);
    rig_close(&r);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_press_that_starts_reaches_the_game_and_one_that_resumes_does_not),
        cmocka_unit_test(a_late_press_does_not_start_another_run),
        cmocka_unit_test(a_time_that_goes_back_does_not_unpause_early),
        cmocka_unit_test(a_run_that_takes_over_goes_on_at_rest_and_in_silence),
        cmocka_unit_test(a_run_that_is_elsewhere_gets_its_inputs_and_phases),
        cmocka_unit_test(a_viewer_seeks_in_steps_and_starts_again_from_its_end),
        cmocka_unit_test(a_descriptor_of_the_wrong_size_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
