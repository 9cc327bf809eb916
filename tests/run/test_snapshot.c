/* Saving, restoring, rolling back and seeking, and the cues that come of them. */
#include "test.h"
#include "toy.h"

#include <stdlib.h>

static void assert_replay_is(sr_run *run, sr_bytes expected) {
    sr_bytes replay = sr_run_finish(run, NULL);
    assert_int_equal(replay.size, expected.size);
    assert_memory_equal(replay.data, expected.data, expected.size);
    free((void *)expected.data);
}

TEST(ticks_that_were_rolled_back_leave_no_trace) {
    const uint32_t intervals[] = {1, 7, 0};
    for (size_t i = 0; i < COUNT_OF(intervals); i++) {
        sr_run_desc desc = {.checkpoint_ticks = intervals[i], .rollback_ticks = 20};
        sr_run *run = toy_start(6, 400, desc);
        sr_rng script = sr_rng_stream(6, "script");
        sr_rng guesses = sr_rng_stream(i, "guesses");
        while (!sr_run_is_over(run)) {
            uint32_t before = sr_run_tick(run);
            uint32_t ahead = sr_rng_next(&guesses) % 21;
            toy_play(run, &guesses, ahead < 400 - before ? ahead : 400 - before);
            assert_true(sr_run_rollback(run, sr_run_tick(run) - before, NULL));
            toy_play(run, &script, 1);
        }
        assert_replay_is(run, toy_replay(6, 400, intervals[i]));
        sr_run_destroy(run);
    }
}

TEST(a_rollback_past_what_is_kept_is_refused) {
    sr_run *run = toy_start(6, 400, (sr_run_desc){.rollback_ticks = 8});
    sr_rng script = sr_rng_stream(6, "script");
    sr_error error;
    toy_play(run, &script, 30);
    assert_true(sr_run_rollback(run, 5, NULL));
    assert_false(sr_run_rollback(run, 4, &error));
    assert_error(error, SR_ERROR_INVALID, "3 are kept");
    assert_int_equal(sr_run_tick(run), 25);
    sr_run_destroy(run);
}

TEST(the_clock_goes_on_from_wherever_a_rollback_leaves_the_run) {
    const int64_t second = 1000000000;
    sr_run *run = toy_start(6, 400, (sr_run_desc){.rollback_ticks = 8});
    sr_run_advance(run, 0);
    assert_int_equal(sr_run_advance(run, second / 5), 12);
    assert_true(sr_run_rollback(run, 8, NULL));
    sr_run_input(run, second / 5, TOY_JUMP, 1);
    assert_int_equal(sr_run_advance(run, second / 4), 3);
    assert_int_equal(((const toy *)sr_run_state(run))->marks[0].tick, 4);
    sr_run_destroy(run);
}

TEST(restoring_an_own_snapshot_takes_the_replay_back_too) {
    sr_run *run = toy_start(6, 400, (sr_run_desc){.checkpoint_ticks = 50});
    sr_rng script = sr_rng_stream(6, "script");
    sr_rng detour = sr_rng_stream(6, "detour");
    toy_play(run, &script, 120);
    sr_bytes snapshot = copy_of(sr_run_save(run, NULL));
    for (int i = 0; i < 2; i++) {
        toy_play(run, &detour, 280);
        assert_true(sr_run_is_over(run));
        assert_true(sr_run_restore(run, snapshot.data, snapshot.size, NULL));
    }
    toy_play(run, &script, 280);
    assert_replay_is(run, toy_replay(6, 400, 50));
    free((void *)snapshot.data);
    sr_run_destroy(run);
}

TEST(another_run_goes_on_from_a_snapshot_with_its_held_inputs) {
    sr_run *run = toy_start(6, 400, (sr_run_desc){0});
    sr_run *other = toy_start(6, 400, (sr_run_desc){0});
    sr_rng script = sr_rng_stream(6, "script");
    toy_play(run, &script, 120);
    sr_run_input(run, SR_NOW, TOY_JUMP, 1);
    sr_run_input(run, SR_NOW, SR_PLAYER(1, TOY_STEER), -33);
    sr_run_step(run);
    sr_bytes snapshot = sr_run_save(run, NULL);
    assert_true(sr_run_restore(other, snapshot.data, snapshot.size, NULL));
    while (sr_run_step(run)) {
        assert_true(sr_run_step(other));
    }
    assert_int_equal(sr_run_digest(other), sr_run_digest(run));
    sr_error error;
    assert_int_equal(sr_run_finish(other, &error).size, 0);
    assert_error(error, SR_ERROR_UNSUPPORTED, "no replay");
    sr_run_destroy(other);
    sr_run_destroy(run);
}

TEST(a_replays_inputs_carry_a_recording_on) {
    sr_bytes replay = toy_replay(6, 400, 0);
    sr_player *player = sr_player_create(replay.data, replay.size, NULL);
    sr_run *run = toy_start(6, 400, (sr_run_desc){0});
    for (const sr_inputs *inputs; (inputs = sr_player_next(player));) {
        assert_true(sr_run_step_with(run, inputs));
    }
    assert_replay_is(run, replay);
    sr_player_destroy(player);
    sr_run_destroy(run);
}

