#include "server/verify/guess.h"

#include <stdlib.h>

#define INDEXED_MOVES 4096
#define STEPS_A_MOVE 5 /* back to earlier moves, since a copier may add some in between */
#define BUCKET_BITS 13
#define MAX_VOTES_A_STEP 64

#define TICKS_A_BIN 4
#define BINS 1024

/* A short opening fits by chance more easily, so it counts as this much longer. */
#define CHANCE_MOVES 10

typedef struct indexed_step {
    uint32_t tick;
    uint16_t rest_of_hash;
    uint16_t next; /* in its bucket, in the order of time; 0 for none */
} indexed_step;

struct guesser {
    uint16_t buckets[1 << BUCKET_BITS];
    indexed_step steps[]; /* from 1 */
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

guesser *guesser_make(const fingerprint *later) {
    size_t count = later->move_count < INDEXED_MOVES ? later->move_count : INDEXED_MOVES;
    guesser *self = calloc(1, sizeof *self + (1 + count * STEPS_A_MOVE) * sizeof(indexed_step));
    if (!self) {
        return NULL;
    }
    /* For each move, 1 + the index of the one before it on its input. */
    uint16_t before[INDEXED_MOVES];
    uint16_t latest[MOVE_INPUTS] = {0};
    for (size_t i = 0; i < count; i++) {
        before[i] = latest[later->moves[i].input];
        latest[later->moves[i].input] = (uint16_t)(i + 1);
    }
    uint16_t added = 0;
    for (size_t i = count; i-- > 0;) {
        size_t from = before[i];
        for (int back = 0; from && back < STEPS_A_MOVE; back++, from = before[from - 1]) {
            uint64_t hash = hash_step(&later->moves[from - 1], &later->moves[i]);
            uint16_t *first = &self->buckets[bucket_of(hash)];
            self->steps[++added] = (indexed_step){later->moves[i].tick, rest_of(hash), *first};
            *first = added;
        }
    }
    return self;
}

/* A vote goes to two bins, so that shifts a few ticks apart always meet. Returns the most in
 * either. */
static unsigned vote_for_step(const guesser *self, const move *from, const move *to,
                              uint16_t votes[BINS]) {
    uint64_t hash = hash_step(from, to);
    unsigned most = 0;
    size_t at = self->buckets[bucket_of(hash)];
    for (int looked = 0; at && looked < MAX_VOTES_A_STEP; looked++, at = self->steps[at].next) {
        uint32_t bin = (self->steps[at].tick - to->tick) / TICKS_A_BIN;
        uint16_t vote = self->steps[at].rest_of_hash == rest_of(hash);
        unsigned here = votes[bin % BINS] += vote;
        unsigned beside = votes[(bin + 1) % BINS] += vote;
        most = here > most ? here : most;
        most = beside > most ? beside : most;
    }
    return most;
}

int guesser_rate(const guesser *self, const opening *earlier) {
    move moves[OPENING_MOVES];
    size_t count = opening_read(earlier, moves);
    uint8_t latest[MOVE_INPUTS] = {0};
    uint16_t votes[BINS] = {0};
    unsigned most = 0;
    for (size_t i = 0; i < count; i++) {
        uint8_t *before = &latest[moves[i].input % MOVE_INPUTS];
        unsigned found = *before ? vote_for_step(self, &moves[*before - 1], &moves[i], votes) : 0;
        most = found > most ? found : most;
        *before = (uint8_t)(i + 1);
    }
    return (int)(1000 * (size_t)most / (count + CHANCE_MOVES));
}
