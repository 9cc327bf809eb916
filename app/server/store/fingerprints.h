/* What copy detection keeps of each run: an index of marks, its opening, and how alike it was found
 * to be to the runs before it. */
#ifndef APP_SERVER_STORE_FINGERPRINTS_H
#define APP_SERVER_STORE_FINGERPRINTS_H

#include "server/boards/run.h"
#include "server/verify/likeness.h"

/* Stores the opening, and the first `mark_count` of the marks. */
void fingerprint_store(store *db, const run *of, const fingerprint *taken, size_t mark_count);
void fingerprint_delete(store *db, int64_t run_id);

/* Keeps a removed run among the openings that every later run is compared with. */
void fingerprint_pin(store *db, int64_t run_id);

/* Takes the newest run off the list of those that release 1.0 stored; 0 once it is empty. */
int64_t fingerprint_take_backlog(store *db);

/* Lists the first run to have each of the marks, if it is before `before_run`; those that have the
 * most come first. Returns how many. */
size_t marks_find_runs(store *db, const fingerprint *taken, int64_t before_run, int64_t *runs,
                       size_t capacity);

/* Lists the best entries of the run's period that are earlier runs, and returns how many. */
size_t leaders_find_runs(store *db, const run *suspect, int64_t *runs, size_t capacity);

typedef void (*opening_visitor)(void *user, int64_t run_id, int64_t player_id,
                                const opening *stored);

#define OPENINGS_OF_EACH_KIND 256

/* Visits earlier runs of the same period, in any order: the best, the latest and the pinned. The
 * visitor must not use the store. */
void openings_visit(store *db, const run *suspect, opening_visitor visit, void *user);

/* How alike a run is to the nearest earlier run of another player. */
typedef struct nearest_likeness {
    int64_t percent[TOLERANCE_COUNT];
    bool flagged;
} nearest_likeness;

/* `evidence` is NULL unless the run is flagged as a copy. */
void likeness_store(store *db, const run *of, const int64_t percent[TOLERANCE_COUNT],
                    const json_t *evidence);

/* JSON's null for a run that was not flagged as a copy. */
json_t *likeness_evidence(store *db, int64_t run_id);

/* One for each other player among the latest verified runs of the suspect's board and rules, in
 * any period. Returns how many. */
size_t likenesses_sample(store *db, const run *suspect, nearest_likeness *sample, size_t capacity);

#endif
