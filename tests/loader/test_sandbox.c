/* A module that misbehaves costs one rejected run, and a fault of the host is not blamed on it. */
#include "test.h"

#include "common/file.h"
#include "common/words.h"
#include "loader/loader.h"
#include "sandbox/sandbox.h"
#include "unruly/tricks.h"

#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define UNRULY BUILD_DIR "/tests/loader/unruly"
#define HONEST_SCORE (UNRULY_TICKS * (UNRULY_TICKS + 1) / 2)
#define THREAD_COUNT 6

static char cache[] = "/tmp/samerun-cache-XXXXXX";
static loaded_game *native, *in_process;
static sandbox_module *sandbox;
static sr_run *runs[TRICK_COUNT];
static sr_bytes replays[TRICK_COUNT];
static struct sigaction trap_handler;

static const struct {
    trick which;
    const char *words;
} traps[] = {{TRICK_RECURSE, "recursed too deeply"}, {TRICK_FILL_STACK, "outside its memory"},
             {TRICK_GROW, "MiB of memory"},          {TRICK_ABORT, "aborted"},
             {TRICK_DIVIDE, "divided an integer"},   {TRICK_WILD_POINTER, "outside its memory"},
             {TRICK_NULL_CALL, "function pointer"}};

static int set_up(void **fixture) {
    (void)fixture;
    assert_non_null(mkdtemp(cache));
    setenv("SAMERUN_CACHE", cache, 1);
    sr_bytes wasm;
    assert_true(file_read(UNRULY ".wasm", SIZE_MAX, &wasm, NULL));
    assert_non_null(sandbox = sandbox_open(wasm, NULL));
    file_free(wasm);
    assert_non_null(native = loader_open(UNRULY ".so", NULL));
    assert_non_null(in_process = loader_open(UNRULY ".wasm", NULL));
    sigaction(SIGSEGV, NULL, &trap_handler);
    for (int i = 0; i < TRICK_COUNT; i++) {
        sr_param param = {.name = "trick", .value = i};
        runs[i] = sr_run_create(
            &(sr_run_desc){.game = loader_game(native), .params = &param, .param_count = 1}, NULL);
        while (sr_run_step(runs[i])) {
        }
        replays[i] = sr_run_finish(runs[i], NULL);
    }
    return 0;
}

static int tear_down(void **fixture) {
    (void)fixture;
    for (int i = 0; i < TRICK_COUNT; i++) {
        sr_run_destroy(runs[i]);
    }
    sandbox_close(sandbox);
    loader_close(in_process);
    loader_close(native);
    file_remove_tree(cache);
    return 0;
}

static sr_verdict in_sandbox(trick which, sandbox_limits limits) {
    sr_verdict verdict;
    sandbox_verify(sandbox, replays[which], &limits, &verdict, NULL);
    return verdict;
}

static sr_verdict in_this_process(trick which) {
    sr_verdict verdict;
    sr_run_verify(loader_game(in_process), replays[which].data, replays[which].size, &verdict);
    return verdict;
}

static void assert_verifies(void) {
    sr_verdict verdict = in_sandbox(TRICK_NONE, (sandbox_limits){0});
    assert_error(verdict.error, SR_OK, "");
    assert_int_equal(verdict.result.score, HONEST_SCORE);
    assert_int_equal(verdict.digest, sr_run_digest(runs[TRICK_NONE]));
}

static void assert_refused(trick which, sandbox_limits limits, sr_status status, const char *text) {
    sr_verdict verdict = in_sandbox(which, limits);
    assert_error(verdict.error, status, text);
    assert_verifies();
}

TEST(each_trap_costs_one_run) {
    assert_string_equal(sandbox_description(sandbox)->game.name, "unruly");
    for (size_t i = 0; i < COUNT_OF(traps); i++) {
        assert_refused(traps[i].which, (sandbox_limits){0}, SR_ERROR_TRAP, traps[i].words);
    }
}

TEST(a_count_past_its_capacity_is_not_followed) {
    assert_refused(TRICK_OVERCOUNT, (sandbox_limits){0}, SR_ERROR_TRAP, "count");
}

TEST(a_loop_meets_either_limit_on_time) {
    assert_refused(TRICK_LOOP, (sandbox_limits){.cpu_seconds = 1, .wall_seconds = 600},
                   SR_ERROR_TRAP, "1 s of CPU time");
    assert_refused(TRICK_LOOP, (sandbox_limits){.wall_seconds = 1}, SR_ERROR_TRAP,
                   "1 s of wall time");
}

TEST(the_limit_on_memory_is_the_one_asked_for) {
    assert_refused(TRICK_USE_40_MIB, (sandbox_limits){.memory_mib = 32}, SR_ERROR_TRAP, "32 MiB");
    sr_verdict verdict = in_sandbox(TRICK_USE_40_MIB, (sandbox_limits){.memory_mib = 48});
    assert_error(verdict.error, SR_OK, "");
}

