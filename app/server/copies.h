/* Finds runs whose inputs are another player's.
 *
 * A run is seen as its moves: each change of an input, with its tick and the time since that
 * input's last change. Shifting an event or adding an idle one spoils only the moves next to it.
 * Runs of a few moves in a row are hashed into marks, and the smallest marks of each run are
 * indexed, so that a few look-ups find the runs worth comparing among any number. */
#ifndef APP_SERVER_COPIES_H
#define APP_SERVER_COPIES_H

#include "server/run.h"

#define COPIES_MARKS 48

typedef struct move {
    uint64_t when; /* a hash of what changed, after how long, and in which tick */
    uint64_t what; /* the same without the tick */
} move;

typedef struct fingerprint {
    move *moves; /* sorted by `when` */
    size_t move_count;
    int64_t marks[COPIES_MARKS]; /* the smallest, in order */
    size_t mark_count;
} fingerprint;

/* Reads a replay's inputs. Marks of runs with different seeds have nothing in common. Either way,
 * free the fingerprint. */
bool fingerprint_take(sr_bytes replay, fingerprint *taken, sr_error *error);
void fingerprint_free(fingerprint *taken);

/* Whether two runs share most of the shorter one's moves, and those are too many and too varied
 * for two honest players to share. */
bool fingerprints_match(const fingerprint *a, const fingerprint *b);

/* Lets later runs find this one, or no longer. */
void copies_remember(store *db, int64_t run_id, const fingerprint *taken);
void copies_forget(store *db, int64_t run_id);

/* The earlier run of another player that this one copies, or 0. */
int64_t copies_find_original(store *db, const run *suspect, sr_bytes replay);

#endif
