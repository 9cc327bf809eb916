/* What seeking costs, counted in ticks, and that a player reads the same inputs from anywhere. */
#include "test.h"
#include "toy.h"

#include "run/run.h"

#include <stdlib.h>

#define TEN_MINUTES 36000u
#define MOST_TICKS_FOR_A_STEP (2 * SR_KEYFRAME_TICKS)

static uint32_t steps;

static void counted_step(void *state, sr_ctx *ctx) {
    steps++;
    toy_game.step(state, ctx);
}

static uint32_t steps_to_seek(sr_run *run, uint32_t tick, const uint64_t *digests) {
    steps = 0;
    assert_true(sr_run_seek(run, tick, NULL));
    assert_int_equal(sr_run_tick(run), tick);
    assert_int_equal(sr_run_digest(run), digests[tick]);
    return steps;
}

TEST(a_step_back_runs_few_ticks_wherever_it_is_taken) {
    static uint64_t digests[TEN_MINUTES + 1];
    sr_game game = toy_game;
    game.step = counted_step;
    sr_bytes replay = toy_replay(1, TEN_MINUTES, 0);
    sr_run *run = sr_run_open(&game, replay.data, replay.size, NULL);
    do {
        digests[sr_run_tick(run)] = sr_run_digest(run);
    } while (sr_run_step(run));
    steps_to_seek(run, 0, digests);
    steps_to_seek(run, TEN_MINUTES, digests);

    sr_rng rng = sr_rng_stream(1, "jumps");
    for (int jump = 0; jump < 20; jump++) {
        uint32_t tick = sr_run_tick(run);
        for (uint32_t back = 1; back <= (jump ? 300 : 6000) && back <= tick; back++) {
            assert_in_range(steps_to_seek(run, tick - back, digests), 0, MOST_TICKS_FOR_A_STEP);
        }
        assert_in_range(steps_to_seek(run, sr_rng_below(&rng, TEN_MINUTES), digests), 0, 1500);
    }
    sr_run_destroy(run);
    free((void *)replay.data);
}

#define LARGE_BYTES (3u << 20)
SR_STRUCT(large, (u32, count), (u8, bytes, LARGE_BYTES, count));

static void step_large(void *state, sr_ctx *ctx) {
    large *s = state;
    /* Large only in the ticks that get a keyframe, so that hashing it costs little. */
    s->count = (sr_ctx_tick(ctx) + 1) % SR_KEYFRAME_TICKS == 0 ? LARGE_BYTES : 0;
}

TEST(keyframes_keep_to_their_budget_and_are_dense_at_the_playhead) {
    const sr_game game = {.name = "large", .schema = SR_SCHEMA_OF(large), .step = step_large};
    sr_run *live = sr_run_create(&(sr_run_desc){.game = &game}, NULL);
    while (sr_run_tick(live) < 800 && sr_run_step(live)) {
    }
    sr_bytes replay = sr_run_finish(live, NULL);
    sr_run *run = sr_run_open(&game, replay.data, replay.size, NULL);
    assert_true(sr_run_seek(run, 800, NULL));
    assert_in_range(sr_instance_kept_bytes(&run->instance), 60u << 20, 64u << 20);
    for (uint32_t tick = 800; tick > 700; tick -= SR_KEYFRAME_TICKS) {
        assert_int_equal(sr_keyframes_before(&run->keyframes, tick)->tick, tick);
    }
    sr_run_destroy(run);
    sr_run_destroy(live);
}

TEST(a_player_that_seeks_reads_what_one_that_does_not_reads) {
    enum {
        TICKS = 5000
    };
    static sr_inputs straight[TICKS];
    sr_bytes replay = toy_replay(2, TICKS, 0);
    sr_player *reader = sr_player_create(replay.data, replay.size, NULL);
    for (uint32_t tick = 0; tick < TICKS; tick++) {
        straight[tick] = *sr_player_next(reader);
    }
    sr_player *player = sr_player_create(replay.data, replay.size, NULL);
    sr_rng rng = sr_rng_stream(2, "jumps");
    for (uint32_t i = 0; i < 300; i++) {
        uint32_t tick = i % 2 ? sr_rng_below(&rng, TICKS) : 1024 * sr_rng_below(&rng, 5);
        sr_player_seek(player, tick, 0);
        assert_true(sr_inputs_equal(sr_player_next(player), &straight[tick]));
    }
    sr_player_destroy(player);
    sr_player_destroy(reader);
    free((void *)replay.data);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_step_back_runs_few_ticks_wherever_it_is_taken),
        cmocka_unit_test(keyframes_keep_to_their_budget_and_are_dense_at_the_playhead),
        cmocka_unit_test(a_player_that_seeks_reads_what_one_that_does_not_reads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
