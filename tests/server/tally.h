/* A simulation on the recorder and the player alone: one button, and a point for each press. */
#ifndef TESTS_SERVER_TALLY_H
#define TESTS_SERVER_TALLY_H

#include <samerun/replay.h>

#define TALLY_MAX_PRESSES 1024

/* Zero means the default. */
typedef struct tally_run {
    sr_header header; /* its game is "tally" unless named */
    uint32_t ticks;   /* default: a minute at 60 a second */
    uint32_t press_count;
    uint32_t presses[TALLY_MAX_PRESSES]; /* their ticks, in order; each lasts two */
    uint32_t paused_ms;
    uint32_t drifts_at; /* from this tick on, its state is not what a verifier gets */
    bool unfinished;
    int64_t claimed_score; /* in place of the true one */
} tally_run;

/* Fills in `count` presses at uneven times, which differ with `style`. */
void tally_improvise(tally_run *played, uint32_t count, uint64_t style);

/* The replay, to be freed. */
sr_bytes tally_record(const tally_run *played);

void tally_verify(sr_bytes replay, sr_verdict *verdict);

#endif
