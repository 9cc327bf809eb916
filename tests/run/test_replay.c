#include "test.h"
#include "toy.h"

#include "input/inputs.h"
#include "replay/player.h"
#include "replay/section.h"

#include <stdio.h>
#include <stdlib.h>

static sr_verdict verdict_of(const sr_game *game, sr_bytes replay) {
    sr_verdict verdict;
    bool verified = sr_run_verify(game, replay.data, replay.size, &verdict);
    assert_int_equal(verified, verdict.error.status == SR_OK);
    return verdict;
}

static sr_header random_header(sr_rng *rng) {
    sr_header header = {.game = "any", .seed = sr_rng_next(rng)};
    header.players = 1 + sr_rng_next(rng) % SR_MAX_PLAYERS;
    header.input_count = sr_rng_next(rng) % (SR_MAX_INPUTS + 1);
    for (uint32_t i = 0; i < header.input_count; i++) {
        const int32_t steps[] = {0, 0, 1, 31, SR_MAX_AXIS_STEPS};
        sprintf(header.inputs[i].name, "in%u", i);
        header.inputs[i].steps = steps[sr_rng_next(rng) % COUNT_OF(steps)];
    }
    return header;
}

static void queue_random_events(sr_recorder *recorder, const sr_header *header, sr_rng *rng) {
    uint64_t count = sr_rng_next(rng) % 3 ? 0 : sr_rng_next(rng) % (1 + sr_rng_next(rng) % 600);
    for (uint64_t i = 0; i < count; i++) {
        uint64_t bits[2] = {sr_rng_next(rng), sr_rng_next(rng)};
        int player = (int)(bits[0] % header->players);
        uint32_t input = (bits[0] >> 8) % (header->input_count + 1);
        if (input < header->input_count) {
            int value = bits[1] & 1 ? 0 : (int)(bits[1] >> 32) >> (bits[1] >> 8) % 32;
            sr_recorder_input(recorder, SR_NOW, SR_PLAYER(player, (int)input), value);
        } else {
            sr_recorder_command(recorder, SR_NOW, player, bits, 1 + bits[1] % sizeof bits);
        }
    }
}

static void assert_same_inputs(const sr_inputs *a, const sr_inputs *b) {
    assert_memory_equal(a->channels, b->channels, sizeof a->channels);
    for (int player = 0; player < SR_MAX_PLAYERS; player++) {
        assert_int_equal(a->commands[player].size, b->commands[player].size);
        assert_memory_equal(a->commands[player].bytes, b->commands[player].bytes,
                            a->commands[player].size);
    }
}

TEST(any_inputs_come_back_from_a_recorder_through_a_player) {
    enum {
        TICKS = 120
    };
    static sr_inputs recorded[TICKS];
    for (uint64_t seed = 0; seed < 40; seed++) {
        sr_rng rng = sr_rng_stream(seed, "round trip");
        sr_header header = random_header(&rng);
        sr_recorder_desc desc = {.header = &header, .start_hash = 7, .checkpoint_ticks = seed * 5};
        sr_recorder *recorder = sr_recorder_create(&desc, NULL);
        sr_result result = {INT64_MIN, true, 1, {{"depth", -3}}};
        for (uint64_t tick = 0; tick < TICKS; tick++) {
            queue_random_events(recorder, &header, &rng);
            recorded[tick] = *sr_recorder_next(recorder);
            sr_recorder_commit(recorder, tick);
        }
        assert_true(sr_recorder_finish(recorder, &result, NULL));
        assert_null(sr_recorder_next(recorder));

        sr_bytes replay = sr_recorder_bytes(recorder);
        sr_player *player = sr_player_create(replay.data, replay.size, NULL);
        sr_verdict verdict;
        assert_true(sr_player_start(player, 7));
        for (uint64_t tick = 0; tick < TICKS; tick++) {
            assert_false(sr_player_judge(player, &result, &verdict));
            assert_same_inputs(sr_player_next(player), &recorded[tick]);
            assert_true(sr_player_commit(player, tick));
        }
        assert_null(sr_player_next(player));
        assert_true(sr_player_judge(player, &result, &verdict));
        sr_player_destroy(player);
        sr_recorder_destroy(recorder);
    }
}

