/* Inputs that come late, from other machines, and ticks that run early. */
#include "test.h"
#include "toy.h"

#include "run/run.h"

#include <stdlib.h>

enum {
    LENGTH = 600,
    WINDOW = 12
};

static const int64_t tick_ns = 1000000000 / 60;

/* Both players' inputs in each tick of a straight run. */
static sr_player_input script[LENGTH][2];

static sr_bytes read_script(uint64_t seed) {
    sr_bytes replay = toy_replay(seed, LENGTH, 50);
    sr_player *player = sr_player_create(replay.data, replay.size, NULL);
    for (uint32_t tick = 0; tick < LENGTH; tick++) {
        const sr_inputs *inputs = sr_player_next(player);
        for (int i = 0; i < 2; i++) {
            memcpy(script[tick][i].channels, inputs->channels + 2 * i, 2 * sizeof(sr_channel));
            script[tick][i].command = inputs->commands[i];
        }
    }
    sr_player_destroy(player);
    return replay;
}

static void assert_replay_is(sr_run *run, sr_bytes expected) {
    sr_bytes replay = sr_run_finish(run, NULL);
    assert_int_equal(replay.size, expected.size);
    assert_memory_equal(replay.data, expected.data, expected.size);
}

TEST(late_inputs_and_wrong_local_ones_end_in_the_straight_replay) {
    for (uint64_t seed = 1; seed <= 20; seed++) {
        sr_bytes straight = read_script(seed);
        sr_run *run = toy_start(seed, LENGTH,
                                (sr_run_desc){.checkpoint_ticks = 50, .rollback_ticks = WINDOW});
        sr_timeline_share(&run->timeline, 1, (uint32_t)seed % 3);
        sr_rng link = sr_rng_stream(seed, "link");
        uint32_t sent[2] = {0, 0};
        uint32_t taken_back = 0;
        while (sent[0] < LENGTH || sent[1] < LENGTH || !sr_run_is_over(run)) {
            toy_play(run, &link, sr_rng_next(&link) % 6);
            if (!sr_run_is_over(run) && sr_rng_next(&link) % 2) {
                sr_run_ahead(run);
            }
            for (uint32_t player = 0; player < 2; player++) {
                /* Each link is now behind the run, now a little ahead of it. */
                uint32_t reach = sr_run_tick(run) + 2 < LENGTH ? sr_run_tick(run) + 2 : LENGTH;
                for (uint64_t n = sr_rng_next(&link) % 6; n > 0 && sent[player] < reach; n--) {
                    sent[player] +=
                        sr_timeline_confirm(&run->timeline, player, &script[sent[player]][player]);
                }
            }
            taken_back += sr_rng_next(&link) % 3 ? sr_run_correct(run) : 0;
        }
        sr_run_correct(run);
        assert_true(taken_back > 0);
        assert_replay_is(run, straight);
        sr_run_destroy(run);
        free((void *)straight.data);
    }
}

TEST(a_correction_keeps_the_local_inputs) {
    sr_run *run = toy_start(1, LENGTH, (sr_run_desc){.rollback_ticks = WINDOW});
    sr_timeline_share(&run->timeline, 1, 2);
    sr_run_input(run, SR_NOW, TOY_JUMP, 1);
    for (int i = 0; i < 6; i++) {
        assert_true(sr_run_step(run));
    }
    sr_player_input input = {.channels = {{.value = 1, .presses = 1}}};
    assert_true(sr_timeline_confirm(&run->timeline, 1, &input));
    assert_int_equal(sr_run_correct(run), 6);
    assert_int_equal(sr_run_correct(run), 0);

    const toy *state = sr_run_state(run);
    assert_int_equal(state->mark_count, 2);
    assert_true(state->marks[0].player == 1 && state->marks[0].tick == 0);
    assert_true(state->marks[1].player == 0 && state->marks[1].tick == 2);
    assert_int_equal(sr_timeline_get(&run->timeline, 0, 1, &input), SR_INPUT_CONFIRMED);
    assert_int_equal(sr_timeline_get(&run->timeline, 2, 0, &input), SR_INPUT_LOCAL);
    assert_int_equal(sr_timeline_get(&run->timeline, 5, 1, &input), SR_INPUT_PREDICTED);
    assert_true(input.channels[0].value == 1 && input.channels[0].presses == 0);
    sr_run_destroy(run);
}

TEST(a_run_waits_before_an_unconfirmed_tick_leaves_its_window) {
    sr_run *run = toy_start(1, LENGTH, (sr_run_desc){.rollback_ticks = WINDOW});
    sr_timeline_share(&run->timeline, 1, 0);
    while (sr_run_step(run)) {
    }
    assert_int_equal(sr_run_tick(run), WINDOW);
    assert_false(sr_run_is_over(run));
    const sr_player_input rest = {0};
    uint32_t confirmed = 0;
    while (sr_timeline_confirm(&run->timeline, 0, &rest)) {
        confirmed += sr_timeline_confirm(&run->timeline, 1, &rest);
    }
    assert_int_equal(confirmed, WINDOW + SR_TIMELINE_FUTURE_TICKS);
    assert_int_equal(sr_run_correct(run), 0);
    assert_true(sr_run_step(run));
    sr_run_destroy(run);
}

static uint32_t steps;

static void counting_step(void *state, sr_ctx *ctx) {
    steps++;
    toy_game.step(state, ctx);
}

