/* The whole of Horde: what a crowd costs, what the flow field costs, and what an ordinary night
 * costs to verify and to store. The expert pilot plays, with a stick that trembles like a thumb. */
#include "common/file.h"
#include "horde.h"
#include "insist.h"
#include "loader/loader.h"
#include "sandbox/sandbox.h"
#include "timing.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>

#define GAMES BUILD_DIR "/games/"

enum {
    CROWD_SECONDS = 30,
    ROUNDS = 3,
    ORDINARY_SEED = 3
};

extern const sr_game horde_game;

static sr_error error;

static sr_run *record(const sr_game *game, int64_t crowd, uint32_t most_ticks) {
    const sr_param param = {"crowd", crowd, SR_PARAM_INT};
    const sr_run_desc desc = {
        .game = game, .seed = ORDINARY_SEED, .params = &param, .param_count = 1, .pilot = "expert"};
    sr_run *run = sr_run_create(&desc, &error);
    insist(run, &error);
    while (sr_run_tick(run) < most_ticks && sr_run_step(run)) {
    }
    return run;
}

static double native_seconds(sr_bytes replay) {
    double best = INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
        sr_verdict verdict;
        const double start = cpu_seconds();
        const bool is_verified = sr_run_verify(&horde_game, replay.data, replay.size, &verdict);
        best = fmin(best, cpu_seconds() - start);
        insist(is_verified, &verdict.error);
    }
    return best;
}

/* CPU time of all processes, once the optimised library is in the cache. */
static double sandbox_seconds(sr_bytes replay) {
    sr_bytes wasm;
    insist(file_read(GAMES "horde.wasm", SIZE_MAX, &wasm, &error), &error);
    loader_close(loader_open_plain(GAMES "horde.wasm", &error));
    double best = INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
        const double start = cpu_seconds_with_children();
        sandbox_module *sandbox = sandbox_open(wasm, &error);
        insist(sandbox, &error);
        sr_verdict verdict;
        const bool is_verified = sandbox_verify(sandbox, replay, NULL, &verdict, NULL);
        sandbox_close(sandbox);
        best = fmin(best, cpu_seconds_with_children() - start);
        insist(is_verified, &verdict.error);
    }
    file_free(wasm);
    return best;
}

/* A second field beside the game's own, kept and read as the game does. */
typedef struct flow_meter {
    sr_flow flow;
    uint8_t cells[MAX_FLOW_CELLS];
    double solve_seconds, look_seconds;
    uint32_t solves;
} flow_meter;

static void meter_flow(flow_meter *m, const horde_state *s) {
    static _Alignas(SR_ARENA_ALIGN) uint8_t memory[1 << 16];
    sr_arena scratch = {.base = memory, .capacity = sizeof memory};
    const double start = cpu_seconds();
    if (sr_flow_follow(&m->flow, m->cells, s->hero.at)) {
        for (uint32_t i = 0; i < s->rock_count; i++) {
            sr_flow_block(&m->flow, m->cells, &s->rocks[i]);
        }
        sr_flow_solve(&m->flow, m->cells, &scratch);
        m->solve_seconds += cpu_seconds() - start;
        m->solves++;
    }
    const double solved = cpu_seconds();
    for (uint32_t i = s->clock % STEER_TICKS; i < s->enemies.count; i += STEER_TICKS) {
        sr_flow_direction(&m->flow, m->cells, enemy_at(s, i), s->hero.at);
    }
    m->look_seconds += cpu_seconds() - solved;
}

static void watch(sr_bytes replay) {
    sr_run *run = sr_run_open(&horde_game, replay.data, replay.size, &error);
    insist(run, &error);
    const horde_state *s = sr_run_state(run);
    flow_meter meter = {.flow = s->flow};
    meter.flow.is_solved = false;
    double enemies = 0;
    while (sr_run_step(run)) {
        enemies += s->enemies.count;
        meter_flow(&meter, s);
    }
    const double seconds = (double)sr_run_tick(run) / HORDE_RATE;
    printf("an ordinary run: %.0f s, %.0f enemies on average, %.0f bytes a minute\n", seconds,
           enemies / sr_run_tick(run), 60 * (double)replay.size / seconds);
    printf("  flow field, %u x %u: %.2f ms a second (%.1f solves of %.0f us; look-ups %.2f ms)\n",
           s->flow.columns, s->flow.rows,
           1e3 * (meter.solve_seconds + meter.look_seconds) / seconds, meter.solves / seconds,
           1e6 * meter.solve_seconds / meter.solves, 1e3 * meter.look_seconds / seconds);
    sr_run_destroy(run);
}

static void measure_ordinary_run(const sr_game *piloted) {
    sr_run *run = record(piloted, 0, UINT32_MAX);
    const sr_bytes replay = sr_run_finish(run, &error);
    watch(replay);
    const double native = native_seconds(replay);
    const double sandboxed = sandbox_seconds(replay);
    printf("  verifies in %.2f s natively and %.2f s in the sandbox: %.2fx\n", native, sandboxed,
           sandboxed / native);
    sr_run_destroy(run);
}

static void measure_crowds(const sr_game *piloted) {
    static const int crowds[] = {1000, 10000, 100000, MAX_ENEMIES};
    for (size_t i = 0; i < sizeof crowds / sizeof *crowds; i++) {
        const int crowd = crowds[i];
        sr_run *run = record(piloted, crowd, SECONDS(CROWD_SECONDS));
        const double seconds = native_seconds(sr_run_finish(run, &error));
        printf("crowd=%-6d %6.3f ms a tick, %5.1fx real time\n", crowd,
               1e3 * seconds / SECONDS(CROWD_SECONDS), CROWD_SECONDS / seconds);
        fflush(stdout);
        sr_run_destroy(run);
    }
    struct rusage used;
    getrusage(RUSAGE_SELF, &used);
    printf("peak memory, with the recording run still open: %.0f MB\n",
           (double)used.ru_maxrss / 1e3);
}

int main(void) {
    loaded_game *development = loader_open_plain(GAMES "horde-dev.so", &error);
    insist(development, &error);
    measure_ordinary_run(loader_game(development));
    measure_crowds(loader_game(development));
    loader_close(development);
    return 0;
}
