/* How fast one-minute cave runs verify, by each way of running a game, and how large they are. */
#include "common/file.h"
#include "insist.h"
#include "loader/loader.h"
#include "sandbox/sandbox.h"
#include "timing.h"

#include <stdio.h>
#include <stdlib.h>

#define GAMES BUILD_DIR "/games/"
#define RUN_COUNT 16
#define RUN_SECONDS 60
#define ROUNDS 25
#define MAX_SEEDS 1000

typedef struct verifier {
    const sr_game *game;
    sandbox_module *sandbox;
} verifier;

static loaded_game *load(const char *path) {
    sr_error error;
    loaded_game *loaded = loader_open_plain(path, &error);
    insist(loaded, &error);
    return loaded;
}

/* The expert's first minute, on the first seeds on which it lasts that long. */
static void record_runs(const sr_game *game, sr_run **runs, sr_bytes *replays) {
    sr_error error = {.message = "the expert does not last a minute often enough"};
    uint32_t ticks = RUN_SECONDS * game->rate;
    int count = 0;
    for (uint64_t seed = 1; count < RUN_COUNT; seed++) {
        insist(seed < MAX_SEEDS, &error);
        sr_run *run =
            sr_run_create(&(sr_run_desc){.game = game, .seed = seed, .pilot = "expert"}, &error);
        insist(run, &error);
        while (sr_run_tick(run) < ticks && sr_run_step(run)) {
        }
        if (sr_run_tick(run) < ticks) {
            sr_run_destroy(run);
        } else {
            runs[count] = run;
            replays[count++] = sr_run_finish(run, &error);
        }
    }
}

static void verify(verifier by, sr_bytes replay) {
    sr_verdict verdict;
    insist(by.sandbox ? sandbox_verify(by.sandbox, replay, NULL, &verdict, NULL)
                      : sr_run_verify(by.game, replay.data, replay.size, &verdict),
           &verdict.error);
}

/* Wall seconds for one run, from the call to the verdict: the mean of each replay's best time. */
static double time_runs(verifier by, const sr_bytes *replays) {
    double total = 0;
    for (int i = 0; i < RUN_COUNT; i++) {
        double best = 1e9;
        for (int round = 0; round < ROUNDS; round++) {
            double start = wall_seconds();
            verify(by, replays[i]);
            double took = wall_seconds() - start;
            best = took < best ? took : best;
        }
        total += best;
    }
    return total / RUN_COUNT;
}

static void report(const char *way, double seconds) {
    printf("%-44s %7.0f us a run  %7.0fx real time\n", way, seconds * 1e6, RUN_SECONDS / seconds);
}

static void time_in_process(const char *way, const char *path, const sr_bytes *replays) {
    loaded_game *loaded = load(path);
    report(way, time_runs((verifier){.game = loader_game(loaded)}, replays));
    loader_close(loaded);
}

static void time_sandbox(const sr_bytes *replays) {
    sr_error error;
    sr_bytes wasm;
    insist(file_read(GAMES "cave.wasm", SIZE_MAX, &wasm, &error), &error);
    double cpu_before = cpu_seconds_with_children();
    sandbox_module *sandbox = sandbox_open(wasm, &error);
    insist(sandbox, &error);
    report("cave.wasm, a sandboxed child for each run",
           time_runs((verifier){.sandbox = sandbox}, replays));
    sandbox_close(sandbox);
    report("  the same as mean CPU time of all processes",
           (cpu_seconds_with_children() - cpu_before) / (RUN_COUNT * ROUNDS));
    file_free(wasm);
}

int main(void) {
    loaded_game *development = load(GAMES "cave-dev.so");
    sr_run *runs[RUN_COUNT];
    sr_bytes replays[RUN_COUNT];
    record_runs(loader_game(development), runs, replays);

    time_in_process("cave.so", GAMES "cave.so", replays);
    time_in_process("cave.wasm, in this process", GAMES "cave.wasm", replays);
    time_sandbox(replays);

    size_t total = 0;
    size_t largest = 0;
    for (int i = 0; i < RUN_COUNT; i++) {
        total += replays[i].size;
        largest = replays[i].size > largest ? replays[i].size : largest;
        sr_run_destroy(runs[i]);
    }
    printf("an expert's minute: %zu bytes on average, %zu at most\n", total / RUN_COUNT, largest);
    loader_close(development);
    return 0;
}
