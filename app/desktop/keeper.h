/* What becomes of the runs that are played: their files, the board, and the ghost of the best. */
#ifndef APP_DESKTOP_KEEPER_H
#define APP_DESKTOP_KEEPER_H

#include "desktop/board_watch.h"
#include "desktop/entry.h"
#include "desktop/plan.h"

/* More runs than a player gets through in a long outage. */
#define MAX_ENTRIES 256

/* All zeros but `stage` and `plan` is one that has kept nothing. */
typedef struct keeper {
    stage *stage;
    plan *plan;
    char *file; /* of the present run; NULL without --output */
    size_t written;
    unsigned runs;
    board_watch watch;
    bool resumed;                      /* the runs that earlier windows kept are under way */
    const char *risk;                  /* that the notice shows, or NULL */
    board_entry *entries[MAX_ENTRIES]; /* under way */
    board_entry *present;              /* the one of those that is the present run's */
    bool playing;
    char standing[2 * SR_MESSAGE_SIZE]; /* of the present run, on its board */
    sr_writer best;
    int64_t best_score;
} keeper;

/* Call before the first tick, each frame, and when it stops: at the game's end or before. */
void keeper_begin(keeper *k, sr_run *run);
void keeper_frame(keeper *k, sr_run *run);
void keeper_end(keeper *k, sr_run *run);

/* Waits for runs that are on their way to a board. */
void keeper_close(keeper *k);

/* The first run gets the name that was asked for, and no later one overwrites a file. To be freed.
 */
char *keeper_next_file(const char *asked, unsigned runs);

/* A failure is shown on the stage. */
void keeper_write_file(stage *on, const char *path, sr_bytes replay);

#endif
