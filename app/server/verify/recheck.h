/* Playing a board's stored runs again. Call these outside a transaction. */
#ifndef APP_SERVER_VERIFY_RECHECK_H
#define APP_SERVER_VERIFY_RECHECK_H

#include "server/verify/verify.h"

/* Whether `offered` gives every verified and flagged run of its rules version the score that it
 * has. Fails with SR_ERROR_DESYNC, naming the first run that it does not. */
bool recheck_release(store *db, open_modules *modules, const board *leaderboard,
                     const release *offered, int64_t *reproduced, sr_error *error);

typedef struct recheck_desc {
    const char *period; /* NULL: all */
    bool dry_run;       /* report, and change nothing */
    int64_t now_ms;
} recheck_desc;

/* Plays each run again in its own release. A verified or flagged run that fails is rejected; one
 * that was rejected for a crash or a limit, and now passes, goes back in the queue. One that a
 * verifier program now takes for another game's or other rules' is skipped. Returns
 * {"checked", "failed" and "skipped": [{"run", "reason", "message"}], "requeued": [run]}. */
json_t *recheck_board(store *db, const board *leaderboard, const recheck_desc *desc,
                      sr_error *error);

#endif
