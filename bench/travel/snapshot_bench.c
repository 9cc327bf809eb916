/* What it costs to keep every tick of a large game, under the sandbox's limits and filter. */
#include "insist.h"
#include "loader/loader.h"
#include "sandbox/keeper/confine.h"
#include "timing.h"
#include "wasm/door.h"

#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define GAME_BYTES (32u << 20)
#define TICKS 10000
#define ROLLBACK_TICKS 8
#define ROUNDS 5
#define COPIES 40

static bool play(const sr_game *game, uint32_t ticks) {
    sr_run *run =
        sr_run_create(&(sr_run_desc){.game = game, .rollback_ticks = ROLLBACK_TICKS}, NULL);
    while (run && sr_run_tick(run) < ticks && sr_run_step(run)) {
    }
    return run && sr_run_tick(run) == ticks;
}

/* A confined process may not read its own CPU time, so its parent does, once it has ended. */
static double time_confined(const sr_game *game, uint32_t ticks) {
    sr_error error = {.message = "the confined run failed"};
    struct sock_fprog filter;
    insist(confine_prepare(&filter, &error), &error);
    double best = 1e9;
    for (int round = 0; round < ROUNDS; round++) {
        double start = cpu_seconds_with_children();
        pid_t child = fork();
        if (child == 0) {
            int data_file = ((const wasm_door *)game->door)->image.file;
            _exit(!(confine(&filter, &(sandbox_limits){60, 600, 512, 60}, data_file, NULL) &&
                    play(game, ticks)));
        }
        int status = -1;
        insist(waitpid(child, &status, 0) == child && status == 0, &error);
        double took = cpu_seconds_with_children() - start;
        best = took < best ? took : best;
    }
    return best;
}

static double time_memcpy(void) {
    static uint8_t from[GAME_BYTES];
    static uint8_t to[GAME_BYTES];
    void *(*volatile copy)(void *, const void *, size_t) = memcpy;
    memset(from, 1, sizeof from);
    double best = 1e9;
    for (int i = 0; i < COPIES; i++) {
        double start = cpu_seconds();
        copy(to, from, sizeof to);
        double took = cpu_seconds() - start;
        best = took < best ? took : best;
    }
    return best;
}

int main(void) {
    sr_error error;
    loaded_game *loaded = loader_open(BUILD_DIR "/bench/travel/scribble.wasm", &error);
    insist(loaded, &error);
    const sr_game *game = loader_game(loaded);
    double tick = (time_confined(game, TICKS) - time_confined(game, 0)) / TICKS;
    double copy = time_memcpy();
    printf("32 MiB, 64 pages changed, in the sandbox: a tick and its snapshot %.3f ms, memcpy "
           "%.2f ms: %.3f of it (target: 0.25)\n",
           tick * 1e3, copy * 1e3, tick / copy);
    loader_close(loaded);
    return 0;
}