TEST(a_damaged_or_foreign_snapshot_changes_nothing) {
    sr_run *run = toy_start(6, 400, (sr_run_desc){0});
    sr_rng script = sr_rng_stream(6, "script");
    sr_error error;
    toy_play(run, &script, 50);
    sr_bytes snapshot = copy_of(sr_run_save(run, NULL));
    uint8_t *bytes = (uint8_t *)snapshot.data;
    toy_play(run, &script, 50);
    for (size_t at = 0; at < snapshot.size; at++) {
        assert_false(sr_run_restore(run, bytes, at, &error));
        assert_int_equal(error.status, SR_ERROR_TRUNCATED);
        for (int bit = 0; bit < 8; bit++) {
            bytes[at] ^= 1 << bit;
            assert_false(sr_run_restore(run, bytes, snapshot.size, NULL));
            bytes[at] ^= 1 << bit;
        }
    }
    toy_play(run, &script, 300);
    assert_replay_is(run, toy_replay(6, 400, 0));

    sr_game newer = toy_game;
    newer.rules = 2;
    sr_run *others[] = {toy_start(7, 400, (sr_run_desc){0}), toy_start(6, 401, (sr_run_desc){0}),
                        toy_start(6, 400, (sr_run_desc){.game = &newer})};
    const char *const words[] = {"seed 6", "other parameters",
                                 "rules 1, but this build has rules 2"};
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        assert_false(sr_run_restore(others[i], bytes, snapshot.size, &error));
        assert_non_null(strstr(error.message, words[i]));
        sr_run_destroy(others[i]);
    }
    free(bytes);
    sr_run_destroy(run);
}

TEST(seeking_either_way_gives_the_digests_of_playing) {
    enum {
        LENGTH = 5000
    };
    static uint64_t digests[LENGTH + 1];
    sr_bytes replay = toy_replay(8, LENGTH, 0);
    sr_run *run = sr_run_open(&toy_game, replay.data, replay.size, NULL);
    do {
        digests[sr_run_tick(run)] = sr_run_digest(run);
    } while (sr_run_step(run));

    sr_rng rng = sr_rng_stream(8, "seeks");
    for (int i = 0; i < 200; i++) {
        uint32_t tick = i % 20 == 0 ? 0 : sr_rng_next(&rng) % LENGTH;
        assert_true(sr_run_seek(run, tick, NULL));
        assert_int_equal(sr_run_digest(run), digests[tick]);
        assert_true(sr_run_step(run));
        assert_int_equal(sr_run_digest(run), digests[tick + 1]);
    }
    sr_verdict verdict;
    assert_true(sr_run_seek(run, UINT32_MAX, NULL));
    assert_true(sr_run_judge(run, &verdict));
    sr_run_destroy(run);
    free((void *)replay.data);
}

static int count_cues(sr_run *run) {
    int count = 0;
    for (sr_cue cue; sr_run_take_cue(run, &cue);) {
        count++;
    }
    return count;
}

static void step_tapping(sr_run *run, int players) {
    for (int player = 0; player < players; player++) {
        sr_run_input(run, SR_NOW, SR_PLAYER(player, TOY_JUMP), 1);
        sr_run_input(run, SR_NOW, SR_PLAYER(player, TOY_JUMP), 0);
    }
    sr_run_step(run);
}

TEST(after_a_rollback_only_new_cues_come) {
    sr_run *run = toy_start(1, 100, (sr_run_desc){.rollback_ticks = 4});
    step_tapping(run, 1);
    step_tapping(run, 0);
    assert_int_equal(count_cues(run), 1);
    sr_run_rollback(run, 2, NULL);
    step_tapping(run, 1);
    assert_int_equal(count_cues(run), 0);
    step_tapping(run, 2);
    assert_int_equal(count_cues(run), 2);
    sr_run_destroy(run);
}

TEST(a_playback_gives_each_cue_once_however_it_seeks) {
    sr_run *live = toy_start(1, 200, (sr_run_desc){0});
    while (!sr_run_is_over(live)) {
        step_tapping(live, 1);
    }
    sr_bytes replay = sr_run_finish(live, NULL);
    sr_run *run = sr_run_open(&toy_game, replay.data, replay.size, NULL);
    const uint32_t starts[] = {150, 100, 0, 0};
    const int expected[] = {50, 50, 100, 0};
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        assert_true(sr_run_seek(run, starts[i], NULL));
        assert_int_equal(count_cues(run), 0);
        while (sr_run_step(run)) {
        }
        assert_int_equal(count_cues(run), expected[i]);
    }
    sr_run_destroy(run);
    sr_run_destroy(live);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ticks_that_were_rolled_back_leave_no_trace),
        cmocka_unit_test(a_rollback_past_what_is_kept_is_refused),
        cmocka_unit_test(the_clock_goes_on_from_wherever_a_rollback_leaves_the_run),
        cmocka_unit_test(restoring_an_own_snapshot_takes_the_replay_back_too),
        cmocka_unit_test(another_run_goes_on_from_a_snapshot_with_its_held_inputs),
        cmocka_unit_test(a_replays_inputs_carry_a_recording_on),
        cmocka_unit_test(a_damaged_or_foreign_snapshot_changes_nothing),
        cmocka_unit_test(seeking_either_way_gives_the_digests_of_playing),
        cmocka_unit_test(after_a_rollback_only_new_cues_come),
        cmocka_unit_test(a_playback_gives_each_cue_once_however_it_seeks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