/* Plays seeded events through the clock at 144 frames a second, and sums up the cues. */
static sr_run *play_frames(const sr_game *game, bool ahead, uint32_t one_event_in, uint64_t *cues) {
    sr_run *run = toy_start(3, LENGTH, (sr_run_desc){.game = game});
    sr_rng events = sr_rng_stream(3, "events");
    for (int64_t now = 0; !sr_run_is_over(run); now += tick_ns * 60 / 144) {
        while (sr_rng_next(&events) % one_event_in == 0) {
            uint64_t bits = sr_rng_next(&events);
            sr_run_input(run, now, SR_PLAYER(bits & 1, bits >> 1 & 1), (int)(bits >> 2 & 1));
        }
        sr_run_advance(run, now);
        int64_t score = sr_run_score(run);
        if (ahead && !sr_run_is_over(run)) {
            assert_int_equal(sr_run_ahead(run), sr_run_tick(run) < LENGTH - 1);
        }
        assert_int_equal(sr_run_score(run), score);
        for (sr_cue cue; sr_run_take_cue(run, &cue);) {
            *cues = *cues * 31 + cue.tick + (uint64_t)cue.at.x;
        }
    }
    return run;
}

TEST(running_ahead_changes_neither_replay_nor_cues) {
    uint64_t cues[2] = {0, 0};
    sr_run *plain = play_frames(&toy_game, false, 3, &cues[0]);
    sr_run *early = play_frames(&toy_game, true, 3, &cues[1]);
    assert_replay_is(early, sr_run_finish(plain, NULL));
    assert_true(cues[0] != 0 && cues[0] == cues[1]);
    sr_run_destroy(plain);
    sr_run_destroy(early);
}

TEST(a_tick_that_was_guessed_right_is_not_run_twice) {
    sr_game counted = toy_game;
    counted.step = counting_step;
    uint64_t cues = 0;
    sr_run_destroy(play_frames(&counted, true, 100, &cues));
    assert_in_range(steps, LENGTH, LENGTH + 30);
}

TEST(whoever_looks_at_a_run_that_is_ahead_sees_the_present) {
    sr_run *run = toy_start(3, LENGTH, (sr_run_desc){0});
    sr_value presses;
    sr_result result;
    sr_run_input(run, SR_NOW, TOY_JUMP, 1);
    assert_true(sr_run_ahead(run));
    assert_int_equal(((const toy *)sr_run_state(run))->presses, 0);
    assert_true(sr_run_ahead(run));
    assert_true(sr_run_value(run, "presses", &presses) && presses.bits == 0);
    assert_true(sr_run_ahead(run));
    sr_run_result(run, &result);
    assert_int_equal(result.score, 0);
    assert_true(sr_run_ahead(run));
    sr_bytes snapshot = sr_run_save(run, NULL);
    assert_true(sr_run_restore(run, snapshot.data, snapshot.size, NULL));
    assert_true(sr_run_step(run));
    assert_int_equal(((const toy *)sr_run_state(run))->presses, 1);
    sr_run_destroy(run);
}

TEST(a_snapshot_of_another_run_earns_no_verdict) {
    sr_bytes replay = toy_replay(5, LENGTH, 0);
    sr_run *first = sr_run_open(&toy_game, replay.data, replay.size, NULL);
    sr_verdict verdict;
    const uint32_t ticks[] = {0, LENGTH / 2, LENGTH};
    for (size_t i = 0; i < COUNT_OF(ticks); i++) {
        assert_true(sr_run_seek(first, ticks[i], NULL));
        sr_bytes snapshot = sr_run_save(first, NULL);
        sr_run *run = sr_run_open(&toy_game, replay.data, replay.size, NULL);
        assert_true(sr_run_restore(run, snapshot.data, snapshot.size, NULL));
        assert_true(sr_run_seek(run, LENGTH, NULL));
        assert_false(sr_run_judge(run, &verdict));
        assert_error(verdict.error, SR_ERROR_INVALID, "snapshot");
        assert_true(sr_run_seek(run, 0, NULL) && sr_run_seek(run, LENGTH, NULL));
        assert_true(sr_run_judge(run, &verdict));
        sr_run_destroy(run);

        assert_true(sr_run_restore(first, snapshot.data, snapshot.size, NULL));
    }
    assert_true(sr_run_judge(first, &verdict));
    sr_run_destroy(first);
    free((void *)replay.data);
}

TEST(a_player_that_has_skipped_ticks_gives_no_verdict) {
    sr_bytes replay = toy_replay(5, LENGTH, 0);
    sr_run *run = sr_run_open(&toy_game, replay.data, replay.size, NULL);
    sr_player *player = run->timeline.player;
    const sr_claim *claim = sr_player_claim(player);
    sr_verdict verdict;
    sr_player_seek(player, LENGTH, claim->digest);
    assert_false(sr_player_judge(player, &claim->result, &verdict));
    assert_error(verdict.error, SR_ERROR_INVALID, "from its start to its end");
    sr_run_destroy(run);
    free((void *)replay.data);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(late_inputs_and_wrong_local_ones_end_in_the_straight_replay),
        cmocka_unit_test(a_correction_keeps_the_local_inputs),
        cmocka_unit_test(a_run_waits_before_an_unconfirmed_tick_leaves_its_window),
        cmocka_unit_test(running_ahead_changes_neither_replay_nor_cues),
        cmocka_unit_test(a_tick_that_was_guessed_right_is_not_run_twice),
        cmocka_unit_test(whoever_looks_at_a_run_that_is_ahead_sees_the_present),
        cmocka_unit_test(a_snapshot_of_another_run_earns_no_verdict),
        cmocka_unit_test(a_player_that_has_skipped_ticks_gives_no_verdict),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
