/* How fast the expert's runs of cave verify, natively and in the sandbox, and their size. */
#include "common/file.h"
#include "loader/loader.h"
#include "loader/sandbox.h"
#include "timing.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>

#define GAME(file) BUILD_DIR "/games/" file

enum {
    RUNS = 20,
    ROUNDS = 15,
    MAX_WASM_BYTES = 16 << 20
};

static void insist(bool ok, const sr_error *why) {
    if (!ok) {
        fprintf(stderr, "%s\n", why->message);
        exit(1);
    }
}

/* With the children that have ended, so that a sandbox's start and end count too. */
static double cpu_seconds_with_children(void) {
    struct rusage used;
    getrusage(RUSAGE_CHILDREN, &used);
    return cpu_seconds() + (double)(used.ru_utime.tv_sec + used.ru_stime.tv_sec) +
           (double)(used.ru_utime.tv_usec + used.ru_stime.tv_usec) * 1e-6;
}

/* Uses the sandbox if there is one, and else the game. */
static double seconds_to_verify(const sr_game *game, sandbox_module *sandbox,
                                const sr_bytes *replays) {
    double total = 0;
    for (int i = 0; i < RUNS; i++) {
        double best = INFINITY;
        for (int round = 0; round < ROUNDS; round++) {
            sr_verdict verdict;
            double start = cpu_seconds_with_children();
            insist(sandbox ? sandbox_verify(sandbox, replays[i], NULL, &verdict)
                           : sr_run_verify(game, replays[i].data, replays[i].size, &verdict),
                   &verdict.error);
            best = fmin(best, cpu_seconds_with_children() - start);
        }
        total += best;
    }
    return total;
}

int main(void) {
    sr_error error;
    loaded_game *dev = loader_open(GAME("cave-dev.so"), &error);
    loaded_game *native = loader_open(GAME("cave.so"), &error);
    sr_bytes wasm = {0};
    insist(dev && native && file_read(GAME("cave.wasm"), MAX_WASM_BYTES, &wasm, &error), &error);
    sandbox_module *sandbox = sandbox_open(wasm, &error);
    insist(sandbox, &error);

    sr_run *runs[RUNS];
    sr_bytes replays[RUNS];
    double played_seconds = 0;
    double bytes = 0;
    for (int i = 0; i < RUNS; i++) {
        sr_run_desc desc = {.game = loader_game(dev), .seed = (uint64_t)i + 1, .pilot = "expert"};
        runs[i] = sr_run_create(&desc, &error);
        insist(runs[i], &error);
        while (sr_run_step(runs[i])) {
        }
        replays[i] = sr_run_finish(runs[i], &error);
        played_seconds += (double)sr_run_tick(runs[i]) / sr_run_header(runs[i])->rate;
        bytes += (double)replays[i].size;
    }

    printf("cave: %d runs by the expert, of %.0f s on average\n", RUNS, played_seconds / RUNS);
    printf("  cave.so             %7.0f × real time  (goal: 50000 or more)\n",
           played_seconds / seconds_to_verify(loader_game(native), NULL, replays));
    printf("  cave.wasm, sandbox  %7.0f × real time  (goal: 20000 or more)\n",
           played_seconds / seconds_to_verify(NULL, sandbox, replays));
    printf("  replay              %7.0f bytes a minute  (goal: 1000 or less)\n",
           bytes / played_seconds * 60);

    for (int i = 0; i < RUNS; i++) {
        sr_run_destroy(runs[i]);
    }
    sandbox_close(sandbox);
    file_free(wasm);
    loader_close(native);
    loader_close(dev);
    return 0;
}
