/* Descriptors, parameters, pilots, cheats and the ways in which a game can fail. */
#include "test.h"
#include "toy.h"

#include "game/guest.h"
#include "view/device.h"

#include <stdlib.h>

static sr_error refusal(sr_run_desc desc) {
    sr_error error;
    assert_null(sr_run_create(&desc, &error));
    return error;
}

#define assert_game_refused(change, words)                                                         \
    do {                                                                                           \
        sr_game game = toy_game;                                                                   \
        change;                                                                                    \
        sr_error error = refusal((sr_run_desc){.game = &game});                                    \
        assert_error(error, SR_ERROR_BAD_GAME, words);                                             \
    } while (0)

TEST(a_wrong_descriptor_is_explained) {
    assert_game_refused(game.name = NULL, "needs a .name");
    assert_game_refused(game.name = "../toy", "needs a .name");
    assert_game_refused(game.step = NULL, "needs a .step");
    assert_game_refused(game.schema = NULL, "memory game, which runs only as the .wasm");
    assert_game_refused(game.rate = 1001, "1 to 1000");
    assert_game_refused(game.players = 9, "1 to 8");
    assert_game_refused(game.inputs[1].name = "jump", "more than one input is called jump");
    assert_game_refused(game.inputs[3].name = "late", "input 2 needs a name");
    assert_game_refused(game.inputs[1].steps = 40000, "steer has 40000 steps");
    assert_game_refused(game.params[0].preset = 0, "min <= preset <= max");
    assert_game_refused(game.params[1].min = game.params[1].preset = SR_FX(4) - 9, "SR_FX(1.5)");
    assert_game_refused(game.stats[0] = "marks", "the stat marks");
    assert_game_refused(game.title = "\x1b[2J", "one line");

    sr_error error = refusal((sr_run_desc){.size = 4000, .game = &toy_game});
    assert_error(error, SR_ERROR_VERSION, "no older than the headers");
}

TEST(parameters_are_read_from_text) {
    sr_param param;
    sr_error error;
    assert_true(sr_param_parse(&toy_game, "pull=21:9", &param, NULL));
    assert_int_equal(param.value, SR_FX_RATIO(21, 9));
    assert_true(sr_param_parse(&toy_game, "pull=0.03", &param, NULL));
    assert_int_equal(param.value, SR_FX(0.03));
    assert_false(sr_param_parse(&toy_game, "pul=1", &param, &error));
    assert_error(error, SR_ERROR_BAD_PARAM, "it has: length, pull");
    const char *const wrong[] = {"pull=5", "pull=", "pull=1:0", "pull=1,5", "pull=0.5x"};
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        assert_false(sr_param_parse(&toy_game, wrong[i], &param, &error));
        assert_error(error, SR_ERROR_BAD_PARAM, "from 0 to 4");
    }
    assert_false(sr_param_parse(&toy_game, "length=1.5", &param, &error));
    assert_error(error, SR_ERROR_BAD_PARAM, "whole number");
}

TEST(a_replay_from_before_a_parameter_gets_its_default) {
    sr_bytes replay = toy_replay(5, 50, 0);
    sr_game later = toy_game;
    later.params[2] = (sr_param_desc){.name = "aspect", .min = 1, .max = 9, .preset = 7};
    sr_run *run = sr_run_open(&later, replay.data, replay.size, NULL);
    assert_int_equal(sr_run_header(run)->params[2].value, 7);
    sr_verdict verdict;
    assert_true(sr_run_verify(&later, replay.data, replay.size, &verdict));
    sr_run_destroy(run);
    free((void *)replay.data);
}

TEST(the_setup_goes_with_the_replay) {
    static const uint8_t level[SR_MAX_SETUP_BYTES + 1] = {77};
    sr_run *run = toy_start(1, 5, (sr_run_desc){.setup = {level, SR_MAX_SETUP_BYTES}});
    sr_bytes replay = sr_run_finish(run, NULL);
    sr_run *playback = sr_run_open(&toy_game, replay.data, replay.size, NULL);
    assert_int_equal(((const toy *)sr_run_state(playback))->said, 77);
    sr_run_destroy(playback);
    sr_run_destroy(run);

    sr_error error = refusal((sr_run_desc){.game = &toy_game, .setup = {level, sizeof level}});
    assert_error(error, SR_ERROR_TOO_LARGE, "65536");
}

TEST(runs_in_one_process_share_nothing) {
    sr_run *runs[20];
    sr_rng scripts[COUNT_OF(runs)];
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        runs[i] = toy_start(i, 100, (sr_run_desc){0});
        scripts[i] = sr_rng_stream(i, "script");
    }
    for (size_t turn = 0; turn < 100 * COUNT_OF(runs); turn++) {
        toy_play(runs[turn % COUNT_OF(runs)], &scripts[turn % COUNT_OF(runs)], 1);
    }
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        sr_bytes alone = toy_replay(i, 100, 0);
        sr_bytes interleaved = sr_run_finish(runs[i], NULL);
        assert_int_equal(interleaved.size, alone.size);
        assert_memory_equal(interleaved.data, alone.data, alone.size);
        free((void *)alone.data);
        sr_run_destroy(runs[i]);
    }
}

