/* A game with a heap, beside its twin with a schema. */
#include "test.h"
#include "toy.h"

#include <stdlib.h>

enum {
    LENGTH = 200
};

SR_STRUCT(piece, (f32, length));
SR_STRUCT(flat, (i32, count), (piece, links, LENGTH, count));

typedef struct chain {
    int32_t count;
    float *lengths;
} chain;

static float next_length(sr_ctx *ctx) {
    sr_ctx_add_score(ctx, 1);
    if (sr_ctx_tick(ctx) + 1 == LENGTH) {
        sr_ctx_end(ctx);
    }
    return (float)sr_ctx_tick(ctx) / 4;
}

static void step_flat(void *state, sr_ctx *ctx) {
    flat *s = state;
    s->links[s->count++].length = next_length(ctx);
}

static void init(void *state, sr_ctx *ctx) {
    (void)ctx;
    ((chain *)state)->lengths = calloc(LENGTH, sizeof(float));
}

static void step(void *state, sr_ctx *ctx) {
    chain *s = state;
    s->lengths[s->count++] = next_length(ctx);
}

static void digest(const void *state, sr_digest *d) {
    const chain *s = state;
    sr_digest_i32(d, "count", s->count);
    for (int32_t i = 0; i < s->count; i++) {
        sr_digest_push(d, "links", i);
        sr_digest_f32(d, "length", s->lengths[i]);
        sr_digest_pop(d);
    }
}

static void destroy(void *state) {
    free(((chain *)state)->lengths);
}

static void save(const void *state, sr_saver *saver) {
    const chain *s = state;
    sr_saver_write(saver, s->lengths, s->count * sizeof(float));
}

static bool load(void *state, const sr_ctx *ctx, sr_bytes saved) {
    chain *s = state;
    (void)ctx;
    init(s, NULL);
    s->count = (int32_t)(saved.size / sizeof(float));
    memcpy(s->lengths, saved.data, saved.size);
    return s->count != 13;
}

static const sr_game flat_game = {
    .name = "chain", .schema = SR_SCHEMA_OF(flat), .stats = {"count"}, .step = step_flat};

static sr_game heap_game(bool saves) {
    return (sr_game){.name = "chain",
                     .state_bytes = sizeof(chain),
                     .stats = {"count"},
                     .init = init,
                     .step = step,
                     .digest = digest,
                     .destroy = destroy,
                     .save = saves ? save : NULL,
                     .load = saves ? load : NULL};
}

TEST(named_values_hash_as_a_schema_does_and_seek_with_or_without_saves) {
    sr_run *twin = sr_run_create(&(sr_run_desc){.game = &flat_game}, NULL);
    while (sr_run_step(twin)) {
    }
    sr_bytes replay = sr_run_finish(twin, NULL);
    for (int saves = 0; saves < 2; saves++) {
        sr_game game = heap_game(saves);
        sr_run *run = sr_run_open(&game, replay.data, replay.size, NULL);
        sr_value value;
        sr_verdict verdict = {0};
        assert_true(sr_run_seek(run, LENGTH, NULL) && sr_run_seek(run, 130, NULL));
        assert_true(sr_run_value(run, "links[129].length", &value));
        assert_true(sr_value_to_double(&value) == 32.25);
        assert_false(sr_run_value(run, "links[130].length", &value));
        assert_true(sr_run_seek(run, LENGTH, NULL) && sr_run_judge(run, &verdict));
        assert_int_equal(verdict.result.stats[0].value, LENGTH);
        sr_run_destroy(run);
    }
    sr_run_destroy(twin);
}

TEST(without_save_there_are_no_snapshots) {
    sr_game game = heap_game(false);
    sr_error error;
    assert_null(sr_run_create(&(sr_run_desc){.game = &game, .rollback_ticks = 1}, &error));
    assert_error(error, SR_ERROR_UNSUPPORTED, ".save and .load");
}

TEST(a_load_that_the_game_refuses_changes_nothing) {
    sr_game game = heap_game(true);
    sr_run *run = sr_run_create(&(sr_run_desc){.game = &game, .rollback_ticks = 10}, NULL);
    sr_error error;
    for (int i = 0; i < 20; i++) {
        sr_run_step(run);
    }
    assert_false(sr_run_rollback(run, 7, &error));
    assert_int_equal(error.status, SR_ERROR_DAMAGED);
    assert_int_equal(((const chain *)sr_run_state(run))->count, 20);
    assert_true(sr_run_rollback(run, 8, NULL));
    assert_int_equal(((const chain *)sr_run_state(run))->count, 12);
    sr_run_destroy(run);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(named_values_hash_as_a_schema_does_and_seek_with_or_without_saves),
        cmocka_unit_test(without_save_there_are_no_snapshots),
        cmocka_unit_test(a_load_that_the_game_refuses_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