TEST(only_repeated_inputs_are_skipped_and_no_bookmark_is) {
    enum {
        TICKS = 20000
    };
    sr_rng rng = sr_rng_stream(1, "repeats");
    sr_header header = random_header(&rng);
    sr_recorder *recorder = sr_recorder_create(&(sr_recorder_desc){.header = &header}, NULL);
    for (uint64_t tick = 0; tick < TICKS; tick++) {
        if (sr_rng_below(&rng, 40) == 0) {
            queue_random_events(recorder, &header, &rng);
        }
        sr_recorder_next(recorder);
        sr_recorder_commit(recorder, tick);
    }
    assert_true(sr_recorder_finish(recorder, &(sr_result){0}, NULL));
    sr_bytes replay = sr_recorder_bytes(recorder);
    sr_player *plain = sr_player_create(replay.data, replay.size, NULL);
    sr_player *quick = sr_player_create(replay.data, replay.size, NULL);
    uint32_t calls = 0;
    for (const sr_inputs *inputs; (inputs = sr_player_next(quick)); calls++) {
        for (uint32_t ticks = 1 + sr_player_skip_repeats(quick); ticks > 0; ticks--) {
            assert_same_inputs(inputs, sr_player_next(plain));
        }
    }
    assert_null(sr_player_next(plain));
    assert_true(calls < TICKS / 10);
    assert_int_equal(quick->bookmark_count, plain->bookmark_count);
    sr_player_destroy(plain);
    sr_player_destroy(quick);
    sr_recorder_destroy(recorder);
}

TEST(a_replay_is_written_as_the_run_goes) {
    sr_bytes whole = toy_replay(2, 100, 30);
    sr_run *run = toy_start(2, 100, (sr_run_desc){.checkpoint_ticks = 30});
    sr_rng script = sr_rng_stream(2, "script");
    toy_play(run, &script, 70);
    sr_bytes so_far = sr_run_replay(run);
    assert_memory_equal(so_far.data, whole.data, so_far.size);
    sr_verdict verdict = verdict_of(&toy_game, so_far);
    assert_error(verdict.error, SR_ERROR_TRUNCATED, "plays for 60 ticks");
    sr_run_destroy(run);
    free((void *)whole.data);
}

static sr_verdict with_section_after_header(uint8_t tag) {
    sr_bytes replay = toy_replay(2, 100, 30);
    sr_reader in = sr_reader_over(replay);
    sr_preamble_get(&in, NULL);
    sr_section_get(&in, true);
    sr_writer out = {0};
    sr_put_raw(&out, replay.data, replay.size - in.left);
    sr_section_put(&out, tag, (sr_bytes){(const uint8_t *)"news", 4}, (sr_bytes){0});
    sr_put_raw(&out, in.data, in.left);
    sr_verdict verdict = verdict_of(&toy_game, sr_writer_bytes(&out));
    sr_writer_free(&out);
    free((void *)replay.data);
    return verdict;
}

TEST(unknown_sections_are_skipped_only_if_optional) {
    assert_int_equal(with_section_after_header(0xC5).error.status, SR_OK);
    sr_verdict verdict = with_section_after_header(0x45);
    assert_error(verdict.error, SR_ERROR_VERSION, "update it");
}

TEST(the_wrong_build_is_named) {
    sr_bytes replay = toy_replay(2, 20, 0);
    sr_game game = toy_game;
    game.rules = 2;
    sr_verdict verdict = verdict_of(&game, replay);
    assert_error(verdict.error, SR_ERROR_WRONG_RULES, "rules 1, but this build has rules 2");
    game.name = "other";
    verdict = verdict_of(&game, replay);
    assert_error(verdict.error, SR_ERROR_WRONG_GAME, "is of toy, but this game is other");
    game = toy_game;
    game.inputs[TOY_STEER].steps = 50;
    verdict = verdict_of(&game, replay);
    assert_error(verdict.error, SR_ERROR_WRONG_RULES, "new rules version");
    game = toy_game;
    game.params[TOY_LENGTH].min = 30;
    verdict = verdict_of(&game, replay);
    assert_error(verdict.error, SR_ERROR_BAD_PARAM, "length must be");
    free((void *)replay.data);
}

static void step_astray(void *state, sr_ctx *ctx) {
    toy_game.step(state, ctx);
    ((toy *)state)->said += sr_ctx_tick(ctx) == 47;
}

TEST(a_desync_is_pinned_between_checkpoints) {
    sr_game astray = toy_game;
    astray.step = step_astray;
    const int32_t cases[][3] = {{20, 40, 59}, {1, 47, 47}, {1000, 0, 99}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        sr_bytes replay = toy_replay(2, 100, (uint32_t)cases[i][0]);
        sr_verdict verdict = verdict_of(&astray, replay);
        assert_int_equal(verdict.error.status, SR_ERROR_DESYNC);
        assert_int_equal(verdict.parted_from, cases[i][1]);
        assert_int_equal(verdict.parted_to, cases[i][2]);
        assert_int_equal(verdict.ticks, cases[i][2] + 1);
        free((void *)replay.data);
    }
}