TEST(bad_replays_get_the_runners_own_refusal) {
    sr_verdict verdict;
    sr_bytes huge = {calloc(3, SR_MAX_REPLAY_BYTES), 3 * (size_t)SR_MAX_REPLAY_BYTES};
    memcpy((void *)huge.data, replays[TRICK_NONE].data, replays[TRICK_NONE].size);
    assert_false(sandbox_verify(sandbox, huge, NULL, &verdict, NULL));
    assert_error(verdict.error, SR_ERROR_TOO_LARGE, "");
    file_free(huge);
    sr_bytes cut = {replays[TRICK_NONE].data, replays[TRICK_NONE].size - 1};
    assert_false(sandbox_verify(sandbox, cut, NULL, &verdict, NULL));
    assert_error(verdict.error, SR_ERROR_TRUNCATED, "");
}

/* The first child of a process's main thread, once it has one. */
static pid_t child_of(pid_t parent) {
    char *path = word_format("/proc/%d/task/%d/children", parent, parent);
    pid_t child = 0;
    while (child == 0) {
        sr_bytes list;
        assert_true(file_read(path, SIZE_MAX, &list, NULL));
        child = (pid_t)strtol((const char *)list.data, NULL, 10);
        file_free(list);
        usleep(1000);
    }
    free(path);
    return child;
}

static void *signal_the_child(void *number) {
    kill(child_of(child_of(getpid())), *(int *)number);
    return NULL;
}

static void assert_host_fault(int signal_number, sandbox_limits limits, const char *text) {
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, signal_the_child, &signal_number), 0);
    sr_verdict verdict = in_sandbox(TRICK_LOOP, limits);
    pthread_join(thread, NULL);
    assert_error(verdict.error, SR_ERROR_SYSTEM, text);
    assert_verifies();
}

TEST(a_killed_or_starved_child_is_the_hosts_fault) {
    assert_host_fault(SIGKILL, (sandbox_limits){0}, "ended from outside");
    assert_host_fault(SIGSTOP, (sandbox_limits){.cpu_seconds = 2, .wall_seconds = 3}, "too busy");
}

TEST(a_lost_keeper_and_an_emptied_cache_are_made_again) {
    kill(child_of(getpid()), SIGKILL);
    file_remove_tree(cache);
    assert_refused(TRICK_NONE, (sandbox_limits){0}, SR_ERROR_SYSTEM, "ended");
}

/* Counts wrong verdicts, since cmocka cannot fail from another thread. */
static void *verify_many(void *wrong) {
    for (int round = 0; round < 10; round++) {
        for (size_t i = 0; i < COUNT_OF(traps); i++) {
            sr_verdict verdicts[] = {
                in_this_process(traps[i].which), in_sandbox(traps[i].which, (sandbox_limits){0}),
                in_this_process(TRICK_NONE), in_sandbox(TRICK_NONE, (sandbox_limits){0})};
            *(int *)wrong += !strstr(verdicts[0].error.message, traps[i].words) ||
                             !strstr(verdicts[1].error.message, traps[i].words) ||
                             verdicts[2].result.score != HONEST_SCORE ||
                             verdicts[3].result.score != HONEST_SCORE;
        }
    }
    return NULL;
}

TEST(threads_trap_and_verify_side_by_side) {
    /* cmocka takes SIGSEGV over for each test. */
    sigaction(SIGSEGV, &trap_handler, NULL);
    pthread_t threads[THREAD_COUNT];
    int wrong[THREAD_COUNT] = {0};
    for (int i = 0; i < THREAD_COUNT; i++) {
        assert_int_equal(pthread_create(&threads[i], NULL, verify_many, &wrong[i]), 0);
    }
    for (int i = 0; i < THREAD_COUNT; i++) {
        pthread_join(threads[i], NULL);
    }
    for (int i = 0; i < THREAD_COUNT; i++) {
        assert_int_equal(wrong[i], 0);
    }
}

static long reserved_pages(void) {
    sr_bytes text;
    assert_true(file_read("/proc/self/statm", SIZE_MAX, &text, NULL));
    long pages = strtol((const char *)text.data, NULL, 10);
    file_free(text);
    return pages;
}

TEST(an_instance_gives_back_its_address_space) {
    long gib = (1L << 30) / sysconf(_SC_PAGESIZE);
    long before = reserved_pages();
    sr_run *held = sr_run_create(&(sr_run_desc){.game = loader_game(in_process)}, NULL);
    assert_true(reserved_pages() - before >= 7 * gib);
    sr_run_destroy(held);
    for (int i = 0; i < 100; i++) {
        in_this_process(i % 2 ? TRICK_NONE : TRICK_ABORT);
    }
    assert_true(reserved_pages() - before < gib);
}

int main(void) {
    /* Those that look for the one keeper come before the one that starts more. */
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_trap_costs_one_run),
        cmocka_unit_test(a_count_past_its_capacity_is_not_followed),
        cmocka_unit_test(a_loop_meets_either_limit_on_time),
        cmocka_unit_test(the_limit_on_memory_is_the_one_asked_for),
        cmocka_unit_test(bad_replays_get_the_runners_own_refusal),
        cmocka_unit_test(a_killed_or_starved_child_is_the_hosts_fault),
        cmocka_unit_test(a_lost_keeper_and_an_emptied_cache_are_made_again),
        cmocka_unit_test(an_instance_gives_back_its_address_space),
        cmocka_unit_test(threads_trap_and_verify_side_by_side),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
