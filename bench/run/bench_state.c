/* Digest and snapshot of a large state, beside raw XXH3 and memcpy over as many bytes. */
#include "timing.h"

#include "state/layout.h"

#include <samerun/samerun.h>

#include <stdio.h>
#include <stdlib.h>

enum {
    CAPACITY = 150000,
    LIVE = 100000,
    ROUNDS = 300
};

SR_STRUCT(shot, (sr_vec, at), (u8, kind), (u32, ticks_left));
SR_STRUCT(army, (sr_rng, dice), (u32, shot_count), (shot, shots, 256, shot_count), (u32, count),
          (i32, x, CAPACITY, count), (i32, y, CAPACITY, count), (i16, radius, CAPACITY, count),
          (u8, kind, CAPACITY, count), (sr_fx, health, CAPACITY, count));

static void init(void *state, sr_ctx *ctx) {
    army *s = state;
    s->dice = sr_ctx_stream(ctx, "dice");
    s->shot_count = 100;
    s->count = LIVE;
    for (int i = 0; i < LIVE; i++) {
        s->health[i] = (sr_fx)sr_rng_next(&s->dice);
        s->x[i] = s->y[i] = i;
        s->radius[i] = s->kind[i] = 1;
    }
}

static void step(void *state, sr_ctx *ctx) {
    (void)state;
    (void)ctx;
}

SR_GAME(army_game, .name = "army", .schema = SR_SCHEMA_OF(army), .init = init, .step = step);

static sr_run *run;
static uint8_t *source, *target;
static size_t size;
static volatile uint64_t sink;

/* A whole tick of a game that does nothing: the door, the digest and the recorder. */
static void digest(void) {
    sr_run_step(run);
}

static void raw_hash(void) {
    sink = sr_hash(source, size);
}

static void save(void) {
    sink = sr_run_save(run, NULL).size;
}

static void raw_copy(void) {
    memcpy(target, source, size);
    sink = target[size / 2];
}

static void restore(void) {
    sink = sr_run_restore(run, source, size, NULL);
}

static void raw_hash_and_copy(void) {
    raw_hash();
    raw_copy();
}

static double best_seconds(void (*work)(void)) {
    double best = 1e9;
    for (int i = 0; i < ROUNDS; i++) {
        double start = cpu_seconds();
        work();
        double taken = cpu_seconds() - start;
        best = taken < best ? taken : best;
    }
    return best;
}

static void compare(const char *what, void (*ours)(void), const char *peer, void (*raw)(void)) {
    double our_seconds = best_seconds(ours);
    double raw_seconds = best_seconds(raw);
    printf("%-8s %5.1f GB/s, %3.0f%% of %s (%.1f GB/s)\n", what, (double)size / our_seconds / 1e9,
           100 * raw_seconds / our_seconds, peer, (double)size / raw_seconds / 1e9);
}

int main(void) {
    run = sr_run_create(&(sr_run_desc){.game = &army_game}, NULL);
    sr_bytes snapshot = sr_run_save(run, NULL);
    size = snapshot.size;
    source = memcpy(malloc(size), snapshot.data, size);
    target = malloc(size);
    printf("A state of %zu live bytes:\n", size);
    compare("digest", digest, "XXH3", raw_hash);
    compare("snapshot", save, "memcpy", raw_copy);
    compare("restore", restore, "XXH3 and memcpy", raw_hash_and_copy);
    bool restored = sr_run_tick(run) == 0;
    sr_run_destroy(run);
    free(source);
    free(target);
    return !restored;
}
