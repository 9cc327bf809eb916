/* A .wasm that the loader has tracked, in this process and under the sandbox's confinement. */
#include "test.h"

#include "loader/loader.h"
#include "sandbox/keeper/confine.h"
#include "wasm/door.h"

#include <samerun/samerun.h>

#include <sys/wait.h>
#include <unistd.h>

#define GAMES BUILD_DIR "/tests/engines/"
#define TICKS 150

static loaded_game *meddler, *plain_meddler;

static int load(void **fixture) {
    (void)fixture;
    meddler = loader_try(GAMES "meddler.wasm", NULL);
    plain_meddler = loader_try_plain(GAMES "meddler.wasm", NULL);
    return meddler && plain_meddler ? 0 : -1;
}

static int unload(void **fixture) {
    (void)fixture;
    loader_close(meddler);
    loader_close(plain_meddler);
    return 0;
}

static sr_run *start(const loaded_game *game, uint32_t rollback_ticks) {
    return sr_run_create(
        &(sr_run_desc){.game = loader_game(game), .seed = 1, .rollback_ticks = rollback_ticks},
        NULL);
}

static bool draw(sr_frame *frame, sr_run *run, uint32_t width) {
    sr_screen screen = {.size = sizeof screen, .width = width, .height = 100};
    return sr_frame_draw(frame, run, &screen, NULL).size > 0;
}

/* The digest after TICKS, with a frame drawn after each if `frame` is not NULL. */
static uint64_t play_on(sr_run *run, sr_frame *frame) {
    while (sr_run_tick(run) < TICKS && sr_run_step(run) && (!frame || draw(frame, run, 100))) {
    }
    uint64_t digest = sr_run_digest(run);
    sr_run_destroy(run);
    return digest;
}

TEST(drawing_changes_a_plain_module_and_not_a_tracked_one) {
    sr_frame *frame = sr_frame_create();
    uint64_t undrawn = play_on(start(plain_meddler, 0), NULL);
    assert_int_not_equal(play_on(start(plain_meddler, 0), frame), undrawn);
    sr_run *run = start(meddler, 0);
    assert_false(draw(frame, run, 13));
    assert_int_equal(play_on(run, frame), undrawn);
    sr_frame_destroy(frame);
}

/* Wrong ticks ask for more memory than the right ones. */
static bool rolls_back_and_restores(uint64_t straight) {
    sr_run *run = start(meddler, 4);
    bool ok = run != NULL;
    while (ok && sr_run_tick(run) < TICKS / 2) {
        ok = sr_run_input(run, SR_NOW, 0, 1) && sr_run_step(run) && sr_run_step(run) &&
             sr_run_rollback(run, 2, NULL) && sr_run_input(run, SR_NOW, 0, 0) && sr_run_step(run);
    }
    sr_run *fresh = ok ? start(meddler, 0) : NULL;
    sr_bytes snapshot = fresh ? sr_run_save(run, NULL) : (sr_bytes){0};
    return fresh && sr_run_restore(fresh, snapshot.data, snapshot.size, NULL) &&
           play_on(run, NULL) == straight && play_on(fresh, NULL) == straight;
}

TEST(rollback_and_snapshots_need_nothing_that_the_sandbox_forbids) {
    uint64_t straight = play_on(start(plain_meddler, 0), NULL);
    int data_file = ((const wasm_door *)loader_game(meddler)->door)->image.file;
    struct sock_fprog filter;
    assert_true(confine_prepare(&filter, NULL));
    pid_t child = fork();
    if (child == 0) {
        _exit(!(confine(&filter, &(sandbox_limits){60, 600, 512, 60}, data_file, NULL) &&
                rolls_back_and_restores(straight)));
    }
    int status = -1;
    waitpid(child, &status, 0);
    assert_int_equal(status, 0);
}

TEST(a_module_that_is_not_tracked_refuses_a_snapshot_of_memory) {
    sr_run *run = start(meddler, 0);
    sr_run *plain = start(plain_meddler, 0);
    sr_bytes snapshot = sr_run_save(run, NULL);
    sr_error error;
    assert_false(sr_run_restore(plain, snapshot.data, snapshot.size, &error));
    assert_error(error, SR_ERROR_WRONG_RULES, "another build of meddler");
    sr_run_destroy(plain);
    sr_run_destroy(run);
}

TEST(init_never_meets_a_used_instance) {
    loaded_game *(*const loaders[])(const char *, sr_error *) = {loader_try, loader_try_plain};
    for (size_t i = 0; i < COUNT_OF(loaders); i++) {
        loaded_game *globals = loaders[i](GAMES "globals.wasm", NULL);
        sr_run *played = start(globals, 0);
        while (sr_run_step(played)) {
        }
        sr_bytes replay = sr_run_finish(played, NULL);
        sr_run *run = sr_run_open(loader_game(globals), replay.data, replay.size, NULL);
        while (sr_run_tick(run) < 60 && sr_run_step(run)) {
        }
        assert_true(sr_run_seek(run, 10, NULL) && sr_run_seek(run, 80, NULL));
        assert_int_equal(sr_run_score(run), 80);
        sr_run_destroy(run);
        sr_run_destroy(played);
        loader_close(globals);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(drawing_changes_a_plain_module_and_not_a_tracked_one),
        cmocka_unit_test(rollback_and_snapshots_need_nothing_that_the_sandbox_forbids),
        cmocka_unit_test(a_module_that_is_not_tracked_refuses_a_snapshot_of_memory),
        cmocka_unit_test(init_never_meets_a_used_instance),
    };
    return cmocka_run_group_tests(tests, load, unload);
}
