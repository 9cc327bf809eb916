/* The linker sends the library's allocations through this file. */
#include "test.h"
#include "toy.h"

#include <stdlib.h>

static long allocations;
static long failing = -1; /* the number of the allocation that fails */

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker's names */
void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *memory, size_t size);

void *__wrap_malloc(size_t size) {
    return allocations++ == failing ? NULL : __real_malloc(size);
}

void *__wrap_calloc(size_t count, size_t size) {
    return allocations++ == failing ? NULL : __real_calloc(count, size);
}

void *__wrap_realloc(void *memory, size_t size) {
    return allocations++ == failing ? NULL : __real_realloc(memory, size);
}
/* NOLINTEND(bugprone-reserved-identifier) */

TEST(no_tick_allocates) {
    sr_run *run = toy_start(1, 5000, (sr_run_desc){.rollback_ticks = 8, .pilot = "hopper"});
    sr_rng script = sr_rng_stream(1, "script");
    assert_true(allocations > 0);
    allocations = 0;
    sr_run_previous_state(run);
    toy_play(run, &script, 4000);
    assert_true(sr_run_rollback(run, 8, NULL));
    toy_play(run, &script, 2000);
    sr_bytes replay = sr_run_finish(run, NULL);
    assert_int_equal(allocations, 0);

    sr_run *playback = sr_run_open(&toy_game, replay.data, replay.size, NULL);
    allocations = 0;
    while (sr_run_step(playback)) {
    }
    assert_int_equal(sr_run_tick(playback), 5000);
    assert_int_equal(allocations, 0);
    sr_run_destroy(playback);
    sr_run_destroy(run);
}

/* A heap game whose root is small, and whose saved state is large and grows. */
static uint8_t pile[100000];

static void step_pile(void *state, sr_ctx *ctx) {
    *(uint32_t *)state = 20000 + 100 * sr_ctx_tick(ctx);
}

static void init_pile(void *state, sr_ctx *ctx) {
    step_pile(state, ctx);
}

static void digest_pile(const void *state, sr_digest *digest) {
    sr_digest_i64(digest, "size", *(const uint32_t *)state);
}

static void save_pile(const void *state, sr_saver *saver) {
    sr_saver_write(saver, pile, *(const uint32_t *)state);
}

static bool load_pile(void *state, const sr_ctx *ctx, sr_bytes saved) {
    (void)ctx;
    *(uint32_t *)state = (uint32_t)saved.size;
    return true;
}

TEST(nor_does_one_of_a_heap_game_with_rollback) {
    const sr_game game = {.name = "pile",
                          .state_bytes = sizeof(uint32_t),
                          .init = init_pile,
                          .step = step_pile,
                          .digest = digest_pile,
                          .save = save_pile,
                          .load = load_pile};
    sr_run *run = sr_run_create(&(sr_run_desc){.game = &game, .rollback_ticks = 8}, NULL);
    allocations = 0;
    while (sr_run_tick(run) < 800) {
        assert_true(sr_run_step(run) && sr_run_step(run) && sr_run_rollback(run, 1, NULL));
    }
    assert_int_equal(allocations, 0);
    sr_run_destroy(run);
}

TEST(whichever_allocation_fails_is_an_error_and_leaks_nothing) {
    sr_bytes replay = toy_replay(1, 50, 0);
    sr_verdict verdict;
    sr_run *run = NULL;
    for (failing = 0, allocations = 0;
         !sr_run_verify(&toy_game, replay.data, replay.size, &verdict);
         failing++, allocations = 0) {
        assert_int_equal(verdict.error.status, SR_ERROR_NO_MEMORY);
    }
    assert_true(failing > 5);
    for (failing = 0; !run; failing++) {
        sr_error error = {SR_ERROR_NO_MEMORY, ""};
        allocations = 0;
        run = sr_run_create(&(sr_run_desc){.game = &toy_game, .rollback_ticks = 2}, &error);
        assert_int_equal(error.status, SR_ERROR_NO_MEMORY);
    }
    failing = -1;
    sr_run_destroy(run);
    free((void *)replay.data);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_tick_allocates),
        cmocka_unit_test(nor_does_one_of_a_heap_game_with_rollback),
        cmocka_unit_test(whichever_allocation_fails_is_an_error_and_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
