#include "server/verify/guess.h"

#include <stdlib.h>

#define INDEXED_MOVES 4096
#define STEPS_A_MOVE 5 /* back to earlier moves, since a copier may add some in between */
#define BUCKET_BITS 13
#define BUCKETS (1 << BUCKET_BITS)
#define MAX_VOTES_A_STEP 64

#define TICKS_A_BIN 4
#define BINS 1024

/* A short opening fits by chance more easily, so it counts as this much longer. */
#define CHANCE_MOVES 10

typedef struct indexed_step {
    uint32_t tick;
    uint16_t rest_of_hash;
} indexed_step;

struct guesser {
    uint16_t starts[BUCKETS + 1]; /* of each bucket in `steps` */
    indexed_step steps[];         /* by bucket, and then in the order of time */
};

static uint64_t hash_step(const move *from, const move *to) {
    uint64_t kinds = (uint64_t)to->input << 32 | (uint64_t)from->value << 16 | to->value;
    return (kinds << 20 ^ (to->tick - from->tick)) * UINT64_C(0x9E3779B97F4A7C15);
}

static size_t bucket_of(uint64_t hash) {
    return (size_t)(hash >> (64 - BUCKET_BITS));
}

static uint16_t rest_of(uint64_t hash) {
    return (uint16_t)(hash >> (48 - BUCKET_BITS));
}

/* Lists the steps that end at each move, latest first, and returns how many there are. */
static size_t list_steps(const move *moves, size_t count, uint64_t *hashes, uint32_t *ticks) {
    /* For each move, 1 + the index of the one before it on its input. */
    uint16_t before[INDEXED_MOVES];
    uint16_t latest[MOVE_INPUTS] = {0};
    for (size_t i = 0; i < count; i++) {
        before[i] = latest[moves[i].input];
        latest[moves[i].input] = (uint16_t)(i + 1);
    }
    size_t listed = 0;
    for (size_t i = count; i-- > 0;) {
        size_t from = before[i];
        for (int back = 0; from && back < STEPS_A_MOVE; back++, from = before[from - 1]) {
            hashes[listed] = hash_step(&moves[from - 1], &moves[i]);
            ticks[listed++] = moves[i].tick;
        }
    }
    return listed;
}

guesser *guesser_make(const fingerprint *later) {
    size_t moves = later->move_count < INDEXED_MOVES ? later->move_count : INDEXED_MOVES;
    size_t most = moves * STEPS_A_MOVE + 1;
    guesser *self = calloc(1, sizeof *self + most * sizeof(indexed_step));
    uint64_t *hashes = malloc(most * (sizeof(uint64_t) + sizeof(uint32_t)));
    if (!self || !hashes) {
        free(self);
        free(hashes);
        return NULL;
    }
    uint32_t *ticks = (uint32_t *)(hashes + most);
    size_t count = list_steps(later->moves, moves, hashes, ticks);

    /* A counting sort, which fills each bucket from its end. */
    for (size_t i = 0; i < count; i++) {
        self->starts[bucket_of(hashes[i])]++;
    }
    for (size_t i = 1; i <= BUCKETS; i++) {
        self->starts[i] += self->starts[i - 1];
    }
    for (size_t i = 0; i < count; i++) {
        self->steps[--self->starts[bucket_of(hashes[i])]] =
            (indexed_step){ticks[i], rest_of(hashes[i])};
    }
    free(hashes);
    return self;
}

static void vote_for_step(const guesser *self, const move *from, const move *to, int16_t *votes) {
    uint64_t hash = hash_step(from, to);
    size_t at = self->starts[bucket_of(hash)];
    size_t end = self->starts[bucket_of(hash) + 1];
    for (end = end < at + MAX_VOTES_A_STEP ? end : at + MAX_VOTES_A_STEP; at < end; at++) {
        int16_t *bin = &votes[(self->steps[at].tick - to->tick) / TICKS_A_BIN % BINS];
        *bin = (int16_t)(*bin + (self->steps[at].rest_of_hash == rest_of(hash)));
    }
}

int guesser_rate(const guesser *self, const opening *earlier) {
    move moves[OPENING_MOVES];
    size_t count = opening_read(earlier, moves);
    uint8_t latest[MOVE_INPUTS] = {0};
    int16_t votes[BINS + 1] = {0};
    for (size_t i = 0; i < count; i++) {
        uint8_t *before = &latest[moves[i].input % MOVE_INPUTS];
        if (*before) {
            vote_for_step(self, &moves[*before - 1], &moves[i], votes);
        }
        *before = (uint8_t)(i + 1);
    }
    /* Bins count in pairs, so that shifts a few ticks apart always meet. */
    votes[BINS] = votes[0];
    int16_t most = 0;
    for (size_t i = 0; i < BINS; i++) {
        int16_t pair = (int16_t)(votes[i] + votes[i + 1]);
        most = (int16_t)(pair > most ? pair : most);
    }
    return 1000 * most / ((int)count + CHANCE_MOVES);
}