static sr_verdict piloted(sr_run_desc desc, uint32_t hertz) {
    sr_verdict verdict;
    desc.pilot = "hopper";
    sr_run *run = toy_start(9, 200, desc);
    assert_true(sr_device_play(&(sr_device){.millihertz = hertz * 1000}, run, NULL));
    sr_bytes replay = sr_run_finish(run, NULL);
    sr_run_verify(&toy_game, replay.data, replay.size, &verdict);
    sr_run_destroy(run);
    return verdict;
}

TEST(a_pilots_run_is_plain_input) {
    sr_verdict slow = piloted((sr_run_desc){0}, 12);
    assert_int_equal(slow.error.status, SR_OK);
    assert_true(slow.result.stats[0].value > 20);
    assert_int_equal(piloted((sr_run_desc){0}, 144).digest, slow.digest);

    sr_verdict per_frame = piloted((sr_run_desc){.pilot_per_frame = true}, 12);
    assert_int_equal(per_frame.error.status, SR_OK);
    assert_true(per_frame.result.stats[0].value < slow.result.stats[0].value);

    sr_error error = refusal((sr_run_desc){.game = &toy_game, .pilot = "ace"});
    assert_error(error, SR_ERROR_INVALID, "it has: hopper");
}

TEST(a_run_with_a_cheat_never_verifies) {
    sr_verdict verdict = piloted((sr_run_desc){.cheats = {"rich"}}, 60);
    assert_error(verdict.error, SR_ERROR_CHEAT, "cheat");
}

static void overfill(void *state, sr_ctx *ctx) {
    ((toy *)state)->mark_count = (uint8_t)(sr_ctx_tick(ctx) * 10);
}

static void hoard(void *state, sr_ctx *ctx) {
    (void)state;
    sr_arena *scratch = sr_ctx_scratch(ctx);
    assert_int_equal(scratch->used, 0);
    assert_int_equal((uintptr_t)sr_arena_alloc(scratch, 1, 1) % SR_ARENA_ALIGN, 0);
    sr_arena_alloc(scratch, sr_ctx_tick(ctx), 40000);
}

static void assert_fails(void (*step)(void *, sr_ctx *), const char *words) {
    sr_game game = toy_game;
    game.step = step;
    sr_run *run = toy_start(1, 10, (sr_run_desc){.game = &game});
    while (sr_run_step(run)) {
    }
    sr_error error;
    assert_int_equal(sr_run_finish(run, &error).size, 0);
    assert_error(error, SR_ERROR_TRAP, words);
    assert_non_null(sr_run_error(run));
    sr_run_destroy(run);
}

TEST(a_game_that_passes_its_bounds_fails_with_the_cause) {
    assert_fails(overfill, "in tick 2: the state's mark_count is 20, but marks holds 0 to 16");
    assert_fails(hoard, "in tick 2: the game wanted 80032 bytes of scratch memory");
}

TEST(the_previous_state_is_kept_once_asked_for) {
    sr_run *run = toy_start(1, 10, (sr_run_desc){0});
    sr_run_step(run);
    assert_ptr_equal(sr_run_previous_state(run), sr_run_state(run));
    sr_run_step(run);
    assert_int_equal(((const toy *)sr_run_previous_state(run))->at.y, SR_FX(0.5));
    assert_int_equal(((const toy *)sr_run_state(run))->at.y, SR_FX(1));
    sr_run_destroy(run);
}

/* A door that shows no memory, as the browser's is. */
static void *open_far(const sr_game *game, sr_error *error) {
    (void)game;
    return sr_guest_create(&toy_game, NULL, error);
}

static void close_far(void *instance) {
    sr_guest_destroy(instance);
}

static bool call_far(void *instance, sr_op op, sr_bytes request, sr_bytes *reply, sr_error *error) {
    (void)error;
    *reply = sr_guest_call(instance, op, request);
    return true;
}

TEST(a_described_game_plays_through_its_door) {
    static const sr_door door = {open_far, close_far, call_far, NULL};
    sr_guest *instance = open_far(NULL, NULL);
    sr_description *described =
        sr_description_read(sr_guest_call(instance, SR_OP_DESCRIBE, (sr_bytes){0}), NULL);
    sr_guest_destroy(instance);
    assert_true(described->development && described->saves && !described->draws);
    described->game.door = &door;

    sr_bytes replay = toy_replay(4, 400, 0);
    sr_run *run = sr_run_open(&described->game, replay.data, replay.size, NULL);
    sr_value value;
    sr_verdict verdict;
    assert_true(sr_run_seek(run, 400, NULL) && sr_run_seek(run, 130, NULL));
    assert_true(sr_run_value(run, "at.y", &value));
    assert_int_equal(value.bits, SR_FX(65));
    assert_null(sr_run_state(run));
    assert_true(sr_run_seek(run, 400, NULL) && sr_run_judge(run, &verdict));
    sr_run_destroy(run);
    sr_description_destroy(described);
    free((void *)replay.data);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wrong_descriptor_is_explained),
        cmocka_unit_test(parameters_are_read_from_text),
        cmocka_unit_test(a_replay_from_before_a_parameter_gets_its_default),
        cmocka_unit_test(the_setup_goes_with_the_replay),
        cmocka_unit_test(runs_in_one_process_share_nothing),
        cmocka_unit_test(a_pilots_run_is_plain_input),
        cmocka_unit_test(a_run_with_a_cheat_never_verifies),
        cmocka_unit_test(a_game_that_passes_its_bounds_fails_with_the_cause),
        cmocka_unit_test(the_previous_state_is_kept_once_asked_for),
        cmocka_unit_test(a_described_game_plays_through_its_door),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
