/* Decides whether a run's inputs are another player's.
 *
 * A few earlier runs are chosen, by their marks, their openings and their ranks, and their likeness
 * to the run is measured. It is a copy if that is far above what the board's own players come to,
 * each with the earlier run that is nearest to theirs. docs/service.md has the numbers. */
#ifndef APP_SERVER_VERIFY_COPIES_H
#define APP_SERVER_VERIFY_COPIES_H

#include "server/boards/run.h"
#include "server/verify/likeness.h"

/* Lets later runs find this one. Runs are remembered as they arrive, so that the original is known
 * whichever is verified first. */
void copies_remember(store *db, const run *arrived, const fingerprint *taken);

/* The same for a run that is stored already. */
void copies_remember_stored(store *db, const run *stored);

typedef struct copy_finding {
    bool compared; /* with any run of another player */
    int64_t nearest_percent[TOLERANCE_COUNT];

    /* The rest is about the original, and 0 unless the run is a copy. */
    int64_t original;
    likeness alike;
    tolerance decided_by;
    int64_t usual_percent, usual_players;
} copy_finding;

/* Only reads. */
void copies_examine(store *db, const run *suspect, sr_bytes replay, copy_finding *found);

/* For a run that was proven: stores what was found, and makes that the run's cause if it is a
 * copy. */
void copies_record(store *db, run *proven, const copy_finding *found);

#endif
