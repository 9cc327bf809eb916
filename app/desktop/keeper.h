/* What becomes of the runs that are played: their files, the board, and the ghost of the best. */
#ifndef APP_DESKTOP_KEEPER_H
#define APP_DESKTOP_KEEPER_H

#include "desktop/entry.h"
#include "desktop/plan.h"

#define MAX_ENTRIES 16

/* All zeros but `stage` and `plan` is one that has kept nothing. */
typedef struct keeper {
    stage *stage;
    plan *plan;
    char *file; /* of the present run; NULL without --output */
    size_t written;
    unsigned runs;
    entry *entries[MAX_ENTRIES]; /* under way */
    entry *present;              /* the one of those that is the present run's */
    bool playing;
    char standing[2 * SR_MESSAGE_SIZE]; /* of the present run, on its board */
    sr_writer best;
    int64_t best_score;
} keeper;

/* Call as play starts, each frame, and when it stops: at the game's end or before. */
void keeper_begin(keeper *k, sr_run *run);
void keeper_frame(keeper *k, sr_run *run);
void keeper_end(keeper *k, sr_run *run);

/* Waits for runs that are on their way to a board. */
void keeper_close(keeper *k);

#endif