/* Records until the recorder refuses, and returns how many ticks the finished file holds. */
static uint32_t fill(bool noisy) {
    sr_header header = {.game = "full", .players = SR_MAX_PLAYERS};
    sr_recorder *recorder = sr_recorder_create(&(sr_recorder_desc){.header = &header}, NULL);
    do {
        sr_recorder_commit(recorder, 0);
        for (int player = 0; noisy && player < SR_MAX_PLAYERS; player++) {
            sr_recorder_command(recorder, SR_NOW, player, "sixteen bytes...", 16);
        }
    } while (sr_recorder_next(recorder));
    assert_true(sr_recorder_finish(recorder, &(sr_result){0}, NULL));
    sr_bytes replay = sr_recorder_bytes(recorder);
    assert_true(!noisy || replay.size > SR_MAX_REPLAY_BYTES - 16384);
    sr_player *player = sr_player_create(replay.data, replay.size, NULL);
    assert_false(sr_player_claim(player)->truncated);
    uint32_t ticks = sr_player_claim(player)->ticks;
    sr_player_destroy(player);
    sr_recorder_destroy(recorder);
    return ticks;
}

TEST(a_recording_at_a_limit_can_still_be_finished) {
    assert_int_equal(fill(false), SR_MAX_TICKS);
    assert_in_range(fill(true), 100000, 140000);
}

TEST(a_replay_past_a_limit_is_refused_before_it_runs) {
    sr_bytes huge = {calloc(SR_MAX_REPLAY_BYTES + 1, 1), SR_MAX_REPLAY_BYTES + 1};
    sr_verdict verdict = verdict_of(&toy_game, huge);
    assert_error(verdict.error, SR_ERROR_TOO_LARGE, "16 MiB");
    free((void *)huge.data);

    sr_run *run = toy_start(1, 10, (sr_run_desc){0});
    sr_writer out = {0};
    sr_writer head = {0};
    sr_put_raw(&out, sr_run_replay(run).data, sr_run_replay(run).size);
    sr_put_varint(&head, SR_MAX_TICKS + 1);
    sr_put_u32(&head, 0);
    sr_section_put(&out, SR_SECTION_TICKS, sr_writer_bytes(&head), (sr_bytes){0});
    verdict = verdict_of(&toy_game, sr_writer_bytes(&out));
    assert_error(verdict.error, SR_ERROR_TOO_LONG, "10000000 ticks");
    assert_int_equal(verdict.ticks, 0);
    sr_writer_free(&out);
    sr_writer_free(&head);
    sr_run_destroy(run);
}

static sr_bytes stored(const char *name) {
    static uint8_t bytes[4096];
    char path[1024];
    snprintf(path, sizeof path, "%s/tests/run/stored/%s", SOURCE_DIR, name);
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    return (sr_bytes){bytes, size};
}

/* What users have stored opens in every later release: these two files never change. */
TEST(files_of_format_1_open) {
    sr_bytes replay = stored("format-1.srr");
    sr_verdict verdict = verdict_of(&toy_game, replay);
    assert_int_equal(verdict.error.status, SR_OK);
    assert_int_equal(verdict.digest, UINT64_C(0xc7649a5eb3bf1801));

    sr_run *run = sr_run_open(&toy_game, replay.data, replay.size, NULL);
    sr_bytes snapshot = stored("format-1.snapshot");
    assert_true(sr_run_restore(run, snapshot.data, snapshot.size, NULL));
    assert_int_equal(sr_run_tick(run), 70);
    while (sr_run_step(run)) {
    }
    assert_int_equal(sr_run_digest(run), verdict.digest);
    sr_run_destroy(run);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_inputs_come_back_from_a_recorder_through_a_player),
        cmocka_unit_test(only_repeated_inputs_are_skipped_and_no_bookmark_is),
        cmocka_unit_test(a_replay_is_written_as_the_run_goes),
        cmocka_unit_test(unknown_sections_are_skipped_only_if_optional),
        cmocka_unit_test(the_wrong_build_is_named),
        cmocka_unit_test(a_desync_is_pinned_between_checkpoints),
        cmocka_unit_test(a_recording_at_a_limit_can_still_be_finished),
        cmocka_unit_test(a_replay_past_a_limit_is_refused_before_it_runs),
        cmocka_unit_test(files_of_format_1_open),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
